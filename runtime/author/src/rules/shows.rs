//! Checks the rows of animations, sounds, sprites and cues.

use super::at::{At, Fault, Rule, warn_of};
use super::{blame, sound_rows};
use crate::limits::over;
use crate::media::Models;
use crate::report::Report;
use crate::tables::Drafts;
use rowcast_assets::rig::Motion;
use rowcast_assets::{GESTURES, MOST_ATTACHMENTS};
use rowcast_tables::{Cell, Code, List, Problem, nearest};
use std::collections::HashMap;

const RULES: [(&str, Rule); 17] = [
    ("db_animation", no_weapon),
    ("db_attachment", no_weapon),
    ("db_mark", misspelt_hit),
    ("init_cue", no_weapon),
    ("db_animation", masked_gait),
    ("db_animation", paced_gesture),
    ("db_sound", louder_far_off),
    ("db_sound", placeless_range),
    ("db_sprite", too_many_frames),
    ("db_particle", roomless_weather),
    ("init_action", unknown_mark),
    ("init_cue", unknown_mark),
    ("init_cue", empty_show),
    ("init_cue", lasting_oddity),
    ("init_emitter", empty_show),
    ("init_step", played_gait),
    ("init_step", anothers_animation),
];

pub fn check(drafts: Drafts<'_>, models: &Models, report: &mut Report) {
    warn_of(&RULES, drafts, report);
    let (media, animations) = (drafts.of("media_model"), drafts.of("db_animation"));
    for row in sound_rows(animations) {
        let model = models.called(media, animations.named(row, "model"));
        let chosen = model.map(|it| it.1.select(&animations.list(row, "nodes"), &List::default()));
        if let Some(Err(problem)) = chosen {
            blame(report, animations, (row, "nodes"), problem);
        }
    }
    for row in sound_rows(media) {
        let [own, lender] =
            ["key", "animated_as"].map(|it| models.called(media, media.named(row, it)));
        let shared = own.zip(lender).map(|(own, lender)| lender.1.namesakes_in(own.1));
        if shared.is_some_and(|it| it.iter().all(Option::is_none)) {
            let problem =
                Problem::new(Code::NoEffect, "the two models have no node's name in common");
            blame(report, media, (row, "animated_as"), problem.warning());
        }
    }
    let (attachments, mut counts) = (drafts.of("db_attachment"), HashMap::new());
    for row in sound_rows(attachments) {
        let (key, joint) = (attachments.named(row, "model"), attachments.named(row, "joint"));
        if let Some(Err(problem)) =
            models.called(media, key).map(|it| it.1.node(&joint.to_string()))
        {
            blame(report, attachments, (row, "joint"), problem);
        }
        if *counts.entry(key).and_modify(|it| *it += 1).or_insert(0) == MOST_ATTACHMENTS {
            let problem = over(format!("a model can have only {MOST_ATTACHMENTS} attachments"));
            blame(report, attachments, (row, "model"), problem);
        }
    }
    let marks = drafts.of("db_mark");
    for row in sound_rows(marks) {
        let mark = At { drafts, draft: marks, row };
        let duration = mark.follow("animation").and_then(|it| {
            Some(models.called(media, it.cell("model"))?.1.clip(it.word("clip")).ok()?.duration())
        });
        if let Some(duration) =
            duration.filter(|&it| mark.number("time") > Some(f64::from(it + Motion::ROUNDING)))
        {
            let problem = Problem::new(
                Code::NoEffect,
                format!("this is never reached: the clip ends at {duration:.2} s"),
            );
            blame(report, marks, (row, "time"), problem.warning());
        }
    }
}

fn is_gesture(animation: At<'_>) -> bool {
    GESTURES.iter().any(|it| it.word() == animation.word("during"))
}

fn masked_gait(animation: At<'_>) -> Fault {
    (!is_gesture(animation) && !animation.word("nodes").is_empty()).then(|| {
        (
            "nodes",
            format!(
                "only a gesture keeps to some nodes: {}",
                GESTURES.map(|it| it.word()).join(", ")
            ),
        )
    })
}

fn paced_gesture(animation: At<'_>) -> Fault {
    (is_gesture(animation) && animation.number("pace").is_some())
        .then(|| ("pace", "a gesture does not keep up with the body; set its rate".into()))
}

fn no_weapon(row: At<'_>) -> Fault {
    let is_of_hand = ["", "drew", "attacked", "reloading", "reloaded"].contains(&row.word("event"));
    (is_of_hand && row.follow("item")?.cell("weapon").is_null())
        .then(|| ("item", "this is never in the hand, as it has no weapon".into()))
}

fn misspelt_hit(mark: At<'_>) -> Fault {
    let name = mark.word("name");
    (name != "hit"
        && name.eq_ignore_ascii_case("hit")
        && mark.follow("animation")?.word("during") == "attack")
        .then(|| ("name", "an attack waits only for \"hit\", in small letters".into()))
}

fn louder_far_off(sound: At<'_>) -> Fault {
    (sound.number("min_volume") > sound.number("volume"))
        .then(|| ("min_volume", "this is above the volume, which serves in its place".into()))
}

fn placeless_range(sound: At<'_>) -> Fault {
    (sound.word("curve") == "inverse" && sound.number("near") >= sound.number("range"))
        .then(|| ("near", "the range ends before the curve starts to fall".into()))
}

fn too_many_frames(sprite: At<'_>) -> Fault {
    let room = sprite.number("across")? * sprite.number("down")?;
    (sprite.number("frames")? > room)
        .then(|| ("frames", format!("across and down make room for only {room}")))
}

fn roomless_weather(particle: At<'_>) -> Fault {
    let flat =
        ["width", "height", "depth"].into_iter().find(|it| particle.number(it) == Some(0.0))?;
    (particle.number("weather") == Some(1.0))
        .then(|| (flat, "weather needs a box to fill: give it all three sides".into()))
}

fn unknown_mark(row: At<'_>) -> Fault {
    let (wanted, marks, animation) =
        (row.cell("mark").as_text()?, row.drafts.of("db_mark"), row.cell("animation"));
    let own = marks
        .order
        .iter()
        .filter(|&&it| animation.is_null() || marks.named(it, "animation") == animation);
    let names = Vec::from_iter(own.filter_map(|&it| marks.named(it, "name").as_text()));
    (!names.contains(&wanted)).then(|| {
        let hint =
            nearest(wanted, names).map_or(String::new(), |it| format!("; did you mean {it:?}?"));
        ("mark", format!("this never fires: db_mark has no such mark{hint}"))
    })
}

fn empty_show(row: At<'_>) -> Fault {
    (["sound", "particles", "sprite"].iter().all(|it| row.word(it).is_empty()))
        .then(|| ("sound", "this has no sound, no particles and no sprite".into()))
}

fn lasting_oddity(cue: At<'_>) -> Fault {
    let event = Some(cue.word("event")).filter(|it| ["present", "moving"].contains(it))?;
    if cue.cell("fallback") == Cell::Integer(1) {
        Some(("fallback", "a cue that lasts is never left out".into()))
    } else if !cue.cell("state").is_null() && cue.kind("actor").is_none() {
        Some(("state", "only an actor has a state".into()))
    } else {
        (event == "moving" && cue.kind("item").is_some())
            .then(|| ("event", "an item that lies about does not move".into()))
    }
}

fn played_gait(step: At<'_>) -> Fault {
    (!is_gesture(step.follow("animation")?)).then(|| {
        ("animation", "the body's movement takes over at once: set its during to played".into())
    })
}

fn anothers_animation(step: At<'_>) -> Fault {
    let (model, spawn) = (step.follow("animation")?.cell("model"), step.follow("spawn")?);
    let own =
        spawn.follow("actor").or_else(|| spawn.follow("prop")).and_then(|it| it.follow("model"));
    own.is_none_or(|it| it.cell("key") != model && it.cell("animated_as") != model).then(|| {
        (
            "animation",
            format!("what the spawn makes is no body or prop with the model {}", model.quoted()),
        )
    })
}
