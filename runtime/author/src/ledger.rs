//! The rows of the bookkeeping tables, which the build fills.

use crate::manifest::Manifest;
use crate::memo::Print;
use rowcast_store::SchemaFile;
use rowcast_tables::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Ledger {
    pub manifest: Manifest,
    pub schema: Vec<SchemaFile>,
    /// Each script's text, by its path.
    pub scripts: BTreeMap<String, String>,
    /// The hash of each media file, and of each model file's bake, by path.
    pub files: BTreeMap<String, String>,
    pub bakes: BTreeMap<String, String>,
    pub blobs: BTreeMap<String, Arc<[u8]>>,
}

impl Ledger {
    /// A table's rows in key order.
    pub fn rows(&self, table: &str) -> Vec<Vec<Cell<'_>>> {
        fn pair<'a>((key, value): (&'a String, &'a String)) -> Vec<Cell<'a>> {
            vec![Cell::Text(key), Cell::Text(value)]
        }
        let Manifest { id, title, version, format, .. } = &self.manifest;
        match table {
            "rowcast_game" => {
                vec![vec![
                    Cell::Text(id),
                    Cell::Text(title),
                    Cell::Text(version),
                    Cell::Integer((*format).into()),
                ]]
            }
            "rowcast_schema" => self.schema.iter().map(|it| pair((&it.path, &it.sql))).collect(),
            "rowcast_script" => self.scripts.iter().map(pair).collect(),
            "rowcast_file" => self.files.iter().map(pair).collect(),
            "rowcast_model_bake" => self.bakes.iter().map(pair).collect(),
            "rowcast_blob" => {
                self.blobs.iter().map(|(hash, it)| vec![Cell::Text(hash), Cell::Blob(it)]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The same for ledgers with the same rows in a table, as long as the schema is the same.
    pub fn print(&self, table: &str) -> Print {
        match table {
            "rowcast_script" => Print::of(&self.scripts),
            _ => Print::of((self.rows("rowcast_game"), &self.files, &self.bakes)),
        }
    }
}
