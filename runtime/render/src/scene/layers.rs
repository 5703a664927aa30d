//! A game's layers, and the cameras that they share.

use crate::{Quality, View};
use glam::{Mat3, Quat, Vec3};
use rowcast_tables::Content;

/// Layers that agree in all this are drawn together, and hide one another by their depths.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Stratum {
    pub number: i64,
    pub parallax: f32,
    pub field_of_view: Option<f32>,
}

impl Stratum {
    pub const WORLD: Stratum = Stratum { number: 0, parallax: 1.0, field_of_view: None };

    /// Its own view, and its lens. That squeezes the world about the camera's axis, which gives it
    /// another field of view on one picture or across all of a rig's.
    pub fn view(&self, view: &View, vantage: &Vantage) -> (View, Mat3) {
        let own = self.field_of_view.map(|it| (it.to_radians() / 2.0).tan());
        let squeeze = own.zip(vantage.tangent).map_or(Mat3::IDENTITY, |(own, games)| {
            let turn = Mat3::from_quat(vantage.orientation);
            turn * Mat3::from_diagonal(Vec3::splat(games / own).with_z(1.0)) * turn.transpose()
        });
        (View { eye: view.eye * self.parallax, ..*view }, squeeze)
    }

    pub fn name(&self) -> &'static str {
        ["background", "world", "foreground"][(self.number.signum() + 1) as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub stratum: usize,
    /// In metres.
    pub reach: f32,
    pub casts_shadows: bool,
    pub has_fog: bool,
    pub in_view: bool,
}

pub struct Layers {
    /// From the back to the front.
    pub(crate) strata: Vec<Stratum>,
    pub(crate) world: usize,
    /// One for each row of `db_layer`, and last one for what lies in none.
    pub(crate) all: Vec<Layer>,
}

impl Layers {
    pub fn new(content: Option<&Content>, quality: &Quality) -> Layers {
        let rows = || content.into_iter().flat_map(|it| it.layers.iter().map(|it| it.1));
        let stratum = |it: &rowcast_tables::rows::Layer| Stratum {
            number: it.number,
            parallax: it.parallax,
            field_of_view: it.field_of_view,
        };
        let mut strata = Vec::from_iter(rows().map(stratum).chain([Stratum::WORLD]));
        strata.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        strata.dedup();
        let find = |own| strata.iter().position(|it| *it == own).unwrap_or(0);
        let world = find(Stratum::WORLD);
        let all = rows().map(|it| Layer {
            stratum: find(stratum(it)),
            reach: it.draw_distance.map_or(f32::INFINITY, |it| it * quality.distance_scale),
            casts_shadows: it.casts_shadows && it.in_view && rowcast_assets::is_worldly(it),
            has_fog: it.fog,
            in_view: it.in_view,
        });
        let plain = Layer {
            stratum: world,
            reach: f32::INFINITY,
            casts_shadows: true,
            has_fog: true,
            in_view: true,
        };
        Layers { all: all.chain([plain]).collect(), strata, world }
    }

    /// That of what lies in none.
    pub fn plain(&self) -> usize {
        self.all.len() - 1
    }
}

/// What all views of one frame have in common. Whatever is chosen by distance is chosen by this, so
/// that no seam shows between them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vantage {
    pub eye: Vec3,
    pub orientation: Quat,
    /// The middle of the shadows.
    pub focus: Vec3,
    /// Of half the camera's field of view, unless it is orthographic.
    pub tangent: Option<f32>,
    /// Of an orthographic camera: the distance at which things would look as large.
    pub distance: f32,
}

impl Vantage {
    /// Of half the field of view at which a quality's `lod_error` holds. A narrower one magnifies.
    const USUAL_TANGENT: f32 = 0.58;

    /// For a camera's own view, which looks at what is so many metres before it.
    pub fn of(camera: &View, ahead: f32) -> Vantage {
        let half_height = (camera.frustum.top - camera.frustum.bottom) / 2.0;
        Vantage {
            eye: camera.eye,
            orientation: camera.orientation,
            focus: camera.eye + camera.orientation * Vec3::NEG_Z * ahead,
            tangent: (!camera.frustum.is_orthographic).then_some(half_height),
            distance: half_height / Self::USUAL_TANGENT,
        }
    }

    /// How far away a thing seems that is so many metres from the eye.
    pub(crate) fn seeming(&self, distance: f32) -> f32 {
        self.tangent.map_or(self.distance, |it| distance * (it / Self::USUAL_TANGENT).min(1.0))
    }
}
