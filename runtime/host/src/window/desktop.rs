//! An app's windows as one screen, on one device.

use super::surface::Surface;
use super::{Windows, no_window};
use crate::{Painter, Screen, Targets};
use rowcast_render::{Gpu, Target};
use rowcast_rig::Window as Plan;
use rowcast_tables::{Code, Problem};
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::{Fullscreen, Window};

/// How often a device is sought while there is none.
const RETRY: Duration = Duration::from_secs(1);

/// All that is void once the device is lost.
struct Graphics {
    targets: Vec<Option<Target>>,
    surfaces: Vec<Surface>,
    painter: Painter,
    instance: wgpu::Instance,
}

impl Graphics {
    fn acquire(&mut self) -> Result<(), Problem> {
        self.targets.clear();
        for surface in &mut self.surfaces {
            self.targets.push(surface.acquire(self.painter.renderer.gpu(), &self.instance)?);
        }
        Ok(())
    }
}

pub struct Desktop {
    graphics: Option<Graphics>,
    pub windows: Vec<(Plan, Arc<Window>)>,
    display: OwnedDisplayHandle,
    vsync: bool,
    next_try: Instant,
    /// What has worked once is worth trying again.
    has_shown: bool,
    /// Whether the last frame was skipped.
    pub is_hidden: bool,
    /// For the app to pass on.
    pub warnings: Vec<Problem>,
}

impl Desktop {
    pub fn new(display: OwnedDisplayHandle) -> Desktop {
        let (graphics, windows, warnings) = Default::default();
        Desktop {
            graphics,
            windows,
            display,
            vsync: true,
            next_try: Instant::now(),
            has_shown: false,
            is_hidden: false,
            warnings,
        }
    }

    /// Opens and closes windows until they are those that are wanted.
    pub fn arrange(
        &mut self,
        wanted: Windows<'_>,
        events: &ActiveEventLoop,
    ) -> Result<(), Problem> {
        if self.windows.iter().map(|it| &it.0).eq(wanted.panes.iter().map(|it| &it.window)) {
            return Ok(());
        }
        (self.graphics, self.vsync) = (None, wanted.vsync);
        let mut old = std::mem::take(&mut self.windows);
        for plan in wanted.panes.iter().map(|it| &it.window) {
            let window = match old.iter().position(|it| it.0 == *plan) {
                Some(at) => old.swap_remove(at).1,
                None => self.open(plan, wanted.takes_input, events)?.into(),
            };
            self.windows.push((plan.clone(), window));
        }
        self.graphics = self.new_graphics()?;
        Ok(())
    }

    fn open(
        &mut self,
        plan: &Plan,
        takes_input: bool,
        events: &ActiveEventLoop,
    ) -> Result<Window, Problem> {
        let monitor = plan.monitor.and_then(|it| events.available_monitors().nth(it));
        if let Some(number) = plan.monitor.filter(|_| monitor.is_none()) {
            let count = rowcast_tables::counted(events.available_monitors().count(), "monitor");
            let message = format!(
                "window {:?} is for monitor {number}, and this machine has {count}",
                plan.name
            );
            self.warnings.push(
                Problem::new(Code::Graphics, message).help("they are numbered from 0").warning(),
            );
        }
        let corner = monitor.as_ref().map(|it| <[i32; 2]>::from(it.position()));
        let [[x, y], [left, top]] = [plan.position, corner].map(Option::unwrap_or_default);
        let mut attributes = Window::default_attributes()
            .with_title(&plan.name)
            .with_inner_size(PhysicalSize::<u32>::from(plan.size))
            .with_decorations(plan.has_border)
            .with_active(takes_input)
            .with_fullscreen(plan.is_fullscreen.then_some(Fullscreen::Borderless(monitor)));
        attributes.position =
            plan.position.or(corner).map(|_| PhysicalPosition::new(left + x, top + y).into());
        let window = events.create_window(attributes).map_err(|it| no_window(&it.to_string()))?;
        window.set_cursor_visible(takes_input);
        Ok(window)
    }

    fn new_graphics(&self) -> Result<Option<Graphics>, Problem> {
        let display = Box::new(self.display.clone());
        let instance = Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(display));
        let (mut gpu, mut surfaces) = (None, Vec::<Surface>::new());
        for (_, window) in &self.windows {
            let surface = instance.create_surface(window.clone()).map_err(|_| Gpu::absent())?;
            let opened = gpu.take().map_or_else(|| Gpu::open(&instance, Some(&surface)), Ok)?;
            let (format, vsync) = (surfaces.first().map(Surface::format), self.vsync);
            surfaces.push(Surface::new(
                gpu.insert(opened),
                (window.clone(), surface),
                format,
                vsync,
            )?);
        }
        let painter = gpu.map(|it| Painter::new(&it, surfaces[0].format())).transpose()?;
        Ok(painter.map(|painter| Graphics { targets: Vec::new(), surfaces, painter, instance }))
    }

    /// It tries for ever.
    fn recover(&mut self) {
        if self.graphics.take_if(|it| it.painter.renderer.gpu().is_lost()).is_some() {
            let problem =
                Problem::new(Code::Graphics, "the graphics device was lost, and is opened again");
            self.warnings.push(problem.warning());
        }
        if self.graphics.is_none() && !self.windows.is_empty() && Instant::now() >= self.next_try {
            self.graphics = self.new_graphics().ok().flatten();
            self.next_try = Instant::now() + RETRY;
        }
    }
}

impl Screen for Desktop {
    fn begin_all(&mut self) -> Result<Option<Targets<'_>>, Problem> {
        self.recover();
        if let Some(Err(problem)) = self.graphics.as_mut().map(Graphics::acquire) {
            self.graphics = None;
            if !self.has_shown {
                return Err(problem);
            }
            self.warnings.push(problem.help("the windows are set up again").warning());
        }
        let graphics = self.graphics.as_mut().filter(|it| it.targets.iter().any(Option::is_some));
        self.is_hidden = graphics.is_none();
        self.has_shown |= !self.is_hidden;
        Ok(graphics.map(|it| (&mut it.painter, &it.targets[..])))
    }

    fn present(&mut self) -> Result<(), Problem> {
        if let Some(Graphics { targets, surfaces, painter, .. }) = &mut self.graphics {
            targets.clear();
            surfaces.iter_mut().for_each(|it| it.present(painter.renderer.gpu()));
        }
        Ok(())
    }
}
