//! Runs a game unattended: a recording plays until a visitor comes, and again once they have gone.

use super::Session;
use crate::{DeviceEvent, Recording, Replay};
use rowcast_tables::Problem;
use rowcast_tables::rows::{Preference, ProgressOutcome};

/// A held control may be a visitor who walks, or a key that is stuck.
const HELD_IDLENESS: f32 = 0.1;

pub struct Kiosk {
    /// What plays while nobody does. With none, the title screen waits.
    attraction: Option<Recording>,
    /// As the operator left them. Each visitor starts with these.
    preference: Preference,
    /// In real seconds: since a control was touched, and since the game or the recording ended.
    idle: f32,
    over: f32,
    /// Whether anybody has played since it started over.
    is_used: bool,
    pub resets: u64,
}

impl Kiosk {
    pub(super) fn attraction(&mut self) -> Option<&mut Recording> {
        self.attraction.as_mut()
    }
}

impl Session {
    /// Online, it plays no recording and never starts over.
    pub fn start_kiosk(&mut self, attraction: Option<Recording>) -> Result<(), Problem> {
        let preference = (*self.world.info.preference).clone();
        self.kiosk =
            Some(Kiosk { attraction, preference, idle: 0.0, over: 0.0, is_used: false, resets: 0 });
        self.set_display(|it| it.kiosk = true)?;
        self.attract()
    }

    /// Begins a new game, as for a new visitor.
    pub fn reset(&mut self) -> Result<(), Problem> {
        self.restart()?;
        let Some(kiosk) = &mut self.kiosk else {
            self.replay = None;
            return self.follow_screens();
        };
        (kiosk.idle, kiosk.over, kiosk.is_used) = (0.0, 0.0, false);
        kiosk.resets += 1;
        let preference = kiosk.preference.clone();
        self.work_interface(|_, info| info.preference.edit(|it| *it = preference))?;
        self.attract()
    }

    fn attract(&mut self) -> Result<(), Problem> {
        if self.guest.is_some() {
            return Ok(());
        }
        self.replay = self.kiosk.as_ref().and_then(|it| it.attraction.clone()).map(Replay::new);
        let (has_recording, setting) = (self.replay.is_some(), self.world.content().setting.only());
        if !has_recording && setting.shows_title {
            self.open(setting.title_screen)?;
        }
        self.set_display(|it| it.attracting = has_recording)
    }

    /// Ends a kiosk's recording, as a visitor does, and tells whether one was playing.
    pub(super) fn stop_attracting(&mut self) -> Result<bool, Problem> {
        let was_attracting = self.world.info.display.attracting;
        if let Some(kiosk) = &mut self.kiosk {
            (kiosk.idle, kiosk.is_used) = (0.0, true);
        }
        if was_attracting {
            self.replay = None;
            self.kiosk.iter_mut().for_each(|it| it.over = 0.0);
            self.set_display(|it| it.attracting = false)?;
        }
        Ok(was_attracting)
    }

    /// Whether the kiosk has used the event up. Only a press brings a visitor in, and a stick's
    /// drift keeps nobody there.
    pub(super) fn kiosk_takes(&mut self, event: DeviceEvent) -> Result<bool, Problem> {
        let is_press = self.controls.pressed_by(event).is_some();
        let is_move = matches!(event, DeviceEvent::Motion(..) | DeviceEvent::Pointer(_));
        let is_attracting = self.world.info.display.attracting;
        let counts = (is_press || is_move && !is_attracting) && !self.world.info.display.blank;
        if counts && self.stop_attracting()? {
            self.restart()?;
        }
        Ok(is_attracting)
    }

    /// Lets real time pass.
    pub fn mind_kiosk(&mut self, seconds: f32) -> Result<(), Problem> {
        let (info, is_held) = (&self.world.info, self.controls.is_touched());
        let Some(kiosk) = self.kiosk.as_mut().filter(|_| !info.display.blank) else {
            return Ok(());
        };
        let setting = info.content().setting.only();
        let has_ended = info.progress.outcome != ProgressOutcome::Playing;
        let has_run_out = self.replay.as_ref().is_some_and(|it| info.clock.tick >= it.end());
        kiosk.over = if has_ended || has_run_out { kiosk.over + seconds } else { 0.0 };
        let idled = if is_held { seconds * HELD_IDLENESS } else { seconds };
        kiosk.idle = if kiosk.is_used { kiosk.idle + idled } else { 0.0 };
        let is_over = kiosk.over > setting.kiosk_ending;
        if is_over || kiosk.idle >= setting.kiosk_idle { self.reset() } else { Ok(()) }
    }
}
