//! Gives a session's world to its speakers: the device's in each frame, and the tape's in each
//! tick.

use super::Session;
use crate::Guest;
use rowcast_audio::{Device, Listener, Speaker, Tape};
use rowcast_sim::{Probe, World};
use rowcast_tables::rows::Screen;
use rowcast_tables::{Id, Problem};

#[derive(Default)]
pub struct Sounds {
    /// Whether a device is opened, once the game has a sound.
    pub wants_device: bool,
    device: Option<Device>,
    device_name: Option<String>,
    pub tape: Option<Tape>,
}

impl Sounds {
    pub(super) fn speakers(&mut self) -> impl Iterator<Item = &mut Speaker> {
        let device = self.device.iter_mut().map(|it| &mut it.speaker);
        device.chain(self.tape.iter_mut().map(|it| &mut it.speaker))
    }
}

fn follow(
    speaker: &mut Speaker,
    (world, guest): (&World, &Option<Guest>),
    screen: Option<Id<Screen>>,
) {
    let solid = guest.as_ref().and_then(Guest::foreseen).unwrap_or(world);
    let walls = |ear, sound, own| solid.muffles(ear, sound, own);
    speaker.follow((&world.info, world.assets()), (Listener::of_rows(&world.info), &walls), screen);
}

impl Session {
    /// Before the frame's ticks, so that the first of all is heard.
    pub(super) fn open_sound_device(&mut self) {
        if self.sounds.wants_device && !self.world.content().sounds.is_empty() {
            let name = self.display.rig().and_then(|it| it.sound_device.as_ref());
            if self.sounds.device.is_none() || self.sounds.device_name.as_ref() != name {
                self.sounds.device_name = name.cloned();
                self.sounds.device = Some(Device::open(&self.world.info, name.cloned()));
            }
        }
    }

    /// The frame's view must have been published.
    pub(super) fn sound_frame(&mut self) {
        if let Some(device) = &mut self.sounds.device {
            follow(&mut device.speaker, (&self.world, &self.guest), self.interface.modal());
            self.faults.new.extend(device.warning());
            self.profiler.ended("audio");
        }
    }

    pub(super) fn sound_tick(&mut self) -> Result<(), Problem> {
        if self.sounds.tape.is_some() {
            self.publish_view(1.0)?;
        }
        if let Some(tape) = &mut self.sounds.tape {
            follow(&mut tape.speaker, (&self.world, &self.guest), self.interface.modal());
            tape.run(self.world.content().setting.only().tick_rate);
            self.profiler.ended("audio_out");
        }
        Ok(())
    }
}
