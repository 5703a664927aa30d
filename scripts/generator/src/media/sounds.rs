//! The samples' sounds and music.

use super::noise::white;
use super::synth::{Wav, buzz, decay, hiss, note, record, record_once, sweep, tone};

fn clack(time: f32, hertz: f32) -> f32 {
    (hiss(4000.0, 1, time.max(0.0)) + tone(hertz, time)) * decay(0.012, time)
}

fn step(seed: u32) -> Wav {
    record_once(0.16, 0.5, |t| {
        sweep([150.0, 60.0], 0.02, t) * decay(0.025, t)
            + hiss(1400.0, seed, t) * decay(0.03, t) * 0.6
    })
}

fn crackle(time: f32) -> f32 {
    let (slot, within) = ((time * 24.0) as i32, (time * 24.0).fract() / 24.0);
    let pop = (white(slot, 0, 4) - 0.7).max(0.0) * 4.0 * decay(0.004, within);
    hiss(180.0, 2, time) * 0.4 + hiss(5000.0, 3, time) * (0.04 + pop)
}

/// Four bars of four seconds, each on a chord, with a bass and an arpeggio of `beats` notes to the
/// bar.
fn music(chords: [[i32; 3]; 4], beats: f32) -> Wav {
    record(16.0, 0.5, |time| {
        let (chord, within) = (chords[(time / 4.0) as usize % 4], time % 4.0);
        let swell = (within / 0.8).min((4.0 - within) / 0.8).min(1.0);
        let pad: f32 = chord
            .iter()
            .map(|&it| tone(note(it + 12), within) + tone(note(it + 12) * 1.004, within))
            .sum();
        let (beat, since) = ((within * beats / 4.0) as usize, within % (4.0 / beats));
        let strike = (since / 0.005).min((4.0 / beats - since) / 0.02).min(1.0);
        let pluck = tone(note(chord[[0, 2, 1, 2][beat % 4]] + 24), since) * decay(0.16, since);
        let bass = buzz(note(chord[0] - 12), since) * decay(0.2, since) * f32::from(beat % 2 == 0);
        0.12 * pad * swell + (0.35 * pluck + 0.45 * bass) * strike
    })
}

pub fn chime() -> Wav {
    record_once(0.45, 0.4, |t| {
        tone(note(31), t) * decay(0.09, t) + tone(note(38), t) * decay(0.09, t - 0.08)
    })
}

pub fn orbit() -> [(&'static str, Wav); 8] {
    let rising = |t: f32| {
        (0..6)
            .map(|it| {
                tone(note(24 + [0, 4, 7, 11, 12, 16][it]), t) * decay(0.25, t - 0.09 * it as f32)
            })
            .sum()
    };
    let rumble = |t| hiss(70.0, 5, t) * (1.0 + 0.5 * tone(9.0, t)) + hiss(600.0, 6, t) * 0.2;
    [
        (
            "sounds/jump.wav",
            record_once(0.4, 0.5, |t| {
                (sweep([180.0, 700.0], 0.15, t) + hiss(1800.0, 3, t) * 0.4) * decay(0.12, t)
            }),
        ),
        ("sounds/land.wav", step(3)),
        ("sounds/chime.wav", chime()),
        ("sounds/warp.wav", record_once(1.4, 0.5, rising)),
        (
            "sounds/lost.wav",
            record_once(0.8, 0.4, |t| sweep([620.0, 120.0], 0.3, t) * decay(0.3, t)),
        ),
        ("sounds/rumble.wav", record_once(4.0, 0.6, |t| rumble(t) * (0.3 + t / 4.0))),
        ("sounds/burst.wav", record_once(1.5, 0.8, |t| rumble(t) * decay(0.35, t))),
        ("sounds/drift.wav", music([[3, 7, 10], [8, 12, 15], [5, 8, 12], [10, 14, 17]], 4.0)),
    ]
}

pub fn outpost() -> [(&'static str, Wav); 21] {
    let shot = |pitches, span| {
        record_once(0.35, 0.7, move |t| {
            sweep(pitches, span, t) * decay(0.07, t) + hiss(6000.0, 1, t) * decay(0.02, t)
        })
    };
    let blast = |t| hiss(90.0, 5, t) * decay(0.35, t) + hiss(900.0, 6, t) * decay(0.16, t) * 0.7;
    let gust = |t| (hiss(260.0, 7, t) + 0.3 * hiss(900.0, 8, t)) * (1.0 + 0.6 * hiss(0.5, 9, t));
    [
        ("sounds/rifle.wav", shot([2400.0, 180.0], 0.04)),
        ("sounds/carbine.wav", shot([900.0, 90.0], 0.06)),
        (
            "sounds/scatter.wav",
            record_once(0.6, 0.85, |t| {
                hiss(2600.0, 4, t) * decay(0.07, t) + sweep([220.0, 50.0], 0.04, t) * decay(0.1, t)
            }),
        ),
        (
            "sounds/launch.wav",
            record_once(0.8, 0.7, |t| {
                hiss(1100.0, 8, t) * decay(0.25, t) + sweep([90.0, 260.0], 0.2, t) * decay(0.12, t)
            }),
        ),
        (
            "sounds/skitter.wav",
            record(1.0, 0.4, |t| clack(t % 0.1, 1500.0 + 900.0 * white((t * 10.0) as i32, 0, 9))),
        ),
        ("sounds/works.wav", music([[0, 3, 7], [1, 5, 8], [0, 3, 7], [-2, 1, 5]], 4.0)),
        ("sounds/warden.wav", music([[0, 3, 6], [0, 3, 7], [-1, 2, 6], [1, 4, 8]], 32.0)),
        ("sounds/step_1.wav", step(1)),
        ("sounds/step_2.wav", step(2)),
        (
            "sounds/impact.wav",
            record_once(0.18, 0.5, |t| clack(t, 1300.0) + hiss(700.0, 2, t) * decay(0.04, t)),
        ),
        (
            "sounds/reload.wav",
            record_once(1.1, 0.5, |t| {
                clack(t, 700.0) + clack(t - 0.7, 500.0) + clack(t - 0.95, 1100.0)
            }),
        ),
        ("sounds/click.wav", record_once(0.07, 0.3, |t| tone(1200.0, t) * decay(0.015, t))),
        ("sounds/pickup.wav", chime()),
        (
            "sounds/alert.wav",
            record_once(0.36, 0.4, |t| buzz(if t < 0.15 { 440.0 } else { 620.0 }, t)),
        ),
        (
            "sounds/collapse.wav",
            record_once(0.9, 0.5, |t| {
                sweep([700.0, 50.0], 0.25, t) * decay(0.3, t) + clack(t - 0.65, 150.0) * 2.0
            }),
        ),
        ("sounds/blast.wav", record_once(1.5, 0.9, blast)),
        (
            "sounds/motor.wav",
            record(1.0, 0.4, |t| buzz(70.0, t) * (1.0 + 0.2 * tone(9.0, t)) + 0.2 * tone(420.0, t)),
        ),
        ("sounds/fire.wav", record(4.0, 0.6, crackle)),
        ("sounds/wind.wav", record(4.0, 0.4, gust)),
        ("sounds/yard.wav", music([[0, 3, 7], [-4, 0, 3], [3, 7, 10], [-2, 2, 5]], 8.0)),
        ("sounds/relay.wav", music([[5, 8, 12], [1, 5, 8], [3, 7, 10], [0, 4, 7]], 16.0)),
    ]
}
