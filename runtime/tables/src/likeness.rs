//! Guesses which name was meant by one that does not exist.

/// The name that `wrong` is most likely a slip for.
pub fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 200;
    const MOST_NAMES: usize = 20_000;
    let wrong = Some(wrong).filter(|wrong| wrong.len() <= LONGEST)?.to_lowercase();
    let letters = wrong.chars().count();
    let allowed = (letters / 3).clamp(1, 4).min(letters.saturating_sub(1));
    names
        .into_iter()
        .take(MOST_NAMES)
        .filter(|name| name.len().abs_diff(wrong.len()) <= 2 * allowed)
        .map(|name| (strsim::osa_distance(&wrong, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// The names that have most in common with `wrong`, word by word. A rare word counts for more, and
/// three letters may stand for a longer word.
pub fn sharing_words<'a>(
    wrong: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Vec<&'a str> {
    let wrong = wrong.to_lowercase();
    let has = |name: &str, word: &str| {
        name.split('_').any(|it| it == word || (word.len() >= 3 && it.starts_with(word)))
    };
    let words = wrong.split(['_', ' ', '-']).take(4);
    let words: Vec<_> =
        words.map(|word| (word, names.clone().filter(|it| has(it, word)).count())).collect();
    let score = |name: &str| -> usize {
        words.iter().filter(|(word, _)| has(name, word)).map(|(_, uses)| 1000 / uses).sum()
    };
    let best = names.clone().map(score).max().filter(|&best| best > 0);
    names.filter(|name| Some(score(name)) == best).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_distant_name_is_not_suggested() {
        assert_eq!(nearest("door", ["window", "wall"]), None);
        assert_eq!(nearest("1", ["x"]), None);
    }
}
