//! Decoded images, their mipmaps, and PNG output.

use crate::colour::{to_linear, to_srgb};
use image::{ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageReader, Limits};
use rowcast_tables::{Code, Problem};
use std::io::Cursor;
use std::sync::LazyLock;

const LONGEST_SIDE: u32 = 16384;
const LIGHT_LEVELS: usize = 1 << 14;

static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| to_linear(byte as f32 / 255.0)));
static SRGB: LazyLock<Vec<u8>> = LazyLock::new(|| {
    (0..=LIGHT_LEVELS)
        .map(|level| (to_srgb(level as f32 / LIGHT_LEVELS as f32) * 255.0).round() as u8)
        .collect()
});

/// sRGB pixels with straight alpha, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

fn header(bytes: &[u8]) -> Option<impl ImageDecoder> {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_decoder().ok()
}

impl Image {
    /// Decodes a PNG or a JPEG, whatever its file is called.
    pub fn decode(bytes: &[u8]) -> Result<Image, Problem> {
        let mut limits = Limits::default();
        limits.max_image_width = Some(LONGEST_SIDE);
        limits.max_image_height = Some(LONGEST_SIDE);
        limits.max_alloc = Some(4 * u64::from(LONGEST_SIDE).pow(2));
        let decoded =
            ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(ImageError::from);
        let decoded = decoded.and_then(|mut reader| {
            reader.limits(limits);
            reader.decode()
        });
        let image = decoded.map_err(|error| match error {
            ImageError::Limits(_) => {
                Problem::new(Code::Limit, format!("the image is over {LONGEST_SIDE} pixels across"))
            }
            ImageError::Unsupported(_) => {
                Problem::new(Code::BadMedia, "the image is neither a PNG nor a plain JPEG")
            }
            other => Problem::new(Code::BadMedia, format!("the image is damaged: {other}")),
        })?;
        let image = image.into_rgba8();
        Ok(Image {
            width: image.width(),
            height: image.height(),
            pixels: image.as_chunks().0.to_vec(),
        })
    }

    /// The width and height that an image's header states.
    pub fn size_of(bytes: &[u8]) -> Option<[u32; 2]> {
        Some(header(bytes)?.dimensions().into())
    }

    /// Whether an image's header says that it can be see-through.
    pub fn has_alpha(bytes: &[u8]) -> bool {
        header(bytes).is_some_and(|it| it.color_type().has_alpha())
    }

    pub fn to_png(&self) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        image::codecs::png::PngEncoder::new(&mut bytes)
            .write_image(
                self.pixels.as_flattened(),
                self.width,
                self.height,
                ExtendedColorType::Rgba8,
            )
            .map_err(|error| Problem::new(Code::Io, format!("cannot encode a PNG: {error}")))?;
        Ok(bytes)
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[y as usize * self.width as usize + x as usize]
    }

    /// Each colour multiplied by its alpha, in linear light. Blending such texels leaves no fringe.
    pub fn premultiplied(mut self) -> Image {
        let (linear, srgb) = (&*LINEAR, &*SRGB);
        for [colour @ .., alpha] in self.pixels.iter_mut().filter(|it| it[3] < u8::MAX) {
            let levels = f32::from(*alpha) / 255.0 * LIGHT_LEVELS as f32;
            *colour = colour.map(|it| srgb[(linear[usize::from(it)] * levels + 0.5) as usize]);
        }
        self
    }

    /// The next mipmap, averaged in linear light; none after one pixel.
    pub fn halved(&self) -> Option<Image> {
        if self.width.max(self.height) <= 1 {
            return None;
        }
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let (linear, srgb) = (&*LINEAR, &*SRGB);
        // On an odd side some pixels cover three, so that no row or column is dropped.
        let covered = |at: u32, new: u32, old: u32| at * old / new..(at + 1) * old / new;
        let average = |x, y| {
            let (mut sum, mut count) = ([0.0; 4], 0.0);
            for y in covered(y, height, self.height) {
                for x in covered(x, width, self.width) {
                    let pixel = self.pixel(x, y);
                    (0..3).for_each(|part| sum[part] += linear[usize::from(pixel[part])]);
                    sum[3] += f32::from(pixel[3]);
                    count += 1.0;
                }
            }
            let encoded =
                |part: usize| srgb[(sum[part] / count * LIGHT_LEVELS as f32 + 0.5) as usize];
            [encoded(0), encoded(1), encoded(2), (sum[3] / count + 0.5) as u8]
        };
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| average(x, y))).collect();
        Some(Image { width, height, pixels })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_and_white_average_to_half_the_light() {
        let image = Image { width: 2, height: 1, pixels: vec![[0, 0, 0, 255], [255; 4]] };
        assert_eq!(image.halved().unwrap().pixels, [[188, 188, 188, 255]]);
    }

    #[test]
    fn an_odd_side_keeps_its_last_column() {
        let image = Image { width: 3, height: 1, pixels: vec![[0; 4], [0; 4], [0, 0, 0, 255]] };
        assert_eq!(image.halved().unwrap().pixels, [[0, 0, 0, 85]]);
    }
}
