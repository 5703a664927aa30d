//! The handles that move, turn and size things, and what dragging each makes of their numbers.

use super::lens::{Lens, circle};
use super::things::{PLACE, SIZE, Thing};
use egui::{Color32, Key, Pos2, Rect, Shape, Stroke, Vec2};
use glam::{DQuat, DVec3, Vec3};
use rowcast_assets::orientation;

pub const TOOLS: [(Tool, &str, Key); 3] = [
    (Tool::Move, "Move", Key::Num1),
    (Tool::Turn, "Turn", Key::Num2),
    (Tool::Size, "Size", Key::Num3),
];
/// Of X, Y and Z.
const COLOURS: [Color32; 3] = [
    Color32::from_rgb(255, 64, 64),
    Color32::from_rgb(96, 230, 64),
    Color32::from_rgb(64, 128, 255),
];
/// In points: the length of a handle, and how near the pointer must be.
const LENGTH: f32 = 80.0;
const REACH: f32 = 8.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Move,
    Turn,
    Size,
}

#[derive(Clone, Copy)]
pub struct Snapping {
    pub is_on: bool,
    pub metres: f64,
    pub degrees: f64,
}

impl Default for Snapping {
    fn default() -> Snapping {
        Snapping { is_on: true, metres: 0.5, degrees: 15.0 }
    }
}

impl Snapping {
    fn to(self, step: f64, finest: f64, number: f64) -> f64 {
        let step = if self.is_on { step } else { finest };
        (number / step).round() * step
    }

    pub fn length(self, metres: f64) -> f64 {
        self.to(self.metres, 1e-3, metres)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    /// Along an axis of the level, or in the plane across it.
    Along(usize),
    Across(usize),
    /// Each changes the column of this name: a turn, a side, or a size of the whole.
    Ring(&'static str),
    Side(&'static str),
    Whole(&'static str),
}

#[derive(Clone, Copy)]
pub struct Handle {
    grip: Grip,
    centre: Vec3,
    axis: Vec3,
    /// In metres.
    length: f32,
    colour: Color32,
}

impl Handle {
    pub fn all(tool: Tool, thing: &Thing, lens: &Lens) -> Vec<Handle> {
        let (centre, turn) = (thing.position(), thing.rotation());
        let handle = |grip, axis, colour| Handle {
            grip,
            centre,
            axis,
            length: lens.metres(LENGTH, centre),
            colour,
        };
        let mut all: Vec<_> = match tool {
            Tool::Move => (0..3)
                .flat_map(|it| {
                    [Grip::Along(it), Grip::Across(it)]
                        .map(|grip| handle(grip, Vec3::AXES[it], COLOURS[it]))
                })
                .collect(),
            // Each ring lies as its angle is applied, so that it changes that one alone.
            Tool::Turn => {
                let axes = [
                    orientation(thing.number("yaw").unwrap_or(0.0), 0.0, 0.0) * Vec3::X,
                    Vec3::Y,
                    turn * Vec3::Z,
                ];
                let rings =
                    ["pitch", "yaw", "roll"].into_iter().enumerate().filter(|it| thing.has(it.1));
                rings.map(|(at, name)| handle(Grip::Ring(name), axes[at], COLOURS[at])).collect()
            }
            Tool::Size => {
                let sides = SIZE.into_iter().enumerate().filter(|it| thing.has(it.1));
                let whole = ["scale", "range"].into_iter().find(|it| thing.has(it));
                let whole = whole.map(|it| {
                    handle(
                        Grip::Whole(it),
                        lens.view.orientation * Vec3::new(0.8, 0.6, 0.0),
                        Color32::from_gray(230),
                    )
                });
                sides
                    .map(|(at, name)| handle(Grip::Side(name), turn * Vec3::AXES[at], COLOURS[at]))
                    .chain(whole)
                    .collect()
            }
        };
        // One that is seen end on or edge on would leap at the least move.
        let sight = (centre - lens.view.eye).normalize_or_zero();
        all.retain(|it| match it.grip {
            Grip::Across(_) => it.axis.dot(sight).abs() > 0.15,
            Grip::Ring(_) => true,
            _ => it.axis.dot(sight).abs() < 0.99,
        });
        all.retain(|_| lens.point(centre).is_some());
        all
    }

    pub fn verb(&self) -> &'static str {
        match self.grip {
            Grip::Along(_) | Grip::Across(_) => "moving",
            Grip::Ring(_) => "turning",
            Grip::Side(_) | Grip::Whole(_) => "sizing",
        }
    }

    fn points(&self) -> Vec<Vec3> {
        let at = |way: Vec3| self.centre + way * self.length;
        match self.grip {
            Grip::Ring(_) => circle(self.centre, self.axis, self.length * 0.9).collect(),
            Grip::Across(axis) => {
                let [a, b] = [1, 2].map(|it| Vec3::AXES[(axis + it) % 3]);
                [(0.25, 0.25), (0.5, 0.25), (0.5, 0.5), (0.25, 0.5), (0.25, 0.25)]
                    .map(|it| at(a * it.0 + b * it.1))
                    .into()
            }
            _ => vec![at(self.axis * 0.12), at(self.axis)],
        }
    }

    /// From the pointer, in points; none if it is out of reach.
    pub fn distance(&self, lens: &Lens, pointer: Pos2) -> Option<f32> {
        let points = self.points();
        let distances =
            points.windows(2).filter_map(|it| lens.segment([it[0], it[1]])).map(|[a, b]| {
                let part =
                    ((pointer - a).dot(b - a) / (b - a).length_sq().max(1e-6)).clamp(0.0, 1.0);
                pointer.distance(a.lerp(b, part))
            });
        let reach = if matches!(self.grip, Grip::Across(_)) { LENGTH / 7.0 } else { REACH };
        distances.reduce(f32::min).filter(|it| *it < reach)
    }

    pub fn is_like(&self, other: &Handle) -> bool {
        self.grip == other.grip
    }

    pub fn draw(&self, lens: &Lens, is_lit: bool) {
        let (points, colour) =
            (self.points(), if is_lit { Color32::from_rgb(255, 240, 120) } else { self.colour });
        lens.path(points.iter().copied(), (4.5, Color32::from_black_alpha(110)));
        lens.path(points.iter().copied(), (2.5, colour));
        let shown: Option<Vec<_>> = points.iter().map(|&it| lens.point(it)).collect();
        lens.painter.add(match (self.grip, shown.as_deref()) {
            (Grip::Along(_), Some(&[from, tip])) => {
                let way = (tip - from).normalized() * 6.0;
                Shape::convex_polygon(
                    vec![tip + way * 1.6, tip - way + way.rot90(), tip - way - way.rot90()],
                    colour,
                    Stroke::NONE,
                )
            }
            (Grip::Across(_), Some([corners @ .., _])) => {
                Shape::convex_polygon(corners.into(), colour.gamma_multiply(0.3), Stroke::NONE)
            }
            (Grip::Side(_) | Grip::Whole(_), Some(&[_, tip])) => {
                Shape::rect_filled(Rect::from_center_size(tip, Vec2::splat(11.0)), 1.0, colour)
            }
            _ => Shape::Noop,
        });
    }

    /// The point of its line or plane that the pointer is on.
    fn under(&self, lens: &Lens, pointer: Pos2) -> Option<Vec3> {
        if matches!(self.grip, Grip::Across(_)) {
            return lens.ray(pointer).on_plane(self.centre, self.axis);
        }
        let [from, to] = [0.0, self.length].map(|it| lens.point(self.centre + self.axis * it));
        let (from, way) = (from?, (to? - from?).normalized());
        let facing =
            (self.centre - lens.view.eye).reject_from_normalized(self.axis).try_normalize()?;
        lens.ray(from + way * (pointer - from).dot(way)).on_plane(self.centre, facing)
    }

    /// The things once the pointer has gone from one point to another. The handle is the last one's,
    /// which snaps; the others keep their places by it.
    pub fn drag(
        &self,
        lens: &Lens,
        [from, to]: [Pos2; 2],
        snapping: Snapping,
        things: &[Thing],
    ) -> Option<Vec<Thing>> {
        let (lead, mut things) = (things.last()?, things.to_vec());
        let own = |thing: &Thing, column| thing.written(column).unwrap_or(0.0);
        let moved = || Some((self.under(lens, to)? - self.under(lens, from)?).as_dvec3());
        match self.grip {
            Grip::Along(axis) | Grip::Across(axis) => {
                let (moved, is_free) =
                    (moved()?, |it| (it == axis) == matches!(self.grip, Grip::Along(_)));
                let by = [0, 1, 2].map(|it| {
                    if is_free(it) {
                        snapping.length(own(lead, PLACE[it]) + moved[it]) - own(lead, PLACE[it])
                    } else {
                        0.0
                    }
                });
                things.iter_mut().for_each(|it| it.shift(by));
            }
            Grip::Ring(column) => {
                let (centre, side) =
                    (lens.point(self.centre)?, self.axis.dot(self.centre - lens.view.eye).signum());
                let swept = f64::from(
                    ((to - centre).angle() - (from - centre).angle()).to_degrees() * side,
                );
                let by = snapping.to(snapping.degrees, 0.1, own(lead, column) + swept)
                    - own(lead, column);
                for thing in &mut things {
                    let offset = DVec3::from(PLACE.map(|it| own(thing, it) - own(lead, it)));
                    if column == "yaw" {
                        thing.shift(
                            (DQuat::from_rotation_y(by.to_radians()) * offset - offset).into(),
                        );
                    }
                    thing.change(
                        column,
                        180.0 - (180.0 - own(thing, column) - by).rem_euclid(360.0),
                    );
                }
            }
            Grip::Side(column) => {
                // A thing grows both ways from its middle, but up from its base.
                let grown =
                    moved()?.dot(self.axis.as_dvec3()) * if column == SIZE[1] { 1.0 } else { 2.0 };
                let size = snapping.length(own(lead, column) + grown).max(if snapping.is_on {
                    snapping.metres
                } else {
                    0.01
                });
                things
                    .iter_mut()
                    .for_each(|it| it.change(column, own(it, column) + size - own(lead, column)));
            }
            Grip::Whole(column) => {
                let factor = (moved()?.dot(self.axis.as_dvec3()) / f64::from(self.length)).exp2();
                let size = Some(snapping.to(0.1, 1e-4, own(lead, column) * factor))
                    .filter(|it| *it > 0.0)?;
                things.iter_mut().for_each(|it| {
                    it.change(column, own(it, column) * size / own(lead, column).max(1e-9))
                });
            }
        }
        Some(things)
    }
}
