//! The game in play: a second world over the editor's fixed tables, which ends with nothing changed.

use glam::Vec3;
use rowcast_author::Built;
use rowcast_host::{App, Clock, DeviceEvent, Screen, Session};
use rowcast_sim::World;
use rowcast_tables::{Code, Problem};
use std::time::Duration;

pub struct Play {
    pub session: Session,
    /// The one that is in play.
    pub built: Built,
    pub is_paused: bool,
    /// Whether the keys and the mouse are the game's.
    pub has_controls: bool,
    pub problems: Vec<Problem>,
    clock: Stopwatch,
}

/// It runs only while the game does, and the editor does all the sleeping.
struct Stopwatch(Duration);

impl Clock for Stopwatch {
    fn now(&self) -> Duration {
        self.0
    }

    fn sleep(&mut self, _: Duration) {}
}

impl Play {
    /// At the level's start, or else with the player's eyes at a place and facing a yaw.
    pub fn start(built: &Built, level: &str, eye: Option<(Vec3, f32)>) -> Result<Play, Problem> {
        let content = built.content.clone();
        let refusal = || {
            Problem::new(Code::NoLevel, format!("{level:?} cannot be played"))
                .help("a prefab is played in a level that places it")
        };
        let level = content
            .levels
            .find(level)
            .filter(|&it| !content.levels[it].prefab)
            .ok_or_else(refusal)?;
        let mut world = World::new(content, built.assets.clone(), Some(level), None)?;
        world.join(1)?;
        eye.into_iter().try_for_each(|(eye, yaw)| world.set_down(1, eye, yaw))?;
        let session = Session::new(world)?;
        Ok(Play {
            session,
            built: built.clone(),
            is_paused: false,
            has_controls: true,
            problems: Vec::new(),
            clock: Stopwatch(Duration::ZERO),
        })
    }

    /// If the world does not fit it, the old one plays on.
    pub fn reload(&mut self, built: &Built) {
        if std::sync::Arc::ptr_eq(&built.content, &self.built.content) {
            return;
        }
        self.problems.clear();
        match self.session.reload(built.content.clone(), built.assets.clone()) {
            Ok(()) => self.built = built.clone(),
            Err(problem) => self.problems.push(problem),
        }
    }

    /// Lets this much time pass, and draws.
    pub fn frame(&mut self, time: Duration, screen: &mut dyn Screen) -> Result<(), Problem> {
        let shown = if self.is_paused {
            self.session
                .set_pace(|it| it.paused = true)
                .and_then(|()| self.session.show(1.0, screen))
        } else {
            self.clock.0 += time;
            self.session.frame(&mut self.clock, screen)
        };
        self.problems.append(&mut self.session.faults.new);
        shown
    }

    /// Runs one tick, and is then paused.
    pub fn step(&mut self) -> Result<(), Problem> {
        self.pause(true)?;
        self.session.tick()
    }

    pub fn pause(&mut self, is_paused: bool) -> Result<(), Problem> {
        self.is_paused = is_paused;
        self.give_controls(!is_paused)
    }

    pub fn give_controls(&mut self, has_them: bool) -> Result<(), Problem> {
        let had_them = std::mem::replace(&mut self.has_controls, has_them);
        if had_them && !has_them { self.session.handle(DeviceEvent::FocusLost) } else { Ok(()) }
    }

    pub fn holds_mouse(&self) -> bool {
        self.has_controls && self.session.wants_mouse()
    }
}
