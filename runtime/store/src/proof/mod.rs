//! Proves that no save of one version of a game is stranded by the next.

mod doubts;
mod keys;
mod samples;
mod tables;

use crate::tokens::stream;
use rowcast_tables::{Code, Content, Migration, Problem, Problems};
use std::collections::HashSet;
use std::sync::Arc;

/// What no comparison of tables can show.
pub const UNSEEN: &str = "keys that scripts name, keys that INFORMATION keeps in columns with no \
    REFERENCES, a row that keeps its key and changes its meaning, and what SQL migrations do with \
    values that only play gives or in saves older than the bases";

struct Proof<'a> {
    old: &'a Arc<Content>,
    new: &'a Arc<Content>,
    /// The new version's migrations: those that the old one has too, and then the rest.
    shipped: Vec<Migration>,
    pending: Vec<Migration>,
    problems: Problems,
}

/// Each error says what to add to `new`. With none, every save of any of `olds` loads whole.
pub fn prove(olds: &[Arc<Content>], new: &Arc<Content>) -> Problems {
    let mut all = Problems::default();
    for problem in
        olds.iter().flat_map(|old| prove_one(old, new)).chain(doubts::idle_rules(olds, new))
    {
        all.extend(Some(problem).filter(|it| !all.contains(it)));
    }
    all
}

fn prove_one(old: &Arc<Content>, new: &Arc<Content>) -> Problems {
    let [before, now] = [old, new].map(|it| it.game.keys().next().unwrap_or_default());
    if before != now {
        let message = format!("the games are not the same: their ids are {before:?} and {now:?}");
        return Problem::new(Code::WrongGame, message).help("saves go by the id: keep it").into();
    }
    let is_shipped = |it: &Migration| old.migrations.find(&it.name).is_some();
    let (shipped, pending) = new.migration_list().into_iter().partition(is_shipped);
    let mut proof = Proof { old, new, shipped, pending, problems: Problems::default() };
    proof.check_migrations();
    proof.check_what_shipped_sql_reads();
    proof.check_keys();
    proof.check_tables();
    let [before, now] = [old, new].map(|it| it.setting.only().tick_rate);
    if before != now {
        let message = format!(
            "tick_rate goes from {before} to {now}, which changes the waits that saves hold"
        );
        proof.problems.push(Problem::new(Code::StrandsSaves, message).warning());
    }
    proof.problems
}

impl Proof<'_> {
    fn refuse(&mut self, message: String, place: impl FnOnce(Problem) -> Problem) {
        self.problems.push(place(Problem::new(Code::StrandsSaves, message)));
    }

    fn version(&self) -> &str {
        &self.old.game.only().version
    }

    /// The path of a migration that would run after all others.
    fn next_file(&self, ending: &str) -> String {
        let names = self.old.migrations.keys().chain(self.new.migrations.keys());
        let last = names.filter_map(|it| it.get(..4)?.parse::<u32>().ok()).max().unwrap_or(0);
        format!("migrations/{:04}_{ending}", last + 1)
    }

    /// A player of the old version may still hold a save from before it.
    fn check_what_shipped_sql_reads(&mut self) {
        let (old, new) = (self.old.catalogue(), self.new.catalogue());
        for migration in self.shipped.clone() {
            let words = stream(migration.sql.as_deref().unwrap_or_default());
            let words: HashSet<_> = words.map(|it| it.unquoted().to_lowercase()).collect();
            for (_, table) in old.fixed().filter(|it| words.contains(&it.1.name)) {
                let is_gone =
                    |name: &&str| new.named(&table.name).is_none_or(|it| it.column(name).is_none());
                let mut read = table.column_names().filter(|it| words.contains(&it.to_lowercase()));
                if let Some(column) = read.find(is_gone) {
                    let message = format!(
                        "{} reads {column} of {}, which is gone",
                        migration.name, table.name
                    );
                    let help = "older saves have yet to go through it: keep the column";
                    self.refuse(message, |it| it.file(migration.path()).help(help));
                }
            }
        }
    }

    fn check_migrations(&mut self) {
        let (released, version) = (self.old.migration_list(), self.version().to_string());
        for migration in &released {
            let what = match self.shipped.iter().find(|it| it.name == migration.name) {
                Some(same) if same == migration => continue,
                Some(_) => "been edited",
                None => "gone",
            };
            let name = &migration.name;
            self.refuse(format!("{name} was shipped with {version}, and has {what}"), |it| {
                it.file(migration.path()).help(
                    "saves have been through it: put it back as `rowcast unpack` gives it, and \
                     make the change in a new migration",
                )
            });
        }
        let (last, next) = (released.last().map_or("", |it| &it.name), self.next_file("..."));
        for early in self.pending.clone().iter().filter(|it| *it.name < *last) {
            let message = format!(
                "{} is new, and sorts before {last}, which was shipped with {version}",
                early.name
            );
            self.refuse(message, |it| it.file(early.path()).help(format!("call it {next}")));
        }
    }
}
