//! What the pointer is on, and what it does there.

use super::commands::edit_scroll;
use super::{Held, Interface, set_focus};
use crate::layout::{Item, Role};
use crate::{Done, Rect};
use glam::Vec2;
use rowcast_tables::Information;

/// The most lines that a notch of the wheel scrolls.
const WHEEL_LINES: f64 = 3.0;

impl Interface {
    fn point(&self) -> Vec2 {
        (self.layout.size + self.pointer * Vec2::new(1.0, -1.0) * self.layout.size.y) / 2.0
    }

    /// From the front to the back.
    fn under_pointer(&self) -> impl Iterator<Item = &Item> {
        let is_under =
            |it: &&Item| it.opacity > 0.0 && it.rect.within(it.clip).contains(self.point());
        self.in_reach().rev().filter(is_under)
    }

    fn pointed(&self) -> Option<&Item> {
        self.under_pointer().find_map(|it| self.target_at(it.target?))
    }

    pub(super) fn pointed_tip(&self) -> Option<&Item> {
        self.under_pointer().find(|it| it.tip.is_some())
    }

    /// Whether a click or the wheel would work a widget, as of the last layout.
    pub fn has_pointer(&self) -> bool {
        let mut under = self.under_pointer();
        self.held.is_some()
            || under.any(|it| it.target.is_some() || matches!(it.role, Role::List(_)))
    }

    /// A pointer that leaves a widget takes the focus from it. One on none changes nothing.
    pub(super) fn hover(&mut self, info: &mut Information) -> Done {
        let spot = self.pointed().map(|it| it.spot);
        let left = std::mem::replace(&mut self.hovered, spot);
        match left.filter(|&it| self.target_at(it).is_some()).or(spot) {
            Some(_) => set_focus(info, spot),
            None => Ok(()),
        }
    }

    fn scroll_bar(&self, list: &Item) -> Option<[Rect; 2]> {
        self.layout.scroll_bar(list, self.plan.style_of(list.spot.0))
    }

    pub(super) fn press_pointer(&mut self, info: &mut Information) -> Done {
        let point = self.point();
        let bar = self.under_pointer().find_map(|list| {
            let [track, thumb] = self.scroll_bar(list)?;
            let below_top =
                Some(point.y - thumb.min.y).filter(|it| (0.0..thumb.size().y).contains(it));
            let held = Held::Thumb(list.spot.0, below_top.unwrap_or(thumb.size().y / 2.0));
            track.inset(-track.size().x / 2.0).contains(point).then_some(held)
        });
        match (bar, self.pointed().cloned()) {
            _ if self.held.is_some() => return Ok(()),
            (Some(held), _) => self.held = Some((held, true)),
            (_, Some(item)) => self.press(&item, true, info)?,
            _ => {}
        }
        self.drag(info)
    }

    pub(super) fn drag(&mut self, info: &mut Information) -> Done {
        let point = self.point();
        match self.held {
            Some((Held::Thumb(list, below_top), true)) => {
                let found = self.list(list).and_then(|it| Some((it.role, self.scroll_bar(it)?)));
                let Some((Role::List(extent), [track, thumb])) = found else {
                    return Ok(());
                };
                let travel = (track.size().y - thumb.size().y).max(1.0);
                let part = ((point.y - below_top - track.min.y) / travel).clamp(0.0, 1.0);
                edit_scroll(info, list, |it| it.lines = f64::from(part) * extent.slack())
            }
            Some((Held::Target(spot, _), true)) => match self.target_at(spot).cloned() {
                Some(item @ Item { role: Role::Slider([_, least, most]), .. }) => {
                    let inner = item.rect.inset(self.layout.padding(self.plan.style_of(spot.0)));
                    let part = (point.x - inner.min.x) / inner.size().x.max(1.0);
                    let part = f64::from(if item.flips { 1.0 - part } else { part });
                    self.slide(&item, least + part * (most - least), info);
                    Ok(())
                }
                _ => {
                    let is_on_it = self.pointed().is_some_and(|it| it.spot == spot);
                    info.focus.edit(|it| it.pressed = is_on_it)
                }
            },
            _ => Ok(()),
        }
    }

    /// Scrolls the list under the pointer, or else the first that can be.
    pub(super) fn wheel(&mut self, notches: f32, info: &mut Information) -> Done {
        let scrolling = |item: &Item| match item.role {
            Role::List(extent) if extent.slack() > 0.0 => Some((item.spot.0, extent)),
            _ => None,
        };
        let found = self.under_pointer().find_map(scrolling);
        let Some((list, extent)) = found.or_else(|| self.in_reach().find_map(scrolling)) else {
            return Ok(());
        };
        let lines = f64::from(notches) * (extent.in_view / 2.0).floor().clamp(1.0, WHEEL_LINES);
        edit_scroll(info, list, |it| it.lines = (extent.above + lines).clamp(0.0, extent.slack()))
    }

    /// It acts if it is let go where it was pressed, by what pressed it.
    pub(super) fn release(&mut self, by_pointer: bool, info: &mut Information) -> Done {
        let Some((held, _)) = self.held.take_if(|it| it.1 == by_pointer) else {
            return Ok(());
        };
        info.focus.edit(|it| it.pressed = false)?;
        let item = if by_pointer { self.pointed() } else { self.focused(info) };
        match item.filter(|it| held == Held::Target(it.spot, self.row_key(it, info))).cloned() {
            Some(item) => self.activate(&item, info),
            None => Ok(()),
        }
    }
}
