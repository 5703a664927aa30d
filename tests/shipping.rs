//! Bundles, the release archive, and what a shell needs.

use crate::fixture::{Desktop, Folder, Running, camp, rowcast, wait_for};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A bundle whose path has spaces and accents, of a game whose source is then gone.
struct Shipped {
    scratch: Folder,
    folder: PathBuf,
}

impl Shipped {
    fn new(game: Folder) -> Shipped {
        let scratch = Folder::empty();
        let folder = scratch.beside("Mes jeux/été à l'île");
        rowcast(&["bundle", &game.path(), "-o", &folder]).done();
        Shipped { scratch, folder: folder.into() }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(self.folder.join("test"));
        command
            .args(arguments)
            .current_dir("/")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command.env("ROWCAST_USER_DIR", self.scratch.beside("user"));
        command
    }

    #[track_caller]
    fn says(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn pack(&self) -> String {
        self.folder.join("game.pack").to_str().unwrap().into()
    }

    fn listing(&self) -> Vec<(PathBuf, std::time::SystemTime)> {
        let entries = fs::read_dir(&self.folder).unwrap().map(Result::unwrap);
        let mut all = Vec::from_iter(
            entries.map(|it| (it.path(), it.metadata().unwrap().modified().unwrap())),
        );
        all.sort();
        all
    }
}

fn faller(gravity: u32) -> Folder {
    Folder::level()
        .with("game.toml", format!("id = 'test'\ntitle = 'Test'\nversion = '{gravity}'"))
        .table("init_level", format!("key,gravity\nroom,{gravity}"))
}

#[test]
fn a_bundle_plays_in_a_window_and_saves_from_a_folder_that_it_never_writes_to() {
    let (shipped, desktop) = (
        Shipped::new(
            Folder::copy_of(crate::fixture::sample("starter"))
                .with("game.toml", "id = 'test'\ntitle = 'Test'\nversion = '1'"),
        ),
        Desktop::new(),
    );
    // Junk must not keep a player out.
    fs::write(shipped.folder.join("broken.patch"), "junk").unwrap();
    let before = shipped.listing();
    let set_mode =
        |mode| fs::set_permissions(&shipped.folder, PermissionsExt::from_mode(mode)).unwrap();
    set_mode(0o555);
    let game = Running(
        shipped
            .command(&["--size", "320x240"])
            .env("DISPLAY", &desktop.display)
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap(),
    );
    let window = wait_for("a window", || desktop.xdotool("search --onlyvisible --name Test"));
    desktop.xdotool(&format!("windowfocus --sync {window}")).unwrap();
    let save = PathBuf::from(shipped.scratch.beside("user/test/saves/quick.save"));
    wait_for("a save", || {
        desktop.xdotool("key Return key F5");
        save.exists().then_some(())
    });
    desktop.close_with("F10", game);
    set_mode(0o755);
    assert_eq!(shipped.listing(), before);
}

#[test]
fn a_bundle_takes_the_patches_beside_it_in_their_order_and_has_the_modders_commands() {
    let shipped = Shipped::new(faller(1));
    let play = ["--headless", "--ticks", "30"];
    let expected =
        |gravity| rowcast(&[&["run", &faller(gravity).path()], &play[..]].concat()).done();
    assert_eq!(shipped.says(&play), expected(1));

    for (name, from) in [("z.patch", 1), ("a.patch", 2)] {
        let patch = shipped.folder.join(name);
        shipped.says(&[
            "patch",
            "make",
            &faller(from).path(),
            &faller(from + 1).path(),
            "-o",
            patch.to_str().unwrap(),
        ]);
    }
    assert_eq!(shipped.says(&play), expected(3));
    assert_eq!(
        shipped.says(&["query", &shipped.pack(), "SELECT version FROM rowcast_game"]),
        "version\n3\n"
    );

    rowcast_store::write_file(
        &shipped.folder.join("mods/heavy/tables/init_level.csv"),
        b"key,gravity\nroom,9",
    )
    .unwrap();
    assert_eq!(shipped.says(&play), expected(9));
    assert_eq!(shipped.says(&[&play[..], &["--no-mods"]].concat()), expected(3));
    let told = String::from_utf8(shipped.command(&play).output().unwrap().stderr).unwrap();
    assert!(told.contains("updates: ") && told.contains("mods: heavy (--no-mods"), "{told}");
    let source = shipped.scratch.beside("source");
    shipped.says(&["unpack", &shipped.pack(), "-o", &source]);
    assert_eq!(rowcast(&[&["run", &source], &play[..]].concat()).done(), expected(3));

    // A later release that undoes those patches is not patched again.
    let later = faller(1).with("game.toml", "id = 'test'\ntitle = 'Test'\nversion = '4'");
    rowcast(&["bundle", &later.path(), "-o", shipped.folder.to_str().unwrap(), "--force"]).done();
    assert_eq!(shipped.says(&[&play[..], &["--no-mods"]].concat()), expected(1));
    assert!(shipped.says(&["--help"]).contains("unpack"));

    fs::write(shipped.folder.join("broken.patch"), "junk").unwrap();
    let refused = shipped.command(&play).output().unwrap();
    assert!(
        refused.status.code() == Some(1)
            && String::from_utf8_lossy(&refused.stderr).contains("broken.patch")
    );
    assert!(
        fs::read_to_string(shipped.scratch.beside("user/last-error.txt"))
            .unwrap()
            .contains("broken.patch")
    );
    let notices = fs::read_to_string(shipped.folder.join("NOTICES.txt")).unwrap();
    assert!(
        ["Mozilla Public License", "Bitstream", "Roblox", "\nwgpu "]
            .iter()
            .all(|it| notices.contains(it))
    );
}

#[test]
fn another_systems_build_goes_in_under_its_kind_of_name_and_a_game_with_errors_makes_nothing() {
    let (folder, broken) = (camp(), Folder::level().blocks("material", &["unknown"]));
    let (runtime, out) = (folder.put("other", b"MZ not a program"), folder.beside("out"));
    rowcast(&["bundle", &broken.path(), "-o", &out]).fails_with(&["unknown"]);
    rowcast(&["bundle", &Folder::empty().path(), "-o", &out]).fails_with(&["no level"]);
    assert!(!Path::new(&out).exists());
    rowcast(&["bundle", &folder.path(), "-o", &out, "--runtime", &runtime])
        .warns_of(&["not a build of Rowcast"]);
    assert_eq!(fs::read(format!("{out}/test.exe")).unwrap(), b"MZ not a program");
    rowcast(&["bundle", &folder.path(), "-o", &out]).fails_with(&["--force"]);
}

#[test]
fn bash_completes_a_command_and_its_options() {
    let script = Folder::empty().with("it.bash", rowcast(&["completions", "bash"]).done());
    let asking = "source it.bash; COMP_WORDS=(rowcast bundle --ru); COMP_CWORD=2; \
                  _rowcast rowcast --ru bundle; echo ${COMPREPLY[@]}";
    let said =
        Command::new("bash").current_dir(script.path()).args(["-c", asking]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&said.stdout), "--runtime\n");
    assert_eq!(rowcast(&["--version"]).done(), format!("rowcast {}\n", env!("CARGO_PKG_VERSION")));
}
