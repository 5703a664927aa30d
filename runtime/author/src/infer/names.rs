//! Names for tables and columns, made from what people call their sheets and headers.

use rowcast_tables::{Catalogue, Group};

/// What spreadsheets call a new sheet, before its number.
const PLACEHOLDERS: [&str; 12] = [
    "sheet",
    "tabelle",
    "feuil",
    "feuille",
    "hoja",
    "foglio",
    "planilha",
    "blad",
    "arkusz",
    "лист",
    "工作表",
    "シート",
];

pub fn is_placeholder(sheet: &str) -> bool {
    PLACEHOLDERS
        .contains(&sheet.to_lowercase().trim_end_matches(|c: char| c.is_ascii_digit() || c == ' '))
}

/// `max_hp` for `Max HP`, `maxHp` and `MaxHP`. It may be empty.
pub fn snake(name: &str) -> String {
    let letters: Vec<_> = name.chars().collect();
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let (before, after) = (letters[at.saturating_sub(1)], letters.get(at + 1));
        let ends_capitals =
            before.is_uppercase() && after.is_some_and(|&it| it.is_lowercase() && it != 's');
        if letter.is_uppercase() && (before.is_lowercase() || ends_capitals) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

/// A name with a group's prefix is kept, so that it can fill one of the engine's tables. Any other
/// is the game's own.
pub fn table(sheet: &str, engine: &Catalogue) -> String {
    let name = Some(snake(sheet)).filter(|name| !name.is_empty()).unwrap_or("table".into());
    match Group::of(&name) {
        Some(group) if group.is_authored() => name,
        _ if engine.find(&format!("db_{name}")).is_ok() => format!("db_own_{name}"),
        _ => format!("db_{name}"),
    }
}

/// A name's words, cut so that a noun and its plural are the same.
pub fn roots(name: &str) -> Vec<&str> {
    fn root(word: &str) -> &str {
        let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let cut = word.trim_end_matches(['s', 'e', 'i', 'y']);
        if cut.len() < 2 { word } else { cut }
    }
    name.split('_').map(root).filter(|word| !word.is_empty()).collect()
}

/// The words of a table's name after its prefix.
pub fn table_roots(table: &str) -> Vec<&str> {
    let name = table.split_once('_').map_or(table, |(_, name)| name);
    roots(name.strip_prefix("own_").unwrap_or(name))
}

/// The words of a column's name less a last one such as `id`, and whether it had one.
pub fn subject(column: &str) -> (Vec<&str>, bool) {
    let mut words = roots(column);
    let marker = words.pop_if(|last| roots("id_key_code_ref_no_list").contains(last));
    (words, marker.is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_becomes_a_name_that_sql_takes_bare() {
        for (header, name) in [
            ("Max HP", "max_hp"),
            ("HPRegen", "hp_regen"),
            ("itemIDs", "item_ids"),
            ("Größe (m)", "größe_m"),
            ("%", ""),
        ] {
            assert_eq!(snake(header), name);
        }
    }

    #[test]
    fn a_noun_and_its_plural_have_one_root() {
        assert_eq!(roots("ability_class_type2_box"), roots("abilities_classes_types_boxes"));
    }
}
