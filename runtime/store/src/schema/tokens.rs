//! Splits SQL into tokens that remember their lines and the comments beside them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A keyword or a bare name.
    Word,
    /// A name in double quotes, backticks or brackets.
    Name,
    String,
    Number,
    Symbol,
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

pub fn tokenize(sql: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let (mut offset, mut line, mut above) = (0, 1, String::new());
    while let Some(first) = sql[offset..].chars().next() {
        let rest = &sql[offset..];
        let length = if first.is_whitespace() {
            let length = span(rest, char::is_whitespace);
            if rest[..length].matches('\n').count() > 1 {
                above.clear();
            }
            length
        } else if let Some((length, words)) = comment(rest) {
            let owner = tokens.last_mut().filter(|token| token.line == line);
            let text = owner.map_or(&mut above, |token| &mut token.comment);
            text.push(' ');
            text.push_str(words);
            length
        } else {
            let (class, length) = token(rest, first);
            tokens.push(Token {
                class,
                text: &rest[..length],
                offset,
                line,
                comment: std::mem::take(&mut above),
            });
            length
        };
        line += rest[..length].matches('\n').count() as u32;
        offset += length;
    }
    tokens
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
    Some(rest.find("*/").map_or((text.len(), rest), |end| (end + 4, &rest[..end])))
}

fn token(text: &str, first: char) -> (Class, usize) {
    let in_word = |c: char| match c.is_ascii() {
        true => c.is_alphanumeric() || matches!(c, '_' | '$'),
        false => !c.is_whitespace(),
    };
    match first {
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
    for token in tokens {
        text.extend(std::iter::repeat_n(' ', token.offset - tokens[0].offset - text.len()));
        text.push_str(token.text);
    }
    text
}
