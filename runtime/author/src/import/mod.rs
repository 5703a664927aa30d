//! Reads media files and the files that they name, keeping each by the hash of its bytes.

mod bake;
mod gltf;
mod obj;

pub use bake::Baked;

use crate::files::Files;
use crate::folder::{extension, join};
use crate::{Folder, Progress};
use bake::Trail;
use rowcast_assets::{Decoder, Image, Model};
use rowcast_tables::{Code, Hash, Problem};
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

/// Each mend for a wrong path takes a look at a whole folder.
const MOST_MENDS: usize = 100;
const NO_FILE: &str = "there is no file";

/// Bytes by their hash.
type Blobs = BTreeMap<String, Arc<[u8]>>;

/// What the last build read, decoded and baked.
#[derive(Default)]
pub struct Cache {
    files: Files<(String, Arc<[u8]>)>,
    /// The hashes of images that are known to decode.
    decoded: HashSet<String>,
    /// Likewise of recordings, each with its warning.
    recordings: HashMap<String, Option<Problem>>,
    models: HashMap<String, Arc<Baked>>,
}

pub struct Importer<'a> {
    folder: &'a Folder,
    /// The subfolder in which paths start, and which they may not leave.
    base: &'a str,
    cache: &'a mut Cache,
    progress: Progress<'a>,
    /// The hash of each file that was read, by path.
    pub(crate) files: BTreeMap<String, String>,
    blobs: Blobs,
    /// How many paths have led to no file.
    misses: usize,
    trail: Trail,
    warnings: Vec<Problem>,
}

impl<'a> Importer<'a> {
    pub(crate) fn new(
        folder: &'a Folder,
        base: &'a str,
        cache: &'a mut Cache,
        progress: Progress<'a>,
    ) -> Self {
        let (files, blobs, trail, warnings) = Default::default();
        Importer { folder, base, cache, progress, files, blobs, misses: 0, trail, warnings }
    }

    /// Gives the files' hashes and the blobs, and has the cache forget all others.
    pub(crate) fn finish(self) -> (BTreeMap<String, String>, Blobs) {
        self.cache.files.sweep();
        self.cache.decoded.retain(|hash| self.blobs.contains_key(hash));
        self.cache.recordings.retain(|hash, _| self.blobs.contains_key(hash));
        self.cache.models.retain(|path, _| self.files.contains_key(path));
        (self.files, self.blobs)
    }

    fn keep_blob(&mut self, bytes: Arc<[u8]>) -> String {
        self.keep(Hash::of_bytes(&bytes).to_string(), bytes)
    }

    fn keep(&mut self, hash: String, bytes: Arc<[u8]>) -> String {
        let kept = self.blobs.entry(hash.clone()).or_insert(bytes);
        self.trail.blobs.push((hash.clone(), kept.clone()));
        hash
    }

    pub(crate) fn file(&mut self, path: &str) -> Result<Arc<[u8]>, Problem> {
        let fetched = self.fetch(path);
        self.trail.asked.push((path.into(), fetched.as_ref().ok().map(|(hash, _)| hash.clone())));
        let (hash, bytes) = fetched?;
        let hash = self.keep(hash, bytes.clone());
        self.files.insert(path.into(), hash);
        Ok(bytes)
    }

    /// A file's hash and bytes, without making it part of the game.
    fn fetch(&mut self, path: &str) -> Result<(String, Arc<[u8]>), Problem> {
        if let Some((hash, bytes)) =
            self.files.get(path).and_then(|it| self.blobs.get_key_value(it))
        {
            return Ok((hash.clone(), bytes.clone()));
        }
        let full = join("", path)
            .and_then(|path| join(self.base, &path))
            .ok_or_else(|| self.outside(path))?;
        let inside = |found: &str| found[self.base.len()..].trim_start_matches('/').to_string();
        let missing = |message| Problem::new(Code::MissingMedia, message);
        let is_exact = self.folder.has_exactly(&full);
        self.misses += usize::from(!is_exact);
        if !is_exact && self.misses > MOST_MENDS {
            return Err(missing(format!("{NO_FILE} {full}, in that letter case")));
        }
        match self.folder.spelling(&full) {
            Some(found) if found == full => {}
            Some(found) => {
                let message = format!(
                    "{full} is spelt {found} on disk, and most systems mind the difference"
                );
                return Err(missing(message).help(format!("write {:?}", inside(&found))));
            }
            None => {
                let likeness = self
                    .folder
                    .likeness(&full)
                    .or(self.folder.spelling(path).filter(|it| it.starts_with(self.base)));
                let mut problem = missing(format!("{NO_FILE} {full}"));
                problem.help = likeness.map(|found| format!("did you mean {:?}?", inside(&found)));
                return Err(problem);
            }
        }
        let read = self.cache.files.get(self.folder, &full, |bytes, _| {
            (self.progress)(format_args!("reading {full}"));
            (Hash::of_bytes(&bytes).to_string(), bytes.into())
        });
        read.cloned().map_err(|problem| named(problem, &full))
    }

    fn outside(&self, path: &str) -> Problem {
        let (folder, help) = match self.base {
            "" => (self.folder.name(), "name a folder that holds both with --root"),
            base => (base, "copy the file into the media folder, and give its path from there"),
        };
        Problem::new(Code::MissingMedia, format!("{path:?} is not a path inside {folder}"))
            .help(help)
    }

    /// The path that a file at `from` means by `relative`.
    fn beside(&self, from: &str, relative: &str) -> Result<String, Problem> {
        join(from.rsplit_once('/').map_or("", |(folder, _)| folder), relative)
            .ok_or_else(|| self.outside(relative))
    }

    /// Keeps an image that decodes, and gives its hash.
    fn image(&mut self, bytes: Arc<[u8]>) -> Result<String, Problem> {
        let hash = self.keep_blob(bytes.clone());
        self.decode(hash, &bytes)
    }

    fn decode(&mut self, hash: String, bytes: &[u8]) -> Result<String, Problem> {
        if !self.cache.decoded.contains(&hash) {
            Image::decode(bytes)?;
            self.cache.decoded.insert(hash.clone());
        }
        Ok(hash)
    }

    pub(crate) fn image_file(&mut self, path: &str) -> Result<String, Problem> {
        let bytes = self.file(path)?;
        self.decode(self.files[path].clone(), &bytes).map_err(|problem| named(problem, path))
    }

    /// Keeps a recording that can be played, and gives any warning.
    pub(crate) fn recording_file(&mut self, path: &str) -> Result<Option<Problem>, Problem> {
        let bytes = self.file(path)?;
        let warning = match self.cache.recordings.entry(self.files[path].clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Decoder::check(&bytes).map_err(|it| named(it, path))?),
        };
        Ok(warning.clone().map(|it| named(it, path)))
    }

    fn model(&mut self, path: &str) -> Result<Model, Problem> {
        let bytes = self.file(path)?;
        let model = match extension(path).as_str() {
            "gltf" | "glb" => gltf::import(self, path, &bytes),
            "obj" => obj::import(self, path, &bytes),
            _ => Err(Problem::new(Code::BadMedia, "a model must be a .gltf, .glb or .obj file")),
        };
        // A file that a whole kit shares is missed once, whichever models name it.
        let is_shared =
            |it: &Problem| it.code == Code::MissingMedia && it.message.starts_with(NO_FILE);
        model.and_then(|model| model.validate().map(|()| model)).map_err(|mut problem| {
            if !is_shared(&problem) {
                return named(problem, path);
            }
            problem.message += ", which the model needs";
            problem.help.get_or_insert_with(|| format!("{path} names it; copy it there"));
            problem
        })
    }
}

/// A problem's place is the cell that names a file, so the file's own name goes in the message.
fn named(mut problem: Problem, path: &str) -> Problem {
    problem.message = format!("{path}: {}", problem.message);
    problem
}

/// A model file that is no part of a game, with its images by hash.
pub struct LooseModel {
    pub model: Model,
    pub images: BTreeMap<String, Arc<[u8]>>,
    pub warnings: Vec<Problem>,
}

/// Imports one model. The files that it names must be inside `root`: by default the game that it is
/// in, or else its own folder.
pub fn import_loose(path: &Path, root: Option<&Path>) -> Result<LooseModel, Problem> {
    let real =
        |path: &Path| std::fs::canonicalize(path).map_err(|error| Problem::io("read", path, error));
    let file = real(path)?;
    let game = file.ancestors().skip(1).find(|folder| folder.join("game.toml").is_file());
    let root = real(root.or(game).or(file.parent()).unwrap_or(&file))?;
    let inside = file
        .strip_prefix(&root)
        .map_err(|_| Problem::io("read", path, "it is not inside the root"))?;
    let inside = inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");

    let folder = Folder::open(&root)?;
    let mut cache = Cache::default();
    let mut importer = Importer::new(&folder, "", &mut cache, &|_| {});
    let model = importer.model(&inside).map_err(|problem| problem.file(path.display()))?;
    Ok(LooseModel { model, images: importer.blobs, warnings: importer.warnings })
}
