//! Compiles a game's scripts, and checks them for the build.

use super::faults::WHERE_STATE_BELONGS;
use super::guards::{Global, Survey};
use super::machine::Machine;
use super::mathematics;
use crate::rules::Rules;
use mlua::chunk::Compiler;
use rowcast_assets::Assets;
use rowcast_tables::{Code, Content, Problem, Problems};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

const MOST_BYTES: usize = 1 << 20;
/// Both parsers recurse, as deeply as a script of that size can make them.
const STACK_BYTES: usize = 1 << 30;

/// Each script by its path.
pub struct Program(pub BTreeMap<String, Compiled>);

pub struct Compiled {
    pub bytecode: Vec<u8>,
    globals: Vec<Global>,
    changed: Vec<(String, u32)>,
}

impl Program {
    pub fn new(content: &Content) -> Result<Program, Problem> {
        let scripts = content.scripts.iter().map(|(id, row)| {
            let path = content.scripts.key(id);
            Ok((path.into(), compile(path, &row.source)?))
        });
        scripts.collect::<Result<_, _>>().map(Program)
    }
}

fn compile(path: &str, source: &str) -> Result<Compiled, Problem> {
    if source.len() > MOST_BYTES {
        return Err(Problem::new(Code::Limit, "the script is larger than 1 MiB").file(path));
    }
    let thread =
        std::thread::Builder::new().stack_size(STACK_BYTES.min(source.len() * 8192 + (8 << 20)));
    let compiled = std::thread::scope(|scope| {
        thread.spawn_scoped(scope, || guard(source)).ok().and_then(|it| it.join().ok())
    });
    let unread = || Err(Problem::new(Code::ScriptSyntax, "the script could not be read"));
    compiled.unwrap_or_else(unread).map_err(|problem| problem.file(path))
}

fn guard(source: &str) -> Result<Compiled, Problem> {
    let syntax = |message: &str, line| Problem::new(Code::ScriptSyntax, message).line(line);
    let of_luau = |error: mlua::Error| {
        let mlua::Error::SyntaxError { message, .. } = error else {
            return Problem::new(Code::ScriptSyntax, error.to_string());
        };
        let placed = message.trim_start_matches(':').split_once(": ");
        let placed = placed.and_then(|(line, words)| Some((words, line.parse().ok()?)));
        placed.map_or(Problem::new(Code::ScriptSyntax, &message), |it| syntax(it.0, it.1))
    };
    Compiler::new().compile(source).map_err(of_luau)?;
    if let Some(at) = source.lines().position(|it| it.contains("__rowcast_")) {
        return Err(syntax("names that start with __rowcast_ are the engine's", at as u32 + 1));
    }
    let parsed = full_moon::parse_fallible(source, full_moon::LuaVersion::luau());
    if let Some(error) = parsed.errors().first() {
        return Err(syntax(&error.error_message(), error.range().0.line() as u32));
    }
    let survey = Survey::of(parsed.ast());
    // Luau would otherwise read `info_clock.tick` once, as the script loads.
    let changing = survey.globals.iter().map(|it| &*it.name).filter(|it| it.starts_with("info_"));
    let changing: HashSet<_> = changing.chain(["__rowcast_loading", "_G"]).collect();
    let compiler = Compiler::new().set_mutable_globals(changing);
    let wrapped = ["unpack", "table.unpack"].map(String::from);
    let compiler = compiler.set_disabled_builtins(mathematics::replaced().chain(wrapped));
    let bytecode = compiler.compile(survey.guarded(source)).map_err(of_luau)?;
    Ok(Compiled { bytecode, globals: survey.globals, changed: survey.changed })
}

/// What is wrong with one script, whatever the game's tables hold.
pub fn check_script(path: &str, source: &str) -> Option<Problem> {
    compile(path, source).err()
}

/// Loads a game's scripts as a world would, and warns of what will fail once a handler gets there.
pub fn check_scripts(content: &Arc<Content>, assets: &Arc<Assets>) -> Problems {
    let mut problems = Problems::default();
    let rules = (!content.scripts.is_empty()).then(|| Rules::new(content.clone(), assets.clone()));
    let Some(rules) = rules.and_then(|it| problems.keep(it)).map(Arc::new) else {
        return problems;
    };
    let Some(machine) = problems.keep(Machine::new(&rules)) else {
        return problems;
    };
    for (path, script) in &rules.program.0 {
        let of_globals = script
            .globals
            .iter()
            .filter_map(|it| Some((&it.name, it.line, machine.objection_to(it)?)));
        let of_locals = script.changed.iter().map(|(name, line)| {
            let message = format!("a function changes {name}, which fails if a handler calls it");
            (name, *line, Problem::new(Code::ScriptState, message).help(WHERE_STATE_BELONGS))
        });
        let mut told = HashSet::new();
        let new =
            of_globals.chain(of_locals).filter(|it| told.insert((it.0, it.2.message.clone())));
        problems.extend(new.map(|(_, line, problem)| problem.file(path).line(line).warning()));
    }
    problems
}

pub fn changed(local: &str) -> Problem {
    let message = format!("a handler cannot change {local}, which was made as the script loaded");
    Problem::new(Code::ScriptState, message).help(WHERE_STATE_BELONGS)
}
