//! Real models that other people made.

use crate::fixture::{Folder, data, files, rowcast};
use crate::walking::Walk;
use rowcast::internal;
use rowcast_assets::Image;
use std::fs;

#[test]
fn every_model_shows_in_the_viewer() {
    let scratch = Folder::empty();
    let picture = scratch.beside("model.png");
    for folder in ["gltf", "kenney-fps", "kaykit", "navigation"].into_iter().filter_map(data) {
        for model in files(&folder, &["gltf", "glb", "obj"]) {
            rowcast(&[
                "view",
                model.to_str().unwrap(),
                "--screenshot",
                &picture,
                "--size",
                "96x96",
            ])
            .done();
            let pixels = Image::decode(&fs::read(&picture).unwrap()).unwrap().pixels;
            let drawn = pixels.iter().filter(|&pixel| *pixel != pixels[0]).count();
            assert!(drawn > 200, "{model:?} covers {drawn} pixels");
        }
    }
}

#[test]
fn a_characters_spare_weapons_can_be_hidden() {
    let Some(knight) = data("kaykit/Knight.glb") else { return };
    let rows = "key,file,hide\nall,k.glb,\nlight,k.glb,\"*Sword*, *Shield*\"";
    let game = Folder::empty()
        .with("media/k.glb", fs::read(knight).unwrap())
        .table("media_model", rows)
        .game();
    let models = internal::content(&game).models.iter();
    let triangles: Vec<_> =
        models.map(|(id, _)| internal::assets(&game).shape(id).triangles().count()).collect();
    assert!((1000..triangles[0] - 1000).contains(&triangles[1]), "{triangles:?}");
}

#[test]
fn a_player_walks_on_real_terrain_far_from_the_origin() {
    let Some(land) = data("navigation/undulating.obj") else { return };
    let folder = Folder::level().with("media/land.obj", fs::read(land).unwrap());
    let folder = folder.table("media_model", "key,file\nland,land.obj").scenery("model", &["land"]);
    let game = folder.game();
    let bounds =
        internal::assets(&game).shape(internal::content(&game).models.find("land").unwrap()).bounds;
    let above = bounds.centre().with_y(bounds.max.y + 1.0);
    let start = format!("key,level,x,y,z\nin,room,{},{},{}", above.x, above.y, above.z);
    let mut walk = Walk::on(&folder.table("init_start", start));
    for yaw in [0.0, 90.0, 180.0, 270.0] {
        let before = walk.hold("forward", 0.0).ticks(120).feet();
        let after = walk.hold("yaw", yaw).hold("forward", 1.0).ticks(120).feet();
        assert!(after.y >= bounds.min.y && after.distance(before) > 5.0, "{before} to {after}");
    }
}
