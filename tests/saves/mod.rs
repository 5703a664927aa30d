//! Saves: exact when nothing has changed, whole when something has, and never half written.

mod damage;
#[cfg(target_os = "linux")]
mod failures;
mod migrations;
mod resuming;
