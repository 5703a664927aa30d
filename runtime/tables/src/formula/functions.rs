//! The operators and functions of formulas.

use super::{Answer, Node, Scope};
use crate::{Scrap, TableId};
use std::cmp::Ordering;
use std::ops::RangeInclusive;

/// In bytes. Joining makes no text longer than this.
pub const LONGEST_TEXT: usize = 20_000;

/// What only the interface can answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Text,
    HasText,
    Controls,
    Chosen,
    Listed,
    Offered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Or,
    And,
    Not,
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
    Join,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    If,
    First,
    Round,
    Floor,
    Ceiling,
    Abs,
    Min,
    Max,
    Fixed,
    Clock,
    Contains,
    Spawned,
    Count(TableId),
    Ask(Question),
}

/// Each with how many arguments it takes, and what they are.
pub const FUNCTIONS: [(&str, Function, RangeInclusive<usize>, &str); 18] = [
    ("if", Function::If, 2..=3, "test, value, other value"),
    ("first", Function::First, 1..=usize::MAX, "value, ..."),
    ("round", Function::Round, 1..=1, "number"),
    ("floor", Function::Floor, 1..=1, "number"),
    ("ceiling", Function::Ceiling, 1..=1, "number"),
    ("abs", Function::Abs, 1..=1, "number"),
    ("min", Function::Min, 2..=2, "number, number"),
    ("max", Function::Max, 2..=2, "number, number"),
    ("fixed", Function::Fixed, 2..=2, "number, decimals"),
    ("clock", Function::Clock, 1..=1, "seconds"),
    ("contains", Function::Contains, 2..=2, "text, part"),
    ("spawned", Function::Spawned, 1..=1, "'spawn'"),
    ("text", Function::Ask(Question::Text), 1..=2, "key, parameters"),
    ("has_text", Function::Ask(Question::HasText), 1..=1, "key"),
    ("controls", Function::Ask(Question::Controls), 1..=1, "input action"),
    ("chosen", Function::Ask(Question::Chosen), 1..=1, "'list'"),
    ("count", Function::Ask(Question::Listed), 1..=1, "table or 'list'"),
    ("offered", Function::Ask(Question::Offered), 1..=1, "reply"),
];

impl Function {
    pub(super) fn apply<'a>(self, given: &'a [Node], scope: &Scope<'a>) -> Answer<'a> {
        let info = scope.info;
        let at = |at: usize| given.get(at).map_or(Answer::Empty, |it| it.answer(scope));
        let is_equal = || at(0).plain(info).order(&at(1).plain(info)).is_eq();
        // Nothing counts as 0 beside a number, as it does in a spreadsheet.
        let compare = |holds: fn(Ordering) -> bool| match [at(0).plain(info), at(1).plain(info)] {
            [Answer::Text(a), Answer::Text(b)] => holds(str::cmp(&a, &b)).into(),
            both => {
                let [a, b] = both.map(|it| it.number(info).unwrap_or(0.0));
                a.partial_cmp(&b).is_some_and(holds).into()
            }
        };
        let number = |position| at(position).number(info).unwrap_or(0.0);
        let finite = |it: f64| if it.is_finite() { Answer::Number(it) } else { Answer::Empty };
        match self {
            Function::Or => (at(0).holds() || at(1).holds()).into(),
            Function::And => (at(0).holds() && at(1).holds()).into(),
            Function::Not => (!at(0).holds()).into(),
            Function::Equal => is_equal().into(),
            Function::Unequal => (!is_equal()).into(),
            Function::Below => compare(Ordering::is_lt),
            Function::AtMost => compare(Ordering::is_le),
            Function::Above => compare(Ordering::is_gt),
            Function::AtLeast => compare(Ordering::is_ge),
            Function::Join => match [at(0).text(info), at(1).text(info)] {
                [start, end] if start.len() + end.len() > LONGEST_TEXT => Answer::Text(start),
                [start, end] => {
                    let mut text = start.into_scrap();
                    text.push_str(&end);
                    text.into()
                }
            },
            Function::Add => finite(number(0) + number(1)),
            Function::Subtract => finite(number(0) - number(1)),
            Function::Multiply => finite(number(0) * number(1)),
            Function::Divide => finite(number(0) / number(1)),
            Function::Remainder => finite(number(0).rem_euclid(number(1))),
            Function::If => at(if at(0).holds() { 1 } else { 2 }),
            Function::First => {
                (0..given.len()).map(at).find(|it| *it != Answer::Empty).unwrap_or(Answer::Empty)
            }
            Function::Round => finite(number(0).round()),
            Function::Floor => finite(number(0).floor()),
            Function::Ceiling => finite(number(0).ceil()),
            Function::Abs => finite(number(0).abs()),
            Function::Min => finite(number(0).min(number(1))),
            Function::Max => finite(number(0).max(number(1))),
            Function::Fixed => {
                Scrap::of(format_args!("{:.1$}", number(0), (number(1) as usize).min(10))).into()
            }
            Function::Clock => {
                let seconds = number(0) as u64;
                Scrap::of(format_args!("{}:{:02}", seconds / 60, seconds % 60)).into()
            }
            Function::Contains => {
                let [text, part] = [0, 1].map(|it| Scrap::in_lower_case(&at(it).text(info)));
                text.contains(&**part).into()
            }
            Function::Spawned => spawned(&at(0).text(info), scope).unwrap_or(Answer::Empty),
            Function::Count(table) => Answer::Number(info.length(table) as f64),
            Function::Ask(question) => {
                scope.oracle.map_or(Answer::Empty, |it| it.answer(question, [at(0), at(1)], scope))
            }
        }
    }
}

/// The id of the oldest thing that a spawn made and that is still there, but for the dead.
fn spawned(key: &str, scope: &Scope<'_>) -> Option<Answer<'static>> {
    let (info, spawn) = (scope.info, Some(scope.info.content().spawns.find(key)?));
    let bodies = info.bodies.iter().filter(|it| it.spawn == spawn && it.died_at.is_none());
    let props = info.props.iter().filter(|it| it.spawn == spawn).map(|it| it.id.get());
    let pickups = info.pickups.iter().filter(|it| it.spawn == spawn).map(|it| it.id.get());
    let id = bodies.map(|it| it.id.get()).chain(props).chain(pickups).next()?;
    Some(Answer::Number(id as f64))
}
