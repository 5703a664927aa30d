//! Runs an app in a window, feeding it the keyboard, the mouse and gamepads.

mod devices;
mod surface;

use crate::{Clock, DeviceEvent, Screen, SystemClock};
use gilrs::Gilrs;
use rowcast_tables::rows::BindingControl as Control;
use rowcast_tables::{Code, Problem};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use surface::WindowScreen;
use winit::application::ApplicationHandler;
use winit::event::{DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::raw_window_handle::HasWindowHandle;
use winit::raw_window_handle::RawWindowHandle::{Xcb, Xlib};
use winit::window::{CursorGrabMode, Window, WindowId};

/// A hidden window has no display to wait for, and would otherwise spin.
const HIDDEN_PAUSE: Duration = Duration::from_millis(10);

/// What a window runs.
pub trait App {
    fn handle(&mut self, event: DeviceEvent) -> Result<(), Problem>;
    fn frame(&mut self, clock: &mut dyn Clock, screen: &mut dyn Screen) -> Result<(), Problem>;
    fn is_over(&self) -> bool;
    /// Whether the pointer should be hidden and held while the window has the focus.
    fn wants_mouse(&self) -> bool;
    /// Words to follow the window's title.
    fn status(&self) -> &'static str;
}

pub struct WindowOptions<'a> {
    pub title: &'a str,
    pub size: [u32; 2],
    pub vsync: bool,
    /// Setting this closes the window, as a signal handler may.
    pub interrupted: &'a AtomicBool,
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

/// Returns when the app is over or the window is closed.
pub fn run_in_window(app: &mut dyn App, options: &WindowOptions<'_>) -> Result<(), Problem> {
    let events = EventLoop::new().map_err(|error| no_window(&error.to_string()))?;
    events.set_control_flow(ControlFlow::Poll);
    let mut runner = Runner {
        app,
        options,
        clock: SystemClock::default(),
        // A machine that cannot list gamepads has none to play with.
        gamepads: Gilrs::new().ok(),
        screen: None,
        focused: false,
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
    options: &'a WindowOptions<'a>,
    clock: SystemClock,
    gamepads: Option<Gilrs>,
    screen: Option<WindowScreen>,
    focused: bool,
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

    /// While winit holds the pointer, an X server sends each raw movement twice: to the holder, and
    /// to those who listen at the root.
    fn is_echo(&mut self, movement: (f64, f64)) -> bool {
        let handle = self.screen.as_ref().and_then(|screen| screen.window.window_handle().ok());
        let is_x11 = handle.is_some_and(|it| matches!(it.as_raw(), Xlib(_) | Xcb(_)));
        let is_echo = self.awaited_echo == Some(movement);
        self.awaited_echo = (is_x11 && self.holds_mouse && !is_echo).then_some(movement);
        is_echo
    }

    fn frame(&mut self) -> Result<(), Problem> {
        while let Some(pad) = self.gamepads.as_mut().and_then(Gilrs::next_event) {
            devices::gamepad(pad.event).try_for_each(|event| self.app.handle(event))?;
        }
        let Some(screen) = &mut self.screen else {
            return Ok(());
        };
        self.app.frame(&mut self.clock, screen)?;
        if screen.is_hidden {
            self.clock.sleep(HIDDEN_PAUSE);
        }

        let (window, wanted) = (&screen.window, self.focused && self.app.wants_mouse());
        if wanted != self.holds_mouse {
            let grab = |mode| window.set_cursor_grab(mode).is_ok();
            // Each platform offers one of the two. A grab that fails is tried again on the next
            // frame.
            self.holds_mouse = match wanted {
                true => grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined),
                false => !grab(CursorGrabMode::None),
            };
            window.set_cursor_visible(!wanted);
        }
        if self.status != self.app.status() {
            self.status = self.app.status();
            window.set_title(&match self.status {
                "" => self.options.title.into(),
                status => format!("{} ({status})", self.options.title),
            });
        }
        Ok(())
    }
}

impl ApplicationHandler for Runner<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_some() {
            return;
        }
        let WindowOptions { title, size: [width, height], vsync, .. } = *self.options;
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(winit::dpi::PhysicalSize::new(width, height));
        let window =
            events.create_window(attributes).map_err(|error| no_window(&error.to_string()));
        match window
            .and_then(|window| WindowScreen::new(window, events.owned_display_handle(), vsync))
        {
            Ok(screen) => self.screen = Some(screen),
            Err(problem) => self.note(Err(problem)),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let level = |control: Option<Control>, down: bool| {
            Some(DeviceEvent::Level(control?, f32::from(down)))
        };
        let event = match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return events.exit(),
            WindowEvent::Focused(focused) => {
                self.focused = focused;
                (!focused).then_some(DeviceEvent::FocusLost)
            }
            WindowEvent::KeyboardInput { event, .. } => match event.physical_key {
                PhysicalKey::Code(code) => level(devices::key(code), event.state.is_pressed()),
                PhysicalKey::Unidentified(_) => None,
            },
            WindowEvent::MouseInput { button, state, .. } => {
                level(devices::mouse_button(button), state.is_pressed())
            }
            WindowEvent::CursorMoved { position, .. } => self.screen.as_ref().map(|screen| {
                let size = screen.window.inner_size().cast::<f64>();
                let from_centre = [2.0 * position.x - size.width, size.height - 2.0 * position.y];
                DeviceEvent::Pointer(from_centre.map(|it| (it / size.height.max(1.0)) as f32))
            }),
            WindowEvent::MouseWheel { delta, .. } => devices::wheel(delta),
            _ => None,
        };
        if let Some(event) = event {
            self.send(event);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: winit::event::DeviceEvent) {
        if let (winit::event::DeviceEvent::MouseMotion { delta: (x, y) }, true) =
            (event, self.focused)
            && !self.is_echo((x, y))
        {
            self.send(DeviceEvent::Motion(Control::MouseX, x as f32));
            self.send(DeviceEvent::Motion(Control::MouseY, y as f32));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.result.is_ok() && !events.exiting() {
            self.result = self.frame();
        }
        if self.result.is_err()
            || self.app.is_over()
            || self.options.interrupted.load(Ordering::Relaxed)
        {
            events.exit();
        }
    }

    /// The surface must go while its display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
