//! A Luau machine with a game's scripts loaded, and nothing in reach but the game.

use super::faults::{self, Fault, fail, misuse};
use super::guards::Global;
use super::handlers::{self, Declared, Handler, Happening};
use super::stage::{self, kept, kept_mut};
use super::{
    Remark, budget, freezing, hits, mathematics, mirror, modules, names, program, queries, rows,
    verbs,
};
use crate::rules::Rules;
use crate::space::Space;
use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, IntoLuaMulti, Lua, LuaOptions, MultiValue, StdLib, Table, Value};
use rowcast_tables::{Code, Information, Problem};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

/// A machine whose copies of rows have grown beyond this is not kept.
const MOST_COPIED_BYTES: usize = 256 << 20;
/// In one call.
const MOST_PRINTED: usize = 100;
const LONGEST_PRINTED: usize = 2000;

static SANDBOX: LazyLock<mlua::Result<Vec<u8>>> = LazyLock::new(|| {
    Compiler::new().add_mutable_global("__rowcast_loading").compile(include_str!("sandbox.luau"))
});

pub struct Machine {
    lua: Lua,
    /// The bytes that it held when garbage was last collected, less the copies of rows.
    settled: AtomicUsize,
}

/// Calls a function, so that any error is placed while the stack is still there.
struct Protector(Function);

impl Machine {
    pub fn new(rules: &Arc<Rules>) -> Result<Machine, Problem> {
        let lua = furnish(rules).map_err(|it| faults::of_error(&it))?;
        let setting = rules.setting.only();
        for path in rules.program.0.keys() {
            budget::start(&lua, setting.script_steps, setting.script_bytes as usize);
            let loaded = modules::load(&lua, path).map_err(|it| faults::of_error(&it));
            let problem = budget::stop(&lua).1.or(loaded.err());
            if let Some(problem) = problem {
                return Err(if problem.place.file.is_none() {
                    problem.file(path)
                } else {
                    problem
                });
            }
        }
        freezing::end_loading(&lua).map_err(|it| faults::of_error(&it))?;
        let machine = Machine { lua, settled: AtomicUsize::new(0) };
        machine.settled.store(machine.own_bytes(), Relaxed);
        Ok(machine)
    }

    pub fn handlers(&self) -> Vec<Handler> {
        kept::<Declared>(&self.lua).0.iter().map(|it| it.0.clone()).collect()
    }

    pub fn take_remarks(&self) -> Vec<Remark> {
        std::mem::take(&mut kept_mut(&self.lua))
    }

    /// Gives the steps that it took too.
    pub fn call(
        &self,
        space: &mut Space,
        info: &mut Information,
        (handler, happening): (usize, &mut Happening),
        bytes: usize,
    ) -> (Result<(), Problem>, i64) {
        let (lua, mut steps) = (&self.lua, 0);
        let result = stage::on_trial(lua, (space, info), happening, |happening| {
            let function = kept::<Declared>(lua).0.get(handler).map(|it| it.1.clone());
            let event = happening.to_lua(lua).map_err(|it| faults::of_error(&it))?;
            budget::start(lua, stage::rules(lua).setting.only().script_steps, bytes);
            let called = protected(lua, (function, &event));
            let overrun;
            (steps, overrun) = budget::stop(lua);
            let altered = called.and_then(|_| hits::altered(lua, &event, happening.blow));
            let blow = overrun.map_or(altered.map_err(|it| faults::of_error(&it)), Err)?;
            happening.blow = blow;
            Ok(())
        });
        (result, steps)
    }

    fn own_bytes(&self) -> usize {
        self.lua.used_memory().saturating_sub(budget::gifts(&self.lua))
    }

    /// Collects garbage if there is much. False if the machine is not worth keeping.
    pub fn tidy(&self) -> bool {
        let (lua, gifts) = (&self.lua, budget::gifts(&self.lua));
        let tolerated = (stage::rules(lua).setting.only().script_bytes as usize / 8).max(gifts / 4);
        if self.own_bytes() > self.settled.load(Relaxed) + tolerated {
            lua.gc_collect().ok();
            lua.gc_stop();
            self.settled.store(self.own_bytes(), Relaxed);
        }
        gifts < MOST_COPIED_BYTES
    }

    /// Why a script will fail when it comes to this global.
    pub fn objection_to(&self, global: &Global) -> Option<Problem> {
        names::objection_to(&self.lua, global)
    }
}

/// The function's first result.
pub fn protected(lua: &Lua, call: impl IntoLuaMulti) -> mlua::Result<Value> {
    let protector = kept::<Protector>(lua).0.clone();
    match protector.call::<(bool, Value)>(call)? {
        (true, result) => Ok(result),
        _ => fail(lua.remove_app_data::<Fault>().map_or(misuse("the script failed"), |it| it.0)),
    }
}

fn furnish(rules: &Arc<Rules>) -> mlua::Result<Lua> {
    let libraries =
        StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::BIT | StdLib::MATH | StdLib::VECTOR;
    let lua = Lua::new_with(libraries, LuaOptions::default())?;
    lua.set_app_data(rules.clone());
    lua.set_app_data(Vec::<Remark>::new());
    budget::install(&lua);
    let globals = lua.globals();
    for install in [
        freezing::install,
        handlers::install,
        mathematics::install,
        mirror::install,
        modules::install,
        queries::install,
        rows::install,
        verbs::install,
        names::install,
    ] {
        install(&lua, &globals)?;
    }
    let sandbox = lua.load(&SANDBOX.as_ref().map_err(Clone::clone)?[..]);
    let sandbox = sandbox.set_mode(ChunkMode::Binary).set_name("=sandbox.luau");
    lua.set_app_data(Protector(sandbox.call(engine_for_sandbox(&lua)?)?));
    freezing::freeze_libraries(&lua)?;

    names::guard_globals(&lua)?;
    globals.set_safeenv(true);
    Ok(lua)
}

/// What `sandbox.luau` is given.
fn engine_for_sandbox(lua: &Lua) -> mlua::Result<Table> {
    let engine = lua.create_table()?;
    engine.raw_set("note", lua.create_function(faults::note)?)?;
    let charge = |lua: &Lua, steps: f64| budget::charge(lua, steps as usize);
    engine.raw_set("charge", lua.create_function(charge)?)?;
    engine.raw_set("random", lua.create_function(|lua, ()| stage::random(lua))?)?;
    let print = |lua: &Lua, text: mlua::LuaString| {
        let (file, line) = faults::whereabouts(lua).unwrap_or_default();
        let text = text.to_string_lossy().chars().take(LONGEST_PRINTED).collect();
        let mut remarks = kept_mut::<Vec<Remark>>(lua);
        remarks.push(Remark::Printed { file, line, text });
        remarks.truncate(MOST_PRINTED);
        Ok(())
    };
    engine.raw_set("print", lua.create_function(print)?)?;
    let metamethod = |_: &Lua, (table, name): (Table, Value)| {
        table.metatable().map_or(Ok(Value::Nil), |it| it.raw_get(name))
    };
    engine.raw_set("metamethod", lua.create_function(metamethod)?)?;
    let refuse = |_: &Lua, (code, message, help): (String, String, String)| {
        let code = Code::ALL.iter().find(|it| it.name() == code).unwrap_or(&Code::Script);
        fail::<MultiValue>(Problem::new(*code, message).help(help))
    };
    engine.raw_set("refuse", lua.create_function(refuse)?)?;
    let changed = |_: &Lua, local: String| fail::<()>(program::changed(&local));
    lua.globals().raw_set("__rowcast_refuse", lua.create_function(changed)?)?;
    Ok(engine)
}
