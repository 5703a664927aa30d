//! The real programs, on loopback.

use crate::fixture::{Desktop, Folder, Running, program, rowcast, sample, wait_for};
use crate::rigs::sample_rig;
use serde_json::Value;
use std::fs;
use std::process::{Command, Stdio};

/// Its messages and its report go to files of its name.
struct Process {
    running: Running,
    path: String,
}

impl Process {
    fn start(folder: &Folder, name: &str, arguments: &[&str]) -> Process {
        let (path, mut command) = (folder.beside(name), program());
        command.args(arguments).args(["--report", &format!("{path}.json")]).stdout(Stdio::null());
        Process {
            running: Running(command.stderr(fs::File::create(&path).unwrap()).spawn().unwrap()),
            path,
        }
    }

    /// Gives the rest of the line.
    #[track_caller]
    fn await_words(&mut self, words: &str) -> String {
        wait_for(words, || {
            let (ended, said) =
                (self.running.0.try_wait().unwrap(), fs::read_to_string(&self.path).unwrap());
            let rest = said.split_once(words).and_then(|it| Some(it.1.split_once('\n')?.0.into()));
            assert!(rest.is_some() || ended.is_none(), "{words:?} is not in:\n{said}");
            rest
        })
    }

    fn address(&mut self) -> String {
        self.await_words("listening at ").split(' ').next().unwrap().into()
    }

    fn interrupt(&self) {
        let id = self.running.0.id().to_string();
        assert!(Command::new("kill").args(["-s", "INT", &id]).status().unwrap().success());
    }

    /// Gives its report.
    #[track_caller]
    fn ends_with(&mut self, status: i32) -> Value {
        let ended = wait_for("the end", || self.running.0.try_wait().unwrap());
        assert_eq!(ended.code(), Some(status), "{}", fs::read_to_string(&self.path).unwrap());
        serde_json::from_slice(&fs::read(format!("{}.json", self.path)).unwrap()).unwrap()
    }
}

const ANY_PORT: [&str; 2] = ["--listen", "127.0.0.1:0"];

#[test]
fn two_clients_and_a_cluster_of_three_nodes_play_together_and_end_with_the_servers_rows() {
    let (folder, game) = (Folder::empty(), sample("outpost"));
    let (key, save) = (folder.beside("key"), folder.beside("world.save"));
    rowcast(&["key", "-o", &key]).done();
    let options =
        ["serve", &game, "--key", &key, "--level", "arena", "--load", &save, "--save", &save];
    let mut server = Process::start(&folder, "server", &[&options[..], &ANY_PORT].concat());
    let walk = "tick,action,value\n0,forward,1\n20,fire,1\n40,jump,1\n90,forward,0\n90,fire,0\n";
    let (address, walk, rig) =
        (server.address(), folder.put("walk.csv", walk), sample_rig("wall-3"));
    let joining =
        ["--connect", &address, "--key", &key, "--headless", "--input", &walk, "--ticks", "999999"];
    let client = |name, own: &[&str]| Process::start(&folder, name, &[own, &joining].concat());
    let mut clients = [
        client("one", &["run", &game]),
        client("two", &["run", &game]),
        client(
            "dome",
            &["cluster", &game, "--rig", &rig, "--local", "--size", "64x36", "--name", "Dome"],
        ),
    ];
    let orders = clients[2].await_words("to give it orders: rowcast ");
    let status = || {
        let words = Vec::from_iter(orders.split(' ').chain(["status", "--json"]));
        serde_json::from_str::<Value>(&rowcast(&words).out).ok()
    };
    clients.iter_mut().for_each(|it| drop(it.await_words("joined ")));
    let start =
        wait_for("the nodes", || status()?["online"]["ticks"].as_i64().filter(|&it| it > 0));
    wait_for("the walks", || (status()?["online"]["ticks"].as_i64()? > start + 300).then_some(()));
    server.interrupt();

    let served = server.ends_with(0);
    let players = served["players"].as_array().unwrap();
    assert!(
        players.len() == 3 && players.iter().all(|it| it["loaded"].as_i64() < Some(20)),
        "{players:?}"
    );
    for client in &mut clients {
        client.await_words("has stopped");
        let report = client.ends_with(0);
        let seat = &served["clients"][report["online"]["player"].as_u64().unwrap() as usize - 1];
        assert_eq!([&report["hash"], &report["players"]], [&seat["hash"], &served["players"]]);
    }
    // Each frame carries the hash of some of the master's rows, and a node that differs starts anew.
    let nodes = clients[2].ends_with(0)["cluster"]["nodes"].take();
    let is_true = |it: &&Value| it["frame"].as_u64() > Some(100) && it["resyncs"] == 0;
    assert_eq!(nodes.as_array().unwrap().iter().filter(is_true).count(), 3, "{nodes}");

    let anew = ["serve", &game, "--open", "--ticks", "0", "--save", &folder.put("old.save", "")];
    rowcast(&[&anew[..], &ANY_PORT].concat()).warns_of(&["will be saved over this one"]);
    let options = ["serve", &game, "--open", "--load", &save];
    let mut server = Process::start(&folder, "resumed", &[&options[..], &ANY_PORT].concat());
    let joining = ["run", &game, "--connect", &server.address(), "--headless", "--ticks", "5"];
    rowcast(&[&joining[..], &["--key", &key]].concat())
        .fails_with(&["bad-key", "the server is open"]);
    rowcast(&[&joining[..], &["--patch", &sample("mods/nightfall")]].concat())
        .fails_with(&["version-mismatch", "the client has Outpost 0.1.0 with nightfall"]);
    rowcast(&[&joining[..], &["--name", "Dome"]].concat()).done();
    server.await_words("(Dome) has returned");
}

#[test]
fn killing_the_server_leaves_its_clients_at_a_clear_message() {
    let (desktop, folder) = (Desktop::new(), Folder::copy_of(sample("starter")));
    let (game, report) = (folder.path(), folder.beside("window.json"));
    let mut server =
        Process::start(&folder, "server", &[&["serve", &game, "--open"][..], &ANY_PORT].concat());
    let joining = ["run", &game, "--connect", &server.address()];
    let mut headless = Process::start(&folder, "client", &[&joining[..], &["--headless"]].concat());
    let (window, _) = desktop.open("vulkan", &[&joining[..], &["--report", &report]].concat());
    headless.await_words("joined ");
    let light = || desktop.screen().iter().map(|it| u64::from(it[1])).sum::<u64>();
    let before = light();
    drop(server);

    headless.await_words(&format!("error[online]: the server at {} is lost", joining[3]));
    assert_eq!(headless.ends_with(1)["online"]["state"], "lost");
    wait_for("the message", || (light() < before * 3 / 4).then_some(()));
    desktop.close_with("F10", window);
    let shown = fs::read_to_string(report).unwrap();
    assert!(
        shown.contains("is lost: nothing came for 5 seconds")
            && shown.contains("Trying to join again")
    );
    rowcast(&[&joining[..], &["--headless"]].concat()).fails_with(&["cannot be joined", "UDP"]);
}

#[test]
fn a_server_needs_a_key_or_to_be_open_and_a_free_port() {
    let (folder, taken) = (Folder::floor(), std::net::UdpSocket::bind(ANY_PORT[1]).unwrap());
    let (game, address) = (folder.path(), taken.local_addr().unwrap().to_string());
    assert_eq!(rowcast(&["serve", &game, "--listen", ANY_PORT[1]]).status, Some(2));
    assert_eq!(rowcast(&["run", &game, "--key", "some.key"]).status, Some(2));
    rowcast(&["serve", &game, "--open", "--listen", &address])
        .fails_with(&["cannot listen at", "another port"]);
    let ended =
        rowcast(&["serve", &game, "--open", "--listen", ANY_PORT[1], "--ticks", "7"]).done();
    assert!(ended.starts_with("tick 7, playing"), "{ended}");
}
