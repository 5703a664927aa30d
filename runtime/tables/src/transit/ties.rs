//! The references of INFORMATION tables, by name. A save keeps its own, since today's schema may
//! have other names, or other rules, than the migrations in between were written for.

use crate::{Catalogue, Group, OnDelete, Reference, TableSchema};

#[derive(Clone, Debug, PartialEq)]
pub struct Tie {
    pub table: String,
    pub columns: Vec<String>,
    pub target: String,
    /// Empty for the target's key, whatever that is called.
    pub target_columns: Vec<String>,
    pub upshot: Upshot,
}

/// What becomes of a row when the one that it names is gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Upshot {
    Cascade,
    SetNull,
    /// The schema does not say, and the cell can be cleared.
    NoAction,
    /// The schema does not say, and the cell needs a value.
    Restrict,
}

impl Upshot {
    const ALL: [Upshot; 4] = [Upshot::Cascade, Upshot::SetNull, Upshot::NoAction, Upshot::Restrict];

    /// What follows `ON DELETE`.
    pub fn sql(self) -> &'static str {
        ["CASCADE", "SET NULL", "NO ACTION", "RESTRICT"][self as usize]
    }

    pub fn from_sql(sql: &str) -> Upshot {
        Upshot::ALL.into_iter().find(|it| it.sql() == sql).unwrap_or(Upshot::NoAction)
    }

    pub fn is_declared(self) -> bool {
        matches!(self, Upshot::Cascade | Upshot::SetNull)
    }

    pub(super) fn clears(self) -> bool {
        matches!(self, Upshot::SetNull | Upshot::NoAction)
    }
}

impl Tie {
    pub(super) fn of(catalogue: &Catalogue, table: &TableSchema, reference: &Reference) -> Tie {
        let target = &catalogue[reference.target];
        let is_nullable = reference.columns.iter().any(|&it| table.columns[it].nullable);
        let named = (reference.unique > 0 || !target.group.is_fixed())
            .then(|| target.names_of(&target.uniques[reference.unique]));
        Tie {
            table: table.name.clone(),
            columns: table.names_of(&reference.columns),
            target: target.name.clone(),
            target_columns: named.unwrap_or_default(),
            upshot: match reference.on_delete {
                OnDelete::Cascade => Upshot::Cascade,
                OnDelete::SetNull => Upshot::SetNull,
                OnDelete::Refuse if is_nullable => Upshot::NoAction,
                OnDelete::Refuse => Upshot::Restrict,
            },
        }
    }

    /// Whether its columns hold the key of a fixed row, which a rule can rename.
    pub(super) fn holds_fixed_key(&self) -> bool {
        Group::of(&self.target).is_some_and(Group::is_fixed) && self.target_columns.is_empty()
    }

    /// The fixed key that its columns hold, if they copy columns that `parent` ties to one.
    fn inherited(&self, parent: &Tie) -> Option<Tie> {
        let own = |name| {
            Some(self.columns.get(self.target_columns.iter().position(|it| it == name)?)?.clone())
        };
        let columns = parent.columns.iter().map(own).collect::<Option<_>>()?;
        let (table, upshot) = (self.table.clone(), self.upshot);
        (parent.table == self.target && parent.holds_fixed_key()).then(|| Tie {
            table,
            columns,
            upshot,
            ..parent.clone()
        })
    }

    pub(super) fn is_same_reference(&self, other: &Tie) -> bool {
        self.table == other.table && self.columns == other.columns && self.target == other.target
    }
}

/// Adds those that go to a fixed key by way of other INFORMATION rows.
pub(super) fn add_inherited(ties: &mut Vec<Tie>) {
    let mut at = 0;
    while let Some(parent) = ties.get(at).cloned() {
        for tie in ties.iter().filter_map(|it| it.inherited(&parent)).collect::<Vec<_>>() {
            if !ties.iter().any(|it| it.is_same_reference(&tie)) {
                ties.push(tie);
            }
        }
        at += 1;
    }
}

impl Catalogue {
    pub fn ties(&self) -> Vec<Tie> {
        let tables = self.information().map(|it| it.1);
        tables
            .flat_map(|table| table.references.iter().map(|it| Tie::of(self, table, it)))
            .collect()
    }
}
