//! Layers and insets, and what lies over a whole picture: skybox, fog, tone, smoothing and scale.

use super::lights::PATHS;
use super::play::{own_pictures, weightless};
use super::{BLACK, BLUE, GREEN, RED, SIZE, WHITE, ahead, grey, pictures, pictures_of, studio};
use crate::fixture::png;
use glam::Vec3;
use rowcast_assets::orientation;
use rowcast_render::View;

const SLAB: &str = "x,y,z,width,height,depth,material,layer";

#[test]
fn a_higher_layer_is_drawn_over_a_lower_however_far_its_things_are() {
    let rows = [
        "0,-1,-1,2,2,0.001,blue,background",
        "0,-2,-4,4,4,0.001,green,world",
        "0,-10,-40,20,20,0.001,red,foreground",
    ];
    let folder = studio().blocks(SLAB, &rows);
    for quality in ["forward,none", "deferred,none", "forward,msaa"] {
        folder
            .write("tables/db_quality.csv", format!("key,lighting,antialiasing\nmedium,{quality}"));
        for picture in pictures(&folder) {
            picture.assert_area(RED, 24..40, 24..40);
            assert_eq!([GREEN, BLUE].map(|it| picture.count(it)), [1024 - 256, 4096 - 1024]);
        }
    }
}

#[test]
fn a_layers_camera_moves_by_its_parallax_and_may_have_its_own_field_of_view() {
    let rows = [
        "0,3,-4,1,1,0.001,red,sky",
        "0,1,-4,1,1,0.001,green,background",
        "0,-1,-4,1,1,0.001,blue,zoom",
    ];
    let folder = weightless()
        .table("db_layer", "key,number,field_of_view\nzoom,5,53.13")
        .blocks(SLAB, &rows);
    let view = View { eye: Vec3::X, ..ahead() };
    for picture in pictures_of(&mut folder.session(), &view, SIZE) {
        picture.assert_area(RED, 28..36, 0..8);
        picture.assert_area(GREEN, 26..34, 16..24);
        picture.assert_area(BLUE, 8..24, 32..48);
    }
}

#[test]
fn an_inset_shows_its_own_layers_from_its_own_eye() {
    let widgets = "key,screen,kind,inset,width_part,height_part\nmap,map,image,map,50%,50%";
    let folder = weightless()
        .table("db_layer", "key,in_view\nmarks,false")
        .with(
            "tables/fog.sql",
            "UPDATE db_sky SET fog_distance = 1; UPDATE db_layer SET fog = key = 'marks';",
        )
        .table("db_inset", "key,view_height,layers\nmap,32,marks")
        .table("db_screen", "key,shown\nmap,true")
        .table("db_widget", widgets)
        .blocks(SLAB, &["4,-1,-8,8,2,8,red,marks", "0,-99,-50,200,200,1,blue,world"]);
    let mut session = folder.session();
    for picture in own_pictures(&mut session, 1.0) {
        picture.assert_area(RED, 16..24, 4..12);
        assert_eq!(picture.count(BLUE), 4096 - 1024);
    }
    folder.write("tables/mirror.sql", "UPDATE db_inset SET mirrored = 1;");
    own_pictures(&mut folder.session(), 1.0)
        .iter()
        .for_each(|it| it.assert_area(RED, 8..16, 4..12));
}

#[test]
fn a_skybox_is_the_same_from_a_panorama_a_cross_or_a_strip_and_can_be_turned() {
    let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
    let (up, down, round) = (WHITE, BLACK, [RED, GREEN, BLUE, [255, 255, 0]]);
    let [front, right, back, left] = round;
    let panorama = png(128, 64, |x, y| {
        opaque(
            [up, round[(x as usize + 80) / 32 % 4], round[(x as usize + 80) / 32 % 4], down]
                [y as usize / 16],
        )
    });
    let cross = png(64, 48, |x, y| {
        opaque([up, [left, front, right, back][x as usize / 16], down][y as usize / 16])
    });
    let strip = png(96, 16, |x, _| opaque([right, left, up, down, front, back][x as usize / 16]));
    let tall = png(48, 64, |x, y| {
        opaque([up, [left, front, right][x as usize / 16], down, back][y as usize / 16])
    });
    for (image, turn) in
        [(&panorama, 0.0), (&tall, 0.0), (&cross, 0.0), (&strip, 0.0), (&cross, 90.0)]
    {
        let mut session = studio()
            .with("media/sky.png", image)
            .table("media_image", "key,file\nsky,sky.png")
            .table("db_sky", format!("key,image,sun_size,image_yaw\nday,sky,0,{turn}"))
            .session();
        let level = [0.0, -90.0, 180.0, 90.0].map(|it| (it, 0.0)).into_iter().zip(round);
        for ((yaw, pitch), colour) in level.chain([((0.0, 90.0), up), ((0.0, -90.0), down)]) {
            let view = View { orientation: orientation(yaw + turn, pitch, 0.0), ..ahead() };
            pictures_of(&mut session, &view, SIZE).iter().for_each(|it| it.assert(32, 32, colour));
        }
    }
}

#[test]
fn fog_hides_half_of_a_thing_at_each_of_its_distances_but_not_in_a_layer_without_it() {
    let folder = studio()
        .table("db_sky", "key,fog_distance,fog_start,fog_colour\nday,10,20,#00f")
        .table("db_layer", "key,fog\nclear,false")
        .blocks(
            SLAB,
            &[
                "-1,-1,-19,2,1,0.01,red,world",
                "1,-2,-30,2,2,0.01,red,world",
                "-2,0,-40,4,4,0.01,red,world",
                "2,0,-40,4,4,0.01,red,clear",
            ],
        );
    for path in PATHS {
        folder.write("tables/db_quality.csv", format!("key,lighting\nmedium,{path}"));
        for picture in pictures(&folder) {
            picture.assert(31, 32, RED);
            picture.assert(32, 32, [188, 0, 188]);
            picture.assert(31, 31, [137, 0, 225]);
            picture.assert(32, 31, RED);
        }
    }
}

#[test]
fn tone_curves_keep_bright_light_apart_and_exposure_multiplies_it() {
    let strengths = [0.2, 1.0, 2.0, 4.0];
    let folder = studio()
        .table(
            "db_material",
            String::from_iter(
                ["key,colour,glow,glow_strength".into()]
                    .into_iter()
                    .chain(strengths.map(|it| format!("\n{it},#000,#fff,{it}"))),
            ),
        )
        .blocks(
            "x,y,z,material",
            &[0, 1, 2, 3].map(|at| format!("{},-0.5,-4.5,{}", at as f32 - 1.5, strengths[at])),
        );
    let shades = |sky: &str| {
        folder.write("tables/db_sky.csv", format!("key,tone,exposure\nday,{sky}"));
        let picture = pictures(&folder).remove(0);
        [20, 28, 36, 44].map(|x| picture.image.pixel(x, 32)[0])
    };
    assert_eq!(shades("none,1"), [grey(0.2)[0], 255, 255, 255]);
    assert_eq!(shades("none,0.2"), [0.04, 0.2, 0.4, 0.8].map(|it| grey(it)[0]));
    assert_eq!(shades("neutral,1")[0], grey(0.2)[0]);
    for shades in [shades("neutral,1"), shades("filmic,1")] {
        assert!(shades.is_sorted_by(|a, b| a < b) && (200..255).contains(&shades[1]), "{shades:?}");
    }
}

#[test]
fn smoothing_softens_a_slanted_edge_alone_and_a_render_scale_coarsens_the_world() {
    let folder =
        studio().blocks("y,z,width,height,depth,roll,material", &["0,-4,30,9,0.001,12,red"]);
    let drawn = |cells: &str| {
        folder.write(
            "tables/db_quality.csv",
            format!("key,shadow_size,antialiasing,render_scale\nmedium,0,{cells}"),
        );
        pictures(&folder)
    };
    for (cells, between) in [
        ("none,1", 0..1),
        ("msaa,1", 40..100),
        ("fxaa,1", 40..160),
        ("none,2", 20..100),
        ("none,0.25", 200..500),
    ] {
        for picture in drawn(cells) {
            let soft = 4096 - picture.count(RED) - picture.count(BLACK);
            assert!(between.contains(&soft), "{cells}: {soft} on {}", picture.adapter);
            picture.assert(32, 26, RED);
            picture.assert(32, 38, BLACK);
        }
    }
}
