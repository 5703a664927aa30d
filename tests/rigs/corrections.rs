//! Blends, black levels, gains, gammas and masks.

use super::{PLANAR, channel, light_at, mpcdi, patterned, read, sgct};
use crate::fixture::{FakeClock, Folder, assert_near, png};
use glam::{Vec2, Vec3};
use rowcast_host::{App, Canvas};
use rowcast_render::Gpu;
use rowcast_tables::rows::DisplayPattern::{self, Black, Grey, White};

/// The rig has `half.png` beside it, which is 128 on its left and 0 on its right.
#[track_caller]
fn assert_signal(rig: &str, pattern: DisplayPattern, x: u32, expected: [u8; 3]) {
    let folder = Folder::empty();
    folder.put(
        "half.png",
        png(8, 8, |x, _| if x < 4 { [128, 128, 128, 255] } else { [0, 0, 0, 255] }),
    );
    folder.put(
        "dim.data",
        "2\n3 2\n-1 -1 0 0 .5\n0 -1 .5 0 .5\n1 -1 1 0 -1\n-1 1 0 1 .5\n0 1 .5 1 .5\n1 1 1 1 -1",
    );
    for images in patterned(read(&folder.put("rig", rig)), pattern) {
        let found = images[0].pixel(x, 32);
        assert!(
            found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
            "{found:?} is not {expected:?}"
        );
    }
}

#[test]
fn gain_and_lift_act_on_light_and_gamma_is_the_displays() {
    assert_signal(&channel("fov = 90\ngain = [1, 0.5, 0]"), White, 9, [255, 188, 0]);
    assert_signal(&channel("fov = 90\ngamma = [1, 2, 3]"), Grey, 9, [128, 181, 203]);
    assert_signal(&channel("fov = 90\nblack_lift = 0.01"), Black, 9, [25; 3]);
    assert_signal(&channel("fov = 90\nblack_lift = 0.01"), White, 9, [255; 3]);
}

#[test]
fn sgct_masks_and_bourkes_intensity_multiply_the_signal() {
    assert_signal(
        &sgct("", "", &format!(r#""blendmask": "half.png", {PLANAR}"#)),
        Grey,
        9,
        [94; 3],
    );
    assert_signal(
        &sgct("", "", &format!(r#""blacklevelmask": "half.png", {PLANAR}"#)),
        Black,
        9,
        [128; 3],
    );
    assert_signal(&channel("fov = 90\nblend_mask = 'half.png'"), White, 50, [0; 3]);
    assert_signal(&channel("fov = 90\nwarp = 'dim.data'"), White, 9, [128; 3]);
    assert_signal(&channel("fov = 90\nwarp = 'dim.data'"), White, 40, [0; 3]);
}

#[test]
fn mpcdi_maps_act_on_light_after_their_own_gammas() {
    let map = |name, gamma| {
        format!("<{name}><path>half.png</path><gammaEmbedded>{gamma}</gammaEmbedded></{name}>")
    };
    let rig = mpcdi("3d", "", &(map("alphaMap", 1) + &map("betaMap", 2)));
    // 0.503 * 0.502 * (1 - 0.252) + 0.252
    assert_signal(&rig, Grey, 9, [177; 3]);
}

#[test]
fn ramps_sum_to_one_and_black_is_raised_to_that_of_the_overlap() {
    let side = |name, [left, right]: [i32; 2], blend| {
        format!(
            "[[channel]]\nname = '{name}'\nsize = [64, 8]\nblack_level = 0.01\nblend = {blend}
                 corners = [[{left}, -1, -3], [{left}, 1, -3], [{right}, 1, -3]]\n"
        )
    };
    let folder = Folder::empty();
    let path = folder
        .put("rig", side("a", [-3, 1], "[0, 0.5, 0, 0]") + &side("b", [-1, 3], "[0.5, 0, 0, 0]"));
    for (pattern, expected) in [(Black, 0.02), (White, 1.0)] {
        for images in patterned(read(&path), pattern) {
            for x in 0..96 {
                let lit = images.iter().zip([x, x - 32]).filter(|it| (0..64).contains(&it.1));
                let sum: Vec3 =
                    lit.map(|(it, x)| light_at(it, Vec2::new(x as f32 + 0.5, 4.0)) + 0.01).sum();
                assert_near!(sum, expected, expected * 0.025, "at {x}");
            }
        }
    }
}

#[test]
fn a_lost_device_is_replaced_and_the_picture_comes_back() {
    let (gpu, mut session) = (Gpu::offscreen().unwrap(), Folder::floor().session());
    let (mut canvas, clock) = (Canvas::new(&gpu, [32, 32]).unwrap(), &mut FakeClock::default());
    session.frame(clock, &mut canvas).unwrap();
    let before = canvas.read().unwrap();
    gpu.device.destroy();
    (0..3).for_each(|_| session.frame(clock, &mut canvas).unwrap());
    assert!(gpu.is_lost());
    assert!(canvas.read().unwrap() == before);
}
