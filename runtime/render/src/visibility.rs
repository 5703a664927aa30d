//! Finds what a view sees, and lays it out as draws. Once its buffers have grown to fit, it
//! allocates nothing.

use crate::View;
use crate::bvh::{Overlap, Sides};
use crate::scene::{Instance, Scene, Stamp};
use glam::Affine3A;
use rowcast_assets::{Aabb, Alpha};
use std::ops::Range;

pub(crate) struct Draw {
    pub batch: u32,
    pub instances: Range<u32>,
}

#[derive(Default)]
pub struct Visibility {
    /// The solid draws in batch order; then, from `first_blended`, the see-through ones from far to
    /// near; then, from `first_held`, those of what is held before the eye.
    pub(crate) draws: Vec<Draw>,
    pub(crate) first_blended: usize,
    pub(crate) first_held: usize,
    pub(crate) instances: Vec<Instance>,
    /// The visible items of the scene.
    runs: Vec<Range<u32>>,
    moving: Vec<(u32, Instance)>,
    /// The squared distance, the batch and the transform of each see-through thing.
    blended: Vec<(f32, u32, Instance)>,
    /// For each batch, its count, and then the place of its next instance.
    slots: Vec<u32>,
}

impl Visibility {
    /// The transforms of all that is in view.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    pub fn gather(
        &mut self,
        scene: &Scene,
        view: &View,
        moving: impl Iterator<Item = (Stamp, Affine3A)>,
    ) {
        let solid_batches =
            scene.batches.partition_point(|batch| batch.variant.alpha != Alpha::Blend);
        self.find(scene, view, moving, solid_batches);
        self.lay_out_solid(scene);
        self.lay_out_blended();
        self.first_held = self.draws.len();
    }

    /// Adds to what has been gathered.
    pub(crate) fn hold(&mut self, scene: &Scene, (stamp, place): (Stamp, Affine3A)) {
        for piece in scene.pieces(stamp) {
            let at = self.instances.len() as u32;
            self.instances.push((place * piece.transform).to_cols_array());
            self.draws.push(Draw { batch: piece.batch, instances: at..at + 1 });
        }
        self.draws[self.first_held..].sort_unstable_by_key(|draw| draw.batch);
    }

    fn find(
        &mut self,
        scene: &Scene,
        view: &View,
        moving: impl Iterator<Item = (Stamp, Affine3A)>,
        solid_batches: usize,
    ) {
        let Visibility { runs, blended, slots, .. } = self;
        runs.clear();
        blended.clear();
        slots.clear();
        slots.resize(solid_batches, 0);
        self.moving.clear();

        // The distance is from the eye's place, not along its axis, so that two views from one eye
        // sort alike.
        let mut count = |batch: u32, instance: &Instance, bounds: &dyn Fn() -> Aabb| match slots
            .get_mut(batch as usize)
        {
            Some(count) => *count += 1,
            None => blended.push((bounds().centre().distance_squared(view.eye), batch, *instance)),
        };
        let sides = Sides::of(view);
        scene.tree.visit(&sides, |run| {
            for item in run.start as usize..run.end as usize {
                count(scene.item_batches[item], &scene.item_instances[item], &|| {
                    scene.tree.bounds_of(item)
                });
            }
            runs.push(run);
        });
        for (stamp, place) in moving {
            for piece in scene.pieces(stamp) {
                let transform = place * piece.transform;
                let bounds = piece.bounds.transformed(&transform);
                if sides.overlap(bounds) != Overlap::Outside {
                    count(piece.batch, &transform.to_cols_array(), &|| bounds);
                    self.moving.push((piece.batch, transform.to_cols_array()));
                }
            }
        }
    }

    fn lay_out_solid(&mut self, scene: &Scene) {
        self.draws.clear();
        let mut total = 0;
        for (batch, slot) in (0..).zip(&mut self.slots) {
            let count = std::mem::replace(slot, total);
            if count > 0 {
                self.draws.push(Draw { batch, instances: total..total + count });
                total += count;
            }
        }
        self.instances.resize(total as usize, Instance::default());
        let items = self.runs.iter().flat_map(|run| run.start as usize..run.end as usize);
        let still = items.map(|item| (scene.item_batches[item], &scene.item_instances[item]));
        still.chain(self.moving.iter().map(|(batch, instance)| (*batch, instance))).for_each(
            |(batch, instance)| {
                if let Some(slot) = self.slots.get_mut(batch as usize) {
                    self.instances[*slot as usize] = *instance;
                    *slot += 1;
                }
            },
        );
    }

    fn lay_out_blended(&mut self) {
        self.first_blended = self.draws.len();
        self.blended.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for run in self.blended.chunk_by(|a, b| a.1 == b.1) {
            let first = self.instances.len() as u32;
            self.instances.extend(run.iter().map(|(.., instance)| *instance));
            self.draws
                .push(Draw { batch: run[0].1, instances: first..self.instances.len() as u32 });
        }
    }
}
