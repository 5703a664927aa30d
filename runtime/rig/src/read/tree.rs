//! TOML and JSON as one kind of tree.

use rowcast_tables::{Code, Problem};
use serde_json::Value;
use toml::Spanned;
use toml::de::DeValue;

pub struct Entry {
    /// JSON does not tell.
    pub line: Option<u32>,
    pub kind: Kind,
}

pub enum Kind {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Entry>),
    Table(Vec<(String, Entry)>),
}

pub fn of_toml(text: &str) -> Result<Entry, Problem> {
    let ends: Vec<_> = text.match_indices('\n').map(|it| it.0).collect();
    let line = |at: usize| ends.partition_point(|&end| end < at) as u32 + 1;
    let root = toml::de::DeTable::parse(text).map_err(|error| {
        let problem = Problem::new(Code::Rig, format!("this is not TOML: {}", error.message()));
        problem.line(line(error.span().map_or(0, |it| it.start)))
    })?;
    let root = toml_entry(&Spanned::new(root.span(), DeValue::Table(root.into_inner())), &line);
    Ok(Entry { line: None, ..root })
}

fn toml_entry(value: &Spanned<DeValue<'_>>, line: &dyn Fn(usize) -> u32) -> Entry {
    let kind = match value.get_ref() {
        DeValue::Boolean(it) => Kind::Flag(*it),
        DeValue::Integer(it) => Kind::Number(
            i64::from_str_radix(it.as_str(), it.radix()).map_or(f64::NAN, |it| it as f64),
        ),
        DeValue::Float(it) => Kind::Number(it.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::String(it) => Kind::Text(it.to_string()),
        DeValue::Datetime(it) => Kind::Text(it.to_string()),
        DeValue::Array(all) => Kind::List(all.iter().map(|it| toml_entry(it, line)).collect()),
        DeValue::Table(all) => Kind::Table(
            all.iter().map(|(key, it)| (key.get_ref().to_string(), toml_entry(it, line))).collect(),
        ),
    };
    Entry { line: Some(line(value.span().start)), kind }
}

pub fn of_json(text: &str) -> Result<Entry, Problem> {
    let root = serde_json::from_str(text).map_err(|error| {
        Problem::new(Code::Rig, format!("this is not JSON: {error}")).line(error.line() as u32)
    })?;
    json_entry(root).ok_or_else(|| Problem::new(Code::Rig, "the file holds nothing"))
}

/// A null counts as absent.
fn json_entry(value: Value) -> Option<Entry> {
    let kind = match value {
        Value::Null => return None,
        Value::Bool(it) => Kind::Flag(it),
        Value::Number(it) => Kind::Number(it.as_f64()?),
        Value::String(it) => Kind::Text(it),
        Value::Array(all) => Kind::List(all.into_iter().filter_map(json_entry).collect()),
        Value::Object(all) => Kind::Table(
            all.into_iter().filter_map(|(key, it)| Some((key, json_entry(it)?))).collect(),
        ),
    };
    Some(Entry { line: None, kind })
}
