//! Moves a master's rows and content to its render nodes, and holds their barrier. It knows neither
//! what a rig is nor how to draw.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod caller;
#[cfg(feature = "zenoh")]
mod certificates;
mod key;
#[cfg_attr(not(feature = "zenoh"), path = "no_link.rs")]
mod link;
mod master;
mod messages;
mod node;
mod operator;

pub use caller::Address;
pub use key::Key;
pub use link::{Link, Outlet};
pub use master::{Basis, Given, Master, Standing, Status};
pub use messages::{Order, Reply, Snapshot, TO_ALL, TO_MASTER};
pub use node::{Node, NodeOptions, Stage, Step};
pub use operator::Operator;

/// Something for the operator to read.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Note(String),
    Trouble(rowcast_tables::Problem),
}

fn trouble(message: impl Into<String>) -> rowcast_tables::Problem {
    rowcast_tables::Problem::new(rowcast_tables::Code::Cluster, message)
}
