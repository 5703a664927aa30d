//! The user's folder of saves, and the local rows that list it.

use rowcast_assets::Image;
use rowcast_store::Save;
use rowcast_tables::rows::{Slot, SlotKind};
use rowcast_tables::{Information, NotFinite};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

pub const QUICK: &str = "quick";
const PREVIOUS: &str = ".previous";
/// In pixels. A larger picture in a save is not shown.
const LARGEST_THUMBNAIL: u32 = 1024;

pub struct Shelf {
    folder: PathBuf,
    /// The row of each file that has been read, by key. With it are the file's time and size, and
    /// when it says that it was saved.
    known: BTreeMap<Box<str>, (Slot, (SystemTime, u64), String)>,
}

/// A file with a name of the user's own counts as a manual save, with no number.
fn empty_slot(key: &str) -> Slot {
    let mut slot = Slot::new(key.into());
    let number = |prefix| key.strip_prefix(prefix)?.parse::<u8>().ok().map(i64::from);
    (slot.kind, slot.number) = match (number("auto-"), number("slot-")) {
        _ if key.ends_with(PREVIOUS) => (SlotKind::Previous, 0),
        _ if key == QUICK => (SlotKind::Quick, 1),
        (Some(number), _) => (SlotKind::Auto, number),
        (_, number) => (SlotKind::Manual, number.unwrap_or(0)),
    };
    slot
}

impl Shelf {
    pub fn new(folder: PathBuf) -> Shelf {
        Shelf { folder, known: BTreeMap::new() }
    }

    pub fn path(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{key}.save"))
    }

    pub fn previous_path(&self, key: &str) -> PathBuf {
        self.path(&format!("{key}{PREVIOUS}"))
    }

    /// The first that is empty, or else the oldest.
    pub fn next_auto(info: &Information) -> Option<Box<str>> {
        let count = info.content().setting.only().autosaves;
        let slots = info.slots.iter().filter(|it| it.kind == SlotKind::Auto && it.number <= count);
        slots.min_by_key(|it| (it.used, -it.age, it.number)).map(|it| it.key.clone())
    }

    fn read(&self, key: &str) -> (Slot, String) {
        let mut slot = empty_slot(key);
        slot.used = true;
        let Ok(Save { label, .. }) = Save::open(&self.path(key)) else {
            slot.damaged = true;
            return (slot, String::new());
        };
        let can_be_shown = |png: &Vec<u8>| {
            Image::size_of(png).is_some_and(|size| size.iter().all(|&it| it <= LARGEST_THUMBNAIL))
                && Image::decode(png).is_ok()
        };
        slot.thumbnail = label.thumbnail.filter(can_be_shown).map(Into::into);
        slot.play_seconds = label.play_seconds.clamp(0.0, 1e9) as f32;
        (slot.level, slot.version) = (label.level.map(Box::from), Some(label.version.into()));
        slot.saved_at = Some(label.local_time.into());
        (slot, label.saved_at)
    }

    /// Reads the files that are new since the last look.
    fn look(&mut self) {
        let mut old = std::mem::take(&mut self.known);
        for entry in self.folder.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name();
            let key = name.to_str().and_then(|it| it.strip_suffix(".save"));
            let mark = entry.metadata().and_then(|it| Ok((it.modified()?, it.len())));
            if let (Some(key), Ok(mark)) = (key.filter(|it| !it.is_empty()), mark) {
                let known = old.remove(key).filter(|it| it.1 == mark).unwrap_or_else(|| {
                    let (slot, saved_at) = self.read(key);
                    (slot, mark, saved_at)
                });
                self.known.insert(key.into(), known);
            }
        }
    }

    /// Makes `info_slot` tell what the folder holds now.
    pub fn list(&mut self, info: &mut Information) -> Result<(), NotFinite> {
        self.look();
        let mut used: Vec<_> = self.known.values().collect();
        used.sort_by_key(|it| std::cmp::Reverse((&it.2, it.1)));
        let mut slots: Vec<_> = used.into_iter().map(|it| it.0.clone()).collect();
        for (age, slot) in (0..).zip(&mut slots) {
            let previous: Box<str> = format!("{}{PREVIOUS}", slot.key).into();
            (slot.age, slot.previous) =
                (age, self.known.contains_key(&previous).then_some(previous));
        }
        let newest = slots.iter().find(|it| !it.damaged && it.kind != SlotKind::Previous);
        let newest = newest.map(|it| it.key.clone());
        let setting = info.content().setting.only();
        let keys = (1..=setting.save_slots).map(|it| format!("slot-{it}"));
        let keys = keys.chain((1..=setting.autosaves).map(|it| format!("auto-{it}")));
        let free = keys.chain([QUICK.into()]).filter(|it| !self.known.contains_key(&**it));
        slots.extend(free.map(|it| empty_slot(&it)));

        info.slots.retain(|old| slots.iter().any(|it| it.key == old.key));
        slots.into_iter().try_for_each(|it| info.slots.put(it))?;
        let tried = info.saving.tried.clone().filter(|it| info.slots.get(it).is_some());
        info.saving.edit(|it| (it.newest, it.tried) = (newest, tried))
    }
}
