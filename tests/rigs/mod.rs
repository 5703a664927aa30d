//! Rigs: their files, and their channels as drawn on every backend.

mod corrections;
mod files;
mod outside;
mod projections;
pub mod seams;

use crate::fixture::{Folder, sample};
use crate::pictures::gpus;
use crate::pictures::play::weightless;
use glam::{Vec2, Vec3};
use rowcast_assets::{Image, to_linear};
use rowcast_host::{Canvas, Display, Session, Sight};
use rowcast_render::Gpu;
use rowcast_rig::{Rig, RigFile};
use rowcast_tables::rows::DisplayPattern;
use std::path::Path;
use std::sync::Arc;

pub fn sample_rig(name: &str) -> String {
    sample(&format!("rigs/{name}.toml"))
}

impl Folder {
    /// Writes a file beside the game, and gives its path.
    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        std::fs::write(self.beside(name), bytes).unwrap();
        self.beside(name)
    }
}

#[track_caller]
fn read(path: &str) -> Rig {
    RigFile::new(Path::new(path), None).read().unwrap_or_else(|problems| panic!("{problems}"))
}

/// A rig of one channel, 64 pixels a side unless it says otherwise.
fn channel(settings: &str) -> String {
    let size = if settings.contains("size") { "" } else { "size = [64, 64]\n" };
    format!("[[channel]]\nname = 'it'\n{size}{settings}\n")
}

/// For each backend, the picture of each channel.
fn drawn(rig: Rig, session: &mut Session) -> Vec<Vec<Image>> {
    let rig = Arc::new(rig);
    session.display = Display::of_rig(rig.clone());
    session.lay_out([1; 2]).unwrap();
    let info = &session.world.info;
    let sight = Sight::Game(info, session.world.assets(), session.interface.picture(info));
    gpus().iter().map(|gpu| Canvas::channels(gpu, &rig, None, sight).unwrap()).collect()
}

fn patterned(rig: Rig, pattern: DisplayPattern) -> Vec<Vec<Image>> {
    let (rig, sight) = (Arc::new(rig), Sight::Pattern(pattern));
    gpus().iter().map(|gpu: &Gpu| Canvas::channels(gpu, &rig, None, sight).unwrap()).collect()
}

/// A black world with the eye at its origin, and a red cube round a point.
fn marked(point: Vec3) -> Folder {
    let side = point.length() / 10.0;
    let Vec3 { x, y, z } = point - Vec3::Y * side / 2.0;
    weightless().blocks(
        "x,y,z,width,height,depth,material",
        &[format!("{x},{y},{z},{side},{side},{side},red")],
    )
}

/// The way so many degrees to the right, and up.
fn towards(yaw: f32, pitch: f32) -> Vec3 {
    let (yaw, pitch) = (yaw.to_radians(), pitch.to_radians());
    Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), -yaw.cos() * pitch.cos())
}

/// The middle of all that is red, in pixels from the upper left.
fn red_spot(image: &Image) -> Option<Vec2> {
    let places = (0..)
        .zip(&image.pixels)
        .map(|(at, it)| (Vec2::new((at % image.width) as f32, (at / image.width) as f32), it));
    let weighted = places.map(|(at, it)| {
        (at + 0.5).extend(1.0) * to_linear(f32::from(it[0].saturating_sub(it[1])) / 255.0)
    });
    Some(weighted.sum::<Vec3>()).filter(|it| it.z > 0.5).map(|it| it.truncate() / it.z)
}

/// At a place in pixels from the upper left, blended between the nearest four.
fn light_at(image: &Image, place: Vec2) -> Vec3 {
    let last = Vec2::new(image.width as f32, image.height as f32) - 1.0;
    let place = (place - 0.5).clamp(Vec2::ZERO, last);
    let [a, b, c, d] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| {
        let at = (place + step).min(last).as_uvec2();
        glam::U8Vec4::from(image.pixel(at.x, at.y))
            .truncate()
            .as_vec3()
            .map(|it| to_linear(it / 255.0))
    });
    a.lerp(b, place.x.fract()).lerp(c.lerp(d, place.x.fract()), place.y.fract())
}

/// A PFM warp of 5 by 5, from how far each point is along its row and through the rows.
fn pfm(is_little: bool, value: impl Fn(Vec2) -> Vec2) -> Vec<u8> {
    let values = (0..25).map(|it| value(Vec2::new((it % 5) as f32, (it / 5) as f32) / 4.0));
    let numbers = values.flat_map(|it| [it.x, it.y, f32::NAN]);
    let bytes = numbers.flat_map(|it| if is_little { it.to_le_bytes() } else { it.to_be_bytes() });
    format!("PF\n5 5\n{}\n", if is_little { -1 } else { 1 }).bytes().chain(bytes).collect()
}

/// SGCT's file for one window of 64 by 64 with one viewport.
fn sgct(root: &str, window: &str, viewport: &str) -> String {
    format!(
        r#"{{"version": 1, {root} "nodes": [{{"address": "10.9.9.9", "port": 1, "windows": [
           {{{window} "size": {{"x": 64, "y": 64}}, "viewports": [{{{viewport}}}]}}]}}]}}"#
    )
}

const PLANAR: &str =
    r#""projection": {"type": "PlanarProjection", "fov": {"hfov": 90, "vfov": 90}}"#;

/// MPCDI's XML for one region of 64 by 64 that sees 90 degrees.
fn mpcdi(profile: &str, region: &str, files: &str) -> String {
    let sides = "<leftAngle>-45</leftAngle><rightAngle>45</rightAngle><downAngle>-45</downAngle><upAngle>45</upAngle>";
    format!(
        "\u{feff}<MPCDI Profile='{profile}'><display><buffer>
         <region id='it' {region} XResolution='64' yresolution='64'><frustum>{sides}</frustum></region>
         </buffer></display><files><fileset region='it'>{files}</fileset></files></MPCDI>"
    )
}
