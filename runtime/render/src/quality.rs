//! A row of `db_quality`, cut down to what a device can do.

use crate::pipelines::GEOMETRY_FORMATS;
use crate::{DEPTH_FORMAT, Gpu};
use rowcast_tables::rows::{
    self, QualityAntialiasing, QualityCulling, QualityLighting, QualityRelief,
};
use rowcast_tables::{Id, Information};
use wgpu::{TextureFormat, TextureUsages};

#[derive(Clone, Debug)]
pub struct Quality {
    pub lighting: QualityLighting,
    pub baked_light: bool,
    pub shadow_size: u32,
    pub cascades: usize,
    pub shadow_distance: f32,
    pub soft_shadows: bool,
    pub spot_shadows: usize,
    pub relief: QualityRelief,
    /// Of the most that a simpler mesh may stray.
    pub lod_tangent: f32,
    pub distance_scale: f32,
    pub culling: QualityCulling,
    pub batching: bool,
    pub texture_size: u32,
    pub compression: bool,
    pub anisotropy: u16,
    pub samples: u32,
    pub fxaa: bool,
    pub scale: f32,
}

impl Quality {
    /// All that a model has, with no shadows.
    pub const FAITHFUL: Quality = Quality {
        lighting: QualityLighting::Forward,
        baked_light: false,
        shadow_size: 0,
        cascades: 0,
        shadow_distance: 0.0,
        soft_shadows: false,
        spot_shadows: 0,
        relief: QualityRelief::Parallax,
        lod_tangent: 0.0,
        distance_scale: 1.0,
        culling: QualityCulling::View,
        batching: false,
        texture_size: u32::MAX,
        compression: false,
        anisotropy: 16,
        samples: 4,
        fxaa: false,
        scale: 1.0,
    };

    /// The player's choice, or else the game's.
    pub fn chosen(info: &Information) -> Id<rows::Quality> {
        info.preference.quality.unwrap_or(info.content().setting.only().quality)
    }

    pub fn of_row(row: &rows::Quality) -> Quality {
        Quality {
            lighting: row.lighting,
            baked_light: row.baked_light,
            shadow_size: row.shadow_size as u32,
            cascades: row.shadow_cascades as usize,
            shadow_distance: row.shadow_distance,
            soft_shadows: row.soft_shadows,
            spot_shadows: row.spot_shadows as usize,
            relief: row.relief,
            lod_tangent: row.lod_error.to_radians().tan(),
            distance_scale: row.distance_scale,
            culling: row.culling,
            batching: row.batching,
            texture_size: row.texture_size as u32,
            compression: row.compression,
            anisotropy: row.anisotropy as u16,
            samples: if row.antialiasing == QualityAntialiasing::Msaa { 4 } else { 1 },
            fxaa: row.antialiasing == QualityAntialiasing::Fxaa,
            scale: row.render_scale,
        }
    }

    /// For pictures of this format.
    pub(crate) fn fitted(mut self, gpu: &Gpu, format: TextureFormat) -> Quality {
        let features = |format| gpu.adapter.get_texture_format_features(format);
        let can_draw_to =
            |&it| features(it).allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT);
        if self.lighting == QualityLighting::Deferred && !GEOMETRY_FORMATS.iter().all(can_draw_to) {
            self.lighting = QualityLighting::Forward;
        }
        let has_samples = [format, DEPTH_FORMAT]
            .iter()
            .all(|&it| features(it).flags.sample_count_supported(self.samples));
        if self.samples > 1 && (self.lighting == QualityLighting::Deferred || !has_samples) {
            (self.samples, self.fxaa) = (1, true);
        }
        // A GPU keeps slanting floors sharp almost for free; a software rasteriser would crawl.
        if gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu {
            self.anisotropy = 1;
        }
        self.texture_size = self.texture_size.min(gpu.longest_side());
        self
    }
}
