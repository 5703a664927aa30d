//! Numbers as people write them, whatever this machine's locale.

/// From here up, a spreadsheet has dropped digits of a whole number.
pub const ROUNDED: f64 = 1e15;
/// Marks that only ever group thousands.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Invalid,
    /// With the decimal mark that the text shows its writer to use, if it does.
    Plain(f64, Option<char>),
    /// Such as `1,234`: the first value if `mark` is the decimal mark, the second if it groups
    /// thousands.
    Ambiguous {
        mark: char,
        decimal: f64,
        grouped: f64,
    },
}

pub fn read(text: &str) -> Reading {
    // East Asian keyboards type ASCII's characters in a wide form.
    let narrow =
        |c: char| char::from_u32(u32::from(c).wrapping_sub(0xfee0)).filter(char::is_ascii_graphic);
    if text.chars().any(|c| narrow(c).is_some()) {
        return read(&text.chars().map(|c| narrow(c).unwrap_or(c)).collect::<String>());
    }
    let marks = ['.', ','].map(|mark| text.contains(mark));
    match (with_decimal(text, '.'), with_decimal(text, ',')) {
        (None, None) => Reading::Invalid,
        (Some(value), None) => Reading::Plain(value, Some('.')),
        (None, Some(value)) => Reading::Plain(value, Some(',')),
        (Some(decimal), Some(grouped)) if marks[0] => {
            Reading::Ambiguous { mark: '.', decimal, grouped }
        }
        (Some(grouped), Some(decimal)) if marks[1] => {
            Reading::Ambiguous { mark: ',', decimal, grouped }
        }
        (Some(value), Some(_)) => Reading::Plain(value, None),
    }
}

fn with_decimal(text: &str, mark: char) -> Option<f64> {
    let (text, percent) =
        text.strip_suffix('%').map_or((text, false), |text| (text.trim_end(), true));
    let (sign, text) = match text.strip_prefix(['-', '−']) {
        Some(text) => ("-", text),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (text, exponent) = match text.split_once(['e', 'E']) {
        Some((text, exponent)) => (text, i32::from(exponent.parse::<i16>().ok()?)),
        None => (text, 0),
    };
    let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let groups: Vec<_> = whole.split(|c| matches!(c, '.' | ',') || SPACERS.contains(&c)).collect();
    let well_grouped = match &groups[..] {
        [first, rest @ ..] if !rest.is_empty() => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.iter().all(|group| group.len() == 3)
        }
        _ => true,
    };
    if !well_grouped || !groups.iter().all(|group| is_digits(group)) || !is_digits(fraction) {
        return None;
    }
    // Moving the exponent, where dividing by 100 would round twice.
    let exponent = exponent - if percent { 2 } else { 0 };
    format!("{sign}{}.{fraction}e{exponent}", groups.concat())
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())
}

/// The whole number that `value` is to a spreadsheet's 15 digits.
pub fn whole(value: f64) -> Option<i64> {
    if value.fract() == 0.0 && value.abs() < ROUNDED {
        return Some(value as i64);
    }
    let rounded: f64 = format!("{value:.14e}").parse().ok()?;
    (rounded.fract() == 0.0 && rounded.abs() < ROUNDED).then_some(rounded as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_shows_its_decimal_mark_or_is_ambiguous() {
        for (text, value, mark) in [
            ("1,5", 1.5, Some(',')),
            ("0,125", 0.125, Some(',')),
            ("1.234,5", 1234.5, Some(',')),
            ("1,234,567", 1_234_567.0, Some('.')),
            ("−1 234", -1234.0, None),
            ("12,5 %", 0.125, Some(',')),
            ("１２．５", 12.5, Some('.')),
            ("1.5E+3", 1500.0, Some('.')),
        ] {
            assert_eq!(read(text), Reading::Plain(value, mark), "{text}");
        }
        assert_eq!(
            read("1,234"),
            Reading::Ambiguous { mark: ',', decimal: 1.234, grouped: 1234.0 }
        );
    }

    #[test]
    fn dates_words_and_infinities_are_no_numbers() {
        for text in ["27.10.2026", "10-27", "1 2", "NaN", "inf", "1e999", ".", "-", "%", "0x10"] {
            assert_eq!(read(text), Reading::Invalid, "{text}");
        }
    }

    #[test]
    fn a_spreadsheets_rounding_error_is_still_whole() {
        assert_eq!(whole(7.000_000_000_000_001), Some(7));
        assert_eq!(whole(1.5), None);
    }
}
