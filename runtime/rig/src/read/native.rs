//! Rowcast's own rig file. What it says is laid over any rig that it includes.

use super::channels;
use super::draft::{Draft, LONGEST_NAME, is_name};
use super::fields::{DEGREES, Fields, LENGTH, METRES, PIXELS};
use super::projections::{USUAL_DISTANCE, angles, corners, heights, tangents};
use crate::{Plane, Projection, Screen, Window, turn};
use glam::Vec3;
use rowcast_tables::Code;
use std::time::Duration;

pub fn point(fields: &Fields<'_>, key: &'static str) -> Option<Vec3> {
    fields.numbers(key, METRES).map(Vec3::from)
}

pub fn pixels(fields: &Fields<'_>, key: &'static str) -> Option<[u32; 2]> {
    Some(fields.numbers(key, PIXELS)?.map(|it| it.round() as u32))
}

pub fn name(fields: &Fields<'_>, key: &'static str) -> Option<String> {
    Some(fields.word(key)?).filter(|it| is_name(it)).or_else(|| {
        let rule = "letters, digits, `_`, `-` and `.`, and start with neither of the last two";
        fields.refuse(key, format_args!("must be up to {LONGEST_NAME} {rule}"))
    })
}

/// Sets a value if the file gives one.
pub fn set<T>(value: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *value = given;
    }
}

pub fn read(root: &Fields<'_>, depth: usize) -> Draft {
    let reading = root.source.reading;
    let included = root.file("include", |name, bytes| reading.draft(name, bytes, depth + 1));
    if root.has("include") && included.is_none() {
        root.give_up();
        return Draft::default();
    }
    let mut draft = included.unwrap_or_default();
    if let Some(eye) = root.table("eye") {
        set(&mut draft.eye, point(&eye, "position"));
        set(&mut draft.eye_separation, eye.number("separation", 0.0..=1.0));
    }
    if let Some(pose) = root.table("pose") {
        set(&mut draft.pose.offset, point(&pose, "offset"));
        set(&mut draft.pose.turn, angles(&pose));
        set(&mut draft.pose.scale, pose.number("scale", 1e-6..=1e6));
        set(&mut draft.pose.holds_level, pose.flag("level_horizon"));
    }
    if let Some(hud) = root.table("hud") {
        draft.hud_size = pixels(&hud, "size").or(draft.hud_size);
        draft.hud = hud_plane(&hud, &draft).or(draft.hud);
    }
    if let Some(sound) = root.table("sound") {
        draft.sound_device = sound.text("device").map(String::from);
    }
    if let Some(cluster) = root.table("cluster") {
        set(
            &mut draft.deadline,
            cluster.number("deadline", 0.005..=600.0).map(Duration::from_secs_f32),
        );
    }
    let screen = root.table("screen").map(|it| screen(&it).ok_or_else(|| it.give_up()));
    if screen == Some(Err(())) {
        root.give_up();
        return draft;
    }
    draft.screen = screen.and_then(Result::ok).or(draft.screen);
    for part in draft.channels.iter_mut().flat_map(|it| &mut it.parts) {
        if let (Projection::Thrown(_, own), Some(screen)) = (&mut part.projection, draft.screen) {
            *own = screen;
        }
    }
    let windows = root.tables("window");
    let windows = Vec::from_iter(windows.iter().map(|it| (it, window(it, &mut draft))));
    let mut nodes = Vec::new();
    for node in root.tables("node") {
        node.text("address");
        nodes.extend(name(&node, node.need("name")));
    }
    channels::read_all(&root.tables("channel"), &nodes, &mut draft);
    for (fields, _) in
        windows.iter().filter(|it| draft.channels.iter().all(|own| own.window != it.1))
    {
        fields.tell(
            fields
                .problem(Code::NoEffect, "", "is named by no channel's `window`, and is not opened")
                .warning(),
        );
    }
    draft
}

fn hud_plane(hud: &Fields<'_>, draft: &Draft) -> Option<Plane> {
    if hud.has("corners") {
        return corners(hud);
    }
    let (turn, distance) = (angles(hud), hud.number("distance", LENGTH));
    if turn.is_none() && distance.is_none() && !hud.has("fov") && !hud.has("sides") {
        hud.pass_over(&["corners", "fov", "sides"]);
        return None;
    }
    let sides = tangents(hud, draft.hud_size.unwrap_or([16, 9]))?;
    let turn = turn.unwrap_or(draft.pose.turn.inverse());
    Some(Plane::before(draft.eye, turn, sides, distance.unwrap_or(USUAL_DISTANCE)))
}

fn screen(fields: &Fields<'_>) -> Option<Screen> {
    let shapes = ["flat", "cylinder", "dome"].map(|it| (it, it));
    let shape = fields.choice(fields.need("shape"), &shapes)?;
    if shape == "flat" {
        return corners(fields).map(Screen::Flat);
    }
    let centre = point(fields, "centre").unwrap_or_default();
    let radius = fields.number(fields.need("radius"), LENGTH)?;
    let angle = |key, usual: f32| fields.number(key, 1.0..=360.0).unwrap_or(usual).to_radians();
    if shape == "cylinder" {
        fields.need("heights");
        return Some(Screen::Cylinder {
            centre,
            radius,
            arc: angle("arc", 360.0),
            heights: heights(fields)?,
        });
    }
    let turn = turn(0.0, -fields.number("tilt", DEGREES).unwrap_or(0.0), 0.0);
    Some(Screen::Dome { centre, radius, aperture: angle("aperture", 180.0), turn })
}

/// Gives its place among the windows.
fn window(fields: &Fields<'_>, draft: &mut Draft) -> Option<usize> {
    let Some(name) = name(fields, fields.need("name")) else {
        fields.give_up();
        return None;
    };
    let known = draft.windows.iter().position(|it| it.name == name);
    let window = match known {
        Some(at) => &mut draft.windows[at],
        // The first channel that is put in it gives it a size.
        None => draft.windows.push_mut(Window::new(&name, [0; 2])),
    };
    set(&mut window.size, pixels(fields, "size"));
    let position = fields.numbers("position", METRES).map(|it| it.map(|it| it as i32));
    window.position = position.or(window.position);
    window.monitor = fields.number("monitor", 0.0..=255.0).map(|it| it as usize).or(window.monitor);
    set(&mut window.is_fullscreen, fields.flag("fullscreen"));
    set(&mut window.has_border, fields.flag("border"));
    known.or(Some(draft.windows.len() - 1))
}
