//! Turns one cell into a value. The column decides; nothing is guessed from the text.

use super::decimal::Marks;
use super::number::{self, ROUNDED, Reading};
use crate::limits::{MOST_CELL_BYTES, over};
use crate::source::Raw;
use crate::text::OR_DECLARE;
use rowcast_tables::{Cell, Code, Column, Kind, Problem, Type, Value};

const YES: [&str; 9] = ["true", "yes", "y", "on", "x", "wahr", "vrai", "verdadero", "vero"];
const NO: [&str; 7] = ["false", "no", "n", "off", "falsch", "faux", "falso"];
/// From here up, a spreadsheet that shows a number as `9.45E+12` has dropped digits in saving it.
const ABBREVIATED: f64 = 1e11;

/// What a spreadsheet writes into a CSV file for a formula that failed.
const ERRORS: [&str; 23] = [
    "#REF!",
    "#N/A",
    "#VALUE!",
    "#DIV/0!",
    "#NAME?",
    "#NUM!",
    "#NULL!",
    "#SPILL!",
    "#ERROR!",
    "#BEZUG!",
    "#WERT!",
    "#NV",
    "#VALEUR!",
    "#¡REF!",
    "#ZAHL!",
    "#NOM?",
    "#NOMBRE!",
    "#¡VALOR!",
    "#¡DIV/0!",
    "#¿NOMBRE?",
    "#N/D",
    "#CALC!",
    "#ÜBERLAUF!",
];

/// How a cell came to its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Taken {
    AsWritten,
    /// It was empty, so the value is the column's default.
    Default,
    /// A spreadsheet had made a number or a truth value of what should be text.
    Retyped,
}

/// Gives `take` the admitted value of a cell. `is_prose` keeps the spaces at its ends.
#[inline]
pub fn read(
    raw: Option<&Raw<'_>>,
    column: &Column,
    is_prose: bool,
    marks: &Marks<'_>,
    take: impl FnOnce(Cell<'_>),
) -> Result<Taken, Problem> {
    let typed = match raw {
        None => "",
        Some(Raw::Text(text)) if is_prose => text,
        Some(Raw::Text(text)) => {
            text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
        }
        Some(other) if means_empty(other, column) => "",
        Some(other) => return of_own_type(other, column, marks, take),
    };
    if typed.is_empty() || is_empty_word(typed, column) {
        let default = column.default.cell();
        return column.admit(default).map(|()| take(default)).map(|()| Taken::Default);
    }
    let text = match typed.as_bytes()[0] {
        b'\'' if needs_apostrophe(&typed[1..]) => &typed[1..],
        b'#' | b'E' if is_error(typed) => return Err(failed_formula(typed)),
        _ => typed,
    };
    parse(text, column, marks, take).map(|()| Taken::AsWritten)
}

/// Whether a spreadsheet would take this text for a formula or its error, or it is such text with
/// apostrophes before it. Reading takes one apostrophe off.
pub fn needs_apostrophe(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    bare.starts_with(['=', '+', '-', '@']) || is_error(bare)
}

pub fn is_error(text: &str) -> bool {
    let is_libreoffices =
        text.strip_prefix("Err:5").is_some_and(|it| it.len() == 2 && it.parse::<u8>().is_ok());
    is_libreoffices || (text.starts_with('#') && ERRORS.contains(&text))
}

#[inline]
fn is_empty_word(text: &str, column: &Column) -> bool {
    column.writing.empty_words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
}

/// SQLite's clients leave empty text wherever a CSV file that they imported had an empty cell.
fn means_empty(raw: &Raw<'_>, column: &Column) -> bool {
    let is_free = column.ty == Type::Text && matches!(column.kind, Kind::Plain | Kind::List);
    match raw {
        Raw::Exact(Cell::Null) => !column.nullable,
        Raw::Exact(Cell::Text("")) if !is_free => true,
        other => !column.writing.empty_words.is_empty() && is_empty_word(&other.shown(), column),
    }
}

pub fn failed_formula(error: &str) -> Problem {
    Problem::new(Code::Formula, format!("the cell holds the error {error}"))
        .help("mend its formula")
}

/// A cell to which its file gave a type.
fn of_own_type(
    raw: &Raw<'_>,
    column: &Column,
    marks: &Marks<'_>,
    take: impl FnOnce(Cell<'_>),
) -> Result<Taken, Problem> {
    let cell = match (raw, column.ty) {
        (Raw::Error(error), _) => return Err(failed_formula(error)),
        (Raw::NoResult, _) | (Raw::ZeroOrText, Type::Text | Type::Blob) => {
            let problem = Problem::new(
                Code::Formula,
                "the file does not hold the result of the cell's formula",
            );
            return Err(problem
                .help("save it from a spreadsheet program as XLSX or ODS; XLS can lose a result"));
        }
        (Raw::Date(date), _) if column.kind != Kind::Date => {
            let message = format!(
                "{} must be {}, but the cell holds the date or time {date}",
                column.name,
                column.ty.in_words()
            );
            return Err(Problem::new(Code::WrongType, message).help(
                "format the column as text or as a number, and enter the value again; \
                       a column of dates is marked @date",
            ));
        }
        (&Raw::Number(number), Type::Integer | Type::Text) if number.abs() >= ROUNDED => {
            return Err(lost_digits(&raw.shown()));
        }
        (&(Raw::Number(real) | Raw::Exact(Cell::Real(real))), Type::Real) => Cell::Real(real + 0.0),
        (&(Raw::Number(real) | Raw::Exact(Cell::Real(real))), Type::Integer) => {
            number::whole(real).map_or(Cell::Real(real), Cell::Integer)
        }
        (&Raw::Truth(truth), _) if column.kind == Kind::Flag => Cell::Integer(truth.into()),
        (&Raw::Exact(Cell::Integer(integer)), Type::Real) => Cell::Real(integer as f64),
        (&Raw::Exact(cell @ Cell::Integer(_)), Type::Integer)
        | (&Raw::Exact(cell @ Cell::Null), _) => cell,
        (&Raw::Exact(Cell::Blob(bytes)), _) if bytes.len() > MOST_CELL_BYTES => {
            return Err(too_long());
        }
        (&Raw::Exact(cell @ Cell::Blob(_)), _) => cell,
        _ => {
            let is_free = matches!(column.kind, Kind::Plain | Kind::List | Kind::File);
            let retyped = is_free && matches!(raw, Raw::Number(_) | Raw::Truth(_));
            let shown = raw.shown();
            parse(
                if column.ty == Type::Text { &shown } else { shown.trim() },
                column,
                marks,
                take,
            )?;
            return Ok(if retyped { Taken::Retyped } else { Taken::AsWritten });
        }
    };
    column.admit(cell).map(|()| take(cell)).map(|()| Taken::AsWritten)
}

fn too_long() -> Problem {
    over("the cell is longer than 1 MiB").help("keep so much in a media file")
}

fn lost_digits(text: &str) -> Problem {
    Problem::new(Code::WrongType, format!("{text} has lost its last digits"))
        .help("format the column as text, and enter the value again")
}

#[inline]
fn parse(
    text: &str,
    column: &Column,
    marks: &Marks<'_>,
    take: impl FnOnce(Cell<'_>),
) -> Result<(), Problem> {
    if text.len() > MOST_CELL_BYTES {
        return Err(too_long());
    }
    let owned;
    let cell = match (column.ty, &column.kind) {
        (Type::Integer, Kind::Flag) => truth(text)
            .map_or_else(|| integer(text, column, marks), |it| Ok(Cell::Integer(it.into())))?,
        (Type::Integer, _) => integer(text, column, marks)?,
        (Type::Real, _) => {
            real(text, column, marks)?.map_or(Cell::Text(text), |real| Cell::Real(real + 0.0))
        }
        (Type::Text, Kind::Plain) => Cell::Text(text),
        (Type::Text, Kind::Choice(choices)) => {
            let alike = choices
                .iter()
                .map(Value::cell)
                .find(|it| it.as_text().is_some_and(|it| it.eq_ignore_ascii_case(text)));
            alike
                .filter(|_| !choices.iter().any(|it| it.cell() == Cell::Text(text)))
                .unwrap_or(Cell::Text(text))
        }
        (_, Kind::List) => {
            owned = list(text, column)?;
            owned.cell()
        }
        (_, kind) => {
            owned = rewritten(text, column.ty, kind).unwrap_or_else(|| text.into());
            owned.cell()
        }
    };
    column.admit(cell).map(|()| take(cell))
}

/// What a word such as `yes` says.
pub fn truth(text: &str) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    (is_among(&YES) || is_among(&NO)).then(|| is_among(&YES))
}

/// Text that is no whole number stays text, for the column to refuse.
#[inline]
fn integer<'a>(text: &'a str, column: &Column, marks: &Marks<'_>) -> Result<Cell<'a>, Problem> {
    if let Ok(integer) = text.parse() {
        return Ok(Cell::Integer(integer));
    }
    match real(text, column, marks)? {
        Some(value) if value.abs() >= ABBREVIATED && text.contains(['e', 'E']) => {
            Err(lost_digits(text))
        }
        value => Ok(value.and_then(number::whole).map_or(Cell::Text(text), Cell::Integer)),
    }
}

#[inline]
fn real(text: &str, column: &Column, marks: &Marks<'_>) -> Result<Option<f64>, Problem> {
    let may_group = text.len() > 4 && text.as_bytes()[text.len() - 4] == b'.';
    if let (false, Ok(value)) = (may_group, text.parse::<f64>()) {
        return Ok(Some(value).filter(|value| value.is_finite()));
    }
    match number::read(text) {
        Reading::Invalid => Ok(None),
        Reading::Plain(value, _) => Ok(Some(value)),
        Reading::Ambiguous { mark, decimal, grouped } => match marks.is_decimal(mark, column.ty) {
            Some(is_decimal) => Ok(Some(if is_decimal { decimal } else { grouped })),
            None => Err(Problem::new(
                Code::WrongType,
                format!("{text:?} in {} could be {decimal} or {grouped}", column.name),
            )
            .help(format!(
                "drop the mark or add a last 0{OR_DECLARE}decimal = \".\" or decimal = \",\""
            ))),
        },
    }
}

/// A pack parts every list by commas, so an item cannot hold one.
fn list(text: &str, column: &Column) -> Result<Value, Problem> {
    let separator = column.writing.separator.filter(|&it| it != ',' && text.contains(it));
    if let Some(separator) = separator.filter(|_| text.contains(',')) {
        let message = format!(
            "the items of {} are parted by {separator:?}, and none may hold a comma",
            column.name
        );
        return Err(Problem::new(Code::WrongType, message));
    }
    let items = text.split(separator.unwrap_or(',')).map(str::trim).filter(|item| !item.is_empty());
    Ok(Value::Text(items.collect::<Vec<_>>().join(",").into()))
}

/// The one spelling of a colour, a date, a path or a blob.
fn rewritten(text: &str, ty: Type, kind: &Kind) -> Option<Value> {
    let text = match kind {
        _ if ty == Type::Blob => {
            let byte = |pair: &[u8]| {
                Some(
                    char::from(pair[0]).to_digit(16)? * 16
                        + char::from(*pair.get(1)?).to_digit(16)?,
                )
            };
            return text
                .as_bytes()
                .chunks(2)
                .map(|pair| Some(byte(pair)? as u8))
                .collect::<Option<_>>()
                .map(Value::Blob);
        }
        Kind::Colour => {
            let digits = match text.strip_prefix('#') {
                Some(short) if matches!(short.len(), 3 | 4) => {
                    short.chars().flat_map(|digit| [digit; 2]).collect()
                }
                digits => digits.unwrap_or(text).to_string(),
            };
            rowcast_tables::Colour::parse(&format!("#{}", digits.to_lowercase()))?.as_str().into()
        }
        Kind::Date => super::date::tidy(text),
        Kind::File => crate::folder::join("", text)?,
        _ => return None,
    };
    Some(Value::Text(text.into()))
}
