//! Typing into one cell, from the grid or the inspector.

use crate::grid::text_of;
use crate::picker::{MOST_CHOICES, Picked, Picker};
use crate::style::in_words;
use crate::work::Work;
use egui::{Context, Key, Rect};
use rowcast_author::{Edit, Listing, RowName};
use rowcast_tables::{Cell, Code, Problem};

pub struct Entry {
    row: RowName,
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
        self.entry = Some(Entry { row: listing.name(row), column: described.name.clone(), picker });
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
        match text.map_or(Ok(()), |it| self.set(&entry.row, &entry.column, &it)) {
            Ok(()) => return key,
            Err(problem) if key.is_some() => {
                entry.picker.error = Some(in_words(&problem));
                self.entry = Some(entry);
            }
            Err(problem) => self.notice = Some(Err(problem)),
        }
        None
    }

    fn set(&mut self, row: &RowName, column: &str, text: &str) -> Result<(), Problem> {
        let gone = || Problem::new(Code::Editing, "the row is gone");
        let (listing, _) = self.desk.tables().find(row).ok_or_else(gone)?;
        let value = self.desk.parse(
            listing.schema(),
            listing.schema().column(column).ok_or_else(gone)?,
            text,
        )?;
        let label = format!("changing {column} of {}", Cell::Text(&row.key_text()));
        self.try_edit(&label, vec![Edit::Set { row: row.clone(), column: column.into(), value }])
            .map(drop)
    }
}
