//! Draws rows: as one flat picture, or as a rig's channels.

use rowcast_assets::{Assets, Image};
use rowcast_render::{DrawStats, Gpu, LevelScene, Offscreen, Overlay, Projector, Renderer};
use rowcast_render::{Show, Stance, Target, View};
use rowcast_rig::{Pane, Rig};
use rowcast_tables::rows::DisplayPattern;
use rowcast_tables::{Content, Information, Problem, TableSchema};
use rowcast_ui::Picture;
use std::sync::Arc;

/// What a rig is to show.
#[derive(Clone, Copy)]
pub enum Sight<'a> {
    Pattern(DisplayPattern),
    /// With the interface, as laid out for the rig's HUD.
    Game(&'a Information, &'a Assets, Picture<'a>),
}

/// A renderer, with the active level on its device.
pub struct Painter {
    pub renderer: Renderer,
    format: wgpu::TextureFormat,
    loaded: Option<(Arc<Content>, LevelScene)>,
    /// For the interface, and for placards: each keeps its own letters on the device.
    overlays: [Option<Overlay>; 2],
    projector: Option<Projector>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Painter, Problem> {
        let renderer = Renderer::new(gpu, format)?;
        Ok(Painter { renderer, format, loaded: None, overlays: [None, None], projector: None })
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

    fn overlay_for(&mut self, is_placard: bool) -> Result<&mut Overlay, Problem> {
        let kept = &mut self.overlays[usize::from(is_placard)];
        let overlay =
            kept.take().map_or_else(|| Overlay::new(self.renderer.gpu(), self.format), Ok)?;
        Ok(kept.insert(overlay))
    }

    /// Draws the interface over what the target holds; with no rows, a placard.
    pub fn overlay(
        &mut self,
        picture: Picture<'_>,
        info: Option<&Information>,
        target: &Target,
    ) -> Result<(), Problem> {
        match picture.quads.is_empty() {
            true => Ok(()),
            false => self.overlay_for(info.is_none())?.draw(picture, info, target),
        }
    }

    /// Draws each of a rig's panes that has a target.
    pub fn project(
        &mut self,
        rig: &Arc<Rig>,
        sight: Sight<'_>,
        (panes, targets): (&[Pane], &[Option<Target>]),
    ) -> Result<DrawStats, Problem> {
        let kept = self.projector.take().filter(|it| Arc::ptr_eq(&it.rig, rig));
        let mut projector =
            kept.unwrap_or_else(|| Projector::new(self.renderer.gpu(), self.format, rig.clone()));
        let shown = panes.iter().zip(targets).filter_map(|(pane, it)| Some((pane, it.as_ref()?)));
        let draw = |projector: &mut Projector, mut show: Show<'_>| {
            shown.clone().try_for_each(|(pane, target)| projector.draw(pane, &mut show, target))
        };
        let mut stats = DrawStats::default();
        match sight {
            Sight::Game(info, ..) if info.display.blank => {
                shown.clone().for_each(|it| it.1.clear(self.renderer.gpu(), glam::Vec4::W));
            }
            Sight::Pattern(pattern) => draw(&mut projector, Show::Pattern(pattern))?,
            Sight::Game(info, assets, picture) => match info.display.pattern {
                Some(pattern) => draw(&mut projector, Show::Pattern(pattern))?,
                None => {
                    projector.set_hud(self.overlay_for(false)?, picture, info)?;
                    let world = &mut |view: &View, target: &Target| {
                        self.paint(info, assets, view, target).map(|it| stats += it)
                    };
                    draw(&mut projector, Show::Game(&Stance::of_rows(rig, info), world))?;
                }
            },
        }
        self.projector = Some(projector);
        Ok(stats)
    }
}
