//! What a session notes of its pictures, and the overlay that shows it.

use super::Session;
use crate::Painter;
use crate::profiler::Panel;
use rowcast_render::{DrawStats, Gpu, Memory, Quality, Target};
use rowcast_tables::Problem;
use rowcast_tables::rows::QualityLighting;

/// The last picture.
pub struct Drawn {
    pub stats: DrawStats,
    pub adapter: String,
    /// The key of its quality, and the lighting that the device could give of that.
    pub quality: String,
    pub lighting: QualityLighting,
    /// In all frames that loaded no level, quality or rig.
    pub pipelines_built_in_play: usize,
    memory: Memory,
    /// Those of the fixed tables, media files included.
    table_bytes: usize,
    gpu: Gpu,
}

impl Drawn {
    /// In bytes.
    pub fn memory_by_kind(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.memory.named().into_iter().chain([("tables", self.table_bytes as u64)])
    }
}

impl Session {
    pub fn show_profiler(&mut self, is_shown: bool) {
        self.panel = is_shown.then(Panel::default);
    }

    /// Notes what `draw` does with the painter, and lays the overlay over the target.
    pub(super) fn profiled(
        &mut self,
        (painter, target): (&mut Painter, &Target),
        draw: impl FnOnce(&mut Session, &mut Painter) -> Result<DrawStats, Problem>,
    ) -> Result<(), Problem> {
        let (gpu, loads) = (painter.renderer.gpu().clone(), painter.loads);
        gpu.time_passes(self.profiler.times_passes || self.panel.is_some());
        let before = gpu.pipelines_built();
        let stats = draw(self, painter)?;
        let Some(scene) = painter.scene() else { return Ok(()) };
        let (info, has_loaded) = (&self.world.info, painter.loads != loads);
        let (late, memory) = (
            self.drawn.as_ref().map_or(0, |it| it.pipelines_built_in_play),
            painter.renderer.memory(scene),
        );
        let drawn = self.drawn.take().filter(|_| !has_loaded).unwrap_or_else(|| Drawn {
            adapter: gpu.name(),
            quality: info.content().qualities.key(Quality::chosen(info)).into(),
            lighting: scene.quality.lighting,
            pipelines_built_in_play: late,
            table_bytes: info.content().bytes(),
            gpu: gpu.clone(),
            stats,
            memory,
        });
        let (drawn, frames) =
            (self.drawn.insert(Drawn { stats, memory, ..drawn }), &mut self.profiler.frames);
        if let Some(panel) = &mut self.panel {
            painter.overlay(panel.picture(frames, drawn, target.size), None, target)?;
        }
        (frames.open.stats, frames.open.pipelines_built) = (stats, gpu.pipelines_built() - before);
        drawn.pipelines_built_in_play += if has_loaded { 0 } else { frames.open.pipelines_built };
        gpu.pass_times(|frame, time| frames.add_pass(frame, time));
        gpu.end_lap(frames.open.number);
        Ok(())
    }

    /// Waits for the times of the last passes.
    pub fn settle_profile(&mut self) {
        if let Some(Drawn { gpu, .. }) = self.drawn.as_ref().filter(|it| it.gpu.finish().is_ok()) {
            gpu.pass_times(|frame, time| self.profiler.frames.add_pass(frame, time));
        }
    }
}
