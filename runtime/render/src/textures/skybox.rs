//! The six faces of a skybox, from a cross, a strip or a panorama.

use glam::{Vec2, Vec3};
use rowcast_assets::Image;
use std::f32::consts::{PI, TAU};

/// Right, left, up, down, front and back; none is longer than `longest`, once it is halved.
pub fn faces(image: Image, longest: u32) -> [Image; 6] {
    let [width, height] = [image.width, image.height];
    let is_tall_cross = 4 * width == 3 * height;
    let cells = match () {
        () if width == 6 * height => Some((height, [0, 1, 2, 3, 4, 5].map(|it| (it, 0)))),
        () if height == 6 * width => Some((width, [0, 1, 2, 3, 4, 5].map(|it| (0, it)))),
        () if 3 * width == 4 * height => {
            Some((width / 4, [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1)]))
        }
        () if is_tall_cross => Some((width / 3, [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (1, 3)])),
        () => None,
    };
    if let Some((side, cells)) = cells {
        return cells.map(|(across, down)| {
            // A tall cross has the back upside down.
            let own = |at: u32| if is_tall_cross && down == 3 { side - 1 - at } else { at };
            Image::painted([side; 2], |x, y| {
                image.pixel(across * side + own(x), down * side + own(y))
            })
        });
    }
    let image = image.shrunk(longest.saturating_mul(4));
    let side = image.width.div_ceil(4).min(image.height);
    let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
    [(x, -z, -y), (-x, z, -y), (y, x, z), (-y, x, -z), (z, x, -y), (-z, -x, -y)].map(
        |(out, right, down)| {
            Image::painted([side; 2], |x, y| {
                let at = (Vec2::new(x as f32, y as f32) + 0.5) / side as f32 * 2.0 - 1.0;
                let way = (out + right * at.x + down * at.y).normalize();
                let uv = Vec2::new(0.5 + way.x.atan2(way.z) / TAU, way.y.acos() / PI);
                (image.blended_at(uv, false) * 255.0 + 0.5).to_array().map(|it| it as u8)
            })
        },
    )
}
