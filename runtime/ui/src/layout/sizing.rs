//! Finds each node's size: its width first, as its height may follow from how its text wraps.

use super::{Extent, Layout, Node, Pass, Role};
use crate::letters::Block;
use glam::Vec2;
use rowcast_tables::rows::{Widget, WidgetFlow, WidgetKind};
use std::rc::Rc;

/// In units, for a bar or a slider that has no size of its own.
const USUAL_GAUGE: Vec2 = Vec2::new(200.0, 24.0);
/// A text that overflows its widget shrinks by these steps, and is then cut off.
const SHRINKINGS: [f32; 5] = [1.0, 0.9, 0.8, 0.7, 0.6];
/// As a part of the picture's height, for a list that has no height of its own.
const TALLEST_LIST: f32 = 0.6;
/// In units: a grid's cells if it gives no size, and the least that a list's rows are fitted to.
const USUAL_CELL: f32 = 64.0;
const LEAST_CELL: f32 = 4.0;
const MEASURED_ROWS: usize = 32;
/// The height of a room that is to fit what it holds. Whatever takes a part of it fits its own.
const UNKNOWN: f32 = f32::INFINITY;
/// The most rows of one list that show at once.
const MOST_CELLS: usize = 2000;

impl Pass<'_> {
    /// The width and the height, as far as its row gives them.
    fn given(&self, node: &Node, room: Vec2) -> [Option<f32>; 2] {
        let row = self.row_of(node);
        [(row.width, row.width_part, room.x), (row.height, row.height_part, room.y)].map(
            |(units, part, room)| {
                let pixels =
                    units.unwrap_or(0.0) * self.layout.scale + part.map_or(0.0, |it| it * room);
                units.or(part).filter(|_| pixels.is_finite()).map(|_| pixels.max(0.0).round())
            },
        )
    }

    fn set_text(&mut self, node: &Node, shrinking: f32, width: f32) -> Option<Rc<Block>> {
        let (face, size) = self.reader.lettering(self.style_of(node));
        let size = size * self.layout.scale * shrinking;
        Some(self.letters.set(node.item.text.as_ref()?, face, size, width))
    }

    /// What its children take along an axis, each having the length that `length` gives.
    fn span(&mut self, node: &Node, axis: usize, length: impl Fn(&mut Self, &Node) -> f32) -> f32 {
        let (row, scale) = (self.row_of(node), self.layout.scale);
        let flows = row.flow == [WidgetFlow::Across, WidgetFlow::Down][axis];
        let lengths = node.children.iter().filter(|it| it.followed.is_none()).map(|child| {
            let offset = [self.row_of(child).x_offset, self.row_of(child).y_offset][axis];
            length(self, child) + scale * if flows { offset } else { offset.abs() }
        });
        lengths.reduce(|a, b| if flows { a + row.gap * scale + b } else { a.max(b) }).unwrap_or(0.0)
    }

    /// The width at which nothing in it wraps, or else `room`.
    fn natural_width(&mut self, node: &Node, room: Vec2) -> f32 {
        let padding = 2.0 * self.layout.padding(self.style_of(node));
        let inner = (room - padding).max(Vec2::ZERO);
        let own = match (node.item.role, node.item.image) {
            (Role::List(_), _) => inner.x,
            (Role::Bar(_) | Role::Slider(_), _) => USUAL_GAUGE.x * self.layout.scale,
            (_, Some(image)) => {
                let size = self.layout.image_sizes[&image];
                let height = self.given(node, room)[1];
                size.x * height.map_or(self.layout.scale, |it| (it - padding) / size.y)
            }
            _ => 0.0,
        };
        let text = self.set_text(node, 1.0, inner.x).map_or(0.0, |it| it.size.x);
        let children = self.span(node, 0, |pass, child| {
            let fixed =
                pass.given(child, inner)[0].filter(|_| pass.row_of(child).width_part.is_none());
            fixed.unwrap_or_else(|| pass.natural_width(child, inner))
        });
        (own.max(text).min(inner.x).max(children) + padding).ceil()
    }

    /// `room` is what its parent has inside it.
    pub(super) fn size(&mut self, node: &mut Node, room: Vec2) {
        let room = if node.followed.is_some() { self.layout.size } else { room };
        let [width, height] = self.given(node, room);
        let width = width.unwrap_or_else(|| self.natural_width(node, room));
        let padding = 2.0 * self.layout.padding(self.style_of(node));
        let inner_width = (width - padding).max(0.0);
        if self.row_of(node).is_list() {
            let inner_height = self.fill_list(node, inner_width, height.map(|it| it - padding));
            node.size = Vec2::new(width, height.unwrap_or(inner_height + padding));
            return;
        }
        for shrinking in SHRINKINGS {
            node.item.block = self.set_text(node, shrinking, inner_width);
            if node.item.block.as_ref().zip(height).is_none_or(|(it, most)| it.size.y <= most + 2.0)
            {
                break;
            }
        }
        // A child that takes a part of a height which fits the others has to wait for them.
        let waits =
            |row: &Widget| height.is_none() && row.height_part.is_some() && room.y != UNKNOWN;
        let inner = Vec2::new(inner_width, height.map_or(room.y, |it| it - padding).max(0.0));
        for child in &mut node.children {
            if !waits(self.row_of(child)) {
                self.size(child, inner);
            }
        }
        let height = height.unwrap_or_else(|| self.natural_height(node, inner_width) + padding);
        for child in &mut node.children {
            if waits(self.row_of(child)) {
                self.size(child, inner.with_y(height - padding));
            }
        }
        node.size = Vec2::new(width, height.round());
    }

    fn natural_height(&mut self, node: &Node, width: f32) -> f32 {
        let own = match (node.item.role, node.item.image) {
            (Role::Bar(_), _) => USUAL_GAUGE.y * self.layout.scale,
            (Role::Slider(_), _) => USUAL_GAUGE.y * self.layout.scale / 2.0,
            (_, Some(image)) if self.row_of(node).height_part.is_none() => {
                let size = self.layout.image_sizes[&image];
                width * size.y / size.x
            }
            _ => 0.0,
        };
        let text = node.item.block.as_ref().map_or(0.0, |it| it.size.y);
        own.max(text).max(self.span(node, 1, |_, child| child.size.y))
    }

    /// Makes the rows that are in view, and gives the height inside it.
    fn fill_list(&mut self, list: &mut Node, width: f32, height: Option<f32>) -> f32 {
        let (id, row, scale) = (list.item.spot.0, self.row_of(list), self.layout.scale);
        let rows = self.reader.listing(id).len();
        if self.scatters(id) {
            for place in 0..rows {
                match self.make_cell(&list.item, place) {
                    cell if cell.children.is_empty() => self.layout.spare.discard(cell),
                    cell => list.children.push(cell),
                }
                if list.children.len() == MOST_CELLS {
                    break;
                }
            }
            list.children.iter_mut().for_each(|cell| self.size_cell(cell, Vec2::ZERO));
            return 0.0;
        }
        let bar = 2.0 * Layout::SCROLL_BAR * scale;
        let cell_height = match row.cell_height {
            None if row.kind == WidgetKind::List => {
                self.tallest_row(list, rows, (width - bar).max(0.0))
            }
            units => units.unwrap_or(USUAL_CELL) * scale,
        };
        let (gap, cell_height) = ((row.gap * scale).round(), cell_height.round().max(1.0));
        let least_width = row.cell_width.or(row.cell_height).unwrap_or(USUAL_CELL) * scale;
        let extent = |width: f32| {
            let fitting = ((width + gap) / (least_width + gap)) as usize;
            let columns = if row.kind == WidgetKind::Grid { fitting.max(1) } else { 1 };
            let whole = rows.div_ceil(columns) as f32 * (cell_height + gap) - gap;
            let height = height.unwrap_or(whole.min(self.layout.size.y * TALLEST_LIST)).max(0.0);
            let in_view = f64::from((height + gap) / (cell_height + gap));
            (Extent { rows, columns, above: 0.0, in_view }, height)
        };
        let bar = if extent(width).0.slack() > 0.0 { bar } else { 0.0 };
        let (mut extent, height) = extent(width - bar);
        extent.above =
            self.reader.info.scrolls.get(&id).map_or(0.0, |it| it.lines.min(extent.slack()));
        let cell_width = ((width - bar + gap) / extent.columns as f32 - gap).max(0.0);
        let [first, last] = [extent.above.floor(), (extent.above + extent.in_view).ceil()]
            .map(|line| (line as usize).saturating_mul(extent.columns).min(rows));
        list.item.role = Role::List(extent);
        for place in (first..last).take(MOST_CELLS) {
            let mut cell = self.make_cell(&list.item, place);
            self.size_cell(&mut cell, Vec2::new(cell_width, cell_height));
            list.children.push(cell);
        }
        height
    }

    /// Among the first few, in a list this wide.
    fn tallest_row(&mut self, list: &Node, rows: usize, width: f32) -> f32 {
        let heights = (0..rows.min(MEASURED_ROWS)).map(|place| {
            let mut cell = self.make_cell(&list.item, place);
            self.size_cell(&mut cell, Vec2::new(width, UNKNOWN));
            let height = self.span(&cell, 1, |_, child| child.size.y);
            self.layout.spare.discard(cell);
            height
        });
        heights.fold(0.0, f32::max).max(LEAST_CELL * self.layout.scale)
    }

    fn size_cell(&mut self, cell: &mut Node, size: Vec2) {
        cell.size = size;
        cell.children.iter_mut().for_each(|it| self.size(it, size));
    }
}
