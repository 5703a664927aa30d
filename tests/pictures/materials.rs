//! Shadings, maps, and what becomes of images on the device.

use super::lights::{PATHS, dark_wall, sunny_wall};
use super::with_model;
use super::{BLACK, BLUE, GREEN, Picture, RED, WHITE, grey, pictures, quarters, square, studio};
use crate::fixture::{Folder, assert_near, png};
use crate::walking::Walk;
use serde_json::json;

/// The wall gets these cells, and may name the image `it`.
fn dressed(folder: Folder, columns: &str, cells: &str, image: &[u8]) -> Folder {
    folder
        .with("media/it.png", image)
        .table("media_image", "key,file\nit,it.png")
        .table("db_material.studio", format!("key,{columns}\nwhite,{cells}"))
}

fn plain(texel: [u8; 4]) -> Vec<u8> {
    png(4, 4, |_, _| texel)
}

/// A ball that covers the pixels from 14 to 50, with the sun behind the eye.
fn ball(columns: &str, cells: &str, sky: &str) -> Folder {
    studio()
        .table("db_sky", format!("key,sun_yaw,sun_pitch,sun_colour,ambient_above,ambient_below,sun_strength,zenith,horizon,ground\nday,180,0,#fff,#000,#000,{sky}"))
        .table("db_material", format!("key,{columns}\nit,{cells}"))
        .blocks("shape,y,z,width,height,depth,material", &["sphere,-2,-4,4,4,4,it"])
}

fn on_path(folder: &Folder, path: &str) -> Vec<Picture> {
    folder.write("tables/db_quality.csv", format!("key,lighting,shadow_size\nmedium,{path},0"));
    pictures(folder)
}

#[test]
fn a_highlight_has_its_own_colour_and_a_rim_lights_only_the_edge() {
    let black = "#000,#000,#000";
    let shiny =
        ball("shading,colour,shine,roughness", "specular,#00f,#f00,0.5", &format!("1,{black}"));
    let rimmed = ball("shading,colour,shine", "rim,#00f,#0f0", &format!("0,{black}"));
    for path in PATHS {
        for picture in on_path(&shiny, path) {
            picture.assert_near(32, 32, [255, 0, 255], 12);
            assert!(matches!(picture.image.pixel(47, 32), [0..12, 0, 200..=255, _]), "{path}");
        }
        for picture in on_path(&rimmed, path) {
            picture.assert(32, 32, BLACK);
            assert!(matches!(picture.image.pixel(49, 32), [0, 80..=255, 0, _]), "{path}");
        }
    }
}

#[test]
fn bare_metal_mirrors_the_sky_and_paint_only_a_twenty_fifth_of_it() {
    let sky = "0,#00f,#00f,#f00";
    for path in ["forward", "deferred"] {
        for picture in on_path(&ball("shading,metalness,roughness", "metallic,1,0", sky), path) {
            picture.assert(32, 22, BLUE);
            picture.assert(32, 42, RED);
        }
        let paint = ball("shading,colour,roughness", "metallic,#000,0", sky);
        on_path(&paint, path).iter().for_each(|it| it.assert(32, 26, [0, 0, grey(0.04)[0]]));
    }
    // The map's blue takes the metal away.
    let folder = ball("shading,metalness,colour,metal_map", "metallic,1,#fff,it", sky)
        .with("media/it.png", plain([0, 0, 0, 255]))
        .table("media_image", "key,file\nit,it.png");
    pictures(&folder).iter().for_each(|it| it.assert(32, 26, [0, 0, grey(0.04)[0]]));
}

#[test]
fn a_normal_map_and_a_height_map_lean_the_surface_unless_the_quality_has_no_relief() {
    let folder = |columns, cells, image: &[u8]| {
        dressed(sunny_wall(studio()), columns, cells, image)
            .with("tables/dim.sql", "UPDATE db_sky SET sun_strength = 1;")
    };
    // Each leans 45 degrees: towards the sun, and away from it.
    let [right, left] = [218, 38].map(|it| plain([it, 128, 218, 255]));
    let falling = png(256, 4, |x, _| [255 - x as u8, 255 - x as u8, 255 - x as u8, 255]);
    for (folder, colour) in [
        (folder("normal_map", "it", &right), WHITE),
        (folder("normal_map", "it", &left), BLACK),
        (folder("normal_map,normal_strength", "it,0", &left), grey(0.707)),
        (folder("height_map,relief,tile_size", "it,1,4", &falling), WHITE),
    ] {
        for path in ["forward", "deferred"] {
            on_path(&folder, path).iter().for_each(|it| it.assert_near(48, 32, colour, 14));
        }
        folder.write("tables/db_quality.csv", "key,relief\nmedium,none");
        pictures(&folder).iter().for_each(|it| it.assert(48, 32, grey(0.707)));
    }
}

#[test]
fn green_in_a_normal_map_is_up_on_a_block_and_on_a_model_with_no_tangents() {
    let up = plain([128, 218, 218, 255]);
    let mut model = square(json!({})).textured(0, &up);
    let paint = json!({ "metallicFactor": 0 });
    model.json["materials"][0] =
        json!({ "normalTexture": { "index": 0 }, "pbrMetallicRoughness": paint });
    let folder = with_model(dressed(sunny_wall(studio()), "normal_map", "it", &up), "sign", &model)
        .scenery("model,x,z,roll", &["sign,-1,-3,0", "sign,1,-3,180"])
        .with(
            "tables/high.sql",
            "UPDATE db_sky SET sun_strength = 1, sun_yaw = 180, sun_pitch = 45;",
        );
    for picture in pictures(&folder) {
        picture.assert(32, 8, WHITE);
        picture.assert_near(21, 32, WHITE, 5);
        picture.assert_near(42, 32, BLACK, 24);
    }
}

#[test]
fn parallax_shows_a_texture_as_deep_as_its_height_map_says() {
    // All of it lies 1 m behind the wall, so its stripes of 2 m look four fifths as wide.
    let stripes = png(64, 4, |x, _| if x < 32 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let columns = "texture,height_map,relief,parallax,tile_size";
    let folder = dressed(dark_wall(studio()), columns, "it,deep,0.25,true,4", &stripes)
        .with("media/deep.png", plain([0, 0, 0, 255]))
        .table("media_image.deep", "key,file\ndeep,deep.png")
        .table("db_sky", "key,sun_strength,ambient_above,ambient_below\nday,0,#fff,#fff");
    for (relief, colours) in [("bumps", [RED, RED, BLUE]), ("parallax", [RED, BLUE, RED])] {
        folder.write("tables/db_quality.csv", format!("key,relief\nmedium,{relief}"));
        for picture in pictures(&folder) {
            [42, 46, 60].into_iter().zip(colours).for_each(|it| picture.assert(it.0, 32, it.1));
        }
    }
}

#[test]
fn a_glow_map_shines_in_the_dark_and_an_occlusion_map_dims_the_skys_light_alone() {
    let glowing =
        dressed(dark_wall(studio()), "glow_map,glow_strength,tile_size", "it,0.5,8", &quarters());
    for picture in PATHS.into_iter().flat_map(|it| on_path(&glowing, it)) {
        picture.assert(48, 48, [188, 0, 0]);
        picture.assert(16, 48, [0, 188, 0]);
    }
    let sky = "UPDATE db_sky SET sun_colour = '#ff0000', ambient_above = '#00ff00', ambient_below = '#00ff00';";
    let folder = dressed(sunny_wall(studio()), "occlusion_map", "it", &plain([64, 0, 0, 255]));
    pictures(&folder.with("tables/sky.sql", sky))
        .iter()
        .for_each(|it| it.assert(32, 32, [255, 137, 0]));
}

#[test]
fn displacement_raises_what_is_seen_and_what_is_stood_on() {
    let half = png(64, 4, |x, _| if x < 32 { [255; 4] } else { [0, 0, 0, 255] });
    let columns = "shading,colour,height_map,displacement,displacement_step,tile_size";
    let folder = dressed(studio(), columns, "unlit,#0f0,it,2,0.2,16", &half)
        .blocks("y,z,width,depth,material", &["-4,0,14,8,white"]);
    for picture in pictures(&folder) {
        // Its far edge is 4 m away, and 3 m below the eye where it is not raised.
        picture.assert(48, 44, GREEN);
        picture.assert(16, 44, BLACK);
        picture.assert(16, 58, GREEN);
    }
    for (x, floor) in [(3.0, -1.0), (-3.0, -3.0)] {
        folder.write("tables/init_start.csv", format!("key,level,x\nin,room,{x}"));
        assert_near!(Walk::on(&folder).ticks(90).feet().y, floor, 0.05);
    }
}

#[test]
fn textures_are_compressed_and_capped_as_the_quality_says_and_keep_their_colours() {
    let image = png(256, 256, |x, y| [x as u8, y as u8, 90, 255]);
    let folder = dressed(dark_wall(studio()), "shading,texture,tile_size", "unlit,it,8", &image);
    let [whole, packed, capped] = ["false,256", "true,256", "false,64"].map(|it| {
        folder.write("tables/db_quality.csv", format!("key,compression,texture_size\nmedium,{it}"));
        pictures(&folder)
    });
    for ((whole, packed), capped) in whole.iter().zip(packed).zip(capped) {
        assert_eq!(whole.memory.textures, 256 * 256 * 4 * 4 / 3 - 1);
        assert_eq!(capped.memory.textures, 64 * 64 * 4 * 4 / 3 - 1);
        assert!(packed.memory.textures * 7 < whole.memory.textures, "{:?}", packed.memory);
        assert_eq!((whole.unlike(&packed, 12), whole.unlike(&capped, 2)), (0.0, 0.0));
    }
}

#[test]
fn a_cell_that_would_change_nothing_in_the_picture_is_warned_of() {
    for (table, columns, cells) in [
        ("db_material", "parallax", "true"),
        ("db_material", "displacement", "1"),
        ("db_material", "metalness", "1"),
        ("db_material", "roughness", "0.1"),
        ("db_material", "glow_strength", "3"),
        ("db_quality", "antialiasing,lighting", "msaa,deferred"),
        ("init_light", "cone,level", "30,room"),
        ("db_sky", "fog_colour", "#fff"),
    ] {
        let folder = Folder::level();
        let problems = folder.table(table, format!("key,{columns}\nit,{cells}")).problems();
        let is_it = |it: &String| it.contains(table) && it.contains("cell B2");
        assert!(problems.len() == 1 && is_it(&problems[0]), "{columns}: {problems:?}");
    }
}
