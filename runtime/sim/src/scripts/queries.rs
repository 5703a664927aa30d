//! `world` and `space`: time, things, timers, and what is in the way.

use super::cells::{self, named};
use super::faults::{OrFail, fail, misuse};
use super::verbs::thing_with;
use super::{budget, mirror, stage};
use crate::rules::Rules;
use crate::space::Hit;
use crate::things::Thing;
use crate::{actions, gravity, inventory, players};
use glam::Vec3;
use mlua::{Lua, Table, Value as Luau, Vector};
use rowcast_assets::BlendedPose;
use rowcast_tables::rows::{Group, Timer};
use rowcast_tables::{Cell, Code, Id, Information, Problem, RowId, widened};

/// What a question to space costs, and each thing in an answer.
const STEPS: usize = 20;
/// In metres.
const FURTHEST: f32 = 100_000.0;
const MOST_TIMERS: usize = 100_000;

pub fn install(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    let tick = |lua: &Lua, ()| stage::read(lua, |info| Ok(info.clock.tick as f64));
    let time = move |lua: &Lua, ()| Ok(tick(lua, ())? / f64::from(stage::rules(lua).rate));
    let world = [
        ("tick", lua.create_function(tick)?),
        ("time", lua.create_function(time)?),
        ("body", lua.create_function(body)?),
        ("thing", lua.create_function(thing)?),
        ("variable", lua.create_function(variable)?),
        ("carried", lua.create_function(carried)?),
        ("spawned", lua.create_function(spawned)?),
        ("inside", lua.create_function(inside)?),
        ("after", lua.create_function(after)?),
        ("cancel", lua.create_function(cancel)?),
    ];
    let space = [
        ("ray", lua.create_function(ray)?),
        ("near", lua.create_function(near)?),
        ("eye", lua.create_function(eye)?),
        ("gravity", lua.create_function(pull)?),
    ];
    globals.raw_set("world", lua.create_table_from(world)?)?;
    globals.raw_set("space", lua.create_table_from(space)?)
}

fn given<T>(value: Option<T>, what: &str) -> mlua::Result<T> {
    value.ok_or_else(|| misuse(format!("{what} belongs here, not nil"))).or_fail()
}

fn row_of(lua: &Lua, info: &Information, thing: Option<Thing>) -> mlua::Result<Option<Table>> {
    let name = match thing {
        Some(Thing::Body(_)) => "info_body",
        Some(Thing::Prop(_)) => "info_prop",
        _ => "info_pickup",
    };
    let table = info.content().catalogue().find(name).or_fail()?;
    let at = thing.and_then(Thing::id).and_then(|id| info.find(table, &[Cell::Integer(id)]));
    at.map(|at| mirror::row_at(lua, info, table, at)).transpose()
}

fn rows_of(
    lua: &Lua,
    info: &Information,
    things: impl Iterator<Item = Thing>,
) -> mlua::Result<Table> {
    budget::charge(lua, STEPS + (info.bodies.len() + info.props.len()) / 64)?;
    let list = lua.create_table()?;
    for thing in things {
        budget::charge(lua, 1)?;
        row_of(lua, info, Some(thing))?.map_or(Ok(()), |row| list.raw_push(row))?;
    }
    Ok(list)
}

fn body(lua: &Lua, number: Option<u8>) -> mlua::Result<Option<Table>> {
    stage::read(lua, |info| {
        let player = players::numbered(&info.players, number.unwrap_or(1));
        row_of(lua, info, player.map(|it| Thing::Body(it.body)))
    })
}

fn thing(lua: &Lua, id: Luau) -> mlua::Result<Option<Table>> {
    let id = cells::id(lua, id)?;
    stage::read(lua, |info| row_of(lua, info, id.and_then(|id| thing_with(info, id))))
}

fn variable(lua: &Lua, key: Luau) -> mlua::Result<f64> {
    let rules = stage::rules(lua);
    let variable = given(named(lua, &rules.variables, "init_variable", key)?, "a variable")?;
    stage::read(lua, |info| Ok(actions::value_of(&rules, info, variable)))
}

fn carried(lua: &Lua, (body, item): (Luau, Luau)) -> mlua::Result<f64> {
    let item = given(named(lua, &stage::rules(lua).items, "db_item", item)?, "an item")?;
    let id = given(cells::id(lua, body)?, "a body")?;
    stage::read(lua, |info| {
        let body = thing_with(info, id).and_then(Thing::body);
        Ok(body.map_or(0, |it| inventory::count(info, it, item)) as f64)
    })
}

fn spawned(lua: &Lua, key: Luau) -> mlua::Result<Table> {
    let rules = stage::rules(lua);
    let spawn = given(named(lua, &rules.spawns, "init_spawn", key)?, "a spawn")?;
    stage::read(lua, |info| rows_of(lua, info, Thing::made_by(&rules, info, spawn)))
}

fn inside(lua: &Lua, key: Luau) -> mlua::Result<Table> {
    let trigger =
        given(named(lua, &stage::rules(lua).triggers, "init_trigger", key)?, "a trigger")?;
    stage::read(lua, |info| {
        let visits = info.visits.iter().filter(|it| it.trigger == trigger);
        rows_of(lua, info, visits.filter_map(|it| Thing::with_id(info, it.visitor)))
    })
}

fn after(lua: &Lua, (seconds, name, subject): (f32, String, Luau)) -> mlua::Result<()> {
    if !(0.0..=1e9).contains(&seconds) || name.len() > 200 {
        return fail(misuse(
            "a timer takes from 0 to 1e9 seconds, and a name of at most 200 bytes",
        ));
    }
    let subject = cells::id(lua, subject)?;
    if stage::read(lua, |info| Ok(info.timers.len() >= MOST_TIMERS))? {
        return fail(Problem::new(Code::Limit, "100,000 timers are waiting already"));
    }
    stage::act(lua, |rules, _, info| {
        let due = info.clock.tick + rules.ticks(seconds).max(1);
        let mut timer = Timer::new(info.counter.take()?, name.into(), due);
        timer.subject = subject;
        info.timers.put(timer)
    })
}

fn cancel(lua: &Lua, (name, subject): (String, Luau)) -> mlua::Result<()> {
    let subject = cells::id(lua, subject)?;
    budget::charge(lua, stage::read(lua, |info| Ok(info.timers.len() / 64))?)?;
    stage::act(lua, |_, _, info| {
        info.timers.retain(|it| *it.name != name || (subject.is_some() && it.subject != subject));
        Ok(())
    })
}

fn length(metres: f32, what: &str) -> mlua::Result<f32> {
    match (0.0..=FURTHEST).contains(&metres) {
        true => Ok(metres),
        false => fail(misuse(format!("{what} must be from 0 to 100,000 metres, not {metres}"))),
    }
}

/// What a question to space meets, and what it passes through.
struct Options {
    group: Id<Group>,
    past: Option<i64>,
    radius: Option<f32>,
}

impl Options {
    fn of(lua: &Lua, options: Option<Table>) -> mlua::Result<Options> {
        const NAMES: [&str; 3] = ["group", "past", "radius"];
        budget::charge(lua, STEPS)?;
        let (rules, options) = (stage::rules(lua), options.map_or_else(|| lua.create_table(), Ok)?);
        options.for_each(|name: String, _: Luau| match NAMES.contains(&&*name) {
            true => Ok(()),
            false => fail(misuse(format!("there is no option {name}")).suggest(&name, NAMES)),
        })?;
        let group = named(lua, &rules.groups, "db_group", options.raw_get("group")?)?;
        let radius = options.raw_get::<Option<f32>>("radius")?;
        Ok(Options {
            group: given(group.or(rules.groups.find("weapon")), "a group")?,
            past: cells::id(lua, options.raw_get("past")?)?,
            radius: radius.map(|it| length(it, "the radius")).transpose()?,
        })
    }
}

fn found(lua: &Lua, rules: &Rules, info: &Information, hit: Hit) -> mlua::Result<Table> {
    let found = lua.create_table()?;
    found.raw_set("distance", widened(hit.distance))?;
    found.raw_set("position", cells::vector(hit.point))?;
    found.raw_set("normal", cells::vector(hit.normal))?;
    found.raw_set("id", hit.thing.id().map(|it| it as f64))?;
    found.raw_set("mover", hit.thing.mover().map(|it| rules.movers.key(it)))?;
    match hit.thing {
        Thing::Block(it, _) => found.raw_set("block", rules.blocks.key(it))?,
        Thing::Scenery(it, _) => found.raw_set("scenery", rules.scenery.key(it))?,
        Thing::Body(_) => found.raw_set("body", row_of(lua, info, Some(hit.thing))?)?,
        _ => found.raw_set("prop", row_of(lua, info, Some(hit.thing))?)?,
    }
    Ok(found)
}

fn ray(
    lua: &Lua,
    (from, direction, metres, options): (Vector, Vector, f32, Option<Table>),
) -> mlua::Result<Option<Table>> {
    let (from, metres) = (cells::bounded(from, "the start")?, length(metres, "the length")?);
    let direction = cells::bounded(direction, "the direction")?.try_normalize();
    let direction = direction.ok_or_else(|| misuse("the direction has no length")).or_fail()?;
    let Options { group, past, radius } = Options::of(lua, options)?;
    stage::look(lua, |rules, space, info| {
        let sight = space.sight(rules, group).past(past);
        let hit = match radius {
            Some(radius) => sight.roll(radius, from, direction, metres),
            None => sight.ray(from, direction, metres),
        };
        hit.map(|hit| found(lua, rules, info, hit)).transpose()
    })
}

fn near(lua: &Lua, (at, reach, options): (Vector, f32, Option<Table>)) -> mlua::Result<Table> {
    let (at, reach) = (cells::bounded(at, "the place")?, length(reach, "the reach")?);
    let Options { group, past, .. } = Options::of(lua, options)?;
    stage::look(lua, |rules, space, info| {
        let mut hits = space.sight(rules, group).past(past).around(at, reach);
        budget::charge(lua, hits.len() * STEPS / 4)?;
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let list = lua.create_table()?;
        hits.into_iter().try_for_each(|hit| list.raw_push(found(lua, rules, info, hit)?))?;
        Ok(list)
    })
}

fn pull(lua: &Lua, at: Vector) -> mlua::Result<Luau> {
    let (rules, place) = (stage::rules(lua), Vec3::new(at.x(), at.y(), at.z()));
    budget::charge(lua, 1 + rules.fields.len() / 16)?;
    stage::read(lua, |info| {
        let pull = info.progress.level.map(|it| gravity::at(&rules, &info.fields, it, place));
        Ok(cells::vector(pull.unwrap_or_default()))
    })
}

fn eye(lua: &Lua, body: Luau) -> mlua::Result<(Luau, Luau)> {
    let id = given(cells::id(lua, body)?, "a body")?;
    stage::read(lua, |info| {
        let body = info.bodies.get(&RowId::new(id));
        let body = body.ok_or_else(|| misuse(format!("no body has the id {id}"))).or_fail()?;
        let pose = BlendedPose::of(info.content(), body, info.clock.tick, 1.0);
        Ok((cells::vector(pose.eye), cells::vector(pose.gaze() * Vec3::NEG_Z)))
    })
}
