//! Turns calamine's cells and merges into ours, and keeps its panics to itself.

use super::grid::{Budget, Grid, Merge};
use super::{Raw, damaged};
use crate::sheet::date;
use calamine::{Data, Dimensions};
use rowcast_tables::Problem;

/// calamine can panic on a damaged file.
pub fn contained<T>(read: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    rowcast_assets::contained(read).unwrap_or_else(|| Err(damaged("its reader failed")))
}

pub fn merges(blocks: &[Dimensions]) -> Vec<Merge> {
    let merge = |Dimensions { start, end }: &Dimensions| Merge {
        rows: start.0.saturating_add(1)..=end.0.saturating_add(1),
        columns: start.1..=end.1,
    };
    blocks.iter().map(merge).collect()
}

pub fn push(
    grid: &mut Grid,
    row: u32,
    column: u32,
    data: &Data,
    budget: &mut Budget,
) -> Result<(), Problem> {
    let text;
    let raw = match data {
        Data::Empty => return Ok(()),
        Data::Int(integer) => Raw::Number(*integer as f64),
        Data::Float(real) => Raw::Number(*real),
        Data::String(text) => Raw::Text(text.into()),
        Data::Bool(truth) => Raw::Truth(*truth),
        Data::Error(error) => {
            text = error.to_string();
            Raw::Error(&text)
        }
        Data::DateTime(moment) => {
            const LAST_DAY: f64 = 2_958_465.0;
            text = match moment.as_f64() {
                days if moment.is_duration() || !(1.0..=LAST_DAY).contains(&days) => {
                    date::of_seconds(days * 86_400.0)
                }
                days => {
                    let (year, month, day, ..) = moment.to_ymd_hms_milli();
                    date::tidy(&format!(
                        "{year:04}-{month:02}-{day:02} {}",
                        date::of_seconds((days.fract() * 86_400.0).min(86_399.999))
                    ))
                }
            };
            Raw::Date(&text)
        }
        Data::DateTimeIso(iso) | Data::DurationIso(iso) => {
            text = date::tidy(iso);
            Raw::Date(&text)
        }
    };
    grid.push(row, column, &raw, budget)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_readers_panic_becomes_a_problem() {
        let problem = super::contained::<()>(|| panic!("cut short")).unwrap_err();
        assert_eq!(problem.code, rowcast_tables::Code::Workbook);
    }
}
