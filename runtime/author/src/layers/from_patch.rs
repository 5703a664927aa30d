//! Lays a patch on by its keys, so that it also fits a game that other layers have changed.

use super::Stack;
use super::following::Following;
use crate::draft::{Giver, Source, Spot};
use crate::edits::{Edits, RowEdit};
use crate::folder::Held;
use crate::report::Report;
use rowcast_store::{Change, Patch, PatchTable, SchemaFile, Verb, is_later_version};
use rowcast_tables::{Cell, Code, Migration, Problem, TableSchema, Value, key_text, spell_key};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The changes of a patch that are for one of its bases.
#[derive(Clone, Copy)]
struct Part<'a> {
    patch: &'a Patch,
    base: usize,
}

pub fn renames_keys(patch: &Patch) -> bool {
    (0..patch.bases.len()).any(|base| Part { patch, base }.rows("rowcast_rename").next().is_some())
}

impl<'a> Part<'a> {
    fn table(self, name: &str) -> Option<&'a PatchTable> {
        self.patch.tables.iter().find(|it| it.name == name)
    }

    /// Each change to a table, with the cells that it gives by their columns' names.
    fn rows(self, name: &str) -> impl Iterator<Item = (Verb, BTreeMap<&'a str, Cell<'a>>)> {
        self.table(name).into_iter().flat_map(move |table| {
            table.changes(self.base).map(|change| {
                let key = table.key.iter().copied().zip(&change.key);
                let cells = key.chain(change.cells.iter().map(|it| (it.column, &it.new)));
                (change.verb, cells.map(|(at, it)| (&*table.columns[at], it.cell())).collect())
            })
        })
    }
}

fn text<'a>(row: &BTreeMap<&str, Cell<'a>>, column: &str) -> Option<&'a str> {
    row.get(column)?.as_text()
}

fn owned(row: &BTreeMap<&str, Cell<'_>>, column: &str) -> String {
    text(row, column).unwrap_or_default().into()
}

impl Stack<'_> {
    /// None after an error.
    pub(super) fn lay_patch(&mut self, patch: &Patch) -> Option<()> {
        self.report.keep(patch.check_game(&self.ledger.manifest.id))?;
        if self.hashes.contains(&patch.result.hash) {
            return Some(());
        }
        let known = self.hashes.iter().rev().find_map(|it| patch.base_with(it));
        self.is_exact &= self.hashes.last().is_some_and(|it| patch.base_with(it).is_some());
        if self.is_exact {
            self.clashes.forget();
        }
        let same = patch.bases.iter().position(|it| it.version == self.ledger.manifest.version);
        let part = Part { patch, base: known.or(same).unwrap_or(patch.bases.len() - 1) };
        if known.is_none() && self.has_already(part) {
            let (to, ours) = (&patch.result.version, &self.ledger.manifest.version);
            let message = format!(
                "the patch leads to version {to}, and the game is {ours}, so it is left out"
            );
            self.report.push(Problem::new(Code::Ignored, message).file(&patch.name).warning());
            return Some(());
        }
        self.report.extend(known.is_none().then(|| self.of_another_release(part)));
        if self.report.has_errors() {
            return None;
        }
        self.hashes.extend(known.map(|_| patch.result.hash.clone()));
        self.take_files(part, known.is_some())?;
        self.read_schema()?;
        let following = self.following(|it| !patch.migrations.contains(&it.name));
        self.edit(|stack, schema, report| stack.edits_of(part, schema, &following, report));
        self.take_migrations(part);
        if self.is_exact && patch.bases[part.base].version != patch.result.version {
            self.releases.push(self.drafts.clone());
        }
        Some(())
    }

    /// Whether a patch of another release is an update that the game is past. A mod may raise the
    /// version too, but then the game still has all that it changes as it was.
    fn has_already(&self, part: Part<'_>) -> bool {
        let (from, to) = (&part.patch.bases[part.base].version, &part.patch.result.version);
        let ours = &self.ledger.manifest.version;
        let is_overtaken = |table: &PatchTable| {
            let (draft, rows) = (self.draft(&table.name), self.ledger.rows(&table.name));
            let rows: HashMap<_, _> = rows.iter().map(|it| (it[0], it)).collect();
            table.changes(part.base).filter(|it| it.verb > Verb::Fill).any(|change| {
                let authored = draft.and_then(|it| Some((it, it.with_key(&change.key)?)));
                let kept = rows.get(&change.key[0].cell());
                let cell = |at: usize| match authored {
                    Some((draft, row)) => Some(draft.named(row, &table.columns[at])),
                    None => kept?.get(at).copied(),
                };
                match change.verb {
                    Verb::Set => change
                        .cells
                        .iter()
                        .any(|it| cell(it.column).is_some_and(|now| now != it.old.cell())),
                    verb => (authored.is_some() || kept.is_some()) == (verb == Verb::Add),
                }
            })
        };
        let telling = ["rowcast_script", "rowcast_schema", "rowcast_file", "rowcast_migration"];
        let mut tables = (part.patch.tables.iter())
            .filter(|it| !it.name.starts_with("rowcast_") || telling.contains(&&*it.name));
        from != to && (ours == to || is_later_version(ours, to)) && tables.any(is_overtaken)
    }

    /// It is an error if the patch was made from a later one.
    fn of_another_release(&self, Part { patch, base }: Part<'_>) -> Problem {
        let (from, ours) = (&patch.bases[base].version, &self.ledger.manifest.version);
        let message = match from == ours {
            true => format!("the patch was made from another build of version {from}"),
            false => format!("the patch was made from version {from}, and the game is {ours}"),
        };
        let problem = Problem::new(Code::WrongBase, message).file(&patch.name);
        match is_later_version(from, ours) {
            true => problem.help(format!("update the game to {from} first")),
            false => problem.help("its changes are laid on by their keys").warning(),
        }
    }

    /// A patch that is not `is_for_this` release leaves the game's name and version alone.
    fn take_files(&mut self, part: Part<'_>, is_for_this: bool) -> Option<()> {
        let (ledger, report) = (&mut self.ledger, &mut self.report);
        for (_, row) in part.rows("rowcast_game").filter(|_| is_for_this) {
            let manifest = &mut ledger.manifest;
            manifest.title = text(&row, "title").unwrap_or(&manifest.title).into();
            manifest.version = text(&row, "version").unwrap_or(&manifest.version).into();
            let format = row.get("format").and_then(|it| u32::try_from(it.as_integer()?).ok());
            manifest.format = format.unwrap_or(manifest.format);
        }
        for (verb, row) in part.rows("rowcast_schema") {
            let file = SchemaFile { path: owned(&row, "path"), sql: owned(&row, "sql") };
            self.clashes.file(&file.path, report);
            ledger.schema.retain(|it| it.path != file.path);
            // The game's own come before those of mods.
            let at = ledger
                .schema
                .partition_point(|it| it.path.starts_with("schema/") && it.path < file.path);
            ledger.schema.splice(at..at, (verb != Verb::Remove).then_some(file));
        }
        for (_, row) in part.rows("rowcast_script") {
            let path = owned(&row, "path");
            self.clashes.file(&path, report);
            match text(&row, "source") {
                Some(source) => {
                    report.extend((self.engine.check_script)(&path, source));
                    ledger.scripts.insert(path, source.into())
                }
                None => ledger.scripts.remove(&path),
            };
        }
        for (_, row) in part.rows("rowcast_blob") {
            if let Some(Cell::Blob(bytes)) = row.get("bytes") {
                ledger.blobs.insert(owned(&row, "hash"), (*bytes).into());
            }
        }
        // The build uses a bake only if its inputs are still those.
        for (_, row) in part.rows("rowcast_bake").filter(|it| it.0 != Verb::Remove) {
            let key = ["kind", "subject"].map(|it| owned(&row, it));
            let known = ledger.baked.remove(&key);
            let inputs = text(&row, "inputs").map(String::from).or(known.clone().map(|it| it.0));
            let bytes = match row.get("bytes") {
                Some(Cell::Blob(bytes)) => Some((*bytes).into()),
                _ => known.map(|it| it.1),
            };
            ledger.baked.extend(inputs.zip(bytes).map(|it| (key, it)));
        }
        // A file that no row names any more is left out by the build.
        for (_, row) in part.rows("rowcast_file").filter(|it| it.0 != Verb::Remove) {
            let (path, hash) = (format!("media/{}", owned(&row, "path")), owned(&row, "blob"));
            let bytes = report.keep(ledger.blobs.get(&hash).cloned().ok_or_else(|| {
                let message =
                    format!("the patch takes {path} from a file that the game no longer has");
                Problem::new(Code::WrongBase, message).file(&part.patch.name)
            }))?;
            self.clashes.file(&path, report);
            self.media.insert(path, Held::Bytes(hash, bytes));
        }
        Some(())
    }

    fn take_migrations(&mut self, part: Part<'_>) {
        for (_, row) in part.rows("rowcast_migration").filter(|it| it.0 == Verb::Add) {
            let (name, sql) = (owned(&row, "name"), text(&row, "sql").map(String::from));
            let mut migration = Migration { name: name.clone(), sql, renames: Default::default() };
            let rules = part.rows("rowcast_rename").map(|it| it.1);
            for rule in rules.filter(|it| text(it, "migration") == Some(&name)) {
                let (table, old) = (owned(&rule, "table_name"), owned(&rule, "old_key"));
                migration.renames.add(&table, &old, text(&rule, "new_key"));
            }
            // Saves remember a migration by its name, so neither can give way.
            if self.ledger.migrations.get(&name).is_some_and(|it| *it != migration) {
                let message =
                    format!("the patch brings {name}, and the game has another of that name");
                self.report.push(Problem::new(Code::Clash, message).file(&part.patch.name));
            }
            self.ledger.migrations.insert(name, migration);
        }
    }

    fn edits_of(
        &self,
        part: Part<'_>,
        schema: &TableSchema,
        following: &Following,
        report: &mut Report,
    ) -> Edits {
        let (path, positions) =
            (part.patch.name.clone(), (0..schema.columns.len()).map(Some).collect());
        let mut edits = Edits {
            sources: vec![Source { path, giver: Giver::Pack, positions }],
            ..Edits::default()
        };
        let copies =
            part.rows("rowcast_copy").filter(|it| text(&it.1, "table_name") == Some(&schema.name));
        let mut copies: BTreeMap<_, _> =
            copies.map(|(verb, row)| (owned(&row, "row_key"), verb == Verb::Add)).collect();
        let blank = PatchTable::default();
        let table = part.table(&schema.name).unwrap_or(&blank);
        let key: Vec<_> = table.key.iter().map(|&it| schema.column(&table.columns[it])).collect();
        let old = self.draft(&schema.name).filter(|it| it.schema.key().len() == schema.key().len());
        let mut unknown = HashSet::new();
        for change in table.changes(part.base) {
            let mut cells = cells_of(table, change, schema, &mut unknown);
            match change.verb {
                Verb::Clear => edits.clears = true,
                Verb::Fill => edits.fills = cells.drain(..).collect(),
                _ if key.iter().copied().ne(schema.key().iter().copied().map(Some)) => {
                    let message = format!("{} has another key than the patch knows", schema.name);
                    report.push(Problem::new(Code::WrongBase, message).file(&part.patch.name));
                }
                verb => {
                    let mut key = change.key.clone();
                    let is_copy = copies.remove(&spell_key(key.iter().map(Value::cell)));
                    let is_dropped = following.carry(schema, &mut key, &mut cells).is_err();
                    let is_appended = edits.clears || verb == Verb::Add && schema.keyless;
                    let row = old.filter(|_| !is_appended).and_then(|it| it.with_key(&key));
                    if is_dropped || row.is_none() && verb != Verb::Add {
                        let gone =
                            self.clashes.gone(&schema.name, key_text(key.iter().map(Value::cell)));
                        report.extend((verb != Verb::Remove).then(|| gone.file(&part.patch.name)));
                        continue;
                    }
                    cells.extend(schema.key().iter().copied().zip(key).filter(|_| row.is_none()));
                    let cells = (verb != Verb::Remove).then_some(cells);
                    edits.rows.push(RowEdit { spot: SPOT, row, cells, is_copy });
                }
            }
        }
        // These rows keep their cells, and become copies or cease to be.
        edits.rows.extend(copies.into_iter().filter_map(|(key, is_copy)| {
            let row = old.filter(|_| !edits.clears)?.with_key(&schema.key_from(&key)?)?;
            Some(RowEdit {
                spot: SPOT,
                row: Some(row),
                cells: Some(Vec::new()),
                is_copy: Some(is_copy),
            })
        }));
        for name in table.columns.iter().filter(|it| unknown.contains(&***it)) {
            report.push(schema.no_such_column(name).file(&part.patch.name).warning());
        }
        edits
    }
}

const SPOT: Spot = Spot { source: 0, row: 0 };

/// By the columns of `schema`. Those that it lacks are added to `unknown`.
fn cells_of<'a>(
    table: &'a PatchTable,
    change: &Change,
    schema: &TableSchema,
    unknown: &mut HashSet<&'a str>,
) -> Vec<(usize, Value)> {
    let cells: Vec<_> = match change.verb {
        Verb::Add => table.row_of(change).into_iter().enumerate().collect(),
        _ => change.cells.iter().map(|it| (it.column, it.new.clone())).collect(),
    };
    let cells = cells.into_iter().filter(|it| !table.key.contains(&it.0));
    let placed = cells.filter_map(|(at, value)| {
        let column = schema.column(&table.columns[at]);
        unknown.extend(column.is_none().then_some(&*table.columns[at]));
        Some((column?, value))
    });
    placed.collect()
}
