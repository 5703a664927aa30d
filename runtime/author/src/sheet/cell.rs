//! Turns the text of one cell into a value. The column decides; nothing is guessed from the text.

use super::number::{self, Reading};
use crate::text::OR_DECLARE;
use rowcast_tables::{Cell, Code, Column, Kind, Problem, Type, Value};

const YES: [&str; 9] = ["true", "yes", "y", "on", "x", "wahr", "vrai", "verdadero", "vero"];
const NO: [&str; 7] = ["false", "no", "n", "off", "falsch", "faux", "falso"];
/// From here up, a spreadsheet that shows a number as `9.45E+12` has dropped digits in saving it.
const ABBREVIATED: f64 = 1e11;

/// Gives `take` the admitted value of `text`. `is_decimal` says, if it can, whether a mark is the
/// sheet's decimal mark.
#[inline]
pub fn read(
    text: &str,
    column: &Column,
    is_decimal: &impl Fn(char) -> Option<bool>,
    take: impl FnOnce(Cell<'_>),
) -> Result<(), Problem> {
    let text = text
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(text);
    let owned;
    let cell = match (column.ty, &column.kind) {
        _ if text.is_empty() => column.default.cell(),
        (Type::Integer, Kind::Flag) => {
            flag(text).map_or_else(|| integer(text, column, is_decimal), Ok)?
        }
        (Type::Integer, _) => integer(text, column, is_decimal)?,
        (Type::Real, _) => {
            real(text, column, is_decimal)?.map_or(Cell::Text(text), |real| Cell::Real(real + 0.0))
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
        (_, kind) => {
            owned = rewritten(text, column.ty, kind);
            owned.as_ref().map_or(Cell::Text(text), Value::cell)
        }
    };
    column.admit(cell).map(|()| take(cell))
}

fn flag(text: &str) -> Option<Cell<'static>> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    (is_among(&YES) || is_among(&NO)).then(|| Cell::Integer(is_among(&YES).into()))
}

/// Text that is no whole number stays text, for the column to refuse.
#[inline]
fn integer<'a>(
    text: &'a str,
    column: &Column,
    is_decimal: &impl Fn(char) -> Option<bool>,
) -> Result<Cell<'a>, Problem> {
    if let Ok(integer) = text.parse() {
        return Ok(Cell::Integer(integer));
    }
    match real(text, column, is_decimal)? {
        Some(value) if value.abs() >= ABBREVIATED && text.contains(['e', 'E']) => {
            Err(Problem::new(Code::WrongType, format!("{text} has lost its last digits"))
                .help("format the column as text, and enter the value again"))
        }
        value => Ok(value.and_then(number::whole).map_or(Cell::Text(text), Cell::Integer)),
    }
}

#[inline]
fn real(
    text: &str,
    column: &Column,
    is_decimal: &impl Fn(char) -> Option<bool>,
) -> Result<Option<f64>, Problem> {
    let may_group = text.len() > 4 && text.as_bytes()[text.len() - 4] == b'.';
    if let (false, Ok(value)) = (may_group, text.parse::<f64>()) {
        return Ok(Some(value).filter(|value| value.is_finite()));
    }
    match number::read(text) {
        Reading::Invalid => Ok(None),
        Reading::Plain(value, _) => Ok(Some(value)),
        Reading::Ambiguous { mark, decimal, grouped } => match is_decimal(mark) {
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

/// The one spelling of a colour, a list, a path or a blob.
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
        Kind::List => rowcast_tables::List::new(text).iter().collect::<Vec<_>>().join(","),
        Kind::File => crate::folder::join("", text)?,
        _ => return None,
    };
    Some(Value::Text(text.into()))
}
