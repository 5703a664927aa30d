//! The pictures of the glyphs in use, packed into one square.

use super::{Block, Typesetter};
use crate::Rect;
use cosmic_text::{CacheKey, LayoutGlyph, SwashCache, SwashContent, SwashImage};
use etagere::{AtlasAllocator, size2};
use glam::{IVec2, UVec2, Vec2};
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

/// In pixels. Larger letters are drawn at this size, and stretched.
const LARGEST_LETTERS: f32 = 256.0;

/// A glyph's pixels, with a clear margin.
pub struct Patch {
    pub origin: [u32; 2],
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

/// Where a glyph lies in the picture, and in the atlas.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub rect: Rect,
    pub source: Rect,
    pub has_colours: bool,
}

pub struct Atlas {
    /// No other atlas has had it. While it stays the same, patches are only added.
    pub edition: u64,
    pub patches: Vec<Patch>,
    /// Whether a glyph has found no room.
    pub(crate) is_full: bool,
    room: AtlasAllocator,
    /// By the set of fonts. They lie round the glyph's origin.
    stamps: HashMap<(usize, CacheKey), Option<Stamp>>,
    scaler: SwashCache,
}

impl Atlas {
    /// In pixels: what every device can hold.
    pub const SIDE: u32 = 2048;

    pub(crate) fn new() -> Atlas {
        static EDITIONS: AtomicU64 = AtomicU64::new(0);
        Atlas {
            edition: EDITIONS.fetch_add(1, Ordering::Relaxed),
            patches: Vec::new(),
            is_full: false,
            room: AtlasAllocator::new(size2(Atlas::SIDE as i32, Atlas::SIDE as i32)),
            stamps: HashMap::new(),
            scaler: SwashCache::new(),
        }
    }

    fn add(&mut self, image: SwashImage) -> Option<Stamp> {
        let inked = UVec2::new(image.placement.width, image.placement.height);
        let has_colours = image.content != SwashContent::Mask;
        if inked.min_element() == 0 || inked.max_element() > Atlas::SIDE / 2 {
            return None;
        }
        let size = inked + 2;
        let found = self.room.allocate(size2(size.x as i32, size.y as i32));
        self.is_full |= found.is_none();
        let origin = IVec2::from(found?.rectangle.min.to_array()).as_uvec2();
        let pixel = |x: u32, y: u32| {
            let at =
                (y.checked_sub(1)? * inked.x + x.checked_sub(1).filter(|&x| x < inked.x)?) as usize;
            match has_colours {
                true => image.data.as_chunks().0.get(at).copied(),
                false => Some([255, 255, 255, *image.data.get(at)?]),
            }
        };
        let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
        let pixels = pixels.map(|(x, y)| pixel(x, y).unwrap_or([255, 255, 255, 0])).collect();
        self.patches.push(Patch { origin: origin.into(), size: size.into(), pixels });
        let corner = IVec2::new(image.placement.left, -image.placement.top).as_vec2();
        let [origin, inked] = [origin + 1, inked].map(|it| it.as_vec2());
        let source = Rect::at(origin / Atlas::SIDE as f32, inked / Atlas::SIDE as f32);
        Some(Stamp { rect: Rect::at(corner, inked), source, has_colours })
    }
}

impl Typesetter {
    /// `origin` is the left end of the glyph's baseline. None if the glyph leaves no ink.
    pub fn stamp(&mut self, block: &Block, glyph: &LayoutGlyph, origin: Vec2) -> Option<Stamp> {
        let shrink = (LARGEST_LETTERS / glyph.font_size).min(1.0);
        let placed = glyph.physical((origin * shrink).into(), shrink);
        let (atlas, key) = (&mut self.atlas, (block.set, placed.cache_key));
        let stamp = match atlas.stamps.get(&key) {
            Some(known) => *known,
            None => {
                let image = atlas.scaler.get_image_uncached(self.fonts.set(key.0), key.1);
                let stamp = image.and_then(|it| atlas.add(it));
                *atlas.stamps.entry(key).or_insert(stamp)
            }
        }?;
        let corner = stamp.rect.min + IVec2::new(placed.x, placed.y).as_vec2();
        Some(Stamp { rect: Rect::at(corner / shrink, stamp.rect.size() / shrink), ..stamp })
    }
}
