//! Light that the build has baked.

use super::lights::{PATHS, dark_wall, sunny_wall};
use super::play::weightless;
use super::{BLACK, WHITE, grey, pictures, square, with_model};
use crate::fixture::{Folder, look, program, rowcast};
use rowcast::internal;
use serde_json::json;
use std::cell::RefCell;

fn baked(folder: Folder) -> Folder {
    let level = "key,gravity,baked_light,light_texel,probe_spacing\nroom,0,true,0.2,0.5";
    folder.table("init_level", level)
}

/// The lamp and a tile are behind the eye. The tile's shadow is 2 m square.
fn shadowed() -> Folder {
    baked(dark_wall(weightless()))
        .room("init_light", "key,z,range,strength\nit,4,9999,0.5")
        .blocks("y,z,width,height,depth", &["-0.25,2,0.5,0.5,0.01"])
}

#[test]
fn a_baked_lamp_is_as_bright_as_a_live_one_on_each_path_and_casts_shadows() {
    let folder = shadowed();
    for path in PATHS {
        folder.write("tables/db_quality.csv", format!("key,lighting\nmedium,{path}"));
        for picture in pictures(&folder) {
            picture.assert_near(32, 32, BLACK, 12);
            picture.assert_near(48, 32, grey(0.485), 3);
        }
    }
    folder.write("tables/db_quality.csv", "key,baked_light\nmedium,false");
    for picture in pictures(&folder) {
        picture.assert(32, 32, grey(0.5));
        picture.assert(48, 32, grey(0.485));
    }
}

#[test]
fn the_suns_shadow_is_baked_for_a_quality_that_has_no_shadow_map() {
    let folder =
        baked(sunny_wall(weightless())).blocks("x,y,width,height,depth", &["5,1,2,2,0.01"]);
    for picture in pictures(&folder) {
        picture.assert_near(40, 16, BLACK, 30);
        picture.assert(20, 16, WHITE);
    }
}

#[test]
fn a_corner_hides_half_of_the_sky_and_a_lit_wall_throws_its_colour_back() {
    let corner = |sky: &str, side: &str| {
        baked(dark_wall(weightless()))
            .table("db_sky", format!("key,ambient_above,ambient_below,sun_strength,sun_colour,sun_yaw,sun_pitch\nday,{sky}"))
            .table("db_material", format!("key,colour\nside,{side}"))
            .blocks("x,y,z,width,height,depth,material", &["-4.5,-6,2,1,12,12,side"])
    };
    for picture in pictures(&corner("#fff,#fff,0,,,", "#000")) {
        picture.assert_near(1, 32, grey(0.52), 8);
        assert!(picture.image.pixel(63, 32)[0] > grey(0.8)[0]);
    }
    // The sun grazes the wall ahead, and falls full on the green one.
    for picture in pictures(&corner("#000,#000,1,#fff,270,0", "#0f0")) {
        picture.assert_near(1, 32, [0, grey(0.85 * 0.48)[0], 0], 12);
    }
}

#[test]
fn what_moves_is_lit_as_what_stands_in_the_light_and_in_the_shade() {
    let folder = shadowed()
        .table("db_prop", "key,width,height,depth,material\ntile,0.5,0.5,0.05,white")
        .room("init_spawn", "key,prop,x,y,z\nshade,tile,0,-0.25,-3.9\nlit,tile,2,-0.25,-3.9")
        .table("db_quality", "key,shadow_size\nmedium,0");
    let before = pictures(&shadowed());
    for (with, without) in pictures(&folder).iter().zip(&before) {
        assert_eq!(with.stats.objects, without.stats.objects + 2);
        with.assert_near(32, 32, BLACK, 16);
        with.assert_near(48, 32, grey(0.485), 5);
    }
}

#[test]
fn a_bake_tells_its_progress_and_is_done_again_only_when_what_it_shows_changes() {
    let folder = shadowed();
    let mut builder = internal::builder(folder.path().as_ref(), &[]);
    let mut build = || {
        let told = RefCell::new(Vec::new());
        builder.build(&|it| told.borrow_mut().push(it.to_string())).map(drop).unwrap();
        told.into_inner().iter().filter(|it| it.starts_with("baking the light of room")).count()
    };
    // No earlier run has baked this.
    let unique = format!("UPDATE init_light SET x = {};", fastrand::f32());
    folder.write("tables/lamp.sql", &unique);
    assert!(build() > 5);
    folder.write("tables/db_item.csv", "key\ncoin");
    folder.write("tables/rough.sql", "UPDATE db_material SET roughness = 0.9;");
    assert_eq!(build(), 0);
    folder.write("tables/lamp.sql", unique + "UPDATE init_light SET strength = 2;");
    assert!(build() > 5);
}

#[test]
fn a_kept_bake_is_the_same_as_a_fresh_one_and_a_damaged_one_is_made_again() {
    let folder = shadowed();
    let (user, pack) = (folder.beside("user"), folder.beside("game.pack"));
    let build = || {
        let mut command = program();
        command.env("ROWCAST_USER_DIR", &user).args(["build", &folder.path(), "-o", &pack]);
        assert!(command.output().unwrap().status.success());
        look(&pack, "SELECT hex(bytes) FROM rowcast_bake")
    };
    let first = build();
    let [kept] = &crate::fixture::files(user.as_ref(), &["bake"])[..] else { panic!("one bake") };
    let whole = std::fs::read(kept).unwrap();
    assert_eq!(build(), first);
    std::fs::write(kept, &whole[..whole.len() / 2]).unwrap();
    assert_eq!(build(), first);
    assert_eq!(std::fs::read(kept).unwrap(), whole);
}

#[test]
fn a_patch_and_a_mod_that_move_a_lamp_bring_their_own_light() {
    let (old, new) = (shadowed(), shadowed());
    let red = "UPDATE init_light SET colour = '#ff0000';";
    new.write("tables/red.sql", red);
    new.write("game.toml", "id = 'test'\ntitle = 'Test'\nversion = '2'");
    let (pack, patch, shot) = (old.pack(), old.beside("it.patch"), old.beside("it.png"));
    rowcast(&["patch", "make", &pack, &new.path(), "-o", &patch]).done();
    let own = Folder::empty().with("tables/red.sql", red);
    std::fs::remove_file(own.inside("game.toml")).unwrap();
    let other = Folder::empty().table("db_item", "key\ncoin");
    std::fs::remove_file(other.inside("game.toml")).unwrap();
    let user = old.beside("user");
    let mut both = program();
    both.env("ROWCAST_USER_DIR", &user).args([
        "check",
        &pack,
        "--patch",
        &patch,
        "--patch",
        &other.path(),
    ]);
    assert!(both.output().unwrap().status.success());
    assert!(!std::path::Path::new(&user).exists(), "the patch's bake serves under a mod too");
    for layer in [patch, own.path()] {
        let flags = ["--headless", "--size", "64x64", "--screenshot", &shot];
        rowcast(&[&["run", &pack, "--patch", &layer], &flags[..]].concat()).done();
        let image = rowcast_assets::Image::decode(&std::fs::read(&shot).unwrap()).unwrap();
        assert!(matches!(image.pixel(48, 20), [170..190, 0, 0, _]), "{:?}", image.pixel(48, 20));
    }
}

#[test]
fn a_very_bright_lamp_keeps_its_hue_and_shows_rightly_at_a_low_exposure() {
    let folder = shadowed();
    for (exposure, colour) in [(1.0 / 80.0, [186, 93, 0]), (1.0, [255, 238, 0])] {
        let sql = format!(
            "UPDATE init_light SET strength = 40, colour = '#ff8000'; UPDATE db_sky SET exposure = {exposure};"
        );
        folder.write("tables/bright.sql", sql);
        pictures(&folder).iter().for_each(|it| it.assert_near(48, 32, colour, 4));
    }
}

#[test]
fn the_back_of_a_double_sided_face_has_its_own_light() {
    let sheet =
        square(json!({ "doubleSided": true, "pbrMetallicRoughness": { "metallicFactor": 0 } }));
    let folder = with_model(baked(dark_wall(weightless())), "sheet", &sheet)
        .with("tables/bare.sql", "DELETE FROM init_block;")
        .scenery("model,z,yaw,scale", &["sheet,-4,180,8"]);
    for (path, is_baked) in [("forward", true), ("vertex", true), ("vertex", false)] {
        folder.write("tables/db_quality.csv", format!("key,lighting\nmedium,{path}"));
        let lamps = format!(
            "key,level,z,range,colour,baked\nnear,room,-1,30,#f00,{is_baked}\nfar,room,-7,30,#0f0,{is_baked}"
        );
        folder.write("tables/init_light.csv", lamps);
        for pixel in pictures(&folder).iter().map(|it| it.image.pixel(32, 32)) {
            assert!(pixel[0] > 170 && pixel[1] < 70, "{pixel:?} by {path}");
        }
    }
}

#[test]
fn smoothing_does_not_bring_other_faces_light_onto_thin_ones() {
    let poles =
        Vec::from_iter((0..60).map(|at| {
            format!("{},-20,-{},0.03,40,0.03,white", at as f32 * 0.77 - 23.0, 25 + at % 7)
        }));
    let folder = baked(dark_wall(weightless()))
        .with("tables/away.sql", "UPDATE init_block SET z = 40 WHERE width = 12; UPDATE init_level SET probe_spacing = 9; UPDATE db_sky SET zenith = '#000', horizon = '#000', ground = '#000';")
        .blocks("x,y,z,width,height,depth,material", &poles)
        .room("init_light", "key,z,range,strength\nit,43,9,4")
        .table("db_quality", "key,antialiasing\nmedium,msaa");
    pictures(&folder).iter().for_each(|it| it.assert_area(BLACK, 0..64, 0..64));
}

#[test]
fn vast_ground_is_warned_of_and_does_not_thin_out_the_probes_round_a_lamp() {
    let folder = shadowed()
        .table("init_level", "key,gravity,baked_light,light_rays\nroom,0,true,8")
        .room("init_block", "key,y,width,depth\nground,-8,2000,2000")
        .table("db_prop", "key,width,height,depth,material\ntile,0.5,0.5,0.05,white")
        .room("init_spawn", "key,prop,x,y,z\nlit,tile,2,-0.25,-2");
    let problems = folder.problems();
    assert!(
        matches!(&problems[..], [it] if it.starts_with("coarse-bake") && it.contains("ground")),
        "{problems:?}"
    );
    pictures(&folder).iter().for_each(|it| it.assert_near(62, 32, grey(0.48), 16));
}

/// Of thin walls, on ground that reaches beyond them, with the eye inside.
fn hut(more: &str) -> Folder {
    let rows = [
        "0,-3,0,30,1,30",
        "0,2,0,8.4,0.2,8.4",
        "-4.1,-2,0,0.2,4,8.4",
        "4.1,-2,0,0.2,4,8.4",
        "0,-2,-4.1,8,4,0.2",
        "0,-2,4.1,8,4,0.2",
    ];
    weightless()
        .table("db_sky", "key,zenith,horizon\nday,#00f,#00f")
        .table("init_level", "key,gravity,baked_light\nroom,0,true")
        .blocks("x,y,z,width,height,depth", &rows)
        .with("tables/more.sql", more)
}

#[test]
fn no_daylight_gets_under_a_thin_wall_or_off_a_thing_that_has_no_lightmap() {
    for ground in ["x = 0", "x = 0.11, z = 0.21", "yaw = 20"] {
        let sql = format!("UPDATE init_block SET {ground} WHERE width = 30;");
        let folder = hut(&sql).blocks("y,z,light_detail", &["-1.9,-2,0"]);
        for picture in pictures(&folder) {
            let brightest = picture.image.pixels.iter().map(|it| it[1]).max();
            assert!(brightest < Some(24), "{brightest:?} with {ground}");
        }
    }
}

#[test]
fn metal_under_a_roof_mirrors_the_lamps_light_and_not_the_sky() {
    let folder = hut("")
        .table("db_material", "key,shading,metalness,roughness\nchrome,metallic,1,0")
        .blocks("shape,y,z,material", &["sphere,-0.5,-2,chrome"])
        .room("init_light", "key,y,strength,range,colour\nit,1,3,20,#ff0");
    for pixel in pictures(&folder).iter().map(|it| it.image.pixel(32, 28)) {
        assert!(pixel[0] > 200 && pixel[2] < 40, "{pixel:?}");
    }
}
