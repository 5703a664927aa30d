//! Describes one table from what SQLite knows of it and from its notes.

use super::outline::Note;
use super::{Declared, checks};
use crate::sqlite::{for_authored_sql, internal, message, to_cell};
use crate::tokens::tokenize;
use rowcast_tables::{
    Code, Column, Group, Kind, Problem, Problems, Scope, TableSchema, Type, Value, Writing,
};
use rusqlite::{Connection, Row};

const TYPE_ADJECTIVES: [&str; 6] = ["UNSIGNED", "SIGNED", "BIG", "PRECISION", "VARYING", "NATIVE"];
pub const MISTYPED: &str =
    "a type is INTEGER, REAL, TEXT or BLOB; look for a missing comma or a mistyped word after it";

/// The rows of a pragma about one table or index.
pub fn ask<T>(
    db: &Connection,
    sql: &str,
    name: &str,
    read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
) -> Result<Vec<T>, Problem> {
    db.prepare_cached(sql)
        .and_then(|mut query| query.query_map([name], read)?.collect())
        .map_err(internal)
}

struct Facts {
    name: String,
    declared_type: String,
    not_null: bool,
    default: Option<String>,
    /// Its place in the key, from 1; 0 if it has none.
    key_part: u32,
    generated: bool,
}

/// The table, without its references.
pub fn table(db: &Connection, declared: &Declared, group: Group) -> Result<TableSchema, Problems> {
    let Declared { name, note, .. } = declared;
    let sql = "SELECT name, type, \"notnull\", dflt_value, pk, hidden FROM pragma_table_xinfo(?)";
    let facts = ask(db, sql, name, |row| {
        let (name, declared_type, not_null, default, key_part, generated) = row.try_into()?;
        Ok(Facts { name, declared_type, not_null, default, key_part, generated })
    })?;

    let mut problems = Problems::default();
    let columns = facts.iter().filter_map(|facts| {
        problems.keep(column(db, facts, declared.column_note(&facts.name), note))
    });
    let mut columns: Vec<_> = columns.collect();
    let mut key: Vec<_> = (0..facts.len()).filter(|&column| facts[column].key_part > 0).collect();
    key.sort_by_key(|&column| facts[column].key_part);
    let keyless = key.is_empty();
    problems.keep(may_be_as_keyed(db, declared, group, keyless));
    if keyless {
        key.push(columns.len());
        columns.push(position_column(&facts, note));
    }
    let scope = problems.keep(scope(note, group));
    let uniques = problems.keep(uniques(db, declared, key));
    let (Some(scope), Some(uniques), false) = (scope, uniques, problems.has_errors()) else {
        return Err(problems);
    };

    let mut table = TableSchema {
        name: name.clone(),
        comment: note.comment.clone(),
        group,
        scope,
        single: note.has("single"),
        keyless,
        alias: note.value("from"),
        skipped: note.mark("skip").map(|mark| mark.values.clone()).unwrap_or_default(),
        columns,
        uniques,
        references: Vec::new(),
        checks: Vec::new(),
    };
    for expression in &declared.checks {
        checks::add(&mut table, &tokenize(expression));
    }
    for column in &table.columns {
        let note = declared.column_note(&column.name);
        if column.default != Value::Null {
            let refusal = column.admit(column.default.cell()).err();
            problems
                .extend(refusal.map(|it| {
                    note.problem(Code::Schema, format!("the default of {}", it.message))
                }));
        } else if column.is_required() && table.single && group == Group::Information {
            problems.push(note.problem(
                Code::Schema,
                format!("{} needs a default, as {name} is @single", column.name),
            ));
        }
    }
    if problems.has_errors() { Err(problems) } else { Ok(table) }
}

/// A key that was forgotten must not pass for a choice, so only a child table, a staging table or
/// one that is marked may go without.
fn may_be_as_keyed(
    db: &Connection,
    Declared { name, note, .. }: &Declared,
    group: Group,
    keyless: bool,
) -> Result<(), Problem> {
    let is_marked = note.has("keyless");
    if !keyless {
        let problem =
            note.problem(Code::Schema, format!("{name} has a primary key and is @keyless"));
        return if is_marked { Err(problem.help("drop one of the two")) } else { Ok(()) };
    }
    let is_child =
        !ask(db, "SELECT 1 FROM pragma_foreign_key_list(?)", name, |_| Ok(()))?.is_empty();
    if group.is_authored() && (is_marked || is_child || group == Group::Staging) {
        return Ok(());
    }
    let help = "mark the column or columns that tell its rows apart as the PRIMARY KEY";
    let or = if group.is_authored() { ", or write @keyless in its comment" } else { "" };
    Err(note
        .problem(Code::Schema, format!("{name} has no primary key"))
        .help(format!("{help}{or}")))
}

fn position_column(facts: &[Facts], table: &Note) -> Column {
    let mut name = String::from("position");
    while facts.iter().any(|it| it.name.eq_ignore_ascii_case(&name)) {
        name.insert_str(0, "row_");
    }
    Column { origin: (table.file.clone(), table.line), ..Column::plain(&name, Type::Integer) }
}

fn scope(note: &Note, group: Group) -> Result<Scope, Problem> {
    let Some(word) = note.value("scope").map(|word| word.to_lowercase()) else {
        return Ok(Scope::Shared);
    };
    match Scope::ALL.into_iter().find(|scope| scope.name() == word) {
        Some(_) if group != Group::Information => {
            Err(note.problem(Code::GroupRule, "only an INFORMATION table has a scope"))
        }
        Some(scope) => Ok(scope),
        None => Err(note
            .problem(Code::Schema, format!("there is no scope {word:?}"))
            .help("use shared, owner, server or local")),
    }
}

fn column(db: &Connection, facts: &Facts, note: &Note, table: &Note) -> Result<Column, Problem> {
    let refuse = |why: &str| {
        note.problem(Code::Schema, format!("the column {} {why}", facts.name)).column(&facts.name)
    };
    if facts.generated {
        return Err(refuse("is generated, which Rowcast cannot hold"));
    }
    let declared = facts.declared_type.to_uppercase();
    // SQLite takes any words for a type, and with them a mistyped constraint or the next column.
    let words = declared.split('(').next().unwrap_or_default().split_whitespace();
    if words.filter(|word| !TYPE_ADJECTIVES.contains(word)).count() > 1 {
        let written = facts.declared_type.split_whitespace().collect::<Vec<_>>().join(" ");
        return Err(refuse(&format!("has the type {written:?}")).help(MISTYPED));
    }
    let says = |words: &[&str]| words.iter().any(|word| declared.contains(word));
    let ty = match () {
        () if says(&["INT", "BOOL"]) => Type::Integer,
        () if says(&["TEXT", "CHAR", "CLOB", "DATE", "TIME"]) => Type::Text,
        () if says(&["REAL", "FLOA", "DOUB", "DECIMAL", "NUMERIC"]) => Type::Real,
        () if says(&["BLOB"]) => Type::Blob,
        () => {
            return Err(
                refuse("has no definite type").help("declare it INTEGER, REAL, TEXT or BLOB")
            );
        }
    };
    let (kind, needs) = match () {
        () if note.has("flag") || says(&["BOOL"]) => (Kind::Flag, Type::Integer),
        () if note.has("colour") => (Kind::Colour, Type::Text),
        () if note.has("list") => (Kind::List, Type::Text),
        () if note.has("file") => (Kind::File, Type::Text),
        () if note.has("date") || says(&["DATE", "TIME"]) => (Kind::Date, Type::Text),
        () if note.has("clip") || note.has("language") => (Kind::Plain, Type::Text),
        () => (Kind::Plain, ty),
    };
    let separator = note.value("list").map(|text| text.parse::<char>()).transpose();
    let separator =
        separator.map_err(|_| refuse("has a list parted by more than one character"))?;
    let empty_words = [note, table].into_iter().filter_map(|it| it.mark("empty"));
    let writing = Writing {
        alias: note.value("from"),
        empty_words: empty_words.flat_map(|mark| mark.values.clone()).collect(),
        separator,
    };
    if ty != needs {
        return Err(refuse(&format!("must be {} to carry its mark", needs.sql())));
    }
    let default = match &facts.default {
        Some(sql) => evaluate(db, sql).map_err(|why| {
            refuse(&format!("has a default that is no constant: {why}"))
                .help("write text in single quotes")
        })?,
        None => Value::Null,
    };
    let default = match (default, ty) {
        (Value::Integer(integer), Type::Real) => Value::Real(integer as f64),
        (Value::Real(real), Type::Real) => Value::Real(real + 0.0),
        (Value::Real(real), Type::Integer) if real == real as i64 as f64 => {
            Value::Integer(real as i64)
        }
        (Value::Text(text), _) if kind == Kind::Colour => text.to_lowercase().as_str().into(),
        (default, _) => default,
    };
    Ok(Column {
        comment: note.comment.clone(),
        kind,
        nullable: !facts.not_null && facts.key_part == 0,
        default,
        language: note.value("language"),
        writing,
        engine: note.engine,
        narrow: note.engine && !note.has("precise"),
        origin: (note.file.clone(), note.line),
        ..Column::plain(&facts.name, ty)
    })
}

fn evaluate(db: &Connection, sql: &str) -> Result<Value, String> {
    let read = |row: &Row<'_>| Ok(to_cell(row.get_ref(0)?).map(|cell| cell.to_value()));
    let value = if sql.contains('(') {
        // In a generated column SQLite refuses to read the clock or the time zone.
        for_authored_sql().and_then(|db| {
            db.execute(&format!("CREATE TABLE probe (given, value AS ({sql}))"), [])?;
            db.query_row("INSERT INTO probe VALUES (0) RETURNING value", [], read)
        })
    } else {
        db.prepare_cached(&format!("SELECT ({sql})"))
            .and_then(|mut query| query.query_row([], read))
    };
    value.map_err(|error| message(&error))?.map_err(|problem| problem.message)
}

fn uniques(
    db: &Connection,
    declared: &Declared,
    key: Vec<usize>,
) -> Result<Vec<Vec<usize>>, Problem> {
    let sql = "SELECT name, partial FROM pragma_index_list(?) WHERE \"unique\" ORDER BY seq DESC";
    let mut uniques = vec![key];
    for (index, partial) in ask(db, sql, &declared.name, |row| <(String, bool)>::try_from(row))? {
        let sql = "SELECT cid, upper(coll) = 'BINARY' FROM pragma_index_xinfo(?) WHERE key";
        let parts = ask(db, sql, &index, |row| <(i64, bool)>::try_from(row))?;
        if partial || parts.iter().any(|&(column, exact)| column < 0 || !exact) {
            let message = format!(
                "a key or UNIQUE of {} has a WHERE, an expression or a COLLATE",
                declared.name
            );
            return Err(declared
                .note
                .problem(Code::Schema, message)
                .help("keys are whole columns, compared exactly"));
        }
        let columns = parts.iter().map(|&(column, _)| column as usize).collect();
        if !uniques.contains(&columns) {
            uniques.push(columns);
        }
    }
    Ok(uniques)
}
