//! Each fault in a game's folder gives one error that names its place.

use crate::fixture::{Folder, Gltf, png, rowcast, sample};
use rowcast::{Code, Game};
use serde_json::json;

#[track_caller]
fn assert_error(folder: Folder, expected: &str) {
    assert_eq!(folder.error().to_string(), expected.replace("\n         ", "\n  "));
}

#[test]
fn an_unknown_key_names_its_cell_and_the_likely_row() {
    assert_error(
        Folder::level().table("init_block", "key,level,material\n\nwall,room,plian"),
        r#"error[unknown-key]: db_material has no row "plian"
         tables/init_block.csv, cell C3 (row "wall", column "material")
         help: did you mean "plain"?"#,
    );
}

#[test]
fn a_duplicate_key_names_both_rows_even_across_files() {
    assert_error(
        Folder::empty().table("db_sky", "key\nb\na").table("db_sky.more", "key\na"),
        r#"error[duplicate-key]: the key "a" is used twice; the first is in tables/db_sky.csv, row 3
         tables/db_sky.more.csv, cell A2 (row "a", column "key")
         help: change one of the two, or delete it"#,
    );
}

#[test]
fn a_wrong_type_names_its_cell() {
    assert_error(
        Folder::empty().table("db_actor", "key,walk_speed\nplayer,fast"),
        r#"error[wrong-type]: walk_speed must be a number, not "fast"
         tables/db_actor.csv, cell B2 (row "player", column "walk_speed")"#,
    );
}

#[test]
fn an_action_of_the_engines_cannot_lose_its_kind() {
    let error = Folder::empty().table("db_input_action", "key\njump\nyaw\nzoom").error();
    assert_eq!((error.place.row, error.place.column.as_deref()), (Some(3), Some("kind")));
    assert_eq!(error.help.unwrap(), "set kind to angle, or leave the row out");
}

#[test]
fn a_designers_usual_slips_each_get_their_mend() {
    let binding = |control| ("db_binding", format!("action,control\njump,{control}"));
    let texture = |name| ("db_material", format!("key,texture\nwall,{name}"));
    for ((table, sheet), mend) in [
        (binding("w"), "\"key_w\""),
        (binding("Left Shift"), "mean \"shift_left\"?"),
        (binding("esc"), "\"escape\""),
        (binding("key_1"), "\"digit_1\""),
        (binding("spcae"), "\"space\""),
        (texture("bricks.png"), "row, \"brick\""),
        (texture("stone.png"), "a row in media_image"),
        (("media_image.more", "key,file\nagain,bricks".into()), "\"bricks.png\""),
        (("My Game - init_block", "key,level".into()), "init_block.csv"),
        (("init_block", "a,room,box,1,1,1".into()), "start the sheet with a header"),
    ] {
        let folder = Folder::level()
            .with("media/bricks.png", png(1, 1, |_, _| [255; 4]))
            .table("media_image", "key,file\nbrick,bricks.png");
        let error = folder.table(table, &sheet).error();
        assert!(error.help.as_ref().is_some_and(|help| help.contains(mend)), "{sheet}\n{error}");
    }
}

#[test]
fn what_would_be_passed_over_or_could_not_be_played_is_warned_of_by_every_command() {
    for (folder, words) in [
        (Folder::empty().with("table/init_level.csv", "key\nroom"), "call it tables"),
        (Folder::level().with("init_block.csv", "key,level"), "move it into tables/"),
        (Folder::level().table("init_start", "key,level,y\nin,room,-150"), "cell C2"),
    ] {
        let (game, pack) = (folder.path(), folder.beside("game.pack"));
        for command in
            [&["check", &game][..], &["query", &game, "SELECT 1"], &["build", &game, "-o", &pack]]
        {
            let ran = rowcast(command);
            assert!(ran.status == Some(0) && ran.messages.contains(words), "{ran:?}");
        }
    }
}

#[test]
fn a_value_out_of_range_names_the_range() {
    assert_error(
        Folder::empty().table("db_actor", "key,max_slope\nplayer,120"),
        r#"error[failed-check]: max_slope must be from 0 to 85, not 120
         tables/db_actor.csv, cell B2 (row "player", column "max_slope")
  help: max_slope: The steepest ground, in degrees."#,
    );
}

#[test]
fn a_missing_media_file_names_its_cell_and_the_likely_file() {
    let folder = Folder::empty().with("media/art/brick.png", png(1, 1, |_, _| [0; 4]));
    assert_error(
        folder.table("media_image", "key,file\nbrick,art/brik.png"),
        r#"error[missing-media]: there is no file media/art/brik.png
         tables/media_image.csv, cell B2 (row "brick", column "file")
         help: did you mean "art/brick.png"?"#,
    );
}

#[test]
fn a_media_path_must_match_in_case_and_stay_inside_the_folder() {
    let image = png(1, 1, |_, _| [0; 4]);
    for path in ["Brick.png", "../brick.png", "/etc/brick.png", "C:\\brick.png"] {
        let folder = Folder::empty().with("media/brick.png", &image).with("brick.png", &image);
        let error = folder.table("media_image", format!("key,file\nbrick,{path}")).error();
        assert_eq!((error.code, error.place.row), (Code::MissingMedia, Some(2)), "{path}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_cannot_bring_in_a_file_from_outside_the_game() {
    let folder = Folder::empty().with("media/.keep", "").table("media_image", "key,file\na,a.png");
    std::fs::write(folder.beside("private.png"), png(1, 1, |_, _| [0; 4])).unwrap();
    std::os::unix::fs::symlink(folder.beside("private.png"), folder.inside("media/a.png")).unwrap();
    assert!(folder.error().message.contains("leads out of"));
}

#[test]
fn a_damaged_image_names_the_cell_that_uses_it() {
    let image = png(64, 64, |x, y| [x as u8, y as u8, 0, 255]);
    let folder = Folder::empty().with("media/a.png", &image[..image.len() / 2]);
    let error = folder.table("media_image", "key,file\na,a.png").error();
    assert_eq!((error.code, error.place.row), (Code::BadMedia, Some(2)));
    let whole = std::fs::read(sample("../docs/pictures/low.jpg")).unwrap();
    let folder =
        Folder::empty().with("media/a.jpg", &whole).table("media_image", "key,file\na,a.jpg");
    folder.game();
    assert_eq!(folder.with("media/a.jpg", &whole[..whole.len() / 2]).error().code, Code::BadMedia);
}

#[test]
fn an_image_or_a_model_that_claims_to_be_huge_is_named() {
    let wide = png(16_385, 1, |_, _| [0; 4]);
    let square = || Gltf::squares(json!([{ "mesh": 0 }]), json!([{}]));
    let mut endless = square();
    endless.json["accessors"][0] =
        json!({ "componentType": 5126, "count": 4_000_000_000_u32, "type": "VEC3" });
    for (table, file, bytes) in [
        ("media_image", "a.png", wide.clone()),
        ("media_model", "a.glb", square().textured(0, &wide).bytes()),
        ("media_model", "a.glb", endless.bytes()),
    ] {
        let folder = Folder::empty().with(&format!("media/{file}"), bytes);
        let error = folder.table(table, format!("key,file\na,{file}")).error();
        assert_eq!((error.code, error.place.row), (Code::Limit, Some(2)), "{error}");
        assert!(error.message.contains(file), "{error}");
    }
}

#[test]
fn a_mistyped_column_or_sheet_is_an_error_and_is_not_blamed_twice() {
    let error = Folder::empty().table("db_actor", "key,walk_sped\nplayer,3").error();
    assert_eq!(
        (error.code, error.help.unwrap()),
        (Code::UnknownColumn, "did you mean \"walk_speed\"?".into())
    );
    let folder = Folder::level().table("db_materials", "key\nmoss").blocks("material", &["moss"]);
    assert_eq!(folder.error().help.unwrap(), "did you mean \"db_material\"?");
}

#[test]
fn a_sheet_that_cannot_be_read_is_never_passed_over() {
    assert_eq!(Folder::empty().with("tables/book.xlsx", "PK").error().code, Code::Workbook);
    assert_eq!(Folder::empty().table("info_body", "id\n1").error().code, Code::GroupRule);
}

#[test]
fn one_run_reports_every_problem_in_the_order_of_files_and_rows() {
    let folder = Folder::level()
        .table("init_block", "key,level,width\na,rom,1\nb,room,-1\na,room,1")
        .table("db_sky", "key,zenith\nnight,dark")
        .table("media_model", "key,file\ntree,tree.glb");
    let problems = Game::open(folder.path()).unwrap_err();
    let found: Vec<_> = problems.iter().map(|it| (it.code.name(), it.place.row.unwrap())).collect();
    let expected = [
        ("wrong-type", 2),
        ("unknown-key", 2),
        ("failed-check", 3),
        ("duplicate-key", 4),
        ("missing-media", 2),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_whole_bad_column_is_counted_and_does_not_bury_the_rest() {
    let folder = Folder::level()
        .blocks("material", &["moss"; 5000])
        .table("media_image", "key,file\na,a.png");
    let problems = Game::open(folder.path()).unwrap_err();
    assert_eq!((problems.len(), problems[0].place.repeats.len()), (2, 4999));
    assert!(problems[0].to_string().contains("and 4999 more rows: 3, 4, 5,"), "{}", problems[0]);

    let unlike: Vec<_> = (0..5000).map(|row| format!("moss_{row}")).collect();
    let problems = Game::open(Folder::level().blocks("material", &unlike).path()).unwrap_err();
    assert_eq!(problems.len(), 20);
    assert!(problems[19].message.ends_with("(and 4980 more like it)"), "{}", problems[19]);
}

#[test]
fn a_fault_in_the_manifest_names_its_line() {
    for (text, code, line) in [
        ("id = \"a\"\ntitle = A\nversion = \"1\"", Code::Manifest, 2),
        ("id = \"a\"\ntitle = \"A\"\nversion = \"1\"\ntitel = \"B\"", Code::Manifest, 4),
        ("id = \"../a\"\ntitle = \"A\"\nversion = \"1\"", Code::Manifest, 1),
        ("id = \"a\"\ntitle = \"A\"\nversion = \"1\"\nformat = 99", Code::NewerFormat, 4),
        (
            "id = \"a\"\ntitle = \"A\"\nversion = \"1\"\n[import]\nencoding = \"morse\"",
            Code::Manifest,
            5,
        ),
    ] {
        let error = Folder::empty().with("game.toml", text).error();
        assert_eq!(
            (error.code, error.place.to_string()),
            (code, format!("game.toml, line {line}"))
        );
    }
}

#[test]
fn scrambled_text_files_never_panic() {
    let files = [
        ("game.toml", "id = \"a\"\ntitle = \"A\"\nversion = \"1\"\n[import]\ndecimal = \",\"\n"),
        ("schema/own.sql", include_str!("information.sql")),
        (
            "tables/db_material.csv",
            "key,colour,tile_size,parallax\n\"a,b\",#fff,\"1,5\",yes\né,,25%,\n",
        ),
    ];
    let pieces =
        ["\"", "'", ",", ";", "\n", "\r", "(", ")", "é", "--", "/*", "[", "\0", "1e999", "@", " "];
    let (folder, mut random, mut refused) = (Folder::empty(), fastrand::Rng::with_seed(1), 0);
    for (path, text) in files {
        for _ in 0..100 {
            let mut bytes = text.as_bytes().to_vec();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..bytes.len());
                let end = random.usize(at..bytes.len().min(at + 4));
                bytes.splice(at..end, random.choice(pieces).unwrap().bytes());
            }
            folder.write(path, bytes);
            if let Err(problems) = Game::open(folder.path()) {
                assert!(problems.iter().all(|it| it.place.file.is_some()), "{problems}");
                refused += 1;
            }
        }
        folder.write(path, text);
    }
    assert!(refused > 150, "{refused}");
}
