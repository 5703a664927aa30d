//! Runs one statement of a migration, on a save that may be older than the tables that it names.

use super::Strictness;
use super::tables::{create, declared};
use crate::authored::why_refused;
use crate::sqlite::{message, quote};
use crate::table_names_in;
use crate::tokens::Token;
use rowcast_tables::{Catalogue, Group, Sheet};
use rusqlite::Connection;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};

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
pub fn execute(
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
