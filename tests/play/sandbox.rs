//! What scripts cannot do: keep state, outrun their budgets, reach out, or break the engine.

use super::Play;
use crate::fixture::{Folder, sample};
use fastrand::Rng;
use rowcast::{Game, internal};
use rowcast_tables::{Audience, Information};

/// The error that a handler gives in each tick. `top` is line 1, and `body` line 3.
#[track_caller]
fn refusal(top: &str, body: &str) -> String {
    let folder = Folder::floor().with("scripts/lib.luau", "return { count = 0, list = {} }");
    let game = folder.script(&format!("{top}\non('tick', function()\n{body}\nend)")).game();
    let mut play = Play::of(&game, None);
    let remarks = play.ticks(2).remarks();
    assert!(
        remarks.len() == 3 && remarks.iter().all(|it| *it == remarks[0]),
        "{body}: {remarks:?}"
    );
    remarks[0].clone()
}

#[test]
fn counting_in_a_global_is_an_error_that_says_where_state_belongs() {
    for body in
        ["count = 1", "_G.count = 1", "rawset(_G, 'count', 1)", "math.count = 1", "print = nil"]
    {
        assert_eq!(refusal("", body), "script-state at 3", "{body}");
    }
    let problem = Folder::floor().script("count = 0").error();
    assert_eq!((problem.code.name(), problem.place.row), ("script-state", Some(1)));
    assert!(problem.help.unwrap().contains("INFORMATION"));
}

#[test]
fn counting_in_whatever_a_script_made_as_it_loaded_is_an_error() {
    for (top, body) in [
        ("local count = 0", "count += 1"),
        ("local a, count", "a, count = 1, 2"),
        ("local state = { deep = { count = 0 } }", "state.deep.count += 1"),
        ("local list = {}", "table.insert(list, 1)"),
        ("local list = { 2, 1 }", "table.sort(list)"),
        ("local t = {}", "setmetatable(t, {})"),
        ("local t = setmetatable({}, { __index = {} })", "getmetatable(t).__index.count = 1"),
        ("local lib = require('lib')", "lib.count += 1"),
        ("", "require('lib').list[1] = 1"),
        ("local function f() end", "function f() end"),
        ("local words = string.gmatch('a b c', '%a')", "words()"),
        ("", "on('tick', print)"),
    ] {
        assert_eq!(refusal(top, body), "script-state at 3", "{body}");
    }
    let counter = "local function make() local n = 0 return function() n += 1 return n end end";
    assert_eq!(refusal(&format!("{counter} local kept = make()"), "kept()"), "script-state at 1");
    assert_eq!(refusal(counter, "local own = make() own() print(own())"), "2");
}

#[test]
fn a_loop_with_no_end_is_stopped_and_pcall_cannot_swallow_that() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() repeat until false end, function() while true do end end) print('on')",
        "table.sort({ 3, 2, 1 }, function() while true do end end)",
        "string.find(string.rep('a', 200), string.rep('a*', 30) .. 'b')",
    ] {
        assert_eq!(refusal("", body), "script-steps at 3", "{body}");
    }
    assert_eq!(Folder::floor().script("while true do end").error().code.name(), "script-steps");
    assert_eq!(refusal("local function f() return 1 + f() end", "f()"), "script-error at 1");
}

#[test]
fn hogging_memory_is_stopped_and_pcall_cannot_swallow_that() {
    for body in [
        "local s = 'x' while true do s ..= s end",
        "local t = {} for i = 1, 1e9 do t[i] = table.create(1000, i) end",
        "pcall(string.rep, 'x', 1e9) print('on')",
    ] {
        assert_eq!(refusal("", body), "script-memory at 3", "{body}");
    }
}

#[test]
fn files_clocks_and_other_machines_rows_are_out_of_reach() {
    for body in [
        "io.open('game.toml')",
        "os.time()",
        "require('../game')",
        "require('/etc/hosts')",
        "loadstring('return 1')",
        "print(info_preference.language)",
        "math.randomseed(1)",
    ] {
        assert_eq!(refusal("", body), "script-sandbox at 3", "{body}");
    }
}

#[test]
fn nothing_that_differs_from_run_to_run_can_be_seen() {
    assert_eq!(
        refusal("", "print(tostring({}), `{print}`, string.format('%*', {}))"),
        "table function table"
    );
    assert_eq!(refusal("", "for _ in { [{}] = 1, [{}] = 2 } do end"), "script-state at 3");
}

/// Whatever the schema admits, a script may write. The systems must cope, and the rows must load.
#[test]
fn no_write_to_the_engines_rows_stops_the_game_or_spoils_a_dump() {
    const VALUES: &str =
        "0, 1, -1, 0.5, 1e9, -1e9, 1e15, -1e15, 3e38, -3e38, 1e-38, 9e18, -9e18, true, false";
    let plain = Game::open(sample("outpost")).unwrap();
    let tables = internal::content(&plain).catalogue().information().map(|it| it.1);
    let tables = tables.filter(|it| Audience::Save.gets(it.scope) && !it.single).map(|it| {
        let columns: Vec<_> = it.column_names().map(|it| format!("{it:?}")).collect();
        format!("{{ {}, {{ {} }} }},", it.name, columns.join(","))
    });
    let script = format!(
        "local TABLES, VALUES = {{ {} }}, {{ {VALUES} }}\n{}",
        String::from_iter(tables),
        include_str!("scribbling.luau")
    );
    let game = Folder::copy_of(sample("outpost")).script(&script).game();
    let rounds = crate::fixture::rounds(6);
    for seed in 0..rounds {
        let (mut play, mut random) = (Play::of(&game, Some(seed as u32)), Rng::with_seed(seed));
        for _ in 0..30 {
            let action = random.choice(["forward", "fire", "jump", "use", "reload"]).unwrap();
            play.hold(action, random.f32().round()).ticks(8);
        }
        let (dump, content) = (play.info().dump(Audience::Save), play.world.content().clone());
        let loaded = Information::load(content, &dump).unwrap_or_else(|it| panic!("{seed}: {it}"));
        rowcast_sim::World::from_rows(loaded, play.world.assets().clone()).unwrap();
        assert!(play.remarks().iter().filter(|it| *it == "wrote").count() > 20);
    }
}

#[test]
fn plain_tables_run_in_key_order_too() {
    let body = "local t, seen = { b = 1, [2] = 1, a = 1, [-1] = 1, c = 1 }, '' \
                for key in t do seen ..= key t.b = nil end print(seen, { 7, 8, x = { 9 } })";
    assert_eq!(refusal("", body), "-12ac {7, 8, x = {9}}");
    assert_eq!(refusal("local step, t = pairs({ a = 1, b = 2 })", "print(step(t))"), "a 1");
}

#[test]
fn a_tick_has_a_budget_too_and_no_event_is_lost_to_it() {
    let script = "for handler = 1, 9 do
            on('timer', function() for _ = 1, 900 do end verb.add({ variable = 'heard' }) end)
        end
        on('joined', function() for _ = 1, 50 do world.after(0, 'x') end end)";
    let folder = Folder::floor()
        .table("db_setting", "script_steps\n1000")
        .table("init_variable", "key\nheard");
    let mut play = Play::new(&folder.script(script));
    assert_eq!(play.ticks(1).value("heard"), 5.0);
    assert_eq!(play.ticks(120).value("heard"), 450.0);
}
