//! Splits SQL into tokens that remember their lines and the comments beside them.

use rowcast_tables::{Code, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A keyword or a bare name.
    Word,
    /// A name in double quotes, backticks or brackets.
    Name,
    String,
    Number,
    Symbol,
    /// A comment that runs to the end, which SQLite would pass over in silence.
    Unclosed,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub offset: usize,
    pub line: u32,
    /// The comments directly above the token, or after it on its line.
    pub comment: String,
}

impl Token<'_> {
    /// Whether it is this keyword or symbol.
    pub fn is(&self, text: &str) -> bool {
        matches!(self.class, Class::Word | Class::Symbol) && self.text.eq_ignore_ascii_case(text)
    }

    pub fn refuse_unclosed(&self, code: Code) -> Result<(), Problem> {
        let problem = || {
            Problem::new(code, "a comment opens here, and nothing closes it").help("end it with */")
        };
        if self.class == Class::Unclosed { Err(problem().line(self.line)) } else { Ok(()) }
    }

    /// Its text, without quotes.
    pub fn unquoted(&self) -> String {
        match (self.class, self.text.chars().next()) {
            (Class::Name | Class::String, Some(quote)) => {
                let inside = self.text.get(1..self.text.len() - 1).unwrap_or_default();
                inside.replace(&format!("{quote}{quote}"), &quote.to_string())
            }
            _ => self.text.into(),
        }
    }
}

/// The tokens of `sql` one by one, without their comments.
pub fn stream(sql: &str) -> impl Iterator<Item = Token<'_>> {
    pieces(sql).filter_map(|piece| match piece {
        Piece::Token(token) => Some(token),
        _ => None,
    })
}

pub fn tokenize(sql: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut above) = (Vec::<Token<'_>>::new(), String::new());
    for piece in pieces(sql) {
        match piece {
            Piece::Space(text) if text.matches('\n').count() > 1 => above.clear(),
            Piece::Space(_) => {}
            Piece::Comment { words, line } => {
                let owner = tokens.last_mut().filter(|token| token.line == line);
                let text = owner.map_or(&mut above, |token| &mut token.comment);
                text.push(' ');
                text.push_str(words);
            }
            Piece::Token(token) => {
                tokens.push(Token { comment: std::mem::take(&mut above), ..token })
            }
        }
    }
    tokens
}

enum Piece<'a> {
    Space(&'a str),
    Comment { words: &'a str, line: u32 },
    Token(Token<'a>),
}

fn pieces(sql: &str) -> impl Iterator<Item = Piece<'_>> {
    let (mut offset, mut line) = (0, 1);
    std::iter::from_fn(move || {
        let rest = &sql[offset..];
        let first = rest.chars().next()?;
        let (length, piece) = if first.is_whitespace() {
            let length = span(rest, char::is_whitespace);
            (length, Piece::Space(&rest[..length]))
        } else if let Some((length, words)) = comment(rest) {
            (length, Piece::Comment { words, line })
        } else {
            let (class, length) = token(rest, first);
            let (text, comment) = (&rest[..length], String::new());
            (length, Piece::Token(Token { class, text, offset, line, comment }))
        };
        line += rest[..length].bytes().filter(|&byte| byte == b'\n').count() as u32;
        offset += length;
        Some(piece)
    })
}

fn span(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn comment(text: &str) -> Option<(usize, &str)> {
    if let Some(rest) = text.strip_prefix("--") {
        let end = span(rest, |c| c != '\n');
        return Some((2 + end, &rest[..end]));
    }
    let rest = text.strip_prefix("/*")?;
    rest.find("*/").map(|end| (end + 4, &rest[..end]))
}

fn token(text: &str, first: char) -> (Class, usize) {
    let in_word = |c: char| match c.is_ascii() {
        true => c.is_alphanumeric() || matches!(c, '_' | '$'),
        false => !c.is_whitespace(),
    };
    match first {
        '/' if text.starts_with("/*") => (Class::Unclosed, text.len()),
        '\'' => (Class::String, quoted(text, '\'')),
        '"' | '`' => (Class::Name, quoted(text, first)),
        '[' => (Class::Name, quoted(text, ']')),
        '0'..='9' => (Class::Number, number(text)),
        '.' if text[1..].starts_with(|c: char| c.is_ascii_digit()) => (Class::Number, number(text)),
        _ if in_word(first) => (Class::Word, span(text, in_word)),
        '<' | '>' | '=' | '!' => (Class::Symbol, span(text, |c| "<>=!".contains(c))),
        _ => (Class::Symbol, 1),
    }
}

/// The length of a quoted token, in which a doubled quote stands for one. An unclosed one runs to
/// the end.
fn quoted(text: &str, close: char) -> usize {
    let mut end = 1;
    while let Some(found) = text[end..].find(close) {
        end += found + 1;
        if !text[end..].starts_with(close) {
            return end;
        }
        end += 1;
    }
    text.len()
}

fn number(text: &str) -> usize {
    let in_number = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '_');
    let end = span(text, in_number);
    match text[..end].ends_with(['e', 'E']) && text[end..].starts_with(['+', '-']) {
        true => end + 1 + span(&text[end + 1..], in_number),
        false => end,
    }
}

/// Splits after each `separator` that is outside all brackets.
pub fn split<'t, 'a>(
    tokens: &'t [Token<'a>],
    separator: &'static str,
) -> impl Iterator<Item = &'t [Token<'a>]> {
    let mut depth = 0;
    tokens.split_inclusive(move |token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth <= 0 && token.is(separator)
    })
}

/// What stands between the bracket that `tokens` starts with and its partner.
pub fn bracketed<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let whole = split(tokens, ")").next().filter(|whole| whole[0].is("("))?;
    whole.get(1..whole.len() - 1)
}

/// The tokens at their distances in the source, with plain spaces between them. SQLite would take
/// the no-break spaces of SQL copied from a web page for letters of a name.
pub fn source(tokens: &[Token<'_>]) -> String {
    let mut text = String::new();
    tokens.iter().for_each(|token| append(&mut text, tokens[0].offset, token));
    text
}

/// Adds one token to such a text, which starts at the offset `start` of the source.
pub fn append(text: &mut String, start: usize, token: &Token<'_>) {
    text.extend(std::iter::repeat_n(' ', token.offset - start - text.len()));
    text.push_str(token.text);
}
