//! Moves a server's rows to its clients, and their input to it, over QUIC. It runs no tick.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod client;
mod congestion;
mod credentials;
mod link;
mod messages;
mod port;
mod server;
mod tls;

pub use client::{Call, Client, Report};
pub use credentials::{Identity, JoinKey, Version, check_name};
pub use link::{Arrival, Closure, Link, PeerId, Reason, Traffic};
pub use messages::{Command, Header, Hello, MOST_CHOICES, Pick, Steering, decode, encode};
pub use port::{Port, Udp};
pub use server::{Applicant, Door, News, Server, Turn};

/// Words from the other end, made fit for a terminal.
fn printable(text: &str) -> String {
    text.chars().filter(|it| !it.is_control()).take(600).collect()
}

fn trouble(message: impl std::fmt::Display) -> rowcast_tables::Problem {
    rowcast_tables::Problem::new(rowcast_tables::Code::Online, message.to_string())
}
