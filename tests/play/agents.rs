//! What agents sense and decide, and how they get about.

use super::Play;
use crate::fixture::{Folder, assert_near, look, rowcast};
use glam::{Vec3, vec3};
use rowcast_tables::rows::EventKind::{Attacked, Behaved, Jumped};
use rowcast_tables::rows::{Agent, AgentWayBy};

const BOX: &str = "x,y,z,width,height,depth";

/// A floor 60 m across, and an actor for each of the standard behaviours.
fn yard() -> Folder {
    Folder::level()
        .blocks(BOX, &["0,-1,0,60,1,60"])
        .table("db_actor.agents", "key,behaviour\nguard,guard\nfriend,follower\ncoward,coward")
}

/// A wall along X, 5 m ahead of the player, with a doorway 1.6 m wide in its middle.
fn parted() -> Folder {
    yard().blocks(BOX, &["-15.4,0,-5,29.2,3,0.4", "15.4,0,-5,29.2,3,0.4"])
}

impl Folder {
    /// Each row is `key,actor,x,y,z,yaw,route`. At a yaw of 180 it faces +Z.
    fn agents(self, rows: &str) -> Folder {
        self.room("init_spawn", &format!("key,actor,x,y,z,yaw,route\n{rows}"))
    }

    /// A guard has a gun, which takes 10 points twice a second.
    fn armed(self) -> Folder {
        self.table("db_weapon.rifle", "key,attack,damage,interval\nrifle,instant,10,0.5")
            .table("db_item.rifle", "key,weapon\nrifle,rifle")
            .table("init_inventory.rifle", "item,actor\nrifle,guard")
    }
}

impl Play {
    fn state(&self, spawn: &str) -> &str {
        self.content().states.key(self.info().agents.get(&self.actor(spawn).id).unwrap().state)
    }

    /// Every state that has been entered, in order.
    fn states(&self) -> Vec<&str> {
        let states = self.events(Behaved).into_iter().filter_map(|it| it.state);
        states.map(|it| self.content().states.key(it)).collect()
    }

    fn gap(&self, spawn: &str) -> f32 {
        self.actor(spawn).position.distance(self.feet())
    }
}

#[test]
fn a_guard_patrols_its_markers_round_and_round() {
    let ends = [vec3(-20.0, 0.0, -20.0), vec3(-12.0, 0.0, -26.0)];
    let folder = (yard().room("init_marker", "key,x,z\nm,-20,-20\nn,-12,-26"))
        .agents("a,guard,-25,0,-25,0,\"m,n\"");
    let (mut play, mut visits) = (Play::new(&folder), Vec::new());
    for _ in 0..900 {
        let feet = play.ticks(1).actor("a").position;
        visits.extend(ends.iter().position(|it| it.distance(feet) < 0.8));
    }
    visits.dedup();
    assert!(visits.starts_with(&[0, 1, 0, 1]), "{visits:?}");
}

#[test]
fn a_guard_sees_only_what_is_in_its_cone_and_range_and_not_behind_a_wall() {
    for (place, state) in [
        ("0,0,-20,180", "chase"),
        ("0,0,-20,0", "patrol"),
        ("0,0,-28,180", "patrol"),
        ("9,0,-20,180", "patrol"),
    ] {
        let mut play = Play::new(&parted().agents(&format!("a,guard,{place},")));
        assert_eq!(play.ticks(30).state("a"), state, "{place}");
    }
}

#[test]
fn a_door_hides_the_player_until_it_has_opened() {
    let folder = (parted().room("init_block", &format!("key,{BOX}\nleaf,0,0,-5,1.6,2.5,0.2")))
        .room("init_mover", "key,blocks,shift_y,starts\nd,leaf,2.5,action")
        .buttons("action,verb,mover\na,move,d")
        .agents("a,guard,0,0,-20,180,");
    let mut play = Play::new(&folder);
    assert_eq!(play.ticks(60).state("a"), "patrol");
    assert_eq!(play.tap("a").ticks(120).state("a"), "chase");
}

#[test]
fn an_agent_leaves_alone_a_faction_that_it_is_not_hostile_to() {
    let folder = (yard().agents("a,guard,0,0,-8,180,"))
        .table("db_attitude", "faction,towards,hostile\nenemy,player,false");
    assert_eq!(Play::new(&folder).ticks(60).states(), [""; 0]);
}

#[test]
fn a_guard_comes_through_the_doorway_to_a_shot_that_it_hears() {
    for (loudness, comes) in [(30, true), (5, false)] {
        let folder = parted()
            .gun("attack,loudness", &format!("instant,{loudness}"))
            .agents("a,guard,9,0,-12,0,");
        let mut play = Play::new(&folder);
        play.hold("yaw", 180.0).tap("fire").ticks(400);
        assert_eq!(play.states().starts_with(&["investigate", "chase"]), comes);
        assert_eq!(play.gap("a") < 1.5, comes, "{}", play.gap("a"));
    }
}

#[test]
fn a_guard_forgets_what_it_cannot_find_and_goes_back_to_its_post() {
    let folder = (yard().blocks(BOX, &["0,0,-5,60,3,0.4"]).gun("attack", "instant"))
        .agents("a,guard,9,0,-12,0,");
    let mut play = Play::new(&folder);
    assert_eq!(play.tap("fire").ticks(570).states(), ["investigate"]);
    assert_eq!(play.ticks(300).states(), ["investigate", "patrol"]);
    assert_near!(play.actor("a").position, vec3(9.0, 0.0, -12.0), 0.7);
}

#[test]
fn a_guard_that_is_moved_from_its_post_walks_back_each_time() {
    let folder = yard().blocks(BOX, &["0,0,-5,60,3,0.4"]).agents("a,guard,9,0,-12,0,");
    let (mut play, post) = (Play::new(&folder), vec3(9.0, 0.0, -12.0));
    let id = play.actor("a").id;
    for _ in 0..2 {
        play.world
            .info
            .bodies
            .edit(&id, |it| it.position = post + Vec3::Z * 4.0 + Vec3::X * 9.0)
            .unwrap();
        assert_near!(play.ticks(400).actor("a").position, post, 0.7);
    }
}

#[test]
fn a_jump_to_any_place_that_a_row_can_hold_does_not_stop_the_game() {
    let mut play = Play::new(&yard().agents("a,guard,9,0,-12,0,"));
    let id = play.ticks(5).actor("a").id;
    let leap = |it: &mut Agent| (it.way, it.way_by) = (Vec3::splat(3e38), Some(AgentWayBy::Jump));
    play.world.info.agents.edit(&id, leap).unwrap();
    assert_eq!(play.ticks(30).count(Jumped), 1);
}

#[test]
fn a_guard_closes_in_and_shoots_until_the_player_is_dead() {
    let folder = yard().armed().agents("a,guard,0,0,-20,180,");
    let mut play = Play::new(&folder.table("db_actor.player", "key,lives\nplayer,1"));
    assert_eq!(play.ticks(200).states(), ["chase", "attack"]);
    assert_near!(play.gap("a"), 11.0, 1.5);
    assert!(play.count(Attacked) > 0 && play.body().health < 100.0);
    assert_eq!(play.ticks(900).outcome(), "lost");
    let shots = play.count(Attacked);
    assert_eq!(play.ticks(120).count(Attacked), shots);
}

#[test]
fn a_guard_that_is_shot_in_the_back_turns_and_one_that_dies_stops() {
    let folder = yard().gun("attack,damage,loudness,interval", "instant,60,0,0").armed();
    let mut play = Play::new(&folder.agents("a,guard,0,0,-8,0,"));
    assert_eq!(play.tap("fire").ticks(70).state("a"), "attack");
    play.tap("fire").ticks(2);
    let shots = play.count(Attacked);
    assert_eq!(play.ticks(120).count(Attacked), shots);
    assert_eq!(play.states().last(), Some(&"dead"));
}

#[test]
fn a_coward_flees_and_a_behaviour_of_the_games_own_keeps_its_distance() {
    let mut play = Play::new(&yard().agents("a,coward,0,0,-3,180,"));
    assert!(play.ticks(240).gap("a") > 15.0, "{}", play.gap("a"));

    let folder = (yard().table("db_behaviour", "key,extends\nwary,guard"))
        .table("db_transition", "behaviour,cause,amount,becomes\nwary,nearer,8,take_distance")
        .table("db_actor.wary", "key,behaviour\nwary,wary")
        .table("init_variable", "key\nretreats")
        .table("init_action", "key,cause,state\ncount,behave,take_distance")
        .table("init_step", "action,verb,variable,amount\ncount,add,retreats,1")
        .agents("a,wary,0,0,-2,180,");
    let mut play = Play::new(&folder);
    assert_near!(play.ticks(240).gap("a"), 6.8, 1.0);
    assert_eq!(play.value("retreats"), 1.0);
}

#[test]
fn a_follower_comes_down_stairs_and_up_them() {
    for (floor, height) in [(0, 3), (-3, -3)] {
        let folder = (Folder::level().table("db_actor.agents", "key,behaviour\nfriend,follower"))
            .blocks(BOX, &[format!("0,{},0,40,1,40", floor - 1)])
            .blocks(BOX, &[format!("0,{},0,20,0.2,10", floor as f32 + 2.8)])
            .blocks(&format!("shape,{BOX}"), &[format!("stairs,8,{floor},7.5,2,3,5")])
            .agents(&format!("a,friend,0,{height},0,0,"));
        let mut play = Play::new(&folder);
        assert!(play.ticks(600).gap("a") < 2.7, "{}", play.actor("a").position);
        assert_near!(play.actor("a").position.y, 0.0, 0.1);
    }
}

#[test]
fn an_agent_opens_a_door_unless_it_is_locked() {
    for (lock, comes) in [("", true), ("key", false)] {
        let folder = (parted().room("init_block", &format!("key,{BOX}\nleaf,0,0,-5,1.6,2.5,0.2")))
            .table("db_item", "key\nkey")
            .room("init_mover", &format!("key,blocks,shift_y,starts,lock\nd,leaf,2.5,use,{lock}"))
            .agents("a,friend,6,0,-12,0,");
        let mut play = Play::new(&folder);
        for _ in 0..500 {
            let is_in_doorway = (play.ticks(1).actor("a").position.z + 5.0).abs() < 0.3;
            assert!(!is_in_doorway || play.place("d") > 0.7, "at {}", play.actor("a").position);
        }
        assert_eq!(play.gap("a") < 2.7, comes, "{}", play.actor("a").position);
    }
}

#[test]
fn an_agent_rides_a_lift_and_takes_a_jump() {
    let ledge = || {
        (Folder::level().table("db_actor.agents", "key,behaviour\nfriend,follower"))
            .blocks(BOX, &["0,-5,0,40,1,40", "0,-0.2,0,10,0.2,7"])
    };
    let lift = (ledge().room("init_block", &format!("key,{BOX}\ndeck,0,-4,5,3,0.1,3")))
        .room("init_mover", "key,blocks,shift_y,starts\nlift,deck,3.9,ride")
        .agents("a,friend,8,-4,12,0,");
    let mut play = Play::new(&lift);
    assert!(play.ticks(700).gap("a") < 2.7, "{}", play.actor("a").position);

    let jump = (yard().blocks(BOX, &["0,0,-12,6,4,6"]))
        .room("init_marker", "key,y,z\nedge,4,-9.6\nfoot,0,-6")
        .room("init_jump", "key,start,landing\ndown,edge,foot")
        .agents("a,friend,2,4,-14,0,");
    let mut play = Play::new(&jump);
    assert!(play.ticks(400).gap("a") < 2.7, "{}", play.actor("a").position);
    assert_eq!(play.count(Jumped), 1);
}

#[test]
fn two_hundred_agents_get_through_one_doorway_and_keep_out_of_its_wall() {
    let rows = (0..200).map(|it| format!("\na{it},friend,{},0,{},0,", it % 20 - 10, -9 - it / 20));
    let folder = (parted().agents(String::from_iter(rows).trim()))
        .table("db_state", "key,does,distance\nfollow,follow,8")
        .table("db_actor.agents", "key,behaviour\nfriend,follower");
    let mut play = Play::new(&folder);
    play.hold("yaw", 180.0).hold("forward", 1.0);
    for _ in 0..360 {
        let walks = play.feet().z < 20.0;
        play.hold("forward", f32::from(walks));
        let is_in_wall = |it: Vec3| (it.z + 5.0).abs() < 0.4 && it.x.abs() > 0.8;
        assert!(!play.ticks(10).info().bodies.iter().any(|it| is_in_wall(it.position)));
    }
    let places = Vec::from_iter(play.info().bodies.iter().map(|it| it.position));
    assert_eq!(places.iter().filter(|it| it.z < -5.0).count(), 0);
    let nearest =
        |at: usize| places[..at].iter().map(|it| it.distance(places[at])).fold(9.0, f32::min);
    let least = (1..places.len()).map(nearest).fold(9.0, f32::min);
    assert!(least > 0.45, "{least}");
}

#[test]
fn a_fight_that_is_saved_goes_on_the_same() {
    let folder = parted().armed().agents("a,guard,0,0,-22,180,\nb,friend,9,0,-9,0,");
    let [game, save] = [folder.path(), folder.beside("a.save")];
    let run = |more: &[&str]| rowcast(&[&["run", &game, "--headless"], more].concat()).done();
    let on = run(&["--ticks", "400", "--save", &save, "--save-at", "50", "--verify"]);
    assert_eq!(look(&save, "SELECT count(*) FROM info_agent WHERE errand = 'going'"), "2");
    assert_eq!(run(&["--load", &save, "--ticks", "350"]), on);
}

#[test]
fn a_spawn_or_a_marker_off_the_mesh_is_warned_of() {
    let folder = (yard().room("init_marker", "key,y\nsky,50"))
        .agents("a,guard,40,0,0,0,\nb,guard,5,0,0,0,sky");
    rowcast(&["check", &folder.path()]).warns_of(&["spawn is off the navigation mesh", "\"sky\""]);
}

#[test]
fn under_a_small_budget_every_agent_gets_a_path_in_its_turn() {
    let spawns = String::from_iter(
        (0..200).map(|at| format!("\n{at},pet,{},{}", at % 20 * 2 - 20, -40 - at / 20 * 2)),
    );
    let folder = (Folder::floor().table("db_setting", "path_budget\n8"))
        .table("db_actor", "key,behaviour,faction,run_speed\npet,follower,player,1")
        .room("init_spawn", &format!("key,actor,x,z{spawns}"));
    let mut play = Play::new(&folder);
    assert!(play.ticks(900).info().agents.iter().all(|it| it.way_by.is_some()));
}
