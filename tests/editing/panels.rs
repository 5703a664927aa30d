//! The grid, the inspector, the problems, the console and play, as a user works them.

use super::user::User;
use super::{armoury, text};
use crate::fixture::{Folder, data};
use rowcast_editor::egui::Event;
use rowcast_host::App;

fn stocked() -> User {
    User::new(
        armoury()
            .table("db_gun", "key,harm\nbow,6\naxe,30\npike,4\n")
            .table("db_kit", "key,main\nlight,bow\n"),
    )
}

/// The keys that the grid shows, in its order.
fn listed(user: &mut User) -> String {
    user.keys("ctrl+Home ctrl+shift+Down");
    user.send(vec![Event::Copy]);
    user.copied.replace('\n', " ")
}

#[test]
fn the_grid_sorts_and_filters_and_an_edit_stays_with_its_row() {
    let mut user = stocked();
    assert_eq!(listed(&mut user), "bow axe pike");
    user.click("harm");
    assert_eq!(listed(&mut user), "pike bow axe");
    user.keys("ctrl+Home Right '7 Tab 'yes Enter");
    assert_eq!(
        (listed(&mut user), user.get(["db_gun", "pike", "loud"])),
        ("bow pike axe".into(), "1".into())
    );
    user.click("harm ▴");
    user.keys("ctrl+F 'e~harm<=30 Enter");
    assert_eq!(listed(&mut user), "axe pike");
    user.keys("ctrl+Home Right 'heavy Enter");
    user.sees("harm must be a number");
    user.keys("Escape ctrl+shift+Down");
    user.send(vec![Event::Paste("2".into())]);
    user.keys("ctrl+S");
    assert_eq!(
        text(&user.folder, "tables/db_gun.csv"),
        "key,harm,loud\nbow,6\naxe,2\npike,2,true\n"
    );
}

#[test]
fn a_reference_is_picked_from_a_list_and_leads_there_and_back() {
    let mut user = stocked();
    user.keys("ctrl+T 'kit Enter Right Enter");
    ["axe", "pike"].into_iter().for_each(|it| user.sees(it));
    user.keys("'ik Enter");
    assert_eq!(user.get(["db_kit", "light", "main"]), "pike");
    user.keys("F12");
    user.sees("1 row of db_kit, in main");
    user.keys("'lance Enter alt+Left");
    user.sees("lance");
    user.sees("pike is now lance");
    user.click("Add the migration");
    user.keys("Enter");
    user.click("axe");
    user.keys("ctrl+S");
    assert_eq!(text(&user.folder, "tables/db_kit.csv"), "key,main\nlight,axe\n");
    assert!(
        text(&user.folder, "migrations/0001_rename_lance.csv").ends_with("db_gun,pike,lance\n")
    );
}

#[test]
fn a_problem_leads_to_its_cell_even_in_a_row_whose_key_is_anothers() {
    let mut user = User::new(
        armoury()
            .table("db_gun", "key,harm\nbow,6\nbow,3\n")
            .table("db_kit", "key,main\na,bow\nb,bwo\n"),
    );
    user.click("2 errors");
    user.click("db_gun has no row");
    user.keys("'bow Enter");
    user.click("Problems (1)");
    user.click("the key \"bow\" is used twice");
    user.keys("'axe Enter ctrl+S");
    assert_eq!(
        (user.folder.problems(), user.get(["db_gun", "axe", "harm"])),
        (Vec::new(), "3".into())
    );
}

#[test]
fn a_clash_is_shown_and_leaving_asks_about_what_is_unsaved() {
    let mut user = stocked();
    user.keys("Right '7 Enter");
    user.folder.write("tables/db_gun.csv", "key,harm\nbow,8\n");
    user.keys("ctrl+S");
    user.sees("harm is 7 here, and 8 outside");
    user.click("Keep mine");
    user.keys("ctrl+Q");
    user.click("Stay");
    assert!(!user.editor.is_over());
    user.keys("ctrl+Q Enter");
    assert_eq!(
        (user.editor.is_over(), text(&user.folder, "tables/db_gun.csv")),
        (true, "key,harm\nbow,7\n".into())
    );
}

#[test]
fn play_takes_edits_at_once_steps_shows_its_rows_and_leaves_nothing_behind() {
    let mut user = User::new(
        Folder::floor()
            .table("db_prop", "key\nbox")
            .room("init_spawn", "key,prop,y,z\nbox,box,900,-4"),
    );
    let height =
        |user: &User| user.editor.session().unwrap().world.info.props.nth(0).unwrap().position.y;
    user.keys("F5");
    user.keys("F7");
    let (tick, before) = (user.editor.session().unwrap().now(), height(&user));
    user.keys("ctrl+L 'SELECT~'at~'~||~tick~FROM~info_clock ctrl+Enter");
    user.sees(&format!("at {tick}"));
    user.keys("F8 F8 ctrl+Enter");
    user.sees(&format!("at {}", tick + 2));
    assert!(height(&user) < before && before < 900.0);

    user.keys("ctrl+A 'UPDATE~db_prop~SET~mass~=~77 ctrl+Enter");
    assert_eq!(
        user.editor.session().unwrap().world.content().props.iter().next().unwrap().1.mass,
        77.0
    );
    user.keys("ctrl+T 'info_prop Enter");
    user.sees(&rowcast_tables::widened(height(&user)).to_string());
    user.keys("F5");
    user.sees("900");
    assert!(user.editor.session().is_none());
    assert_eq!(Vec::from_iter(user.editor.desk().unsaved()), ["tables/db_prop.csv"]);

    user.keys("F6");
    let body = user.editor.session().unwrap().world.info.bodies.nth(0).unwrap();
    assert!(body.position.y > 0.5, "{body:?}");
}

#[test]
fn every_table_of_the_pokedex_opens_and_a_number_is_picked_by_its_rows_name() {
    let Some(pokedex) = data("pokedex") else { return };
    let mut user = User::new(Folder::copy_of(pokedex));
    for table in Vec::from_iter(
        user.editor.desk().tables().listings().filter(|it| !it.schema().is_engines()),
    ) {
        user.keys(&format!("ctrl+T '{} Enter ctrl+End", table.schema().name));
        user.sees(&rowcast_tables::counted(table.keyed().len(), "row"));
    }
    let before = super::files(&user.folder);
    user.keys("ctrl+T 'db_pokemon_types Enter ctrl+Home Right 'fire Enter ctrl+S");
    assert_eq!(
        super::diff(&user.folder, &before),
        ["-1,12,1", "+1,10,1"].map(|it| format!("tables/db_pokemon_types.csv {it}"))
    );
}

#[test]
fn typing_goes_down_a_sorted_column_as_it_was_shown_and_saving_ends_the_cell() {
    let mut user = stocked();
    user.click("harm");
    user.keys("ctrl+Home Right '50 Enter '51 ctrl+S");
    assert_eq!(text(&user.folder, "tables/db_gun.csv"), "key,harm\nbow,51\naxe,30\npike,50\n");
}

#[test]
fn the_inspector_changes_all_that_are_chosen() {
    let mut user = stocked();
    user.keys("shift+Down");
    user.click_rightmost("30");
    user.keys("'2 Enter ctrl+S");
    assert_eq!(text(&user.folder, "tables/db_gun.csv"), "key,harm\nbow,2\naxe,2\npike,4\n");
}
