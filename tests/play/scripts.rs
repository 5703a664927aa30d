//! What scripts can do.

use super::Play;
use crate::fixture::{Folder, assert_near, rowcast};
use rowcast_tables::rows::EventKind;

const QUESTS: &str = "CREATE TABLE db_quest (key TEXT PRIMARY KEY, reward INTEGER, next TEXT REFERENCES db_quest);
    CREATE TABLE info_quest (
      quest TEXT PRIMARY KEY REFERENCES db_quest, stage INTEGER NOT NULL DEFAULT 1 CHECK (stage < 9),
      taker INTEGER REFERENCES info_body ON DELETE CASCADE
    );
    CREATE TABLE info_note (id INTEGER PRIMARY KEY, words TEXT);";

impl Folder {
    pub(super) fn quests(self) -> Folder {
        self.schema(QUESTS).table("db_quest", "key,reward,next\nwolf,5,\nant,1,wolf\nbee,3,")
    }
}

/// The remarks of a handler that runs once. Its body starts on line 2.
#[track_caller]
fn once(folder: Folder, body: &str) -> Vec<String> {
    Play::new(&folder.script(&format!("on('joined', function(event)\n{body}\nend)"))).remarks()
}

#[test]
fn a_script_reads_any_table_by_key_and_goes_over_rows_in_key_order() {
    let body =
        "print(db_quest[db_quest.ant.next].reward, db_quest.cat, db_quest.bee.next, #db_quest)
        for _, key in { 'wolf', 'ant' } do rows.insert(info_quest, { quest = key }) end
        for key, row in db_quest do print(key, row.reward, info_quest[key] ~= nil) end
        for key in pairs(info_quest) do print(key) end
        print(db_setting.tick_rate, rows.find(db_binding, 'jump', 'space').scale)
        print(#rows.where(db_quest, { next = 'wolf' }), world.body().actor)";
    let expected = [
        "5 nil nil 3",
        "ant 1 true",
        "bee 3 false",
        "wolf 5 true",
        "ant",
        "wolf",
        "60 1",
        "1 player",
    ];
    assert_eq!(once(Folder::floor().quests(), body), expected);
}

#[test]
fn a_write_is_read_back_at_once_and_the_engines_changes_in_the_next_tick() {
    let script = "on('tick', function()
        local row = rows.put(info_quest, { quest = 'ant' })
        row.stage += 1
        print(row.stage, info_quest.ant.stage, info_clock.tick)
    end)";
    let mut play = Play::new(&Folder::floor().quests().script(script));
    assert_eq!(play.ticks(2).remarks(), ["2 2 0", "3 3 1", "4 4 2"]);
}

#[test]
fn a_write_is_checked_for_its_type_its_range_and_its_references() {
    for (write, code) in [
        ("rows.insert(info_quest, { quest = 'ant', stage = 'one' })", "wrong-type"),
        ("rows.insert(info_quest, { quest = 'ant', stage = 1.5 })", "wrong-type"),
        ("rows.insert(info_quest, { quest = 'ant', stage = 9 })", "failed-check"),
        ("rows.insert(info_quest, { quest = 'cat' })", "unknown-key"),
        ("rows.insert(info_quest, { quest = 'ant', taker = 999 })", "unknown-key"),
        ("rows.insert(info_quest, { quest = 'ant', stag = 1 })", "unknown-column"),
        ("world.body().health = nil", "missing-value"),
        ("world.body().x = 0 / 0", "wrong-type"),
        ("db_quest.ant.reward = 2", "script-state"),
        ("info_clock.tick = 5", "script-error"),
        ("verb.give({ item = 'cat' })", "unknown-key"),
    ] {
        assert_eq!(once(Folder::floor().quests(), write), [format!("{code} at 2")], "{write}");
    }
}

#[test]
fn a_handler_that_fails_is_undone_and_the_others_and_the_game_go_on() {
    let script = |middle: &str| {
        format!(
            "on('tick', function() rows.insert(info_note, {{ words = 'before' }}) end)
            on('tick', function()
                {middle}
            end)
            on('tick', function() rows.insert(info_note, {{ words = 'after' }}) end)"
        )
    };
    let failing = "rows.insert(info_note, {}); rows.remove(rows.where(info_note)[1]); verb.win(); \
                   verb.spawn({ actor = 'player', position = vector.create(0, 0, -1) }); \
                   verb.damage({ amount = 9 }); world.after(0, 'x'); math.random(); error('no')";
    let [mut failed, mut idle] =
        [failing, ""].map(|it| Play::new(&Folder::floor().quests().script(&script(it))));
    for play in [&mut failed, &mut idle] {
        play.hold("forward", 1.0).ticks(29);
    }
    assert_eq!(failed.remarks(), ["script-error at 3"; 30]);
    assert_eq!(failed.info().hash(), idle.info().hash());
    assert!(failed.feet().z < -1.0);
}

#[test]
fn a_filter_picks_events_and_a_timer_comes_back_with_its_subject() {
    let script = "on('pressed', { input = 'jump' }, function(event)
            world.after(0.5, 'ring', event.subject)
            world.after(0.5, 'never')
            world.cancel('never')
        end)
        on('timer', function(event) print(event.name, event.subject == world.body().id, event.tick) end)";
    let mut play = Play::new(&Folder::floor().script(script));
    assert_eq!(play.tap("use").tap("jump").ticks(60).remarks(), ["ring true 33"]);
}

#[test]
fn a_script_alters_or_cancels_a_hit_before_it_lands() {
    let shot = |change: &str| {
        let script = format!("on('before_hit', {{ actor = 'dummy' }}, function(hit) {change} end)");
        let folder = Folder::floor().gun("attack,damage", "instant,10").dummies(&["0,-5"]);
        let mut play = Play::new(&folder.script(&script));
        play.ticks(2).tap("fire");
        (play.actor("0").health, play.count(EventKind::Hit), play.remarks().len())
    };
    assert_eq!(shot("hit.damage *= 3"), (70.0, 1, 0));
    assert_eq!(shot("hit.cancelled = true"), (100.0, 0, 0));
    assert_eq!(shot("hit.damage = 50; error('no')"), (90.0, 1, 1));
}

#[test]
fn a_script_asks_space_and_finds_what_it_has_just_made() {
    let body = "local eye, way = space.eye(event.subject)
        local id = verb.spawn({ actor = 'dummy', position = vector.create(0, 0, -3) })
        local found = space.ray(eye - vector.create(0, 0.65, 0), way, 10, { past = event.subject })
        print(found.id == id, found.body.actor, math.round(found.distance * 10))
        local near = space.near(vector.create(0, 1.2, -6), 1)
        print(#near, near[1].body.spawn, space.ray(eye, -way, 5, { past = event.subject }))";
    assert_eq!(once(Folder::floor().dummies(&["0,-6"]), body), ["true dummy 27", "1 0 nil"]);
}

#[test]
fn a_body_that_a_script_moves_is_there_for_collision() {
    let script = "on('joined', function() world.body().position = vector.create(150, 0, 0) end)";
    let mut play = Play::new(&Folder::floor().script(script));
    assert_near!(play.ticks(30).feet().y, -2.5, 0.2, "it is off the floor, and falls");
}

#[test]
fn a_games_own_row_goes_with_the_body_that_it_refers_to() {
    let script = "on('joined', function() rows.insert(info_quest, { quest = 'ant', taker = world.spawned('0')[1] }) end)
        on('pressed', function() verb.remove({ spawn = '0' }) end)
        on('released', function() print(#info_quest) end)";
    let mut play = Play::new(&Folder::floor().quests().dummies(&["0,-5"]).script(script));
    assert_eq!(play.tap("use").remarks(), ["0"]);
}

#[test]
fn random_numbers_follow_the_worlds_seed() {
    let game = Folder::floor()
        .script("on('tick', function() print(math.random(1e9), math.random(1e9)) end)")
        .game();
    let [one, again, other] = [1, 1, 2].map(|seed| Play::of(&game, Some(seed)).ticks(1).remarks());
    let numbers: std::collections::HashSet<_> =
        one.iter().chain(&other).flat_map(|it| it.split(' ')).collect();
    assert_eq!((&one, numbers.len()), (&again, 8));
}

#[test]
fn require_loads_a_script_of_the_game_once() {
    let folder = Folder::floor()
        .with(
            "scripts/lib/sum.luau",
            "print('loading') return { of = function(a, b) return a + b end }",
        )
        .with(
            "scripts/lib/twice.luau",
            "local sum = require('./sum') return function(a) return sum.of(a, a) end",
        );
    assert_eq!(once(folder, "print(require('lib/twice')(4))"), ["loading", "8"]);
}

#[test]
fn check_compiles_and_loads_scripts_and_names_file_and_line() {
    let problems = |source| Folder::floor().script(source).problems();
    assert_eq!(
        problems("\u{feff}local a = 1\r\nlocal b = = 2"),
        ["script-syntax scripts/main.luau, line 2"]
    );
    assert_eq!(problems("\non('dyed', print)"), ["unknown-key scripts/main.luau, line 2"]);
    assert_eq!(
        problems("\n\non('tick', function() print(db_itme) end)"),
        ["unknown-table scripts/main.luau, line 3"]
    );
    assert_eq!(Folder::floor().with("scripts/old.lua", "").problems(), ["ignored scripts/old.lua"]);
}

#[test]
fn run_tells_of_each_failing_line_once_and_a_pack_holds_its_scripts() {
    let folder = Folder::floor().script(
        "on('tick', function()\nprint('tick', world.tick())\nlocal _ = (nil :: any).x\nend)",
    );
    let report = folder.beside("report.json");
    let ran = rowcast(&["run", &folder.pack(), "--headless", "--ticks", "9", "--report", &report]);
    assert_eq!(ran.messages.matches("scripts/main.luau, line 3").count(), 1, "{}", ran.messages);
    assert!(ran.messages.contains("scripts/main.luau:2: tick 8") && ran.done().contains("tick 9"));
    let report: serde_json::Value =
        serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap();
    assert_eq!(report["script_errors"][0]["count"], 9);
}

#[test]
fn the_type_definitions_hold_the_games_own_tables_and_are_no_script() {
    let folder = Folder::floor().quests();
    let hash = folder.game().hash();
    rowcast(&["types", &folder.path()]).done();
    let types = std::fs::read_to_string(folder.inside("scripts/rowcast.d.luau")).unwrap();
    for words in ["export type InfoQuest", "reward: number?", "declare db_quest", "declare verb"] {
        assert!(types.contains(words), "{words}");
    }
    assert_eq!(folder.game().hash(), hash);
}

#[test]
fn a_loop_over_a_table_does_not_come_to_the_rows_that_it_adds() {
    let body = "rows.insert(info_note, {}) rows.insert(info_note, {})
        for _, note in info_note do rows.insert(info_note, table.clone({ words = note.words })) end
        print(#info_note, table.clone(db_quest.ant).next, db_quest.bee)";
    assert_eq!(once(Folder::floor().quests(), body), ["4 wolf {key = bee, reward = 3}"]);
}

#[test]
fn what_space_has_found_is_a_target_and_a_wall_is_none() {
    let body = "verb.damage({ amount = 10, target = space.near(vector.create(0, 0.5, -6), 1) })
        verb.damage({ amount = 10, target = space.ray(vector.create(5, 5, 5), vector.create(0, -1, 0), 9) })
        print(world.body().health, world.spawned('0')[1].health)";
    assert_eq!(once(Folder::floor().dummies(&["0,-6"]), body), ["100 90"]);
}

#[test]
fn a_common_slip_is_told_with_its_mend() {
    for (body, mend) in [
        ("verb.giv({})", "did you mean \"give\"?"),
        ("verb:give({})", "a verb takes one table"),
        ("table.insert(info_note, {})", "rows.insert"),
        ("print(table.unpack(db_quest))", "rows.where"),
        ("world.body().health = 0", "verb.damage"),
        ("require('mian')", "did you mean \"main\"?"),
    ] {
        let folder = Folder::floor().quests().script(&format!("on('tick', function() {body} end)"));
        let mut world = rowcast::World::new(&folder.game()).unwrap();
        world.tick().unwrap();
        let errors = world.take_script_errors();
        assert!(errors.len() == 1 && errors[0].to_string().contains(mend), "{body}: {errors:?}");
    }
    let problems = Folder::floor().script("on('tick', function() world.spawn() end)").problems();
    assert_eq!(problems, ["script-error scripts/main.luau, line 1"]);
}

#[test]
fn among_many_rows_that_have_been_read_one_that_changes_or_goes_is_read_afresh() {
    let body = "local notes = {}
        for at = 1, 20 do notes[at] = rows.insert(info_note, { words = 'old' }) end
        for _, note in notes do assert(note.words == 'old') end
        notes[3].words = 'new'
        notes[4].words = nil
        print(notes[2].words, notes[3].words, notes[4].words)
        local id = notes[5].id
        rows.remove(notes[5])
        print(info_note[id], (pcall(function() return notes[5].words end)))";
    assert_eq!(once(Folder::floor().quests(), body), ["old new nil", "nil false"]);
}
