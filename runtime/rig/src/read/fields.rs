//! Reads the settings of one table of a tree. Each mistake is noted at its place and the reading
//! goes on, and whatever nobody has asked for is named at the end.

use super::Reading;
use super::files::beside;
use super::tree::{Entry, Kind};
use rowcast_tables::{Cell, Code, Problem, nearest};
use std::cell::RefCell;
use std::ops::RangeInclusive;

pub type Span = RangeInclusive<f32>;
type Key = &'static str;

pub const METRES: Span = -1e5..=1e5;
pub const LENGTH: Span = 1e-3..=1e5;
pub const DEGREES: Span = -720.0..=720.0;
pub const PIXELS: Span = 1.0..=16384.0;
pub const PART: Span = 0.0..=1.0;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub reading: &'a Reading,
    pub file: &'a str,
    /// Whether another program's users wrote it. What is unknown is then only a warning.
    pub is_foreign: bool,
}

pub struct Fields<'a> {
    pub source: Source<'a>,
    /// Such as `nodes[0].windows[1]`.
    path: String,
    line: Option<u32>,
    entries: &'a [(String, Entry)],
    asked: RefCell<Vec<Key>>,
}

fn span_in_words(span: &Span) -> String {
    format!("from {} to {}", span.start(), span.end())
}

fn number_in(entry: &Entry, span: &Span) -> Option<f32> {
    match entry.kind {
        Kind::Number(it) => Some(it as f32).filter(|it| span.contains(it)),
        _ => None,
    }
}

fn list_of<const N: usize, T>(entry: &Entry, read: impl Fn(&Entry) -> Option<T>) -> Option<[T; N]> {
    match &entry.kind {
        Kind::List(all) => all.iter().map(read).collect::<Option<Vec<_>>>()?.try_into().ok(),
        _ => None,
    }
}

impl<'a> Fields<'a> {
    pub fn new(source: Source<'a>, path: String, entry: &'a Entry) -> Option<Fields<'a>> {
        let Kind::Table(entries) = &entry.kind else {
            return None;
        };
        Some(Fields { source, path, line: entry.line, entries, asked: RefCell::default() })
    }

    fn find(&self, key: &str) -> Option<&'a Entry> {
        self.entries.iter().find(|it| it.0.eq_ignore_ascii_case(key)).map(|it| &it.1)
    }

    pub fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    fn path_of(&self, key: &str) -> String {
        [&*self.path, key].join(".").trim_matches('.').into()
    }

    /// About one setting, or with an empty key about the whole table.
    pub fn problem(&self, code: Code, key: &str, words: impl std::fmt::Display) -> Problem {
        let subject = Some(self.path_of(key)).filter(|it| !it.is_empty());
        let message = format!("{} {words}", subject.as_deref().unwrap_or("the rig"));
        let problem = Problem::new(code, message).file(self.source.file);
        match self.find(key).and_then(|it| it.line).or(self.line) {
            Some(line) => problem.line(line),
            None => problem,
        }
    }

    pub fn tell(&self, problem: Problem) {
        self.source.reading.tell(problem);
    }

    pub fn refuse<T>(&self, key: &str, words: impl std::fmt::Display) -> Option<T> {
        self.tell(self.problem(Code::Rig, key, words));
        None
    }

    /// Says that Rowcast lacks what a setting asks for, and what happens instead.
    pub fn lack(&self, key: &str, instead: &str) {
        let words = format!("is not supported: {instead}");
        self.tell(self.problem(Code::Unsupported, key, words).warning());
    }

    /// For settings that have no bearing on a picture.
    pub fn pass_over(&self, keys: &[Key]) {
        self.asked.borrow_mut().extend(keys);
    }

    /// It is a mistake if the setting is absent.
    pub fn need(&self, key: Key) -> Key {
        if !self.has(key) {
            self.refuse::<()>("", format_args!("needs `{key}`"));
        }
        key
    }

    fn get<T>(
        &self,
        key: Key,
        wanted: impl FnOnce() -> String,
        read: impl FnOnce(&'a Entry) -> Option<T>,
    ) -> Option<T> {
        self.pass_over(&[key]);
        read(self.find(key)?).or_else(|| self.refuse(key, format_args!("must be {}", wanted())))
    }

    pub fn flag(&self, key: Key) -> Option<bool> {
        let read = |it: &Entry| if let Kind::Flag(it) = it.kind { Some(it) } else { None };
        self.get(key, || "true or false".into(), read)
    }

    pub fn text(&self, key: Key) -> Option<&'a str> {
        let read = |it: &'a Entry| if let Kind::Text(it) = &it.kind { Some(&**it) } else { None };
        self.get(key, || "text in quotes".into(), read)
    }

    /// The same, or a number as it would be written.
    pub fn word(&self, key: Key) -> Option<String> {
        match self.find(key).map(|it| &it.kind) {
            Some(Kind::Number(it)) => self.get(key, String::new, |_| Some(it.to_string())),
            _ => self.text(key).map(|it| it.trim().into()),
        }
    }

    pub fn choice<T: Copy>(&self, key: Key, choices: &[(&str, T)]) -> Option<T> {
        let word = self.word(key)?;
        let found = choices.iter().find(|it| it.0.eq_ignore_ascii_case(&word)).map(|it| it.1);
        found.or_else(|| {
            let all: Vec<_> = choices.iter().map(|it| format!("{:?}", it.0)).collect();
            let word = Cell::Text(&word).quoted();
            self.refuse(key, format_args!("is {word}, and must be one of {}", all.join(", ")))
        })
    }

    pub fn number(&self, key: Key, span: Span) -> Option<f32> {
        self.get(key, || format!("a number {}", span_in_words(&span)), |it| number_in(it, &span))
    }

    pub fn numbers<const N: usize>(&self, key: Key, span: Span) -> Option<[f32; N]> {
        let wanted = || format!("a list of {N} numbers, each {}", span_in_words(&span));
        self.get(key, wanted, |it| list_of(it, |it| number_in(it, &span)))
    }

    pub fn is_list(&self, key: &str) -> bool {
        self.find(key).is_some_and(|it| matches!(it.kind, Kind::List(_)))
    }

    /// A list, or one number for all.
    pub fn spread<const N: usize>(&self, key: Key, span: Span) -> Option<[f32; N]> {
        if self.is_list(key) { self.numbers(key, span) } else { Some([self.number(key, span)?; N]) }
    }

    pub fn corners(&self, key: Key) -> Option<[[f32; 3]; 3]> {
        let wanted = || "three points [x, y, z]: lower left, upper left and upper right".into();
        self.get(key, wanted, |it| list_of(it, |it| list_of(it, |it| number_in(it, &METRES))))
    }

    pub fn table(&self, key: Key) -> Option<Fields<'a>> {
        let read = |it| Fields::new(self.source, self.path_of(key), it);
        self.get(key, || "one table of settings".into(), read)
    }

    /// A single table is a list of one.
    pub fn tables(&self, key: Key) -> Vec<Fields<'a>> {
        let read = |entry: &'a Entry| {
            let all =
                if let Kind::List(all) = &entry.kind { all } else { std::slice::from_ref(entry) };
            let path = |at| match self.source.is_foreign {
                true => format!("{}[{at}]", self.path_of(key)),
                false => self.path_of(key),
            };
            all.iter().enumerate().map(|(at, it)| Fields::new(self.source, path(at), it)).collect()
        };
        self.get(key, || "a list of tables".into(), read).unwrap_or_default()
    }

    /// What `read` makes of the name and the bytes of the file that a setting names.
    pub fn file<T>(
        &self,
        key: Key,
        read: impl FnOnce(&str, &[u8]) -> Result<T, Problem>,
    ) -> Option<T> {
        let name = beside(self.source.file, self.text(key)?);
        let bytes = self.source.reading.bytes(&name).map_err(|it| {
            self.tell(self.problem(it.code, key, format_args!("names {name}: {}", it.message)));
        });
        read(&name, &bytes.ok()?).map_err(|it| self.tell(it.file(&name))).ok()
    }

    /// For a table that has been refused, whose other settings would only add noise.
    pub fn give_up(&self) {
        self.asked.borrow_mut().push("");
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        let asked = self.asked.take();
        let is_asked =
            |key: &str| asked.iter().any(|it| it.is_empty() || it.eq_ignore_ascii_case(key));
        for (key, _) in self.entries.iter().filter(|it| !is_asked(&it.0)) {
            if self.source.is_foreign {
                self.lack(key, "it is left out");
                continue;
            }
            let mut known = asked.clone();
            known.sort_unstable();
            known.dedup();
            let help = match nearest(key, known.iter().copied()) {
                Some(it) => format!("did you mean `{it}`?"),
                None => format!("here there can be {}", known.join(", ")),
            };
            self.tell(self.problem(Code::Rig, key, "is not a setting here").help(help));
        }
    }
}
