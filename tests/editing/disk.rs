//! Files that change under the editor, and an editor that dies.

use super::{armoury, duplicate, files, get, open, remove, saved, set, text};
use crate::fixture::{Folder, wait_for};
use rowcast::{Code, internal};
use rowcast_author::Desk;

const FILE: &str = "tables/db_gun.csv";
const HARM: [&str; 3] = ["db_gun", "bow", "harm"];

fn guns() -> Folder {
    armoury().table("db_gun", "key,harm,#why\nbow,6.0,dear\naxe,3,cheap\npike,1,\n")
}

#[test]
fn a_file_that_is_saved_outside_is_read_again_by_itself() {
    let folder = guns();
    let mut desk = open(&folder);
    folder.write(FILE, "key,harm\nbow,11");
    wait_for("the reload", || (desk.attend() && get(&desk, HARM) == "11").then_some(()));
    folder.write("schema/own.sql", "CREATE TABEL");
    wait_for("the error", || (desk.attend() && desk.problems.has_errors()).then_some(()));
    assert_eq!(super::try_set(&mut desk, HARM, "2").err().unwrap().code, Code::Editing);
}

#[test]
fn edits_and_their_undoing_carry_over_to_a_file_that_a_spreadsheet_has_sorted_and_respelt() {
    let folder = guns();
    let mut desk = open(&folder);
    set(&mut desk, HARM, "7.5");
    duplicate(&mut desk, "db_gun", "pike");
    remove(&mut desk, "db_gun", "axe");
    folder.write(FILE, "#why;key;harm\r\ncheap;axe;3\r\ndear;bow;6\r\n;club;0,5\r\n;pike;2\r\n");
    assert_eq!(
        saved(&mut desk, &folder, "db_gun"),
        "#why;key;harm\r\ndear;bow;7,5\r\n;club;0,5\r\n;pike;2\r\n;pike_1;1\r\n"
    );
    (0..3).for_each(|_| desk.undo().unwrap());
    assert_eq!(
        saved(&mut desk, &folder, "db_gun"),
        "#why;key;harm\r\ndear;bow;6\r\ncheap;axe;3\r\n;club;0,5\r\n;pike;2\r\n"
    );
}

#[test]
fn a_clash_stops_the_save_until_the_user_has_chosen_and_the_choice_can_be_undone() {
    let (folder, outside) = (guns(), "key,harm\nbow,50\naxe,3\npike,2\n");
    let mut desk = open(&folder);
    set(&mut desk, HARM, "7");
    set(&mut desk, ["db_gun", "axe", "harm"], "4");
    folder.write(FILE, outside);
    assert_eq!(
        (desk.save().unwrap_err().code, text(&folder, FILE)),
        (Code::Editing, outside.into())
    );
    assert_eq!(desk.clashes()[0].cells, ["row \"bow\": harm is 7 here, and 50 outside"]);
    desk.settle_clash(FILE, false).unwrap();
    assert_eq!(saved(&mut desk, &folder, "db_gun"), "key,harm\nbow,50\naxe,4\npike,2\n");
    desk.undo().unwrap();
    assert_eq!(saved(&mut desk, &folder, "db_gun"), "key,harm\nbow,7\naxe,4\npike,2\n");

    for lost in [None, Some(""), Some("key,harm\n\"bow")] {
        set(&mut desk, HARM, &format!("1{}", lost.map_or(9, str::len)));
        let mine = get(&desk, HARM);
        lost.map_or_else(
            || std::fs::remove_file(folder.inside(FILE)).unwrap(),
            |it| folder.write(FILE, it),
        );
        assert!(desk.save().is_err() && desk.clashes().len() == 1, "{lost:?}");
        desk.settle_clash(FILE, true).unwrap();
        assert!(saved(&mut desk, &folder, "db_gun").contains(&format!("bow,{mine}\naxe,4")));
    }
}

#[test]
fn an_edit_goes_by_key_though_the_rows_have_moved_a_moment_before() {
    let folder = guns();
    let mut desk = open(&folder);
    folder.write(FILE, "key,harm\naxe,3\nbow,6\n");
    set(&mut desk, HARM, "7");
    assert_eq!(saved(&mut desk, &folder, "db_gun"), "key,harm\naxe,3\nbow,7\n");
}

#[test]
fn unsaved_work_outlives_its_editor_unless_it_was_discarded() {
    let folder = guns();
    let (before, mut desk) = (files(&folder), open(&folder));
    set(&mut desk, HARM, "7");
    set(&mut desk, ["db_setting", "game", "tick_rate"], "30");
    let second = Desk::open(
        internal::builder(folder.path().as_ref(), &[]),
        Some(folder.beside("journals").as_ref()),
    );
    assert!(second.err().unwrap()[0].message.contains("another editor"));
    drop(desk);
    assert_eq!(files(&folder), before);

    folder.write(FILE, "key,harm\nbow,6\naxe,9\n");
    let mut desk = reopen(&folder);
    assert_eq!(
        [HARM, ["db_gun", "axe", "harm"], ["db_setting", "game", "tick_rate"]]
            .map(|it| get(&desk, it)),
        ["7", "9", "30"]
    );
    desk.discard();
    drop(desk);
    assert_eq!(reopen(&folder).unsaved().len(), 0);
}

/// A process that another test is starting holds the lock of the last editor for a moment.
fn reopen(folder: &Folder) -> Desk {
    let journals = folder.beside("journals");
    wait_for("the lock", || {
        Desk::open(internal::builder(folder.path().as_ref(), &[]), Some(journals.as_ref())).ok()
    })
}

#[test]
fn a_journal_that_is_damaged_is_set_aside_and_told_of() {
    let folder = guns();
    set(&mut open(&folder), HARM, "7");
    let entries = walkdir::WalkDir::new(folder.beside("journals")).into_iter().map(Result::unwrap);
    entries
        .filter(|it| it.file_name() == "index.json")
        .for_each(|it| std::fs::write(it.path(), "{").unwrap());
    let desk = reopen(&folder);
    let kept = desk.news[0].clone().unwrap_err().place.file.unwrap();
    assert_eq!((get(&desk, HARM), std::fs::read_dir(kept).unwrap().count()), ("6".into(), 3));
}

#[cfg(unix)]
#[test]
fn a_save_keeps_a_files_permissions_and_writes_nothing_if_one_is_read_only() {
    use std::os::unix::fs::PermissionsExt;
    let folder = guns();
    let (mut desk, allow) = (open(&folder), |it| {
        std::fs::set_permissions(folder.inside(FILE), PermissionsExt::from_mode(it)).unwrap()
    });
    set(&mut desk, HARM, "7");
    set(&mut desk, ["db_setting", "game", "tick_rate"], "30");
    allow(0o440);
    assert!(desk.save().unwrap_err().message.contains("read-only") && desk.unsaved().len() == 2);
    allow(0o640);
    desk.save().unwrap();
    assert_eq!(folder.inside(FILE).metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn edits_of_keyless_rows_find_them_though_rows_have_come_and_gone_outside() {
    const SALES: &str = "tables/db_sale.csv";
    let folder =
        guns().table("db_sale", "gun,price,#who\nbow,1,Ann\nbow,2,Bo\nbow,3,Cy\nbow,4,Di\n");
    let mut desk = open(&folder);
    set(&mut desk, ["db_sale", "bow, 4", "price"], "40");
    remove(&mut desk, "db_sale", "bow, 2");
    folder.write(SALES, "gun,price,#who\nbow,9,Ed\nbow,4,Di\nbow,3,Cy\nbow,2,Bo\n");
    assert_eq!(
        saved(&mut desk, &folder, "db_sale"),
        "gun,price,#who\nbow,9,Ed\nbow,40,Di\nbow,3,Cy\n"
    );

    set(&mut desk, ["db_sale", "bow, 3", "price"], "30");
    folder.write(SALES, "gun,price,#who\nbow,9,Ed\nbow,40,Di\nbow,5,Cy\n");
    desk.save().unwrap_err();
    assert_eq!(desk.clashes()[0].cells, ["row 4: price is 30 here, and 5 outside"]);
}

#[test]
fn what_is_changed_outside_in_a_row_that_is_renamed_or_deleted_here_is_not_lost() {
    let folder = guns();
    let mut desk = open(&folder);
    set(&mut desk, ["db_gun", "bow", "key"], "longbow");
    folder.write(FILE, "key,harm,#why\nbow,8,dearer\naxe,3,cheap\npike,1,\n");
    assert_eq!(
        saved(&mut desk, &folder, "db_gun"),
        "key,harm,#why\nlongbow,8,dearer\naxe,3,cheap\npike,1,\n"
    );
    remove(&mut desk, "db_gun", "axe");
    folder.write(FILE, "key,harm,#why\nlongbow,8,dearer\naxe,3,keep this\npike,1,\n");
    desk.save().unwrap_err();
    assert_eq!(desk.clashes()[0].cells, ["row \"axe\": deleted here, and changed outside"]);
}

#[test]
fn an_edit_in_a_column_that_is_renamed_outside_is_a_clash() {
    let folder = guns();
    let mut desk = open(&folder);
    set(&mut desk, HARM, "7");
    folder.write("schema/own.sql", super::GUNS.replace("harm", "hurt"));
    desk.refresh();
    folder.write(FILE, "key,hurt,#why\nbow,6.0,dear\naxe,3,cheap\npike,1,\n");
    assert!(desk.save().is_err() && desk.clashes().len() == 1);
}
