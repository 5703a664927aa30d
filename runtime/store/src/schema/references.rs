//! Resolves foreign keys, and holds tables to the rules of their groups.

use super::Declared;
use super::describe::ask;
use rowcast_tables::{
    Code, Group, Kind, OnDelete, Problem, Problems, Reference, Scope, TableId, TableSchema,
};
use rusqlite::Connection;

/// The references of `table`, in the order of its columns. Those that break a rule are reported and
/// left out.
pub fn resolve(
    db: &Connection,
    declared: &Declared,
    table: &TableSchema,
    all: &[TableSchema],
    problems: &mut Problems,
) -> Vec<Reference> {
    let sql = "SELECT id, lower(\"table\"), \"from\", \"to\", on_delete \
               FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq";
    type Part = (i64, String, String, Option<String>, String);
    let rows = ask(db, sql, &table.name, |row| Part::try_from(row));
    let rows = problems.keep(rows).unwrap_or_default();
    let mut references = Vec::new();
    for parts in rows.chunk_by(|a, b| a.0 == b.0) {
        let (_, target, first, _, on_delete) = &parts[0];
        let on_delete = match on_delete.as_str() {
            "CASCADE" => OnDelete::Cascade,
            "SET NULL" => OnDelete::SetNull,
            _ => OnDelete::Refuse,
        };
        let pairs: Vec<_> =
            parts.iter().map(|(_, _, from, to, _)| (from.as_str(), to.as_deref())).collect();
        let reference = reference(table, &pairs, target, on_delete, all);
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

fn target_named(table: &TableSchema, target: &str, all: &[TableSchema]) -> Result<usize, Problem> {
    all.iter().position(|other| other.name == target).ok_or_else(|| {
        Problem::new(
            Code::Schema,
            format!("{} refers to {target}, which does not exist", table.name),
        )
        .suggest(target, all.iter().map(|other| other.name.as_str()))
    })
}

fn reference(
    table: &TableSchema,
    pairs: &[(&str, Option<&str>)],
    target: &str,
    on_delete: OnDelete,
    all: &[TableSchema],
) -> Result<Reference, Problem> {
    let id = target_named(table, target, all)?;
    let target = &all[id];
    may_refer(table, target)?;
    if target.keyless && pairs[0].1.is_none() {
        return Err(Problem::new(Code::Schema, format!("{} has no key to refer to", target.name))
            .help("give it a PRIMARY KEY"));
    }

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
    Ok(Reference { columns, target: TableId(id), unique, on_delete })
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

/// Completes `tables[position]` with what needs the references of all: the parent of a keyless
/// table, the table of a list's items, and the model of a clip.
pub fn link_marks(
    declared: &Declared,
    position: usize,
    tables: &mut [TableSchema],
    problems: &mut Problems,
) {
    for column in 0..tables[position].written_columns().len() {
        let table = &tables[position];
        let name = &table.columns[column].name;
        let note = declared.column_note(name);
        let at = |problem: Problem| problem.file(&note.file).row(note.line).column(name);
        let items = note.mark("list").and_then(|mark| mark.of.as_deref());
        let items = items.and_then(|of| problems.keep(items_table(table, of, tables).map_err(at)));
        let clip_of = note.mark("clip").and_then(|mark| {
            problems.keep(model_column(table, mark.of.as_deref(), tables).map_err(at))
        });
        let column = &mut tables[position].columns[column];
        (column.items, column.clip_of) = (items, clip_of);
    }
    let table = &mut tables[position];
    let is_parent = |it: &&Reference| {
        it.target.0 != position && it.columns.iter().all(|&column| !table.columns[column].nullable)
    };
    // SQL sees a staging table's rows in the order of its sheet.
    if let Some(parent) = table.references.iter().find(is_parent)
        && table.keyless
        && table.group != Group::Staging
    {
        table.uniques[0].splice(..0, parent.columns.clone());
    }
}

fn items_table(table: &TableSchema, of: &str, all: &[TableSchema]) -> Result<TableId, Problem> {
    let id = target_named(table, &of.to_lowercase(), all)?;
    may_refer(table, &all[id])?;
    let why = match &all[id] {
        _ if !table.group.is_authored() => "only a fixed table's lists are checked".into(),
        target if target.keyless || target.key().len() > 1 => {
            format!("the key of {} is not one column", target.name)
        }
        _ => return Ok(TableId(id)),
    };
    Err(Problem::new(Code::Schema, format!("the column cannot be a list of {of}: {why}")))
}

/// The column whose model has the clip: the one that is named, or else the only one that could be.
fn model_column(
    table: &TableSchema,
    of: Option<&str>,
    all: &[TableSchema],
) -> Result<usize, Problem> {
    let to_models = |it: &&Reference| all[it.target.0].name == "media_model" && it.unique == 0;
    let mut columns: Vec<_> =
        table.references.iter().filter(to_models).map(|it| it.columns[0]).collect();
    if table.name == "media_model" && of.is_none() {
        columns = table.key().to_vec();
    }
    columns.retain(|&it| of.is_none_or(|name| table.columns[it].name.eq_ignore_ascii_case(name)));
    match columns[..] {
        [column] => Ok(column),
        _ => Err(Problem::new(Code::Schema, "it is not clear which model has the clip")
            .help("write @clip of COLUMN, naming a column that refers to media_model")),
    }
}

/// The rules that need no other table, once the references are known.
pub fn check_marks(
    declared: &Declared,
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
