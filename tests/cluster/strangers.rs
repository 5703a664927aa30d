//! Wrong keys, wrong versions, wrong rows and nonsense, from peers that the tests set up.

use super::Site;
use crate::fixture::{rounds, rowcast, wait_for};
use rowcast::{Game, Problem, internal};
use rowcast_cluster::{
    Basis, Key, Link, Master, News, Node, NodeOptions, Stage, Step, TO_ALL, TO_MASTER,
};
use rowcast_tables::Content;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex};

fn key_of(site: &Site) -> Key {
    Key::read(Path::new(&site.key)).unwrap()
}

#[test]
fn a_stranger_and_an_impostor_are_refused_and_the_node_waits_on() {
    let mut site = Site::new(60.0);
    let true_key = std::mem::replace(&mut site.key, site.folder.beside("other key"));
    rowcast(&["key", "-o", &site.key]).done();
    site.start_master(&[]);
    site.status();
    site.key = true_key;
    site.start_node("left");
    site.await_words("left", "not a master that holds this key");
    assert!(site.try_order(&["quit"]).unwrap_err().contains("not a master that holds this key"));
    assert!(
        !site.said("master").contains("node \"left\"")
            && super::pictures_in(&site.folder.beside("left.cache")).is_empty()
    );
    site.running.remove("master");
    site.start_master(&[]);
    site.assert_goes_on("left");
}

#[test]
fn a_peer_that_passes_tls_but_gives_no_proof_learns_no_name() {
    let mut site = Site::new(60.0);
    let (link, _) = Link::listen(site.address.parse().unwrap(), &key_of(&site)).unwrap();
    let heard = Arc::new(Mutex::new(Vec::new()));
    let noted = heard.clone();
    link.hear("**", move |it| noted.lock().unwrap().push(it.len())).unwrap();
    site.start_node("left");
    site.await_words("left", "not a master that holds this key");
    let heard = heard.lock().unwrap();
    assert!(!heard.is_empty() && heard.iter().all(|&it| it == 17), "a random id and a hello");
}

#[test]
fn nothing_on_the_wire_is_in_the_clear() {
    let mut site = Site::new(60.0);
    site.start_master(&[]);
    site.status();
    let (relay, seen) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let (master, noted) = (
        std::mem::replace(&mut site.address, relay.local_addr().unwrap().to_string()),
        seen.clone(),
    );
    std::thread::spawn(move || {
        for near in relay.incoming().take(20).flatten() {
            let Ok(far) = TcpStream::connect(&master) else { return };
            for (from, to) in [(&near, &far), (&far, &near)] {
                let ([mut from, mut to], noted) =
                    ([from, to].map(|it| it.try_clone().unwrap()), noted.clone());
                std::thread::spawn(move || {
                    let mut bytes = [0; 4096];
                    while let Ok(count @ 1..) = from.read(&mut bytes)
                        && to.write_all(&bytes[..count]).is_ok()
                    {
                        noted.lock().unwrap().extend(&bytes[..count]);
                    }
                });
            }
        }
    });
    site.start_node("centre");
    site.await_words("centre", "fetched and verified");
    let seen = String::from_utf8_lossy(&seen.lock().unwrap()).into_owned();
    assert!(
        seen.len() > 100_000
            && ["centre", "SQLite", "init_block", "rowcast"].iter().all(|it| !seen.contains(it))
    );
}

#[test]
fn another_version_and_an_unknown_name_are_clear_errors() {
    let mut site = Site::new(60.0);
    let (content, empty) = (internal::content(&site.folder.game()).clone(), Arc::<[u8]>::default());
    let basis = Basis {
        content,
        pack: empty.clone(),
        rig: empty,
        nodes: &["left"],
        deadline: Default::default(),
    };
    let master =
        Master::listen(site.address.parse().unwrap(), &key_of(&site), "0.0.1", basis).unwrap();
    site.start_node("left");
    assert_eq!(site.await_end("left"), Some(1));
    assert!(site.said("left").contains("error[version-mismatch]: the master is Rowcast 0.0.1"));
    assert!(format!("{:?}", master.news()).contains(env!("CARGO_PKG_VERSION")));
    drop(master);
    site.start_master(&[]);
    site.start_node("middle");
    assert_eq!(site.await_end("middle"), Some(1));
    assert!(site.said("middle").contains("no node \"middle\"; it has left, centre, right"));
}

struct Blind;

impl Stage for Blind {
    fn open_pack(&mut self, path: &Path) -> Result<Arc<Content>, Problem> {
        Ok(internal::content(&Game::open(path).unwrap()).clone())
    }

    fn open_rig(&mut self, _: &[u8]) -> Result<(), Problem> {
        Ok(())
    }

    fn tell(&mut self, _: News) {}

    fn is_interrupted(&self) -> bool {
        false
    }
}

#[test]
fn a_node_whose_rows_go_astray_is_found_out_and_healed() {
    let mut site = Site::new(60.0);
    site.start_master(&[]);
    let (master, cache) = (site.address.parse().unwrap(), site.folder.beside("cache").into());
    let mut node = Node::new(NodeOptions {
        master,
        key: key_of(&site),
        name: "left".into(),
        build: internal::build(),
        cache,
    });
    let health = |node: &mut Node| {
        wait_for("a frame", || {
            (matches!(node.next(&mut Blind).unwrap(), Step::Draw(_)) && node.drawn(true, &Blind))
                .then_some(())
        });
        node.info().unwrap().bodies.nth(0).unwrap().health
    };
    assert_eq!(health(&mut node), 100.0);
    node.follower.as_mut().unwrap().info.bodies.edit_each(|_| true, |it| it.health = 7.0).unwrap();
    wait_for("healing", || (health(&mut node) == 100.0).then_some(()));
    site.await_words("master", "is sent all rows again: its rows do not match");
}

#[test]
fn nonsense_from_a_holder_of_the_key_ends_no_process() {
    let mut site = Site::new(60.0);
    site.start_all(&[]);
    let link = Link::connect(site.address.parse().unwrap(), &key_of(&site)).unwrap();
    let outlets =
        [(TO_MASTER, 16), (TO_ALL, 0)].map(|(topic, id)| (link.outlet(topic).unwrap(), id));
    site.status();
    for seed in 0..rounds(3000) {
        let (random, (outlet, id)) =
            (&mut fastrand::Rng::with_seed(seed), &outlets[seed as usize % 2]);
        let mut bytes = Vec::from_iter(
            (0..random.usize(..120)).map(|_| [0, 1, 0xff, random.u8(..)][random.usize(..4)]),
        );
        // Each kind of message but an order, which a holder of the key may well give.
        bytes.get_mut(*id).into_iter().for_each(|it| *it = random.u8(..8));
        outlet.put(bytes);
    }
    TcpStream::connect(&site.address).unwrap().write_all(&[0xff; 999]).unwrap();
    site.assert_goes_on("left");
    site.await_all();
    site.assert_shows(&["--ticks", "60"]);
}
