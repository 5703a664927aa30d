//! Decodes text files, never replacing a character.

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use rowcast_tables::{Code, Problem};

/// The `[import]` section of `game.toml`: what settles a file that is ambiguous by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ImportSettings {
    pub encoding: Option<&'static Encoding>,
    pub decimal: Option<char>,
}

/// Parts the mend of a file in doubt from the setting that would settle it, which only a game's own
/// sheets can use.
pub const OR_DECLARE: &str = ", or declare in game.toml: [import] ";

/// A byte order mark decides; then strict UTF-8; then the `declared` encoding.
pub fn decode(bytes: Vec<u8>, declared: Option<&'static Encoding>) -> Result<String, Problem> {
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) => strictly(encoding, &bytes[mark..])?,
        None => String::from_utf8(bytes)
            .or_else(|other| strictly(declared.unwrap_or(UTF_8), other.as_bytes()))?,
    };
    match text.find('\0') {
        Some(at) => Err(Problem::new(
            Code::Encoding,
            "the file is not plain text, or is UTF-16 with no byte order mark",
        )
        .row(line_at(&text, at))
        .help("save it as CSV UTF-8")),
        None => Ok(text),
    }
}

fn strictly(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, Problem> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::with_capacity(
        decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or(0),
    );
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true) {
        (DecoderResult::InputEmpty, _) => Ok(text),
        _ => {
            Err(Problem::new(Code::Encoding, format!("the file is not valid {}", encoding.name()))
                .row(line_at(&text, text.len()))
                .help(format!("save it as UTF-8{OR_DECLARE}encoding = \"cp1252\"")))
        }
    }
}

/// An encoding by one of the web's labels, or by a Windows code page that those leave out.
pub fn encoding_named(label: &str) -> Option<&'static Encoding> {
    match label.to_lowercase().as_str() {
        "cp932" => Some(encoding_rs::SHIFT_JIS),
        "cp936" => Some(encoding_rs::GBK),
        "cp949" => Some(encoding_rs::EUC_KR),
        "cp950" => Some(encoding_rs::BIG5),
        "latin-1" => Some(encoding_rs::WINDOWS_1252),
        other => Encoding::for_label_no_replacement(other.as_bytes()),
    }
}

/// `Max Health`, `max-health` and `maxHealth` all come to the same.
pub fn essence(name: &str) -> String {
    let is_filler =
        |c: &char| c.is_whitespace() || matches!(c, '_' | '-' | '\u{feff}' | '\u{200b}');
    name.chars().filter(|c| !is_filler(c)).flat_map(char::to_lowercase).collect()
}

/// The line, from 1, that holds this byte.
pub fn line_at(text: &str, offset: usize) -> u32 {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32
}

/// Text whose lines all end in `\n`, so that the system that saved a file changes nothing.
pub fn with_plain_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
