//! One table: its columns, its key, its references and its checks.

use super::{Column, Group, Scope, TableId, Type};
use crate::{Cell, Code, Problem, Value, key_text};

/// A foreign key.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    /// The referring columns, in the order of the target's unique set.
    pub columns: Vec<usize>,
    pub target: TableId,
    /// Which of the target's unique sets they match; 0 is its key.
    pub unique: usize,
    pub on_delete: OnDelete,
}

/// What becomes of an INFORMATION row when new content lacks the row that it refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnDelete {
    Refuse,
    Cascade,
    SetNull,
}

/// A `CHECK` that is more than a column's range or choices, so that only SQLite can judge it.
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub sql: String,
    /// The columns that it mentions.
    pub columns: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableSchema {
    pub name: String,
    pub comment: String,
    pub group: Group,
    pub scope: Scope,
    /// Whether it always has exactly one row.
    pub single: bool,
    /// Whether its rows have no key of their own. Its last column then numbers them within their
    /// parent, and no author writes it.
    pub keyless: bool,
    /// Another name that its sheets may have.
    pub alias: Option<String>,
    /// A sheet's row that starts with one of these is a note. A last `*` stands for any letters.
    pub skipped: Vec<String>,
    pub columns: Vec<Column>,
    /// Sets of columns whose values no two rows share. The first is the key.
    pub uniques: Vec<Vec<usize>>,
    pub references: Vec<Reference>,
    pub checks: Vec<Check>,
}

impl TableSchema {
    /// That of a sheet that is no table of a game's.
    pub fn loose(name: &str, columns: Vec<Column>, key: Vec<usize>) -> TableSchema {
        TableSchema {
            name: name.into(),
            comment: String::new(),
            group: Group::Staging,
            scope: Scope::Shared,
            single: false,
            keyless: false,
            alias: None,
            skipped: Vec::new(),
            columns,
            uniques: vec![key],
            references: Vec::new(),
            checks: Vec::new(),
        }
    }

    pub fn key(&self) -> &[usize] {
        &self.uniques[0]
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    pub fn names_of(&self, columns: &[usize]) -> Vec<String> {
        columns.iter().map(|&column| self.columns[column].name.clone()).collect()
    }

    /// The key that is [spelt](crate::spell_key) so.
    pub fn key_from(&self, text: &str) -> Option<Vec<Value>> {
        let parts = crate::split_key(text, self.key().len()).into_iter().zip(self.key());
        let cells = parts.map(|(part, &column)| match self.columns[column].ty {
            Type::Integer => part.parse().ok().map(Value::Integer),
            Type::Real => part.parse().ok().map(Value::Real),
            _ => Some(part.as_str().into()),
        });
        cells.collect::<Option<Vec<_>>>().filter(|it| it.len() == self.key().len())
    }

    /// Whether the engine declares it, whatever columns a game has added.
    pub fn is_engines(&self) -> bool {
        self.columns[0].engine
    }

    /// Whether its rows only tell of what is passing, so that a save loses nothing with them.
    pub fn is_fleeting(name: &str) -> bool {
        ["info_animation", "info_event", "info_music", "info_spray"].contains(&name)
    }

    /// Whether colliders, meshes or what lies in a level may depend on its rows. A reload that
    /// changes only other tables disturbs none of those.
    pub fn shapes_levels(&self) -> bool {
        const APART: [&str; 11] = [
            "db_bus",
            "db_language",
            "db_line",
            "db_reply",
            "db_screen",
            "db_sound",
            "db_style",
            "db_text",
            "db_tint",
            "db_widget",
            "rowcast_script",
        ];
        self.is_engines() && !APART.contains(&&*self.name)
    }

    /// The columns that authors fill.
    pub fn written_columns(&self) -> &[Column] {
        &self.columns[..self.columns.len() - usize::from(self.keyless)]
    }

    /// Every table that its rows can name, in references or in lists.
    pub fn targets(&self) -> impl Iterator<Item = TableId> {
        let lists = self.columns.iter().filter_map(|column| column.items);
        self.references.iter().map(|reference| reference.target).chain(lists)
    }

    /// Whether its rows take their ids from the world's counter: an INFORMATION table keyed by an
    /// integer `id`.
    pub fn is_counted(&self) -> bool {
        let is_id = |column: &Column| column.name == "id" && column.ty == Type::Integer;
        self.group == Group::Information
            && self.scope != Scope::Local
            && !self.single
            && !self.references.iter().any(|reference| reference.columns == self.key())
            && matches!(self.key(), [column] if is_id(&self.columns[*column]))
    }

    /// Whether a generated row has a field for the column. A fixed table keeps a plain text key
    /// apart from its rows.
    pub fn is_field(&self, column: usize) -> bool {
        let schema = &self.columns[column];
        let is_name = self.key() == [column] && schema.ty == Type::Text && schema.target.is_none();
        schema.engine && !(self.group.is_fixed() && is_name)
    }

    /// The column that stores a reference's row number, if one does.
    #[inline]
    pub fn stored_in(&self, reference: &Reference) -> Option<usize> {
        match reference.columns[..] {
            [column]
                if reference.unique == 0
                    && self.columns[column].target == Some(reference.target) =>
            {
                Some(column)
            }
            _ => None,
        }
    }

    /// The problem of a `@single` table with this many rows.
    pub fn not_single(&self, rows: usize) -> Problem {
        Problem::new(
            Code::FailedCheck,
            format!("{} must have exactly one row, not {rows}", self.name),
        )
        .table(&self.name)
    }

    /// The problem of naming a row that this table lacks.
    pub fn no_such_row<'a>(&self, key: impl IntoIterator<Item = Cell<'a>>) -> Problem {
        let key = key_text(key);
        Problem::new(
            Code::UnknownKey,
            format!("{} has no row {}", self.name, Cell::Text(&key).quoted()),
        )
    }

    /// The problem of naming a column that this table lacks.
    pub fn no_such_column(&self, name: &str) -> Problem {
        Problem::new(
            Code::UnknownColumn,
            format!("{} has no column {}", self.name, Cell::Text(name).quoted()),
        )
        .table(&self.name)
        .suggest(name, self.column_names())
    }
}
