//! What the command line, the tests and the benchmarks share with the library. None of it is
//! promised to stay.

use crate::Game;
use include_dir::{Dir, include_dir};
use rowcast_assets::Assets;
use rowcast_author::{Built, Engine};
use rowcast_store::{Pack, SchemaFile};
use rowcast_tables::{Content, Problems};
use std::path::Path;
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
    Engine { schema: schema.collect(), defaults: files(SCHEMA.get_dir("defaults")) }
}

/// Opens a pack, or builds a folder's in memory. Both then load in the one way.
pub fn pack(path: &Path) -> Result<Built, Problems> {
    let is_manifest = path.file_name().is_some_and(|name| name == "game.toml") && path.is_file();
    match path.parent() {
        Some(folder) if is_manifest => {
            rowcast_author::build(&engine(), &Path::new(".").join(folder))
        }
        _ if path.is_dir() => rowcast_author::build(&engine(), path),
        _ => Ok(Built { pack: Pack::open(path)?, warnings: Problems::default() }),
    }
}

/// A game, and the pack that it has been loaded from.
pub fn open(path: &Path) -> Result<(Game, Pack), Problems> {
    let Built { mut pack, warnings } = pack(path)?;
    let content = pack.load(&engine().schema)?;
    let assets = Assets::new(&content).map_err(|problem| problem.file(pack.name()))?;
    Ok((Game { content: Arc::new(content), assets: Arc::new(assets), warnings }, pack))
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
) -> Result<rowcast_sim::World, rowcast_tables::Problem> {
    let levels = &game.content.levels;
    let level = level.map(|key| {
        levels.find(key).ok_or_else(|| {
            let listed: Vec<_> = levels.keys().take(20).collect();
            rowcast_tables::Problem::new(
                crate::Code::UnknownKey,
                format!("there is no level {key:?}"),
            )
            .table("init_level")
            .help(format!("the levels are {}", listed.join(", ")))
            .suggest(key, levels.keys())
        })
    });
    rowcast_sim::World::new(game.content.clone(), game.assets.clone(), level.transpose()?)
}
