//! How the engine's functions reach the world while a handler runs.

use super::faults::fail;
use super::handlers::Happening;
use super::{budget, mirror};
use crate::actions::Occasion;
use crate::random::Dice;
use crate::rules::Rules;
use crate::space::Space;
use mlua::{AnyUserData, AppDataRef, AppDataRefMut, Lua};
use rowcast_tables::{Code, Information, NotFinite, Problem};
use std::sync::Arc;

/// What a write or a verb costs.
const STEPS_A_WRITE: usize = 10;

/// There is none while scripts load.
struct Stage {
    info: AnyUserData,
    space: AnyUserData,
    occasion: Occasion,
    dice: Option<Dice>,
    has_written: bool,
}

/// One of the values that every machine is given as it is made.
pub fn kept<T: 'static>(lua: &Lua) -> AppDataRef<'_, T> {
    lua.app_data_ref().expect("the machine was made with it")
}

pub fn kept_mut<T: 'static>(lua: &Lua) -> AppDataRefMut<'_, T> {
    lua.app_data_mut().expect("the machine was made with it")
}

pub fn rules(lua: &Lua) -> Arc<Rules> {
    kept::<Arc<Rules>>(lua).clone()
}

pub fn is_loading(lua: &Lua) -> bool {
    lua.app_data_ref::<Stage>().is_none()
}

/// Runs `work` with the world in reach, and undoes its writes if it fails.
pub fn on_trial(
    lua: &Lua,
    (space, info): (&mut Space, &mut Information),
    happening: &mut Happening,
    work: impl FnOnce(&mut Happening) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let result = lua.scope(|scope| {
        mirror::refresh(lua, info, true)?;
        lua.set_app_data(Stage {
            info: scope.create_any_userdata_ref_mut(info)?,
            space: scope.create_any_userdata_ref_mut(space)?,
            occasion: Occasion::of(&happening.event),
            dice: None,
            has_written: false,
        });
        Ok(work(happening))
    });
    let result = result.unwrap_or_else(|error| Err(super::faults::of_error(&error)));
    if lua.remove_app_data::<Stage>().is_some_and(|it| it.has_written) {
        info.end_trial(result.is_ok());
    }
    result
}

fn stage(lua: &Lua) -> mlua::Result<AppDataRefMut<'_, Stage>> {
    lua.app_data_mut::<Stage>().map_or_else(
        || {
            let message = "no game is in play while scripts load, so only fixed tables can be read";
            fail(
                Problem::new(Code::ScriptState, message)
                    .help("do this in a handler, such as on(\"started\", function(event) ... end)"),
            )
        },
        Ok,
    )
}

pub fn occasion(lua: &Lua) -> mlua::Result<Occasion> {
    Ok(stage(lua)?.occasion)
}

pub fn read<T>(lua: &Lua, work: impl FnOnce(&Information) -> mlua::Result<T>) -> mlua::Result<T> {
    let info = stage(lua)?.info.clone();
    info.borrow_scoped(work)?
}

/// Space has followed the rows.
pub fn look<T>(
    lua: &Lua,
    work: impl FnOnce(&Rules, &Space, &Information) -> mlua::Result<T>,
) -> mlua::Result<T> {
    let (space, rules) = (stage(lua)?.space.clone(), rules(lua));
    read(lua, |info| {
        space.borrow_mut_scoped(|space: &mut Space| {
            space.follow(&rules, info);
            work(&rules, space, info)
        })?
    })
}

pub fn write<T>(
    lua: &Lua,
    work: impl FnOnce(&Rules, &mut Space, &mut Information) -> Result<T, Problem>,
) -> mlua::Result<T> {
    budget::charge(lua, STEPS_A_WRITE)?;
    let (rules, mut stage) = (rules(lua), stage(lua)?);
    let is_first = !std::mem::replace(&mut stage.has_written, true);
    let (info, space) = (stage.info.clone(), stage.space.clone());
    drop(stage);
    info.borrow_mut_scoped(|info: &mut Information| {
        if is_first {
            info.start_trial();
        }
        let result = space.borrow_mut_scoped(|space: &mut Space| work(&rules, space, info))?;
        mirror::refresh(lua, info, false)?;
        result.or_else(fail)
    })?
}

/// For the engine's own writes, whose only fault is a number that is not finite.
pub fn act<T>(
    lua: &Lua,
    work: impl FnOnce(&Rules, &mut Space, &mut Information) -> Result<T, NotFinite>,
) -> mlua::Result<T> {
    write(lua, |rules, space, info| {
        work(rules, space, info).map_err(|it| it.problem(rules.catalogue()))
    })
}

/// From 0 up to, but never, 1.
pub fn random(lua: &Lua) -> mlua::Result<f64> {
    let thrown = stage(lua)?.dice.take();
    let mut dice = thrown.map_or_else(|| act(lua, |_, _, info| Dice::new(info)), Ok)?;
    let part = dice.fine_part();
    stage(lua)?.dice = Some(dice);
    Ok(part)
}
