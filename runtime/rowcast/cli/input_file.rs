//! Recorded input as CSV. It is read as leniently as a game's sheets.

use crate::output::tell;
use rowcast::{Cell, Problem, Problems};
use rowcast_host::InputChange;
use rowcast_sim::Input;
use rowcast_store::{SchemaFile, read_catalogue, replace_file};
use rowcast_tables::{Content, TableId, TableSchema};
use std::path::Path;

pub fn read(path: &Path, content: &Content) -> Result<Vec<InputChange>, Problems> {
    let schema =
        SchemaFile { path: "input_file.sql".into(), sql: include_str!("input_file.sql").into() };
    let table = TableSchema {
        name: "an input file".into(),
        ..read_catalogue(&[schema], &[])?[TableId(0)].clone()
    };
    let mut changes = Vec::new();
    let warnings = rowcast_author::read_loose(path, &table, |cells| {
        if let &[
            Cell::Integer(tick),
            Cell::Text(action),
            Cell::Real(value),
            Cell::Integer(player),
        ] = cells
        {
            let action = Input::check(content, action, value as f32)?;
            changes.push(InputChange { tick, player: player as u8, action, value: value as f32 });
        }
        Ok(())
    })?;
    tell(&warnings);
    Ok(changes)
}

/// The `player` column is left out when there is only player 1.
pub fn write(path: &Path, content: &Content, changes: &[InputChange]) -> Result<(), Problem> {
    let width = if changes.iter().any(|change| change.player != 1) { 4 } else { 3 };
    replace_file(path, |path| {
        let mut out = csv::Writer::from_path(path)?;
        out.write_record(&["tick", "action", "value", "player"][..width])?;
        for &InputChange { tick, player, action, value } in changes {
            let action = content.input_actions.key(action).into();
            out.write_record(
                &[tick.to_string(), action, value.to_string(), player.to_string()][..width],
            )?;
        }
        out.flush()
    })
}
