//! Tells one run of a world from another, so that a reader's cursor is never taken to mean a place
//! in the wrong one.

use std::sync::Arc;

/// Begins anew when a world is made, loaded, copied or set back.
#[derive(Clone, Debug)]
pub(super) struct History(Arc<i64>);

impl History {
    pub fn new(first_id: i64) -> History {
        History(Arc::new(first_id))
    }

    /// Lower ids were given out before it began.
    pub fn first_id(&self) -> i64 {
        *self.0
    }

    /// Whether `known` was another history, or none. It is this one afterwards.
    pub fn replaces(&self, known: &mut Option<History>) -> bool {
        known.replace(self.clone()).is_none_or(|known| !Arc::ptr_eq(&known.0, &self.0))
    }
}
