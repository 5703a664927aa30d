//! One window's surface. It follows the window's size, and skips the frames that cannot be shown.

use rowcast_render::{Gpu, Target};
use rowcast_tables::{Code, Problem};
use std::sync::Arc;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::window::Window;

pub struct Surface {
    /// What has been drawn to, and is yet to be presented.
    frame: Option<wgpu::SurfaceTexture>,
    is_configured: bool,
    surface: Chain,
    config: wgpu::SurfaceConfiguration,
    window: Arc<Window>,
}

/// wgpu panics on dropping a surface whose device was lost in mid-frame. Its swap chain goes all the
/// same.
struct Chain(Option<wgpu::Surface<'static>>);

impl Drop for Chain {
    fn drop(&mut self) {
        rowcast_assets::contained(|| self.0 = None);
    }
}

fn no_surface(why: impl std::fmt::Display) -> Problem {
    Problem::new(Code::Graphics, format!("cannot draw to the window: {why}"))
}

impl Surface {
    /// `format` is that of the other windows, if there are any.
    pub fn new(
        gpu: &Gpu,
        (window, surface): (Arc<Window>, wgpu::Surface<'static>),
        format: Option<TextureFormat>,
        vsync: bool,
    ) -> Result<Surface, Problem> {
        let mut formats = surface.get_capabilities(&gpu.adapter).formats;
        formats.retain(|it| format.is_none_or(|format| it.add_srgb_suffix() == format));
        let config = surface.get_default_config(&gpu.adapter, 1, 1).filter(|_| !formats.is_empty());
        let mut config = config.ok_or_else(|| no_surface("no format fits"))?;
        config.format = formats.iter().copied().find(TextureFormat::is_srgb).unwrap_or(formats[0]);
        let format = config.format.add_srgb_suffix();
        config.view_formats.extend(Some(format).filter(|&format| format != config.format));
        config.present_mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        Ok(Surface {
            frame: None,
            is_configured: false,
            surface: Chain(Some(surface)),
            config,
            window,
        })
    }

    /// That of its targets.
    pub fn format(&self) -> TextureFormat {
        self.config.format.add_srgb_suffix()
    }

    /// A frame that was not presented is given again.
    pub fn acquire(
        &mut self,
        gpu: &Gpu,
        instance: &wgpu::Instance,
    ) -> Result<Option<Target>, Problem> {
        let longest = gpu.longest_side();
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(longest));
        let Some(surface) = self.surface.0.as_ref().filter(|_| !size.contains(&0)) else {
            return Ok(None);
        };
        if !self.is_configured || size != [self.config.width, self.config.height] {
            (self.frame, [self.config.width, self.config.height]) = (None, size);
            surface.configure(&gpu.device, &self.config);
        }
        gpu.check()?;

        let current = self
            .frame
            .take()
            .map_or_else(|| surface.get_current_texture(), CurrentSurfaceTexture::Success);
        (self.frame, self.is_configured) = match current {
            CurrentSurfaceTexture::Success(texture) => (Some(texture), true),
            CurrentSurfaceTexture::Suboptimal(texture) => (Some(texture), false),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => (None, true),
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => (None, false),
            CurrentSurfaceTexture::Lost => {
                let anew = instance.create_surface(self.window.clone()).map_err(no_surface)?;
                self.surface = Chain(Some(anew));
                (None, false)
            }
        };

        let descriptor =
            wgpu::TextureViewDescriptor { format: Some(self.format()), ..Default::default() };
        Ok(self
            .frame
            .as_ref()
            .map(|it| Target { colour: it.texture.create_view(&descriptor), size }))
    }

    pub fn present(&mut self, gpu: &Gpu) {
        if let Some(texture) = self.frame.take() {
            gpu.queue.present(texture);
        }
    }
}
