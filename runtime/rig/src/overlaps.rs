//! Which projectors light the same part of a screen, and how bright its brightest black is.

use crate::{Channel, Lens, Mesh};
use glam::{Vec2, Vec3};

/// `shaders/channel.wgsl` has the same number.
pub const MOST_NEIGHBOURS: usize = 16;
/// A sliver of overlap may pass between the points that are tried.
const SLACK: f32 = 0.03;
/// Of a mesh's points, one in so many is tried.
const STRIDE: usize = 3;

fn lights(lens: &Lens, point: Vec3, slack: f32) -> bool {
    lens.place_of(point).is_some_and(|it| (it - Vec2::splat(0.5)).abs().max_element() < 0.5 + slack)
}

/// Sets each channel's neighbours and floor. Projectors for different eyes or layers do not blend.
pub(crate) fn settle(channels: &mut [Channel], meshes: &[Mesh]) {
    let thrown: Vec<_> = (channels.iter().enumerate())
        .filter_map(|(at, it)| {
            Some((at, (it.stereo, it.shows_world), it.lens()?, it.correction.black_level))
        })
        .collect();
    let mut floor = 0.0_f32;
    for &(own, layer, _, black) in &thrown {
        let lit = meshes[own].vertices.iter().step_by(STRIDE).filter(|it| it.inside >= 0.0);
        let others = thrown.iter().filter(|it| it.0 != own && it.1 == layer);
        let near = others.filter(|other| lit.clone().any(|it| lights(&other.2, it.point, SLACK)));
        let neighbours: Vec<_> = near.map(|it| (it.2, it.3)).collect();
        for vertex in lit {
            let shared = neighbours.iter().filter(|it| lights(&it.0, vertex.point, 0.0));
            floor = floor.max(black + shared.map(|it| it.1).sum::<f32>());
        }
        channels[own].correction.neighbours = neighbours;
    }
    // Where two ramps cross, four projectors meet.
    let layers = |it: &Channel| -> f32 {
        let ramps = it.correction.ramps.chunks(2);
        ramps.map(|it| if it[0] + it[1] > 0.0 { 2.0 } else { 1.0 }).product()
    };
    let ramped = channels.iter().filter(|it| layers(it) > 1.0);
    let floor = ramped.map(|it| layers(it) * it.correction.black_level).fold(floor, f32::max);
    let blends = |it: &&mut Channel| layers(it) > 1.0 || it.lens().is_some();
    channels.iter_mut().filter(blends).for_each(|it| it.correction.floor = floor.min(1.0));
}
