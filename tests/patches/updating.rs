//! A save across a patch: either `patch make` refuses, or the save loads whole.

use super::making::gives_a_fresh_build;
use crate::fixture::{Folder, camp, look, rounds, rowcast, sample};
use fastrand::Rng;
use rowcast::{Game, World, internal};
use rowcast_store::prove;
use rowcast_tables::Audience;
use std::fs;
use std::path::Path;

/// Every row of a loaded save, each as its table and its cells.
fn rows(game: &Game, save: &str) -> Vec<String> {
    let loaded = internal::load(game, Path::new(save)).unwrap_or_else(|it| panic!("{it}"));
    assert_eq!(loaded.loss, None);
    let sheets = loaded.world.info.dump(Audience::Save).sheets;
    let row = |table, cells: &[rowcast_tables::Value]| {
        format!("{table}{}|", String::from_iter(cells.iter().map(|it| format!("|{it}"))))
    };
    let mut rows: Vec<_> =
        sheets.iter().flat_map(|it| it.rows().map(|cells| row(&it.table, cells))).collect();
    rows.sort();
    rows
}

fn reverse_sheets(folder: &Folder) {
    for path in crate::fixture::files(&folder.inside("tables"), &["csv"]) {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_path(&path).unwrap();
        let mut records: Vec<_> = reader.records().map(Result::unwrap).collect();
        records[1..].reverse();
        let mut writer = csv::WriterBuilder::new().flexible(true).from_path(&path).unwrap();
        records.iter().for_each(|it| writer.write_record(it).unwrap());
    }
}

#[test]
fn outpost_takes_new_damage_a_new_pickup_new_order_and_a_new_name_and_nothing_else_differs() {
    let old = Folder::copy_of(sample("outpost"));
    let new = (old.next("0.2.0").replace("tables/db_projectile.csv", "0.04,20", "0.04,45"))
        .table("init_spawn.more", "key,level,item,x,y,z\nbonus,relay,chips,40,1,-20")
        .replace("tables/db_actor.csv", "\nsentry,", "\nwatchman,")
        .replace("tables/init_cue.csv", "hit,sentry,", "hit,watchman,")
        .replace("tables/init_cue.csv", "died,sentry,", "died,watchman,")
        .renaming("0001_watchman", "db_actor,sentry,watchman");
    reverse_sheets(&new);
    let (game, patch) = (old.game(), gives_a_fresh_build(&old, &new));
    let (input, save, after) =
        (sample("outpost/playthrough.csv"), old.beside("a.save"), old.beside("b.save"));
    let play = |game: &str, more: &[&str]| {
        rowcast(&[&["run", game, "--headless", "--input", &input], more].concat()).done()
    };
    let death = "SELECT died_at FROM info_body WHERE spawn = 'site/sentry'";
    let mut deaths = Vec::new();
    for (saved, left) in [("3288", "2"), ("2788", "502")] {
        play(&old.path(), &["--ticks", saved, "--save", &save]);
        let renamed = |row: &String| row.replace("|sentry|", "|watchman|");
        let mut expected: Vec<_> = rows(&game, &save).iter().map(renamed).collect();
        expected.sort();
        let mut found = rows(&new.game(), &save);
        for rows in [&mut found, &mut expected] {
            rows.retain(|it| !it.starts_with("info_counter"));
        }
        assert_eq!(found.extract_if(.., |it| it.contains("|bonus|")).count(), 2);
        assert_eq!(found, expected);

        play(&old.path(), &["--patch", &patch, "--load", &save, "--ticks", left, "--save", &after]);
        assert_eq!(look(&after, "SELECT item FROM info_pickup WHERE spawn = 'bonus'"), "chips");
        assert_eq!(
            look(&after, "SELECT group_concat(actor) FROM info_body WHERE level = 'relay'"),
            "player,watchman"
        );
        deaths.push([&save, &after].map(|it| look(it, death).parse::<i64>().ok()));
    }
    let (usual, sooner) = (deaths[0][0].unwrap(), deaths[1][1].unwrap());
    assert_eq!((deaths[0][1], deaths[1][0]), (Some(usual), None));
    assert!(sooner < usual, "the new damage does not apply");
}

/// A fixed table that a save can refer to, its keys, and the files that name them.
const NAMES: [(&str, &[&str], &[&str]); 5] = [
    ("db_actor", &["guard", "wolf"], &["db_actor", "init_spawn"]),
    ("db_prop", &["crate"], &["db_prop", "init_spawn"]),
    ("db_item", &["coin", "gem"], &["db_item", "init_spawn", "init_inventory"]),
    ("init_spawn", &["left", "right", "box", "prize"], &["init_spawn"]),
    ("db_quest", &["1,wood", "2,water"], &["db_quest"]),
];

/// Makes one edit, perhaps with its migration. Gives each cell that a save should then have
/// changed.
fn edit(folder: &Folder, number: usize, random: &mut Rng) -> Option<[String; 2]> {
    let replace = |path: &str, old: &str, new: &str| {
        folder.write(path, fs::read_to_string(folder.inside(path)).unwrap().replace(old, new));
    };
    let is_careful = random.u8(..4) > 0;
    let migrate = |kind, text: String| {
        is_careful.then(|| folder.write(&format!("migrations/{number:04}_edit.{kind}"), text));
    };
    let (table, keys, files) = random.choice(NAMES).unwrap();
    let key = *random.choice(keys).unwrap();
    let is_there = fs::read_to_string(folder.inside(&format!("tables/{table}.csv")))
        .unwrap()
        .contains(&format!("\n{key},"));
    match random.u8(..6) {
        0..3 if is_there && table != "db_quest" => {
            let new = format!("kind{number}");
            files.iter().for_each(|it| replace(&format!("tables/{it}.csv"), key, &new));
            migrate("csv", format!("table,old_key,new_key\n{table},{key},{new}"));
            return Some([key, &new].map(|it| format!("|{it}|")));
        }
        0..3 if is_there => {
            let (id, name) = key.split_once(',').unwrap();
            replace("tables/db_quest.csv", key, &format!("{number}0,{name}"));
            migrate("csv", format!("table,old_key,new_key\n{table},{id},{number}0"));
            return Some([id.into(), format!("{number}0")].map(|it| format!("info_quest|{it}|")));
        }
        3 if fs::read_to_string(folder.inside("schema/own.sql")).unwrap().contains("mood") => {
            replace("schema/own.sql", "mood", "temper");
            migrate("sql", "ALTER TABLE info_quest RENAME mood TO temper".into());
        }
        4 => folder.write(&format!("tables/db_item.{number}.csv"), format!("key\naaa{number}")),
        _ => reverse_sheets(folder),
    }
    None
}

#[test]
fn after_random_edits_either_the_patch_is_refused_or_every_save_loads_whole() {
    let old = camp().replace("tables/db_prop.csv", "key\ncrate", "key,mass\ncrate,20");
    let (game, mut outcomes) = (old.game(), [0; 2]);
    let mut world = World::new(&game).unwrap();
    let saves = [1, 30, 200].map(|ticks| {
        let save = old.beside(&format!("{ticks}.save"));
        (0..ticks).for_each(|_| world.tick().unwrap());
        world.save(&save).unwrap();
        (rows(&game, &save), save)
    });
    for seed in 0..rounds(40) {
        let (mut random, new) = (Rng::with_seed(seed), old.next("2"));
        let changes: Vec<_> =
            (1..random.usize(2..6)).filter_map(|it| edit(&new, it, &mut random)).collect();
        let new = new.game();
        let is_refused =
            prove(&[internal::content(&game).clone()], internal::content(&new)).has_errors();
        outcomes[usize::from(is_refused)] += 1;
        for (before, save) in saves.iter().filter(|_| !is_refused) {
            let renamed = |row: &String| {
                changes.iter().fold(row.clone(), |row, [old, new]| row.replace(old, new))
            };
            let mut expected: Vec<_> = before.iter().map(renamed).collect();
            expected.sort();
            assert_eq!(rows(&new, save), expected, "seed {seed}");
        }
    }
    assert!(outcomes.iter().all(|it| *it > 3), "{outcomes:?}");
}
