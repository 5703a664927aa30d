//! The lists that have held nodes' children, kept for the next layout.

use super::{Item, Node, Role};

/// By widget, and by whether they were a row's, as each is then about as long as it has to be.
#[derive(Default)]
pub struct Spare(Vec<[Vec<Vec<Node>>; 2]>);

impl Spare {
    fn of(&mut self, item: &Item) -> &mut Vec<Vec<Node>> {
        let widget = item.spot.0.index();
        self.0.resize_with(self.0.len().max(widget + 1), Default::default);
        &mut self.0[widget][usize::from(item.role == Role::Cell)]
    }

    pub fn take(&mut self, item: &Item) -> Vec<Node> {
        self.of(item).pop().unwrap_or_default()
    }

    pub fn discard(&mut self, Node { item, mut children, .. }: Node) {
        children.drain(..).for_each(|it| self.discard(it));
        self.of(&item).push(children);
    }
}
