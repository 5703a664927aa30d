//! Pictures whose geometry and colour can be worked out by hand, on every backend.
//!
//! The eye is at the origin and looks along -Z with a field of 90 degrees, so in a picture 64
//! pixels a side, what is 4 m away has 8 pixels to the metre.

mod animation;
mod baked;
mod detail;
mod layers;
mod lights;
mod materials;
pub mod play;
pub mod showcase;
mod sprites;
mod surfaces;

use crate::fixture::{Folder, Gltf, png};
use glam::{Quat, Vec3};
use rowcast_assets::Image;
use rowcast_host::{Canvas, Screen, Session};
use rowcast_render::{DrawStats, Frustum, Gpu, Memory, View};
use serde_json::json;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use wgpu::Backends;

const SIZE: [u32; 2] = [64, 64];
const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// On Linux both Vulkan and GL must be there, unless `WGPU_BACKEND` names one: NVIDIA's driver can
/// refuse GL to a process that has opened Vulkan. A GL context serves one thread at a time.
pub fn gpus() -> MutexGuard<'static, Vec<Gpu>> {
    static GPUS: LazyLock<Mutex<Vec<Gpu>>> = LazyLock::new(|| {
        let open = |&backends: &Backends| {
            let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor });
            Gpu::open(&instance, None).unwrap_or_else(|problem| panic!("{backends:?}: {problem}"))
        };
        let linux = [Backends::VULKAN, Backends::GL];
        let backends = if cfg!(target_os = "linux") { &linux[..] } else { &[Backends::all()] };
        let backends = Backends::from_env().map_or(backends.to_vec(), |chosen| vec![chosen]);
        Mutex::new(backends.iter().map(open).collect())
    });
    GPUS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A level with a black sky, no shadows and no smoothing, and unlit materials named for their
/// colours.
pub fn studio() -> Folder {
    let materials =
        "key,colour,shading\nred,#f00,unlit\ngreen,#0f0,unlit\nblue,#00f,unlit\nwhite,#fff,";
    Folder::level()
        .table("db_sky", "key,zenith,horizon,ground,sun_size\nday,#000,#000,#000,0")
        .table("db_material.studio", materials)
        .table("db_quality", "key,shadow_size\nmedium,0")
}

fn ahead() -> View {
    View {
        eye: Vec3::ZERO,
        orientation: Quat::IDENTITY,
        frustum: Frustum::centred(90.0, SIZE, 0.1),
    }
}

struct Picture {
    image: Image,
    stats: DrawStats,
    memory: Memory,
    adapter: String,
}

impl Picture {
    fn is(&self, x: u32, y: u32, colour: [u8; 3]) -> bool {
        self.image.pixel(x, y).into_iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 2)
    }

    #[track_caller]
    fn assert(&self, x: u32, y: u32, colour: [u8; 3]) {
        self.assert_near(x, y, colour, 2);
    }

    #[track_caller]
    fn assert_near(&self, x: u32, y: u32, colour: [u8; 3], within: u8) {
        let found = self.image.pixel(x, y);
        let is_near = found.into_iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= within);
        assert!(is_near, "{found:?} at {x}, {y} is not {colour:?} on {}", self.adapter);
    }

    fn unlike(&self, other: &Picture, within: u8) -> f32 {
        unlike(&self.image.pixels, &other.image.pixels, within)
    }

    /// The pixels of one colour must be exactly this rectangle.
    #[track_caller]
    fn assert_area(&self, colour: [u8; 3], xs: std::ops::Range<u32>, ys: std::ops::Range<u32>) {
        for (x, y) in (0..SIZE[0] * SIZE[1]).map(|at| (at % SIZE[0], at / SIZE[0])) {
            let is_inside = xs.contains(&x) && ys.contains(&y);
            assert_eq!(self.is(x, y, colour), is_inside, "at {x}, {y} on {}", self.adapter);
        }
    }

    fn count(&self, colour: [u8; 3]) -> usize {
        (0..SIZE[0] * SIZE[1]).filter(|at| self.is(at % SIZE[0], at / SIZE[0], colour)).count()
    }
}

fn pictures_of(session: &mut Session, view: &View, size: [u32; 2]) -> Vec<Picture> {
    session.show(1.0, &mut ()).unwrap();
    let draw = |gpu: &Gpu| {
        let mut canvas = Canvas::new(gpu, size).unwrap();
        let (painter, target) = canvas.begin().unwrap().unwrap();
        let stats =
            painter.paint(&session.world.info, session.world.assets(), view, target).unwrap();
        let memory = painter.renderer.memory(painter.scene().unwrap());
        Picture { image: canvas.read().unwrap(), stats, memory, adapter: gpu.name() }
    };
    gpus().iter().map(draw).collect()
}

fn pictures(folder: &Folder) -> Vec<Picture> {
    pictures_of(&mut folder.session(), &ahead(), SIZE)
}

fn with_model(folder: Folder, name: &str, model: &Gltf) -> Folder {
    let folder = folder.with(&format!("media/{name}.glb"), model.bytes());
    folder.table(&format!("media_model.{name}"), format!("key,file\n{name},{name}.glb"))
}

fn square(material: serde_json::Value) -> Gltf {
    Gltf::squares(json!([{ "mesh": 0 }]), json!([material]))
}

/// Red and green above, blue and white below.
fn quarters() -> Vec<u8> {
    png(16, 16, |x, y| {
        let [red, green, blue] = [RED, GREEN, BLUE, WHITE][(y / 8 * 2 + x / 8) as usize];
        [red, green, blue, 255]
    })
}

/// The share of pixels that differ by more than this, of 255.
pub fn unlike(a: &[[u8; 4]], b: &[[u8; 4]], within: u8) -> f32 {
    let differs =
        |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > within);
    a.iter().zip(b).filter(differs).count() as f32 / b.len() as f32
}

/// Or by more than rounding.
fn difference(a: impl Iterator<Item = [u8; 4]>, b: &[[u8; 4]]) -> f32 {
    unlike(&Vec::from_iter(a), b, 6)
}

/// How this much light shows.
fn grey(light: f32) -> [u8; 3] {
    [rowcast_assets::light_texel(glam::Vec4::splat(light))[0]; 3]
}

/// After this many ticks.
fn pictures_at(folder: &Folder, ticks: usize) -> Vec<Picture> {
    let mut session = folder.session();
    (0..ticks).for_each(|_| session.tick().unwrap());
    pictures_of(&mut session, &ahead(), SIZE)
}
