//! Blocks and models: where they land, how their textures lie, and how many draws they take.

use super::{BLACK, BLUE, GREEN, RED, SIZE, ahead, difference, gpus, pictures, pictures_of};
use super::{quarters, square, studio, with_model};
use crate::fixture::{Folder, Gltf, png, sample};
use glam::Vec3;
use rowcast::{Game, internal};
use rowcast_assets::orientation;
use rowcast_host::{Canvas, Session};
use rowcast_render::{Frustum, LevelScene, Offscreen, Renderer, View, Visibility};
use serde_json::json;

#[test]
fn a_block_lands_where_its_row_says_and_the_nearer_hides_the_farther() {
    let rows = ["1,0,-4.005,2,1,0.01,red", "0,-6,-8.5,12,12,1,blue", "0,0,4,9,9,1,green"];
    for picture in pictures(&studio().blocks("x,y,z,width,height,depth,material", &rows)) {
        picture.assert_area(RED, 32..48, 24..32);
        assert_eq!((picture.count(BLUE), picture.count(GREEN)), (48 * 48 - 16 * 8, 0));
    }
}

#[test]
fn each_shape_of_block_has_its_outline() {
    // Each is 4 m square from this side, which is 1024 pixels.
    for (cells, pixels) in [("box,0,,0", 1024), ("ramp,90,,0", 512), ("stairs,90,4,0", 640)] {
        let rows = [format!(
            "{cells},-2,-4,4,red,{}",
            if cells.starts_with("box") { "4,0.001" } else { "0.001,4" }
        )];
        let level = studio().blocks("shape,yaw,steps,pitch,y,z,height,material,width,depth", &rows);
        for picture in pictures(&level) {
            assert!(picture.count(RED).abs_diff(pixels) <= 16, "{cells}: {}", picture.count(RED));
            picture.assert(18, 20, RED);
        }
    }
    let disc = studio()
        .blocks("shape,pitch,z,width,height,depth,material", &["cylinder,-90,-4,4,1,4,red"]);
    for picture in pictures(&disc) {
        assert!(picture.count(RED).abs_diff(804) <= 12, "{}", picture.count(RED));
    }
}

#[test]
fn a_blocks_texture_stands_upright_and_keeps_its_size_in_metres() {
    let level = studio()
        .with("media/quarters.png", quarters())
        .table("media_image", "key,file,filter\nquarters,quarters.png,pixel")
        .table("db_material", "key,texture,tile_size,shading\ntiles,quarters,2,unlit")
        .blocks(
            "x,y,z,width,height,material",
            &["-2.5,-4,-4.5,3,8,tiles", "19,-40,-4.5,40,80,tiles"],
        );
    for picture in pictures(&level) {
        for (x, y) in (0..16).map(|tile| (tile % 4 * 16, tile / 4 * 16)) {
            picture.assert(x + 4, y + 4, RED);
            picture.assert(x + 12, y + 4, GREEN);
            picture.assert(x + 4, y + 12, BLUE);
        }
    }
}

#[test]
fn a_fine_pattern_far_away_is_an_even_grey_of_half_the_light() {
    let level = studio()
        .with(
            "media/checks.png",
            png(64, 64, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }),
        )
        .table("media_image", "key,file\nchecks,checks.png")
        .table("db_material", "key,texture,tile_size,shading\nchecks,checks,0.77,unlit")
        .blocks("y,z,width,height,material", &["-20,-4.5,40,40,checks"]);
    pictures(&level).iter().for_each(|picture| picture.assert_area([188; 3], 0..64, 0..64));
}

#[test]
fn light_is_the_suns_by_the_cosine_plus_the_skys() {
    // The sun is behind the eye and 60 degrees up: half its red reaches a wall, and 87% a floor.
    let sky = "key,sun_colour,sun_strength,sun_yaw,sun_pitch,ambient_above,ambient_below\n\
               day,#f00,1,180,60,#0f0,#00f";
    let rows = ["-1,-4.5,2,2,1,white", "-3,-4,20,1,20,white", "2,-4,20,1,20,white"];
    for picture in
        pictures(&studio().table("db_sky", sky).blocks("y,z,width,height,depth,material", &rows))
    {
        picture.assert(32, 32, [188, 188, 188]);
        picture.assert(32, 60, [239, 255, 0]);
        picture.assert(32, 4, BLUE);
    }
}

#[test]
fn the_sky_has_its_colours_and_the_sun_its_place() {
    let sky =
        "key,zenith,horizon,ground,sun_colour,sun_yaw,sun_pitch\nday,#00f,#000,#0f0,#f00,90,20";
    let mut session = studio().table("db_sky", sky).session();
    for (yaw, pitch, colour) in
        [(0.0, 90.0, BLUE), (0.0, -30.0, GREEN), (90.0, 20.0, [255, 0, 232])]
    {
        let view = View { orientation: orientation(yaw, pitch, 0.0), ..ahead() };
        pictures_of(&mut session, &view, [65, 65]).iter().for_each(|it| it.assert(32, 32, colour));
    }
    for picture in pictures(
        &studio().table("db_sky", "key,zenith,horizon,ground,sun_size\nday,#369,#369,#369,0"),
    ) {
        picture.assert_area([0x33, 0x66, 0x99], 0..64, 0..64);
    }
}

#[test]
fn see_through_things_blend_from_far_to_near_in_linear_light() {
    let level = studio()
        .table(
            "db_material",
            "key,colour,shading\na_red,#ff000080,unlit\nb_green,#00ff0080,unlit\nc_red,#ff000080,unlit",
        )
        .blocks(
            "x,y,z,width,height,depth,material",
            &["-1,-1,-3,1,2,0.01,a_red", "0,-2,-4,6,4,0.01,b_green", "2,-1,-5,1,2,0.01,c_red"],
        );
    for picture in pictures(&level) {
        picture.assert(21, 32, [188, 137, 0]);
        picture.assert(45, 32, [137, 188, 0]);
    }
}

#[test]
fn a_models_texture_is_upright_its_factor_is_linear_and_its_back_is_not_drawn() {
    let level = with_model(
        studio(),
        "sign",
        &square(Gltf::unlit([1.0, 1.0, 0.5, 1.0])).textured(0, &quarters()),
    );
    for picture in
        pictures(&level.scenery("model,x,z,scale,yaw", &["sign,-2,-4,2,0", "sign,2,-4,2,180"]))
    {
        picture.assert(12, 28, RED);
        picture.assert(20, 28, GREEN);
        picture.assert(12, 36, [0, 0, 188]);
        picture.assert(48, 32, BLACK);
    }
}

#[test]
fn a_mirrored_node_keeps_its_front_and_a_mask_cuts_holes() {
    let mut masked = Gltf::unlit([1.0; 4]);
    masked["alphaMode"] = json!("MASK");
    let mut glass = Gltf::unlit([0.0, 0.0, 1.0, 1.0]);
    glass["alphaMode"] = json!("BLEND");
    let nodes = json!([
        { "mesh": 0, "scale": [-2, 2, 1] },
        { "mesh": 1, "scale": [-1, 1, 1], "translation": [2.5, 0.5, 0] },
    ]);
    let left_half = png(16, 16, |x, _| [255, 0, 0, if x < 8 { 255 } else { 0 }]);
    let model = Gltf::squares(nodes, json!([masked, glass])).textured(0, &left_half);
    for picture in pictures(&with_model(studio(), "pair", &model).scenery("model,z", &["pair,-4"]))
    {
        picture.assert_area(RED, 32..40, 24..40);
        picture.assert_area(BLUE, 48..56, 24..32);
    }
}

#[test]
fn a_hidden_node_and_an_invisible_block_are_not_drawn() {
    let nodes = json!([
        { "name": "shield", "mesh": 0 },
        { "name": "sword", "mesh": 1, "scale": [3, 3, 1] },
    ]);
    let model =
        Gltf::squares(nodes, json!([Gltf::unlit([1.0, 0.0, 0.0, 1.0]), Gltf::unlit([1.0; 4])]));
    let level = with_model(studio(), "hero", &model)
        .table("media_model.hero", "key,file,hide,scale\nhero,hero.glb,sword,2")
        .scenery("model,z", &["hero,-4"])
        .blocks("z,material,visible", &["-2,green,false"]);
    for picture in pictures(&level) {
        picture.assert_area(RED, 24..40, 24..40);
        assert_eq!(picture.count(BLACK), 64 * 64 - 16 * 16);
    }
}

#[test]
fn an_image_embedded_in_several_files_loads_once() {
    let models =
        [0.2, 0.4].map(|red| square(Gltf::unlit([red, 1.0, 1.0, 1.0])).textured(0, &quarters()));
    let level = with_model(with_model(studio(), "a", &models[0]), "b", &models[1])
        .with("media/quarters.png", quarters())
        .table("media_image", "key,file\nquarters,quarters.png")
        .table("db_material", "key,texture\ntiles,quarters")
        .blocks("z,material", &["-9,tiles"])
        .scenery("model,z", &["a,-4", "b,-5"]);
    assert!(pictures(&level).iter().all(|picture| picture.stats.images == 1));
}

#[test]
fn other_players_are_drawn_facing_their_way_and_the_eyes_own_body_is_not() {
    let level = with_model(studio(), "sign", &square(Gltf::unlit([1.0, 0.0, 0.0, 1.0])))
        .table("db_actor", "key,model\nplayer,sign")
        .table("init_start", "key,level,x,z,yaw\na,room,-2,-4,180\nb,room,2,-4,180\nc,room,0,-4,0");
    let mut session = level.session();
    (2..=3).for_each(|number| session.world.join(number).unwrap());
    pictures_of(&mut session, &ahead(), SIZE)
        .iter()
        .for_each(|it| it.assert_area(RED, 44..52, 28..36));
}

/// A ring of 3,600 squares that face the eye from 50 m.
fn crowd() -> Folder {
    let place = |at: u32| {
        let yaw = at as f32 / 10.0;
        let Vec3 { x, z, .. } = orientation(yaw, 0.0, 0.0) * Vec3::NEG_Z * 50.0;
        format!("sign,{x:.4},-0.7,{z:.4},{yaw},{}", ["red", "green"][at as usize % 2])
    };
    let rows: Vec<_> = (0..3600).map(place).collect();
    with_model(studio(), "sign", &square(json!({}))).scenery("model,x,y,z,yaw,material", &rows)
}

#[test]
fn a_crowd_takes_a_draw_for_each_material_and_only_what_is_in_view() {
    for picture in pictures(&crowd()) {
        assert_eq!(picture.stats.draw_calls, 2);
        assert!((900..930).contains(&picture.stats.objects), "{:?}", picture.stats);
        assert!((0..64).all(|x| !picture.is(x, 32, BLACK)), "none in view is missing");
    }
}

#[test]
fn see_through_blocks_of_any_size_share_a_draw_and_keep_their_outlines() {
    let panes: Vec<_> =
        (1..=50).map(|at| format!("box,0,-1,-{},{at},2,0.1,glass,0", 9 + at)).collect();
    let level = |alpha: &str, rows: &[String]| {
        studio()
            .table("db_material", format!("key,colour,shading,alpha\nglass,#f00,unlit,{alpha}"))
            .blocks("shape,x,y,z,width,height,depth,material,yaw", rows)
    };
    assert!(pictures(&level("blend", &panes)).iter().all(|it| it.stats.draw_calls == 1));
    for shape in ["box", "ramp", "stairs", "cylinder"] {
        let block = [format!("{shape},1,-1,-5,3,1.1,2,glass,70")];
        for (solid, glass) in
            pictures(&level("auto", &block)).iter().zip(pictures(&level("blend", &block)))
        {
            assert!(solid.count(RED) > 40);
            assert!(difference(glass.image.pixels.into_iter(), &solid.image.pixels) < 0.001);
        }
    }
}

#[test]
fn a_textures_alpha_cuts_holes_in_a_block_or_blends() {
    // A quarter of the light is 137 in sRGB, and three quarters is 225.
    for (alpha, faint) in
        [("auto", GREEN), ("blend", [137, 225, 0]), ("additive", [137, 255, 0]), ("opaque", RED)]
    {
        let level = studio()
            .with("media/net.png", png(2, 1, |x, _| [255, 0, 0, [64, 255][x as usize]]))
            .table("media_image", "key,file,filter\nnet,net.png,pixel")
            .table(
                "db_material",
                format!("key,texture,tile_size,shading,alpha\nnet,net,8,unlit,{alpha}"),
            )
            .blocks("y,z,width,height,material", &["-4,-4.5,8,8,net", "-20,-9,40,40,green"]);
        for picture in pictures(&level) {
            picture.assert(16, 32, if alpha == "additive" { [255, 255, 0] } else { RED });
            picture.assert(48, 32, faint);
        }
    }
}

#[test]
fn a_drawn_frame_allocates_no_more_for_a_crowd_than_for_two() {
    let pair = with_model(studio(), "sign", &square(json!({})))
        .scenery("model,y,z,material", &["sign,1,-4,red", "sign,2,-5,green"])
        .table("db_quality", "key,shadow_size,batching\nmedium,0,false");
    let gpus = gpus();
    let [few, many] = [pair, crowd()].map(|level| {
        let (mut session, mut canvas) = (level.session(), Canvas::new(&gpus[0], SIZE).unwrap());
        let mut frame = || allocation_counter::measure(|| session.show(1.0, &mut canvas).unwrap());
        (0..10).map(|_| frame().count_total).min()
    });
    assert_eq!(few, many);
}

#[test]
fn finding_what_is_in_view_allocates_nothing_once_warm() {
    let (game, gpus) = (crowd().game(), gpus());
    let (content, assets) = (internal::content(&game), internal::assets(&game));
    let mut renderer = Renderer::new(&gpus[0], Offscreen::FORMAT).unwrap();
    let (room, quality) = (content.levels.find("room").unwrap(), content.setting.only().quality);
    let mut level = LevelScene::new(&mut renderer, (content, assets), room, quality).unwrap();
    let world = internal::simulation(&game, None, None).unwrap();
    let mut visibility = Visibility::default();
    let mut turn = || {
        for yaw in 0..360 {
            let view = View { orientation: orientation(yaw as f32, 0.0, 0.0), ..ahead() };
            level.gather(&mut visibility, (&world.info, assets), &view);
            assert!(visibility.objects() >= 900);
        }
    };
    turn();
    assert_eq!(allocation_counter::measure(turn).count_total, 0);
}

fn outpost() -> (Session, View) {
    let world = internal::simulation(&Game::open(sample("outpost")).unwrap(), None, None).unwrap();
    let view = View {
        eye: Vec3::new(3.0, 4.0, 12.0),
        orientation: orientation(20.0, -5.0, 10.0),
        ..ahead()
    };
    (Session::new(world).unwrap(), view)
}

#[test]
fn off_axis_views_tile_into_the_whole_picture() {
    let (mut session, view) = outpost();
    let wholes = pictures_of(&mut session, &view, [256, 256]);
    for (left, top) in [(0, 0), (128, 0), (0, 128), (128, 128)] {
        let [x, y] = [left as f32 / 128.0 - 1.0, 1.0 - top as f32 / 128.0];
        let frustum = Frustum { left: x, right: x + 1.0, bottom: y - 1.0, top: y, ..view.frustum };
        for (tile, whole) in
            pictures_of(&mut session, &View { frustum, ..view }, [128, 128]).iter().zip(&wholes)
        {
            let part = (0..128 * 128).map(|at| whole.image.pixel(left + at % 128, top + at / 128));
            let difference = difference(part, &tile.image.pixels);
            assert!(difference < 0.002, "{difference} at {left}, {top} on {}", tile.adapter);
            assert!(tile.stats.instances < whole.stats.instances);
        }
    }
}

#[test]
fn the_sample_level_looks_the_same_on_every_backend() {
    let (mut session, view) = outpost();
    let pictures = pictures_of(&mut session, &view, [256, 256]);
    let colours: std::collections::HashSet<_> = pictures[0].image.pixels.iter().collect();
    assert!(colours.len() > 1000 && pictures[0].stats.draw_calls < 150, "{:?}", pictures[0].stats);
    for other in &pictures[1..] {
        assert!(difference(other.image.pixels.iter().copied(), &pictures[0].image.pixels) < 0.01);
    }
}
