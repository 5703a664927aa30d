//! Lays out the shadow map: a tile for each of the sun's cascades, and one that the nearest spot
//! lights share. Cascades are balls about a point, whatever way a view faces, so that all channels
//! of a rig have the same shadows.

use crate::{DEPTH_FORMAT, Frustum, Gpu, Quality, View};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4};
use rowcast_assets::{Daylight, Lamp};
use wgpu::TextureUsages;

pub const MOST_TILES: usize = 8;
/// Each cascade reaches so many times as far as the one before.
const GROWTH: f32 = 3.0;
/// Round each tile, in texels, for the lift off a surface and the filter.
const MARGIN: f32 = 5.0;
/// The sun's maps see so far before and behind their middles, in metres.
const SUN_DEPTH: f32 = 5000.0;
/// A spot's shadow fades over so many metres before another takes its tile.
const HANDOVER: f32 = 3.0;

/// The end of `Frame` in `shaders/frame.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct ShadowUniforms {
    focus: Vec4,
    to_sun_map: Mat4,
    cascades: [Vec4; 5],
    to_spot_maps: [Mat4; 4],
    spots: [Vec4; 3],
    texel: Vec4,
}

pub struct Tile {
    pub view: View,
    /// In texels.
    pub corner: Vec2,
    pub side: f32,
}

pub struct Shadows {
    pub map: wgpu::TextureView,
    /// This frame's: the cascades, and then the spots.
    pub tiles: Vec<Tile>,
    pub cascades: usize,
    /// Those that may cast shadows, each with its texel; and how many may at once.
    pub spots: Vec<(Lamp, f32)>,
    most_spots: usize,
    columns: usize,
    side: f32,
    reach: f32,
    sun: Quat,
    /// With no matrices.
    numbers: ShadowUniforms,
}

impl Shadows {
    pub fn new(
        gpu: &Gpu,
        quality: &Quality,
        daylight: &Daylight,
        mut spots: Vec<(Lamp, f32)>,
    ) -> Shadows {
        let is_on = quality.shadow_size > 0;
        let cascades = if is_on && daylight.has_shadows && daylight.sun != Vec3::ZERO {
            quality.cascades
        } else {
            0
        };
        spots.retain(|it| {
            is_on && quality.spot_shadows > 0 && it.0.has_shadows && it.0.way != Vec3::ZERO
        });
        let count = cascades + usize::from(!spots.is_empty());
        let columns = count.saturating_sub(1).isqrt() + 1;
        let side = quality.shadow_size.max(64).min(gpu.longest_side() / columns as u32) / 2 * 2;
        let size = [columns, count.div_ceil(columns)]
            .map(|it| if count == 0 { 1 } else { it as u32 * side });
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        Shadows {
            map: gpu.texture(size, DEPTH_FORMAT, usage).create_view(&Default::default()),
            tiles: Vec::with_capacity(MOST_TILES),
            cascades,
            spots,
            most_spots: quality.spot_shadows,
            columns,
            side: side as f32,
            reach: quality.shadow_distance,
            sun: Quat::from_rotation_arc(Vec3::Z, daylight.to_sun),
            numbers: ShadowUniforms::default(),
        }
    }

    fn corner(&self, tile: usize) -> Vec2 {
        Vec2::new((tile % self.columns) as f32, (tile / self.columns) as f32) * self.side
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.map.texture().width() as f32, self.map.texture().height() as f32)
    }

    /// From the world, as seen from `eye`, to a tile's place in the map.
    fn to_map(&self, tile: &Tile, eye: Vec3) -> Mat4 {
        let (half, middle) =
            (tile.side / 2.0 / self.size(), (tile.corner + tile.side / 2.0) / self.size());
        Mat4::from_translation(middle.extend(0.0))
            * Mat4::from_scale(Vec3::new(half.x, -half.y, 1.0))
            * tile.view.to_clip()
            * Mat4::from_translation(eye - tile.view.eye)
    }

    /// Puts the tiles round a point.
    pub fn centre_on(&mut self, focus: Vec3) {
        self.tiles.clear();
        self.numbers = ShadowUniforms {
            focus: focus.extend(self.reach),
            texel: self.size().recip().xyxy(),
            ..Default::default()
        };
        self.add_cascades(focus);
        self.add_spots(focus);
    }

    fn add_cascades(&mut self, focus: Vec3) {
        for at in 0..self.cascades {
            let reach = self.reach / GROWTH.powi((self.cascades - 1 - at) as i32);
            let texel = 2.0 * reach / (self.side - 2.0 * MARGIN);
            // Moving by whole texels keeps the edges of shadows still.
            let own = self.sun.inverse() * focus;
            let eye = self.sun * ((own.xy() / texel).round() * texel).extend(own.z);
            let frustum = Frustum::orthographic(texel * self.side, [1; 2], -SUN_DEPTH);
            let tile = Tile {
                view: View { eye, orientation: self.sun, frustum },
                corner: self.corner(at),
                side: self.side,
            };
            let scale = GROWTH.powi(-(at as i32));
            let [own, first] = [&tile, self.tiles.first().unwrap_or(&tile)]
                .map(|it| self.to_map(it, focus).w_axis);
            let numbers = [reach, scale, own.x - first.x * scale, own.y - first.y * scale, texel];
            self.numbers.cascades.iter_mut().zip(numbers).for_each(|(all, it)| all[at] = it);
            self.tiles.push(tile);
        }
        // What lies beyond them all falls to one that is not there, or to none.
        (self.cascades..4).for_each(|at| self.numbers.cascades[0][at] = f32::MAX);
    }

    fn add_spots(&mut self, focus: Vec3) {
        let far = |(lamp, _): &(Lamp, f32)| {
            (lamp.position + lamp.way * lamp.range / 2.0).distance(focus) - lamp.range / 2.0
        };
        self.spots.sort_unstable_by(|a, b| far(a).total_cmp(&far(b)).then(a.1.total_cmp(&b.1)));
        let limit = self.spots.get(self.most_spots).map_or(f32::MAX, far).min(self.reach);
        for (at, spot @ (lamp, texel)) in
            self.spots.iter().take(self.most_spots).enumerate().filter(|it| far(it.1) < limit)
        {
            let side = self.side / 2.0;
            let tangent =
                (1.0 - lamp.cone.y.powi(2)).sqrt() / lamp.cone.y * side / (side - 2.0 * MARGIN);
            let frustum = Frustum::centred(2.0 * tangent.atan().to_degrees(), [1; 2], 0.1);
            let view = View {
                eye: lamp.position,
                orientation: Quat::from_rotation_arc(Vec3::NEG_Z, lamp.way),
                frustum,
            };
            let corner =
                self.corner(self.cascades) + Vec2::new((at % 2) as f32, (at / 2) as f32) * side;
            self.tiles.push(Tile { view, corner, side });
            let numbers = [*texel, ((limit - far(spot)) / HANDOVER).min(1.0), 2.0 * tangent / side];
            self.numbers.spots.iter_mut().zip(numbers).for_each(|(all, it)| all[at] = it);
        }
    }

    pub fn seen_from(&self, eye: Vec3) -> ShadowUniforms {
        let (mut own, (cascades, spots)) =
            (self.numbers, self.tiles.split_at(self.cascades.min(self.tiles.len())));
        own.focus -= eye.extend(0.0);
        own.to_sun_map = cascades.first().map_or(Mat4::ZERO, |it| self.to_map(it, eye));
        own.to_spot_maps
            .iter_mut()
            .zip(spots)
            .for_each(|(matrix, it)| *matrix = self.to_map(it, eye));
        own
    }
}
