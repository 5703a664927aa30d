//! The real program, in a real window.

use super::viewport::AXES;
use super::{diff, files};
use crate::fixture::{Desktop, Folder, Running, rowcast, sample, wait_for};

const SIZE: [usize; 2] = [1000, 640];

struct Seat {
    desktop: Desktop,
    window: String,
}

impl Seat {
    fn open(desktop: Desktop, backend: &str, folder: &Folder) -> (Seat, Running) {
        let (running, window) = desktop.open(backend, &["edit", &folder.path()]);
        (Seat { desktop, window }, running)
    }

    /// Commands of xdotool's, parted by semicolons.
    fn does(&self, commands: &str) {
        commands.split("; ").for_each(|it| drop(self.desktop.xdotool(it).unwrap()));
    }

    fn title(&self) -> Option<String> {
        self.desktop.xdotool(&format!("getwindowname {}", self.window))
    }

    #[track_caller]
    fn awaits(&self, end: &str) {
        wait_for(end, || self.title().filter(|it| it.ends_with(end)));
    }

    /// Each pixel of this colour.
    fn pixels(&self, colour: [u8; 3]) -> Vec<[usize; 2]> {
        let is_it = |it: &[u8; 3]| it.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 3);
        self.desktop
            .screen()
            .iter()
            .enumerate()
            .filter(|it| is_it(it.1))
            .map(|(at, _)| [at % SIZE[0], at / SIZE[0]])
            .collect()
    }

    /// The tip of the handle that moves along X, once it shows.
    fn arrow(&self) -> [usize; 2] {
        wait_for("the gizmo", || self.pixels(AXES[0]).into_iter().max())
    }
}

fn armed() -> Folder {
    Folder::copy_of(sample("starter"))
        .table(
            "db_weapon",
            "key;attack;damage;#why\r\nsling;instant;2,5;weak\r\nbow;instant;6;\r\n",
        )
        .table("db_item.arms", "key,weapon\nbow,bow\nsling,sling\n")
        .table("init_inventory", "item\nbow\n")
}

#[test]
fn a_crate_is_added_and_moved_a_damage_changed_and_all_played_undone_redone_and_saved() {
    let folder = armed();
    let (before, (seat, editor)) =
        (files(&folder), Seat::open(Desktop::of_size(SIZE), "vulkan", &folder));
    seat.does("mousemove 470 330; key ctrl+n; type prop; key space; type crate; key Return");
    let [x, y] = seat.arrow();
    seat.does(&format!(
        "mousemove {} {y} mousedown 1; mousemove {} {y}; mousemove {} {y} mouseup 1; mousemove 300 120",
        x - 8,
        x + 40,
        x + 100
    ));
    wait_for("the move", || (seat.arrow()[0] > x + 60).then_some(()));
    seat.does("key ctrl+t; type db_weapon; key Return ctrl+f; type bow; key Return");
    let damage = rowcast::internal::content(&folder.game())
        .catalogue()
        .named("db_weapon")
        .unwrap()
        .column("damage")
        .unwrap();
    seat.does(&format!("key --repeat {damage} Right; type 12.5; key Return F5"));
    seat.awaits("(playing)");

    // The game walks away from all that was edited, and shoots.
    seat.desktop.watch("keydown w click 1", 3);
    seat.does("keyup w; key F5");
    seat.awaits("(unsaved)");
    seat.does("key ctrl+z ctrl+z ctrl+z");
    seat.awaits("editor");
    seat.does("key ctrl+y ctrl+y ctrl+y");
    seat.awaits("(unsaved)");
    assert_eq!(files(&folder), before);
    seat.does("key ctrl+s");
    seat.desktop.close_with("ctrl+q", editor);

    // At 4.5 m from the eye, the 108 pixels of the drag are a metre and a half.
    let lines = [
        "db_weapon.csv -bow;instant;6;",
        "db_weapon.csv +bow;instant;12,5;",
        "init_spawn.csv +crate_5,first,crate,,1.5,0,4,",
    ];
    assert_eq!(diff(&folder, &before), lines.map(|it| format!("tables/{it}")));
    rowcast(&["build", &folder.path(), "-o", &folder.beside("game.pack")]).done();
}

#[test]
fn work_comes_back_after_the_editor_is_killed_and_cells_go_through_the_real_clipboard() {
    let folder = armed();
    let (before, (seat, editor)) =
        (files(&folder), Seat::open(Desktop::of_size(SIZE), "gl", &folder));
    seat.does(
        "key ctrl+t; type db_weapon; key Return ctrl+Home ctrl+c Down; type catapult; key Return",
    );
    seat.awaits("(unsaved)");
    drop(editor);
    wait_for("the end", || {
        seat.desktop.xdotool("search --onlyvisible --name .+").is_none().then_some(())
    });
    assert_eq!(files(&folder), before);

    let (seat, editor) = Seat::open(seat.desktop, "gl", &folder);
    seat.awaits("(unsaved)");
    seat.does("key ctrl+t; type init_start; key Return ctrl+c ctrl+s");
    // What is copied reaches the clipboard only as its frame ends.
    wait_for("the save", || seat.title().filter(|it| !it.ends_with("(unsaved)")));
    seat.does("key ctrl+t; type db_sound; key Return ctrl+v ctrl+s");
    seat.desktop.close_with("ctrl+q", editor);
    assert_eq!(
        folder.query("SELECT (SELECT weapon FROM db_item WHERE key = 'bow'), sound FROM init_cue"),
        "catapult,entrance\n"
    );
}

#[test]
fn a_pack_or_a_missing_level_is_refused_before_any_window_opens() {
    let folder = Folder::floor();
    rowcast(&["edit", &folder.pack()]).fails_with(&["needs a game's folder", "unpack"]);
    rowcast(&["edit", &folder.path(), "--level", "rom"]).fails_with(&["did you mean \"room\""]);
}
