//! Read-only SQL over a pack.

use super::{Pack, ddl};
use crate::sqlite::{cells, insert_all, internal, message, quote, set_deadline};
use rowcast_tables::{Catalogue, Cell, Code, Problem, Snapshot};
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::{Error, ErrorCode};
use std::time::Duration;

const LONGEST_TIME: Duration = Duration::from_secs(30);
const CACHE_KIB: i32 = 64 << 10;
const READING_PRAGMAS: [&str; 7] = [
    "table_list",
    "table_info",
    "table_xinfo",
    "index_list",
    "foreign_key_list",
    "foreign_key_check",
    "integrity_check",
];

impl Pack {
    /// Runs one statement, and gives `take` the names of its columns with each row; first with no
    /// row at all. The INFORMATION tables exist, and hold the rows of `saved`.
    pub fn query(
        &mut self,
        catalogue: &Catalogue,
        saved: Option<&Snapshot>,
        sql: &str,
        mut take: impl FnMut(&[String], Option<&[Cell<'_>]>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        self.prepare_for_reading(catalogue, saved).map_err(internal)?;
        let refusal = |error| explain(&error, catalogue);
        let mut statement = self.file.db.prepare(sql).map_err(refusal)?;
        let names: Vec<_> = statement.column_names().map(String::from).collect();
        if names.is_empty() || !statement.readonly() {
            return Err(read_only());
        }
        let mut rows = statement.query([]).map_err(refusal)?;
        let mut next = rows.next().map_err(refusal)?;
        take(&names, None)?;
        while let Some(row) = next {
            take(&names, Some(&cells(row)?))?;
            next = rows.next().map_err(refusal)?;
        }
        Ok(())
    }

    fn prepare_for_reading(
        &mut self,
        catalogue: &Catalogue,
        saved: Option<&Snapshot>,
    ) -> rusqlite::Result<()> {
        set_deadline(&mut self.file.db, LONGEST_TIME)?;
        self.file.db.authorizer(None::<fn(AuthContext<'_>) -> Authorization>)?;
        self.file.db.pragma_update(None, "query_only", false)?;
        // Loading leaves a cache that suits only a scan, and a join comes back to its pages.
        self.file.db.pragma_update(None, "cache_size", -CACHE_KIB)?;
        self.file.db.pragma_update(None, "temp_store", "memory")?;
        for (_, table) in catalogue.information() {
            let (name, declaration) = (quote(&table.name), ddl::declaration(catalogue, table));
            let sql =
                format!("CREATE TEMP TABLE IF NOT EXISTS {declaration}; DELETE FROM temp.{name}");
            self.file.db.execute_batch(&sql)?;
        }
        for (table, rows) in saved.into_iter().flat_map(Snapshot::tables) {
            insert_all(&self.file.db, &table.name, table.columns.len(), rows)?;
        }
        self.file.db.pragma_update(None, "query_only", true)?;
        self.file.db.authorizer(Some(|context: AuthContext<'_>| match context.action {
            AuthAction::Select
            | AuthAction::Read { .. }
            | AuthAction::Function { .. }
            | AuthAction::Recursive => Authorization::Allow,
            AuthAction::Pragma { pragma_name, .. }
                if READING_PRAGMAS.contains(&&*pragma_name.to_lowercase()) =>
            {
                Authorization::Allow
            }
            // SQLite asks this as it sets up a table-valued function such as `json_each`, and
            // writes nothing.
            AuthAction::Update { table_name: "sqlite_master", .. } => Authorization::Allow,
            _ => Authorization::Deny,
        }))
    }
}

fn read_only() -> Problem {
    Problem::new(Code::Query, "a query can only read")
        .help("give one SELECT; to change a game, edit its sheets")
}

fn explain(error: &Error, catalogue: &Catalogue) -> Problem {
    let text = message(error);
    let problem = Problem::new(Code::Query, &text);
    match error.sqlite_error_code() {
        Some(ErrorCode::OperationInterrupted) => Problem::new(
            Code::Limit,
            format!("the query ran for over {} seconds", LONGEST_TIME.as_secs()),
        ),
        Some(ErrorCode::AuthorizationForStatementDenied | ErrorCode::ReadOnly) => read_only(),
        _ if matches!(error, Error::MultipleStatement) => {
            Problem::new(Code::Query, "give one statement at a time")
        }
        _ => match text.split_once(": ") {
            Some(("no such table", name)) => {
                problem.suggest(name, catalogue.iter().map(|(_, table)| &*table.name))
            }
            Some(("no such column", name)) => {
                let name = name.split('"').nth(1).or(name.rsplit('.').next()).unwrap_or(name);
                problem.suggest(name, catalogue.iter().flat_map(|(_, table)| table.column_names()))
            }
            _ => problem,
        },
    }
}
