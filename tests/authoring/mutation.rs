//! Damaged source files give problems, and never a panic or a hang.

use super::{CLEAN, FOES, foes_in, office};
use crate::fixture::{Folder, unzipped, zipped};
use fastrand::Rng;
use rowcast::internal;
use rowcast_author::{Builder, ImportSettings, draft_game};
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const SQL: &str = "WITH n (i) AS (VALUES (1), (2)) INSERT OR REPLACE INTO db_foe (key, max_health)
    SELECT 'rat_' || i, i FROM n; /* a */
    UPDATE \"db_foe\" SET speed = 2 WHERE key = 'rat_1'; -- b";
const TOKENS: [&[u8]; 14] = [
    b"\"",
    b"'",
    b"\n",
    b",",
    b";",
    b"(",
    b"\0",
    b"\xff",
    b"-1",
    b"4294967295",
    b"1e999",
    b"<",
    b"/*",
    b"XFD1048576",
];

fn mutated(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        let end = bytes.len().min(at + random.usize(1..20));
        let digit = bytes[at..].iter().position(u8::is_ascii_digit).map(|it| at + it);
        match (random.u8(..8), digit) {
            (0, _) => bytes.truncate(at),
            (1, _) => _ = bytes.drain(at..end),
            (2, _) => _ = bytes.splice(at..at, bytes[at..end].to_vec()),
            (3, _) => _ = bytes.splice(at..at, TOKENS[random.usize(..TOKENS.len())].to_vec()),
            (4 | 5, Some(at)) => _ = bytes.splice(at..=at, TOKENS[random.usize(8..11)].to_vec()),
            _ => bytes[at..end].iter_mut().take(2).for_each(|byte| *byte = random.u8(..)),
        }
    }
    bytes
}

/// A zip's checksums would stop nearly every change, so most are made inside its sheets.
fn mutated_file(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    if !bytes.starts_with(b"PK") || random.u8(..5) == 0 {
        return mutated(bytes, random);
    }
    let mut parts = unzipped(bytes);
    parts.retain(|(name, _)| {
        name.starts_with("xl/") || name == "content.xml" || name.starts_with("_rels")
    });
    let at = random.usize(..parts.len());
    let start = parts[at].1.windows(12).position(|it| it == b"<office:body").unwrap_or(0);
    let body = mutated(&parts[at].1.split_off(start), random);
    parts[at].1.extend(body);
    zipped(&parts)
}

#[test]
fn mutated_sources_are_built_and_imported_or_refused() {
    let doing = Arc::new(Mutex::new((String::new(), Instant::now())));
    let worker = std::thread::spawn({
        let doing = doing.clone();
        move || try_mutations(&doing)
    });
    while !worker.is_finished() {
        let (case, since) = doing.lock().unwrap().clone();
        assert!(since.elapsed() < Duration::from_secs(180), "{case} hangs");
        std::thread::sleep(Duration::from_millis(100));
    }
    assert!(worker.join().is_ok(), "{} panics", doing.lock().unwrap().0);
}

/// `doing` has the case at hand, and when it began.
fn try_mutations(doing: &Mutex<(String, Instant)>) {
    let rounds = crate::fixture::rounds(120);
    let scratch = Folder::empty().with("db_foe.csv", CLEAN).with("a.sql", SQL);
    let database = rusqlite::Connection::open(scratch.inside("a.db")).unwrap();
    database.execute_batch(&format!("PRAGMA page_size = 512; {FOES} {SQL}")).unwrap();
    let mut samples = ["db_foe.csv", "a.sql", "a.db"].map(|name| scratch.inside(name)).to_vec();
    for form in ["xlsx", "ods", "xls"] {
        office::convert(&scratch, &samples[..1], form, &scratch.inside(form));
        samples.push(scratch.inside(&format!("{form}/db_foe.{form}")));
    }
    for sample in samples {
        let (name, bytes) =
            (sample.file_name().unwrap().to_str().unwrap(), fs::read(&sample).unwrap());
        let (folder, path) = (foes_in(name, &bytes), format!("tables/{name}"));
        let (mut builder, mut refused) =
            (Builder::new(internal::engine(), Path::new(&folder.path())), 0);
        assert!(builder.build(&|_| {}).is_ok(), "{name}");
        for seed in 0..rounds {
            folder.write(&path, mutated_file(&bytes, &mut Rng::with_seed(seed)));
            let built = builder.build(&|_| {}).map(drop);
            refused += u64::from(built.is_err());
            if seed % 4 == 0 {
                let files = [folder.inside(&path)];
                _ = draft_game(&internal::engine(), &files, ImportSettings::default(), &|_| {});
            }
            *doing.lock().unwrap() = (format!("{name}, seed {}", seed + 1), Instant::now());
        }
        assert!((1..rounds).contains(&refused), "{name}: {refused} were refused");
    }
}
