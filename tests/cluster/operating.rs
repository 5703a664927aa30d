//! `cluster --local`, and the orders of `cluster ctl`.

use super::{Site, pictures_in};
use crate::fixture::{Desktop, rowcast, wait_for};
use rowcast_assets::Image;

fn children(id: u32) -> Vec<String> {
    let output =
        std::process::Command::new("pgrep").args(["-P", &id.to_string()]).output().unwrap();
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

#[test]
fn a_local_cluster_takes_keys_in_its_control_window_and_leaves_no_process_even_if_killed() {
    let (mut site, desktop) = (Site::new(60.0), Desktop::new());
    site.variables.insert("DISPLAY", desktop.display.clone());
    let (game, rig, logs) = (site.folder.path(), site.rig.clone(), site.folder.beside(""));
    site.start(
        "master",
        &[
            "cluster",
            &game,
            "--rig",
            &rig,
            "--local",
            "--level",
            "room",
            "--size",
            "64x36",
            "--frame-logs",
            &logs,
        ],
    );
    let window = wait_for("the control window", || {
        desktop.xdotool("search --onlyvisible --name Test:.master")
    });
    desktop.xdotool(&format!("windowfocus --sync {window} keydown w")).unwrap();
    wait_for("a walk", || site.log("right").last().filter(|it| it[5] < -1.0).map(drop));

    let nodes = children(site.running["master"].0.id());
    assert_eq!(nodes.len(), 3);
    site.signal("master", "KILL");
    let lives =
        |id: &String| std::fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|it| !it.is_empty());
    wait_for("the nodes' end", || (!nodes.iter().any(lives)).then_some(()));
}

#[test]
fn an_operator_can_load_reset_blank_and_show_patterns() {
    let mut site = Site::new(60.0);
    let (save, pictures) = (site.folder.beside("save"), site.folder.beside("dark"));
    rowcast(&[
        "run",
        &site.folder.path(),
        "--headless",
        "--input",
        &site.stroll(),
        "--ticks",
        "9000",
        "--save",
        &save,
    ])
    .done();
    site.start_all(&[]);
    assert!(site.order(&["status"]).contains("centre  drawing (dark)"));

    assert!(site.try_order(&["load", &site.rig]).unwrap_err().contains("not a Rowcast save"));
    assert!(site.try_order(&["level", "attic"]).unwrap_err().contains("no level \"attic\""));
    assert!(site.order(&["load", &save]).contains("at tick 9000"));
    site.assert_shows(&["--load", &save]);
    site.order(&["pattern", "names"]);
    site.assert_shows(&["--pattern", "names"]);

    site.order(&["blank"]);
    let tick = site.status()["tick"].clone();
    site.order(&["screenshot", &pictures]);
    let is_dark =
        |png: &Vec<u8>| Image::decode(png).unwrap().pixels.iter().all(|it| *it == [0, 0, 0, 255]);
    assert!(pictures_in(&pictures).values().all(is_dark) && site.status()["tick"] == tick);

    site.order(&["reset"]);
    site.order(&["show"]);
    site.assert_goes_on("left");
    site.assert_shows(&["--ticks", "60"]);
    // However fast a tracker sends, its last word counts.
    let track = site.folder.put("track", "0 1.6 1.2\n".repeat(3000) + "-0.5, 1.6, 1.2\n");
    let mut tracker = site.command("master");
    tracker.args(["cluster", "ctl", "--master", &site.address, "--key", &site.key, "eye"]);
    assert!(tracker.stdin(std::fs::File::open(track).unwrap()).status().unwrap().success());
    site.order(&["screenshot", &pictures]);
    assert!(pictures_in(&pictures) != pictures_in(&site.folder.beside("own")));
    site.order(&["eye", "0", "1.6", "1.2"]);
    site.assert_shows(&["--ticks", "60"]);
    site.order(&["quit"]);
    assert_eq!(site.await_end("master"), Some(0));
}

#[test]
fn all_nodes_follow_the_operator_to_another_level_on_one_frame() {
    let mut site = Site::new(60.0);
    site.folder.write("tables/init_level.csv", "key\nroom\nyard");
    site.folder.write("tables/init_start.csv", "key,level,x\nin,room,0\nout,yard,50");
    let blocks = "key,level,x,y,z,width,depth\nlawn,yard,50,-1,0,9,9\npost,yard,51,0,-3,1,1";
    site.folder.write("tables/init_block.yard.csv", blocks);
    site.start_all(&["--level", "room"]);
    assert!(site.order(&["level", "yard"]).contains("begun in yard"));
    let first =
        |node| wait_for("the yard", || Some(site.log(node).iter().find(|it| it[3] > 49.0)?[0]));
    assert_eq!(super::NODES.map(first), [first("left"); 3]);
    site.assert_goes_on("left");
    site.assert_shows(&["--level", "yard", "--ticks", "60"]);
}

#[test]
fn a_node_that_is_absent_is_named_and_so_is_each_picture_that_it_owes() {
    let mut site = Site::new(60.0);
    site.start_master(&[
        "--ticks",
        "1",
        "--wait",
        "0.2",
        "--screenshot",
        &site.folder.beside("pictures"),
    ]);
    assert_eq!(site.await_end("master"), Some(1));
    assert!(
        site.said("master").contains("starts without node \"left\"")
            && site.said("master").contains("no picture came of \"left\"")
    );
    site.start_node("right");
    site.start_master(&[]);
    site.assert_goes_on("right");
    assert!(
        site.try_order(&["screenshot", &site.folder.beside("some")])
            .unwrap_err()
            .contains("\"centre\" on")
    );
    assert_eq!(pictures_in(&site.folder.beside("some")).len(), 1);
}

#[test]
fn a_key_is_private_and_is_not_replaced_by_mistake() {
    use std::os::unix::fs::PermissionsExt;
    let site = Site::new(1.0);
    assert_eq!(std::fs::metadata(&site.key).unwrap().permissions().mode() & 0o77, 0);
    rowcast(&["key", "-o", &site.key]).fails_with(&["--force"]);
    rowcast(&["node", "--master", &site.address, "--name", "left", "--key", &site.rig])
        .fails_with(&["holds no key"]);
    let master = ["cluster", &site.folder.path(), "--rig", &site.rig];
    assert_eq!(rowcast(&master).status, Some(2));
    assert_eq!(rowcast(&[&master[..], &["--listen", &site.address]].concat()).status, Some(2));
}
