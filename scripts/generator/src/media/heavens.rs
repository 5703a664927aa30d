//! Orbit's planets, asteroids, stars and sprites. A planet has a radius of 1.

use super::glb::{Finish, Glb};
use super::mesh::{Mesh, globe};
use super::noise::{cloudy, white};
use glam::{Vec2, Vec3};
use rowcast_assets::Image;
use rowcast_tables::Problem;

fn way(at: i32, seed: u32) -> Vec3 {
    let tries = (0..)
        .map(|it| Vec3::from([0, 1, 2].map(|axis| white(at, it * 3 + axis, seed) * 2.0 - 1.0)));
    tries
        .filter(|it| (0.1..1.0).contains(&it.length()))
        .find_map(Vec3::try_normalize)
        .unwrap_or(Vec3::X)
}

/// From about -1 to 1, over a ball.
fn land(at: Vec3, seed: u32) -> f32 {
    let wave = |it: i32| libm::sinf(way(it, seed).dot(at) * (2.5 + it as f32) + it as f32);
    (0..5).map(wave).sum::<f32>() / 3.0
}

/// Its facets take the finishes in turn, from its lowlands to its highlands.
pub fn planet(seed: u32, finishes: [Finish; 3]) -> Vec<u8> {
    let band = |[a, b, c]: &[Vec3; 3]| {
        [-0.15, 0.4].iter().filter(|&&it| land((a + b + c) / 3.0, seed) > it).count()
    };
    let bands = ["low", "middle", "high"].into_iter().zip(finishes).enumerate();
    let glb = bands.fold(Glb::default(), |glb, (at, (name, finish))| {
        glb.node(
            name,
            globe(7).filter(|it| band(it) == at).fold(Mesh::default(), Mesh::facet),
            finish,
        )
    });
    glb.bytes()
}

/// Loose plates over a glowing heart.
pub fn cracked() -> Vec<u8> {
    let plate = |corners @ [a, b, c]: [Vec3; 3]| corners.map(|it| it.lerp((a + b + c) / 3.0, 0.13));
    let plates = globe(3).map(plate).fold(Mesh::default(), Mesh::facet);
    let glb = Glb::default().node("plates", plates, Finish::Paint([0.2, 0.14, 0.13]));
    glb.node("heart", Mesh::default().ball([0.0; 3], [0.96; 3]), Finish::Glow([1.0, 0.22, 0.02]))
        .bytes()
}

/// About its middle, and 1.2 m high.
pub fn crystal() -> Vec<u8> {
    let half = |is_left: bool| {
        globe(1).filter(move |[a, b, c]| ((a + b + c).element_product() < 0.0) == is_left)
    };
    let mesh = |is_left| {
        half(is_left).fold(Mesh::default(), |mesh, it| {
            mesh.facet(it.map(|it| it * Vec3::new(0.4, 0.6, 0.4)))
        })
    };
    let glb = Glb::default().node("bright", mesh(true), Finish::Glow([1.0, 0.85, 0.25]));
    glb.node("dull", mesh(false), Finish::Glow([0.9, 0.45, 0.05])).bytes()
}

pub fn asteroid(seed: u32) -> Vec<u8> {
    let lumpy = |it: Vec3| it * (0.85 + 0.3 * land(it, seed)) * Vec3::new(1.15, 0.85, 1.0);
    let mesh = globe(3).fold(Mesh::default(), |mesh, it| mesh.facet(it.map(lumpy)));
    Glb::default().node("asteroid", mesh, Finish::Paint([0.2, 0.14, 0.13])).bytes()
}

/// All round, 100 m away.
pub fn stars() -> Vec<u8> {
    let tints =
        [("white", [0.9, 0.9, 1.0]), ("blue", [0.2, 0.3, 0.7]), ("amber", [0.6, 0.35, 0.15])];
    let glb = (70..).zip(tints).fold(Glb::default(), |glb, (seed, (name, colour))| {
        let mesh = (0..1200).fold(Mesh::default(), |mesh, at| {
            let (out, size) = (way(at, seed), 0.07 + 0.13 * white(at, -1, seed).powi(4));
            let (right, up) = out.any_orthonormal_pair();
            mesh.facet(
                [up, right * 0.87 - up / 2.0, -right * 0.87 - up / 2.0]
                    .map(|it| out * 100.0 + it * size),
            )
        });
        glb.node(name, mesh, Finish::Glow(colour))
    });
    glb.bytes()
}

/// A panorama.
pub fn nebula() -> Result<Vec<u8>, Problem> {
    let image = Image::painted([1024, 512], |x, y| {
        let (u, v) = (x as f32 / 1024.0, y as f32 / 1024.0);
        let belt = (1.0 - (v * 4.0 - 1.0).abs()).powi(2);
        let [violet, teal] = [80, 90].map(|it| (cloudy(u, v, 14, it) * 2.2 + 0.25).max(0.0) * belt);
        let colour = Vec3::new(7.0, 8.0, 22.0)
            + Vec3::new(52.0, 14.0, 62.0) * violet
            + Vec3::new(0.0, 30.0, 44.0) * teal;
        colour.round().extend(255.0).to_array().map(|it| it as u8)
    });
    image.to_png()
}

/// White, with an alpha that follows from the place, from -1 to 1 each way.
fn sprite(side: u32, alpha: impl Fn(Vec2) -> f32) -> Result<Vec<u8>, Problem> {
    let place = |x, y| (Vec2::new(x as f32, y as f32) + 0.5) / side as f32 * 2.0 - 1.0;
    Image::painted([side; 2], |x, y| [255, 255, 255, (alpha(place(x, y)) * 255.0) as u8]).to_png()
}

pub fn ring() -> Result<Vec<u8>, Problem> {
    sprite(512, |it| {
        let within = 0.99 - it.length();
        (1.0 - within.abs() * 200.0).max(0.0)
            + f32::from(within > 0.0) * 0.22 * (1.0 - within * 5.0).max(0.0).powi(2)
    })
}

pub fn swirl() -> Result<Vec<u8>, Problem> {
    sprite(256, |it| {
        let (reach, arms) =
            (it.length(), libm::sinf(3.0 * libm::atan2f(it.y, it.x) + 11.0 * it.length()));
        (0.55 + 0.45 * arms)
            * ((reach - 0.18) * 9.0).clamp(0.0, 1.0)
            * (1.0 - reach).max(0.0).powi(2)
            * 1.8
    })
}
