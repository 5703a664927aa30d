//! The player's own saves: the quick save, the slots and the autosaves.

use super::{Control, User};
use crate::fixture::{Folder, camp, edit, look};
use std::fs;

impl User {
    fn with_slots(game: &Folder, saves: &str) -> User {
        let mut user = User::new(game);
        user.session.keep_saves_in(saves.into()).unwrap();
        user.frames(1);
        user
    }

    /// Waits for the disk.
    fn settle(&mut self) -> &mut Self {
        self.session.finish_saves(&mut ()).unwrap();
        self.frames(1)
    }

    fn tick(&self) -> i64 {
        self.info().clock.tick
    }
}

fn tick_in(saves: &str, slot: &str) -> i64 {
    look(&format!("{saves}/{slot}.save"), "SELECT tick FROM info_clock").parse().unwrap()
}

#[test]
fn a_quick_load_goes_back_to_the_quick_save_and_the_slot_keeps_the_one_before() {
    let folder = camp();
    let saves = folder.beside("saves");
    let mut user = User::with_slots(&folder, &saves);
    assert_eq!(user.tap(&[Control::F9]).texts("saving_news"), ["There is no quick save"]);
    let first = user.tick();
    assert_eq!(user.tap(&[Control::F5]).settle().texts("saving_news"), ["Saved"]);
    let second = user.frames(130).tick();
    assert!(!user.shows("saving_news"));
    user.tap(&[Control::F5]).settle().frames(50).tap(&[Control::F9]);
    assert_eq!((tick_in(&saves, "quick.previous"), tick_in(&saves, "quick")), (first, second));
    assert!((second..second + 2).contains(&user.tick()), "{}", user.tick());
}

#[test]
fn the_menus_save_to_a_slot_and_the_title_continues_from_it() {
    let folder = camp();
    let saves = folder.beside("saves");
    let mut user = User::with_slots(&folder, &saves);
    let saved = user.frames(70).tap(&[Control::Escape]).tick();
    assert!(!user.shows("pause_load"));
    user.click("pause_save").click("save_slot").settle();
    assert_eq!(tick_in(&saves, "slot-1"), saved);

    let mut user = User::with_slots(&folder, &saves);
    user.session.open(user.info().content().setting.only().title_screen).unwrap();
    user.frames(1).click("title_load");
    assert!(
        user.texts("load_slot")[0].starts_with("Slot 1\nroom, 0:01\n20"),
        "{:?}",
        user.texts("load_slot")
    );
    user.click("load_back").click("title_continue");
    assert!((saved..saved + 2).contains(&user.tick()) && !user.shows("title_menu"));
}

#[test]
fn autosaves_at_checkpoints_take_turns() {
    let folder = (camp().table("db_setting", "autosaves\n2"))
        .table("init_action", "key,cause,interval\nmark,timer,6")
        .table("init_step", "action,verb\nmark,checkpoint");
    let saves = folder.beside("saves");
    let mut user = User::with_slots(&folder, &saves);
    (0..3).for_each(|_| _ = user.frames(370).settle());
    let turns = ["auto-1.previous", "auto-2", "auto-1"].map(|it| tick_in(&saves, it) / 360);
    assert_eq!((turns, fs::read_dir(&saves).unwrap().count()), ([1, 2, 3], 3));
}

#[test]
fn a_damaged_slot_is_reported_and_offers_the_save_before_it() {
    let folder = camp();
    let saves = folder.beside("saves");
    let mut user = User::with_slots(&folder, &saves);
    let first = user.frames(20).tick();
    user.tap(&[Control::F5]).settle().frames(20).tap(&[Control::F5]).settle();
    fs::write(format!("{saves}/quick.save"), "not any more").unwrap();
    let now = user.tap(&[Control::F9]).tick();
    assert_eq!(user.frames(5).texts("report_heading"), ["The save cannot be loaded"]);
    assert_eq!(user.tick(), now);
    assert!((first..first + 2).contains(&user.click("report_previous").tick()));
}

#[test]
fn the_player_sees_what_a_missing_mod_loses_and_may_go_on() {
    let folder = camp();
    let (saves, save) = (folder.beside("saves"), folder.beside("saves/quick.save"));
    let arms = folder.add_mod("arms", &[("tables/db_item.csv", "key\nsword")]);
    let run =
        ["run", &folder.path(), "--headless", "--ticks", "500", "--patch", &arms, "--save", &save];
    crate::fixture::rowcast(&run).done();
    edit(&save, "UPDATE info_inventory SET item = 'sword' WHERE item = 'key'");
    let mut user = User::with_slots(&folder, &saves);
    let report = user.tap(&[Control::F9]).texts("report_text").concat();
    assert!(
        report.contains("\"arms\"") && report.contains("\"sword\"") && user.tick() < 9,
        "{report}"
    );
    user.click("report_anyway");
    assert_eq!((user.tick() >= 500, user.info().inventories.len()), (true, 1));
}

#[test]
fn a_save_that_fails_is_reported_and_play_goes_on() {
    let folder = camp();
    let mut user = User::with_slots(&folder, &folder.beside("game/game.toml/saves"));
    user.tap(&[Control::F5]).settle();
    assert_eq!(user.texts("report_heading"), ["The game was not saved"]);
    let before = user.click("report_back").tick();
    assert_eq!(user.frames(3).tick(), before + 3);
}
