//! A level's sky, fog and tone. Colours are in linear light.

use glam::{Vec3, Vec4};
use rowcast_assets::{Daylight, Texture, linear_colour};
use rowcast_tables::Content;
use rowcast_tables::rows::{self, SkyTone};

#[derive(Clone, Debug)]
pub struct Sky {
    /// The zenith, the horizon and the ground.
    pub colours: [Vec3; 3],
    /// What shows behind everything, if that is not the sky that is reflected.
    pub backdrop: Option<Vec3>,
    pub daylight: Daylight,
    /// In degrees.
    pub sun_size: f32,
    pub image: Option<Texture>,
    pub image_yaw: f32,
    /// Its colour, and how often a metre of it halves what is behind.
    pub fog: Vec4,
    pub fog_start: f32,
    pub exposure: f32,
    pub tone: SkyTone,
}

impl Sky {
    /// With no sun's disc, image or fog.
    pub fn clear(colours: [Vec3; 3], daylight: Daylight) -> Sky {
        let (backdrop, sun_size, image, image_yaw, fog, fog_start) = Default::default();
        Sky {
            colours,
            backdrop,
            daylight,
            sun_size,
            image,
            image_yaw,
            fog,
            fog_start,
            exposure: 1.0,
            tone: SkyTone::None,
        }
    }

    pub fn of_row(content: &Content, row: &rows::Sky) -> Sky {
        let colours = [row.zenith, row.horizon, row.ground].map(|it| linear_colour(it).truncate());
        let fog = linear_colour(row.fog_colour.unwrap_or(row.horizon));
        let is_plain = colours.iter().all(|it| *it == colours[0])
            && (row.sun_size, row.exposure, row.tone) == (0.0, 1.0, SkyTone::None)
            && (row.image, row.fog_distance) == (None, None);
        Sky {
            colours,
            backdrop: is_plain.then_some(colours[0]),
            daylight: Daylight::of_row(row),
            sun_size: row.sun_size,
            image: row.image.map(|it| Texture::of_row(content, it)),
            image_yaw: row.image_yaw,
            fog: fog.with_w(row.fog_distance.map_or(0.0, f32::recip)),
            fog_start: row.fog_start,
            exposure: row.exposure,
            tone: row.tone,
        }
    }
}
