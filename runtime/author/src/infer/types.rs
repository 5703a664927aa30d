//! Guesses what a column holds. A guess stands only if the build's own reader takes every cell
//! under it.

use super::layout::number_in;
use super::{Field, Table, names};
use crate::sheet::cell;
use crate::sheet::decimal::Marks;
use crate::sheet::number::{self, Reading};
use crate::source::Raw;
use rowcast_tables::{Cell, Column, Kind, Type, Value, is_date};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// Words that mean an empty cell in any column.
const NULLS: [&str; 3] = ["null", "\\n", ""];
/// Words that mean one among numbers or keys, and may be meant as they are among other words.
const NOTHINGS: [&str; 9] = ["none", "nil", "n/a", "na", "nan", "-", "--", "–", "—"];
const MOST_CHOICES: usize = 12;
const LONGEST_WORD: usize = 40;

/// One column's cells.
#[derive(Default)]
pub struct Sample<'a> {
    pub header: String,
    /// Whether its database declares it as text.
    pub is_text: bool,
    /// Whether `1,2` is more likely a number than a list.
    pub has_comma_numbers: bool,
    /// The distinct ones, each with its sheet's number.
    pub cells: Vec<(usize, Raw<'a>)>,
    /// Each row's cell, by its position in `cells`.
    pub rows: Vec<Option<u32>>,
}

pub fn means_nothing(text: &str) -> bool {
    NULLS.iter().chain(&NOTHINGS).any(|word| word.eq_ignore_ascii_case(text.trim()))
}

fn text_of<'a>(raw: &'a Raw<'_>) -> Option<&'a str> {
    match raw {
        Raw::Text(text) => Some(text.trim()),
        Raw::Exact(Cell::Text(text)) => Some(text.trim()),
        _ => None,
    }
}

/// Not `007`, `+44`, `12e3` or a long serial number, which would lose something as a number.
fn is_plain_number(text: &str) -> bool {
    let digits = text.trim_start_matches('-');
    let is_padded =
        digits.starts_with('0') && digits[1..].starts_with(|c: char| c.is_ascii_digit());
    let is_serial = digits.bytes().all(|it| it.is_ascii_digit()) && text.parse::<i64>().is_err();
    let is_code = digits.contains(['e', 'E']) && !digits.contains(['.', ',', '+', '-']);
    let is_dialled = digits.starts_with('+') && digits.len() > 7;
    !is_padded && !is_serial && !is_code && !is_dialled && number::read(text) != Reading::Invalid
}

impl Sample<'_> {
    /// The cells that say something of the column's type. A failed formula gets its error later.
    fn telling(&self) -> impl Iterator<Item = &Raw<'_>> + Clone {
        let cells = self.cells.iter().map(|(_, raw)| raw);
        cells.filter(|raw| !is_void(raw) && !text_of(raw).is_some_and(means_nothing))
    }

    pub fn looks_numeric(&self) -> bool {
        self.may_be_numeric() && !self.may_be_lists()
    }

    /// `1,2` and `101,102` may be lists of numbers, where `1,200` and `1,200.5` hardly are.
    fn may_be_lists(&self) -> bool {
        let mut parted = self
            .telling()
            .filter_map(text_of)
            .filter(|it| it.contains(',') && !it.contains('.'))
            .peekable();
        let is_grouped =
            |text: &str| text.split(',').skip(1).all(|it| it.len() == 3) && !text.starts_with('0');
        let (has_any, is_like_ids) =
            (parted.peek().is_some(), parted.clone().all(|it| it.find(',') == Some(3)));
        !self.has_comma_numbers && has_any && (is_like_ids || !parted.all(is_grouped))
    }

    /// What the reviewer should know of a column that has become text.
    fn doubt(&self) -> Option<String> {
        let is_word = |raw: &&Raw<'_>| number_in(raw).is_none();
        let (words, count): (Vec<_>, _) =
            (self.telling().filter(is_word).take(3).collect(), self.telling().count());
        match words[..] {
            _ if self.is_text || count == 0 => None,
            [] if self.may_be_numeric() && !self.header.to_lowercase().contains("version") => Some(
                "Text, as its numbers read two ways: --decimal settles that, or mark it @list."
                    .into(),
            ),
            [word, ..] if words.len() < 3 && words.len() * 4 <= count => Some(format!(
                "Text, but all numbers except such as {}.",
                Cell::Text(&word.shown()).quoted()
            )),
            _ => None,
        }
    }

    fn may_be_numeric(&self) -> bool {
        let is_list = ["ids", "list"]
            .iter()
            .any(|end| names::snake(&self.header).rsplit('_').next() == Some(end));
        self.telling().all(|raw| match text_of(raw) {
            Some(text) => is_plain_number(text) && !(is_list && text.contains(',')),
            None => matches!(raw, Raw::Number(_) | Raw::Exact(Cell::Integer(_) | Cell::Real(_))),
        })
    }

    /// `x` and `y` would both be true, and are more likely axes.
    fn looks_like_flag(&self, name: &str) -> bool {
        let words: BTreeSet<_> =
            self.telling().take(20).map(|raw| raw.shown().trim().to_lowercase()).collect();
        let is_question =
            name.split('_').next().is_some_and(|word| ["is", "has", "can"].contains(&word));
        let truths: Option<BTreeSet<_>> = words.iter().map(|word| cell::truth(word)).collect();
        match truths {
            Some(truths) if words.len() == 2 => truths.len() == 2,
            Some(_) => {
                words.iter().all(|word| word.len() > 2 || word == "no" || is_question)
                    || self.rows.contains(&None)
            }
            None => is_question || words.iter().any(|word| word == "true" || word == "false"),
        }
    }

    /// Each type that it may have but text, the narrowest first.
    fn candidates(&self, name: &str) -> impl Iterator<Item = (Type, Kind)> {
        let all = |is_it: fn(&Raw<'_>) -> bool| self.telling().all(is_it);
        let is_numeric = self.looks_numeric() && !self.is_text;
        let is_whole = |raw: &Raw<'_>| {
            !matches!(raw, Raw::Exact(Cell::Real(_)))
                && !text_of(raw).is_some_and(|it| it.contains(['.', ',', '%', 'e', 'E']))
        };
        let is_moment = |raw: &Raw<'_>| {
            matches!(raw, Raw::Date(_))
                || text_of(raw).is_some_and(|it| is_date(&it.replacen('T', " ", 1)))
        };
        let candidates = [
            (self.looks_like_flag(name) && !self.is_text, Type::Integer, Kind::Flag),
            (is_numeric && all(is_whole), Type::Integer, Kind::Plain),
            (is_numeric && !name.contains("version"), Type::Real, Kind::Plain),
            (all(is_moment), Type::Text, Kind::Date),
            (
                all(|raw| text_of(raw).is_some_and(|it| it.starts_with('#') && it.len() > 6)),
                Type::Text,
                Kind::Colour,
            ),
            (all(|raw| matches!(raw, Raw::Exact(Cell::Blob(_)))), Type::Blob, Kind::Plain),
        ];
        let has_values = self.telling().next().is_some();
        candidates
            .into_iter()
            .filter(move |(may, ..)| *may && has_values)
            .map(|(_, ty, kind)| (ty, kind))
    }

    fn empty_words(&self, is_empty: impl Fn(&str) -> bool) -> Vec<String> {
        let words = self.cells.iter().filter_map(|(_, raw)| text_of(raw)).filter(|it| is_empty(it));
        let words: BTreeMap<_, _> = words.map(|word| (word.to_lowercase(), word.into())).collect();
        words.into_values().collect()
    }

    /// Each distinct cell's value, or none if the column refuses it.
    fn read(&self, column: &Column, marks: &[Marks<'_>]) -> impl Iterator<Item = Option<Value>> {
        self.cells.iter().map(move |(sheet, raw)| {
            let mut value = Value::Null;
            let read =
                cell::read(Some(raw), column, false, &marks[*sheet], |it| value = it.to_value());
            (read.is_ok() || is_void(raw)).then_some(value)
        })
    }
}

fn is_void(raw: &Raw<'_>) -> bool {
    matches!(raw, Raw::Error(_) | Raw::NoResult | Raw::ZeroOrText | Raw::Exact(Cell::Null))
        || text_of(raw).is_some_and(cell::is_error)
}

/// `column` is the engine's, or else one of text. `marks` has each sheet's decimal marks.
pub fn guess(mut column: Column, sample: Sample<'_>, marks: &[Marks<'_>]) -> Field {
    column.nullable = true;
    let candidates = sample.candidates(&column.name).filter(|_| !column.engine);
    let narrow = candidates.into_iter().find_map(|(ty, kind)| {
        let mut tried = Column { ty, kind, ..column.clone() };
        tried.writing.empty_words = sample.empty_words(means_nothing);
        let values = sample.read(&tried, marks).collect::<Option<Vec<_>>>()?;
        Some((tried, values))
    });
    let (mut column, read) = narrow.unwrap_or_else(|| {
        if !column.engine {
            column.comment = sample.doubt().unwrap_or_default();
            // One `Null` among names may be a name.
            let uses = |text: &str| {
                sample
                    .rows
                    .iter()
                    .flatten()
                    .filter(|&&at| text_of(&sample.cells[at as usize].1) == Some(text))
                    .count()
            };
            let is_null = |text: &str| NULLS.iter().any(|it| it.eq_ignore_ascii_case(text));
            column.writing.empty_words =
                sample.empty_words(|text| is_null(text) && (text != "Null" || uses(text) > 1));
        }
        let values = sample.read(&column, marks).map(Option::unwrap_or_default).collect();
        (column, values)
    });
    let (mut positions, mut values) = (HashMap::new(), Vec::new());
    let moved = read.iter().map(|value| {
        let add = || {
            values.push(value.clone());
            values.len() as u32 - 1
        };
        (*value != Value::Null).then(|| *positions.entry(value.cell()).or_insert_with(add))
    });
    let moved: Vec<_> = moved.collect();
    let rows: Vec<_> =
        sample.rows.iter().map(|row| row.and_then(|at| moved[at as usize])).collect();
    column.nullable = values.is_empty() || rows.contains(&None);
    Field { column, values, rows, link: None }
}

impl Field {
    /// Whether it is text of which nothing more is known.
    pub(super) fn is_plain_text(&self) -> bool {
        let column = &self.column;
        column.ty == Type::Text
            && column.kind == Kind::Plain
            && column.language.is_none()
            && !column.engine
    }

    fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.values.iter().filter_map(|value| value.cell().as_text())
    }

    /// The one mark that parts its cells into short items, and the items of each distinct cell.
    pub(super) fn as_list(&self) -> Option<(char, Vec<&str>)> {
        let mut marks = ['|', ';', ',']
            .into_iter()
            .filter(|&mark| self.texts().any(|text| text.contains(mark)));
        let mark = marks.next().filter(|_| marks.next().is_none() && self.is_plain_text())?;
        let items: Vec<_> = self
            .texts()
            .flat_map(|text| text.split(mark))
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .collect();
        items.iter().all(|item| is_word(item)).then_some((mark, items))
    }

    pub(super) fn make_list(&mut self, mark: char) {
        (self.column.kind, self.column.writing.separator) =
            (Kind::List, Some(mark).filter(|&it| it != ','));
    }
}

fn is_word(text: &str) -> bool {
    text.len() <= LONGEST_WORD
        && text.split(' ').count() <= 3
        && !text.contains(char::is_control)
        && !text.ends_with(['.', '!', '?'])
}

/// Finds the lists and the choices among the columns that name no rows.
pub fn narrow(table: &mut Table) {
    let free = table
        .fields
        .iter_mut()
        .enumerate()
        .filter(|(at, it)| table.key != [*at] && it.link.is_none());
    for (_, field) in free.filter(|(_, it)| it.is_plain_text() && it.column.comment.is_empty()) {
        // A comma is as likely prose, unless the same words come up again.
        let list = field.as_list().filter(|(mark, items)| {
            let repeats = items.iter().collect::<HashSet<_>>().len() * 4 <= items.len() * 3;
            *mark == '|' || (repeats && items.iter().all(|item| !item.contains(' ')))
        });
        if let Some((mark, _)) = list {
            field.make_list(mark);
            field.drop_values(|value| means_nothing(&value.to_string()));
            continue;
        }
        let spellings: HashSet<_> =
            field.texts().take(MOST_CHOICES + 1).map(str::to_lowercase).collect();
        let count = field.values.len();
        let is_few = (2..=MOST_CHOICES).contains(&count) && count * 3 <= field.filled();
        if is_few
            && spellings.len() == count
            && field.texts().all(|it| is_word(it) && it.trim() == it)
        {
            field.column.kind = Kind::Choice(field.values.clone());
        }
    }
}
