//! Billboards and particles.

use super::play::{own_pictures, weightless};
use super::{
    BLACK, BLUE, GREEN, RED, SIZE, WHITE, ahead, difference, pictures, pictures_at, pictures_of,
    quarters,
};
use crate::fixture::{Folder, png};
use glam::Vec3;
use rowcast_assets::orientation;
use rowcast_render::{Frustum, View};

/// With the images `plain`, which is white, and `quarters`.
fn gallery(columns: &str, sprites: &str) -> Folder {
    (weightless()
        .with("media/plain.png", png(4, 4, |_, _| [255; 4]))
        .with("media/quarters.png", quarters()))
    .table("media_image", "key,file,filter\n*,*.png,pixel")
    .table("db_sprite", format!("unlit,key,image,{columns}\n1,{}", sprites.replace('\n', "\n1,")))
}

/// Red squares 1 m wide, with no chance in them but their way.
fn squares(columns: &str, cells: &str) -> Folder {
    gallery("colour", "red,plain,#f00")
        .table("db_particle", format!("key,sprite,variety,fade_out,{columns}\nit,red,0,0,{cells}"))
}

#[test]
fn a_billboard_is_sized_in_metres_stands_on_its_anchor_and_is_not_mirrored() {
    let folder =
        gallery("width,anchor", "it,quarters,2,0").room("init_emitter", "key,sprite,z\nit,it,-4");
    for picture in pictures(&folder) {
        picture.assert_area(RED, 24..32, 16..24);
        picture.assert_area(WHITE, 32..40, 24..32);
    }
}

#[test]
fn each_facing_turns_as_far_as_it_may() {
    let from = |yaw, pitch| {
        let orientation = orientation(yaw, pitch, 0.0);
        View { eye: orientation * Vec3::Z * 4.0, orientation, ..ahead() }
    };
    let views = [from(0.0, 0.0), from(90.0, 0.0), from(0.0, -90.0)];
    for (facing, seen) in [
        ("eye", [64, 64, 64]),
        ("upright", [64, 64, 0]),
        ("fixed", [64, 0, 0]),
        ("flat", [0, 0, 64]),
    ] {
        let folder = gallery("facing", &format!("it,plain,{facing}"))
            .room("init_emitter", "key,sprite\nit,it");
        for (view, count) in views.iter().zip(seen) {
            pictures_of(&mut folder.session(), view, SIZE)
                .iter()
                .for_each(|it| assert_eq!(it.count(WHITE), count, "{facing}"));
        }
    }
}

#[test]
fn sprites_and_glass_blend_from_far_to_near_and_additive_ones_hide_nothing() {
    let folder = gallery(
        "colour,blend",
        "near,plain,#ff000080,alpha\nfar,plain,#0f0,alpha\nlight,plain,#00f,additive",
    )
    .table("db_material", "key,colour,shading\nsmoked,#00000080,unlit")
    .blocks("y,z,depth,material", &["-0.5,-5,0.001,smoked"])
    .room("init_emitter", "key,sprite,z\na,near,-4\nb,far,-6\nc,light,-3");
    pictures(&folder).iter().for_each(|it| it.assert(32, 32, [188, 137, 255]));
}

#[test]
fn one_that_is_drawn_nearer_keeps_its_size_and_comes_through_what_it_touches() {
    for (nearer, size) in [(0.0, 0), (0.6, 8)] {
        let folder = gallery("colour,nearer", &format!("it,plain,#f00,{nearer}"))
            .blocks("y,z,width,height,material", &["-2,-4,4,4,blue"])
            .room("init_emitter", "key,sprite,z\nit,it,-4");
        pictures(&folder).iter().for_each(|it| it.assert_area(RED, 28..28 + size, 28..36));
    }
}

#[test]
fn of_too_many_particles_the_furthest_are_left_out() {
    let rows = String::from_iter((0..50).map(|at| format!("\n{at},it,-{}", 9 + at)));
    let folder =
        squares("count,size", "100000,0").room("init_emitter", &format!("key,particles,z{rows}"));
    pictures_of(&mut folder.session(), &ahead(), [8, 8])
        .iter()
        .for_each(|it| assert_eq!(it.stats.instances, 10));
}

#[test]
fn a_cutout_has_hard_holes_and_hides_what_is_behind_it() {
    let folder = gallery("colour,blend,width", "leaf,half,#f00,cutout,2\nback,plain,#0f0,alpha,4")
        .with("media/half.png", png(16, 16, |x, _| [255, 255, 255, if x < 8 { 140 } else { 110 }]))
        .room("init_emitter", "key,sprite,z\na,leaf,-4\nb,back,-8");
    for picture in pictures(&folder) {
        picture.assert_area(RED, 24..32, 24..40);
        picture.assert_area(GREEN, 32..40, 24..40);
    }
}

#[test]
fn a_flip_book_shows_its_frames_in_reading_order_and_none_bleeds() {
    let folder = gallery("across,down,frames,frame_rate", "it,quarters,2,2,3,2")
        .table("media_image", "key,file\n*,*.png")
        .room("init_emitter", "key,sprite,z\nit,it,-4");
    for (ticks, colour) in [(15, RED), (45, GREEN), (75, BLUE), (105, RED)] {
        pictures_at(&folder, ticks).iter().for_each(|it| it.assert_area(colour, 28..36, 28..36));
    }
}

#[test]
fn a_thousand_billboards_of_many_images_take_one_draw() {
    let rows = String::from_iter(
        (0..1000).map(|at| format!("\n{at},{},-{}", ["a", "b", "c"][at % 3], 4 + at)),
    );
    let folder = gallery("blend", "a,plain,alpha\nb,quarters,additive\nc,,alpha")
        .room("init_emitter", &format!("key,sprite,z{rows}"));
    pictures(&folder)
        .iter()
        .for_each(|it| assert_eq!((it.stats.draw_calls, it.stats.instances), (1, 1000)));
}

#[test]
fn a_thrown_particle_flies_its_arc_grows_and_is_gone_after_its_life() {
    let folder = squares("count,life,speed,spread,gravity,end_size", "1,2,4,0,4,3")
        .room("init_marker", "key,x,y,z,yaw\ngun,-4,2,-4,-90")
        .at_start("verb,particle,marker\nplay,it,gun");
    pictures_at(&folder, 60).iter().for_each(|it| it.assert_area(RED, 24..40, 24..40));
    pictures_at(&folder, 125).iter().for_each(|it| assert_eq!(it.stats.instances, 0));
}

#[test]
fn a_stream_starts_at_its_emitter_and_its_last_particles_fly_on() {
    let folder = squares("count,life,speed,spread", "6000,3,2,0")
        .room("init_emitter", "key,particles,x,z,roll,enabled\nit,it,-3,-4,-90,false")
        .at_start("delay,verb,emitter\n0,enable,it\n1,disable,it");
    let row = |it: &super::Picture| Vec::from_iter((0..64).filter(|&x| it.is(x, 32, RED)));
    pictures_at(&folder, 60).iter().for_each(|it| assert_eq!(row(it), Vec::from_iter(3..28)));
    pictures_at(&folder, 150).iter().for_each(|it| assert_eq!(row(it), Vec::from_iter(28..53)));
}

#[test]
fn a_mark_lies_on_what_was_hit_and_goes_along_with_a_mover() {
    let folder = gallery("colour,facing", "red,plain,#f00,flat")
        .table(
            "db_particle",
            "key,sprite,count,life,speed,variety,fade_out,sticks\nit,red,1,9,0,0,0,true",
        )
        .table("init_cue", "key,event,struck,particles\nit,hit,level,it")
        .room("init_block", "key,y,z,width,height,material\ndoor,-2,-4.5,4,4,blue")
        .room("init_mover", "key,blocks,shift_x,seconds,starts\ndoor,door,2,0.1,action")
        .table("db_projectile", "key,radius\ndart,0")
        .room("init_marker", "key,z\ngun,-3")
        .at_start(
            "delay,verb,projectile,marker,mover,amount\n0,fire,dart,gun,,\n0.5,move,,,door,1",
        );
    pictures_at(&folder, 20).iter().for_each(|it| it.assert_area(RED, 28..36, 28..36));
    pictures_at(&folder, 60).iter().for_each(|it| it.assert_area(RED, 44..52, 28..36));
}

#[test]
fn a_flash_shows_at_the_tip_of_the_weapon_in_view() {
    let tip =
        serde_json::json!([{ "mesh": 0, "translation": [0, 0, 2], "scale": [0.01, 0.01, 0.01] }]);
    let gun = crate::fixture::Gltf::squares(tip, serde_json::json!([{}]));
    let folder = super::with_model(squares("count,life,speed,sticks", "1,1,0,true"), "gun", &gun)
        .table("db_sprite", "key,image,colour,unlit,facing\nred,plain,#f00,1,flat")
        .table(
            "db_weapon",
            "key,attack,model,draw_time,kick,grip_x,grip_y,grip_z\ngun,melee,gun,0,0,1,-1,-2",
        )
        .table("db_item", "key,weapon\ngun,gun")
        .table("init_inventory", "item\ngun")
        .table("init_cue", "key,event,particles\nit,attacked,it");
    let mut play = crate::play::Play::of(&folder.game(), None);
    play.hold("fire", 1.0).ticks(5);
    let mut session = rowcast_host::Session::new(play.world).unwrap();
    own_pictures(&mut session, 1.0).iter().for_each(|it| it.assert_area(RED, 36..44, 36..44));
}

#[test]
fn rain_fills_the_box_round_the_eye_and_two_windows_of_one_eye_meet_without_a_seam() {
    let folder = squares(
        "count,speed,width,height,depth,weather,wind_y,size,spin",
        "3000,0,20,20,20,true,-9,0.3,90",
    )
    .room("init_emitter", "key,particles\nit,it");
    let mut session = folder.session();
    let mut through = |left, right, size| {
        let frustum = Frustum { left, right, ..ahead().frustum };
        pictures_of(&mut session, &View { eye: Vec3::splat(500.0), frustum, ..ahead() }, size)
    };
    let (whole, left, right) =
        (through(-1.0, 1.0, SIZE), through(-1.0, 0.0, [32, 64]), through(0.0, 1.0, [32, 64]));
    for ((whole, left), right) in whole.iter().zip(left).zip(right) {
        assert!((500..3900).contains(&whole.count(BLACK)), "{}", whole.count(BLACK));
        let joined = left
            .image
            .pixels
            .chunks(32)
            .zip(right.image.pixels.chunks(32))
            .flat_map(|it| [it.0, it.1].concat());
        assert!(difference(joined, &whole.image.pixels) < 0.002);
    }
}

#[test]
fn a_sprite_takes_the_place_of_an_items_plain_box() {
    let folder = (gallery("colour", "red,plain,#f00").table("db_item", "key,sprite\ncoin,red"))
        .room("init_spawn", "key,item,z\nit,coin,-4");
    pictures(&folder).iter().for_each(|it| it.assert_area(RED, 28..36, 28..36));
}
