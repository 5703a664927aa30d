//! Remembers what each file was made into, and reads it again only if it may have changed.

use crate::Folder;
use crate::memo::Print;
use rowcast_tables::Problem;
use std::collections::HashMap;
use std::fs::Metadata;
use std::time::{Duration, SystemTime};

/// Some file systems keep times no finer than this, so a file that is younger may yet change
/// without its stamp changing.
const COARSEST_TIME: Duration = Duration::from_secs(2);

struct Known<T> {
    /// None if it cannot be trusted.
    stamp: Option<Print>,
    bytes: Print,
    made: T,
    is_used: bool,
}

pub struct Files<T>(HashMap<String, Known<T>>);

impl<T> Default for Files<T> {
    fn default() -> Self {
        Files(HashMap::new())
    }
}

pub fn stamp(file: &Metadata) -> Option<Print> {
    let modified = file.modified().ok()?;
    // A copy may keep the time of its original, but cannot choose these.
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        (file.ino(), file.ctime(), file.ctime_nsec())
    };
    #[cfg(not(unix))]
    let identity = file.created().ok();
    let age = SystemTime::now().duration_since(modified).unwrap_or_else(|ahead| ahead.duration());
    (age > COARSEST_TIME).then(|| Print::of((file.len(), modified, identity)))
}

impl<T> Files<T> {
    /// What `make` gives for the file's bytes. It is also told what it gave for the ones before.
    pub fn get(
        &mut self,
        folder: &Folder,
        path: &str,
        make: impl FnOnce(Vec<u8>, Option<T>) -> T,
    ) -> Result<&T, Problem> {
        let stamp = folder.stamp(path)?;
        let known = match self.0.remove(path) {
            Some(known) if stamp.is_some() && known.stamp == stamp => known,
            known => {
                let read = folder.read(path)?;
                let bytes = Print::of(&read);
                let made = match known {
                    Some(known) if known.bytes == bytes => known.made,
                    known => make(read, known.map(|it| it.made)),
                };
                Known { stamp, bytes, made, is_used: true }
            }
        };
        Ok(&self.0.entry(path.into()).or_insert(Known { is_used: true, ..known }).made)
    }

    pub fn has_read(&self, path: &str, bytes: &[u8]) -> bool {
        self.0.get(path).is_some_and(|it| it.bytes == Print::of(bytes))
    }

    pub fn forget(&mut self, path: &str) {
        self.0.remove(path);
    }

    /// Ends a build, and forgets the files that it did not use.
    pub fn sweep(&mut self) {
        self.0.retain(|_, known| std::mem::take(&mut known.is_used));
    }
}
