//! Cuts a formula into its words and signs.

use super::wrong;
use crate::Problem;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    Text(String),
    Name(String),
    Sign(&'static str),
}

/// Each with the one that it means. Longer ones come first.
const SIGNS: [(&str, &str); 21] = [
    ("<=", "<="),
    (">=", ">="),
    ("<>", "<>"),
    ("!=", "<>"),
    ("~=", "<>"),
    ("==", "="),
    ("=", "="),
    ("<", "<"),
    (">", ">"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("&", "&"),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    (",", ","),
    (".", "."),
];

/// Spreadsheets curl the quotes that are typed into them.
const QUOTES: [&[char]; 2] = [&['\'', '‘', '’'], &['"', '“', '”']];

impl std::fmt::Display for Token {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Token::Number(number) => write!(f, "`{number}`"),
            Token::Text(text) => write!(f, "`'{text}'`"),
            Token::Name(name) => write!(f, "`{name}`"),
            Token::Sign(sign) => write!(f, "`{sign}`"),
        }
    }
}

/// Reads to the end, or up to a `}`. Gives the rest too.
pub fn read(mut rest: &str) -> Result<(Vec<Token>, &str), Problem> {
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_start();
        let Some(first) = rest.chars().next().filter(|&it| it != '}') else {
            return Ok((tokens, rest));
        };
        let run = |is_in: fn(char) -> bool| {
            rest.split_at(rest.find(|it| !is_in(it)).unwrap_or(rest.len()))
        };
        let is_fraction = first == '.' && rest[1..].starts_with(|it: char| it.is_ascii_digit());
        let (token, after) = if first.is_ascii_digit() || is_fraction {
            let (digits, after) = run(|it| it.is_ascii_digit() || it == '.');
            let number = digits.parse().ok().filter(|it: &f64| it.is_finite());
            (Token::Number(number.ok_or_else(|| wrong(format!("{digits} is no number")))?), after)
        } else if first.is_alphabetic() || first == '_' {
            let (name, after) = run(|it| it.is_alphanumeric() || it == '_');
            (Token::Name(name.into()), after)
        } else if let Some(quotes) = QUOTES.iter().find(|it| it.contains(&first)) {
            let quotes = if first.is_ascii() { &quotes[..1] } else { quotes };
            quoted(&rest[first.len_utf8()..], quotes)?
        } else if rest.starts_with("&&") || rest.starts_with("||") {
            return Err(wrong(format!("`{}` means nothing in a formula", &rest[..2]))
                .help("write `and`, or `or`"));
        } else {
            let sign =
                SIGNS.iter().find_map(|it| Some((Token::Sign(it.1), rest.strip_prefix(it.0)?)));
            sign.ok_or_else(|| wrong(format!("`{first}` means nothing in a formula")))?
        };
        tokens.push(token);
        rest = after;
    }
}

/// Within a text, a quote is doubled.
fn quoted<'a>(mut rest: &'a str, quotes: &[char]) -> Result<(Token, &'a str), Problem> {
    let mut text = String::new();
    loop {
        let (part, after) =
            rest.split_once(quotes).ok_or_else(|| wrong("a quote is not closed"))?;
        text += part;
        match after.strip_prefix(quotes) {
            Some(more) => rest = more,
            None => return Ok((Token::Text(text), after)),
        }
        text.push(quotes[0]);
    }
}
