//! The projections of SGCT's configuration.

use super::fields::{DEGREES, Fields, LENGTH};
use super::meshes;
use super::projections::{fisheye, of_sides};
use super::sgct::{orientation, point};
use crate::projection::Round;
use crate::{Channel, Part, Plane, Projection, turn};
use glam::{Quat, Vec3};
use rowcast_tables::Code;
use std::f32::consts::TAU;

/// Gives the channel its projection, and tells the type.
pub fn read<'a>(fields: &Fields<'a>, eye: Vec3, channel: &mut Channel) -> Option<&'a str> {
    let kind = fields.text(fields.need("type"))?;
    let round = |radius| Round { centre: eye, turn: Quat::IDENTITY, radius };
    let angle = |key| fields.number(key, DEGREES).unwrap_or(0.0);
    match kind {
        "PlanarProjection" | "TextureMappedProjection" => {
            channel.project("angles", Projection::Flat(planar(fields)?));
            return Some(kind);
        }
        "ProjectionPlane" => {
            let [a, b, c] =
                ["lowerleft", "upperleft", "upperright"].map(|it| point(fields, fields.need(it)));
            let plane = Plane::through([a?, b?, c?])
                .or_else(|| fields.refuse("", "has its corners on one line"));
            channel.project("corners", Projection::Flat(plane?));
            return Some(kind);
        }
        "FisheyeProjection" => {
            let radius = fields.number("diameter", LENGTH).unwrap_or(14.8) / 2.0;
            channel.project("fisheye", cropped_fisheye(fields, round(radius), angle("tilt"))?);
        }
        "CylindricalProjection" => {
            let radius = fields.number("radius", LENGTH).unwrap_or(5.0);
            let round = Round { turn: turn(angle("rotation"), 0.0, 0.0), ..round(radius) };
            let bottom = fields.number("heightoffset", -100.0..=100.0).unwrap_or(0.0);
            channel.project(
                "cylinder",
                Projection::Cylinder { round, arc: TAU, heights: [bottom, bottom + 1.0] },
            );
        }
        "EquirectangularProjection" => {
            channel.project("equirectangular", Projection::Equirectangular(round(5.0)))
        }
        "SphericalMirrorProjection" => {
            (channel.kind, channel.parts) =
                ("mirror", mirror(fields, eye, angle("tilt"), channel.size)?);
        }
        _ => {
            let words = format!("is {kind:?}, which is not supported");
            fields.tell(fields.problem(Code::Unsupported, "type", words));
            return None;
        }
    }
    channel.detail = fields.word("quality").and_then(|it| {
        detail(&it)
            .or_else(|| fields.refuse("quality", "must be such as \"medium\", \"1024\" or \"2k\""))
    });
    if let Some(colour) = fields.table("background") {
        colour.pass_over(&["a"]);
        if ["r", "g", "b"].map(|it| colour.number(it, 0.0..=255.0).unwrap_or(0.0)) != [0.0; 3] {
            fields.lack("background", "what lies outside the picture is black");
        }
    }
    Some(kind)
}

fn detail(quality: &str) -> Option<u32> {
    let pixels = match &*quality.to_lowercase() {
        "low" => 256.0,
        "medium" => 512.0,
        "high" => 1024.0,
        other => match other.strip_suffix('k') {
            Some(thousands) => thousands.parse::<f32>().ok()? * 1024.0,
            None => other.parse().ok()?,
        },
    };
    (pixels >= 1.0).then_some(pixels as u32)
}

/// It lies about the room's origin, wherever the user is.
fn planar(fields: &Fields<'_>) -> Option<Plane> {
    let fov = fields.table(fields.need("fov"))?;
    let mut sides = Vec::new();
    for (whole, halves) in [("hfov", ["left", "right"]), ("vfov", ["down", "up"])] {
        let half = fov.number(whole, 0.0..=180.0).map(|it| it / 2.0);
        let given = halves.map(|it| fov.number(it, -90.0..=90.0));
        if half.is_some() && given.iter().any(Option::is_some) {
            let words =
                format!("is given with `{}` or `{}`, which take its place", halves[0], halves[1]);
            fov.tell(fov.problem(Code::Rig, whole, words).warning());
        }
        if !fov.has(whole) && !halves.iter().all(|it| fov.has(it)) {
            fov.refuse::<()>(
                "",
                format_args!("needs `{whole}`, or `{}` and `{}`", halves[0], halves[1]),
            );
        }
        sides.extend(given.into_iter().filter_map(|it| it.or(half)));
    }
    let distance = [fields, &fov].map(|it| it.number("distance", LENGTH));
    let sides = of_sides(sides.try_into().ok()?).or_else(|| {
        fov.refuse("", "must leave a picture between its sides, each under 90 degrees out")
    })?;
    let origin = point(fields, "offset").unwrap_or_default();
    Some(Plane::before(
        origin,
        orientation(fields),
        sides,
        distance[0].or(distance[1]).unwrap_or(10.0),
    ))
}

fn cropped_fisheye(fields: &Fields<'_>, round: Round, tilt: f32) -> Option<Projection> {
    let aperture = fields.number("fov", 1.0..=360.0).unwrap_or(180.0).to_radians();
    let mut projection = fisheye(round, tilt, aperture);
    if let Projection::Fisheye { crop, stays_round, .. } = &mut projection {
        *stays_round = fields.flag("keepaspectratio").unwrap_or(true);
        if let Some(table) = fields.table("crop") {
            *crop = ["left", "right", "bottom", "top"]
                .map(|it| table.number(it, -1.0..=1.0).unwrap_or(0.0));
        }
        if (crop[0] + crop[1]).max(crop[2] + crop[3]) > 0.99 {
            return fields.refuse("crop", "leaves no picture");
        }
    }
    if point(fields, "offset").is_some_and(|it| it != Vec3::ZERO) {
        fields.lack("offset", "the lens is at the dome's centre");
    }
    if fields.text("interpolation").is_some_and(|it| it != "linear") {
        fields.lack("interpolation", "it is linear");
    }
    Some(projection)
}

/// Four faces of a cube that stands on an edge, each with a warp whose X spans the output's shape.
fn mirror(fields: &Fields<'_>, eye: Vec3, tilt: f32, size: [u32; 2]) -> Option<Vec<Part>> {
    let (geometry, reading) = (fields.table(fields.need("geometry"))?, fields.source.reading);
    let faces =
        [("bottom", 0.0, 0.0), ("left", -90.0, 0.0), ("right", 90.0, 0.0), ("top", 0.0, 90.0)];
    let parts = faces.map(|(key, yaw, pitch)| {
        let read = |name: &str, bytes: &[u8]| {
            meshes::read(reading, (name, bytes), size, Default::default())
        };
        let mut warp = geometry.file(geometry.need(key), read)?;
        warp.knots
            .iter_mut()
            .for_each(|it| it.at.x = (it.at.x - 0.5) * size[1] as f32 / size[0] as f32 + 0.5);
        let facing = turn(0.0, 45.0 - tilt, 0.0) * turn(yaw, pitch, 0.0);
        let plane = Plane::before(eye, facing, [-1.0, 1.0, -1.0, 1.0], 1.2);
        Some(Part { projection: Projection::Flat(plane), warp: Some(warp.into()) })
    });
    parts.into_iter().collect()
}
