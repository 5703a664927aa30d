//! What nodes draw, and when they present it.

use super::{NODES, Site, pictures_in};
use crate::fixture::{Desktop, Folder, rowcast, sample, wait_for};
use crate::rigs::sample_rig;
use crate::rigs::seams::FIGHT;

#[test]
fn each_node_draws_just_what_one_process_would_in_mid_fight() {
    let (folder, game, input) =
        (Folder::empty(), sample("outpost"), sample("outpost/playthrough.csv"));
    for (rig, quality) in [(sample_rig("wall-3"), "high"), (sample_rig("dome-6"), "low")] {
        let [theirs, own] = [&["cluster", "--local"][..], &["run"]].map(|command| {
            let pictures = folder.beside(command[0]);
            let usual = [
                &game,
                "--rig",
                &rig,
                "--headless",
                "--input",
                &input,
                "--ticks",
                FIGHT,
                "--quality",
                quality,
                "--size",
                "320x180",
                "--screenshot",
                &pictures,
            ];
            (rowcast(&[command, &usual].concat()).done(), pictures_in(&pictures))
        });
        assert!(theirs == own && own.1.len() >= 3, "{rig}");
    }
}

#[test]
fn no_node_presents_a_frame_before_all_have_drawn_it() {
    let (mut site, desktop) = (Site::new(60.0), Desktop::new());
    site.variables.insert("DISPLAY", desktop.display.clone());
    NODES.iter().for_each(|it| site.start_node(it));
    site.start_master(&["--ticks", "1000", "--wait", "120"]);
    assert_eq!(site.await_end("master"), Some(0), "{}", site.said("master"));
    let played = |node| Vec::from_iter(site.log(node).into_iter().filter(|it| it[1] > 0.0));
    let logs = NODES
        .map(|it| wait_for("the last frame", || Some(played(it)).filter(|it| it.len() >= 1000)));
    for at in 0..1000 {
        let lines = logs.each_ref().map(|it| &it[at]);
        assert!(lines.iter().all(|it| it[0] == lines[0][0] && it[1] == at as f64 + 1.0));
        assert!(
            lines.iter().all(|shown| lines.iter().all(|drawn| drawn[6] <= shown[7])),
            "{lines:?}"
        );
    }
    // The first window lies in the corner, and keeps its last picture.
    let own = site.folder.beside("own");
    rowcast(&[
        "run",
        &site.folder.path(),
        "--rig",
        &site.rig,
        "--headless",
        "--ticks",
        "1000",
        "--size",
        "64x36",
        "--screenshot",
        &own,
    ])
    .done();
    let left =
        rowcast_assets::Image::decode(&std::fs::read(format!("{own}/left.png")).unwrap()).unwrap();
    let screen = desktop.screen();
    assert!((0..64 * 36).all(|it| screen[it / 64 * 320 + it % 64] == left.pixels[it][..3]));
}

#[test]
fn saved_content_reaches_all_nodes_on_one_frame_and_a_saved_rig_reaches_them_too() {
    let mut site = Site::new(60.0);
    site.start_all(&["--watch"]);
    site.folder.write("tables/db_actor.csv", "key,eye_height\nplayer,1");
    let first_low =
        |node| wait_for("the edit", || Some(site.log(node).iter().find(|it| it[4] < 1.2)?[0]));
    assert_eq!(NODES.map(first_low), [first_low(NODES[0]); 3]);
    let rig = std::fs::read_to_string(&site.rig).unwrap();
    site.folder.put("rig.toml", rig.clone() + "[pose]\nyaw = true");
    site.await_words("master", "the old one stays");
    site.folder
        .put("rig.toml", rig + "[pose]\nyaw = 25\n[[channel]]\nname = 'centre'\nnode = 'left'");
    site.await_words("master", "reloaded the rig");
    site.await_words("centre", "no longer has this node");
    site.assert_shows(&["--ticks", "60"]);
}

#[test]
fn a_world_too_large_for_a_frame_is_fetched() {
    let mut site = Site::new(60.0);
    let sql = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 12000)
               INSERT INTO init_spawn (key, level, item, x, z) SELECT i, 'room', 'coin', i % 100 - 50, -9 - i / 100 FROM n;";
    site.folder.write("tables/coins.sql", sql);
    site.folder.write("tables/db_item.csv", "key,material,spin\ncoin,plain,0");
    site.start_all(&[]);
    site.assert_shows(&["--ticks", "60"]);
    assert!(site.status()["last_frame_bytes"].as_u64() < Some(256));
}
