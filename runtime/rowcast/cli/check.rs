//! `check` and `build`.

use crate::arguments::{Build, Check};
use crate::destination::spare_sources;
use crate::open;
use crate::output::{counted, say, tell};
use crate::progress::with_progress;
use rowcast::{Code, Problem, Problems, internal};
use rowcast_tables::rows::Quality;
use rowcast_tables::{Content, Id};
use serde_json::{Value, json};
use std::path::Path;

pub fn check(arguments: &Check) -> Result<(), Problems> {
    let opened =
        arguments.layers.over(&arguments.game).map_err(Problems::from).and_then(|layers| {
            with_progress(|progress| internal::open_layered(&arguments.game, &layers, progress))
        });
    let opened = opened.and_then(|opened| {
        let content = internal::content(&opened.game);
        let named = arguments
            .quality
            .iter()
            .map(|it| quality(content, it))
            .collect::<Result<Vec<_>, _>>()?;
        let own = named.is_empty().then_some(content.setting.only().quality);
        let over = named.into_iter().chain(own).flat_map(|it| opened.over_budget(it));
        Ok(Problems::from_iter(opened.game.warnings().iter().cloned().chain(over)))
    });
    let (Ok(problems) | Err(problems)) = &opened;
    if arguments.json {
        say(format_args!("{:#}", problems.iter().map(to_json).collect::<Value>()))?;
    } else {
        sum_up(&arguments.game, problems)?;
    }
    // The problems have been told already.
    opened.map(drop).map_err(|_| Problems::default())
}

pub fn quality(content: &Content, key: &str) -> Result<Id<Quality>, Problem> {
    content.qualities.find(key).ok_or_else(|| {
        let known = Vec::from_iter(content.qualities.keys());
        Problem::new(Code::UnknownKey, format!("the game has no quality {key:?}"))
            .table("db_quality")
            .help(format!("its qualities are {}", known.join(", ")))
    })
}

/// Tells the problems, and how many they are.
pub fn sum_up(path: &Path, problems: &[Problem]) -> Result<(), Problem> {
    tell(problems);
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let (errors, warnings) =
        (counted(errors, "error"), counted(problems.len() - errors, "warning"));
    say(format_args!("{}: {errors}, {warnings}", path.display()))
}

pub fn to_json(problem: &Problem) -> Value {
    json!({
        "severity": problem.severity.name(),
        "code": problem.code.name(),
        "message": problem.message,
        "file": problem.place.file,
        "sheet": problem.place.sheet.as_ref().or(problem.place.table.as_ref()),
        "row": problem.place.row,
        "column": problem.place.column,
        "cell": problem.place.cell_name(),
        "table": problem.place.table,
        "repeats": problem.place.repeats,
        "key": problem.place.key,
        "help": problem.help,
    })
}

pub fn build(arguments: &Build) -> Result<(), Problems> {
    spare_sources("pack", &arguments.output)?;
    let opened = open(&arguments.game)?;
    let bytes = with_progress(|progress| {
        progress(format_args!("writing {}", arguments.output.display()));
        opened.into_pack()?.save(&arguments.output)
    })?;
    Ok(say(format_args!("wrote {} ({} KiB)", arguments.output.display(), bytes.div_ceil(1024)))?)
}
