//! The time and the memory that building a pack from CSV takes.

use crate::games::{self, Games, Sample};
use crate::growth::LINEAR;
use crate::peak;
use crate::race::{Outcome, race, timed};
use crate::{Result, SIZES};
use std::path::Path;
use std::process::Command;

/// Each sample with its schema for the shell, and its tables.
const CASES: [(Sample, &str, [&str; 2]); 2] = [
    (Sample::Items, games::ITEM_SCHEMA, ["db_ware_kind", "db_ware"]),
    (Sample::Scenery, include_str!("scenery.sql"), ["media_model", "init_scenery"]),
];

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    for (sample, schema, tables) in CASES {
        let [few, many] = SIZES.map(|rows| games.folder(sample, rows));
        let (few, many, name) = (few?, many?, sample.name());
        let build = |folder: &Path| {
            let pack = folder.join("built.pack");
            std::fs::remove_file(&pack).ok();
            timed(|| games::build(folder, &pack))
        };
        let [ours, theirs] =
            race(5, |_| build(&many), |_| import(&many, schema, tables))?.map(|it| it * 1e3);
        let baseline = "the sqlite3 shell's .import and foreign_key_check";
        outcomes.push(Outcome {
            name: format!("build/{name}/{}", SIZES[1]),
            baseline,
            ours,
            theirs,
            unit: "ms",
            target: 1.5,
        });

        let per_row = |[many, few]: [f64; 2]| [many / SIZES[1] as f64, few / SIZES[0] as f64];
        let baseline = "a row among 100,000";
        let [ours, theirs] =
            per_row(race(5, |_| build(&many), |_| build(&few))?).map(|it| it * 1e9);
        outcomes.push(Outcome {
            name: format!("build/{name}/row-time"),
            baseline,
            ours,
            theirs,
            unit: "ns",
            target: LINEAR,
        });
        if cfg!(target_os = "linux") {
            let [ours, theirs] = per_row([peak::of(&many)?[0], peak::of(&few)?[0]]);
            outcomes.push(Outcome {
                name: format!("build/{name}/row-memory"),
                baseline,
                ours,
                theirs,
                unit: "B",
                target: LINEAR,
            });
        }
    }
    Ok(outcomes)
}

/// The seconds that the shell takes to fill a new database file from the same sheets.
fn import(folder: &Path, schema: &str, tables: [&str; 2]) -> Result<f64> {
    std::fs::remove_file(folder.join("shell.db")).ok();
    let mut shell = Command::new("sqlite3");
    shell.current_dir(folder).args(["-bail", "shell.db", schema]);
    shell.args(tables.map(|table| format!(".import --csv --skip 1 tables/{table}.csv {table}")));
    shell.arg("PRAGMA foreign_key_check");
    timed(|| {
        let output = shell.output().map_err(|error| format!("cannot run sqlite3: {error}"))?;
        let complaint = [output.stdout, output.stderr].concat();
        match output.status.success() && complaint.is_empty() {
            true => Ok(()),
            false => Err(String::from_utf8_lossy(&complaint).into()),
        }
    })
}
