//! Posed models: moving nodes, skins, morphs, fades and attachments.

use super::play::weightless;
use super::{GREEN, RED, SIZE, difference, pictures, pictures_at, pictures_of, square, with_model};
use crate::fixture::{Folder, Gltf, data};
use glam::Vec3;
use rowcast::internal;
use rowcast_render::{LevelScene, Offscreen, Quality, Renderer, View, Visibility};
use serde_json::{Value, json};

fn red(nodes: Value) -> Gltf {
    Gltf::squares(nodes, json!([Gltf::unlit([1.0, 0.0, 0.0, 1.0])]))
}

/// The model stands 4 m ahead, and loops its clip `it`.
fn looping(model: &Gltf, x: f32) -> Folder {
    (with_model(weightless(), "model", model)
        .table("db_animation", "key,model,clip\nidle,model,it"))
    .scenery("model,x,z", &[format!("model,{x},-4")])
}

#[test]
fn scenery_loops_its_clip_and_is_not_culled_where_it_would_rest() {
    let model = red(json!([{ "mesh": 0 }])).clip(
        "it",
        2.0,
        (0, "translation"),
        &[0.0, 0.0, 0.0, 40.0, 0.0, 0.0],
    );
    for ticks in [60, 180] {
        pictures_at(&looping(&model, -19.0), ticks)
            .iter()
            .for_each(|it| it.assert_area(RED, 36..44, 28..36));
    }
}

#[test]
fn a_skin_shares_its_vertices_among_joints_wherever_its_own_node_is() {
    let nodes = json!([{ "mesh": 0, "translation": [9, 0, 0] }, { "children": [2], "translation": [-1, 0, 0] }, {}]);
    let model = red(nodes).skinned([1, 2]).clip(
        "it",
        2.0,
        (2, "translation"),
        &[0.0, 0.0, 0.0, 0.0, 4.0, 0.0],
    );
    pictures_at(&looping(&model, 0.0), 60)
        .iter()
        .for_each(|it| it.assert_area(RED, 20..28, 20..36));
}

#[test]
fn a_morph_follows_its_weight_on_a_mirrored_node() {
    let mut model = red(json!([{ "mesh": 0, "scale": [-1, 1, 1] }]));
    let shifts = model.floats(
        "VEC3",
        3,
        [0.0, 4.0, 4.0, 0.0, 4.0, 0.0].map(|x| [x, 0.0, 0.0]).as_flattened(),
    );
    model.json["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": shifts }]);
    let model = model.clip("it", 2.0, (0, "weights"), &[0.0, 1.0]);
    pictures_at(&looping(&model, 0.0), 60)
        .iter()
        .for_each(|it| it.assert_area(RED, 12..36, 28..36));
}

#[test]
fn a_gesture_fades_in_over_the_gait_on_its_own_nodes_only() {
    let nodes = json!([{ "name": "legs", "children": [1] }, { "name": "arm", "mesh": 0 }]);
    let held = |x, y| [x, y, 0.0, x, y, 0.0];
    let model = (red(nodes).clip("stand", 1.0, (0, "translation"), &held(-2.0, 0.0)))
        .clip("wave", 9.0, (0, "translation"), &held(3.0, 0.0))
        .clip("wave", 9.0, (1, "translation"), &held(0.0, 2.0));
    let folder = (with_model(weightless(), "model", &model)
        .table("db_prop", "key,model\nit,model"))
    .table(
        "db_animation",
        "key,model,clip,during,nodes,fade\nstand,model,stand,,,\nwave,model,wave,played,arm,1",
    )
    .room("init_spawn", "key,prop,z\nit,it,-4")
    .at_start("verb,animation,spawn\nplay,wave,it");
    pictures_at(&folder, 30).iter().for_each(|it| it.assert_area(RED, 12..20, 20..28));
    pictures_at(&folder, 90).iter().for_each(|it| it.assert_area(RED, 12..20, 12..20));
}

#[test]
fn a_body_crosses_from_one_gait_to_the_next_and_its_death_clip_keeps_it_upright() {
    let model = (red(json!([{ "mesh": 0 }])).clip(
        "left",
        1.0,
        (0, "translation"),
        &[-2.0, 0.0, 0.0].repeat(2),
    ))
    .clip("right", 0.1, (0, "translation"), &[2.0, 0.0, 0.0].repeat(2));
    let folder = (with_model(weightless(), "model", &model)
        .table("db_actor.it", "key,model\nit,model"))
    .table("db_animation", "key,model,clip,during,fade\nstand,model,left,,\ndie,model,right,die,1")
    .room("init_spawn", "key,actor,z,yaw\nit,it,-4,180")
    .at_start("delay,verb,amount,spawn\n0.5,damage,999,it");
    for (ticks, left) in [(30, 12), (45, 20), (60, 28), (120, 44)] {
        pictures_at(&folder, ticks)
            .iter()
            .for_each(|it| it.assert_area(RED, left..left + 8, 28..36));
    }
}

#[test]
fn an_attachment_and_a_held_weapon_follow_a_joint_at_their_own_size() {
    let nodes = json!([{ "mesh": 0 }, { "name": "hand", "scale": [0.01, 0.01, 0.01] }]);
    let model = red(nodes).clip("it", 2.0, (1, "translation"), &[0.0, 0.0, 0.0, 4.0, 0.0, 0.0]);
    let flag = square(Gltf::unlit([0.0, 1.0, 0.0, 1.0]));
    let worn = with_model(looping(&model, 0.0), "flag", &flag)
        .table("db_attachment", "key,model,joint,shows,y\nit,model,hand,flag,1");
    let held = (with_model(with_model(weightless(), "model", &model), "flag", &flag))
        .table("db_animation", "key,model,clip\nidle,model,it")
        .table("db_attachment", "key,model,joint,y,item\nany,model,hand,-2,\nit,model,hand,1,flag")
        .table("db_actor.it", "key,model\nit,model")
        .table("db_weapon", "key,attack,model\nflag,melee,flag")
        .table("db_item", "key,weapon\nflag,flag")
        .table("init_inventory", "actor,item\nit,flag")
        .room("init_spawn", "key,actor,z,yaw\nit,it,-4,180");
    [worn, held]
        .iter()
        .flat_map(|it| pictures_at(it, 60))
        .for_each(|it| it.assert_area(GREEN, 44..52, 20..28));
}

#[test]
fn a_lifted_model_borrows_anothers_clip_by_the_names_of_its_nodes() {
    let lender = red(json!([{ "name": "wheel", "mesh": 0 }])).sliding();
    let borrower = red(json!([{ "name": "other" }, { "name": "wheel", "mesh": 0 }]));
    let folder = with_model(with_model(weightless(), "lender", &lender), "it", &borrower)
        .table("media_model.it", "key,file,animated_as,rise\nit,it.glb,lender,1")
        .table("db_animation", "key,model,clip\nidle,lender,slide")
        .scenery("model,z", &["it,-4"]);
    pictures_at(&folder, 60).iter().for_each(|it| it.assert_area(RED, 44..52, 20..28));
}

#[test]
fn a_crowd_out_of_step_takes_one_draw() {
    let model = red(json!([{ "mesh": 0, "children": [1] }, { "mesh": 0 }])).sliding();
    let rows = Vec::from_iter((0..900).map(|at| format!("model,-2,{},-4", at % 2)));
    let folder = (with_model(weightless(), "model", &model).scenery("model,x,y,z", &rows))
        .table("db_animation", "key,model,clip,staggered\nidle,model,slide,true");
    for picture in pictures(&folder) {
        assert_eq!((picture.stats.draw_calls, picture.stats.instances), (1, 900));
        picture.assert_area(RED, 12..52, 20..36);
    }
}

#[test]
fn a_flat_shaded_model_shares_its_corners_when_posed_and_is_lit_as_at_rest() {
    let faces = (0..8).flat_map(|at: u32| {
        let corner = |axis: usize| Vec3::AXES[axis] * if at >> axis & 1 == 0 { 2.0 } else { -2.0 };
        if at.count_ones().is_multiple_of(2) { [0, 1, 2] } else { [0, 2, 1] }.map(corner)
    });
    let model = Gltf::triangles(faces);
    let still =
        pictures(&with_model(weightless(), "model", &model).scenery("model,z", &["model,-4"]));
    let posed = pictures(&looping(&model.clip("it", 1.0, (0, "translation"), &[0.0; 6]), 0.0));
    for (still, posed) in still.iter().zip(&posed) {
        assert_ne!(still.image.pixel(28, 28), still.image.pixel(36, 36));
        assert_eq!((posed.stats.vertices, posed.unlike(still, 2)), (6, 0.0));
    }
}

/// A row's own `clip` is posed on the CPU, by other code. That bends a flat face's normal with its
/// corners, where lighting at each pixel finds the true one.
#[test]
fn real_models_are_posed_on_the_gpu_as_they_are_on_the_cpu() {
    let models = [
        ("gltf/Fox/glTF-Binary/Fox.glb", "Run"),
        ("kaykit/Knight.glb", "1H_Melee_Attack_Chop"),
        ("gltf/RiggedSimple/glTF-Binary/RiggedSimple.glb", "clip_0"),
        ("gltf/AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb", "Square"),
        ("gltf/InterpolationTest/glTF-Binary/InterpolationTest.glb", "CubicSpline Rotation"),
    ];
    let paths = [("vertex", 10.0), ("forward", 7.0)];
    let cases = models.into_iter().flat_map(|model| paths.map(|it| (model, it)));
    for ((path, clip), (lighting, margin)) in cases {
        let Some(path) = data(path) else { continue };
        let staged = || {
            (weightless().with("media/it.glb", std::fs::read(&path).unwrap()))
                .table("db_quality", format!("key,shadow_size,lighting\nmedium,0,{lighting}"))
                .scenery("model,z,collider", &["it,-900,none"])
        };
        let resting = staged().table("media_model", "key,file\nit,it.glb");
        let still =
            staged().table("media_model", format!("key,file,clip,clip_time\nit,it.glb,{clip},0.7"));
        let played = staged()
            .table("media_model", "key,file\nit,it.glb")
            .table("db_animation", format!("key,model,clip\nit,it,{clip}"));
        let game = still.game();
        let bounds = internal::assets(&game)
            .shape(internal::content(&game).models.find("it").unwrap())
            .bounds;
        let view = View::framing(bounds, Vec3::new(0.6, 0.4, 1.0), 1.0, 40.0, SIZE);
        let view = View { eye: view.eye - Vec3::Z * 900.0, ..view };
        let [resting, still, played] = [resting, still, played].map(|folder| {
            let mut session = folder.session();
            (0..42).for_each(|_| session.tick().unwrap());
            pictures_of(&mut session, &view, [200; 2])
        });
        for ((resting, still), played) in resting.iter().zip(still).zip(played) {
            let [moved, wrong] = [resting, &played]
                .map(|it| difference(it.image.pixels.iter().copied(), &still.image.pixels));
            assert!(moved > 0.004 && wrong < moved / margin, "{clip}: {moved}, {wrong}");
        }
    }
}

#[test]
fn posing_and_effects_allocate_nothing_once_warm() {
    let game = rowcast::Game::open(crate::fixture::sample("outpost")).unwrap();
    let mut play = crate::play::Play::of(&game, None);
    let mut session = rowcast_host::Session::new(play.ticks(30).world.clone()).unwrap();
    session.show(1.0, &mut ()).unwrap();
    let (info, assets, gpus) = (&session.world.info, session.world.assets(), super::gpus());
    let mut renderer = Renderer::new(&gpus[0], Offscreen::FORMAT).unwrap();
    let mut level = LevelScene::new(
        &mut renderer,
        (info.content(), assets),
        info.progress.level.unwrap(),
        Quality::chosen(info),
    )
    .unwrap();
    let (mut visibility, view) = (Visibility::default(), View::of_rows(info, [1280, 720]));
    let mut gather = || level.gather(&mut visibility, (info, assets), &view);
    gather();
    assert_eq!(allocation_counter::measure(gather).count_total, 0);
}
