//! Finds what each pass of a picture sees, and lays it out as draws. Once its buffers have grown to
//! fit, it allocates nothing.

mod bvh;
mod draws;
mod occlusion;
mod sides;
mod sieve;
mod sight;
mod staging;

pub(crate) use bvh::Bvh;
pub(crate) use draws::{Draw, Draws, Subject};
pub(crate) use occlusion::{Face, Occluders};
pub(crate) use sides::Overlap;
pub(crate) use sight::Outlook;
pub use staging::Staging;

use crate::View;
use crate::data::Texel;
use crate::scene::{Scene, Vantage};
use glam::Mat3;
use rowcast_assets::rig::Poser;
use rowcast_tables::rows::QualityCulling;
use sieve::Sieve;
use sight::Finds;

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// The player's own view, or a channel of it.
    Main(&'a View),
    /// With whether it shows each layer.
    Inset(&'a View, &'a [bool]),
    Shadows,
}

impl Purpose<'_> {
    pub(crate) fn shows(&self, scene: &Scene, layer: usize) -> bool {
        match self {
            Purpose::Inset(_, layers) => layers[layer],
            _ => scene.layers.all[layer].in_view,
        }
    }
}

#[derive(Default)]
pub struct Visibility {
    /// One for each stratum, or for each tile of the shadow map.
    pub(crate) outlooks: Vec<Outlook>,
    finds: Vec<Finds>,
    pub(crate) draws: Draws,
    /// What `shaders/posed.wgsl` reads.
    pub(crate) poses: Vec<Texel>,
    poser: Poser,
    /// The size of the picture, if it is drawn with one sample for each pixel.
    pub(crate) raster: Option<[u32; 2]>,
    /// The world's, between pictures.
    spare_shades: Vec<(f32, occlusion::Shade)>,
}

impl Visibility {
    /// How many things are in view, counted once for each pass.
    pub fn objects(&self) -> usize {
        self.finds.iter().map(|it| it.objects).sum()
    }

    /// `stage` adds what moves.
    pub fn gather(
        &mut self,
        scene: &Scene,
        vantage: &Vantage,
        purpose: Purpose<'_>,
        stage: impl FnOnce(&mut Staging<'_>),
    ) {
        self.look(scene, vantage, purpose);
        self.finds.resize_with(self.finds.len().max(self.outlooks.len()), Finds::default);
        self.finds.iter_mut().for_each(Finds::clear);
        self.poses.clear();
        stage(&mut Staging { scene, purpose, visibility: self });
        self.draws.clear();
        for (outlook, finds) in self.outlooks.iter().zip(&mut self.finds) {
            let layers = scene.layers.all.iter().zip(&scene.standing).enumerate();
            for (_, (layer, standing)) in
                layers.filter(|it| outlook.shows(it.1.0) && purpose.shows(scene, it.0))
            {
                standing.tree.visit(
                    outlook.view.eye,
                    |it| outlook.overlap(it, layer),
                    |item| {
                        let (ladder, own) = &standing.items[item];
                        finds.take(
                            (scene, outlook),
                            *ladder,
                            standing.tree.bounds_of(item),
                            own,
                            own,
                        );
                    },
                );
            }
            self.draws.add_pass(finds, scene.first_sorted as usize);
        }
    }

    fn look(&mut self, scene: &Scene, vantage: &Vantage, purpose: Purpose<'_>) {
        for outlook in self.outlooks.drain(..).filter(|it| it.shades.capacity() > 0) {
            self.spare_shades = outlook.shades;
        }
        let (Purpose::Main(view) | Purpose::Inset(view, _)) = purpose else {
            return self.outlooks.extend(scene.lighting.shadows.tiles.iter().map(|tile| {
                let mut outlook =
                    Outlook::new(scene, scene.layers.world, (tile.view, Mat3::IDENTITY), *vantage);
                outlook.is_shadow = true;
                outlook
            }));
        };
        self.outlooks.extend(scene.layers.strata.iter().enumerate().map(|(at, stratum)| {
            let own = Vantage { eye: vantage.eye * stratum.parallax, ..*vantage };
            let mut outlook = Outlook::new(scene, at, stratum.view(view, vantage), own);
            outlook.is_clear =
                matches!(purpose, Purpose::Inset(..)) && view.frustum.is_orthographic;
            let raster = self.raster.filter(|_| scene.quality.culling == QualityCulling::Occlusion);
            outlook.sieve = raster.map(|it| Sieve::new(&outlook.view, outlook.lens, it));
            outlook
        }));
        // An inset may leave out the very layer that a wall is in.
        if matches!(purpose, Purpose::Main(_)) {
            self.outlooks[scene.layers.world]
                .occlude(scene, std::mem::take(&mut self.spare_shades));
        }
    }
}
