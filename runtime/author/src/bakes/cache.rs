//! Keeps slow bakes in a folder, each under the hash of its inputs. Nothing depends on it: a file
//! that cannot be written or has been damaged is only baked again.

use rowcast_tables::{Hash, Problem};
use std::cmp::Reverse;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

/// What is quicker is not worth a file.
const SLOW: Duration = Duration::from_millis(20);
const MOST_BYTES: u64 = 1 << 30;
const ENDING: &str = "bake";

pub fn kept(folder: Option<&Path>, inputs: &str) -> Option<Vec<u8>> {
    let path = folder?.join(inputs).with_extension(ENDING);
    let kept = fs::read(&path).ok()?;
    let (_, bytes) = kept.split_first_chunk().filter(|it| Hash::of_bytes(it.1).bytes() == *it.0)?;
    let file = fs::File::options().append(true).open(&path);
    file.and_then(|it| it.set_modified(SystemTime::now())).ok();
    Some(bytes.into())
}

pub fn get(
    folder: Option<&Path>,
    inputs: &str,
    work: impl FnOnce() -> Result<Vec<u8>, Problem>,
) -> Result<Vec<u8>, Problem> {
    let Some(folder) = folder else {
        return work();
    };
    if let Some(bytes) = kept(Some(folder), inputs) {
        return Ok(bytes);
    }
    let path = folder.join(inputs).with_extension(ENDING);
    let (start, bytes) = (Instant::now(), work()?);
    if start.elapsed() > SLOW {
        make_room(folder);
        rowcast_store::write_file(&path, &[&Hash::of_bytes(&bytes).bytes()[..], &bytes].concat())
            .ok();
    }
    Ok(bytes)
}

/// Those that were used longest ago go.
fn make_room(folder: &Path) {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|it| it.path());
    let ours = paths.filter(|it| it.extension().is_some_and(|it| it == ENDING));
    let mut files = Vec::from_iter(ours.filter_map(|it| Some((it.metadata().ok()?, it))));
    files.sort_by_key(|it| Reverse(it.0.modified().ok()));
    let mut total = 0;
    for (about, path) in files {
        total += about.len();
        if total > MOST_BYTES {
            fs::remove_file(path).ok();
        }
    }
}
