//! The projections of Rowcast's own rig file.

use super::draft::Draft;
use super::fields::{DEGREES, Fields, LENGTH, METRES};
use super::files::extension;
use super::native::point;
use super::{Reading, meshes};
use crate::projection::Round;
use crate::{Channel, Lens, Plane, Projection, turn};
use glam::{Quat, Vec2, Vec3};
use rowcast_tables::{Code, Problem};

/// Of a surface whose distance is not given, in metres. Both eyes see one picture there.
pub const USUAL_DISTANCE: f32 = 3.0;
const KINDS: [&str; 6] =
    ["angles", "corners", "cylinder", "fisheye", "equirectangular", "projector"];

pub fn is_given(fields: &Fields<'_>) -> bool {
    let settings =
        "projection corners fov sides position yaw pitch roll throw_ratio shift tilt arc";
    settings.split(' ').any(|it| fields.has(it))
}

/// None if no angle is given.
pub fn angles(fields: &Fields<'_>) -> Option<Quat> {
    let given = ["yaw", "pitch", "roll"].map(|it| fields.number(it, DEGREES));
    let [yaw, pitch, roll] = given.map(Option::unwrap_or_default);
    given.iter().any(Option::is_some).then(|| turn(yaw, pitch, roll))
}

pub fn corners(fields: &Fields<'_>) -> Option<Plane> {
    let corners = fields.corners(fields.need("corners"))?.map(Vec3::from);
    Plane::through(corners).or_else(|| fields.refuse("corners", "lie on one line"))
}

pub fn heights(fields: &Fields<'_>) -> Option<[f32; 2]> {
    let heights = Some(fields.numbers("heights", METRES)?).filter(|it| it[1] - it[0] > 1e-3);
    heights.or_else(|| fields.refuse("heights", "must be a bottom, and a top above it"))
}

/// From the angles out to a view's left, right, bottom and top, if they leave a picture.
pub fn of_sides(sides: [f32; 4]) -> Option<[f32; 4]> {
    let [left, right, down, up] = sides.map(|it| it.to_radians().tan());
    let is_open = (sides[0] + sides[1]).min(sides[2] + sides[3]) >= 0.01;
    (is_open && sides.iter().all(|it| it.abs() < 89.9)).then_some([-left, right, -down, up])
}

fn centred(half_width: f32, [width, height]: [u32; 2]) -> [f32; 4] {
    let half_height = half_width * height as f32 / width as f32;
    [-half_width, half_width, -half_height, half_height]
}

/// From `sides` or `fov`. With one angle, the pixels of `size` are square.
pub fn tangents(fields: &Fields<'_>, size: [u32; 2]) -> Option<[f32; 4]> {
    if fields.has("sides") {
        let words = "must leave a picture between left, right, down and up: each is above 0 away from the middle";
        return of_sides(fields.numbers("sides", -89.0..=89.0)?)
            .or_else(|| fields.refuse("sides", words));
    }
    let halves = fields.spread(fields.need("fov"), 0.1..=178.0)?;
    let [across, up] = halves.map(|it| (it / 2.0).to_radians().tan());
    Some(if fields.is_list("fov") { [-across, across, -up, up] } else { centred(across, size) })
}

pub fn read(
    fields: &Fields<'_>,
    draft: &Draft,
    channel: &Channel,
) -> Option<(&'static str, Projection)> {
    let kind = match fields.has("projection") {
        true => fields.choice("projection", &KINDS.map(|it| (it, it)))?,
        false if fields.has("corners") => "corners",
        false if fields.has("position") => "projector",
        false => "angles",
    };
    fields.pass_over(&["projection"]);
    if kind == "corners" {
        return Some((kind, Projection::Flat(corners(fields)?)));
    }
    let facing = angles(fields).unwrap_or_default();
    let distance = |key| fields.number(key, LENGTH).unwrap_or(USUAL_DISTANCE);
    let round = |turn| Round { centre: draft.eye, turn, radius: distance("radius") };
    let angle = |key, usual: f32| fields.number(key, 1.0..=360.0).unwrap_or(usual).to_radians();
    let projection = match kind {
        "angles" => {
            let sides = tangents(fields, channel.size)?;
            Projection::Flat(Plane::before(draft.eye, facing, sides, distance("distance")))
        }
        "cylinder" => {
            let (round, arc) = (round(facing), angle("arc", 360.0));
            let square = centred(arc / 2.0, channel.size);
            let given = heights(fields).map(|it| it.map(|it| it / round.radius));
            Projection::Cylinder { round, arc, heights: given.unwrap_or([square[2], square[3]]) }
        }
        "fisheye" => {
            let tilt = fields.number("tilt", DEGREES).unwrap_or(0.0);
            fisheye(round(facing), tilt, angle("fov", 180.0))
        }
        "equirectangular" => Projection::Equirectangular(round(facing)),
        _ => {
            let screen = draft
                .screen
                .or_else(|| fields.refuse("", "is a projector, and the rig has no [screen]"));
            Projection::Thrown(lens(fields, facing, channel.size)?, screen?)
        }
    };
    Some((kind, projection))
}

/// A `tilt` of 0 degrees centres the zenith, with the front at the bottom; 90 centres the front.
pub fn fisheye(round: Round, tilt: f32, aperture: f32) -> Projection {
    let round = Round { turn: round.turn * turn(0.0, 90.0 - tilt, 0.0), ..round };
    Projection::Fisheye { round, aperture, crop: [0.0; 4], stays_round: true }
}

fn lens(fields: &Fields<'_>, facing: Quat, size: [u32; 2]) -> Option<Lens> {
    let position = point(fields, fields.need("position"))?;
    let sides = match fields.has("throw_ratio") {
        true => centred(0.5 / fields.number("throw_ratio", 0.05..=100.0)?, size),
        false => tangents(fields, size)?,
    };
    let gate = Plane::before(position, facing, sides, 1.0);
    let shift = fields.numbers("shift", -2.0..=2.0).map_or(Vec2::ZERO, Vec2::from);
    Some(Lens { position, gate: Plane { lower_left: gate.point(shift), ..gate } })
}

/// A warp or a mask that is given in place of a rig. Bourke's meshes are for a fisheye.
pub fn for_one_file(reading: &Reading, file: &str, bytes: &[u8]) -> Result<Draft, Problem> {
    let (mut channel, kind) = (Channel::new("main".into()), extension(file));
    let round = Round { centre: Vec3::ZERO, turn: Quat::IDENTITY, radius: USUAL_DISTANCE };
    let flat =
        Plane::before(Vec3::ZERO, Quat::IDENTITY, centred(1.0, channel.size), USUAL_DISTANCE);
    let (name, projection, words) = match &*kind {
        "data" => (
            "fisheye",
            fisheye(round, 30.0, 180_f32.to_radians()),
            "a fisheye tilted by 30 degrees",
        ),
        _ => ("angles", Projection::Flat(flat), "a view 90 degrees wide"),
    };
    channel.project(name, projection);
    match &*kind {
        "png" => channel.correction.blend = Some(meshes::mask(reading, bytes, None)?),
        _ => channel.warp(meshes::read(reading, (file, bytes), channel.size, Default::default())?),
    }
    let guess =
        Problem::new(Code::Guess, format!("the file has no projection, so it is given {words}"));
    reading.tell(guess.file(file).help("to choose, name it in a channel of a TOML rig").warning());
    Ok(Draft { channels: vec![channel], ..Draft::default() })
}
