//! The steps that take a game's sources to checked drafts. Each is repeated only if its inputs have
//! changed since the last build.

use crate::draft::Draft;
use crate::media::Models;
use crate::memo::{Memo, Print};
use crate::migrations::Migrations;
use crate::references::{self, UsedMedia};
use crate::report::Report;
use crate::shelf::Sources;
use crate::sql::{Batch, batches};
use crate::tables::{Drafts, with_defaults};
use crate::{Engine, ImportSettings, Progress, checks, layout, order, overrides, patterns, sheet};
use rowcast_tables::{Catalogue, Group, Problems, TableId, TableSchema};
use std::sync::Arc;
use std::time::Instant;

/// What named empties depend on, besides INIT.
const LAID_OUT_FROM: [&str; 4] = ["media_model", "db_actor", "db_prop", "db_item"];

type Replacements = Vec<(TableId, Arc<Draft>)>;
/// The tables that a batch of SQL wrote; none if it ran into a limit.
type Written = Option<Replacements>;

/// The results of the last build's steps, all under one schema.
pub struct Steps {
    pub catalogue: Arc<Catalogue>,
    pub schemas: Vec<Arc<TableSchema>>,
    read: Memo<(Arc<Draft>, Problems)>,
    run: Memo<(Written, Problems)>,
    overridden: overrides::Applied,
    laid_out: Memo<(Replacements, Problems)>,
    checked: Memo<(Arc<UsedMedia>, Problems)>,
}

/// What the steps take besides their own sources.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub engine: &'a Engine,
    pub settings: ImportSettings,
    /// The path of every file in the media folder, from there.
    pub media: &'a [String],
    pub progress: Progress<'a>,
}

pub struct Checked {
    pub drafts: Vec<Arc<Draft>>,
    /// By table. While one stays the same, so do the table's rows and the positions of the rows
    /// that they refer to.
    pub prints: Vec<Print>,
    pub used: Vec<Arc<UsedMedia>>,
}

impl Context<'_> {
    /// All that decides a table's rows but its sources.
    fn print(&self, table: &TableSchema) -> Print {
        Print::of((&table.name, self.settings.decimal, patterns::column(table).map(|_| self.media)))
    }

    pub fn finish(&self, mut draft: Draft, print: Print, report: &mut Report) -> Arc<Draft> {
        patterns::expand(&mut draft, self.media, report);
        order::settle(&mut draft, report);
        draft.print = print;
        Arc::new(draft)
    }
}

impl Steps {
    pub fn new(catalogue: Catalogue) -> Steps {
        let schemas = catalogue.iter().map(|(_, table)| Arc::new(table.clone())).collect();
        let (read, run, overridden, laid_out, checked) = Default::default();
        Steps { catalogue: Arc::new(catalogue), schemas, read, run, overridden, laid_out, checked }
    }

    /// None if a statement ran into a limit, after which nothing more is tried.
    pub fn fill(
        &mut self,
        (sources, rules): (&Sources, &Draft),
        context: Context<'_>,
        report: &mut Report,
    ) -> Option<Vec<Arc<Draft>>> {
        let tables = (0..self.schemas.len()).map(TableId);
        let mut drafts: Vec<_> = tables.map(|it| self.read(it, sources, context, report)).collect();
        let start = Instant::now();
        let batches = batches(&sources.sql, &self.catalogue);
        // SQL sees the overrides of the tables that it only reads.
        let (late, early) = overrides::by_table(rules, &self.catalogue, report)
            .into_iter()
            .partition(|(table, _)| batches.iter().any(|it| it.written.contains(table)));
        overrides::apply(
            (rules, early),
            context.settings,
            &mut drafts,
            &mut self.overridden,
            report,
        );
        for batch in &batches {
            self.run(batch, &mut drafts, context, start, report)?;
        }
        overrides::apply(
            (rules, late),
            context.settings,
            &mut drafts,
            &mut self.overridden,
            report,
        );
        self.overridden.sweep();
        self.read.sweep();
        self.run.sweep();
        Some(drafts)
    }

    /// Adds the rows that prefabs and named empties place, and checks every table.
    pub fn complete(
        &mut self,
        mut drafts: Vec<Arc<Draft>>,
        (models, migrations): (&Models, &Migrations),
        context: Context<'_>,
        report: &mut Report,
    ) -> Checked {
        let matters = |it: &&Arc<Draft>| {
            it.schema.group == Group::Init || LAID_OUT_FROM.contains(&&*it.schema.name)
        };
        let rules: Vec<_> = migrations.values().map(|it| it.renames.rules()).collect();
        let inputs: Vec<_> = drafts.iter().filter(matters).map(|it| it.print).collect();
        let print = Print::of((inputs, models.bakes(), rules));
        let (grown, problems) = self.laid_out.get(print, || {
            let mut report = Report::default();
            let finish = |(table, mut draft): (TableId, Draft)| {
                // Whatever is wrong with its keys has been told already.
                order::settle(&mut draft, &mut Report::default());
                draft.print = Print::of((print, table));
                (table, Arc::new(draft))
            };
            let grown = layout::expand(Drafts(&drafts), models, migrations, &mut report);
            (grown.into_iter().map(finish).collect(), report.finish())
        });
        report.append(problems);
        grown.iter().for_each(|(table, draft)| drafts[table.0] = draft.clone());
        let tables = (0..self.schemas.len()).map(TableId);
        let (prints, used) =
            tables.map(|table| self.check(table, &drafts, context, report)).unzip();
        self.laid_out.sweep();
        self.checked.sweep();
        Checked { drafts, prints, used }
    }

    fn read(
        &mut self,
        table: TableId,
        sources: &Sources,
        context: Context<'_>,
        report: &mut Report,
    ) -> Arc<Draft> {
        let (schema, sheets) = (&self.schemas[table.0], &sources.sheets[table.0]);
        let inputs: Vec<_> =
            sheets.iter().map(|(path, sheet)| (path, &sheet.name, sheet.print)).collect();
        let print = Print::of((context.print(schema), inputs, sources.incomplete[table.0]));
        let (draft, problems) = self.read.get(print, || {
            let (mut draft, mut report) =
                (with_defaults(context.engine, schema.clone()), Report::default());
            draft.incomplete = sources.incomplete[table.0];
            for (path, sheet) in sheets {
                (context.progress)(format_args!("filling {} from {path}", schema.name));
                sheet::read(sheet, path, context.settings, &mut draft, &mut report);
            }
            (context.finish(draft, print, &mut report), report.finish())
        });
        report.append(problems);
        draft.clone()
    }

    fn run(
        &mut self,
        batch: &Batch<'_>,
        drafts: &mut [Arc<Draft>],
        context: Context<'_>,
        start: Instant,
        report: &mut Report,
    ) -> Option<()> {
        let inputs: Vec<_> = batch.tables.iter().map(|it| drafts[it.0].print).collect();
        let print = Print::of((batch.print(), inputs));
        let (written, problems) = self.run.get(print, || {
            let mut report = Report::default();
            let written = batch.run(&self.catalogue, drafts, context, start, &mut report);
            let written = report.keep(written);
            let finish = |(table, draft)| {
                (table, context.finish(draft, Print::of((print, table)), &mut report))
            };
            (written.map(|it| it.into_iter().map(finish).collect()), report.finish())
        });
        report.append(problems);
        written.as_ref()?.iter().for_each(|(table, draft)| drafts[table.0] = draft.clone());
        Some(())
    }

    fn check(
        &mut self,
        table: TableId,
        drafts: &[Arc<Draft>],
        context: Context<'_>,
        report: &mut Report,
    ) -> (Print, Arc<UsedMedia>) {
        let draft = &drafts[table.0];
        let targets: Vec<_> = draft.schema.targets().map(|it| drafts[it.0].keys_print()).collect();
        let print = Print::of((draft.print, targets));
        let (used, problems) = self.checked.get(print, || {
            let mut report = Report::default();
            if draft.len() > 0 {
                (context.progress)(format_args!("checking {}", draft.schema.name));
            }
            if draft.schema.group.is_authored() {
                checks::rows(draft, &mut report);
            }
            (Arc::new(references::check(draft, drafts, &mut report)), report.finish())
        });
        report.append(problems);
        (print, used.clone())
    }
}
