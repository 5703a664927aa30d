//! `CHECK`s: ranges and choices become part of their column, and SQLite judges the rest.

use crate::sqlite::{for_authored_sql, internal, message, quote, to_sql};
use crate::tokens::{Class, Token, bracketed, source, split};
use rowcast_tables::{Bounds, Cell, Check, Code, Column, Kind, Problem, TableSchema, Type, Value};
use rusqlite::{Connection, ErrorCode};
use std::ops::Bound::{self, Excluded, Included, Unbounded};

/// Adds one `CHECK` to the table.
pub fn add(table: &mut TableSchema, expression: &[Token<'_>]) {
    let mut columns = table.columns.clone();
    if absorb(&mut columns, expression).is_some() {
        table.columns = columns;
        return;
    }
    let mut columns: Vec<_> =
        expression.iter().filter_map(|token| column_named(&table.columns, token)).collect();
    let mut seen = Vec::new();
    columns.retain(|&column| {
        !seen.contains(&column) && {
            seen.push(column);
            true
        }
    });
    table.checks.push(Check { sql: source(expression), columns });
}

fn column_named(columns: &[Column], token: &Token<'_>) -> Option<usize> {
    let name =
        Some(token).filter(|token| matches!(token.class, Class::Word | Class::Name))?.unquoted();
    columns.iter().position(|column| column.name.eq_ignore_ascii_case(&name))
}

/// Narrows the columns by an expression that is only comparisons with constants, joined by `AND`.
fn absorb(columns: &mut [Column], mut tokens: &[Token<'_>]) -> Option<()> {
    loop {
        let [name, operator, rest @ ..] = tokens else {
            return None;
        };
        let column = &mut columns[column_named(columns, name)?];
        let rest = if operator.is("in") {
            let list = bracketed(rest)?;
            choose(column, list)?;
            rest.get(list.len() + 2..)?
        } else {
            let (bounds, rest) = range(operator, rest)?;
            matches!(column.ty, Type::Integer | Type::Real).then_some(())?;
            column.bounds = Bounds {
                low: tighter(column.bounds.low, bounds.low, |new, old| new > old),
                high: tighter(column.bounds.high, bounds.high, |new, old| new < old),
            };
            rest
        };
        match rest {
            [] => return Some(()),
            [and, rest @ ..] if and.is("and") => tokens = rest,
            _ => return None,
        }
    }
}

fn choose(column: &mut Column, list: &[Token<'_>]) -> Option<()> {
    let choice = |item: &[Token<'_>]| {
        let item = if item.last()?.is(",") { &item[..item.len() - 1] } else { item };
        match (column.ty, item) {
            (Type::Text, [word]) if word.class == Class::String => {
                Some(Value::Text(word.unquoted().into()))
            }
            (Type::Integer, _) => item
                .iter()
                .map(|token| token.text)
                .collect::<String>()
                .parse()
                .ok()
                .map(Value::Integer),
            _ => None,
        }
    };
    let choices = split(list, ",").map(choice).collect::<Option<Vec<_>>>()?;
    let is_flag =
        choices.len() == 2 && [0, 1].iter().all(|&bit| choices.contains(&Value::Integer(bit)));
    column.kind = match column.kind {
        Kind::Plain | Kind::Flag if is_flag => Kind::Flag,
        Kind::Plain if !choices.is_empty() => Kind::Choice(choices),
        _ => return None,
    };
    Some(())
}

fn range<'t, 'a>(
    operator: &Token<'_>,
    tokens: &'t [Token<'a>],
) -> Option<(Bounds, &'t [Token<'a>])> {
    let (first, rest) = number(tokens)?;
    let (low, high, rest) = match operator.text {
        ">" => (Excluded(first), Unbounded, rest),
        ">=" => (Included(first), Unbounded, rest),
        "<" => (Unbounded, Excluded(first), rest),
        "<=" => (Unbounded, Included(first), rest),
        "=" | "==" => (Included(first), Included(first), rest),
        _ if operator.is("between") && rest.first()?.is("and") => {
            let (second, rest) = number(&rest[1..])?;
            (Included(first), Included(second), rest)
        }
        _ => return None,
    };
    Some((Bounds { low, high }, rest))
}

fn number<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(f64, &'t [Token<'a>])> {
    let (sign, tokens) = if tokens.first()?.is("-") { (-1.0, &tokens[1..]) } else { (1.0, tokens) };
    let (digits, rest) =
        tokens.split_first().filter(|(digits, _)| digits.class == Class::Number)?;
    Some((sign * digits.text.parse::<f64>().ok()?, rest))
}

fn tighter(old: Bound<f64>, new: Bound<f64>, is_inside: impl Fn(f64, f64) -> bool) -> Bound<f64> {
    match (old, new) {
        (Unbounded, _) => new,
        (Included(a), Excluded(b)) if a == b => new,
        (Included(a) | Excluded(a), Included(b) | Excluded(b)) if is_inside(b, a) => new,
        _ => old,
    }
}

/// Judges rows by the `CHECK`s that their columns cannot.
pub struct RowJudge<'a> {
    table: &'a TableSchema,
    /// For each check, a database whose one table has only that check, and the SQL that writes to
    /// it. Within a real `CHECK`, SQLite refuses to read the clock or the time zone.
    probes: Vec<(Connection, String)>,
}

impl<'a> RowJudge<'a> {
    pub fn new(table: &'a TableSchema) -> Result<Self, Problem> {
        let probe = |check: &Check| {
            let columns = check.columns.iter().map(|&column| &table.columns[column]);
            let columns: String =
                columns.map(|it| format!(", {} {}", quote(&it.name), it.ty.sql())).collect();
            let (db, name) = (for_authored_sql()?, quote(&table.name));
            let sql = format!("(rowcast_slot INTEGER PRIMARY KEY{columns}, CHECK ({}))", check.sql);
            db.execute_batch(&format!("CREATE TABLE {name} {sql}; BEGIN"))?;
            Ok((db, format!("REPLACE INTO {name} VALUES (0{})", ", ?".repeat(check.columns.len()))))
        };
        let probes = table.checks.iter().map(probe).collect::<Result<_, _>>();
        Ok(RowJudge { table, probes: probes.map_err(internal)? })
    }

    /// The problem, if the row whose cells `cell_at` gives breaks the table's `check`th `CHECK`.
    pub fn judge<'c>(&self, check: usize, cell_at: impl Fn(usize) -> Cell<'c>) -> Option<Problem> {
        let (Check { sql, columns }, (db, write)) =
            (&self.table.checks[check], &self.probes[check]);
        let cells =
            rusqlite::params_from_iter(columns.iter().map(|&column| to_sql(cell_at(column))));
        let error = db.prepare_cached(write).and_then(|mut write| write.execute(cells)).err()?;
        let rule = sql.split_whitespace().collect::<Vec<_>>().join(" ");
        let message = match error.sqlite_error_code() {
            Some(ErrorCode::ConstraintViolation) => {
                let value = |&column: &usize| {
                    format!("{} is {}", self.table.columns[column].name, cell_at(column).quoted())
                };
                format!(
                    "the row breaks the rule `{rule}`: {}",
                    columns.iter().map(value).collect::<Vec<_>>().join(", ")
                )
            }
            _ => format!("the rule `{rule}` cannot be judged: {}", message(&error)),
        };
        Some(Problem::new(Code::FailedCheck, message))
    }
}
