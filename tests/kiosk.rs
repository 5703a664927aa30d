//! A game that runs unattended.

use crate::fixture::{FakeClock, Folder, rowcast, sample};
use rowcast_host::{App, DeviceEvent, InputChange, Recording, Session};
use rowcast_tables::rows::{BindingControl as Control, ProgressOutcome};

struct Hall(Session, FakeClock);

impl Hall {
    /// Its recording, if it has one, walks for five seconds.
    fn new(has_recording: bool) -> Hall {
        let mut session =
            Folder::floor().table("db_setting", "kiosk_idle,kiosk_ending\n3,1").session();
        let action = session.world.content().input_actions.find("forward").unwrap();
        let changes = [(0, 1.0), (300, 0.0)].map(|(tick, value)| InputChange {
            tick,
            player: 1,
            action,
            value,
        });
        session
            .start_kiosk(
                has_recording.then(|| Recording { changes: changes.into(), choices: Vec::new() }),
            )
            .unwrap();
        Hall(session, FakeClock::default())
    }

    fn pass(&mut self, seconds: f32) -> &mut Hall {
        (0..(seconds * 20.0) as u32)
            .for_each(|_| self.0.frame(self.1.pass(0.05), &mut ()).unwrap());
        self
    }

    fn tap(&mut self, control: Control) -> &mut Hall {
        [1.0, 0.0]
            .into_iter()
            .for_each(|it| self.0.handle(DeviceEvent::Level(control, it)).unwrap());
        self.pass(0.1)
    }

    fn texts(&self) -> Vec<&str> {
        self.0.interface.items().iter().filter_map(|it| it.text.as_deref()).collect()
    }

    /// Whether it plays its recording, how often it has started over, and whether anyone has
    /// walked.
    fn state(&self) -> (bool, u64, bool) {
        let info = &self.0.world.info;
        (
            info.display.attracting,
            self.0.kiosk.as_ref().unwrap().resets,
            info.bodies.nth(0).unwrap().position.z < -1.0,
        )
    }
}

#[test]
fn a_recording_loops_until_a_press_and_comes_back_after_idleness() {
    let mut hall = Hall::new(true);
    assert_eq!(hall.pass(4.0).state(), (true, 0, true));
    assert_eq!(hall.texts(), ["Press any button to play"]);
    assert_eq!(hall.pass(3.0).state(), (true, 1, true));
    assert_eq!(hall.tap(Control::Space).state(), (false, 1, false));
    hall.0.handle(DeviceEvent::Level(Control::KeyW, 1.0)).unwrap();
    assert_eq!(hall.pass(5.0).state(), (false, 1, true), "a held key is no idleness");
    hall.0.world.info.preference.edit(|it| it.volume = 0.0).unwrap();
    hall.0.handle(DeviceEvent::Level(Control::KeyW, 0.0)).unwrap();
    assert_eq!(hall.pass(2.65).state(), (true, 2, false));
    assert_eq!(hall.0.world.info.preference.volume, 1.0);
}

#[test]
fn there_is_no_way_out_and_an_ending_starts_it_over() {
    let mut hall = Hall::new(false);
    assert_eq!(hall.pass(5.0).texts(), ["Test", "Play", "1"]);
    assert_eq!(hall.tap(Control::Enter).tap(Control::Escape).texts(), ["Paused", "Resume"]);
    assert!(!hall.tap(Control::F10).tap(Control::Escape).0.is_over());
    hall.0.world.info.progress.edit(|it| it.outcome = ProgressOutcome::Won).unwrap();
    assert_eq!(hall.pass(0.5).state().1, 0);
    assert_eq!((hall.pass(0.7).state().1, hall.texts()), (1, vec!["Test", "Play", "1"]));
}

#[test]
fn a_games_playthrough_is_its_recording() {
    let (folder, game) = (Folder::empty(), sample("outpost"));
    let report = folder.beside("report.json");
    rowcast(&["run", &game, "--kiosk", "--headless", "--ticks", "13700", "--report", &report])
        .done();
    let report: serde_json::Value =
        serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap();
    assert!(report["kiosk_resets"] == 1 && report["events"]["died"].as_u64() > Some(2), "{report}");
}
