//! Finds the columns that hold one text in several languages.

use super::Table;
use crate::checks::translated_stem;
use std::collections::BTreeMap;

/// Tags, each with its language's name. Those that are also common words, such as `id` and `no`,
/// are left to the reviewer.
const LANGUAGES: &str = "ar:arabic cs:czech da:danish de:german el:greek en:english es:spanish \
    fi:finnish fr:french he:hebrew hu:hungarian it:italian ja:japanese ko:korean nl:dutch \
    pl:polish pt:portuguese ro:romanian ru:russian sv:swedish th:thai tr:turkish uk:ukrainian \
    vi:vietnamese zh:chinese";

fn tag(word: &str) -> Option<&'static str> {
    let mut known = LANGUAGES.split(' ').filter_map(|it| it.split_once(':'));
    known.find(|(tag, name)| [*tag, *name].contains(&word)).map(|(tag, _)| tag)
}

/// The language that a name such as `name_fr`, `text_pt_br` or `english` speaks of.
fn language_of(name: &str) -> Option<String> {
    let words: Vec<_> = name.split('_').collect();
    match words[..] {
        [.., language, variant]
            if tag(language) == Some(language)
                && (variant.len() == 2 || variant.starts_with("han")) =>
        {
            let (first, rest) = variant.split_at_checked(if variant.len() == 2 { 2 } else { 1 })?;
            Some(format!("{language}-{}{rest}", first.to_uppercase()))
        }
        _ => words
            .last()
            .and_then(|it| tag(it))
            .or(tag(words[0]).filter(|&it| it == words[0]))
            .map(String::from),
    }
}

pub fn mark(table: &mut Table) {
    let mut texts: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for field in table.fields.iter_mut().filter(|field| field.is_plain_text()) {
        if let Some(language) = language_of(&field.column.name) {
            texts
                .entry(translated_stem(&field.column.name, &language))
                .or_default()
                .push((field, language));
        }
    }
    for (field, language) in texts.into_values().filter(|columns| columns.len() > 1).flatten() {
        (field.column.language, field.column.nullable) = (Some(language), true);
    }
}
