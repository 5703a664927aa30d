//! Dump, diff, apply and hash, over the engine's tables and a game's own at once.

use crate::fixture::Folder;
use fastrand::Rng;
use rowcast::{Code, Game, internal};
use rowcast_sim::Input;
use rowcast_tables::rows::{Body, Event, EventKind};
use rowcast_tables::{
    Audience, Change, Cursor, Diff, EventCursor, Feed, Follower, Information, Ledger, Projection,
    RowId, Sheet, Value,
};
use std::sync::LazyLock;

const ITEMS: [&str; 3] = ["axe", "rope", "torch"];
const SEEDS: u64 = 200;

static GAME: LazyLock<Game> = LazyLock::new(|| folder().game());

fn folder() -> Folder {
    let items = format!("key\n{}", ITEMS.join("\n"));
    Folder::floor().schema(include_str!("information.sql")).table("db_ware", items)
}

/// A world with two players.
fn start() -> Information {
    let mut world = internal::simulation(&GAME, None, None).unwrap();
    (1..=2).for_each(|number| world.join(number).unwrap());
    world.info
}

fn blank(game: &Game) -> Information {
    Information::new(internal::content(game).clone()).unwrap()
}

fn change(table: &str, columns: &str, cells: Vec<Value>, removed: Vec<Value>) -> Change {
    let columns = columns.split(',').map(String::from).collect();
    Change { written: Sheet { table: table.into(), columns, cells }, removed, whole: false }
}

fn put(table: &str, columns: &str, cells: Vec<Value>) -> Diff {
    Diff { changes: vec![change(table, columns, cells, Vec::new())] }
}

fn first_body(info: &Information) -> RowId<Body> {
    info.bodies.nth(0).unwrap().id
}

fn add_body(info: &mut Information) -> RowId<Body> {
    let (id, first) = (info.counter.take().unwrap(), info.bodies.nth(0).unwrap().clone());
    info.bodies.put(Body::new(id, first.actor, first.level)).unwrap();
    id
}

/// Makes some random writes and removals. Keys are few, so that rows often go and come back.
fn stir(info: &mut Information, random: &mut Rng) {
    for _ in 0..random.usize(..25) {
        let name = Value::from(["ann", "Bo", "ç", ""][random.usize(..4)]);
        let bag = vec![name.clone(), ITEMS[random.usize(..3)].into()];
        let number = Value::from(random.i64(-3..3));
        let body = info.bodies.nth(random.usize(..info.bodies.len())).unwrap().id;
        let (table, columns, key, rest): (_, _, _, Vec<Value>) = match random.u8(..9) {
            0 => {
                add_body(info);
                continue;
            }
            1 if info.players.iter().all(|player| player.body != body) => {
                info.bodies.remove(&body);
                continue;
            }
            1 | 2 => {
                info.bodies.edit(&body, |body| body.position.x = random.f32() - 0.5).unwrap();
                continue;
            }
            3 => {
                info.clock.edit(|clock| clock.tick += 1).unwrap();
                info.raise(Event::of(EventKind::Jumped)).unwrap();
                continue;
            }
            4 | 5 => {
                let wear = if random.bool() { Value::Null } else { random.f64().into() };
                ("info_bag", "holder,item,count,wear", bag, vec![random.i64(0..3).into(), wear])
            }
            6 => {
                let reader = info.players.nth(random.usize(..2)).unwrap().id.get();
                let seal = Value::Blob([random.u8(..2)].into());
                ("info_letter", "number,reader,seal", vec![number], vec![reader.into(), seal])
            }
            7 => ("info_secret", "key", vec![name], vec![]),
            _ => ("info_panel", "key", vec![name], vec![]),
        };
        let change = match random.u8(..3) {
            0 => change(table, columns, Vec::new(), key),
            _ => change(table, columns, [key, rest].concat(), Vec::new()),
        };
        info.apply(&Diff { changes: vec![change] }).unwrap();
    }
}

fn stirred(random: &mut Rng) -> Information {
    let mut info = start();
    stir(&mut info, random);
    stir(&mut info, random);
    info
}

fn tables(diff: &Diff) -> Vec<&str> {
    diff.changes.iter().map(|change| change.written.table.as_str()).collect()
}

#[test]
fn applying_the_diff_of_two_states_to_the_first_gives_the_second() {
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let (mut a, b) = (stirred(random), stirred(random));
        a.apply(&a.diff(&b, Audience::Node)).unwrap();
        assert_eq!(a.dump(Audience::Node), b.dump(Audience::Node), "seed {seed}");
        assert_eq!(a.hash(), b.hash(), "seed {seed}");
        assert_eq!(a.diff(&b, Audience::Node), Diff::default(), "seed {seed}");
    }
}

#[test]
fn dumping_and_loading_keeps_the_hash_even_where_every_index_has_moved() {
    let moved = folder().table("db_ware.more", "key\nanvil").table("db_actor", "key\nape").game();
    for seed in 0..SEEDS {
        let info = stirred(&mut Rng::with_seed(seed));
        for game in [&*GAME, &moved] {
            let dump = info.dump(Audience::Save);
            let loaded = Information::load(internal::content(game).clone(), &dump).unwrap();
            assert_eq!(
                (loaded.hash(), loaded.dump(Audience::Save)),
                (info.hash(), dump),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_hash_changes_exactly_when_a_saved_row_does() {
    let mut outcomes = [0; 2];
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let before = stirred(random);
        let mut after = before.clone();
        stir(&mut after, random);
        let is_same = before.dump(Audience::Save) == after.dump(Audience::Save);
        assert_eq!(before.hash() == after.hash(), is_same, "seed {seed}");
        outcomes[usize::from(is_same)] += 1;
    }
    assert!(!outcomes.contains(&0), "{outcomes:?}");
}

#[test]
fn readers_who_look_at_their_own_pace_each_hold_what_their_audience_may_see() {
    for seed in 0..SEEDS / 5 {
        let (mut info, random) = (start(), &mut Rng::with_seed(seed));
        let players = info.players.iter().map(|player| Audience::Player(player.id));
        let audiences = [Audience::Node, Audience::Save].into_iter().chain(players);
        let mut readers: Vec<_> =
            audiences.map(|it| (it, Cursor::default(), blank(&GAME))).collect();
        for _ in 0..20 {
            stir(&mut info, random);
            for (audience, cursor, copy) in readers.iter_mut().filter(|_| random.bool()) {
                copy.apply(&info.changes(cursor, *audience)).unwrap();
                let expected = blank(&GAME).diff(&info, *audience);
                assert_eq!(blank(&GAME).diff(copy, Audience::Node), expected, "seed {seed}");
            }
        }
    }
}

#[test]
fn a_reader_keeps_up_when_the_world_is_loaded_from_another_moment() {
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let (mut copy, mut cursor) = (blank(&GAME), Cursor::default());
        for _ in 0..3 {
            let dump = stirred(random).dump(Audience::Save);
            let mut info = Information::load(copy.content().clone(), &dump).unwrap();
            stir(&mut info, random);
            copy.apply(&info.changes(&mut cursor, Audience::Save)).unwrap();
            assert_eq!(copy.hash(), info.hash(), "seed {seed}");
        }
    }
}

#[test]
fn no_event_is_lost_or_repeated_when_the_world_is_loaded() {
    let (mut info, mut cursor) = (start(), EventCursor::default());
    let earlier = info.dump(Audience::Save);
    (0..5).for_each(|_| info.raise(Event::of(EventKind::Jumped)).unwrap());
    assert_eq!(cursor.read(&info).count(), 3 + 5);
    for dump in [info.dump(Audience::Save), earlier] {
        let mut info = Information::load(info.content().clone(), &dump).unwrap();
        info.raise(Event::of(EventKind::Landed)).unwrap();
        assert!(cursor.read(&info).map(|event| event.kind).eq([EventKind::Landed]));
    }
}

#[test]
fn scopes_decide_who_gets_a_row_and_local_rows_are_not_hashed() {
    let mut info = start();
    let [first, second] = [0, 1].map(|at| info.players.nth(at).unwrap().id);
    let before = info.clone();
    info.apply(&put("info_panel", "key", vec!["options".into()])).unwrap();
    assert_eq!(info.hash(), before.hash());
    info.apply(&put("info_secret", "key", vec!["plot".into()])).unwrap();
    info.apply(&put("info_letter", "number,reader", vec![1.into(), first.get().into()])).unwrap();
    for (audience, expected) in [
        (Audience::Node, &["info_letter", "info_secret", "info_panel"][..]),
        (Audience::Save, &["info_letter", "info_secret"]),
        (Audience::Player(first), &["info_letter"]),
        (Audience::Player(second), &[]),
    ] {
        assert_eq!(tables(&before.diff(&info, audience)), expected, "{audience:?}");
    }
}

#[test]
fn a_reader_far_behind_the_removal_log_is_sent_the_whole_table() {
    let (mut info, mut copy, mut cursor) = (start(), blank(&GAME), Cursor::default());
    let doomed = add_body(&mut info);
    copy.apply(&info.changes(&mut cursor, Audience::Node)).unwrap();
    info.bodies.remove(&doomed);
    for _ in 0..5000 {
        let id = add_body(&mut info);
        assert!(id > doomed && info.bodies.remove(&id), "an id is never used again");
    }
    let diff = info.changes(&mut cursor, Audience::Node);
    assert!(diff.changes.iter().any(|change| change.whole && change.removed.is_empty()));
    copy.apply(&diff).unwrap();
    assert_eq!(copy.hash(), info.hash());
}

#[test]
fn a_write_that_changes_nothing_is_no_change_and_minus_zero_is_zero() {
    let (mut info, mut cursor) = (start(), Cursor::default());
    let wear = |wear: f64| {
        put("info_bag", "holder,item,wear", vec!["ann".into(), "axe".into(), wear.into()])
    };
    info.apply(&wear(0.0)).unwrap();
    info.changes(&mut cursor, Audience::Node);
    info.apply(&wear(-0.0)).unwrap();
    info.bodies.edit(&first_body(&start()), |body| body.position.x = -0.0).unwrap();
    assert_eq!(info.changes(&mut cursor, Audience::Node), Diff::default());
}

#[test]
fn nan_is_refused_by_name_and_leaves_the_row_as_it_was() {
    let mut info = start();
    let hash = info.hash();
    let refusal = info
        .bodies
        .edit(&first_body(&start()), |body| (body.yaw, body.velocity.y) = (5.0, f32::NAN))
        .unwrap_err();
    let problem = refusal.problem(info.content().catalogue());
    assert_eq!(problem.place.to_string(), "table info_body (column \"velocity_y\")");
    assert_eq!(info.hash(), hash);
}

#[test]
fn a_diff_with_one_bad_cell_is_refused_whole() {
    let bag = |item: &str, column, value| {
        change("info_bag", column, vec!["ann".into(), item.into(), value], vec![])
    };
    for (bad, code) in [
        (bag("sword", "holder,item,count", 1.into()), Code::UnknownKey),
        (bag("axe", "holder,item,count", (-1).into()), Code::FailedCheck),
        (bag("axe", "holder,item,count", "many".into()), Code::WrongType),
        (bag("axe", "holder,item,wear", f64::INFINITY.into()), Code::WrongType),
        (bag("axe", "holder,item,colour", 1.into()), Code::UnknownColumn),
        (bag("axe", "holder,item", "bo".into()), Code::MissingValue),
        (change("db_ware", "key", vec!["sword".into()], vec![]), Code::GroupRule),
        (change("info_clock", "slot", vec![], vec![1.into()]), Code::FailedCheck),
    ] {
        let (mut info, mut diff) = (start(), put("info_secret", "key", vec!["plot".into()]));
        diff.changes.push(bad);
        assert_eq!(info.apply(&diff).unwrap_err().code, code);
        assert_eq!(info.hash(), start().hash());
    }
}

#[test]
fn a_dump_with_a_dangling_reference_or_an_unissued_id_does_not_load() {
    let load = |info: &Information| {
        Information::load(info.content().clone(), &info.dump(Audience::Save)).err()
    };
    let mut info = start();
    info.apply(&put("info_letter", "number,reader", vec![1.into(), 999.into()])).unwrap();
    assert_eq!(load(&info).unwrap().code, Code::UnknownKey);
    let mut info = start();
    info.counter.edit(|counter| counter.next_id = 2).unwrap();
    assert_eq!(load(&info).unwrap().code, Code::FailedCheck);
}

#[test]
fn a_value_at_its_bound_loads_again_though_it_is_held_in_32_bits() {
    let mut info = start();
    info.pace.edit(|pace| pace.time_scale = 0.01).unwrap();
    let loaded = Information::load(info.content().clone(), &info.dump(Audience::Node)).unwrap();
    assert_eq!(loaded.pace.time_scale, 0.01);
}

#[test]
fn a_still_world_changes_no_row_but_the_clock() {
    let (mut world, mut cursor) = (Folder::floor().session().world, Cursor::default());
    let (mut input, forward) = (Input::default(), world.actions().forward);
    for (value, ticks) in [(1.0, 20), (0.0, 100)] {
        input.set(1, forward, value);
        (0..ticks).for_each(|_| world.tick(&input, &mut ()).unwrap());
    }
    world.info.changes(&mut cursor, Audience::Node);
    (0..100).for_each(|_| world.tick(&input, &mut ()).unwrap());
    assert_eq!(tables(&world.info.changes(&mut cursor, Audience::Node)), ["info_clock"]);
}

#[test]
fn each_reader_sees_each_event_once_and_events_go_after_a_second() {
    let mut world = Folder::floor().session().world;
    let (mut input, jump) = (Input::default(), world.actions().jump);
    let mut readers = [1, 2, 60].map(|period| (period, EventCursor::default(), Vec::new()));
    for tick in 1..=360 {
        input.set(1, jump, f32::from(tick % 50 == 0 && tick < 200));
        world.tick(&input, &mut ()).unwrap();
        for (_, cursor, seen) in readers.iter_mut().filter(|(period, ..)| tick % period == 0) {
            seen.extend(cursor.read(&world.info).map(|event| (event.tick, event.kind)));
        }
    }
    let jumps = readers[0].2.iter().filter(|(_, kind)| *kind == EventKind::Jumped);
    assert_eq!(jumps.map(|(tick, _)| *tick).collect::<Vec<_>>(), [49, 99, 149]);
    assert!(readers.iter().all(|(.., seen)| *seen == readers[0].2));
    assert!(world.info.events.is_empty());
}

fn fed(feed: &mut Feed, info: &Information) -> Vec<u8> {
    let mut bytes = Vec::new();
    feed.next(info, &mut bytes);
    bytes
}

fn feed_and_follower(game: &Game) -> (Feed, Box<Follower>) {
    let content = internal::content(game);
    (Feed::new(content.clone()).unwrap(), Follower::new(content.clone()).unwrap().into())
}

#[test]
fn a_follower_keeps_step_with_its_feed_even_if_it_comes_late_or_the_world_is_replaced() {
    for seed in 0..SEEDS {
        let (random, (mut feed, mut follower)) =
            (&mut Rng::with_seed(seed), feed_and_follower(&GAME));
        let mut info = start();
        for _ in 0..8 {
            match random.u8(..6) {
                0 => info = stirred(random),
                1 => follower = feed_and_follower(&GAME).1.take(&feed.whole().unwrap()).unwrap(),
                _ => stir(&mut info, random),
            }
            follower = follower.take(&fed(&mut feed, &info)).unwrap();
            assert_eq!(
                follower.info.dump(Audience::Node),
                info.dump(Audience::Node),
                "seed {seed}"
            );
        }
        assert!(fed(&mut feed, &info).len() < 16, "a still world sends only its hash");
    }
}

#[test]
fn a_feed_carries_every_column_of_a_very_wide_table() {
    let columns =
        String::from_iter((0..80).map(|it| format!("c{it} INTEGER NOT NULL DEFAULT 0, ")));
    let game = Folder::empty()
        .schema(&format!("CREATE TABLE info_wide ({columns}k TEXT NOT NULL PRIMARY KEY) STRICT;"))
        .game();
    let (mut info, (mut feed, mut follower)) = (blank(&game), feed_and_follower(&game));
    for column in [0, 62, 63, 79] {
        info.apply(&put("info_wide", &format!("k,c{column}"), vec!["a".into(), 7.into()])).unwrap();
        follower = follower.take(&fed(&mut feed, &info)).unwrap();
        assert_eq!(follower.info.hash(), info.hash());
    }
}

#[test]
fn a_follower_finds_that_a_row_at_rest_has_gone_astray() {
    let (mut info, (mut feed, follower)) = (start(), feed_and_follower(&GAME));
    let last = (0..500).map(|_| add_body(&mut info)).last().unwrap();
    let mut follower = follower.take(&fed(&mut feed, &info)).unwrap();
    follower.info.bodies.edit(&last, |it| it.health += 1e-3).unwrap();
    let taken = (0..30).try_fold(follower, |it, _| it.take(&fed(&mut feed, &info)));
    assert_eq!(taken.err().unwrap().code, Code::Diverged);
}

#[test]
fn a_damaged_feed_is_refused_or_leaves_rows_that_their_columns_admit() {
    for seed in 0..10 * SEEDS {
        let (random, (mut feed, follower)) = (&mut Rng::with_seed(seed), feed_and_follower(&GAME));
        let mut info = stirred(random);
        let mut messages = vec![fed(&mut feed, &info)];
        stir(&mut info, random);
        messages.push(fed(&mut feed, &info));
        let damaged = &mut messages[random.usize(..2)];
        let at = random.usize(..damaged.len());
        match random.u8(..3) {
            0 => damaged[at] ^= 1 << random.u8(..8),
            1 => damaged.truncate(at),
            _ => drop(damaged.splice(at..at, [0xff; 9])),
        }
        if let Ok(follower) = messages.iter().try_fold(follower, |it, bytes| it.take(bytes)) {
            blank(&GAME)
                .apply(&follower.info.changes(&mut Cursor::default(), Audience::Node))
                .unwrap();
        }
    }
}

#[test]
fn a_ledger_brings_a_reader_from_any_state_that_it_has_to_what_its_player_may_see() {
    for seed in 0..SEEDS {
        let (random, mut info) = (&mut Rng::with_seed(seed), start());
        let player = info.players.nth(1).unwrap().id;
        let [mut writer, mut reader] =
            [0; 2].map(|it| Ledger::new(info.content().clone(), it).unwrap());
        let (mut base, mut held) = (None, Vec::new());
        let (mut copy, mut projection) = (start(), Projection::default());
        for _ in 0..12 {
            stir(&mut info, random);
            writer.record(&info);
            let (shared, own) = writer.write(base, &[info.players.nth(0).unwrap().id, player]);
            if random.u8(..3) == 0 {
                continue;
            }
            reader.read(base, writer.number(), &[&*shared, &*own[1]].concat()).unwrap();
            held.push((writer.number(), info.dump(Audience::Player(player))));
            let mut wanted = blank(&GAME);
            wanted.apply(&info.changes(&mut Cursor::default(), Audience::Player(player))).unwrap();
            assert_eq!(
                reader.rows().dump(Audience::Node),
                wanted.dump(Audience::Node),
                "seed {seed}"
            );

            held.drain(..random.usize(..held.len()));
            base = Some(held[0].0);
            [&mut writer, &mut reader].into_iter().for_each(|it| it.forget_before(held[0].0));
            let (number, rows) = &held[random.usize(..held.len())];
            stir(&mut copy, random);
            reader.project(*number, &mut copy, &mut projection);
            assert_eq!(&copy.dump(Audience::Player(player)), rows, "seed {seed}");
        }
    }
}

#[test]
fn a_ledger_takes_no_mutated_change_that_would_put_a_wrong_cell_in_a_row() {
    let mut refused = 0;
    for seed in 0..10 * SEEDS {
        let (random, mut info) = (&mut Rng::with_seed(seed), start());
        let players = [info.players.nth(0).unwrap().id];
        let [mut writer, mut reader] =
            [0; 2].map(|it| Ledger::new(info.content().clone(), it).unwrap());
        for base in [None, Some(1)] {
            stir(&mut info, random);
            writer.record(&info);
            let (shared, own) = writer.write(base, &players);
            let mut bytes = [shared, own.concat()].concat();
            if let Some(at) = random.choice(0..bytes.len()).filter(|_| random.bool()) {
                bytes[at] = random.u8(..);
            }
            if reader.read(base, writer.number(), &bytes).is_none() {
                refused += 1;
                break;
            }
            let rows = reader.rows().changes(&mut Cursor::default(), Audience::Save);
            blank(&GAME).apply(&rows).unwrap_or_else(|it| panic!("seed {seed}: {it}"));
        }
    }
    assert!(refused > SEEDS, "{refused}");
}
