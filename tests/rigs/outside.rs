//! Display files that other people made.

use super::{patterned, read};
use crate::fixture::{Folder, data, files};
use rowcast_tables::rows::DisplayPattern::{Grid, Names};
use std::collections::HashSet;

#[test]
fn every_display_file_loads_and_draws() {
    let Some(folder) = data("rigs") else { return };
    for path in files(&folder, &["json", "mpcdi", "data", "obj", "pfm"]) {
        let rig = rowcast_rig::RigFile::new(&path, Some([96, 54]))
            .read()
            .unwrap_or_else(|it| panic!("{it}"));
        for image in patterned(rig, Names).iter().flatten() {
            assert!(HashSet::<_>::from_iter(&image.pixels).len() > 10, "{}", path.display());
        }
    }
}

#[test]
fn the_warp_of_no_distortion_is_the_identity() {
    let Some(path) = data("rigs/mpcdi/zero_distortion_mesh.mpcdi") else { return };
    let (folder, rig) = (Folder::empty(), read(path.to_str().unwrap()));
    let plain = "[[channel]]\nname = 'it'\nsize = [512, 540]\nfov = [66.4631042, 69.2887889]
                 yaw = 326.6751572\npitch = 27.3276164\nroll = -14.6112275";
    for (own, plain) in
        patterned(rig, Grid).iter().zip(patterned(read(&folder.put("rig", plain)), Grid))
    {
        let differing =
            own[0].pixels.iter().zip(&plain[0].pixels).filter(|(a, b)| a[1].abs_diff(b[1]) > 2);
        assert!(differing.count() < 20);
    }
}
