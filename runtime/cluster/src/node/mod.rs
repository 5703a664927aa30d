//! A render node's side: it finds its master, again and again, and keeps a copy of its rows.

mod fetching;

use crate::caller::{Caller, Message};
use crate::messages::{Call, Frame, Parcel, Snapshot, Word, mismatch, version};
use crate::{Address, Key, News, trouble};
use rowcast_tables::{Content, Follower, Information, Problem};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// No call waits longer without a word, so that windows stay alive.
const GLANCE: Duration = Duration::from_millis(50);
const REDIAL: Duration = Duration::from_millis(700);
const AFTER_FAILURE: Duration = Duration::from_secs(2);
/// A node that is behind takes frames for at most so long before it draws one.
const CATCH_UP: Duration = Duration::from_millis(100);

pub struct NodeOptions {
    pub master: Address,
    pub key: Key,
    pub name: String,
    /// Tells one Rowcast from another.
    pub build: String,
    pub cache: PathBuf,
}

/// What a node needs of the program round it.
pub trait Stage {
    fn open_pack(&mut self, path: &Path) -> Result<Arc<Content>, Problem>;
    fn open_rig(&mut self, bundle: &[u8]) -> Result<(), Problem>;
    fn tell(&mut self, news: News);
    fn is_interrupted(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Idle,
    /// The rows are those of this frame. `Node::drawn` must follow.
    Draw(u64),
    /// `Node::shot` must follow.
    Shoot,
}

pub struct Node {
    options: NodeOptions,
    caller: Option<Caller>,
    next_dial: Instant,
    /// The last thing that went wrong, which is not told twice running.
    told: Option<Problem>,
    has_joined: bool,
    /// How often running it has failed to open what it was sent.
    failures: u32,
    /// What the stage has open.
    pack: Option<(Parcel, Arc<Content>)>,
    rig: Option<Parcel>,
    /// None while it waits for all the rows.
    pub follower: Option<Box<Follower>>,
    /// The frame that the rows are of, when it came, and whether that has been drawn.
    frame: Option<(Frame, Instant, bool)>,
    /// The newest frame that may be presented.
    swapped: u64,
    held_back: Option<Message>,
}

impl Node {
    pub fn new(options: NodeOptions) -> Node {
        Node {
            options,
            caller: None,
            next_dial: Instant::now(),
            told: None,
            has_joined: false,
            failures: 0,
            pack: None,
            rig: None,
            follower: None,
            frame: None,
            swapped: 0,
            held_back: None,
        }
    }

    pub fn info(&self) -> Option<&Information> {
        self.follower.as_ref().map(|it| &it.info)
    }

    /// Waits a moment for something to do. It fails only if the first master that it meets will
    /// never take it.
    pub fn next(&mut self, stage: &mut dyn Stage) -> Result<Step, Problem> {
        if self.caller.is_none() {
            return self.dial(stage).map(|()| Step::Idle);
        }
        let mut first_came = None::<Instant>;
        while first_came.is_none_or(|it| it.elapsed() < CATCH_UP) {
            let patience = if self.undrawn().is_some() { Duration::ZERO } else { GLANCE };
            match self.message(patience) {
                Some((Word::Frame(frame), rows)) => self.take(frame, &rows, stage),
                Some((Word::Swap(number), _)) => self.swapped = self.swapped.max(number),
                Some(shoot @ (Word::Shoot, _)) if self.undrawn().is_some() => {
                    self.held_back = Some(shoot);
                    break;
                }
                Some((Word::Shoot, _)) => return Ok(Step::Shoot),
                Some((Word::Refusal(why, passes), _)) => {
                    self.be_refused(trouble(why), passes, stage)?
                }
                Some(_) => {}
                None => break,
            }
            first_came.get_or_insert_with(Instant::now);
        }
        if self.caller.as_ref().is_some_and(Caller::is_cut_off) {
            self.hang_up(
                trouble("the master has gone; the last picture stays until one comes"),
                Duration::ZERO,
                stage,
            );
        }
        Ok(self.undrawn().map_or(Step::Idle, Step::Draw))
    }

    fn undrawn(&self) -> Option<u64> {
        self.frame.filter(|it| !it.2 && self.follower.is_some()).map(|it| it.0.number)
    }

    fn message(&mut self, patience: Duration) -> Option<Message> {
        self.held_back.take().or_else(|| self.caller.as_ref()?.next(patience))
    }

    fn call(&self, call: Call, tail: &[u8]) {
        self.caller.iter().for_each(|it| it.call(call.clone(), tail));
    }

    fn dial(&mut self, stage: &mut dyn Stage) -> Result<(), Problem> {
        if let Some(left) = self.next_dial.checked_duration_since(Instant::now()) {
            std::thread::sleep(left.min(GLANCE));
            return Ok(());
        }
        let NodeOptions { master, key, name, build, .. } = &self.options;
        let caller = match Caller::dial(master, key, true) {
            Ok(caller) => caller,
            Err(problem) => {
                self.failures = 0;
                return self.be_refused(problem, true, stage);
            }
        };
        caller.call(Call::Join { version: version(build), name: name.clone() }, &[]);
        let wrong = (caller.version != version(build))
            .then(|| mismatch(&caller.version, ("this node", &version(build))));
        // The master's refusal shows that it has heard, and so can tell its own operator.
        while wrong.is_some()
            && caller.next(AFTER_FAILURE).is_some_and(|it| !matches!(it.0, Word::Refusal(..)))
            && !caller.is_cut_off()
        {}
        self.caller = Some(caller);
        wrong.map_or(Ok(()), |it| self.be_refused(it, false, stage))
    }

    fn be_refused(
        &mut self,
        why: Problem,
        passes: bool,
        stage: &mut dyn Stage,
    ) -> Result<(), Problem> {
        if !passes && !self.has_joined {
            return Err(why);
        }
        self.hang_up(why, if passes { REDIAL } else { AFTER_FAILURE }, stage);
        Ok(())
    }

    fn hang_up(&mut self, why: Problem, pause: Duration, stage: &mut dyn Stage) {
        (self.caller, self.follower, self.frame, self.held_back) = (None, None, None, None);
        (self.swapped, self.next_dial) = (0, Instant::now() + pause);
        self.complain(why, stage);
    }

    /// It pauses twice as long each time, as a new try may mean fetching everything again.
    fn give_up(&mut self, problem: Problem, stage: &mut dyn Stage) {
        // This master may not be the one that was told before.
        self.told = None;
        self.complain(problem.clone(), stage);
        self.hang_up(problem, AFTER_FAILURE * (1 << self.failures.min(3)), stage);
        self.failures += 1;
    }

    /// Tells its own operator and the master's.
    pub fn complain(&mut self, problem: Problem, stage: &mut dyn Stage) {
        if self.told.as_ref() != Some(&problem) {
            let place = Some(problem.place.to_string()).filter(|it| !it.is_empty());
            let words = [Some(problem.message.clone()), place, problem.help.clone()];
            self.call(Call::Trouble(Vec::from_iter(words.into_iter().flatten()).join("; ")), &[]);
            stage.tell(News::Trouble(self.told.insert(problem).clone().warning()));
        }
    }

    fn take(&mut self, frame: Frame, rows: &[u8], stage: &mut dyn Stage) {
        let came_at = Instant::now();
        let follows = self.frame.is_some_and(|it| it.0.number.wrapping_add(1) == frame.number);
        let follower = match (frame.start, self.follower.take()) {
            (Some(start), _) => match self.open(start, stage) {
                Ok(follower) => follower,
                Err(problem) => return self.give_up(problem, stage),
            },
            (None, Some(follower)) if follows => follower,
            (None, Some(follower)) if self.frame.is_some_and(|it| it.0.number == frame.number) => {
                // It has had this frame whole.
                return self.follower = Some(follower);
            }
            (None, Some(_)) => return self.call(Call::Lost("it fell too far behind".into()), &[]),
            (None, None) => return,
        };
        let fetched = frame
            .rows
            .zip(self.caller.as_ref())
            .map(|(it, caller)| fetching::fetch(caller, it, stage));
        match fetched
            .transpose()
            .and_then(|fetched| follower.take(fetched.as_deref().unwrap_or(rows)))
        {
            Ok(follower) => {
                (self.follower, self.frame) = (Some(follower), Some((frame, came_at, false)));
                self.failures = 0;
            }
            // Asking again at once would bring the same.
            Err(problem) if frame.start.is_some() => self.give_up(problem, stage),
            Err(problem) => {
                self.call(Call::Lost(problem.message.clone()), &[]);
                stage.tell(News::Trouble(problem.help("all rows are fetched again").warning()));
            }
        }
    }

    fn open(
        &mut self,
        [pack, rig]: [Parcel; 2],
        stage: &mut dyn Stage,
    ) -> Result<Box<Follower>, Problem> {
        let caller = self.caller.as_ref().ok_or_else(|| trouble("there is no master"))?;
        if self.frame.is_none() {
            stage.tell(News::Note(format!("joined the master at {}", self.options.master)));
        }
        self.has_joined = true;
        let content = match self.pack.take().filter(|it| it.0 == pack) {
            Some((_, content)) => content,
            None => {
                let path = fetching::pack(caller, pack, &self.options.cache, stage)?;
                stage.open_pack(&path)?
            }
        };
        self.pack = Some((pack, content.clone()));
        if self.rig != Some(rig) {
            let bundle = fetching::fetch(caller, rig, stage)?;
            stage.open_rig(&bundle)?;
        }
        (self.rig, self.told) = (Some(rig), None);
        Follower::new(content).map(Box::new)
    }

    /// Reports that the frame is drawn, and waits until all have drawn it. False if the master has
    /// gone instead, and it must not be presented. It `is_dark` if there was nothing to draw with.
    pub fn drawn(&mut self, is_dark: bool, stage: &dyn Stage) -> bool {
        let Some((Frame { number, sent_at, .. }, came_at, is_drawn)) = &mut self.frame else {
            return false;
        };
        let (number, sent_at, busy) = (*number, *sent_at, came_at.elapsed().as_micros());
        *is_drawn = true;
        self.call(
            Call::Drawn { number, sent_at, busy: busy.try_into().unwrap_or(u32::MAX), is_dark },
            &[],
        );
        while self.swapped < number {
            match self.message(GLANCE) {
                Some((Word::Swap(swapped), _)) => self.swapped = self.swapped.max(swapped),
                Some((Word::Frame(same), _)) if same.number == number => {}
                // A master says nothing else before the barrier is over, but for a refusal.
                Some(later @ (Word::Frame(_) | Word::Shoot | Word::Refusal(..), _)) => {
                    return !matches!(self.held_back.insert(later).0, Word::Refusal(..));
                }
                _ if self.caller.as_ref().is_none_or(Caller::is_cut_off)
                    || stage.is_interrupted() =>
                {
                    return false;
                }
                _ => {}
            }
        }
        true
    }

    pub fn shot(&self, snapshots: Vec<Snapshot>) {
        snapshots.into_iter().for_each(|(name, png)| self.call(Call::Snapshot(name), &png));
        self.call(Call::Shot, &[]);
    }
}
