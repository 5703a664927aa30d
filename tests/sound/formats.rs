//! Each kind of file, whole and damaged.

use super::sine;
use crate::fixture::{Folder, data, files};
use rowcast_assets::Decoder;
use std::fs;
use std::process::Command;

/// A sine of 1,000 Hz, as a program of others encodes it.
fn encoded(format: &str, seconds: f32, rate: u32) -> Vec<u8> {
    let scratch = Folder::empty().with("in.wav", sine(&[1000.0], seconds, rate));
    let line = match format {
        "ogg" => "oggenc --quiet -q 6 -o out in.wav",
        "mp3" => "lame --quiet -V 2 --add-id3v2 --tt Tone in.wav out",
        "flac" => "flac --silent -o out in.wav",
        _ => return fs::read(scratch.inside("in.wav")).unwrap(),
    };
    let (program, arguments) = line.split_once(' ').unwrap();
    let ran = Command::new(program).args(arguments.split(' ')).current_dir(scratch.path()).status();
    assert!(ran.unwrap_or_else(|_| panic!("scripts/test installs {program}")).success());
    fs::read(scratch.inside("out")).unwrap()
}

fn playing(bytes: &[u8]) -> Folder {
    (Folder::floor()
        .with("media/take.bin", bytes)
        .table("media_recording", "key,file\ntake,take.bin"))
    .table("db_sound", "key,takes\nit,take")
    .at_start("verb,sound\nplay,it")
}

#[test]
fn each_format_keeps_its_pitch_and_length_at_any_rate_short_or_streamed() {
    for (format, rate) in
        [("wav", 8000), ("wav", 96_000), ("ogg", 22_050), ("mp3", 32_000), ("flac", 44_100)]
    {
        for seconds in [0.5, 6.5] {
            let mix = playing(&encoded(format, seconds, rate)).mix(seconds + 0.3);
            let level = mix.level(1000.0, seconds - 0.3..seconds - 0.02)[0];
            assert!((level - 1.0).abs() < 0.06, "{level} of {format} at {rate}");
            mix.assert(1000.0, seconds + 0.01..seconds + 0.25, [0.0; 2]);
        }
    }
}

#[test]
fn channels_beyond_two_are_mixed_in() {
    let mix = playing(&sine(&[300.0, 500.0, 700.0, 0.0, 0.0, 0.0], 0.5, 48_000)).mix(0.5);
    [(300.0, [1.0, 0.0]), (500.0, [0.0, 1.0]), (700.0, [0.5; 2])]
        .into_iter()
        .for_each(|it| mix.assert(it.0, 0.1..0.4, it.1));
}

#[test]
fn what_is_no_recording_is_refused_at_its_cell_and_a_cut_one_is_warned_of() {
    let whole = encoded("wav", 1.0, 8000);
    for bytes in [&b"no sound at all"[..], &[], &whole[..20], &whole[..44]] {
        let error = playing(bytes).error();
        assert!(error.message.starts_with("take.bin: the recording cannot be played"), "{error}");
        assert_eq!((error.place.row, error.place.column.as_deref()), (Some(2), Some("file")));
    }
    let ogg = encoded("ogg", 9.0, 44_100);
    for cut in [&whole[..5000], &ogg[..ogg.len() - 9]] {
        let problems = playing(cut).problems();
        assert!(problems.len() == 1 && problems[0].starts_with("bad-media"), "{problems:?}");
    }
}

#[test]
fn no_damage_makes_a_decoder_fail_or_give_nan() {
    let mut random = fastrand::Rng::with_seed(3);
    for whole in ["wav", "ogg", "mp3", "flac"].map(|it| encoded(it, 0.3, 22_050)) {
        for _ in 0..crate::fixture::rounds(150) {
            let mut bytes = whole[..random.usize(whole.len() / 2..=whole.len())].to_vec();
            let reach = bytes.len().min(if random.bool() { 64 } else { usize::MAX });
            (0..random.u8(1..4)).for_each(|_| bytes[random.usize(..reach)] = random.u8(..));
            if let Ok(mut decoder) = Decoder::open(&bytes.into()) {
                assert!(decoder.read_up_to(2).0.as_flattened().iter().all(|it| it.is_finite()));
            }
        }
    }
}

#[test]
fn every_real_recording_is_heard() {
    for path in data("kenney-fps").iter().flat_map(|it| files(it, &["ogg"])) {
        let mix = playing(&fs::read(&path).unwrap()).mix(0.6);
        assert!(mix.0.iter().any(|it| it[0].abs() > 0.01), "{path:?}");
    }
}
