//! Nodes that die, freeze or are cut off, and masters that come and go.

use super::{NODES, Site};
use std::io::Write;
use std::process::Command;

#[test]
fn play_goes_on_as_a_node_is_killed_and_frozen_and_the_master_is_restarted() {
    let mut site = Site::new(0.2);
    NODES.iter().for_each(|it| site.start_node(it));
    site.start_strolling();

    site.running.remove("left");
    site.await_words("master", "node \"left\" has gone");
    site.assert_goes_on("right");
    // What it has cached is verified, and so is fetched again.
    for pack in std::fs::read_dir(site.folder.beside("left.cache")).unwrap() {
        std::fs::write(pack.unwrap().path(), "damaged").unwrap();
    }
    site.start_node("left");
    site.await_all();
    assert_eq!(site.said("left").matches("fetched and verified").count(), 2);
    site.assert_shows_stroll();

    site.signal("centre", "STOP");
    site.await_words("master", "node \"centre\" has not drawn frame");
    site.assert_goes_on("right");
    site.signal("centre", "CONT");
    site.await_all();
    site.assert_shows_stroll();

    // This time its link runs out too.
    site.signal("right", "STOP");
    site.await_words("master", "node \"right\" has gone");
    site.signal("right", "CONT");
    site.await_all();

    // The next comes before any node has had time to miss the last.
    site.running.remove("master");
    site.folder.write("tables/db_sky.csv", "key,zenith\nday,#f00");
    site.start_strolling();
    site.assert_shows_stroll();
}

/// Network namespaces that end with the test.
struct Spaces(Vec<String>);

fn ip(arguments: &str) -> bool {
    Command::new("ip").args(arguments.split(' ')).output().is_ok_and(|it| it.status.success())
}

fn ip_in(space: &str, arguments: &str) -> bool {
    super::inside(space).arg("ip").args(arguments.split(' ')).status().is_ok_and(|it| it.success())
}

impl Drop for Spaces {
    fn drop(&mut self) {
        self.0.iter().for_each(|it| _ = ip(&format!("netns delete {it}")));
    }
}

#[test]
fn a_node_beyond_a_partition_is_left_out_and_comes_back() {
    let spaces =
        Spaces(["near", "far"].map(|it| format!("rowcast-{}-{it}", std::process::id())).into());
    let [near, far] = [&spaces.0[0], &spaces.0[1]];
    let cable = format!("link add cable netns {near} type veth peer name cable netns {far}");
    if !(spaces.0.iter().all(|it| ip(&format!("netns add {it}"))) && ip(&cable)) {
        writeln!(std::io::stderr(), "skipped: this user cannot make network namespaces").ok();
        return;
    }
    for (space, host) in [(near, 1), (far, 2)] {
        for step in [
            &format!("address add 10.77.0.{host}/24 dev cable"),
            "link set cable up",
            "link set lo up",
        ] {
            assert!(ip_in(space, step));
        }
    }
    let mut site = Site::new(0.2);
    site.address = "10.77.0.1:7447".into();
    site.spaces.extend(
        [("master", near), ("left", near), ("centre", near), ("right", far)]
            .map(|it| (it.0, it.1.clone())),
    );
    NODES.iter().for_each(|it| site.start_node(it));
    site.start_strolling();

    assert!(ip_in(far, "link set cable down"));
    site.await_words("master", "node \"right\" has gone");
    site.await_words("right", "the master has gone");
    site.assert_goes_on("left");
    assert!(ip_in(far, "link set cable up"));
    site.await_all();
    site.assert_shows_stroll();
}
