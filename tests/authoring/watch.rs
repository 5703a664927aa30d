//! A running game takes each save between two ticks, and keeps its state.

use crate::fixture::{FakeClock, Folder, assert_near, program, rowcast};
use rowcast::{Code, internal};
use rowcast_host::{App, Canvas, DeviceEvent, Session};
use rowcast_render::Gpu;
use rowcast_tables::rows::BindingControl;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

fn reload(session: &mut Session, folder: &Folder) -> Result<(), rowcast::Problem> {
    let game = folder.game();
    session.reload(internal::content(&game).clone(), internal::assets(&game).clone())
}

fn body(session: &Session) -> &rowcast_tables::rows::Body {
    session.world.info.bodies.iter().next().unwrap()
}

fn ticks(session: &mut Session, count: usize) {
    (0..count).for_each(|_| session.tick().unwrap());
}

#[test]
fn new_rows_move_every_index_and_the_state_and_the_held_keys_stay() {
    let folder = Folder::floor().table("db_actor", "key,walk_speed\nplayer,2");
    let mut session = folder.session();
    session.start_recording();
    session.handle(DeviceEvent::Level(BindingControl::KeyW, 1.0)).unwrap();
    ticks(&mut session, 60);
    let before = session.world.info.hash();
    let folder = folder
        .table("db_actor", "key,walk_speed\nape,1\nplayer,6")
        .table("db_input_action", "key\naim")
        .table("init_level.more", "key\nattic")
        .schema("CREATE TABLE db_more (key TEXT PRIMARY KEY);");
    reload(&mut session, &folder).unwrap();
    assert_eq!(session.world.info.hash(), before);
    ticks(&mut session, 60);
    assert_near!(body(&session).velocity.z, -6.0, 0.01);
    let changes = session.recorder.take().unwrap().changes;
    assert!(
        changes
            .iter()
            .filter(|it| it.value > 0.0)
            .map(|it| it.action)
            .eq([session.world.actions().forward])
    );
}

#[test]
fn a_saved_block_is_solid_and_drawn_at_once_and_a_notice_lies_over_the_top() {
    let (folder, gpu) = (Folder::floor(), Gpu::offscreen().unwrap());
    let (mut session, mut canvas) = (folder.session(), Canvas::new(&gpu, [320, 240]).unwrap());
    let mut picture = |session: &mut Session| {
        session.frame(&mut FakeClock::default(), &mut canvas).unwrap();
        canvas.read().unwrap().pixels
    };
    let open = picture(&mut session);
    let folder = folder.blocks("z,width,height", &["-3,50,50"]);
    reload(&mut session, &folder).unwrap();
    let walled = picture(&mut session);
    assert_ne!(open[320 * 100], walled[320 * 100]);
    session.handle(DeviceEvent::Level(BindingControl::KeyW, 1.0)).unwrap();
    ticks(&mut session, 200);
    assert!(body(&session).position.z > -2.5);

    let plain = picture(&mut session);
    session.set_notice("error: words").unwrap();
    let noticed = picture(&mut session);
    let letters = noticed[320 * 10..320 * 26].iter().filter(|pixel| pixel[2] > 200).count();
    assert!(
        (30..600).contains(&letters) && noticed[0][0] > 2 * noticed[0][2].min(100),
        "{letters} {:?}",
        noticed[0]
    );
    assert_eq!(noticed[320 * 45..], plain[320 * 45..]);
    session.set_notice("").unwrap();
    assert_eq!(picture(&mut session), plain);
}

#[test]
fn a_save_that_drops_what_is_in_play_is_refused_whole() {
    let folder = Folder::level();
    let mut session = folder.session();
    let before = (session.world.info.hash(), session.world.content().hash());
    let folder = folder.table("init_level", "key\nhall").table("init_start", "key,level\nin,hall");
    let problem = reload(&mut session, &folder).unwrap_err();
    assert!(problem.code == Code::Reload && problem.message.contains("\"room\""), "{problem}");
    assert_eq!((session.world.info.hash(), session.world.content().hash()), before);
}

#[test]
fn a_games_own_state_follows_its_schema() {
    let purse = |columns| {
        format!("-- @single\nCREATE TABLE info_purse (slot INT PRIMARY KEY DEFAULT 1, {columns});")
    };
    let folder = Folder::level().schema(&purse("gold INT DEFAULT 1, old INT DEFAULT 2"));
    let mut session = folder.session();
    let folder = folder.schema(&purse("gems INT DEFAULT 3, gold INT DEFAULT 4"));
    reload(&mut session, &folder).unwrap();
    let table = session.world.content().catalogue().find("info_purse").unwrap();
    assert_eq!(
        [1, 2].map(|column| session.world.info.cell(table, 0, column).unwrap().to_string()),
        ["3", "1"]
    );
    reload(&mut session, &folder.schema("")).unwrap();
}

#[test]
fn a_pack_cannot_be_watched() {
    let folder = Folder::level();
    rowcast(&["run", &folder.pack(), "--watch", "--headless"])
        .fails_with(&["needs a game's folder"]);
}

/// The program, watching a folder in real time while a player walks forward.
struct Running {
    child: Child,
    messages: Receiver<String>,
}

impl Running {
    fn on(folder: &Folder) -> Running {
        let (input, report) = (folder.beside("input.csv"), folder.beside("report.json"));
        fs::write(&input, "tick,action,value\n0,forward,1").unwrap();
        let mut command = program();
        command.args([
            "run",
            &folder.path(),
            "--watch",
            "--headless",
            "--input",
            &input,
            "--report",
            &report,
        ]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (lines, (send, messages)) =
            (BufReader::new(child.stderr.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| send.send(line))
        });
        let running = Running { child, messages };
        running.wait_for("watching");
        running
    }

    /// The next line that has these words.
    fn wait_for(&self, words: &str) -> String {
        let mut lines =
            std::iter::from_fn(|| self.messages.recv_timeout(Duration::from_secs(60)).ok());
        lines.find(|line| line.contains(words)).unwrap_or_else(|| panic!("it never said {words:?}"))
    }

    /// Lets it play for a second, and gives its report.
    #[cfg(unix)]
    fn end(mut self, folder: &Folder) -> serde_json::Value {
        std::thread::sleep(Duration::from_secs(1));
        let id = self.child.id().to_string();
        assert!(
            std::process::Command::new("sh")
                .args(["-c", "kill -INT $0", &id])
                .status()
                .unwrap()
                .success()
        );
        assert!(self.child.wait().unwrap().success());
        serde_json::from_slice(&fs::read(folder.beside("report.json")).unwrap()).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

#[test]
#[cfg(unix)]
fn a_changed_cell_reaches_the_running_game_and_a_broken_save_does_not_stop_it() {
    let floor = |top: i32| format!("key,level,y,width,depth\nfloor,room,{},5000,5000", top - 1);
    let folder = Folder::level().table("init_block", floor(0));
    let running = Running::on(&folder);
    std::thread::sleep(Duration::from_millis(500));
    // As spreadsheets save: under another name, which then replaces the old file.
    folder.write("tables/.saving", floor(-1));
    fs::rename(folder.inside("tables/.saving"), folder.inside("tables/init_block.csv")).unwrap();
    running.wait_for("reloaded at tick");

    folder.write("tables/init_block.csv", floor(-5).replace("room", "rom"));
    running.wait_for("cell B2");
    let refusal = running.wait_for("the old content plays on");
    let report = running.end(&folder);

    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let (tick, position) = (number(&report["tick"]), &report["players"][0]["position"]);
    assert_near!(number(&position[1]) as f32, -1.0, 0.05, "on the floor of the sound save");
    let speed: f64 = folder
        .table("init_block", floor(0))
        .query("SELECT walk_speed FROM db_actor")
        .trim()
        .parse()
        .unwrap();
    assert_near!(
        number(&position[2]) as f32,
        (-speed * tick / 60.0) as f32,
        1.0,
        "as far as a walk that never started again"
    );
    let refused_at: f64 =
        refusal.split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse().ok()).unwrap();
    assert!(tick > refused_at + 10.0, "{refusal}, ended at {tick}");
    assert!(
        report["watch"]["notice"].as_str().unwrap().contains("did you mean \"room\"?"),
        "{report}"
    );
}

#[test]
#[cfg(unix)]
fn a_mended_save_clears_the_notice_and_a_file_in_a_new_folder_is_seen() {
    let folder = Folder::floor();
    let running = Running::on(&folder);
    folder.write("tables/more/a.sql", "UPDATE db_actor SET walk_speed = ;");
    running.wait_for("the old content plays on");
    folder.write("tables/more/a.sql", "UPDATE db_actor SET walk_speed = 1;");
    running.wait_for("reloaded at tick");
    assert_eq!(running.end(&folder)["watch"]["notice"], "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_is_not_taken_while_it_is_half_written_or_if_it_leaves_an_empty_file() {
    use std::io::Write;
    let folder = Folder::level().table("init_block", "key,level\nold,room");
    let builder = rowcast_author::Builder::new(internal::engine(), folder.path().as_ref());
    let (watch, _) = rowcast_author::Watch::start(builder, |it| it.build(&|_| {})).unwrap();
    let next = || {
        let mut looks = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
        looks.find_map(|_| watch.newest()).unwrap().0.map(|built| built.content.blocks.len())
    };
    let mut file = fs::File::create(folder.inside("tables/init_block.csv")).unwrap();
    file.write_all(b"key,level\na,room\n").unwrap();
    std::thread::sleep(Duration::from_millis(600));
    assert!(watch.newest().is_none());
    file.write_all(b"b,room\n").unwrap();
    drop(file);
    assert_eq!(next().unwrap(), 2);
    folder.write("tables/init_block.csv", "");
    assert_eq!(next().unwrap_err()[0].code, Code::EmptyFile);
}
