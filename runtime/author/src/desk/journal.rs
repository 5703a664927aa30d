//! Keeps unsaved work in the user's own folder, so that it outlives a crash. An index names each
//! file's two texts by their hashes, and is replaced only once those are on the disk.

use super::unsaved::{Bytes, Change, Changes};
use crate::folder::{join, read_file};
use rowcast_store::write_file;
use rowcast_tables::{Code, Hash, Problem};
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const INDEX: &str = "index.json";

type Index = BTreeMap<String, [Option<String>; 2]>;

pub struct Journal {
    folder: PathBuf,
    _lock: File,
}

impl Journal {
    /// Only one editor at a time has that of a game.
    pub fn open(journals: &Path, game: &Path) -> Result<Journal, Problem> {
        let real = game.canonicalize().map_err(|it| Problem::io("open", game, it))?;
        let folder =
            journals.join(&Hash::of_bytes(real.as_os_str().as_encoded_bytes()).to_string()[..32]);
        let path = folder.with_extension("lock");
        let lock = fs::create_dir_all(journals).and_then(|()| File::create(&path));
        let lock = lock.map_err(|it| Problem::io("write", &path, it))?;
        match lock.try_lock() {
            Ok(()) => Ok(Journal { folder, _lock: lock }),
            Err(TryLockError::Error(why)) => Err(Problem::io("lock", &path, why)),
            Err(TryLockError::WouldBlock) => {
                Err(Problem::new(Code::Editing, "another editor has this game open")
                    .file(game.display()))
            }
        }
    }

    /// One that is damaged is set aside, and not written over.
    pub fn read(&self) -> Result<Changes, Problem> {
        if !self.folder.join(INDEX).exists() {
            return Ok(Changes::new());
        }
        self.changes().ok_or_else(|| {
            let mut names = (1..).map(|it| self.folder.with_extension(format!("damaged-{it}")));
            let aside =
                names.find(|it| !it.exists()).filter(|it| fs::rename(&self.folder, it).is_ok());
            let problem =
                Problem::new(Code::Editing, "the unsaved work from the last time is damaged");
            problem
                .file(aside.as_ref().unwrap_or(&self.folder).display())
                .help("its texts are in that folder")
        })
    }

    fn changes(&self) -> Option<Changes> {
        let index: Index =
            serde_json::from_slice(&read_file(&self.folder.join(INDEX)).ok()?).ok()?;
        let text = |hash: Option<String>| -> Option<Bytes> {
            let Some(hash) = hash else { return Some(None) };
            let bytes = read_file(&self.folder.join(&hash)).ok()?;
            (Hash::of_bytes(&bytes).to_string() == hash).then(|| Some(bytes.into()))
        };
        let change = |(path, [old, new]): (String, [Option<String>; 2])| {
            Some((join("", &path)?, Change { old: text(old)?, new: text(new)? }))
        };
        index.into_iter().map(change).collect()
    }

    pub fn write(&self, changes: &Changes) -> Result<(), Problem> {
        let keep = |bytes: &Arc<[u8]>| {
            let hash = Hash::of_bytes(bytes).to_string();
            let path = self.folder.join(&hash);
            if path.exists() { Ok(hash) } else { write_file(&path, bytes).map(|()| hash) }
        };
        let mut index = Index::new();
        for (path, Change { old, new }) in changes {
            index.insert(
                path.clone(),
                [old.as_ref().map(keep).transpose()?, new.as_ref().map(keep).transpose()?],
            );
        }
        let path = self.folder.join(INDEX);
        match serde_json::to_vec(&index) {
            Ok(bytes) if !index.is_empty() => write_file(&path, &bytes)?,
            _ if path.exists() => {
                fs::remove_file(&path).map_err(|it| Problem::io("delete", &path, it))?
            }
            _ => {}
        }
        for entry in self.folder.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name();
            if name != INDEX && index.values().flatten().flatten().all(|it| name != **it) {
                fs::remove_file(entry.path()).ok();
            }
        }
        Ok(())
    }
}
