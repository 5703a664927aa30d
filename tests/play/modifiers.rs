//! Modifiers and the stats that they change.

use super::Play;
use crate::fixture::{Folder, assert_near};
use rowcast_tables::rows::EventKind::Died;

/// The button `a` applies `it`, and `b` dispels it.
fn modified(columns: &str, cells: &str, effects: &str) -> Folder {
    Folder::floor()
        .table("db_modifier", format!("key,{columns}\nit,{cells}"))
        .table("db_effect", format!("modifier,stat,plus,times\n{effects}"))
        .buttons("action,verb,modifier\na,apply,it\nb,dispel,it")
}

fn speed(play: &mut Play) -> f32 {
    play.hold("forward", 1.0).ticks(12).body().velocity.length()
}

#[test]
fn sums_come_before_products_until_the_time_is_up_or_it_is_dispelled() {
    let mut play = Play::new(&modified("duration", "1", "it,speed,2,0.5"));
    assert_near!(speed(play.tap("a")), 3.0, 1e-3);
    assert_near!(play.ticks(46).body().velocity.length(), 3.0, 1e-3);
    assert!(play.ticks(1).body().velocity.length() > 3.5);
    assert_near!(speed(play.tap("a").tap("b")), 4.0, 1e-3);
}

#[test]
fn each_way_of_stacking_has_its_strength_and_its_end() {
    for (stacking, pace, ticks) in
        [("refresh", 2.0, 80), ("extend", 2.0, 180), ("ignore", 2.0, 60), ("stack", 1.0, 80)]
    {
        let folder =
            modified("duration,stacking,most", &format!("1,{stacking},2"), "it,speed,0,0.5");
        let mut play = Play::new(&folder);
        play.tap("a").ticks(8).tap("a").ticks(8).tap("a");
        assert_near!(speed(&mut play), pace, 1e-3, "{stacking}");
        assert!(!play.ticks(ticks - 35).info().modifiers.is_empty(), "{stacking}");
        assert!(play.ticks(1).info().modifiers.is_empty(), "{stacking}");
    }
}

#[test]
fn a_modifier_on_one_weapon_leaves_the_others_alone() {
    let folder = modified("most", "1", "it,damage,0,3")
        .dummies(&["0,-5"])
        .table("db_weapon", "key,attack,slot,draw_time\nfirst,instant,1,0\nsecond,instant,2,0")
        .table("db_item", "key,weapon\nfirst,first\nsecond,second")
        .table("init_inventory", "item\nfirst\nsecond")
        .buttons("action,verb,modifier,item\na,apply,it,second");
    let mut play = Play::new(&folder);
    assert_eq!(play.tap("a").tap("fire").actor("0").health, 90.0);
    assert_eq!(play.tap("weapon_2").tap("fire").actor("0").health, 60.0);
}

#[test]
fn resistances_come_from_an_actors_kind_and_from_what_it_carries() {
    let folder = Folder::floor()
        .table("db_damage_type", "key\nfire")
        .table("db_modifier", "key\nhide\ncloak")
        .table("db_resistance", "modifier,damage_type,times\nhide,fire,0.5\ncloak,fire,0.2")
        .table("db_actor", "key,modifier\nplayer,hide")
        .table("db_item", "key,modifier\ncloak,cloak")
        .buttons(
            "action,verb,amount,damage_type,item\na,damage,20,fire,\nb,give,,,cloak\nc,damage,20,,",
        );
    let mut play = Play::new(&folder);
    assert_eq!(["a", "b", "a", "c"].map(|it| play.tap(it).body().health), [90.0, 90.0, 88.0, 68.0]);
}

#[test]
fn a_power_up_is_applied_by_its_pickup() {
    let folder = modified("duration", "9", "it,jump_height,0,2")
        .table("db_item", "key,keep,modifier\nspring,false,it")
        .room("init_spawn", "key,item\nspring,spring");
    let mut play = Play::new(&folder);
    play.hold("jump", 1.0);
    assert_near!((0..60).map(|_| play.ticks(1).feet().y).fold(0.0, f32::max), 2.2, 0.02);
}

#[test]
fn poison_from_a_hit_kills_over_time_in_its_shooters_name() {
    let folder = modified("duration", "9", "it,regeneration,-50,1")
        .dummies(&["0,-5"])
        .gun("attack,damage,modifier", "instant,0,it");
    let mut play = Play::new(&folder);
    assert_near!(play.tap("fire").ticks(58).actor("0").health, 50.0, 0.01);
    play.ticks(62);
    assert_eq!(play.events(Died)[0].instigator, Some(play.body().id.get()));
}
