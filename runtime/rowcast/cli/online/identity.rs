//! The secret by which a server knows a player again. The user has one, and each game and name
//! derives another from it.

use crate::output::tell;
use rowcast::internal::user_root;
use rowcast::{Code, Problem};
use rowcast_cluster::Key;
use rowcast_online::Identity;
use rowcast_tables::Hash;
use std::fs::{File, TryLockError};
use std::path::Path;

/// Clients that run at once under one name are different players: each takes the first turn whose
/// file it can lock, and holds that until it ends.
pub fn identity(game: &str, name: Option<&str>) -> Result<(Identity, Option<File>), Problem> {
    let who =
        Hash::of_bytes(format!("{game}\n{}", name.unwrap_or_default()).as_bytes()).to_string();
    let folder = user_root(dirs::data_dir()).map(|it| it.join(".online"));
    let folder = folder.ok_or_else(|| Problem::new(Code::Io, "the user has no folder for data"));
    match folder.and_then(|it| Ok((secret(&it)?, turn(&it, &who[..16])?))) {
        Ok((secret, (turn, lock))) => {
            let seed = secret.derive(&format!("rowcast 2026 online player {who} {turn}"));
            Ok((Identity::new(&seed)?, Some(lock)))
        }
        Err(problem) => {
            tell(&[problem.warning().help("until that is mended, each run joins as a new player")]);
            Ok((Identity::new(&Key::random()?.derive("rowcast 2026 online player"))?, None))
        }
    }
}

fn secret(folder: &Path) -> Result<Key, Problem> {
    let path = folder.join("player.key");
    match (!path.exists()).then(|| Key::random()?.write(&path, false)) {
        // Another client may have written it first.
        Some(Err(problem)) if !path.exists() => Err(problem),
        _ => Key::read(&path),
    }
}

fn turn(folder: &Path, who: &str) -> Result<(u32, File), Problem> {
    let mut turn = 0;
    loop {
        turn += 1;
        let path = folder.join(format!("{who}-{turn}.lock"));
        let file = File::create(&path).map_err(|it| Problem::io("write", &path, it))?;
        match file.try_lock() {
            Ok(()) => return Ok((turn, file)),
            Err(TryLockError::WouldBlock) => {}
            Err(TryLockError::Error(why)) => return Err(Problem::io("lock", &path, why)),
        }
    }
}
