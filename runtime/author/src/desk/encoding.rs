//! Turns a file's new text back into bytes of the kind that it had.

use crate::text::decode;
use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use rowcast_tables::{Code, Problem};
use std::collections::HashMap;

pub fn encode_like(
    text: &str,
    old: &[u8],
    declared: Option<&'static Encoding>,
) -> Result<Vec<u8>, Problem> {
    let units = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let bytes = match (Encoding::for_bom(old), declared) {
        (Some((encoding, mark)), _) if encoding == UTF_8 => {
            [&old[..mark], text.as_bytes()].concat()
        }
        (Some((encoding, mark)), _) => [
            &old[..mark],
            &units(if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes }),
        ]
        .concat(),
        // A new file is for Excel too, which takes it for UTF-8 only with this mark.
        (None, _) if old.is_empty() && !text.is_ascii() => format!("\u{feff}{text}").into(),
        (None, Some(encoding)) if old.is_ascii() && !encoding.encode(text).2 => {
            by_lines(text, old, encoding)
        }
        (None, Some(encoding)) if str::from_utf8(old).is_err() => by_lines(text, old, encoding),
        (None, _) => text.into(),
    };
    match decode(bytes.clone(), declared).is_ok_and(|it| it == text) {
        true => Ok(bytes),
        false => Err(Problem::new(Code::Encoding, "the file's encoding cannot hold this text")
            .help("save the file as UTF-8, and make the edit again")),
    }
}

/// Some encodings spell one letter in two ways, so a line that is as it was keeps its bytes.
fn by_lines(text: &str, old: &[u8], encoding: &'static Encoding) -> Vec<u8> {
    let lines = old.split_inclusive(|it| b"\r\n".contains(it)).filter(|it| !it.is_ascii());
    let known: HashMap<_, _> =
        lines.map(|it| (encoding.decode_without_bom_handling(it).0, it)).collect();
    let mut bytes = Vec::with_capacity(old.len());
    for line in text.split_inclusive(['\r', '\n']) {
        match known.get(line) {
            Some(known) => bytes.extend_from_slice(known),
            None => bytes.extend_from_slice(&encoding.encode(line).0),
        }
    }
    bytes
}
