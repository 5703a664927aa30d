//! An operator's side: it gives a master orders.

use crate::caller::Caller;
use crate::messages::{BEAT, Call, Order, Reply, Word, mismatch, version};
use crate::{Address, Key, trouble};
use rowcast_tables::Problem;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(300);

pub struct Operator(Caller);

impl Operator {
    /// `build` tells one Rowcast from another.
    pub fn connect(address: &Address, key: &Key, build: &str) -> Result<Operator, Problem> {
        let (caller, own) = (Caller::dial(address, key, false)?, version(build));
        match caller.version == own {
            true => Ok(Operator(caller)),
            false => Err(mismatch(&caller.version, ("this program", &own))),
        }
    }

    /// Waits until the order has been carried out, and so have all before it.
    pub fn ask(&self, order: Order, bytes: &[u8]) -> Result<Reply, Problem> {
        self.0.call(Call::Order { order, wants_answer: true }, bytes);
        let (start, mut snapshots) = (Instant::now(), Vec::new());
        while start.elapsed() < PATIENCE {
            match self.0.next(BEAT) {
                Some((Word::Snapshot(name), png)) => snapshots.push((name, png)),
                Some((Word::Answer(text), _)) => return Ok(Reply { text, snapshots }),
                None if self.0.is_cut_off() => break,
                _ => {}
            }
        }
        Err(trouble("the master did not answer"))
    }

    /// It does not wait, and the next such order takes its place if it is yet to be carried out.
    pub fn tell(&self, order: Order) -> Result<(), Problem> {
        self.0.call(Call::Order { order, wants_answer: false }, &[]);
        if self.0.is_cut_off() { Err(trouble("the master has gone")) } else { Ok(()) }
    }
}
