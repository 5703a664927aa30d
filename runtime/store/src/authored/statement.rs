//! Splits a file into statements, and notes what SQLite will not tell of each.

use crate::tokens::{Class, Token, append, stream};
use rowcast_tables::{Code, Group, Problem};
use std::collections::BTreeSet;
use std::ops::Range;

/// No statement's table and list of columns need more tokens than this.
const HEAD: usize = 4100;
/// Their time can grow with the product of their arguments' lengths.
const STALLING: [&str; 9] =
    ["instr", "replace", "like", "glob", "trim", "ltrim", "rtrim", "unhex", "json_patch"];

/// One `INSERT`, `UPDATE` or `DELETE`.
pub struct Statement<'a> {
    /// As the author wrote it, and as SQLite gets it. Offsets are the same in both.
    written: &'a str,
    pub(super) sql: String,
    /// Where it is in the text.
    pub span: Range<usize>,
    pub line: u32,
    /// The table that it writes, in lower case.
    pub table: String,
    /// Each of its words that could name a table, in lower case.
    pub names: BTreeSet<String>,
    /// Whether it adds rows.
    pub inserts: bool,
    /// The columns that an `INSERT` lists, if it does.
    pub columns: Option<Vec<String>>,
    /// The line of each row after `VALUES`.
    pub row_lines: Vec<u32>,
    /// Whether it says what to do with a key that exists.
    pub(super) settles_conflicts: bool,
    /// Whether it calls a function that SQLite cannot interrupt, and that can take very long.
    pub(super) may_stall: bool,
}

impl Statement<'_> {
    pub(super) fn offset_of(&self, name: &str) -> Option<usize> {
        stream(self.written)
            .find(|token| token.unquoted().eq_ignore_ascii_case(name))
            .map(|token| token.offset)
    }

    pub(super) fn line_at(&self, offset: usize) -> u32 {
        self.line + self.written.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32
    }
}

/// The name, in lower case, if the token could be that of a table.
fn table_name(token: &Token<'_>) -> Option<String> {
    const LONGEST: usize = 300;
    let may_be =
        token.class != Class::Number && token.text.len() < LONGEST && token.text.contains('_');
    may_be.then(|| token.unquoted().to_lowercase()).filter(|name| Group::of(name).is_some())
}

pub fn table_names_in(sql: &str) -> BTreeSet<String> {
    stream(sql).filter_map(|token| table_name(&token)).collect()
}

/// The statements that write, and an error for each other one that is more than a client's
/// wrapping. `sql` starts on `first_line` of its file.
pub fn statements(
    sql: &str,
    first_line: u32,
) -> impl Iterator<Item = Result<Statement<'_>, Problem>> {
    let mut tokens = stream(sql).map(move |it| Token { line: it.line + first_line - 1, ..it });
    std::iter::from_fn(move || {
        loop {
            let first = tokens.find(|token| !token.is(";"))?;
            let rest = tokens.by_ref().take_while(|token| !token.is(";"));
            if let Some(read) = read(sql, first, rest).transpose() {
                return Some(read);
            }
        }
    })
}

fn read<'a>(
    source: &'a str,
    first: Token<'a>,
    rest: impl Iterator<Item = Token<'a>>,
) -> Result<Option<Statement<'a>>, Problem> {
    let is_verb =
        |it: &Token<'_>| ["insert", "replace", "update", "delete"].iter().any(|verb| it.is(verb));
    let (mut sql, mut head, mut row_lines) = (String::new(), Vec::new(), Vec::new());
    let (mut depth, mut in_values, mut settles_conflicts) = (0, false, false);
    let (mut before, mut names, mut may_stall) = (first.clone(), BTreeSet::new(), false);
    for token in std::iter::once(first.clone()).chain(rest) {
        token.refuse_unclosed(Code::Sql)?;
        append(&mut sql, first.offset, &token);
        // Among values, text in quotes is no name.
        names.extend(table_name(&token).filter(|_| {
            token.class != Class::String || !(before.is("(") || before.is(",")) || !in_values
        }));
        may_stall |= matches!(token.class, Class::Word | Class::Name)
            && STALLING
                .iter()
                .any(|it| token.text.trim_matches(['"', '`', '[', ']']).eq_ignore_ascii_case(it));
        if depth == 0 {
            in_values |= token.is("values");
            settles_conflicts |= before.is("on") && token.is("conflict");
            if in_values && token.is("(") && (before.is("values") || before.is(",")) {
                row_lines.push(token.line);
            }
        }
        if head.len() < HEAD && !in_values && (!head.is_empty() || (depth == 0 && is_verb(&token)))
        {
            head.push(token.clone());
        }
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        before = token;
    }
    if head.is_empty() || !(is_verb(&first) || first.is("with")) {
        return refuse(&first, &sql, head.first()).map(|()| None);
    }
    let has_clause = head.get(1).is_some_and(|it| it.is("or"));
    let mut rest = head.get(if has_clause { 3 } else { 1 }..).unwrap_or_default();
    let mut skip = |matches: fn(&[Token<'_>]) -> bool, count: usize| {
        if rest.len() > count && matches(rest) {
            rest = &rest[count..];
        }
    };
    skip(|it| it[0].is("into") || it[0].is("from"), 1);
    skip(|it| it[1].is("."), 2);
    let table = rest.first().map(|name| name.unquoted().to_lowercase()).unwrap_or_default();
    let list = rest.iter().skip(if rest.get(1).is_some_and(|it| it.is("as")) { 3 } else { 1 });
    let columns = match list.clone().next() {
        Some(open) if open.is("(") => {
            let names = list.skip(1).take_while(|it| !it.is(")")).filter(|it| !it.is(","));
            Some(names.map(Token::unquoted).collect())
        }
        Some(word) if word.is("default") => Some(Vec::new()),
        _ => None,
    };
    // A dump of a database with AUTOINCREMENT sets its counters.
    if table == "sqlite_sequence" {
        return Ok(None);
    }
    Ok(Some(Statement {
        span: first.offset..first.offset + sql.len(),
        names,
        may_stall,
        written: &source[first.offset..][..sql.len()],
        settles_conflicts: settles_conflicts || has_clause || head[0].is("replace"),
        inserts: head[0].is("insert") || head[0].is("replace"),
        line: first.line,
        sql,
        table,
        columns,
        row_lines,
    }))
}

/// Lets pass only what a client wraps its statements in. `verb` is one that came later.
fn refuse(first: &Token<'_>, sql: &str, verb: Option<&Token<'_>>) -> Result<(), Problem> {
    let word = first.text.to_lowercase();
    let is_wrapping = matches!(&*word, "begin" | "commit" | "end")
        || (word == "pragma" && sql.to_lowercase().contains("foreign_keys"));
    let problem = |message: &str| Problem::new(Code::Sql, message).line(first.line);
    let only = problem("a game's SQL may hold only INSERT, UPDATE and DELETE");
    Err(match &*word {
        _ if is_wrapping && verb.is_none() => return Ok(()),
        _ if is_wrapping => problem("the statement runs into the next").help("end it with a ;"),
        "create" | "alter" | "drop" => {
            only.help("declare tables in schema/, and dump only rows (.dump --data-only)")
        }
        "select" | "with" => only.help("`rowcast query` runs a SELECT"),
        _ => only.suggest(&word, ["INSERT", "UPDATE", "DELETE"]),
    })
}
