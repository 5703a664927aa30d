//! A real window on a private X server, driven by real key presses.

use crate::fixture::{Desktop, Folder, Running, program, rowcast, sample, wait_for};
use rowcast_assets::Image;
use serde_json::{Value, json};
use std::fs;
use std::process::Stdio;
use std::time::Duration;

/// ALSA reads its devices from the file that a variable names, and can write one's samples to a
/// file.
#[test]
fn with_no_sound_device_a_game_warns_once_and_its_music_starts_when_one_comes() {
    let desktop = Desktop::new();
    let folder = (Folder::floor().tones(&[400], 1.0).table("db_sound", "key,takes,fade\nit,400,0"))
        .table("init_level", "key,music\nroom,it");
    let [settings, heard, messages] =
        ["alsa.conf", "heard.raw", "messages"].map(|it| folder.beside(it));
    let device = format!(
        "pcm.!default {{ type file; slave.pcm {{ type null }}; file \"{heard}\"; format raw }}"
    );
    fs::write(&settings, "").unwrap();
    let mut command = program();
    command.env("DISPLAY", &desktop.display).env("ALSA_CONFIG_PATH", &settings);
    command
        .args(["run", &folder.path(), "--size", "64x64", "--frame-cap", "20"])
        .stdout(Stdio::null());
    let game = Running(command.stderr(fs::File::create(&messages).unwrap()).spawn().unwrap());
    let told = || fs::read_to_string(&messages).unwrap();
    wait_for("the warning", || told().contains("once there is a device").then_some(()));
    std::thread::sleep(Duration::from_secs(3));

    fs::write(&settings, device).unwrap();
    wait_for("sound", || fs::metadata(&heard).ok().filter(|it| it.len() > 100_000));
    drop(game);
    let mut start = [0; 100_000];
    std::io::Read::read_exact(&mut fs::File::open(heard).unwrap(), &mut start).unwrap();
    let loudest = start.as_chunks().0.iter().map(|&it| f32::from_ne_bytes(it)).fold(0.0, f32::max);
    assert!((loudest - 0.25).abs() < 0.01, "{loudest}");
    assert_eq!(
        (told().matches("warning[no-sound]").count(), told().contains("ALSA")),
        (1, false),
        "{}",
        told()
    );
}

fn keys_and_the_mouse_move_the_player(backend: &str) {
    let (desktop, outpost) = (Desktop::new(), sample("outpost"));
    let [report, record, picture] =
        ["report.json", "keys.csv", "last.png"].map(|it| desktop.scratch.beside(it));
    let arguments =
        ["run", &outpost, "--report", &report, "--record", &record, "--screenshot", &picture];
    let (game, window) = desktop.open(backend, &arguments);

    desktop.watch("key Return", 1);
    desktop.watch("keydown w", 40);
    desktop.watch("keyup w key space", 5);
    desktop.watch(&format!("windowsize {window} 200 100 windowsize {window} 320 240"), 1);
    desktop.watch("mousemove_relative -- -100 0", 1);
    desktop.watch("keydown s", 5);
    desktop.xdotool("keyup s key p").unwrap();
    wait_for("the pause", || {
        desktop.xdotool(&format!("getwindowname {window}")).filter(|it| it.contains("paused"))
    });
    desktop.close_with("F10", game);

    let report: Value = serde_json::from_slice(&fs::read(report).unwrap()).unwrap();
    let position = &report["players"][0]["position"];
    assert!(position[2].as_f64() < Some(14.0), "the player started at z = 15: {position}");
    assert_eq!(report["players"][0]["yaw"], 10.0, "a tenth of a degree for each count");
    assert_eq!(report["events"]["jumped"], 1);
    assert!(report["picture"]["adapter"].as_str().unwrap().to_lowercase().contains(backend));
    assert_eq!(Image::size_of(&fs::read(picture).unwrap()), Some([320, 240]));

    let replayed = rowcast(&["run", &outpost, "--headless", "--input", &record]).done();
    assert!(replayed.contains(report["hash"].as_str().unwrap()), "{replayed}");
}

#[test]
fn keys_and_the_mouse_move_the_player_on_vulkan() {
    keys_and_the_mouse_move_the_player("vulkan");
}

#[test]
fn keys_and_the_mouse_move_the_player_on_gl() {
    keys_and_the_mouse_move_the_player("gl");
}

#[test]
fn the_mouse_clicks_through_the_title_the_options_and_the_pause_and_the_options_are_kept() {
    let (desktop, outpost) = (Desktop::new(), sample("outpost"));
    let [report, options] =
        ["report.json", "user/outpost/options.json"].map(|it| desktop.scratch.beside(it));
    let read = |path: &str| serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap();
    let click = |screen: &str, name: &str| {
        let (run, size) = (["run", &outpost, "--headless", "--report", &report], "320x240");
        let saves = desktop.scratch.beside("user/outpost/saves");
        rowcast(&[&run[..], &["--size", size, "--screen", screen, "--saves", &saves]].concat())
            .done();
        let widgets = read(&report)["interface"].as_array().unwrap().clone();
        let found = widgets.iter().find(|it| it["widget"] == name || it["text"] == name).unwrap();
        let [x, y, width, height] = [0, 1, 2, 3].map(|it| found["box"][it].as_i64().unwrap());
        desktop
            .xdotool(&format!("mousemove {} {} click 1", x + width / 2, y + height / 2))
            .unwrap();
    };
    let (mut game, window) = desktop.open("vulkan", &["run", &outpost, "--report", &report]);
    click("title", "title_options");
    click("options", "options_volume");
    click("options", "options_quality");
    click("qualities", "Low");
    click("qualities", "qualities_back");
    click("options", "options_language");
    click("languages", "Español");
    click("languages", "languages_back");
    click("options", "options_controls");
    click("controls", "W");
    desktop.xdotool("key i key Escape key Escape").unwrap();
    click("title", "title_play");
    desktop.watch("keydown i", 30);
    desktop.xdotool("keyup i key Escape").unwrap();
    wait_for("the pause", || {
        desktop.xdotool(&format!("getwindowname {window}")).filter(|it| it.contains("paused"))
    });
    click("pause", "pause_quit");
    assert!(wait_for("the end", || game.0.try_wait().unwrap()).success());
    assert!(read(&report)["players"][0]["position"][2].as_f64() < Some(14.5));
    let kept = json!({ "volume": 0.5, "language": "es", "quality": "low", "keyboard": { "forward": ["key_i"] } });
    assert_eq!(read(&options), kept);

    let (game, _) = desktop.open("vulkan", &["run", &outpost, "--report", &report]);
    desktop.close_with("F10", game);
    let (report, kept_still) = (read(&report), read(&options));
    assert!(
        report["tick"] == 0
            && report["picture"]["quality"] == "low"
            && report["interface"].to_string().contains("Jugar")
            && kept_still == kept
    );
}

#[test]
fn damaged_options_are_warned_of_and_set_aside_only_when_the_user_changes_one() {
    let (desktop, game) = (Desktop::new(), sample("outpost"));
    let path = std::path::PathBuf::from(desktop.scratch.beside("user/outpost/options.json"));
    rowcast_store::write_file(&path, b"{ \"volume\": ").unwrap();
    let mut command = program();
    command
        .env("DISPLAY", &desktop.display)
        .env("ROWCAST_USER_DIR", desktop.scratch.beside("user"));
    let output = command.args(["run", &game, "--size", "32x32", "--ticks", "1"]).output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("bad-options")
    );

    let (running, _) = desktop.open("vulkan", &["run", &game, "--screen", "options"]);
    desktop.watch("mousemove 1 1 key Left key Left", 1);
    desktop.close_with("F10", running);
    assert_eq!(fs::read(path.with_extension("damaged")).unwrap(), b"{ \"volume\": ");
    assert!(serde_json::from_slice::<Value>(&fs::read(path).unwrap()).is_ok());
}

#[test]
fn the_viewer_turns_its_model_and_closes_on_escape() {
    let desktop = Desktop::new();
    let (viewer, _) = desktop.open("vulkan", &["view", &sample("starter/media/crate.glb")]);
    desktop.watch("key Left", 1);
    desktop.close_with("Escape", viewer);
}

#[test]
fn the_time_scale_and_the_frame_cap_decide_how_many_ticks_a_frame_runs() {
    let (desktop, game) = (Desktop::new(), Folder::floor());
    let report = game.beside("report.json");
    let mut command = program();
    command.env("DISPLAY", &desktop.display).args(["run", &game.path(), "--size", "32x32"]);
    command.args([
        "--time-scale",
        "10",
        "--frame-cap",
        "10",
        "--ticks",
        "600",
        "--report",
        &report,
    ]);
    assert!(command.output().unwrap().status.success());
    // A frame makes up at most a tenth of a second, so a slow machine runs no more ticks in one.
    let report: Value = serde_json::from_slice(&fs::read(report).unwrap()).unwrap();
    assert!((11..=16).contains(&report["frames"].as_u64().unwrap()), "{}", report["frames"]);
}

#[test]
fn the_pointer_is_held_only_with_the_focus_and_play_outlasts_a_hidden_window() {
    let desktop = Desktop::new();
    let (game, window) = desktop.open("vulkan", &["run", &sample("outpost"), "--level", "yard"]);
    let root = desktop.xdotool("search --maxdepth 0 --name .*").unwrap();
    let pointer_is = |held: bool| {
        let is_held = || {
            let place = desktop.xdotool("mousemove 300 200 getmouselocation").unwrap();
            !place.starts_with("x:300 y:200")
        };
        wait_for("the pointer", || (is_held() == held).then_some(()));
    };
    desktop.xdotool(&format!("windowsize --sync {window} 160 120")).unwrap();
    pointer_is(true);
    desktop.xdotool(&format!("windowfocus {root}")).unwrap();
    pointer_is(false);

    desktop.xdotool(&format!("windowunmap --sync {window} windowsize {window} 1 1")).unwrap();
    desktop.xdotool(&format!("sleep 0.3 windowsize {window} 160 120")).unwrap();
    desktop.xdotool(&format!("windowmap --sync {window} windowfocus --sync {window}")).unwrap();
    pointer_is(true);
    desktop.watch("keydown w", 5);
    desktop.close_with("F10", game);
}

#[test]
fn a_free_pointer_is_the_cursor_in_halves_of_the_windows_height() {
    let folder = Folder::copy_of(sample("outpost"))
        .with("tables/above.sql", "UPDATE init_level SET camera = 'overhead';");
    let (desktop, record) = (Desktop::new(), folder.beside("input.csv"));
    let (game, _) =
        desktop.open("vulkan", &["run", &folder.path(), "--level", "yard", "--record", &record]);
    desktop.watch("mousemove 40 60 keydown w", 9);
    desktop.close_with("F10", game);
    let record = fs::read_to_string(record).unwrap();
    assert!(record.contains("cursor_x,-1\n") && record.contains("cursor_y,0.5\n"), "{record}");
}
