//! Past a limit comes a refusal that names it.

use super::{CLEAN, foes, foes_in};
use crate::fixture::{Folder, ods, rowcast, zipped};
use rowcast::Code;

#[track_caller]
fn assert_over(folder: &Folder, words: &str) {
    let error = folder.error();
    assert!(error.code == Code::Limit && error.message.contains(words), "{error}");
}

#[test]
fn a_file_a_row_and_a_cell_can_be_too_long() {
    let folder = foes("");
    std::fs::File::create(folder.inside("tables/db_foe.csv")).unwrap().set_len(513 << 20).unwrap();
    assert_over(&folder, "512 MiB");
    assert_over(&foes(format!("{CLEAN}{}", ",".repeat(20_000))), "16384 cells");
    assert_over(&foes(CLEAN.replace("Hé", &"a".repeat(1 << 21))), "1 MiB");
}

#[test]
fn a_small_workbook_cannot_stand_for_a_vast_one() {
    assert_over(
        &foes_in("a.xlsx", zipped(&[("xl/a.xml".into(), vec![b' '; 80 << 20])])),
        "unpacks",
    );
    let rows = "<row table:number-rows-repeated='1000000'>\
        <cell table:number-columns-repeated='16000'
          office:value-type='float' office:value='1'/></row>";
    assert_over(&foes_in("a.ods", ods("db_foe", rows)), "filled cells");
}

#[test]
fn sql_that_never_ends_is_stopped_and_its_progress_is_shown_meanwhile() {
    let sql = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
               DELETE FROM db_foe WHERE max_health = (SELECT max(i) FROM n);";
    let folder = foes(CLEAN).with("tables/a.sql", format!("{sql}\n{sql}"));
    let ran = rowcast(&["check", &folder.path()]);
    assert!(ran.out.ends_with("1 error, 0 warnings\n"), "{ran:?}");
    assert!(ran.progress.contains("s] running tables/a.sql"), "{ran:?}");
    ran.fails_with(&["over 10 seconds", "line 1"]);
    assert_over(
        &foes(CLEAN).with("tables/a.sql", "UPDATE db_foe SET taunt = hex(zeroblob(1e9));"),
        "16 MiB",
    );
}

#[test]
fn one_call_that_sqlite_cannot_interrupt_is_given_up() {
    let sql = "UPDATE db_foe SET speed = instr(hex(zeroblob(7e6)), hex(zeroblob(3e6)) || '1');";
    rowcast(&["check", &foes(CLEAN).with("tables/a.sql", sql).path()])
        .fails_with(&["over 10 seconds"]);
}
