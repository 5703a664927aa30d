//! The build: a game's folder in, and its content or every problem out.

use crate::draft::Draft;
use crate::ledger::Ledger;
use crate::manifest::Manifest;
use crate::memo::Print;
use crate::report::Report;
use crate::shelf::{self, Shelf};
use crate::steps::{Checked, Context, Steps};
use crate::tables::{Drafts, Tables};
use crate::{Folder, Importer, Progress, import, media, rules, scripts, unused};
use rowcast_assets::Assets;
use rowcast_store::{Pack, PackWriter, SchemaFile, read_catalogue};
use rowcast_tables::{Content, Group, Loader, Problem, Problems, Sink, TableId};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the engine brings to every game.
pub struct Engine {
    pub schema: Vec<SchemaFile>,
    /// Sheets of default rows, each with its file's name.
    pub defaults: Vec<(String, &'static [u8])>,
    /// What is wrong with the script that has this path and this text.
    pub check_script: fn(&str, &str) -> Option<Problem>,
    /// What is wrong with a game that shows only once its tables have loaded.
    pub judge: fn(&Arc<Content>, &Arc<Assets>) -> Problems,
}

pub struct Built {
    pub content: Arc<Content>,
    pub assets: Arc<Assets>,
    pub tables: Tables,
    pub warnings: Problems,
    ledger: Ledger,
    name: String,
}

/// Builds one folder again and again, each time reading and baking only what has changed.
pub struct Builder {
    engine: Engine,
    pub(crate) path: PathBuf,
    shelf: Shelf,
    media: import::Cache,
    checked_media: media::Verdicts,
    checked_scripts: scripts::Verdicts,
    /// With the game's schema files that they were taken under.
    steps: Option<(Vec<SchemaFile>, Steps)>,
    last: Option<Last>,
}

/// The last build that succeeded.
struct Last {
    content: Arc<Content>,
    assets: Arc<Assets>,
    prints: Vec<Print>,
}

impl Builder {
    pub fn new(engine: Engine, path: &Path) -> Builder {
        let (shelf, media, checked_media, checked_scripts, steps, last) = Default::default();
        Builder {
            engine,
            path: path.into(),
            shelf,
            media,
            checked_media,
            checked_scripts,
            steps,
            last,
        }
    }

    pub fn build(&mut self, progress: Progress<'_>) -> Result<Built, Problems> {
        let folder = Folder::open(&self.path)?;
        let mut report = Report::default();
        let manifest = match Manifest::read(&folder) {
            Err(problem) if !folder.has("game.toml") => return Err(problem.into()),
            read => report.keep(read).unwrap_or_default(),
        };
        let checked = self.check(&folder, manifest, progress, &mut report);
        let Some((checked, tables, ledger)) = checked.filter(|_| !report.has_errors()) else {
            return Err(report.finish());
        };
        progress(format_args!("loading the tables"));
        let Last { content, assets, .. } =
            self.load(checked, &tables, &ledger).map_err(|it| it.file(folder.name()))?;
        let (content, assets) = (content.clone(), assets.clone());
        report
            .extend((self.engine.judge)(&content, &assets).into_iter().map(|it| tables.place(it)));
        if report.has_errors() {
            return Err(report.finish());
        }
        Ok(Built {
            content,
            assets,
            tables,
            warnings: report.finish(),
            ledger,
            name: folder.name().into(),
        })
    }

    /// None if an error leaves nothing more to check. Gives each table's print too.
    fn check(
        &mut self,
        folder: &Folder,
        manifest: Manifest,
        progress: Progress<'_>,
        report: &mut Report,
    ) -> Option<(Vec<Print>, Tables, Ledger)> {
        let scripts = scripts::gather(folder, &self.engine, &mut self.checked_scripts, report);
        let schema = shelf::schema_files(folder, report)?;
        if self.steps.as_ref().is_none_or(|(earlier, _)| *earlier != schema) {
            let catalogue = read_catalogue(&self.engine.schema, &schema)
                .map_err(|it| report.extend(it))
                .ok()?;
            (self.steps, self.last) = (Some((schema.clone(), Steps::new(catalogue))), None);
        }
        let (_, steps) = self.steps.as_mut()?;
        let (catalogue, settings) = (steps.catalogue.clone(), manifest.import);

        shelf::misplaced(folder, &catalogue, report);
        let sources = self.shelf.gather(folder, &catalogue, settings, progress, report);
        let sources = report.keep(sources)?;
        let files = report.keep(folder.list("media")).unwrap_or_default();
        let files: Vec<_> =
            files.iter().filter_map(|it| Some(it.strip_prefix("media/")?.into())).collect();
        let context = Context { engine: &self.engine, settings, media: &files, progress };
        let drafts = steps.fill(&sources, context, report)?;
        let mut importer = Importer::new(folder, "media", &mut self.media, progress);
        let models = media::gather(&drafts, &mut importer, &mut self.checked_media, report);
        let Checked { drafts, prints, used } = steps.complete(drafts, &models, context, report);
        rules::check(&self.engine, Drafts(&drafts), &models, report);
        // After an error these would mostly tell of its effects.
        if !report.has_errors() {
            rules::levels_can_be_entered(Drafts(&drafts), report);
            unused::files(&files, &importer.files, report);
            unused::rows(&catalogue, &drafts, &used, report);
        }
        let (files, blobs) = importer.finish();
        Some((
            prints,
            Tables { catalogue, drafts },
            Ledger { manifest, schema, scripts, files, bakes: models.bakes(), blobs },
        ))
    }

    /// Shares with the last build the tables and the shapes that are as they were.
    fn load(
        &mut self,
        mut prints: Vec<Print>,
        tables: &Tables,
        ledger: &Ledger,
    ) -> Result<&Last, Problem> {
        let catalogue = &tables.catalogue;
        for (table, schema) in catalogue.iter().filter(|(_, it)| it.group == Group::Bookkeeping) {
            prints[table.0] = ledger.print(&schema.name);
        }
        let read = |table: TableId, sink: &mut Sink<'_>| {
            let draft: &Draft = &tables.drafts[table.0];
            ledger
                .rows(&draft.schema.name)
                .iter()
                .try_for_each(|row| sink.push(|column| Ok(row[column])))?;
            draft.order.iter().try_for_each(|&row| sink.push(|column| Ok(draft.cell(row, column))))
        };
        let content = match &self.last {
            Some(last) => {
                Loader::reload(&last.content, |it| prints[it.0] == last.prints[it.0], read)?
            }
            None => Loader::load(catalogue, read)?,
        };
        let assets = Assets::new(&content, self.last.as_ref().map(|last| &*last.assets))?;
        Ok(self.last.insert(Last { content: Arc::new(content), assets: Arc::new(assets), prints }))
    }
}

impl Built {
    /// Its pack, in memory.
    pub fn into_pack(self) -> Result<Pack, Problem> {
        let hash = self.content.hash();
        drop((self.content, self.assets));
        let mut writer = PackWriter::new(&self.tables.catalogue)?;
        for (table, schema) in self.tables.catalogue.fixed() {
            let draft = &self.tables.drafts[table.0];
            match schema.group {
                Group::Bookkeeping => writer
                    .table(table, self.ledger.rows(&schema.name).into_iter().map(Vec::into_iter))?,
                _ => writer.table(table, draft.order.iter().map(|&row| draft.cells(row)))?,
            }
        }
        writer.finish(hash, self.name)
    }
}
