//! What the command line, the tests and the benchmarks share with the library. None of it is
//! promised to stay.

pub mod input_file;

use crate::Game;
use include_dir::{Dir, include_dir};
use rowcast_assets::Assets;
use rowcast_assets::navigation::AgentSize;
use rowcast_author::navigation::Terrain;
use rowcast_author::{Builder, Built, Engine, Progress, Tables, layer_of, load_pack, name_layers};
use rowcast_host::Loaded;
use rowcast_store::{Edition, FormatStep, Formats, Pack, Patch, SchemaFile};
use rowcast_tables::rows::{Actor, Level};
use rowcast_tables::{Content, Hash, Id, Problem, Problems};
use std::path::{Path, PathBuf};
use std::sync::Arc;

static SCHEMA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/schema");
static MIGRATIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/migrations");

/// The engine's schema and default rows, each in name order.
pub fn engine() -> Engine {
    let files = |folder: Option<&'static Dir<'_>>| {
        let files = folder.into_iter().flat_map(Dir::files);
        let mut files: Vec<_> = files
            .filter_map(|it| Some((it.path().file_name()?.to_str()?.to_string(), it.contents())))
            .collect();
        files.sort();
        files
    };
    let schema = files(Some(&SCHEMA)).into_iter().map(|(name, sql)| SchemaFile {
        path: format!("the engine's {name}"),
        sql: String::from_utf8_lossy(sql).into_owned(),
    });
    let (defaults, check_script) = (files(SCHEMA.get_dir("defaults")), rowcast_sim::check_script);
    let formats = Formats { schema: schema.collect(), steps: format_steps() };
    let cache = user_root(dirs::cache_dir()).map(|it| it.join(".bakes"));
    Engine { formats, defaults, check_script, judge, terrain, cache }
}

/// Rowcast's folder within one of the platform's, unless the user has named another.
pub fn user_root(platforms: Option<PathBuf>) -> Option<PathBuf> {
    let named = std::env::var_os("ROWCAST_USER_DIR").filter(|it| !it.is_empty());
    named.map(PathBuf::from).or_else(|| Some(platforms?.join("rowcast")))
}

/// What tells this Rowcast from another whose rows may differ: its version, and its schema.
pub fn build() -> String {
    let schema = String::from_iter(engine().formats.schema.into_iter().map(|it| it.sql));
    let hash = Hash::of_bytes(schema.replace('\r', "").as_bytes()).to_string();
    format!("{}, schema {}", env!("CARGO_PKG_VERSION"), &hash[..8])
}

/// Each is a folder whose name starts with its format.
fn format_steps() -> Vec<FormatStep> {
    let step = |folder: &Dir<'_>| {
        let sql = |name| folder.get_file(folder.path().join(name))?.contents_utf8();
        let [pack_sql, save_sql] =
            ["pack.sql", "save.sql"].map(|it| sql(it).unwrap_or_default().into());
        Some(FormatStep {
            format: folder.path().to_str()?.get(..4)?.parse().ok()?,
            pack_sql,
            save_sql,
        })
    };
    let mut steps: Vec<_> = MIGRATIONS.dirs().filter_map(step).collect();
    steps.sort_by_key(|it| it.format);
    steps
}

fn terrain(
    game: (&Content, &Assets),
    level: Id<Level>,
    actor: Id<Actor>,
    size: &AgentSize,
) -> Result<Terrain, Problem> {
    let groups = rowcast_sim::Groups::new(game.0)?;
    let own = game.0.actors[actor].collides_as.unwrap_or(groups.actor);
    Ok(Terrain::of_level(game, level, size, &|it| groups.meet(it, own), rowcast_sim::hull_faces))
}

fn judge(content: &Arc<Content>, assets: &Arc<Assets>) -> Problems {
    let mut problems = rowcast_ui::check(content);
    problems.extend(rowcast_sim::check(content, assets));
    problems
}

/// A game, and what it was made from.
pub struct Opened {
    pub game: Game,
    origin: Origin,
}

enum Origin {
    Built(Box<Built>),
    Pack(Box<Pack>),
}

/// The game's folder that a path means, if it does not mean a pack.
pub fn folder(path: &Path) -> Option<PathBuf> {
    let is_manifest = path.file_name().is_some_and(|name| name == "game.toml") && path.is_file();
    match path.parent() {
        Some(folder) if is_manifest => Some(Path::new(".").join(folder)),
        _ => path.is_dir().then(|| path.into()),
    }
}

/// Builds a folder, or loads a pack.
pub fn open(path: &Path, progress: Progress<'_>) -> Result<Opened, Problems> {
    match folder(path) {
        Some(_) => builder(path, &[]).build(progress).map(Opened::from),
        None => Ok(Opened::of_pack(Pack::open(path)?)?),
    }
}

/// For a folder or a pack, with these patches and mods over it.
pub fn builder(path: &Path, layers: &[PathBuf]) -> Builder {
    Builder::new(engine(), &folder(path).unwrap_or_else(|| path.into())).with_layers(layers)
}

pub fn open_layered(
    path: &Path,
    layers: &[PathBuf],
    progress: Progress<'_>,
) -> Result<Opened, Problems> {
    if layers.is_empty() {
        return open(path, progress);
    }
    match updated(path, layers) {
        Some(opened) => Ok(opened),
        None => builder(path, layers).build(progress).map(Opened::from),
    }
}

/// Patches that each lead on from the last need no build. None if these are not such, or if
/// anything is wrong, which the build will tell.
fn updated(path: &Path, layers: &[PathBuf]) -> Option<Opened> {
    let (mut pack, layers) = (Pack::open(path).ok()?, name_layers(layers));
    let mut edition = engine().edition(pack.identity().ok()?.1.hash);
    let (mut patches, mut hash) = (Vec::new(), edition.base.clone());
    for (path, name) in &layers {
        let patch = Patch::open(path).ok().filter(|it| it.base_with(&hash).is_some())?;
        hash.clone_from(&patch.result.hash);
        edition.layers.push(layer_of(patches.push_mut(patch), name));
    }
    for patch in patches {
        pack = patch.apply(&mut pack).ok()??;
    }
    let mut opened = Opened::of_pack(pack).ok()?;
    opened.game.edition = Arc::new(edition);
    Some(opened)
}

impl From<Built> for Opened {
    fn from(built: Built) -> Opened {
        let (content, assets) = (built.content.clone(), built.assets.clone());
        let (warnings, edition) = (built.warnings.clone(), Arc::new(built.edition.clone()));
        let game = Game { content, assets, warnings, edition };
        Opened { game, origin: Origin::Built(Box::new(built)) }
    }
}

impl Opened {
    pub fn of_pack(mut pack: Pack) -> Result<Opened, Problem> {
        let engine = engine();
        let (content, assets) = load_pack(&engine, &mut pack)?;
        let (warnings, edition) =
            (Problems::default(), engine.edition(pack.identity()?.1.hash).into());
        Ok(Opened {
            game: Game { content, assets, warnings, edition },
            origin: Origin::Pack(pack.into()),
        })
    }

    /// A warning for each way in which a level is over this quality's budget.
    pub fn over_budget(
        &self,
        quality: rowcast_tables::Id<rowcast_tables::rows::Quality>,
    ) -> Vec<Problem> {
        let placed = |problem: Problem| match &self.origin {
            Origin::Built(built) => built.tables.place(problem),
            Origin::Pack(pack) => problem.file(pack.name()),
        };
        rowcast_author::over_budget(&self.game.content, &self.game.assets, quality)
            .into_iter()
            .map(placed)
            .collect()
    }

    /// A folder's pack is made in memory.
    pub fn into_pack(self) -> Result<Pack, Problem> {
        drop(self.game);
        match self.origin {
            Origin::Built(built) => built.into_pack(),
            Origin::Pack(pack) => Ok(*pack),
        }
    }

    pub fn into_built(self) -> Result<Built, Problem> {
        match self.origin {
            Origin::Built(built) => Ok(*built),
            Origin::Pack(pack) => {
                Built::of_pack(&engine(), &pack, self.game.content, self.game.assets)
            }
        }
    }

    pub fn into_tables(self) -> Result<Tables, Problem> {
        self.into_built().map(|it| it.tables)
    }
}

/// The game that a session has in play.
pub fn game_of(session: &rowcast_host::Session) -> Game {
    let (content, assets) = (session.world.content().clone(), session.world.assets().clone());
    Game { content, assets, warnings: Problems::default(), edition: session.saves.edition.clone() }
}

pub fn edition(game: &Game) -> &Arc<Edition> {
    &game.edition
}

/// The world of a save, and what is to be said of it.
pub fn load(game: &Game, save: &Path) -> Result<Loaded, Problems> {
    rowcast_host::load(save, (&game.content, &game.assets), &game.edition)
}

pub fn content(game: &Game) -> &Arc<Content> {
    &game.content
}

pub fn assets(game: &Game) -> &Arc<Assets> {
    &game.assets
}

/// A new game with no players, in the level with this key or else in the first.
pub fn simulation(
    game: &Game,
    level: Option<&str>,
    seed: Option<u32>,
) -> Result<rowcast_sim::World, Problem> {
    let levels = &game.content.levels;
    let playable = || levels.iter().filter(|(_, it)| !it.prefab).map(|(id, _)| levels.key(id));
    let level = level.map(|key| {
        levels.find(key).filter(|&it| !levels[it].prefab).ok_or_else(|| {
            let listed: Vec<_> = playable().take(20).collect();
            Problem::new(crate::Code::UnknownKey, format!("there is no level {key:?}"))
                .table("init_level")
                .help(format!("the levels are {}", listed.join(", ")))
                .suggest(key, playable())
        })
    });
    rowcast_sim::World::new(game.content.clone(), game.assets.clone(), level.transpose()?, seed)
}
