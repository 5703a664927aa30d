//! Real files that other people made. They are no part of the project: `ROWCAST_TEST_DATA` names
//! their folder, which is `../shared/data` by default. Where it is absent, these tests say so.

use crate::fixture::{Folder, rowcast};
use crate::walking::Walk;
use rowcast::{Cell, Game, internal};
use rowcast_assets::Image;
use serde_json::{Value, json};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

fn data(name: &str) -> Option<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let path = std::env::var_os("ROWCAST_TEST_DATA").map_or_else(beside, PathBuf::from).join(name);
    if !path.exists() {
        // The harness would hide what `eprintln!` writes.
        writeln!(std::io::stderr(), "skipped: there is no {}", path.display()).ok();
    }
    path.exists().then_some(path)
}

fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found =
        entries.flat_map(|path| if path.is_dir() { files(&path, extensions) } else { vec![path] });
    found.filter(|path| extensions.iter().any(|it| path.extension() == Some(it.as_ref()))).collect()
}

#[test]
fn the_pokedex_builds_gives_its_known_answers_and_has_no_level() {
    let Some(folder) = data("pokedex") else { return };
    let (folder, scratch) = (folder.to_str().unwrap(), Folder::empty());
    let pack = scratch.beside("pokedex.pack");
    rowcast(&["build", folder, "-o", &pack]).done();
    let sum = "SELECT sum(base_stat) AS sum FROM db_pokemon_stats";
    let types = "SELECT identifier, count(*) AS n FROM db_pokemon_types \
                 JOIN db_types ON id = type_id GROUP BY id ORDER BY n DESC LIMIT 3";
    for game in [folder, &pack] {
        assert_eq!(rowcast(&["query", game, sum, "--json"]).json(), json!([{ "sum": 610_867 }]));
        assert_eq!(
            rowcast(&["query", game, types]).done(),
            "identifier,n\nwater,192\nnormal,160\ngrass,156\n"
        );
        rowcast(&["run", game]).fails_with(&["Pokedex has no level"]);
    }
    let game = Game::open(&pack).unwrap();
    let content = internal::content(&game);
    let own = content.catalogue().fixed().filter(|(_, table)| !table.columns[0].engine);
    assert_eq!(own.map(|(table, _)| content.row_count(table)).sum::<usize>(), 32_881);
}

#[test]
fn the_csv_edge_cases_read_as_their_json_says() {
    let Some(folder) = data("csv-spectrum") else { return };
    for sheet in files(&folder.join("csvs"), &["csv"]) {
        let answer = folder.join("json").join(sheet.with_extension("json").file_name().unwrap());
        let answer: Vec<serde_json::Map<String, Value>> =
            serde_json::from_slice(&fs::read(answer).unwrap()).unwrap();
        let columns: Vec<_> =
            answer[0].keys().map(|name| format!("\"{name}\" TEXT DEFAULT ''")).collect();
        let key = answer[0].keys().next().unwrap();
        let schema =
            format!("CREATE TABLE db_a ({}, PRIMARY KEY (\"{key}\"));", columns.join(", "));
        let game = Folder::empty().schema(&schema).table("db_a", fs::read(&sheet).unwrap()).game();
        let table = game.table("db_a").unwrap();
        assert_eq!(table.len(), answer.len());
        for expected in &answer {
            let text = |column: &str| expected[column].as_str().unwrap().replace("\r\n", "\n");
            let row = table.find(&[Cell::Text(&text(key))]).unwrap();
            for column in expected.keys() {
                assert_eq!(row.get(column).unwrap(), Cell::Text(&text(column)), "{sheet:?}");
            }
        }
    }
}

#[test]
fn three_encodings_give_the_same_name() {
    let Some(folder) = data("encodings") else { return };
    for sheet in files(&folder, &["csv"]) {
        let game = Folder::empty()
            .with("game.toml", "id = 'a'\ntitle = 'A'\nversion = '1'\n[import]\nencoding = 'gbk'")
            .schema("CREATE TABLE db_a (id INTEGER PRIMARY KEY, name TEXT);")
            .table("db_a", fs::read(&sheet).unwrap())
            .game();
        let first = game.table("db_a").unwrap().rows().next().unwrap();
        assert_eq!(first.get("name").unwrap(), Cell::Text("测试编码"), "{sheet:?}");
    }
}

#[test]
fn every_model_shows_in_the_viewer() {
    let scratch = Folder::empty();
    let picture = scratch.beside("model.png");
    for folder in ["gltf", "kenney-fps", "kaykit", "navigation"].into_iter().filter_map(data) {
        for model in files(&folder, &["gltf", "glb", "obj"]) {
            rowcast(&[
                "view",
                model.to_str().unwrap(),
                "--screenshot",
                &picture,
                "--size",
                "96x96",
            ])
            .done();
            let pixels = Image::decode(&fs::read(&picture).unwrap()).unwrap().pixels;
            let drawn = pixels.iter().filter(|&pixel| *pixel != pixels[0]).count();
            assert!(drawn > 200, "{model:?} covers {drawn} pixels");
        }
    }
}

#[test]
fn a_characters_spare_weapons_can_be_hidden() {
    let Some(knight) = data("kaykit/Knight.glb") else { return };
    let rows = "key,file,hide\nall,k.glb,\nlight,k.glb,\"*Sword*, *Shield*\"";
    let game = Folder::empty()
        .with("media/k.glb", fs::read(knight).unwrap())
        .table("media_model", rows)
        .game();
    let models = internal::content(&game).models.iter();
    let triangles: Vec<_> =
        models.map(|(id, _)| internal::assets(&game).shape(id).triangles().count()).collect();
    assert!((1000..triangles[0] - 1000).contains(&triangles[1]), "{triangles:?}");
}

#[test]
fn a_player_walks_on_real_terrain_far_from_the_origin() {
    let Some(land) = data("navigation/undulating.obj") else { return };
    let folder = Folder::level().with("media/land.obj", fs::read(land).unwrap());
    let folder = folder.table("media_model", "key,file\nland,land.obj").scenery("model", &["land"]);
    let game = folder.game();
    let bounds =
        internal::assets(&game).shape(internal::content(&game).models.find("land").unwrap()).bounds;
    let above = bounds.centre().with_y(bounds.max.y + 1.0);
    let start = format!("key,level,x,y,z\nin,room,{},{},{}", above.x, above.y, above.z);
    let mut walk = Walk::on(&folder.table("init_start", start));
    for yaw in [0.0, 90.0, 180.0, 270.0] {
        let before = walk.hold("forward", 0.0).ticks(120).feet();
        let after = walk.hold("yaw", yaw).hold("forward", 1.0).ticks(120).feet();
        assert!(after.y >= bounds.min.y && after.distance(before) > 5.0, "{before} to {after}");
    }
}
