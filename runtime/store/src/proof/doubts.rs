//! What may be a slip, and cannot be proved one.

use rowcast_tables::{Code, Content, Problem, Value};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// `gone` has each key that has been lost, with its table.
pub fn scripts(new: &Content, gone: &BTreeMap<String, &str>) -> Vec<Problem> {
    let mut all = Vec::new();
    for (id, script) in new.scripts.iter().filter(|_| !gone.is_empty()) {
        for (line, text) in (1..).zip(script.source.lines()) {
            let quoted = text.split(['"', '\'']).skip(1).step_by(2);
            let paths = text.split(|it: char| !it.is_alphanumeric() && !"_.".contains(it));
            let fields = paths.filter_map(|path| {
                let (table, rest) = path.split_once('.')?;
                rest.split('.').next().filter(|key| gone.get(*key) == Some(&table))
            });
            for (key, table) in quoted.chain(fields).filter_map(|it| gone.get_key_value(it)) {
                let message = format!("the script has {key:?}, which was a key of {table}");
                let problem = Problem::new(Code::StrandsSaves, message).file(new.scripts.key(id));
                all.push(
                    problem
                        .line(line)
                        .help("no migration renames what is inside a script")
                        .warning(),
                );
            }
        }
    }
    all
}

/// The new rules whose old key no base has, and no earlier rule gives.
pub fn idle_rules(olds: &[Arc<Content>], new: &Content) -> Vec<Problem> {
    let (migrations, mut given, mut all) = (new.migration_list(), HashSet::new(), Vec::new());
    for migration in &migrations {
        let is_new = olds.iter().all(|it| it.migrations.find(&migration.name).is_none());
        let rules = migration.renames.rules();
        for &(table, key, _) in
            rules.iter().filter(|it| is_new && !given.contains(&(it.0, Some(it.1))))
        {
            let find = |old: &Content| {
                let id = old.catalogue().find(table).ok()?;
                old.find(
                    id,
                    &Vec::from_iter(old.catalogue()[id].key_from(key)?.iter().map(Value::cell)),
                )
            };
            if olds.iter().all(|it| find(it).is_none()) {
                let message = format!("a rule is for {table} {key:?}, which no base has");
                let problem = Problem::new(Code::Migration, message).file(migration.path());
                all.push(
                    problem.help("if that is a slip, mend it before the patch ships").warning(),
                );
            }
        }
        given.extend(rules.into_iter().map(|it| (it.0, it.2)));
    }
    all
}
