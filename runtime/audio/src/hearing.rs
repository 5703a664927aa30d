//! How loud a sound is at the listener, and on which side.

use crate::voice::Orders;
use glam::{Quat, Vec3};
use rowcast_assets::{Assets, BlendedPose, Carrier, orientation, unit};
use rowcast_tables::rows::{Body, BusSlider, Mover, Sound, SoundCurve};
use rowcast_tables::{Id, Information, RowId};

/// The part of its range in which a sound fades to silence.
const EDGE: f32 = 0.1;
/// In metres. What is nearer than this to straight above or below is heard towards the middle.
const HEAD: f32 = 0.5;

/// Whether a wall lies between an ear and a sound, other than the mover that makes it.
pub type Walls<'a> = &'a dyn Fn(Vec3, Vec3, Option<Id<Mover>>) -> bool;

#[derive(Clone, Copy)]
pub struct Listener {
    pub position: Vec3,
    /// Unturned, it faces -Z.
    pub heading: Quat,
    /// What this body does is heard in the middle, from no distance.
    pub body: Option<RowId<Body>>,
}

impl Listener {
    /// It is at the eye of the player's body, wherever the camera is, and faces as the picture
    /// does.
    pub fn of_rows(info: &Information) -> Listener {
        let view = &info.view;
        let body = view.player.and_then(|it| info.bodies.get(&info.players.get(&it)?.body));
        let eye =
            body.map(|it| BlendedPose::of(info.content(), it, info.clock.tick, view.blend).eye);
        Listener {
            position: eye.unwrap_or(view.position),
            heading: unit(view.tilt) * orientation(view.yaw, 0.0, 0.0),
            body: body.map(|it| it.id),
        }
    }
}

/// Where a sound is.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    /// None is everywhere.
    pub position: Option<Vec3>,
    pub carrier: Option<Carrier>,
    /// In metres above the carrier.
    pub rise: f32,
    /// The mover that does not muffle it.
    pub mover: Option<Id<Mover>>,
}

impl Origin {
    pub fn on(carrier: Carrier, rise: f32) -> Origin {
        let mover = if let Carrier::Mover(it) = carrier { Some(it) } else { None };
        Origin { position: None, carrier: Some(carrier), rise, mover }
    }

    /// A body's sounds come from the height of its eye. With its carrier gone, it stays put.
    pub fn follow(&mut self, info: &Information, assets: &Assets) {
        let height = match self.carrier {
            Some(Carrier::Body(id)) => {
                info.bodies.get(&id).map(|it| info.content().actors[it.actor].eye_height)
            }
            _ => None,
        };
        if let Some(at) = self.carrier.and_then(|it| it.locate(info, assets, info.view.blend)) {
            let lift = at.rotation * Vec3::Y * height.unwrap_or(0.0);
            self.position = Some(at.position + lift + Vec3::Y * self.rise);
        }
    }
}

/// What a sound is played for, which decides its bus if its row names none.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Effect,
    Interface,
    Music,
}

fn volume_at(sound: &Sound, distance: f32) -> f32 {
    let left = (1.0 - distance / sound.range).max(0.0);
    let (edge, least) = ((left / EDGE).min(1.0), sound.min_volume.min(sound.volume));
    let share = match sound.curve {
        SoundCurve::Inverse => edge * sound.near / distance.max(sound.near),
        _ => left,
    };
    least * edge + (sound.volume - least) * share
}

pub struct Ears<'a> {
    pub info: &'a Information,
    pub listener: Listener,
    pub walls: Walls<'a>,
}

impl Ears<'_> {
    /// As if there were no walls.
    pub fn in_the_open(&self, sound: &Sound, origin: &Origin, purpose: Purpose) -> Orders {
        let (content, options) = (self.info.content(), &self.info.preference);
        let bus = sound.bus.or_else(|| {
            content.buses.find(match purpose {
                Purpose::Effect => "effects",
                Purpose::Interface => "interface",
                Purpose::Music => "music",
            })
        });
        let bus = bus.map(|it| &content.buses[it]);
        let level = bus.map_or(1.0, |bus| match bus.slider {
            BusSlider::Effects => bus.volume * options.effects_volume,
            BusSlider::Music => bus.volume * options.music_volume,
            BusSlider::None => bus.volume,
        });
        let offset = self
            .place(sound, origin)
            .map(|it| self.listener.heading.inverse() * (it - self.listener.position));
        let volume = offset.map_or(sound.volume, |it| volume_at(sound, it.length()));
        let pan = offset.map(|it| it.x / it.with_y(0.0).length().max(HEAD));
        Orders {
            volume: if volume > 0.0 && !self.info.display.blank {
                volume * level * options.volume
            } else {
                0.0
            },
            pan: pan.map(|it| if it.is_finite() { it } else { 0.0 }),
            is_paused: self.info.pace.paused && bus.is_none_or(|it| it.pauses),
            ..Orders::default()
        }
    }

    pub fn muffle(&self, sound: &Sound, origin: &Origin) -> f32 {
        let place = self.place(sound, origin).filter(|_| sound.muffle > 0.0);
        let is_near = |it: &Vec3| it.distance(self.listener.position) < sound.range;
        let is_walled = place
            .filter(is_near)
            .is_some_and(|it| (self.walls)(self.listener.position, it, origin.mover));
        if is_walled { sound.muffle } else { 0.0 }
    }

    /// Whether the listener's own body makes it.
    pub fn is_own(&self, origin: &Origin) -> bool {
        origin.carrier.is_some() && origin.carrier == self.listener.body.map(Carrier::Body)
    }

    fn place(&self, sound: &Sound, origin: &Origin) -> Option<Vec3> {
        origin.position.filter(|_| sound.curve != SoundCurve::None && !self.is_own(origin))
    }
}
