//! Pictures of a game in play: cameras, things that move, and the weapon in view.

use super::{BLUE, GREEN, Picture, RED, SIZE, gpus, square, studio, with_model};
use crate::fixture::{Folder, Gltf};
use rowcast_host::{Canvas, Session};
use rowcast_render::Gpu;

/// Seen through the session's own camera, at a time between the last two ticks.
pub(super) fn own_pictures(session: &mut Session, blend: f32) -> Vec<Picture> {
    let draw = |gpu: &Gpu| {
        let mut canvas = Canvas::new(gpu, SIZE).unwrap();
        session.show(blend, &mut canvas).unwrap();
        let (stats, memory) = Default::default();
        Picture { image: canvas.read().unwrap(), stats, memory, adapter: gpu.name() }
    };
    gpus().iter().map(draw).collect()
}

/// The player floats with the eye at the origin, and sees as `ahead` does.
pub fn weightless() -> Folder {
    studio()
        .table("init_level", "key,gravity\nroom,0")
        .table("db_actor", "key,eye_height\nplayer,0")
        .table("db_setting", "field_of_view\n90")
}

#[test]
fn an_orthographic_camera_shows_far_things_no_smaller_and_culls_by_its_own_sides() {
    let folder = weightless()
        .table("db_camera", "key,projection,view_height\nfirst_person,orthographic,8")
        .blocks(
            "x,z,width,height,material",
            &["-3,-2,2,1,red", "2,-900,2,3,green", "2,-901,2,3,blue", "0,3,9,9,blue"],
        );
    for picture in own_pictures(&mut folder.session(), 1.0) {
        picture.assert_area(RED, 0..16, 24..32);
        picture.assert_area(GREEN, 40..56, 8..32);
        assert_eq!(picture.count(BLUE), 0);
    }
}

#[test]
fn a_mover_and_a_prop_are_drawn_between_their_last_two_places() {
    let folder = weightless()
        .room("init_block", "key,x,z,depth,material\nslab,-3,-4,0.001,red")
        .room("init_mover", "key,blocks,shift_x,starts\nit,slab,60,level")
        .table("db_prop", "key,depth,drag,material\ntile,0.001,0,green")
        .room("init_spawn", "key,prop,x,y,z\ntile,tile,2,-3,-4");
    let mut session = folder.session();
    let tile = session.world.info.props.nth(0).unwrap().id;
    session.world.info.props.edit(&tile, |it| it.velocity.y = 120.0).unwrap();
    session.tick().unwrap();
    for picture in own_pictures(&mut session, 0.5) {
        picture.assert_area(RED, 8..16, 24..32);
        picture.assert_area(GREEN, 44..52, 40..48);
    }
}

#[test]
fn a_held_weapon_shows_in_front_of_a_wall_that_it_pokes_into() {
    let folder = with_model(weightless(), "gun", &square(Gltf::unlit([1.0, 0.0, 0.0, 1.0])))
        .table("media_model.gun", "key,file,yaw\ngun,gun.glb,180")
        .table(
            "db_weapon",
            "key,attack,model,draw_time,grip_x,grip_y,grip_z\ngun,melee,gun,0,1,-1,-4",
        )
        .table("db_item", "key,weapon\ngun,gun")
        .table("init_inventory", "item\ngun")
        .blocks("y,z,width,height,material", &["-9,-2,20,20,blue"]);
    let mut session = folder.session();
    session.tick().unwrap();
    own_pictures(&mut session, 1.0).iter().for_each(|it| it.assert_area(RED, 36..44, 36..44));
}
