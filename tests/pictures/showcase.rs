//! The sample game with every feature of the renderer in view, drawn in ways that must agree.

use super::{Picture, pictures_of};
use crate::fixture::{Folder, png, program, sample};
use glam::Vec3;
use rowcast::{Game, internal};
use rowcast_assets::{Image, orientation};
use rowcast_host::Session;
use rowcast_render::{Frustum, View};
use std::sync::LazyLock;

const SIZE: [u32; 2] = [384, 216];

/// Its qualities `deferred`, `forward` and `wasteful` differ only as their names say.
pub static SHOWCASE: LazyLock<(Game, Folder)> = LazyLock::new(|| {
    let clouds =
        png(256, 128, |x, y| [90 + (x * 3 % 128).abs_diff(64) as u8, 60 + y as u8, 220, 255]);
    let waves = png(32, 32, |x, y| {
        [(x.abs_diff(16) * 8 + y.abs_diff(16) * 7) as u8; 4].map(|it| it.max(1))
    });
    let folder = Folder::copy_of(sample("outpost"))
        .with("media/clouds.png", clouds)
        .with("media/waves.png", waves)
        .with("tables/showcase.sql", include_str!("showcase.sql"));
    (folder.game(), folder)
});

pub fn choose(session: &mut Session, quality: &str) {
    let quality = session.world.content().qualities.find(quality).unwrap();
    session.world.info.preference.edit(|it| it.quality = Some(quality)).unwrap();
}

/// Indoors and out, by day and by night, on each backend.
fn tour(quality: &str) -> Vec<Picture> {
    let stops = [
        ("yard", Vec3::new(0.0, 1.7, 17.0), 0.0, 0.0),
        ("yard", Vec3::new(-17.0, 9.0, -12.0), 220.0, -15.0),
        ("yard", Vec3::new(2.0, 1.7, -14.0), 150.0, -5.0),
        ("relay", Vec3::new(1.0, 2.5, 4.0), 5.0, -12.0),
    ];
    let at = |(level, eye, yaw, pitch)| {
        let world = internal::simulation(&SHOWCASE.0, Some(level), None).unwrap();
        let mut session = Session::new(world).unwrap();
        choose(&mut session, quality);
        let frustum = Frustum::centred(70.0, SIZE, 0.1);
        pictures_of(
            &mut session,
            &View { eye, orientation: orientation(yaw, pitch, 0.0), frustum },
            SIZE,
        )
    };
    stops.into_iter().flat_map(at).collect()
}

#[test]
fn deferred_light_agrees_with_forward_and_culling_and_batching_change_nothing() {
    let forward = tour("forward");
    for (at, (forward, deferred)) in forward.iter().zip(tour("deferred")).enumerate() {
        let unlike = forward.unlike(&deferred, 3);
        assert!(unlike < 0.001, "{unlike} of view {at}, on {}", forward.adapter);
        assert!(deferred.memory.targets > 4 * forward.memory.targets);
    }
    for (at, (forward, wasteful)) in forward.iter().zip(tour("wasteful")).enumerate() {
        let unlike = forward.unlike(&wasteful, 2);
        assert!(unlike < 0.001, "{unlike} of view {at}, on {}", forward.adapter);
        assert!(forward.stats.objects < wasteful.stats.objects);
    }
}

/// Mesa can be told to offer no more than this. It then has ETC2 alone, as most phones do.
#[cfg(target_os = "linux")]
#[test]
fn the_lowest_and_the_highest_quality_draw_the_same_on_opengl_es_3_0() {
    let folder = &SHOWCASE.1;
    let draw = |quality: &str, variables: &[(&str, &str)]| {
        let (shot, report) = (folder.beside("es.png"), folder.beside("es.json"));
        let mut run = program();
        run.envs(variables.iter().copied()).args(["run", &folder.path(), "--headless"]);
        run.args([
            "--quality",
            quality,
            "--size",
            "384x216",
            "--screenshot",
            &shot,
            "--report",
            &report,
        ]);
        let ran = run.output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        let report: serde_json::Value =
            serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap();
        (Image::decode(&std::fs::read(shot).unwrap()).unwrap(), report)
    };
    let weak = [
        ("WGPU_BACKEND", "gl"),
        ("MESA_GL_VERSION_OVERRIDE", "2.1"),
        ("MESA_GLES_VERSION_OVERRIDE", "3.0"),
        (
            "MESA_EXTENSION_OVERRIDE",
            "-GL_EXT_texture_compression_s3tc -GL_EXT_texture_compression_s3tc_srgb",
        ),
    ];
    for quality in ["low", "high"] {
        let [(usual, _), (es, report)] = [&[][..], &weak].map(|it| draw(quality, it));
        let adapter = report["picture"]["adapter"].as_str().unwrap();
        assert!(adapter.contains("OpenGL ES 3.0"), "{adapter}");
        let unlike = super::unlike(&usual.pixels, &es.pixels, 16);
        // ETC2 blurs colours more than BC does.
        assert!(unlike < if quality == "low" { 0.04 } else { 0.005 }, "{quality}: {unlike}");
    }
}
