//! Random tables, exported in each form, build the same tables.

use crate::fixture::Folder;
use fastrand::Rng;
use rowcast::{Cell, internal};
use rowcast_author::Format;
use rowcast_store::sql_literal;
use rusqlite::types::ValueRef;
use std::collections::BTreeSet;
use std::path::Path;

const SEEDS: u64 = 40;
/// What sheets, spreadsheets or SQL would each take for something else.
const PIECES: [&str; 41] = [
    "a",
    "Ünï",
    "漢",
    "🙂",
    " ",
    "  ",
    "\t",
    "\n",
    "\r",
    "\r\n",
    ",",
    ";",
    "|",
    "\"",
    "'",
    "=",
    "+",
    "-",
    "@",
    "#",
    "#REF!",
    "# ",
    "005",
    "1,234",
    "1.5",
    "1e5",
    "TRUE",
    "null",
    "NONE",
    "2026-10-27",
    "\\",
    "<r>",
    "&amp;",
    "_x000D_",
    "\u{1}",
    "\u{0}",
    "\u{feff}",
    "\u{a0}",
    "sep=",
    "--",
    "key",
];

/// A column's declaration and mark, and a maker of its values as SQL.
type Kind = (&'static str, &'static str, fn(&mut Rng) -> String);

const KINDS: [Kind; 12] = [
    ("TEXT", "", text),
    ("TEXT DEFAULT 'x'", "", text),
    ("TEXT", "@empty none", text),
    ("INTEGER DEFAULT 3", "", integer),
    ("REAL", "", real),
    ("BLOB", "", |it| format!("x'{}'", "0e".repeat(it.usize(..3)))),
    ("INTEGER", "@flag", |it| it.u8(..2).to_string()),
    ("TEXT", "@colour", |it| format!("'#{:06x}'", it.u32(..1 << 24))),
    ("TEXT", "@date", |it| {
        format!("'2026-01-{:02}{}'", it.u8(1..29), pick(it, &["", " 08:30:00"]))
    }),
    ("TEXT", "@list \"|\"", |it| pick(it, &["'a,b'", "'=a'", "'1,234'", "'a b'"]).into()),
    ("TEXT CHECK (COLUMN IN ('a', 'A', '1', '-'))", "", |it| {
        pick(it, &["'a'", "'A'", "'1'", "'-'"]).into()
    }),
    ("INTEGER REFERENCES db_parent", "", |it| it.u8(1..3).to_string()),
];

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

fn text(random: &mut Rng) -> String {
    sql_literal(Cell::Text(
        &(0..random.usize(..4)).map(|_| pick(random, &PIECES)).collect::<String>(),
    ))
}

fn integer(random: &mut Rng) -> String {
    (random.i64(..) >> pick(random, &[0, 10, 14, 20, 50, 62])).to_string()
}

fn real(random: &mut Rng) -> String {
    let any = Some(f64::from_bits(random.u64(..))).filter(|it| it.is_finite()).unwrap_or(0.0);
    let choices = [any, random.f64(), f64::from(random.i16(..)) / 1000.0, 1e15, 3.0];
    sql_literal(Cell::Real(pick(random, &choices)))
}

/// A table's declaration, and the statements that fill it.
fn table(name: &str, random: &mut Rng) -> [String; 2] {
    let key: Option<Kind> = pick(random, &[None, Some(KINDS[0]), Some(("INTEGER", "", integer))]);
    let columns: Vec<_> =
        (0..random.usize(1..6)).map(|_| (pick(random, &KINDS), random.bool())).collect();
    let mut lines: Vec<_> = key.iter().map(|(ty, ..)| format!("key {ty} PRIMARY KEY\n")).collect();
    for (at, ((ty, mark, _), nullable)) in columns.iter().enumerate() {
        let name = format!("\"{}{at}\"", pick(random, &["c", "order ", "Größe", "a,b;"]));
        lines.push(format!(
            "{name} {} {} -- {mark}\n",
            ty.replace("COLUMN", &name),
            if *nullable { "" } else { "NOT NULL" }
        ));
    }
    let keys: BTreeSet<_> = (0..random.usize(..12))
        .map(|row| key.map_or(row.to_string(), |(.., make)| make(random)))
        .collect();
    let row = |own: &String| {
        let cells = columns.iter().map(|&((_, mark, make), nullable)| match make(random) {
            _ if nullable && random.u8(..4) == 0 => "NULL".into(),
            word if mark.contains("empty") && word.to_lowercase().contains("none") => {
                "'some'".into()
            }
            value => value,
        });
        let cells: Vec<_> = key.map(|_| own.clone()).into_iter().chain(cells).collect();
        format!("INSERT INTO {name} VALUES ({});\n", cells.join(", "))
    };
    let mark = if key.is_none() { "@keyless" } else { "" };
    [
        format!("\n-- {mark}\nCREATE TABLE {name} (\n{});\n", lines.join(",")),
        keys.iter().map(row).collect(),
    ]
}

/// Otherwise a value that was changed on its way in would come back the same, and wrong.
fn assert_as_sqlite_has_them(game: &rowcast::Game, schema: &str, sql: &str, tables: &[&str]) {
    let db = rusqlite::Connection::open_in_memory().unwrap();
    db.execute_batch(&format!("{schema}{sql}")).unwrap();
    for &name in tables {
        let mut select = db.prepare(&format!("SELECT * FROM {name}")).unwrap();
        let columns: Vec<_> = select.column_names().map(String::from).collect();
        let plain = |row: &rusqlite::Row<'_>| {
            let cell = |at| match row.get_ref(at).unwrap() {
                ValueRef::Null => Cell::Null,
                ValueRef::Integer(integer) => Cell::Integer(integer),
                ValueRef::Real(real) => Cell::Real(real + 0.0),
                ValueRef::Text(text) => Cell::Text(str::from_utf8(text).unwrap()),
                ValueRef::Blob(bytes) => Cell::Blob(bytes),
            };
            Ok((0..columns.len()).map(|at| sql_literal(cell(at))).collect::<Vec<_>>())
        };
        let expected: BTreeSet<_> =
            select.query_map([], plain).unwrap().map(Result::unwrap).collect();
        let rows = game.table(name).unwrap().rows();
        let found =
            rows.map(|row| columns.iter().map(|it| sql_literal(row.get(it).unwrap())).collect());
        assert_eq!(found.collect::<BTreeSet<Vec<_>>>(), expected, "{name}\n{schema}{sql}");
    }
}

#[test]
fn random_tables_come_back_the_same_from_each_form() {
    let (mut rows, mut in_sql) = (0, 0);
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let names = ["db_a", "init_b", "db_a_name_that_is_too_long_for_a_sheet"];
        let (mut schema, mut sql) = (
            String::from("CREATE TABLE db_parent (id INTEGER PRIMARY KEY);"),
            String::from("INSERT INTO db_parent VALUES (1), (2);\n"),
        );
        for [declaration, statements] in names.map(|name| table(name, random)) {
            (schema, sql) = (schema + &declaration, sql + &statements);
        }
        let source = Folder::empty().schema(&schema).with("tables/all.sql", &sql);
        let opened = internal::open(Path::new(&source.path()), &|_| {})
            .unwrap_or_else(|it| panic!("seed {seed}: {it}\n{schema}{sql}"));
        assert_as_sqlite_has_them(&opened.game, &schema, &sql, &names);
        let (hash, tables) = (opened.game.hash(), opened.into_tables().unwrap());
        for format in [Format::Csv, Format::Xlsx, Format::Sql] {
            let exported = tables.export(&internal::engine(), format).unwrap();
            let copy =
                exported.files.iter().fold(Folder::empty().schema(&schema), |it, (name, bytes)| {
                    it.with(&format!("tables/{name}"), bytes)
                });
            let built =
                rowcast::Game::open(copy.path()).map(|it| it.hash()).map_err(|it| it.to_string());
            assert_eq!(built, Ok(hash.clone()), "seed {seed}, {format:?}\n{schema}{sql}");
            (rows, in_sql) = (rows + sql.matches("INSERT").count(), in_sql + exported.rows_in_sql);
        }
    }
    assert!(in_sql > 0 && in_sql * 3 < rows, "{in_sql} of {rows} rows missed their sheets");
}
