//! The panels round the viewport.

mod console;
mod dialogs;
mod inspector;
mod lists;
mod problems;
mod table;

pub use console::Console;
pub use dialogs::{Leaving, clash, leaving, offer};
pub use inspector::Inspector;
pub use lists::{Lists, table_names};
pub use problems::problems;
pub use table::Table;
