//! Where a frame's picture goes: a window, a texture, or nowhere.

use rowcast_assets::{Assets, Image};
use rowcast_render::{DrawStats, Gpu, LevelScene, Offscreen, Overlay, Renderer, Target, View};
use rowcast_tables::{Content, Information, Problem, TableSchema};
use rowcast_ui::Picture;
use std::sync::Arc;

pub trait Screen {
    /// What to draw with and on; none if this frame cannot be shown.
    fn begin(&mut self) -> Result<Option<(&mut Painter, &Target)>, Problem>;
    fn present(&mut self) -> Result<(), Problem>;
}

/// No screen at all.
impl Screen for () {
    fn begin(&mut self) -> Result<Option<(&mut Painter, &Target)>, Problem> {
        Ok(None)
    }

    fn present(&mut self) -> Result<(), Problem> {
        Ok(())
    }
}

/// A renderer, with the active level on its device.
pub struct Painter {
    pub renderer: Renderer,
    format: wgpu::TextureFormat,
    loaded: Option<(Arc<Content>, LevelScene)>,
    overlay: Option<Overlay>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Painter, Problem> {
        Ok(Painter { renderer: Renderer::new(gpu, format)?, format, loaded: None, overlay: None })
    }

    /// Draws what the rows describe, loading their level first if need be.
    pub fn paint(
        &mut self,
        info: &Information,
        assets: &Assets,
        view: &View,
        target: &Target,
    ) -> Result<DrawStats, Problem> {
        let (content, Some(level)) = (info.content(), info.progress.level) else {
            return Ok(DrawStats::default());
        };
        let is_current = |(drawn, scene): &(Arc<Content>, LevelScene)| {
            scene.level == level
                && (Arc::ptr_eq(drawn, content)
                    || drawn.agrees_with(content, TableSchema::shapes_levels))
        };
        let scene = match self.loaded.take().filter(is_current) {
            Some((_, scene)) => scene,
            None => LevelScene::new(&mut self.renderer, content, assets, level)?,
        };
        let (_, scene) = self.loaded.insert((content.clone(), scene));
        scene.draw(&mut self.renderer, (info, assets), view, target)
    }

    /// A small picture of the rows' view, with no interface. None if it cannot be read back.
    pub fn thumbnail(&mut self, info: &Information, assets: &Assets) -> Option<Image> {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        const SIZE: [u32; 2] = [256, 144];
        let format = Some(self.format);
        let format =
            format.filter(|it| [Bgra8Unorm, Rgba8Unorm].contains(&it.remove_srgb_suffix()));
        let offscreen = Offscreen::in_format(self.renderer.gpu(), SIZE, format?).ok()?;
        self.paint(info, assets, &View::of_rows(info, SIZE), &offscreen.target).ok()?;
        offscreen.read().ok()
    }

    /// Draws the interface over what the target holds.
    pub fn overlay(
        &mut self,
        picture: Picture<'_>,
        info: &Information,
        target: &Target,
    ) -> Result<(), Problem> {
        if picture.quads.is_empty() {
            return Ok(());
        }
        let new = || Overlay::new(self.renderer.gpu(), self.format);
        let overlay = self.overlay.take().map_or_else(new, Ok)?;
        self.overlay.insert(overlay).draw(picture, info, target)
    }
}

/// A screen with no window. Presenting waits for the picture to be finished.
pub struct Canvas {
    painter: Painter,
    offscreen: Offscreen,
}

impl Canvas {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Canvas, Problem> {
        Ok(Canvas {
            offscreen: Offscreen::new(gpu, size)?,
            painter: Painter::new(gpu, Offscreen::FORMAT)?,
        })
    }

    pub fn read(&self) -> Result<Image, Problem> {
        self.offscreen.read()
    }
}

impl Screen for Canvas {
    fn begin(&mut self) -> Result<Option<(&mut Painter, &Target)>, Problem> {
        Ok(Some((&mut self.painter, &self.offscreen.target)))
    }

    fn present(&mut self) -> Result<(), Problem> {
        self.painter.renderer.gpu().finish()
    }
}
