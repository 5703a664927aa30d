//! Prefabs, and levels that are laid out with a model's named empties.

use super::Play;
use crate::fixture::{Folder, Gltf, assert_near, rowcast};
use serde_json::{Value, json};

/// `gate` is a door that opens for whoever steps into the trigger before it, and counts them.
fn with_gate() -> Folder {
    Folder::floor()
        .table("init_level", "key,prefab\nroom,\ngate,true\npair,true")
        .table("init_block", "key,level,z,width,height,depth\nleaf,gate,-3,2,3,0.2")
        .table("init_light", "key,level,x,y\nlamp,gate,1,3")
        .table("init_trigger", "key,level,z\nmat,gate,-1")
        .table("init_mover", "key,level,blocks,shift_x,starts,trip\ndoor,gate,leaf,3,action,stay")
        .table("init_variable", "key,level\nvisits,gate\ntotal,")
        .table("init_action", "key,level,cause,trigger\nopen,gate,enter,mat")
        .table(
            "init_step",
            "action,number,verb,mover,variable\nopen,1,move,door,\n\
        open,2,add,,visits\nopen,3,add,,total",
        )
}

#[test]
fn each_copy_of_a_prefab_has_its_own_place_and_state() {
    let folder = with_gate()
        .room("init_placement", "key,prefab,x,z,yaw\nnorth,gate,0,-2,0\nwest,gate,-2,0,90");
    assert_eq!(
        folder.query("SELECT key, x, y, z FROM init_light WHERE level = 'room'"),
        "north/lamp,1,3,-2\nwest/lamp,-2,3,-1\n"
    );
    let mut play = Play::new(&folder);
    assert!(play.hold("yaw", 90.0).hold("forward", 1.0).ticks(180).feet().x < -8.0);
    assert_eq!((play.place("west/door"), play.place("north/door")), (1.0, 0.0));
    assert_eq!(["west/visits", "north/visits", "total"].map(|it| play.value(it)), [1.0, 0.0, 1.0]);
}

fn nested() -> Folder {
    with_gate()
        .table(
            "init_placement",
            "key,level,prefab,x,yaw\nleft,pair,gate,-2,0\n\
        right,pair,gate,2,0\nboth,room,pair,10,180",
        )
        .table("init_light.own", "key,level,x,strength\nboth/left/lamp,room,7,3")
        .table("init_step.own", "action,number,verb,mover\nboth/left/open,4,move,both/right/door")
}

#[test]
fn prefabs_nest_and_a_written_row_replaces_or_joins_a_copy() {
    let folder = nested();
    assert_eq!(
        folder.query("SELECT key, x, strength FROM init_light WHERE level = 'room'"),
        "both/left/lamp,7,3\nboth/right/lamp,7,1\n"
    );
    assert_eq!(
        folder.query("SELECT count(*) FROM init_step WHERE action = 'both/left/open'"),
        "4\n"
    );
    let told = rowcast(&["explain", &folder.path(), "init_light", "both/right/lamp"]).done();
    assert!(told.contains("a placement of tables/init_light.csv"), "{told}");
}

#[test]
fn an_export_of_a_folder_or_of_its_pack_builds_the_same_pack() {
    let folder = nested();
    let pack = std::fs::read(folder.pack()).unwrap();
    for source in [folder.path(), folder.pack()] {
        let twin = Folder::empty();
        rowcast(&["export", &source, "--to", "csv", "-o", twin.inside("tables").to_str().unwrap()])
            .done();
        let blocks = std::fs::read_to_string(twin.inside("tables/init_block.csv")).unwrap();
        assert!(std::fs::read(twin.pack()).unwrap() == pack && !blocks.contains("/leaf"));
    }
}

#[test]
fn a_games_own_tables_are_copied_with_a_prefab() {
    let folder = with_gate()
        .schema(
            "CREATE TABLE init_sign (key TEXT PRIMARY KEY, level TEXT REFERENCES init_level,
               x REAL, z REAL, door TEXT REFERENCES init_mover) STRICT;
             -- @keyless
             CREATE TABLE init_line (sign TEXT NOT NULL REFERENCES init_sign, words TEXT) STRICT;",
        )
        .table("init_sign", "key,level,x,z,door\nsign,gate,1,0,door")
        .table("init_line", "sign,words\nsign,Mind\nsign,the gap")
        .room("init_placement", "key,prefab,yaw\nit,gate,90");
    let sql =
        "SELECT x, z, door, words FROM init_sign JOIN init_line ON sign = key WHERE level = 'room'";
    assert_eq!(folder.query(sql), "0,-1,it/door,Mind\n0,-1,it/door,the gap\n");
}

fn laid_out(mut empties: Value) -> Folder {
    empties.as_array_mut().unwrap().push(json!({ "name": "start", "mesh": 0 }));
    with_gate()
        .with("media/map.glb", Gltf::squares(empties, json!([{}])).bytes())
        .table("media_model", "key,file,scale\nmap,map.glb,2")
        .room("init_scenery", "key,model,x,yaw\nmap,map,10,90")
        .table("db_prop", "key\ncrate")
}

#[test]
fn named_empties_place_spawns_prefabs_markers_triggers_and_starts() {
    let quarter = std::f32::consts::FRAC_1_SQRT_2;
    let turn = [0.0, quarter, 0.0, quarter];
    let folder = laid_out(json!([
        { "name": "shelf", "translation": [0, 1, 0], "children": [1, 2] },
        { "name": "prop:crate", "translation": [1, 0, 0] },
        { "name": "Prop: crate.001", "translation": [2, 0, 0], "rotation": turn },
        { "name": "prefab:gate.004", "translation": [0, 0, 3] },
        { "name": "trigger:exit", "translation": [0, 2, 0], "scale": [1, 2, 3] },
        { "name": "marker:perch", "translation": [0, 4, 0] },
        { "name": "Start" },
    ]));
    let rows = |columns, table| {
        folder.query(&format!("SELECT key, {columns} FROM {table} WHERE key LIKE 'map/%'"))
    };
    assert_eq!(
        rows("prop, x, y, z, abs(yaw)", "init_spawn"),
        "map/crate,crate,10,2,-2,90\nmap/crate.001,crate,10,2,-4,180\n"
    );
    assert_eq!(rows("x, z, yaw", "init_block"), "map/gate.004/leaf,13,0,90\n");
    assert_eq!(
        rows("y, width, height, depth", "init_trigger"),
        "map/exit,0,4,8,12\nmap/gate.004/mat,0,2,2,2\n"
    );
    assert_eq!(
        (rows("y", "init_marker"), rows("x", "init_start")),
        ("map/perch,8\n".into(), "map/Start,10\n".into())
    );
    assert_near!(Play::new(&folder).ticks(60).prop("map/crate").position.y, 0.0, 0.02);
}

#[test]
fn an_empty_that_names_nothing_is_an_error_at_its_scenerys_model() {
    let error = laid_out(json!([{ "name": "prop:crat.002" }])).error().to_string();
    for words in
        ["in an empty", "init_scenery", "cell C2", "map/crat.002", "did you mean \"crate\""]
    {
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_node_that_nearly_places_something_is_told_of() {
    let cases = [
        (json!([{ "name": "props:crate" }]), "ignored"),
        (json!([{ "name": "prop:crate", "mesh": 0 }]), "ignored"),
        (json!([{ "name": "prop:crate" }, { "name": "prop:crate" }]), "duplicate-key"),
    ];
    for (nodes, code) in cases {
        let problems = laid_out(nodes).problems();
        assert!(problems.len() == 1 && problems[0].starts_with(code), "{problems:?}");
    }
}

#[test]
fn a_prefab_cannot_hold_itself_be_played_or_be_named_from_outside() {
    let cases = [
        (
            "init_placement",
            "key,level,prefab\na,gate,pair\nb,pair,gate",
            "gate, which holds pair, which holds gate",
        ),
        ("init_placement", "key,level,prefab\na,pair,room", "is not a prefab"),
        ("init_step.more", "action,number,verb,to_level\nopen,9,level,pair", "cannot be played"),
        ("init_action.more", "key,level,cause,mover\nhear,room,arrive,door", "placement/door"),
    ];
    for (table, csv, words) in cases {
        let error = with_gate().table(table, csv).error().to_string();
        assert!(error.contains("bad-prefab") && error.contains(words), "{error}");
    }
    rowcast(&["run", &with_gate().path(), "--headless", "--level", "gate"])
        .fails_with(&["no level"]);
}
