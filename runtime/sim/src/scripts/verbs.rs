//! `verb`: each of the verbs of `init_step`, with that table's columns for its arguments.

use super::faults::{OrFail, fail, misuse};
use super::{budget, cells, stage};
use crate::actions::{self, Deed};
use crate::rules::Rules;
use crate::things::Thing;
use glam::Vec3;
use mlua::{Lua, Table, Value as Luau, Vector};
use rowcast_assets::bearing;
use rowcast_tables::rows::{Marker, Step, StepVerb};
use rowcast_tables::usage::{Usage, VERBS, unmet};
use rowcast_tables::{Cell, Code, Information, Problem, Row, RowId};

/// What a verb costs beyond its write.
const STEPS: usize = 40;

/// What a script can give a verb that a row cannot.
pub fn extras(verb: StepVerb) -> &'static [&'static str] {
    match verb {
        StepVerb::Spawn | StepVerb::Teleport | StepVerb::Checkpoint => &["by", "position", "yaw"],
        StepVerb::Fire | StepVerb::Play => &["by", "position", "direction"],
        StepVerb::Push => &["by", "direction"],
        StepVerb::Say => &["by", "subject", "parameters"],
        _ => &["by", "subject"],
    }
}

pub fn install(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    let verbs = lua.create_table()?;
    for &verb in StepVerb::ALL {
        let call = move |lua: &Lua, (given, more): (Luau, Luau)| {
            let given = match (given, more) {
                (Luau::Table(given), Luau::Nil) => Some(given),
                (Luau::Nil, Luau::Nil) => None,
                _ => {
                    let help =
                        format!("write verb.{}({{ name = value }}), with a dot", verb.word());
                    return fail(misuse("a verb takes one table").help(help));
                }
            };
            perform(lua, verb, &given.map_or_else(|| lua.create_table(), Ok)?)
        };
        verbs.raw_set(verb.word(), lua.create_function(call)?)?;
    }
    globals.raw_set("verb", verbs)
}

fn step_of(lua: &Lua, rules: &Rules, verb: StepVerb, given: &Table) -> mlua::Result<Step> {
    let schema = &rules.catalogue()[rules.catalogue().find("init_step").or_fail()?];
    let (mut step, subject) = (Step::blank(schema), format!("verb.{}", verb.word()));
    (step.verb, step.target) = (verb, rowcast_tables::rows::StepTarget::Instigator);
    let usage = Usage::of(VERBS, verb.word());
    let columns = usage.into_iter().flat_map(Usage::columns);
    for entry in given.pairs::<String, Luau>() {
        let (name, value) = entry?;
        let taken = || columns.clone().chain(extras(verb).iter().copied());
        if taken().all(|it| it != name) {
            let problem = Problem::new(Code::UnusedCell, format!("{subject} takes no {name}"));
            let help = format!("it takes {}", taken().collect::<Vec<_>>().join(", "));
            return fail(problem.help(help).suggest(&name, taken()));
        }
        if let Some(at) = schema.column(&name).filter(|_| name != "target" || value.is_string()) {
            let value = cells::from_lua(lua, &schema.columns[at], value)?;
            step.set(at, rules.to_stored(&schema.columns[at], value.cell()).or_fail()?);
        }
    }
    let has = |name: &str| given.raw_get::<Luau>(name).is_ok_and(|it| !it.is_nil());
    let is_filled = |name: &str| has(name) || (name == "marker" && has("position"));
    let mut needs = usage.into_iter().flat_map(Usage::needs);
    needs.find_map(|need| unmet(&subject, need, is_filled)).map_or(Ok(step), |it| fail(it.1))
}

/// An id, a row, what space has found, or a list of those.
fn target_ids(lua: &Lua, target: Luau) -> mlua::Result<Option<Vec<i64>>> {
    let is_found =
        |it: &Table| it.metatable().is_none() && it.contains_key("distance").unwrap_or(false);
    let targets = match cells::key_or(lua, target)? {
        Luau::Table(found) if is_found(&found) => vec![Luau::Table(found)],
        Luau::Nil | Luau::String(_) => return Ok(None),
        Luau::Table(list) => {
            budget::charge(lua, list.raw_len() * STEPS)?;
            list.sequence_values().collect::<mlua::Result<_>>()?
        }
        one => vec![one],
    };
    let ids = targets.into_iter().filter_map(|target| {
        let found = target.as_table().filter(|it| is_found(it)).map(|it| it.raw_get("id"));
        found.unwrap_or(Ok(target)).and_then(|it| cells::id(lua, it)).transpose()
    });
    ids.collect::<mlua::Result<_>>().map(Some)
}

/// A player stands for their body.
pub fn thing_with(info: &Information, id: i64) -> Option<Thing> {
    Thing::with_id(info, id).or_else(|| Some(Thing::Body(info.players.get(&RowId::new(id))?.body)))
}

fn parameters_of(lua: &Lua, given: Option<Table>) -> mlua::Result<String> {
    const LONGEST: usize = 10_000;
    let mut lines = Vec::new();
    for entry in given.iter().flat_map(Table::pairs::<String, Luau>) {
        let (name, value) = entry?;
        let text = match cells::key_or(lua, value)? {
            Luau::String(text) => text.to_string_lossy().replace(['\n', '\0'], " "),
            Luau::Boolean(flag) => u8::from(flag).to_string(),
            other => match cells::number(&other) {
                Some(number) => Cell::Real(number).to_string(),
                None => return fail(misuse(format!("the parameter {name} is no text or number"))),
            },
        };
        lines.push(format!("{name}={text}"));
    }
    lines.sort();
    let all = Some(lines.join("\n")).filter(|it| it.len() <= LONGEST);
    all.ok_or_else(|| Problem::new(Code::Limit, "the parameters are over 10,000 bytes long"))
        .or_fail()
}

/// Where the step happens and which way, if the script has said.
struct Spot {
    position: Option<Vec3>,
    angles: Option<[f32; 2]>,
}

impl Spot {
    fn of(given: &Table) -> mlua::Result<Spot> {
        let vector = |name| {
            given.raw_get::<Option<Vector>>(name)?.map(|it| cells::bounded(it, name)).transpose()
        };
        let yaw = given.raw_get::<Option<f32>>("yaw")?;
        if yaw.is_some_and(|it| !it.is_finite()) {
            return fail(misuse("yaw must be a finite number"));
        }
        let angles = vector("direction")?.map(|it| bearing(it.normalize_or(Vec3::Y)));
        Ok(Spot { position: vector("position")?, angles: angles.or(yaw.map(|it| [it, 0.0])) })
    }

    /// What is left unsaid comes from the step's marker, or else from the body that it is about.
    fn marker(&self, rules: &Rules, info: &Information, deed: &Deed<'_>) -> Option<Marker> {
        if self.position.is_none() && self.angles.is_none() {
            return None;
        }
        let mut marker = deed.marker.cloned().or_else(|| {
            let schema = &rules.catalogue()[rules.catalogue().find("init_marker").ok()?];
            let mut marker = Marker::blank(schema);
            (marker.level, marker.position) = (info.progress.level?, deed.occasion.place);
            let target = deed.targets.and_then(|it| it.first()?.id()).or(deed.occasion.instigator);
            let body = target.and_then(|it| info.bodies.get(&RowId::new(it)));
            match (deed.step.verb, body) {
                (StepVerb::Fire, Some(body)) if deed.shooter.is_some() => {
                    let pose = rowcast_assets::BlendedPose::of(rules, body, info.clock.tick, 1.0);
                    (marker.position, marker.yaw, marker.pitch) = (pose.eye, body.yaw, body.pitch);
                }
                (StepVerb::Teleport | StepVerb::Checkpoint, Some(body)) => {
                    (marker.position, marker.yaw) = (body.position, body.yaw);
                }
                _ => {}
            }
            Some(marker)
        })?;
        marker.position = self.position.unwrap_or(marker.position);
        [marker.yaw, marker.pitch] = self.angles.unwrap_or([marker.yaw, marker.pitch]);
        Some(marker)
    }
}

/// Gives the id of what `spawn` or `fire` has made.
fn perform(lua: &Lua, verb: StepVerb, given: &Table) -> mlua::Result<Option<f64>> {
    budget::charge(lua, STEPS)?;
    let (step, spot) = (step_of(lua, &stage::rules(lua), verb, given)?, Spot::of(given)?);
    let targets = target_ids(lua, given.raw_get("target")?)?;
    let parameters = parameters_of(lua, given.raw_get("parameters")?)?;
    let (by, mut occasion) = (cells::id(lua, given.raw_get("by")?)?, stage::occasion(lua)?);
    occasion.subject = cells::id(lua, given.raw_get("subject")?)?.or(occasion.subject);
    stage::act(lua, |rules, space, info| {
        let shooter = by.and_then(|id| thing_with(info, id));
        occasion.instigator = shooter.and_then(Thing::id).or(by).or(occasion.instigator);
        let targets: Option<Vec<_>> =
            targets.map(|ids| ids.into_iter().filter_map(|id| thing_with(info, id)).collect());
        let (targets, parameters) = (targets.as_deref(), &*parameters);
        let deed = Deed { targets, shooter, parameters, ..Deed::new(rules, &step, occasion) };
        let (marker, next_id) = (spot.marker(rules, info, &deed), info.counter.next_id);
        space.follow(rules, info);
        actions::perform(
            rules,
            space,
            info,
            Deed { marker: marker.as_ref().or(deed.marker), ..deed },
        )?;
        let is_made = match verb {
            StepVerb::Spawn => Thing::with_id(info, next_id).is_some(),
            StepVerb::Fire => info.projectiles.get(&RowId::new(next_id)).is_some(),
            _ => false,
        };
        Ok(is_made.then_some(next_id as f64))
    })
}
