//! Takes what moves in one frame, and keeps that which the passes see.

use super::sides::Overlap;
use super::{Purpose, Visibility};
use crate::scene::{Scene, Stamp};
use crate::sprites::{Cloud, Kind};
use glam::{Affine3A, Vec3, Vec3A};
use rowcast_assets::Aabb;
use rowcast_assets::rig::{Layer, Poser, Rig};

pub struct Staging<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) purpose: Purpose<'a>,
    pub(super) visibility: &'a mut Visibility,
}

impl Staging<'_> {
    /// Whether any pass may see a stamp within this box.
    pub(crate) fn sees(&self, stamp: Stamp, bounds: Aabb) -> bool {
        let layer = self
            .scene
            .layer_of(stamp)
            .filter(|&it| self.purpose.shows(self.scene, it))
            .map(|it| &self.scene.layers.all[it]);
        layer.is_some_and(|layer| {
            self.visibility
                .outlooks
                .iter()
                .any(|it| it.shows(layer) && it.overlap(bounds, layer) != Overlap::Outside)
        })
    }

    /// `own` is the instance, if that is not its transform.
    fn offer(&mut self, stamp: Stamp, place: Affine3A, own: Option<[f32; 12]>) {
        let (scene, Visibility { outlooks, finds, .. }) = (self.scene, &mut *self.visibility);
        for link in scene.links(stamp) {
            let (transform, number) =
                (place * link.transform, scene.ladders[link.ladder as usize].layer);
            let (bounds, layer, axes) = (
                link.bounds.transformed(&transform),
                &scene.layers.all[number],
                transform.to_cols_array(),
            );
            for (outlook, finds) in outlooks.iter().zip(&mut *finds).filter(|it| it.0.shows(layer))
            {
                if self.purpose.shows(scene, number)
                    && outlook.overlap(bounds, layer) != Overlap::Outside
                {
                    finds.take((scene, outlook), link.ladder, bounds, &own.unwrap_or(axes), &axes);
                }
            }
        }
    }

    pub fn place(&mut self, stamp: Stamp, place: Affine3A) {
        self.offer(stamp, place, None);
    }

    /// Poses a rig's stamp, seen or not. The pose that it gives is measured from `place`'s origin.
    pub fn pose(&mut self, stamp: Stamp, rig: &Rig, place: Affine3A, layers: &[Layer]) -> &Poser {
        let Visibility { poser, poses, .. } = self.visibility;
        poser.pose(rig, Affine3A { translation: Vec3A::ZERO, ..place }, layers);
        let first_bone = poses.len();
        for Affine3A { matrix3, translation } in poser.bones(rig) {
            poses.extend([0, 1, 2].map(|row| matrix3.row(row).extend(translation[row]).to_array()));
        }
        let mut own = [0.0; 12];
        own[..2].copy_from_slice(&[first_bone, poses.len()].map(|it| f32::from_bits(it as u32)));
        own[9..].copy_from_slice(&place.translation.to_array());
        poses.extend(poser.weights().iter().map(|&it| [it; 4]));
        self.offer(stamp, place, Some(own));
        &self.visibility.poser
    }

    /// A stream that moves leaves its particles behind it.
    pub(crate) fn cloud(&mut self, kind: &Kind, cloud: Cloud, stratum: usize) {
        let (origin, scale) = (Vec3::from_slice(&cloud.origin), cloud.origin[3]);
        let trail = -Vec3::from(cloud.velocity) * kind.period as f32;
        let bounds = kind.bounds.map(|it| Aabb {
            min: origin + it.min * scale + trail.min(Vec3::ZERO),
            max: origin + it.max * scale + trail.max(Vec3::ZERO),
        });
        let Visibility { outlooks, finds, .. } = self.visibility;
        for (outlook, finds) in outlooks.iter().zip(finds).filter(|it| it.0.stratum == stratum) {
            if bounds.is_none_or(|it| outlook.frames(it) != Overlap::Outside) {
                let distance = bounds.map_or(0.0, |_| origin.distance_squared(outlook.view.eye));
                (if kind.is_cutout { &mut finds.cutouts } else { &mut finds.clouds })
                    .push((distance, cloud));
            }
        }
    }
}
