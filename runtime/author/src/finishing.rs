//! The second half of a build: from the rows that authors gave to checked and loaded content.

use crate::bakes::{Bakes, Oven};
use crate::draft::Draft;
use crate::ledger::Ledger;
use crate::memo::Print;
use crate::navigation::{self, Tiles};
use crate::report::Report;
use crate::steps::{Checked, Context, Steps};
use crate::tables::{Drafts, Tables};
use crate::{Built, Engine, Folder, Importer, Progress, import, media, migrations, rules, unused};
use rowcast_assets::Assets;
use rowcast_store::{SchemaFile, read_catalogue};
use rowcast_tables::{Content, Group, Loader, Problem, Problems, Sink, TableId};
use std::sync::Arc;

#[derive(Clone)]
pub struct Unfinished {
    /// With no copies of prefabs or empties.
    pub drafts: Vec<Arc<Draft>>,
    /// Its files, bakes, blobs and copies are yet to be found.
    pub ledger: Ledger,
    /// The files of the media folder that should be used, by their paths from there.
    pub media: Vec<String>,
}

/// Remembers the work of its last build.
#[derive(Default)]
pub struct Finisher {
    /// Whether a level goes without baked light, unless that is known already.
    pub skips_light: bool,
    media: import::Cache,
    checked_media: media::Verdicts,
    /// With the game's schema files that they were taken under.
    steps: Option<(Vec<SchemaFile>, Steps)>,
    last: Option<Last>,
    baked: navigation::Cache,
    /// Of the last build.
    tiles: Arc<Tiles>,
    bakes: Bakes,
}

/// The last build that succeeded.
struct Last {
    content: Arc<Content>,
    assets: Arc<Assets>,
    prints: Vec<Print>,
}

impl Finisher {
    /// None if the schema is wrong.
    pub fn steps(
        &mut self,
        engine: &Engine,
        schema: &[SchemaFile],
        report: &mut Report,
    ) -> Option<&mut Steps> {
        if self.steps.as_ref().is_none_or(|(earlier, _)| earlier != schema) {
            let catalogue =
                read_catalogue(&engine.formats.schema, schema).map_err(|it| report.extend(it));
            (self.steps, self.last) = (Some((schema.into(), Steps::new(catalogue.ok()?))), None);
        }
        self.steps.as_mut().map(|it| &mut it.1)
    }

    /// `folder` has the media, and `report` the problems so far.
    pub fn finish(
        &mut self,
        game: Unfinished,
        folder: &Folder,
        engine: &Engine,
        progress: Progress<'_>,
        mut report: Report,
    ) -> Result<Built, Problems> {
        let checked = self.check(game, folder, engine, progress, &mut report);
        let Some((prints, tables, mut ledger)) = checked.filter(|_| !report.has_errors()) else {
            return Err(report.finish());
        };
        progress(format_args!("loading the tables"));
        let loaded = self.bake((prints, &tables, &mut ledger), engine, progress, &mut report);
        let (content, assets) = loaded.map_err(|problem| problem.file(folder.name()))?;
        report.extend((engine.judge)(&content, &assets).into_iter().map(|it| tables.place(it)));
        report.keep(migrations::rehearse(&content));
        if report.has_errors() {
            return Err(report.finish());
        }
        let (warnings, edition, name) =
            (report.finish(), engine.edition(content.hash().to_string()), folder.name().into());
        Ok(Built { content, assets, tables, warnings, edition, ledger, name })
    }

    /// Bakes are made from loaded content, and are then loaded with it. Displaced meshes come first,
    /// as agents walk on them and light falls on them.
    fn bake(
        &mut self,
        (prints, tables, ledger): (Vec<Print>, &Tables, &mut Ledger),
        engine: &Engine,
        progress: Progress<'_>,
        report: &mut Report,
    ) -> Result<(Arc<Content>, Arc<Assets>), Problem> {
        ledger.tiles = self.tiles.clone();
        ledger.baked.extend(self.bakes.clone());
        let (mut loaded, mut found) =
            (self.load(prints.clone(), tables, ledger)?, Report::default());
        let cache = engine.cache.as_deref();
        let oven =
            Oven { content: &loaded.0, assets: &loaded.1, earlier: &ledger.baked, cache, progress };
        let reliefs = oven.reliefs(&mut found);
        if reliefs != ledger.baked {
            ledger.baked = reliefs;
            loaded = self.load(prints.clone(), tables, ledger)?;
        }
        let (content, assets) = (&*loaded.0, &*loaded.1);
        self.bakes = Oven { content, assets, earlier: &ledger.baked, cache, progress }
            .lights(self.skips_light, &mut found);
        let (tiles, strays) =
            navigation::bake_levels((content, assets), engine, &mut self.baked, progress);
        if tiles != *self.tiles || self.bakes != ledger.baked {
            self.tiles = Arc::new(tiles);
            (ledger.tiles, ledger.baked) = (self.tiles.clone(), self.bakes.clone());
            loaded = self.load(prints, tables, ledger)?;
        }
        report.extend(found.finish().into_iter().chain(strays.finish()).map(|it| tables.place(it)));
        Ok(loaded)
    }

    /// Gives each table's print too.
    fn check(
        &mut self,
        Unfinished { drafts, mut ledger, media: files }: Unfinished,
        folder: &Folder,
        engine: &Engine,
        progress: Progress<'_>,
        report: &mut Report,
    ) -> Option<(Vec<Print>, Tables, Ledger)> {
        self.steps(engine, &ledger.schema, report)?;
        let (_, steps) = self.steps.as_mut()?;
        let context = Context { engine, settings: ledger.manifest.import, media: &files, progress };
        let mut importer = Importer::new(folder, "media", &mut self.media, progress);
        let models = media::gather(&drafts, &mut importer, &mut self.checked_media, report);
        let Checked { drafts, prints, used } =
            steps.complete(drafts, (&models, &ledger.migrations), context, report);
        rules::check(engine, Drafts(&drafts), &models, report);
        // After an error these would mostly tell of its effects.
        if !report.has_errors() {
            rules::levels_can_be_entered(Drafts(&drafts), report);
            unused::files(&files, &importer.files, report);
            unused::rows(&steps.catalogue, &drafts, &used, report);
        }
        ((ledger.files, ledger.blobs), ledger.bakes) = (importer.finish(), models.bakes());
        ledger.list_copies(&drafts);
        Some((prints, Tables { catalogue: steps.catalogue.clone(), drafts }, ledger))
    }

    /// Shares with the last build the tables and the shapes that are as they were.
    fn load(
        &mut self,
        mut prints: Vec<Print>,
        tables: &Tables,
        ledger: &Ledger,
    ) -> Result<(Arc<Content>, Arc<Assets>), Problem> {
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
        let (content, assets) = (Arc::new(content), Arc::new(assets));
        self.last = Some(Last { content: content.clone(), assets: assets.clone(), prints });
        Ok((content, assets))
    }
}
