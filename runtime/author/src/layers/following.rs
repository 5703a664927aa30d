//! Carries the keys that a mod names through the renames that the game has had since.

use super::Stack;
use rowcast_tables::{Catalogue, Cell, Fate, Migration, Renames, TableSchema, Value};
use std::sync::Arc;

pub struct Following {
    catalogue: Arc<Catalogue>,
    /// Each with its migration's name.
    sheets: Vec<(String, Renames)>,
}

impl Stack<'_> {
    /// For a layer that was made before the migrations that are `is_later`.
    pub(super) fn following(&self, is_later: impl Fn(&Migration) -> bool) -> Following {
        let later =
            self.ledger.migrations.values().filter(|it| is_later(it) && !it.renames.is_empty());
        let sheets = later.map(|it| (it.name.clone(), it.renames.clone())).collect();
        Following { catalogue: self.catalogue.clone(), sheets }
    }

    /// For a layer of unknown age. A key that still names a row is taken to mean that row.
    pub(super) fn following_retired(&self) -> Following {
        let is_live = |table: &str, key: &str| {
            self.draft(table).is_some_and(|it| {
                it.schema.key_from(key).is_some_and(|key| it.with_key(&key).is_some())
            })
        };
        let mut following = self.following(|_| true);
        for (_, sheet) in &mut following.sheets {
            let mut retired = Renames::default();
            for (table, old, new) in sheet.rules().into_iter().filter(|it| !is_live(it.0, it.1)) {
                retired.add(table, old, new);
            }
            *sheet = retired;
        }
        following
    }
}

impl Following {
    /// Renames a row's key, and the references among its cells. The error names the migration that
    /// has dropped the row.
    pub fn carry(
        &self,
        table: &TableSchema,
        key: &mut Vec<Value>,
        cells: &mut [(usize, Value)],
    ) -> Result<(), &str> {
        for (name, sheet) in &self.sheets {
            for reference in table.references.iter().filter(|it| it.unique == 0) {
                let part = |column: &usize| table.key().iter().position(|it| it == column);
                let value = |column: &usize| match part(column) {
                    Some(part) => Some(key[part].cell()),
                    None => cells.iter().find(|it| it.0 == *column).map(|it| it.1.cell()),
                };
                let named: Option<Vec<_>> = reference.columns.iter().map(value).collect();
                let target = &self.catalogue[reference.target].name;
                let fate = named.filter(|it| !it.contains(&Cell::Null));
                if let Some(Fate::Moved(new)) =
                    fate.map(|it| sheet.fate(&self.catalogue, target, &it))
                {
                    for (column, value) in reference.columns.iter().zip(new) {
                        cells
                            .iter_mut()
                            .filter(|it| it.0 == *column)
                            .for_each(|it| it.1 = value.clone());
                    }
                }
            }
            for (column, value) in &mut *cells {
                if let Some(new) =
                    sheet.in_list(&self.catalogue, &table.columns[*column], value.cell())
                {
                    *value = new;
                }
            }
            let named: Vec<_> = key.iter().map(Value::cell).collect();
            match sheet.fate(&self.catalogue, &table.name, &named) {
                Fate::Kept => {}
                Fate::Moved(new) => *key = new,
                Fate::Dropped => return Err(name),
            }
        }
        Ok(())
    }
}
