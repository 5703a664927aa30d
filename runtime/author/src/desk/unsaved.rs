//! The files whose texts differ from those on the disk, and their saving.

use super::merge::Reader;
use crate::Folder;
use rowcast_tables::{Code, Problem};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file's; none if there is no such file.
pub type Bytes = Option<Arc<[u8]>>;

#[derive(Clone, PartialEq)]
pub struct Change {
    pub old: Bytes,
    pub new: Bytes,
}

/// By path from the game's folder.
pub type Changes = BTreeMap<String, Change>;

/// A file that has been changed outside in ways that the unsaved edits do not fit.
#[derive(Clone)]
pub struct Clash {
    pub path: String,
    pub cells: Vec<String>,
}

#[derive(Clone)]
pub struct Unsaved {
    root: PathBuf,
    /// Each from what the disk held.
    pub files: Changes,
    pub clashes: Vec<Clash>,
}

impl Unsaved {
    pub fn new(root: &Path) -> Unsaved {
        Unsaved { root: root.into(), files: Changes::new(), clashes: Vec::new() }
    }

    pub fn texts(&self) -> BTreeMap<String, Bytes> {
        self.files.iter().map(|(path, it)| (path.clone(), it.new.clone())).collect()
    }

    fn on_disk(&self, path: &str) -> Result<Bytes, Problem> {
        let folder = Folder::open(&self.root)?;
        folder.has(path).then(|| folder.read(path).map(Into::into)).transpose()
    }

    pub fn get(&self, path: &str) -> Result<Bytes, Problem> {
        self.files.get(path).map_or_else(|| self.on_disk(path), |it| Ok(it.new.clone()))
    }

    /// `change` leads from what [`Unsaved::get`] gave.
    pub fn put(&mut self, path: &str, Change { old, new }: Change) {
        let old = self.files.remove(path).map_or(old, |it| it.old);
        self.files.extend((old != new).then(|| (path.into(), Change { old, new })));
    }

    /// Gives the paths of the files to whose new texts it has carried the edits.
    pub fn follow_disk(&mut self, reader: &Reader) -> Vec<String> {
        let mut merged = Vec::new();
        self.clashes.clear();
        for (path, Change { old, new }) in self.files.clone() {
            // One that cannot be read now cannot be saved either.
            let Some(disk) = self.on_disk(&path).ok().filter(|it| *it != old) else { continue };
            let result = reader.merge(&path, [&old, &new, &disk], true);
            if result.clashes.is_empty() {
                self.files.remove(&path);
                self.put(&path, Change { old: disk, new: result.bytes });
                merged.push(path);
            } else {
                self.clashes.push(Clash { path, cells: result.clashes });
            }
        }
        merged
    }

    /// Gives the change from the choice that was not made to the one that was.
    pub fn resolve(
        &mut self,
        path: &str,
        keeps_mine: bool,
        reader: &Reader,
    ) -> Result<Change, Problem> {
        let disk = self.on_disk(path)?;
        let Change { old, new } =
            self.files.remove(path).unwrap_or(Change { old: disk.clone(), new: disk.clone() });
        let [old, new] =
            [!keeps_mine, keeps_mine].map(|it| reader.merge(path, [&old, &new, &disk], it).bytes);
        self.put(path, Change { old: disk, new: new.clone() });
        self.clashes.retain(|it| it.path != path);
        Ok(Change { old, new })
    }

    /// It writes none unless all are as they were when they were last read.
    pub fn save(&mut self) -> Result<Vec<String>, Problem> {
        for (path, change) in &self.files {
            if self.on_disk(path)? != change.old {
                let problem = Problem::new(
                    Code::Editing,
                    "nothing is saved, as this file has been changed outside",
                );
                return Err(problem.file(path).help("choose whose changes to keep"));
            }
            if fs::metadata(self.root.join(path)).is_ok_and(|it| it.permissions().readonly()) {
                return Err(Problem::io(
                    "write",
                    Path::new(path),
                    "it is read-only, so nothing is saved",
                ));
            }
        }
        let paths = Vec::from_iter(self.files.keys().cloned());
        for path in &paths {
            let file = self.root.join(path);
            let permissions = fs::metadata(&file).map(|it| it.permissions());
            match &self.files[path].new {
                Some(bytes) => rowcast_store::replace_file(&file, |draft| {
                    fs::write(draft, bytes)?;
                    permissions.map_or(Ok(()), |it| fs::set_permissions(draft, it))
                })?,
                None => fs::remove_file(&file).map_err(|it| Problem::io("delete", &file, it))?,
            }
            self.files.remove(path);
        }
        Ok(paths)
    }
}
