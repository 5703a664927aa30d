//! Which clips play, and their marks.

use super::Play;
use crate::fixture::{Folder, Gltf};
use rowcast_tables::rows::EventKind::{Attacked, Hit, Marked};
use serde_json::json;

/// The player's model has the clip `second`, which lasts that long.
fn animated(columns: &str, rows: &str) -> Folder {
    let model = Gltf::squares(json!([{ "mesh": 0, "name": "trunk" }]), json!([{}]));
    let model = model.clip("second", 1.0, (0, "translation"), &[0.0; 6]);
    (Folder::floor()
        .with("media/it.glb", model.bytes())
        .table("media_model", "key,file\nit,it.glb"))
    .table("db_actor", "key,model\nplayer,it")
    .table(
        "db_animation",
        format!("model,clip,key,{columns}\nit,second,{}", rows.replace('\n', "\nit,second,")),
    )
}

impl Play {
    /// The animations that are not on their way out.
    fn clips(&self) -> String {
        let rows = self.info().animations.iter().filter(|it| it.gain >= 0.0);
        Vec::from_iter(rows.map(|it| self.content().animations.key(it.animation))).join(" ")
    }
}

#[test]
fn the_gait_follows_the_bodys_movement_and_falls_back_on_what_the_model_has() {
    let rows =
        ["idle", "walk", "run", "back", "left", "jump", "die"].map(|it| format!("{it},{it}"));
    let mut play = Play::new(
        &animated("during", &rows.join("\n")).buttons("action,verb,amount\na,damage,999"),
    );
    assert_eq!(play.clips(), "idle");
    for (button, clip) in
        [("back", "back"), ("left", "left"), ("right", "walk"), ("forward", "walk")]
    {
        assert_eq!(play.hold(button, 1.0).ticks(30).clips(), clip);
        play.hold(button, 0.0);
    }
    assert_eq!(play.hold("forward", 1.0).hold("run", 1.0).ticks(30).clips(), "run");
    play.tap("jump");
    (0..35).for_each(|_| assert_eq!(play.ticks(1).clips(), "jump"));
    assert_eq!(play.hold("forward", 0.0).ticks(120).clips(), "idle");
    assert_eq!(
        (play.info().animations.len(), play.changed_in(200)),
        (1, vec!["info_clock".into()])
    );
    assert_eq!(play.tap("a").clips(), "die");
    assert_eq!(play.ticks(130).clips(), "idle");
}

#[test]
fn weights_keep_their_sum_however_quickly_the_gait_changes() {
    let mut play =
        Play::new(&animated("during,fade", "a,idle,0.5\nb,walk,0.3\nc,back,0.7\nd,left,0"));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..600 {
        play.hold(["forward", "back", "left"][random.usize(..3)], f32::from(random.bool()))
            .ticks(random.usize(1..9));
        let age = |since| (play.info().clock.tick - since) as f64 / 60.0;
        let sum: f32 = play
            .info()
            .animations
            .iter()
            .map(|it| rowcast_assets::progress(it, age(it.since)).1)
            .sum();
        assert!((sum - 1.0).abs() < 1e-4, "{sum}");
    }
}

#[test]
fn footsteps_keep_up_with_the_body_name_the_ground_and_fire_actions() {
    let folder = animated("during,pace", "idle,idle,\nwalk,walk,2")
        .table(
            "db_mark",
            "animation,number,name,time\nwalk,1,step,0.25\nwalk,2,step,0.75\nwalk,3,breath,0",
        )
        .table("init_variable", "key\nsteps")
        .table("init_action", "key,cause,mark\ncount,mark,step")
        .table("init_step", "action,verb,variable\ncount,add,steps");
    let mut play = Play::new(&folder);
    play.hold("forward", 1.0).ticks(300);
    assert!((18.0..=21.0).contains(&play.value("steps")), "twice a cycle of 2 m, in 20 m");
    assert!(play.events(Marked).iter().all(|it| it.block.is_some() && it.actor.is_some()));
}

#[test]
fn a_blow_lands_at_the_hit_mark_of_the_weapons_own_animation_and_can_be_dodged() {
    let folder = animated("during,item,rate", "any,attack,,\nswing,attack,gun,2")
        .table("db_mark", "animation,name,time\nswing,hit,0.8")
        .gun("attack,interval,magazine", "melee,1,9")
        .dummies(&["0,-1.5"]);
    let mut play = Play::new(&folder.table("init_level", "key,camera\nroom,follow"));
    let pressed = play.info().clock.tick;
    assert_eq!((play.tap("fire").clips(), play.count(Attacked)), ("swing".into(), 0));
    assert_eq!(play.ticks(60).clips(), "");
    assert_eq!(Vec::from_iter(play.events(Hit).iter().map(|it| it.tick - pressed)), [24]);
    play.tap("fire").tap("reload").hold("back", 1.0).ticks(60);
    assert_eq!((play.count(Attacked), play.count(Hit)), (2, 1));
}

#[test]
fn in_first_person_a_blow_waits_for_the_weapons_animation_and_not_the_bodys() {
    let folder =
        animated("during", "swing,attack").table("db_mark", "animation,name,time\nswing,hit,0.5");
    let folder = folder.gun("attack", "melee");
    assert_eq!(Play::new(&folder).tap("fire").count(Attacked), 1);
    let mut play = Play::new(&folder.gun("attack,model,interval", "melee,it,1"));
    assert_eq!((play.tap("fire").ticks(28).count(Attacked), play.ticks(1).count(Attacked)), (0, 1));
}

#[test]
fn a_death_that_was_chosen_for_a_state_stays() {
    let folder = animated("during,state", "fall,die,patrol")
        .table("db_actor", "key,model,behaviour\nfoe,it,guard")
        .room("init_spawn", "key,actor,z\nfoe,foe,-90");
    let folder = folder.gun("attack,damage", "instant,999");
    assert_eq!(Play::new(&folder).hold("pitch", -0.5).tap("fire").ticks(60).clips(), "fall");
}

#[test]
fn a_played_loop_stays_through_a_hurt_until_it_is_stopped() {
    let folder = animated("during,ends", "dance,played,loop\nflinch,hurt,")
        .buttons("action,verb,animation,amount\na,play,dance,\nb,stop,dance,\nc,damage,,1");
    let mut play = Play::new(&folder);
    assert_eq!(play.tap("a").ticks(200).tap("c").clips(), "dance");
    assert_eq!(play.tap("b").tap("c").clips(), "flinch");
    assert!(play.ticks(80).info().animations.is_empty());
}

#[test]
fn an_agents_state_chooses_its_clip_and_its_rows_go_with_it() {
    let folder = animated("state", "easy,\nwary,chase")
        .table("db_actor", "key,model,behaviour,run_speed\nfoe,it,guard,0")
        .room("init_spawn", "key,actor,z\nfoe,foe,9")
        .buttons("action,verb,spawn\na,remove,foe");
    let mut play = Play::new(&folder);
    assert_eq!(play.clips(), "easy");
    assert_eq!(play.ticks(30).clips(), "wary");
    assert!(play.tap("a").info().animations.is_empty());
}

#[test]
fn wrong_joints_nodes_and_marks_are_told_at_their_cells() {
    let worn = animated("during", "a,idle")
        .table("db_attachment", "key,model,joint\nhat,it,trunc")
        .error();
    assert_eq!(
        (worn.place.column.as_deref(), worn.help.as_deref()),
        (Some("joint"), Some("did you mean \"trunk\"?"))
    );
    assert_eq!(
        animated("during,nodes", "a,hurt,arm").error().place.column.as_deref(),
        Some("nodes")
    );
    let folder = animated("nodes", "a,trunk")
        .table("db_mark", "animation,name,time\na,step,3")
        .table("init_cue", "key,event,mark\nit,marked,stpe");
    let mut columns =
        Vec::from_iter(folder.game().warnings().iter().filter_map(|it| it.place.column.clone()));
    columns.sort();
    assert_eq!(columns, ["mark", "nodes", "sound", "time"]);
}
