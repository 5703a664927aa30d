//! Light that the build has baked.

use super::lights::{PATHS, dark_wall, sunny_wall};
use super::play::weightless;
use super::{BLACK, WHITE, grey, pictures};
use crate::fixture::{Folder, look, program, rowcast};
use rowcast::internal;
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
    for layer in [patch, own.path()] {
        let flags = ["--headless", "--size", "64x64", "--screenshot", &shot];
        rowcast(&[&["run", &pack, "--patch", &layer], &flags[..]].concat()).done();
        let image = rowcast_assets::Image::decode(&std::fs::read(&shot).unwrap()).unwrap();
        assert!(matches!(image.pixel(48, 20), [170..190, 0, 0, _]), "{:?}", image.pixel(48, 20));
    }
}

#[test]
fn a_level_too_large_for_its_lightmap_gets_wider_texels_and_a_warning() {
    let walls = Vec::from_iter((0..40).map(|at| format!("{},3,3,0.1", at * 50)));
    let folder = Folder::level()
        .table("init_level", "key,baked_light,light_texel,light_rays\nroom,true,0.01,8")
        .table("db_sky", "key,sun_shadows\nday,false")
        .blocks("x,width,height,depth", &walls);
    let problems = folder.problems();
    assert!(
        matches!(&problems[..], [it] if it.starts_with("coarse-bake") && it.contains("light_texel")),
        "{problems:?}"
    );
}
