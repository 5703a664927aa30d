//! What SQLite forgets of a statement: its lines, its comments with their marks, and its `CHECK`s.

use super::marks::{self, Mark};
use crate::tokens::{Class, Token, bracketed, split};
use rowcast_tables::{Code, Problem};

const CONSTRAINTS: [&str; 5] = ["constraint", "primary", "unique", "check", "foreign"];

/// Where a table or a column is declared, and what its comment says.
#[derive(Clone, Debug, Default)]
pub struct Note {
    pub file: String,
    pub line: u32,
    /// The comment without its marks.
    pub comment: String,
    pub marks: Vec<Mark>,
    pub engine: bool,
}

impl Note {
    pub fn problem(&self, code: Code, message: impl Into<String>) -> Problem {
        Problem::new(code, message).file(&self.file).row(self.line)
    }

    pub fn has(&self, mark: &str) -> bool {
        self.mark(mark).is_some()
    }

    pub fn mark(&self, name: &str) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.name == name)
    }

    /// The first value of a mark.
    pub fn value(&self, name: &str) -> Option<String> {
        self.mark(name)?.values.first().cloned()
    }

    /// The note of the declaration at `line`, whose comments are those of `tokens`.
    fn with<'t>(
        &self,
        line: u32,
        tokens: impl IntoIterator<Item = &'t Token<'t>>,
    ) -> Result<Note, Problem> {
        let mut note = Note { line, ..self.clone() };
        let comments: String = tokens.into_iter().map(|token| token.comment.as_str()).collect();
        (note.comment, note.marks) =
            marks::read(&comments).map_err(|problem| problem.file(&note.file).row(line))?;
        Ok(note)
    }
}

/// One statement that declares columns: a `CREATE TABLE`, or an `ALTER TABLE` that adds one.
pub struct Outline<'t> {
    pub table: String,
    /// Absent when the statement adds a column.
    pub note: Option<Note>,
    pub columns: Vec<(String, Note)>,
    /// The tokens of each `CHECK`'s expression.
    pub checks: Vec<&'t [Token<'t>]>,
    /// The lines of the table's own `FOREIGN KEY` clauses, with the names in each.
    pub foreign_keys: Vec<(u32, Vec<String>)>,
}

pub enum Statement<'t> {
    Columns(Outline<'t>),
    /// With the name of its table, if it is unique.
    Index(Option<String>),
    /// What a SQL client wraps a schema in.
    Wrapping,
}

/// Outlines a statement. `origin` gives the file.
pub fn outline<'t>(tokens: &'t [Token<'t>], origin: &Note) -> Result<Statement<'t>, Problem> {
    let after = |tokens: &'t [Token<'t>], words: &[&str]| {
        let matches = tokens.len() > words.len()
            && tokens.iter().zip(words).all(|(token, word)| token.is(word));
        matches.then(|| &tokens[words.len()..])
    };
    let line = tokens[0].line;
    tokens
        .iter()
        .try_for_each(|it| it.refuse_unclosed(Code::Schema))
        .map_err(|it| it.file(&origin.file))?;
    let refusal = || {
        let help =
            "a schema holds CREATE TABLE name (...), ALTER TABLE name ADD COLUMN and CREATE INDEX";
        Problem::new(Code::Schema, "a schema cannot hold this statement")
            .file(&origin.file)
            .row(line)
            .help(help)
    };
    let new = |name: &Token<'_>, note| Outline {
        table: name.unquoted().to_lowercase(),
        note,
        columns: Vec::new(),
        checks: Vec::new(),
        foreign_keys: Vec::new(),
    };

    if let Some(rest) = after(tokens, &["create", "table"]) {
        let rest = after(rest, &["if", "not", "exists"]).unwrap_or(rest);
        // SQLite lists this table of its own in a schema that has AUTOINCREMENT.
        if rest[0].unquoted() == "sqlite_sequence" {
            return Ok(Statement::Wrapping);
        }
        let body = bracketed(&rest[1..]).ok_or_else(refusal)?;
        let body_start = tokens.len() - rest.len() + 2;
        let outside = tokens[..body_start].iter().chain(&tokens[body_start + body.len()..]);
        let mut outline = new(&rest[0], Some(origin.with(line, outside)?));
        for part in split(body, ",") {
            outline.add(part, origin.with(part[0].line, part)?);
        }
        Ok(Statement::Columns(outline))
    } else if let Some(rest) = after(tokens, &["alter", "table"]) {
        let column = after(&rest[1..], &["add", "column"])
            .or(after(&rest[1..], &["add"]))
            .ok_or_else(refusal)?;
        let mut outline = new(&rest[0], None);
        outline.add(column, origin.with(line, tokens)?);
        if outline.columns.is_empty() { Err(refusal()) } else { Ok(Statement::Columns(outline)) }
    } else if after(tokens, &["create", "index"]).is_some() {
        Ok(Statement::Index(None))
    } else if let Some(rest) = after(tokens, &["create", "unique", "index"]) {
        let table = rest.iter().skip_while(|token| !token.is("on")).nth(1);
        Ok(Statement::Index(table.map(|name| name.unquoted().to_lowercase())))
    } else if [";", "begin", "commit", "pragma"].iter().any(|word| tokens[0].is(word)) {
        Ok(Statement::Wrapping)
    } else {
        Err(refusal())
    }
}

impl<'t> Outline<'t> {
    fn add(&mut self, part: &'t [Token<'t>], note: Note) {
        let checks = (0..part.len())
            .filter(|&at| part[at].is("check"))
            .filter_map(|at| bracketed(&part[at + 1..]));
        self.checks.extend(checks);
        if !CONSTRAINTS.iter().any(|word| part[0].is(word)) {
            self.columns.push((part[0].unquoted(), note));
        } else if part.iter().any(|token| token.is("foreign")) {
            let names =
                part.iter().filter(|token| matches!(token.class, Class::Word | Class::Name));
            self.foreign_keys
                .push((note.line, names.map(|token| token.unquoted().to_lowercase()).collect()));
        }
    }
}
