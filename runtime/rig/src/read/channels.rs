//! The `[[channel]]` tables of Rowcast's own rig file.

use super::draft::{Draft, MOST_CHANNELS, part_of};
use super::fields::{Fields, PART};
use super::native::{name, pixels, set};
use super::pfm::{Holds, Layout};
use super::{meshes, projections};
use crate::{Channel, Side, Stereo};
use glam::{Vec2, Vec3, Vec4};
use rowcast_tables::Code;

pub const BOTH: [Side; 2] = [Side::Left, Side::Right];
pub const SIDES: [(&str, Side); 4] = [
    ("left", Side::Left),
    ("right", Side::Right),
    ("centre", Side::Centre),
    ("center", Side::Centre),
];

/// One whose name an included rig has changes that channel. If there are `nodes`, each channel is
/// on one of them.
pub fn read_all(tables: &[Fields<'_>], nodes: &[String], draft: &mut Draft) {
    let (included, mut seen) = (draft.channels.len(), Vec::new());
    for fields in tables {
        let name = name(fields, fields.need("name"));
        let Some(name) = name.filter(|_| draft.channels.len() <= MOST_CHANNELS) else {
            fields.give_up();
            continue;
        };
        let known = draft.channel(&name);
        if known.is_some_and(|it| seen.contains(&it)) {
            fields.refuse::<()>("name", format_args!("is {name:?} a second time"));
        }
        let mut channel = known.map_or_else(|| Channel::new(name), |it| draft.channels[it].clone());
        if known.is_none() && included > 0 && !projections::is_given(fields) {
            let names = draft.channels[..included].iter().map(|it| &*it.name);
            let all = names.clone().take(20).collect::<Vec<_>>().join(", ");
            let words = format!("is {:?}, which the included rig lacks", channel.name);
            let problem = fields.problem(Code::Rig, "name", words);
            fields.tell(problem.help(format!("it has {all}")).suggest(&channel.name, names));
            fields.give_up();
            continue;
        }
        read_place(fields, nodes, draft, &mut channel);
        let is_whole = fields.has("projection") || fields.has("corners");
        if known.is_some() && projections::is_given(fields) && !is_whole {
            let problem =
                fields.problem(Code::Rig, "", "changes a part of an included channel's projection");
            fields.tell(
                problem.help("give `projection` and all its settings, or edit the included file"),
            );
            fields.give_up();
        } else if known.is_none() || projections::is_given(fields) {
            match projections::read(fields, draft, &channel) {
                Some((kind, projection)) => channel.project(kind, projection),
                None => fields.give_up(),
            }
        }
        read_view(fields, &mut channel);
        read_correction(fields, &mut channel);
        seen.push(known.unwrap_or(draft.channels.len()));
        match known {
            Some(at) => draft.channels[at] = channel,
            None => draft.channels.push(channel),
        }
    }
}

fn read_place(fields: &Fields<'_>, nodes: &[String], draft: &mut Draft, channel: &mut Channel) {
    let unknown = |key, name: &str, known: &mut dyn Iterator<Item = &str>| {
        let problem = fields.problem(
            Code::Rig,
            key,
            format_args!("is {name:?}, and no [[{key}]] has that name"),
        );
        fields.tell(problem.suggest(name, known));
    };

    if let Some(name) = name(fields, "window") {
        channel.window = draft.windows.iter().position(|it| it.name == name);
        if channel.window.is_none() {
            unknown("window", &name, &mut draft.windows.iter().map(|it| &*it.name));
        }
    }
    let mate = draft.channels.iter().find(|it| fields.has("window") && it.window == channel.window);
    set(&mut channel.node, name(fields, "node").or(mate.map(|it| it.node.clone())));
    if !nodes.is_empty() && !nodes.contains(&channel.node) {
        unknown("node", &channel.node, &mut nodes.iter().map(|it| &**it));
    }
    if let Some(viewport) = fields.numbers("viewport", PART).map(Vec4::from) {
        let fits = (viewport.x + viewport.z).max(viewport.y + viewport.w) < 1.001;
        match (channel.window, fits && viewport.z.min(viewport.w) > 0.0) {
            (Some(_), true) => channel.viewport = viewport,
            (None, _) => drop(fields.refuse::<()>("viewport", "needs a `window` to be a part of")),
            _ => drop(fields.refuse::<()>(
                "viewport",
                "must be a left, a bottom, a width and a height within 0 to 1",
            )),
        }
    }
    let (size, part) = (pixels(fields, "size"), Vec2::new(channel.viewport.z, channel.viewport.w));
    set(&mut channel.size, size);
    match channel.window.map(|it| &mut draft.windows[it].size) {
        Some(whole @ [0, 0]) => *whole = part_of(channel.size, part.recip()),
        Some(whole) if size.is_none() => channel.size = part_of(*whole, part),
        _ => {}
    }
    channel.resolution = pixels(fields, "resolution").or(channel.resolution);
}

fn read_view(fields: &Fields<'_>, channel: &mut Channel) {
    let layouts = [
        ("none", Stereo::Mono(Side::Centre)),
        ("side_by_side", Stereo::SideBySide(BOTH)),
        ("top_bottom", Stereo::TopBottom(BOTH)),
    ];
    let (layout, side) = (fields.choice("stereo", &layouts), fields.choice("eye", &SIDES));
    if side.is_some() && layout.is_some_and(|it| it != layouts[0].1) {
        fields.refuse::<()>("eye", "cannot go with `stereo`, which draws both eyes");
    }
    set(&mut channel.stereo, side.map(Stereo::Mono).or(layout));
    let flips = [
        ("none", [false; 2]),
        ("across", [true, false]),
        ("down", [false, true]),
        ("both", [true; 2]),
    ];
    set(&mut channel.flips, fields.choice("flip", &flips));
    set(&mut channel.shows_world, fields.flag("world"));
    set(&mut channel.shows_hud, fields.flag("hud"));
}

fn read_correction(fields: &Fields<'_>, channel: &mut Channel) {
    let holds = [("uv", Holds::Uv), ("offsets", Holds::Offsets), ("positions", Holds::Positions)];
    let layout = Layout {
        holds: fields.choice("warp_holds", &holds),
        is_top_first: fields.choice("warp_rows", &[("top_first", true), ("bottom_first", false)]),
    };
    let reading = fields.source.reading;
    if let Some(warp) = fields
        .file("warp", |name, bytes| meshes::read(reading, (name, bytes), channel.size, layout))
    {
        channel.warp(warp);
    } else if layout != Layout::default() && !fields.has("warp") {
        match channel.parts.first().and_then(|it| it.warp.as_ref()?.grid.clone()) {
            Some(grid) => channel.warp(grid.read_again(reading, layout)),
            None => drop(fields.refuse::<()>("", "says how to read a PFM warp, and has none")),
        }
    }
    let (correction, gamma) = (&mut channel.correction, fields.number("mask_gamma", 0.1..=10.0));
    for (key, mask) in
        [("blend_mask", &mut correction.blend), ("black_mask", &mut correction.black)]
    {
        *mask = fields.file(key, |_, bytes| meshes::mask(reading, bytes, None)).or(mask.take());
        mask.iter_mut().for_each(|it| it.gamma = gamma.or(it.gamma));
    }
    set(&mut correction.ramps, fields.numbers("blend", PART));
    set(&mut correction.black_level, fields.number("black_level", 0.0..=0.2));
    set(&mut correction.black_lift, fields.spread("black_lift", PART).map(Vec3::from));
    set(&mut correction.gain, fields.spread("gain", 0.0..=4.0).map(Vec3::from));
    correction.gamma = fields.spread("gamma", 0.1..=10.0).map(Vec3::from).or(correction.gamma);
}
