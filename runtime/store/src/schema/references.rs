//! Resolves foreign keys, and holds tables to the rules of their groups.

use super::Declared;
use super::describe::ask;
use rowcast_tables::{
    Code, Group, Kind, Problem, Problems, Reference, Scope, TableId, TableSchema,
};
use rusqlite::Connection;

/// The references of `table`, in the order of its columns. Those that break a rule are reported and
/// left out.
pub fn resolve(
    db: &Connection,
    declared: &Declared<'_>,
    table: &TableSchema,
    all: &[TableSchema],
    problems: &mut Problems,
) -> Vec<Reference> {
    let sql = "SELECT id, lower(\"table\"), \"from\", \"to\" \
               FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq";
    let rows =
        ask(db, sql, &table.name, |row| <(i64, String, String, Option<String>)>::try_from(row));
    let rows = problems.keep(rows).unwrap_or_default();
    let mut references = Vec::new();
    for parts in rows.chunk_by(|a, b| a.0 == b.0) {
        let (_, target, first, _) = &parts[0];
        let pairs: Vec<_> =
            parts.iter().map(|(_, _, from, to)| (from.as_str(), to.as_deref())).collect();
        let reference = reference(table, &pairs, target, all);
        let place = declared.reference_note(first, target);
        references.extend(
            problems
                .keep(reference.map_err(|it| it.file(&place.file).row(place.line).column(first))),
        );
    }
    references.sort_by_key(|reference| reference.columns.iter().copied().min());
    references
}

fn position(table: &TableSchema, name: &str) -> Result<usize, Problem> {
    table.column_names().position(|column| column.eq_ignore_ascii_case(name)).ok_or_else(|| {
        Problem::new(Code::Schema, format!("{} has no column {name:?}", table.name))
            .suggest(name, table.column_names())
    })
}

fn reference(
    table: &TableSchema,
    pairs: &[(&str, Option<&str>)],
    target: &str,
    all: &[TableSchema],
) -> Result<Reference, Problem> {
    let id = all.iter().position(|other| other.name == target).ok_or_else(|| {
        Problem::new(
            Code::Schema,
            format!("{} refers to {target}, which does not exist", table.name),
        )
        .suggest(target, all.iter().map(|other| other.name.as_str()))
    })?;
    let target = &all[id];
    may_refer(table, target)?;

    let named = match pairs[0].1 {
        Some(_) => pairs
            .iter()
            .map(|(_, to)| position(target, to.unwrap_or_default()))
            .collect::<Result<_, _>>()?,
        None => target.key().to_vec(),
    };
    let matches = |unique: &Vec<usize>| {
        unique.len() == named.len() && unique.iter().all(|it| named.contains(it))
    };
    let unique =
        target.uniques.iter().position(matches).filter(|_| named.len() == pairs.len()).ok_or_else(
            || {
                let message = format!(
                    "a reference to {} must name its whole key, or a UNIQUE set of its columns",
                    target.name
                );
                Problem::new(Code::Schema, message)
            },
        )?;

    let mut columns = Vec::new();
    for &to in &target.uniques[unique] {
        let from =
            position(table, pairs[named.iter().position(|&it| it == to).unwrap_or_default()].0)?;
        let (own, other) = (&table.columns[from], &target.columns[to]);
        if own.ty != other.ty {
            let (ours, theirs) = (own.ty.sql(), other.ty.sql());
            let message = format!(
                "{} is {ours}, but refers to {}.{}, which is {theirs}",
                own.name, target.name, other.name
            );
            return Err(Problem::new(Code::Schema, message));
        }
        columns.push(from);
    }
    Ok(Reference { columns, target: TableId(id), unique })
}

fn may_refer(table: &TableSchema, target: &TableSchema) -> Result<(), Problem> {
    let refusal = |from: &str, to: &str| {
        Problem::new(
            Code::GroupRule,
            format!("{} ({from}) may not refer to {} ({to})", table.name, target.name),
        )
    };
    if !table.group.may_refer_to(target.group) {
        let allowed: Vec<_> = Group::ALL
            .into_iter()
            .filter(|&it| table.group.may_refer_to(it))
            .map(Group::name)
            .collect();
        let help = format!(
            "{} tables refer only to {}; turn the reference round",
            table.group.name(),
            allowed.join(", ")
        );
        return Err(refusal(table.group.name(), target.group.name()).help(help));
    }
    if target.scope == Scope::Local && table.scope != Scope::Local {
        return Err(refusal(table.scope.name(), "local").help("a save holds no local rows"));
    }
    Ok(())
}

/// The rules that need no other table, once the references are known.
pub fn check_marks(
    declared: &Declared<'_>,
    table: &TableSchema,
    has_owner: bool,
    problems: &mut Problems,
) {
    if table.scope == Scope::Owner && !has_owner {
        let message =
            format!("{} has the scope owner, but no column that refers to info_player", table.name);
        problems.push(declared.note.problem(Code::GroupRule, message));
    }
    for column in table
        .columns
        .iter()
        .filter(|column| column.kind == Kind::File && table.group != Group::Media)
    {
        let message = format!("{} names a file, which only a MEDIA table may", column.name);
        problems.push(
            declared
                .column_note(&column.name)
                .problem(Code::GroupRule, message)
                .column(&column.name),
        );
    }
}
