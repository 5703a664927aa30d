//! Decoded images, their mipmaps, and PNG output.

use crate::colour::{to_linear, to_srgb};
use glam::{IVec2, UVec2, Vec2, Vec3, Vec4};
use image::{ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageReader, Limits};
use rowcast_tables::{Code, Problem};
use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::LazyLock;
use std::sync::{Mutex, PoisonError};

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

/// As a normal map holds this direction.
pub fn normal_texel(normal: Vec3) -> [u8; 4] {
    (normal.normalize_or(Vec3::Z).extend(1.0) * 127.0 + 128.5).to_array().map(|it| it as u8)
}

/// The inverse of [`Image::light_at`].
pub fn light_texel(light: Vec4) -> [u8; 4] {
    let light = light.clamp(Vec4::ZERO, Vec4::ONE);
    let byte = |part: f32| SRGB[(part * LIGHT_LEVELS as f32 + 0.5) as usize];
    [byte(light.x), byte(light.y), byte(light.z), (light.w * 255.0 + 0.5) as u8]
}

fn header(bytes: &[u8]) -> Option<impl ImageDecoder> {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_decoder().ok()
}

/// Whether it is a JPEG with no end mark after its first scan. Decoders fill such a one with grey.
fn is_cut_short(bytes: &[u8]) -> bool {
    let mut rest = bytes.strip_prefix(b"\xff\xd8").unwrap_or_default();
    // A segment that comes before may hold a whole thumbnail.
    while let &[0xff, kind, high, low, ..] = rest {
        if kind == 0xda {
            return !rest.windows(2).any(|it| it == b"\xff\xd9");
        }
        let length =
            if kind == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    false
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
        if is_cut_short(bytes) {
            return Err(Problem::new(Code::BadMedia, "the image is damaged: its end is missing"));
        }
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

    /// Whether any pixel of the file with this hash is see-through. Many have an alpha that they do
    /// not use, so it takes decoding, which is done once for each.
    pub fn is_see_through(hash: &str, bytes: &[u8]) -> bool {
        static KNOWN: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&answer) = known().get(hash) {
            return answer;
        }
        let answer = header(bytes).is_some_and(|it| it.color_type().has_alpha())
            && Image::decode(bytes).is_ok_and(|it| it.pixels.iter().any(|it| it[3] < u8::MAX));
        known().insert(hash.into(), answer);
        answer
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

    /// Halved until no side is longer than this.
    pub fn shrunk(mut self, longest: u32) -> Image {
        while let Some(half) =
            (self.width.max(self.height) > longest).then(|| self.halved()).flatten()
        {
            self = half;
        }
        self
    }

    /// The linear light and alpha of the texel at these coordinates, which repeat.
    pub fn light_at(&self, uv: Vec2) -> Vec4 {
        let size = UVec2::new(self.width, self.height);
        let at = (uv.fract_gl() * size.as_vec2()).as_uvec2().min(size - 1);
        let [red, green, blue, alpha] = self.pixel(at.x, at.y);
        Vec3::from([red, green, blue].map(|it| LINEAR[usize::from(it)]))
            .extend(f32::from(alpha) / 255.0)
    }

    /// Its bytes from 0 to 1, blended between the four texels round these coordinates. They repeat
    /// across, and down too if `wraps_down`.
    pub fn blended_at(&self, uv: Vec2, wraps_down: bool) -> Vec4 {
        let size = IVec2::new(self.width as i32, self.height as i32);
        let place =
            Vec2::new(uv.x.fract(), if wraps_down { uv.y.fract() } else { uv.y.clamp(0.0, 1.0) })
                * size.as_vec2()
                - 0.5;
        let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| {
            let at = place.floor().as_ivec2() + step;
            let y = if wraps_down { at.y.rem_euclid(size.y) } else { at.y.clamp(0, size.y - 1) };
            Vec4::from(self.pixel(at.x.rem_euclid(size.x) as u32, y as u32).map(f32::from))
        });
        let part = place.fract_gl();
        a.lerp(b, part.x).lerp(c.lerp(d, part.x), part.y) / 255.0
    }

    pub fn painted([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
        Image {
            width,
            height,
            pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect(),
        }
    }

    /// The normal map of this height map, whose white is `relief` of its width above its black.
    pub fn slopes(&self, relief: f32) -> Image {
        let (across, down) = (self.width, self.height);
        let height = |x, y| f32::from(self.pixel(x % across, y % down)[0]) / 255.0;
        Image::painted([across, down], |x, y| {
            let rise = Vec2::new(
                height(x + across - 1, y) - height(x + 1, y),
                height(x, y + 1) - height(x, y + down - 1),
            );
            normal_texel((rise * relief * across as f32 / 2.0).extend(1.0))
        })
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
        let (linear, srgb) = (&*LINEAR, &*SRGB);
        self.halved_by(
            |it| linear[usize::from(it)],
            |it| srgb[(it * LIGHT_LEVELS as f32 + 0.5) as usize],
        )
    }

    /// The same for an image whose bytes are numbers, and not colours.
    pub fn halved_plainly(&self) -> Option<Image> {
        self.halved_by(f32::from, |it| (it + 0.5) as u8)
    }

    fn halved_by(&self, decode: impl Fn(u8) -> f32, encode: impl Fn(f32) -> u8) -> Option<Image> {
        if self.width.max(self.height) <= 1 {
            return None;
        }
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        // On an odd side some pixels cover three, so that no row or column is dropped.
        let covered = |at: u32, new: u32, old: u32| at * old / new..(at + 1) * old / new;
        let average = |x, y| {
            let (mut sum, mut count) = ([0.0; 4], 0.0);
            for y in covered(y, height, self.height) {
                for x in covered(x, width, self.width) {
                    let pixel = self.pixel(x, y);
                    (0..3).for_each(|part| sum[part] += decode(pixel[part]));
                    sum[3] += f32::from(pixel[3]);
                    count += 1.0;
                }
            }
            let encoded = |part: usize| encode(sum[part] / count);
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
