//! Judges whether a save belongs to some content, and brings its rows onto that.

use super::{Edition, Layer, Save, Strictness, migrate};
use crate::RowJudge;
use crate::format::steps_after;
use rowcast_tables::{
    Audience, Code, Content, Information, Migration, Problem, Problems, Scope, Transit,
};
use std::cmp::Ordering;
use std::sync::Arc;

pub struct Restored {
    pub info: Information,
    /// Whether the content is the very one that it was saved with.
    pub is_exact: bool,
    /// What has been changed on purpose, as warnings.
    pub notes: Vec<Problem>,
    /// What going on with these rows would lose. They are of use only if the player agrees.
    pub loss: Option<Problem>,
}

/// How `a` stands to `b`, if both start with numbers, as `v1.10.2-beta` does.
fn compare_versions(a: &str, b: &str) -> Option<Ordering> {
    let numbers = |version: &str| {
        let version = version.trim_start_matches(['v', 'V']).split(['-', '+', ' ']).next()?;
        let mut numbers: Vec<u64> =
            version.split('.').map(|it| it.parse().ok()).collect::<Option<_>>()?;
        while numbers.pop_if(|last| *last == 0).is_some() {}
        Some(numbers)
    };
    if a == b { Some(Ordering::Equal) } else { Some(numbers(a)?.cmp(&numbers(b)?)) }
}

pub fn is_later_version(a: &str, b: &str) -> bool {
    compare_versions(a, b) == Some(Ordering::Greater)
}

impl Layer {
    /// Whether the content has what this brought, be it as a layer or applied for good.
    fn is_in(&self, content: &Content, edition: &Edition) -> bool {
        let is_same =
            |it: &Layer| it.name == self.name || it.hash.is_some() && it.hash == self.hash;
        let is_reached = |version: &String| {
            compare_versions(&content.game.only().version, version).is_some_and(Ordering::is_ge)
        };
        edition.layers.iter().any(is_same)
            || self.hash.as_ref().is_some_and(|it| *it == edition.base)
            || self.hash == Some(content.hash().to_string())
            || self.version.as_ref().is_some_and(is_reached)
    }
}

impl Save {
    pub fn restore(&self, content: &Arc<Content>, edition: &Edition) -> Result<Restored, Problems> {
        let named = |problem: Problem| match problem.place.file {
            Some(_) => problem,
            None => problem.file(&self.file.name),
        };
        let id = content.game.keys().next().unwrap_or_default();
        if self.label.game != id {
            let message = format!("the save is of the game {:?}, not {id:?}", self.label.game);
            return Err(named(Problem::new(Code::WrongGame, message)).into());
        }
        let is_edited = self.is_edited()?;
        let mut restored =
            self.bring_onto(content, edition, is_edited).map_err(|mut problem| {
                if is_edited && problem.code != Code::DamagedSave {
                    problem.message.insert_str(0, "the save has been edited or damaged, and ");
                }
                named(problem)
            })?;
        if is_edited {
            let message = "the save has been edited or damaged, though all its rows are valid";
            restored.notes.insert(0, Problem::new(Code::EditedSave, message).warning());
        }
        restored.notes = restored.notes.into_iter().map(named).collect();
        Ok(Restored { loss: restored.loss.map(named), ..restored })
    }

    fn bring_onto(
        &self,
        content: &Arc<Content>,
        edition: &Edition,
        is_edited: bool,
    ) -> Result<Restored, Problem> {
        let steps = steps_after(&edition.steps, self.file.format);
        let is_exact = steps.is_empty() && self.label.game_hash == content.hash().to_string();
        let (mut transit, mut loss) = (self.rows()?, None);
        // The hash covers no column's name.
        if is_edited || is_exact {
            self.check_tables(&transit, content, is_exact)?;
        }
        if !is_exact {
            let (layers, mut missing) = (self.layers()?, self.layers()?);
            missing.retain(|it| !it.is_in(content, edition));
            let engines = steps.iter().map(|it| Migration {
                name: format!("format {}", it.format),
                sql: Some(it.save_sql.clone()),
                renames: Default::default(),
            });
            let pending: Vec<_> =
                engines.chain(self.pending(content, &layers, &missing)?).collect();
            migrate(&mut transit, content, &pending, Strictness::AnySave)?;
            loss = report_of(&missing, &transit.force_onto(content));
        }
        let info = Information::load(content.clone(), &transit.dump)?;
        if is_edited {
            check_rows(&info)?;
        }
        Ok(Restored { info, is_exact, notes: transit.notes, loss })
    }

    /// A table or a column that has gone missing would otherwise start afresh in silence.
    fn check_tables(&self, rows: &Transit, now: &Content, is_exact: bool) -> Result<(), Problem> {
        for (_, table) in now.catalogue().information() {
            let is_saved = Audience::Save.gets(table.scope);
            let Some(sheet) = rows.dump.sheet(&table.name) else {
                if is_saved && (is_exact || table.is_engines() && table.single) {
                    return Err(self.file.damaged(format!("it has no table {}", table.name)));
                }
                continue;
            };
            let lacking = table.column_names().find(|it| is_exact && sheet.column(it).is_none());
            if let Some(name) = lacking {
                return Err(self.file.damaged(format!("{} has no column {name}", table.name)));
            }
        }
        Ok(())
    }

    /// The migrations that it has yet to go through. It is an error if it is ahead of the content,
    /// unless a `missing` layer accounts for that.
    fn pending(
        &self,
        content: &Content,
        layers: &[Layer],
        missing: &[Layer],
    ) -> Result<Vec<Migration>, Problem> {
        let (mut applied, mut all) = (self.migrations()?, content.migration_list());
        // A mod's are for its own earlier saves, and the game may have taken one over.
        all.retain(|it| it.layer().is_none_or(|name| layers.iter().any(|it| it.name == name)));
        for name in &mut applied {
            let has = |name: &str| content.migrations.find(name).is_some();
            let layer =
                name.rsplit_once('/').filter(|it| missing.iter().all(|lost| lost.name != it.0));
            if let Some((_, bare)) = layer.filter(|it| !has(name) && has(it.1)) {
                *name = bare.into();
            }
        }
        let (theirs, ours) = (&self.label.version, &content.game.only().version);
        let is_unknown = |name: &&String| match name.rsplit_once('/') {
            Some((layer, _)) => !missing.iter().any(|it| it.name == layer),
            None => missing.iter().all(|it| it.hash.is_none()),
        } && all.iter().all(|it| it.name != **name);
        let is_newer =
            is_later_version(theirs, ours) && missing.iter().all(|it| it.version.is_none());
        let message = match applied.iter().find(is_unknown) {
            _ if is_newer => format!("the save is from version {theirs}, and the game is {ours}"),
            Some(name) => format!("the save has been through {name}, a migration that is not here"),
            None => {
                all.retain(|it| !applied.contains(&it.name));
                return Ok(all);
            }
        };
        Err(Problem::new(Code::NewerSave, message).help("update the game and its mods"))
    }
}

fn report_of(missing: &[Layer], lost: &[Problem]) -> Option<Problem> {
    let names: Vec<_> = missing.iter().map(|it| format!("{:?}", it.name)).collect();
    let mut message = match (&names[..], lost) {
        ([], []) => return None,
        ([], _) => "the save holds things that the game no longer has".into(),
        ([name], _) => format!("the save was made with {name}, which is missing"),
        _ => format!("the save was made with {}, which are missing", names.join(", ")),
    };
    message += match lost {
        [] => "; going on drops none of its rows",
        _ => "; going on means:",
    };
    lost.iter().for_each(|it| message += &format!("\n  - {}", it.message));
    Some(Problem::new(Code::WouldLose, message))
}

/// What only an edit can have got wrong, and loading does not look at.
fn check_rows(info: &Information) -> Result<(), Problem> {
    let content = info.content();
    if info.progress.level.or(info.progress.next_level).is_none() && !info.players.is_empty() {
        let problem = Problem::new(Code::MissingValue, "no level is active");
        return Err(problem.table("info_progress").column("level"));
    }
    let tables = content.catalogue().information();
    for (table, schema) in tables.filter(|it| !it.1.checks.is_empty() && it.1.scope != Scope::Local)
    {
        let judge = RowJudge::new(schema)?;
        for (row, check) in (0..info.row_count(table))
            .flat_map(|row| (0..schema.checks.len()).map(move |check| (row, check)))
        {
            if let Some(problem) = judge.judge(check, |column| info.read(table, row, column)) {
                let key = rowcast_tables::key_text(info.key_of(table, row));
                return Err(problem.table(&schema.name).key(key));
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_by_their_numbers() {
        assert_eq!(compare_versions("1.10", "v1.9.3"), Some(Ordering::Greater));
        assert_eq!(compare_versions("1.0.0-beta", "1"), Some(Ordering::Equal));
        assert_eq!(compare_versions("winter", "1.2"), None);
    }
}
