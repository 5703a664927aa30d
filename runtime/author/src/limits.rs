//! The bounds on a game's sources. `docs/limits.md` states them.

use rowcast_tables::{Code, Problem};
use std::time::Duration;

pub const MOST_FILE_BYTES: u64 = 512 << 20;
pub const MOST_UNPACKED_BYTES: u64 = 2 << 30;
pub const MOST_COLUMNS: usize = 16_384;
pub const MOST_CELL_BYTES: usize = 1 << 20;
pub const MOST_ROWS: usize = 10_000_000;
/// Of one table's cells, or of the text in one workbook or database.
pub const MOST_HELD_BYTES: usize = 2 << 30;
/// Filled cells in one workbook or database.
pub const MOST_CELLS: usize = 50_000_000;
/// The rows that prefabs and named empties add to a game.
pub const MOST_COPIED_ROWS: usize = 2_000_000;
/// Prefabs within prefabs.
pub const DEEPEST_PREFAB: usize = 16;
/// Of all the statements of a build together.
pub const LONGEST_SQL_TIME: Duration = Duration::from_secs(120);

pub fn over(message: impl Into<String>) -> Problem {
    Problem::new(Code::Limit, message)
}
