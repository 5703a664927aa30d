//! Where a session's picture goes: one window, all of a rig in this process, or a cluster's nodes.

use super::Session;
use crate::console::Console;
use crate::{Canvas, Publisher, Screen, Sight, Targets, Windows, snapshots};
use rowcast_assets::Image;
use rowcast_cluster::{Master, Snapshot};
use rowcast_render::{Gpu, Stance, View};
use rowcast_rig::{Pane, Rig};
use rowcast_sim::Probe;
use rowcast_tables::Problem;
use rowcast_tables::rows::Display as Settings;
use rowcast_ui::Interface;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The control window is drawn no more often, to leave the machine to the frame.
const CONSOLE_INTERVAL: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct Display {
    panes: Vec<Pane>,
    rig: Option<Arc<Rig>>,
    /// With when its window was last drawn.
    cluster: Option<(Publisher, Console, Instant)>,
}

impl Display {
    pub fn window(title: &str, size: [u32; 2]) -> Display {
        Display { panes: vec![Pane::plain(title, size)], ..Display::default() }
    }

    pub fn of_rig(rig: Arc<Rig>) -> Display {
        Display { panes: rig.panes(None), rig: Some(rig), cluster: None }
    }

    pub fn of_cluster(title: &str, rig: Arc<Rig>, publisher: Publisher) -> Display {
        let (panes, cluster) = (
            vec![Console::pane(title, rig.hud.size)],
            (publisher, Console::default(), Instant::now()),
        );
        Display { panes, rig: Some(rig), cluster: Some(cluster) }
    }

    pub fn rig(&self) -> Option<&Arc<Rig>> {
        self.rig.as_ref()
    }

    /// From the next frame on.
    pub fn replace_rig(&mut self, rig: Arc<Rig>) {
        if self.cluster.is_none() {
            self.panes = rig.panes(None);
        }
        self.rig = Some(rig);
    }

    pub fn master(&self) -> Option<&Master> {
        self.cluster.as_ref().map(|it| &it.0.master)
    }

    /// Whether the control window sits this frame out.
    fn is_resting(&self) -> bool {
        self.cluster.as_ref().is_some_and(|it| it.2.elapsed() < CONSOLE_INTERVAL)
    }

    /// A master goes at the pace of its nodes' displays, and not of its own.
    pub(super) fn windows(&self, vsync: bool) -> Windows<'_> {
        let draws = self.cluster.is_none();
        let rig = self.rig.as_deref().filter(|_| draws);
        Windows { panes: &self.panes, vsync: vsync && draws, takes_input: true, rig }
    }
}

impl Session {
    /// Publishes the view at `blend` between the last two ticks, then draws and presents it.
    pub fn show(&mut self, blend: f32, screen: &mut dyn Screen) -> Result<(), Problem> {
        let shown = self.publish_and_draw(blend, screen);
        self.profiler.frames.end();
        shown
    }

    fn publish_and_draw(&mut self, blend: f32, screen: &mut dyn Screen) -> Result<(), Problem> {
        self.profiler.restart();
        self.publish_view(blend)?;
        self.profiler.ended("publish");
        self.publish_to_nodes()?;
        self.sound_frame();
        self.frames += 1;
        if self.display.is_resting() {
            return Ok(());
        }
        let Some((painter, targets)) = screen.begin_all()? else {
            self.send_saves(None);
            // A master has laid it out for its nodes.
            let is_laid_out = self.display.cluster.is_some();
            return if is_laid_out { Ok(()) } else { self.work_interface(Interface::lay_out) };
        };
        self.profiler.ended("acquire");
        self.send_saves(Some(painter));
        self.draw((painter, targets))?;
        self.profiler.ended("draw");
        screen.present()?;
        self.profiler.ended("present");
        Ok(())
    }

    /// The interface is laid out first, as that settles the focus.
    fn publish_to_nodes(&mut self) -> Result<(), Problem> {
        if self.display.cluster.is_some() {
            self.lay_out_for([1; 2])?;
        }
        if let Display { rig: Some(rig), cluster: Some((publisher, ..)), .. } = &mut self.display {
            self.profiler.ended("interface");
            let master = publisher.offering(self.world.content(), rig)?;
            master.settle();
            self.profiler.ended("barrier");
            master.publish(&self.world.info)?;
            self.profiler.ended("send");
        }
        Ok(())
    }

    fn draw(&mut self, (painter, targets): Targets<'_>) -> Result<(), Problem> {
        let Some(first) = targets.iter().flatten().next() else {
            return Ok(());
        };
        if let Some((publisher, console, drawn_at)) = &mut self.display.cluster {
            let (info, nodes) = (&self.world.info, publisher.master.statuses());
            *drawn_at = Instant::now();
            return console.draw((painter, first), (info, self.interface.picture(info)), &nodes);
        }
        self.lay_out_for(first.size)?;
        self.profiler.ended("interface");
        self.profiled((painter, first), |Session { world, interface, display, .. }, painter| {
            let (info, assets) = (&world.info, world.assets());
            let picture = interface.picture(info);
            if let Some(rig) = &display.rig {
                return painter.project(
                    rig,
                    Sight::Game(info, assets, picture),
                    (&display.panes, targets),
                );
            }
            let mut stats = painter.paint(info, assets, &View::of_rows(info, first.size), first)?;
            stats += painter.fill_insets(picture, (info, assets))?;
            painter.overlay(picture, Some(info), first).map(|()| stats)
        })
    }

    /// Lays the interface out as a picture of this size would show it after the last tick. A rig's
    /// HUD has a size of its own.
    pub fn lay_out(&mut self, size: [u32; 2]) -> Result<(), Problem> {
        self.publish_view(1.0)?;
        self.lay_out_for(size)
    }

    fn lay_out_for(&mut self, size: [u32; 2]) -> Result<(), Problem> {
        let (size, eye) = match &self.display.rig {
            Some(rig) => (rig.hud.size, Stance::of_rows(rig, &self.world.info).hud_eye()),
            None => (size, View::of_rows(&self.world.info, size).as_eye()),
        };
        self.interface.set_view(size, eye);
        self.work_interface(Interface::lay_out)
    }

    /// Each channel of the rig after the last tick. In a cluster the nodes draw them, so those of a
    /// node that is absent are missing.
    pub fn snapshots(&mut self) -> Result<Vec<Snapshot>, Problem> {
        self.lay_out([1; 2])?;
        let info = &self.world.info;
        match &mut self.display {
            Display { rig: None, .. } => Ok(Vec::new()),
            Display { rig: Some(rig), cluster: Some((publisher, ..)), .. } => {
                publisher.offering(info.content(), rig)?.photograph(info)
            }
            Display { rig: Some(rig), .. } => {
                let rig = rig.clone();
                snapshots(&rig, None, self.channels(&rig)?)
            }
        }
    }

    /// The same, drawn in this process.
    pub fn channels(&mut self, rig: &Arc<Rig>) -> Result<Vec<Image>, Problem> {
        self.lay_out([1; 2])?;
        let info = &self.world.info;
        let sight = Sight::Game(info, self.world.assets(), self.interface.picture(info));
        Canvas::channels(&Gpu::offscreen()?, rig, None, sight)
    }

    pub fn set_display(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), Problem> {
        self.work_interface(|_, info| info.display.edit(change))?;
        self.follow_screens()
    }
}
