//! One world in play on this machine, and the one list of what happens in its frame.

mod kiosk;
mod menus;
mod notices;
mod online;
mod profiling;
mod replacing;
mod saving;
mod showing;
mod sounding;
mod viewing;

pub use kiosk::Kiosk;
pub use profiling::Drawn;
pub use replacing::carried;
pub use showing::Display;
pub use sounding::Sounds;

use crate::clock::{Clock, Pacer};
use crate::faults::Faults;
use crate::{App, Controls, DeviceEvent, Profiler, Recorder, Replay, Saves, Screen};
use crate::{Guest, Verifier, Windows};
use rowcast_sim::{Choice, ChoiceKind, Input, Probe, World, camera_of};
use rowcast_tables::rows::{Body, EventKind, Pace, Player, ProgressOutcome};
use rowcast_tables::{EventCursor, Problem};
use rowcast_ui::Interface;

/// The player whom this machine's devices steer and whose eyes it shows. Online, its input stands
/// for that of whichever player the server has made it.
const LOCAL_PLAYER: u8 = 1;

pub struct Session {
    /// Online it is only shown, and runs no tick.
    pub world: World,
    pub guest: Option<Guest>,
    /// While there is one, devices work the interface only.
    pub replay: Option<Replay>,
    pub recorder: Option<Recorder>,
    /// The session ends when [`Session::now`] is this.
    pub last_tick: i64,
    /// Frames in a second; 0 for no cap.
    pub frame_cap: u32,
    pub profiler: Profiler,
    pub frames: u64,
    pub drawn: Option<Drawn>,
    /// The profiler's overlay, while that shows.
    panel: Option<crate::profiler::Panel>,
    /// In seconds.
    notice_left: Option<f32>,
    /// How many events there have been, by kind.
    pub event_counts: Vec<u64>,
    pub faults: Faults,
    pub interface: Interface,
    pub saves: Saves,
    pub sounds: Sounds,
    pub display: Display,
    pub kiosk: Option<Kiosk>,
    pub verifier: Option<Verifier>,
    /// Whether a save has been made since the last tick. The next must start as it would in a world
    /// that was loaded.
    owes_rebuild: bool,
    /// The key of the level that a new game starts in; none for the game's first.
    pub first_level: Option<Box<str>>,
    repeating: Option<menus::Repeat>,
    events: EventCursor,
    controls: Controls,
    input: Input,
    pacer: Pacer,
    pub has_quit: bool,
}

impl Session {
    /// Goes on from the world's rows, adding the local player if they lack one.
    pub fn new(mut world: World) -> Result<Session, Problem> {
        world.join(LOCAL_PLAYER)?;
        let input = Input::resumed(&world.info);
        Session::of(world, input, None)
    }

    fn of(world: World, input: Input, guest: Option<Guest>) -> Result<Session, Problem> {
        let content = world.content().clone();
        let mut session = Session {
            replay: None,
            recorder: None,
            last_tick: i64::MAX,
            frame_cap: content.setting.only().frame_cap as u32,
            profiler: Profiler::default(),
            frames: 0,
            drawn: None,
            panel: None,
            notice_left: None,
            event_counts: vec![0; EventKind::ALL.len()],
            faults: Faults::default(),
            interface: Interface::new(content.clone()),
            first_level: world.info.progress.level.map(|it| content.levels.key(it).into()),
            saves: Saves::default(),
            sounds: Sounds::default(),
            display: Display::default(),
            kiosk: None,
            verifier: None,
            owes_rebuild: false,
            repeating: None,
            events: EventCursor::default(),
            controls: Controls::new(content.clone(), &input, LOCAL_PLAYER),
            pacer: Pacer::default(),
            has_quit: false,
            world,
            guest,
            input,
        };
        session.set_pace(|pace| pace.time_scale = content.setting.only().time_scale)?;
        session.follow_screens()?;
        Ok(session)
    }

    /// The tick that input files go by: the world's own, or online the count since joining.
    pub fn now(&self) -> i64 {
        self.guest.as_ref().map_or(self.world.info.clock.tick, |it| it.ticks)
    }

    /// Runs the next tick, unless the session is over.
    pub fn tick(&mut self) -> Result<(), Problem> {
        if self.is_over() {
            return Ok(());
        }
        self.hear_server()?;
        let now = self.now();
        match &mut self.replay {
            Some(replay) => replay.fill(now, &mut self.input),
            None => self.controls.fill(&mut self.input, LOCAL_PLAYER),
        }
        if std::mem::take(&mut self.owes_rebuild) {
            self.input.choices.push((LOCAL_PLAYER, Choice::new(ChoiceKind::Save, "game")));
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.note(self.world.content(), now, &self.input);
        }
        if let Some(verifier) = &mut self.verifier {
            verifier.tick(&mut self.world, &self.input)?;
        }
        let milestone = self.milestone();
        self.profiler.restart();
        let ticked = match &mut self.guest {
            Some(guest) => {
                guest.tick((&self.input, LOCAL_PLAYER), &mut self.world, &mut self.profiler)
            }
            None => self.world.tick(&self.input, &mut self.profiler),
        };
        self.input.choices.clear();
        self.world.take_remarks().into_iter().for_each(|it| self.faults.hear(it));
        ticked?;
        for event in self.events.read(&self.world.info) {
            self.event_counts[event.kind as usize] += 1;
            self.faults.note(self.world.content(), event);
        }
        self.sound_tick()?;
        self.saves.auto.1 = self.milestone() != milestone;
        self.save_if_due()
    }

    pub fn start_recording(&mut self) {
        self.recorder = Some(Recorder::new(self.input.clone()));
    }

    /// Sleeps until the frame cap lets the next frame start.
    pub fn pace(&mut self, clock: &mut dyn Clock) {
        self.pacer.keep_to(self.frame_cap, clock);
    }

    pub fn set_pace(&mut self, change: impl FnOnce(&mut Pace)) -> Result<(), Problem> {
        let written = self.world.info.pace.edit(change);
        written.map_err(|it| it.problem(self.world.content().catalogue()))
    }

    fn player(&self) -> Option<&Player> {
        self.world.player(self.guest.as_ref().and_then(Guest::number).unwrap_or(LOCAL_PLAYER))
    }

    fn local(&self) -> Option<(&Player, &Body)> {
        let player = self.player()?;
        Some((player, self.world.info.bodies.get(&player.body)?))
    }

    /// Whether the mouse points at things, and does not turn the look.
    fn has_cursor(&self) -> bool {
        let content = self.world.content();
        self.local().is_some_and(|(it, body)| content.cameras[camera_of(content, it, body)].cursor)
    }

    /// Keeps the gathered look within what the player can do, so that turning back answers at once.
    fn gather_input(&mut self, seconds: f64) {
        self.controls.hold_for(seconds as f32);
        let actions = *self.world.actions();
        *self.controls.value(actions.yaw) %= 360.0;
        if let Some((player, body)) = self.local() {
            let (limit, offset) =
                (self.world.content().actors[body.actor].pitch_limit, player.pitch_offset);
            let pitch = self.controls.value(actions.pitch);
            *pitch = pitch.clamp(-limit - offset, limit - offset);
        }
    }

    fn run_due_ticks(&mut self, seconds: f64) -> Result<(), Problem> {
        let (setting, pace) = (self.world.content().setting.only(), &self.world.info.pace);
        let seconds = seconds * self.guest.as_ref().map_or(1.0, Guest::pace);
        for _ in 0..self.pacer.ticks_due(seconds, setting, pace).max(self.ticks_owed()) {
            self.tick()?;
            self.follow_screens()?;
            if self.world.info.pace.paused {
                break;
            }
        }
        Ok(())
    }
}

impl App for Session {
    fn windows(&self) -> Windows<'_> {
        self.display.windows(self.world.content().setting.only().vsync)
    }

    fn warn(&mut self, warning: Problem) {
        self.faults.new.push(warning);
    }

    fn frame(&mut self, clock: &mut dyn Clock, screen: &mut dyn Screen) -> Result<(), Problem> {
        self.profiler.restart();
        let seconds = self.pacer.start_frame(clock, self.most_catch_up());
        self.attend_to_saves(seconds as f32)?;
        self.advance_interface(seconds as f32)?;
        self.mind_kiosk(seconds as f32)?;
        self.age_notice(seconds as f32)?;
        self.open_sound_device();
        self.gather_input(seconds);
        self.profiler.ended("input");
        self.run_due_ticks(seconds)?;
        self.show(if self.is_over() { 1.0 } else { self.pacer.blend() }, screen)?;
        self.pace(clock);
        Ok(())
    }

    fn handle(&mut self, event: DeviceEvent) -> Result<(), Problem> {
        if self.kiosk_takes(event)? {
            return Ok(());
        }
        self.route(event).map_err(|it| it.problem(self.world.content().catalogue()))?;
        self.grant_requests()
    }

    fn is_over(&self) -> bool {
        self.has_quit || self.now() >= self.last_tick
    }

    fn wants_mouse(&self) -> bool {
        self.interface.modal().is_none() && self.replay.is_none() && !self.has_cursor()
    }

    fn status(&self) -> &'static str {
        match self.world.info.progress.outcome {
            _ if self.world.info.pace.paused && self.world.info.clock.tick > 0 => "paused",
            ProgressOutcome::Playing => "",
            ended => ended.word(),
        }
    }
}
