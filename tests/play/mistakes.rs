//! Rows that the schema admits but the systems could not play, each refused at its cell.

use crate::fixture::Folder;

fn base() -> Folder {
    Folder::floor()
        .table("init_level", "key\nroom\nroof")
        .table("init_start", "key,level\nin,room\nup,roof")
        .table("init_block", "key,level\nleaf,room\ntile,roof")
        .table("init_marker", "key,level\nspot,room")
        .table("db_item", "key\ncoin")
        .table("db_prop", "key\ncrate")
        .table("init_action", "key,cause\nit,start")
        .table("init_mover", "key,level,blocks\ndoor,room,leaf")
}

#[test]
fn each_is_one_problem_at_the_cell_to_mend() {
    let groups: String = (0..22).map(|at| format!("\ng{at}")).collect();
    let cases = [
        ("init_step", "action,verb,item\nit,give,", "missing-value", "C2"),
        ("init_step", "action,verb,prop,item\nit,spawn,crate,coin", "failed-check", "D2"),
        ("init_step", "action,verb,item\nit,win,coin", "unused-cell", "C2"),
        ("init_step", "action,verb,to_level,marker\nit,level,roof,spot", "failed-check", "D2"),
        ("init_action", "key,cause,trigger\nx,enter,", "missing-value", "C2"),
        ("init_action", "key,cause,item\nx,death,coin", "unused-cell", "C2"),
        ("init_action", "key,cause,input\nx,input,yaw", "failed-check", "C2"),
        ("init_condition", "action,variable\nit,", "missing-value", "B2"),
        ("init_spawn", "key,level,prop,item\nx,room,crate,coin", "failed-check", "D2"),
        ("init_mover", "key,level,scenery\nx,room,", "missing-value", "C2"),
        ("init_mover", "key,level,blocks\nx,room,tile", "failed-check", "C2"),
        ("init_mover", "key,level,blocks\nx,room,leaf", "failed-check", "C2"),
        ("init_mover", "key,level,blocks\nx,room,laef", "unknown-key", "C2"),
        ("init_stop", "mover,number\ndoor,3", "failed-check", "B2"),
        ("db_weapon", "key,projectile\nx,", "missing-value", "B2"),
        ("db_weapon", "key,attack,arc\nx,instant,30", "unused-cell", "C2"),
        ("db_group", &format!("key{groups}"), "over-limit", "A23"),
    ];
    for (table, csv, code, cell) in cases {
        let problems = base().table(&format!("{table}.wrong"), csv).problems();
        let is_placed =
            |it: &str| it.starts_with(code) && it.contains(".wrong") && it.contains(cell);
        assert!(problems.len() == 1 && is_placed(&problems[0]), "{csv}: {problems:?}");
    }
}

#[test]
fn the_rows_that_the_engine_reads_cannot_be_deleted() {
    let folder = base().with(
        "tables/cut.sql",
        "DELETE FROM db_meeting; DELETE FROM db_group WHERE key = 'usable';",
    );
    assert!(folder.error().message.contains("\"usable\" must exist"));
}
