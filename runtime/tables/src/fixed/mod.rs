//! The fixed tables: dense arrays in key order, read-only in play and shared by every world.

mod array;
mod content;
mod index;
mod loader;
mod table;
mod view;

pub use array::Array;
pub use content::Content;
pub use index::Index;
pub use loader::{Loader, Sink};
pub(crate) use table::FixedTable;
pub use table::{Link, Table};
pub use view::{ColumnView, ReferenceView};
