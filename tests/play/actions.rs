//! Causes, conditions and steps.

use super::Play;
use crate::fixture::{Folder, assert_near, rowcast};
use glam::Vec3;
use rowcast_tables::rows::EventKind::{Acted, Overloaded};

/// One action in `room`, which adds 1 to `n`.
fn counting(folder: Folder, columns: &str, cells: &str) -> Folder {
    folder
        .table("init_variable", "key\nn\nm")
        .room("init_action", &format!("key,{columns}\nit,{cells}"))
        .table("init_step", "action,verb,variable\nit,add,n")
}

fn with_zone(columns: &str, cells: &str) -> Folder {
    counting(Folder::floor().room("init_trigger", "key,z\nzone,-3"), columns, cells)
}

#[test]
fn entering_and_leaving_fire_once_for_each_crossing() {
    for (cause, once, counts) in
        [("enter", false, [1, 1, 2]), ("leave", false, [0, 1, 2]), ("enter", true, [1, 1, 1])]
    {
        let mut play = Play::new(&with_zone("cause,trigger,once", &format!("{cause},zone,{once}")));
        let inside = play.hold("forward", 1.0).ticks(50).value("n");
        let beyond = play.ticks(40).value("n");
        let back = play.hold("yaw", 180.0).ticks(100).value("n");
        assert_eq!([inside, beyond, back], counts.map(|it| it as f64), "{cause}");
    }
}

#[test]
fn a_trigger_notices_props_only_if_its_group_meets_them_and_sees_them_removed() {
    for (group, count) in [("trigger", 0.0), ("plate", 1.0)] {
        let folder = Folder::floor()
            .table("db_group", "key\nplate")
            .table("db_meeting", "first,second\nplate,prop")
            .room("init_trigger", &format!("key,x,shape,collides_as\nzone,5,sphere,{group}"))
            .table("db_prop", "key\ncrate")
            .room("init_spawn", "key,prop,x,y\ncrate,crate,5,4")
            .buttons("action,verb,spawn\na,remove,crate");
        let mut play = Play::new(&counting(folder, "cause,trigger", "leave,zone"));
        assert_eq!((play.ticks(120).info().visits.len() as f64, play.value("n")), (count, 0.0));
        assert_eq!((play.tap("a").value("n"), play.info().visits.len()), (count, 0));
    }
}

#[test]
fn using_hitting_hurting_and_killing_fire_for_the_thing_that_is_named() {
    for (cause, counts) in
        [("use", [1, 1, 1]), ("hit", [0, 1, 2]), ("hurt", [0, 1, 2]), ("death", [0, 0, 1])]
    {
        for (spawn, factor) in [("0", 1), ("1", 0)] {
            let folder = Folder::floor()
                .dummies(&["0,-2", "5,0"])
                .gun("attack,damage,interval", "instant,50,0");
            let mut play = Play::new(&counting(folder, "cause,spawn", &format!("{cause},{spawn}")));
            let found = ["use", "fire", "fire"].map(|it| play.tap(it).value("n"));
            assert_eq!(found, counts.map(|it| (it * factor) as f64), "{cause} {spawn}");
        }
    }
}

#[test]
fn a_pickup_an_arrival_a_lock_and_a_change_are_causes() {
    let causes = [
        ("pickup", "item", "coin"),
        ("arrive", "mover", "fan"),
        ("locked", "mover", "door"),
        ("change", "variable", "m"),
    ];
    for (cause, column, key) in causes {
        let folder = Folder::floor()
            .table("db_item", "key\ncoin\nkey")
            .room("init_spawn", "key,item\ncoin,coin")
            .room("init_block", "key,z,height\nleaf,-2,3\nblade,9,1")
            .room(
                "init_mover",
                "key,blocks,turn_y,starts,trip,lock\ndoor,leaf,9,use,,key\nfan,blade,9,level,stay,",
            )
            .buttons("action,verb,variable,amount\na,set,m,5");
        let mut play =
            Play::new(&counting(folder, &format!("cause,{column}"), &format!("{cause},{key}")));
        assert_eq!(play.tap("use").tap("a").tap("a").ticks(90).value("n"), 1.0, "{cause}");
    }
}

#[test]
fn a_timer_repeats_at_its_interval_while_it_is_enabled() {
    let folder = counting(Folder::floor(), "cause,interval", "timer,0.5")
        .buttons("action,verb,other\na,disable,it\nb,enable,it");
    let mut play = Play::new(&folder);
    assert_eq!([29, 1, 29, 1].map(|ticks| play.ticks(ticks).value("n")), [0.0, 1.0, 1.0, 2.0]);
    assert_eq!(play.tap("a").ticks(200).value("n"), 2.0);
    assert_eq!((play.tap("b").ticks(25).value("n"), play.ticks(6).value("n")), (2.0, 3.0));
}

#[test]
fn a_held_button_fires_once_and_an_interval_limits_repeats() {
    let folder = counting(Folder::floor(), "cause,input,interval", "input,jump,1");
    let mut play = Play::new(&folder);
    assert_eq!(play.hold("jump", 1.0).ticks(200).hold("jump", 0.0).ticks(1).value("n"), 1.0);
    assert_eq!(play.tap("jump").tap("jump").ticks(60).tap("jump").value("n"), 3.0);
}

#[test]
fn steps_run_in_the_order_of_their_numbers_each_after_its_delay() {
    let folder = Folder::floor().table("init_variable", "key\nn").buttons(
        "action,number,delay,verb,variable,amount\na,20,0.5,add,n,10\n\
        a,3,0.25,set,n,1\na,21,,add,n,100",
    );
    let mut play = Play::new(&folder);
    play.tap("a");
    assert_eq!([13, 1, 29, 1].map(|ticks| play.ticks(ticks).value("n")), [0.0, 1.0, 1.0, 111.0]);
    assert!(play.info().runs.is_empty());
}

#[test]
fn two_actions_with_opposite_conditions_make_a_switch() {
    let folder = Folder::floor()
        .table("init_variable", "key\nlit")
        .table("init_action", "key,cause,input\noff,input,use\non,input,use")
        .table("init_condition", "action,variable,test,value\noff,lit,equal,1\non,lit,equal,0")
        .table("init_step", "action,verb,variable,amount\noff,set,lit,0\non,set,lit,1");
    let mut play = Play::new(&folder);
    assert_eq!([(); 3].map(|()| play.tap("use").value("lit")), [1.0, 0.0, 1.0]);
}

#[test]
fn conditions_measure_items_health_and_what_is_left_of_things() {
    let conditions = [
        ("item", "coin,at_least,2", "give,coin,2,"),
        ("stat", "health,below,50", "damage,,60,"),
        ("spawn", "0,equal,0", "damage,,100,0"),
        ("actor", "dummy,at_most,1", "remove,,,1"),
    ];
    for (column, condition, step) in conditions {
        let folder = counting(Folder::floor().dummies(&["5,0", "7,0"]), "cause,input", "input,use")
            .table("db_item", "key\ncoin")
            .table("init_condition", format!("action,{column},test,value\nit,{condition}"))
            .buttons(&format!("action,verb,item,amount,spawn\na,{step}"));
        let mut play = Play::new(&folder);
        assert_eq!(
            (play.tap("use").value("n"), play.tap("a").tap("use").value("n")),
            (0.0, 1.0),
            "{column}"
        );
    }
}

#[test]
fn a_chance_holds_about_as_often_as_it_says() {
    let folder = counting(Folder::floor(), "cause", "timer")
        .table("init_condition", "action,stat,test,value\nit,chance,below,0.25");
    assert_near!(Play::new(&folder).ticks(1999).value("n") as f32, 500.0, 60.0);
}

#[test]
fn steps_spawn_things_at_markers_and_act_on_the_subject() {
    let folder = Folder::floor()
        .table("db_prop", "key,height\ncrate,2")
        .room("init_marker", "key,z\nahead,-2")
        .room("init_spawn", "key,actor,x,waits\nlate,player,5,true")
        .room("init_action", "key,cause,prop\ntidy,use,crate")
        .table("init_step", "action,verb,target\ntidy,remove,subject")
        .buttons("action,verb,prop,marker,spawn\na,spawn,crate,ahead,\nb,spawn,,,late");
    let mut play = Play::new(&folder);
    assert_eq!((play.info().bodies.len(), play.tap("b").info().bodies.len()), (1, 2));
    assert_near!(play.tap("a").info().props.nth(0).unwrap().position, Vec3::Z * -2.0, 0.01);
    assert!(play.tap("use").info().props.is_empty());
}

#[test]
fn a_teleport_turns_the_player_and_leaves_nothing_to_blend_from() {
    let folder = Folder::floor()
        .room("init_marker", "key,x,yaw\nthere,50,90")
        .buttons("action,verb,marker\na,teleport,there");
    let mut play = Play::new(&folder);
    play.hold("yaw", 33.0).hold("pitch", 20.0).ticks(2).hold("a", 1.0).ticks(1);
    let body = play.body();
    assert!(body.last.distance(Vec3::X * 50.0) < 0.01 && body.position.distance(body.last) < 0.01);
    assert_eq!((body.last_yaw, play.ticks(5).body().yaw, play.body().pitch), (90.0, 90.0, 0.0));
}

#[test]
fn the_first_ending_stands_and_stops_the_player() {
    let mut play = Play::new(&Folder::floor().buttons("action,number,verb\na,1,win\na,2,lose"));
    play.tap("a").hold("forward", 1.0).ticks(30);
    assert_eq!((play.outcome(), play.feet().z), ("won", 0.0));
}

#[test]
fn a_cycle_of_actions_does_a_bounded_share_in_each_tick_and_is_reported() {
    for steps in ["it,2,run,,it", "it,2,run,,it\nit,3,run,,it"] {
        let folder = counting(Folder::floor(), "cause", "start")
            .table("db_setting", "action_budget\n200")
            .table("init_step", format!("action,number,verb,variable,other\nit,1,add,n,\n{steps}"));
        let mut play = Play::new(&folder);
        assert!(play.hold("forward", 1.0).ticks(299).feet().z < -19.0);
        assert!((19_000.0..=30_000.0).contains(&play.value("n")) && play.info().runs.len() <= 1000);
        assert!(play.count(Overloaded) == 300 && play.count(Acted) > 19_000);
        let ran = rowcast(&["run", &folder.path(), "--headless", "--ticks", "5"]);
        assert_eq!(ran.messages.matches("warning[overloaded]").count(), 1, "{}", ran.messages);
    }
}

#[test]
fn one_coin_buys_one_prize_however_many_hits_come_in_a_tick() {
    let folder =
        counting(Folder::floor().dummies(&["0,-5"]), "cause,item,projectile", "hit,gun,shot")
            .gun("projectile,pellets", "shot,8")
            .table("db_projectile", "key\nshot")
            .table("db_item", "key\ncoin")
            .table("init_inventory", "item\ncoin")
            .table("init_condition", "action,item\nit,coin")
            .table("init_step.pay", "action,number,verb,item\nit,2,take,coin");
    assert_eq!(Play::new(&folder).tap("fire").ticks(30).value("n"), 1.0);
}

#[test]
fn a_variable_counts_exactly_into_the_trillions() {
    let folder = counting(Folder::floor(), "cause", "timer")
        .table("init_variable", "key,value\nn,1234567890123");
    assert_eq!(Play::new(&folder).ticks(6).value("n"), 1_234_567_890_130.0);
}

#[test]
fn lava_hurts_only_those_in_it() {
    let folder = Folder::floor()
        .dummies(&["5,0"])
        .table("db_meeting", "first,second\ntrigger,actor")
        .room("init_trigger", "key,x\nlava,5")
        .room("init_action", "key,cause,interval\nburn,timer,0.5")
        .table("init_step", "action,verb,amount,trigger\nburn,damage,10,lava");
    let mut play = Play::new(&folder);
    assert_eq!((play.ticks(70).actor("0").health, play.body().health), (80.0, 100.0));
}

#[test]
fn a_barrel_bursts_where_it_breaks_and_a_turret_fires_past_itself_while_it_lives() {
    let folder = Folder::floor()
        .table("db_actor", "key,health\nturret,50")
        .table("db_prop", "key,health\nbarrel,1")
        .room(
            "init_spawn",
            "key,actor,prop,x,z,yaw\nturret,turret,,0,-9,180\nbarrel,,barrel,2,-9,0",
        )
        .table(
            "db_projectile",
            "key,lifetime,splash_radius,splash_damage,force\nbolt,,,,0\nblast,0,4,200,0",
        )
        .room("init_action", "key,cause,interval,prop\nshoot,timer,0.5,\nburst,death,,barrel")
        .table(
            "init_step",
            "action,verb,projectile,spawn\nshoot,fire,bolt,turret\nburst,fire,blast,",
        )
        .buttons("action,verb,amount,spawn\na,damage,5,barrel");
    let mut play = Play::new(&folder);
    assert_eq!((play.ticks(80).body().health, play.actor("turret").health), (80.0, 50.0));
    assert_eq!((play.tap("a").ticks(90).body().health, play.actor("turret").health), (80.0, 0.0));
}

#[test]
fn a_runaway_cycle_neither_starves_other_actions_nor_heaps_up_props() {
    let folder = Folder::floor()
        .table("db_prop", "key\ncrate")
        .room("init_marker", "key,x\nchute,9")
        .room("init_action", "key,cause\nit,start")
        .table(
            "init_step",
            "action,number,verb,prop,marker,other\nit,1,spawn,crate,chute,\n\
        it,2,run,,,it\nit,3,run,,,it",
        )
        .buttons("action,verb\na,win");
    let mut play = Play::new(&folder);
    assert!(play.ticks(20).info().props.len() < 200);
    assert_eq!(play.tap("a").ticks(5).outcome(), "won");
}
