//! Materials on the device. Each distinct material, image and sampler is made once.

use crate::{Gpu, Pipelines};
use rowcast_assets::{Image, Material, Texture, Wrap};
use rowcast_tables::{Code, Problem};
use std::collections::HashMap;
use wgpu::{BindGroup, BindingResource, FilterMode, Sampler, TextureUsages, TextureView};

/// The numbers of `Material` in `shaders/surface.wgsl`, as bits.
type Uniform = [u32; 12];

/// Gives the bytes of the image that has this hash.
pub type Images<'a> = &'a dyn Fn(&str) -> Option<&'a [u8]>;

pub(crate) type Textures = HashMap<String, TextureView>;

pub struct Materials<'a> {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    images: Images<'a>,
    /// By the image's hash. The empty hash has one white texel, for materials with no texture.
    pub(crate) textures: Textures,
    /// Those of the scene before, which need not be decoded again.
    pub(crate) earlier: Textures,
    samplers: HashMap<([Wrap; 2], bool), Sampler>,
    known: HashMap<(Uniform, [Texture; 2]), usize>,
    pub groups: Vec<BindGroup>,
}

impl<'a> Materials<'a> {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, images: Images<'a>) -> Self {
        let white = upload(gpu, Image { width: 1, height: 1, pixels: vec![[u8::MAX; 4]] }, 1);
        Materials {
            gpu: gpu.clone(),
            layout: pipelines.material_layout.clone(),
            images,
            textures: HashMap::from([(String::new(), white)]),
            earlier: Textures::new(),
            samplers: HashMap::new(),
            known: HashMap::new(),
            groups: Vec::new(),
        }
    }

    /// How many images have been uploaded.
    pub(crate) fn image_count(&self) -> usize {
        self.textures.len() - 1
    }

    /// The position in `groups` of this material's bind group.
    pub fn add(&mut self, material: &Material) -> Result<usize, Problem> {
        let unlit = glam::Vec4::X * f32::from(material.unlit);
        let uniform: Uniform =
            bytemuck::cast([material.colour, material.glow.extend(material.cutoff), unlit]);
        let key = (
            uniform,
            [&material.texture, &material.glow_texture].map(|it| it.clone().unwrap_or_default()),
        );
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let buffer = self.gpu.buffer_of(wgpu::BufferUsages::UNIFORM, &uniform)?;
        let (colour, glow) = (self.texture(&key.1[0])?, self.texture(&key.1[1])?);
        let resources = [
            buffer.as_entire_binding(),
            BindingResource::TextureView(&colour.0),
            BindingResource::Sampler(&colour.1),
            BindingResource::TextureView(&glow.0),
            BindingResource::Sampler(&glow.1),
        ];
        self.groups.push(crate::pipelines::bind(&self.gpu.device, &self.layout, resources));
        self.known.insert(key, self.groups.len() - 1);
        Ok(self.groups.len() - 1)
    }

    fn texture(&mut self, texture: &Texture) -> Result<(TextureView, Sampler), Problem> {
        if !self.textures.contains_key(&texture.image) {
            let missing = || {
                Problem::new(
                    Code::DamagedPack,
                    format!("the pack lacks the image {}", texture.image),
                )
            };
            let view = match self.earlier.remove(&texture.image) {
                Some(view) => view,
                None => upload(
                    &self.gpu,
                    Image::decode((self.images)(&texture.image).ok_or_else(missing)?)?,
                    usize::MAX,
                ),
            };
            self.textures.insert(texture.image.clone(), view);
        }
        let sampler = self.samplers.entry((texture.wrap, texture.pixelated)).or_insert_with(|| {
            let [address_mode_u, address_mode_v] = texture.wrap.map(|wrap| match wrap {
                Wrap::Repeat => wgpu::AddressMode::Repeat,
                Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
                Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            });
            // A GPU keeps slanting floors sharp almost for free; a software rasteriser would crawl.
            let is_hardware = self.gpu.adapter.get_info().device_type != wgpu::DeviceType::Cpu;
            self.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter: if texture.pixelated {
                    FilterMode::Nearest
                } else {
                    FilterMode::Linear
                },
                min_filter: FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                anisotropy_clamp: if is_hardware && !texture.pixelated { 8 } else { 1 },
                ..Default::default()
            })
        });
        Ok((self.textures[&texture.image].clone(), sampler.clone()))
    }
}

/// Uploads an image with up to `most` mipmaps, less those that are too large for the device.
pub(crate) fn upload(gpu: &Gpu, image: Image, most: usize) -> TextureView {
    let longest = gpu.device.limits().max_texture_dimension_2d;
    let mips = std::iter::successors(Some(image), Image::halved)
        .filter(|it| it.width.max(it.height) <= longest);
    let mips: Vec<_> = mips.take(most).collect();
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let texture = gpu.texture(
        [mips[0].width, mips[0].height],
        mips.len() as u32,
        wgpu::TextureFormat::Rgba8UnormSrgb,
        usage,
    );
    for (mip_level, mip) in (0..).zip(&mips) {
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            mip.pixels.as_flattened(),
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(mip.width * 4),
                ..Default::default()
            },
            texture.size().mip_level_size(mip_level, texture.dimension()),
        );
    }
    texture.create_view(&Default::default())
}
