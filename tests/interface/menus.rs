//! Buttons, sliders, and the engine's own screens.

use super::User;
use crate::fixture::Folder;
use glam::Vec2;
use rowcast_host::DeviceEvent::{FocusLost, Level, Motion};
use rowcast_host::{App, Replay};
use rowcast_tables::rows::BindingControl::*;

/// Clicking `add` counts in `n`, up to 3. `dial` sets it.
fn counter(is_modal: bool) -> Folder {
    let csv = "key,kind,y_offset,width,height,text,enabled,value,most,step,tooltip\n\
               add,button,,200,40,Add,variable('n') < 3,,,,It is {variable('n')}\n\
               dial,slider,100,224,40,,,variable('n'),100,10,";
    Folder::floor()
        .widgets(is_modal, csv)
        .table("init_variable", "key\nn")
        .table("init_action", "key,cause,widget\nadd,click,add\ndial,click,dial")
        .table("init_step", "action,verb,variable\nadd,add,n\ndial,set,n")
}

#[test]
fn one_click_acts_once_however_many_frames_and_ticks_it_spans() {
    let mut user = User::new(&counter(true));
    assert_eq!(user.hover("add").send(Level(MouseLeft, 1.0)).frames(60).value("n"), 0.0);
    user.send(Level(MouseLeft, 0.0));
    user.session.frame(user.clock.pass(0.0), &mut ()).unwrap();
    user.session.frame(user.clock.pass(0.1), &mut ()).unwrap();
    assert_eq!(user.frames(60).value("n"), 1.0);
}

#[test]
fn a_click_that_starts_or_ends_elsewhere_or_on_a_disabled_button_does_nothing() {
    let (mut user, away) = (User::new(&counter(true)), Vec2::splat(500.0));
    user.hover("add").send(Level(MouseLeft, 1.0)).point(away).send(Level(MouseLeft, 0.0));
    user.send(Level(MouseLeft, 1.0)).hover("add").send(Level(MouseLeft, 0.0));
    user.send(Level(MouseLeft, 1.0)).send(FocusLost).send(Level(MouseLeft, 0.0));
    assert_eq!(user.frames(2).value("n"), 0.0);
    assert_eq!(user.tap(&[MouseLeft, Enter, PadSouth, MouseLeft, Enter]).frames(2).value("n"), 3.0);
}

#[test]
fn a_slider_steps_by_the_pointer_the_keys_and_the_pad() {
    let mut user = User::new(&counter(true));
    assert_eq!(user.hover("dial").send(Level(MouseLeft, 1.0)).frames(2).value("n"), 50.0);
    assert_eq!(
        user.point(Vec2::new(900.0, 600.0)).send(Level(MouseLeft, 0.0)).frames(2).value("n"),
        100.0
    );
    assert_eq!(user.tap(&[ArrowUp, ArrowDown, ArrowLeft, PadLeft, LeftStickLeft]).value("n"), 70.0);
    assert_eq!(user.send(Level(ArrowLeft, 1.0)).frames(90).value("n"), 0.0, "a held key repeats");
}

#[test]
fn a_tooltip_shows_once_the_pointer_or_the_focus_has_rested() {
    let mut user = User::new(&counter(true));
    let is_tipped = |user: &mut User, frames| user.frames(frames).info().focus.tooltip.is_some();
    assert!(is_tipped(&mut user, 35), "the first widget has the focus");
    assert!(!is_tipped(user.hover("dial"), 35));
    assert!(!is_tipped(user.hover("add"), 20) && is_tipped(&mut user, 15));
}

#[test]
fn under_a_free_pointer_a_click_goes_to_a_widget_or_to_the_game_but_not_both() {
    let folder =
        counter(false).with("tables/above.sql", "UPDATE init_level SET camera = 'overhead';");
    let mut user = User::new(&folder);
    let is_firing = |user: &mut User| {
        let fire = user.session.world.actions().fire;
        user.frames(1).send(Level(MouseLeft, 1.0)).frames(2);
        let is_held = user.info().inputs.iter().any(|it| it.action == fire && it.value > 0.0);
        (is_held, user.send(Level(MouseLeft, 0.0)).frames(2).value("n"))
    };
    assert_eq!(is_firing(user.hover("add")), (false, 1.0));
    assert_eq!(is_firing(user.point(Vec2::splat(500.0))), (true, 1.0));
}

#[test]
fn clicks_are_recorded_and_replay_to_the_same_hash_at_another_size() {
    let folder = counter(true);
    let mut user = User::new(&folder);
    user.click("add").click("dial").tap(&[Escape]).frames(9);
    assert!(!user.shows("add") && user.value("n") == 50.0);
    let mut twin = folder.session();
    twin.replay = Some(Replay::new(
        user.session.recorder.take().unwrap().finish(&user.session.world, user.session.now()),
    ));
    twin.lay_out([64, 900]).unwrap();
    (0..user.info().clock.tick).for_each(|_| twin.tick().unwrap());
    assert_eq!(twin.world.info.hash(), user.info().hash());
}

#[test]
fn a_gamepad_goes_from_pause_to_the_options_and_back_to_where_it_was() {
    let mut user = User::new(&Folder::floor());
    let hash = user.info().hash();
    assert_eq!(user.tap(&[PadStart]).focus().0, "pause_resume");
    assert_eq!(user.tap(&[PadUp, PadUp, PadSouth]).focus().0, "options_volume", "it wraps round");
    user.tap(&[PadLeft, PadLeft, PadDown, PadLeft, PadDown, PadDown, PadRight, PadDown, PadSouth]);
    let chosen = &user.info().preference;
    assert_eq!((chosen.volume, chosen.sensitivity, chosen.invert_look), (0.9, 1.1, true));
    assert_eq!((chosen.music_volume, chosen.effects_volume), (0.95, 1.0));
    assert!(!user.shows("pause_window") && user.texts("options_volume_value") == ["90%"]);
    user.tap(&[PadEast]);
    assert_eq!((user.focus().0, user.info().hash()), ("pause_options", hash));

    user.tap(&[PadEast]).send(Motion(MouseX, -100.0)).send(Motion(MouseY, 100.0)).frames(1);
    let body = user.info().bodies.nth(0).unwrap();
    assert_eq!([body.yaw, body.pitch].map(f32::round), [11.0, 11.0]);
}

#[test]
fn a_rebound_control_drives_its_new_action_and_its_old_one_takes_the_freed_key() {
    let mut user = User::new(&Folder::floor());
    user.tap(&[Escape]).click("pause_options").click("options_controls");
    assert_eq!(user.texts("controls_binding")[..3], ["W", "S", "A"]);
    assert_eq!(user.click("W").texts("controls_binding")[0], "Press a key or a button…");
    assert_eq!(user.tap(&[KeyS]).texts("controls_binding")[..3], ["S", "W", "A"]);
    assert_eq!(user.click("A").tap(&[Escape]).texts("controls_binding")[2], "A");
    assert_eq!(user.click("A").tap(&[MouseLeft]).texts("controls_binding")[2], "Mouse left");

    user.tap(&[Escape; 3]).send(Level(KeyS, 1.0)).frames(30).send(Level(KeyS, 0.0));
    assert!(user.info().bodies.nth(0).unwrap().position.z < -1.0);
    user.tap(&[Escape]).click("pause_options").click("options_controls").click("controls_reset");
    assert_eq!(user.texts("controls_binding")[..3], ["W", "S", "A"]);
}

#[test]
fn a_screen_that_stops_the_game_still_hears_its_buttons_and_its_input_toggles_it() {
    let folder = counter(true)
        .table("db_input_action", "key,kind\nbag,interface")
        .table("db_binding", "action,control\nbag,tab")
        .table("db_screen.own", "key,modal,pauses,input\nown,true,true,bag");
    let mut user = User::new(&folder);
    let tick = user.info().clock.tick;
    user.tap(&[Tab]).frames(9).click("add").frames(9);
    assert_eq!((user.value("n"), user.info().clock.tick), (1.0, tick + 1));
    assert!(!user.tap(&[Tab]).shows("add") && user.session.wants_mouse());
}

#[test]
fn the_ending_starts_a_new_game_that_keeps_the_options() {
    let folder = Folder::floor()
        .table("init_action", "key,cause,input\nend,input,use")
        .table("init_step", "action,verb\nend,win");
    let mut user = User::new(&folder);
    user.tap(&[Escape, ArrowDown, Enter, ArrowLeft, Escape, Escape]).frames(50).tap(&[KeyE]);
    assert_eq!(user.texts("ending_heading"), ["You have won"]);
    user.click("ending_again");
    assert_eq!((user.info().clock.tick, user.info().preference.volume), (1, 0.95));
    assert!(
        !user.shows("ending_window") && user.tap(&[KeyE]).click("ending_quit").session.is_over()
    );
}

#[test]
fn a_step_closes_a_screen_that_the_user_opened_and_a_key_opens_none_whose_condition_fails() {
    let folder = counter(true)
        .table("db_input_action", "key,kind\nbag,interface")
        .table("db_binding", "action,control\nbag,tab")
        .table(
            "db_screen.own",
            "key,modal,pauses,input,condition\nown,true,true,bag,variable('n') < 2",
        )
        .table("init_step.close", "action,number,verb,screen\nadd,2,hide,own");
    let mut user = User::new(&folder);
    assert!(!user.tap(&[Tab, Enter]).frames(1).shows("add"));
    assert!(user.tap(&[Tab]).frames(5).shows("add"));
    assert!(user.tap(&[Enter]).frames(1).tap(&[Tab]).info().menus.is_empty());
}

#[test]
fn a_press_that_outlasts_its_screen_leaves_nothing_stuck() {
    for held in [Enter, MouseLeft] {
        let mut user = User::new(&Folder::floor());
        user.tap(&[Escape]).hover("pause_options").frames(1).send(Level(held, 1.0));
        user.tap(&[Escape]).send(Level(held, 0.0)).tap(&[Escape]).click("pause_options");
        let before = user.info().focus.widget;
        assert!(user.tap(&[ArrowDown]).shows("options_back") && user.info().focus.widget != before);
    }
}

#[test]
fn the_keys_that_pause_and_quit_cannot_be_rebound() {
    let mut user = User::new(&Folder::floor());
    user.tap(&[Escape]).click("pause_options").click("options_controls");
    user.click("W").tap(&[F10]).click("W").tap(&[KeyP]);
    assert!(user.info().rebindings.is_empty() && !user.session.is_over());
}

#[test]
fn f3_shows_and_hides_the_profiler() {
    let (mut user, gpus) = (User::new(&Folder::floor()), crate::pictures::gpus());
    let mut canvas = rowcast_host::Canvas::new(&gpus[0], [64, 64]).unwrap();
    let [before, shown, hidden] = [&[][..], &[F3], &[F3]].map(|keys| {
        user.tap(keys).frames(2).session.show(1.0, &mut canvas).unwrap();
        canvas.read().unwrap().pixels
    });
    assert!(before != shown && before == hidden);
}
