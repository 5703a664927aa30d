//! Gives each sized node its place, and lists them in the order in which they are drawn.

use super::{Node, Pass, Role};
use crate::Rect;
use glam::Vec2;
use rowcast_tables::rows::WidgetFlow;

impl Pass<'_> {
    /// Within `frame`. Along an axis that `flowed` gives, it starts so far in.
    pub(super) fn rect_of(&self, node: &Node, frame: Rect, flowed: [Option<f32>; 2]) -> Rect {
        let (row, scale) = (self.row_of(node), self.layout.scale);
        let axes = [
            (row.x, row.x_widget, row.x_times, row.x_offset, row.x_anchor),
            (row.y, row.y_widget, row.y_times, row.y_offset, row.y_anchor),
        ];
        let start = Vec2::from([0, 1].map(|axis| {
            let (part, other, times, offset, anchor) = axes[axis];
            let other = other.and_then(|it| self.layout.sizes.get(&it)).map_or(0.0, |it| it[axis]);
            let (base, anchor) = match (node.followed, flowed[axis]) {
                (Some(point), _) => (point[axis], anchor.unwrap_or([0.5, 1.0][axis])),
                (_, Some(flowed)) => (frame.min[axis] + flowed, 0.0),
                _ => (frame.min[axis] + part * frame.size()[axis], anchor.unwrap_or(part)),
            };
            base + other * times + offset * scale - anchor * node.size[axis]
        }));
        let is_mirrored = node.item.flips && node.followed.is_none();
        let rect = Rect::at(start, node.size).mirrored_in(frame, is_mirrored);
        match row.aims {
            true => Rect::at(rect.min + self.layout.eye.aim * self.layout.size, node.size),
            false => rect,
        }
    }

    pub(super) fn place(&mut self, node: &Node, rect: Rect, clip: Rect) {
        let (row, scale) = (self.row_of(node), self.layout.scale);
        let (rect, role, flips) = (rect.rounded(), node.item.role, node.item.flips);
        let inner = rect.inset(self.layout.padding(self.style_of(node)));
        let clip = if node.followed.is_some() { self.layout.whole() } else { clip };
        self.layout.items.push(super::Item { rect, clip, ..node.item.clone() });
        let (gap, mut flowed) = ((row.gap * scale).round(), Vec2::ZERO);
        for child in &node.children {
            if let Role::List(extent) = role {
                let (place, columns) = (child.item.spot.1, extent.columns.max(1));
                let line = ((place / columns) as f64 - extent.above) as f32;
                let start = Vec2::new((place % columns) as f32, line) * (child.size + gap);
                let rect = Rect::at(inner.min + start, child.size).mirrored_in(inner, flips);
                self.note_sizes(child);
                self.place(child, rect, clip.within(inner));
                continue;
            }
            let flows = |flow| row.flow == flow && role != Role::Cell && child.followed.is_none();
            let axes = [flows(WidgetFlow::Across), flows(WidgetFlow::Down)];
            let rect = self.rect_of(child, inner, [0, 1].map(|it| axes[it].then_some(flowed[it])));
            if axes.contains(&true) {
                let own = self.row_of(child);
                flowed += child.size + gap + Vec2::new(own.x_offset, own.y_offset) * scale;
            }
            self.place(child, rect, clip);
        }
    }
}
