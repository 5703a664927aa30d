//! Times each pass on the device, where that can be done. A frame's times come some frames later,
//! so that nothing waits for them.

use crate::Gpu;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, MutexGuard, PoisonError};
use wgpu::{BufferUsages, CommandEncoder, RenderPass, RenderPassDescriptor};

/// In one frame; later ones go untimed.
const MOST_PASSES: usize = 256;
/// Frames whose times may be on their way.
const LAPS: usize = 4;

/// In milliseconds, from the start of its frame's first pass.
#[derive(Clone, Copy, Debug)]
pub struct PassTime {
    pub name: &'static str,
    pub start: f32,
    pub duration: f32,
}

struct Lap {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    read: wgpu::Buffer,
    names: Vec<&'static str>,
    /// The frame that it awaits the times of.
    frame: Option<u64>,
    has_come: Arc<AtomicBool>,
}

pub(crate) struct Stopwatch(Vec<Lap>);

impl Stopwatch {
    fn new(gpu: &Gpu) -> Option<Stopwatch> {
        let lap = || {
            let (count, ty) = (2 * MOST_PASSES as u32, wgpu::QueryType::Timestamp);
            let buffer = |usage| gpu.buffer(usage, 16 * MOST_PASSES).ok();
            Some(Lap {
                stamps: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                    label: None,
                    ty,
                    count,
                }),
                resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC)?,
                read: buffer(BufferUsages::MAP_READ)?,
                names: Vec::with_capacity(MOST_PASSES),
                frame: None,
                has_come: Arc::default(),
            })
        };
        let has_stamps = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        has_stamps.then(|| (0..LAPS).map(|_| lap()).collect::<Option<_>>().map(Stopwatch))?
    }

    /// The lap that passes go into now. There is none while all are on their way.
    fn open(&mut self) -> Option<&mut Lap> {
        self.0.first_mut().filter(|it| it.frame.is_none())
    }
}

impl Gpu {
    fn stopwatch(&self) -> MutexGuard<'_, Option<Stopwatch>> {
        self.stopwatch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From the next pass on.
    pub fn time_passes(&self, is_on: bool) {
        let mut stopwatch = self.stopwatch();
        if stopwatch.is_some() != is_on {
            *stopwatch = is_on.then(|| Stopwatch::new(self)).flatten();
        }
    }

    pub(crate) fn begin_pass<'a>(
        &self,
        encoder: &'a mut CommandEncoder,
        name: &'static str,
        descriptor: RenderPassDescriptor<'_>,
    ) -> RenderPass<'a> {
        let mut stopwatch = self.stopwatch();
        let lap =
            stopwatch.as_mut().and_then(Stopwatch::open).filter(|it| it.names.len() < MOST_PASSES);
        let timestamp_writes = lap.map(|lap| {
            let first = 2 * lap.names.len() as u32;
            lap.names.push(name);
            wgpu::RenderPassTimestampWrites {
                query_set: &lap.stamps,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            }
        });
        encoder.begin_render_pass(&RenderPassDescriptor {
            label: Some(name),
            timestamp_writes,
            ..descriptor
        })
    }

    /// The passes since the last call were this frame's.
    pub fn end_lap(&self, frame: u64) {
        let mut stopwatch = self.stopwatch();
        let Some(stopwatch) = stopwatch.as_mut() else { return };
        let Some(lap) = stopwatch.open().filter(|it| !it.names.is_empty()) else { return };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&lap.stamps, 0..2 * lap.names.len() as u32, &lap.resolved, 0);
        encoder.copy_buffer_to_buffer(&lap.resolved, 0, &lap.read, 0, None);
        self.queue.submit([encoder.finish()]);
        let has_come = lap.has_come.clone();
        lap.read.map_async(wgpu::MapMode::Read, .., move |it| {
            has_come.store(it.is_ok(), Ordering::Release)
        });
        lap.frame = Some(frame);
        stopwatch.0.rotate_left(1);
    }

    /// Gives each time that has come, with its frame.
    pub fn pass_times(&self, mut take: impl FnMut(u64, PassTime)) {
        let unit = f64::from(self.queue.get_timestamp_period()) / 1e6;
        let mut stopwatch = self.stopwatch();
        let laps = stopwatch.iter_mut().flat_map(|it| &mut it.0);
        for lap in laps.filter(|it| it.has_come.swap(false, Ordering::Acquire)) {
            if let Some((frame, bytes)) = lap.frame.take().zip(lap.read.get_mapped_range(..).ok()) {
                let stamp = |at: usize| u64::from_le_bytes(bytes.as_chunks().0[at]);
                let between =
                    |from, to| (stamp(to).saturating_sub(stamp(from)) as f64 * unit) as f32;
                for (at, &name) in lap.names.iter().enumerate() {
                    take(
                        frame,
                        PassTime {
                            name,
                            start: between(0, 2 * at),
                            duration: between(2 * at, 2 * at + 1),
                        },
                    );
                }
            }
            lap.read.unmap();
            lap.names.clear();
        }
    }
}
