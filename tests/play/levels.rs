//! Going from level to level, and content that changes under a game in play.

use super::Play;
use crate::fixture::{Folder, assert_near};
use glam::Vec3;
use rowcast::internal;

/// `a` leads to the cellar, and `b` back to a marker in the room.
fn house() -> Folder {
    Folder::floor()
        .table("init_level", "key,sequence\nroom,1\ncellar,2")
        .table("init_start", "key,level,y,yaw\nin,room,0,0\ndown,cellar,-9,90")
        .table("init_block", "key,level,y,width,depth\nflags,cellar,-10,9,9")
        .room("init_marker", "key,x\nhatch,-3")
        .buttons(
            "action,verb,to_level,marker,amount\na,level,cellar,,\nb,level,,hatch,\nc,damage,,,30",
        )
}

#[test]
fn a_player_takes_health_items_and_modifiers_to_the_next_level() {
    let folder = house()
        .gun("attack", "instant")
        .table("db_modifier", "key\nluck")
        .room("init_action", "key,cause\nbless,start")
        .table("init_step", "action,verb,modifier\nbless,apply,luck");
    let mut play = Play::new(&folder);
    play.tap("c").tap("a").ticks(30);
    assert_eq!((play.level(), play.body().health, play.body().yaw), ("cellar", 70.0, 90.0));
    assert_near!(play.feet(), Vec3::NEG_Y * 9.0, 0.01);
    assert_eq!(
        (play.carried("gun"), play.info().hands.len(), play.info().modifiers.len()),
        (1, 1, 1)
    );
    assert_near!(play.tap("b").feet(), Vec3::X * -3.0, 0.01);
}

#[test]
fn a_level_is_as_it_was_left_and_its_time_has_stood_still() {
    let folder = house()
        .dummies(&["0,-4"])
        .gun("attack,damage", "instant,40")
        .table("db_prop", "key\ncrate")
        .table("db_item", "key\ncoin")
        .room("init_spawn", "key,prop,item,x,y\ncrate,crate,,5,40\ncoin,,coin,0,0")
        .room("init_block", "key,z\nleaf,9")
        .room("init_mover", "key,blocks,shift_x,seconds,wait,starts\ndoor,leaf,2,0.1,1,level")
        .table("init_variable", "key\nn")
        .room("init_action", "key,cause,interval\nclock,timer,1\nopening,start,")
        .table(
            "init_step",
            "action,delay,verb,variable,amount\nclock,,add,n,1\nopening,1,add,n,10",
        );
    let [mut stayed, mut left] = [(); 2].map(|()| Play::new(&folder));
    stayed.tap("fire").ticks(27);
    left.tap("fire").ticks(27).tap("a").ticks(500).hold("b", 1.0);
    for _ in 0..60 {
        let [stayed, left] = [&mut stayed, &mut left].map(|play| {
            play.ticks(1);
            (
                play.prop("crate").position,
                play.place("door"),
                play.actor("0").health,
                play.info().pickups.len(),
            )
        });
        assert_eq!(stayed, left);
    }
    assert_eq!((stayed.value("n"), left.value("n"), left.carried("coin")), (11.0, 11.0, 1));
}

#[test]
fn new_content_adds_its_new_spawns_and_drops_the_rows_of_what_it_lacks() {
    let folder = Folder::floor()
        .table("db_prop", "key\ncrate\nkeg")
        .table("init_spawn", "key,level,prop,x\nkept,room,crate,3\nlost,room,keg,6")
        .gun("attack", "instant");
    let mut play = Play::new(&folder);
    let kept = play.ticks(60).prop("kept").id;
    let game = (folder.table("db_prop", "key\nanvil\ncrate"))
        .table("init_spawn", "key,level,prop,x\nkept,room,crate,3\nnew,room,anvil,9")
        .table("db_item.gun", "key\nstick")
        .table("init_inventory.gun", "item\nstick")
        .game();
    reload(&mut play, &game);
    play.ticks(5);
    assert_eq!((play.prop("kept").id, play.prop("new").position.x.round()), (kept, 9.0));
    assert_eq!(
        (play.info().props.len(), play.info().inventories.len(), play.info().hands.len()),
        (2, 0, 0)
    );
}

#[test]
fn leaving_a_level_fires_its_leave_actions_and_makes_the_player_the_next_ones_kind() {
    let folder = house()
        .table("init_level", "key,sequence,player\nroom,1,\ncellar,2,mole")
        .table("db_actor", "key,health\nmole,10")
        .room("init_trigger", "key\nmat")
        .table("init_variable", "key\nn")
        .room("init_action", "key,cause,trigger\ngo,leave,mat")
        .table("init_step", "action,verb,variable\ngo,add,n");
    let mut play = Play::new(&folder);
    assert_eq!((play.tap("c").tap("a").value("n"), play.body().health), (1.0, 7.0));
}

#[test]
fn an_edit_moves_a_spawns_thing_wakes_what_rested_and_resets_a_timer() {
    let folder = Folder::floor()
        .table("init_block", "key,level,x,width,depth\nshelf,room,6,6,6")
        .table("db_prop", "key\ncrate")
        .table(
            "init_spawn",
            "key,level,prop,actor,x,y\nhigh,room,crate,,5,1\n\
        guard,room,,player,7,1\nmoved,room,crate,,-3,0\ngone,room,crate,,-9,0",
        )
        .table("init_variable", "key\nn")
        .table("init_action", "key,cause,interval\nit,timer,600")
        .table("init_step", "action,verb,variable\nit,add,n");
    let mut play = Play::new(&folder);
    assert!(play.ticks(120).prop("high").asleep && play.actor("guard").asleep);
    let edits =
        "DELETE FROM init_block WHERE key = 'shelf'; DELETE FROM init_spawn WHERE key = 'gone';
        UPDATE init_spawn SET x = -6 WHERE key = 'moved'; UPDATE init_action SET interval = 1;";
    let game = folder.with("tables/edits.sql", edits).game();
    reload(&mut play, &game);
    assert_eq!((play.ticks(90).value("n"), play.info().props.len()), (1.0, 2));
    assert_near!(
        Vec3::new(
            play.prop("high").position.y,
            play.actor("guard").position.y,
            play.prop("moved").position.x
        ),
        Vec3::Z * -6.0,
        0.02
    );
}

fn reload(play: &mut Play, game: &rowcast::Game) {
    let info = rowcast_host::carried(play.info(), internal::content(game).clone()).unwrap();
    play.world.reload(info, internal::assets(game).clone()).unwrap();
}
