//! The build: a game's folder or pack in, with any patches and mods, and its content or every
//! problem out.

use crate::draft::Draft;
use crate::finishing::{Finisher, Unfinished};
use crate::layers::Layers;
use crate::ledger::Ledger;
use crate::manifest::Manifest;
use crate::navigation::Terrain;
use crate::report::Report;
use crate::shelf::{self, Shelf};
use crate::steps::Context;
use crate::tables::Tables;
use crate::{Folder, Progress, migrations, overrides, scripts};
use rowcast_assets::Assets;
use rowcast_assets::navigation::AgentSize;
use rowcast_store::{Edition, FORMAT, Formats, Pack, PackWriter};
use rowcast_tables::rows::{Actor, Level};
use rowcast_tables::{Catalogue, Content, Group, Id, Problem, Problems};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the engine brings to every game.
#[derive(Clone)]
pub struct Engine {
    pub formats: Formats,
    /// Sheets of default rows, each with its file's name.
    pub defaults: Vec<(String, &'static [u8])>,
    /// What is wrong with the script that has this path and this text.
    pub check_script: fn(&str, &str) -> Option<Problem>,
    /// What is wrong with a game that shows only once its tables have loaded.
    pub judge: fn(&Arc<Content>, &Arc<Assets>) -> Problems,
    pub terrain: Surveyor,
    /// The folder that keeps slow bakes between runs.
    pub cache: Option<PathBuf>,
}

/// Finds what a kind of actor meets in a level, were it of this size.
pub type Surveyor =
    fn((&Content, &Assets), Id<Level>, Id<Actor>, &AgentSize) -> Result<Terrain, Problem>;

impl Engine {
    /// For the game that has this hash, with no layers.
    pub fn edition(&self, base: String) -> Edition {
        Edition { base, layers: Vec::new(), steps: self.formats.steps.clone() }
    }
}

#[derive(Clone)]
pub struct Built {
    pub content: Arc<Content>,
    pub assets: Arc<Assets>,
    pub tables: Tables,
    pub warnings: Problems,
    pub edition: Edition,
    pub(crate) ledger: Ledger,
    pub(crate) name: String,
}

/// Builds one game again and again, each time reading and baking only what has changed.
pub struct Builder {
    pub(crate) engine: Engine,
    pub(crate) path: PathBuf,
    pub(crate) layers: Layers,
    /// The game, if it is a pack.
    packed: Option<Built>,
    shelf: Shelf,
    /// The rules of the override sheets, as they were last read.
    pub(crate) overrides: Arc<Draft>,
    checked_scripts: scripts::Verdicts,
    finisher: Finisher,
}

impl Builder {
    /// `path` is a game's folder, or a pack.
    pub fn new(engine: Engine, path: &Path) -> Builder {
        let (layers, packed, shelf, checked_scripts, finisher) = Default::default();
        let overrides = Arc::new(Draft::new(overrides::schema().into()));
        Builder {
            engine,
            path: path.into(),
            layers,
            packed,
            shelf,
            overrides,
            checked_scripts,
            finisher,
        }
    }

    /// Lays these patches and mods' folders over the game. The later wins.
    pub fn with_layers(self, paths: &[PathBuf]) -> Builder {
        Builder { layers: Layers::new(paths), ..self }
    }

    pub fn build(&mut self, progress: Progress<'_>) -> Result<Built, Problems> {
        let game = match &self.packed {
            Some(built) => built.clone(),
            None if self.path.is_dir() => self.build_folder(progress)?,
            None => {
                progress(format_args!("reading {}", self.path.display()));
                let mut pack = Pack::open(&self.path)?;
                let (content, assets) = load_pack(&self.engine, &mut pack)?;
                self.packed.insert(Built::of_pack(&self.engine, &pack, content, assets)?).clone()
            }
        };
        self.layers.lay_over(game, &self.engine, progress)
    }

    fn build_folder(&mut self, progress: Progress<'_>) -> Result<Built, Problems> {
        let folder = Folder::open(&self.path)?;
        let (_, game, report) = self.read(&folder, progress)?;
        self.finisher.finish(game, &folder, &self.engine, progress, report)
    }

    /// The first half of a build: the rows that authors gave, and the problems so far.
    pub(crate) fn read(
        &mut self,
        folder: &Folder,
        progress: Progress<'_>,
    ) -> Result<(Arc<Catalogue>, Unfinished, Report), Problems> {
        let mut report = Report::default();
        let manifest = match Manifest::read(folder) {
            Err(problem) if !folder.has("game.toml") => return Err(problem.into()),
            read => report.keep(read).unwrap_or_default(),
        };
        match self.fill(folder, manifest, progress, &mut report) {
            Some((catalogue, game)) => Ok((catalogue, game, report)),
            None => Err(report.finish()),
        }
    }

    /// Whether these are the bytes of a sheet as it was last read.
    pub(crate) fn has_read(&self, path: &str, bytes: &[u8]) -> bool {
        self.shelf.has_read(path, bytes)
    }

    /// None if an error leaves nothing more to check.
    fn fill(
        &mut self,
        folder: &Folder,
        manifest: Manifest,
        progress: Progress<'_>,
        report: &mut Report,
    ) -> Option<(Arc<Catalogue>, Unfinished)> {
        let scripts = scripts::gather(folder, &self.engine, &mut self.checked_scripts, report);
        let schema = shelf::schema_files(folder, report)?;
        let steps = self.finisher.steps(&self.engine, &schema, report)?;
        let (catalogue, settings) = (steps.catalogue.clone(), manifest.import);

        shelf::misplaced(folder, &catalogue, report);
        let migrations = migrations::gather(folder, &catalogue, settings, report);
        let sources = self.shelf.gather(folder, &catalogue, settings, progress, report);
        let (sources, media) = (report.keep(sources)?, shelf::media_files(folder, report));
        let context = Context { engine: &self.engine, settings, media: &media, progress };
        self.overrides = Arc::new(overrides::read_rules(&sources.overrides, settings, report));
        let drafts = steps.fill((&sources, &self.overrides), context, report)?;
        let ledger = Ledger { manifest, schema, scripts, migrations, ..Ledger::default() };
        Some((catalogue, Unfinished { drafts, ledger, media }))
    }
}

/// Checks every cell of a pack, and makes its shapes.
pub fn load_pack(engine: &Engine, pack: &mut Pack) -> Result<(Arc<Content>, Arc<Assets>), Problem> {
    let content = pack.load(&engine.formats)?;
    let assets = Assets::new(&content, None).map_err(|problem| problem.file(pack.name()))?;
    Ok((Arc::new(content), Arc::new(assets)))
}

impl Built {
    /// `content` and `assets` have been loaded from the pack.
    pub fn of_pack(
        engine: &Engine,
        pack: &Pack,
        content: Arc<Content>,
        assets: Arc<Assets>,
    ) -> Result<Built, Problem> {
        let ledger = Ledger::of_pack(pack, &content)?;
        let tables = Tables::of_pack(pack, content.catalogue(), &ledger)?;
        let (warnings, edition) = (Problems::default(), engine.edition(pack.identity()?.1.hash));
        Ok(Built { content, assets, tables, warnings, edition, ledger, name: pack.name().into() })
    }

    /// Its pack, in memory.
    pub fn into_pack(self) -> Result<Pack, Problem> {
        drop((self.content, self.assets));
        let mut writer = PackWriter::new(&self.tables.catalogue, FORMAT)?;
        for (table, schema) in self.tables.catalogue.fixed() {
            let draft = &self.tables.drafts[table.0];
            match schema.group {
                Group::Bookkeeping => writer
                    .table(table, self.ledger.rows(&schema.name).into_iter().map(Vec::into_iter))?,
                _ => writer.table(table, draft.order.iter().map(|&row| draft.cells(row)))?,
            }
        }
        writer.finish(self.name)
    }
}
