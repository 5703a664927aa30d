//! INFORMATION: everything that changes in play, and the one mechanism that dumps, diffs, applies
//! and hashes it.

mod apply;
mod book;
mod bytes;
mod delta;
mod diff;
mod editing;
mod events;
mod feed;
mod history;
mod information;
mod ledger;
mod own_row;
mod reading;
mod recency;
mod rows;
mod snapshot;
mod table;
mod wire;

pub use diff::{Audience, Change, Cursor, Diff, Dump, Sheet};
pub use editing::Sweeper;
pub use events::EventCursor;
pub use feed::{Feed, Follower};
pub use information::Information;
pub use ledger::{Ledger, Projection};
pub use rows::{NotFinite, Rows, Single};
pub use snapshot::Snapshot;
pub(crate) use table::InfoTable;
