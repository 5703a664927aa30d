//! Parts the devices' events between the interface and the game, and does what the interface asks.

use super::{LOCAL_PLAYER, Session};
use crate::DeviceEvent;
use crate::saves::QUICK;
use glam::{IVec2, Vec2};
use rowcast_sim::{Choice, ChoiceKind, FURTHEST_CURSOR};
use rowcast_tables::rows::{
    BindingControl as Control, InputAction, InputActionKind, RebindingDevice, Screen, WidgetKind,
};
use rowcast_tables::{Id, Information, NotFinite, Problem};
use rowcast_ui::{Gesture, Interface, Request, device_of};

type Done = Result<(), NotFinite>;

/// How long a direction is held before it repeats, and the time between repeats; in seconds.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.06;

/// The actions that move the focus.
const MOVES: [(&str, Gesture); 6] = [
    ("menu_up", Gesture::Step(IVec2::NEG_Y)),
    ("menu_down", Gesture::Step(IVec2::Y)),
    ("menu_left", Gesture::Step(IVec2::NEG_X)),
    ("menu_right", Gesture::Step(IVec2::X)),
    ("menu_page_up", Gesture::Page(-1)),
    ("menu_page_down", Gesture::Page(1)),
];

/// A move that is held, and the seconds until it is made again.
pub struct Repeat(Gesture, f32);

impl Session {
    /// As the user would.
    pub fn open(&mut self, screen: Id<Screen>) -> Result<(), Problem> {
        self.work_interface(|interface, info| interface.open(screen, info))?;
        self.follow_screens()
    }

    pub(super) fn work_interface(
        &mut self,
        work: impl FnOnce(&mut Interface, &mut Information) -> Done,
    ) -> Result<(), Problem> {
        let done = work(&mut self.interface, &mut self.world.info);
        done.map_err(|it| it.problem(self.world.content().catalogue()))
    }

    /// Gives the controls to a modal screen, and stops an offline game for one that pauses. A replay holds
    /// the choice that closes a screen which a step has shown, so it does not wait for one.
    pub(super) fn follow_screens(&mut self) -> Result<(), Problem> {
        let player = self.player().map(|it| it.id);
        let can_save = self.can_save();
        self.work_interface(|_, info| {
            info.saving.edit(|it| it.allowed = can_save)?;
            info.view.edit(|it| it.player = player)
        })?;
        let (info, actions) = (&self.world.info, self.world.actions());
        let pauses = |&id: &Id<Screen>| {
            let screen = &info.content().screens[id];
            screen.modal
                && screen.pauses
                && (self.replay.is_none() || info.menus.get(&id).is_some())
        };
        let is_paused = self.interface.screens(info).iter().any(pauses) || info.display.blank;
        self.controls.bind(info, [actions.yaw, actions.pitch]);
        self.controls.suspend(self.interface.modal().is_some());
        let is_paused = is_paused && self.guest.is_none();
        self.set_pace(|pace| pace.paused = is_paused)
    }

    /// A stopped game still runs the tick that a choice needs.
    pub(super) fn ticks_owed(&self) -> u32 {
        (self.world.info.pace.paused && !self.input.choices.is_empty()).into()
    }

    /// Lets real time pass in the interface.
    pub(super) fn advance_interface(&mut self, seconds: f32) -> Result<(), Problem> {
        let repeated = self.repeating.as_mut().and_then(|Repeat(gesture, left)| {
            let is_due = *left <= 0.0;
            // One long frame must not make a tap count twice.
            *left = if is_due { REPEAT_INTERVAL } else { *left } - seconds.min(REPEAT_DELAY / 4.0);
            is_due.then_some(*gesture)
        });
        self.work_interface(|interface, info| {
            repeated.map_or(Ok(()), |it| interface.take(it, info))?;
            interface.wait(seconds, info)
        })?;
        self.grant_requests()
    }

    pub(super) fn grant_requests(&mut self) -> Result<(), Problem> {
        let content = self.world.content().clone();
        for request in std::mem::take(&mut self.interface.requests) {
            let choice = match request {
                Request::Quit => {
                    self.has_quit |= self.kiosk.is_none();
                    continue;
                }
                Request::Sound(sound) => {
                    self.sounds.speakers().for_each(|it| it.click(sound));
                    continue;
                }
                _ if self.replay.is_some() => continue,
                Request::Restart => {
                    self.restart()?;
                    break;
                }
                Request::Save(slot) => {
                    self.save_to_slot(&slot)?;
                    continue;
                }
                Request::Load(slot, agrees_to_loss) => {
                    self.load_slot(&slot, agrees_to_loss)?;
                    break;
                }
                Request::Click(widget, row, value) => Choice {
                    row,
                    value,
                    ..Choice::new(ChoiceKind::Click, content.widgets.key(widget))
                },
                Request::Reply(it) => Choice::new(ChoiceKind::Reply, content.replies.key(it)),
                Request::Next(it) => Choice::new(ChoiceKind::Next, content.lines.key(it)),
                Request::Close(it) => Choice::new(ChoiceKind::Close, content.screens.key(it)),
            };
            // Of a slider's values in one tick, only the last counts.
            let slider = content
                .widgets
                .find(&choice.key)
                .filter(|&it| content.widgets[it].kind == WidgetKind::Slider);
            let is_outdone = |old: &Choice| *old == Choice { value: old.value, ..choice.clone() };
            self.input.choices.retain(|it| slider.is_none() || !is_outdone(&it.1));
            self.input.choices.push((LOCAL_PLAYER, choice));
        }
        self.follow_screens()
    }

    fn gesture(&mut self, gesture: Gesture) -> Done {
        self.interface.take(gesture, &mut self.world.info)
    }

    pub(super) fn route(&mut self, event: DeviceEvent) -> Done {
        let pressed = self.controls.pressed_by(event);
        if let Some(control) = pressed {
            let is_on_pad = device_of(control) == RebindingDevice::Gamepad;
            self.world.info.focus.edit(|it| it.gamepad = is_on_pad)?;
        }
        if let Some((action, control)) = self.world.info.focus.rebinding.zip(pressed) {
            self.controls.handle(event, true);
            self.controls.interface_edges();
            return self.rebind(action, control);
        }
        let (is_modal, has_cursor) = (self.interface.modal().is_some(), self.has_cursor());
        let can_point = is_modal || has_cursor && self.interface.has_pointer();
        let gesture = match event {
            DeviceEvent::Motion(Control::MouseX | Control::MouseY, _) => {
                if !has_cursor {
                    self.controls.handle(event, is_modal);
                }
                return Ok(());
            }
            DeviceEvent::Pointer(place) => return self.point(place, is_modal, has_cursor),
            DeviceEvent::FocusLost => Some(Gesture::Cancel),
            DeviceEvent::Level(Control::MouseLeft, 0.0) => Some(Gesture::Click(false)),
            _ if !can_point => None,
            DeviceEvent::Level(Control::MouseLeft, level) => Some(Gesture::Click(level > 0.0)),
            DeviceEvent::Motion(Control::WheelUp, notches) => Some(Gesture::Wheel(-notches)),
            DeviceEvent::Motion(Control::WheelDown, notches) => Some(Gesture::Wheel(notches)),
            _ => None,
        };
        self.controls.handle(event, is_modal || gesture.is_some());
        gesture.map_or(Ok(()), |it| self.gesture(it))?;
        let edges = self.controls.interface_edges();
        self.take_edges(&edges, is_modal)
    }

    fn point(&mut self, place: [f32; 2], is_modal: bool, has_cursor: bool) -> Done {
        if !is_modal && !has_cursor {
            self.interface.park_pointer(Vec2::from(place));
            return Ok(());
        }
        for (action, value) in self.world.actions().cursor.into_iter().zip(place) {
            if !is_modal {
                *self.controls.value(action) = value.clamp(-FURTHEST_CURSOR, FURTHEST_CURSOR);
            }
        }
        self.gesture(Gesture::Point(place.into()))
    }

    /// A control that pauses or quits cancels, as no list would show that it had been taken.
    fn rebind(&mut self, action: Id<InputAction>, control: Control) -> Done {
        let info = &mut self.world.info;
        let mut fixed = info.content().input_actions.iter().filter(|(id, row)| {
            let is_menus = info.content().input_actions.key(*id).starts_with("menu_");
            row.kind == InputActionKind::Interface && row.number == 0 && !is_menus
        });
        let is_kept = fixed.any(|it| rowcast_ui::bindings(info, it.0).any(|it| it.0 == control));
        drop(fixed);
        if !is_kept && control != Control::Escape {
            rowcast_ui::rebind(info, action, control)?;
        }
        info.focus.edit(|it| it.rebinding = None)
    }

    /// The edges of one event. A control that both goes back and pauses does only the first that
    /// it can.
    fn take_edges(&mut self, edges: &[(Id<InputAction>, bool)], is_modal: bool) -> Done {
        let content = self.world.content().clone();
        let goes_back =
            edges.iter().any(|it| it.1 && content.input_actions.key(it.0) == "menu_back");
        if goes_back && is_modal && self.interface.go_back(&mut self.world.info)? {
            return Ok(());
        }
        for &(action, is_down) in edges {
            let (key, info) = (content.input_actions.key(action), &mut self.world.info);
            match (key, MOVES.iter().find(|it| it.0 == key), is_down) {
                (_, Some(&(_, gesture)), false) => {
                    self.repeating.take_if(|it| it.0 == gesture);
                }
                (_, Some(&(_, gesture)), true) if is_modal => {
                    self.repeating = Some(Repeat(gesture, REPEAT_DELAY));
                    self.gesture(gesture)?;
                }
                ("menu_accept", ..) if is_modal || !is_down => {
                    self.gesture(Gesture::Accept(is_down))?
                }
                ("quit" | "quick_save" | "quick_load" | "profiler", ..) if self.kiosk.is_some() => {
                }
                ("profiler", _, true) => self.show_profiler(self.panel.is_none()),
                ("quit", _, true) => self.has_quit = true,
                ("quick_save", _, true) => {
                    self.interface.requests.push(Request::Save(QUICK.into()))
                }
                ("quick_load", _, true) => {
                    self.interface.requests.push(Request::Load(QUICK.into(), false));
                }
                ("pause", _, true) => {
                    self.interface.toggle(content.setting.only().pause_screen, info)?
                }
                (.., true) => self.interface.press_action(action, info)?,
                _ => {}
            }
        }
        Ok(())
    }
}
