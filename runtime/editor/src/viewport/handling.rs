//! The pointer and the keys on the things of a level: choosing, dragging, nudging, duplicating and
//! deleting.

use super::gizmo::{Handle, Snapping, TOOLS};
use super::lens::Lens;
use super::{Thing, Viewport, overlays, picking};
use crate::work::{Wish, Work, title};
use egui::{Event, Key, Pos2, Response, Ui};
use glam::Vec3;
use rowcast_assets::orientation;
use rowcast_author::Listing;
use std::time::{Duration, Instant};

/// While edits are quicker than this, each move of a drag is one, and the picture follows.
const QUICK_EDIT: Duration = Duration::from_millis(80);

pub struct Drag {
    handle: Handle,
    from: Pos2,
    /// As they were, and as they are now.
    before: Vec<Thing>,
    now: Vec<Thing>,
    /// What the last step has made of them, if it is this drag's.
    written: Option<Vec<Thing>>,
    is_slow: bool,
}

fn rows_of(things: &[Thing]) -> Vec<(Listing, usize)> {
    things.iter().map(|it| (it.listing.clone(), it.row)).collect()
}

/// Gives whether that made a step.
fn write(work: &mut Work, verb: &str, things: &[Thing]) -> bool {
    let (label, edits) = (
        format!("{verb} {}", title(&rows_of(things))),
        things.iter().flat_map(Thing::edits).collect(),
    );
    work.edit(&label, Ok(edits)).is_some_and(|it| it.is_step)
}

impl Drag {
    fn is_written(&self) -> bool {
        self.written
            .as_ref()
            .unwrap_or(&self.before)
            .iter()
            .zip(&self.now)
            .all(|(a, b)| a.changes == b.changes)
    }

    /// The whole drag is one step.
    fn write(&mut self, work: &mut Work) {
        let start = Instant::now();
        if self.written.take().is_some() {
            let retracted = work.desk.retract();
            work.keep(retracted);
        }
        self.written = write(work, self.handle.verb(), &self.now).then(|| self.now.clone());
        self.is_slow |= start.elapsed() > QUICK_EDIT;
    }
}

impl Viewport {
    pub(super) fn handle(
        &mut self,
        ui: &Ui,
        work: &mut Work,
        (lens, response): (&Lens, &Response),
        has_keys: bool,
    ) {
        // The Escape that calls a drag off does no more.
        let has_keys = has_keys && self.drag.is_none();
        self.go_on_dragging(ui, work, lens);
        let chosen = self.drag.as_ref().map_or_else(|| self.chosen(work), |it| it.now.clone());
        chosen.iter().for_each(|it| overlays::draw_chosen(lens, it, &work.desk));
        let handles = chosen.last().map(|it| Handle::all(self.tool, it, lens)).unwrap_or_default();
        let near = response.hover_pos().into_iter().flat_map(|at| {
            handles.iter().filter_map(move |it| Some((it.distance(lens, at)?, *it)))
        });
        let near = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1);
        let lit = self.drag.as_ref().map(|it| it.handle).or(near);
        handles.iter().for_each(|it| it.draw(lens, lit.is_some_and(|lit| lit.is_like(it))));
        if let Some((drag, lead)) = self.drag.as_ref().zip(chosen.last()) {
            return overlays::draw_numbers(lens, lead, drag.from);
        }
        let pressed =
            ui.input(|it| it.pointer.press_origin().filter(|_| it.pointer.primary_pressed()));
        if let Some((handle, from)) = near.zip(pressed) {
            self.drag = Some(Drag {
                handle,
                from,
                before: chosen.clone(),
                now: chosen,
                written: None,
                is_slow: false,
            });
            return;
        }
        if let Some(point) =
            response.interact_pointer_pos().filter(|_| response.clicked() && near.is_none())
        {
            let marked = self.overlays.mark_at(lens, point).map(|it| self.things[it].name());
            let row = marked
                .or_else(|| picking::first(&work.desk, self.level.as_ref()?, lens.ray(point))?.row);
            work.pick(row, ui.input(|it| it.modifiers.shift || it.modifiers.command));
        }
        if has_keys {
            self.take_keys(ui, work, chosen);
        }
    }

    fn go_on_dragging(&mut self, ui: &Ui, work: &mut Work, lens: &Lens) {
        let Some(drag) = &mut self.drag else { return };
        let (pointer, is_held, is_off, other) = ui.input(|it| {
            (
                it.pointer.latest_pos(),
                it.pointer.primary_down(),
                it.key_pressed(Key::Escape),
                it.modifiers.command,
            )
        });
        let snapping = Snapping { is_on: self.snapping.is_on != other, ..self.snapping };
        // A click is no drag, and must not snap anything.
        let to = pointer.filter(|it| {
            it.distance(drag.from) > 2.0 || drag.now.iter().any(|it| !it.changes.is_empty())
        });
        if let Some(now) = if is_off {
            Some(drag.before.clone())
        } else {
            to.and_then(|to| drag.handle.drag(lens, [drag.from, to], snapping, &drag.before))
        } {
            drag.now = now;
        }
        let has_ended = is_off || !is_held;
        if !drag.is_written() && (has_ended || !drag.is_slow && work.desk.progress().is_none()) {
            drag.write(work);
        }
        self.drag.take_if(|_| has_ended);
    }

    fn take_keys(&mut self, ui: &Ui, work: &mut Work, mut chosen: Vec<Thing>) {
        let pressed = |event: &Event| match *event {
            Event::Key { key, pressed: true, modifiers, .. } => Some((key, modifiers.command)),
            _ => None,
        };
        let Some((key, command)) = ui.input(|it| it.events.iter().find_map(pressed)) else {
            return;
        };
        self.tool = TOOLS.iter().find(|it| it.2 == key && !command).map_or(self.tool, |it| it.0);
        // Up is the axis of the level that is nearest to the way that the camera faces.
        let (turn, step) =
            (orientation((self.camera.yaw / 90.0).round() * 90.0, 0.0, 0.0), self.snapping.metres);
        let by = |way: Vec3| ((turn * way).round().as_dvec3() * step).to_array();
        let way = match (key, command) {
            _ if chosen.is_empty() => return,
            (Key::ArrowLeft, _) => Vec3::NEG_X,
            (Key::ArrowRight, _) => Vec3::X,
            (Key::ArrowUp, _) => Vec3::NEG_Z,
            (Key::ArrowDown, _) => Vec3::Z,
            (Key::PageUp, _) => Vec3::Y,
            (Key::PageDown, _) => Vec3::NEG_Y,
            (Key::Escape, _) => return work.choose(Vec::new()),
            (Key::F, false) => return work.wish = Some(Wish::Viewport),
            (Key::Delete | Key::Backspace, _) => return work.delete(&rows_of(&chosen)),
            (Key::D, true) => {
                return work.duplicate(&rows_of(&chosen), |listing, row| {
                    let mut copy = Thing::new(listing.clone(), row);
                    copy.shift(by(Vec3::X));
                    copy.cells()
                });
            }
            _ => return,
        };
        chosen.iter_mut().for_each(|it| it.shift(by(way)));
        write(work, "moving", &chosen);
    }
}
