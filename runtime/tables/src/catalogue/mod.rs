//! The catalogue: a description of every table, the engine's and the game's own alike.

mod column;
mod group;
mod table;

pub use column::{Bounds, Column, Kind, Type, Writing};
pub use group::{Group, Scope};
pub use table::{Check, OnDelete, Reference, TableSchema};

use crate::{Code, Problem, nearest};

/// A table's position in its catalogue. The engine's tables come first, in the order of `schema/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId(pub usize);

#[derive(Clone, Debug, PartialEq)]
pub struct Catalogue {
    tables: Vec<TableSchema>,
}

impl Catalogue {
    /// Takes tables whose references are valid, and marks the columns that are stored as indices.
    pub fn new(mut tables: Vec<TableSchema>) -> Catalogue {
        let fixed: Vec<_> = tables.iter().map(|table| table.group.is_fixed()).collect();
        for table in &mut tables {
            for reference in &table.references {
                if let ([column], 0, true) =
                    (&reference.columns[..], reference.unique, fixed[reference.target.0])
                {
                    table.columns[*column].target.get_or_insert(reference.target);
                }
            }
        }
        Catalogue { tables }
    }

    pub fn len(&self) -> usize {
        self.tables.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (TableId, &TableSchema)> {
        self.tables.iter().enumerate().map(|(position, table)| (TableId(position), table))
    }

    pub fn fixed(&self) -> impl Iterator<Item = (TableId, &TableSchema)> {
        self.iter().filter(|(_, table)| table.group.is_fixed())
    }

    pub fn information(&self) -> impl Iterator<Item = (TableId, &TableSchema)> {
        self.iter().filter(|(_, table)| table.group == Group::Information)
    }

    pub fn authored(&self) -> impl Iterator<Item = (TableId, &TableSchema)> {
        self.iter().filter(|(_, table)| table.group.is_authored())
    }

    pub fn named(&self, name: &str) -> Option<&TableSchema> {
        self.tables.iter().find(|table| table.name == name)
    }

    pub fn find(&self, name: &str) -> Result<TableId, Problem> {
        self.iter().find(|(_, table)| table.name == name).map(|(id, _)| id).ok_or_else(|| {
            let mut problem =
                Problem::new(Code::UnknownTable, format!("there is no table {name:?}"));
            problem.help = self.likeness(name).map(|meant| format!("did you mean {meant:?}?"));
            problem
        })
    }

    /// The table whose name this is a slip for, with or without its prefix.
    pub fn likeness(&self, name: &str) -> Option<&str> {
        let bare = || self.tables.iter().map(|it| (&it.name[it.group.prefix().len()..], &*it.name));
        nearest(name, bare().map(|(_, whole)| whole)).or_else(|| {
            let meant = nearest(name, bare().map(|(bare, _)| bare))?;
            bare().find(|(bare, _)| *bare == meant).map(|(_, whole)| whole)
        })
    }

    /// What a column holds, as in "a number from 0 to 1". The two functions dress a table's name
    /// and a choice.
    pub fn holds(
        &self,
        table: &TableSchema,
        position: usize,
        link: fn(&str) -> String,
        word: fn(&str) -> String,
    ) -> String {
        let column = &table.columns[position];
        let reference = table.references.iter().find(|it| it.columns == [position]);
        let parted = column.writing.separator.map_or("commas".into(), String::from);
        match (reference, column.items, &column.kind) {
            (Some(reference), ..) => format!("a key of {}", link(&self[reference.target].name)),
            (_, Some(items), _) => {
                format!("keys of {}, parted by {parted}", link(&self[items].name))
            }
            (.., Kind::List) => format!("a list, parted by {parted}"),
            _ if column.clip_of.is_some() => "a clip's name".into(),
            (.., Kind::Plain) => {
                format!("{} {}", column.ty.in_words(), column.bounds.in_words()).trim_end().into()
            }
            (.., Kind::Flag) => "true or false".into(),
            (.., Kind::Colour) => "a colour".into(),
            (.., Kind::Date) => "a date or a time".into(),
            (.., Kind::File) => "a path".into(),
            (.., Kind::Choice(choices)) => {
                let words: Vec<_> =
                    choices.iter().map(|choice| word(&choice.to_string())).collect();
                format!("one of {}", words.join(", "))
            }
        }
    }

    /// The column that names the player who owns a row of an `owner` table.
    pub fn owner_column(&self, table: &TableSchema) -> Option<usize> {
        let to_player = |reference: &&Reference| self[reference.target].name == "info_player";
        table.references.iter().filter(to_player).map(|reference| reference.columns[0]).min()
    }
}

impl std::ops::Index<TableId> for Catalogue {
    type Output = TableSchema;

    #[inline]
    fn index(&self, table: TableId) -> &TableSchema {
        &self.tables[table.0]
    }
}
