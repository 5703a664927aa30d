//! What one pass sees: a stratum from a view, or the world from a tile of the shadow map.

use super::occlusion::Shade;
use super::sides::{Overlap, Sides};
use super::sieve::Sieve;
use crate::View;
use crate::scene::{Instance, Layer, Rung, Scene, Vantage};
use crate::sprites::Cloud;
use glam::{Affine3A, Mat3, Vec3};
use rowcast_assets::Aabb;
use rowcast_tables::rows::QualityCulling;

/// Where a pass looks from, and what it leaves out.
pub struct Outlook {
    pub stratum: usize,
    pub view: View,
    /// It acts on the world as seen from the eye, before the view does.
    pub lens: Mat3,
    /// In the stratum's space.
    pub vantage: Vantage,
    pub is_shadow: bool,
    /// Of fog.
    pub is_clear: bool,
    /// None if nothing is culled.
    sides: Option<Sides>,
    pub shades: Vec<(f32, Shade)>,
    pub sieve: Option<Sieve>,
}

/// Distances are squared, and from the eye's place and not along its axis, so that two views from
/// one eye sort alike.
#[derive(Default)]
pub struct Finds {
    /// Each with its batch.
    pub solid: Vec<(u32, Instance)>,
    /// Each with its distance too.
    pub sorted: Vec<(f32, u32, Instance)>,
    pub cutouts: Vec<(f32, Cloud)>,
    pub clouds: Vec<(f32, Cloud)>,
    pub objects: usize,
}

impl Outlook {
    pub fn new(
        scene: &Scene,
        stratum: usize,
        (view, lens): (View, Mat3),
        vantage: Vantage,
    ) -> Outlook {
        let sides = (scene.quality.culling != QualityCulling::None).then(|| Sides::of(&view, lens));
        Outlook {
            stratum,
            view,
            lens,
            vantage,
            is_shadow: false,
            is_clear: false,
            sides,
            shades: Vec::new(),
            sieve: None,
        }
    }

    /// `spare` is only for its room.
    pub fn occlude(&mut self, scene: &Scene, spare: Vec<(f32, Shade)>) {
        self.shades = spare;
        if let Some(sides) =
            self.sides.filter(|_| scene.quality.culling == QualityCulling::Occlusion)
        {
            scene.occluders.shades(&self.view, &sides, &mut self.shades);
        }
    }

    /// Whether it sees from one point, and so sees only what faces that.
    fn has_eye(&self) -> bool {
        !self.is_shadow && !self.view.frustum.is_orthographic
    }

    pub fn shows(&self, layer: &Layer) -> bool {
        layer.stratum == self.stratum && (layer.casts_shadows || !self.is_shadow)
    }

    #[inline]
    pub fn frames(&self, bounds: Aabb) -> Overlap {
        self.sides.as_ref().map_or(Overlap::Inside, |it| it.overlap(bounds))
    }

    #[inline]
    fn distance_to(&self, bounds: Aabb) -> f32 {
        self.vantage.eye.clamp(bounds.min, bounds.max.max(bounds.min)).distance(self.vantage.eye)
    }

    #[inline]
    pub fn overlap(&self, bounds: Aabb, layer: &Layer) -> Overlap {
        let mut overlap = self.frames(bounds);
        if overlap == Overlap::Outside
            || layer.reach.is_finite() && self.distance_to(bounds) >= layer.reach
        {
            return Overlap::Outside;
        }
        for (_, shade) in &self.shades {
            match shade.overlap(bounds) {
                Overlap::Inside => return Overlap::Outside,
                Overlap::Partly => overlap = Overlap::Partly,
                Overlap::Outside => {}
            }
        }
        overlap
    }
}

impl Finds {
    pub fn clear(&mut self) {
        self.solid.clear();
        self.sorted.clear();
        self.cutouts.clear();
        self.clouds.clear();
        self.objects = 0;
    }

    /// Takes the rungs of a ladder that suit its distance. `axes` scale it, as `own` may hold a pose.
    #[inline]
    pub fn take(
        &mut self,
        (scene, outlook): (&Scene, &Outlook),
        ladder: u32,
        bounds: Aabb,
        own: &[f32; 12],
        axes: &[f32],
    ) {
        let ladder = &scene.ladders[ladder as usize];
        let reach = scene.layers.all[ladder.layer].reach;
        let chosen = if ladder.rungs.len() == 1 && reach.is_infinite() {
            [Some((&ladder.rungs[0], None)), None]
        } else {
            let scale = axes[..9]
                .chunks(3)
                .map(|it| Vec3::from_slice(it).length_squared())
                .fold(0.0, f32::max)
                .sqrt();
            let distance = outlook.distance_to(bounds);
            let allowed = outlook.vantage.seeming(distance) * scene.quality.lod_tangent / scale;
            match outlook.is_shadow {
                true => [(distance < reach).then(|| (ladder.caster(allowed), None)), None],
                false => ladder.choose(allowed, 1.0 - distance / reach),
            }
        };
        self.objects += usize::from(chosen[0].is_some());
        let is_lost = outlook.sieve.as_ref().is_some_and(|it| it.loses(bounds));
        for (Rung { pieces, is_impostor, .. }, fade) in chosen.into_iter().flatten() {
            for piece in pieces {
                let mut batch = piece.batches[usize::from(fade.is_some())];
                // A line, a point and a flat picture may show outside their box.
                if is_lost && !is_impostor && scene.batches[batch as usize].has_faces {
                    continue;
                }
                if let Some(aspects) =
                    piece.aspects.as_ref().filter(|_| fade.is_none() && outlook.has_eye())
                {
                    batch = aspects.seen_from(outlook.view.eye, own);
                }
                let mut instance = [fade.unwrap_or(1.0); 13];
                let moved =
                    piece.transform.map(|it| (Affine3A::from_cols_array(own) * it).to_cols_array());
                instance[..12].copy_from_slice(moved.as_ref().unwrap_or(own));
                if batch >= scene.first_sorted && !outlook.is_shadow {
                    self.sorted.push((
                        bounds.centre().distance_squared(outlook.view.eye),
                        batch,
                        instance,
                    ));
                } else if !outlook.is_shadow || scene.batches[batch as usize].caster.is_some() {
                    self.solid.push((batch, instance));
                }
            }
        }
    }
}
