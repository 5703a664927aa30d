//! Masters and nodes as real processes, on loopback or in namespaces of the test's own.

mod faults;
mod frames;
mod machines;
mod operating;
mod strangers;

use crate::fixture::{Folder, Running, program, rowcast, wait_for};
use crate::rigs::sample_rig;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Stdio};

const NODES: [&str; 3] = ["left", "centre", "right"];

/// A game, a key and a rig, and the processes that use them.
struct Site {
    folder: Folder,
    key: String,
    rig: String,
    address: String,
    /// By name, with the network namespace of any that has one.
    running: BTreeMap<String, Running>,
    spaces: BTreeMap<&'static str, String>,
    /// For the processes that are started from now on.
    variables: BTreeMap<&'static str, String>,
}

/// A port that was free a moment ago.
fn free_address() -> String {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
}

fn pictures_in(folder: &str) -> BTreeMap<std::ffi::OsString, Vec<u8>> {
    fs::read_dir(folder)
        .unwrap()
        .map(Result::unwrap)
        .map(|it| (it.file_name(), fs::read(it.path()).unwrap()))
        .collect()
}

impl Site {
    /// The rig is the sample wall, with this deadline.
    fn new(deadline: f32) -> Site {
        let folder = Folder::floor().blocks("x,z,height", &["-4,-3,2", "0,-6,1", "5,-4,3"]);
        let key = folder.beside("key");
        rowcast(&["key", "-o", &key]).done();
        let rig = folder.put(
            "rig.toml",
            format!("include = '{}'\n[cluster]\ndeadline = {deadline}\n", sample_rig("wall-3")),
        );
        let (running, spaces) = Default::default();
        Site {
            folder,
            key,
            rig,
            address: free_address(),
            running,
            spaces,
            variables: BTreeMap::new(),
        }
    }

    fn command(&self, name: &str) -> Command {
        let Some(space) = self.spaces.get(name) else {
            return program();
        };
        let mut command = inside(space);
        command.arg(program().get_program()).env_remove("DISPLAY");
        command
    }

    /// Its messages go to a file of its name.
    fn start(&mut self, name: &str, arguments: &[&str]) {
        let log =
            fs::File::options().create(true).append(true).open(self.folder.beside(name)).unwrap();
        let mut command = self.command(name);
        command.envs(&self.variables);
        let child = command.args(arguments).stdout(Stdio::null()).stderr(log).spawn().unwrap();
        self.running.insert(name.into(), Running(child));
    }

    fn start_master(&mut self, more: &[&str]) {
        let (game, rig, address, key) =
            (self.folder.path(), self.rig.clone(), self.address.clone(), self.key.clone());
        let usual = [
            "cluster",
            &game,
            "--rig",
            &rig,
            "--listen",
            &address,
            "--key",
            &key,
            "--headless",
            "--size",
            "64x36",
        ];
        self.start("master", &[&usual, more].concat());
    }

    fn start_node(&mut self, name: &str) {
        let [cache, log] = ["cache", "csv"].map(|it| self.folder.beside(&format!("{name}.{it}")));
        let (address, key) = (self.address.clone(), self.key.clone());
        self.start(
            name,
            &[
                "node",
                "--master",
                &address,
                "--key",
                &key,
                "--name",
                name,
                "--cache",
                &cache,
                "--frame-log",
                &log,
            ],
        );
    }

    fn start_all(&mut self, more: &[&str]) {
        NODES.iter().for_each(|it| self.start_node(it));
        self.start_master(more);
        self.await_all();
    }

    fn signal(&self, name: &str, signal: &str) {
        let id = self.running[name].0.id().to_string();
        assert!(Command::new("kill").args(["-s", signal, &id]).status().unwrap().success());
    }

    fn said(&self, name: &str) -> String {
        fs::read_to_string(self.folder.beside(name)).unwrap()
    }

    #[track_caller]
    fn await_words(&self, name: &str, words: &str) {
        wait_for(words, || self.said(name).contains(words).then_some(()));
    }

    fn await_end(&mut self, name: &str) -> Option<i32> {
        wait_for(name, || self.running.get_mut(name).unwrap().0.try_wait().unwrap()).code()
    }

    fn try_order(&self, order: &[&str]) -> Result<String, String> {
        let mut command = self.command("master");
        let output = command
            .args(["cluster", "ctl", "--master", &self.address, "--key", &self.key])
            .args(order)
            .output()
            .unwrap();
        let [out, messages] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        if output.status.success() { Ok(out) } else { Err(messages) }
    }

    #[track_caller]
    fn order(&self, order: &[&str]) -> String {
        self.try_order(order).unwrap()
    }

    fn status(&self) -> Value {
        wait_for("a master", || {
            serde_json::from_str(&self.try_order(&["status", "--json"]).ok()?).ok()
        })
    }

    fn await_all(&self) {
        let draws = |it: &Value| it["state"] == "drawing";
        wait_for("all nodes", || {
            self.status()["nodes"].as_array().unwrap().iter().all(draws).then_some(())
        });
    }

    /// Waits until the game has gone on by a quarter of a second, and this node has drawn that.
    fn assert_goes_on(&self, node: &str) {
        let tick = self.status()["tick"].as_f64().unwrap();
        wait_for("play", || self.log(node).last().filter(|it| it[1] > tick + 15.0).map(drop));
    }

    /// The frame, tick, blend, the eye's place, and when it was drawn and presented.
    fn log(&self, node: &str) -> Vec<Vec<f64>> {
        let text =
            fs::read_to_string(self.folder.beside(&format!("{node}.csv"))).unwrap_or_default();
        let lines = text.split_inclusive('\n').skip(1).filter_map(|it| it.strip_suffix('\n'));
        lines.map(|it| it.split(',').map(|it| it.parse().unwrap()).collect()).collect()
    }

    /// The nodes' pictures must be those of `run --rig` with these options. The world is at rest.
    #[track_caller]
    fn assert_shows(&self, more: &[&str]) {
        let [theirs, own] = ["theirs", "own"].map(|it| self.folder.beside(it));
        [&theirs, &own].iter().for_each(|it| drop(fs::remove_dir_all(it)));
        self.order(&["screenshot", &theirs]);
        let usual = [
            "run",
            &self.folder.path(),
            "--rig",
            &self.rig,
            "--headless",
            "--size",
            "64x36",
            "--screenshot",
            &own,
        ];
        rowcast(&[&usual, more].concat()).done();
        assert!(pictures_in(&theirs) == pictures_in(&own), "{}", self.said("master"));
    }

    /// Input that walks for half a second, and then stands.
    fn stroll(&self) -> String {
        self.folder.put("stroll.csv", "tick,action,value\n0,forward,1\n0,yaw,20\n30,forward,0\n")
    }

    /// The options of a master that strolls, and then goes on for as long as any test.
    fn start_strolling(&mut self) {
        self.start_master(&[
            "--input",
            &self.stroll(),
            "--ticks",
            "99999",
            "--frame-cap",
            "60",
            "--wait",
            "0",
        ]);
        self.await_all();
        wait_for("the stroll's end", || (self.status()["tick"].as_i64() > Some(120)).then_some(()));
    }

    #[track_caller]
    fn assert_shows_stroll(&self) {
        self.assert_shows(&["--input", &self.stroll(), "--ticks", "120"]);
    }
}

/// Runs its arguments in a network namespace. `ip netns exec` cannot do that in a chroot.
fn inside(space: &str) -> Command {
    let mut command = Command::new("nsenter");
    command.arg(format!("--net=/run/netns/{space}"));
    command
}
