//! Writes a snapshot as a save.

use super::Edition;
use crate::container::{FileKind, Writer, write_to};
use crate::pack::ddl;
use rowcast_tables::{Cell, Problem, Snapshot};
use std::path::Path;

/// Replaces `target` whole or not at all, and keeps the file that was there as `previous`.
pub fn write_save(
    (target, previous): (&Path, Option<&Path>),
    snapshot: &Snapshot,
    edition: &Edition,
    thumbnail: Option<&[u8]>,
) -> Result<(), Problem> {
    write_to(FileKind::Save, target, previous, |path| {
        let mut writer = Writer::on_disk(FileKind::Save, path)?;
        describe(&mut writer, snapshot, edition, thumbnail)?;
        for (table, rows) in snapshot.tables() {
            writer.create(&ddl::for_save(snapshot.content.catalogue(), table))?;
            writer.fill_in_batches(&table.name, table.columns.len(), rows)?;
        }
        writer.finish(String::new()).map(drop)
    })
}

fn text_or_null(text: &Option<String>) -> Cell<'_> {
    text.as_deref().map_or(Cell::Null, Cell::Text)
}

fn describe(
    writer: &mut Writer,
    snapshot: &Snapshot,
    edition: &Edition,
    thumbnail: Option<&[u8]>,
) -> rusqlite::Result<()> {
    include_str!("save.sql").split(";\n").try_for_each(|sql| writer.create(sql))?;
    let (content, hash) = (&*snapshot.content, snapshot.content.hash().to_string());
    let now = writer.now()?;
    let label = [
        Cell::Text(content.game.keys().next().unwrap_or_default()),
        Cell::Text(&content.game.only().version),
        Cell::Text(&hash),
        text_or_null(&snapshot.level),
        Cell::Real(snapshot.tick as f64 / content.setting.only().tick_rate as f64),
        Cell::Text(&now),
        thumbnail.map_or(Cell::Null, Cell::Blob),
    ];
    writer.fill("rowcast_save", label.len(), [label])?;
    let layers = (1..).zip(&edition.layers).map(|(at, it)| {
        [Cell::Integer(at), Cell::Text(&it.name), text_or_null(&it.version), text_or_null(&it.hash)]
    });
    writer.fill("rowcast_patch", 4, layers)?;
    writer.fill("rowcast_migration", 1, content.migrations.keys().map(|it| [Cell::Text(it)]))?;
    let mut links = writer.filler("rowcast_link", 6)?;
    (1..).zip(content.catalogue().ties()).try_for_each(|(at, tie)| {
        let [columns, to] = [&tie.columns, &tie.target_columns].map(|it| it.join("\n"));
        let names = [&*tie.table, &columns, &tie.target, &to, tie.upshot.sql()].map(Cell::Text);
        links.push([Cell::Integer(at)].into_iter().chain(names))
    })
}
