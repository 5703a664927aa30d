//! Reads the values of options.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rowcast_author::{Encoding, encoding_named};
use rowcast_tables::rows::DisplayPattern;
use std::path::PathBuf;

const LONGEST_SIDE: u32 = 16384;

pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    encoding_named(name).ok_or("try windows-1252, gbk or shift_jis")
}

pub fn decimal(mark: &str) -> Result<char, &'static str> {
    match mark {
        "." | "point" => Ok('.'),
        "," | "comma" => Ok(','),
        _ => Err("give \".\" or \",\""),
    }
}

pub fn png(text: &str) -> Result<PathBuf, &'static str> {
    match text.to_lowercase().rsplit_once('.') {
        Some((_, "jpg" | "jpeg" | "bmp" | "gif" | "tga" | "webp")) => {
            Err("pictures are written as PNG files")
        }
        _ => Ok(text.into()),
    }
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| {
        format!("give a width and a height from 1 to {LONGEST_SIDE}, such as 1280x720")
    })
}

pub fn pattern() -> impl TypedValueParser<Value = DisplayPattern> {
    let all = DisplayPattern::ALL.iter().copied();
    PossibleValuesParser::new(all.clone().map(DisplayPattern::word))
        .try_map(move |word| all.clone().find(|it| it.word() == word).ok_or("it is no pattern"))
}

pub fn coordinate(text: &str) -> Result<f32, String> {
    within(text, -1e5, 1e5)
}

pub fn patience(text: &str) -> Result<f32, String> {
    within(text, 0.0, 86400.0)
}

pub fn time_scale(text: &str) -> Result<f32, String> {
    within(text, 0.01, 100.0)
}

pub fn seconds(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..f32::INFINITY).contains(seconds))
        .ok_or("give a time of 0 or more")
}

fn within(text: &str, low: f32, high: f32) -> Result<f32, String> {
    let number = text.parse().ok().filter(|it| (low..=high).contains(it));
    number.ok_or_else(|| format!("give a number from {low} to {high}"))
}

pub fn metres(text: &str) -> Result<f32, String> {
    within(text, 0.01, 100.0)
}

pub fn step(text: &str) -> Result<f32, String> {
    within(text, 0.0, 50.0)
}

pub fn slope(text: &str) -> Result<f32, String> {
    within(text, 0.0, 85.0)
}

pub fn name(text: &str) -> Result<String, String> {
    rowcast_online::check_name(text.trim()).map(|()| text.trim().into())
}
