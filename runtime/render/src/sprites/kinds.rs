//! What the shader knows of each sprite and each kind of particle, and how far they reach.

use super::Cloud;
use crate::data::Texel;
use glam::{Vec2, Vec3, Vec4};
use rowcast_assets::{Aabb, Lamp, linear_colour};
use rowcast_tables::rows::{Particle, Sprite, SpriteBlend, SpriteFacing};

/// Of a billboard whose row gives none, in frames a second.
const FRAME_RATE: f32 = 12.0;
/// In seconds.
const FOR_EVER: f32 = 1e30;

/// A sprite's picture, as the atlas has it.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub in_atlas: Texel,
    /// Its height over its width, before any halving.
    pub shape: f32,
    pub is_pixelated: bool,
}

pub struct Kind {
    /// The position of its first texel.
    pub first: u32,
    pub count: u32,
    /// Tells it from the others that one event throws.
    pub chance: u64,
    pub is_cutout: bool,
    pub is_flat: bool,
    /// A stream's, or a billboard's frames', in seconds.
    pub period: f64,
    /// A spray's, in seconds.
    pub duration: f64,
    /// About its origin, however it is turned. None is everywhere.
    pub bounds: Option<Aabb>,
    /// The light that it gives at its brightest, and how far that reaches.
    pub lamp: Option<(Vec3, f32)>,
    pub is_particle: bool,
}

impl Kind {
    /// A cloud of particles is one lamp, which fades as the newest of them grows old.
    pub fn lamp_of(&self, cloud: &Cloud) -> Option<Lamp> {
        let ((light, range), [newest, _, least, _]) = (self.lamp?, cloud.times);
        let is_steady = !self.is_particle || cloud.newest > 0 && least == 0.0;
        let left =
            if is_steady { 1.0 } else { 1.0 - newest.max(least).max(0.0) / self.period as f32 };
        (left > 0.0).then(|| {
            Lamp::point(Vec3::from_slice(&cloud.origin), range * cloud.origin[3], light * left)
        })
    }

    /// A billboard, or particles that look like it.
    pub fn new(
        texels: &mut Vec<Texel>,
        sprite: &Sprite,
        sheet: Sheet,
        particle: Option<&Particle>,
    ) -> Kind {
        let [across, down] = [sprite.across, sprite.down].map(|it| it as f32);
        let frames = sprite.frames.map_or(across * down, |it| (it as f32).min(across * down));
        let rate = sprite.frame_rate.unwrap_or(if particle.is_some() { -1.0 } else { FRAME_RATE });
        let size = Vec2::new(
            sprite.width,
            sprite.height.unwrap_or(sprite.width * sheet.shape * across / down),
        );
        let facing = match sprite.facing {
            SpriteFacing::Eye => 0.0,
            SpriteFacing::Upright => 1.0,
            SpriteFacing::Fixed => 2.0,
            SpriteFacing::Flat => 3.0,
            SpriteFacing::Flight => 4.0,
        };
        let tints = particle.map_or([Vec4::ONE; 2], |it| {
            [it.colour, it.end_colour.unwrap_or(it.colour)].map(linear_colour)
        });
        let is_additive = sprite.blend == SpriteBlend::Additive;
        let first = texels.len() as u32;
        texels.extend([
            sheet.in_atlas,
            [across, down, frames, rate],
            [size.x, size.y, sprite.anchor, facing],
        ]);
        texels.extend(tints.map(|it| (it * linear_colour(sprite.colour)).to_array()));
        texels.extend(particle.map_or(STILL, motion));
        texels.push(
            Vec3::from(
                [is_additive, sheet.is_pixelated, is_additive || sprite.unlit].map(f32::from),
            )
            .extend(sprite.nearer)
            .into(),
        );

        let reach = (size * Vec2::new(0.5, sprite.anchor.max(1.0 - sprite.anchor))).length();
        Kind {
            first,
            lamp: sprite.light_range.map(|it| {
                ((tints[0] * linear_colour(sprite.colour)).truncate() * sprite.light_strength, it)
            }),
            is_particle: particle.is_some(),
            chance: 0,
            count: particle.map_or(1, |it| it.count as u32),
            is_cutout: sprite.blend == SpriteBlend::Cutout,
            is_flat: sprite.facing == SpriteFacing::Flat,
            period: particle
                .map_or(if rate > 0.0 { f64::from(frames) / f64::from(rate) } else { 1.0 }, |it| {
                    it.life.into()
                }),
            duration: particle.map_or(0.0, |it| it.duration.into()),
            bounds: particle
                .map_or(Some(Aabb::around([Vec3::ZERO]).grown(reach)), |it| bounds(it, reach)),
        }
    }
}

/// What [`motion`] would give for a billboard.
const STILL: [Texel; 5] =
    [[FOR_EVER, 0.0, 1.0, 0.0], [0.0, 0.0, 1.0, 1.0], [0.0; 4], [0.0, 0.0, 0.0, -1.0], [0.0; 4]];

fn motion(it: &Particle) -> [Texel; 5] {
    [
        [it.life, it.speed, (it.spread / 2.0).to_radians().cos(), it.variety],
        [it.gravity, it.drag, it.size, it.end_size.unwrap_or(it.size)],
        [it.width, it.height, it.depth, it.weather.into()],
        it.wind.extend(it.spin.map_or(-1.0, f32::to_radians)).into(),
        [it.fade_in, it.fade_out, 0.0, 0.0],
    ]
}

/// `reach` is the sprite's own, from its place.
fn bounds(it: &Particle, reach: f32) -> Option<Aabb> {
    let slowed = it.life.min(1.0 / it.drag);
    let fallen = Vec3::NEG_Y * it.gravity * it.life * slowed.min(it.life / 2.0);
    let drifted = it.wind * it.life;
    let radius = Vec3::new(it.width, it.height, it.depth).length() / 2.0
        + it.speed.abs() * slowed
        + reach * it.size.max(it.end_size.unwrap_or(0.0));
    (!it.weather)
        .then(|| Aabb::around([Vec3::ZERO, fallen, drifted, fallen + drifted]).grown(radius))
}
