//! Finds a text in the user's language, and fills its braces.

use super::{Reader, Row};
use crate::letters::Typeface;
use crate::plan::{Part, Words};
use rowcast_tables::formula::{Answer, Context, Scope, Template, remoteness};
use rowcast_tables::rows::{Language, Style};
use rowcast_tables::{Cell, Id, Scrap};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// Texts may name one another, even in a circle. One text draws on no more than this many.
const MOST_DRAWN: u32 = 100;
const DEEPEST: u32 = 8;
const MOST_KEPT: usize = 10_000;

#[derive(Default)]
pub struct Texts {
    /// By their words. None if those are no template, and so stand as they are.
    templates: RefCell<HashMap<Box<str>, Option<Rc<Template>>>>,
    depth: std::cell::Cell<u32>,
    drawn: std::cell::Cell<u32>,
    /// How many texts with braces have been filled in.
    pub filled: std::cell::Cell<u64>,
}

impl<'a> Reader<'a> {
    pub fn language(&self) -> Id<Language> {
        self.info.preference.language.unwrap_or(self.plan.content.setting.only().language)
    }

    /// The typeface of a style's letters, and their size in units.
    pub fn lettering(&self, style: Option<&Style>) -> (Typeface, f32) {
        let (font, bold, size) = style.map_or((None, false, 0.0), |it| (it.font, it.bold, it.size));
        (Typeface { font, bold, language: Some(self.language()) }, size)
    }

    /// The words of the text with this key, in the nearest language that has them.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        let (info, content) = (self.info, &self.plan.content);
        let table = content.catalogue().find("db_text").ok()?;
        let [wanted, own] =
            [self.language(), content.setting.only().language].map(|it| content.languages.key(it));
        let cell = |row, column| info.read(table, row, column).as_text().unwrap_or_default();
        let rows = info.starting_with(table, &[Cell::Text(key)]);
        rows.min_by_key(|&row| remoteness(cell(row, 1), wanted, own)).map(|row| cell(row, 2))
    }

    /// A widget's text or its tooltip.
    pub fn words(&self, words: &Words, part: &Part, row: Row) -> Scrap {
        let scope = self.scope(row);
        let given: SmallVec<[_; 8]> =
            part.parameters.iter().map(|it| (&*it.0, it.1.answer(&scope))).collect();
        let scope = Scope { parameters: &given, ..scope };
        match words {
            Words::Key(key) => self.fill(self.text(key).unwrap_or(key), &scope),
            Words::Own(template) => template.fill(&scope),
        }
    }

    /// `said` is a text's key, or words. `parameters` has a line of `name=value` for each.
    pub(super) fn say(&self, said: &str, parameters: &str, scope: &Scope<'_>) -> Scrap {
        let value = |text: &str| match text.parse::<f64>() {
            Ok(number) if number.is_finite() && *Scrap::of(number) == text => {
                Answer::Number(number)
            }
            _ => Scrap::of(text).into(),
        };
        let own = parameters.lines().filter_map(|it| it.split_once('='));
        let own = own.map(|(name, text)| (name.trim(), value(text)));
        let given: SmallVec<[_; 8]> = own.chain(scope.parameters.iter().cloned()).collect();
        self.fill(self.text(said).unwrap_or(said), &Scope { parameters: &given, ..*scope })
    }

    pub(super) fn fill(&self, words: &str, scope: &Scope<'_>) -> Scrap {
        let Texts { depth, drawn, .. } = &self.memory.texts;
        drawn.set(if depth.get() == 0 { 0 } else { drawn.get() + 1 });
        let can_go_on = depth.get() < DEEPEST && drawn.get() < MOST_DRAWN;
        let template = (can_go_on && words.contains(['{', '}'])).then(|| self.template(words));
        let Some(template) = template.flatten() else {
            return Scrap::of(words);
        };
        self.memory.texts.filled.update(|it| it + 1);
        depth.update(|it| it + 1);
        let filled = template.fill(scope);
        depth.update(|it| it - 1);
        filled
    }

    fn template(&self, words: &str) -> Option<Rc<Template>> {
        let mut templates = self.memory.texts.templates.borrow_mut();
        if let Some(known) = templates.get(words) {
            return known.clone();
        }
        if templates.len() == MOST_KEPT {
            templates.clear();
        }
        let context =
            Context { takes_parameters: true, ..Context::of_frame(&self.plan.content, None) };
        let template = Template::new(words, context).ok().map(Rc::new);
        templates.entry(words.into()).or_insert(template).clone()
    }
}
