//! Turns whatever goes wrong in a script into a problem with its file and line.

use super::budget;
use mlua::{Lua, Value};
use rowcast_tables::{Code, Problem};

pub const WHERE_STATE_BELONGS: &str = "state that outlives a handler belongs in an INFORMATION \
    table: declare an info_ table in schema/, or use verb.set on a row of init_variable";

/// In letters.
const LONGEST_MESSAGE: usize = 500;

/// The newest error that a script has raised, placed while its stack was still there.
pub struct Fault(pub Problem);

pub fn fail<T>(problem: Problem) -> mlua::Result<T> {
    Err(mlua::Error::external(problem))
}

pub fn misuse(message: impl Into<String>) -> Problem {
    Problem::new(Code::Script, message)
}

pub trait OrFail<T> {
    fn or_fail(self) -> mlua::Result<T>;
}

impl<T> OrFail<T> for Result<T, Problem> {
    fn or_fail(self) -> mlua::Result<T> {
        self.or_else(fail)
    }
}

/// The file and the line that the innermost of a game's functions is at.
pub fn whereabouts(lua: &Lua) -> Option<(String, u32)> {
    let frame = |level| {
        lua.inspect_stack(level, |frame| {
            let file = frame.source().source?.strip_prefix('=')?.to_string();
            file.starts_with("scripts/").then_some((file, frame.current_line()? as u32))
        })
    };
    (0..).map_while(frame).flatten().next()
}

pub fn locate(lua: &Lua, problem: Problem) -> Problem {
    match whereabouts(lua).filter(|_| problem.place.file.is_none()) {
        Some((file, line)) => problem.file(file).line(line),
        None => problem,
    }
}

/// Luau starts its messages with a file and a line.
fn of_message(message: &str) -> Problem {
    let placed = message.split_once(".luau:").and_then(|(file, rest)| {
        let (line, words) = rest.split_once(": ")?;
        Some((file, line.parse().ok()?, words))
    });
    let words = placed.map_or(message, |it| it.2);
    let problem = match words.contains("attempt to modify a readonly table") {
        true => {
            let what = "a handler cannot change a fixed row, an event, the list in a cell, or a \
                        table that a script made as it loaded";
            Problem::new(Code::ScriptState, what).help(WHERE_STATE_BELONGS)
        }
        false => misuse(words.chars().take(LONGEST_MESSAGE).collect::<String>()),
    };
    match placed.filter(|it| it.0.starts_with("scripts/")) {
        Some((file, line, _)) => problem.file(format!("{file}.luau")).line(line),
        None => problem,
    }
}

pub fn of_error(error: &mlua::Error) -> Problem {
    match (error.downcast_ref::<Problem>(), error) {
        (Some(problem), _) => problem.clone(),
        (_, mlua::Error::CallbackError { cause, .. }) => of_error(cause),
        (_, mlua::Error::RuntimeError(message)) => of_message(message),
        (_, mlua::Error::MemoryError(message)) => Problem::new(Code::ScriptMemory, message),
        (_, mlua::Error::BadArgument { pos, cause, .. }) => match **cause {
            mlua::Error::FromLuaConversionError { from, ref to, .. } => {
                let to = match &**to {
                    "f32" | "f64" | "i64" | "u8" => "number".into(),
                    other => other.to_lowercase(),
                };
                misuse(format!("argument {pos} must be a {to}, not {from}"))
            }
            _ => of_error(cause),
        },
        _ => misuse(error.to_string()),
    }
}

/// The message handler of every protected call. Gives what `pcall` is to return.
pub fn note(lua: &Lua, raised: Value) -> mlua::Result<Value> {
    let problem = match &raised {
        Value::Error(error) => of_error(error),
        Value::String(text) if *text == "not enough memory" => Problem::new(Code::ScriptMemory, ""),
        Value::String(text) => of_message(&text.to_string_lossy()),
        other => misuse(format!("the script raised a {} as an error", other.type_name())),
    };
    let problem = match problem.code {
        Code::ScriptMemory => of_error(&budget::overrun(lua, problem.code)),
        _ => locate(lua, problem),
    };
    let (file, line) = (problem.place.file.as_deref().unwrap_or_default(), problem.place.row);
    let text = format!("{file}:{}: {}", line.unwrap_or_default(), problem.message);
    lua.set_app_data(Fault(problem));
    if raised.is_error() { lua.create_string(text).map(Value::String) } else { Ok(raised) }
}
