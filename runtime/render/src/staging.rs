//! Takes what moves in one frame, and keeps that which the view sees.

use crate::View;
use crate::bvh::{Overlap, Sides};
use crate::data::Texel;
use crate::scene::{Instance, Scene, Stamp};
use crate::sprites::{Cloud, Kind};
use glam::{Affine3A, Vec3, Vec3A};
use rowcast_assets::Aabb;
use rowcast_assets::rig::{Layer, Poser, Rig};

/// Distances are squared, and from the eye's place and not along its axis, so that two views from
/// one eye sort alike.
#[derive(Default)]
pub(crate) struct Staged {
    /// Each with its batch.
    pub solid: Vec<(u32, Instance)>,
    pub held: Vec<(u32, Instance)>,
    /// Each with its distance too.
    pub blended: Vec<(f32, u32, Instance)>,
    pub cutouts: Vec<(f32, Cloud)>,
    pub clouds: Vec<(f32, Cloud)>,
    /// What `shaders/posed.wgsl` reads.
    pub poses: Vec<Texel>,
    poser: Poser,
}

pub struct Staging<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) sides: Sides,
    pub(crate) staged: &'a mut Staged,
    eye: Vec3,
    /// The batches before this one are solid.
    pub(crate) first_blended: u32,
    /// Whether meshes are drawn in front of all else, so that they never poke into a wall.
    pub(crate) is_held: bool,
}

impl<'a> Staging<'a> {
    pub(crate) fn new(scene: &'a Scene, view: &View, staged: &'a mut Staged) -> Self {
        let Staged { solid, held, blended, cutouts, clouds, poses, poser: _ } = staged;
        solid.clear();
        held.clear();
        blended.clear();
        cutouts.clear();
        clouds.clear();
        poses.clear();
        let first_blended =
            scene.batches.partition_point(|it| it.variant.alpha != rowcast_assets::Alpha::Blend)
                as u32;
        Staging {
            scene,
            sides: Sides::of(view),
            staged,
            eye: view.eye,
            first_blended,
            is_held: false,
        }
    }

    pub(crate) fn sees(&self, bounds: Aabb) -> bool {
        self.sides.overlap(bounds) != Overlap::Outside
    }

    fn add(&mut self, batch: u32, instance: Instance, bounds: Aabb) {
        if self.is_held {
            self.staged.held.push((batch, instance));
        } else if batch < self.first_blended {
            self.staged.solid.push((batch, instance));
        } else {
            self.staged.blended.push((bounds.centre().distance_squared(self.eye), batch, instance));
        }
    }

    pub fn place(&mut self, stamp: Stamp, place: Affine3A) {
        for piece in self.scene.pieces(stamp) {
            let transform = place * piece.transform;
            let bounds = piece.bounds.transformed(&transform);
            if self.sees(bounds) {
                self.add(piece.batch, transform.to_cols_array(), bounds);
            }
        }
    }

    /// Poses a rig's stamp, seen or not. The pose that it gives is measured from `place`'s origin.
    pub fn pose(&mut self, stamp: Stamp, rig: &Rig, place: Affine3A, layers: &[Layer]) -> &Poser {
        let Staged { poser, poses, .. } = self.staged;
        poser.pose(rig, Affine3A { translation: Vec3A::ZERO, ..place }, layers);
        let first_bone = poses.len();
        for Affine3A { matrix3, translation } in poser.bones(rig) {
            poses.extend([0, 1, 2].map(|row| matrix3.row(row).extend(translation[row]).to_array()));
        }
        let mut instance = Instance::default();
        instance[..2]
            .copy_from_slice(&[first_bone, poses.len()].map(|it| f32::from_bits(it as u32)));
        instance[2..5].copy_from_slice(&place.translation.to_array());
        poses.extend(poser.weights().iter().map(|&it| [it; 4]));
        for piece in self.scene.pieces(stamp) {
            self.add(piece.batch, instance, rig.bounds.transformed(&place));
        }
        &self.staged.poser
    }

    /// A stream that moves leaves its particles behind it.
    pub(crate) fn cloud(&mut self, kind: &Kind, cloud: Cloud) {
        let (origin, scale) = (Vec3::from_slice(&cloud.origin), cloud.origin[3]);
        let trail = -Vec3::from(cloud.velocity) * kind.period as f32;
        let bounds = kind.bounds.map(|it| Aabb {
            min: origin + it.min * scale + trail.min(Vec3::ZERO),
            max: origin + it.max * scale + trail.max(Vec3::ZERO),
        });
        if bounds.is_none_or(|it| self.sees(it)) {
            let distance = bounds.map_or(0.0, |_| origin.distance_squared(self.eye));
            let Staged { cutouts, clouds, .. } = self.staged;
            (if kind.is_cutout { cutouts } else { clouds }).push((distance, cloud));
        }
    }
}
