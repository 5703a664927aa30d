//! The real frame function on a fake clock: pacing, interpolation, and devices as input.

use crate::fixture::{FakeClock, Folder, assert_near};
use rowcast_host::DeviceEvent::{FocusLost, Level, Motion};
use rowcast_host::{App, Clock, DeviceEvent, Replay, Session};
use rowcast_sim::Input;
use rowcast_tables::rows::BindingControl::{self as Control, *};
use rowcast_tables::rows::{Body, EventKind};

/// A hair over one tick, so that rounding never leaves a tick for the next frame.
const TICK: f64 = 1.000_01 / 60.0;

struct Play {
    session: Session,
    clock: FakeClock,
}

impl Play {
    fn new(folder: &Folder) -> Play {
        let mut play = Play { session: folder.session(), clock: FakeClock::default() };
        play.session.start_recording();
        play.frames(1, 0.0);
        play
    }

    fn frames(&mut self, count: usize, seconds: f64) -> &mut Self {
        (0..count).for_each(|_| self.session.frame(self.clock.pass(seconds), &mut ()).unwrap());
        self
    }

    fn send(&mut self, event: DeviceEvent) -> &mut Self {
        self.session.handle(event).unwrap();
        self
    }

    fn tap(&mut self, control: Control) -> &mut Self {
        self.send(Level(control, 1.0)).send(Level(control, 0.0))
    }

    fn tick(&self) -> i64 {
        self.session.world.info.clock.tick
    }

    fn body(&self) -> &Body {
        self.session.world.info.bodies.nth(0).unwrap()
    }

    /// The ticks at which an action took a new value, with the values.
    fn changes(&self, action: &str) -> Vec<(i64, f32)> {
        let action = self.session.world.content().input_actions.find(action).unwrap();
        let changes = self.session.recorder.as_ref().unwrap().changes.iter();
        changes.filter(|it| it.action == action).map(|it| (it.tick, it.value)).collect()
    }
}

#[test]
fn ticks_keep_to_real_time_at_any_frame_rate() {
    for rate in [20, 30, 60, 144, 1000] {
        let mut play = Play::new(&Folder::floor());
        assert_eq!(play.frames(rate * 2, 1.001 / rate as f64).tick(), 120, "at {rate} a second");
    }
}

#[test]
fn a_stall_is_made_up_only_as_far_as_the_setting_allows() {
    let mut play = Play::new(&Folder::floor().table("db_setting", "max_catch_up\n0.21"));
    assert_eq!(play.frames(1, 30.0).tick(), 12);
    assert_eq!(play.frames(1, TICK).tick(), 13, "no debt is carried over");
}

#[test]
fn the_time_scale_changes_how_many_ticks_run() {
    for (scale, ticks) in [(0.25, 15), (3.0, 180)] {
        let mut play =
            Play::new(&Folder::floor().table("db_setting", format!("time_scale\n{scale}")));
        assert_eq!(play.frames(60, TICK).tick(), ticks);
    }
}

#[test]
fn the_frame_cap_sleeps_away_the_rest_of_each_frame() {
    let mut play = Play::new(&Folder::floor());
    play.session.frame_cap = 50;
    assert_near!(play.frames(100, 0.003).clock.now().as_secs_f32(), 2.0, 0.001);
    assert_near!(
        play.frames(100, 0.03).clock.now().as_secs_f32(),
        5.0,
        0.001,
        "no sleep when slow"
    );
}

#[test]
fn a_pause_stops_ticks_and_looking_and_keeps_no_presses_for_later() {
    let mut play = Play::new(&Folder::floor());
    let hash = play.frames(10, TICK).session.world.info.hash();
    play.tap(Escape).frames(1, TICK).tap(KeyE).send(Motion(MouseX, 300.0)).frames(100, TICK);
    assert_eq!(play.session.world.info.hash(), hash);
    assert!(!play.session.wants_mouse());

    assert_eq!(play.tap(Space).frames(5, TICK).tick(), 15, "it presses Resume");
    assert_eq!((play.changes("jump"), play.changes("use"), play.body().yaw), (vec![], vec![], 0.0));
}

#[test]
fn quitting_is_an_action_like_any_other() {
    let mut play = Play::new(&Folder::floor().table("db_binding", "action,control\nquit,key_q"));
    assert!(!play.frames(1, TICK).session.is_over());
    assert!(play.tap(KeyQ).frames(1, TICK).session.is_over());
}

#[test]
fn the_eye_moves_evenly_when_frames_fall_between_ticks() {
    let mut play = Play::new(&Folder::floor());
    play.send(Level(KeyW, 1.0)).frames(30, TICK);
    for seconds in [1.0 / 144.0, 1.0 / 47.0] {
        for _ in 0..100 {
            let before = play.session.world.info.view.position;
            let moved = play.frames(1, seconds).session.world.info.view.position - before;
            assert_near!(moved / seconds as f32, glam::Vec3::NEG_Z * 4.0, 0.02);
        }
    }
    assert_near!(play.session.world.info.view.position.y, 1.65, 0.005);
}

#[test]
fn the_view_follows_the_mouse_in_a_frame_with_no_tick() {
    let mut play = Play::new(&Folder::floor());
    play.send(Motion(MouseX, 300.0)).send(Motion(MouseY, -100.0)).frames(1, 0.001);
    let view = &play.session.world.info.view;
    assert_eq!((play.tick(), view.yaw, view.pitch), (0, -30.0, 10.0));
    assert_eq!(play.frames(1, TICK).body().yaw, -30.0);
}

#[test]
fn looking_back_from_the_pitch_limit_answers_at_once() {
    let mut play = Play::new(&Folder::floor());
    assert_eq!(play.send(Motion(MouseY, -5000.0)).frames(1, TICK).body().pitch, 88.0);
    assert_eq!(play.send(Motion(MouseY, 80.0)).frames(1, TICK).body().pitch, 80.0);
}

#[test]
fn a_tap_between_ticks_is_held_for_one_tick_and_released_on_the_next() {
    let mut play = Play::new(&Folder::floor());
    play.frames(5, TICK).tap(Space).frames(3, TICK / 10.0);
    assert_eq!(play.changes("jump"), []);
    assert_eq!(play.frames(1, 4.0 * TICK).changes("jump"), [(5, 1.0), (6, 0.0)]);
    assert_eq!(play.session.event_counts[EventKind::Jumped as usize], 1);
}

#[test]
fn two_taps_in_one_frame_are_two_presses() {
    let mut play = Play::new(&Folder::floor());
    let changes = play.tap(Space).tap(Space).frames(9, TICK).changes("jump");
    assert_eq!(changes, [(0, 1.0), (1, 0.0), (2, 1.0), (3, 0.0)]);
}

#[test]
fn a_button_is_pressed_then_held_then_released() {
    let mut world = Folder::floor().session().world;
    let (jump, mut input) = (world.actions().jump, Input::default());
    let edges = [1.0, 0.7, 0.2, 0.0].map(|value| {
        input.set(1, jump, value);
        let button = input.button(world.player(1).unwrap(), jump, &world.info.inputs);
        world.tick(&input, &mut ()).unwrap();
        [button.pressed, button.held, button.released]
    });
    assert_eq!(
        edges,
        [[true, true, false], [false, true, false], [false, false, true], [false; 3]]
    );
}

#[test]
fn an_action_with_two_controls_is_held_until_both_are_let_go() {
    let mut play = Play::new(&Folder::floor());
    play.send(Level(ShiftLeft, 1.0)).send(Level(ShiftRight, 1.0)).frames(1, TICK);
    play.send(Level(ShiftLeft, 0.0)).frames(1, TICK).send(Level(ShiftRight, 0.0)).frames(1, TICK);
    assert_eq!(play.changes("run"), [(0, 1.0), (2, 0.0)]);
}

#[test]
fn losing_the_focus_lets_go_of_every_key() {
    let mut play = Play::new(&Folder::floor());
    play.send(Level(KeyW, 1.0)).frames(3, TICK).send(FocusLost).frames(3, TICK);
    assert_eq!(play.changes("forward"), [(0, 1.0), (3, 0.0)]);
}

#[test]
fn a_stick_is_analogue_beyond_its_dead_zone() {
    let mut play = Play::new(&Folder::floor().table("db_setting", "dead_zone\n0.5"));
    play.send(Level(LeftStickUp, 0.4))
        .frames(1, TICK)
        .send(Level(LeftStickUp, 0.625))
        .frames(1, TICK);
    assert_eq!(play.changes("forward"), [(1, 0.25)]);
    assert_near!(play.send(Level(RightStickLeft, 0.75)).frames(30, TICK).body().yaw, 50.0, 0.01);
}

#[test]
fn a_game_rebinds_controls_and_adds_actions_by_rows() {
    let bindings =
        "action,control,scale\nforward,key_w,0\nforward,key_i,\nyaw,mouse_x,0.5\nzoom,wheel_up,";
    let game = Folder::floor().table("db_binding", bindings).table("db_input_action", "key\nzoom");
    let mut play = Play::new(&game);
    play.send(Level(KeyW, 1.0)).frames(2, TICK).send(Level(KeyI, 1.0));
    play.send(Motion(MouseX, 10.0)).send(Motion(WheelUp, 1.0)).frames(3, TICK);
    assert_eq!(play.changes("forward"), [(2, 1.0)]);
    assert_eq!(play.changes("yaw"), [(2, 5.0)]);
    assert_eq!(play.changes("zoom"), [(2, 1.0), (3, 0.0)]);
}

#[test]
fn recorded_play_replays_to_the_same_hash() {
    let (folder, mut random) = (Folder::floor(), fastrand::Rng::with_seed(5));
    let mut play = Play::new(&folder);
    for _ in 0..500 {
        let control =
            *random.choice(&[KeyW, KeyA, Space, ShiftLeft, ArrowLeft, LeftStickRight]).unwrap();
        play.send(Level(control, random.f32())).send(Motion(MouseX, random.f32() * 90.0));
        play.frames(1, random.f64() * 0.04);
    }
    let mut again = folder.session();
    again.replay = play
        .session
        .recorder
        .take()
        .map(|recorder| Replay::new(recorder.finish(&play.session.world, play.session.now())));
    (0..play.tick()).for_each(|_| again.tick().unwrap());
    assert!(play.body().position.length() > 0.5);
    assert_eq!(again.world.info.hash(), play.session.world.info.hash());
}

#[test]
fn a_steady_frame_with_agents_and_a_hud_allocates_nothing() {
    let folder = (Folder::floor().table("db_actor.agents", "key,behaviour\nfriend,follower"))
        .room("init_spawn", "key,actor,x,z\na,friend,6,6\nb,friend,-6,6");
    let mut play = Play::new(&folder);
    play.session.recorder = None;
    play.send(Level(KeyW, 1.0)).send(Level(ArrowLeft, 1.0));
    let mut run = |frames| {
        (0..frames).for_each(|_| play.frames(1, TICK).session.lay_out([1280, 720]).unwrap());
    };
    run(600);
    assert_eq!(allocation_counter::measure(|| run(200)).count_total, 0);
    assert_eq!(play.session.world.info.agents.iter().count(), 2);
}
