//! `check` and `build`.

use crate::arguments::{Build, Check};
use crate::output::{counted, say, tell};
use rowcast::{Code, Game, Problem, Problems, internal};
use serde_json::{Value, json};
use std::path::Path;

pub fn check(arguments: &Check) -> Result<(), Problems> {
    let opened = Game::open(&arguments.game);
    let problems = opened.as_ref().map_or_else(|problems| &problems[..], Game::warnings);
    if arguments.json {
        say(format_args!("{:#}", problems.iter().map(to_json).collect::<Value>()))?;
    } else {
        tell(problems);
        let errors = problems.iter().filter(|problem| problem.is_error()).count();
        let (errors, warnings) =
            (counted(errors, "error"), counted(problems.len() - errors, "warning"));
        say(format_args!("{}: {errors}, {warnings}", arguments.game.display()))?;
    }
    // The problems have been told already.
    opened.map(drop).map_err(|_| Problems::default())
}

fn to_json(problem: &Problem) -> Value {
    json!({
        "severity": problem.severity.name(),
        "code": problem.code.name(),
        "message": problem.message,
        "file": problem.place.file,
        "sheet": problem.place.table,
        "row": problem.place.row,
        "column": problem.place.column,
        "key": problem.place.key,
        "help": problem.help,
    })
}

pub fn build(arguments: &Build) -> Result<(), Problems> {
    if is_source(&arguments.output) {
        let problem = Problem::new(Code::Io, "the pack would replace one of a game's own files");
        return Err(problem
            .file(arguments.output.display())
            .help("give it a name of its own")
            .into());
    }
    // Only a pack that has loaded may replace the old one.
    let (game, pack) = internal::open(&arguments.game)?;
    tell(game.warnings());
    let bytes = pack.save(&arguments.output)?;
    Ok(say(format_args!("wrote {} ({} KiB)", arguments.output.display(), bytes.div_ceil(1024)))?)
}

/// Whether a file is one that a game is built from.
fn is_source(path: &Path) -> bool {
    let is_read = |part: &Path| {
        ["game.toml", "tables", "schema", "media"].iter().any(|name| part.ends_with(name))
            && part.with_file_name("game.toml").is_file()
    };
    path.extension().is_none_or(|it| it != "pack")
        && path.canonicalize().is_ok_and(|real| real.ancestors().any(is_read))
}
