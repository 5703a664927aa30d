//! One world in play on this machine, and the one list of what happens in its frame.

mod menus;

use crate::clock::{Clock, Pacer};
use crate::faults::Faults;
use crate::{App, Controls, DeviceEvent, Profiler, Recorder, Replay, Screen};
use rowcast_assets::{Assets, BlendedPose};
use rowcast_render::{DrawStats, View};
use rowcast_sim::{Input, Probe, Viewpoint, World, camera_of, facing};
use rowcast_tables::rows::{Body, CameraKind, EventKind, Pace, Player, ProgressOutcome};
use rowcast_tables::{Code, Content, EventCursor, NotFinite, Problem};
use rowcast_ui::{Eye, Interface};
use std::sync::Arc;

/// The player whom this machine's devices steer and whose eyes it shows.
const LOCAL_PLAYER: u8 = 1;

pub struct Session {
    pub world: World,
    /// While there is one, devices work the interface only.
    pub replay: Option<Replay>,
    pub recorder: Option<Recorder>,
    /// The session ends when the clock reads this.
    pub last_tick: i64,
    /// Frames in a second; 0 for no cap.
    pub frame_cap: u32,
    pub profiler: Profiler,
    pub frames: u64,
    /// The last picture's work, and the device that drew it.
    pub drawn: Option<(DrawStats, String)>,
    /// How many events there have been, by kind.
    pub event_counts: Vec<u64>,
    pub faults: Faults,
    pub interface: Interface,
    /// The key of the level that a new game starts in.
    first_level: Option<Box<str>>,
    repeating: Option<menus::Repeat>,
    events: EventCursor,
    controls: Controls,
    input: Input,
    pacer: Pacer,
    has_quit: bool,
}

impl Session {
    /// Goes on from the world's rows, adding the local player if they lack one.
    pub fn new(mut world: World) -> Result<Session, Problem> {
        world.join(LOCAL_PLAYER)?;
        let (content, input) = (world.content().clone(), Input::resumed(&world.info));
        let mut session = Session {
            replay: None,
            recorder: None,
            last_tick: i64::MAX,
            frame_cap: content.setting.only().frame_cap as u32,
            profiler: Profiler::default(),
            frames: 0,
            drawn: None,
            event_counts: vec![0; EventKind::ALL.len()],
            faults: Faults::default(),
            interface: Interface::new(content.clone()),
            first_level: world.info.progress.level.map(|it| content.levels.key(it).into()),
            repeating: None,
            events: EventCursor::default(),
            controls: Controls::new(content.clone(), &input, LOCAL_PLAYER),
            pacer: Pacer::default(),
            has_quit: false,
            world,
            input,
        };
        session.set_pace(|pace| pace.time_scale = content.setting.only().time_scale)?;
        session.follow_screens()?;
        Ok(session)
    }

    /// Begins a new game. The user's options stay, and so does the author's notice.
    fn restart(&mut self) -> Result<(), Problem> {
        let (content, old) = (self.world.content().clone(), &self.world.info);
        let level = self.first_level.as_ref().and_then(|it| content.levels.find(it));
        let (assets, seed) = (self.world.assets().clone(), old.progress.seed as u32);
        let mut world = World::new(content.clone(), assets, level, Some(seed))?;
        world.join(LOCAL_PLAYER)?;
        let mut keep = || -> Result<(), NotFinite> {
            world.info.preference.edit(|it| it.clone_from(&old.preference))?;
            world.info.pace.edit(|it| it.clone_from(&old.pace))?;
            world.info.notice.edit(|it| it.clone_from(&old.notice))?;
            old.rebindings.iter().try_for_each(|it| world.info.rebindings.put(it.clone()))
        };
        keep().map_err(|it| it.problem(content.catalogue()))?;
        (self.input, self.events) = (Input::resumed(&world.info), EventCursor::default());
        self.controls = Controls::new(content.clone(), &self.input, LOCAL_PLAYER);
        self.recorder = self.recorder.as_ref().map(|_| Recorder::new(&world));
        self.interface.adopt(content);
        (self.world, self.repeating) = (world, None);
        Ok(())
    }

    /// Runs the next tick, unless the session is over.
    pub fn tick(&mut self) -> Result<(), Problem> {
        if self.is_over() {
            return Ok(());
        }
        let now = self.world.info.clock.tick;
        match &mut self.replay {
            Some(replay) => replay.fill(now, &mut self.input),
            None => self.controls.fill(&mut self.input, LOCAL_PLAYER),
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.note(self.world.content(), now, &self.input);
        }
        self.profiler.restart();
        let ticked = self.world.tick(&self.input, &mut self.profiler);
        self.input.choices.clear();
        self.world.take_remarks().into_iter().for_each(|it| self.faults.hear(it));
        ticked?;
        for event in self.events.read(&self.world.info) {
            self.event_counts[event.kind as usize] += 1;
            self.faults.note(self.world.content(), event);
        }
        Ok(())
    }

    /// Publishes the view at `blend` between the last two ticks, then draws and presents it.
    pub fn show(&mut self, blend: f32, screen: &mut dyn Screen) -> Result<(), Problem> {
        self.profiler.restart();
        self.publish_view(blend)?;
        self.profiler.ended("publish");
        self.frames += 1;
        let Some((painter, target)) = screen.begin()? else {
            return self.work_interface(Interface::lay_out);
        };
        self.profiler.ended("acquire");
        let view = self.lay_out_view(target.size)?;
        let info = &self.world.info;
        let picture = self.interface.picture(info);
        self.profiler.ended("interface");
        let stats = painter.paint(info, self.world.assets(), &view, target)?;
        painter.overlay(picture, info.content(), target)?;
        self.drawn.get_or_insert_with(|| (stats, painter.renderer.gpu().name())).0 = stats;
        self.profiler.ended("draw");
        screen.present()?;
        self.profiler.ended("present");
        Ok(())
    }

    /// Lays the interface out as a picture of this size would show it after the last tick.
    pub fn lay_out(&mut self, size: [u32; 2]) -> Result<(), Problem> {
        self.publish_view(1.0)?;
        self.lay_out_view(size).map(drop)
    }

    fn lay_out_view(&mut self, size: [u32; 2]) -> Result<View, Problem> {
        let view = View::of_rows(&self.world.info, size);
        self.interface.set_view(size, Eye { position: view.eye, to_clip: view.to_clip() });
        self.work_interface(Interface::lay_out).map(|()| view)
    }

    /// Goes on with a new build of the game, between two ticks. On an error, nothing has changed.
    pub fn reload(&mut self, content: Arc<Content>, assets: Arc<Assets>) -> Result<(), Problem> {
        let old = self.world.content().clone();
        self.world.reload(content.clone(), assets).map_err(|mut problem| {
            problem.code = Code::Reload;
            problem.message.insert_str(0, "the game in play does not fit the saved files: ");
            problem.help("undo that change, or start the game again")
        })?;
        let moved = |action| content.input_actions.find(old.input_actions.key(action));
        let choices = std::mem::take(&mut self.input.choices);
        self.input = Input::resumed(&self.world.info);
        (self.input.choices, self.repeating) = (choices, None);
        self.controls.reload(content.clone());
        self.interface.adopt(content.clone());
        self.faults.of_scripts.clear();
        self.replay.iter_mut().for_each(|replay| replay.reload(&moved));
        self.recorder.iter_mut().for_each(|recorder| recorder.reload(&moved, &self.input));

        // A setting that has not changed must not undo an option of this run.
        let (old, new) = (old.setting.only(), content.setting.only());
        if new.frame_cap != old.frame_cap {
            self.frame_cap = new.frame_cap as u32;
        }
        if new.time_scale != old.time_scale {
            self.set_pace(|pace| pace.time_scale = new.time_scale)?;
        }
        self.follow_screens()
    }

    /// Sets the words over the picture; with none, there is no panel.
    pub fn set_notice(&mut self, text: &str) -> Result<(), Problem> {
        let written = self.world.info.notice.edit(|notice| notice.text = text.into());
        written.map_err(|it| it.problem(self.world.content().catalogue()))
    }

    pub fn set_pace(&mut self, change: impl FnOnce(&mut Pace)) -> Result<(), Problem> {
        let written = self.world.info.pace.edit(change);
        written.map_err(|it| it.problem(self.world.content().catalogue()))
    }

    fn local(&self) -> Option<(&Player, &Body)> {
        let player = self.world.player(LOCAL_PLAYER)?;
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

    /// Live look is this frame's own and not the tick's, so that the picture follows the hand at
    /// any tick rate.
    fn publish_view(&mut self, blend: f32) -> Result<(), Problem> {
        let actions = *self.world.actions();
        let look = [actions.yaw, actions.pitch].map(|action| *self.controls.value(action));
        let (Some((player, body)), content) = (self.local(), self.world.content()) else {
            return Ok(());
        };
        let info = &self.world.info;
        let mut pose = BlendedPose::of(content, body, info.clock.tick, blend);
        if let Some([yaw, pitch]) =
            facing(content, player, body, look).filter(|_| self.replay.is_none())
        {
            (pose.yaw, pose.pitch) = (yaw - body.carried_yaw * (1.0 - blend), pitch);
        }
        let seen =
            Viewpoint::new(content, (player, body), &pose, (info.cameras.get(&player.id), blend));
        // A wall can push a following camera into the head.
        let is_inside = content.cameras[seen.camera].kind == CameraKind::FirstPerson
            || seen.position.distance(pose.eye) < content.actors[body.actor].radius;
        let eyes = is_inside.then_some(body.id);
        let written = self.world.info.view.edit(|view| {
            (view.body, view.camera, view.blend) = (eyes, Some(seen.camera), blend);
            (view.position, view.tilt) = (seen.position, seen.tilt);
            (view.yaw, view.pitch) = (seen.yaw, seen.pitch);
        });
        written.map_err(|it| it.problem(self.world.content().catalogue()))
    }
}

impl App for Session {
    fn frame(&mut self, clock: &mut dyn Clock, screen: &mut dyn Screen) -> Result<(), Problem> {
        self.profiler.restart();
        let seconds = self.pacer.start_frame(clock, self.world.content().setting.only());
        self.wait(seconds as f32)?;
        self.gather_input(seconds);
        self.profiler.ended("input");
        let (setting, pace) = (self.world.content().setting.only(), &self.world.info.pace);
        for _ in 0..self.pacer.ticks_due(seconds, setting, pace).max(self.ticks_owed()) {
            self.tick()?;
            self.follow_screens()?;
            if self.world.info.pace.paused {
                break;
            }
        }
        self.show(if self.is_over() { 1.0 } else { self.pacer.blend() }, screen)?;
        self.pacer.keep_to(self.frame_cap, clock);
        Ok(())
    }

    fn handle(&mut self, event: DeviceEvent) -> Result<(), Problem> {
        self.route(event).map_err(|it| it.problem(self.world.content().catalogue()))?;
        self.grant_requests()
    }

    fn is_over(&self) -> bool {
        self.has_quit || self.world.info.clock.tick >= self.last_tick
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
