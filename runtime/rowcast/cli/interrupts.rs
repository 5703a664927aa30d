//! Ctrl+C and the system's request to stop.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The first Ctrl+C ends the run in good order, with its files written. A second ends it at once.
pub fn catch_interrupts() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // Where a signal cannot be caught, it ends the process as it would any other.
        signal_hook::flag::register_conditional_default(signal, interrupted.clone()).ok();
        signal_hook::flag::register(signal, interrupted.clone()).ok();
    }
    interrupted
}
