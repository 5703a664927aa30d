//! Finds what a view sees, and lays it out as draws. Once its buffers have grown to fit, it
//! allocates nothing.

use crate::View;
use crate::scene::{Instance, Scene};
use crate::sprites::Cloud;
use crate::staging::{Staged, Staging};
use std::ops::Range;

/// Clouds share a draw while their sizes are alike to within this factor, as each costs as much as
/// the largest.
const UNEVENNESS: u32 = 4;
/// In one picture, of those that blend; and again of those that are cut out.
const MOST_PARTICLES: u32 = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    Batch(u32),
    /// The fewest and the most particles that any of them has.
    Clouds {
        is_cutout: bool,
        counts: [u32; 2],
    },
}

pub(crate) struct Draw {
    pub subject: Subject,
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
    pub(crate) clouds: Vec<Cloud>,
    pub(crate) staged: Staged,
    /// The visible items of the scene.
    runs: Vec<Range<u32>>,
    /// For each solid batch, its count, and then the place of its next instance.
    slots: Vec<u32>,
}

/// Sorts clouds from far to near, and drops the furthest of too many.
fn thin_out(clouds: &mut Vec<(f32, Cloud)>) {
    let rank = |it: &Cloud| (it.kind, it.seed);
    clouds.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(rank(&a.1).cmp(&rank(&b.1))));
    let mut count = 0;
    let last_dropped = clouds.iter().rposition(|it| {
        count += it.1.count;
        count > MOST_PARTICLES
    });
    clouds.drain(..last_dropped.map_or(0, |it| it + 1));
}

impl Visibility {
    /// The transforms of all that is in view.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// `stage` adds what moves.
    pub fn gather(&mut self, scene: &Scene, view: &View, stage: impl FnOnce(&mut Staging<'_>)) {
        let mut staging = Staging::new(scene, view, &mut self.staged);
        stage(&mut staging);
        let (Staging { sides, staged, first_blended, .. }, slots) = (staging, &mut self.slots);
        self.runs.clear();
        slots.clear();
        slots.resize(first_blended as usize, 0);
        staged.solid.iter().for_each(|it| slots[it.0 as usize] += 1);
        scene.tree.visit(&sides, |run| {
            for item in run.start as usize..run.end as usize {
                let batch = scene.item_batches[item];
                match slots.get_mut(batch as usize) {
                    Some(count) => *count += 1,
                    None => {
                        let distance =
                            scene.tree.bounds_of(item).centre().distance_squared(view.eye);
                        staged.blended.push((distance, batch, scene.item_instances[item]));
                    }
                }
            }
            self.runs.push(run);
        });
        self.lay_out_solid(scene);
        self.lay_out_cutouts();
        self.lay_out_blended();
        self.first_held = self.draws.len();
        self.staged.held.sort_unstable_by_key(|it| it.0);
        for at in 0..self.staged.held.len() {
            self.push_mesh(self.staged.held[at], self.first_held);
        }
    }

    fn lay_out_solid(&mut self, scene: &Scene) {
        self.draws.clear();
        let mut total = 0;
        for (batch, slot) in (0..).zip(&mut self.slots) {
            let count = std::mem::replace(slot, total);
            if count > 0 {
                self.draws
                    .push(Draw { subject: Subject::Batch(batch), instances: total..total + count });
                total += count;
            }
        }
        self.instances.resize(total as usize, Instance::default());
        let items = self.runs.iter().flat_map(|run| run.start as usize..run.end as usize);
        let still = items.map(|item| (scene.item_batches[item], &scene.item_instances[item]));
        still.chain(self.staged.solid.iter().map(|(batch, instance)| (*batch, instance))).for_each(
            |(batch, instance)| {
                if let Some(slot) = self.slots.get_mut(batch as usize) {
                    self.instances[*slot as usize] = *instance;
                    *slot += 1;
                }
            },
        );
    }

    fn lay_out_cutouts(&mut self) {
        self.clouds.clear();
        thin_out(&mut self.staged.cutouts);
        self.staged.cutouts.sort_unstable_by_key(|it| (it.1.count, it.1.seed));
        for at in 0..self.staged.cutouts.len() {
            self.push_cloud(self.staged.cutouts[at].1, true);
        }
    }

    fn lay_out_blended(&mut self) {
        self.first_blended = self.draws.len();
        let Staged { blended, clouds, .. } = &mut self.staged;
        blended.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        thin_out(clouds);
        let (mut meshes, mut clouds) = (0, 0);
        loop {
            match (self.staged.blended.get(meshes), self.staged.clouds.get(clouds)) {
                (Some(&(distance, batch, instance)), cloud)
                    if cloud.is_none_or(|it| it.0 <= distance) =>
                {
                    self.push_mesh((batch, instance), self.first_blended);
                    meshes += 1;
                }
                (_, Some(&(_, cloud))) => {
                    self.push_cloud(cloud, false);
                    clouds += 1;
                }
                _ => return,
            }
        }
    }

    /// It joins the last draw if it can, and if that is not before the `first`.
    fn push_mesh(&mut self, (batch, instance): (u32, Instance), first: usize) {
        let (subject, at) = (Subject::Batch(batch), self.instances.len() as u32);
        self.instances.push(instance);
        match self.draws[first..].last_mut().filter(|it| it.subject == subject) {
            Some(draw) => draw.instances.end += 1,
            None => self.draws.push(Draw { subject, instances: at..at + 1 }),
        }
    }

    fn push_cloud(&mut self, cloud: Cloud, is_cutout: bool) {
        let at = self.clouds.len() as u32;
        self.clouds.push(cloud);
        if let Some(Draw { subject: Subject::Clouds { is_cutout: theirs, counts }, instances }) =
            self.draws.last_mut()
            && *theirs == is_cutout
            && let [fewest, most] = [counts[0].min(cloud.count), counts[1].max(cloud.count)]
            && most <= fewest * UNEVENNESS
        {
            (*counts, instances.end) = ([fewest, most], at + 1);
            return;
        }
        let subject = Subject::Clouds { is_cutout, counts: [cloud.count; 2] };
        self.draws.push(Draw { subject, instances: at..at + 1 });
    }
}
