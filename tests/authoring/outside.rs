//! Real tables that other people made.

use super::office;
use crate::fixture::{Folder, data, files, rowcast};
use rowcast::{Cell, Code, Game, internal};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

#[test]
fn the_pokedex_builds_gives_its_known_answers_and_has_no_level() {
    let Some(folder) = data("pokedex") else { return };
    let (folder, scratch) = (folder.to_str().unwrap(), Folder::empty());
    let pack = scratch.beside("pokedex.pack");
    rowcast(&["build", folder, "-o", &pack]).done();
    let sum = "SELECT sum(base_stat) AS sum FROM db_pokemon_stats";
    let types = "SELECT identifier, count(*) AS n FROM db_pokemon_types \
                 JOIN db_types ON id = type_id GROUP BY id ORDER BY n DESC LIMIT 3";
    for game in [folder, &pack] {
        assert_eq!(rowcast(&["query", game, sum, "--json"]).json(), json!([{ "sum": 610_867 }]));
        assert_eq!(
            rowcast(&["query", game, types]).done(),
            "identifier,n\nwater,192\nnormal,160\ngrass,156\n"
        );
        rowcast(&["run", game]).fails_with(&["Pokedex has no level"]);
    }
    let game = Game::open(&pack).unwrap();
    let content = internal::content(&game);
    let own = content.catalogue().fixed().filter(|(_, table)| !table.is_engines());
    assert_eq!(own.map(|(table, _)| content.row_count(table)).sum::<usize>(), 32_881);
}

#[test]
fn the_csv_edge_cases_read_as_their_json_says() {
    let Some(folder) = data("csv-spectrum") else { return };
    for sheet in files(&folder.join("csvs"), &["csv"]) {
        let answer = folder.join("json").join(sheet.with_extension("json").file_name().unwrap());
        let answer: Vec<serde_json::Map<String, Value>> =
            serde_json::from_slice(&fs::read(answer).unwrap()).unwrap();
        let columns: Vec<_> =
            answer[0].keys().map(|name| format!("\"{name}\" TEXT DEFAULT ''")).collect();
        let key = answer[0].keys().next().unwrap();
        let schema =
            format!("CREATE TABLE db_a ({}, PRIMARY KEY (\"{key}\"));", columns.join(", "));
        let game = Folder::empty().schema(&schema).table("db_a", fs::read(&sheet).unwrap()).game();
        let table = game.table("db_a").unwrap();
        assert_eq!(table.len(), answer.len());
        for expected in &answer {
            let text = |column: &str| expected[column].as_str().unwrap().replace("\r\n", "\n");
            let row = table.find(&[Cell::Text(&text(key))]).unwrap();
            for column in expected.keys() {
                assert_eq!(row.get(column).unwrap(), Cell::Text(&text(column)), "{sheet:?}");
            }
        }
    }
}

#[test]
fn three_encodings_give_the_same_name() {
    let Some(folder) = data("encodings") else { return };
    for sheet in files(&folder, &["csv"]) {
        let game = Folder::empty()
            .with("game.toml", "id = 'a'\ntitle = 'A'\nversion = '1'\n[import]\nencoding = 'gbk'")
            .schema("CREATE TABLE db_a (id INTEGER PRIMARY KEY, name TEXT);")
            .table("db_a", fs::read(&sheet).unwrap())
            .game();
        let first = game.table("db_a").unwrap().rows().next().unwrap();
        assert_eq!(first.get("name").unwrap(), Cell::Text("测试编码"), "{sheet:?}");
    }
}

#[test]
fn the_pokedex_as_libreoffice_saves_it_builds_the_same_tables() {
    let Some(source) = data("pokedex") else { return };
    let (clean, sheets) =
        (Game::open(&source).unwrap().hash(), files(&source.join("tables"), &["csv"]));
    let scratch = Folder::empty();
    let emptied = || {
        let folder = Folder::copy_of(&source);
        fs::remove_dir_all(folder.inside("tables")).unwrap();
        folder
    };
    for form in ["xlsx", "ods", "xls"] {
        let folder = emptied();
        office::convert(&scratch, &sheets, form, &folder.inside("tables"));
        assert_eq!(folder.game().hash(), clean, "{form}");
        if form == "ods" {
            let german = emptied();
            office::convert(
                &scratch,
                &files(&folder.inside("tables"), &["ods"]),
                office::GERMAN_CSV,
                &german.inside("tables"),
            );
            assert!(
                fs::read_to_string(german.inside("tables/db_types.csv"))
                    .unwrap()
                    .starts_with("id;identifier;")
            );
            assert_eq!(german.game().hash(), clean);
        }
    }
}

/// Each reference of a game's own fixed tables, and each key.
fn relations(game: &Game) -> BTreeSet<String> {
    let catalogue = internal::content(game).catalogue();
    let own = catalogue.fixed().filter(|(_, table)| !table.is_engines());
    let of_table = own.flat_map(|(_, table)| {
        let references = table
            .references
            .iter()
            .map(|it| format!("{:?} to {}", it.columns, catalogue[it.target].name));
        references
            .chain([format!("key {:?}", table.key())])
            .map(|it| format!("{} {it}", table.name))
    });
    of_table.collect()
}

#[test]
fn importing_the_bare_pokedex_finds_its_keys_and_references() {
    let Some(source) = data("pokedex") else { return };
    let scratch = Folder::empty();
    for sheet in files(&source.join("tables"), &["csv"]) {
        let name = sheet.file_name().unwrap().to_str().unwrap();
        scratch.write(&format!("bare/{}", &name["db_".len()..]), fs::read(&sheet).unwrap());
    }
    let drafted = scratch.beside("drafted");
    rowcast(&["import", scratch.inside("bare").to_str().unwrap(), "-o", &drafted]).done();
    assert_eq!(relations(&Game::open(&drafted).unwrap()), relations(&Game::open(&source).unwrap()));
    let sum = rowcast(&["query", &drafted, "SELECT sum(base_stat) AS sum FROM db_pokemon_stats"]);
    assert_eq!(sum.done(), "sum\n610867\n");
}

/// A game whose one table, of these columns, is filled by a real workbook.
fn filled_by(book: &Path, sheet: &str, columns: &str) -> Folder {
    let name = format!("tables/book.{}", book.extension().unwrap().display());
    let schema = format!("-- @keyless @from \"{sheet}\"\nCREATE TABLE db_a ({columns});");
    Folder::empty().schema(&schema).with(&name, fs::read(book).unwrap())
}

#[test]
fn real_workbooks_are_read_as_a_spreadsheet_shows_them() {
    let Some(folder) = data("workbooks") else { return };
    let temperatures = "celsius,22.2222,1\nfahrenheit,72,2\n";
    for (book, sheet, columns, rows) in [
        ("temperature.xlsx", "Sheet1", "label TEXT, value REAL", temperatures),
        ("temperature-in-middle.xlsx", "Sheet1", "label TEXT, value REAL", temperatures),
        (
            "header-row.xlsx",
            "Sheet1",
            "columns TEXT, column_a INT, column_b INT, column_c INT",
            "put data here,1,2,3,1\n",
        ),
        // These have one cell, which can be a header only if it is read exactly.
        ("rph.xlsx", "Sheet1", "課きく毛こ TEXT", ""),
        ("has_x000D_.xlsx", "Sheet1", "abc_def TEXT", ""),
        ("with-annotation.ods", "table1", "\"cell a.1\" TEXT", ""),
    ] {
        let found = filled_by(&folder.join(book), sheet, columns).query("SELECT * FROM db_a");
        assert_eq!(found, rows, "{book}");
    }
    let (scratch, repeated) = (Folder::empty(), folder.join("number_rows_repeated.ods"));
    rowcast(&["import", repeated.to_str().unwrap(), "-o", &scratch.path(), "--force"]).done();
    assert_eq!(scratch.query("SELECT a, b, count(*) FROM db_sheet3"), "C,D,4\n");
}

#[test]
fn real_workbooks_that_are_no_tables_are_refused_for_the_right_reason() {
    let Some(folder) = data("workbooks") else { return };
    for (book, sheet, columns, code) in [
        ("merge_cells.xlsx", "Sheet1", "row_merge TEXT, not_merged TEXT", Code::Merged),
        ("merged_cells.ods", "Sheet1", "a TEXT, b TEXT, c TEXT", Code::Merged),
        ("errors.xlsx", "Feuil1", "value TEXT", Code::Formula),
        ("date.xlsx", "Sheet1", "day DATE, number INT", Code::Sheet),
        ("date.ods", "Sheet1", "day DATE, number INT", Code::Sheet),
        ("any_sheets.xlsx", "Visible", "a INT, b INT", Code::Sheet),
    ] {
        assert_eq!(filled_by(&folder.join(book), sheet, columns).error().code, code, "{book}");
    }
}
