//! The command line: names, outputs and exit statuses.

use crate::fixture::{Folder, Gltf, rowcast, sample};
use rowcast_assets::Image;
use serde_json::{Value, json};
use std::fs;

fn read_json(path: &str) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn every_command_has_help_with_an_example_and_wrong_usage_exits_with_2() {
    for command in ["new", "check", "build", "query", "run", "view"] {
        assert!(rowcast(&[command, "--help"]).done().contains(&format!("\n  rowcast {command} ")));
        assert_eq!(rowcast(&[command]).status, Some(2));
    }
    assert_eq!(rowcast(&["run", "game", "--size", "0x9"]).status, Some(2));
    assert_eq!(rowcast(&["run", "game", "--screenshot", "last.JPG"]).status, Some(2));
}

#[test]
fn a_new_game_checks_clean_builds_and_plays() {
    let scratch = Folder::empty();
    let [game, pack, report] =
        ["Moon base", "moon.pack", "report.json"].map(|it| scratch.beside(it));
    rowcast(&["new", &game]).done();
    assert_eq!(rowcast(&["check", &game, "--json"]).json(), json!([]));
    rowcast(&["build", &game, "-o", &pack]).done();
    assert_eq!(
        rowcast(&["query", &pack, "SELECT id, title FROM rowcast_game"]).done(),
        "id,title\nmoon_base,Moon Base\n"
    );
    rowcast(&["run", &pack, "--headless", "--ticks", "30", "--report", &report]).done();
    assert_eq!(read_json(&report)["players"][0]["grounded"], true);
}

#[test]
fn new_refuses_a_folder_that_holds_files_unless_forced() {
    let folder = Folder::empty().with("notes.txt", "mine");
    rowcast(&["new", &folder.path()]).fails_with(&["--force"]);
    assert!(!folder.inside("tables").exists());
    rowcast(&["new", &folder.path(), "--force"]).done();
    assert!(folder.inside("tables").exists() && folder.inside("notes.txt").exists());
}

#[test]
fn a_game_that_is_written_over_keeps_its_identity() {
    let own = "# Mine\nid = \"castle\"\ntitle = \"Castle\"\nversion = \"0.3.0\"\n";
    let game = Folder::level().with("game.toml", own);
    let sheets = Folder::empty().with("monsters.csv", "key,size\nimp,2");
    let manifest = || std::fs::read_to_string(game.inside("game.toml")).unwrap();
    let import = ["import", &sheets.path(), "-o", &game.path(), "--force"];
    rowcast(&import).done();
    assert_eq!(manifest(), own);
    rowcast(&[&import[..], &["--encoding", "gbk"]].concat()).done();
    assert!(["\"castle\"", "\"0.3.0\"", "GBK"].iter().all(|it| manifest().contains(it)));
}

#[test]
fn check_gives_its_problems_as_json_and_fails_only_on_errors() {
    let folder = Folder::empty().table("init_level", "key\nroom");
    assert_eq!(rowcast(&["check", &folder.path(), "--json"]).json()[0]["severity"], "warning");
    let folder = folder.table("init_start", "key,level\n\nin,rom");
    let ran = rowcast(&["check", &folder.path(), "--json"]);
    let expected = json!([{
        "severity": "error", "code": "unknown-key", "message": "init_level has no row \"rom\"",
        "file": "tables/init_start.csv", "sheet": "init_start", "row": 3, "column": "level",
        "cell": "B3", "table": "init_start", "repeats": [], "key": "in",
        "help": "did you mean \"room\"?",
    }]);
    assert_eq!((ran.status, serde_json::from_str::<Value>(&ran.out).unwrap()), (Some(1), expected));
    rowcast(&["check", &folder.beside("nowhere")]).fails_with(&["nowhere"]);
}

#[test]
fn query_prints_csv_or_json() {
    let (game, sql) =
        (sample("starter"), "SELECT key, jump_height, model, 'a,\"b' AS t FROM db_actor");
    assert_eq!(
        rowcast(&["query", &game, sql]).done(),
        "key,jump_height,model,t\nplayer,1.1,,\"a,\"\"b\"\n"
    );
    let expected = json!([{ "key": "player", "jump_height": 1.1, "model": null, "t": "a,\"b" }]);
    assert_eq!(rowcast(&["query", &game, sql, "--json"]).json(), expected);
    assert_eq!(rowcast(&["query", &game, "SELECT * FROM info_body", "--json"]).json(), json!([]));
}

#[test]
fn query_cannot_write_anything() {
    let folder = Folder::floor();
    let (pack, copy) = (folder.pack(), folder.beside("copy.db"));
    let bytes = fs::read(&pack).unwrap();
    for sql in [
        "DELETE FROM init_block RETURNING key".into(),
        "SELECT 1; DROP TABLE db_sky".into(),
        "PRAGMA user_version = 7".into(),
        format!("VACUUM INTO '{copy}'"),
        format!("ATTACH '{copy}' AS copy"),
    ] {
        rowcast(&["query", &pack, &sql]).fails_with(&["error[bad-query]"]);
    }
    assert!(fs::read(&pack).unwrap() == bytes && !fs::exists(copy).unwrap());
    rowcast(&["query", &pack, "SELECT \"walk_sped\" FROM db_actor"])
        .fails_with(&["did you mean \"walk_speed\""]);
}

#[test]
fn run_writes_its_recording_its_screenshot_and_its_report() {
    let folder = Folder::floor().table("init_level.more", "key\nattic");
    let [input, record, picture, report] =
        ["in.csv", "out.csv", "last.png", "report.json"].map(|it| folder.beside(it));
    fs::write(&input, "tick,action,value,player\n5,forward,1,\n9,yaw,33.3,\n20,jump,1,2\n")
        .unwrap();
    let game = folder.path();
    let run = |more: &[&str]| {
        rowcast(&[&["run", &game, "--level", "room", "--headless", "--ticks", "40"], more].concat())
            .done()
    };
    let said = run(&[
        "--input",
        &input,
        "--record",
        &record,
        "--screenshot",
        &picture,
        "--size",
        "90x50",
        "--report",
        &report,
    ]);
    assert_eq!(
        rowcast(&["run", &game, "--level", "room", "--headless", "--input", &record]).done(),
        said
    );
    assert_ne!(run(&[]), said);
    assert_eq!(Image::size_of(&fs::read(picture).unwrap()), Some([90, 50]));

    let report = read_json(&report);
    assert_eq!(said, format!("tick 40, playing, hash {}\n", report["hash"].as_str().unwrap()));
    assert_eq!(
        [&report["tick"], &report["outcome"], &report["level"]],
        [&json!(40), &json!("playing"), &json!("room")]
    );
    assert_eq!(
        [&report["players"][0]["yaw"], &report["players"][1]["grounded"]],
        [&json!(33.3), &json!(false)]
    );
    for (name, calls) in [("collision", 40), ("draw", 1)] {
        let system =
            report["systems"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
        assert!(system["calls"] == calls && system["mean_ms"].as_f64() > Some(0.0), "{system}");
    }
}

#[test]
fn a_fault_in_an_input_file_names_its_cell() {
    let folder = Folder::floor();
    let input = folder.beside("walk.csv");
    for (row, words) in [
        ("1,forwrd,1", ["cell B2", "did you mean \"forward\""]),
        ("1,jump,7", ["cell C2", "from 0 to 1"]),
        ("soon,jump,1", ["cell A2", "whole number"]),
        ("\"1,145\",jump,1", ["cell A2", "add a last 0\n"]),
    ] {
        fs::write(&input, format!("tick,action,value\n{row}")).unwrap();
        rowcast(&["run", &folder.path(), "--headless", "--input", &input]).fails_with(&words);
    }
}

#[test]
fn run_says_when_there_is_no_level() {
    rowcast(&["run", &Folder::empty().path()]).fails_with(&["error[no-level]", "has no level"]);
    rowcast(&["run", &sample("outpost"), "--level", "yrad"]).fails_with(&["did you mean \"yard\""]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_or_adapter_run_says_what_to_do_and_headless_needs_neither() {
    let (game, scratch) = (sample("starter"), Folder::empty());
    rowcast(&["run", &game]).fails_with(&["error[no-graphics]", "--headless"]);
    let run = |more: &[&str]| {
        let mut command = crate::fixture::program();
        command.env("WGPU_BACKEND", "metal").args(["run", &game, "--headless", "--ticks", "5"]);
        command.args(more).output().unwrap()
    };
    assert!(run(&[]).status.success());
    let output = run(&["--screenshot", &scratch.beside("a.png")]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("no graphics adapter"));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn view_lists_poses_and_frames_a_model() {
    let nodes = json!([{ "name": "sign", "mesh": 0, "children": [1] }, { "name": "nail" }]);
    let model = Gltf::squares(nodes, json!([Gltf::unlit([1.0, 0.0, 0.0, 1.0])])).sliding();
    let folder = Folder::empty().with("media/sign.glb", model.bytes());
    let (model, picture) = (format!("{}/media/sign.glb", folder.path()), folder.beside("sign.png"));

    let listing = rowcast(&["view", &model, "--list", "--clip", "slide", "--time", "0.5"]).done();
    assert!(listing.contains("from [0.500, -0.500, 0.000] to [1.500, 0.500, 0.000]"), "{listing}");
    assert!(
        listing.ends_with("nodes:\n  sign  (2 triangles)\n    nail\nclips:\n  slide  (2.00 s)\n"),
        "{listing}"
    );
    rowcast(&["view", &model, "--list", "--clip", "slid"]).fails_with(&["did you mean \"slide\""]);

    rowcast(&["view", &model, "--screenshot", &picture, "--size", "80x60"]).done();
    let image = Image::decode(&fs::read(picture).unwrap()).unwrap();
    let is_red = |x, y| image.pixel(x, y) == [255, 0, 0, 255];
    assert!(is_red(40, 12) && is_red(40, 48), "the model fills the picture");
    assert!((0..80).all(|x| !is_red(x, 0) && !is_red(x, 59)), "and none of it is cut off");
}

#[test]
fn view_reads_a_models_other_files_only_from_inside_its_root() {
    let scratch = Folder::empty();
    let [root, model] = ["kit", "kit/models/sign.obj"].map(|it| scratch.beside(it));
    fs::create_dir_all(format!("{root}/models")).unwrap();
    fs::write(format!("{root}/paint.mtl"), "newmtl red\nKd 1 0 0").unwrap();
    fs::write(&model, "mtllib ../paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").unwrap();
    assert!(rowcast(&["view", &model, "--list"]).messages.contains("--root"));
    let ran = rowcast(&["view", &model, "--list", "--root", &root]);
    assert!(ran.status == Some(0) && ran.messages.is_empty(), "{ran:?}");
}
