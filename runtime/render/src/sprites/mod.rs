//! Billboards and particles on the device. A frame gives one [`Cloud`] for each emitter, however
//! many particles that has.

mod atlas;
mod kinds;

pub(crate) use kinds::Kind;

use crate::Renderer;
use crate::data::Data;
use crate::materials::smooth;
use crate::pipelines::{Program, Recipe, bind};
use crate::switches::Switches;
use crate::textures::{bytes_of, upload};
use bytemuck::{Pod, Zeroable};
use kinds::Sheet;
use rowcast_assets::{Image, chance, image_blob};
use rowcast_tables::rows::ImageFilter;
use rowcast_tables::{Content, Problem};
use std::collections::BTreeSet;
use wgpu::BindingResource;

/// Of the atlas, in texels.
const LONGEST: u32 = 8192;

/// `shaders/sprite.wgsl` has the same layout, and says what the numbers mean.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Cloud {
    /// With its scale.
    pub origin: [f32; 4],
    pub rotation: [f32; 4],
    pub velocity: [f32; 3],
    pub times: [f32; 4],
    pub kind: u32,
    pub count: u32,
    pub newest: u32,
    pub seed: u32,
}

pub(crate) struct Sprites {
    pub atlas: wgpu::BindGroup,
    pub kinds: Data,
    /// For those that blend, and for those that are cut out.
    pub pipelines: [wgpu::RenderPipeline; 2],
    /// One for each row of `db_sprite`, and of `db_particle`.
    pub billboards: Vec<Kind>,
    pub particles: Vec<Kind>,
    pub has_lamps: bool,
    /// Of the atlas.
    pub bytes: u64,
}

/// The atlas that was made last, with the hashes of its pictures.
pub(crate) type KeptAtlas = Option<(Vec<String>, wgpu::TextureView)>;

impl Sprites {
    /// `light` is what the world has.
    pub fn new(
        renderer: &mut Renderer,
        content: &Content,
        (light, samples): (Switches, u32),
    ) -> Result<Sprites, Problem> {
        let (gpu, pipelines) = (&renderer.gpu().clone(), &mut renderer.pipelines);
        let blob_of = |it: Option<_>| image_blob(content, it?);
        let blobs: BTreeSet<_> = content.sprites.iter().map(|it| blob_of(it.1.image)).collect();
        let blobs = Vec::from_iter(blobs);
        let files = blobs.iter().map(|it| it.map(|it| &*content.blobs[it].bytes));
        let sizes =
            files.clone().map(|it| it.and_then(Image::size_of).unwrap_or([atlas::SPOT_SIDE; 2]));
        let sizes = Vec::from_iter(sizes.map(|size| size.map(|it| it.clamp(1, u16::MAX.into()))));
        let places = atlas::plan(sizes.clone(), gpu.longest_side().min(LONGEST))?;
        let hashes =
            Vec::from_iter(blobs.iter().map(|it| it.map_or("", |it| content.blobs.key(it)).into()));
        let atlas = match renderer.atlas.take().filter(|it| it.0 == hashes) {
            Some((_, kept)) => kept,
            None => {
                let image = atlas::paint(
                    &places,
                    files.map(|it| it.map_or_else(|| Ok(atlas::spot()), Image::decode)),
                )?;
                upload(gpu, image, atlas::LAST_MIPMAP + 1)
            }
        };
        renderer.atlas = Some((hashes, atlas.clone()));

        let mut texels = Vec::new();
        let mut kind = |sprite, particle| {
            let row = &content.sprites[sprite];
            let at = blobs.partition_point(|&it| it < blob_of(row.image));
            let is_pixelated =
                row.image.is_some_and(|it| content.images[it].filter == ImageFilter::Pixel);
            Kind::new(
                &mut texels,
                row,
                Sheet {
                    in_atlas: places[at].map(|it| it as f32),
                    shape: sizes[at][1] as f32 / sizes[at][0] as f32,
                    is_pixelated,
                },
                particle,
            )
        };
        let billboards = content.sprites.iter().map(|it| kind(it.0, None)).collect();
        let particles = content.particles.iter().map(|(id, row)| Kind {
            chance: chance::of_key(content.particles.key(id)),
            ..kind(row.sprite, Some(row))
        });
        let particles = particles.collect();
        let sampler = gpu.device.create_sampler(&smooth());
        let recipe =
            |own| Recipe::new(Program::Sprite, light.without(Switches::SKYBOX) | own, samples);
        Ok(Sprites {
            atlas: bind(
                gpu,
                &pipelines.layouts.atlas,
                [BindingResource::TextureView(&atlas), BindingResource::Sampler(&sampler)],
            ),
            bytes: bytes_of(&atlas),
            has_lamps: light.has(Switches::MOVING_LAMPS),
            kinds: Data::new(gpu, pipelines, &texels)?,
            pipelines: [Switches::BLENDED, Switches::MASKED].map(|it| pipelines.get(recipe(it))),
            billboards,
            particles,
        })
    }
}
