//! Checks that words can be filled in, have been translated, and have letters to be drawn with.

use crate::letters::Coverage;
use crate::plan::{Plan, Words, at};
use rowcast_tables::formula::{Context, Template, remoteness};
use rowcast_tables::rows::{Language, Text};
use rowcast_tables::{Code, Content, Id, Problem, Problems};
use std::collections::BTreeMap;

/// How the keys of the engine's own texts start. A game may leave those in English.
const ENGINES: [&str; 3] = ["menu_", "input_", "quality_"];

/// Each text's rows, by its key.
type Texts<'a> = BTreeMap<&'a str, Vec<(Id<Text>, &'a Text)>>;

pub fn check(plan: &Plan, problems: &mut Problems) {
    let (content, mut texts) = (&*plan.content, Texts::new());
    content.texts.iter().for_each(|it| texts.entry(&it.1.key).or_default().push(it));
    for (_, text) in content.texts.iter() {
        problems.extend(template(content, &text.text).err().map(|it| at_text(it, content, text)));
    }
    let mut said = |words: &str, place| {
        let wrong = template(content, words).err().or_else(|| like_a_key(words, &texts));
        let wrong = wrong.or_else(|| ungiven(content, words, &texts));
        problems.extend(wrong.map(|it| at(it, place)));
    };
    for (id, line) in content.lines.iter() {
        said(&line.speaker, ("db_line", content.lines.key(id), "speaker"));
        said(&line.text, ("db_line", content.lines.key(id), "text"));
    }
    for (id, reply) in content.replies.iter() {
        said(&reply.text, ("db_reply", content.replies.key(id), "text"));
    }
    let steps = content.steps.iter().filter_map(|(_, step)| {
        Some((
            format!("{}, {}", content.actions.key(step.action), step.number),
            step.text.as_ref()?,
        ))
    });
    let steps: Vec<_> = steps.collect();
    steps.iter().for_each(|(key, words)| said(words, ("init_step", key, "text")));
    widgets(plan, &texts, problems);
    content.languages.iter().for_each(|(it, _)| problems.extend(untranslated(content, it, &texts)));
    letters(content, problems);
}

fn at_text(problem: Problem, content: &Content, text: &Text) -> Problem {
    let key = format!("{}, {}", text.key, content.languages.key(text.language));
    at(problem, ("db_text", &key, "text"))
}

fn template(content: &Content, words: &str) -> Result<Template, Problem> {
    Template::new(words, Context { takes_parameters: true, ..Context::of_frame(content, None) })
}

/// Only a script can give parameters to what is said.
fn ungiven(content: &Content, said: &str, texts: &Texts<'_>) -> Option<Problem> {
    let rows = texts.get(said).into_iter().flatten().map(|it| &*it.1.text);
    let mut all = rows.chain([said]).filter(|_| content.scripts.is_empty());
    let name =
        all.find_map(|it| Some(template(content, it).ok()?.parameters().first()?.to_string()))?;
    let problem = Problem::new(Code::Binding, format!("nothing gives the text its {{{name}}}"));
    Some(problem.help("write a formula there, or give it to verb.say in a script").warning())
}

/// Words such as `shop_title` were surely meant to be a text's key.
fn like_a_key(words: &str, texts: &Texts<'_>) -> Option<Problem> {
    let is_in_key = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '_';
    let is_like = words.trim_matches('_').contains('_') && words.chars().all(is_in_key);
    (is_like && !texts.contains_key(words)).then(|| {
        Problem::new(Code::UnknownKey, format!("no text is called {words:?}, so it shows as it is"))
            .help("add it to db_text")
            .suggest(words, texts.keys().copied())
            .warning()
    })
}

fn widgets(plan: &Plan, texts: &Texts<'_>, problems: &mut Problems) {
    let content = &*plan.content;
    for (id, row) in content.widgets.iter() {
        let part = plan.part(id);
        let given = || part.parameters.iter().map(|it| &*it.0);
        let lacking = |template: &Template| {
            let name =
                template.parameters().into_iter().find(|&name| given().all(|it| it != name))?;
            let problem =
                Problem::new(Code::Binding, format!("nothing gives the text its {{{name}}}"));
            Some(problem.help(format!("add {name} = ... to parameters")).suggest(name, given()))
        };
        // Parameters that could not be read have been told of.
        if row.parameters.is_some() && part.parameters.is_empty() {
            continue;
        }
        let cells = [("text", &row.text, &part.text), ("tooltip", &row.tooltip, &part.tooltip)];
        for (column, written, words) in cells {
            let wrong = match words {
                Some(Words::Own(own)) => {
                    lacking(own).or_else(|| like_a_key(written.as_ref()?, texts))
                }
                Some(Words::Key(key)) => {
                    let mut rows = texts.get(&**key).into_iter().flatten();
                    rows.find_map(|(_, it)| {
                        let mut problem = lacking(&template(content, &it.text).ok()?)?;
                        problem.message += &format!(", in {}", content.languages.key(it.language));
                        Some(problem)
                    })
                }
                None => None,
            };
            problems.extend(wrong.map(|it| at(it, ("db_widget", content.widgets.key(id), column))));
        }
    }
}

fn untranslated(content: &Content, language: Id<Language>, texts: &Texts<'_>) -> Option<Problem> {
    const NAMED: usize = 5;
    let tag = content.languages.key(language);
    let serves = |it: &(_, &Text)| remoteness(content.languages.key(it.1.language), tag, "") <= 1;
    let own = || texts.iter().filter(|(key, _)| !ENGINES.iter().any(|it| key.starts_with(it)));
    let lacking: Vec<_> = own().filter(|it| !it.1.iter().any(serves)).map(|it| *it.0).collect();
    // A game need not be written in the engine's language at all.
    let is_unused = tag == "en" && lacking.len() == own().count();
    let more = if lacking.len() > NAMED { ", ..." } else { "" };
    let names = lacking[..lacking.len().min(NAMED)].join(", ");
    let message =
        format!("the language lacks {} of the game's texts: {names}{more}", lacking.len());
    let problem = Problem::new(Code::MissingTranslation, message)
        .help("add them to db_text; until then they show in another language");
    (!lacking.is_empty() && !is_unused).then(|| at(problem.warning(), ("db_language", tag, "key")))
}

/// Tells of missing letters once for each language, and once for words that are in none.
fn letters(content: &Content, problems: &mut Problems) {
    let coverage = Coverage::of(content);
    for &font in &coverage.unread {
        let problem =
            Problem::new(Code::BadMedia, "the file is not a TTF, OTF or TTC font, or is damaged");
        problems.push(at(problem, ("media_font", content.fonts.key(font), "file")));
    }
    let lacking = |words: &str| {
        let letter = words.chars().find(|&it| !coverage.has(it))?;
        let problem =
            Problem::new(Code::MissingLetters, format!("no font of the game's has {letter:?}"))
                .help(
                    "add a font to media_font; a player's machine may have none with this letter",
                );
        Some(problem.warning())
    };
    if !coverage.unread.is_empty() {
        return;
    }
    let widgets = content
        .widgets
        .iter()
        .filter_map(|(id, it)| Some((it.text.as_deref()?, "db_widget", content.widgets.key(id))));
    let lines = content.lines.iter().map(|(id, it)| (&*it.text, "db_line", content.lines.key(id)));
    let mut own = widgets.chain(lines);
    problems.extend(
        own.find_map(|(words, table, key)| Some(at(lacking(words)?, (table, key, "text")))),
    );
    for (id, language) in content.languages.iter() {
        let mut texts = content.texts.referring(Text::LANGUAGE, id);
        let in_text = texts.find_map(|text| Some(at_text(lacking(&text.text)?, content, text)));
        let place = ("db_language", content.languages.key(id), "name");
        problems.extend(in_text.or_else(|| Some(at(lacking(&language.name)?, place))));
    }
}
