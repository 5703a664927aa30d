//! Recorded input as CSV. It is read as leniently as a game's sheets.

use crate::{Cell, Problem, Problems};
use rowcast_host::{InputChange, Recording};
use rowcast_sim::{Choice, Input};
use rowcast_store::{SchemaFile, read_catalogue, replace_file};
use rowcast_tables::{Content, TableId, TableSchema};
use std::path::Path;

/// With its warnings.
pub fn read(path: &Path, content: &Content) -> Result<(Recording, Problems), Problems> {
    let schema =
        SchemaFile { path: "input_file.sql".into(), sql: include_str!("input_file.sql").into() };
    let table = TableSchema {
        name: "an input file".into(),
        ..read_catalogue(&[schema], &[])?[TableId(0)].clone()
    };
    let mut recording = Recording::default();
    let warnings = rowcast_author::read_loose(path, &table, false, |cells| {
        let &[
            Cell::Integer(tick),
            Cell::Text(action),
            Cell::Real(value),
            Cell::Integer(player),
            row,
        ] = cells
        else {
            return Ok(());
        };
        match Choice::read(content, action, value, row.as_text())? {
            Some(choice) => recording.choices.push((tick, player as u8, choice)),
            None => {
                let (player, value) = (player as u8, value as f32);
                let action = Input::check(content, action, value)?;
                recording.changes.push(InputChange { tick, player, action, value });
            }
        }
        Ok(())
    })?;
    Ok((recording, warnings))
}

/// The `player` column is left out when there is only player 1, and `row` when no choice has one.
pub fn write(path: &Path, content: &Content, recording: &Recording) -> Result<(), Problem> {
    let changes = recording.changes.iter().map(|it| {
        let action = content.input_actions.key(it.action).into();
        (it.tick, [action, it.value.to_string(), it.player.to_string(), String::new()])
    });
    let choices = recording.choices.iter().map(|(tick, player, it)| {
        let row = it.row.as_deref().unwrap_or_default().into();
        (*tick, [it.action(), it.value.to_string(), player.to_string(), row])
    });
    let mut rows: Vec<_> = changes.chain(choices).collect();
    rows.sort_by_key(|it| it.0);
    let differs = |column: usize, usual: &str| rows.iter().any(|it| it.1[column] != usual);
    let is_written = [true, true, differs(2, "1"), differs(3, "")];
    replace_file(path, |path| {
        let mut out = csv::Writer::from_path(path)?;
        let header = ("tick".into(), ["action", "value", "player", "row"].map(String::from));
        for (tick, cells) in
            [header].into_iter().chain(rows.iter().map(|it| (it.0.to_string(), it.1.clone())))
        {
            let cells = cells.into_iter().zip(is_written).filter(|it| it.1).map(|it| it.0);
            out.write_record([tick].into_iter().chain(cells))?;
        }
        out.flush()
    })
}
