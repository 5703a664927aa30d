//! A row from which references can be followed by name, and rules that judge one such row.

use super::{blame, sound_rows};
use crate::draft::Draft;
use crate::report::Report;
use crate::tables::Drafts;
use rowcast_tables::{Cell, Code, Problem};

#[derive(Clone, Copy)]
pub struct At<'a> {
    pub drafts: Drafts<'a>,
    pub draft: &'a Draft,
    pub row: usize,
}

/// The column to blame, and why.
pub type Fault = Option<(&'static str, String)>;
pub type Rule = fn(At<'_>) -> Fault;

/// Each rule comes with its table's name.
pub fn warn_of(rules: &[(&str, Rule)], drafts: Drafts<'_>, report: &mut Report) {
    for (table, rule) in rules {
        let draft = drafts.of(table);
        for row in sound_rows(draft) {
            if let Some((column, message)) = rule(At { drafts, draft, row }) {
                blame(
                    report,
                    draft,
                    (row, column),
                    Problem::new(Code::NoEffect, message).warning(),
                );
            }
        }
    }
}

impl<'a> At<'a> {
    pub fn cell(self, column: &str) -> Cell<'a> {
        self.draft.named(self.row, column)
    }

    /// Whether following a column again and again comes round to this row.
    pub fn leads_back(self, column: &str) -> bool {
        let line = std::iter::successors(self.follow(column), |it| it.follow(column));
        line.take(self.draft.len()).any(|it| it.row == self.row)
    }

    pub fn word(self, column: &str) -> &'a str {
        self.cell(column).as_text().unwrap_or_default()
    }

    pub fn number(self, column: &str) -> Option<f64> {
        self.cell(column).as_number()
    }

    pub fn follow(self, column: &str) -> Option<At<'a>> {
        let target = self.draft.schema.columns[self.draft.schema.column(column)?].target?;
        let draft = &*self.drafts.0[target.0];
        Some(At { draft, row: draft.keyed(self.cell(column))?, ..self })
    }

    /// The rows of `table` whose keys start with this row's.
    pub fn children(self, table: &str) -> impl Iterator<Item = At<'a>> + use<'a> {
        let (draft, key) = (self.drafts.of(table), self.draft.cell(self.row, 0));
        let rest = &draft.order[draft.order.partition_point(|&it| draft.cell(it, 0) < key)..];
        let own = rest.iter().take_while(move |&&it| draft.cell(it, 0) == key);
        own.map(move |&row| At { draft, row, ..self })
    }

    /// The kind that an action is narrowed to, by its own column or by its spawn.
    pub fn kind(self, column: &str) -> Option<At<'a>> {
        self.follow(column).or_else(|| self.follow("spawn")?.follow(column))
    }
}
