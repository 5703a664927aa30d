//! The sounds, streams and sprites that last: those of placed emitters, and those that things wear.

use super::{Cues, Show, fits};
use crate::{CREEP, Carrier, age, chance, unit};
use glam::Vec3;
use rowcast_tables::rows::{Cue, CueEvent, Emitter, Level, Mover, Spawn, State};
use rowcast_tables::{Content, Id, Information};

#[derive(Clone, Copy)]
pub struct Lasting<'a> {
    pub show: &'a Show,
    pub carrier: Carrier,
    /// The seconds since it began, unless it always was.
    pub began: Option<f64>,
    /// The seconds since it stopped, if it has.
    pub stopped: Option<f64>,
    pub chance: u64,
}

/// A show that things wear, and when.
struct Garment {
    show: Show,
    level: Option<Id<Level>>,
    must_move: bool,
    state: Option<Id<State>>,
}

/// What each kind of thing wears, and what each spawn's things do; by index.
#[derive(Default)]
struct Rack {
    of_kinds: Vec<Vec<Garment>>,
    of_spawns: Vec<Vec<Garment>>,
}

#[derive(Default)]
pub struct Worn {
    bodies: Rack,
    props: Rack,
    pickups: Rack,
    projectiles: Rack,
    movers: Vec<(Id<Mover>, Garment)>,
}

fn hang(hooks: &mut Vec<Vec<Garment>>, at: usize, garment: Garment) {
    hooks.resize_with(hooks.len().max(at + 1), Vec::new);
    hooks[at].push(garment);
}

impl Rack {
    /// None of the rows if it is empty.
    fn rows<R>(&self, rows: impl Iterator<Item = R>) -> impl Iterator<Item = R> {
        rows.take(if self.of_kinds.is_empty() && self.of_spawns.is_empty() {
            0
        } else {
            usize::MAX
        })
    }

    fn on<T>(&self, kind: Id<T>, spawn: Option<Id<Spawn>>) -> impl Iterator<Item = &Garment> {
        let own = spawn.and_then(|it| self.of_spawns.get(it.index()));
        self.of_kinds.get(kind.index()).into_iter().chain(own).flatten()
    }
}

impl Worn {
    /// With the `sprite` of each kind that has one.
    pub fn with_sprites(content: &Content) -> Worn {
        let mut worn = Worn::default();
        macro_rules! add {
            ($($table:ident $rack:ident),*) => {$(
                for (id, row) in content.$table.iter().filter(|it| it.1.sprite.is_some()) {
                    let show = Show { sprite: row.sprite, scale: 1.0, ..Show::default() };
                    let garment = Garment { show, level: None, must_move: false, state: None };
                    hang(&mut worn.$rack.of_kinds, id.index(), garment);
                }
            )*};
        }
        add!(actors bodies, props props, items pickups, projectiles projectiles);
        worn
    }

    pub fn add(&mut self, content: &Content, cue: &Cue, show: Show) {
        let garment = Garment {
            show,
            level: cue.level,
            must_move: cue.event == CueEvent::Moving,
            state: cue.state,
        };
        let spawn = cue.spawn.map(|it| &content.spawns[it]);
        let (rack, kind) = match (
            cue.actor.or_else(|| spawn?.actor),
            cue.prop.or_else(|| spawn?.prop),
            cue.item.or_else(|| spawn?.item),
            cue.projectile,
        ) {
            (Some(it), ..) => (&mut self.bodies, it.index()),
            (_, Some(it), ..) => (&mut self.props, it.index()),
            (.., Some(it), _) => (&mut self.pickups, it.index()),
            (.., Some(it)) => (&mut self.projectiles, it.index()),
            _ => return self.movers.extend(cue.mover.map(|it| (it, garment))),
        };
        match cue.spawn {
            Some(spawn) => hang(&mut rack.of_spawns, spawn.index(), garment),
            None => hang(&mut rack.of_kinds, kind, garment),
        }
    }

    /// Gives each garment of each thing in the level: with the thing's id, whether it moves, and
    /// the seconds since it came.
    fn each<'a>(
        &'a self,
        info: &Information,
        level: Id<Level>,
        mut visit: impl FnMut(&'a Garment, (Carrier, i64), bool, Option<f64>),
    ) {
        let content = info.content();
        for it in self
            .bodies
            .rows(info.bodies.iter())
            .filter(|it| it.level == level && it.died_at.is_none() && !it.away)
        {
            let state = || info.agents.get(&it.id).map(|it| it.state);
            for garment in self
                .bodies
                .on(it.actor, it.spawn)
                .filter(|it| it.state.is_none() || it.state == state())
            {
                let over_ground = it.velocity.reject_from_normalized(unit(it.tilt) * Vec3::Y);
                visit(
                    garment,
                    (Carrier::Body(it.id), it.id.get()),
                    it.grounded && over_ground.length() > CREEP,
                    None,
                );
            }
        }
        for it in self.props.rows(info.props.iter()).filter(|it| it.level == level) {
            for garment in self.props.on(it.prop, it.spawn) {
                visit(
                    garment,
                    (Carrier::Prop(it.id), it.id.get()),
                    it.velocity.length() > CREEP,
                    None,
                );
            }
        }
        for it in self.pickups.rows(info.pickups.iter()).filter(|it| it.level == level) {
            for garment in self.pickups.on(it.item, it.spawn) {
                visit(garment, (Carrier::Pickup(it.id), it.id.get()), false, None);
            }
        }
        for it in self.projectiles.rows(info.projectiles.iter()).filter(|it| it.level == level) {
            for garment in self.projectiles.on(it.projectile, None) {
                let flown =
                    f64::from(content.projectiles[it.projectile].lifetime) + age(info, it.until);
                visit(garment, (Carrier::Projectile(it.id), it.id.get()), true, Some(flown));
            }
        }
        for (mover, garment) in self.movers.iter().filter(|it| content.movers[it.0].level == level)
        {
            let moves = info.movers.get(mover).is_some_and(|it| it.place != it.last_place);
            visit(garment, (Carrier::Mover(*mover), 0), moves, None);
        }
    }
}

impl Cues {
    /// Visits each show of the active level that `is_wanted`, on each thing that has it.
    pub fn each_lasting<'a>(
        &'a self,
        info: &Information,
        is_wanted: impl Fn(&Show) -> bool,
        mut visit: impl FnMut(Lasting<'a>),
    ) {
        let Some(level) = info.progress.level else {
            return;
        };
        for (id, row) in info.content().emitters.entries_referring(Emitter::LEVEL, level) {
            let (show, state) = (&self.emitters[id.index()].1, info.emitters.get(&id));
            if is_wanted(show) && (row.enabled || state.is_some()) {
                let began = state.and_then(|it| it.started_at).map(|it| age(info, it));
                let stopped = state.and_then(|it| it.stopped_at).map(|it| age(info, it));
                visit(Lasting {
                    show,
                    carrier: Carrier::Emitter(id),
                    began,
                    stopped,
                    chance: show.chance,
                });
            }
        }
        self.worn.each(
            info,
            level,
            |Garment { show, level: own, must_move, .. }, (carrier, id), moves, began| {
                if is_wanted(show) && fits(*own, Some(level)) && (moves || !must_move) {
                    let chance = chance::of([show.chance as i64, id]);
                    visit(Lasting { show, carrier, began, stopped: None, chance });
                }
            },
        );
    }
}
