//! Music, buses, the options, and pausing.

use super::Mix;
use crate::fixture::{FakeClock, Folder, rowcast};
use rowcast_audio::{Listener, Tape};
use rowcast_host::App;

/// Its recordings are long enough to be streamed. The level plays the first.
fn hall() -> Folder {
    (Folder::floor().tones(&[400, 700], 7.0))
        .table("db_sound", "key,takes,fade\ncalm,400,0\nstorm,700,")
        .table("init_level", "key,music\nroom,calm")
}

#[test]
fn music_loops_with_no_gap_and_crosses_to_another_at_even_power() {
    let mix = hall().at_start("delay,verb,sound,amount\n8,music,storm,\n3,music,,0.5").mix(12.0);
    mix.assert(400.0, 6.5..7.5, [1.0; 2]);
    mix.assert(400.0, 8.95..9.05, [0.707; 2]);
    mix.assert(700.0, 8.95..9.05, [0.707; 2]);
    mix.assert(400.0, 10.1..10.9, [0.0; 2]);
    mix.assert(700.0, 10.1..10.9, [1.0; 2]);
    mix.assert(700.0, 11.6..12.0, [0.0; 2]);
    assert!(mix.steepest(0.0..12.0) < 0.03);
}

#[test]
fn a_save_keeps_the_music_that_a_step_chose_and_repeats_no_sound() {
    let folder = hall().at_start("verb,sound,amount\nmusic,storm,0\nplay,calm,");
    let save = folder.beside("a.save");
    rowcast(&["run", &folder.path(), "--headless", "--ticks", "9", "--save", &save]).done();
    let mix = folder.mix_with(0.5, &["--load", &save]);
    mix.assert(700.0, 0.1..0.5, [1.0; 2]);
    mix.assert(400.0, 0.1..0.5, [0.0; 2]);
}

#[test]
fn the_options_scale_their_buses_and_a_pause_holds_only_effects() {
    let folder = hall().at_start("verb,sound\nplay,storm");
    let (mut session, path) = (folder.session(), folder.beside("mix.wav"));
    let mut tape = Tape::new(&session.world.info).unwrap();
    let options = |it: &mut rowcast_tables::rows::Preference| {
        (it.volume, it.music_volume, it.effects_volume) = (0.5, 0.4, 0.8)
    };
    session.world.info.preference.edit(options).unwrap();
    session.tick().unwrap();
    session.frame(&mut FakeClock::default(), &mut ()).unwrap();
    for (paused, seconds) in [(false, 1), (true, 7), (false, 1)] {
        session.set_pace(|it| it.paused = paused).unwrap();
        let info = &session.world.info;
        tape.speaker.follow(
            (info, session.world.assets()),
            (Listener::of_rows(info), &|_, _, _| false),
            None,
        );
        (0..seconds).for_each(|_| tape.run(1));
    }
    tape.write(path.as_ref()).unwrap();
    let mix = Mix::read(&path);
    for (when, effects) in [(0.2..0.9, 0.4), (1.2..1.9, 0.0), (8.2..8.9, 0.4)] {
        mix.assert(400.0, when.clone(), [0.2; 2]);
        mix.assert(700.0, when, [effects; 2]);
    }
}

#[test]
fn a_reload_changes_a_volume_and_does_not_start_the_music_again() {
    let folder = hall().table("db_sound", "key,takes,fade\ncalm,400,0.3\nstorm,700,");
    let mut session = folder.session();
    session.sounds.tape = Tape::new(&session.world.info).ok();
    (0..30).for_each(|_| session.tick().unwrap());
    let game = folder.table("db_sound", "key,takes,fade,volume\na,700,,\ncalm,400,0.3,0.5").game();
    let (content, assets) = (rowcast::internal::content(&game), rowcast::internal::assets(&game));
    session.reload(content.clone(), assets.clone()).unwrap();
    (0..30).for_each(|_| session.tick().unwrap());
    let scratch = Folder::empty();
    session.sounds.tape.take().unwrap().write(scratch.beside("mix.wav").as_ref()).unwrap();
    Mix::read(&scratch.beside("mix.wav")).assert(400.0, 0.55..0.65, [0.5; 2]);
}
