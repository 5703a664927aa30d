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
        .table("init_action", "key,level,cause\nit,room,start")
        .room("init_trigger", "key\nzone")
        .room("init_spawn", "key,item\ncoin,coin")
        .table("init_mover", "key,level,blocks,shift_y\ndoor,room,leaf,1")
}

#[test]
fn each_is_one_problem_at_the_cell_to_mend() {
    let groups: String = (0..17).map(|at| format!("\ng{at}")).collect();
    let cases = [
        ("init_step", "action,verb,item\nit,give,", "missing-value", "C2"),
        ("init_step", "action,verb,prop,item\nit,spawn,crate,coin", "failed-check", "D2"),
        ("init_step", "action,verb,item\nit,win,coin", "unused-cell", "C2"),
        ("init_step", "action,verb,to_level,marker\nit,level,roof,spot", "failed-check", "D2"),
        ("init_action", "key,cause,trigger\nx,enter,", "missing-value", "C2"),
        ("init_action", "key,cause,block\nx,death,leaf", "unused-cell", "C2"),
        ("init_action", "key,cause,input\nx,input,yaw", "failed-check", "C2"),
        ("init_condition", "action,variable\nit,", "missing-value", "B2"),
        ("init_spawn", "key,level,prop,item\nx,room,crate,coin", "failed-check", "D2"),
        ("init_mover", "key,level,scenery,shift_y\nx,room,,1", "missing-value", "C2"),
        ("init_mover", "key,level,blocks,shift_y\nx,room,tile,1", "failed-check", "C2"),
        ("init_mover", "key,level,blocks,shift_y\nx,room,leaf,1", "failed-check", "C2"),
        ("init_mover", "key,level,blocks,shift_y\nx,room,laef,1", "unknown-key", "C2"),
        ("init_stop", "mover,number\ndoor,3", "failed-check", "B2"),
        ("db_weapon", "key,projectile\nx,", "missing-value", "B2"),
        ("db_weapon", "key,attack,arc\nx,instant,30", "unused-cell", "C2"),
        ("init_action", "key,cause,trigger,prop\nx,enter,zone,crate", "no-effect", "C2"),
        ("init_action", "key,cause,trigger,level\nx,enter,zone,roof", "no-effect", "C2"),
        ("init_action", "key,cause,prop\nx,death,crate", "no-effect", "B2"),
        ("init_action", "key,cause,spawn\nx,use,coin", "no-effect", "C2"),
        ("init_step", "action,verb,mover,amount\nit,move,door,2", "no-effect", "D2"),
        ("init_step", "action,verb,item,amount\nit,give,coin,-1", "no-effect", "D2"),
        (
            "init_step",
            "action,number,delay,verb,to_level\nit,1,,level,roof\nit,2,1,win,",
            "no-effect",
            "C3",
        ),
        ("init_condition", "action,stat,value\nit,chance,50", "no-effect", "C2"),
        ("init_mover", "key,level,blocks,shift_x\nx,roof,tile,0", "no-effect", "D2"),
        ("db_weapon", "key,attack,magazine,ammo_per_shot\nx,instant,2,5", "no-effect", "C2"),
        ("db_projectile", "key,splash_radius,splash_damage\nx,,5", "no-effect", "B2"),
        ("db_actor", "key,collides_as\nx,billboard", "no-effect", "B2"),
        (
            "db_transition",
            "behaviour,cause,amount,becomes\nguard,nearer,,flee",
            "missing-value",
            "C2",
        ),
        (
            "db_transition",
            "behaviour,cause,amount,becomes\nguard,health_below,30,flee",
            "no-effect",
            "C2",
        ),
        ("db_transition", "behaviour,cause,becomes\nguard,sees,dead", "no-effect", "C2"),
        ("db_behaviour", "key,extends\nx,x", "no-effect", "B2"),
        ("init_spawn", "key,level,prop,route\nx,room,crate,spot", "no-effect", "D2"),
        ("db_group", &format!("key{groups}"), "over-limit", "A18"),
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
