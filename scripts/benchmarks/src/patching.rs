//! The size of a patch that changes one cell of a large pack.

use crate::Result;
use crate::games::{Games, Sample};
use crate::race::Outcome;
use rowcast::internal;
use rowcast_store::Patch;

const LARGEST_KIB: f64 = 64.0;

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let case = |rows: usize| {
        let folder = games.folder(Sample::Items, rows)?;
        let pack = || -> Result<_> { Ok(internal::open(&folder, &|_| {})?.into_pack()?) };
        let (old, sheet) = (pack()?, folder.join("tables/db_ware.csv"));
        let text = std::fs::read_to_string(&sheet)?.replace("Item number 5000,", "Renamed,");
        std::fs::write(&sheet, text)?;
        let patch = Patch::between(&mut [old], &mut pack()?, "the patch".into())?;
        if patch.tables.iter().flat_map(|it| it.changes(0)).count() != 1 {
            return Err("the patch does not have one change".into());
        }
        let ours = patch.save(&folder.join("a.patch"))? as f64 / 1024.0;
        let (name, baseline) = (format!("patch/{rows}"), "the limit");
        Ok(Outcome { name, baseline, ours, theirs: LARGEST_KIB, unit: "KiB", target: 1.0 })
    };
    games.sizes(&crate::SIZES).into_iter().map(case).collect()
}
