//! Lays a mod's folder on. Its sheets hold only what it changes: an empty cell leaves a value
//! alone, and so does a cell that is as the game has it.

use super::Stack;
use super::following::Following;
use crate::draft::{Draft, Standing};
use crate::edits::{Edits, RowEdit};
use crate::folder::{Held, SOURCES};
use crate::manifest::ModManifest;
use crate::memo::Print;
use crate::report::Report;
use crate::shelf::{self, Shelf, Sources};
use crate::source::Sheet;
use crate::sql::batches;
use crate::steps::Context;
use crate::{Folder, migrations, overrides, scripts, sheet};
use rowcast_tables::{Cell, Code, Hash, Migration, Problem, TableSchema, Value, key_text};
use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

/// What the last build read of one mod.
#[derive(Default)]
pub struct Memory {
    shelf: Shelf,
    scripts: scripts::Verdicts,
}

impl Stack<'_> {
    /// None after an error.
    pub(super) fn lay_folder(
        &mut self,
        path: &Path,
        name: &str,
        memory: &mut Memory,
    ) -> Option<()> {
        let folder = Rc::new(self.report.keep(Folder::of_mod(path, name))?);
        let manifest = self.report.keep(ModManifest::read(&folder))?;
        self.is_exact = false;
        self.check_folder(&folder, &manifest)?;
        let media = self.take_own_files(&folder, memory)?;
        self.read_schema()?;

        let (catalogue, settings) = (self.catalogue.clone(), manifest.import);
        shelf::misplaced(&folder, &catalogue, &mut self.report);
        let sources =
            memory.shelf.gather(&folder, &catalogue, settings, self.progress, &mut self.report);
        let sources = self.report.keep(sources)?;
        let context =
            Context { engine: self.engine, settings, media: &media, progress: self.progress };
        let following = match &manifest.after {
            Some(after) => self.following(|it| it.layer().is_none() && it.name > *after),
            None => self.following_retired(),
        };
        self.edit(|stack, schema, report| {
            let sheets = catalogue.find(&schema.name).map_or(&[][..], |it| &sources.sheets[it.0]);
            stack.edits_in(
                &read_sheets(sheets, schema, context, report),
                schema,
                &following,
                report,
            )
        });
        self.run_sql(&sources, context)?;
        let rules = overrides::read_rules(&sources.overrides, settings, &mut self.report);
        overrides::apply(
            (&rules, overrides::by_table(&rules, &catalogue, &mut self.report)),
            settings,
            &mut self.drafts,
            &mut Default::default(),
            &mut self.report,
        );

        let own = migrations::gather(&folder, &catalogue, settings, &mut self.report);
        // A mod that began as a copy of the game has the game's too.
        let is_own = |(name, own): &(String, Migration)| {
            let games = self.ledger.migrations.get(folder.bare(name));
            games.is_none_or(|it| (&it.sql, &it.renames) != (&own.sql, &own.renames))
        };
        let own: Vec<_> = own.into_iter().filter(is_own).collect();
        self.ledger.migrations.extend(own);
        Some(())
    }

    fn check_folder(&mut self, folder: &Folder, manifest: &ModManifest) -> Option<()> {
        if !SOURCES.iter().any(|it| folder.has(it)) {
            let problem =
                Problem::new(Code::Ignored, "the folder holds no mod").file(folder.name());
            let help = "a mod has tables/, scripts/, media/ or schema/ at its top, as a game does";
            self.report.push(problem.help(help).warning());
        }
        let (id, file) = (&self.ledger.manifest.id, folder.labelled("mod.toml"));
        let after = manifest.after.as_ref().filter(|it| !it.is_empty());
        let problem = match (&manifest.game, after) {
            (Some(game), _) if game != id => Problem::new(
                Code::WrongGame,
                format!("the mod is for the game {game:?}, not {id:?}"),
            ),
            (_, Some(after)) if !self.ledger.migrations.contains_key(after) => {
                Problem::new(Code::WrongBase, format!("the game has no migration {after:?}"))
                    .help("update the game, or correct `after`")
            }
            _ => return Some(()),
        };
        self.report.push(problem.file(file));
        None
    }

    /// Takes its schema, scripts and media, less what is as the game has it. Gives the paths of all
    /// its media.
    fn take_own_files(&mut self, folder: &Rc<Folder>, memory: &mut Memory) -> Option<Vec<String>> {
        let (game, report) = (&self.game.ledger, &mut self.report);
        let schema = shelf::schema_files(folder, report)?.into_iter();
        let known: Vec<_> =
            self.ledger.schema.iter().chain(&game.schema).map(|it| it.sql.clone()).collect();
        self.ledger.schema.extend(schema.filter(|it| !known.contains(&it.sql)));
        for (path, source) in scripts::gather(folder, self.engine, &mut memory.scripts, report) {
            if ![game, &self.ledger].iter().any(|it| it.scripts.get(&path) == Some(&source)) {
                self.clashes.file(&path, report);
                self.ledger.scripts.insert(path, source);
            }
        }
        let media = shelf::media_files(folder, report);
        for inside in &media {
            let path = format!("media/{inside}");
            let is_the_games = game.files.get(inside).is_some_and(|hash| {
                folder
                    .read(&folder.labelled(&path))
                    .is_ok_and(|it| Hash::of_bytes(&it).to_string() == *hash)
            });
            if !is_the_games {
                self.clashes.file(&path, report);
                self.media.insert(path, Held::In(folder.clone()));
            }
        }
        Some(media)
    }

    /// `own` has the rows of the mod's sheets for this table.
    fn edits_in(
        &self,
        own: &Draft,
        schema: &TableSchema,
        following: &Following,
        report: &mut Report,
    ) -> Edits {
        let mut edits = Edits { sources: own.sources.clone(), ..Edits::default() };
        let now = self.draft(&schema.name);
        let games = self
            .releases
            .iter()
            .filter_map(|it| it.iter().find(|it| it.schema.name == schema.name));
        let games: Vec<_> = games.collect();
        let twins =
            games.last().filter(|_| schema.keyless && own.len() > 0).map(|it| rows_of(it, schema));
        for &row in own.order.iter().filter(|&&it| own.is_sound(it)) {
            let mut key: Vec<_> = own.key_of(row).map(Cell::to_value).collect();
            let filled = (0..schema.written_columns().len())
                .filter(|it| !schema.key().contains(it) && !own.cell(row, *it).is_null());
            let mut cells: Vec<_> = filled.map(|it| (it, own.cell(row, it).to_value())).collect();
            if let Err(migration) = following.carry(schema, &mut key, &mut cells) {
                let message =
                    format!("{migration} has dropped this row from the game, so it is left out");
                report.push(own.place(Problem::new(Code::Ignored, message).warning(), row, None));
                continue;
            }
            let find = |draft: &'_ Arc<Draft>| draft.with_key(&key).filter(|_| !schema.keyless);
            let current = now.and_then(find);
            if games.last().is_some_and(|it| find(it).is_some()) {
                let is_as_released = |(column, value): &(usize, Value), game: &Arc<Draft>| {
                    let place = find(game).zip(game.schema.column(&schema.columns[*column].name));
                    place.is_some_and(|(row, column)| game.cell(row, column) == value.cell())
                };
                cells.retain(|cell| !games.iter().any(|game| is_as_released(cell, game)));
                if current.is_none() && !cells.is_empty() {
                    let gone =
                        self.clashes.gone(&schema.name, key_text(key.iter().map(Value::cell)));
                    report.push(own.place(gone, row, None));
                }
                if current.is_none() || cells.is_empty() {
                    continue;
                }
            }
            cells.extend(schema.key().iter().copied().zip(key).filter(|_| current.is_none()));
            if twins.as_ref().is_none_or(|it| !it.contains(&whole(schema, &cells))) {
                let spot = own.origins[row].spot;
                edits.rows.push(RowEdit {
                    spot,
                    row: current,
                    cells: Some(cells),
                    is_copy: Some(false),
                });
            }
        }
        edits
    }

    /// None if a statement ran into a limit.
    fn run_sql(&mut self, sources: &Sources, context: Context<'_>) -> Option<()> {
        let start = Instant::now();
        for batch in batches(&sources.sql, &self.catalogue) {
            let inputs: Vec<_> = batch.tables.iter().map(|it| self.drafts[it.0].print).collect();
            let print = Print::of((batch.print(), inputs, context.media));
            let written =
                batch.run(&self.catalogue, &self.drafts, context, start, &mut self.report);
            for (table, mut draft) in self.report.keep(written)? {
                // A copy that the mod has changed must outlast the making of new copies.
                let earlier = self.drafts[table.0].sources.len();
                let changed = draft.edits.iter().filter(|it| it.1.source as usize >= earlier);
                for row in
                    changed.map(|it| it.0.0).filter(|&it| draft.is_copied(it)).collect::<Vec<_>>()
                {
                    draft.origins[row].standing = Standing::Written;
                }
                self.report.extend(futile_deletions(&self.drafts[table.0], &draft));
                self.drafts[table.0] =
                    context.finish(draft, Print::of((print, table)), &mut self.report);
            }
        }
        Some(())
    }
}

/// A warning for each copy in `old` that SQL has deleted to make `new`.
fn futile_deletions(old: &Draft, new: &Draft) -> Vec<Problem> {
    let copies = old.order.iter().filter(|&&it| old.is_copied(it));
    let removed = copies.filter_map(|&it| new.removed.get_key_value(&old.key_text(it)));
    let warnings = removed.map(|(key, &spot)| {
        let message = format!("a prefab or a named empty places {key:?}, and will do so again");
        let help = "delete the placement or the prefab's row, or put the empty in its model's hide";
        let problem = Problem::new(Code::Ignored, message).file(&new.source(spot).path);
        problem.line(spot.row).help(help).warning()
    });
    warnings.collect()
}

/// Reads them as if only the key needed a value and nothing had a default.
fn read_sheets(
    sheets: &[(String, Arc<Sheet>)],
    schema: &TableSchema,
    context: Context<'_>,
    report: &mut Report,
) -> Arc<Draft> {
    let mut relaxed = schema.clone();
    for (_, column) in
        relaxed.columns.iter_mut().enumerate().filter(|it| !schema.key().contains(&it.0))
    {
        (column.nullable, column.default) = (true, Value::Null);
    }
    let mut draft = Draft::new(Arc::new(relaxed));
    sheets
        .iter()
        .for_each(|(path, it)| sheet::read(it, path, context.settings, &mut draft, report));
    context.finish(draft, Print::default(), report)
}

/// The written cells of a new row that has these.
fn whole(schema: &TableSchema, cells: &[(usize, Value)]) -> Vec<Value> {
    let columns = schema.written_columns().iter().enumerate();
    columns
        .map(|(at, it)| cells.iter().find(|it| it.0 == at).map_or(&it.default, |it| &it.1).clone())
        .collect()
}

/// The written cells of each row, in the columns of `schema`.
fn rows_of(draft: &Draft, schema: &TableSchema) -> HashSet<Vec<Value>> {
    let cells = |&row: &usize| {
        let columns = schema.written_columns().iter();
        let cell = |name: &str| draft.schema.column(name).map(|it| draft.cell(row, it).to_value());
        columns.map(|it| cell(&it.name).unwrap_or_else(|| it.default.clone())).collect()
    };
    draft.order.iter().map(cells).collect()
}
