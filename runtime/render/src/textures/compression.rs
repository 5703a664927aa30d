//! Chooses a block compression that the device has, and applies it.

use super::{Use, etc};
use crate::Gpu;
use block_compression::CompressionVariant;
use rowcast_assets::Image;
use wgpu::{Features, TextureFormat};

#[derive(Clone, Copy)]
pub enum Codec {
    Bc1,
    Bc3,
    Bc5,
    Etc,
}

impl Codec {
    /// None unless the image is whole blocks.
    pub fn best(gpu: &Gpu, purpose: Use, image: &Image) -> Option<Codec> {
        let has = |feature| gpu.device.features().contains(feature);
        let codec = match (purpose, has(Features::TEXTURE_COMPRESSION_BC)) {
            (Use::Cutout, true) => Codec::Bc3,
            (Use::Normals | Use::Slopes(_), true) => Codec::Bc5,
            (_, true) => Codec::Bc1,
            (Use::Colour | Use::Atlas, false) if has(Features::TEXTURE_COMPRESSION_ETC2) => {
                Codec::Etc
            }
            _ => return None,
        };
        (image.width.is_multiple_of(4) && image.height.is_multiple_of(4)).then_some(codec)
    }

    pub fn format(self) -> TextureFormat {
        match self {
            Codec::Bc1 => TextureFormat::Bc1RgbaUnorm,
            Codec::Bc3 => TextureFormat::Bc3RgbaUnorm,
            Codec::Bc5 => TextureFormat::Bc5RgUnorm,
            Codec::Etc => TextureFormat::Etc2Rgb8Unorm,
        }
    }

    /// A mipmap that is not whole blocks has its last texels repeated.
    pub fn compress(self, image: &Image) -> Vec<u8> {
        let size @ [width, height] = [image.width, image.height].map(|it| it.next_multiple_of(4));
        let whole = Image::painted(size, |x, y| {
            image.pixel(x.min(image.width - 1), y.min(image.height - 1))
        });
        let variant = match self {
            Codec::Bc1 => CompressionVariant::BC1,
            Codec::Bc3 => CompressionVariant::BC3,
            Codec::Bc5 => CompressionVariant::BC5,
            Codec::Etc => return etc::compress(&whole),
        };
        let mut blocks = vec![0; variant.blocks_byte_size(width, height)];
        block_compression::encode::compress_rgba8(
            variant,
            whole.pixels.as_flattened(),
            &mut blocks,
            width,
            height,
            width * 4,
        );
        blocks
    }
}
