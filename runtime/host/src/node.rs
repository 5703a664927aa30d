//! A render node's frame: take rows, draw, wait for the others, present. It never simulates.

use crate::{App, Canvas, Clock, DeviceEvent, Screen, Sight, Windows, snapshots};
use rowcast_assets::Assets;
use rowcast_cluster::{News, Node, NodeOptions, Stage, Step};
use rowcast_render::{Gpu, Stance};
use rowcast_rig::{Pane, Rig};
use rowcast_tables::{Content, Information, Problem};
use rowcast_ui::Interface;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

pub struct Presented<'a> {
    pub frame: u64,
    pub info: &'a Information,
    /// When the device had finished it, and when the master let it be shown.
    pub drawn_at: SystemTime,
    pub released_at: SystemTime,
}

/// What a node needs of the program round it.
pub trait Surroundings {
    fn open(&mut self, pack: &Path) -> Result<(Arc<Content>, Arc<Assets>), Problem>;
    fn tell(&mut self, news: News);
    fn note(&mut self, presented: Presented<'_>);
    fn is_interrupted(&self) -> bool;
}

/// What the master has sent, besides rows.
struct Holdings<S> {
    surroundings: S,
    name: String,
    game: Option<(Arc<Assets>, Interface)>,
    rig: Option<Arc<Rig>>,
    panes: Vec<Pane>,
    /// Whether the windows have yet to follow the panes.
    has_new_panes: bool,
    vsync: bool,
}

impl<S: Surroundings> Stage for Holdings<S> {
    fn open_pack(&mut self, path: &Path) -> Result<Arc<Content>, Problem> {
        let (content, assets) = self.surroundings.open(path)?;
        (self.game, self.vsync) =
            (Some((assets, Interface::new(content.clone()))), content.setting.only().vsync);
        Ok(content)
    }

    fn open_rig(&mut self, bundle: &[u8]) -> Result<(), Problem> {
        let rig = Rig::unpack(bundle)
            .map_err(|all| all.iter().find(|it| it.is_error()).unwrap_or(&all[0]).clone())?;
        (self.panes, self.has_new_panes) = (rig.panes(Some(&self.name)), true);
        self.rig = Some(rig.into());
        Ok(())
    }

    fn tell(&mut self, news: News) {
        self.surroundings.tell(news);
    }

    fn is_interrupted(&self) -> bool {
        self.surroundings.is_interrupted()
    }
}

/// Lays the interface out as the master has.
fn sight<'a>(
    rig: &Rig,
    (assets, interface): &'a mut (Arc<Assets>, Interface),
    info: &'a Information,
) -> Sight<'a> {
    interface.set_view(rig.hud.size, Stance::of_rows(rig, info).hud_eye());
    interface.arrange(info);
    Sight::Game(info, assets, interface.picture(info))
}

pub struct RenderNode<S> {
    node: Node,
    holdings: Holdings<S>,
    /// That of its windows, if it has had any.
    gpu: Option<Gpu>,
}

impl<S: Surroundings> RenderNode<S> {
    pub fn new(options: NodeOptions, surroundings: S) -> RenderNode<S> {
        let (name, (game, rig, panes)) = (options.name.clone(), Default::default());
        let holdings =
            Holdings { surroundings, name, game, rig, panes, has_new_panes: false, vsync: true };
        RenderNode { node: Node::new(options), holdings, gpu: None }
    }

    /// Returns once the device has finished, and tells whether there was anything to draw with.
    fn draw(&mut self, screen: &mut dyn Screen) -> Result<bool, Problem> {
        let Holdings { game, rig, panes, .. } = &mut self.holdings;
        let (Some(game), Some(rig), Some(info)) = (game, rig, self.node.info()) else {
            return Ok(false);
        };
        let Some((painter, targets)) = screen.begin_all()? else {
            return Ok(false);
        };
        painter.project(rig, sight(rig, game, info), (panes, targets))?;
        self.gpu.insert(painter.renderer.gpu().clone()).finish().map(|()| true)
    }

    fn shoot(&mut self) -> Result<Vec<rowcast_cluster::Snapshot>, Problem> {
        let Holdings { game, rig, name, .. } = &mut self.holdings;
        let (Some(game), Some(rig), Some(info)) = (game, rig, self.node.info()) else {
            return Ok(Vec::new());
        };
        let gpu = self.gpu.clone().filter(|it| !it.is_lost()).map_or_else(Gpu::offscreen, Ok)?;
        snapshots(rig, Some(name), Canvas::channels(&gpu, rig, Some(name), sight(rig, game, info))?)
    }
}

impl<S: Surroundings> App for RenderNode<S> {
    fn windows(&self) -> Windows<'_> {
        Windows {
            panes: &self.holdings.panes,
            vsync: self.holdings.vsync,
            takes_input: false,
            rig: None,
        }
    }

    fn warn(&mut self, warning: Problem) {
        self.node.complain(warning, &mut self.holdings);
    }

    fn handle(&mut self, _: DeviceEvent) -> Result<(), Problem> {
        Ok(())
    }

    /// What cannot be drawn is told to the master, and must not hold the others up.
    fn frame(&mut self, _: &mut dyn Clock, screen: &mut dyn Screen) -> Result<(), Problem> {
        match self.node.next(&mut self.holdings)? {
            Step::Idle => {}
            Step::Draw(_) if std::mem::take(&mut self.holdings.has_new_panes) => {}
            Step::Draw(frame) => {
                let has_drawn = self.draw(screen).map_err(|it| self.warn(it)).unwrap_or(false);
                let drawn_at = SystemTime::now();
                if self.node.drawn(!has_drawn, &self.holdings) {
                    let released_at = SystemTime::now();
                    screen.present()?;
                    let presented = self.node.info().map(|info| Presented {
                        frame,
                        info,
                        drawn_at,
                        released_at,
                    });
                    presented.into_iter().for_each(|it| self.holdings.surroundings.note(it));
                }
            }
            Step::Shoot => {
                let snapshots = self.shoot().map_err(|it| self.warn(it)).unwrap_or_default();
                self.node.shot(snapshots);
            }
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.holdings.is_interrupted()
    }

    fn wants_mouse(&self) -> bool {
        false
    }

    fn status(&self) -> &'static str {
        if self.node.info().is_some() { "" } else { "waiting for its master" }
    }
}
