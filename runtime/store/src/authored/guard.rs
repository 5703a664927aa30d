//! Watches an author's statement: what it may do, for how long, and which rows it touches.

use crate::sqlite::UNREPEATABLE;
use rowcast_tables::{Code, Problem};
use rusqlite::Connection;
use rusqlite::hooks::{Action, AuthAction, AuthContext, Authorization};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub const LONGEST_TIME: Duration = Duration::from_secs(10);
const MOST_WRITES: usize = 10_000_000;
const STEPS_BETWEEN_LOOKS: i32 = 200;

/// Each can be given `'now'` or `'localtime'`, and not only as a literal.
const CLOCK: [&str; 7] =
    ["date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff"];
const OUTSIDE: [&str; 4] =
    ["load_extension", "fts3_tokenizer", "sqlite_version", "sqlite_source_id"];

/// Why a game's SQL may not call this function, if it may not.
pub fn why_refused(function: &str) -> Option<&'static str> {
    let kinds = [
        (&CLOCK[..], "can read the clock, and a build must be repeatable"),
        (UNREPEATABLE, "differs from run to run, and a build must be repeatable"),
        (&OUTSIDE, "reaches outside the game"),
    ];
    kinds.into_iter().find(|it| it.0.contains(&function)).map(|it| it.1)
}

/// What one statement has done so far.
pub struct Record {
    deadline: Instant,
    /// The rowid of each row that was written, and whether it is new.
    pub written: Vec<(i64, bool)>,
    pub deleted: Vec<i64>,
    /// The columns that it sets in rows that exist.
    pub set: Vec<String>,
    /// Why it was stopped.
    pub refusal: Option<Problem>,
}

/// Holds a record while an author's statement runs. At other times the SQL is ours.
#[derive(Clone, Default)]
pub struct Guard(Arc<Mutex<Option<Record>>>);

impl Guard {
    pub fn over(db: &mut Connection) -> rusqlite::Result<Guard> {
        let guard = Guard::default();
        let [asked, told, polled] = [(); 3].map(|()| guard.clone());
        db.authorizer(Some(move |context: AuthContext<'_>| {
            match asked.record().as_mut().map(|record| record.allows(&context.action)) {
                Some(false) => Authorization::Deny,
                // To a DELETE this means row by row, so that the hook hears of each.
                Some(true) if matches!(context.action, AuthAction::Delete { .. }) => {
                    Authorization::Ignore
                }
                _ => Authorization::Allow,
            }
        }))?;
        db.update_hook(Some(move |action, _: &str, _: &str, rowid| {
            match told.record().as_mut() {
                Some(record) if action == Action::SQLITE_DELETE => record.deleted.push(rowid),
                Some(record) => record.written.push((rowid, action == Action::SQLITE_INSERT)),
                None => {}
            }
        }))?;
        let stops = move || polled.record().as_mut().is_some_and(Record::is_over_limit);
        db.progress_handler(STEPS_BETWEEN_LOOKS, Some(stops))?;
        Ok(guard)
    }

    fn record(&self) -> MutexGuard<'_, Option<Record>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` under a new record.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> (T, Record) {
        let fresh = || Record {
            deadline: Instant::now() + LONGEST_TIME,
            written: Vec::new(),
            deleted: Vec::new(),
            set: Vec::new(),
            refusal: None,
        };
        *self.record() = Some(fresh());
        (work(), self.record().take().unwrap_or_else(fresh))
    }
}

impl Record {
    fn allows(&mut self, action: &AuthAction<'_>) -> bool {
        let why = match *action {
            AuthAction::Function { function_name } => match why_refused(function_name) {
                Some(why) => format!("{function_name}() {why}"),
                None => return true,
            },
            AuthAction::Update { column_name: "ROWID", .. } => "a rowid cannot be set".into(),
            // SQLite asks this as it sets up a table-valued function such as `json_each`.
            AuthAction::Update { table_name: "sqlite_master", .. } => return true,
            AuthAction::Update { column_name, .. } => {
                self.set.push(column_name.into());
                return true;
            }
            AuthAction::Select
            | AuthAction::Recursive
            | AuthAction::Read { .. }
            | AuthAction::Insert { .. }
            | AuthAction::Delete { .. } => return true,
            _ => "a game's SQL may only read and write the game's tables".into(),
        };
        self.refusal.get_or_insert(Problem::new(Code::Sql, why));
        false
    }

    fn is_over_limit(&mut self) -> bool {
        if self.written.len() > MOST_WRITES {
            self.refusal = Some(over_limit(&format!("writes over {MOST_WRITES} rows")));
        } else if Instant::now() > self.deadline {
            self.refusal = Some(overdue());
        }
        self.refusal.is_some()
    }
}

pub fn overdue() -> Problem {
    over_limit(&format!("ran for over {} seconds", LONGEST_TIME.as_secs()))
}

fn over_limit(why: &str) -> Problem {
    Problem::new(Code::Limit, format!("the statement {why}"))
        .help("look for a recursion with no end, or a join with no ON")
}
