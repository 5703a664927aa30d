//! The rows of the bookkeeping tables, which the build fills.

use crate::bakes::Bakes;
use crate::draft::Draft;
use crate::manifest::Manifest;
use crate::memo::Print;
use crate::migrations::Migrations;
use crate::navigation::Tiles;
use rowcast_store::{Pack, SchemaFile};
use rowcast_tables::{Cell, Content, Group, Problem, spell_key};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Ledger {
    pub manifest: Manifest,
    /// In the order in which they are read.
    pub schema: Vec<SchemaFile>,
    /// Each script's text, by its path.
    pub scripts: BTreeMap<String, String>,
    pub migrations: Migrations,
    /// The hash of each media file, and of each model file's bake, by path.
    pub files: BTreeMap<String, String>,
    pub bakes: BTreeMap<String, String>,
    pub blobs: BTreeMap<String, Arc<[u8]>>,
    pub tiles: Arc<Tiles>,
    pub baked: Bakes,
    /// The table and the key of each row that no author wrote.
    pub copies: BTreeSet<(String, String)>,
}

impl Ledger {
    /// `content` has been loaded from the pack.
    pub fn of_pack(pack: &Pack, content: &Content) -> Result<Ledger, Problem> {
        let migrations = content.migration_list().into_iter().map(|it| (it.name.clone(), it));
        let mut ledger = Ledger { migrations: migrations.collect(), ..Ledger::default() };
        for (_, table) in content.catalogue().iter().filter(|it| it.1.group == Group::Bookkeeping) {
            pack.each_row(table, |row| {
                ledger.keep(&table.name, row);
                Ok(())
            })?;
        }
        Ok(ledger)
    }

    fn keep(&mut self, table: &str, row: &[Cell<'_>]) {
        let text = |at: usize| row[at].as_text().unwrap_or_default().to_string();
        match (table, row[1]) {
            ("rowcast_game", _) => {
                let (id, title, version) = (text(0), text(1), text(2));
                let format = row[3].as_integer().unwrap_or(1) as u32;
                self.manifest = Manifest { id, title, version, format, ..Manifest::default() };
            }
            ("rowcast_schema", _) => self.schema.push(SchemaFile { path: text(0), sql: text(1) }),
            ("rowcast_script", _) => _ = self.scripts.insert(text(0), text(1)),
            ("rowcast_file", _) => _ = self.files.insert(text(0), text(1)),
            ("rowcast_model_bake", _) => _ = self.bakes.insert(text(0), text(1)),
            ("rowcast_copy", _) => _ = self.copies.insert((text(0), text(1))),
            ("rowcast_nav_tile", _) => {
                let bytes = if let Cell::Blob(bytes) = row[3] { bytes } else { &[] };
                Arc::make_mut(&mut self.tiles).insert([0, 1, 2].map(text), bytes.into());
            }
            ("rowcast_bake", _) => {
                let bytes = if let Cell::Blob(bytes) = row[3] { bytes } else { &[] };
                self.baked.insert([0, 1].map(text), (text(2), bytes.into()));
            }
            ("rowcast_blob", Cell::Blob(bytes)) => _ = self.blobs.insert(text(0), bytes.into()),
            _ => {}
        }
    }

    pub fn list_copies(&mut self, drafts: &[Arc<Draft>]) {
        let copies = drafts.iter().filter(|it| it.schema.group == Group::Init).flat_map(|draft| {
            let rows = draft.order.iter().filter(|&&row| draft.is_copied(row));
            rows.map(|&row| (draft.schema.name.clone(), spell_key(draft.key_of(row))))
        });
        self.copies = copies.collect();
    }

    /// A table's rows in key order.
    pub fn rows(&self, table: &str) -> Vec<Vec<Cell<'_>>> {
        fn pair<'a>((key, value): (&'a String, &'a String)) -> Vec<Cell<'a>> {
            vec![Cell::Text(key), Cell::Text(value)]
        }
        fn optional(text: Option<&str>) -> Cell<'_> {
            text.map_or(Cell::Null, Cell::Text)
        }
        let Manifest { id, title, version, format, .. } = &self.manifest;
        match table {
            "rowcast_game" => {
                let texts = [id, title, version].map(|it| Cell::Text(it));
                vec![texts.into_iter().chain([Cell::Integer((*format).into())]).collect()]
            }
            "rowcast_schema" => {
                let files: BTreeMap<_, _> =
                    self.schema.iter().map(|it| (&it.path, &it.sql)).collect();
                files.into_iter().map(pair).collect()
            }
            "rowcast_script" => self.scripts.iter().map(pair).collect(),
            "rowcast_file" => self.files.iter().map(pair).collect(),
            "rowcast_model_bake" => self.bakes.iter().map(pair).collect(),
            "rowcast_copy" => self.copies.iter().map(|it| pair((&it.0, &it.1))).collect(),
            "rowcast_blob" => {
                self.blobs.iter().map(|(hash, it)| vec![Cell::Text(hash), Cell::Blob(it)]).collect()
            }
            "rowcast_nav_tile" => (self.tiles.iter())
                .map(|(key, bytes)| {
                    key.iter().map(|it| Cell::Text(it)).chain([Cell::Blob(bytes)]).collect()
                })
                .collect(),
            "rowcast_bake" => (self.baked.iter())
                .map(|([kind, subject], (inputs, bytes))| {
                    vec![
                        Cell::Text(kind),
                        Cell::Text(subject),
                        Cell::Text(inputs),
                        Cell::Blob(bytes),
                    ]
                })
                .collect(),
            "rowcast_migration" => (self.migrations.iter())
                .map(|(name, it)| vec![Cell::Text(name), optional(it.sql.as_deref())])
                .collect(),
            "rowcast_rename" => (self.migrations.iter())
                .flat_map(|(name, it)| it.renames.rules().into_iter().map(move |rule| (name, rule)))
                .map(|(name, (table, old, new))| {
                    vec![Cell::Text(name), Cell::Text(table), Cell::Text(old), optional(new)]
                })
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The same for ledgers with the same rows in a table, whose references find the same rows.
    pub fn print(&self, table: &str) -> Print {
        match table {
            "rowcast_blob" | "rowcast_file" | "rowcast_model_bake" => {
                Print::of((&self.files, &self.bakes))
            }
            "rowcast_rename" => Print::of((self.rows(table), self.rows("rowcast_migration"))),
            _ => Print::of(self.rows(table)),
        }
    }
}
