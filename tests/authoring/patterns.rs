//! One MEDIA row for a whole kit of files, and the warnings of media that nothing uses.

use crate::fixture::{Folder, png};
use rowcast::Code;

fn kit(rows: &str) -> Folder {
    let files = ["kit/oak.png", "kit/Elm.PNG", "kit/old/ash.png", "kit/#trial.png"];
    let folder = files.iter().fold(Folder::empty(), |it, file| {
        it.with(&format!("media/{file}"), png(1, 1, |_, _| [255; 4]))
    });
    folder.with("media/kit/licence.txt", "").table("media_image", format!("key,file\n{rows}"))
}

#[test]
fn a_pattern_gives_a_row_for_each_file_and_a_written_row_wins() {
    let all = "SELECT key, file FROM media_image";
    assert_eq!(kit("tree_*,kit/*.png").query(all), "tree_Elm,kit/Elm.PNG\ntree_oak,kit/oak.png\n");
    let rows = "Elm,kit/Elm.PNG\noak,kit/Elm.PNG\nold/ash,kit/old/ash.png\n";
    assert_eq!(kit("oak,kit/Elm.PNG\n*,kit/**/*.png").query(all), rows);
}

#[test]
fn a_pattern_that_matches_nothing_is_one_error() {
    let error = kit("*,kti/*.png").table("db_material", "key,texture\nbark,oak").error();
    assert_eq!((error.code, error.place.cell_name().unwrap()), (Code::MissingMedia, "B2".into()));
}

#[test]
fn unused_files_and_rows_are_warned_of_but_not_the_spare_parts_of_a_kit() {
    let folder =
        kit("*,kit/*.png\nspare,kit/oak.png").table("db_material", "key,texture\nbark,oak");
    let expected = [
        "unused-media media/kit/old/ash.png",
        r#"unused-media tables/media_image.csv, row 3 (row "spare")"#,
    ];
    assert_eq!(folder.problems(), expected);
}

#[test]
fn a_file_that_a_whole_kit_lacks_is_one_error() {
    let model =
        r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "all.bin", "byteLength": 4}]}"#;
    let folder = Folder::empty().with("media/a.gltf", model).with("media/b.gltf", model);
    let error = folder.table("media_model", "key,file\n*,*.gltf").error();
    assert!(error.message.contains("media/all.bin"), "{error}");
}
