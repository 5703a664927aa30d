//! Moves the focus by keys or a gamepad.

use super::commands::edit_scroll;
use super::{Interface, set_focus};
use crate::Done;
use crate::layout::{Extent, Item, Role};
use glam::{IVec2, Vec2};
use rowcast_tables::rows::Widget;
use rowcast_tables::{Id, Information};

/// How far it is from one to the other, if that lies in `direction`. Straying costs more.
fn remoteness(from: &Item, to: &Item, direction: Vec2) -> Option<f32> {
    let gaps = (from.rect.min - to.rect.max).max(to.rect.min - from.rect.max);
    let (offset, along) = (to.rect.centre() - from.rect.centre(), gaps.dot(direction.abs()));
    let astray = gaps.dot(direction.perp().abs()).max(0.0);
    let cost = along.max(0.0) + 4.0 * astray + offset.length() / 100.0;
    let is_beyond = along > -from.rect.size().dot(direction.abs()) / 2.0;
    (is_beyond && offset.dot(direction) > 0.0).then_some(cost)
}

fn nearest<'a>(from: &Item, others: impl Iterator<Item = &'a Item>, way: Vec2) -> Option<&'a Item> {
    let costs = others.filter_map(|it| Some((remoteness(from, it, way)?, it)));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

impl Interface {
    /// With keys, a modal screen always has its focus on something.
    pub(super) fn settle_focus(&mut self, is_pointing: bool, info: &mut Information) -> Done {
        if self.modal().is_none() && !is_pointing {
            return set_focus(info, None);
        }
        if self.focused(info).is_some() {
            return Ok(());
        }
        // Its row may have gone, or have other widgets than the last.
        let list = info.focus.widget.and_then(|it| self.plan.list_round(it));
        let kin = self.targets().filter(|it| list.is_some() && it.list == list);
        let kin = kin.min_by_key(|it| it.spot.1.abs_diff(info.focus.place as usize));
        let is_wanted = !is_pointing || info.focus.widget.is_some();
        set_focus(info, kin.or(self.first()).filter(|_| is_wanted).map(|it| it.spot))
    }

    /// In a list, its chosen row if that is in view.
    fn first(&self) -> Option<&Item> {
        let first = self.targets().next()?;
        Some(self.targets().find(|it| it.is_chosen && it.list == first.list).unwrap_or(first))
    }

    fn extent(&self, item: &Item) -> Option<(Id<Widget>, Extent)> {
        match self.list(item.list?)?.role {
            Role::List(extent) => Some((item.list?, extent)),
            _ => None,
        }
    }

    pub(super) fn press_key(&mut self, info: &mut Information) -> Done {
        match self.focused(info).filter(|_| self.held.is_none()).cloned() {
            Some(item) => self.press(&item, false, info),
            None => Ok(()),
        }
    }

    pub(super) fn step(&mut self, direction: IVec2, info: &mut Information) -> Done {
        let Some(from) = self.focused(info).filter(|_| self.held.is_none()).cloned() else {
            return Ok(());
        };
        if let (Role::Slider(range), 0) = (from.role, direction.y) {
            let steps = if from.flips { -direction.x } else { direction.x };
            self.slide(&from, range[0] + f64::from(steps) * self.stride(&from, range), info);
            return Ok(());
        }
        let (way, in_list) = (direction.as_vec2(), self.extent(&from).filter(|_| direction.x == 0));
        let is_kin = |it: &Item| from.list.is_some() && it.list == from.list;
        let in_row = self.targets().filter(|it| is_kin(it) && it.spot.1 == from.spot.1);
        if let Some(to) = nearest(&from, in_row, way) {
            return self.go_to(to, to.spot.1, info);
        }
        if let Some((_, Extent { rows, columns, .. })) = in_list {
            let line = (from.spot.1 / columns).checked_add_signed(direction.y as isize);
            if let Some(line) = line.filter(|it| it * columns < rows) {
                return self.go_to(
                    &from,
                    (line * columns + from.spot.1 % columns).min(rows - 1),
                    info,
                );
            }
        }
        let others = self.targets().filter(|it| in_list.is_none() || !is_kin(it));
        let wrapped = || {
            let behind = |it: &&Item| remoteness(&from, it, -way).is_some() && direction.x == 0;
            let along = |it: &Item| it.rect.centre().dot(way);
            self.targets().filter(behind).min_by(|a, b| along(a).total_cmp(&along(b)))
        };
        let Some(to) = nearest(&from, others, way).or_else(wrapped) else {
            return Ok(());
        };
        // A list is entered from the side at its chosen row, and from above at its first.
        let chosen = |list| info.scrolls.get(&list).map_or(0, |it| it.chosen as usize);
        let place = match (self.extent(to), direction.y) {
            (Some((list, extent)), 0) if !is_kin(to) => chosen(list).min(extent.rows - 1),
            (Some((_, extent)), 1) => to.spot.1 % extent.columns,
            (Some((_, extent)), -1) => extent.rows - 1,
            _ => to.spot.1,
        };
        self.go_to(to, place, info)
    }

    pub(super) fn page(&mut self, pages: i32, info: &mut Information) -> Done {
        let focused = self.focused(info).filter(|it| it.list.is_some());
        let from = focused.or_else(|| self.targets().find(|it| it.list.is_some()));
        let Some((from, (_, extent))) = from.and_then(|it| Some((it, self.extent(it)?))) else {
            return Ok(());
        };
        let rows = (extent.in_view as isize).max(1) * extent.columns as isize * pages as isize;
        self.go_to(from, from.spot.1.saturating_add_signed(rows).min(extent.rows - 1), info)
    }

    /// Focuses this widget in the row at `place`, which becomes the chosen one and comes into view.
    fn go_to(&self, to: &Item, place: usize, info: &mut Information) -> Done {
        if let Some((list, extent)) = self.extent(to) {
            let line = (place / extent.columns) as f64;
            let above = extent.above.max(line + 1.0 - extent.in_view).min(line);
            edit_scroll(info, list, |it| (it.lines, it.chosen) = (above, place as i64))?;
        }
        set_focus(info, Some((to.spot.0, place)))
    }
}
