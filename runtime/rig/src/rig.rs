//! A whole installation, and how it sits in the game's camera.

use crate::{Channel, Hud, Mesh, Side};
use glam::{Quat, Vec2, Vec3, Vec4, Vec4Swizzles};
use rowcast_tables::Problems;
use std::sync::Arc;
use std::time::Duration;

/// Unmoved, a rig has its eye at the game's camera and faces where that does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// In the camera's space, and the game's metres.
    pub offset: Vec3,
    pub turn: Quat,
    /// The game's metres in one of the rig's.
    pub scale: f32,
    /// Whether the camera's pitch is left out.
    pub holds_level: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    pub name: String,
    pub size: [u32; 2],
    /// Of its upper left, on its monitor if it names one, and else on the desktop.
    pub position: Option<[i32; 2]>,
    /// From 0, in the order in which the system lists them.
    pub monitor: Option<usize>,
    pub is_fullscreen: bool,
    pub has_border: bool,
}

impl Window {
    pub fn new(name: &str, size: [u32; 2]) -> Window {
        let (name, is_fullscreen, has_border) = (name.into(), false, true);
        Window { name, size, position: None, monitor: None, is_fullscreen, has_border }
    }
}

/// A window or a picture, with the channels in it and their viewports.
#[derive(Clone, Debug, PartialEq)]
pub struct Pane {
    pub window: Window,
    pub channels: Vec<(usize, Vec4)>,
}

impl Pane {
    /// An ordinary window, which shows no channel.
    pub fn plain(title: &str, size: [u32; 2]) -> Pane {
        Pane { window: Window::new(title, size), channels: Vec::new() }
    }
}

#[derive(Debug)]
pub struct Rig {
    pub channels: Vec<Channel>,
    /// One for each channel.
    pub meshes: Vec<Mesh>,
    pub windows: Vec<Window>,
    /// Where it is until something moves it.
    pub eye: Vec3,
    pub eye_separation: f32,
    pub pose: Pose,
    pub hud: Hud,
    /// A part of the name of the device that the master plays on.
    pub sound_device: Option<String>,
    /// How long the other nodes wait for one that is late.
    pub deadline: Duration,
    pub warnings: Problems,
    /// All that it was read from, as `Rig::unpack` takes it.
    pub bundle: Arc<[u8]>,
}

impl Rig {
    /// In the order of their first channels.
    pub fn nodes(&self) -> Vec<&str> {
        let mut nodes = Vec::new();
        for channel in &self.channels {
            if !nodes.contains(&&*channel.node) {
                nodes.push(&*channel.node);
            }
        }
        nodes
    }

    fn channels_of(&self, node: Option<&str>) -> impl Iterator<Item = (usize, &Channel)> {
        self.channels.iter().enumerate().filter(move |it| node.is_none_or(|node| it.1.node == node))
    }

    /// The windows of one node, or of all. Each node that has a channel in a window opens its own.
    pub fn panes(&self, node: Option<&str>) -> Vec<Pane> {
        let mut panes: Vec<Pane> = Vec::new();
        for (at, channel) in self.channels_of(node) {
            let is_shared = |pane: &&mut Pane| {
                let first = &self.channels[pane.channels[0].0];
                first.window.is_some()
                    && (first.window, &first.node) == (channel.window, &channel.node)
            };
            match (panes.iter_mut().find(is_shared), channel.window) {
                (Some(pane), _) => pane.channels.push((at, channel.viewport)),
                (None, Some(window)) => panes.push(Pane {
                    window: self.windows[window].clone(),
                    channels: vec![(at, channel.viewport)],
                }),
                (None, None) => panes.push(alone((at, channel))),
            }
        }
        panes
    }

    /// Each of those channels in a picture of its own, which has its name.
    pub fn panes_apart(&self, node: Option<&str>) -> Vec<Pane> {
        self.channels_of(node).map(alone).collect()
    }

    /// The place on the HUD's plane that shows at a place in a pane.
    pub fn hud_place(&self, pane: &Pane, at: Vec2) -> Option<Vec2> {
        let within = |at: Vec2, part: Vec4| {
            Some((at - part.xy()) / part.zw()).filter(|it| *it == it.saturate())
        };
        let point = pane.channels.iter().find_map(|&(channel, viewport)| {
            let at = within(at, viewport)?;
            let at = self.channels[channel].stereo.halves().find_map(|it| within(at, it.1))?;
            self.meshes[channel].point_at(at)
        })?;
        let seen = self.hud.plane.sighting(self.eye) * (point - self.eye);
        (seen.z > 0.0).then(|| seen.truncate() / seen.z)
    }

    /// From the middle of a viewer's eyes to one of them.
    pub fn to_eye(&self, side: Side) -> Vec3 {
        Vec3::X * self.eye_separation * (side as i32 - 1) as f32 / 2.0
    }
}

fn alone((at, channel): (usize, &Channel)) -> Pane {
    let window = Window::new(&channel.name, channel.size);
    Pane { window, channels: vec![(at, Vec4::new(0.0, 0.0, 1.0, 1.0))] }
}
