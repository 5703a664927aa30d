//! The secret that a master and all who may join it share.

use rowcast_tables::{Cell, Code, Problem};
use std::io::{Read, Write};
use std::path::Path;

const HEADING: &str = "# A Rowcast key. Whoever has this file can join, so keep it secret.";
const LONGEST_FILE: u64 = 4096;

#[derive(Clone)]
pub struct Key([u8; 32]);

pub fn random<const N: usize>() -> Result<[u8; N], Problem> {
    let mut bytes = [0; N];
    let failed = |why| Problem::new(Code::Io, format!("the system gives no random numbers: {why}"));
    getrandom::fill(&mut bytes).map_err(failed).map(|()| bytes)
}

impl Key {
    pub fn random() -> Result<Key, Problem> {
        random().map(Key)
    }

    pub fn read(path: &Path) -> Result<Key, Problem> {
        let mut bytes = Vec::new();
        let read =
            std::fs::File::open(path).and_then(|it| it.take(LONGEST_FILE).read_to_end(&mut bytes));
        read.map_err(|it| Problem::io("read", path, it))?;
        // An editor may have saved it with a byte order mark, or as UTF-16.
        let text: String =
            bytes.iter().filter(|it| (1..128).contains(*it)).map(|&it| char::from(it)).collect();
        let digits: String =
            text.split(['\n', '\r']).map(str::trim).filter(|it| !it.starts_with('#')).collect();
        blake3::Hash::from_hex(digits).map(|it| Key(it.into())).map_err(|_| {
            let problem = Problem::new(Code::Key, "the file holds no key").file(path.display());
            problem.help("make one with `rowcast key -o FILE`, and copy it to each machine")
        })
    }

    /// Only its owner can read the file. One that is there is replaced only if `replaces` is set.
    pub fn write(&self, path: &Path, replaces: bool) -> Result<(), Problem> {
        let write = || -> std::io::Result<()> {
            let whole = std::path::absolute(path)?;
            let folder = whole.parent().unwrap_or(&whole);
            std::fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(file, "{HEADING}\n{}", Cell::Blob(&self.0))?;
            file.as_file().sync_all()?;
            if replaces { file.persist(path) } else { file.persist_noclobber(path) }?;
            Ok(())
        };
        write().map_err(|error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => {
                Problem::io("write", path, "the file is there already")
                    .help("to replace it, and so shut out all who hold it, add --force")
            }
            _ => Problem::io("write", path, error),
        })
    }

    /// A secret for one purpose, which tells nothing of any other.
    pub fn derive(&self, purpose: &str) -> [u8; 32] {
        blake3::derive_key(purpose, &self.0)
    }

    /// What only a holder of the key can answer to a challenge.
    pub(crate) fn proof(&self, challenge: &[u8]) -> blake3::Hash {
        blake3::keyed_hash(&self.derive("rowcast 2026 cluster proof"), challenge)
    }
}
