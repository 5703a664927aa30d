//! Loads each script once, and `require`, which reaches the game's scripts and nothing else.

use super::faults::{self, fail};
use super::stage::{self, kept, kept_mut};
use super::{freezing, machine};
use mlua::chunk::ChunkMode;
use mlua::{Lua, Table, Value};
use rowcast_tables::{Code, Problem};
use std::collections::BTreeMap;

/// Scripts that are loading at once, each for the one before.
const DEEPEST: usize = 40;

#[derive(Default)]
struct Modules {
    /// What each has returned.
    loaded: BTreeMap<String, Value>,
    open: Vec<String>,
}

pub fn install(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    lua.set_app_data(Modules::default());
    let require = |lua: &Lua, name: String| load(lua, &resolve(lua, &name).or_else(fail)?);
    globals.raw_set("require", lua.create_function(require)?)
}

/// A name that starts with a dot is seen from its script's folder, and any other from `scripts/`.
fn resolve(lua: &Lua, name: &str) -> Result<String, Problem> {
    let caller = faults::whereabouts(lua).filter(|_| name.starts_with('.')).map(|it| it.0);
    let folder = caller.as_ref().and_then(|it| it.rsplit_once('/')).map_or("scripts", |it| it.0);
    let (mut parts, mut is_outside) = (Vec::from_iter(folder.split('/')), name.starts_with('/'));
    for part in name.strip_suffix(".luau").unwrap_or(name).split('/') {
        match part {
            "" | "." => {}
            ".." => is_outside |= parts.pop().is_none() || parts.is_empty(),
            part => parts.push(part),
        }
    }
    if is_outside || name.contains(':') {
        let message = format!("require reaches only the game's scripts, and {name:?} is not one");
        return Err(Problem::new(Code::ScriptSandbox, message));
    }
    let (rules, stem) = (stage::rules(lua), parts.join("/"));
    let paths = [format!("{stem}.luau"), format!("{stem}/init.luau")];
    let found = paths.iter().find(|it| rules.program.0.contains_key(*it));
    found.cloned().ok_or_else(|| {
        faults::misuse(format!("there is no script {}", paths[0]))
            .suggest(name_of(&paths[0]), rules.program.0.keys().map(|it| name_of(it)))
    })
}

/// As `require` takes it.
fn name_of(path: &str) -> &str {
    path.trim_start_matches("scripts/").trim_end_matches(".luau")
}

pub fn load(lua: &Lua, path: &str) -> mlua::Result<Value> {
    if let Some(value) = kept::<Modules>(lua).loaded.get(path) {
        return Ok(value.clone());
    }
    let open = kept::<Modules>(lua).open.clone();
    if open.iter().any(|it| it == path) {
        let circle = open.join(", which requires ");
        let problem =
            faults::misuse(format!("scripts form a circle: {circle}, which requires {path}"));
        return fail(problem.help("move what they share into a script of its own"));
    }
    if open.len() >= DEEPEST {
        let message = format!("scripts require one another over {DEEPEST} deep");
        return fail(Problem::new(Code::Limit, message));
    }
    let rules = stage::rules(lua);
    let chunk = lua.load(&rules.program.0[path].bytecode[..]).set_mode(ChunkMode::Binary);
    let function = chunk.set_name(format!("={path}")).into_function()?;
    kept_mut::<Modules>(lua).open.push(path.into());
    let value = machine::protected(lua, function);
    kept_mut::<Modules>(lua).open.pop();
    let value = value?;
    if value.is_table() {
        freezing::keep(lua, value.clone())?;
    }
    kept_mut::<Modules>(lua).loaded.insert(path.into(), value.clone());
    Ok(value)
}
