//! A server's world, and the one list of what happens round its tick.

use super::commands;
use crate::clock::Pacer;
use crate::saves::{Job, Scribe};
use crate::{Clock, Faults, Profiler};
use rowcast_online::{Applicant, Closure, Door, Link, News, Reason, Server, Turn};
use rowcast_sim::{Input, Probe, World};
use rowcast_store::Edition;
use rowcast_tables::rows::{Level, ProgressOutcome};
use rowcast_tables::{Cell, EventCursor, Id, Problem};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// How long a server that is ending waits for its clients to take its last rows.
const FAREWELL: Duration = Duration::from_secs(3);

/// In seconds, so that a snapshot tells of it.
const SHORTEST_ENDING: f32 = 0.5;

pub struct Dedicated {
    pub world: World,
    pub server: Server,
    pub profiler: Profiler,
    pub faults: Faults,
    /// Lines for the operator that nobody has taken yet.
    pub log: Vec<String>,
    /// Of all its games.
    pub ticks: u64,
    /// Where a new game starts; none for the game's first level.
    pub first_level: Option<Id<Level>>,
    /// As each player's commands have left it.
    commanded: Input,
    ended_at: Option<i64>,
    events: EventCursor,
    scribe: Scribe,
    pacer: Pacer,
}

impl Dedicated {
    /// Any players in the world are away until they join.
    pub fn new(mut world: World, link: Link, door: Door) -> Result<Dedicated, Problem> {
        let numbers = Vec::from_iter(world.info.players.iter().map(|it| it.number as u8));
        numbers.into_iter().try_for_each(|it| world.part(it))?;
        Ok(Dedicated {
            server: Server::new(link, door, world.content().clone())?,
            profiler: Profiler::default(),
            faults: Faults::default(),
            log: Vec::new(),
            ticks: 0,
            first_level: None,
            commanded: Input::default(),
            ended_at: None,
            events: EventCursor::default(),
            scribe: Scribe::default(),
            pacer: Pacer::default(),
            world,
        })
    }

    pub fn tick(&mut self) -> Result<(), Problem> {
        self.profiler.restart();
        self.begin_again_if_due()?;
        self.server.receive().into_iter().try_for_each(|it| self.answer(it))?;
        let input = self.gather_input()?;
        self.profiler.ended("receive");

        let ticked = self.world.tick(&input, &mut self.profiler);
        self.world.take_remarks().into_iter().for_each(|it| self.faults.hear(it));
        ticked?;
        self.events
            .read(&self.world.info)
            .for_each(|it| self.faults.note(self.world.content(), it));

        self.ticks += 1;
        let setting = self.world.content().setting.only();
        if self.ticks * setting.snapshot_rate as u64 % (setting.tick_rate as u64)
            < setting.snapshot_rate as u64
        {
            self.server.publish(&self.world.info);
        }
        self.profiler.ended("snapshot");
        self.server.transmit();
        self.profiler.ended("send");
        self.profiler.frames.end();
        Ok(())
    }

    /// Sleeps until a tick is due. One that has fallen behind makes up no more than a frame may.
    pub fn pace(&mut self, clock: &mut dyn Clock) {
        self.pacer.await_tick(self.world.content().setting.only(), clock);
    }

    fn answer(&mut self, news: News) -> Result<(), Problem> {
        match news {
            News::Applies(applicant) => return self.admit(applicant),
            News::Refused(address, why) => {
                self.log.push(format!("refused {address}: {}", why.words))
            }
            News::Gone(number, why) => {
                let who = self.title(number);
                self.log.push(match why.reason {
                    Reason::Stopped => format!("{who} has left"),
                    Reason::Removed => format!("{who} is removed: {}", why.words),
                    _ => format!("{who} is lost: {}", why.words),
                });
                // They may have joined again since.
                if self.server.seated().all(|it| it != number) {
                    self.world.part(number)?;
                }
            }
        }
        Ok(())
    }

    fn title(&self, number: u8) -> String {
        let name = self.world.player(number).and_then(|it| it.name.as_deref());
        format!("player {number} ({})", name.unwrap_or_default())
    }

    fn admit(&mut self, applicant: Applicant) -> Result<(), Problem> {
        let identity = Cell::Blob(&applicant.identity).to_string();
        let (known, most) =
            (self.world.number_of(&identity), self.world.content().setting.only().most_players);
        let others = self.server.seated().filter(|&it| Some(it) != known).count();
        let number =
            (others < most as usize).then(|| known.or_else(|| self.world.vacancy())).flatten();
        if let Some(number) = number {
            self.world.part(number)?;
            self.world.seat(number, &identity, applicant.name.as_deref())?;
        }
        let Some((number, player)) = number.and_then(|it| Some((it, self.world.player(it)?)))
        else {
            let words = format!("it is full: most_players in db_setting is {most}");
            self.server.refuse(applicant, Closure::new(Reason::Full, words));
            return Ok(());
        };
        let verb = if known.is_some() { "returned" } else { "joined" };
        self.log.push(format!("{} has {verb} from {}", self.title(number), applicant.address));
        self.commanded.remove(number);
        self.server.seat(applicant, player);
        Ok(())
    }

    fn gather_input(&mut self) -> Result<Input, Problem> {
        let (content, mut input) = (&self.world.content().clone(), Input::default());
        for (number, turn) in self.server.turns() {
            match &turn {
                Turn::Acts(command) => {
                    if let Err(problem) =
                        commands::obey(content, command, &mut self.commanded, number)
                    {
                        self.server
                            .remove(number, &format!("its input was invalid: {}", problem.message));
                        self.commanded.choices.clear();
                        input.waiting.push(number);
                        continue;
                    }
                    input.choices.append(&mut self.commanded.choices);
                }
                Turn::Waits => input.waiting.push(number),
                Turn::Rests => {}
                Turn::Absent => {
                    self.world.part(number)?;
                    continue;
                }
            }
            let rests = matches!(turn, Turn::Rests);
            commands::copy(content, &self.commanded, &mut input, (number, rests));
        }
        Ok(input)
    }

    /// Those who are there keep their numbers and their names.
    fn begin_again_if_due(&mut self) -> Result<(), Problem> {
        let (old, setting) = (&self.world.info, self.world.content().setting.only());
        let has_ended = old.progress.outcome != ProgressOutcome::Playing;
        self.ended_at = has_ended.then(|| self.ended_at.unwrap_or(old.clock.tick));
        let seconds =
            self.ended_at.map(|it| (old.clock.tick - it) as f32 / setting.tick_rate as f32);
        if seconds
            .zip(setting.server_ending)
            .is_none_or(|(past, due)| past < due.max(SHORTEST_ENDING))
        {
            return Ok(());
        }
        let (content, assets) = (self.world.content().clone(), self.world.assets().clone());
        let seed = (old.progress.seed as u32).wrapping_add(1);
        let mut world = World::new(content, assets, self.first_level, Some(seed))?;
        for player in self.server.seated().filter_map(|it| self.world.player(it)) {
            let identity = old.seats.get(&player.id).map_or("", |it| &it.identity);
            world.seat(player.number as u8, identity, player.name.as_deref())?;
        }
        self.log
            .push(format!("the game was {}, and a new one begins", old.progress.outcome.word()));
        (self.world, self.ended_at) = (world, None);
        self.server.start_over(&self.world.info)
    }

    /// Another thread writes it. The world goes on exactly as one that is loaded from it will.
    pub fn save(&mut self, target: &Path, edition: Arc<Edition>) {
        let (target, snapshot) = (target.into(), self.world.info.snapshot());
        self.scribe.add(Job { target, slot: None, snapshot, edition, thumbnail: None });
        self.world.rebuild();
    }

    /// How a save has gone, if one has ended.
    pub fn saved(&mut self, waits: bool) -> Option<Result<(), Problem>> {
        self.scribe.poll(waits).map(|it| it.result)
    }

    /// Sends the rows as they stand, until each client has them. No row changes.
    pub fn deliver(&mut self, clock: &mut dyn Clock) {
        let (last, deadline) = (self.server.published() + 1, clock.now() + FAREWELL);
        while !self.server.has_delivered(last) && clock.now() < deadline {
            self.server.publish(&self.world.info);
            self.server.transmit();
            clock.sleep(Duration::from_millis(30));
            self.server.receive();
        }
    }
}
