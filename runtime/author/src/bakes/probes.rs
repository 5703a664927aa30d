//! Lights a grid of points through a level, for all that has no lightmap.

use super::shading::{BURIED, Gathered, encoded, spiral, spread};
use super::survey::Survey;
use super::tracing::Tracer;
use crate::parallel::in_parallel;
use glam::{IVec3, UVec3, Vec3, Vec4};
use rowcast_assets::bakes::{DEEPEST, Probes};
use rowcast_assets::{Aabb, Image};
use rowcast_tables::Problem;

/// The grid is made wider until it has no more.
const MOST: u32 = 60_000;
/// Room for those who stand on the highest floor, in metres.
const HEADROOM: f32 = 3.0;
/// The most that probes reach beyond what is near for the sake of a lamp, in metres.
const LAMPLIT: f32 = 30.0;
const FACES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// The first one's place, their spacing, and their counts. They fill what is near, and all that the
/// lamps light.
pub fn grid(survey: &Survey) -> (Vec3, f32, UVec3) {
    let (mut all, mut bounds) = (Aabb::EMPTY, Aabb::EMPTY);
    for (surface, own) in survey.surfaces.iter().map(|it| (it, it.geometry.bounds())) {
        (all, bounds) = (all.union(own), if surface.is_near { bounds.union(own) } else { bounds });
    }
    all.max.y += HEADROOM;
    bounds.max.y += HEADROOM;
    for lamp in survey.lamps.iter().filter(|it| it.range.is_finite()) {
        let ends = [-lamp.range, lamp.range]
            .map(|it| (lamp.position + it.clamp(-LAMPLIT, LAMPLIT)).max(all.min).min(all.max));
        bounds = bounds.union(Aabb::around(
            ends.into_iter().filter(|_| !all.is_empty()).chain([lamp.position]),
        ));
    }
    if bounds.is_empty() {
        bounds = if all.is_empty() { Aabb::around([Vec3::ZERO]) } else { all };
    }
    let mut spacing = survey.probe_spacing;
    let counts = loop {
        let counts =
            ((bounds.max - bounds.min) / spacing).ceil().min(Vec3::splat(1000.0)).as_uvec3() + 2;
        if counts.element_product() <= MOST
            && (counts * UVec3::new(1, Probes::SLABS, 1)).max_element() <= DEEPEST
        {
            break counts;
        }
        spacing *= 1.1;
    };
    // Off the round numbers at which walls stand.
    (bounds.min - spacing * 0.43, spacing, counts)
}

/// `lit` has the light on each texel. `tell` hears from 80 per cent on.
pub fn bake(tracer: &Tracer<'_>, lit: &[Vec3], tell: &dyn Fn(usize)) -> Result<Probes, Problem> {
    let (origin, spacing, counts) = grid(tracer.survey);
    let cell = |at: usize| {
        UVec3::new(
            at as u32 % counts.x,
            at as u32 / counts.x % counts.y,
            at as u32 / counts.x / counts.y,
        )
    };
    let rays = Vec::from_iter(spiral(2 * tracer.survey.rays).into_iter().map(|it| {
        let height = 1.0 - 2.0 * it.length_squared();
        let level = it.normalize() * (1.0 - height * height).sqrt();
        Vec3::new(level.x, height, level.y)
    }));
    let light = |at| light(tracer, (origin + cell(at).as_vec3() * spacing, spacing), &rays, lit);
    let mut values = in_parallel(counts.element_product() as usize, light, |part| {
        tell(80 + (part * 20.0) as usize)
    });
    let index = |it: UVec3| ((it.z * counts.y + it.y) * counts.x + it.x) as usize;
    spread(&mut values, |at| {
        let others = FACES.into_iter().map(move |it| cell(at).as_ivec3() + it.as_ivec3());
        others
            .filter(|it| it.cmpge(IVec3::ZERO).all() && it.cmplt(counts.as_ivec3()).all())
            .map(|it| index(it.as_uvec3()))
    });
    let texels = Image::painted([counts.x, counts.y * Probes::SLABS * counts.z], |x, row| {
        let value = values[index(UVec3::new(x, row % counts.y, row / counts.y / Probes::SLABS))];
        encoded(
            value.unwrap_or_default()[(row / counts.y % Probes::SLABS) as usize],
            tracer.survey.brightest,
        )
    });
    Ok(Probes { origin, spacing, counts, texels: texels.to_png()? })
}

/// None if the point is inside a solid, or under the level's ground, whose light would rise through it.
fn light(
    tracer: &Tracer<'_>,
    (point, spacing): (Vec3, f32),
    rays: &[Vec3],
    lit: &[Vec3],
) -> Option<[Vec4; 7]> {
    let (mut sums, mut inwardness, mut open) = ([Vec4::ZERO; 7], 0.0, [0.0; 2]);
    for &way in rays {
        let Gathered { light, inwardness: inward, is_open } = tracer.gather(point, way, Some(lit));
        inwardness += inward;
        open[usize::from(way.y > 0.0)] += f32::from(is_open) * 2.0 / rays.len() as f32;
        sums.iter_mut()
            .zip(FACES)
            .for_each(|(sum, face)| *sum += light.extend(1.0) * face.dot(way).max(0.0));
    }
    let [below, above] = open;
    if inwardness > BURIED * 0.8 * rays.len() as f32 || below > 0.95 && above < 0.3 {
        return None;
    }
    let spots = [
        Vec3::ONE,
        Vec3::new(1.0, -1.0, -1.0),
        Vec3::new(-1.0, 1.0, -1.0),
        Vec3::new(-1.0, -1.0, 1.0),
    ]
    .map(|it| {
        let (way, length) = (it * spacing / 5.0).normalize_and_length();
        if tracer.is_clear(point, way, length) { point + way * length } else { point }
    });
    let sun = tracer.sun_at(&spots);
    let mut faces = sums.map(|it| (it / it.w.max(1e-6)).with_w(sun));
    tracer.lamps_at(
        &spots,
        |_| true,
        |way, light| {
            faces
                .iter_mut()
                .zip(FACES)
                .for_each(|(sum, face)| *sum += light.extend(0.0) * face.dot(way).max(0.0));
        },
    );
    faces[6] = Vec4::W * above.min(1.0);
    Some(faces)
}
