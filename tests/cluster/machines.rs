//! A cluster on its machines: their monitors, graphics and sound devices, and service manager.

use super::{NODES, Site};
use crate::fixture::{Desktop, Folder, Monitors, rowcast, sample, wait_for};
use rowcast_assets::Image;
use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn windows_fill_the_monitors_that_they_name_and_closing_one_ends_a_local_cluster() {
    let (mut site, monitors) = (Site::new(60.0), Monitors::new());
    site.variables.insert("DISPLAY", monitors.display.clone());
    let rig = |left: u32, right: &str| {
        format!(
            "window = [{{ name = 'left', monitor = {left}, fullscreen = true }}, {{ name = 'right', {right} }}]
             channel = [{{ name = 'a', window = 'left', fov = 60, size = [64, 36] }},
                        {{ name = 'b', window = 'right', fov = 60, size = [64, 36] }}]"
        )
    };
    let (game, file) =
        (site.folder.path(), site.folder.put("rig.toml", rig(0, "monitor = 1, fullscreen = true")));
    site.start("master", &["cluster", &game, "--rig", &file, "--local"]);
    let lies =
        |title, place| wait_for(title, || monitors.place_of(title).filter(|it| *it == place));
    lies("left", [0, 0, 640, 480]);
    lies("right", [640, 0, 800, 600]);

    site.folder.put("rig.toml", rig(1, "monitor = 0, position = [30, 20], border = false"));
    lies("left", [640, 0, 800, 600]);
    lies("right", [30, 20, 64, 36]);
    site.folder.put("rig.toml", rig(1, "monitor = 2"));
    site.await_words("master", "is for monitor 2, and this machine has 2 monitors");

    monitors.close("left");
    assert_eq!(site.await_end("master"), Some(0), "{}", site.said("master"));
    assert_eq!(monitors.place_of("right"), None);
}

#[test]
fn a_node_whose_driver_is_reset_draws_in_its_window_again() {
    let (mut site, desktop) = (Site::new(60.0), Desktop::new());
    let loader = Command::new("cc").arg("-print-file-name=libvulkan.so.1").output().unwrap().stdout;
    let loader = format!("-DLOADER={:?}", String::from_utf8(loader).unwrap().trim());
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cluster/resetting.c");
    let [library, reset, own] = ["libvulkan.so.1", "reset", "own"].map(|it| site.folder.beside(it));
    let arguments = ["-shared", "-fPIC", &loader, source, "-ldl", "-o", &library];
    assert!(Command::new("cc").args(arguments).status().unwrap().success());
    site.start_master(&["--frame-cap", "30"]);
    site.variables.extend([
        ("DISPLAY", desktop.display.clone()),
        ("WGPU_BACKEND", "vulkan".into()),
        ("LD_LIBRARY_PATH", site.folder.beside("")),
        ("RESET_LINK", reset.clone()),
    ]);
    site.start_node("left");

    let calls = [
        "vkAcquireNextImageKHR",
        "vkQueueSubmit",
        "vkWaitSemaphores",
        "vkGetSemaphoreCounterValue",
        "vkQueuePresentKHR",
    ];
    let patterns = ["grid", "ramps", "names"].into_iter().cycle();
    for (call, pattern) in [None].into_iter().chain(calls.map(Some)).zip(patterns) {
        let (game, rig) = (site.folder.path(), &site.rig);
        let size = ["--headless", "--ticks", "1", "--size", "64x36", "--screenshot", &own];
        rowcast(&[&["run", &game, "--rig", rig, "--pattern", pattern], &size[..]].concat()).done();
        let wanted = Image::decode(&fs::read(format!("{own}/left.png")).unwrap()).unwrap();
        if let Some(call) = call {
            std::os::unix::fs::symlink(call, &reset).unwrap();
            wait_for(call, || {
                let ended = site.running.get_mut("left").unwrap().0.try_wait().unwrap();
                assert_eq!(ended, None, "{}", site.said("left"));
                (!Path::new(&reset).is_symlink()).then_some(())
            });
        }
        wait_for("a master", || site.try_order(&["pattern", pattern]).ok());
        wait_for(pattern, || {
            let screen = desktop.screen();
            let is_right = |it: usize| screen[it / 64 * 320 + it % 64] == wanted.pixels[it][..3];
            (0..64 * 36).all(is_right).then_some(())
        });
    }
    site.await_words("master", "the graphics device was lost");
    assert!(!site.said("left").contains("panicked"), "{}", site.said("left"));
}

/// ALSA reads its devices from the file that a variable names, and can write one's samples to a
/// file.
#[test]
fn the_master_plays_on_the_device_that_the_rig_names() {
    let (mut site, desktop) = (Site::new(60.0), Desktop::new());
    let game = (Folder::floor().tones(&[400], 1.0).table("db_sound", "key,takes,fade\nit,400,0"))
        .table("init_level", "key,music\nroom,it");
    let devices = ["default", "lobby", "planetarium"].map(|name| {
        let file = site.folder.beside(name);
        format!(
            "pcm.{name} {{ type file; slave.pcm {{ type null }}; file {file:?}; format raw
                           hint.description \"The {name} speakers\" }}\n"
        )
    });
    let settings = site.folder.put("alsa.conf", devices.concat());
    site.variables.extend([("DISPLAY", desktop.display.clone()), ("ALSA_CONFIG_PATH", settings)]);
    let rig = |device| format!("[sound]\ndevice = '{device}'\n[[channel]]\nname = 'a'\nfov = 60");
    let file = site.folder.put("rig.toml", rig("attic"));
    let (address, key) = (site.address.clone(), site.key.clone());
    site.start(
        "master",
        &[
            "cluster",
            &game.path(),
            "--rig",
            &file,
            "--listen",
            &address,
            "--key",
            &key,
            "--level",
            "room",
        ],
    );
    site.await_words("master", "no sound device has \"attic\" in its name");
    assert!(site.said("master").contains("The lobby speakers"), "{}", site.said("master"));

    site.folder.put("rig.toml", rig("PLANET"));
    let length = |name| fs::metadata(site.folder.beside(name)).map_or(0, |it| it.len());
    let is_loud = |it: &[u8; 4]| (f32::from_ne_bytes(*it) - 0.25).abs() < 0.01;
    wait_for("the music", || {
        let mut file = fs::File::open(site.folder.beside("planetarium")).ok()?;
        let mut last = [0; 40_000];
        let from = length("planetarium").checked_sub(40_000)? / 4 * 4;
        std::io::Seek::seek(&mut file, std::io::SeekFrom::Start(from)).ok()?;
        std::io::Read::read_exact(&mut file, &mut last).ok()?;
        last.as_chunks().0.iter().any(is_loud).then_some(())
    });
    assert_eq!([length("default"), length("lobby")], [0, 0]);
}

#[test]
fn the_command_of_the_systemd_unit_joins_a_cluster_and_ends_cleanly_when_stopped() {
    let mut site = Site::new(60.0);
    let unit = fs::read_to_string(sample("rigs/rowcast-node.service")).unwrap();
    let line = unit.lines().find_map(|it| it.strip_prefix("ExecStart=%h/.cargo/bin/rowcast "));
    let line =
        line.unwrap().replace("10.0.0.1:7447", &site.address).replace("%h/dome.key", &site.key);
    site.variables.insert("ROWCAST_USER_DIR", site.folder.beside("user"));
    for name in NODES {
        site.start(name, &Vec::from_iter(line.replace("%l", name).split(' ')));
    }
    site.start_master(&[]);
    site.await_all();
    site.signal("left", "TERM");
    assert_eq!(site.await_end("left"), Some(0));
}
