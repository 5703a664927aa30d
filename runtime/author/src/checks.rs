//! The checks on one table's finished rows: unique values, `CHECK`s and translations.

use crate::draft::Draft;
use crate::order::distinct;
use crate::report::Report;
use crate::text::essence;
use rowcast_store::RowJudge;
use rowcast_tables::{Cell, Code, Column, Group, Problem};
use std::collections::BTreeMap;

pub fn rows(draft: &Draft, report: &mut Report) {
    let schema = &draft.schema;
    for unique in &schema.uniques[1..] {
        let mut rows = draft.order.clone();
        rows.sort_unstable();
        distinct(draft, rows, unique, report);
    }
    // An export leaves staging tables empty.
    let is_idle = schema.group == Group::Staging && draft.order.is_empty();
    if schema.single && draft.order.len() != 1 && !is_idle && !draft.has_faults() {
        let problem = schema.not_single(draft.order.len());
        report.push(match draft.order.last() {
            Some(&row) => draft.place(problem, row, None),
            None => problem.help(format!("write it in tables/{}.csv", schema.name)),
        });
    }
    defaults_are_whole(draft, report);
    rules_hold(draft, report);
    texts_are_translated(draft, report);
}

/// A column that the game has made compulsory matters only if a default row outlives the game's
/// own.
fn defaults_are_whole(draft: &Draft, report: &mut Report) {
    for &row in draft.order.iter().filter(|&&row| draft.is_default(row) && !draft.is_sound(row)) {
        let mut columns = draft.schema.columns.iter().zip(draft.cells(row)).enumerate();
        let is_at_fault = |(at, (column, cell)): &(usize, (&Column, Cell<'_>))| {
            column.admit(*cell).is_err() && !draft.edits.contains_key(&(row, *at))
        };
        if let Some((_, (column, _))) = columns.find(is_at_fault) {
            let key = draft.key_text(row);
            let message = format!(
                "the engine's row {key:?} has no {} that the game's schema allows",
                column.name
            );
            let help = "give the column a default, or write this row in the game's own sheet";
            let problem = Problem::new(Code::MissingValue, message).help(help);
            report.push(problem.table(&draft.schema.name).column(&column.name));
        }
    }
}

fn rules_hold(draft: &Draft, report: &mut Report) {
    let schema = &draft.schema;
    if schema.checks.is_empty() || draft.order.is_empty() {
        return;
    }
    let Some(judge) = report.keep(RowJudge::new(schema)) else {
        return;
    };
    for &row in &draft.order {
        for (position, check) in schema.checks.iter().enumerate() {
            // A cell that could not be read has had its error.
            if !draft.is_sound(row) && draft.cells_in(row, &check.columns).any(Cell::is_null) {
                continue;
            }
            if let Some(problem) = judge.judge(position, |column| draft.cell(row, column)) {
                let edited = check.columns.iter().find(|&&it| draft.edits.contains_key(&(row, it)));
                report.push(draft.place(problem, row, edited.or(check.columns.first()).copied()));
            }
        }
    }
}

/// What the columns that hold one text share: `name` for `name_en` and `Name FR`, and nothing for
/// `en` and `french`.
pub fn translated_stem(name: &str, language: &str) -> String {
    let (whole, tag) = (essence(name), essence(language));
    let words = name.rsplit_once(['_', ' ']).map(|(stem, _)| essence(stem));
    let is_first = name.split(['_', ' ']).next().is_some_and(|word| essence(word) == tag);
    let stem = whole
        .strip_prefix(&tag)
        .filter(|_| is_first)
        .or(whole.strip_suffix(&tag).filter(|_| words.is_some()));
    stem.map(String::from).or(words).unwrap_or_default()
}

fn texts_are_translated(draft: &Draft, report: &mut Report) {
    let mut texts: BTreeMap<String, Vec<(usize, &str)>> = BTreeMap::new();
    for (at, column) in draft.schema.columns.iter().enumerate() {
        if let Some(language) = &column.language {
            texts.entry(translated_stem(&column.name, language)).or_default().push((at, language));
        }
    }
    for (columns, row) in texts.values().flat_map(|it| (0..draft.len()).map(move |row| (it, row))) {
        let is_empty = |at| draft.cell(row, at).as_text().is_none_or(|text| text.trim().is_empty());
        if draft.is_sound(row) && !columns.iter().all(|&(at, _)| is_empty(at)) {
            for &(at, language) in columns.iter().filter(|&&(at, _)| is_empty(at)) {
                let problem = Problem::new(
                    Code::MissingTranslation,
                    format!("the text is missing in the language {language}"),
                );
                report.push(draft.place(problem.help("fill in the cell").warning(), row, Some(at)));
            }
        }
    }
}
