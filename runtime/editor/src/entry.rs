//! Typing into one cell, from the grid or the inspector.

use crate::grid::text_of;
use crate::picker::{MOST_CHOICES, Picked, Picker};
use crate::style::in_words;
use crate::work::Work;
use egui::{Context, Key, Rect};
use rowcast_author::{Edit, Listing, RowName};
use rowcast_tables::{Code, Problem, counted};

pub struct Entry {
    row: RowName,
    /// They get the same value.
    others: Vec<RowName>,
    column: String,
    picker: Picker,
}

impl Work {
    pub fn open_entry(
        &mut self,
        (listing, row, column): (&Listing, usize, usize),
        rect: Rect,
        typed: Option<String>,
    ) {
        let Some(described) = listing.schema().written_columns().get(column) else {
            return self.say("The build numbers these rows itself, in their order.");
        };
        let mut picker =
            Picker::new(rect, text_of(listing.cell(row, column), Some(described)), typed);
        (picker.kind, picker.hint) =
            (described.kind.clone(), described.default_in_words().unwrap_or_default());
        self.entry = Some(Entry {
            row: listing.name(row),
            others: Vec::new(),
            column: described.name.clone(),
            picker,
        });
    }

    /// The open entry is then for all the chosen rows that have its column, unless no two may be alike.
    pub fn widen_entry(&mut self) {
        let Some(entry) = &mut self.entry else { return };
        let has_it = |row: &&RowName| {
            let schema = self.desk.tables().catalogue().named(&row.table);
            schema.is_some_and(|it| {
                it.column(&entry.column)
                    .is_some_and(|at| !it.uniques.iter().flatten().any(|it| *it == at))
            })
        };
        entry.others =
            self.spot.rows.iter().filter(|it| **it != entry.row).filter(has_it).cloned().collect();
    }

    /// Takes what has been typed. False if that is refused, and the entry stays open.
    pub fn end_entry(&mut self) -> bool {
        let Some(mut entry) = self.entry.take() else { return true };
        let Some(Err(problem)) = entry.picker.typed().map(|it| self.set(&entry, &it)) else {
            return true;
        };
        entry.picker.error = Some(in_words(&problem));
        self.entry = Some(entry);
        false
    }

    /// Gives the key with which it was ended, if it was.
    pub fn show_entry(&mut self, context: &Context) -> Option<Key> {
        let mut entry = self.entry.take()?;
        let listing = self.desk.tables().listing(&entry.row.table)?;
        let (schema, column) = (listing.schema(), listing.schema().column(&entry.column)?);
        let choices =
            |text: &str| self.desk.choices(schema, column, text, MOST_CHOICES).unwrap_or_default();
        let (text, key) = match entry.picker.show(context, choices) {
            Some(Picked::Nothing) => return None,
            Some(Picked::Text(text, key)) => (text, key),
            None => {
                self.entry = Some(entry);
                return None;
            }
        };
        match text.map_or(Ok(()), |it| self.set(&entry, &it)) {
            Ok(()) => return key,
            Err(problem) if key.is_some() => {
                entry.picker.error = Some(in_words(&problem));
                self.entry = Some(entry);
            }
            Err(problem) => self.notice = Some(Err(problem)),
        }
        None
    }

    fn set(
        &mut self,
        Entry { row, others, column, .. }: &Entry,
        text: &str,
    ) -> Result<(), Problem> {
        let edit = |row: &RowName| {
            let gone = || Problem::new(Code::Editing, "the row is gone");
            let (listing, _) = self.desk.tables().find(row).ok_or_else(gone)?;
            let at = listing.schema().column(column).ok_or_else(gone)?;
            let value = self.desk.parse(listing.schema(), at, text)?;
            Ok(Edit::Set { row: row.clone(), column: column.clone(), value })
        };
        let edits = others.iter().chain([row]).map(edit).collect::<Result<_, Problem>>()?;
        let whose =
            if others.is_empty() { row.key_text() } else { counted(others.len() + 1, "row") };
        self.try_edit(&format!("changing {column} of {whose}"), edits).map(drop)
    }
}
