//! Words for an operator, which owe nothing to any game.

use super::{Picture, Quad, letter, push};
use crate::Rect;
use crate::letters::{Atlas, Typeface, Typesetter};
use glam::{Vec2, Vec4};

pub struct Placard {
    letters: Typesetter,
    quads: Vec<Quad>,
    whole: Rect,
}

impl Default for Placard {
    fn default() -> Self {
        Placard { letters: Typesetter::new(None), quads: Vec::new(), whole: Rect::default() }
    }
}

impl Placard {
    /// Starts a picture of this size.
    pub fn clear(&mut self, size: Vec2) {
        self.whole = Rect::at(Vec2::ZERO, size);
        self.quads.clear();
        self.letters.start_layout();
        if self.letters.atlas.is_full {
            self.letters.atlas = Atlas::new();
        }
    }

    pub fn fill(&mut self, rect: Rect, colour: Vec4) {
        push(&mut self.quads, Quad::new(rect, self.whole, colour));
    }

    /// One line, half way down `rect`. The part `align` of its spare room is on its left.
    pub fn write(&mut self, text: &str, size: f32, (rect, align): (Rect, f32), colour: Vec4) {
        let face = Typeface { font: None, bold: false, language: None };
        let block = self.letters.set(&text.into(), face, size, f32::MAX);
        let line = Rect::at(rect.min + Vec2::Y * (rect.size().y - block.size.y) / 2.0, rect.size());
        letter(&mut self.letters, &mut self.quads, &block, (line, align), (rect, colour));
    }

    pub fn picture(&self) -> Picture<'_> {
        Picture { quads: &self.quads, atlas: &self.letters.atlas, size: self.whole.size() }
    }
}
