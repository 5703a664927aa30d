//! `patch show`: prints a patch's changes.

use crate::arguments::Show;
use crate::output::{cell_to_json, say, shown};
use rowcast::{Cell, Problems};
use rowcast_store::{CellChange, Change, Patch, PatchTable, Release, Verb};
use rowcast_tables::{Value, key_text};
use serde_json::json;

pub fn show(Show { file, json }: &Show) -> Result<(), Problems> {
    let patch = Patch::open(file)?;
    Ok(if *json { say(format_args!("{:#}", to_json(&patch))) } else { say(to_text(&patch)) }?)
}

/// Such as "from version 1.0 or 1.1 to 1.2".
pub fn versions(patch: &Patch) -> String {
    let bases: Vec<_> = patch.bases.iter().map(|it| &*it.version).collect();
    format!("from version {} to {}", bases.join(" or "), patch.result.version)
}

fn changes(patch: &Patch, base: usize) -> impl Iterator<Item = (&PatchTable, &Change)> {
    patch.tables.iter().flat_map(move |table| table.changes(base).map(move |it| (table, it)))
}

fn key_of(change: &Change) -> String {
    key_text(change.key.iter().map(Value::cell))
}

fn to_text(patch: &Patch) -> String {
    let mut lines = vec![format!("A patch for {}, {}", patch.game, versions(patch))];
    for (at, base) in patch.bases.iter().enumerate() {
        let hash: String = base.hash.chars().take(12).collect();
        lines.push(format!("\nFrom version {} (hash {hash}):", base.version));
        for (table, change) in changes(patch, at) {
            let (name, key) = (&table.name, key_of(change));
            lines.push(match change.verb {
                Verb::Clear => format!("- {name}, every row"),
                Verb::Fill => format!("~ {name}, new columns of every row"),
                Verb::Remove => format!("- {name} {key:?}"),
                Verb::Add => format!("+ {name} {key:?}"),
                Verb::Set => format!("~ {name} {key:?}"),
            });
            for cell in &change.cells {
                lines.push(format!(
                    "    {}:{}",
                    table.columns[cell.column],
                    in_words(change.verb, cell)
                ));
            }
        }
        lines.extend(changes(patch, at).next().is_none().then(|| "nothing changes".into()));
    }
    lines.join("\n")
}

/// A long text shows the lines from its first change to its last.
fn in_words(verb: Verb, CellChange { old, new, .. }: &CellChange) -> String {
    let [before, after] = [old, new].map(|it| it.cell().as_text().unwrap_or_default());
    if [before, after].iter().all(|it| it.chars().count() <= 60 && !it.contains('\n')) {
        let old =
            if verb == Verb::Set { format!(" {} ->", shown(old.cell())) } else { String::new() };
        return format!("{old} {}", shown(new.cell()));
    }
    let [before, after] = [before, after].map(|it| it.lines().collect::<Vec<_>>());
    let start = before.iter().zip(&after).take_while(|it| it.0 == it.1).count();
    let [before, after] = [&before[start..], &after[start..]];
    let end = before.iter().rev().zip(after.iter().rev()).take_while(|it| it.0 == it.1).count();
    let marked = |mark: char, lines: &[&str]| {
        let lines = lines[..lines.len() - end].iter();
        String::from_iter(
            lines.map(|it| format!("\n      {mark} {}", it.replace(char::is_control, " "))),
        )
    };
    let from = if start > 0 { format!(" from line {}", start + 1) } else { String::new() };
    format!("{from}{}{}", marked('-', before), marked('+', after))
}

fn to_json(patch: &Patch) -> serde_json::Value {
    let value = |value: &Value| match value.cell() {
        Cell::Blob(bytes) => json!({ "bytes": bytes.len() }),
        cell => cell_to_json(cell),
    };
    let change = |(table, change): (&PatchTable, &Change)| {
        let cells = change.cells.iter().map(|it| {
            let (old, new) = (value(&it.old), value(&it.new));
            json!({ "column": table.columns[it.column], "old": old, "new": new })
        });
        let (verb, cells) = (change.verb.word(), cells.collect::<Vec<_>>());
        json!({ "table": table.name, "key": key_of(change), "change": verb, "cells": cells })
    };
    let bases = patch.bases.iter().enumerate().map(|(at, Release { version, hash })| {
        let changes: Vec<_> = changes(patch, at).map(change).collect();
        json!({ "version": version, "hash": hash, "changes": changes })
    });
    let (Release { version, hash }, bases) = (&patch.result, bases.collect::<Vec<_>>());
    json!({ "game": patch.game, "version": version, "hash": hash, "bases": bases })
}
