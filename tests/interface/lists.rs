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
        .with("tables/cells.sql", "UPDATE db_widget SET cell_height = 40 WHERE key = 'wares';")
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
    for (value, row) in [(1.0, "1"), (1.0, "2"), (0.0, "3")] {
        world.choose(1, "click:ware", value, Some(row)).unwrap();
    }
    world.tick().unwrap();
    assert_eq!(world.table("info_sold").unwrap().rows().count(), 1);
    for (choice, row) in [
        ("click:ware", None),
        ("click:ware", Some("99")),
        ("click:dear", None),
        ("click:wear", Some("1")),
        ("buy", None),
    ] {
        assert!(world.choose(1, choice, 1.0, row).is_err(), "{choice}");
    }
}

/// Gems buy wares, by rows alone. The player has five.
fn market() -> Folder {
    let csv = "key,parent,kind,source,filter,enabled\n\
               wares,,list,db_item,row.price,\n\
               ware,wares,button,,,carried('gem') >= row.price\n\
               buy,,button,chosen('wares'),,\n\
               hat,,button,db_item['hat'],,";
    let steps = "action,number,verb,item,formulas\n\
                 buy,1,take,gem,amount = row.price\nbuy,2,give,,\"item = row, amount = 2\"\ncheer,1,give,flag,";
    Folder::floor()
        .schema("ALTER TABLE db_item ADD COLUMN price INTEGER;")
        .table("db_item", "key,price\ngem,\nflag,\nhat,3\npin,1")
        .table("init_inventory", "item,count\ngem,5")
        .table("init_action", "key,cause,widget,row\nbuy,click,ware,\ncheer,click,ware,pin")
        .table("init_step", steps)
        .widgets(true, csv)
}

/// What the player carries after these clicks, all in one tick.
fn after(folder: &Folder, clicks: &[(&str, &str)]) -> String {
    let mut world = World::new(&folder.game()).unwrap();
    for (widget, row) in clicks {
        world.choose(1, &format!("click:{widget}"), 1.0, Some(row)).unwrap();
    }
    world.tick().unwrap();
    let table = world.table("info_inventory").unwrap();
    let rows =
        table.rows().map(|it| format!("{} {} ", it.get("count").unwrap(), it.get("item").unwrap()));
    String::from_iter(rows).trim().into()
}

#[test]
fn a_steps_formulas_read_the_clicked_row_and_an_action_can_name_one() {
    let clicks = [("ware", "hat"), ("ware", "hat"), ("ware", "pin")];
    assert_eq!(after(&market(), &clicks), "1 flag 1 gem 2 hat 2 pin");
    let wrong = market().with(
        "tables/slip.sql",
        "UPDATE init_step SET formulas = 'amount = row.prise' WHERE number = 1 AND action = 'buy';",
    );
    assert_eq!(wrong.error().help.as_deref(), Some("did you mean \"price\"?"));
}

#[test]
fn a_script_hears_of_each_click_before_the_next_is_judged() {
    let script = "on('clicked', function(event) verb.take({ item = 'gem', amount = 3 }) verb.give({ item = event.row }) end)";
    let folder =
        market().table("init_action", "key,cause").table("init_step", "action,verb").script(script);
    assert_eq!(after(&folder, &[("ware", "hat"), ("ware", "hat")]), "2 gem 1 hat");
    assert_eq!(
        after(&folder, &[("buy", "flag"), ("hat", "pin")]),
        "5 gem",
        "no source gives those"
    );
}

#[test]
fn rows_fit_the_tallest_and_a_list_that_only_shows_takes_no_focus() {
    let csv = "key,parent,kind,width,width_part,height_part,source,text\n\
               log,,list,316,,,db_line,\nentry,log,text,,100%,100%,,{row.text}\nok,,button,,,,,OK";
    let lines = format!("key,text\na,Short\nb,{}", "long ".repeat(15));
    let user = User::new(&Folder::floor().table("db_line", lines).widgets(true, csv));
    assert_eq!((user.rect("log")[3], user.focus().0), (150, "ok"));
}

#[test]
fn a_list_follows_what_the_texts_in_its_filter_read() {
    let csv = "key,parent,kind,source,filter,text\n\
               log,,list,db_line,\"contains(text(row.text), 'true')\",\nentry,log,text,,,{row}";
    let lines = "key,text\na,\"{if(info_clock.tick > 9, 'true')}\"";
    let mut user = User::new(&Folder::floor().table("db_line", lines).widgets(false, csv));
    assert!(!user.shows("entry") && user.frames(9).shows("entry"));
}
