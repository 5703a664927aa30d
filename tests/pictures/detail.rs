//! The work that is left out: levels of detail, draw distances, batching and occlusion.

use super::{BLACK, BLUE, GREEN, Picture, RED, ahead, pictures, pictures_of, square, studio};
use super::{SIZE, with_model};
use crate::fixture::{Folder, Gltf, png, rowcast, sample};
use glam::Vec3;
use rowcast_render::{Frustum, View};

/// The sample's rock, which is about 2 m across, at the origin.
fn rock(columns: &str, cells: &str) -> Folder {
    let file = |name: &str| std::fs::read(sample(&format!("outpost/media/models/{name}"))).unwrap();
    let folder = studio().with("media/rock.obj", file("rock.obj"));
    folder
        .with("media/desert.mtl", "newmtl stone\nKd 0.6 0.5 0.4")
        .table("media_model", format!("key,file,{columns}\nrock,rock.obj,{cells}"))
        .scenery("model,y", &["rock,-0.5"])
}

/// From so far behind the origin, through a lens that shows 4 m at any distance.
fn from(folder: &Folder, distances: impl Iterator<Item = f32>) -> Vec<Picture> {
    let mut session = folder.session();
    let each = distances.map(|far| {
        let frustum = Frustum::centred(2.0 * (2.0 / far).atan().to_degrees(), SIZE, 0.1);
        pictures_of(&mut session, &View { eye: Vec3::Z * far, frustum, ..ahead() }, SIZE).remove(0)
    });
    each.collect()
}

#[test]
fn simpler_meshes_take_over_with_distance_and_stray_no_more_than_the_quality_allows() {
    let (folder, distances) = (rock("detail", ""), || [2.0, 20.0, 60.0, 400.0].into_iter());
    let simplified = from(&folder, distances());
    let triangles = Vec::from_iter(simplified.iter().map(|it| it.stats.triangles));
    assert!(triangles[0] == 1440 && triangles[2] < 600 && triangles[3] < 100, "{triangles:?}");
    assert_eq!(from(&rock("detail", "1000"), distances())[3].stats.triangles, 1440);

    folder.write("tables/db_quality.csv", "key,shadow_size,lod_error\nmedium,0,0");
    for ((far, whole), simple) in distances().zip(from(&folder, distances())).zip(simplified) {
        assert_eq!(whole.stats.triangles, 1440);
        // Its outline is about 100 pixels long, and a metre is 16.
        let most = 100.0 * 16.0 * far * 0.12f32.to_radians();
        assert!((whole.count(BLACK).abs_diff(simple.count(BLACK)) as f32) < most / 2.0, "{far}");
    }
}

/// Red, and green from 23.9 m on.
fn by_hand() -> Folder {
    let paint = |red, green| square(Gltf::unlit([red, green, 0.0, 1.0]));
    let rows = "key,file,scale,coarser,coarser_error\nfine,fine.glb,2,rough,0.05";
    with_model(with_model(studio(), "fine", &paint(1.0, 0.0)), "rough", &paint(0.0, 1.0))
        .table("media_model.fine", rows)
        .table("media_model.rough", "key,file,scale\nrough,rough.glb,2")
        .scenery("model", &["fine"])
}

#[test]
fn a_coarser_model_fades_in_with_no_pop_and_no_hole() {
    let pictures = from(&by_hand(), (0..40).map(|it| 23.0 + it as f32 / 10.0));
    let greens = Vec::from_iter(pictures.iter().map(|it| it.count(GREEN)));
    assert!(pictures.iter().all(|it| it.count(RED) + it.count(GREEN) == 32 * 32));
    assert_eq!((greens[0], greens[39]), (0, 32 * 32));
    assert!(greens.windows(2).all(|it| (it[0]..=it[0] + 64).contains(&it[1])), "{greens:?}");
}

#[test]
fn a_billboard_is_the_last_level_and_looks_like_its_model_from_each_side() {
    for turn in ["0,0", "130,40", "250,-80"] {
        let [picture, mesh] = ["true,1", "false,1000"].map(|cells| {
            let (yaw, pitch) = turn.split_once(',').unwrap();
            let turned = format!("UPDATE init_scenery SET yaw = {yaw}, pitch = {pitch};");
            from(
                &rock("billboard,detail", cells).with("tables/turn.sql", turned),
                [900.0].into_iter(),
            )
            .remove(0)
        });
        assert_eq!(picture.stats.triangles, 2);
        assert!(
            mesh.count(BLACK) < 3600 && picture.unlike(&mesh, 40) < 0.04,
            "{turn}: {}",
            picture.unlike(&mesh, 40)
        );
    }
}

#[test]
fn things_fade_out_at_their_layers_draw_distance_times_the_qualitys() {
    let folder = studio()
        .table("db_layer", "key,draw_distance\nnear,50")
        .blocks("y,width,height,depth,material,layer", &["-1,2,2,0.001,red,near"]);
    let reds = || {
        Vec::from_iter(from(&folder, [44.0, 47.5, 51.0].into_iter()).iter().map(|it| it.count(RED)))
    };
    assert_eq!(reds(), [1024, 512, 0]);
    folder.write("tables/db_quality.csv", "key,distance_scale\nmedium,2");
    assert_eq!(reds(), [1024; 3]);
}

#[test]
fn what_a_wall_hides_is_left_out_but_not_what_peeps_round_it_or_shows_through_it() {
    let signs = (0..3000).map(|it| format!("sign,{},-{},green", it % 10 - 5, 20 + it / 10));
    let signs = Vec::from_iter(signs.chain(["sign,10.2,-20,blue".into()]));
    let objects = |wall: &str| {
        let folder = with_model(studio(), "sign", &square(Gltf::unlit([1.0; 4])))
            .table("db_material", "key,colour\nglass,#ff000080")
            .scenery("model,x,z,material", &signs)
            .blocks("y,z,width,height,material", &[format!("-2,-4.5,4,4,{wall}")]);
        let picture = pictures(&folder).remove(0);
        picture.assert(48, 32, BLUE);
        picture.stats.objects
    };
    assert_eq!([objects("red"), objects("glass")], [2, 3002]);
}

#[test]
fn a_crowd_loses_its_far_sides_and_its_specks_and_no_pixel_changes() {
    let sides = [Vec3::AXES, Vec3::AXES.map(|it| -it)].concat().into_iter().flat_map(|way| {
        let across = Vec3::new(way.y, way.z, way.x);
        let corners =
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        corners.map(|[x, y]| way + across * x + way.cross(across) * y)
    });
    let cube = Gltf::triangles(sides);
    let mut random = fastrand::Rng::with_seed(1);
    let rows = Vec::from_iter((0..900).map(|at| {
        let [x, y, z, yaw, pitch] = [0; 5].map(|_| random.f32() - 0.5);
        let (z, scale) = (z * 4.0 - 20.0, if at % 3 == 0 { 0.4 } else { 0.05 });
        format!("cube,{},{},{z},{},{},{scale}", x * 30.0, y * 30.0, yaw * 360.0, pitch * 170.0)
    }));
    let [plain, culled] = ["view", "occlusion"].map(|culling| {
        let quality = format!(
            "key,shadow_size,antialiasing,batching,lod_error,culling\nmedium,0,none,false,0,{culling}"
        );
        let folder = with_model(studio(), "cube", &cube).table("db_quality", quality);
        pictures(&folder.scenery("model,x,y,z,yaw,pitch,scale", &rows))
    });
    for (plain, culled) in plain.iter().zip(&culled) {
        assert!(plain.count(BLACK) < 3500 && plain.unlike(culled, 0) == 0.0);
        assert_eq!(plain.stats.triangles, 900 * 12);
        assert!((300 * 6..600 * 6).contains(&culled.stats.triangles), "{}", culled.stats.triangles);
    }
}

#[test]
fn small_things_in_many_colours_and_textures_take_two_draws() {
    let tile = |at: u8| {
        format!("{},{},-4.5,0.5,0.5,paint_{at}", f32::from(at % 8) - 3.5, f32::from(at / 8) - 4.0)
    };
    let mut folder =
        studio().blocks("x,y,z,width,height,material", &Vec::from_iter((0..48).map(tile)));
    let mut materials = String::from("key,colour,texture");
    for at in 0..48u8 {
        materials += &format!(
            "\npaint_{at},#{:02x}80c0,{}",
            255 - at,
            if at < 24 { format!("{at}") } else { String::new() }
        );
        if at < 24 {
            folder.write(
                &format!("media/{at}.png"),
                png(8, 8, |x, _| [at * 10, x as u8 * 30, 200, 255]),
            );
        }
    }
    folder = folder.table("db_material", materials).table("media_image", "key,file\n*,*.png");
    let merged = pictures(&folder);
    folder.write("tables/db_quality.csv", "key,shadow_size,batching\nmedium,0,false");
    for (merged, apart) in merged.iter().zip(pictures(&folder)) {
        assert_eq!((merged.stats.draw_calls, apart.stats.draw_calls), (2, 48));
        assert_eq!((merged.stats.images, merged.unlike(&apart, 2)), (24, 0.0));
    }
}

#[test]
fn a_crowd_gets_billboards_baked_or_not_but_not_if_it_is_dressed_in_glass() {
    let triangles = |sql: &str| {
        let folder = rock("detail", "")
            .table("db_material", "key,colour\nglass,#ff000080")
            .scenery("model,x,y,z", &Vec::from_iter((1..64).map(|it| format!("rock,0,-0.5,{it}"))))
            .table("db_quality", "key,shadow_size,triangle_budget\nmedium,0,200")
            .table("init_start", "key,level,z\nin,room,900")
            .with("tables/change.sql", sql);
        let warns = rowcast(&["check", &folder.path()]).messages.contains("over-budget");
        (from(&folder, [900.0].into_iter())[0].stats.triangles == 2 * 64, warns)
    };
    assert_eq!(triangles(""), (true, false));
    assert_eq!(
        triangles("UPDATE init_level SET baked_light = 1, probe_spacing = 9;"),
        (true, false)
    );
    assert_eq!(triangles("UPDATE init_scenery SET material = 'glass';"), (false, true));
}
