//! An edit changes its own cell of a CSV file, in that file's manner, and no other byte.

use super::{armoury, await_build, duplicate, files, get, open, remove, saved, set, try_set};
use crate::fixture::{Folder, data, rounds, sample};
use fastrand::Rng;
use std::collections::BTreeMap;

#[track_caller]
fn assert_edit(before: &str, [key, column, typed]: [&str; 3], after: &str) {
    let folder = armoury().table("db_gun", before);
    let mut desk = open(&folder);
    set(&mut desk, ["db_gun", key, column], typed);
    assert_eq!(saved(&mut desk, &folder, "db_gun"), after);
    desk.undo().unwrap();
    assert_eq!(saved(&mut desk, &folder, "db_gun"), before);
}

#[test]
fn a_cell_is_written_in_the_manner_of_its_file() {
    for (before, edit, after) in [
        (
            "key,harm,#why\nb,1.50,dear\na,2,",
            ["a", "harm", "2.5"],
            "key,harm,#why\nb,1.50,dear\na,2.5,",
        ),
        (
            "key;harm\r\na;1,5\r\nb;2\r\n",
            ["b", "harm", "1.125"],
            "key;harm\r\na;1,5\r\nb;1,1250\r\n",
        ),
        ("key;harm\na;1.5\nb;2\n", ["b", "harm", "2,5"], "key;harm\na;1.5\nb;2.5\n"),
        ("key,harm\na,\"1,5\"\nb,2\n", ["b", "harm", "2.5"], "key,harm\na,\"1,5\"\nb,\"2,5\"\n"),
        (
            "\u{feff}sep=|\rGuns\r\r|Key|Harm\r|a|1\r",
            ["a", "harm", "3"],
            "\u{feff}sep=|\rGuns\r\r|Key|Harm\r|a|3\r",
        ),
        (
            "key\twords\na\t\"Halt!\" he said\nb\t\n",
            ["b", "words", "\"Go\""],
            "key\twords\na\t\"Halt!\" he said\nb\t\"\"\"Go\"\"\"\n",
        ),
        (
            "key , harm , loud\na   , 1    , no\n",
            ["a", "harm", "12"],
            "key , harm , loud\na   , 12    , no\n",
        ),
        ("\"key\",\"harm\"\n\"a\",\"1\"\n", ["a", "harm", "2"], "\"key\",\"harm\"\n\"a\",\"2\"\n"),
        ("key,loud\na,FALSE\nb,\n", ["b", "loud", "yes"], "key,loud\na,FALSE\nb,TRUE\n"),
        ("key,loud\na,1\n", ["a", "loud", "false"], "key,loud\na,0\n"),
        (
            "key,words\na,\"one,\r\ntwo\"\nb,x\n",
            ["b", "words", "=1+1"],
            "key,words\na,\"one,\r\ntwo\"\nb,'=1+1\n",
        ),
        ("key,words\na,\"one, two\"\n", ["a", "words", "one"], "key,words\na,one\n"),
        ("key,harm\na,4\n", ["a", "harm", ""], "key,harm\na,\n"),
        (
            "key,#why\n# old ones\na,dear\nb\n",
            ["b", "harm", "7"],
            "key,#why,harm\n# old ones\na,dear\nb,,7\n",
        ),
        ("key,harm\na,1e1\n", ["a", "harm", "10"], "key,harm\na,1e1\n"),
        ("key\na\n", ["a", "harm", "1"], "key\na\n"),
        ("key,harm\na,lots\n", ["a", "harm", "3"], "key,harm\na,3\n"),
    ] {
        assert_edit(before, edit, after);
    }
}

#[test]
fn a_file_keeps_its_encoding_or_the_edit_is_refused() {
    let wide = |text: &str, order: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}key,words\n{text}").encode_utf16().flat_map(order))
    };
    let [little, big] = [u16::to_le_bytes, u16::to_be_bytes];
    for (encoding, before, typed, after) in [
        ("utf-8", wide("a,é\nb,\n", little), "ü😀", wide("a,é\nb,ü😀\n", little)),
        ("utf-8", wide("a,é\nb,\n", big), "ü", wide("a,é\nb,ü\n", big)),
        ("cp1252", b"key,words\na,\xe9\nb,\n".into(), "€", b"key,words\na,\xe9\nb,\x80\n".into()),
        ("cp1252", b"key,words\nb,\n".into(), "é", b"key,words\nb,\xe9\n".into()),
        // The first is a letter that has two spellings.
        (
            "cp932",
            b"key,words\na,\x87\x9a\nb,\n".into(),
            "表",
            b"key,words\na,\x87\x9a\nb,\x95\x5c\n".into(),
        ),
    ] {
        let manifest =
            format!("id = 't'\ntitle = 'T'\nversion = '1'\n[import]\nencoding = '{encoding}'");
        let folder = armoury().with("game.toml", manifest).table("db_gun", &before);
        let mut desk = open(&folder);
        if before.ends_with(b"\xe9\nb,\n") {
            assert!(
                try_set(&mut desk, ["db_gun", "b", "words"], "表")
                    .err()
                    .unwrap()
                    .message
                    .contains("encoding cannot hold")
            );
        }
        set(&mut desk, ["db_gun", "b", "words"], typed);
        desk.save().unwrap();
        assert_eq!(files(&folder)["tables/db_gun.csv"], after, "{encoding}");
    }
}

#[test]
fn a_copy_follows_its_row_and_a_deleted_row_takes_only_its_own_line() {
    let folder = armoury()
        .table("db_gun", "key;harm;#why\r\nb;2,5;dear\r\na;;\r\n;;\r\n")
        .table("db_gun.more", "key\nz");
    let mut desk = open(&folder);
    assert_eq!(
        [duplicate(&mut desk, "db_gun", "b"), duplicate(&mut desk, "db_gun", "z")],
        ["b_1", "z_1"]
    );
    remove(&mut desk, "db_gun", "a");
    assert_eq!(
        saved(&mut desk, &folder, "db_gun"),
        "key;harm;#why\r\nb;2,5;dear\r\nb_1;2,5;\r\n;;\r\n"
    );
    assert_eq!(saved(&mut desk, &folder, "db_gun.more"), "key\nz\nz_1");
}

#[test]
fn a_value_that_its_column_or_its_file_cannot_take_changes_nothing() {
    let folder = armoury().table("db_gun", "key\na\nb");
    let mut desk = open(&folder);
    for (column, typed, words) in [
        ("harm", "-1", "at least 0"),
        ("key", "b", "already has"),
        ("key", "", "needs a value"),
        ("key", "# c", "into a note"),
    ] {
        let problem = try_set(&mut desk, ["db_gun", "a", column], typed).err().unwrap();
        assert!(problem.message.contains(words), "{problem}");
    }
    assert_eq!((desk.unsaved().len(), desk.steps()), (0, [None; 2]));
}

#[test]
fn opening_and_saving_the_samples_and_the_pokedex_changes_no_byte() {
    for game in ["outpost", "orbit"].map(|it| sample(it).into()).into_iter().chain(data("pokedex"))
    {
        let folder = Folder::copy_of(game);
        let (before, mut desk) = (files(&folder), open(&folder));
        assert_eq!(desk.save().unwrap(), [""; 0]);
        // Nor does an edit of every table, once it is undone.
        let mut steps = 0;
        for listing in Vec::from_iter(
            desk.tables().listings().filter(|it| !it.keyed().is_empty() && !it.schema().single),
        ) {
            let name = listing.name(listing.keyed()[listing.keyed().len() / 2]);
            steps +=
                usize::from(desk.edit("a test", vec![rowcast_author::Edit::Remove(name)]).is_ok());
        }
        assert!(steps > 20 && !desk.save().unwrap().is_empty(), "{steps}");
        (0..steps).for_each(|_| desk.undo().unwrap());
        desk.save().unwrap();
        await_build(&mut desk);
        assert!(files(&folder) == before && !desk.problems.has_errors());
    }
}

#[test]
fn any_edits_read_back_as_they_were_made_and_are_undone_to_the_byte() {
    const WORDS: [&str; 9] = [
        "",
        "plain",
        "a;b,c|d",
        "\"quoted\"",
        "two\nlines",
        " spaced ",
        "-minus",
        "#REF!",
        "tab\there",
    ];
    for seed in 0..rounds(12) {
        let random = &mut Rng::with_seed(seed);
        let (mark, end) =
            ([",", ";", "\t", " | "][random.usize(..4)], ["\n", "\r\n"][random.usize(..2)]);
        let sheet = "key,#why,harm\na,dear,1\n\nb,,2\n".replace(',', mark).replace('\n', end);
        let sql = "INSERT INTO db_gun (key, harm) VALUES ('c', 3); UPDATE db_gun SET harm = 9 WHERE key = 'b';";
        let folder = armoury()
            .table("db_gun", sheet.trim_end_matches(if random.bool() { end } else { "" }))
            .with("tables/more.sql", sql);
        let (before, mut desk) = (files(&folder), open(&folder));
        let mut model = BTreeMap::from(
            [("a", "1"), ("b", "9"), ("c", "3")]
                .map(|it| (it.0.to_string(), [it.1.to_string(), String::new()])),
        );
        for step in 0..25 {
            let key = model.keys().nth(random.usize(..model.len())).unwrap().clone();
            match random.u8(..8) {
                0 if model.len() > 1 => {
                    drop((remove(&mut desk, "db_gun", &key), model.remove(&key)))
                }
                1 => drop(model.insert(duplicate(&mut desk, "db_gun", &key), model[&key].clone())),
                2 => {
                    set(&mut desk, ["db_gun", &key, "key"], &format!("k{step}"));
                    let cells = model.remove(&key).unwrap();
                    model.insert(format!("k{step}"), cells);
                }
                3 => drop(desk.save().unwrap()),
                turn => {
                    let at = usize::from(turn % 2);
                    let typed = [
                        (f64::from(random.u16(..)) / 1000.0).to_string(),
                        WORDS[random.usize(..WORDS.len())].into(),
                    ][at]
                        .clone();
                    let is_error = typed == "#REF!";
                    set(
                        &mut desk,
                        ["db_gun", &key, ["harm", "words"][at]],
                        &if is_error { format!("'{typed}") } else { typed.clone() },
                    );
                    model.get_mut(&key).unwrap()[at] = typed;
                }
            }
            assert_eq!(
                desk.tables().listing("db_gun").unwrap().rows().len(),
                model.len(),
                "seed {seed}"
            );
            for (key, cells) in &model {
                assert_eq!(
                    &["harm", "words"].map(|it| get(&desk, ["db_gun", key, it])),
                    cells,
                    "seed {seed}, step {step}"
                );
            }
        }
        desk.save().unwrap();
        assert!(
            folder.problems().iter().all(|it| it.starts_with("no-effect")),
            "seed {seed}: {:?}",
            folder.problems()
        );
        while desk.steps()[0].is_some() {
            desk.undo().unwrap();
        }
        desk.save().unwrap();
        assert_eq!(files(&folder), before, "seed {seed}");
    }
}
