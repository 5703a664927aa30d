//! A mover's parts and its path, which picture and collision share.

use crate::{Shape, orientation};
use glam::{Quat, Vec3};
use rowcast_tables::rows::{self, Block, Mover, MoverState, MoverTrip, Scenery};
use rowcast_tables::{Content, Id};
use std::sync::Arc;

/// In seconds, where a row leaves `wait` empty.
const USUAL_WAIT: f32 = 2.0;

pub struct Machine {
    pub blocks: Vec<Id<Block>>,
    /// With as much of each one's model as moves.
    pub scenery: Vec<(Id<Scenery>, Arc<Shape>)>,
    /// In the level, at stop 0.
    pub pivot: Vec3,
    axes: Quat,
    /// A loop's last stop is its first again.
    stops: Vec<Stop>,
    eases: bool,
    is_loop: bool,
}

#[derive(Clone, Copy)]
struct Stop {
    shift: Vec3,
    turn: Vec3,
    /// From the stop before.
    seconds: f32,
    wait: f32,
}

impl Machine {
    /// With no parts yet. `origin` and `yaw` are those of its first.
    pub(crate) fn new(content: &Content, id: Id<Mover>, origin: Vec3, yaw: f32) -> Machine {
        let row = &content.movers[id];
        let is_loop = row.trip == MoverTrip::Loop;
        let wait = row.wait.unwrap_or(if is_loop { 0.0 } else { USUAL_WAIT });
        let home = Stop { shift: Vec3::ZERO, turn: Vec3::ZERO, seconds: row.seconds, wait };
        let mut stops = vec![home, Stop { shift: row.shift, turn: row.turn, ..home }];
        stops.extend(content.stops.children(rows::Stop::MOVER, id).iter().map(|it| Stop {
            shift: it.shift,
            turn: it.turn,
            seconds: it.seconds,
            wait: it.wait,
        }));
        let last = stops[stops.len() - 1];
        let whole_turns = (last.turn / 360.0).round() * 360.0;
        if is_loop && (last.shift != Vec3::ZERO || last.turn != whole_turns) {
            stops.push(Stop { turn: whole_turns, ..home });
        }
        let (axes, blocks, scenery) = (orientation(yaw, 0.0, 0.0), Vec::new(), Vec::new());
        let pivot = origin + axes * row.pivot;
        Machine { blocks, scenery, pivot, axes, stops, eases: row.ease, is_loop }
    }

    pub fn last_stop(&self) -> i64 {
        self.stops.len() as i64 - 1
    }

    /// How long it takes between `stop` and the one before, in seconds.
    pub fn seconds_to(&self, stop: i64) -> f32 {
        self.stops[stop.clamp(1, self.last_stop()) as usize].seconds
    }

    /// In seconds.
    pub fn wait_at(&self, stop: i64) -> f32 {
        self.stops[stop.clamp(0, self.last_stop()) as usize].wait
    }

    /// Its pose between the last two ticks, which its row has.
    pub fn pose_between(&self, row: Option<&MoverState>, blend: f32) -> (Vec3, Quat) {
        self.pose(row.map_or(0.0, |it| it.place - (it.place - it.last_place) * (1.0 - blend)))
    }

    /// Where its pivot is at a `place` along its path, and how far it has turned about that.
    pub fn pose(&self, place: f32) -> (Vec3, Quat) {
        let last = self.last_stop() as f32;
        let place = if self.is_loop { place.rem_euclid(last) } else { place }.clamp(0.0, last);
        let leg = (place as usize).min(self.stops.len() - 2);
        let (from, to, part) = (self.stops[leg], self.stops[leg + 1], place - leg as f32);
        let part = if self.eases { part * part * (3.0 - 2.0 * part) } else { part };
        let rotation = match from.turn.lerp(to.turn, part) {
            Vec3::ZERO => Quat::IDENTITY,
            turn => self.axes * orientation(turn.y, turn.x, turn.z) * self.axes.inverse(),
        };
        (self.pivot + self.axes * from.shift.lerp(to.shift, part), rotation)
    }
}
