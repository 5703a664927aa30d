//! What buttons and sliders do, and how screens open and close.

use super::{Held, Interface, Request, set_focus};
use crate::Done;
use crate::layout::{Item, Role};
use crate::reader::Reader;
use crate::screens::is_open;
use rowcast_tables::formula::Answer;
use rowcast_tables::rows::{Menu, SayingChannel, Screen, Scroll, Widget, WidgetCommand};
use rowcast_tables::{Id, Information, key_text};

/// A slider with no step of its own has so many.
const USUAL_STEPS: f64 = 20.0;

pub fn edit_scroll(
    info: &mut Information,
    list: Id<Widget>,
    edit: impl FnOnce(&mut Scroll),
) -> Done {
    let mut row = info.scrolls.get(&list).cloned().unwrap_or_else(|| Scroll::new(list));
    edit(&mut row);
    info.scrolls.put(row)
}

impl Interface {
    /// Over any that are open in its layer.
    pub fn open(&mut self, screen: Id<Screen>, info: &mut Information) -> Done {
        let mut row = Menu::new(screen);
        row.depth = info.menus.iter().map(|it| it.depth + 1).max().unwrap_or(0);
        (row.opener, row.since) = (info.focus.widget, info.clock.tick);
        info.menus.put(row)
    }

    pub(super) fn close(&mut self, screen: Id<Screen>, info: &mut Information) -> Done {
        if info.shows_screen(info.view.player, screen) {
            self.requests.push(Request::Close(screen));
        }
        let opener = info.menus.get(&screen).and_then(|it| it.opener);
        info.menus.remove(&screen);
        let list = opener.and_then(|it| self.plan.list_round(it));
        let place = list.and_then(|it| info.scrolls.get(&it)).map_or(0, |it| it.chosen as usize);
        opener.map_or(Ok(()), |it| set_focus(info, Some((it, place))))
    }

    /// Closes the modal screen, unless it forbids that. Tells whether it did.
    pub fn go_back(&mut self, info: &mut Information) -> Done<bool> {
        self.screens(info);
        let screen = self.modal().filter(|&it| self.plan.content.screens[it].closes);
        screen.map_or(Ok(false), |it| self.close(it, info).map(|()| true))
    }

    /// It does nothing beneath a modal screen, or beside one that has stopped the game.
    pub fn toggle(&mut self, screen: Id<Screen>, info: &mut Information) -> Done {
        let is_shown = self.screens(info).contains(&screen) || is_open(info, screen);
        let condition = &self.plan.screens[screen.index()].0;
        let can_show = Reader::new(&self.plan, &self.memory, info).holds(condition, None);
        let screens = &self.plan.content.screens;
        let other = self.modal().filter(|&it| it != screen).map(|it| &screens[it]);
        let layer = screens[screen].layer;
        match other.filter(|it| it.layer > layer || it.layer == layer && it.pauses) {
            Some(_) => Ok(()),
            None if is_shown => self.close(screen, info),
            None if !can_show => Ok(()),
            None => self.open(screen, info),
        }
    }

    pub(super) fn row_key(&self, item: &Item, info: &Information) -> Option<Box<str>> {
        item.row.map(|(table, row)| key_text(info.key_of(table, row)).into())
    }

    pub(super) fn press(&mut self, item: &Item, by_pointer: bool, info: &mut Information) -> Done {
        self.held = Some((Held::Target(item.spot, self.row_key(item, info)), by_pointer));
        if let Some(list) = item.list {
            edit_scroll(info, list, |it| it.chosen = item.spot.1 as i64)?;
        }
        set_focus(info, Some(item.spot))?;
        info.focus.edit(|it| it.pressed = true)
    }

    pub(super) fn activate(&mut self, item: &Item, info: &mut Information) -> Done {
        if item.role != Role::Button || !item.is_enabled {
            return Ok(());
        }
        let (content, key) = (self.plan.content.clone(), self.row_key(item, info));
        let widget = &content.widgets[item.spot.0];
        let sound = self.plan.style_of(item.spot.0).and_then(|it| it.sound);
        self.requests.extend(sound.map(Request::Sound));
        match widget.command {
            WidgetCommand::Click => self.requests.push(Request::Click(item.spot.0, key, 1.0)),
            WidgetCommand::Open => return widget.opens.map_or(Ok(()), |it| self.open(it, info)),
            WidgetCommand::Close => return self.close(item.screen, info),
            WidgetCommand::Set => {
                let reader = Reader::new(&self.plan, &self.memory, info);
                let becomes = self.plan.part(item.spot.0).becomes.as_ref();
                let value = becomes.map(|it| it.answer(&reader.scope(item.row)).into_owned());
                self.set_local(item, value.unwrap_or(Answer::Empty), info);
            }
            WidgetCommand::Reply => {
                let said = info
                    .view
                    .player
                    .and_then(|it| info.sayings.get(&(it, SayingChannel::Dialogue)));
                self.requests.extend(match key {
                    Some(key) => content.replies.find(&key).map(Request::Reply),
                    None => said.and_then(|it| it.line).map(Request::Next),
                });
                // The next line's replies start from their top.
                info.scrolls.retain(|it| Some(it.widget) != item.list);
                self.settled = None;
                return set_focus(info, None);
            }
            WidgetCommand::Rebind => {
                let action = key.and_then(|it| content.input_actions.find(&it));
                return info.focus.edit(|it| it.rebinding = action);
            }
            WidgetCommand::ResetControls => info.rebindings.retain(|_| false),
            WidgetCommand::Save => self.requests.extend(key.map(Request::Save)),
            command @ (WidgetCommand::Load | WidgetCommand::LoadAnyway) => {
                let agrees = command == WidgetCommand::LoadAnyway;
                self.requests.extend(key.map(|it| Request::Load(it, agrees)));
            }
            WidgetCommand::Restart => self.requests.push(Request::Restart),
            WidgetCommand::Quit => self.requests.push(Request::Quit),
            WidgetCommand::None => {}
        }
        Ok(())
    }

    /// Writes the cell that its `value` names. False if that is no local cell. A value that the
    /// column cannot hold changes nothing.
    fn set_local(&self, item: &Item, value: Answer<'static>, info: &mut Information) -> bool {
        let (plan, formula) = (&self.plan, self.plan.part(item.spot.0).value.as_ref());
        let Some(formula) = formula.filter(|it| crate::plan::can_be_set(&plan.content, it)) else {
            return false;
        };
        let cell = formula.cell(&Reader::new(plan, &self.memory, info).scope(item.row));
        if let Some(cell @ (table, _, column)) = cell {
            let value = value.value_for(&plan.content.catalogue()[table].columns[column], info);
            info.set_cell(cell, value).ok();
        }
        true
    }

    /// From one of a slider's values to the next, towards its `most`.
    pub(super) fn stride(&self, slider: &Item, [_, least, most]: [f64; 3]) -> f64 {
        let step = self.plan.content.widgets[slider.spot.0].step;
        step.map_or((most - least) / USUAL_STEPS, |it| it.copysign(most - least))
    }

    pub(super) fn slide(&mut self, slider: &Item, wanted: f64, info: &mut Information) {
        let (Role::Slider(range @ [now, least, most]), true) = (slider.role, slider.is_enabled)
        else {
            return;
        };
        let stride = self.stride(slider, range);
        let stepped = least + ((wanted - least) / stride).round() * stride;
        // Steps of 0.1 must come to 0.3 and not beside it.
        let value = ((stepped * 1e9).round() / 1e9).clamp(least.min(most), least.max(most));
        if value.is_finite() && value != now && !self.set_local(slider, Answer::Number(value), info)
        {
            let request = Request::Click(slider.spot.0, self.row_key(slider, info), value);
            self.requests.push(request);
        }
    }
}
