//! What `rig check` says of good files and bad.

use super::{PLANAR, channel, mpcdi, pfm, sample_rig, sgct};
use crate::fixture::{Folder, rounds, rowcast, zipped};
use rowcast_assets::Image;
use rowcast_rig::{Rig, RigFile};
use serde_json::json;
use std::path::Path;

#[test]
fn the_samples_are_clean_and_preview() {
    let folder = Folder::empty();
    for (name, count) in [("wall-3", 3), ("cylinder-3", 3), ("cave-4", 4), ("dome-6", 6)] {
        let report = rowcast(&["rig", "check", &sample_rig(name), "--json"]).json();
        assert_eq!(
            (report["channels"].as_array().unwrap().len(), &report["problems"]),
            (count, &json!([]))
        );
        let picture = folder.beside("white.png");
        rowcast(&[
            "rig",
            "preview",
            &sample_rig(name),
            "-o",
            &picture,
            "--pattern",
            "grey",
            "--size",
            "96x64",
        ])
        .done();
        let image = Image::decode(&std::fs::read(picture).unwrap()).unwrap();
        assert!(
            image.pixel(48, 32)[0].abs_diff(188) <= 1 && image.pixels.iter().all(|it| it[0] <= 190),
            "{name}"
        );
    }
}

#[test]
fn a_rig_can_include_another_and_give_its_channels_to_other_nodes() {
    let folder = Folder::empty();
    folder.put("their.json", sgct("", r#""name": "Main wall","#, PLANAR));
    let own = |name| {
        folder.put(
            "own.toml",
            format!("include = 'their.json'\n[[channel]]\nname = '{name}'\nnode = 'attic'"),
        )
    };
    let channels = json!([{ "name": "Main-wall", "node": "attic", "projection": "angles", "width": 64, "height": 64 }]);
    assert_eq!(
        rowcast(&["rig", "check", &own("Main-wall"), "--json"]).json(),
        json!({ "channels": channels, "problems": [] })
    );
    rowcast(&["rig", "check", &own("Main-wal")]).fails_with(&["own.toml, line 3", "\"Main-wall\""]);
}

#[test]
fn each_mistake_is_named_at_its_line_in_one_run() {
    let rig = channel(
        "fov = 190\n[[channel]]\nname = 'b'\nfov = 60\nyaaw = 3\nwarp = 'gone.obj'\n[[channel]]\nname = '../c'",
    );
    let folder = Folder::empty();
    rowcast(&["rig", "check", &folder.put("rig.toml", rig)]).fails_with(&[
        "channel.fov must be a number from 0.1 to 178",
        "rig.toml, line 4",
        "did you mean `yaw`?",
        "rig.toml, line 8",
        "gone.obj",
        "channel.name must be",
    ]);
    for (rig, words) in [
        ("include = 'rig'".into(), "includes itself"),
        (String::new(), "no channel"),
        (
            format!(
                "include = '{}'\n[[channel]]\nname = 'left'\nfov = 71",
                sample_rig("cylinder-3")
            ),
            "all its settings",
        ),
        (
            format!(
                "include = '{}'\n[screen]\nshape = 'dome'\nradius = 1\ncentre = [0, 9, 0]",
                sample_rig("cylinder-3")
            ),
            "shows nothing",
        ),
        (channel("corners = [[0, 0, -1], [1, 0, -1], [2, 0, -1]]"), "on one line"),
        (channel("corners = [[0, 0, 0], [0, 1, 0], [1, 1, 0]]"), "edge on"),
        (channel("position = [0, 0, 0]\nfov = 50"), "no [screen]"),
        (
            channel(
                "position = [0, 0, 0]\nfov = 50\npitch = -90\n[screen]\nshape = 'dome'\nradius = 3",
            ),
            "shows nothing",
        ),
        (
            sgct("", "", r#""projection": {"type": "CubemapProjection"}"#),
            "\"CubemapProjection\", which is not supported",
        ),
        (mpcdi("sl", "", ""), "the profile \"sl\""),
    ] {
        rowcast(&["rig", "check", &folder.put("rig", rig)]).fails_with(&[words]);
    }
}

#[test]
fn what_is_left_out_or_guessed_is_a_warning_that_names_it() {
    let folder = Folder::empty();
    folder.put("w.pfm", pfm(true, |it| it / 2.0 + 0.25));
    let mixed = PLANAR.replace("\"vfov", "\"left\": 30, \"vfov");
    for (rig, words) in [
        (sgct(r#""trackers": [],"#, "", PLANAR), "trackers is not supported"),
        (sgct("", r#""stereo": "active","#, PLANAR), "nodes[0].windows[0].stereo is not supported"),
        (sgct("", "", &format!(r#""user": "ghost", {PLANAR}"#)), "\"ghost\", who is not among"),
        (sgct("", "", &mixed), "hfov is given with"),
        (
            mpcdi("3d", "", "<distortionMap><path>a.png</path></distortionMap>"),
            "<distortionMap> is not supported",
        ),
        (channel("fov = 60\npitch = 50"), "no channel shows the way"),
        (channel("fov = 60\npitch = 50\nblack_level = 0.01"), "no channel shows the way"),
        (channel("fov = 60\nblack_level = 0.01"), "no overlap that is known"),
        (channel("fov = 60\n[[window]]\nname = 'w'"), "named by no channel"),
        (
            channel(
                "fov = 60\nwindow = 'w'\n[[window]]\nname = 'w'\n[[channel]]\nname = 'b'\nfov = 9\nwindow = 'w'",
            ),
            "hidden under \"b\"",
        ),
        (channel("corners = [[1, -1, -1], [1, 1, -1], [-1, 1, -1]]"), "from behind"),
        (channel("fov = 60\nwarp = 'w.pfm'"), "warp_holds = \"uv\""),
    ] {
        rowcast(&["rig", "check", &folder.put("rig", rig)]).warns_of(&[words]);
    }
    let stated =
        "include = 'rig'\n[[channel]]\nname = 'it'\nwarp_holds = 'uv'\nwarp_rows = 'top_first'";
    assert_eq!(rowcast(&["rig", "check", &folder.put("own", stated)]).messages, "");
}

#[test]
fn a_damaged_rig_is_refused_or_read_and_then_reads_the_same_from_its_bundle() {
    let warped = mpcdi("3d", "", "<geometryWarpFile><path>w.pfm</path></geometryWarpFile>");
    let originals: [(_, Vec<u8>); 7] = [
        ("a.toml", std::fs::read(sample_rig("cylinder-3")).unwrap()),
        ("a.json", sgct(r#""scene": {"scale": 1},"#, "", PLANAR).into()),
        ("a.xml", mpcdi("2d", "x='0.5' xSize='0.5'", "").into()),
        (
            "a.mpcdi",
            zipped(&[("a.xml".into(), warped.into()), ("w.pfm".into(), pfm(true, |it| it / 2.0))]),
        ),
        ("a.pfm", pfm(true, |it| it / 2.0)),
        ("a.data", "1\n2 2\n-1 -1 0 0 1\n1 -1 1 0 1\n-1 1 0 1 1\n1 1 1 1 1".into()),
        ("a.obj", "v -1 -1\nv 1 -1\nv 1 1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 -1/-1".into()),
    ];
    let folder = Folder::empty();
    for seed in 0..rounds(280) {
        let (random, (name, mut bytes)) =
            (&mut fastrand::Rng::with_seed(seed), originals[seed as usize % 7].clone());
        let digits = Vec::from_iter((0..bytes.len()).filter(|&it| bytes[it].is_ascii_digit()));
        let (at, digit) = (random.usize(..bytes.len()), digits[random.usize(..digits.len())]);
        match random.u8(..4) {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.u8(..),
            _ => drop(bytes.splice(
                digit..=digit,
                ["0", "1e30", "1e-30", "nan", "-9", "99999", "89"][random.usize(..7)].bytes(),
            )),
        }
        match RigFile::new(Path::new(&folder.put(name, bytes)), None).read() {
            Ok(rig) => assert_eq!(Rig::unpack(&rig.bundle).unwrap().hud, rig.hud, "seed {seed}"),
            Err(problems) => {
                assert!(problems.has_errors() && problems.iter().all(|it| it.place.file.is_some()))
            }
        }
    }
}
