//! A SQLite database, kept with any client, gives rows as sheets do.

use super::{CLEAN, FOES, foes, foes_in};
use crate::fixture::Folder;
use rowcast::Code;
use rusqlite::Connection;

/// The game, and a client that has its database open.
fn with_database(sql: &str) -> (Folder, Connection) {
    let folder = foes_in("#notes.txt", "");
    let client = Connection::open(folder.inside("tables/game.sqlite")).unwrap();
    client.execute_batch(sql).unwrap();
    (folder, client)
}

#[test]
fn typed_columns_and_those_of_a_csv_import_give_the_same_content() {
    let typed = format!(
        "{FOES} INSERT INTO db_foe VALUES ('bat', 7, 0.25, 1, 'Hé'), ('ogre', 1234, 1, 0, NULL);"
    );
    let untyped = "CREATE TABLE db_foe (key TEXT, \"Max Health\" TEXT, speed TEXT,
          flies TEXT, taunt);
        INSERT INTO db_foe VALUES ('bat', '7', '0.25', 'yes', 'Hé'),
          ('ogre', '1234', '', '0', NULL);
        CREATE TABLE \"#ideas\" (a); CREATE VIEW strong AS SELECT 1;";
    for sql in [&typed, untyped] {
        assert_eq!(with_database(sql).0.game().hash(), foes(CLEAN).game().hash(), "{sql}");
    }
}

#[test]
fn an_open_clients_commits_are_read_and_its_unfinished_work_is_not() {
    let insert = |key| format!("INSERT INTO db_foe (key, max_health) VALUES ('{key}', 1);");
    for mode in ["WAL", "DELETE"] {
        let sql = format!(
            "PRAGMA journal_mode = {mode}; {FOES} {} BEGIN; {}",
            insert("bat"),
            insert("rat")
        );
        let (folder, client) = with_database(&sql);
        assert_eq!(folder.query("SELECT key FROM db_foe"), "bat\n", "{mode}");
        client.execute_batch("COMMIT").unwrap();
        assert_eq!(folder.query("SELECT key FROM db_foe"), "bat\nrat\n", "{mode}");
    }
}

#[test]
fn a_fault_names_the_table_and_the_row() {
    let (folder, _) = with_database(
        "CREATE TABLE db_foe (key, max_health); INSERT INTO db_foe VALUES ('a', 1), ('b', 1.5);",
    );
    assert_eq!(
        folder.problems(),
        [r#"wrong-type tables/game.sqlite, table db_foe, row 2 (row "b", column "max_health")"#]
    );
    assert_eq!(with_database("CREATE TABLE db_fo (key);").0.error().code, Code::UnknownTable);
    assert_eq!(with_database("CREATE VIEW db_foe AS SELECT 1;").0.error().code, Code::Workbook);
    assert_eq!(foes_in("a.db", CLEAN).error().code, Code::Workbook);
}
