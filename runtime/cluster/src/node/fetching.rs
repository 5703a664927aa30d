//! Gets a parcel from the master, piece by piece, and keeps packs on the disk by their hashes.

use super::Stage;
use crate::caller::Caller;
use crate::messages::{Call, PIECE_BYTES, Parcel, Word};
use crate::{News, trouble};
use rowcast_tables::{Cell, Problem};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// So many pieces are on their way at once: few enough never to fill a link, and so hold up frames.
const AHEAD: u64 = 6;
const LOOK: Duration = Duration::from_millis(100);
const STALL: Duration = Duration::from_secs(10);
const PROGRESS: Duration = Duration::from_secs(1);
const LARGEST: u64 = 8 << 30;
const KEPT_PACKS: usize = 4;

pub fn fetch(caller: &Caller, parcel: Parcel, stage: &mut dyn Stage) -> Result<Vec<u8>, Problem> {
    let failed = |why: &str| trouble(format!("a transfer from the master {why}"));
    let (mut bytes, mut asked) = (Vec::new(), 0);
    if parcel.length > LARGEST || bytes.try_reserve_exact(parcel.length as usize).is_err() {
        return Err(failed("is too large"));
    }
    let (mut came_at, mut told_at) = (Instant::now(), Instant::now());
    while (bytes.len() as u64) < parcel.length {
        while asked < parcel.length.min(bytes.len() as u64 + AHEAD * PIECE_BYTES as u64) {
            caller.call(Call::Want { parcel, offset: asked }, &[]);
            asked += PIECE_BYTES as u64;
        }
        match caller.pieces.recv_timeout(LOOK) {
            Ok((Word::Piece { hash, offset }, piece))
                if (hash, offset) == (parcel.hash, bytes.len() as u64) =>
            {
                if piece.is_empty() {
                    return Err(failed("was overtaken by newer content"));
                }
                bytes.extend(piece);
                came_at = Instant::now();
            }
            _ if caller.is_cut_off() || came_at.elapsed() > STALL => {
                return Err(failed("broke off"));
            }
            _ => {}
        }
        if stage.is_interrupted() {
            return Err(failed("was interrupted"));
        }
        if told_at.elapsed() > PROGRESS {
            let (part, whole) =
                (bytes.len() as u64 * 100 / parcel.length, parcel.length.div_ceil(1 << 20));
            stage.tell(News::Note(format!("fetching: {part}% of {whole} MiB")));
            told_at = Instant::now();
        }
    }
    if Parcel::of(&bytes) == parcel { Ok(bytes) } else { Err(failed("does not match its hash")) }
}

/// The pack's file in `cache`. One that is there is verified, and fetched again if it fails.
pub fn pack(
    caller: &Caller,
    parcel: Parcel,
    cache: &Path,
    stage: &mut dyn Stage,
) -> Result<PathBuf, Problem> {
    let (name, size) = (Cell::Blob(&parcel.hash).to_string(), parcel.length.div_ceil(1024));
    let path = cache.join(format!("{name}.pack"));
    let hash = || {
        Ok::<_, std::io::Error>(
            blake3::Hasher::new().update_reader(std::fs::File::open(&path)?)?.finalize(),
        )
    };
    let how = if hash().is_ok_and(|it| it == parcel.hash) {
        let file = std::fs::File::options().append(true).open(&path);
        file.and_then(|it| it.set_modified(SystemTime::now())).ok();
        "from the cache"
    } else {
        let bytes = fetch(caller, parcel, stage)?;
        store(&bytes, cache, &path).map_err(|it| {
            Problem::io("write", &path, it).help("name another folder with --cache")
        })?;
        "fetched and verified"
    };
    stage.tell(News::Note(format!("content {}, {size} KiB: {how}", &name[..12])));
    Ok(path)
}

/// The packs that were used longest ago make room.
fn store(bytes: &[u8], cache: &Path, path: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(cache)?;
    let is_ours = |it: &Path| {
        let stem = it.file_stem().and_then(|it| it.to_str()).unwrap_or_default();
        it.extension().is_some_and(|it| it == "pack") && blake3::Hash::from_hex(stem).is_ok()
    };
    let mut old: Vec<_> =
        cache.read_dir()?.flatten().map(|it| it.path()).filter(|it| is_ours(it)).collect();
    old.sort_by_cached_key(|it| std::cmp::Reverse(it.metadata().and_then(|it| it.modified()).ok()));
    old.iter().skip(KEPT_PACKS - 1).for_each(|it| drop(std::fs::remove_file(it)));
    let mut file = tempfile::NamedTempFile::new_in(cache)?;
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(|it| it.error)
}
