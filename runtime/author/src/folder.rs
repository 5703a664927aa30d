//! Reads the files of one folder, and nothing outside it.

use crate::desk::Bytes;
use crate::limits::MOST_FILE_BYTES;
use crate::memo::Print;
use rowcast_tables::{Code, Problem, nearest};
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use walkdir::WalkDir;

/// What a game or a mod is built from, at the top of its folder.
pub const SOURCES: [&str; 7] =
    ["game.toml", "mod.toml", "tables", "schema", "media", "scripts", "migrations"];

/// A file of a folder that is on no disk.
#[derive(Clone)]
pub enum Held {
    /// With their hash.
    Bytes(String, Arc<[u8]>),
    /// The file of the same path in that folder.
    In(Rc<Folder>),
}

/// Paths within it are relative, with `/` between their parts.
#[derive(Default)]
pub struct Folder {
    root: PathBuf,
    name: String,
    /// What the paths that it lists start with, so that messages tell a mod's files from the
    /// game's.
    prefix: String,
    /// Its files, if it is on no disk.
    held: Option<BTreeMap<String, Held>>,
    /// What an editor has in place of the disk's files, by path.
    unsaved: BTreeMap<String, Bytes>,
    /// The sorted names in each subfolder that has been looked into.
    listed: RefCell<HashMap<PathBuf, Rc<[String]>>>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Folder, Problem> {
        let root = fs::canonicalize(path).map_err(|error| Problem::io("open", path, error))?;
        Ok(Folder { root, name: path.display().to_string(), ..Folder::default() })
    }

    pub(crate) fn of_mod(path: &Path, name: &str) -> Result<Folder, Problem> {
        Ok(Folder { prefix: format!("{name}/"), ..Folder::open(path)? })
    }

    /// It can be read, and not listed.
    pub(crate) fn holding(name: &str, files: BTreeMap<String, Held>) -> Folder {
        Folder { name: name.into(), held: Some(files), ..Folder::default() }
    }

    pub(crate) fn with_unsaved(self, unsaved: BTreeMap<String, Bytes>) -> Folder {
        Folder { unsaved, ..self }
    }

    /// A path as messages give it.
    pub(crate) fn labelled(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }

    /// A path that it has listed, as the game knows it.
    pub(crate) fn bare<'a>(&self, path: &'a str) -> &'a str {
        path.strip_prefix(&self.prefix).unwrap_or(path)
    }

    fn held(&self, path: &str) -> Option<&Held> {
        self.held.as_ref()?.get(path)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.root.join(self.bare(path)).symlink_metadata().is_ok()
    }

    /// It stays the same only while the file does. None if nothing tells that.
    pub(crate) fn stamp(&self, path: &str) -> Result<Option<Print>, Problem> {
        match self.held(path) {
            _ if self.unsaved.contains_key(path) => Ok(None),
            Some(Held::Bytes(hash, _)) => Ok(Some(Print::of(hash))),
            Some(Held::In(folder)) => folder.stamp(&folder.labelled(path)),
            None => fs::metadata(self.root.join(self.bare(path)))
                .map(|it| crate::files::stamp(&it))
                .map_err(|error| Problem::io("read", Path::new(path), error)),
        }
    }

    pub(crate) fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        if let Some(Some(bytes)) = self.unsaved.get(path) {
            return Ok(bytes.to_vec());
        }
        match self.held(path) {
            Some(Held::Bytes(_, bytes)) => return Ok(bytes.to_vec()),
            Some(Held::In(folder)) => return folder.read(&folder.labelled(path)),
            None if self.held.is_some() => {
                return Err(Problem::io("read", Path::new(path), "it is not a file"));
            }
            None => {}
        }
        let real = fs::canonicalize(self.root.join(self.bare(path)))
            .map_err(|error| Problem::io("read", Path::new(path), error))?;
        if !real.starts_with(&self.root) {
            return Err(Problem::new(
                Code::Io,
                format!("the path is a link that leads out of {}", self.name),
            )
            .file(path)
            .help("copy the file in"));
        }
        read_file(&real).map_err(|problem| problem.file(path))
    }

    /// Every file under `top` in path order, less hidden files, notes (`#`) and what office
    /// programs leave about.
    pub(crate) fn list(&self, top: &str) -> Result<Vec<String>, Problem> {
        let mut paths = self.on_disk(top)?;
        paths.retain(|it| !self.unsaved.contains_key(it));
        let unsaved =
            self.unsaved.iter().filter(|it| it.1.is_some() && Path::new(it.0).starts_with(top));
        paths.extend(unsaved.map(|it| it.0.clone()));
        paths.sort();
        Ok(paths)
    }

    fn on_disk(&self, top: &str) -> Result<Vec<String>, Problem> {
        if !self.has(top) {
            return self.spelling(top).map_or(Ok(Vec::new()), |found| {
                Err(Problem::new(
                    Code::Io,
                    format!("the folder must be called {top}, in lower case"),
                )
                .file(self.labelled(&found)))
            });
        }
        let walk = WalkDir::new(self.root.join(top)).follow_links(true).into_iter();
        let mut paths = Vec::new();
        for entry in walk
            .filter_entry(|it| it.depth() == 0 || !is_skipped(&it.file_name().to_string_lossy()))
        {
            let entry = entry.map_err(|error| Problem::io("list", Path::new(top), error))?;
            if let (false, Ok(inside)) =
                (entry.file_type().is_dir(), entry.path().strip_prefix(&self.root))
            {
                let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
                paths.push(self.labelled(&parts.join("/")));
            }
        }
        Ok(paths)
    }

    pub(crate) fn names_in(&self, folder: &Path) -> Rc<[String]> {
        let list = || {
            let names: Vec<_> = match &self.held {
                Some(held) => (held.keys())
                    .filter_map(|it| Path::new(it).strip_prefix(folder).ok()?.iter().next())
                    .map(Into::into)
                    .collect(),
                None => (fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten())
                    .map(|entry| entry.file_name())
                    .collect(),
            };
            let mut names: Vec<_> =
                names.iter().map(|it| it.to_string_lossy().into_owned()).collect();
            names.sort();
            names.dedup();
            names.into()
        };
        self.listed.borrow_mut().entry(folder.into()).or_insert_with(list).clone()
    }

    pub(crate) fn has_exactly(&self, path: &str) -> bool {
        self.respell(path, |_, _| None).is_some()
    }

    /// The path as the disk spells it, if it exists in any letter case.
    pub(crate) fn spelling(&self, path: &str) -> Option<String> {
        self.respell(path, |part, names| {
            names.iter().find(|name| name.to_lowercase() == part.to_lowercase()).cloned()
        })
    }

    /// An existing path of the same kind that `path` may be a slip for.
    pub(crate) fn likeness(&self, path: &str) -> Option<String> {
        self.respell(path, |part, names| {
            let names = names.iter().map(String::as_str);
            let mut longer =
                names.clone().filter(|it| Path::new(it).file_stem() == Some(part.as_ref()));
            nearest(part, names).or(longer.next()).map(String::from)
        })
        .filter(|found| {
            Path::new(path).extension().is_none_or(|it| Path::new(found).extension() == Some(it))
        })
    }

    fn respell(
        &self,
        path: &str,
        choose: impl Fn(&str, &[String]) -> Option<String>,
    ) -> Option<String> {
        let mut parts: Vec<String> = Vec::new();
        for part in path.split('/') {
            let names = self.names_in(&parts.iter().collect::<PathBuf>());
            parts.push(if names.binary_search_by(|name| name.as_str().cmp(part)).is_ok() {
                part.into()
            } else {
                choose(part, &names)?
            });
        }
        Some(parts.join("/"))
    }
}

/// Whether a file or folder of this name is hidden, a note, or an office program's litter.
pub(crate) fn is_skipped(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.ends_with('~') || name == "__MACOSX"
}

/// What follows the last dot of a file's name, in lower case.
pub(crate) fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The bytes of an ordinary file of a sane size.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Problem> {
    let failed = |error| Problem::io("read", path, error);
    match fs::metadata(path).map_err(failed)? {
        found if !found.is_file() => Err(Problem::io("read", path, "it is not a file")),
        found if found.len() > MOST_FILE_BYTES => {
            Err(Problem::new(Code::Limit, "the file is larger than 512 MiB").file(path.display()))
        }
        _ => fs::read(path).map_err(failed),
    }
}

/// `relative` as seen from the folder `base`, with no `.`, `..` or backslash. None if it is
/// absolute or climbs out.
pub(crate) fn join(base: &str, relative: &str) -> Option<String> {
    if relative.starts_with(['/', '\\']) || relative.contains(':') {
        return None;
    }
    let mut parts = Vec::new();
    for part in base.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::join;

    #[test]
    fn a_path_cannot_climb_out() {
        assert_eq!(join("models", "..\\textures/./a.png").as_deref(), Some("textures/a.png"));
        for outside in ["../../a.png", "/etc/a.png", "C:\\a.png", "file:///a.png"] {
            assert_eq!(join("models", outside), None, "{outside}");
        }
    }
}
