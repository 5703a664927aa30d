//! The study's scenes as games. In each the eye floats at the origin, and there are no shadows and
//! no smoothing.

use super::asteroids::Obj;
use crate::Result;
use crate::games::sheet;
use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};
use rowcast_assets::{Image, normal_texel, orientation};

pub const SIZE: [u32; 2] = [1280, 720];
const FIELD_OF_VIEW: f32 = 60.0;

const ASTEROIDS: usize = 500;
const KINDS: usize = 5;
/// 1,600 triangles, and 400 once it is decimated.
const RINGS: u32 = 20;

const LIGHTS: [usize; 2] = [11, 7];
/// In metres: between two lights, their range, and from the eye to them and to the wall.
const SPACING: f32 = 3.0;
const RANGE: f32 = 4.2;
const DEPTHS: [f32; 2] = [13.0, 15.0];

pub type Files = Vec<(String, Vec<u8>)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Merged,
    /// Merged from asteroids with a quarter of the triangles.
    Decimated,
    Instanced,
    /// Instanced, with levels of detail.
    Simplified,
}

fn table(name: &str, csv: impl Into<String>) -> (String, Vec<u8>) {
    (format!("tables/{name}.csv"), csv.into().into_bytes())
}

/// `quality` is its lighting and its `lod_error`.
fn setting(quality: &str, sunlight: f32) -> Files {
    let sky = format!(
        "key,zenith,horizon,ground,sun_size,sun_yaw,sun_pitch,sun_strength,ambient_above,ambient_below\n\
         day,#000,#000,#000,0,140,30,{sunlight},#334,#222"
    );
    vec![
        table("db_actor", "key,eye_height\nplayer,0"),
        table("db_setting", format!("field_of_view\n{FIELD_OF_VIEW}")),
        table("db_quality", format!("key,shadow_size,lighting,lod_error\nmedium,0,{quality}")),
        table("db_sky", sky),
        table("media_model", "key,file\n*,*.obj"),
    ]
}

fn models() -> impl Iterator<Item = (String, Vec<u8>)> {
    (0..KINDS).map(|it| (format!("media/rock_{it}.obj"), Obj::of_one(it, RINGS).into_bytes()))
}

/// Each is a place, a yaw and a scale.
fn scenery(rocks: &[(Vec3, f32, f32)], material: &str) -> (String, Vec<u8>) {
    let row = |at: usize| {
        let (Vec3 { x, y, z }, yaw, scale) = rocks[at];
        format!("{at},level,rock_{},{x},{y},{z},{yaw},{scale},none,{material}", at % KINDS)
    };
    table(
        "init_scenery",
        sheet("key,level,model,x,y,z,yaw,scale,collider,material", rocks.len(), row),
    )
}

/// The eye is at the middle of one side of the field, and looks in.
pub fn field(field: Field, scale: usize) -> Files {
    let mut random = Rng::with_seed(9);
    let rocks = Vec::from_iter((0..ASTEROIDS * scale).map(|_| {
        let [x, y, z, yaw, scale] = [(); 5].map(|()| random.f32());
        (
            Vec3::new(x * 120.0 - 60.0, y * 50.0 - 25.0, -10.0 - z * 120.0),
            yaw * 360.0,
            0.5 + 1.5 * scale,
        )
    }));
    let mut files = setting(if field == Field::Simplified { "forward," } else { "forward,0" }, 1.0);
    if matches!(field, Field::Instanced | Field::Simplified) {
        files.extend(models().chain([scenery(&rocks, "plain")]));
        return files;
    }
    let (mut obj, rings) = (Obj::default(), if field == Field::Merged { RINGS } else { RINGS / 2 });
    for (at, &(position, yaw, scale)) in rocks.iter().enumerate() {
        let turn = orientation(yaw, 0.0, 0.0);
        obj.add(
            at % KINDS,
            rings,
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, position),
        );
    }
    let row =
        table("init_scenery", "key,level,model,collider,material\nall,level,field,none,plain");
    files.extend([row, ("media/field.obj".into(), obj.text.into_bytes())]);
    files
}

/// So many across and down, before the eye.
fn grid([across, down]: [usize; 2], spacing: f32, depth: f32) -> impl Iterator<Item = Vec3> {
    let along = move |at: usize, count: usize| (at as f32 - (count - 1) as f32 / 2.0) * spacing;
    (0..across * down)
        .map(move |at| Vec3::new(along(at % across, across), along(at / across, down), -depth))
}

/// A textured wall that fills the picture, with 60 asteroids half sunk in it.
fn wall(material: &str) -> Result<Files> {
    let rocks = Vec::from_iter(
        grid([10, 6], SPACING, DEPTHS[1]).zip(0..).map(|(at, it)| (at, it as f32 * 37.0, 0.9)),
    );
    let wave = |x: u32, y: u32| {
        Quat::from_rotation_z(x as f32 * 0.196) * Vec3::X * 0.4
            + Vec3::Y * (y as f32 * 0.098).sin() * 0.3
    };
    let colours = Image::painted([256; 2], |x, y| [150 + ((x ^ y) & 63) as u8, 170, 160, 255]);
    let normals = Image::painted([256; 2], |x, y| normal_texel(wave(x, y) + Vec3::Z));
    let mut files = vec![
        scenery(&rocks, "stone"),
        table(
            "init_block",
            format!(
                "key,level,y,z,width,height,material\nwall,level,-10,{},34,20,stone",
                -DEPTHS[1] - 0.5
            ),
        ),
        table(
            "db_material",
            format!("key,tile_size,shading,texture,normal_map\nstone,4,{material}"),
        ),
        table("media_image", "key,file\n*,*.png"),
        ("media/colours.png".into(), colours.to_png()?),
        ("media/normals.png".into(), normals.to_png()?),
    ];
    files.extend(models());
    Ok(files)
}

/// With `scale` lights in each place.
pub fn lights(path: &str, is_baked: bool, scale: usize) -> Result<Files> {
    let places = Vec::from_iter(grid(LIGHTS, SPACING, DEPTHS[0])).repeat(scale);
    let light = |at: usize| {
        let (Vec3 { x, y, z }, colour) = (places[at], ["#f84", "#4f8", "#84f", "#fff"][at % 4]);
        format!("{at},level,{x},{y},{z},{RANGE},{colour},2")
    };
    let mut files = [setting(&format!("{path},0"), 0.0), wall("diffuse,colours,")?].concat();
    files.push(table(
        "init_light",
        sheet("key,level,x,y,z,range,colour,strength", places.len(), light),
    ));
    files.push(table("init_level", format!("key,gravity,baked_light\nlevel,0,{is_baked}")));
    Ok(files)
}

/// As if each showed the wall. The asteroids are nearer to the lights, so more reach those.
pub fn lights_on_the_mean_pixel() -> f32 {
    let height = 2.0 * DEPTHS[1] * (FIELD_OF_VIEW / 2.0).to_radians().tan();
    let [across, down] = SIZE.map(|it| it as usize / 8);
    let reaching = |point: Vec3| {
        grid(LIGHTS, SPACING, DEPTHS[0]).filter(|it| it.distance(point) < RANGE).count()
    };
    grid([across, down], height / down as f32, DEPTHS[1]).map(reaching).sum::<usize>() as f32
        / (across * down) as f32
}

/// Under the sun. `specular` has only a colour, and `metallic` has a normal map too.
pub fn material(shading: &str) -> Result<Files> {
    let maps = match shading {
        "specular" => ",",
        "metallic" => "colours,normals",
        _ => "colours,",
    };
    Ok([setting("forward,0", 1.0), wall(&format!("{shading},{maps}"))?].concat())
}
