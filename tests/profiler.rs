//! The profiler's report, trace and overlay; qualities; and budgets.

use crate::fixture::{Folder, png, rowcast, sample};
use rowcast_assets::Image;
use serde_json::Value;

fn read(path: &str) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// Draws each of so many ticks, and gives the report.
fn profile(game: &str, ticks: &str, more: &[&str]) -> Value {
    let scratch = Folder::empty();
    let report = scratch.beside("report.json");
    let flags = ["--headless", "--draw", "--size", "64x36", "--ticks", ticks, "--report", &report];
    rowcast(&[&["run", game], &flags[..], more].concat()).done();
    read(&report)
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn the_report_and_the_trace_hold_the_last_300_frames() {
    let folder = Folder::floor()
        .table("db_quality", "key,lighting,shadow_size,shadow_cascades\nmedium,deferred,64,1");
    let trace = folder.beside("trace.json");
    let report = profile(&folder.path(), "320", &["--trace", &trace]);
    let frames = report["recent_frames"].as_array().unwrap();
    assert_eq!(
        (frames.len(), &frames[0]["frame"], &frames[299]["frame"]),
        (300, &21.into(), &320.into())
    );
    assert_eq!(names(&report["passes"]), ["shadows", "geometry", "lighting", "world"]);
    let world = frames.iter().filter_map(|it| it["passes"]["world"].as_f64());
    let median = report["passes"][3]["median_ms"].as_f64().unwrap();
    assert!(world.clone().filter(|it| *it < median).count() <= frames.len() / 2);
    assert!(world.filter(|it| *it > median).count() <= frames.len() / 2);
    for frame in frames {
        let sum = |kind: &str| {
            frame[kind].as_object().unwrap().values().map(|it| it.as_f64().unwrap()).sum::<f64>()
        };
        assert!(
            sum("passes") > 0.0 && sum("systems") <= frame["ms"].as_f64().unwrap() + 0.01,
            "{frame}"
        );
        assert_eq!(frame["draw_calls"], report["picture"]["draw_calls"]);
        assert!(frame["triangles"].as_u64() >= Some(24) && frame["vertices"].as_u64() >= Some(48));
    }
    assert_eq!(report["memory"]["shadows"], 64 * 64 * 4);
    assert_eq!(report["memory"]["targets"], 64 * 36 * (4 + 8 + 4 + 8 + 4));

    let trace = read(&trace);
    for (name, phase) in [("frame", "X"), ("draw", "X"), ("lighting", "X"), ("triangles", "C")] {
        let events = trace["traceEvents"].as_array().unwrap().iter();
        let events = events.filter(|it| it["name"] == name && it["ph"] == phase);
        let times = Vec::from_iter(events.map(|it| it["ts"].as_f64().unwrap()));
        assert!(times.len() == 300 && times.is_sorted(), "{} of {name}", times.len());
    }
}

#[test]
fn no_pipeline_is_built_but_as_a_level_loads() {
    let folder = Folder::copy_of(sample("outpost"));
    folder.write(
        "tables/small.sql",
        "UPDATE db_quality SET shadow_size = min(shadow_size, 64), lod_error = 8;",
    );
    let input = sample("outpost/playthrough.csv");
    // A fight, a change of level, and the last fight.
    for (from, level) in [("820", "yard"), ("3650", "works"), ("9250", "works")] {
        let save = folder.beside("it.save");
        rowcast(&[
            "run",
            &folder.path(),
            "--headless",
            "--input",
            &input,
            "--ticks",
            from,
            "--save",
            &save,
        ])
        .done();
        let report = profile(&folder.path(), "150", &["--input", &input, "--load", &save]);
        assert_eq!(
            (&report["level"], &report["picture"]["pipelines_built_in_play"]),
            (&level.into(), &0.into())
        );
    }
    let first = profile(&folder.path(), "2", &[]);
    let built = [0, 1].map(|at| first["recent_frames"][at]["pipelines_built"].as_u64().unwrap());
    assert!(built[0] > 10 && built[1] == 0, "{built:?}");
}

#[test]
fn the_overlay_lies_in_its_corner_and_changes_nothing_in_play() {
    let folder = Folder::floor();
    let [(plain, without), (shown, with)] = [&[][..], &["--profiler"]].map(|more| {
        let shot = folder.beside("shot.png");
        let flags =
            ["run", &folder.path(), "--headless", "--draw", "--ticks", "3", "--screenshot", &shot];
        let said = rowcast(&[&flags[..], more].concat()).done();
        (said, Image::decode(&std::fs::read(shot).unwrap()).unwrap())
    });
    assert_eq!(plain, shown);
    let differs = |xs: std::ops::Range<u32>| {
        xs.filter(|&x| with.pixel(x, 100) != without.pixel(x, 100)).count()
    };
    assert_eq!((differs(0..800), differs(820..1280)), (0, 460));
}

#[test]
fn a_quality_changes_the_picture_and_not_the_game_and_an_unknown_one_lists_the_known() {
    let reports = ["low", "high"].map(|it| profile(&sample("starter"), "3", &["--quality", it]));
    assert_eq!(reports[0]["hash"], reports[1]["hash"]);
    assert_eq!(
        reports.each_ref().map(|it| it["picture"]["lighting"].as_str().unwrap()),
        ["vertex", "forward"]
    );
    for command in [&["run", "--headless"][..], &["check"]] {
        rowcast(&[command, &[&sample("starter"), "--quality", "ultra"]].concat())
            .fails_with(&["\"ultra\"", "high, low, medium"]);
    }
}

#[test]
fn check_warns_of_each_budget_that_a_level_exceeds() {
    let budgets = "key,triangle_budget,light_budget,material_budget,memory_budget\n\
                   medium,24,2,2,6\ntight,23,1,1,5";
    let folder = Folder::floor()
        .table("db_quality", budgets)
        .with("media/big.png", png(1024, 1024, |_, _| [255; 4]))
        .table("media_image", "key,file\nbig,big.png")
        .table("db_material", "key,texture\nbig,big")
        .blocks("x,material", &["5,big"])
        .room("init_light", "key,x\na,0\nb,1\nfar,99");
    assert!(rowcast(&["check", &folder.path()]).done().ends_with("0 errors, 0 warnings\n"));
    rowcast(&["check", &folder.path(), "--quality", "tight"]).warns_of(&[
        "warning[over-budget]",
        "tables/init_level.csv",
        "24 triangles round a start, and the quality \"tight\" allows 23",
        "2 lights on one spot",
        "2 materials",
        "6 MiB",
    ]);
    let all = ["--quality", "low", "--quality", "medium", "--quality", "high"];
    let said = rowcast(&[&["check", &sample("outpost")], &all[..]].concat()).done();
    assert!(said.ends_with("0 errors, 0 warnings\n"));
}
