//! Draws rows: as one flat picture, or as a rig's channels.

use glam::Vec3;
use rowcast_assets::{Assets, Image};
use rowcast_render::{DrawStats, Gpu, LevelScene, Offscreen, Overlay, Projector, Renderer};
use rowcast_render::{Quality, Scene, Show, Stance, Target, View};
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
    /// How many scenes and rigs it has loaded. Only that may build a pipeline.
    pub loads: u64,
    /// That of its targets.
    pub format: wgpu::TextureFormat,
    loaded: Option<(Arc<Content>, LevelScene)>,
    /// For the interface, and for placards: each keeps its own letters on the device.
    overlays: (Overlay, Option<Overlay>),
    projector: Option<Projector>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Painter, Problem> {
        let (renderer, overlays) =
            (Renderer::new(gpu, format)?, (Overlay::new(gpu, format)?, None));
        Ok(Painter { renderer, loads: 0, format, loaded: None, overlays, projector: None })
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.loaded.as_ref().map(|it| &it.1.scene)
    }

    /// Starts a frame whose views are from about this eye, loading the rows' level if need be.
    fn prepare(
        &mut self,
        info: &Information,
        assets: &Assets,
        eye: Vec3,
    ) -> Result<DrawStats, Problem> {
        let (content, quality) = (info.content(), Quality::chosen(info));
        let is_current = |(drawn, scene): &(Arc<Content>, LevelScene)| {
            (Some(scene.level), scene.quality) == (info.progress.level, quality)
                && (Arc::ptr_eq(drawn, content)
                    || drawn.agrees_with(content, TableSchema::shapes_levels))
        };
        let scene = match (self.loaded.take().filter(is_current), info.progress.level) {
            (Some((_, scene)), _) => scene,
            (None, None) => return Ok(DrawStats::default()),
            (None, Some(level)) => {
                self.loads += 1;
                LevelScene::new(&mut self.renderer, (content, assets), level, quality)?
            }
        };
        self.loaded.insert((content.clone(), scene)).1.prepare(
            &mut self.renderer,
            (info, assets),
            eye,
        )
    }

    fn draw(
        &mut self,
        rows: (&Information, &Assets),
        view: &View,
        target: &Target,
    ) -> Result<DrawStats, Problem> {
        let drawn =
            self.loaded.as_mut().map(|it| it.1.draw(&mut self.renderer, rows, view, target));
        drawn.unwrap_or(Ok(DrawStats::default()))
    }

    /// Draws a frame of one view of what the rows describe.
    pub fn paint(
        &mut self,
        info: &Information,
        assets: &Assets,
        view: &View,
        target: &Target,
    ) -> Result<DrawStats, Problem> {
        let mut stats = self.prepare(info, assets, view.eye)?;
        stats += self.draw((info, assets), view, target)?;
        Ok(stats)
    }

    /// Draws those that the interface shows, in the frame that was started last.
    pub fn fill_insets(
        &mut self,
        picture: Picture<'_>,
        rows: (&Information, &Assets),
    ) -> Result<DrawStats, Problem> {
        let mut stats = DrawStats::default();
        if let Some((_, scene)) = &mut self.loaded {
            self.overlays.0.fill_insets(picture, |inset, target| {
                scene.draw_inset(&mut self.renderer, rows, inset, target).map(|it| stats += it)
            })?;
        }
        Ok(stats)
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

    /// Draws the interface over what the target holds; with no rows, a placard.
    pub fn overlay(
        &mut self,
        picture: Picture<'_>,
        info: Option<&Information>,
        target: &Target,
    ) -> Result<(), Problem> {
        let (interface, placards) = &mut self.overlays;
        if info.is_some() {
            return interface.draw(picture, info, target);
        }
        let own = placards.take().map_or_else(|| interface.another(), Ok)?;
        placards.insert(own).draw(picture, None, target)
    }

    /// Draws each of a rig's panes that has a target.
    pub fn project(
        &mut self,
        rig: &Arc<Rig>,
        sight: Sight<'_>,
        (panes, targets): (&[Pane], &[Option<Target>]),
    ) -> Result<DrawStats, Problem> {
        let kept = self.projector.take().filter(|it| Arc::ptr_eq(&it.rig, rig));
        self.loads += u64::from(kept.is_none());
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
                    let stance = Stance::of_rows(rig, info);
                    stats += self.prepare(info, assets, stance.head())?;
                    stats += self.fill_insets(picture, (info, assets))?;
                    projector.set_hud(&mut self.overlays.0, picture, info)?;
                    let world = &mut |view: &View, target: &Target| {
                        self.draw((info, assets), view, target).map(|it| stats += it)
                    };
                    draw(&mut projector, Show::Game(&stance, world))?;
                }
            },
        }
        self.projector = Some(projector);
        Ok(stats)
    }
}
