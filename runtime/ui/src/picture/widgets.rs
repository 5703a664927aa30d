//! Draws one widget as its style says, in the state that the focus gives it.

use super::{Brush, Quad, Source, faded};
use crate::Rect;
use crate::layout::{Item, Role};
use glam::{Vec2, Vec4};
use rowcast_assets::linear_colour;
use rowcast_tables::rows::{Image, Style, WidgetAlign};
use rowcast_tables::{Colour, Id};

/// In units.
const SLIDER_TRACK: f32 = 6.0;
const SLIDER_KNOB: f32 = 18.0;
const SHADOW_DROP: f32 = 1.5;

/// What of a style changes with the focus.
pub(super) struct Look {
    pub colour: Vec4,
    fill: Vec4,
    frame: Option<Id<Image>>,
}

impl Look {
    pub(super) fn at_rest(style: &Style) -> Look {
        let [colour, fill] = [style.colour, style.fill].map(linear_colour);
        Look { colour, fill, frame: style.frame }
    }

    fn replace(&mut self, colour: Option<Colour>, fill: Option<Colour>, frame: Option<Id<Image>>) {
        self.colour = colour.map_or(self.colour, linear_colour);
        self.fill = fill.map_or(self.fill, linear_colour);
        self.frame = frame.or(self.frame);
    }
}

impl Brush<'_> {
    fn look(&self, item: &Item, style: &Style) -> Look {
        let (focus, mut look) = (&self.reader.info.focus, Look::at_rest(style));
        if item.role == Role::Cell {
            (look.fill, look.frame) = (Vec4::ZERO, None);
        }
        let is_chosen_from = || self.reader.plan.part(item.spot.0).is_chosen_from;
        if item.is_chosen && (item.role != Role::Cell || item.is_target() && is_chosen_from()) {
            look.replace(None, style.chosen_fill, None);
        }
        if item.target.is_some() && item.target == focus.widget.zip(Some(focus.place as usize)) {
            look.replace(style.hover_colour, style.hover_fill, style.hover_frame);
            if focus.pressed && item.is_enabled {
                look.replace(style.pressed_colour, style.pressed_fill, style.pressed_frame);
            }
        }
        Look {
            colour: faded(look.colour, item.opacity),
            fill: faded(look.fill, item.opacity),
            ..look
        }
    }

    pub(super) fn widget(&mut self, item: &Item) {
        let (plan, layout) = (self.reader.plan, self.layout);
        let Some(style) = plan.style_of(item.spot.0) else {
            return;
        };
        let (look, inner) = (self.look(item, style), item.rect.inset(layout.padding(Some(style))));
        let accent = faded(linear_colour(style.accent), item.opacity);
        let rounded = |rect: Rect, colour| Quad {
            rounding: rect.size().min_element() / 2.0,
            ..Quad::new(rect, item.clip, colour)
        };
        let filled = |whole: Rect| {
            let size = whole.size() * Vec2::new(item.fullness(), 1.0);
            Rect::at(whole.min, size).mirrored_in(whole, item.flips)
        };
        let rounding = style.rounding * layout.scale;
        match item.role {
            Role::Cell => {
                self.push(Quad { rounding, ..Quad::new(item.rect, item.clip, look.fill) })
            }
            _ => self.backing(style, &look, (item.rect, item.clip), item.opacity),
        }
        match item.role {
            Role::Bar(_) => {
                let clip = item.clip.within(filled(inner));
                self.push(Quad { rounding, ..Quad::new(inner, clip, accent) });
            }
            Role::Slider(_) => {
                let about = |centre: Vec2, size: Vec2| Rect::at(centre - size / 2.0, size);
                let track = about(inner.centre(), inner.size().with_y(SLIDER_TRACK * layout.scale));
                let end = if item.flips { filled(track).min } else { filled(track).max };
                let knob =
                    about(track.centre().with_x(end.x), Vec2::splat(SLIDER_KNOB * layout.scale));
                self.push(rounded(track, faded(look.colour, 0.08)));
                self.push(rounded(filled(track), accent));
                self.push(rounded(knob, look.colour));
            }
            _ => {}
        }
        if let Some([track, thumb]) = layout.scroll_bar(item, Some(style)) {
            self.push(rounded(track, faded(look.colour, 0.03)));
            self.push(rounded(thumb, accent));
        }
        if let Some(source) = item.image {
            let own = layout.image_sizes[&source];
            let size = own * (inner.size() / own).min_element();
            let rect = Rect::at(inner.centre() - size / 2.0, size).rounded();
            self.push(Quad { source, rounding, ..Quad::new(rect, item.clip, look.colour) });
        }
        self.text(item, style, look.colour, inner);
    }

    fn text(&mut self, item: &Item, style: &Style, colour: Vec4, inner: Rect) {
        let (content, Some(block)) = (&self.reader.plan.content, &item.block) else {
            return;
        };
        let usual = if item.role == Role::Plain { WidgetAlign::Start } else { WidgetAlign::Centre };
        let is_from_right = content.languages[self.reader.language()].right_to_left;
        let align = match content.widgets[item.spot.0].align.unwrap_or(usual) {
            WidgetAlign::Centre => 0.5,
            side => f32::from((side == WidgetAlign::End) != is_from_right),
        };
        let spare = item.rect.size().y - block.size.y;
        let top = item.rect.min.y + (spare / 2.0).max(-1.0);
        let rect = Rect::at(inner.min.with_y(top), inner.size());
        // Letters may reach a little outside their lines, unless the text is being cut off.
        let clip = if spare < -2.0 { item.clip.within(item.rect) } else { item.clip };
        let drop = (SHADOW_DROP * self.layout.scale).round().max(1.0);
        let shadow = faded(linear_colour(style.shadow), item.opacity);
        self.letter(block, (Rect::at(rect.min + drop, rect.size()), align), clip, shadow);
        self.letter(block, (rect, align), clip, colour);
    }

    /// The fill, the outline and the frame.
    pub(super) fn backing(
        &mut self,
        style: &Style,
        look: &Look,
        (rect, clip): (Rect, Rect),
        opacity: f32,
    ) {
        let scale = self.layout.scale;
        let plain = Quad { rounding: style.rounding * scale, ..Quad::new(rect, clip, look.fill) };
        let border = if style.border > 0.0 { (style.border * scale).round().max(1.0) } else { 0.0 };
        let border_colour = faded(linear_colour(style.border_colour), opacity);
        self.push(Quad { border, border_colour, ..plain });
        let Some(frame) = look.frame else {
            return;
        };
        let whole =
            Quad { source: Source::Image(frame), colour: faded(Vec4::ONE, opacity), ..plain };
        let size =
            self.layout.image_sizes.get(&Source::Image(frame)).filter(|_| style.frame_edge > 0.0);
        let Some(edge) = size.map(|it| (style.frame_edge / *it).min(Vec2::splat(0.499))) else {
            return self.push(whole);
        };
        let middle = rect.inset((style.frame_edge * scale).round());
        let stops = [rect.min, middle.min, middle.max, rect.max];
        let parts = [Vec2::ZERO, edge, 1.0 - edge, Vec2::ONE];
        for (x, y) in (0..9).map(|it| (it % 3, it / 3)) {
            let slice = |of: [Vec2; 4]| Rect {
                min: Vec2::new(of[x].x, of[y].y),
                max: Vec2::new(of[x + 1].x, of[y + 1].y),
            };
            self.push(Quad { rect: slice(stops), part: slice(parts), rounding: 0.0, ..whole });
        }
    }
}
