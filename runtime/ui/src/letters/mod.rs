//! Shapes texts into lines of glyphs, and keeps those that are in use.

mod atlas;
mod fonts;
mod machine;

pub use atlas::{Atlas, Patch};
pub use fonts::{Coverage, Typeface};
pub use machine::MachineFonts;

use cosmic_text::{Attrs, Buffer, Family, LayoutGlyph, LayoutRun, Metrics, Shaping};
use fonts::{FIRST_FAMILY, Fonts};
use glam::Vec2;
use rowcast_tables::Content;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

/// Over the size of the letters.
const LINE_HEIGHT: f32 = 1.25;
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';

/// A shaped text. All is in pixels.
#[derive(Debug)]
pub struct Block {
    pub size: Vec2,
    pub lines: Vec<Line>,
    /// Which of the sets of fonts its glyphs come from.
    set: usize,
}

#[derive(Debug)]
pub struct Line {
    pub width: f32,
    pub baseline: f32,
    /// From the line's left end.
    pub glyphs: Vec<LayoutGlyph>,
}

impl Block {
    /// Whether some letter is in none of the fonts.
    pub fn lacks_letters(&self) -> bool {
        self.lines.iter().flat_map(|it| &it.glyphs).any(|it| it.glyph_id == 0)
    }
}

/// With the bits of the size, and of the width that it wraps at.
type Key = (Rc<str>, Typeface, u32, Option<u32>);

pub struct Typesetter {
    fonts: Fonts,
    /// Those of this layout, and of the last.
    blocks: [HashMap<Key, Rc<Block>>; 2],
    texts: [HashSet<Rc<str>>; 2],
    pub atlas: Atlas,
}

impl Typesetter {
    pub fn new(content: Option<Arc<Content>>) -> Typesetter {
        let (blocks, texts) = Default::default();
        Typesetter { fonts: Fonts::new(content), blocks, texts, atlas: Atlas::new() }
    }

    /// Forgets the texts that the last layout did not use.
    pub fn start_layout(&mut self) {
        self.blocks.swap(0, 1);
        self.blocks[0].clear();
        self.texts.swap(0, 1);
        self.texts[0].clear();
    }

    /// A lasting copy, which is the last layout's if that had one.
    pub fn keep(&mut self, text: &str) -> Rc<str> {
        let known = self.texts.iter().find_map(|it| it.get(text));
        let text = known.map_or_else(|| text.into(), Rc::clone);
        self.texts[0].insert(text.clone());
        text
    }

    pub fn set(&mut self, text: &Rc<str>, face: Typeface, size: f32, width: f32) -> Rc<Block> {
        match self.kept((text.clone(), face, size.to_bits(), None)) {
            whole if whole.size.x <= width + 0.5 => whole,
            _ => self.kept((text.clone(), face, size.to_bits(), Some(width.round().to_bits()))),
        }
    }

    fn kept(&mut self, key: Key) -> Rc<Block> {
        if let Some(known) = self.blocks[0].get(&key) {
            return known.clone();
        }
        let block = self.blocks[1].remove(&key).unwrap_or_else(|| {
            let own = self.shape(&key, false);
            Rc::new(if own.lacks_letters() { self.shape(&key, true) } else { own })
        });
        self.blocks[0].entry(key).or_insert(block).clone()
    }

    fn shape(&mut self, &(ref text, face, size, width): &Key, with_machines: bool) -> Block {
        let (size, is_from_right) = (f32::from_bits(size).max(1.0), self.fonts.is_from_right(face));
        // A line of such a language runs from the right even if it starts with a Latin name.
        let paragraphs = text.lines().map(|line| match is_from_right && has_right_to_left(line) {
            true => format!("{RIGHT_TO_LEFT_MARK}{line}"),
            false => line.into(),
        });
        let (set, fonts) = self.fonts.set_for(face, with_machines);
        let mut buffer = Buffer::new_empty(Metrics::new(size, (size * LINE_HEIGHT).round()));
        buffer.set_size(width.map(f32::from_bits), None);
        let attributes = Attrs::new().family(Family::Name(FIRST_FAMILY));
        let text = paragraphs.collect::<Vec<_>>().join("\n");
        buffer.set_text(&text, &attributes, Shaping::Advanced, None);
        buffer.shape_until_scroll(fonts, false);
        let lines: Vec<_> = buffer.layout_runs().map(line_of).collect();
        let width = lines.iter().map(|it| it.width).fold(0.0, f32::max).ceil();
        let size = Vec2::new(width, lines.len() as f32 * buffer.metrics().line_height);
        Block { size, lines, set }
    }
}

fn line_of(run: LayoutRun<'_>) -> Line {
    let is_inked = |it: &&LayoutGlyph| {
        run.text.get(it.start..it.end).is_none_or(|it| !it.chars().all(char::is_whitespace))
    };
    // Spaces that indent a line count, and those at which it was broken do not.
    let counted = run.glyphs.iter().rposition(|it| is_inked(&it)).map_or(0, |it| it + 1);
    let ends = || run.glyphs[..counted].iter().flat_map(|it| [it.x, it.x + it.w]);
    let [left, right] = [f32::min, f32::max].map(|end| ends().reduce(end).unwrap_or(0.0));
    let glyphs = run.glyphs.iter().filter(is_inked);
    let glyphs = glyphs.map(|it| LayoutGlyph { x: it.x - left, ..it.clone() }).collect();
    Line { width: right - left, baseline: run.line_y.round(), glyphs }
}

/// Unicode keeps the scripts that run from the right in these blocks.
fn has_right_to_left(text: &str) -> bool {
    let blocks = [0x590..=0x8ff, 0xfb1d..=0xfdff, 0xfe70..=0xfefe, 0x1e800..=0x1efff];
    text.chars().any(|letter| blocks.iter().any(|it| it.contains(&u32::from(letter))))
}
