//! SGCT's JSON configuration.

use super::channels::{BOTH, SIDES};
use super::draft::{Draft, MOST_CHANNELS, part_of};
use super::fields::{DEGREES, Fields, METRES, PIXELS, Span};
use super::native::set;
use super::pfm::{Holds, Layout};
use super::{meshes, sgct_projections};
use crate::{Channel, Side, Stereo, Window, turn};
use glam::{Quat, Vec2, Vec3, Vec4};
use rowcast_tables::Code;

const SWAPPED: [Side; 2] = [Side::Right, Side::Left];
const LAYOUTS: [(&str, Stereo); 4] = [
    ("side_by_side", Stereo::SideBySide(BOTH)),
    ("side_by_side_inverted", Stereo::SideBySide(SWAPPED)),
    ("top_bottom", Stereo::TopBottom(BOTH)),
    ("top_bottom_inverted", Stereo::TopBottom(SWAPPED)),
];

/// A table of `x`, `y` and so on.
fn parts<const N: usize>(fields: &Fields<'_>, key: &'static str, span: Span) -> Option<[f32; N]> {
    let table = fields.table(key)?;
    let parts = ["x", "y", "z"][..N].iter().map(|it| table.number(table.need(it), span.clone()));
    Vec::from_iter(parts.flatten()).try_into().ok()
}

pub fn point(fields: &Fields<'_>, key: &'static str) -> Option<Vec3> {
    parts(fields, key, METRES).map(Vec3::from)
}

fn pixels(fields: &Fields<'_>, key: &'static str) -> Option<[u32; 2]> {
    Some(parts(fields, key, PIXELS)?.map(|it| it as u32))
}

pub fn orientation(fields: &Fields<'_>) -> Quat {
    let Some(table) = fields.table("orientation") else {
        return Quat::IDENTITY;
    };
    if table.has("w") {
        let parts = ["x", "y", "z", "w"].map(|it| table.number(it, -2.0..=2.0).unwrap_or(0.0));
        let unit = Vec4::from(parts).try_normalize().or_else(|| table.refuse("", "is no turn"));
        return unit.map_or(Quat::IDENTITY, Quat::from_vec4);
    }
    let [yaw, pitch, roll] =
        ["yaw", "pitch", "roll"].map(|it| table.number(it, DEGREES).unwrap_or(0.0));
    turn(yaw, pitch, roll)
}

pub fn read(root: &Fields<'_>) -> Draft {
    root.pass_over(&["$schema", "masteraddress", "debuglog", "firmsync", "generator", "meta"]);
    if root.number("version", 0.0..=1e6).is_some_and(|it| it > 1.0) {
        root.lack("version", "the file is read as version 1");
    }
    let mut draft = Draft { eye_separation: 0.06, ..Draft::default() };
    let mut users = Vec::new();
    for user in root.tables("users") {
        let (name, position) = (user.text("name"), point(&user, "pos").unwrap_or_default());
        let separation = user.number("eyeseparation", 0.0..=100.0);
        if users.is_empty() || name.is_none_or(|it| it == "default") {
            draft.eye = position;
            set(&mut draft.eye_separation, separation);
        }
        users.push((name.unwrap_or("default"), position));
    }
    if let Some(scene) = root.table("scene") {
        // The file moves the world in the room, and a pose moves the room in the world.
        let scale = scene.number("scale", 1e-6..=1e6).unwrap_or(1.0).recip();
        let offset = -point(&scene, "offset").unwrap_or_default() * scale;
        (draft.pose.turn, draft.pose.offset, draft.pose.scale) =
            (orientation(&scene).inverse(), offset, scale);
    }
    for (number, node) in (1..).zip(root.tables(root.need("nodes"))) {
        node.pass_over(&["address", "port", "datatransferport"]);
        if node.flag("swaplock") == Some(true) {
            node.lack("swaplock", "the barrier is in software");
        }
        let windows = node.tables("windows");
        let mut shown = Vec::new();
        for (at, fields) in windows.iter().enumerate() {
            let first = draft.channels.len();
            window(fields, &format!("node{number}"), &users, &mut draft);
            let id = fields.number("id", METRES).unwrap_or(at as f32);
            shown.push((id, first..draft.channels.len()));
        }
        windows.iter().zip(&shown).for_each(|(it, own)| copy(it, &own.1, &shown, &mut draft));
    }
    draft
}

type Channels = std::ops::Range<usize>;

/// A window that copies another's picture draws the world as that one does.
fn copy(fields: &Fields<'_>, own: &Channels, all: &[(f32, Channels)], draft: &mut Draft) {
    let Some(id) = fields.number("blitwindowid", METRES).filter(|&it| it >= 0.0) else {
        return;
    };
    match all.iter().find(|it| it.0 == id && it.1.len() == 1 && own.len() == 1) {
        Some((_, other)) => {
            let Channel { kind, parts, shows_world, .. } = draft.channels[other.start].clone();
            let own = &mut draft.channels[own.start];
            if !own.shows_world {
                (own.kind, own.parts, own.shows_world) = (kind, parts, shows_world);
            }
        }
        None => fields.lack("blitwindowid", "only a window of one viewport copies another such"),
    }
}

fn window(fields: &Fields<'_>, node: &str, users: &[(&str, Vec3)], draft: &mut Draft) {
    if fields.has("scalablemesh") {
        let problem = fields.problem(Code::Unsupported, "scalablemesh", "is not supported");
        fields.tell(problem.help("export the calibration as MPCDI"));
        return fields.give_up();
    }
    fields.pass_over(&[
        "tags",
        "alwaysrender",
        "autoiconify",
        "hidemousecursor",
        "noerror",
        "resizable",
    ]);
    if fields.number("msaa", 0.0..=256.0).is_some_and(|it| it > 1.0) {
        fields.lack("msaa", "edges are not smoothed");
    }
    if fields.flag("fxaa") == Some(true) {
        fields.lack("fxaa", "edges are not smoothed");
    }
    let count = draft.channels.iter().filter(|it| it.node == node).count();
    let (label, numbered) =
        (fields.text("name").unwrap_or_default(), format!("{node}-{}", count + 1));
    let mut window = Window::new(&draft.free_name(label, &numbered), [1280, 720]);
    set(&mut window.size, pixels(fields, "size"));
    window.position = parts(fields, "pos", METRES).map(|it| it.map(|it| it as i32));
    let monitor = fields.number("monitor", -1.0..=255.0).filter(|&it| it >= 0.0);
    set(&mut window.is_fullscreen, fields.flag("fullscreen"));
    window.monitor = monitor.filter(|_| window.is_fullscreen).map(|it| it as usize);
    set(&mut window.has_border, fields.flag("border"));

    let mut like = Channel {
        node: node.into(),
        window: Some(draft.windows.len()),
        ..Channel::new(String::new())
    };
    (like.size, like.resolution) = (window.size, pixels(fields, "res"));
    like.flips = ["mirrorx", "mirrory"].map(|it| fields.flag(it).unwrap_or(false));
    set(&mut like.shows_hud, fields.flag("draw2d"));
    set(&mut like.shows_world, fields.flag("draw3d"));
    let stereo = fields.text("stereo").filter(|it| !["none", "no_stereo"].contains(it));
    match stereo.map(|word| LAYOUTS.iter().find(|it| it.0 == word)) {
        Some(Some(layout)) => like.stereo = layout.1,
        Some(None) => fields.lack("stereo", "of this kind, one picture is drawn for both eyes"),
        None => {}
    }
    for (at, fields) in fields.tables("viewports").iter().enumerate() {
        let name = draft.free_name(label, &format!("{node}-{}", count + at + 1));
        let room = draft.channels.len() <= MOST_CHANNELS;
        match room
            .then(|| viewport(fields, Channel { name, ..like.clone() }, users, draft))
            .flatten()
        {
            Some(channel) => draft.channels.push(channel),
            None => fields.give_up(),
        }
    }
    draft.windows.push(window);
}

fn viewport(
    fields: &Fields<'_>,
    mut channel: Channel,
    users: &[(&str, Vec3)],
    draft: &Draft,
) -> Option<Channel> {
    fields.pass_over(&["tracked", "name", "type"]);
    let corner = parts(fields, "pos", -10.0..=10.0).map_or(Vec2::ZERO, Vec2::from);
    let size = parts(fields, "size", 1e-4..=10.0).map_or(Vec2::ONE, Vec2::from);
    if corner.min_element() < -1e-3 || (corner + size).max_element() > 1.001 {
        fields.lack("pos", "outside the window, a viewport is squeezed into it");
    }
    let corner = Vec2::select(channel.flips.into(), 1.0 - corner - size, corner);
    channel.viewport = Vec4::from((corner, size));
    (channel.size, channel.resolution) =
        (part_of(channel.size, size), channel.resolution.map(|it| part_of(it, size)));
    if let Some(side) = fields.choice("eye", &SIDES).filter(|&it| it != Side::Centre) {
        channel.stereo = Stereo::Mono(side);
    }
    match fields.text("user").map(|name| users.iter().find(|it| it.0 == name).ok_or(name)) {
        Some(Ok(user)) => channel.viewer = user.1 - draft.eye,
        Some(Err(name)) if name != "default" => {
            let words = format!("is {name:?}, who is not among `users`; the default user sees it");
            fields.tell(fields.problem(Code::Rig, "user", words).warning());
        }
        _ => {}
    }
    let projection = fields.table(fields.need("projection"))?;
    let eye = draft.eye + channel.viewer;
    let kind = sgct_projections::read(&projection, eye, &mut channel)
        .ok_or_else(|| projection.give_up())
        .ok()?;
    let is_mapped = kind == "TextureMappedProjection";
    if is_mapped {
        fields.need("mesh");
    }
    let layout =
        Layout { holds: is_mapped.then_some(Holds::Uv), is_top_first: is_mapped.then_some(true) };
    let reading = fields.source.reading;
    if channel.parts.len() == 1
        && let Some(warp) = fields
            .file("mesh", |name, bytes| meshes::read(reading, (name, bytes), channel.size, layout))
    {
        channel.warp(warp);
    }
    [channel.correction.blend, channel.correction.black] = ["blendmask", "blacklevelmask"]
        .map(|key| fields.file(key, |_, it| meshes::mask(reading, it, None)));
    Some(channel)
}
