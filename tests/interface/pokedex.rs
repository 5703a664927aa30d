//! Someone else's database, browsed by adding rows alone.

use super::User;
use crate::fixture::{Folder, data};
use rowcast_tables::rows::BindingControl::*;
use std::collections::HashSet;

/// Debian's `fonts-vlgothic`, unless `ROWCAST_TEST_FONT` names another font with Japanese letters.
fn japanese_font() -> Option<Vec<u8>> {
    let usual = "/usr/share/fonts/truetype/vlgothic/VL-PGothic-Regular.ttf";
    let path = std::env::var("ROWCAST_TEST_FONT").unwrap_or(usual.into());
    Some(std::fs::read(data(&path)?).unwrap())
}

fn with_japanese(folder: Folder) -> Option<Folder> {
    let folder = folder.with("media/gothic.ttf", japanese_font()?);
    Some(
        folder
            .table("media_font", "key,file\ngothic,gothic.ttf")
            .table("db_language", "key,name\nja,日本語"),
    )
}

#[test]
fn japanese_falls_back_on_the_games_font_and_wraps_with_no_spaces() {
    let csv = format!("key,width,text\nwords,205,{}", "日本語の文".repeat(5));
    let Some(folder) = with_japanese(super::pictures::dark(&csv)) else { return };
    assert_eq!(folder.problems(), [""; 0]);
    let mut user = User::new(&folder);
    assert!(user.item("words").is_legible() && user.rect("words")[3] == 75);
    assert!(user.picture().pixels.iter().filter(|it| it[0] > 128).count() > 1500);
}

#[test]
fn all_the_species_can_be_browsed_in_english_and_in_japanese() {
    let Some(folder) = data("pokedex").map(Folder::copy_of).and_then(with_japanese) else { return };
    let names = "db_pokemon_species_names[row, if(language = 'ja', 11, 9)]";
    let csv = format!(
        "key,parent,kind,x,x_offset,y,width,height_part,source,text\n\
         dex,,list,,20,50%,400,90%,db_pokemon_species,\n\
         name,dex,text,,10,50%,,,,\"{{row}}  {{{names}.name}}\"\n\
         genus,,text,70%,,50%,,,chosen('dex'),\"{{{names}.genus}}\""
    );
    let folder =
        folder.table("init_level", "key,gravity\nroom,0").table("init_start", "key,level\nin,room");
    let mut user = User::new(&folder.widgets(true, &csv));
    for (tag, first, last, genus) in [
        ("en", "1  Bulbasaur", "1025  Pecharunt", "Seed Pokémon"),
        ("ja", "1  フシギダネ", "1025  モモワロウ", "たねポケモン"),
    ] {
        user.speak(tag).tap(&[PageUp; 70]);
        assert_eq!((user.texts("name")[0], user.texts("genus")[0]), (first, genus));
        let mut seen = HashSet::new();
        for _ in 0..70 {
            assert!(
                user.items("name").all(|it| it.is_legible() || it.rect.within(it.clip).is_empty())
            );
            seen.extend(user.texts("name").into_iter().map(String::from));
            user.tap(&[PageDown]);
        }
        assert_eq!((seen.len(), user.texts("name").last()), (1025, Some(&last)));
    }
}
