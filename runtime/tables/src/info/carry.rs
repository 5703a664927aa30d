//! Carries a world's state over to other content of the same game.

use super::{Audience, Information, Sheet};
use crate::{Content, Group, Problem, TableSchema};
use std::sync::Arc;

impl Information {
    /// The same state on `content`, less the tables and columns that its schema no longer has. It
    /// is an error if a row names one that is gone, or breaks a rule that is new.
    pub fn carried_to(&self, content: Arc<Content>) -> Result<Information, Problem> {
        let (mut dump, catalogue) = (self.dump(Audience::Node), content.catalogue());
        dump.sheets.retain_mut(|sheet| {
            let schema = catalogue.find(&sheet.table).map(|table| &catalogue[table]).ok();
            schema.filter(|it| it.group == Group::Information).is_some_and(|it| fit(sheet, it))
        });
        Information::load(content, &dump)
    }
}

/// Drops the columns that the schema lacks. False if nothing is left to load.
fn fit(sheet: &mut Sheet, schema: &TableSchema) -> bool {
    let kept: Vec<_> = sheet.columns.iter().map(|name| schema.column(name).is_some()).collect();
    let mut is_kept = kept.iter().cycle();
    sheet.cells.retain(|_| is_kept.next() == Some(&true));
    sheet.columns.retain(|name| schema.column(name).is_some());
    !sheet.cells.is_empty()
}
