//! The one spelling of dates and times.

/// Whether `text` is `2031-10-27`, `2031-10-27 18:30:00`, or a length of time such as `118:30:00`.
/// Seconds may have a fraction.
pub fn is_date(text: &str) -> bool {
    match text.split_once(' ') {
        Some((day, time)) => is_day(day) && hours_of(time).is_some_and(|hours| hours < 24),
        None => is_day(text) || hours_of(text).is_some(),
    }
}

fn number(text: &str, digits: usize) -> Option<u32> {
    text.parse().ok().filter(|_| text.len() == digits && !text.starts_with('+'))
}

fn is_day(text: &str) -> bool {
    let [year, month, day] = text.split('-').collect::<Vec<_>>()[..] else {
        return false;
    };
    let days = match (number(year, 4), number(month, 2)) {
        (Some(year), Some(2)) => {
            28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0))
        }
        (Some(_), Some(4 | 6 | 9 | 11)) => 30,
        (Some(_), Some(1..=12)) => 31,
        _ => 0,
    };
    number(day, 2).is_some_and(|day| (1..=days).contains(&day))
}

fn hours_of(time: &str) -> Option<u32> {
    let (time, fraction) = time.split_once('.').unwrap_or((time, "0"));
    let [hours, minutes, seconds] = time.split(':').collect::<Vec<_>>()[..] else {
        return None;
    };
    number(fraction, fraction.len())?;
    number(hours, hours.len().max(2))
        .filter(|_| [minutes, seconds].iter().all(|it| number(it, 2).is_some_and(|it| it < 60)))
}

#[cfg(test)]
mod tests {
    use super::is_date;

    #[test]
    fn only_real_days_and_times_are_dates() {
        for date in ["2024-02-29", "2031-10-27 18:30:00.25", "255:10:10"] {
            assert!(is_date(date), "{date}");
        }
        for other in ["2100-02-29", "27.10.2031", "2031-1-2", "2031-10-27 24:00:00", "10:61:00"] {
            assert!(!is_date(other), "{other}");
        }
    }
}
