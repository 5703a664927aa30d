//! Runs a game's migrations on rows in transit. An SQL file gets them as a database in memory, with
//! the fixed tables that it names to read.

use crate::container::Shape;
use crate::pack::ddl::default_of;
use crate::sqlite::{cells, in_memory, insert_all, internal, message, quote, set_deadline};
use crate::tokens::{Token, stream};
use crate::{authored::why_refused, table_names_in};
use rowcast_tables::{
    Catalogue, Cell, Code, Column, Content, Group, Migration, Problem, Sheet, Tie, Transit, Type,
};
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Connection, Error, ErrorCode};
use std::time::Duration;

const LONGEST_TIME: Duration = Duration::from_secs(30);
/// Of 4 KiB each.
const MOST_PAGES: u32 = 1 << 18;
const LONGEST_VALUE: i32 = 16 << 20;

/// What to make of a statement about an INFORMATION table that neither the rows nor the game has.
#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// It is passed over: the table came and went after the save was made.
    AnySave,
    /// It is an error: the rows are of the version that the migration was written for.
    LastVersion,
}

pub fn migrate(
    transit: &mut Transit,
    content: &Content,
    migrations: &[Migration],
    strictness: Strictness,
) -> Result<(), Problem> {
    migrations.iter().try_for_each(|migration| {
        let Some(sql) = &migration.sql else {
            transit.rename(content, &migration.name, &migration.renames);
            return Ok(());
        };
        run(transit, content, sql, strictness).map_err(|it| it.file(migration.path()))
    })
}

fn run(
    transit: &mut Transit,
    content: &Content,
    sql: &str,
    strictness: Strictness,
) -> Result<(), Problem> {
    let mut db = lay_out(transit, content, sql).map_err(internal)?;
    let mut tokens = stream(sql);
    while let Some(first) = tokens.find(|it| !it.is(";")) {
        let rest = tokens.by_ref().take_while(|it| !it.is(";"));
        let statement: Vec<_> = std::iter::once(first).chain(rest).collect();
        statement.iter().try_for_each(|it| it.refuse_unclosed(Code::Migration))?;
        let (first, last) = (&statement[0], &statement[statement.len() - 1]);
        // A client wraps what it writes in these.
        let is_wrapping = ["begin", "commit", "end"].iter().any(|it| first.is(it))
            && statement.len() <= 3
            || first.is("pragma") && statement.get(1).is_some_and(|it| it.is("foreign_keys"));
        if !is_wrapping {
            let text = &sql[first.offset..last.offset + last.text.len()];
            execute(&mut db, content.catalogue(), (text, &statement), strictness)
                .map_err(|error| failure(&error).line(first.line))?;
        }
    }
    read_back(&db, transit)
}

fn lay_out(transit: &Transit, content: &Content, sql: &str) -> rusqlite::Result<Connection> {
    let (mut db, catalogue) = (in_memory()?, content.catalogue());
    db.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_VALUE)?;
    db.pragma_update(None, "max_page_count", MOST_PAGES)?;
    db.pragma_update(None, "temp_store", "memory")?;
    for sheet in &transit.dump.sheets {
        create(&db, catalogue, sheet, &transit.ties)?;
    }
    let named = table_names_in(sql);
    for (id, table) in catalogue.fixed().filter(|it| named.contains(&it.1.name)) {
        let declaration = crate::pack::ddl::declaration(catalogue, table);
        db.execute(&format!("CREATE TABLE {declaration}"), [])?;
        let width = table.columns.len();
        let row = |row| (0..width).map(move |column| content.cell(id, row, column));
        insert_all(&db, &table.name, width, (0..content.row_count(id)).map(row))?;
    }
    set_deadline(&mut db, LONGEST_TIME)?;
    Ok(db)
}

fn has_type(cell: Cell<'_>, ty: Type) -> bool {
    matches!(
        (cell, ty),
        (Cell::Null, _)
            | (Cell::Integer(_), Type::Integer)
            | (Cell::Real(_), Type::Real)
            | (Cell::Text(_), Type::Text)
            | (Cell::Blob(_), Type::Blob)
    )
}

fn declared(column: &Column) -> String {
    format!(" {}{}", column.ty.sql(), default_of(column))
}

/// The table takes today's types, defaults and key as far as its rows fit them. Its ties become
/// references, so that SQLite carries them through each renaming.
fn create(
    db: &Connection,
    tables: &Catalogue,
    sheet: &Sheet,
    ties: &[Tie],
) -> rusqlite::Result<()> {
    let (schema, name) = (tables.named(&sheet.table), quote(&sheet.table));
    let list = |names: &[String]| names.iter().map(|it| quote(it)).collect::<Vec<_>>().join(", ");
    let ties = ties.iter().filter(|it| it.table == sheet.table && !it.columns.is_empty());
    let ties = ties.filter(|it| sheet.positions(&it.columns).is_some());
    let columns = sheet.columns.iter().enumerate().map(|(at, name)| {
        let today = schema.and_then(|it| Some(&it.columns[it.column(name)?]));
        let today = today.filter(|it| sheet.rows().all(|row| has_type(row[at].cell(), it.ty)));
        let ties = ties.clone().filter(|it| it.columns == [&**name]);
        let ties: String = ties.map(|it| format!(" REFERENCES {}", quote(&it.target))).collect();
        format!("{}{}{ties}", quote(name), today.map(declared).unwrap_or_default())
    });
    let composite = ties
        .clone()
        .filter(|it| it.columns.len() > 1)
        .map(|it| format!("FOREIGN KEY ({}) REFERENCES {}", list(&it.columns), quote(&it.target)));
    let parts: Vec<_> = columns.chain(composite).collect();
    db.execute(&format!("CREATE TABLE {name} ({})", parts.join(", ")), [])?;
    let rows = sheet.rows().map(|row| row.iter().map(|it| it.cell()));
    insert_all(db, &sheet.table, sheet.columns.len(), rows)?;
    if let Some(key) = schema.map(|it| list(&it.names_of(it.key()))) {
        let index = quote(&format!("key of {}", sheet.table));
        db.execute(&format!("CREATE UNIQUE INDEX {index} ON {name} ({key})"), []).ok();
    }
    Ok(())
}

fn authorize(context: AuthContext<'_>) -> Authorization {
    let is_allowed = match context.action {
        AuthAction::Function { function_name } => why_refused(function_name).is_none(),
        AuthAction::Insert { table_name }
        | AuthAction::Update { table_name, .. }
        | AuthAction::Delete { table_name }
        | AuthAction::AlterTable { table_name, .. }
        | AuthAction::CreateTable { table_name }
        | AuthAction::CreateTempTable { table_name }
        | AuthAction::DropTable { table_name } => {
            Group::of(&table_name.to_lowercase()).is_none_or(|it| it == Group::Information)
        }
        // SQLite runs this one itself, on a table that gains a column with a rule.
        AuthAction::Pragma { pragma_name, .. } => pragma_name == "quick_check",
        AuthAction::Select
        | AuthAction::Recursive
        | AuthAction::Read { .. }
        | AuthAction::Reindex { .. }
        | AuthAction::CreateIndex { .. }
        | AuthAction::DropIndex { .. }
        | AuthAction::DropTempTable { .. } => true,
        _ => false,
    };
    if is_allowed { Authorization::Allow } else { Authorization::Deny }
}

/// A new table needs no migration, so a save may lack one that a statement names. It is made empty
/// if the statement adds to it or reads it, and otherwise there is nothing to do.
fn execute(
    db: &mut Connection,
    catalogue: &Catalogue,
    (text, tokens): (&str, &[Token<'_>]),
    strictness: Strictness,
) -> rusqlite::Result<()> {
    let mut mended = Vec::new();
    loop {
        db.authorizer(Some(authorize))?;
        let result = db.prepare(text).and_then(|mut statement| {
            let mut rows = statement.query([])?;
            while rows.next()?.is_some() {}
            Ok(())
        });
        db.authorizer(None::<fn(AuthContext<'_>) -> Authorization>)?;
        let Err(error) = result else {
            return Ok(());
        };
        let why = message(&error);
        if mended.contains(&why) {
            return Err(error);
        }
        let (is_alter, is_lenient) = (tokens[0].is("alter"), strictness == Strictness::AnySave);
        let lacking = why.strip_prefix("no such table: ").map(|it| it.trim_start_matches("main."));
        let lacking = lacking.map(str::to_lowercase).filter(|it| it.starts_with("info_"));
        match lacking.as_ref().map(|name| (name, catalogue.named(name))) {
            Some((_, Some(_))) if is_alter || tokens[0].is("drop") => return Ok(()),
            Some((name, schema)) if schema.is_some() || is_lenient => {
                let today = schema.map(|it| it.column_names().map(String::from).collect());
                let Some(columns) = listed_for(name, tokens).or(today) else {
                    return Ok(());
                };
                create(db, catalogue, &Sheet { table: name.clone(), columns, cells: vec![] }, &[])?
            }
            // The column came with a table that was made as it is today.
            _ if is_lenient
                && is_alter
                && tokens.get(2).is_some_and(|it| is_empty(db, &it.unquoted()))
                && !why.contains("syntax") =>
            {
                return Ok(());
            }
            _ if add_column(db, catalogue, text, &why) => {}
            _ if is_lenient && add_past_column(db, text, &why) => {}
            _ => return Err(error),
        }
        mended.push(why);
    }
}

fn is_empty(db: &Connection, table: &str) -> bool {
    let name = Some(table.to_lowercase()).filter(|it| it.starts_with("info_"));
    let sql = name.map(|it| format!("SELECT count(*) FROM {}", quote(&it)));
    sql.is_some_and(|sql| db.query_row(&sql, [], |row| row.get(0)) == Ok(0_i64))
}

/// The columns that an `INSERT` lists for this table.
fn listed_for(table: &str, tokens: &[Token<'_>]) -> Option<Vec<String>> {
    let is_start = |it: &[Token<'_>]| {
        it[0].is("into") && it[1].unquoted().eq_ignore_ascii_case(table) && it[2].is("(")
    };
    let list = tokens[tokens.windows(3).position(is_start)? + 3..].iter();
    Some(list.take_while(|it| !it.is(")")).filter(|it| !it.is(",")).map(Token::unquoted).collect())
}

/// The column that SQLite misses, if that is `why` a statement failed.
fn missed_column(why: &str) -> Option<&str> {
    let name = why.strip_prefix("no such column: ").or(why.split(" has no column named ").nth(1));
    name?.split(" - ").next()?.rsplit('.').next().map(|it| it.trim_matches('"'))
}

/// Gives it to a table with no rows, which may have had it when the statement was written.
fn add_past_column(db: &Connection, statement: &str, why: &str) -> bool {
    let Some(column) = missed_column(why).map(quote) else {
        return false;
    };
    let tables = table_names_in(statement);
    let mut added = tables.iter().filter(|it| is_empty(db, it)).filter(|table| {
        db.execute(&format!("ALTER TABLE {} ADD COLUMN {column}", quote(table)), []).is_ok()
    });
    // An alias may stand for any of them, and a bare name must belong to one.
    if why.contains('.') { added.count() > 0 } else { added.next().is_some() }
}

/// Gives it to one of the statement's tables, if that has it today.
fn add_column(db: &Connection, catalogue: &Catalogue, statement: &str, why: &str) -> bool {
    let name = missed_column(why).unwrap_or_default();
    let tables = table_names_in(statement);
    tables.iter().filter_map(|it| catalogue.named(it)).any(|table| {
        table.column(name).is_some_and(|at| {
            let (name, column) = (quote(&table.name), &table.columns[at]);
            let column = format!("{}{}", quote(&column.name), declared(column));
            db.execute(&format!("ALTER TABLE {name} ADD COLUMN {column}"), []).is_ok()
        })
    })
}

fn failure(error: &Error) -> Problem {
    let text = message(error);
    let problem = |why: &str| Problem::new(Code::Migration, format!("the migration fails: {why}"));
    match error.sqlite_error_code() {
        Some(ErrorCode::OperationInterrupted) => {
            problem(&format!("it ran for over {} seconds", LONGEST_TIME.as_secs()))
        }
        Some(ErrorCode::AuthorizationForStatementDenied) => {
            problem("it may change only INFORMATION tables, and scratch tables with no prefix")
        }
        _ => problem(&text.chars().take(300).collect::<String>()),
    }
}

fn read_back(db: &Connection, transit: &mut Transit) -> Result<(), Problem> {
    (transit.dump.sheets, transit.ties) = Default::default();
    for shape in Shape::all_in(db).map_err(|it| failure(&it))? {
        let table = shape.name.to_lowercase();
        if Group::of(&table) != Some(Group::Information) {
            continue;
        }
        let mut select = shape.select(db).map_err(|it| failure(&it))?;
        let (mut rows, mut values) = (select.query([]).map_err(internal)?, Vec::new());
        while let Some(row) = rows.next().map_err(|it| failure(&it))? {
            values.extend(cells(row)?.into_iter().map(Cell::to_value));
        }
        let sql = "SELECT group_concat(\"from\", char(10) ORDER BY seq), lower(\"table\")
            FROM pragma_foreign_key_list(?) GROUP BY id";
        let tie = |row: &rusqlite::Row<'_>| {
            let columns = row.get::<_, String>(0)?.lines().map(String::from).collect();
            Ok(Tie { table: table.clone(), columns, target: row.get(1)? })
        };
        let ties: rusqlite::Result<Vec<_>> =
            db.prepare(sql).and_then(|mut it| it.query_map([&shape.name], tie)?.collect());
        let is_fixed = |it: &Tie| Group::of(&it.target).is_some_and(Group::is_fixed);
        transit.ties.extend(ties.map_err(internal)?.into_iter().filter(is_fixed));
        transit.dump.sheets.push(Sheet { table, columns: shape.columns, cells: values });
    }
    Ok(())
}
