//! Gives SQLite's complaints the codes and the mends that a sheet would have had. SQLite tells them
//! apart only in words; one that is not known here keeps its own.

use rowcast_store::Statement;
use rowcast_tables::{Catalogue, Code, Problem, TableSchema};

/// `table` is the one that the statement writes.
pub fn explained(
    mut problem: Problem,
    statement: &Statement<'_>,
    table: &TableSchema,
    catalogue: &Catalogue,
) -> Problem {
    let text = problem.message.clone();
    let named =
        || catalogue.authored().map(|(_, it)| it).filter(|it| statement.names.contains(&it.name));
    let column =
        text.strip_prefix("no such column: ").or(text.split(" has no column named ").nth(1));
    if let Some(name) = column {
        let name = name.split('"').nth(1).or(name.rsplit('.').next()).unwrap_or(name);
        let columns = table.column_names().chain(named().flat_map(TableSchema::column_names));
        problem.code = Code::UnknownColumn;
        problem =
            match named().any(|it| it.keyless && it.column(name) == Some(it.columns.len() - 1)) {
                true => problem
                    .help(format!("the build numbers {name} after all SQL; rowid has the order")),
                false => problem
                    .help("write text in single quotes")
                    .suggest(name, columns.filter(|&it| it != name)),
            };
        problem = problem.column(name);
    } else if let Some(name) = text.strip_prefix("no such table: ") {
        problem.code = Code::UnknownTable;
        problem = match catalogue.find(&name.to_lowercase()) {
            Ok(_) => problem.help("a build has only MEDIA, DB, INIT and staging tables"),
            Err(unknown) => unknown.line(problem.place.row.unwrap_or(statement.line)),
        };
    } else if text.ends_with("syntax error") {
        problem = problem.help("look just before it for a missing comma, quote, bracket or ;");
    } else if text.starts_with("UNIQUE constraint") {
        problem.code = Code::DuplicateKey;
    }
    problem.table(&table.name)
}
