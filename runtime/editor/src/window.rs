//! The editor as an app: its frame, and the parting of the devices between the panels and the game.

use crate::easel::Easel;
use crate::panels::Leaving;
use crate::studio::Studio;
use crate::style;
use egui::epaint::ClippedShape;
use egui::{Context, Event, PlatformOutput, RawInput, TexturesDelta, ViewportId};
use rowcast_author::Desk;
use rowcast_host::{App, Clock, DeviceEvent, Screen, Session, Windows};
use rowcast_rig::Pane;
use rowcast_tables::Problem;
use rowcast_tables::rows::BindingControl as Control;
use std::sync::Arc;
use std::time::Duration;
use winit::event::WindowEvent;
use winit::window::Window;

/// The least time from one frame to the next, and between two looks for something to do.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);
/// While a build is under way.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// A field that has just been opened is laid out in one pass, and takes the keys in the next.
const SETTLING_PASSES: usize = 2;

pub struct Editor {
    /// For the terminal.
    pub warnings: Vec<Problem>,
    studio: Studio,
    context: Context,
    pane: Pane,
    window: Option<(Arc<Window>, egui_winit::State)>,
    easel: Option<Easel>,
    /// Of the last pass.
    shapes: Vec<ClippedShape>,
    textures: TexturesDelta,
    last_frame: Duration,
    /// When a frame is due though nothing happens.
    next_frame: Duration,
    pointer: egui::Pos2,
}

impl Editor {
    pub fn new(desk: Desk, size: [u32; 2]) -> Editor {
        let (warnings, window, easel, shapes, textures, last_frame, next_frame, pointer) =
            Default::default();
        let (pane, context) = (
            Pane::plain(&format!("{} in the Rowcast editor", desk.title()), size),
            style::context(),
        );
        Editor {
            warnings,
            studio: Studio::new(desk),
            context,
            pane,
            window,
            easel,
            shapes,
            textures,
            last_frame,
            next_frame,
            pointer,
        }
    }

    pub fn enter(&mut self, level: &str) -> Result<(), Problem> {
        self.studio.viewport.enter(&self.studio.work.desk, level)
    }

    pub fn desk(&self) -> &Desk {
        &self.studio.work.desk
    }

    /// The game in play.
    pub fn session(&self) -> Option<&Session> {
        self.studio.play.as_ref().map(|it| &it.session)
    }

    /// All that the last frame drew over the viewport's picture.
    pub fn shapes(&self) -> &[ClippedShape] {
        &self.shapes
    }

    /// Whether a build or a query has yet to end.
    pub fn is_busy(&self) -> bool {
        self.studio.is_busy()
    }

    /// One frame, which is this long after the last.
    pub fn show(
        &mut self,
        input: RawInput,
        time: Duration,
        screen: &mut dyn Screen,
    ) -> Result<PlatformOutput, Problem> {
        self.studio.attend();
        let Some((painter, target)) = screen.begin()? else {
            self.studio.run_game(time, &mut ());
            return Ok(self.lay_out(input));
        };
        // All that was on a lost device is gone, the letters too.
        let gpu = painter.renderer.gpu().clone();
        if self.easel.take_if(|it| it.gpu.device != gpu.device).is_some() {
            (self.context, self.window) = (style::context(), None);
        }
        let mut easel = self.easel.take().unwrap_or_else(|| Easel::new(&gpu, painter.format));
        let place = |editor: &Editor, easel: &mut Easel| {
            easel.place(
                editor.studio.viewport.rect.map(|it| it * editor.context.pixels_per_point()),
                target.size,
            )
        };
        let mut is_blank = place(self, &mut easel);
        match easel.inset(painter) {
            Some(mut inset) => self.studio.run_game(time, &mut inset),
            None => self.studio.run_game(time, &mut ()),
        }
        let output = self.lay_out(RawInput {
            max_texture_side: Some(gpu.longest_side().min(4096) as usize),
            ..input
        });
        is_blank |= place(self, &mut easel);
        easel.inset(painter).iter_mut().for_each(|it| self.studio.draw(it, is_blank));
        let scale = self.context.pixels_per_point();
        let meshes = self.context.tessellate(self.shapes.clone(), scale);
        self.easel.insert(easel).draw((&meshes, &mut self.textures), scale, target)?;
        screen.present().map(|()| output)
    }

    /// Each key and each press has a pass of its own, so that what is typed ahead of a slow frame goes
    /// where it would have gone.
    fn lay_out(&mut self, mut input: RawInput) -> PlatformOutput {
        let is_act = |it: &Event| {
            matches!(
                it,
                Event::Key { pressed: true, .. }
                    | Event::PointerButton { .. }
                    | Event::Text(_)
                    | Event::Paste(_)
                    | Event::Copy
                    | Event::Cut
            )
        };
        let (events, mut passes, mut platform) =
            (std::mem::take(&mut input.events), Vec::new(), PlatformOutput::default());
        for part in events.split_inclusive(is_act) {
            // The pointer comes to its place before it is pressed or let go there.
            let (before, act) = part.split_at(
                part.len() - usize::from(matches!(part.last(), Some(Event::PointerButton { .. }))),
            );
            passes.extend([before, act].into_iter().filter(|it| !it.is_empty()));
            passes
                .extend([&[][..]; SETTLING_PASSES].into_iter().filter(|_| part.iter().any(is_act)));
        }
        passes.extend(passes.is_empty().then_some(&[][..]));
        for (at, &events) in passes.iter().enumerate() {
            self.studio.is_last_pass = at + 1 == passes.len();
            let output =
                self.context.run_ui(RawInput { events: events.into(), ..input.clone() }, |ui| {
                    self.studio.show(ui)
                });
            let delay = output
                .viewport_output
                .get(&ViewportId::ROOT)
                .map_or(Duration::MAX, |it| it.repaint_delay);
            (self.shapes, self.next_frame) = (output.shapes, self.last_frame.saturating_add(delay));
            self.textures.append(output.textures_delta);
            platform.append(output.platform_output);
        }
        platform
    }

    fn holds_mouse(&self) -> bool {
        self.studio.play.as_ref().is_some_and(|it| it.holds_mouse())
    }

    /// Those that the game gets.
    fn pass_on(&mut self, event: DeviceEvent) -> Result<(), Problem> {
        let (holds_mouse, rect) = (self.holds_mouse(), self.studio.viewport.rect);
        let is_inside = holds_mouse || rect.is_some_and(|it| it.contains(self.pointer));
        let Some(play) = self.studio.play.as_mut().filter(|it| it.has_controls) else {
            return Ok(());
        };
        let is_mouses = |control: Control| {
            control.word().starts_with("mouse_")
                && !matches!(control, Control::MouseX | Control::MouseY)
                || control.word().starts_with("wheel_")
        };
        match event {
            DeviceEvent::Level(Control::Escape, 1.0) if holds_mouse => {
                self.studio.is_escaping = true;
                play.give_controls(false)
            }
            DeviceEvent::Level(Control::F5 | Control::F6 | Control::F7 | Control::F8, _) => Ok(()),
            DeviceEvent::Level(control, 1.0) | DeviceEvent::Motion(control, _)
                if is_mouses(control) && !is_inside =>
            {
                Ok(())
            }
            DeviceEvent::Pointer(_) => rect.map_or(Ok(()), |rect| {
                let place = (self.pointer - rect.center()) / (rect.height() / 2.0);
                play.session.handle(DeviceEvent::Pointer([place.x, -place.y]))
            }),
            _ => play.session.handle(event),
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.textures.clear();
    }
}

impl App for Editor {
    fn windows(&self) -> Windows<'_> {
        Windows {
            panes: std::slice::from_ref(&self.pane),
            vsync: true,
            takes_input: true,
            rig: None,
        }
    }

    fn warn(&mut self, warning: Problem) {
        self.warnings.push(warning);
    }

    fn watch(&mut self, window: &Arc<Window>, event: &WindowEvent) {
        if let WindowEvent::CursorMoved { position, .. } = event {
            self.pointer =
                egui::pos2(position.x as f32, position.y as f32) / self.context.pixels_per_point();
        }
        let is_games = match event {
            WindowEvent::MouseInput { state, .. } => state.is_pressed() && self.holds_mouse(),
            WindowEvent::CursorMoved { .. } | WindowEvent::MouseWheel { .. } => self.holds_mouse(),
            _ => false,
        };
        self.studio.has_sound = true;
        let (_, state) = self.window.get_or_insert_with(|| {
            let scale = Some(window.scale_factor() as f32);
            (
                window.clone(),
                egui_winit::State::new(
                    self.context.clone(),
                    ViewportId::ROOT,
                    &**window,
                    scale,
                    None,
                    None,
                ),
            )
        });
        if !is_games && state.on_window_event(window, event).repaint {
            self.next_frame = Duration::ZERO;
        }
    }

    fn handle(&mut self, event: DeviceEvent) -> Result<(), Problem> {
        let handled = self.pass_on(event);
        self.studio.work.keep(handled);
        Ok(())
    }

    fn frame(&mut self, clock: &mut dyn Clock, screen: &mut dyn Screen) -> Result<(), Problem> {
        let (now, is_playing) =
            (clock.now(), self.studio.play.as_ref().is_some_and(|it| !it.is_paused));
        let is_due = self.studio.attend()
            || is_playing
            || now >= self.next_frame
            || self.is_busy() && now > self.last_frame + PROGRESS_INTERVAL;
        if let Some((window, state)) = self.window.as_mut().filter(|_| is_due) {
            let info = state.egui_input_mut().viewports.entry(ViewportId::ROOT).or_default();
            egui_winit::update_viewport_info(info, &self.context, window, false);
            let (input, window) = (state.take_egui_input(window), window.clone());
            let time = now - std::mem::replace(&mut self.last_frame, now);
            let mut output = self.show(input, time, screen)?;
            if self.holds_mouse() {
                output.cursor_icon = egui::CursorIcon::None;
            }
            match &mut self.window {
                Some((_, state)) => state.handle_platform_output(&window, output),
                None => window.request_redraw(),
            }
        }
        clock.sleep(SHORTEST_FRAME.saturating_sub(clock.now() - now));
        Ok(())
    }

    fn may_close(&mut self) -> bool {
        self.studio.ask_to_leave();
        self.next_frame = Duration::ZERO;
        false
    }

    fn is_over(&self) -> bool {
        self.studio.leaving == Leaving::Yes
    }

    fn wants_mouse(&self) -> bool {
        self.holds_mouse()
    }

    fn status(&self) -> &'static str {
        match &self.studio.play {
            Some(play) if play.is_paused => "paused",
            Some(_) => "playing",
            None if self.desk().unsaved().len() > 0 => "unsaved",
            None => "",
        }
    }
}
