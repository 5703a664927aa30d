//! Runs an app in its windows, feeding it the keyboard, the mouse and gamepads.

mod desktop;
mod devices;
mod surface;

use crate::{Clock, DeviceEvent, Screen, SystemClock};
use desktop::Desktop;
use gilrs::Gilrs;
use glam::{UVec2, Vec2};
use rowcast_rig::{Pane, Rig};
use rowcast_tables::rows::BindingControl as Control;
use rowcast_tables::{Code, Problem};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use winit::application::ApplicationHandler;
use winit::event::{DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::raw_window_handle::HasWindowHandle;
use winit::raw_window_handle::RawWindowHandle::{Xcb, Xlib};
use winit::window::{CursorGrabMode, Window, WindowId};

/// A hidden window has no display to wait for, and would otherwise spin.
const HIDDEN_PAUSE: Duration = Duration::from_millis(10);

/// What windows run.
pub trait App {
    /// It may ask for others at any time.
    fn windows(&self) -> Windows<'_>;
    fn warn(&mut self, warning: Problem);
    fn handle(&mut self, event: DeviceEvent) -> Result<(), Problem>;
    fn frame(&mut self, clock: &mut dyn Clock, screen: &mut dyn Screen) -> Result<(), Problem>;
    fn is_over(&self) -> bool;
    /// Whether the pointer should be hidden and held while the window has the focus.
    fn wants_mouse(&self) -> bool;
    /// Words to follow the window's title.
    fn status(&self) -> &'static str;
    /// For an app that needs more of a window than its controls, such as typed text. It comes before
    /// what [`App::handle`] gets of the same event.
    fn watch(&mut self, _: &Arc<Window>, _: &WindowEvent) {}
    /// Asked when the user closes a window.
    fn may_close(&mut self) -> bool {
        true
    }
}

#[derive(Clone, Copy)]
pub struct Windows<'a> {
    pub panes: &'a [Pane],
    pub vsync: bool,
    /// If not, they leave the focus alone and hide the pointer.
    pub takes_input: bool,
    /// The rig whose channels they show.
    pub rig: Option<&'a Rig>,
}

impl Windows<'_> {
    /// For a pointer that is so many pixels from the upper left of a window of this size.
    fn pointer(&self, window: usize, position: Vec2, size: Vec2) -> Option<DeviceEvent> {
        let at = Vec2::new(position.x, size.y - position.y) / size.max(Vec2::ONE);
        let (at, size) = match self.rig {
            Some(rig) => {
                (rig.hud_place(self.panes.get(window)?, at)?, UVec2::from(rig.hud.size).as_vec2())
            }
            None => (at, size),
        };
        Some(DeviceEvent::Pointer(((at * 2.0 - 1.0) * size / size.y.max(1.0)).into()))
    }
}

fn no_window(why: &str) -> Problem {
    // winit starts its messages with a place in its own source.
    let why = why
        .rsplit_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(why, |(_, words)| words);
    Problem::new(Code::Graphics, format!("cannot open a window: {why}"))
        .help("with no display, use `run --headless --screenshot PNG` or `view --screenshot PNG`")
}

/// Returns when the app is over, a window is closed, or `interrupted` is set, as by a signal.
pub fn run_in_windows(app: &mut dyn App, interrupted: &AtomicBool) -> Result<(), Problem> {
    let events = EventLoop::new().map_err(|error| no_window(&error.to_string()))?;
    events.set_control_flow(ControlFlow::Poll);
    let mut runner = Runner {
        // A machine that cannot list gamepads has none to play with.
        gamepads: app.windows().takes_input.then(Gilrs::new).and_then(Result::ok),
        app,
        interrupted,
        clock: SystemClock::default(),
        screen: None,
        focused: None,
        holds_mouse: false,
        awaited_echo: None,
        status: "",
        result: Ok(()),
    };
    events.run_app(&mut runner).map_err(|error| no_window(&error.to_string()))?;
    runner.result
}

struct Runner<'a> {
    app: &'a mut dyn App,
    interrupted: &'a AtomicBool,
    clock: SystemClock,
    gamepads: Option<Gilrs>,
    screen: Option<Desktop>,
    focused: Option<WindowId>,
    holds_mouse: bool,
    awaited_echo: Option<(f64, f64)>,
    status: &'static str,
    result: Result<(), Problem>,
}

impl Runner<'_> {
    fn note(&mut self, result: Result<(), Problem>) {
        if self.result.is_ok() {
            self.result = result;
        }
    }

    fn send(&mut self, event: DeviceEvent) {
        let result = self.app.handle(event);
        self.note(result);
    }

    fn window(&self, id: Option<WindowId>) -> Option<&Window> {
        let mut windows = self.screen.iter().flat_map(|it| &it.windows);
        windows.find(|it| Some(it.1.id()) == id).map(|it| &*it.1)
    }

    /// While winit holds the pointer, an X server sends each raw movement twice: to the holder, and
    /// to those who listen at the root.
    fn is_echo(&mut self, movement: (f64, f64)) -> bool {
        let handle = self.window(self.focused).and_then(|it| it.window_handle().ok());
        let is_x11 = handle.is_some_and(|it| matches!(it.as_raw(), Xlib(_) | Xcb(_)));
        let is_echo = self.awaited_echo == Some(movement);
        self.awaited_echo = (is_x11 && self.holds_mouse && !is_echo).then_some(movement);
        is_echo
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<(), Problem> {
        while let Some(pad) = self.gamepads.as_mut().and_then(Gilrs::next_event) {
            devices::gamepad(pad.event).try_for_each(|event| self.app.handle(event))?;
        }
        let Some(screen) = &mut self.screen else {
            return Ok(());
        };
        screen.arrange(self.app.windows(), events)?;
        self.app.frame(&mut self.clock, screen)?;
        screen.warnings.drain(..).for_each(|it| self.app.warn(it));
        if std::mem::take(&mut screen.is_hidden) {
            self.clock.sleep(HIDDEN_PAUSE);
        }

        let focused = screen.windows.iter().find(|it| Some(it.1.id()) == self.focused);
        let wanted = focused.is_some() && self.app.wants_mouse();
        if let Some((_, window)) =
            focused.or(screen.windows.first()).filter(|_| wanted != self.holds_mouse)
        {
            let grab = |mode| window.set_cursor_grab(mode).is_ok();
            // Each platform offers one of the two. A grab that fails is tried again on the next
            // frame.
            self.holds_mouse = match wanted {
                true => grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined),
                false => !grab(CursorGrabMode::None),
            };
            screen.windows.iter().for_each(|it| it.1.set_cursor_visible(!wanted));
        }
        if self.status != self.app.status() {
            self.status = self.app.status();
            for (plan, window) in &screen.windows {
                window.set_title(&match self.status {
                    "" => plan.name.clone(),
                    status => format!("{} ({status})", plan.name),
                });
            }
        }
        Ok(())
    }
}

impl ApplicationHandler for Runner<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.screen.get_or_insert_with(|| Desktop::new(events.owned_display_handle()));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // A window that the app has closed may still have events on their way.
        let mut windows = self.screen.iter().flat_map(|it| &it.windows).enumerate();
        let Some((number, (_, window))) = windows.find(|it| it.1.1.id() == id) else {
            return;
        };
        let level = |control: Option<Control>, down: bool| {
            Some(DeviceEvent::Level(control?, f32::from(down)))
        };
        self.app.watch(window, &event);
        let event = match event {
            WindowEvent::CloseRequested if !self.app.may_close() => None,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return events.exit(),
            WindowEvent::Focused(focused) => {
                self.focused = if focused { Some(id) } else { self.focused.filter(|&it| it != id) };
                (!focused).then_some(DeviceEvent::FocusLost)
            }
            WindowEvent::KeyboardInput { event, .. } => match event.physical_key {
                PhysicalKey::Code(code) => level(devices::key(code), event.state.is_pressed()),
                PhysicalKey::Unidentified(_) => None,
            },
            WindowEvent::MouseInput { button, state, .. } => {
                level(devices::mouse_button(button), state.is_pressed())
            }
            WindowEvent::CursorMoved { position, .. } => {
                let [position, size] = [position.into(), window.inner_size().into()];
                self.app.windows().pointer(
                    number,
                    Vec2::from_array(position),
                    Vec2::from_array(size),
                )
            }
            WindowEvent::MouseWheel { delta, .. } => devices::wheel(delta),
            _ => None,
        };
        if let Some(event) = event {
            self.send(event);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: winit::event::DeviceEvent) {
        if let (winit::event::DeviceEvent::MouseMotion { delta: (x, y) }, true) =
            (event, self.focused.is_some())
            && !self.is_echo((x, y))
        {
            self.send(DeviceEvent::Motion(Control::MouseX, x as f32));
            self.send(DeviceEvent::Motion(Control::MouseY, y as f32));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.result.is_ok() && !events.exiting() {
            self.result = self.frame(events);
        }
        if self.result.is_err() || self.app.is_over() || self.interrupted.load(Ordering::Relaxed) {
            events.exit();
        }
    }

    /// The surface must go while its display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
