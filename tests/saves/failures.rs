//! Whatever stops a save or a patch from being written, the old file or the new one is there,
//! whole.

use crate::fixture::{Folder, camp, look, program, rounds};
use fastrand::Rng;
use rowcast::World;
use std::fs;
use std::process::{Command, Output};

/// One command that replaces one file.
struct Writing {
    folder: Folder,
    arguments: Vec<String>,
    target: String,
    old: Vec<u8>,
    /// Whether the target, which is not the old file, is wholly the new one.
    is_new: Box<dyn Fn(&str) -> bool>,
}

impl Writing {
    fn new(
        folder: Folder,
        target: String,
        arguments: &[&str],
        is_new: impl Fn(&str) -> bool + 'static,
    ) -> Writing {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves/failing.c");
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", source, "-ldl", "-o", &folder.beside("failing.so")]);
        assert!(compiler.status().unwrap().success());
        let (old, arguments) =
            (fs::read(&target).unwrap(), arguments.iter().map(|it| it.to_string()));
        Writing { folder, arguments: arguments.collect(), target, old, is_new: Box::new(is_new) }
    }

    fn saving() -> Writing {
        let folder = camp();
        let (pack, save, game) = (folder.pack(), folder.save(), folder.game());
        let is_new = move |path: &str| {
            World::load(&game, path).is_ok_and(|it| it.0.ticks() == 2 && it.1.is_empty())
        };
        Writing::new(
            folder,
            save.clone(),
            &["run", &pack, "--headless", "--ticks", "2", "--save", &save],
            is_new,
        )
    }

    fn applying() -> Writing {
        let folder = camp();
        let new = folder.next("2").replace("tables/db_quest.csv", "10", "11");
        let (pack, patch, bytes) =
            (folder.pack(), folder.beside("a.patch"), fs::read(new.pack()).unwrap());
        fs::copy(new.patch(&folder, "a.patch"), &patch).unwrap();
        let is_new = move |path: &str| fs::read(path).unwrap() == bytes;
        Writing::new(folder, pack.clone(), &["patch", "apply", &pack, &patch], is_new)
    }

    /// Gives whether the target is the new file afterwards.
    fn run(&self, fault: &str, at: u64) -> (Output, bool) {
        fs::remove_file(&self.target).unwrap();
        fs::write(&self.target, &self.old).unwrap();
        let mut command = program();
        command.args(&self.arguments).env("LD_PRELOAD", self.folder.beside("failing.so"));
        let output = command.env("FAULT", fault).env("FAULT_AT", at.to_string()).output().unwrap();
        let is_old = fs::read(&self.target).unwrap() == self.old;
        assert!(is_old || (self.is_new)(&self.target), "{fault} at {at} has spoilt the file");
        (output, !is_old)
    }

    /// How many writes, syncs and renames it takes.
    fn calls(&self) -> u64 {
        let (output, is_new) = self.run("fail", u64::from(u32::MAX));
        let messages = String::from_utf8(output.stderr).unwrap();
        assert!(is_new, "{messages}");
        messages.rsplit("calls ").next().unwrap().trim().parse().unwrap()
    }

    fn survives_failures(&self) {
        let calls = self.calls();
        assert!(calls > 20, "the faults do not reach the writes");
        let failures = (1..=calls).map(|it| ("fail", it));
        for (fault, at) in failures.chain((1..calls - 3).step_by(9).map(|it| ("full", it))) {
            let (output, is_new) = self.run(fault, at);
            let messages = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code(), Some(1), "{fault} at {at}: {messages}");
            assert!(
                messages.contains("cannot write") && messages.contains(&self.target),
                "{messages}"
            );
            assert_eq!(is_new, at == calls, "{fault} at {at}");
            let names =
                fs::read_dir(self.folder.beside("")).unwrap().map(|it| it.unwrap().file_name());
            assert!(
                names.into_iter().all(|it| !it.to_string_lossy().starts_with('.')),
                "a draft is left"
            );
        }
    }

    fn survives_kills(&self) {
        let (calls, mut random) = (self.calls(), Rng::with_seed(1));
        let moments = (0..rounds(100)).map(|_| random.u64(1..=calls));
        for at in moments.chain(calls - 2..=calls) {
            let (output, is_new) = self.run("kill", at);
            assert_eq!((output.status.code(), is_new), (None, at == calls), "at {at}");
        }
        assert_eq!(self.calls(), calls);
    }
}

#[test]
fn a_save_outlasts_a_full_disk_and_a_failure_at_each_write_sync_and_rename() {
    Writing::saving().survives_failures();
}

#[test]
fn a_pack_outlasts_a_full_disk_and_a_failure_at_each_write_sync_and_rename() {
    Writing::applying().survives_failures();
}

#[test]
fn a_save_outlasts_a_kill_at_any_moment() {
    Writing::saving().survives_kills();
}

#[test]
fn a_pack_outlasts_a_kill_at_any_moment() {
    Writing::applying().survives_kills();
}

#[test]
fn a_slot_and_its_previous_save_outlast_a_kill_as_they_change_places() {
    let folder = camp()
        .table("db_setting", "autosaves\n1")
        .table("init_action", "key,cause\nmark,start")
        .table("init_step", "action,delay,verb\nmark,0.1,checkpoint");
    let (pack, game, saves) = (folder.pack(), folder.game(), folder.beside("saves"));
    let [slot, previous] = ["auto-1", "auto-1.previous"].map(|it| format!("{saves}/{it}.save"));
    fs::create_dir(&saves).and_then(|()| fs::copy(folder.save(), &slot)).unwrap();
    let is_new = move |path: &str| World::load(&game, path).is_ok_and(|it| it.0.ticks() < 20);
    let arguments = ["run", &pack, "--headless", "--ticks", "20", "--saves", &saves];
    let writing = Writing::new(folder, slot, &arguments, is_new);
    let calls = writing.calls();
    for at in calls - 5..=calls {
        fs::remove_file(&previous).ok();
        if writing.run("kill", at).1 || fs::exists(&previous).unwrap() {
            assert_eq!(look(&previous, "SELECT tick FROM info_clock"), "60");
        }
    }
}
