//! The manual's examples, which add sheets to the starter game.

use crate::fixture::{Folder, sample};
use crate::play::Play;

#[test]
fn the_sheets_of_each_page_and_of_all_together_make_a_game_that_plays() {
    let [mut all, mut own] = [(); 2].map(|()| Folder::copy_of(sample("starter")));
    for page in ["actions", "physics", "combat", "levels"] {
        let text = std::fs::read_to_string(sample(&format!("../docs/{page}.md"))).unwrap();
        let parts: Vec<_> = text.split("`\n```csv\n").collect();
        for pair in parts.windows(2) {
            let (name, rest) = (pair[0].rsplit_once('`').unwrap().1, pair[1]);
            let (path, rows) = (format!("tables/{name}"), rest.split_once("```").unwrap().0);
            assert!(!all.inside(&path).exists(), "{name} is taken");
            (all, own) = (all.with(&path, rows), own.with(&path, rows));
        }
        assert!(parts.len() > 4, "{page}");
        Play::new(&std::mem::replace(&mut own, Folder::copy_of(sample("starter"))));
    }
    Play::new(&all).hold("fire", 1.0).ticks(60);
}
