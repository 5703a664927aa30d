//! Replaces a file so that any failure leaves the old one whole.

use rowcast_tables::Problem;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

const DRAFT: &str = ".rowcast-draft-";
const RANDOM_LETTERS: usize = 12;

pub fn write_file(target: &Path, bytes: &[u8]) -> Result<(), Problem> {
    replace_file(target, |path| fs::write(path, bytes))
}

/// A folder that goes when it is dropped.
pub fn scratch_folder() -> Result<tempfile::TempDir, Problem> {
    tempfile::tempdir().map_err(|it| Problem::io("make a folder in", &std::env::temp_dir(), it))
}

/// Has `write` fill a new file beside `target`, syncs it, and renames it into place. Makes the
/// folder if need be.
pub fn replace_file(
    target: &Path,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> Result<(), Problem> {
    replace_keeping(target, None, write)
}

/// The same. The old file is kept as `previous`, and one is at `target` all the while.
pub fn replace_keeping(
    target: &Path,
    previous: Option<&Path>,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> Result<(), Problem> {
    replace(target, previous, write).map_err(|error| Problem::io("write", target, error))
}

/// Deletes the drafts beside `target` that a process which was killed has left.
pub fn sweep_drafts(target: &Path) {
    /// No write takes so long.
    const STALE: Duration = Duration::from_secs(3600);
    let folder = std::path::absolute(target).ok().and_then(|it| it.parent()?.read_dir().ok());
    for entry in folder.into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let ending = entry.file_name().to_str().and_then(|it| it.strip_prefix(DRAFT)).map(str::len);
        if ending == Some(RANDOM_LETTERS) && age() > Some(STALE) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn replace(
    target: &Path,
    previous: Option<&Path>,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    match fs::metadata(target) {
        Ok(found) if found.is_dir() => return Err(io::Error::other("it is a folder")),
        // A device or a pipe must be written to, not replaced.
        Ok(found) if !found.is_file() => return write(target),
        _ => {}
    }
    let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
    let folder = target.parent().ok_or_else(|| io::Error::other("it names no file"))?;
    fs::create_dir_all(folder)?;

    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let draft =
        builder.prefix(DRAFT).rand_bytes(RANDOM_LETTERS).tempfile_in(folder)?.into_temp_path();
    write(&draft)?;
    File::options().write(true).open(&draft)?.sync_all()?;
    if let Some(previous) = previous.filter(|_| target.is_file()) {
        let twin = builder.make_in(folder, |path| {
            fs::hard_link(&target, path).or_else(|_| fs::copy(&target, path).map(drop))
        })?;
        fs::rename(twin.path(), previous)?;
    }
    fs::rename(&draft, &target)?;

    // SQLite would play a journal left by the old file into the new one.
    for suffix in ["-journal", "-wal", "-shm"] {
        let mut stale = target.clone().into_os_string();
        stale.push(suffix);
        match fs::remove_file(stale) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return Err(error),
            _ => {}
        }
    }
    // Windows cannot open a folder, and needs no such sync.
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("game.pack");
        write_file(&target, b"old").unwrap();
        let failed = replace_file(&target, |path| {
            fs::write(path, b"half").and(Err(io::Error::other("disk full")))
        });
        assert!(failed.unwrap_err().message.contains("disk full"));
        assert_eq!(fs::read(&target).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_stale_journal_goes_with_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.pack-wal"), b"stale").unwrap();
        write_file(&folder.path().join("game.pack"), b"new").unwrap();
        assert!(!folder.path().join("game.pack-wal").exists());
    }
}
