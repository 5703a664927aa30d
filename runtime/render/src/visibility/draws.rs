//! Lays what a pass has found out as draws.

use super::sight::Finds;
use crate::scene::Instance;
use crate::sprites::Cloud;
use std::ops::Range;

/// Clouds share a draw while their sizes are alike to within this factor, as each costs as much as
/// the largest.
const UNEVENNESS: u32 = 4;
/// In one picture, of those that blend; and again of those that are cut out.
const MOST_PARTICLES: u32 = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Batch(u32),
    /// The fewest and the most particles that any of them has.
    Clouds {
        is_cutout: bool,
        counts: [u32; 2],
    },
}

pub struct Draw {
    pub subject: Subject,
    pub instances: Range<u32>,
}

#[derive(Default)]
pub struct Draws {
    all: Vec<Draw>,
    /// For each pass: where its solid meshes start, in batch order; its cutouts; and what blends,
    /// from far to near. Then where those end.
    passes: Vec<[usize; 4]>,
    pub instances: Vec<Instance>,
    pub clouds: Vec<Cloud>,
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

impl Draws {
    pub fn clear(&mut self) {
        self.all.clear();
        self.passes.clear();
        self.instances.clear();
        self.clouds.clear();
    }

    /// A pass's solid meshes, its cutouts, and what blends.
    pub fn of(&self, pass: usize) -> [&[Draw]; 3] {
        [0, 1, 2].map(|it| &self.all[self.passes[pass][it]..self.passes[pass][it + 1]])
    }

    /// So many batches are solid.
    pub fn add_pass(&mut self, finds: &mut Finds, solid_batches: usize) {
        let solid = self.all.len();
        self.add_solid(&finds.solid, solid_batches);
        let cutouts = self.all.len();
        thin_out(&mut finds.cutouts);
        finds.cutouts.sort_unstable_by_key(|it| (it.1.count, it.1.seed));
        finds.cutouts.iter().for_each(|it| self.push_cloud(it.1, true, cutouts));
        let blended = self.all.len();
        self.add_blended(finds);
        self.passes.push([solid, cutouts, blended, self.all.len()]);
    }

    fn add_solid(&mut self, found: &[(u32, Instance)], batches: usize) {
        self.slots.clear();
        self.slots.resize(if found.is_empty() { 0 } else { batches }, 0);
        found.iter().for_each(|it| self.slots[it.0 as usize] += 1);
        let mut total = self.instances.len() as u32;
        for (batch, slot) in (0..).zip(&mut self.slots) {
            let count = std::mem::replace(slot, total);
            if count > 0 {
                self.all
                    .push(Draw { subject: Subject::Batch(batch), instances: total..total + count });
                total += count;
            }
        }
        self.instances.resize(total as usize, Instance::default());
        for (batch, instance) in found {
            self.instances[self.slots[*batch as usize] as usize] = *instance;
            self.slots[*batch as usize] += 1;
        }
    }

    fn add_blended(&mut self, finds: &mut Finds) {
        finds.sorted.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        thin_out(&mut finds.clouds);
        let (first, mut clouds) = (self.all.len(), finds.clouds.iter().peekable());
        for &(distance, batch, instance) in &finds.sorted {
            while let Some(cloud) = clouds.next_if(|it| it.0 > distance) {
                self.push_cloud(cloud.1, false, first);
            }
            let (subject, at) = (Subject::Batch(batch), self.instances.len() as u32);
            self.instances.push(instance);
            match self.all[first..].last_mut().filter(|it| it.subject == subject) {
                Some(draw) => draw.instances.end += 1,
                None => self.all.push(Draw { subject, instances: at..at + 1 }),
            }
        }
        clouds.for_each(|it| self.push_cloud(it.1, false, first));
    }

    /// It joins the last draw if it can, and if that is not before the `first`.
    fn push_cloud(&mut self, cloud: Cloud, is_cutout: bool, first: usize) {
        let at = self.clouds.len() as u32;
        self.clouds.push(cloud);
        if let Some(Draw { subject: Subject::Clouds { counts, .. }, instances }) =
            self.all[first..].last_mut()
            && let [fewest, most] = [counts[0].min(cloud.count), counts[1].max(cloud.count)]
            && most <= fewest * UNEVENNESS
        {
            (*counts, instances.end) = ([fewest, most], at + 1);
            return;
        }
        let subject = Subject::Clouds { is_cutout, counts: [cloud.count; 2] };
        self.all.push(Draw { subject, instances: at..at + 1 });
    }
}
