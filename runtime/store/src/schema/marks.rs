//! Marks: the words in a comment, such as `@flag`, that say what SQL cannot.

use rowcast_tables::{Code, Problem, nearest};

const MARKS: [&str; 14] = [
    "flag", "colour", "date", "list", "file", "clip", "language", "empty", "from", "skip",
    "keyless", "single", "scope", "precise",
];

#[derive(Clone, Debug)]
pub struct Mark {
    pub name: &'static str,
    /// What follows it, as in `@empty none, "n/a"`.
    pub values: Vec<String>,
    /// The name after `of`, as in `@list of db_element`.
    pub of: Option<String>,
}

/// A comment's prose, and its marks.
pub fn read(comment: &str) -> Result<(String, Vec<Mark>), Problem> {
    let (mut rest, mut prose, mut marks) = (comment, Vec::new(), Vec::new());
    while let Some(word) = word(&mut rest, char::is_whitespace) {
        let name = word.strip_prefix('@').map(|name| bare(name).to_lowercase());
        let name = name.as_deref().map(|name| if name == "color" { "colour" } else { name });
        match name.and_then(|name| nearest(name, MARKS)) {
            Some(known) if Some(known) == name => marks.push(mark(known, &mut rest)?),
            Some(known) => {
                let problem = Problem::new(Code::Schema, format!("there is no mark {word}"));
                return Err(problem.help(format!("did you mean @{known}?")));
            }
            None => prose.push(word),
        }
    }
    Ok((prose.join(" "), marks))
}

fn mark(name: &'static str, rest: &mut &str) -> Result<Mark, Problem> {
    let example = match name {
        "empty" => Some("none, \"n/a\""),
        "from" => Some("\"Max HP\""),
        "skip" => Some("Total, \"//*\""),
        "language" => Some("fr"),
        "scope" => Some("local"),
        _ => None,
    };
    let mut values = Vec::new();
    if example.is_some() || (name == "list" && rest.trim_start().starts_with('"')) {
        while let Some(found) = value(rest) {
            values.push(found);
            match rest.trim_start().strip_prefix(',') {
                Some(more) if matches!(name, "empty" | "skip") => *rest = more,
                _ => break,
            }
        }
    }
    if let Some(example) = example.filter(|_| values.is_empty()) {
        let problem = Problem::new(Code::Schema, format!("@{name} needs a value after it"));
        return Err(problem.help(format!("write it like this: @{name} {example}")));
    }
    let named = rest.trim_start().strip_prefix("of ").filter(|_| matches!(name, "list" | "clip"));
    let of = named.and_then(|named| {
        *rest = named;
        value(rest)
    });
    Ok(Mark { name, values, of })
}

/// A word, or any text in double quotes, within which a quote is doubled.
fn value(rest: &mut &str) -> Option<String> {
    let Some(mut inside) = rest.trim_start().strip_prefix('"') else {
        let word =
            word(rest, |c| c.is_whitespace() || c == ',').filter(|it| !it.starts_with('@'))?;
        return Some(Some(bare(word)).filter(|it| !it.is_empty()).unwrap_or(word).into());
    };
    let mut text = String::new();
    loop {
        let (part, after) = inside.split_once('"')?;
        text += part;
        *rest = after;
        match after.strip_prefix('"') {
            Some(more) => inside = more,
            None => return Some(text),
        }
        text.push('"');
    }
}

fn word<'a>(rest: &mut &'a str, ends: impl Fn(char) -> bool) -> Option<&'a str> {
    let text = rest.trim_start();
    let (word, after) = text.split_at(text.find(ends).unwrap_or(text.len()));
    *rest = after;
    Some(word).filter(|word| !word.is_empty())
}

fn bare(word: &str) -> &str {
    word.trim_end_matches(['.', ',', ';'])
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn a_mark_takes_its_values_and_leaves_the_prose() {
        let (prose, marks) =
            read(r#"Its kinds. @list "|" of db_kind @empty -, "n""a" Two at most."#).unwrap();
        assert_eq!(prose, "Its kinds. Two at most.");
        assert_eq!((&marks[0].values[0][..], marks[0].of.as_deref()), ("|", Some("db_kind")));
        assert_eq!(marks[1].values, ["-", "n\"a"]);
    }
}
