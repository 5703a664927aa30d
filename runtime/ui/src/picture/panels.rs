//! What lies over every screen: a tooltip, and words for the author.

use super::widgets::Look;
use super::{Brush, Quad};
use crate::Rect;
use crate::letters::Typeface;
use glam::{Vec2, Vec4};

/// In units.
const WIDEST_TOOLTIP: f32 = 340.0;
const TOOLTIP_GAP: f32 = 6.0;

const NOTICE_FILL: Vec4 = Vec4::new(0.0395, 0.0024, 0.0037, 0.973);
/// More letters than any picture has room for.
const LONGEST_NOTICE: usize = 6000;

impl Brush<'_> {
    /// Under its widget, or else over it.
    pub(super) fn tooltip(&mut self) {
        let (layout, styles) = (self.layout, &self.reader.plan.content.styles);
        let tipped = layout.items.iter().find_map(|it| Some((it, it.tooltip.as_ref()?)));
        let Some(((item, text), style)) = tipped.zip(styles.find("tooltip").map(|it| &styles[it]))
        else {
            return;
        };
        let ((face, size), padding) =
            (self.reader.lettering(Some(style)), layout.padding(Some(style)));
        let block =
            self.letters.set(text, face, size * layout.scale, WIDEST_TOOLTIP * layout.scale);
        let (size, gap) = (block.size + 2.0 * padding, TOOLTIP_GAP * layout.scale);
        let (near, whole) = (item.rect.within(item.clip), layout.whole());
        let fits_below = near.max.y + gap + size.y <= layout.size.y;
        let top = if fits_below { near.max.y + gap } else { near.min.y - gap - size.y };
        let corner = Vec2::new(near.centre().x - size.x / 2.0, top);
        let rect = Rect::at(corner.min(layout.size - size).max(Vec2::ZERO), size).rounded();
        let look = Look::at_rest(style);
        self.backing(style, &look, (rect, whole), 1.0);
        self.letter(&block, (rect.inset(padding), f32::from(item.flips)), whole, look.colour);
    }

    /// It owes nothing to the game's styles, and leaves the lower half of the picture for play.
    pub(super) fn notice(&mut self) {
        let (text, whole) = (&*self.reader.info.notice.text, self.layout.whole());
        if text.is_empty() {
            return;
        }
        let text = text[..text.floor_char_boundary(LONGEST_NOTICE)].into();
        let size = (whole.size().y / 60.0).max(13.0).round();
        let face = Typeface { font: None, bold: false, language: None };
        let block = self.letters.set(&text, face, size, whole.size().x - 2.0 * size);
        let height = (block.size.y + 2.0 * size).min(whole.size().y / 2.0).round();
        let panel = Rect::at(Vec2::ZERO, whole.size().with_y(height));
        self.push(Quad::new(panel, whole, NOTICE_FILL));
        self.letter(&block, (panel.inset(size), 0.0), panel.inset(size / 2.0), Vec4::ONE);
    }
}
