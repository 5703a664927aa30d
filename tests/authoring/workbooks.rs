//! A workbook's cells have types, formulas and merges, and none of them is misread.

use super::{CLEAN, FOES, foes, foes_in};
use crate::fixture::{Folder, ods, xlsx};
use rowcast::Code;
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Worksheet};

/// The clean rows in a workbook, with a change.
fn changed(
    change: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, rust_xlsxwriter::XlsxError>,
) -> Folder {
    foes_in("book.xlsx", xlsx(&[("db_foe", CLEAN)], |sheet| _ = change(sheet).unwrap()))
}

#[track_caller]
fn assert_refused(folder: &Folder, code: Code, cell: &str) {
    let error = folder.error();
    assert_eq!((error.code, error.place.cell_name().as_deref()), (code, Some(cell)), "{error}");
}

#[test]
fn everyday_workbooks_give_the_same_content() {
    let clean = foes(CLEAN).game().hash();
    let moved =
        format!("Foes\n\n{}", CLEAN.lines().map(|it| format!(",,{it}\n\n")).collect::<String>());
    for (file, sheets) in [
        ("book.xlsx", &[("db_foe", CLEAN)][..]),
        ("Book.XLSX", &[("#notes", "a,b"), ("DB Foe", &moved), ("Sheet3", "")]),
        ("db_foe.xlsx", &[("Sheet1", CLEAN)]),
        (
            "book.xls",
            &[
                ("db_foe", "key,max_health,flies\nogre,1234,0"),
                ("db_foe.bats", &CLEAN[..CLEAN.find("ogre").unwrap()]),
            ],
        ),
    ] {
        assert_eq!(foes_in(file, xlsx(sheets, |_| {})).game().hash(), clean, "{file} {sheets:?}");
    }
    for folder in [
        changed(|it| it.write_number(1, 1, 7.000_000_000_000_001)),
        changed(|it| it.write_string(1, 1, " 7 ")),
        changed(|it| it.write_boolean(1, 3, true)),
        changed(|it| it.write_formula(1, 1, Formula::new("=3+4").set_result("7"))),
        changed(|it| it.merge_range(0, 6, 0, 7, "#notes", &Format::new())),
    ] {
        assert_eq!(folder.game().hash(), clean);
    }
}

#[test]
fn a_bad_reference_names_its_file_sheet_and_cell() {
    let book =
        xlsx(&[("init_level", "key\nroom"), ("Init Start", "Starts\nkey,level\nin,rom")], |_| {});
    let expected = "error[unknown-key]: init_level has no row \"rom\"\n  \
        tables/world.xlsx, sheet Init Start, cell B3 (row \"in\", column \"level\")\n  \
        help: did you mean \"room\"?";
    assert_eq!(Folder::empty().with("tables/world.xlsx", book).error().to_string(), expected);
}

#[test]
fn a_misspelt_sheet_is_one_error_with_a_mend() {
    let book = xlsx(&[("init_levle", "key\nroom"), ("init_start", "key,level\nin,room")], |_| {});
    let error = Folder::empty().with("tables/world.xlsx", book).error();
    assert_eq!(
        (error.code, error.help.unwrap()),
        (Code::UnknownTable, "did you mean \"init_level\"?".into())
    );
}

#[test]
fn a_date_is_refused_except_in_a_column_of_dates() {
    let (day, format) =
        (ExcelDateTime::from_ymd(2026, 10, 27).unwrap(), Format::new().set_num_format("d-mmm"));
    for (column, cell) in [(1, "B2"), (4, "E2")] {
        assert_refused(
            &changed(|it| it.write_with_format(1, column, &day, &format)),
            Code::WrongType,
            cell,
        );
    }
    let dated = changed(|it| {
        it.write_with_format(1, 4, &day, &format)?.write_string(2, 4, "2026-01-02T8:30")
    });
    let dated = dated.schema(&FOES.replace("taunt TEXT", "taunt DATE"));
    assert_eq!(dated.query("SELECT taunt FROM db_foe"), "2026-10-27\n2026-01-02 08:30:00\n");
}

#[test]
fn a_number_where_text_belongs_is_warned_of_and_a_rounded_one_is_refused() {
    let folder = changed(|it| it.write_number(1, 4, 5));
    assert_eq!(folder.game().warnings()[0].code, Code::NotText);
    assert_eq!(folder.query("SELECT taunt FROM db_foe LIMIT 1"), "5\n");
    assert_refused(
        &changed(|it| it.write_number(1, 1, 9_451_234_567_890_123_000.0)),
        Code::WrongType,
        "B2",
    );
    assert_refused(&changed(|it| it.write_number(1, 1, 1.5)), Code::WrongType, "B2");
}

#[test]
fn a_failed_formula_and_one_that_was_never_worked_out_are_refused() {
    let failed = Formula::new("=1/0").set_result("#DIV/0!");
    assert_refused(&changed(|it| it.write_formula(1, 4, failed)), Code::Formula, "E2");
    assert_refused(&changed(|it| it.write_formula(2, 2, "=3+4")), Code::Formula, "C3");
    assert_refused(
        &changed(|it| it.set_formula_result_default("").write_formula(2, 2, "=3+4")),
        Code::Formula,
        "C3",
    );
    let rows =
        "<row>[key][max_health][speed]</row><row>[bat][7]<cell table:formula='of:=1'/></row>";
    assert_refused(&foes_in("a.ods", ods("db_foe", rows)), Code::Formula, "C2");

    let other = Formula::new("=3+4").set_result("7");
    let worked = changed(|it| it.write_formula(2, 2, "=1-1")?.write_formula(1, 1, other));
    assert_eq!(worked.query("SELECT speed FROM db_foe"), "0.25\n0\n");
}

#[test]
fn a_merge_within_the_data_is_one_error_and_a_merged_title_is_none() {
    assert_refused(
        &changed(|it| it.merge_range(1, 1, 2, 1, "7", &Format::new())),
        Code::Merged,
        "B2",
    );
    let title =
        |sheet: &mut Worksheet| _ = sheet.merge_range(0, 0, 0, 4, "Foes", &Format::new()).unwrap();
    let titled = foes_in("a.xlsx", xlsx(&[("db_foe", &format!("\n{CLEAN}"))], title));
    assert_eq!(titled.game().hash(), foes(CLEAN).game().hash());
}

#[test]
fn a_stray_cell_in_the_last_corner_is_named_and_costs_no_memory() {
    let far = "<row>[key][max_health]</row><row table:number-rows-repeated='1048574'><cell/></row>\
               <row><cell table:number-columns-repeated='16383'/>[oops]</row>";
    for folder in [
        changed(|it| it.write_string(1_048_575, 16_383, "oops")),
        foes_in("a.ods", ods("db_foe", far)),
    ] {
        let used =
            allocation_counter::measure(|| assert_refused(&folder, Code::Sheet, "XFD1048576"));
        assert!(used.bytes_max < 8 << 20, "{used:?}");
    }
}

#[test]
fn ods_repeats_spaces_and_notes_are_read_as_they_show() {
    let rows = "<row>[key][max_health][speed][taunt]</row><row>[bat]\
        <cell office:value-type='float' office:value='2' table:number-columns-repeated='2'/>\
        [a<text:s text:c='2'/>&amp;\
        <office:annotation><text:p>no</text:p></office:annotation>b]</row>";
    assert_eq!(
        foes_in("a.ods", ods("db_foe", rows)).query("SELECT * FROM db_foe"),
        "bat,2,2,,a  &b\n"
    );
}

#[test]
fn a_half_written_workbook_is_one_error_that_blames_no_reference() {
    let book = xlsx(&[("init_level", "key\nroom")], |_| {});
    let folder = Folder::empty().table("init_start", "key,level\nin,room");
    assert_eq!(folder.with("tables/a.xlsx", &book[..book.len() / 2]).error().code, Code::Workbook);
}
