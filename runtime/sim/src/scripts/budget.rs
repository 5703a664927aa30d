//! Counts a handler's steps and bytes. A step is a call, a return or a turn of a loop. Once either
//! budget is spent, every further step fails, so `pcall` gains nothing.

use super::faults::locate;
use mlua::{Lua, VmState};
use rowcast_tables::{Code, Problem};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicUsize};
use std::sync::{Arc, OnceLock};

/// Memory is looked at once in this many steps. In between, the allocator has a limit of its own.
const LOOK_EVERY: i64 = 16;

/// Only the thread that holds the machine touches it.
#[derive(Default)]
pub struct Meter {
    steps: AtomicI64,
    /// The most that the machine may hold.
    ceiling: AtomicUsize,
    /// All that has been allocated free of charge.
    gifts: AtomicUsize,
}

/// The budget of the running call, and how it was overrun.
#[derive(Default)]
struct Allowance {
    steps: i64,
    bytes: usize,
    verdict: OnceLock<Problem>,
}

fn meter(lua: &Lua) -> Arc<Meter> {
    super::stage::kept::<Arc<Meter>>(lua).clone()
}

pub fn install(lua: &Lua) {
    let meter = Arc::<Meter>::default();
    lua.set_app_data(meter.clone());
    start(lua, i64::MAX, usize::MAX / 4);
    // Nothing is collected during a call, so that what it holds is what it has allocated.
    lua.gc_stop();
    lua.set_interrupt(move |lua| {
        let left = meter.steps.load(Relaxed) - 1;
        meter.steps.store(left, Relaxed);
        match left {
            ..0 => Err(overrun(lua, Code::ScriptSteps)),
            _ if left % LOOK_EVERY == 0 && lua.used_memory() > meter.ceiling.load(Relaxed) => {
                Err(overrun(lua, Code::ScriptMemory))
            }
            _ => Ok(VmState::Continue),
        }
    });
}

pub fn start(lua: &Lua, steps: i64, bytes: usize) {
    let meter = meter(lua);
    meter.steps.store(steps, Relaxed);
    meter.ceiling.store(lua.used_memory() + bytes, Relaxed);
    lua.set_app_data(Allowance { steps, bytes, verdict: OnceLock::new() });
    lua.set_memory_limit(lua.used_memory() + 2 * bytes).ok();
}

/// The steps that the call has taken, and its overrun if it had one.
pub fn stop(lua: &Lua) -> (i64, Option<Problem>) {
    let meter = meter(lua);
    if lua.used_memory() > meter.ceiling.load(Relaxed) {
        overrun(lua, Code::ScriptMemory);
    }
    let allowance = lua.remove_app_data::<Allowance>().unwrap_or_default();
    let taken = allowance.steps - meter.steps.load(Relaxed).max(0);
    start(lua, i64::MAX, usize::MAX / 4);
    (taken, allowance.verdict.into_inner())
}

/// The first overrun of a call stands.
pub fn overrun(lua: &Lua, code: Code) -> mlua::Error {
    meter(lua).steps.store(-1, Relaxed);
    lua.set_memory_limit(0).ok();
    let allowance = super::stage::kept::<Allowance>(lua);
    let verdict = allowance.verdict.get_or_init(|| {
        let problem = match code {
            Code::ScriptSteps => {
                Problem::new(code, format!("the script took over {} steps", allowance.steps))
                    .help("look for a loop with no end, or raise script_steps in db_setting")
            }
            _ => Problem::new(code, format!("the script allocated over {} bytes", allowance.bytes))
                .help("make fewer tables and strings, or raise script_bytes in db_setting"),
        };
        locate(lua, problem)
    });
    mlua::Error::external(verdict.clone())
}

/// For work that the engine or a library function does in one go.
pub fn charge(lua: &Lua, steps: usize) -> mlua::Result<()> {
    let (meter, steps) = (meter(lua), steps.min(1 << 40) as i64);
    match meter.steps.fetch_sub(steps, Relaxed) - steps {
        ..0 => Err(overrun(lua, Code::ScriptSteps)),
        _ => Ok(()),
    }
}

/// For copies of rows, which another machine may have had already.
pub fn free_of_charge<T>(lua: &Lua, work: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
    let (limit, before) = (lua.set_memory_limit(0)?, lua.used_memory());
    let result = work();
    let (meter, grown) = (meter(lua), lua.used_memory().saturating_sub(before));
    if limit > 0 {
        meter.ceiling.fetch_add(grown, Relaxed);
        meter.gifts.fetch_add(grown, Relaxed);
        lua.set_memory_limit(limit + grown)?;
    }
    result
}

pub fn gifts(lua: &Lua) -> usize {
    meter(lua).gifts.load(Relaxed)
}
