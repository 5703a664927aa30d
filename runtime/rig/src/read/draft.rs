//! A rig as its files give it, and the checks and derived parts that finish it.

use crate::hud::Coverage;
use crate::{Channel, Hud, MOST_NEIGHBOURS, Mesh, Plane, Pose, Rig, Screen, Window, overlaps};
use glam::{Quat, Vec2, Vec3, Vec4Swizzles};
use rowcast_tables::{Code, Problem, Problems};
use std::time::Duration;

pub const MOST_CHANNELS: usize = 256;
pub const LONGEST_NAME: usize = 64;
/// The tangent of half the height of a picture that counts as showing the way ahead.
const GLIMPSE: f32 = 0.01;

pub struct Draft {
    pub channels: Vec<Channel>,
    pub windows: Vec<Window>,
    pub screen: Option<Screen>,
    pub eye: Vec3,
    pub eye_separation: f32,
    pub pose: Pose,
    pub hud: Option<Plane>,
    pub hud_size: Option<[u32; 2]>,
    pub sound_device: Option<String>,
    pub deadline: Duration,
}

impl Default for Draft {
    fn default() -> Self {
        Draft {
            channels: Vec::new(),
            windows: Vec::new(),
            screen: None,
            eye: Vec3::ZERO,
            eye_separation: 0.064,
            pose: Pose { offset: Vec3::ZERO, turn: Quat::IDENTITY, scale: 1.0, holds_level: false },
            hud: None,
            hud_size: None,
            sound_device: None,
            deadline: Duration::from_millis(500),
        }
    }
}

/// A channel's name is that of its screenshot, so it must be able to name no other file.
pub fn is_name(name: &str) -> bool {
    let is_plain = |it: char| it.is_alphanumeric() || "_-.".contains(it);
    let starts_well = name.starts_with(|it: char| it.is_alphanumeric() || it == '_');
    starts_well && name.chars().count() <= LONGEST_NAME && name.chars().all(is_plain)
}

/// The pixels of a part of a window.
pub fn part_of(size: [u32; 2], part: Vec2) -> [u32; 2] {
    [0, 1].map(|axis| (size[axis] as f32 * part[axis]).round().clamp(1.0, 16384.0) as u32)
}

impl Draft {
    /// A name that is like another program's label, and that no channel has yet.
    pub fn free_name(&self, label: &str, otherwise: &str) -> String {
        let words = label.split(|it: char| !it.is_alphanumeric() && !"_.".contains(it));
        let joined = words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("-");
        let short: String = joined.chars().take(LONGEST_NAME - 4).collect();
        let stem = if is_name(&short) { &short } else { otherwise };
        let mut names = (1..).map(|it| if it == 1 { stem.into() } else { format!("{stem}-{it}") });
        names.find(|it| self.channel(it).is_none()).unwrap_or_default()
    }

    /// Some disks do not tell letter cases apart.
    pub fn channel(&self, name: &str) -> Option<usize> {
        self.channels.iter().position(|it| it.name.to_lowercase() == name.to_lowercase())
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        for channel in &mut self.channels {
            (channel.size, channel.resolution) = (size, None);
            if let Some(window) = channel.window {
                let part = Vec2::new(channel.viewport.z, channel.viewport.w);
                self.windows[window].size = part_of(size, part.recip());
            }
        }
        self.hud_size = None;
    }

    /// The rig is none if `problems` has an error by the end.
    pub fn finish(mut self, file: &str, problems: &mut Problems) -> Option<Rig> {
        let mut tell = |it: Problem| problems.push(it.file(file));
        if self.channels.is_empty() {
            tell(Problem::new(Code::Rig, "the rig has no channel"));
            return None;
        }
        let meshes: Vec<_> = self.channels.iter().map(Mesh::of).collect();
        overlaps::settle(&mut self.channels, &meshes);
        let all: Vec<_> = self.channels.iter().zip(&meshes).collect();
        let faults = Vec::from_iter(all.iter().filter_map(|it| self.fault(it.0, it.1)));
        let is_faultless = !faults.iter().any(Problem::is_error);
        faults.into_iter().for_each(&mut tell);

        let ahead = self.pose.turn.inverse();
        let with = |shows: fn(&Channel) -> bool| {
            Vec::from_iter(all.iter().copied().filter(|it| shows(it.0)))
        };
        if is_faultless
            && Coverage::new(&with(|it| it.shows_world), self.eye, ahead).room() < GLIMPSE
        {
            let message = "no channel shows the way that the game's camera faces";
            tell(Problem::new(Code::Rig, message).warning().help(
                "aim one there, or turn the rig under [pose] in a TOML rig, which can include this one: \
                 `pitch = -30` puts the horizon 30 degrees up a dome",
            ));
        }
        let shown = with(|it| it.shows_hud);
        let plane = self.hud.unwrap_or_else(|| Hud::place(&shown, self.eye, ahead));
        let hud = self
            .hud_size
            .map_or_else(|| Hud::fitted(plane, &shown, self.eye), |size| Hud { plane, size });
        let Draft { channels, windows, eye, eye_separation, pose, sound_device, deadline, .. } =
            self;
        (!problems.has_errors()).then(|| Rig {
            channels,
            meshes,
            windows,
            eye,
            eye_separation,
            pose,
            hud,
            sound_device,
            deadline,
            warnings: problems.clone(),
            bundle: Default::default(),
        })
    }

    /// A later channel that lies over all of this one.
    fn cover(&self, channel: &Channel) -> Option<&Channel> {
        let ends = |it: &Channel| (it.viewport.xy(), it.viewport.xy() + it.viewport.zw());
        let mut later = self.channels.iter().skip_while(|it| it.name != channel.name).skip(1);
        later.find(|it| {
            let ((low, high), (own_low, own_high)) = (ends(it), ends(channel));
            let shares =
                it.window.is_some() && (it.window, &it.node) == (channel.window, &channel.node);
            shares && low.cmple(own_low).all() && high.cmpge(own_high).all()
        })
    }

    fn fault(&self, channel: &Channel, mesh: &Mesh) -> Option<Problem> {
        let problem =
            |code, words: &str| Problem::new(code, format!("channel {:?} {words}", channel.name));
        let eye = self.eye + channel.viewer;
        let facing = |[a, b, c]: [&crate::Vertex; 3]| {
            let normal = (b.point - a.point).cross(c.point - a.point).normalize_or_zero();
            let turn = (b.place - a.place).perp_dot(c.place - a.place).signum();
            normal.dot((eye - a.point).normalize_or_zero()) * turn
        };
        let is_flat =
            channel.parts.iter().all(|it| matches!(it.projection, crate::Projection::Flat(_)));
        if mesh.triangles.is_empty() {
            let help = "look at its projector's position and angles, and at its warp";
            Some(problem(Code::Rig, "shows nothing of the screen").help(help))
        } else if channel.correction.neighbours.len() > MOST_NEIGHBOURS {
            Some(problem(Code::Limit, &format!("overlaps more than {MOST_NEIGHBOURS} others")))
        } else if mesh.corners().all(|it| facing(it).abs() < 1e-3) {
            let help = "move the eye off the plane of its corners";
            Some(problem(Code::Rig, "is seen edge on from the eye").help(help))
        } else if is_flat && mesh.corners().all(|it| facing(it) <= 0.0) {
            let help = "corners go lower left, upper left, upper right, as the eye sees them";
            Some(problem(Code::Rig, "is seen from behind, and so mirrored").help(help).warning())
        } else if let Some(cover) = self.cover(channel) {
            let help = "give each a `viewport` of its own";
            Some(
                problem(Code::Rig, &format!("is hidden under {:?} in their window", cover.name))
                    .help(help)
                    .warning(),
            )
        } else if channel.correction.black_level > channel.correction.floor {
            let help =
                "it acts on projectors and on `blend`; with a `blend_mask`, give a `black_mask`";
            Some(
                problem(Code::NoEffect, "has a black level, and no overlap that is known")
                    .help(help)
                    .warning(),
            )
        } else {
            None
        }
    }
}
