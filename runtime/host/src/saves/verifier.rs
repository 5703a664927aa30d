//! `run --verify`: checks that a world which is loaded goes on as the one that was saved does.
//!
//! Both are copies, since saving makes the solver forget its contacts and that would change the
//! run.

use rowcast_sim::{Input, World};
use rowcast_store::{Edition, write_save};
use rowcast_tables::{Audience, Code, Information, Problem, key_text};
use std::path::PathBuf;

/// Ticks between two saves.
const PERIOD: i64 = 120;

pub struct Verifier {
    /// A file that it may write over.
    scratch: PathBuf,
    /// The world that was saved and the one that was loaded, with the tick of the save.
    pair: Option<([World; 2], i64)>,
    pub saves: u64,
}

impl Verifier {
    pub fn new(scratch: PathBuf) -> Verifier {
        Verifier { scratch, pair: None, saves: 0 }
    }

    /// The world in play has been replaced, or its content has.
    pub fn start_over(&mut self) {
        self.pair = None;
    }

    /// Runs the tick that `world` is about to.
    pub fn tick(&mut self, world: &mut World, input: &Input) -> Result<(), Problem> {
        let now = world.info.clock.tick;
        let (pair, saved_at) = match self.pair.take().filter(|it| now < it.1 + PERIOD) {
            Some(current) => self.pair.insert(current),
            None => {
                let pair = self.save_and_load(world)?;
                agree(&pair[0].info, &pair[1].info, now)?;
                self.pair.insert((pair, now))
            }
        };
        for world in pair.iter_mut() {
            world.tick(input, &mut ())?;
            world.take_remarks();
        }
        agree(&pair[0].info, &pair[1].info, *saved_at)
    }

    fn save_and_load(&mut self, world: &mut World) -> Result<[World; 2], Problem> {
        let (mut saved, edition) = (world.fork(), Edition::default());
        write_save((&self.scratch, None), &saved.info.snapshot(), &edition, None)?;
        saved.rebuild();
        self.saves += 1;
        let loaded = super::load(&self.scratch, (world.content(), world.assets()), &edition);
        let loaded = loaded.map_err(|problems| problems[0].clone())?;
        Ok([saved, loaded.world])
    }
}

/// The error names the first cell in which they differ.
pub fn agree(saved: &Information, loaded: &Information, saved_at: i64) -> Result<(), Problem> {
    if saved.hash() == loaded.hash() {
        return Ok(());
    }
    let differs = |how: String| {
        let now = saved.clock.tick;
        let message =
            format!("a save of tick {saved_at} has gone another way by tick {now}: {how}");
        Problem::new(Code::Diverged, message)
    };
    let tables = saved.content().catalogue().information();
    for (table, schema) in tables.filter(|it| Audience::Save.gets(it.1.scope)) {
        for row in 0..saved.row_count(table).max(loaded.row_count(table)) {
            let key_in = |info: &Information| {
                (row < info.row_count(table)).then(|| key_text(info.key_of(table, row)))
            };
            let key = key_in(saved).or_else(|| key_in(loaded)).unwrap_or_default();
            for (at, column) in schema.columns.iter().enumerate() {
                let [ours, theirs] = [saved, loaded].map(|it| it.cell(table, row, at));
                if ours != theirs {
                    let [ours, theirs] =
                        [ours, theirs].map(|it| it.map_or("no row".into(), |it| it.quoted()));
                    let problem = differs(format!("{ours} in the run, and {theirs} once loaded"));
                    return Err(problem.table(&schema.name).key(key).column(&column.name));
                }
            }
        }
    }
    Err(differs("their hashes differ".into()))
}
