//! Weapons in the hand, their ammunition, and picking things up.

use super::Play;
use crate::fixture::{Folder, assert_near};
use rowcast_tables::rows::EventKind::{Attacked, PickedUp, Reloaded};

fn held(play: &Play) -> &str {
    play.info().hands.get(&play.body().id).map_or("", |it| play.content().items.key(it.item))
}

#[test]
fn an_instant_attack_hits_in_its_tick_within_its_range() {
    for (range, health) in [(30, 75.0), (19, 100.0)] {
        let folder = Folder::floor()
            .dummies(&["0,-20"])
            .gun("attack,damage,range", &format!("instant,25,{range}"));
        assert_eq!(Play::new(&folder).hold("fire", 1.0).ticks(1).actor("0").health, health);
    }
}

#[test]
fn a_swing_hits_all_in_its_arc_and_reach_but_not_through_a_wall() {
    let folder = Folder::floor()
        .dummies(&["0,-1.5", "1,-1.2", "-1,-1.2", "0,1.5", "0,-3"])
        .blocks("x,z,width,height,depth", &["-0.9,-0.7,1,3,0.05"])
        .gun("attack,arc", "melee,120");
    let mut play = Play::new(&folder);
    play.tap("fire");
    assert_eq!(
        ["0", "1", "2", "3", "4"].map(|it| play.actor(it).health),
        [90.0, 90.0, 100.0, 100.0, 100.0]
    );
    assert_eq!(play.body().health, 100.0);
}

#[test]
fn only_an_automatic_weapon_repeats_and_it_keeps_its_exact_rate() {
    for (automatic, attacks) in [(false, 1), (true, 143)] {
        let folder =
            Folder::floor().gun("attack,interval,automatic", &format!("instant,0.07,{automatic}"));
        assert_eq!(Play::new(&folder).hold("fire", 1.0).ticks(600).count(Attacked), attacks);
    }
}

#[test]
fn a_press_just_before_a_weapon_is_ready_is_kept_and_an_earlier_one_is_not() {
    for (pause, attacks) in [(5, 1), (24, 2)] {
        let mut play = Play::new(&Folder::floor().gun("attack,interval", "instant,0.5"));
        assert_eq!(play.tap("fire").ticks(pause).tap("fire").ticks(60).count(Attacked), attacks);
    }
}

#[test]
fn a_magazine_empties_reloads_in_its_time_and_runs_out() {
    let folder = Folder::floor()
        .gun(
            "attack,automatic,interval,ammo,magazine,spare_ammo,reload_time",
            "instant,true,0.1,shell,3,4,1",
        )
        .table("db_item", "key\nshell");
    let mut play = Play::new(&folder);
    assert_eq!((play.hold("fire", 1.0).ticks(75).count(Attacked), play.carried("shell")), (3, 4));
    assert_eq!((play.ticks(5).count(Attacked), play.carried("shell")), (4, 1));
    play.hold("fire", 0.0).tap("reload").ticks(70);
    assert_eq!((play.carried("shell"), play.count(Reloaded)), (0, 2));
    assert_eq!(play.hold("fire", 1.0).ticks(300).count(Attacked), 7);
}

#[test]
fn weapons_are_switched_by_slot_and_in_turn_and_take_time_to_draw() {
    let folder = Folder::floor()
        .table(
            "db_weapon",
            "key,attack,slot\nzap,instant,1\naxe,melee,2\nbow,instant,2\nrod,melee,3",
        )
        .table("db_item", "key,weapon\nzap,zap\naxe,axe\nbow,bow\nrod,rod")
        .table("init_inventory", "item\nzap\naxe\nbow")
        .buttons("action,verb,item\na,take,bow");
    let mut play = Play::new(&folder);
    assert_eq!(held(&play), "zap");
    let presses = ["weapon_2", "weapon_2", "weapon_3", "next_weapon", "previous_weapon", "a"];
    assert_eq!(
        presses.map(|it| held(play.tap(it)).to_string()),
        ["axe", "bow", "bow", "zap", "bow", "zap"]
    );
    assert_eq!(play.tap("fire").ticks(30).count(Attacked), 0);
    assert_eq!(play.tap("fire").count(Attacked), 1);
}

#[test]
fn a_weapon_that_is_its_own_ammunition_goes_with_the_last() {
    let folder = Folder::floor()
        .gun("attack,interval,ammo", "instant,0,gun")
        .table("init_inventory.gun", "item,count\ngun,2");
    let mut play = Play::new(&folder);
    play.tap("fire").tap("fire").tap("fire");
    assert_eq!((play.count(Attacked), held(&play)), (2, ""));
}

#[test]
fn a_pickup_gives_what_there_is_room_for_and_the_rest_lies_on() {
    let folder = Folder::floor()
        .table("db_item", "key,most\ncoin,5")
        .room("init_spawn", "key,item,count,z\nfirst,coin,3,-2\nsecond,coin,3,-4");
    let mut play = Play::new(&folder);
    assert_eq!(play.ticks(9).carried("coin"), 0);
    assert_eq!((play.hold("forward", 1.0).ticks(90).carried("coin"), play.count(PickedUp)), (5, 2));
    assert!(play.info().pickups.iter().map(|it| it.count).eq([1]));
}

#[test]
fn a_medical_kit_is_left_until_it_is_needed_and_comes_back_in_its_time() {
    let folder = Folder::floor()
        .table("db_item", "key,keep,heal\nkit,false,25")
        .room("init_spawn", "key,item,respawn\nkit,kit,1")
        .buttons("action,verb,amount\na,damage,60");
    let mut play = Play::new(&folder);
    assert_eq!(play.ticks(9).info().pickups.len(), 1);
    assert_near!(play.tap("a").ticks(55).body().health, 65.0, 0.0);
    assert_eq!((play.ticks(5).body().health, play.carried("kit")), (90.0, 0));
}

#[test]
fn nothing_is_picked_up_through_a_wall() {
    let folder = Folder::floor()
        .table("db_item", "key\ncoin")
        .room("init_spawn", "key,item,z\ncoin,coin,-1.2")
        .blocks("z,width,height,depth", &["-1,9,3,0.05"]);
    assert_eq!(Play::new(&folder).hold("forward", 1.0).ticks(60).carried("coin"), 0);
}

#[test]
fn switching_away_and_back_does_not_shorten_a_weapons_interval() {
    let folder = Folder::floor()
        .table(
            "db_weapon",
            "key,attack,slot,interval,draw_time\nslow,instant,1,5,0\nother,melee,2,0,0",
        )
        .table("db_item", "key,weapon\nslow,slow\nother,other")
        .table("init_inventory", "item\nslow\nother");
    let mut play = Play::new(&folder);
    assert_eq!(
        play.tap("fire").tap("weapon_2").tap("weapon_1").tap("fire").ticks(200).count(Attacked),
        1
    );
}
