//! Between the level and the viewport: where points show, the rays through pixels, and lines drawn
//! over the picture.

use egui::{Color32, Painter, Pos2, Stroke, vec2};
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use rowcast_assets::Aabb;
use rowcast_render::View;

/// Of a circle.
const SIDES: usize = 48;

pub struct Lens {
    pub view: View,
    /// It covers the viewport.
    pub painter: Painter,
    to_clip: Mat4,
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub from: Vec3,
    pub way: Vec3,
}

impl Ray {
    pub fn at(self, distance: f32) -> Vec3 {
        self.from + self.way * distance
    }

    /// Where it meets a plane ahead, unless it barely does.
    pub fn on_plane(self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let slope = Some(self.way.dot(normal)).filter(|it| it.abs() > 0.01)?;
        Some((point - self.from).dot(normal) / slope).filter(|it| *it > 0.0).map(|it| self.at(it))
    }
}

/// The points round an axis, the first of them twice.
pub fn circle(centre: Vec3, axis: Vec3, radius: f32) -> impl Iterator<Item = Vec3> + Clone {
    let spoke = axis.any_orthonormal_vector() * radius;
    (0..=SIDES).map(move |it| {
        centre
            + Quat::from_axis_angle(axis, std::f32::consts::TAU * it as f32 / SIDES as f32) * spoke
    })
}

impl Lens {
    pub fn new(view: View, painter: Painter) -> Lens {
        Lens { to_clip: view.to_clip(), view, painter }
    }

    fn clip(&self, point: Vec3) -> Vec4 {
        self.to_clip * (point - self.view.eye).extend(1.0)
    }

    fn on_screen(&self, clip: Vec4) -> Pos2 {
        let rect = self.painter.clip_rect();
        rect.center() + vec2(clip.x, -clip.y) / clip.w * rect.size() / 2.0
    }

    /// None if it is behind the eye.
    pub fn point(&self, point: Vec3) -> Option<Pos2> {
        Some(self.clip(point)).filter(|it| it.z < it.w).map(|it| self.on_screen(it))
    }

    /// As much of it as is in view.
    pub fn segment(&self, ends: [Vec3; 2]) -> Option<[Pos2; 2]> {
        let ([a, b], mut span) = (ends.map(|it| self.clip(it)), [0.0_f32, 1.0]);
        for side in [Vec4::X, Vec4::NEG_X, Vec4::Y, Vec4::NEG_Y, Vec4::NEG_Z] {
            match [a, b].map(|it| it.dot(side + Vec4::W)) {
                [..0.0, ..0.0] => return None,
                [from @ ..0.0, to] => span[0] = span[0].max(from / (from - to)),
                [from, to @ ..0.0] => span[1] = span[1].min(from / (from - to)),
                _ => {}
            }
        }
        (span[0] < span[1]).then(|| span.map(|it| self.on_screen(a.lerp(b, it))))
    }

    pub fn ray(&self, point: Pos2) -> Ray {
        let (rect, frustum) = (self.painter.clip_rect(), self.view.frustum);
        let place = (point - rect.center()) / rect.size() * 2.0;
        Ray {
            from: self.view.eye,
            way: self.view.orientation
                * Vec3::new(place.x * frustum.right, -place.y * frustum.top, -1.0).normalize(),
        }
    }

    /// The metres that so many points cover at a place.
    pub fn metres(&self, points: f32, place: Vec3) -> f32 {
        self.clip(place).w.abs() * 2.0 * self.view.frustum.top * points
            / self.painter.clip_rect().height()
    }

    pub fn line(&self, ends: [Vec3; 2], stroke: impl Into<Stroke>) {
        if let Some(ends) = self.segment(ends) {
            self.painter.line_segment(ends, stroke);
        }
    }

    pub fn path(
        &self,
        points: impl Iterator<Item = Vec3> + Clone,
        stroke: impl Into<Stroke> + Copy,
    ) {
        points.clone().zip(points.skip(1)).for_each(|(from, to)| self.line([from, to], stroke));
    }

    pub fn ball(&self, centre: Vec3, radius: f32, colour: Color32) {
        Vec3::AXES.into_iter().for_each(|it| self.path(circle(centre, it, radius), (1.0, colour)));
    }

    pub fn cuboid(&self, transform: Affine3A, bounds: Aabb, stroke: impl Into<Stroke> + Copy) {
        let corner = |bits: usize| {
            transform.transform_point3(Vec3::select(
                [1, 2, 4].map(|it| bits & it > 0).into(),
                bounds.max,
                bounds.min,
            ))
        };
        for (bits, axis) in
            (0..8).flat_map(|bits| [1, 2, 4].map(|it| (bits, it))).filter(|it| it.0 & it.1 == 0)
        {
            self.line([corner(bits), corner(bits | axis)], stroke);
        }
    }
}
