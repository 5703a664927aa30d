//! Damage, death, loot and the return from death.

use super::Play;
use crate::fixture::{Folder, assert_near};
use glam::Vec3;
use rowcast_tables::rows::EventKind::{Died, Respawned};

#[test]
fn armour_takes_its_types_part_of_damage_while_it_lasts() {
    let folder = Folder::floor()
        .table("db_actor", "key,armour\nplayer,20")
        .table("db_damage_type", "key,absorbed\nnormal,0.5\npoison,0")
        .buttons("action,verb,amount,damage_type\na,damage,30,\nb,damage,10,poison\nc,heal,,");
    let mut play = Play::new(&folder);
    let states = ["a", "b", "a", "c"].map(|it| (play.tap(it).body().health, play.body().armour));
    assert_eq!(states, [(85.0, 5.0), (75.0, 5.0), (50.0, 0.0), (100.0, 0.0)]);
}

#[test]
fn a_dead_player_lies_still_then_returns_whole_to_the_checkpoint() {
    for (keeps_items, coins) in [(true, 3), (false, 1)] {
        let folder = Folder::floor()
            .table("db_actor", format!("key,corpse_time,keeps_items\nplayer,1,{keeps_items}"))
            .table("db_item", "key\ncoin")
            .table("init_inventory", "item\ncoin")
            .room("init_marker", "key,x,yaw\nflag,7,90")
            .buttons(
                "action,verb,amount,marker,item\na,checkpoint,,flag,\nb,damage,500,,\n\
            c,give,2,,coin",
            );
        let mut play = Play::new(&folder);
        play.tap("a").tap("c").tap("b").hold("forward", 1.0).ticks(58).hold("forward", 0.0);
        assert!(play.body().died_at.is_some() && play.feet().length() < 0.01);
        assert_near!(play.ticks(3).feet(), Vec3::X * 7.0, 0.01);
        assert_eq!(
            (play.body().health, play.body().yaw, play.carried("coin")),
            (100.0, 90.0, coins)
        );
    }
}

#[test]
fn the_game_is_lost_with_the_last_life() {
    let folder = Folder::floor()
        .table("db_actor", "key,lives,corpse_time\nplayer,2,0")
        .buttons("action,verb,amount\na,damage,100");
    let mut play = Play::new(&folder);
    assert_eq!(play.tap("a").ticks(5).outcome(), "playing");
    play.tap("a").ticks(60);
    assert_eq!((play.outcome(), play.count(Died), play.count(Respawned)), ("lost", 2, 1));
}

#[test]
fn a_fall_out_of_the_level_costs_what_the_level_says() {
    let folder = Folder::level().table("init_level", "key,fall_limit,fall_damage\nroom,-5,30");
    assert_eq!(Play::new(&folder).ticks(60).body().health, 70.0);
}

#[test]
fn a_killed_actor_drops_its_loot_lets_shots_by_and_goes_for_good() {
    let folder = Folder::floor()
        .dummies(&["0,-5", "0,-8"])
        .table("db_actor.dummy", "key,health,loot,corpse_time\ndummy,10,purse,1")
        .table("db_item", "key\ncoin")
        .table("db_loot", "key\npurse")
        .table("db_loot_item", "loot,item,least\npurse,coin,4")
        .gun("attack,interval,force", "instant,0,0");
    let mut play = Play::new(&folder);
    assert_eq!(play.tap("fire").tap("fire").count(Died), 2);
    let drop = play.info().pickups.nth(0).unwrap();
    assert!(drop.count == 4 && drop.position.distance(Vec3::Z * -5.0) < 0.01, "{drop:?}");
    play.ticks(70).world.rebuild();
    assert_eq!(play.ticks(9).info().bodies.len(), 1);
}

#[test]
fn broken_props_drop_loot_by_its_weights() {
    let pots: String =
        (0..400).map(|at| format!("\n{at},pot,{},{}", 5 + at % 20 * 2, at / 20 * 2)).collect();
    let folder = Folder::floor()
        .table("db_prop", "key,health,loot\npot,10,shards")
        .room("init_spawn", &format!("key,prop,x,z{pots}"))
        .table("db_item", "key\ncoin\ngem\nshard")
        .table("db_loot", "key,nothing_weight\nshards,4")
        .table(
            "db_loot_item",
            "loot,item,weight,least,most\nshards,coin,3,2,4\nshards,gem,1,,\nshards,shard,0,,",
        )
        .table("db_projectile", "key,lifetime,splash_radius,splash_damage\nbomb,0,500,20")
        .room("init_marker", "key,y\nsky,9")
        .buttons("action,verb,projectile,marker\na,fire,bomb,sky");
    let mut play = Play::new(&folder);
    assert!(play.tap("a").info().props.is_empty());
    let counts = |item| {
        let drops =
            play.info().pickups.iter().filter(|it| play.content().items.key(it.item) == item);
        drops.map(|it| it.count).collect::<Vec<_>>()
    };
    let [coins, gems, shards] = ["coin", "gem", "shard"].map(counts);
    assert!(
        (120..180).contains(&coins.len()) && (30..70).contains(&gems.len()) && shards.len() == 400
    );
    assert_eq!((coins.iter().min(), coins.iter().max()), (Some(&2), Some(&4)));
}
