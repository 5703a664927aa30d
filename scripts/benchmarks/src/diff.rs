//! The cost of asking what changed, which should follow the change and not the table.

use crate::games::{Games, Sample};
use crate::race::{Outcome, race, timed};
use crate::{Result, SIZES};
use fastrand::Rng;
use rowcast::{Game, internal};
use rowcast_tables::rows::Body;
use rowcast_tables::{Audience, Cursor, Information, NotFinite, RowId};

const CHANGED: usize = 100;
const SMALL: usize = 1000;
const ROUNDS: usize = 501;

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let game = Game::open(games.sample(Sample::Scenery, 1)?)?;
    let case = |rows| {
        let (mut large, mut small) = (Crowd::new(&game, rows)?, Crowd::new(&game, SMALL)?);
        let [ours, theirs] = race(ROUNDS, |_| large.round(), |_| small.round())?.map(|it| it * 1e6);
        let (name, baseline) = (format!("diff/{rows}"), "100 changed rows in 1,000");
        Ok(Outcome { name, baseline, ours, theirs, unit: "us", target: 2.0 })
    };
    games.sizes(&SIZES).into_iter().map(case).collect()
}

/// A world of bodies, and a reader who is up to date with it.
struct Crowd {
    info: Information,
    cursor: Cursor,
    ids: Vec<RowId<Body>>,
    random: Rng,
}

impl Crowd {
    fn new(game: &Game, rows: usize) -> Result<Crowd> {
        let content = internal::content(game);
        let found = content.actors.find("player").zip(content.levels.find("level"));
        let (actor, level) = found.ok_or("the game has no player or no level")?;
        let mut info = Information::new(content.clone())?;
        let mut cursor = Cursor::default();
        let mut add = |row: usize| {
            let id = info.counter.take()?;
            info.bodies.put(Body::new(id, actor, level))?;
            // Catching up in parts, where one diff would copy the whole table at once.
            if (rows - 1 - row).is_multiple_of(SMALL) {
                info.changes(&mut cursor, Audience::Node);
            }
            Ok(id)
        };
        let ids = (0..rows).map(&mut add).collect::<std::result::Result<_, NotFinite>>();
        let ids = ids.map_err(|refusal| refusal.problem(content.catalogue()))?;
        Ok(Crowd { info, cursor, ids, random: Rng::with_seed(4) })
    }

    /// Moves some bodies from all over the table, and times the diff.
    fn round(&mut self) -> Result<f64> {
        for chosen in 0..CHANGED {
            let other = self.random.usize(chosen..self.ids.len());
            self.ids.swap(chosen, other);
            let moved = self.info.bodies.edit(&self.ids[chosen], |body| body.position.x += 1.0);
            moved.map_err(|refusal| refusal.problem(self.info.content().catalogue()))?;
        }
        timed(|| {
            let diff = self.info.changes(&mut self.cursor, Audience::Node);
            match diff.changes.iter().map(|change| change.written.rows().len()).sum() {
                CHANGED => Ok(diff),
                rows => Err(format!("the diff has {rows} rows").into()),
            }
        })
    }
}
