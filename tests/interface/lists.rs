//! Lists and grids over a game's own tables.

use super::User;
use crate::fixture::Folder;
use glam::Vec2;
use rowcast::World;
use rowcast_host::DeviceEvent::{Level, Motion};
use rowcast_tables::rows::BindingControl::*;

/// Wares 1 to 50 cost their number, modulo 7. A click sells one, and takes it off the list.
fn shop(kind: &str, sort: &str) -> Folder {
    let schema = "CREATE TABLE db_ware (id INTEGER PRIMARY KEY, price INTEGER);
        CREATE TABLE info_sold (ware INTEGER PRIMARY KEY REFERENCES db_ware);
        -- @single @scope local
        CREATE TABLE info_tab (
          slot INTEGER PRIMARY KEY DEFAULT 1 CHECK (slot = 1), least INTEGER NOT NULL DEFAULT 0
        );";
    let wares = (1..=50).fold("id,price".to_string(), |all, it| format!("{all}\n{it},{}", it % 7));
    let csv = format!(
        "key,parent,kind,x,width,width_part,height,source,filter,sort,text,command,value,becomes\n\
         wares,,{kind},,176,,160,db_ware,not info_sold[row] and row.price >= info_tab.least,\"{sort}\",,,,\n\
         ware,wares,button,,,100%,40,,,,#{{row}},,,\n\
         buy,,button,50%,200,,40,chosen('wares'),,,Buy {{row}},,,\n\
         dear,,button,100%,200,,40,,,,Dear,set,info_tab.least,6"
    );
    Folder::floor()
        .schema(schema)
        .table("db_ware", wares)
        .widgets(true, &csv)
        .script("on('clicked', function(event) rows.insert(info_sold, { ware = event.row }) end)")
}

#[test]
fn a_list_is_filtered_and_sorted_and_passes_its_row_to_the_click() {
    let mut user = User::new(&shop("list", "row.price desc, row.id desc"));
    assert_eq!(user.texts("ware"), ["#48", "#41", "#34", "#27"]);
    assert_eq!(user.click("#41").texts("ware"), ["#48", "#34", "#27", "#20"]);
    assert_eq!(user.click("Buy 34").texts("ware"), ["#48", "#27", "#20", "#13"]);
}

#[test]
fn a_button_sets_a_local_cell_that_a_filter_reads_and_play_knows_nothing_of_it() {
    let [mut user, mut idle] = [(); 2].map(|()| User::new(&shop("list", "")));
    assert_eq!(user.click("dear").texts("ware"), ["#6", "#13", "#20", "#27"]);
    assert_eq!(user.info().hash(), idle.frames(1).info().hash());
}

#[test]
fn a_list_scrolls_by_the_wheel_its_bar_the_keys_and_pages() {
    let mut user = User::new(&shop("list", ""));
    assert_eq!(user.hover("wares").send(Motion(WheelDown, 3.0)).frames(1).texts("ware")[0], "#7");
    user.point(Vec2::new(172.0, 30.0)).send(Level(MouseLeft, 1.0)).point(Vec2::new(300.0, 700.0));
    assert_eq!(
        user.send(Level(MouseLeft, 0.0)).frames(1).texts("ware"),
        ["#47", "#48", "#49", "#50"]
    );
    assert_eq!(user.hover("#47").frames(1).tap(&[ArrowUp, PageUp]).texts("ware")[0], "#42");
    assert_eq!(user.tap(&[ArrowRight]).texts("buy"), ["Buy 42"]);
    assert_eq!(user.tap(&[ArrowLeft]).focus(), ("ware", 41));
}

#[test]
fn a_grid_has_as_many_columns_as_fit_and_the_focus_moves_both_ways() {
    let mut user = User::new(&shop("grid", ""));
    assert_eq!((user.texts("ware").len(), user.rect("#6")), (16, [40, 40, 40, 40]));
    user.hover("#1").frames(1);
    assert_eq!(user.tap(&[PadRight, PadDown, PadDown, PadLeft]).focus(), ("ware", 8));
    assert_eq!(user.tap(&[PadRightBumper; 4]).focus(), ("ware", 49));
}

#[test]
fn a_row_that_slides_under_a_held_button_is_not_clicked() {
    let selling = "on('tick', function() if world.tick() == 9 then rows.insert(info_sold, { ware = 1 }) end end)";
    let mut user = User::new(&shop("list", "").with("scripts/other.luau", selling));
    user.hover("#1").send(Level(MouseLeft, 1.0)).frames(20).send(Level(MouseLeft, 0.0));
    assert_eq!(user.frames(2).texts("ware")[0], "#2");
}

#[test]
fn the_tick_refuses_a_click_that_the_interface_would_not_offer() {
    let folder = shop("list", "")
        .with("tables/odd.sql", "UPDATE db_widget SET filter = 'row % 2' WHERE key = 'wares';");
    let mut world = World::new(&folder.game()).unwrap();
    for (value, row) in [(1.0, "1"), (1.0, "2"), (1.0, "99"), (0.0, "3")] {
        world.choose(1, "click:ware", value, Some(row)).unwrap();
    }
    world.tick().unwrap();
    assert_eq!(world.table("info_sold").unwrap().rows().count(), 1);
    for (choice, row) in
        [("click:ware", None), ("click:dear", None), ("click:wear", Some("1")), ("buy", None)]
    {
        assert!(world.choose(1, choice, 1.0, row).is_err(), "{choice}");
    }
}
