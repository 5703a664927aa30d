//! Images on the device: with mipmaps, no larger than the quality allows, and compressed if it says
//! so. Each is made once.

mod compression;
mod etc;
mod skybox;

use crate::gpu::flat;
use crate::{Gpu, Quality};
use compression::Codec;
use rowcast_assets::{Image, Images, Texture};
use rowcast_tables::Problem;
use std::collections::HashMap;
use wgpu::{TextureFormat, TextureUsages, TextureView, TextureViewDimension};

/// What an image's bytes mean, and so how it is filtered and compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Use {
    Colour,
    /// Colour whose alpha matters too.
    Cutout,
    Numbers,
    Normals,
    /// The normals of a height map with this relief, as bits.
    Slopes(u32),
    /// Colours, of several images of one size whose names a `+` parts.
    Atlas,
    Skybox,
}

/// With the quality's `texture_size`, and whether it may be compressed.
pub(crate) type Kept = HashMap<(String, Use, u32, bool), TextureView>;

pub(crate) struct Textures<'a> {
    gpu: Gpu,
    pub images: Images<'a>,
    quality: Quality,
    /// Images that are no files, by names that their makers gave them.
    pub made: HashMap<String, Image>,
    pub kept: Kept,
    /// Those of the scene before, which need not be decoded again.
    earlier: Kept,
}

impl<'a> Textures<'a> {
    pub fn new(gpu: &Gpu, quality: &Quality, images: Images<'a>, earlier: Kept) -> Self {
        Textures {
            gpu: gpu.clone(),
            images,
            quality: quality.clone(),
            made: HashMap::new(),
            kept: Kept::new(),
            earlier,
        }
    }

    pub fn get(&mut self, texture: &Texture, purpose: Use) -> Result<TextureView, Problem> {
        // Blocks would smear pixel art, and band a sky.
        let may_compress = self.quality.compression && !texture.pixelated && purpose != Use::Skybox;
        let key = (texture.image.clone(), purpose, self.quality.texture_size, may_compress);
        let known = self.kept.get(&key).cloned().or_else(|| self.earlier.remove(&key));
        let view = known.map_or_else(|| self.make(&texture.image, purpose, may_compress), Ok)?;
        Ok(self.kept.entry(key).or_insert(view).clone())
    }

    fn decode(&self, name: &str) -> Result<Image, Problem> {
        let file = || {
            Image::decode(Texture { image: name.into(), ..Texture::default() }.bytes(self.images)?)
        };
        self.made.get(name).cloned().map_or_else(file, Ok)
    }

    fn make(&self, name: &str, purpose: Use, may_compress: bool) -> Result<TextureView, Problem> {
        let longest = self.quality.texture_size;
        let (layers, dimension) = match purpose {
            Use::Skybox => {
                (skybox::faces(self.decode(name)?, longest).into(), TextureViewDimension::Cube)
            }
            Use::Atlas => {
                let mut layers =
                    name.split('+').map(|it| self.decode(it)).collect::<Result<Vec<_>, _>>()?;
                // OpenGL would take it for cubes.
                if layers.len().is_multiple_of(6) {
                    layers.push(layers[0].clone());
                }
                (layers, TextureViewDimension::D2Array)
            }
            Use::Slopes(relief) => {
                (vec![self.decode(name)?.slopes(f32::from_bits(relief))], TextureViewDimension::D2)
            }
            _ => (vec![self.decode(name)?], TextureViewDimension::D2),
        };
        let is_colour = matches!(purpose, Use::Colour | Use::Cutout | Use::Atlas | Use::Skybox);
        let halved = if is_colour { Image::halved } else { Image::halved_plainly };
        let chain = |image| {
            Vec::from_iter(
                std::iter::successors(Some(image), halved)
                    .filter(|it| it.width.max(it.height) <= longest),
            )
        };
        let layers = Vec::from_iter(layers.into_iter().map(chain));
        let codec = Codec::best(&self.gpu, purpose, &layers[0][0]).filter(|_| may_compress);
        let format = codec.map_or(TextureFormat::Rgba8Unorm, Codec::format);
        Ok(write(
            &self.gpu,
            &layers,
            (if is_colour { format.add_srgb_suffix() } else { format }, codec),
            dimension,
        ))
    }
}

/// `layers` has each one's mipmaps.
fn write(
    gpu: &Gpu,
    layers: &[Vec<Image>],
    (format, codec): (TextureFormat, Option<Codec>),
    dimension: TextureViewDimension,
) -> TextureView {
    let mut descriptor = flat(
        [layers[0][0].width, layers[0][0].height],
        format,
        TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
    );
    (descriptor.size.depth_or_array_layers, descriptor.mip_level_count) =
        (layers.len() as u32, layers[0].len() as u32);
    let texture = gpu.device.create_texture(&descriptor);
    for (z, mips) in (0..).zip(layers) {
        for (mip_level, mip) in (0..).zip(mips) {
            let size =
                wgpu::Extent3d { width: mip.width, height: mip.height, depth_or_array_layers: 1 }
                    .physical_size(format);
            let packed = codec.map(|it| it.compress(mip));
            let bytes = packed.as_deref().unwrap_or(mip.pixels.as_flattened());
            let bytes_per_row =
                Some(bytes.len() as u32 / (size.height / format.block_dimensions().1));
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    mip_level,
                    origin: wgpu::Origin3d { x: 0, y: 0, z },
                    ..texture.as_image_copy()
                },
                bytes,
                wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
                size,
            );
        }
    }
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(dimension),
        ..Default::default()
    })
}

/// Colours as they are, with up to `most` mipmaps, less those that are too large for the device.
pub(crate) fn upload(gpu: &Gpu, image: Image, most: usize) -> TextureView {
    let mips =
        std::iter::successors(Some(image.shrunk(gpu.longest_side())), Image::halved).take(most);
    write(gpu, &[mips.collect()], (TextureFormat::Rgba8UnormSrgb, None), TextureViewDimension::D2)
}

/// Numbers as they are. The image is so many slices, one under another.
pub(crate) fn upload_numbers(gpu: &Gpu, image: &Image, slices: Option<u32>) -> TextureView {
    let (usage, depth) =
        (TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST, slices.unwrap_or(1));
    let mut descriptor =
        flat([image.width, image.height / depth], TextureFormat::Rgba8Unorm, usage);
    if slices.is_some() {
        (descriptor.dimension, descriptor.size.depth_or_array_layers) =
            (wgpu::TextureDimension::D3, depth);
    }
    let order = wgpu::util::TextureDataOrder::LayerMajor;
    let texture = wgpu::util::DeviceExt::create_texture_with_data(
        &gpu.device,
        &gpu.queue,
        &descriptor,
        order,
        image.pixels.as_flattened(),
    );
    texture.create_view(&Default::default())
}

/// One white texel in each layer, for a binding that its shader does not read.
pub(crate) fn blank(gpu: &Gpu, dimension: TextureViewDimension) -> TextureView {
    let white = Image::painted([1; 2], |_, _| [u8::MAX; 4]);
    let layers = match dimension {
        TextureViewDimension::D3 => return upload_numbers(gpu, &white, Some(1)),
        TextureViewDimension::Cube => 6,
        TextureViewDimension::D2Array => 2,
        _ => 1,
    };
    write(gpu, &vec![vec![white]; layers], (TextureFormat::Rgba8Unorm, None), dimension)
}

/// What its texture takes on the device.
pub(crate) fn bytes_of(view: &TextureView) -> u64 {
    let texture = view.texture();
    let mip = |it| {
        texture
            .format()
            .theoretical_memory_footprint(texture.size().mip_level_size(it, texture.dimension()))
    };
    (0..texture.mip_level_count()).map(mip).sum::<u64>() * u64::from(texture.sample_count())
}
