//! Words with formulas in braces.

use super::functions::LONGEST_TEXT;
use super::parse::Parser;
use super::{Context, Formula, Scope, wrong};
use crate::{Problem, Scrap};

#[derive(Clone, Debug, Default)]
pub struct Template {
    /// Words, each with the formula that follows them.
    parts: Vec<(String, Option<Formula>)>,
}

impl Template {
    /// A doubled brace is a brace.
    pub fn new(mut rest: &str, context: Context<'_>) -> Result<Template, Problem> {
        let mut parts = Vec::new();
        while let Some((words, after)) = rest.split_once('{') {
            let words = words.replace("}}", "}");
            if let Some(after) = after.strip_prefix('{') {
                parts.push((words + "{", None));
                rest = after;
                continue;
            }
            let unclosed = || wrong("a brace is not closed").help("for a brace itself, write {{");
            if !after.contains('}') {
                return Err(unclosed());
            }
            let (mut parser, after) = Parser::within(after, context)?;
            rest = after.strip_prefix('}').ok_or_else(unclosed)?;
            parts.push((words, Some(parser.formula()?)));
            parser.end()?;
        }
        parts.push((rest.replace("}}", "}"), None));
        Ok(Template { parts })
    }

    pub fn fill(&self, scope: &Scope<'_>) -> Scrap {
        let mut text = Scrap::default();
        for (words, formula) in &self.parts {
            text.push_str(words);
            formula.iter().for_each(|it| text.push_str(&it.answer(scope).text(scope.info)));
            if text.len() > LONGEST_TEXT {
                let end = text.floor_char_boundary(LONGEST_TEXT);
                text.truncate(end);
                break;
            }
        }
        text
    }

    /// All that stands outside its braces.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|it| &*it.0)
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.parts.iter().flat_map(|it| &it.1)
    }

    pub fn parameters(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.formulas().for_each(|it| it.parameters(&mut names));
        names
    }
}

/// How badly a text in the language `tag` serves a reader of `wanted`, in a game whose own language
/// is `own`. 0 is best, and 1 is another variety of the same language.
pub fn remoteness(tag: &str, wanted: &str, own: &str) -> u8 {
    let is_kin = |other: &str| {
        let [a, b] = [tag, other].map(|it| it.split(['-', '_']).next().unwrap_or_default());
        a.eq_ignore_ascii_case(b)
    };
    let tests = [tag.eq_ignore_ascii_case(wanted), is_kin(wanted), tag == own, is_kin("en")];
    tests.iter().take_while(|&&holds| !holds).count() as u8
}
