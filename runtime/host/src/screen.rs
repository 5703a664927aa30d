//! Where a frame's picture goes: a window, a texture, or nowhere.

use rowcast_assets::{Assets, Image};
use rowcast_render::{DrawStats, Gpu, LevelScene, Offscreen, Renderer, Target, View};
use rowcast_tables::{Hash, Information, Problem};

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
    loaded: Option<(Hash, LevelScene)>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Painter, Problem> {
        Ok(Painter { renderer: Renderer::new(gpu, format)?, loaded: None })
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
        let scene = match self
            .loaded
            .take()
            .filter(|(hash, scene)| *hash == content.hash() && scene.level == level)
        {
            Some((_, scene)) => scene,
            None => LevelScene::new(&mut self.renderer, content, assets, level)?,
        };
        self.loaded.insert((content.hash(), scene)).1.draw(&mut self.renderer, info, view, target)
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
