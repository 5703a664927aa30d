//! Where a widget lies, and whether steps have left it showing. The tick and the interface must
//! agree on both.

use crate::formula::{Context, Formula};
use crate::rows::{Player, Screen, Widget, WidgetKind};
use crate::{Content, Id, Information, RowId, TableId};

impl Widget {
    /// Widgets within widgets.
    pub const DEEPEST: usize = 32;

    pub fn is_list(&self) -> bool {
        matches!(self.kind, WidgetKind::List | WidgetKind::Grid)
    }
}

impl Content {
    /// The widget, its parent, and so on.
    pub fn lineage(&self, widget: Id<Widget>) -> impl Iterator<Item = Id<Widget>> {
        std::iter::successors(Some(widget), |&it| self.widgets[it].parent).take(Widget::DEEPEST)
    }

    pub fn screen_of(&self, widget: Id<Widget>) -> Option<Id<Screen>> {
        self.widgets[self.lineage(widget).last()?].screen
    }

    /// The table of the `row` that a widget's children have. Unless it is a list, it has that too.
    pub fn row_table_in(&self, widget: Id<Widget>) -> Option<TableId> {
        let lineage: Vec<_> = self.lineage(widget).map(|it| &self.widgets[it]).collect();
        lineage.iter().rev().fold(None, |outer, it| match &it.source {
            None => outer,
            Some(source) if it.is_list() => self.catalogue().find(source).ok(),
            Some(source) => Formula::new(source, Context::of_frame(self, outer)).ok()?.table(),
        })
    }
}

impl Information {
    pub fn shows_screen(&self, player: Option<RowId<Player>>, screen: Id<Screen>) -> bool {
        let state = player.and_then(|it| self.screens.get(&(it, screen)));
        state.map_or(self.content().screens[screen].shown, |it| it.shown)
    }

    pub fn shows_widget(&self, player: Option<RowId<Player>>, widget: Id<Widget>) -> bool {
        let state = player.and_then(|it| self.widgets.get(&(it, widget)));
        state.map_or(self.content().widgets[widget].shown, |it| it.shown)
    }
}
