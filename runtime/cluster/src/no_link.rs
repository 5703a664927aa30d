//! Takes the place of `link.rs` in a build with no network.

use crate::{Key, trouble};
use rowcast_tables::Problem;
use std::net::SocketAddr;

/// Neither can be made.
pub struct Link(());

pub struct Outlet(());

fn absent<T>() -> Result<T, Problem> {
    let problem = trouble("this Rowcast was built without its `cluster` feature");
    Err(problem.help("build it again without --no-default-features"))
}

impl Link {
    pub fn listen(_: SocketAddr, _: &Key) -> Result<(Link, SocketAddr), Problem> {
        absent()
    }

    pub fn connect(_: SocketAddr, _: &Key) -> Result<Link, Problem> {
        absent()
    }

    pub fn hear(&self, _: &str, _: impl Fn(&[u8])) -> Result<(), Problem> {
        absent()
    }

    pub fn outlet(&self, _: &str) -> Result<Outlet, Problem> {
        absent()
    }

    pub(crate) fn stand(&mut self, _: &str) -> Result<(), Problem> {
        absent()
    }

    pub(crate) fn miss(&self, _: &str, _: impl Fn(&str)) -> Result<(), Problem> {
        absent()
    }
}

impl Outlet {
    pub fn put(&self, _: Vec<u8>) {}
}
