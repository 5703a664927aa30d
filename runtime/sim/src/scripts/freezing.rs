//! Makes all that scripts have made as they loaded read-only, so that no handler can keep state in
//! it.

use super::faults::{self, fail};
use super::mirror;
use super::stage::{kept, kept_mut};
use mlua::{Function, Lua, LuaString, Table, Value, Vector};
use rowcast_tables::{Code, Problem};
use std::collections::HashSet;

const LOADING: &str = "__rowcast_loading";

/// A list of functions, each of which gives a value that handlers may be able to reach.
struct Getters(Table);
/// The file and the line that each getter belongs to.
struct Origins(Vec<Option<(String, u32)>>);

pub fn install(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    lua.set_app_data(Getters(lua.create_table()?));
    lua.set_app_data(Origins(Vec::new()));
    globals.raw_set(LOADING, true)?;
    globals.raw_set("__rowcast_keep", lua.create_function(keep)?)
}

/// Takes a value, or a function that gives one when loading has ended.
pub fn keep(lua: &Lua, getter: Value) -> mlua::Result<()> {
    let origin = faults::whereabouts(lua);
    kept_mut::<Origins>(lua).0.push(origin);
    kept::<Getters>(lua).0.raw_push(getter)
}

pub fn freeze_libraries(lua: &Lua) -> mlua::Result<()> {
    let metatables = [lua.type_metatable::<LuaString>(), lua.type_metatable::<Vector>()];
    let roots = metatables.into_iter().flatten().chain([lua.globals()]);
    let mut seen = HashSet::new();
    roots.into_iter().try_for_each(|root| freeze(lua, root, &mut seen))
}

pub fn end_loading(lua: &Lua) -> mlua::Result<()> {
    let (globals, getters) = (lua.globals(), kept::<Getters>(lua).0.clone());
    let origins = std::mem::take(&mut kept_mut::<Origins>(lua).0);
    let mut seen = HashSet::from([globals.to_pointer().addr()]);
    for (getter, origin) in getters.sequence_values::<Value>().zip(origins) {
        let value = match getter? {
            Value::Function(getter) => Function::call(&getter, ())?,
            value => value,
        };
        if let Value::Table(table) = value {
            freeze(lua, table, &mut seen).or_else(|error| {
                let (file, line) = origin.unwrap_or_default();
                fail(faults::of_error(&error).file(file).line(line))
            })?;
        }
    }
    getters.clear()?;
    globals.set_readonly(false);
    globals.raw_set(LOADING, false)?;
    globals.set_readonly(true);
    Ok(())
}

/// The waiting tables are held in Luau, as Rust can hold only so many of its values.
fn freeze(lua: &Lua, root: Table, seen: &mut HashSet<usize>) -> mlua::Result<()> {
    let waiting = lua.create_sequence_from([root])?;
    while let Some(table) = waiting.raw_pop::<Option<Table>>()? {
        if !seen.insert(table.to_pointer().addr()) || mirror::table_of(&table).is_some() {
            continue;
        }
        table.set_readonly(true);
        if let Some(metatable) = table.metatable() {
            if metatable.raw_get::<Value>("__mode")? != Value::Nil {
                let message = "a weak table would lose its entries at no fixed time";
                return fail(Problem::new(Code::ScriptState, message).help("take __mode away"));
            }
            waiting.raw_push(metatable)?;
        }
        table.for_each(|key: Value, value: Value| {
            [key, value].into_iter().filter(Value::is_table).try_for_each(|it| waiting.raw_push(it))
        })?;
    }
    Ok(())
}
