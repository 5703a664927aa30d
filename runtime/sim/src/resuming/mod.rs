//! Makes a world that was saved with other content fit the present one, and tells what that took.
//! What still fits is left exactly as it was.

mod freeing;
mod limits;

use crate::rules::Rules;
use crate::space::Space;
use crate::{Done, levels};
use rowcast_tables::{Code, InfoTables, Problem};

pub fn fit(rules: &Rules, info: &mut InfoTables) -> Done<Vec<Problem>> {
    let mut notes = Vec::new();
    if let Some(level) = info.progress.next_level.filter(|_| info.progress.level.is_none()) {
        levels::change(rules, &mut Space::new(rules, info), info)?;
        let what = format!("the level is gone, so play goes on in {:?}", rules.levels.key(level));
        notes.push(Problem::new(Code::Adjusted, what).warning());
    }
    limits::clamp(rules, info, &mut notes)?;
    recount_runs(info)?;
    // Space holds only the active level, so each has its turn at being that.
    let active = info.progress.level;
    for level in info.levels.iter().map(|it| it.level).collect::<Vec<_>>() {
        info.progress.edit(|it| it.level = Some(level))?;
        freeing::free_all(rules, info, &mut notes)?;
    }
    info.progress.edit(|it| it.level = active).map(|()| notes)
}

/// A run whose step is gone has gone too, and its action must not wait for it.
pub fn recount_runs(info: &mut InfoTables) -> Done {
    let InfoTables { actions, runs, .. } = info;
    actions.edit_each(
        |it| it.running > 0,
        |it| it.running = runs.iter().filter(|run| run.action == it.action).count() as i64,
    )
}

fn note(table: &str, key: impl ToString, what: String) -> Problem {
    Problem::new(Code::Adjusted, what).table(table).key(key.to_string()).warning()
}
