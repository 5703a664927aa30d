//! Where a frame's picture goes: a window, a texture, or nowhere.

use rowcast_assets::{Assets, Image};
use rowcast_render::{DrawStats, Gpu, LevelScene, Notice, Offscreen, Renderer, Target, View};
use rowcast_tables::{Content, Information, Problem, TableSchema};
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
    notice: Option<Notice>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Painter, Problem> {
        Ok(Painter { renderer: Renderer::new(gpu, format)?, format, loaded: None, notice: None })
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
                    || drawn.agrees_with(content, TableSchema::is_engines))
        };
        let scene = match self.loaded.take().filter(is_current) {
            Some((_, scene)) => scene,
            None => LevelScene::new(&mut self.renderer, content, assets, level)?,
        };
        let stats = self.loaded.insert((content.clone(), scene)).1.draw(
            &mut self.renderer,
            (info, assets),
            view,
            target,
        )?;

        let (gpu, text) = (self.renderer.gpu(), &*info.notice.text);
        self.notice.take_if(|notice| notice.text != text || notice.size != target.size);
        if !text.is_empty() {
            self.notice
                .get_or_insert_with(|| Notice::new(gpu, self.format, text, target.size))
                .draw(gpu, target)?;
        }
        Ok(stats)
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
