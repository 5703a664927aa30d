//! Real models that other people made.

use crate::fixture::{Folder, data, files, program};
use crate::pictures::{gpus, unlike};
use crate::walking::Walk;
use glam::Affine3A;
use rowcast::internal;
use rowcast_assets::Image;
use rowcast_assets::rig::{Layer, Poser};
use std::fs;

#[test]
fn every_model_shows_in_the_viewer_alike_on_every_backend() {
    let scratch = Folder::empty();
    let picture = scratch.beside("model.png");
    let backends = Vec::from_iter(gpus().iter().map(|it| it.adapter.get_info().backend.to_str()));
    for folder in ["gltf", "kenney-fps", "kaykit", "navigation"].into_iter().filter_map(data) {
        for model in files(&folder, &["gltf", "glb", "obj"]) {
            let draw = |backend| {
                let mut view = program();
                view.env("WGPU_BACKEND", backend).arg("view").arg(&model);
                assert!(
                    view.args(["--screenshot", &picture, "--size", "96x96"])
                        .status()
                        .unwrap()
                        .success()
                );
                Image::decode(&fs::read(&picture).unwrap()).unwrap().pixels
            };
            let all = Vec::from_iter(backends.iter().map(draw));
            let pixels = &all[0];
            assert!(all.iter().all(|it| unlike(it, pixels, 6) < 0.02), "{model:?}");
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

#[test]
fn the_knight_walks_forwards_with_one_sword() {
    let Some(knight) = data("kaykit/Knight.glb") else { return };
    let folder = (Folder::floor().with("media/k.glb", fs::read(knight).unwrap()))
        .table("media_model", "key,file,hide\nk,k.glb,\"*Offhand,2H_*,*Shield\"")
        .table("db_actor", "key,model\nplayer,k")
        .table("db_animation", "key,model,clip,during\nwalk,k,Walking_A,walk")
        .table("db_attachment", "key,model,joint\nfoot,k,toes.l");
    let game = folder.game();
    let model = internal::content(&game).models.find("k").unwrap();
    let puppet = internal::assets(&game).puppet(model).unwrap();
    let triangles: usize = puppet.rig.parts.iter().map(|it| it.indices.len() / 3).sum();
    assert_eq!(triangles, 4712 + 300, "its body, helmet and cape, and one sword");

    // A foot that is on the ground goes backward, and models face +Z.
    let mut poser = Poser::default();
    let path = Vec::from_iter((0..=32).map(|at| {
        poser.pose(
            &puppet.rig,
            Affine3A::IDENTITY,
            &[Layer { motion: 0, time: at as f32 / 30.0, weight: 1.0 }],
        );
        poser.socket(puppet.sockets[0].0).translation
    }));
    let lowest = path.iter().map(|it| it.y).fold(f32::MAX, f32::min);
    let trodden: f32 =
        path.windows(2).filter(|it| it[0].y < lowest + 0.02).map(|it| it[1].z - it[0].z).sum();
    assert!(trodden < -0.1, "{trodden}");
}
