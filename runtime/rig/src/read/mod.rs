//! Reads a rig from a file of any kind, and again when that is saved.

mod channels;
mod draft;
mod fields;
mod files;
mod meshes;
mod mpcdi;
mod native;
mod pfm;
mod projections;
mod sgct;
mod sgct_projections;
mod tree;

pub use draft::is_name;
pub(crate) use pfm::Pfm;

use crate::Rig;
use draft::{Draft, MOST_CHANNELS};
use fields::{Fields, Source};
use files::{Files, Stamp, extension, text_of};
use rowcast_tables::{Code, Problem, Problems};
use std::cell::{Cell, RefCell};
use std::path::Path;

/// More would bury the first.
const MOST_PROBLEMS: usize = 200;
const DEEPEST_INCLUDE: usize = 8;
/// In bytes. A small file can stand for a vast mask, and each channel has its own.
const MOST_DECODED: u64 = 2 << 30;

/// One reading of a rig and all that it names.
pub struct Reading {
    files: RefCell<Files>,
    problems: RefCell<Problems>,
    spent: Cell<u64>,
}

impl Reading {
    fn tell(&self, problem: Problem) {
        let mut problems = self.problems.borrow_mut();
        let matters =
            problems.len() < MOST_PROBLEMS || problem.is_error() && !problems.has_errors();
        if matters && !problems.contains(&problem) {
            problems.push(problem);
        }
    }

    /// Accounts for the memory of a mask or a warp.
    fn spend(&self, bytes: u64) -> Result<(), Problem> {
        self.spent.set(self.spent.get().saturating_add(bytes));
        match self.spent.get() > MOST_DECODED {
            true => Err(Problem::new(
                Code::Limit,
                format!(
                    "a rig's masks and warps take at most {} GiB once read",
                    MOST_DECODED >> 30
                ),
            )),
            false => Ok(()),
        }
    }

    fn bytes(&self, name: &str) -> Result<Vec<u8>, Problem> {
        self.files.borrow_mut().read(name)
    }

    /// `depth` is the number of rigs that include it.
    fn draft(&self, file: &str, bytes: &[u8], depth: usize) -> Result<Draft, Problem> {
        if depth > DEEPEST_INCLUDE {
            return Err(Problem::new(Code::Rig, "the rig includes itself"));
        }
        let from_tree = |root, is_foreign, read: &dyn Fn(&Fields<'_>) -> Draft| {
            let source = Source { reading: self, file, is_foreign };
            let draft = Fields::new(source, String::new(), &root).map(|it| read(&it));
            draft.ok_or_else(|| Problem::new(Code::Rig, "the file is no table of settings"))
        };
        let text = || text_of(bytes);
        let draft = match &*extension(file) {
            _ if bytes.starts_with(b"PK") => mpcdi::read_archive(self, file, bytes),
            "data" | "obj" | "pfm" | "png" => projections::for_one_file(self, file, bytes),
            _ if text().trim_start().starts_with('<') => mpcdi::read_bare(self, file, &text()),
            "mpcdi" => Err(Problem::new(Code::Rig, "the file is neither a zip archive nor XML")),
            kind if kind == "json" || text().trim_start().starts_with('{') => {
                from_tree(tree::of_json(&text())?, true, &sgct::read)
            }
            _ => from_tree(tree::of_toml(&text())?, false, &|it| native::read(it, depth)),
        }?;
        match draft.channels.len() > MOST_CHANNELS {
            true => Err(Problem::new(
                Code::Limit,
                format!("a rig has at most {MOST_CHANNELS} channels"),
            )),
            false => Ok(draft),
        }
    }
}

fn read(files: Files) -> (Result<Rig, Problems>, Files) {
    let (root, size) = (files.root.clone(), files.size);
    let reading =
        Reading { files: files.into(), problems: RefCell::default(), spent: Cell::new(0) };
    let draft = reading.bytes(&root).and_then(|it| reading.draft(&root, &it, 0));
    let (files, mut problems) = (reading.files.take(), reading.problems.take());
    let draft = problems.keep(draft.map_err(|it| it.file(&root)));
    let rig = draft.filter(|_| !problems.has_errors()).and_then(|mut draft| {
        size.inspect(|&it| draft.resize(it));
        let bundle = postcard::to_stdvec(&files).ok()?.into();
        Some(Rig { bundle, ..draft.finish(&root, &mut problems)? })
    });
    (rig.ok_or(problems), files)
}

impl Rig {
    /// From another rig's `bundle`. It touches no file.
    pub fn unpack(bundle: &[u8]) -> Result<Rig, Problems> {
        let is_sound = |it: &Files| it.size.iter().flatten().all(|it| (1..=16384).contains(it));
        let files = postcard::from_bytes(bundle).ok().filter(is_sound);
        read(files.ok_or_else(|| Problem::new(Code::Rig, "the rig that was sent is damaged"))?).0
    }
}

pub struct RigFile {
    name: String,
    size: Option<[u32; 2]>,
    stamps: Vec<(String, Stamp)>,
}

impl RigFile {
    /// `size` replaces that of every channel.
    pub fn new(path: &Path, size: Option<[u32; 2]>) -> RigFile {
        RigFile { name: path.to_string_lossy().into(), size, stamps: Vec::new() }
    }

    /// The error holds every problem that was found.
    pub fn read(&mut self) -> Result<Rig, Problems> {
        let (rig, files) = read(Files::on_disk(self.name.clone(), self.size));
        self.stamps = files.stamps.unwrap_or_default();
        rig
    }

    /// Whether it, or a file that it names, has been saved since the last look or reading.
    pub fn was_saved(&mut self) -> bool {
        let mut was_saved = false;
        for (name, known) in &mut self.stamps {
            let now = files::stamp(name);
            was_saved |= std::mem::replace(known, now) != now;
        }
        was_saved
    }
}
