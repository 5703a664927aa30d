//! `check` and `build`.

use crate::arguments::{Build, Check};
use crate::output::{counted, say, tell};
use rowcast::{Game, Problem, Problems, internal};
use serde_json::{Value, json};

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
    // Only a pack that has loaded may replace the old one.
    let (game, pack) = internal::open(&arguments.game)?;
    tell(game.warnings());
    let bytes = pack.save(&arguments.output)?;
    Ok(say(format_args!("wrote {} ({} KiB)", arguments.output.display(), bytes.div_ceil(1024)))?)
}
