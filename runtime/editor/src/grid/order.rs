//! Which rows a grid shows, in what order, and how wide their columns start.

use super::{Grid, Rows};
use rowcast_tables::{Cell, nearest};
use std::cmp::Ordering;

/// In points.
const LETTER: f32 = 7.4;

/// One word of a filter.
enum Test {
    /// In lower case. Any cell may hold it.
    Holds(String),
    /// A column, the ways in which its cell may compare, and with what.
    Compares(usize, &'static [Ordering], String),
}

impl Test {
    fn of(word: &str, rows: &dyn Rows) -> Test {
        use Ordering::{Equal, Greater, Less};
        let signs: [(_, &[_]); 7] = [
            ("<>", &[Less, Greater]),
            ("!=", &[Less, Greater]),
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("=", &[Equal]),
            ("<", &[Less]),
            (">", &[Greater]),
        ];
        let comparison = signs.into_iter().find_map(|(sign, ways)| {
            let ((name, value), names) =
                (word.split_once(sign)?, (0..rows.width()).map(|it| rows.heading(it)));
            let name = names
                .clone()
                .find(|it| it.eq_ignore_ascii_case(name))
                .or_else(|| nearest(name, names.clone()))?;
            Some(Test::Compares(
                names.clone().position(|it| it == name)?,
                ways,
                value.to_lowercase(),
            ))
        });
        comparison.unwrap_or_else(|| Test::Holds(word.to_lowercase()))
    }

    fn passes(&self, rows: &dyn Rows, row: usize) -> bool {
        match self {
            Test::Holds(word) => (0..rows.width()).any(|column| match rows.cell(row, column) {
                Cell::Text(text) if text.is_ascii() => text
                    .as_bytes()
                    .windows(word.len())
                    .any(|it| it.eq_ignore_ascii_case(word.as_bytes())),
                Cell::Text(text) => text.to_lowercase().contains(word),
                number => {
                    word.ends_with(|it: char| it.is_ascii_digit())
                        && number.to_string().contains(word)
                }
            }),
            Test::Compares(column, ways, value) => {
                match (rows.cell(row, *column), value.parse::<f64>()) {
                    (Cell::Null, Ok(_)) => ways.len() == 2 && !ways.contains(&Ordering::Equal),
                    (cell @ (Cell::Integer(_) | Cell::Real(_)), Ok(number)) => {
                        cell.as_number().is_some_and(|it| ways.contains(&it.total_cmp(&number)))
                    }
                    _ => ways.contains(&rows.text(row, *column).to_lowercase().cmp(value)),
                }
            }
        }
    }
}

impl Grid {
    /// Whether the filter or the sorting has changed since it was last given rows.
    pub fn is_stale(&self) -> bool {
        self.listed.as_ref().is_none_or(|it| it.0 != self.filter || it.1 != self.sort)
    }

    /// `all` are in the order that they have while nothing is sorted.
    pub fn list(&mut self, rows: &dyn Rows, mut all: Vec<u32>) {
        let wanted = |column| {
            let letters = all
                .iter()
                .take(100)
                .chain(all.last())
                .map(|&it| rows.text(it as usize, column).chars().take(34).count());
            letters.max().unwrap_or(0).max(rows.heading(column).chars().count() + 1).max(4) as f32
                * LETTER
                + 14.0
        };
        if self.widths.len() != rows.width() || self.order.is_empty() {
            self.widths = (0..rows.width()).map(wanted).collect();
        }
        let tests = Vec::from_iter(self.filter.split_whitespace().map(|it| Test::of(it, rows)));
        all.retain(|&row| tests.iter().all(|it| it.passes(rows, row as usize)));
        self.sort.take_if(|it| it.0 >= rows.width());
        if let Some((column, descends)) = self.sort {
            let mut cells =
                Vec::from_iter(all.iter().map(|&it| (rows.cell(it as usize, column), it)));
            let compare = |a: Cell<'_>, b: Cell<'_>| {
                a.as_number()
                    .zip(b.as_number())
                    .map_or(Ordering::Equal, |(a, b)| a.total_cmp(&b))
                    .then(a.cmp(&b))
            };
            cells.sort_by(|a, b| if descends { compare(b.0, a.0) } else { compare(a.0, b.0) });
            all = cells.into_iter().map(|it| it.1).collect();
        }
        let (is_new, ends) =
            (self.is_stale(), [all.len(), rows.width()].map(|it| it.saturating_sub(1)));
        (self.order, self.listed) = (all, Some((self.filter.clone(), self.sort)));
        [self.cursor, self.anchor] =
            [self.cursor, self.anchor].map(|it| [it[0].min(ends[0]), it[1].min(ends[1])]);
        if is_new {
            self.place([0, self.cursor[1]], false);
        }
    }
}
