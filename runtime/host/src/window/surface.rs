//! A window's surface as a screen. It follows the window's size, and skips the frames that cannot
//! be shown.

use crate::{Painter, Screen};
use rowcast_render::{Gpu, Target};
use rowcast_tables::{Code, Problem};
use std::sync::Arc;
use wgpu::{CurrentSurfaceTexture, PresentMode};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

pub struct WindowScreen {
    frame: Option<(Target, wgpu::SurfaceTexture)>,
    /// The depth buffer. There is none while the surface needs configuring.
    depth: Option<wgpu::TextureView>,
    painter: Painter,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    instance: wgpu::Instance,
    pub window: Arc<Window>,
    /// Whether the last frame was skipped.
    pub is_hidden: bool,
}

fn no_surface(why: impl std::fmt::Display) -> Problem {
    Problem::new(Code::Graphics, format!("cannot draw to the window: {why}"))
}

impl WindowScreen {
    pub fn new(window: Window, display: OwnedDisplayHandle, vsync: bool) -> Result<Self, Problem> {
        let window = Arc::new(window);
        let instance =
            Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display)));
        let surface = instance.create_surface(window.clone()).map_err(|_| Gpu::absent())?;
        let gpu = Gpu::open(&instance, Some(&surface))?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(|| no_surface("no format fits"))?;
        config.format =
            formats.into_iter().find(wgpu::TextureFormat::is_srgb).unwrap_or(config.format);
        let format = config.format.add_srgb_suffix();
        config.view_formats.extend(Some(format).filter(|&format| format != config.format));
        config.present_mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        let painter = Painter::new(&gpu, format)?;
        Ok(WindowScreen {
            frame: None,
            depth: None,
            painter,
            surface,
            config,
            instance,
            window,
            is_hidden: false,
        })
    }

    fn acquire(&mut self) -> Result<Option<(Target, wgpu::SurfaceTexture)>, Problem> {
        let gpu = self.painter.renderer.gpu();
        let longest = gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(longest));
        if size.contains(&0) {
            return Ok(None);
        }
        let depth = self
            .depth
            .take()
            .filter(|_| size == [self.config.width, self.config.height])
            .unwrap_or_else(|| {
                [self.config.width, self.config.height] = size;
                self.surface.configure(&gpu.device, &self.config);
                Target::depth_for(gpu, size)
            });
        gpu.check()?;
        let (texture, is_still_good) = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => (Some(texture), true),
            CurrentSurfaceTexture::Suboptimal(texture) => (Some(texture), false),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => (None, true),
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => (None, false),
            CurrentSurfaceTexture::Lost => {
                self.surface =
                    self.instance.create_surface(self.window.clone()).map_err(no_surface)?;
                (None, false)
            }
        };
        self.depth = is_still_good.then(|| depth.clone());
        Ok(texture.map(|texture| {
            let descriptor = wgpu::TextureViewDescriptor {
                format: Some(self.config.format.add_srgb_suffix()),
                ..Default::default()
            };
            (Target { colour: texture.texture.create_view(&descriptor), depth, size }, texture)
        }))
    }
}

impl Screen for WindowScreen {
    fn begin(&mut self) -> Result<Option<(&mut Painter, &Target)>, Problem> {
        self.frame = self.acquire()?;
        self.is_hidden = self.frame.is_none();
        Ok(self.frame.as_ref().map(|(target, _)| (&mut self.painter, target)))
    }

    fn present(&mut self) -> Result<(), Problem> {
        if let Some((_, texture)) = self.frame.take() {
            self.painter.renderer.gpu().queue.present(texture);
        }
        Ok(())
    }
}
