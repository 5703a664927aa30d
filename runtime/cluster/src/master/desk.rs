//! Answers a master's callers, off its loop: the barrier on the network's own threads, and all else
//! on one more.

use super::roster::{Roster, Standing};
use crate::messages::{
    BEAT, Call, Id, Order, PIECE_BYTES, Parcel, STANDING, Snapshot, TO_ONE, Word,
};
use crate::messages::{encode, mismatch};
use crate::{Key, Link, News, Outlet};
use std::collections::HashMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Of orders that wait, and of news that nobody has taken.
const MOST_WAITING: usize = 256;
/// In bytes.
const MOST_KEPT_ROWS: u64 = 128 << 20;

/// An order, and who waits for its answer.
pub struct Given {
    pub order: Order,
    pub bytes: Vec<u8>,
    pub(super) from: Option<Id>,
}

#[derive(Default)]
pub struct State {
    pub roster: Roster,
    /// Each with the time after which it is dropped.
    pub parcels: Vec<(Parcel, Arc<[u8]>, Duration)>,
    pub orders: Vec<Given>,
    /// The nodes that are taking pictures, and those that have come.
    pub shooting: Vec<Id>,
    pub snapshots: Vec<Snapshot>,
    /// The last refusal, which is not told twice running.
    refused: String,
}

impl State {
    /// The oldest rows make room.
    pub fn keep(&mut self, parcel: Parcel, bytes: Arc<[u8]>, until: Duration) {
        let mut kept = 0;
        self.parcels.insert(0, (parcel, bytes, until));
        self.parcels.retain(|it| {
            let is_kept = it.2 == Duration::MAX || kept < MOST_KEPT_ROWS;
            kept += if it.2 == Duration::MAX { 0 } else { it.0.length };
            is_kept
        });
    }
}

pub enum Errand {
    Call(Id, Call, Vec<u8>),
    Gone(String),
    Stop,
}

pub struct Desk {
    state: Mutex<State>,
    /// Rings when a round ends, and when a node has taken its pictures.
    bell: Condvar,
    pub all: Outlet,
    outlets: Mutex<HashMap<Id, Arc<Outlet>>>,
    start: Instant,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Desk {
    pub fn new(all: Outlet) -> Desk {
        let (state, bell, outlets) = Default::default();
        Desk { state, bell, all, outlets, start: Instant::now() }
    }

    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }

    pub fn wait<'a>(&self, state: MutexGuard<'a, State>, time: Duration) -> MutexGuard<'a, State> {
        self.bell.wait_timeout(state, time).unwrap_or_else(PoisonError::into_inner).0
    }

    pub fn say(&self, to: Id, word: &Word, tail: &[u8]) {
        let outlet = locked(&self.outlets).get(&to).cloned();
        outlet.inspect(|it| it.put(encode(word, tail)));
    }

    /// Lets the nodes present, if the round waits for nobody.
    pub fn release(&self, mut state: MutexGuard<'_, State>) {
        if let Some(number) = state.roster.close_round() {
            drop(state);
            self.all.put(encode(&Word::Swap(number), &[]));
            self.bell.notify_all();
        }
    }

    /// Times are in microseconds.
    pub fn drawn(&self, id: Id, number: u64, sent_at: u64, busy: u32, is_dark: bool) {
        let (mut state, now) = (self.state(), self.now());
        let times = [
            Duration::from_micros(busy.into()),
            now.saturating_sub(Duration::from_micros(sent_at)),
        ];
        state.roster.seat(id, now).into_iter().for_each(|it| it.status.is_dark = is_dark);
        state.roster.drawn(id, number, times, now);
        self.release(state);
    }

    pub fn serve(&self, errands: &Receiver<Errand>, link: &Link, (key, version): (&Key, &str)) {
        let mut beat_at = Instant::now();
        loop {
            match errands.recv_timeout(BEAT.saturating_sub(beat_at.elapsed())) {
                Ok(Errand::Call(id, Call::Hello, _)) => {
                    if !locked(&self.outlets).contains_key(&id)
                        && let Ok(outlet) = link.outlet(&id.under(TO_ONE))
                    {
                        locked(&self.outlets).insert(id, outlet.into());
                    }
                    self.say(
                        id,
                        &Word::Proof { proof: key.proof(&id.0).into(), version: version.into() },
                        &[],
                    );
                }
                Ok(Errand::Call(id, Call::Join { version: theirs, name }, _)) => {
                    self.seat(id, &name, [version, &theirs])
                }
                Ok(Errand::Call(id, call, bytes)) => self.take(id, call, bytes),
                Ok(Errand::Gone(name)) => {
                    locked(&self.outlets).retain(|id, _| id.under(STANDING) != name);
                    let mut state = self.state();
                    state.roster.leave(|id| id.under(STANDING) == name);
                    self.release(state);
                }
                Ok(Errand::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if beat_at.elapsed() >= BEAT {
                let outlets = Vec::from_iter(locked(&self.outlets).values().cloned());
                outlets.iter().for_each(|it| it.put(encode(&Word::Beat, &[])));
                beat_at = Instant::now();
                let mut state = self.state();
                state.parcels.retain(|it| it.2 > self.now());
                state.roster.news.truncate(MOST_WAITING);
            }
        }
    }

    fn seat(&self, id: Id, name: &str, [own, theirs]: [&str; 2]) {
        let mut state = self.state();
        let (problem, passes) = match (own == theirs)
            .then(|| state.roster.join(id, name, self.now()))
        {
            Some(Ok(displaced)) => {
                drop(state);
                let refusal = Word::Refusal("another node has taken this one's name".into(), true);
                return displaced.into_iter().for_each(|it| self.say(it, &refusal, &[]));
            }
            Some(Err((why, passes))) => (crate::trouble(why), passes),
            None => (mismatch(own, (&format!("node {name:?}"), theirs)), false),
        };
        let why = problem.message.clone();
        if std::mem::replace(&mut state.refused, why.clone()) != why {
            state.roster.news.push(News::Trouble(problem.warning()));
        }
        drop(state);
        self.say(id, &Word::Refusal(why, passes), &[]);
    }

    fn take(&self, id: Id, call: Call, bytes: Vec<u8>) {
        let (mut state, now) = (self.state(), self.now());
        match call {
            Call::Want { parcel, offset } => {
                let whole = state.parcels.iter().find(|it| it.0 == parcel).map(|it| it.1.clone());
                if let Some(seat) = state.roster.seat(id, now)
                    && matches!(seat.status.standing, Standing::Joining | Standing::Fetching(_))
                {
                    let done =
                        offset.saturating_add(PIECE_BYTES as u64) as f64 / parcel.length as f64;
                    seat.status.standing = if done < 1.0 {
                        Standing::Fetching((done * 100.0) as u8)
                    } else {
                        Standing::Joining
                    };
                }
                drop(state);
                let rest =
                    whole.as_ref().and_then(|it| it.get(offset as usize..)).unwrap_or_default();
                return self.say(
                    id,
                    &Word::Piece { hash: parcel.hash, offset },
                    &rest[..rest.len().min(PIECE_BYTES)],
                );
            }
            Call::Lost(why) => state.roster.lose(id, &why, now),
            Call::Trouble(what) => state.roster.hear_trouble(id, &what, now),
            Call::Snapshot(name) if state.shooting.contains(&id) => {
                state.snapshots.push((name, bytes))
            }
            Call::Shot => {
                state.shooting.retain(|&it| it != id);
                self.bell.notify_all();
            }
            Call::Order { .. } if state.orders.len() >= MOST_WAITING => {
                drop(state);
                return self.say(id, &Word::Answer(Err("too many orders are waiting".into())), &[]);
            }
            Call::Order { order, wants_answer } => {
                state.orders.retain(|it| wants_answer || it.from.is_some());
                state.orders.push(Given { order, bytes, from: wants_answer.then_some(id) });
            }
            _ => {}
        }
        self.release(state);
    }
}
