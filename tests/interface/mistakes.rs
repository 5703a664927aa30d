//! What `check` says of an interface.

use super::User;
use crate::fixture::Folder;
use fastrand::Rng;
use rowcast::Game;
use rowcast_tables::rows::BindingControl::*;

#[test]
fn a_mistake_in_a_widget_is_told_at_its_cell_with_a_mend() {
    for (columns, cells, code, column, words) in [
        ("text", "{body.helth}", "unknown-column", "text", "health"),
        ("text", "{body.health", "bad-binding", "text", "brace"),
        ("text,condition", "a,level = 'rom'", "unknown-key", "condition", "room"),
        ("text,condition", "a,row.price", "bad-binding", "condition", "list"),
        ("text,parameters", "{cuont},count = 1", "bad-binding", "text", "count"),
        ("kind,source,filter", "list,db_itme,row.keep", "unknown-table", "source", "db_item"),
        ("text", "{'HP ' + body.health}", "bad-binding", "text", "&"),
        ("text,follows", "a,'bob'", "bad-widget", "follows", "spawned('bob')"),
        ("kind,value", "image,'none'", "unknown-key", "value", "media_image"),
        ("text,x", "a,100", "failed-check", "x", "part of its parent"),
        ("kind,parent", "panel,w", "bad-widget", "parent", "itself"),
        ("text,follows", "a,db_actor['player']", "bad-widget", "follows", "x, y and z"),
        ("kind,command,value,becomes", "button,set,body.health,1", "bad-widget", "value", "click"),
    ] {
        let problem = Folder::floor().widgets(true, &format!("key,{columns}\nw,{cells}")).error();
        let place = &problem.place;
        assert_eq!(
            (problem.code.name(), place.column.as_deref()),
            (code, Some(column)),
            "{problem}"
        );
        assert_eq!((place.file.as_deref(), place.row), (Some("tables/db_widget.csv"), Some(2)));
        assert!(problem.to_string().contains(words), "{problem}");
    }
}

#[test]
fn check_tells_of_rows_that_would_break_the_engines_screens_or_never_show() {
    let recoloured = Folder::floor().table("db_screen", "key,backdrop\ntitle,#400000");
    assert_eq!(recoloured.error().place.column.as_deref(), Some("modal"));
    for (csv, place) in [
        ("key,text\ntitle_play,Mine", "bad-widget tables/db_widget.csv, cell B2"),
        ("key,text,width\nw,a,50%", "no-effect tables/db_widget.csv, cell D2"),
        ("key,kind,text\nw,button,a", "bad-widget tables/db_screen.own.csv, cell C2"),
    ] {
        let problems = Folder::floor().widgets(false, csv).problems();
        assert!(problems.len() == 1 && problems[0].starts_with(place), "{problems:?}");
    }
}

#[test]
fn a_line_cannot_depend_on_what_differs_between_machines() {
    let problem = Folder::floor().table("db_line", "key,condition\nhi,language = 'en'").error();
    assert!(problem.message.contains("differs between machines"), "{problem}");
}

#[test]
fn check_warns_of_texts_that_are_missing_untranslated_or_in_no_font() {
    let folder = Folder::floor()
        .table("db_language", "key,name\nja,Japanese")
        .table(
            "db_text",
            "key,language,text\nshop_name,en,Shop\nshop_name,ja,店\nshop_sign,en,Open",
        )
        .widgets(false, "key,text\nw,shop_nmae");
    let problems = folder.problems();
    let starts = [
        "missing-translation tables/db_language.csv",
        "missing-letters tables/db_text.csv, cell C3",
        "unknown-key tables/db_widget.csv",
    ];
    assert!(
        problems.len() == 3 && problems.iter().zip(starts).all(|it| it.0.starts_with(it.1)),
        "{problems:?}"
    );
    let damaged = folder.with("media/a.ttf", "words").table("media_font", "key,file\na,a.ttf");
    assert_eq!(damaged.error().code.name(), "bad-media");
}

#[test]
fn any_interface_that_builds_can_be_laid_out_and_worked_at_any_size() {
    const CELLS: [(&str, &[&str]); 14] = [
        ("x", &["", "50%", "-10", "10"]),
        ("y_offset", &["", "100", "-100000"]),
        ("width", &["", "0", "-5", "300", "100000"]),
        ("height", &["", "0", "-5", "300", "100000"]),
        ("height_part", &["", "", "0", "10"]),
        ("style", &["", "", "window", "title"]),
        ("flow", &["", "down", "across"]),
        ("gap", &["", "5", "10000"]),
        ("text", &["", "a b c", "{time}", "\"\n\"", "\u{5d0} a \u{301}\u{200d}\t"]),
        ("tooltip", &["", "tip"]),
        ("least", &["", "1", "99999999999999999999"]),
        ("cell_height", &["", "4", "10000"]),
        ("follows", &["", "", "", "body", "7"]),
        ("opacity", &["", "", "0", "1 / 0"]),
    ];
    let mut played = 0;
    for seed in 0..crate::fixture::rounds(30) {
        let mut random = Rng::with_seed(seed);
        let mut rows =
            vec![format!("key,screen,parent,kind,source,value,{}", CELLS.map(|it| it.0).join(","))];
        for at in 0..6 {
            let kinds =
                ["panel,,", "button,,", "button,,", "slider,,info_preference.volume", "bar,,time"];
            let lists = ["list,db_binding,", "grid,db_style,", "grid,db_item,"];
            let kind =
                if at < 2 && random.bool() { random.choice(lists) } else { random.choice(kinds) };
            let parent = if at < 2 { String::new() } else { format!("w{}", random.usize(..at)) };
            let cells = CELLS.map(|it| *random.choice(it.1).unwrap()).join(",");
            rows.push(format!("w{at},own,{parent},{},{cells}", kind.unwrap()));
        }
        let folder = Folder::floor().widgets(true, "key").table("db_widget", rows.join("\n"));
        if Game::open(folder.path()).is_err() {
            continue;
        }
        let mut user = User::new(&folder);
        for _ in 0..25 {
            let keys = [
                ArrowUp, ArrowDown, ArrowLeft, ArrowRight, PageUp, PageDown, Enter, MouseLeft,
                WheelDown,
            ];
            user.resize(random.choice([[1, 1], [640, 480], [16384, 9], [960, 720]]).unwrap());
            user.point(glam::Vec2::new(random.f32(), random.f32()) * 400.0)
                .tap(&[random.choice(keys).unwrap()]);
            let quads = user.session.interface.picture(&user.session.world.info).quads;
            assert!(quads.iter().all(|it| it.rect.size().is_finite()), "{seed}");
        }
        played += 1;
    }
    assert!(played > 20);
}
