//! Makes a node of each widget that shows, with all that its formulas give.

use super::{Extent, Item, Node, Pass, Role};
use crate::Rect;
use crate::picture::Source;
use crate::plan::Words;
use glam::Vec2;
use rowcast_tables::Id;
use rowcast_tables::rows::{Screen, Widget, WidgetCommand, WidgetKind};

/// The opacity of what is not enabled.
const DIMMED: f32 = 0.35;

impl Pass<'_> {
    /// What a widget that has no parent inherits.
    pub(super) fn outermost(&self, widget: Id<Widget>, screen: Id<Screen>) -> Item {
        let content = &self.reader.plan.content;
        let is_from_right = content.languages[self.reader.language()].right_to_left;
        Item {
            spot: (widget, 0),
            screen,
            role: Role::Plain,
            rect: Rect::default(),
            clip: Rect::default(),
            text: None,
            image: None,
            is_enabled: true,
            row: None,
            block: None,
            tooltip: None,
            opacity: 1.0,
            list: None,
            is_chosen: false,
            flips: is_from_right && content.screens[screen].mirrors,
            target: None,
            tip: None,
        }
    }

    /// With its children, but for a list's, which wait until its size is known.
    pub(super) fn make(&mut self, id: Id<Widget>, parent: &Item) -> Option<Node> {
        let (reader, spot) = (self.reader, (id, parent.spot.1));
        let (info, widget, part) =
            (reader.info, &reader.plan.content.widgets[id], reader.plan.part(id));
        let row = match &part.source {
            Some(source) => Some(source.row(&reader.scope(parent.row))?),
            None => parent.row,
        };
        let is_for_visitors = widget.command != WidgetCommand::Quit
            && widget.opens.is_none_or(|it| reader.plan.content.screens[it].in_kiosk);
        let is_shown =
            info.shows_widget(info.view.player, id) && (is_for_visitors || !info.display.kiosk);
        if !is_shown || !reader.holds(&part.condition, row) {
            return None;
        }
        let followed = match &part.follows {
            Some(formula) => Some(self.follow(formula, widget, row)?),
            None => None,
        };
        let range = || {
            [(&part.value, 0.0), (&part.least, 0.0), (&part.most, 1.0)]
                .map(|(formula, usual)| reader.number(formula, row, usual))
        };
        let role = match widget.kind {
            WidgetKind::Button => Role::Button,
            WidgetKind::Bar => Role::Bar(range()),
            WidgetKind::Slider => Role::Slider(range()),
            WidgetKind::List | WidgetKind::Grid => Role::List(Extent::default()),
            _ => Role::Plain,
        };
        let named = || Source::named(&part.value.as_ref()?.answer(&reader.scope(row)), info);
        let image = match widget.kind {
            WidgetKind::Image => Some(
                named().or(widget.image.map(Source::Image)).or(widget.inset.map(Source::Inset))?,
            ),
            _ => None,
        };
        let style = reader.plan.style_of(id).into_iter();
        let frames = style.flat_map(|it| [it.frame, it.hover_frame, it.pressed_frame]);
        frames.flatten().map(Source::Image).chain(image).for_each(|it| self.measure_image(it));

        let mut words = |words: &Option<Words>| {
            let text = reader.words(words.as_ref()?, part, row);
            (!text.is_empty()).then(|| self.letters.keep(&text))
        };
        let is_tipped = (info.focus.tooltip, info.focus.tooltip_place) == (Some(id), spot.1 as i64);
        let is_enabled = parent.is_enabled && reader.holds(&part.enabled, row);
        let dimming = if is_enabled == parent.is_enabled { 1.0 } else { DIMMED };
        let opacity = reader.number(&part.opacity, row, 1.0).clamp(0.0, 1.0) as f32;
        let item = Item {
            text: words(&part.text),
            tooltip: is_tipped.then(|| words(&part.tooltip)).flatten(),
            opacity: parent.opacity * opacity * dimming,
            target: matches!(role, Role::Button | Role::Slider(_))
                .then_some(spot)
                .or(parent.target),
            tip: part.tooltip.as_ref().map(|_| spot).or(parent.tip),
            block: None,
            spot,
            role,
            image,
            is_enabled,
            row,
            ..*parent
        };
        let children =
            if widget.is_list() { self.layout.spare.take(&item) } else { self.children(&item) };
        Some(Node { item, size: Vec2::ZERO, followed, children })
    }

    fn children(&mut self, parent: &Item) -> Vec<Node> {
        let children = &self.reader.plan.part(parent.spot.0).children;
        let mut nodes = self.layout.spare.take(parent);
        nodes.extend(children.iter().filter_map(|&it| self.make(it, parent)));
        nodes
    }

    /// One row of a list. If nothing in it can take the focus, it does so itself, as long as there
    /// is a choice to make or more to scroll to.
    pub(super) fn make_cell(&mut self, list: &Item, place: usize) -> Node {
        fn has_target(node: &Node) -> bool {
            node.item.is_target() || node.children.iter().any(has_target)
        }
        fn aim(node: &mut Node, target: super::Spot) {
            node.item.target = Some(target);
            node.children.iter_mut().for_each(|it| aim(it, target));
        }
        let (id, listing) = (list.spot.0, self.reader.listing(list.spot.0));
        let item = Item {
            spot: (id, place),
            role: Role::Cell,
            row: listing.row(place),
            list: Some(id),
            is_chosen: self.reader.chosen(id, &listing) == place,
            target: None,
            text: None,
            tooltip: None,
            block: None,
            ..*list
        };
        let children = self.children(&item);
        let mut cell = Node { item, size: Vec2::ZERO, followed: None, children };
        let scrolls = matches!(list.role, Role::List(extent) if extent.slack() > 0.0);
        if !has_target(&cell) && (scrolls || self.reader.plan.part(id).is_chosen_from) {
            aim(&mut cell, (id, place));
        }
        cell
    }

    fn measure_image(&mut self, source: Source) {
        let info = self.reader.info;
        if let Source::Inset(inset) = source {
            const HEIGHT: f32 = 200.0;
            let size = Vec2::new(info.content().insets[inset].aspect, 1.0) * HEIGHT;
            self.layout.image_sizes.insert(source, size);
        }
        if matches!(source, Source::Thumbnail(_)) {
            self.layout.image_sizes.remove(&source);
        }
        self.layout.image_sizes.entry(source).or_insert_with(|| {
            let size =
                source.bytes(info).and_then(rowcast_assets::Image::size_of).unwrap_or([1; 2]);
            Vec2::from(size.map(|it| it.max(1) as f32))
        });
    }
}
