//! What `shaders/channel.wgsl` knows of one facet of a channel. It has the same layout.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec3, Vec4};
use rowcast_rig::{Channel, Facet, Lens, MOST_NEIGHBOURS, Mask, Plane};
use rowcast_tables::rows::DisplayPattern;

/// Takes a point to a place in a picture, times the result's Z.
type Sighting = [Vec4; 4];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Uniforms {
    viewport: Vec4,
    facet: Sighting,
    hud: Sighting,
    surround: Vec4,
    /// Its `w` is the pattern's number.
    eye: Vec4,
    /// Its `w` is 1 if the world shows.
    tint: Vec4,
    ramps: Vec4,
    /// Its `w` is the black level.
    gain: Vec4,
    /// All 0 for sRGB. Its `w` is the floor.
    gamma: Vec4,
    /// Its `w` is the count of the neighbours.
    lift: Vec4,
    /// The gamma of the blend mask and of the black one: below 0 for none, and 0 for the signal.
    masks: Vec4,
    /// The `w` of each one's first column is its black level.
    neighbours: [Sighting; MOST_NEIGHBOURS],
}

fn sighting(matrix: Mat3, eye: Vec3, spare: f32) -> Sighting {
    let Mat3 { x_axis, y_axis, z_axis } = matrix;
    [x_axis.extend(spare), y_axis.extend(0.0), z_axis.extend(0.0), eye.extend(0.0)]
}

/// What is the same for all facets of one eye's picture.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub channel: &'a Channel,
    /// Each channel has a hue of its own.
    pub number: usize,
    pub viewport: Vec4,
    pub eye: Vec3,
    pub pattern: Option<DisplayPattern>,
    /// With the colour beyond its edges. None if nothing shows on it.
    pub hud: Option<(Plane, Vec4)>,
}

impl Uniforms {
    pub fn new(outlook: Outlook<'_>, facet: &Facet, shows_world: bool) -> Uniforms {
        let Outlook { channel, number, viewport, eye, pattern, hud } = outlook;
        let correction = &channel.correction;
        let mut neighbours = [Sighting::zeroed(); MOST_NEIGHBOURS];
        let of_lens =
            |(lens, black): &(Lens, f32)| sighting(lens.sighting(), lens.position, *black);
        neighbours.iter_mut().zip(&correction.neighbours).for_each(|it| *it.0 = of_lens(it.1));
        let gamma = |mask: &Option<Mask>| mask.as_ref().map_or(-1.0, |it| it.gamma.unwrap_or(0.0));
        let pattern = pattern.map_or(0.0, |it| match it {
            DisplayPattern::Grid => 1.0,
            DisplayPattern::Names => 2.0,
            DisplayPattern::Ramps => 3.0,
            DisplayPattern::Grey => 4.0,
            DisplayPattern::White => 5.0,
            DisplayPattern::Black => 6.0,
        });
        // Steps of the golden angle keep neighbours' hues apart.
        let hue = Vec3::new(0.0, 2.094, 4.189) + number as f32 * 2.4;
        let gate = Plane::before(Vec3::ZERO, facet.turn, facet.sides, 1.0);
        Uniforms {
            viewport,
            facet: sighting(gate.sighting(Vec3::ZERO), eye, 0.0),
            hud: sighting(hud.map_or(Mat3::ZERO, |it| it.0.sighting(eye)), eye, 0.0),
            surround: hud.map_or(Vec4::ZERO, |it| it.1),
            eye: eye.extend(pattern),
            tint: hue.map(|it| (it.cos() * 0.5 + 0.5).powi(2)).extend(shows_world.into()),
            ramps: correction.ramps.into(),
            gain: correction.gain.extend(correction.black_level),
            gamma: correction.gamma.unwrap_or_default().extend(correction.floor),
            lift: correction.black_lift.extend(correction.neighbours.len() as f32),
            masks: Vec4::new(gamma(&correction.blend), gamma(&correction.black), 0.0, 0.0),
            neighbours,
        }
    }
}
