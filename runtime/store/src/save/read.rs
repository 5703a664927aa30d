//! Opens a save defensively, and reads what it holds with no regard to any game.

use super::Layer;
use crate::container::{Container, FileKind};
use rowcast_tables::{Dump, Group, Problem, Tie, Transit, Upshot};
use std::path::Path;

/// An open save. Nothing is ever written to it.
pub struct Save {
    pub label: Label,
    pub(super) file: Container,
}

/// What a save says of itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub game: String,
    pub version: String,
    pub game_hash: String,
    pub level: Option<String>,
    pub play_seconds: f64,
    /// In UTC, to the millisecond.
    pub saved_at: String,
    /// In this machine's zone, to the minute.
    pub local_time: String,
    pub thumbnail: Option<Vec<u8>>,
}

impl Save {
    /// Reads no more than the label.
    pub fn open(path: &Path) -> Result<Save, Problem> {
        let file = Container::open(FileKind::Save, path)?;
        let sql = "SELECT game, version, game_hash, level, play_seconds, saved_at,
            ifnull(strftime('%Y-%m-%d %H:%M', saved_at, 'localtime'), ''), thumbnail
            FROM rowcast_save LIMIT 2";
        let labels = file.all(sql, |row| {
            Ok(Label {
                game: row.get(0)?,
                version: row.get(1)?,
                game_hash: row.get(2)?,
                level: row.get(3)?,
                play_seconds: row.get(4)?,
                saved_at: row.get(5)?,
                local_time: row.get(6)?,
                thumbnail: row.get(7)?,
            })
        })?;
        match <[_; 1]>::try_from(labels) {
            Ok([label]) => Ok(Save { label, file }),
            Err(_) => Err(file.damaged("rowcast_save must have exactly one row")),
        }
    }

    pub(super) fn layers(&self) -> Result<Vec<Layer>, Problem> {
        self.file.all("SELECT name, version, hash FROM rowcast_patch ORDER BY position", |row| {
            Ok(Layer { name: row.get(0)?, version: row.get(1)?, hash: row.get(2)? })
        })
    }

    pub(super) fn migrations(&self) -> Result<Vec<String>, Problem> {
        self.file.all("SELECT name FROM rowcast_migration ORDER BY name", |row| row.get(0))
    }

    /// Whether its rows are no longer those that it was written with.
    pub(super) fn is_edited(&self) -> Result<bool, Problem> {
        Ok(self.file.stated_hash().ok() != Some(self.file.hash()?.to_string()))
    }

    /// A table that someone has added for notes of their own is left alone.
    pub(super) fn rows(&self) -> Result<Transit, Problem> {
        let sql = "SELECT table_name, columns, target, target_columns, on_delete
            FROM rowcast_link ORDER BY position";
        let ties = self.file.all(sql, read_tie)?;
        let shapes = self.file.shapes()?;
        let saved = shapes.iter().filter(|it| Group::of(&it.name) == Some(Group::Information));
        let sheets = saved.map(|it| self.file.sheet(it)).collect::<Result<_, _>>()?;
        Ok(Transit::new(Dump { sheets }, ties))
    }
}

/// From the columns of `rowcast_link` but the first.
pub(super) fn read_tie(row: &rusqlite::Row<'_>) -> rusqlite::Result<Tie> {
    let names = |at| row.get::<_, String>(at).map(|it| it.lines().map(String::from).collect());
    let (table, target, upshot) =
        (row.get(0)?, row.get(2)?, Upshot::from_sql(&row.get::<_, String>(4)?));
    Ok(Tie { table, columns: names(1)?, target, target_columns: names(3)?, upshot })
}
