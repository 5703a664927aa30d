//! The five scenes, as one list of things for both sides: rows for Rowcast, and a file for Bevy.

use crate::Result;
use crate::games::{self, Games};
use glam::Vec3;
use rowcast_assets::chance;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const NAMES: [&str; 5] = ["empty", "cubes", "moving", "lights", "foxes"];

/// No player can roll, so this turns the body whose eyes the view is.
const TURNING: &str = r#"
on("tick", function()
	local half = RATE * (info_clock.tick + 1) / 120
	local sine, cosine = math.sin(half), math.cos(half)
	for _, body in info_body do
		body.tilt_x, body.tilt_y = sine * cosine, sine * sine
		body.tilt_z, body.tilt_w = sine * cosine, cosine * cosine
	end
end)"#;

#[derive(Clone, Copy)]
enum Thing {
    /// It faces the origin; or else it is there, and turns by so many radians a second about Z and X.
    Camera(Vec3, f32),
    /// It shines this way.
    Sun(Vec3),
    /// With its side.
    Floor(f32),
    /// With the seconds in which it goes round that place; 0 if it stands there.
    Cube(Vec3, f32),
    /// With its range.
    Lamp(Vec3, f32),
    /// The number of the clip that figures play.
    Clip(usize),
    /// With its scale.
    Figure(Vec3, f32),
}

/// A model that runs.
pub struct Runner {
    bytes: Vec<u8>,
    clip: &'static str,
    scale: f32,
}

impl Runner {
    /// The Fox of the outside data, or else Outpost's guard.
    pub fn find() -> Result<Runner> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let data = std::env::var_os("ROWCAST_TEST_DATA")
            .map_or(root.join("../shared/data"), PathBuf::from);
        if let Ok(bytes) = std::fs::read(data.join("gltf/Fox/glTF-Binary/Fox.glb")) {
            return Ok(Runner { bytes, clip: "Run", scale: 0.01 });
        }
        eprintln!("there is no Fox.glb, so Outpost's guard runs in its place");
        let bytes = std::fs::read(root.join("content/outpost/media/models/guard.glb"))?;
        Ok(Runner { bytes, clip: "run", scale: 1.0 })
    }

    fn clip_number(&self) -> Result<usize> {
        let text = self.bytes.get(20..).ok_or("the model is cut short")?;
        let mut values =
            serde_json::Deserializer::from_slice(text).into_iter::<serde_json::Value>();
        let json = values.next().ok_or("the model is empty")??;
        let mut clips = json["animations"].as_array().into_iter().flatten();
        Ok(clips.position(|it| it["name"] == self.clip).ok_or("the model lacks its clip")?)
    }
}

/// So many places each way, about the origin.
fn grid([across, along]: [usize; 2], gap: [f32; 2]) -> impl Iterator<Item = [f32; 2]> {
    let at =
        |number: usize, count: usize, gap: f32| (number as f32 - (count - 1) as f32 / 2.0) * gap;
    (0..across * along)
        .map(move |it| [at(it % across, across, gap[0]), at(it / across, along, gap[1])])
}

fn things(name: &str, runner: &Runner) -> Result<Vec<Thing>> {
    use Thing::{Camera, Clip, Cube, Figure, Floor, Lamp, Sun};
    let (from, sun) = (|x, y, z| Camera(Vec3::new(x, y, z), 0.0), Sun(Vec3::new(0.0, -1.0, -1.0)));
    Ok(match name {
        "empty" => vec![from(-2.5, 4.5, 9.0), sun, Floor(10.0), Cube(Vec3::Y / 2.0, 0.0)],
        "cubes" => {
            let cubes = crate::cubes::fibonacci_sphere(1).into_iter().map(|it| Cube(it, 0.0));
            [Camera(Vec3::ZERO, crate::cubes::RADIANS_A_FRAME * 60.0), sun]
                .into_iter()
                .chain(cubes)
                .collect()
        }
        "moving" => {
            let cube = |(at, [x, y]): (u32, [f32; 2])| {
                Cube(Vec3::new(x, y, 0.0), 2.0 + (at % 13) as f32 / 4.0)
            };
            [from(0.0, 0.0, 260.0), sun]
                .into_iter()
                .chain((0..).zip(grid([100; 2], [2.0; 2])).map(cube))
                .collect()
        }
        "lights" => {
            let cubes = grid([20; 2], [3.0; 2]).map(|[x, z]| Cube(Vec3::new(x, 0.5, z), 0.0));
            let lamps = grid([11, 7], [60.0 / 11.0, 60.0 / 7.0])
                .map(|[x, z]| Lamp(Vec3::new(x, 2.0, z), 6.0));
            [from(0.0, 30.0, 45.0), Floor(60.0)].into_iter().chain(cubes).chain(lamps).collect()
        }
        _ => {
            let figures =
                grid([20, 10], [2.0; 2]).map(|[x, z]| Figure(Vec3::new(x, 0.0, z), runner.scale));
            [from(0.0, 18.0, 30.0), sun, Floor(44.0), Clip(runner.clip_number()?)]
                .into_iter()
                .chain(figures)
                .collect()
        }
    })
}

/// Each line goes to a table, under a header.
fn lines(key: &str, thing: Thing, runner: &Runner) -> Vec<(&'static str, &'static str, String)> {
    let scenery = |model: &str, material: &str, Vec3 { x, y, z }: Vec3, scale: f32| {
        let line = format!("{key},level,{model},{material},none,{x},{y},{z},{scale}");
        ("init_scenery", "key,level,model,material,collider,x,y,z,scale", line)
    };
    let level = |camera: &str| {
        ("init_level", "key,gravity,sky,camera,camera_marker", format!("level,0,plain,{camera}"))
    };
    match thing {
        Thing::Camera(Vec3::ZERO, _) => vec![level("first_person,")],
        Thing::Camera(eye @ Vec3 { x, y, z }, _) => {
            let [yaw, pitch] = rowcast_assets::bearing(-eye);
            vec![
                level("fixed,eye"),
                (
                    "init_marker",
                    "key,level,x,y,z,yaw,pitch",
                    format!("eye,level,{x},{y},{z},{yaw},{pitch}"),
                ),
                ("init_start", "key,level,z", "start,level,1000".into()),
            ]
        }
        Thing::Sun(_) => Vec::new(),
        Thing::Floor(side) => vec![scenery("floor", "ground", Vec3::ZERO, side)],
        Thing::Cube(place, 0.0) => vec![scenery("cube", "paint", place, 1.0)],
        Thing::Cube(place, seconds) => {
            let header = "key,level,scenery,pivot_x,turn_z,seconds,starts,trip";
            let mover =
                ("init_mover", header, format!("{key},level,{key},-0.5,360,{seconds},level,loop"));
            vec![scenery("cube", "paint", place + Vec3::X / 2.0, 1.0), mover]
        }
        Thing::Lamp(Vec3 { x, y, z }, range) => vec![(
            "init_light",
            "key,level,x,y,z,range",
            format!("{key},level,{x},{y},{z},{range}"),
        )],
        Thing::Clip(_) => vec![
            ("media_model", "key,file", "figure,figure.glb".into()),
            (
                "db_animation",
                "key,model,clip,staggered",
                format!("run,figure,{},true", runner.clip),
            ),
        ],
        Thing::Figure(place, scale) => vec![scenery("figure", "", place, scale)],
    }
}

fn record(key: &str, thing: Thing) -> [f32; 6] {
    let (kind, Vec3 { x, y, z }, [first, second]) = match thing {
        Thing::Camera(place, rate) => (0.0, place, [rate, 0.0]),
        Thing::Sun(way) => (1.0, way, [0.0; 2]),
        Thing::Floor(side) => (2.0, Vec3::ZERO, [side, 0.0]),
        Thing::Cube(place, seconds) => (3.0, place, [seconds, 0.0]),
        Thing::Lamp(place, range) => (4.0, place, [range, 0.0]),
        Thing::Clip(number) => (5.0, Vec3::ZERO, [number as f32, 0.0]),
        // That is where Rowcast starts its clip.
        Thing::Figure(place, scale) => (6.0, place, [scale, chance::part(chance::of_key(key))]),
    };
    [kind, x, y, z, first, second]
}

/// Gives a folder with `game.pack` for Rowcast, and `things` and `figure.glb` for Bevy.
pub fn write(games: &Games, name: &str, runner: &Runner) -> Result<PathBuf> {
    let things = things(name, runner)?;
    let sun =
        things.iter().find_map(|it| if let Thing::Sun(way) = it { Some(-*way) } else { None });
    let ([yaw, pitch], strength) =
        (rowcast_assets::bearing(sun.unwrap_or(Vec3::Y)), if sun.is_some() { 0.8 } else { 0.0 });
    // So much ambient light is as bright as Bevy's 0.1.
    let sky = format!(
        "key,zenith,horizon,ground,ambient_above,ambient_below,sun_colour,sun_size,sun_yaw,sun_pitch,sun_strength\n\
         plain,#000,#000,#000,#464646,#464646,#fff,0,{yaw},{pitch},{strength}"
    );
    let mut tables = BTreeMap::from([
        ("db_sky", sky),
        ("db_setting", "field_of_view,frame_cap\n45,0".into()),
        (
            "db_quality",
            "key,shadow_size,antialiasing,lod_error,baked_light\nmedium,0,none,0,false".into(),
        ),
        (
            "db_material",
            "key,colour,shading\npaint,#d09060,metallic\nground,#809880,metallic".into(),
        ),
        ("db_actor", "key,eye_height,righting\nplayer,0,0".into()),
        ("db_screen", "key,shown\nhud,false".into()),
        ("media_model", "key,file\ncube,cube.gltf\nfloor,floor.gltf".into()),
    ]);
    let (mut files, mut records) = (super::meshes::files(), Vec::new());
    for (number, &thing) in things.iter().enumerate() {
        let key = format!("thing_{number}");
        for (table, header, line) in lines(&key, thing, runner) {
            tables.entry(table).or_insert_with(|| header.into()).extend(["\n", &line]);
        }
        records.push(record(&key, thing));
        match thing {
            Thing::Camera(Vec3::ZERO, rate) => files.push((
                "scripts/turn.luau".into(),
                TURNING.replace("RATE", &rate.to_string()).into(),
            )),
            Thing::Clip(_) => files.push(("media/figure.glb".into(), runner.bytes.clone())),
            _ => {}
        }
    }
    files
        .extend(tables.into_iter().map(|(name, text)| (format!("tables/{name}.csv"), text.into())));
    let folder = games.write(&format!("race-{name}"), files)?;
    games::build(&folder, &folder.join("game.pack"))?;
    std::fs::write(folder.join("things"), bytemuck::cast_slice(&records))?;
    std::fs::write(folder.join("figure.glb"), &runner.bytes)?;
    Ok(folder)
}
