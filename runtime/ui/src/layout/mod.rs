//! Lays the shown screens out for a picture of some size. All sizes are found first, as a widget's
//! place can depend on the size of any other.

mod following;
mod making;
mod placing;
mod sizing;
mod spare;

pub use following::{Eye, has_place};

use crate::Rect;
use crate::letters::{Block, Typesetter};
use crate::picture::Source;
use crate::plan::Plan;
use crate::reader::{Reader, Row};
use glam::Vec2;
use rowcast_tables::Id;
use rowcast_tables::rows::{Screen, Style, Widget, WidgetKind};
use std::collections::HashMap;
use std::rc::Rc;

/// A widget, and the place of its row if it is in a list. With the list itself, it is that row.
pub type Spot = (Id<Widget>, usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Plain,
    Button,
    /// With its value, and the values at its two ends.
    Bar([f64; 3]),
    Slider([f64; 3]),
    List(Extent),
    /// One row of a list.
    Cell,
}

/// How much of a list is in view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    pub rows: usize,
    /// The rows that share a line; 1 unless it is a grid.
    pub columns: usize,
    /// In lines.
    pub above: f64,
    pub in_view: f64,
}

impl Extent {
    /// The most lines that can lie above its top.
    pub fn slack(&self) -> f64 {
        let slack = self.rows.div_ceil(self.columns.max(1)) as f64 - self.in_view;
        if slack > 0.02 { slack } else { 0.0 }
    }
}

/// A widget as it is shown.
#[derive(Clone, Debug)]
pub struct Item {
    pub spot: Spot,
    pub screen: Id<Screen>,
    pub role: Role,
    pub rect: Rect,
    /// Nothing of it shows outside this.
    pub clip: Rect,
    pub text: Option<Rc<str>>,
    pub image: Option<Source>,
    pub is_enabled: bool,
    pub(crate) row: Row,
    pub(crate) block: Option<Rc<Block>>,
    pub(crate) tooltip: Option<Rc<str>>,
    pub(crate) opacity: f32,
    /// The list that it is a row of, or lies in a row of.
    pub(crate) list: Option<Id<Widget>>,
    pub(crate) is_chosen: bool,
    pub(crate) flips: bool,
    /// What takes the focus for it: itself, or something that it lies in.
    pub(crate) target: Option<Spot>,
    /// Whose tooltip it has, likewise.
    pub(crate) tip: Option<Spot>,
}

impl Item {
    pub(crate) fn is_target(&self) -> bool {
        self.target == Some(self.spot)
    }

    /// Whether any of it shows, and its letters are all in some font.
    pub fn is_legible(&self) -> bool {
        !self.rect.within(self.clip).is_empty()
            && self.block.as_ref().is_none_or(|it| !it.lacks_letters())
    }

    /// How full a bar or a slider is.
    pub(crate) fn fullness(&self) -> f32 {
        let (Role::Bar([value, least, most]) | Role::Slider([value, least, most])) = self.role
        else {
            return 0.0;
        };
        let part = (value - least) / (most - least);
        if part.is_finite() { part.clamp(0.0, 1.0) as f32 } else { 0.0 }
    }
}

#[derive(Default)]
pub struct Layout {
    /// In pixels.
    pub size: Vec2,
    /// The pixels in one unit.
    pub scale: f32,
    pub eye: Eye,
    /// Both from the back to the front.
    pub screens: Vec<Id<Screen>>,
    pub items: Vec<Item>,
    /// In their own pixels.
    pub image_sizes: HashMap<Source, Vec2>,
    /// Of the widgets that show.
    sizes: HashMap<Id<Widget>, Vec2>,
    /// Only for their room.
    roots: Vec<Node>,
    spare: spare::Spare,
}

struct Node {
    item: Item,
    size: Vec2,
    /// Where in the picture the thing that it follows is.
    followed: Option<Vec2>,
    children: Vec<Node>,
}

/// One run of the layout.
struct Pass<'a> {
    reader: Reader<'a>,
    letters: &'a mut Typesetter,
    layout: &'a mut Layout,
}

impl Layout {
    /// In units.
    const SCROLL_BAR: f32 = 8.0;

    /// With nothing in it.
    pub fn new(size: Vec2, eye: Eye) -> Layout {
        Layout { size, eye, ..Layout::default() }
    }

    /// For the size and the eye that it has.
    pub fn renew(&mut self, reader: Reader<'_>, letters: &mut Typesetter) {
        let setting = reader.plan.content.setting.only();
        let least = Vec2::new(setting.interface_width, setting.interface_height);
        self.scale = (self.size / least).min_element();
        crate::screens::gather(&reader, &mut self.screens);
        self.items.clear();
        letters.start_layout();
        self.sizes.clear();
        let (whole, mut roots) = (self.whole(), std::mem::take(&mut self.roots));
        let mut pass = Pass { reader, letters, layout: self };
        for at in 0..pass.layout.screens.len() {
            let screen = pass.layout.screens[at];
            let widgets = &reader.plan.screens[screen.index()].1;
            roots.extend(
                widgets.iter().filter_map(|&it| pass.make(it, &pass.outermost(it, screen))),
            );
        }
        for root in &mut roots {
            pass.size(root, whole.size());
            pass.note_sizes(root);
        }
        for root in &roots {
            let rect = pass.rect_of(root, whole, [None; 2]);
            pass.place(root, rect, whole);
        }
        roots.drain(..).for_each(|it| self.spare.discard(it));
        self.roots = roots;
    }

    /// The screen that has the controls.
    pub fn modal(&self, plan: &Plan) -> Option<Id<Screen>> {
        self.screens.iter().copied().rfind(|&it| plan.content.screens[it].modal)
    }

    pub fn whole(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size)
    }

    /// The track and the thumb of a list that has more rows than room.
    pub fn scroll_bar(&self, list: &Item, style: Option<&Style>) -> Option<[Rect; 2]> {
        let Role::List(extent) = list.role else {
            return None;
        };
        let (inner, slack) = (list.rect.inset(self.padding(style)), extent.slack());
        let size = inner.size().with_x(Layout::SCROLL_BAR * self.scale);
        let track = Rect::at(inner.max - size, size).mirrored_in(inner, list.flips);
        let length = size.y * (extent.in_view / (extent.in_view + slack)) as f32;
        let length = length.max(4.0 * size.x).min(size.y / 2.0 + length / 2.0);
        let top = (size.y - length) * (extent.above / slack) as f32;
        (slack > 0.0).then(|| [track, Rect::at(track.min + Vec2::Y * top, size.with_y(length))])
    }

    pub fn padding(&self, style: Option<&Style>) -> f32 {
        style.map_or(0.0, |it| (it.padding * self.scale).round())
    }
}

impl<'a> Pass<'a> {
    fn row_of(&self, node: &Node) -> &'a Widget {
        &self.reader.plan.content.widgets[node.item.spot.0]
    }

    fn style_of(&self, node: &Node) -> Option<&'a Style> {
        self.reader.plan.style_of(node.item.spot.0).filter(|_| node.item.role != Role::Cell)
    }

    /// Whether it is a list whose rows all follow things, and so have no places in it.
    fn scatters(&self, list: Id<Widget>) -> bool {
        let (plan, children) = (self.reader.plan, &self.reader.plan.part(list).children);
        !children.is_empty() && children.iter().all(|&it| plan.part(it).follows.is_some())
    }

    fn note_sizes(&mut self, node: &Node) {
        if node.item.role != Role::Cell {
            self.layout.sizes.insert(node.item.spot.0, node.size);
        }
        if !matches!(self.row_of(node).kind, WidgetKind::List | WidgetKind::Grid)
            || node.item.role == Role::Cell
        {
            node.children.iter().for_each(|it| self.note_sizes(it));
        }
    }
}
