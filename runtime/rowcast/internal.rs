//! What the command line, the tests and the benchmarks share with the library. None of it is
//! promised to stay.

use crate::Game;
use include_dir::{Dir, include_dir};
use rowcast_assets::Assets;
use rowcast_author::{Builder, Built, Engine, Progress, Tables};
use rowcast_store::{Pack, SchemaFile};
use rowcast_tables::{Content, Problem, Problems};
use std::path::{Path, PathBuf};
use std::sync::Arc;

static SCHEMA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/schema");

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
    Engine { schema: schema.collect(), defaults, check_script, judge }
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
    Folder(Built),
    Pack(Pack),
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
    if let Some(folder) = folder(path) {
        return Builder::new(engine(), &folder).build(progress).map(Opened::from);
    }
    let mut pack = Pack::open(path)?;
    let content = pack.load(&engine().schema)?;
    let assets = Assets::new(&content, None).map_err(|problem| problem.file(pack.name()))?;
    let game = Game {
        content: Arc::new(content),
        assets: Arc::new(assets),
        warnings: Problems::default(),
    };
    Ok(Opened { game, origin: Origin::Pack(pack) })
}

impl From<Built> for Opened {
    fn from(built: Built) -> Opened {
        let (content, assets) = (built.content.clone(), built.assets.clone());
        Opened {
            game: Game { content, assets, warnings: built.warnings.clone() },
            origin: Origin::Folder(built),
        }
    }
}

impl Opened {
    /// A folder's pack is made in memory.
    pub fn into_pack(self) -> Result<Pack, Problem> {
        drop(self.game);
        match self.origin {
            Origin::Folder(built) => built.into_pack(),
            Origin::Pack(pack) => Ok(pack),
        }
    }

    pub fn into_tables(self) -> Result<Tables, Problem> {
        match self.origin {
            Origin::Folder(built) => Ok(built.tables),
            Origin::Pack(pack) => Tables::of_pack(&pack, self.game.content.catalogue()),
        }
    }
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
