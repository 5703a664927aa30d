//! The user's options for one game, kept in a JSON file of theirs.

use crate::output::tell;
use rowcast::internal::user_root;
use rowcast::{Cell, Code, Problem};
use rowcast_store::write_file;
use rowcast_tables::formula::remoteness;
use rowcast_tables::rows::{BindingControl, Language, Rebinding, RebindingDevice};
use rowcast_tables::{Content, Id, Information, Kind, List, TableId};
use serde_json::{Map, Value, json};
use std::path::PathBuf;

const LARGEST: u64 = 1 << 20;

pub struct Options {
    path: PathBuf,
    /// What the file holds, even of what this version of the game does not know.
    kept: Map<String, Value>,
    /// The rows at the last look. Only what the user changes is written.
    seen: Map<String, Value>,
    /// Whether the file could not be read, and so must be set aside before it is written.
    is_damaged: bool,
}

/// The game's own folder within [`user_root`].
pub fn user_folder(platforms: Option<PathBuf>, content: &Content) -> Option<PathBuf> {
    Some(user_root(platforms)?.join(content.game.keys().next()?))
}

/// The game's language that is this one, or else a variety of it.
pub fn language_like(content: &Content, tag: &str) -> Option<Id<Language>> {
    let remoteness = |it| remoteness(content.languages.key(it), &tag.replace('_', "-"), "");
    let languages = content.languages.iter().map(|it| it.0);
    languages.filter(|&it| remoteness(it) <= 1).min_by_key(|&it| remoteness(it))
}

fn preferences(info: &Information) -> Option<TableId> {
    info.content().catalogue().find("info_preference").ok()
}

fn snapshot(info: &Information) -> Map<String, Value> {
    let (content, mut all) = (info.content(), Map::new());
    if let Some(table) = preferences(info) {
        for (at, column) in content.catalogue()[table].columns.iter().enumerate().skip(1) {
            let value = match info.read(table, 0, at) {
                Cell::Integer(flag) if column.kind == Kind::Flag => json!(flag != 0),
                Cell::Integer(number) => json!(number),
                Cell::Real(number) => json!(number),
                other => json!(other.as_text()),
            };
            all.insert(column.name.clone(), value);
        }
    }
    for device in RebindingDevice::ALL {
        let rows = info.rebindings.iter().filter(|it| it.device == *device);
        let rows = rows
            .map(|it| (content.input_actions.key(it.action).into(), it.controls.iter().collect()));
        all.insert(device.word().into(), Value::Object(rows.collect()));
    }
    all
}

fn bad(message: impl Into<String>) -> Problem {
    Problem::new(Code::Options, message).warning()
}

/// A name that the game does not know changes nothing.
fn apply(info: &mut Information, name: &str, value: &Value) -> Result<(), Problem> {
    let content = info.content().clone();
    if let Some(&device) = RebindingDevice::ALL.iter().find(|it| it.word() == name) {
        let actions = value.as_object().ok_or_else(|| bad("it must be an object"))?;
        let known = actions.iter().filter_map(|it| Some((content.input_actions.find(it.0)?, it)));
        return known
            .map(|(action, (key, controls))| {
                let is_control = |word: &&str| {
                    let mut all = BindingControl::ALL.iter();
                    all.any(|&it| it.word() == *word && rowcast_ui::device_of(it) == device)
                };
                let words = controls
                    .as_array()
                    .map(|it| it.iter().map(|it| it.as_str().filter(is_control)));
                let words: Option<Vec<_>> = words.and_then(Iterator::collect);
                let words =
                    words.ok_or_else(|| bad(format!("{key} needs a list of its controls")))?;
                let mut row = Rebinding::new(action, device);
                row.controls = List::new(&words.join(","));
                info.rebindings.put(row).map_err(|it| it.problem(content.catalogue()))
            })
            .fold(Ok(()), Result::and);
    }
    let found = preferences(info).and_then(|it| Some((it, content.catalogue()[it].column(name)?)));
    let Some((table, column)) = found.filter(|it| it.1 > 0) else {
        return Ok(());
    };
    let described = &content.catalogue()[table].columns[column];
    let cell = match value {
        Value::Null => Cell::Null,
        Value::Bool(flag) => Cell::Integer((*flag).into()),
        Value::String(text) => Cell::Text(text),
        other => described.cell_of(other.as_f64().ok_or_else(|| bad("it must be a single value"))?),
    };
    info.set_cell((table, 0, column), cell.to_value())
}

impl Options {
    /// Puts them into the rows, warning of any that do not fit. With no language among them, that
    /// of the machine is tried. None if the user has no folder for such files.
    pub fn load(info: &mut Information) -> Option<Options> {
        let content = info.content().clone();
        let path = user_folder(dirs::config_dir(), &content)?.join("options.json");
        let language = sys_locale::get_locales().find_map(|it| language_like(&content, &it));
        info.preference.edit(|it| it.language = language).ok()?;
        let read = match std::fs::metadata(&path) {
            Err(_) => Ok(Map::new()),
            Ok(found) if !found.is_file() || found.len() > LARGEST => {
                Err(bad("it is no file of options"))
            }
            Ok(_) => std::fs::read(&path).map_err(|it| bad(it.to_string())).and_then(|bytes| {
                let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
                serde_json::from_slice(bytes)
                    .map_err(|it| bad(it.to_string()).line(it.line() as u32))
            }),
        };
        let is_damaged = read.is_err();
        let kept = read.unwrap_or_else(|mut problem| {
            problem.message.insert_str(0, "the options cannot be read: ");
            let help = "the usual ones serve; if you change any, this file becomes options.damaged";
            tell(&[problem.file(path.display()).help(help)]);
            Map::new()
        });
        for (name, value) in &kept {
            if let Err(wrong) = apply(info, name, value) {
                let problem = bad(format!("the option {name} is not used: {}", wrong.message));
                tell(&[problem.file(path.display())]);
            }
        }
        Some(Options { path, kept, seen: snapshot(info), is_damaged })
    }

    /// Takes the rows as they are for ones that the user has not chosen.
    pub fn overlook(&mut self, info: &Information) {
        self.seen = snapshot(info);
    }

    /// Writes the file if the user has changed anything. A failure is only a warning.
    pub fn keep(&mut self, info: &Information) {
        let old = std::mem::replace(&mut self.seen, snapshot(info));
        let mut changed =
            self.seen.iter().filter(|it| old.get(it.0).is_some_and(|old| old != it.1)).peekable();
        if changed.peek().is_none() {
            return;
        }
        self.kept.extend(changed.map(|(name, value)| (name.clone(), value.clone())));
        if std::mem::take(&mut self.is_damaged) {
            std::fs::rename(&self.path, self.path.with_extension("damaged")).ok();
        }
        if let Err(problem) = write_file(&self.path, format!("{:#}\n", json!(self.kept)).as_bytes())
        {
            tell(&[problem.warning()]);
        }
    }
}
