//! All that lights a scene, on the device: the sky, lamps, shadows and the bake.

mod lamps;
mod shadows;

pub(crate) use shadows::{MOST_TILES, ShadowUniforms, Shadows};

use crate::data::{Data, Texel};
use crate::materials::smooth;
use crate::pipelines::{Pipelines, bind};
use crate::switches::Switches;
use crate::textures::{Textures, Use, blank, bytes_of, upload_numbers};
use crate::uniforms::FrameUniforms;
use crate::{DEPTH_FORMAT, Gpu, Quality, Sky};
use glam::{Vec3, Vec4};
use lamps::Room;
use rowcast_assets::bakes::{LONGEST, Traced};
use rowcast_assets::{Image, Lamp};
use rowcast_tables::rows::SkyTone;
use rowcast_tables::{Code, Problem};
use wgpu::{BindGroup, BindingResource, TextureView, TextureViewDimension};

/// The nearest so many are lit.
const MOST_MOVING: usize = 32;
const MOVING: Room = Room { cells: 512, entries: 7000 };
const STILL: Room = Room { cells: 100_000, entries: 600_000 };
/// The lamps that move have the first so many texels.
const MOVING_TEXELS: usize = 2 * MOST_MOVING + MOVING.cells + MOVING.entries;

/// What a scene is lit by.
pub struct Lights<'a> {
    pub sky: Sky,
    /// Those that stand still, and are not in the bake.
    pub lamps: Vec<Lamp>,
    pub has_moving_lamps: bool,
    pub baked: Option<&'a Traced>,
}

pub(crate) struct Lighting {
    pub sky: Sky,
    /// What a shader in the world may use.
    pub switches: Switches,
    pub lamps: Vec<Lamp>,
    /// Of those that stand still, and of those that move.
    pub grids: [[Vec4; 3]; 2],
    pub probes: [Vec4; 2],
    /// Of the bake.
    pub brightest: f32,
    pub shadows: Shadows,
    lamp_data: Data,
    moving_texels: Vec<Texel>,
    /// The lightmap, its slopes, the probes and the skybox.
    textures: [TextureView; 4],
}

impl Lighting {
    pub fn new(
        (gpu, pipelines): (&Gpu, &Pipelines),
        quality: &Quality,
        textures: &mut Textures<'_>,
        Lights { sky, lamps, has_moving_lamps, baked }: Lights<'_>,
    ) -> Result<Lighting, Problem> {
        let mut texels = Vec::new();
        let moving = lamps::lay_out(&[], MOVING, &mut texels);
        texels.resize(MOVING_TEXELS, [0.0; 4]);
        let grids = [lamps::lay_out(&lamps, STILL, &mut texels), moving];
        let numbered =
            lamps.iter().enumerate().map(|(at, it)| (*it, (MOVING_TEXELS + 2 * at) as f32));
        let shadows = Shadows::new(gpu, quality, &sky.daylight, numbered.collect());
        let mut all = [
            TextureViewDimension::D2,
            TextureViewDimension::D2,
            TextureViewDimension::D3,
            TextureViewDimension::Cube,
        ]
        .map(|it| blank(gpu, it));
        let mut probes = [Vec4::ZERO; 2];
        if let Some(Traced { lightmaps, probes: own, .. }) = baked {
            for (view, png) in all.iter_mut().zip(lightmaps) {
                let image =
                    Some(Image::decode(png)?).filter(|it| it.width.max(it.height) <= LONGEST);
                let too_large = || Problem::new(Code::DamagedPack, "a lightmap is too large");
                *view = upload_numbers(gpu, &image.ok_or_else(too_large)?, None);
            }
            all[2] = upload_numbers(gpu, &own.decode()?, Some(own.counts.z));
            probes = [own.origin.extend(own.spacing), own.counts.as_vec3().extend(0.0)];
        }
        if let Some(image) = &sky.image {
            all[3] = textures.get(image, Use::Skybox)?;
            probes[1].w = (all[3].texture().mip_level_count() - 1) as f32;
        }
        let switches = [
            (Switches::LAMPS | Switches::STILL_LAMPS, !lamps.is_empty()),
            (Switches::LAMPS | Switches::MOVING_LAMPS, has_moving_lamps),
            (Switches::SPOTS, lamps.iter().any(|it| it.way != Vec3::ZERO)),
            (Switches::SUN_SHADOWS, shadows.cascades > 0),
            (Switches::SPOT_SHADOWS, !shadows.spots.is_empty()),
            (Switches::SOFT_SHADOWS, quality.soft_shadows),
            (Switches::PROBES, baked.is_some()),
            (Switches::SKYBOX, sky.image.is_some()),
            (Switches::FOG, sky.fog.w > 0.0),
            (Switches::NEUTRAL, sky.tone == SkyTone::Neutral),
            (Switches::FILMIC, sky.tone == SkyTone::Filmic),
        ];
        Ok(Lighting {
            switches: switches
                .into_iter()
                .fold(Switches::default(), |all, it| all | it.0.when(it.1)),
            lamp_data: Data::new(gpu, pipelines, &texels)?,
            moving_texels: Vec::with_capacity(MOVING_TEXELS),
            brightest: baked.map_or(1.0, |it| it.brightest),
            textures: all,
            sky,
            lamps,
            grids,
            probes,
            shadows,
        })
    }

    /// What every shader binds first: for pictures, and for drawing the shadow map itself.
    pub fn groups(
        &self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        uniforms: &wgpu::Buffer,
    ) -> [BindGroup; 2] {
        let sampler = gpu.device.create_sampler(&smooth());
        let comparer = wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            mipmap_filter: wgpu::MipmapFilterMode::Nearest,
            ..smooth()
        };
        let comparer = gpu.device.create_sampler(&comparer);
        let spare = gpu.texture([1; 2], DEPTH_FORMAT, self.shadows.map.texture().usage());
        [&self.shadows.map, &spare.create_view(&Default::default())].map(|shadows| {
            let size = wgpu::BufferSize::new(size_of::<FrameUniforms>() as u64);
            let first = [
                BindingResource::Buffer(wgpu::BufferBinding { buffer: uniforms, offset: 0, size }),
                BindingResource::Sampler(&sampler),
            ];
            let views = [&self.lamp_data.view, shadows]
                .into_iter()
                .chain(&self.textures)
                .map(BindingResource::TextureView);
            bind(
                gpu,
                &pipelines.layouts.frame,
                first.into_iter().chain(views).chain([BindingResource::Sampler(&comparer)]),
            )
        })
    }

    /// Takes this frame's lamps that move, and keeps those whose light comes nearest to the eye.
    pub fn move_lamps(&mut self, gpu: &Gpu, lamps: &mut Vec<Lamp>, eye: Vec3) {
        let were_none = self.moving_texels.is_empty();
        self.moving_texels.clear();
        if lamps.is_empty() && were_none {
            return;
        }
        let gap = |it: &Lamp| it.position.distance(eye) - it.range;
        lamps.retain(|it| gap(it).is_finite() && it.range > 0.0);
        lamps.sort_unstable_by(|a, b| gap(a).total_cmp(&gap(b)));
        lamps.truncate(MOST_MOVING);
        self.grids[1] = lamps::lay_out(lamps, MOVING, &mut self.moving_texels);
        self.lamp_data.upload(gpu, &self.moving_texels);
        if lamps.is_empty() {
            self.moving_texels.clear();
        }
    }

    /// Of the bake and the lamps, and of the shadow map.
    pub fn bytes(&self) -> [u64; 2] {
        [
            self.textures[..3].iter().chain([&self.lamp_data.view]).map(bytes_of).sum(),
            bytes_of(&self.shadows.map),
        ]
    }
}
