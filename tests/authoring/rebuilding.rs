//! A later build repeats only what has changed, and gives what a clean one does.

use crate::fixture::{Folder, Gltf, png, xlsx};
use fastrand::Rng;
use rowcast::Problems;
use rowcast::internal;
use rowcast_author::{Builder, Built};
use serde_json::json;
use std::cell::RefCell;
use std::path::Path;

const SCHEMA: &str = "CREATE TABLE db_kind (key TEXT PRIMARY KEY, rank INT);
    CREATE TABLE db_foe (key TEXT PRIMARY KEY, kind TEXT REFERENCES db_kind, health INT);";

fn builder(folder: &Folder) -> Builder {
    Builder::new(internal::engine(), Path::new(&folder.path()))
}

fn model(x: u8) -> Vec<u8> {
    Gltf::squares(json!([{ "mesh": 0, "translation": [x, 0, 0] }]), json!([{}])).bytes()
}

/// Each file, with the forms that it may take. The first is sound.
fn versions() -> Vec<(&'static str, Vec<Vec<u8>>)> {
    let texts = |all: &[&str]| all.iter().map(|it| it.as_bytes().to_vec()).collect();
    let book = |kinds, sky| xlsx(&[("db_kind", kinds), ("db_sky", sky)], |_| {});
    let manifest = "id = 'a'\ntitle = 'A'\nversion = '1'";
    vec![
        (
            "game.toml",
            texts(&[
                manifest,
                &format!("{manifest}\n[import]\ndecimal = ','"),
                &manifest.replace('A', "B"),
            ]),
        ),
        (
            "schema/own.sql",
            texts(&[SCHEMA, &SCHEMA.replace("health INT", "health INT, mana INT DEFAULT 2")]),
        ),
        (
            "tables/a.xlsx",
            vec![
                book("key,rank\nice,1", "key\nday"),
                book("key,rank\nice,2", "key\nday"),
                book("key\nair\nice", "key\nday"),
                book("key\nair", "key\nnight"),
                book("key,rank\nice,1", "key\ndusk"),
            ],
        ),
        (
            "tables/db_foe.csv",
            texts(&[
                "key,kind,health\nyeti,ice,1",
                "key,kind,health\nyeti,ice,2",
                "key,health\nelf,1.000",
                "key,kind\nelf,air",
            ]),
        ),
        (
            "tables/z.sql",
            texts(&[
                "",
                "UPDATE db_foe SET health = (SELECT count(*) FROM db_kind);",
                "DELETE FROM db_kind WHERE rank = 2;",
            ]),
        ),
        ("tables/media_model.csv", texts(&["key,file\n*,*.gltf", "key,file,scale\na,a.gltf,2"])),
        ("tables/media_image.csv", texts(&["key,file\n*,*.png"])),
        ("media/a.gltf", vec![model(0), model(1), b"{".to_vec()]),
        ("media/b.gltf", vec![model(2), model(3)]),
        ("media/c.png", vec![png(1, 1, |_, _| [9; 4]), png(2, 1, |_, _| [9; 4])]),
    ]
}

fn game() -> Folder {
    versions().iter().fold(Folder::level(), |folder, (path, forms)| folder.with(path, &forms[0]))
}

/// Everything that a build gives: its problems, or else its rows, references and shapes.
fn summary(built: Result<Built, Problems>) -> Result<String, String> {
    let Built { content, assets, warnings, .. } = built.map_err(|problems| problems.to_string())?;
    let foes = content.catalogue().find("db_foe").unwrap();
    let kinds: Vec<_> =
        (0..content.row_count(foes)).map(|row| content.cell(foes, row, 1)).collect();
    let shapes: Vec<_> = content.models.iter().map(|(id, _)| assets.shape(id).bounds).collect();
    Ok(format!("{} {kinds:?} {shapes:?} {warnings}", content.hash()))
}

#[test]
fn after_any_run_of_saves_a_later_build_equals_a_clean_one() {
    let (folder, versions, random) = (game(), versions(), &mut Rng::with_seed(1));
    let (mut kept, mut sound) = (builder(&folder), 0);
    for step in 0..200 {
        let (path, forms) = &versions[random.usize(..versions.len())];
        folder.write(path, &forms[random.usize(..forms.len()).min(random.usize(..=forms.len()))]);
        if random.u8(..10) == 0 {
            std::fs::remove_file(folder.inside("media/b.gltf")).ok();
        }
        let later = summary(kept.build(&|_| {}));
        assert_eq!(later, summary(builder(&folder).build(&|_| {})), "step {step}, {path}");
        sound += usize::from(later.is_ok());
    }
    assert!((30..190).contains(&sound), "{sound} were sound");
}

#[test]
fn only_what_has_changed_is_read_checked_and_baked_again() {
    let (folder, versions) = (game(), versions());
    let mut kept = builder(&folder);
    kept.build(&|_| {}).unwrap();
    for (changed, expected) in [
        (
            "tables/db_foe.csv",
            &[
                "reading tables/db_foe.csv",
                "filling db_foe from tables/db_foe.csv",
                "checking db_foe",
            ][..],
        ),
        (
            "tables/a.xlsx",
            &["reading tables/a.xlsx", "filling db_kind from tables/a.xlsx", "checking db_kind"],
        ),
        ("media/b.gltf", &["reading media/b.gltf", "baking b.gltf"]),
    ] {
        folder.write(changed, &versions.iter().find(|(path, _)| *path == changed).unwrap().1[1]);
        let steps = RefCell::new(Vec::new());
        kept.build(&|step| steps.borrow_mut().push(step.to_string())).unwrap();
        assert_eq!(steps.take(), [expected, &["loading the tables"]].concat());
    }
}

#[test]
fn statements_run_again_only_if_a_table_that_they_depend_on_has_changed() {
    let folder = game()
        .with("tables/a.sql", "UPDATE db_foe SET health = (SELECT max(rank) FROM db_kind);")
        .with("tables/b.sql", "UPDATE db_actor SET walk_speed = (SELECT max(rank) FROM db_kind);");
    let mut kept = builder(&folder);
    kept.build(&|_| {}).unwrap();
    folder.write("tables/db_foe.csv", "key\nelf");
    let steps = RefCell::new(Vec::new());
    kept.build(&|step| steps.borrow_mut().push(step.to_string())).unwrap();
    let ran: Vec<_> = steps.take().into_iter().filter(|it| it.starts_with("running")).collect();
    assert_eq!(ran, ["running tables/a.sql"]);
}

#[test]
fn an_old_file_is_read_again_even_if_its_length_and_its_time_are_kept() {
    let folder = game();
    let write = |health: u8| {
        folder.write("tables/db_foe.csv", format!("key,health\nelf,{health}"));
        let file = std::fs::File::options().write(true).open(folder.inside("tables/db_foe.csv"));
        file.unwrap()
            .set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30))
            .unwrap();
    };
    let mut kept = builder(&folder);
    write(1);
    let first = summary(kept.build(&|_| {}));
    assert_eq!(summary(kept.build(&|_| {})), first);
    std::thread::sleep(std::time::Duration::from_millis(20));
    write(2);
    assert_eq!(summary(kept.build(&|_| {})) != first, cfg!(unix));
}
