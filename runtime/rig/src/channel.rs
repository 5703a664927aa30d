//! One picture of a rig: what it shows, to which eye, and how it is corrected for its display.

use crate::{Lens, Projection, Warp};
use glam::{Vec3, Vec4};
use rowcast_assets::{Image, to_linear};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Centre,
    Right,
}

/// Which eyes a channel is for. Of two, the first is on the left or on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stereo {
    Mono(Side),
    SideBySide([Side; 2]),
    TopBottom([Side; 2]),
}

impl Stereo {
    /// Each eye with its part of the picture: left, bottom, width and height.
    pub fn halves(self) -> impl Iterator<Item = (Side, Vec4)> {
        let (sides, first, second) = match self {
            Stereo::Mono(side) => ([side; 2], [0.0, 0.0, 1.0, 1.0], None),
            Stereo::SideBySide(it) => (it, [0.0, 0.0, 0.5, 1.0], Some([0.5, 0.0, 0.5, 1.0])),
            Stereo::TopBottom(it) => (it, [0.0, 0.5, 1.0, 0.5], Some([0.0, 0.0, 1.0, 0.5])),
        };
        sides.into_iter().zip([first].into_iter().chain(second).map(Vec4::from))
    }
}

#[derive(Clone, Debug)]
pub struct Mask {
    pub image: Arc<Image>,
    /// Raised to this, it acts on light. With none, it acts on the signal.
    pub gamma: Option<f32>,
}

/// What is done to a finished picture, last of all. Amounts of light are parts of white.
#[derive(Clone, Debug)]
pub struct Correction {
    pub blend: Option<Mask>,
    pub black: Option<Mask>,
    /// The parts of the picture over which it fades out: left, right, bottom and top.
    pub ramps: [f32; 4],
    /// The light of the projector's own black.
    pub black_level: f32,
    /// Light that is added everywhere.
    pub black_lift: Vec3,
    pub gain: Vec3,
    /// The display's; with none, it follows sRGB.
    pub gamma: Option<Vec3>,
    /// The projectors that light some of the same screen, each with its black level.
    pub neighbours: Vec<(Lens, f32)>,
    /// The brightest black of the screen, which all of it is raised to.
    pub floor: f32,
}

impl Correction {
    /// The light that the display makes of a pixel, its own black included.
    pub fn light_of(&self, pixel: [u8; 4]) -> Vec3 {
        let light = [0, 1, 2].map(|part| {
            let signal = f32::from(pixel[part]) / 255.0;
            self.gamma.map_or_else(|| to_linear(signal), |it| signal.powf(it[part]))
        });
        Vec3::from(light) + self.black_level
    }
}

#[derive(Clone, Debug)]
pub struct Part {
    pub projection: Projection,
    pub warp: Option<Arc<Warp>>,
}

impl Part {
    /// One that moves nothing does not count, so that the picture is not resampled.
    pub(crate) fn moving_warp(&self) -> Option<&Warp> {
        self.warp.as_deref().filter(|it| !it.is_identity())
    }
}

#[derive(Clone, Debug)]
pub struct Channel {
    pub name: String,
    pub node: String,
    /// Its place among the rig's windows. With none, it has a window of its own.
    pub window: Option<usize>,
    /// Its part of that: left, bottom, width and height.
    pub viewport: Vec4,
    /// In pixels.
    pub size: [u32; 2],
    /// The size that it is drawn at before any warp, if that is not left to follow the size.
    pub resolution: Option<[u32; 2]>,
    /// The most pixels that a curved picture is drawn with, across a view of 90 degrees.
    pub detail: Option<u32>,
    /// What `rig check` calls its projection.
    pub kind: &'static str,
    /// A spherical mirror has four, and all else one.
    pub parts: Vec<Part>,
    pub stereo: Stereo,
    /// From the rig's eye to its own viewer.
    pub viewer: Vec3,
    /// Whether it is mirrored across, and upside down.
    pub flips: [bool; 2],
    pub shows_world: bool,
    pub shows_hud: bool,
    pub correction: Correction,
}

impl Channel {
    /// It is on a node of the same name, and has no projection yet.
    pub(crate) fn new(name: String) -> Channel {
        Channel {
            node: name.clone(),
            name,
            window: None,
            viewport: Vec4::new(0.0, 0.0, 1.0, 1.0),
            size: [1280, 720],
            resolution: None,
            detail: None,
            kind: "",
            parts: Vec::new(),
            stereo: Stereo::Mono(Side::Centre),
            viewer: Vec3::ZERO,
            flips: [false; 2],
            shows_world: true,
            shows_hud: true,
            correction: Correction {
                blend: None,
                black: None,
                ramps: [0.0; 4],
                black_level: 0.0,
                black_lift: Vec3::ZERO,
                gain: Vec3::ONE,
                gamma: None,
                neighbours: Vec::new(),
                floor: 0.0,
            },
        }
    }

    pub(crate) fn project(&mut self, kind: &'static str, projection: Projection) {
        (self.kind, self.parts) = (kind, vec![Part { projection, warp: None }]);
    }

    pub(crate) fn warp(&mut self, warp: Warp) {
        let warp = Some(Arc::new(warp));
        self.parts.iter_mut().for_each(|it| it.warp.clone_from(&warp));
    }

    /// The pixels that one eye has, of a picture of this size.
    pub(crate) fn for_one_eye(&self, [width, height]: [u32; 2]) -> [u32; 2] {
        match self.stereo {
            Stereo::Mono(_) => [width, height],
            Stereo::SideBySide(_) => [width.div_ceil(2), height],
            Stereo::TopBottom(_) => [width, height.div_ceil(2)],
        }
    }

    pub fn lens(&self) -> Option<Lens> {
        match self.parts.first()?.projection {
            Projection::Thrown(lens, _) => Some(lens),
            _ => None,
        }
    }
}
