//! What a script is told when it names something that it does not have.

use super::faults::{WHERE_STATE_BELONGS, fail, misuse};
use super::guards::Global;
use super::stage;
use mlua::{Lua, Table, Value};
use rowcast_tables::{Code, Group, Problem};

const LIBRARIES: [&str; 4] = ["rows", "verb", "world", "space"];

/// What Lua or Luau have elsewhere, each with what to use in its place.
const WITHHELD: [(&str, &str); 4] = [
    ("io dofile loadfile load loadstring package", "put data in tables, and code in scripts/"),
    ("os", "time comes from world.time() and world.tick()"),
    ("coroutine task wait", "to wait, use world.after and handle its timer"),
    ("debug buffer getfenv setfenv newproxy gcinfo collectgarbage", ""),
];

fn named(name: Value) -> String {
    name.as_string().map_or("?".into(), |it| it.to_string_lossy())
}

fn names_in(table: &Table) -> Vec<String> {
    let mut names: Vec<_> = table.pairs::<String, Value>().flatten().map(|it| it.0).collect();
    names.sort();
    names
}

pub fn install(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    WITHHELD.iter().flat_map(|it| it.0.split(' ')).try_for_each(|it| globals.raw_remove(it))?;
    for library in LIBRARIES {
        let missing = move |_: &Lua, (table, name): (Table, Value)| {
            fail::<()>(missing_member(library, &table, &named(name)))
        };
        let metatable = lua.create_table_from([("__index", lua.create_function(missing)?)])?;
        globals.raw_get::<Table>(library)?.set_metatable(Some(metatable))?;
    }
    Ok(())
}

/// Once all the globals are there.
pub fn guard_globals(lua: &Lua) -> mlua::Result<()> {
    let globals = lua.globals();
    let read =
        move |lua: &Lua, (_, name): (Value, Value)| fail::<()>(missing_global(lua, &named(name)));
    let write = move |_: &Lua, (_, name): (Value, Value)| fail::<()>(written_global(&named(name)));
    let metatable = lua.create_table()?;
    metatable.raw_set("__index", lua.create_function(read)?)?;
    metatable.raw_set("__newindex", lua.create_function(write)?)?;
    metatable.raw_set("__metatable", false)?;
    globals.set_readonly(false);
    globals.set_metatable(Some(metatable))?;
    globals.set_readonly(true);
    Ok(())
}

pub fn objection_to(
    lua: &Lua,
    Global { name, member, is_assigned, .. }: &Global,
) -> Option<Problem> {
    match lua.globals().raw_get(&**name).ok()? {
        _ if *is_assigned => Some(written_global(name)),
        Value::Nil => Some(missing_global(lua, name)),
        Value::Table(table) if LIBRARIES.contains(&&**name) => {
            let member = member.as_ref().filter(|it| !names_in(&table).contains(it))?;
            Some(missing_member(name, &table, member))
        }
        _ => None,
    }
}

fn missing_member(library: &str, table: &Table, name: &str) -> Problem {
    let names = names_in(table);
    misuse(format!("there is no {library}.{name}"))
        .help(format!("{library} has {}", names.join(", ")))
        .suggest(name, names.iter().map(String::as_str))
}

fn written_global(name: &str) -> Problem {
    Problem::new(Code::ScriptState, format!("a script cannot write the global {name}"))
        .help(format!("a function or a constant needs `local` before it; {WHERE_STATE_BELONGS}"))
}

fn missing_global(lua: &Lua, name: &str) -> Problem {
    if let Some((_, help)) = WITHHELD.iter().find(|it| it.0.split(' ').any(|it| it == name)) {
        let problem = Problem::new(Code::ScriptSandbox, format!("scripts have no {name}"));
        return if help.is_empty() { problem } else { problem.help(*help) };
    }
    let rules = stage::rules(lua);
    match (Group::of(name), rules.catalogue().find(name)) {
        (Some(Group::Information), Ok(_)) => {
            let message = format!("{name} differs between machines, so play cannot depend on it");
            Problem::new(Code::ScriptSandbox, message)
        }
        (Some(_), Ok(_)) => Problem::new(Code::ScriptSandbox, format!("scripts have no {name}")),
        (Some(_), Err(problem)) => problem,
        (None, _) => {
            let names = names_in(&lua.globals());
            Problem::new(Code::ScriptState, format!("there is no global {name}"))
                .help(format!(
                    "declare it with `local`, above its first use; {WHERE_STATE_BELONGS}"
                ))
                .suggest(name, names.iter().map(String::as_str))
        }
    }
}
