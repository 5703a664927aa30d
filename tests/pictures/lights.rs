//! Lamps and shadows, on each lighting path.

use super::play::{own_pictures, weightless};
use super::{BLACK, Picture, WHITE, grey, pictures, studio};
use crate::fixture::Folder;

pub const PATHS: [&str; 3] = ["vertex", "forward", "deferred"];

/// A white wall 4 m away, in the dark.
pub fn dark_wall(folder: Folder) -> Folder {
    folder
        .table("db_sky", "key,sun_strength,ambient_above,ambient_below\nday,0,#000,#000")
        .blocks("y,z,width,height,material", &["-6,-4.5,12,12,white"])
}

/// The sun comes from behind the eye and 45 degrees to its right, and shows the wall as white.
pub fn sunny_wall(folder: Folder) -> Folder {
    let sky = "key,sun_colour,sun_strength,sun_yaw,sun_pitch,ambient_above,ambient_below\n\
               day,#fff,1.415,225,0,#000,#000";
    dark_wall(folder).table("db_sky", sky)
}

fn on_each_path(folder: &Folder) -> Vec<Picture> {
    let on = |path| {
        folder.write("tables/db_quality.csv", format!("key,lighting\nmedium,{path}"));
        let mut pictures = pictures(folder);
        pictures.iter_mut().for_each(|it| it.adapter += &format!(", {path}"));
        pictures
    };
    PATHS.into_iter().flat_map(on).collect()
}

#[test]
fn a_point_light_fades_by_the_square_of_what_is_left_of_its_range() {
    let folder = dark_wall(studio()).room("init_light", "key,z,range\nit,-2,4");
    for picture in on_each_path(&folder) {
        picture.assert_near(32, 32, grey(0.25), 6);
        // 2 m aside, it is 2.83 m away and falls at 45 degrees.
        picture.assert_near(47, 32, grey(0.065), 9);
        picture.assert(63, 2, BLACK);
    }
}

#[test]
fn a_spot_lights_its_cone_and_a_directional_light_everything() {
    let lights = "key,kind,z,range,pitch,yaw,cone,softness,colour\n\
                  spot,spot,0,10000,0,0,53.13,0,#f00\nfill,directional,0,1,0,60,1,0,#00f";
    let folder = dark_wall(studio())
        .room("init_light", lights)
        .table("db_quality", "key,lighting\nmedium,deferred");
    for picture in pictures(&folder) {
        picture.assert(32, 32, [255, 0, 188]);
        picture.assert(46, 32, [244, 0, 188]);
        picture.assert(49, 32, [0, 0, 188]);
        picture.assert(1, 1, [0, 0, 188]);
    }
    folder.write("tables/near.sql", "UPDATE init_light SET range = 8 WHERE key = 'spot';");
    for picture in on_each_path(&folder) {
        picture.assert_near(32, 32, [137, 0, 188], 6);
        picture.assert(2, 2, [0, 0, 188]);
    }
}

#[test]
fn every_one_of_a_thousand_lamps_is_lit() {
    let lamp = |at: u32| {
        let [x, y] = [at % 32, at / 32].map(|it| it as f32 / 4.0 - 3.9375);
        format!("\n{at},{x},{y},-3.95,0.1,4")
    };
    let lamps = format!("key,x,y,z,range,strength{}", String::from_iter((0..1024).map(lamp)));
    for picture in pictures(&dark_wall(studio()).room("init_light", &lamps)) {
        assert_eq!([WHITE, BLACK].map(|it| picture.count(it)), [1024, 3072]);
    }
}

#[test]
fn the_sun_casts_the_shadow_of_what_stands_and_of_what_moves_though_they_are_out_of_view() {
    // Both are 4 m from the wall, so their shadows lie 4 m to their left.
    let folder = sunny_wall(weightless())
        .blocks("x,y,width,height,depth", &["5,1,2,2,0.01"])
        .table("db_prop", "key,width,height,depth\ntile,2,2,0.01")
        .room("init_spawn", "key,prop,x,y\ntile,tile,3,-3");
    for picture in on_each_path(&folder) {
        for (x, y, is_shaded) in [(35, 11, true), (45, 21, true), (19, 43, true), (29, 53, true)]
            .into_iter()
            .chain([(29, 16, false), (51, 16, false), (40, 27, false), (35, 48, false)])
        {
            picture.assert(x, y, if is_shaded { BLACK } else { WHITE });
        }
    }
    folder.write("tables/off.sql", "UPDATE db_sky SET sun_shadows = 0;");
    pictures(&folder).iter().for_each(|it| it.assert_area(WHITE, 0..64, 0..64));
}

#[test]
fn a_shadow_falls_in_each_cascade_and_none_beyond_the_last() {
    let quality = "key,shadow_cascades,shadow_distance,soft_shadows\nmedium,4,100,true";
    for (far, colour) in [(2.0, BLACK), (8.0, BLACK), (25.0, BLACK), (70.0, BLACK), (110.0, WHITE)]
    {
        let (wall, half) = (format!("-500,{},1000,1000,1", -far - 0.5), far / 2.0);
        let screen = format!("{},-{half},{far},{far},0.01", 0.0);
        let folder = sunny_wall(studio())
            .table("db_quality", quality)
            .with("tables/only.sql", "DELETE FROM init_block WHERE width = 12;")
            .blocks("y,z,width,height,depth,material", &[format!("{wall},white")])
            .blocks("x,z,y,width,height,depth", &[format!("{far},{screen}")]);
        for picture in pictures(&folder) {
            picture.assert(32, 32, colour);
            picture.assert(32, 8, WHITE);
        }
    }
}

#[test]
fn a_spot_casts_shadows_unless_its_row_or_the_quality_says_not() {
    // The lamp is behind the eye, and so is the tile whose shadow is four times its size.
    let folder = |shadows: bool, quality: &str| {
        let lamp = format!("key,kind,z,range,pitch,strength,shadows\nit,spot,4,9999,0,2,{shadows}");
        dark_wall(studio())
            .room("init_light", &lamp)
            .blocks("y,z,width,height,depth", &["-0.25,2,0.5,0.5,0.01"])
            .table("db_quality", format!("key,lighting,spot_shadows\nmedium,{quality}"))
    };
    for (shadows, quality, middle) in [
        (true, "forward,1", BLACK),
        (true, "deferred,1", BLACK),
        (false, "forward,1", WHITE),
        (true, "forward,0", WHITE),
    ] {
        for picture in pictures(&folder(shadows, quality)) {
            [(26, 26), (37, 37)].iter().for_each(|it| picture.assert(it.0, it.1, middle));
            [(22, 32), (32, 42)].iter().for_each(|it| picture.assert(it.0, it.1, WHITE));
        }
    }
}

#[test]
fn a_sprite_that_has_a_light_carries_it_along() {
    let folder = dark_wall(weightless())
        .table("db_sprite", "key,colour,width,light_range\nspark,#f00,0.001,2")
        .table("db_prop", "key,sprite,drag,width,height,depth\nspark,spark,0,0.1,0.1,0.1")
        .room("init_spawn", "key,prop,x,z\nit,spark,-2,-3");
    let mut session = folder.session();
    let spark = session.world.info.props.nth(0).unwrap().id;
    session.world.info.props.edit(&spark, |it| it.velocity.x = 240.0).unwrap();
    session.tick().unwrap();
    for (blend, lit, dark) in [(0.0, 16, 48), (1.0, 48, 16)] {
        for picture in own_pictures(&mut session, blend) {
            picture.assert(lit, 32, [136, 0, 0]);
            picture.assert(dark, 32, BLACK);
        }
    }
}

#[test]
fn a_flat_mesh_keeps_the_vertices_that_its_lamps_light() {
    let folder = dark_wall(studio())
        .table("init_level", "key,baked_light,light_texel\nroom,true,2")
        .room("init_light", "key,x,y,z,range,baked\nit,1,1,-2,4,false");
    on_each_path(&folder).iter().for_each(|it| it.assert_near(40, 24, grey(0.25), 10));
}

#[test]
fn vertex_lighting_reaches_the_large_faces_of_a_detailed_model_and_a_floor_under_many_lamps() {
    let strip =
        (0..2000).map(|at| format!("v {at} 50 0\nv {at} 51 0\nv {at}.5 50 0\nf -3 -2 -1\n"));
    let obj = "v -6 -6 -4\nv 6 -6 -4\nv 6 6 -4\nv -6 6 -4\nf 1 2 3 4\n".to_owned()
        + &String::from_iter(strip);
    let model = dark_wall(studio())
        .with("tables/bare.sql", "DELETE FROM init_block;")
        .with("media/site.obj", obj)
        .table("media_model", "key,file\nsite,site.obj")
        .scenery("model,material", &["site,white"])
        .room("init_light", "key,z,range\nit,-2,4");
    let lamps = (0..1024).map(|at| format!("\n{at},{},{},-2,4", at % 32 * 9, at / 32 * 9));
    let floor = dark_wall(studio())
        .with("tables/wide.sql", "UPDATE init_block SET width = 600, height = 300;")
        .room("init_light", &format!("key,x,y,z,range{}", String::from_iter(lamps)));
    for folder in [model, floor] {
        let folder = folder.table("db_quality", "key,lighting\nmedium,vertex");
        pictures(&folder).iter().for_each(|it| it.assert_near(32, 32, grey(0.25), 32));
    }
}
