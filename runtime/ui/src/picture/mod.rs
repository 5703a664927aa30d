//! Turns a layout into quads: all that a renderer needs to know of the interface.

mod panels;
mod placard;
mod widgets;

pub use placard::Placard;

use crate::Rect;
use crate::layout::Layout;
use crate::letters::{Atlas, Block, Typesetter};
use crate::reader::Reader;
use glam::{Vec2, Vec4};
use rowcast_assets::linear_colour;
use rowcast_tables::formula::Answer;
use rowcast_tables::rows::{Image, Inset, TintState};
use rowcast_tables::{Id, Information};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Plain,
    /// The atlas, whose alpha tells how much of each pixel a letter covers.
    Letter,
    /// The atlas, for a glyph with colours of its own.
    Emblem,
    Image(Id<Image>),
    /// That of the row of `info_slot` at this position.
    Thumbnail(usize),
    Inset(Id<Inset>),
}

impl Source {
    /// The picture that an image's `value` means.
    pub(crate) fn named(value: &Answer<'_>, info: &Information) -> Option<Source> {
        match *value {
            Answer::Row(table, row) if info.content().catalogue()[table].name == "info_slot" => {
                Some(Source::Thumbnail(row)).filter(|it| it.bytes(info).is_some())
            }
            _ => info.content().images.find(&value.clone().text(info)).map(Source::Image),
        }
    }

    /// Those of its image file, if it has one.
    pub fn bytes(self, info: &Information) -> Option<&[u8]> {
        let content = info.content();
        match self {
            Source::Image(image) => {
                let file = content.files.find(&content.images[image].file)?;
                Some(&content.blobs[content.files[file].blob].bytes)
            }
            Source::Thumbnail(slot) => info.slots.nth(slot)?.thumbnail.as_deref(),
            _ => None,
        }
    }
}

/// Colours are linear, and lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    pub rect: Rect,
    pub clip: Rect,
    pub source: Source,
    /// The part of the source that it shows, from 0 to 1.
    pub part: Rect,
    pub colour: Vec4,
    pub rounding: f32,
    pub border: f32,
    pub border_colour: Vec4,
}

impl Quad {
    fn new(rect: Rect, clip: Rect, colour: Vec4) -> Quad {
        let (source, part) = (Source::Plain, Rect::at(Vec2::ZERO, Vec2::ONE));
        Quad {
            rect,
            clip,
            source,
            part,
            colour,
            rounding: 0.0,
            border: 0.0,
            border_colour: Vec4::ZERO,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Picture<'a> {
    /// From the back to the front.
    pub quads: &'a [Quad],
    pub atlas: &'a Atlas,
    /// In pixels.
    pub size: Vec2,
}

impl Picture<'_> {
    /// What its plain tints and backdrops come to, multiplied by its alpha. A rig carries that on
    /// beyond the picture's edges.
    pub fn surround(&self) -> Vec4 {
        let whole = Rect::at(Vec2::ZERO, self.size);
        let washes = self.quads.iter().filter(|it| it.source == Source::Plain && it.rect == whole);
        washes.fold(Vec4::ZERO, |under, it| under.lerp(it.colour.with_w(1.0), it.colour.w))
    }
}

pub struct Brush<'a> {
    pub reader: Reader<'a>,
    pub layout: &'a Layout,
    pub letters: &'a mut Typesetter,
    pub quads: &'a mut Vec<Quad>,
}

fn faded(colour: Vec4, opacity: f32) -> Vec4 {
    colour.with_w(colour.w * opacity)
}

impl Brush<'_> {
    /// An atlas that fills up is started afresh, with only the glyphs of this picture.
    pub fn paint(&mut self) {
        self.paint_all();
        if self.letters.atlas.is_full {
            self.letters.atlas = Atlas::new();
            self.paint_all();
        }
    }

    fn paint_all(&mut self) {
        let (info, layout) = (self.reader.info, self.layout);
        let content = info.content();
        self.quads.clear();
        let mut tints: smallvec::SmallVec<[_; 8]> =
            info.tints.iter().filter(|it| Some(it.player) == info.view.player).collect();
        tints.sort_by_key(|it| (content.tints[it.tint].layer, it.since));
        let (mut tints, mut items) = (tints.into_iter().peekable(), layout.items.iter().peekable());
        for &screen in &layout.screens {
            let row = &content.screens[screen];
            while let Some(tint) = tints.next_if(|it| content.tints[it.tint].layer <= row.layer) {
                self.tint(tint);
            }
            self.push(Quad::new(layout.whole(), layout.whole(), linear_colour(row.backdrop)));
            while let Some(item) = items.next_if(|it| it.screen == screen) {
                self.widget(item);
            }
        }
        tints.for_each(|it| self.tint(it));
        self.tooltip();
        self.notice();
    }

    fn push(&mut self, quad: Quad) {
        push(self.quads, quad);
    }

    fn tint(&mut self, state: &TintState) {
        let (info, whole) = (self.reader.info, self.layout.whole());
        let (tint, rate) =
            (&info.content().tints[state.tint], info.content().setting.only().tick_rate);
        let seconds_since = |tick: i64| {
            (info.clock.tick.saturating_sub(tick) as f32 - 1.0 + info.view.blend) / rate as f32
        };
        let part = |seconds: f32, of: f32| (seconds / of.max(1e-6)).clamp(0.0, 1.0);
        let falling = state.until.map_or(0.0, seconds_since).max(0.0);
        let risen = part(seconds_since(state.since) - falling + 1e-5, tint.rise);
        let colour = faded(linear_colour(tint.colour), risen * (1.0 - part(falling, tint.fall)));
        let source = tint.image.map_or(Source::Plain, Source::Image);
        self.push(Quad { source, ..Quad::new(whole, whole, colour) });
    }

    fn letter(&mut self, block: &Block, place: (Rect, f32), clip: Rect, colour: Vec4) {
        letter(self.letters, self.quads, block, place, (clip, colour));
    }
}

fn push(quads: &mut Vec<Quad>, quad: Quad) {
    let has_ink = quad.colour.w > 0.0 || quad.border > 0.0 && quad.border_colour.w > 0.0;
    if has_ink && !quad.rect.within(quad.clip).is_empty() {
        quads.push(quad);
    }
}

/// Each line has the part `align` of its spare room on its left.
fn letter(
    letters: &mut Typesetter,
    quads: &mut Vec<Quad>,
    block: &Block,
    (rect, align): (Rect, f32),
    (clip, colour): (Rect, Vec4),
) {
    for line in block.lines.iter().filter(|_| colour.w > 0.0) {
        let indent = (rect.size().x - line.width) * align;
        let origin = (rect.min + Vec2::new(indent, line.baseline)).round();
        let reach = block.size.y / block.lines.len() as f32;
        if origin.y + reach < clip.min.y || origin.y - reach > clip.max.y {
            continue;
        }
        for glyph in &line.glyphs {
            let Some(stamp) = letters.stamp(block, glyph, origin) else {
                continue;
            };
            let (source, colour) = match stamp.has_colours {
                true => (Source::Emblem, faded(Vec4::ONE, colour.w)),
                false => (Source::Letter, colour),
            };
            push(quads, Quad { source, part: stamp.source, ..Quad::new(stamp.rect, clip, colour) });
        }
    }
}
