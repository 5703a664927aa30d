//! Dates and times as workbooks store them, brought to the one spelling of a `@date` column.

/// Such as `18:30:00`, to the millisecond.
pub fn of_seconds(seconds: f64) -> String {
    let (sign, all) =
        (if seconds < 0.0 { "-" } else { "" }, (seconds.abs() * 1000.0).round() as u64);
    let time = format!(
        "{sign}{:02}:{:02}:{:02}.{:03}",
        all / 3_600_000,
        all / 60_000 % 60,
        all / 1000 % 60,
        all % 1000
    );
    time.trim_end_matches('0').trim_end_matches('.').into()
}

/// Takes ISO 8601: `2031-10-27T18:30`, or a length such as `PT18H30M00S`. Midnight is left out.
/// Anything else stays as it is.
pub fn tidy(text: &str) -> String {
    let end = text.find(['T', ' ']).unwrap_or(text.len());
    let text = &iso_day(&text[..end]).map_or(text.into(), |day| day + &text[end..]);
    let seconds = |parts: &str, units: [char; 3]| {
        let mut parts = parts.split_terminator(units).map(|part| part.parse::<f64>().ok());
        let (hours, minutes) = (parts.next()??, parts.next()??);
        let seconds = parts.next().unwrap_or(Some(0.0))?;
        let is_plain =
            parts.next().is_none() && [minutes, seconds].iter().all(|it| (0.0..60.0).contains(it));
        is_plain.then_some(hours * 3600.0 + minutes * 60.0 + seconds)
    };
    let tidied = match (text.strip_prefix("PT"), text.split_once(['T', ' '])) {
        (Some(length), _) => {
            seconds(length, ['H', 'M', 'S']).filter(|_| length.contains('H')).map(of_seconds)
        }
        (None, Some((day, time))) => seconds(time, [':'; 3]).map(|time| match time {
            0.0 => day.into(),
            time => format!("{day} {}", of_seconds(time)),
        }),
        (None, None) => seconds(text, [':'; 3]).map(of_seconds),
    };
    tidied.unwrap_or_else(|| text.into())
}

/// Takes the forms that no country reads another way: the year first, or `27.10.2031`.
fn iso_day(text: &str) -> Option<String> {
    let parts: Vec<_> = text.split(['-', '/', '.']).collect();
    let [year, month, day] = match parts[..] {
        [year, month, day] if year.len() == 4 => [year, month, day],
        [day, month, year] if year.len() == 4 && !text.contains(['-', '/']) => [year, month, day],
        _ => return None,
    };
    Some(format!("{year}-{month:0>2}-{day:0>2}"))
}

#[cfg(test)]
mod tests {
    use super::tidy;

    #[test]
    fn each_moment_has_one_spelling() {
        for (text, spelt) in [
            ("2031-10-27T00:00:00", "2031-10-27"),
            ("2031-10-27T8:30", "2031-10-27 08:30:00"),
            ("PT255H10M10.5S", "255:10:10.5"),
            ("27.10.2031", "2031-10-27"),
            ("2031/1/2 8:30", "2031-01-02 08:30:00"),
            ("01/02/2031", "01/02/2031"),
        ] {
            assert_eq!(tidy(text), spelt);
        }
    }
}
