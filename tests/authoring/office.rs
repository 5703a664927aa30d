//! Files as a real spreadsheet program saves them. These tests need LibreOffice, which
//! `scripts/test` installs on Debian and Ubuntu.

use super::{CLEAN, foes, foes_in};
use crate::fixture::{Folder, rowcast, sample};
use rowcast::{Code, Game};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Semicolons and UTF-8, with each cell as the profile's German locale shows it.
pub const GERMAN_CSV: &str = "csv:Text - txt - csv (StarCalc):59,34,76,1,,0,false,true,true";
/// Commas, UTF-8 and English numbers.
const PLAIN_CSV: &str = "--infilter=CSV:44,34,76,1,,1033";
const GERMAN: &str = r#"<oor:items xmlns:oor="http://openoffice.org/2001/registry">
    <item oor:path="/org.openoffice.Setup/L10N">
    <prop oor:name="ooSetupSystemLocale"><value>de-DE</value></prop></item></oor:items>"#;

/// Opens each file and saves it into the folder `to`. The program keeps its profile in `scratch`.
pub fn convert(scratch: &Folder, files: &[PathBuf], form: &str, to: &Path) {
    let profile = if form == GERMAN_CSV { "german" } else { "english" };
    if form == GERMAN_CSV {
        scratch.write("german/user/registrymodifications.xcu", GERMAN);
    }
    let mut office = Command::new("soffice");
    office.arg(format!("-env:UserInstallation=file://{}", scratch.inside(profile).display()));
    office.args(files[0].extension().is_some_and(|it| it == "csv").then_some(PLAIN_CSV));
    office.args(["--headless", "--convert-to", form, "--outdir"]).arg(to).args(files);
    let output = office.output().expect("LibreOffice's soffice should be on the PATH");
    assert_eq!(fs::read_dir(to).map(Iterator::count).ok(), Some(files.len()), "{output:?}");
}

/// The bytes of one file, saved in another form.
fn resaved(scratch: &Folder, name: &str, bytes: &[u8], form: &str) -> Vec<u8> {
    let (from, to) = (format!("in/{name}"), scratch.inside("out"));
    scratch.write(&from, bytes);
    convert(scratch, &[scratch.inside(&from)], form, &to);
    let saved = fs::read(fs::read_dir(&to).unwrap().next().unwrap().unwrap().path()).unwrap();
    fs::remove_dir_all(to).unwrap();
    saved
}

#[test]
fn each_form_gives_the_results_of_formulas_and_refuses_their_errors_and_dates() {
    let (scratch, clean) = (Folder::empty(), foes(CLEAN).game().hash());
    let worked = CLEAN.replace("7,0.25,1", "=0.1*70,25%,TRUE").replace(",,0,", ",,=1-1,");
    let worded = "key,max_health,taunt\nbat,7,=A2";
    let broken = "key,max_health,taunt\nbat,=1/0,\nogre,1,2026-10-27";
    for form in ["xlsx", "ods", "xls"] {
        let name = format!("book.{form}");
        let saved =
            |csv: &str| foes_in(&name, resaved(&scratch, "db_foe.csv", csv.as_bytes(), form));
        assert_eq!(saved(&worked).game().hash(), clean, "{form}");
        let problems = saved(broken).problems().join("\n");
        for (code, cell) in [("bad-formula", "B2"), ("wrong-type", "C3")] {
            let expected = format!("{code} tables/{name}, sheet db_foe, cell {cell} ");
            assert!(problems.contains(&expected), "{problems}");
        }
        // Into XLS, LibreOffice writes 0 for a result that is text.
        match Game::open(saved(worded).path()) {
            Ok(game) => assert_eq!(game.hash(), foes(worded.replace("=A2", "bat")).game().hash()),
            Err(problems) => assert_eq!((form, problems[0].code), ("xls", Code::Formula)),
        }
    }
    let book = resaved(&scratch, "db_foe.csv", CLEAN.as_bytes(), "ods");
    let german = resaved(&scratch, "db_foe.ods", &book, GERMAN_CSV);
    assert!(String::from_utf8_lossy(&german).contains("bat;7;0,25;"));
    assert_eq!(foes(german).game().hash(), clean);
}

#[test]
fn an_exported_workbook_is_the_same_game_after_a_spreadsheet_has_saved_it() {
    let (scratch, game) = (Folder::empty(), sample("outpost"));
    rowcast(&["export", &game, "--to", "xlsx", "-o", &scratch.beside("book")]).done();
    let book = fs::read(scratch.beside("book/tables.xlsx")).unwrap();
    for form in ["xlsx", "ods", "xls"] {
        let folder = Folder::copy_of(&game);
        fs::remove_dir_all(folder.inside("tables")).unwrap();
        let saved = folder
            .with(&format!("tables/a.{form}"), resaved(&scratch, "a.xlsx", &book, form))
            .game();
        assert_eq!(
            (saved.hash(), saved.warnings()),
            (Game::open(&game).unwrap().hash(), &[][..]),
            "{form}"
        );
    }
}
