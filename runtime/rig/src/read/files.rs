//! The files that a rig is read from: those on the disk, or the copies that a master has sent.

use rowcast_tables::{Code, Problem};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

pub const MOST_BYTES: u64 = 512 << 20;

/// What changes when a file is saved; none if it is absent.
pub type Stamp = Option<(u64, Option<SystemTime>)>;

pub fn stamp(name: &str) -> Stamp {
    std::fs::metadata(name).ok().map(|it| (it.len(), it.modified().ok()))
}

#[derive(Default, Serialize, Deserialize)]
pub struct Files {
    pub root: String,
    /// Replaces the size of every channel.
    pub size: Option<[u32; 2]>,
    known: BTreeMap<String, Vec<u8>>,
    /// Of each file that was looked for. With none, the disk is never touched.
    #[serde(skip)]
    pub stamps: Option<Vec<(String, Stamp)>>,
}

/// The file that `path` means in the file `from`. It goes by the text alone, so that a node on
/// another system finds the same name.
pub fn beside(from: &str, path: &str) -> String {
    let path = path.trim().replace('\\', "/");
    let is_absolute = path.starts_with('/') || path.get(1..3) == Some(":/");
    match from.rfind(['/', '\\']).filter(|_| !is_absolute) {
        Some(end) => format!("{}{path}", &from[..=end]),
        None => path,
    }
}

pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |it| it.1).to_lowercase()
}

pub fn too_large(name: &str) -> Problem {
    let message = format!("a rig's files hold at most {} MiB in all", MOST_BYTES >> 20);
    Problem::new(Code::Limit, message).file(name)
}

/// A byte order mark decides; else it is UTF-8, or failing that Windows-1252.
pub fn text_of(bytes: &[u8]) -> String {
    let usual = match str::from_utf8(bytes) {
        Ok(_) => encoding_rs::UTF_8,
        Err(_) => encoding_rs::WINDOWS_1252,
    };
    usual.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

impl Files {
    pub fn on_disk(root: String, size: Option<[u32; 2]>) -> Files {
        Files { root, size, known: BTreeMap::new(), stamps: Some(Vec::new()) }
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>, Problem> {
        let failed = |why: &dyn std::fmt::Display| Problem::io("read", Path::new(name), why);
        if let Some(known) = self.known.get(name) {
            return Ok(known.clone());
        }
        let stamps = self.stamps.as_mut().ok_or_else(|| failed(&"the master did not send it"))?;
        stamps.push((name.into(), stamp(name)));
        let found = std::fs::metadata(name).map_err(|it| failed(&it))?;
        if !found.is_file() {
            return Err(failed(&"it is not a file"));
        }
        if found.len() + self.known.values().map(|it| it.len() as u64).sum::<u64>() > MOST_BYTES {
            return Err(too_large(name));
        }
        let bytes = std::fs::read(name).map_err(|it| failed(&it))?;
        Ok(self.known.entry(name.into()).or_insert(bytes).clone())
    }
}
