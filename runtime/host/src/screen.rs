//! Where a frame's pictures go: windows, textures, or nowhere.

use crate::{Painter, Sight};
use rowcast_assets::Image;
use rowcast_cluster::Snapshot;
use rowcast_render::{Gpu, Offscreen, Target};
use rowcast_rig::Rig;
use rowcast_tables::Problem;
use std::sync::Arc;

/// What to draw with, and a target for each window that can be shown in this frame.
pub type Targets<'a> = (&'a mut Painter, &'a [Option<Target>]);

pub trait Screen {
    /// None if nothing of this frame can be shown. A device that has been lost is replaced here.
    fn begin_all(&mut self) -> Result<Option<Targets<'_>>, Problem>;
    fn present(&mut self) -> Result<(), Problem>;

    /// The same for the first window alone.
    fn begin(&mut self) -> Result<Option<(&mut Painter, &Target)>, Problem> {
        Ok(self.begin_all()?.and_then(|(painter, all)| Some((painter, all.first()?.as_ref()?))))
    }
}

/// No screen at all.
impl Screen for () {
    fn begin_all(&mut self) -> Result<Option<Targets<'_>>, Problem> {
        Ok(None)
    }

    fn present(&mut self) -> Result<(), Problem> {
        Ok(())
    }
}

/// A screen with no window. Presenting waits for the pictures to be finished.
pub struct Canvas {
    painter: Painter,
    pictures: Vec<Offscreen>,
    targets: Vec<Option<Target>>,
}

impl Canvas {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Canvas, Problem> {
        Canvas::of_sizes(gpu, [size])
    }

    pub fn of_sizes(
        gpu: &Gpu,
        sizes: impl IntoIterator<Item = [u32; 2]>,
    ) -> Result<Canvas, Problem> {
        let pictures =
            sizes.into_iter().map(|it| Offscreen::new(gpu, it)).collect::<Result<Vec<_>, _>>()?;
        let targets = pictures.iter().map(|it| Some(it.target.clone())).collect();
        Ok(Canvas { painter: Painter::new(gpu, Offscreen::FORMAT)?, pictures, targets })
    }

    /// The first picture.
    pub fn read(&self) -> Result<Image, Problem> {
        self.pictures[0].read()
    }

    /// Draws each channel of one node, or of all, to a picture of its own.
    pub fn channels(
        gpu: &Gpu,
        rig: &Arc<Rig>,
        node: Option<&str>,
        sight: Sight<'_>,
    ) -> Result<Vec<Image>, Problem> {
        let panes = rig.panes_apart(node);
        let mut canvas = Canvas::of_sizes(gpu, panes.iter().map(|it| it.window.size))?;
        canvas.painter.project(rig, sight, (&panes, &canvas.targets))?;
        canvas.pictures.iter().map(Offscreen::read).collect()
    }
}

/// The pictures of [`Canvas::channels`] as PNG files, each with its channel's name.
pub fn snapshots(
    rig: &Rig,
    node: Option<&str>,
    images: Vec<Image>,
) -> Result<Vec<Snapshot>, Problem> {
    let names = rig.panes_apart(node).into_iter().map(|it| it.window.name);
    names.zip(images).map(|(name, it)| Ok((name, it.to_png()?))).collect()
}

impl Screen for Canvas {
    fn begin_all(&mut self) -> Result<Option<Targets<'_>>, Problem> {
        if self.painter.renderer.gpu().is_lost() {
            *self = Canvas::of_sizes(
                &Gpu::offscreen()?,
                self.pictures.iter().map(|it| it.target.size),
            )?;
        }
        Ok(Some((&mut self.painter, &self.targets)))
    }

    fn present(&mut self) -> Result<(), Problem> {
        self.painter.renderer.gpu().finish()
    }
}
