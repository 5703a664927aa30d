//! The master's side: it publishes each frame's rows, and its loop goes on while the nodes draw.

mod desk;
mod roster;

pub use desk::Given;
pub use roster::{Standing, Status};

use crate::messages::{
    Call, Frame, Id, Parcel, Reply, STANDING, Snapshot, TO_ALL, TO_MASTER, Word,
};
use crate::messages::{decode, encode, version};
use crate::{Key, Link, News, trouble};
use desk::{Desk, Errand};
use rowcast_tables::rows::Level;
use rowcast_tables::{Content, Feed, Information, Problem};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// More rows than this are fetched, so that no frame holds a link up for long.
const LARGEST_FRAME: usize = 256 << 10;
/// How long a parcel is kept that no new node will ask for.
const KEPT: Duration = Duration::from_secs(120);

const LOOK: Duration = Duration::from_millis(10);
/// How long screenshots wait for a node that is left out, and for any other.
const SHOOTING: [Duration; 2] = [Duration::from_secs(8), Duration::from_secs(60)];

/// All that a node needs besides rows.
pub struct Basis<'a> {
    pub content: Arc<Content>,
    /// A pack that loads as that content.
    pub pack: Arc<[u8]>,
    pub rig: Arc<[u8]>,
    pub nodes: &'a [&'a str],
    pub deadline: Duration,
}

pub struct Master {
    pub address: SocketAddr,
    desk: Arc<Desk>,
    clerk: Option<(Sender<Errand>, JoinHandle<()>)>,
    feed: Feed,
    basis: [Parcel; 2],
    /// Whether the next frame starts afresh.
    is_new: bool,
    level: Option<rowcast_tables::Id<Level>>,
    rows: Vec<u8>,
    /// The number of the newest, from 1; and the bytes of them all, and of the newest.
    pub frames: u64,
    pub bytes: [u64; 2],
}

impl Master {
    /// `build` tells one Rowcast from another.
    pub fn listen(
        address: SocketAddr,
        key: &Key,
        build: &str,
        basis: Basis<'_>,
    ) -> Result<Master, Problem> {
        let (mut link, address) = Link::listen(address, key)?;
        let (desk, (post, errands)) = (Arc::new(Desk::new(link.outlet(TO_ALL)?)), channel());
        let mut master = Master {
            address,
            desk: desk.clone(),
            clerk: None,
            feed: Feed::new(basis.content.clone())?,
            basis: [Parcel::of(&[]); 2],
            is_new: true,
            level: None,
            rows: Vec::new(),
            frames: 0,
            bytes: [0; 2],
        };
        master.rebase(basis)?;
        let (own, called, missed) = (desk.clone(), post.clone(), post.clone());
        link.miss(&format!("{STANDING}*"), move |it| drop(missed.send(Errand::Gone(it.into()))))?;
        link.hear(TO_MASTER, move |bytes| match decode::<(Id, Call)>(bytes) {
            Some(((id, Call::Drawn { number, sent_at, busy, is_dark }), _)) => {
                own.drawn(id, number, sent_at, busy, is_dark)
            }
            Some(((id, call), tail)) => drop(called.send(Errand::Call(id, call, tail.into()))),
            None => {}
        })?;
        link.stand(TO_MASTER)?;
        let (key, version) = (key.clone(), version(build));
        let clerk = std::thread::Builder::new()
            .spawn(move || desk.serve(&errands, &link, (&key, &version)));
        master.clerk =
            Some((post, clerk.map_err(|it| trouble(format!("cannot start a thread: {it}")))?));
        Ok(master)
    }

    /// All nodes change over with the next frame, which waits until they can.
    pub fn rebase(&mut self, basis: Basis<'_>) -> Result<(), Problem> {
        self.settle();
        (self.feed, self.is_new) = (Feed::new(basis.content)?, true);
        let parcels = [basis.pack, basis.rig].map(|it| (Parcel::of(&it), it, Duration::MAX));
        self.basis = parcels.each_ref().map(|it| it.0);
        let mut state = self.desk.state();
        state.parcels.retain(|it| it.2 != Duration::MAX);
        state.parcels.extend(parcels);
        let unseated = state.roster.set_nodes(basis.nodes, basis.deadline);
        drop(state);
        let refusal = Word::Refusal("the rig no longer has this node".into(), true);
        unseated.into_iter().for_each(|it| self.desk.say(it, &refusal, &[]));
        Ok(())
    }

    /// Waits until the nodes have been told to present the newest frame. Those that are late by
    /// the deadline are left out.
    pub fn settle(&self) {
        let mut state = self.desk.state();
        while let Some(due) = state.roster.due() {
            let now = self.desk.now();
            if now >= due {
                state.roster.leave_out_the_late(now);
                return self.desk.release(state);
            }
            // The first node to finish brings the deadline nearer.
            state = self.desk.wait(state, (due - now).min(LOOK));
        }
    }

    /// Sends what has changed once the last frame is settled, and does not wait for this one.
    /// `info` must be of the basis's content.
    pub fn publish(&mut self, info: &Information) -> Result<(), Problem> {
        let mut rows = std::mem::take(&mut self.rows);
        rows.clear();
        self.feed.next(info, &mut rows);
        self.settle();
        self.frames += 1;
        let (is_new, now) = (std::mem::take(&mut self.is_new), self.desk.now());
        let is_elsewhere = std::mem::replace(&mut self.level, info.progress.level) != self.level;
        let mut state = self.desk.state();
        state.roster.open_round(
            self.frames,
            is_new || is_elsewhere || rows.len() > LARGEST_FRAME,
            now,
        );
        let newcomers = state
            .roster
            .seats
            .iter_mut()
            .filter_map(|it| it.id.filter(|_| std::mem::take(&mut it.needs_start)));
        let newcomers: Vec<_> = newcomers.filter(|_| !is_new).collect();
        drop(state);

        if !newcomers.is_empty() {
            let whole = self.feed.whole()?;
            let (word, tail) = self.frame(true, &whole, now);
            newcomers.into_iter().for_each(|it| self.desk.say(it, &word, tail));
        }
        let (word, tail) = self.frame(is_new, &rows, now);
        let message = encode(&word, tail);
        let bytes = (message.len() + rows.len() - tail.len()) as u64;
        self.bytes = [self.bytes[0] + bytes, bytes];
        self.desk.all.put(message);
        self.desk.release(self.desk.state());
        self.rows = rows;
        Ok(())
    }

    fn frame<'a>(&self, is_start: bool, rows: &'a [u8], now: Duration) -> (Word, &'a [u8]) {
        let parcel = (rows.len() > LARGEST_FRAME).then(|| Parcel::of(rows));
        if let Some(parcel) = parcel {
            self.desk.state().keep(parcel, rows.into(), now + KEPT);
        }
        let (sent_at, start) = (now.as_micros() as u64, is_start.then_some(self.basis));
        (
            Word::Frame(Frame { number: self.frames, sent_at, start, rows: parcel }),
            if parcel.is_some() { &[] } else { rows },
        )
    }

    pub fn statuses(&self) -> Vec<Status> {
        self.desk.state().roster.seats.iter().map(|it| it.status.clone()).collect()
    }

    pub fn news(&self) -> Vec<News> {
        std::mem::take(&mut self.desk.state().roster.news)
    }

    pub fn orders(&self) -> Vec<Given> {
        std::mem::take(&mut self.desk.state().orders)
    }

    pub fn answer(&self, given: &Given, reply: Reply) {
        let Some(from) = given.from else {
            return;
        };
        for (name, png) in &reply.snapshots {
            self.desk.say(from, &Word::Snapshot(name.clone()), png);
        }
        self.desk.say(from, &Word::Answer(reply.text), &[]);
    }

    /// Has each node that is there draw its channels from these rows, and send the pictures. It
    /// waits a while even for those that are left out.
    pub fn photograph(&mut self, info: &Information) -> Result<Vec<Snapshot>, Problem> {
        let (first, start) = (self.frames + 1, Instant::now());
        let lags = |it: &Status| it.standing != Standing::Absent && it.drawn < first;
        let may_come = |seat: &roster::Seat, now, start: Instant| match seat.status.standing {
            Standing::LeftOut => start.elapsed() < SHOOTING[0],
            _ => start.elapsed() < SHOOTING[1] && !seat.is_hung(now),
        };
        let is_behind = |desk: &Desk| {
            let state = desk.state();
            state.roster.seats.iter().any(|it| lags(&it.status) && may_come(it, desk.now(), start))
        };
        while self.frames < first || is_behind(&self.desk) {
            self.publish(info)?;
            self.settle();
            std::thread::sleep(LOOK);
        }
        let mut state = self.desk.state();
        let ids: Vec<_> = state
            .roster
            .seats
            .iter()
            .filter(|it| !lags(&it.status))
            .filter_map(|it| it.id)
            .collect();
        (state.shooting, state.snapshots) = (ids.clone(), Vec::new());
        drop(state);
        ids.into_iter().for_each(|it| self.desk.say(it, &Word::Shoot, &[]));
        let (mut state, start) = (self.desk.state(), Instant::now());
        let is_awaited = |state: &desk::State| {
            let owes = |it: &roster::Seat| it.id.is_some_and(|it| state.shooting.contains(&it));
            state.roster.seats.iter().any(|it| owes(it) && may_come(it, self.desk.now(), start))
        };
        while is_awaited(&state) {
            state = self.desk.wait(state, LOOK);
        }
        state.shooting.clear();
        Ok(std::mem::take(&mut state.snapshots))
    }
}

impl Drop for Master {
    fn drop(&mut self) {
        if let Some((post, clerk)) = self.clerk.take() {
            self.settle();
            post.send(Errand::Stop).ok();
            clerk.join().ok();
        }
    }
}
