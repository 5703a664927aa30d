//! The SQL under a game's `tables/`: its statements, and the sandbox in which they run.

mod guard;
mod scratch;
mod statement;

pub use guard::why_refused;
pub use scratch::{Effect, Scratch};
pub use statement::{Statement, statements, table_names_in};
