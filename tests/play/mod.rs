//! The systems of the tick, each in the smallest game that shows it. The player starts at the
//! origin and faces -Z, with the eye 1.65 m up. Gravity is 20, and a second is 60 ticks.

mod actions;
mod agents;
mod animation;
mod cameras;
mod cues;
mod health;
mod levels;
mod mistakes;
mod modifiers;
mod movers;
mod prefabs;
mod projectiles;
mod props;
mod sandbox;
mod scripts;
mod weapons;
mod wild;

use crate::fixture::Folder;
use glam::Vec3;
use rowcast::{Game, internal};
use rowcast_sim::{Input, Remark, World};
use rowcast_tables::rows::{Body, Event, EventKind, PropState};
use rowcast_tables::{Audience, Content, EventCursor, Information};

pub struct Play {
    pub world: World,
    input: Input,
    cursor: EventCursor,
    log: Vec<Event>,
}

impl Play {
    /// The player has had a tick to land.
    #[track_caller]
    pub fn new(folder: &Folder) -> Play {
        let game = folder.game();
        assert!(game.warnings().is_empty(), "{:?}", game.warnings());
        Play::of(&game, None)
    }

    pub fn of(game: &Game, seed: Option<u32>) -> Play {
        let mut world = internal::simulation(game, None, seed).unwrap();
        world.join(1).unwrap();
        let input = Input::resumed(&world.info);
        let mut play = Play { world, input, cursor: EventCursor::default(), log: Vec::new() };
        play.ticks(1);
        play
    }

    fn content(&self) -> &Content {
        self.world.content()
    }

    fn info(&self) -> &Information {
        &self.world.info
    }

    pub fn hold(&mut self, action: &str, value: f32) -> &mut Self {
        self.input.set(1, Input::check(self.content(), action, value).unwrap(), value);
        self
    }

    /// Takes two ticks.
    fn tap(&mut self, action: &str) -> &mut Self {
        self.hold(action, 1.0).ticks(1).hold(action, 0.0).ticks(1)
    }

    pub fn ticks(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.world.tick(&self.input, &mut ()).unwrap();
            self.input.choices.clear();
            self.log.extend(self.cursor.read(&self.world.info).cloned());
        }
        self
    }

    /// What scripts have printed since the last look, and their errors as `CODE at LINE`.
    pub fn remarks(&mut self) -> Vec<String> {
        let words = |remark| match remark {
            Remark::Printed { text, .. } => text,
            Remark::Fault(it) => format!("{} at {}", it.code.name(), it.place.row.unwrap_or(0)),
        };
        self.world.take_remarks().into_iter().map(words).collect()
    }

    fn body(&self) -> &Body {
        self.info().bodies.get(&self.world.player(1).unwrap().body).unwrap()
    }

    fn feet(&self) -> Vec3 {
        self.body().position
    }

    /// The body that a spawn made.
    #[track_caller]
    fn actor(&self, spawn: &str) -> &Body {
        let spawn = self.content().spawns.find(spawn);
        self.info().bodies.iter().find(|it| spawn.is_some() && it.spawn == spawn).unwrap()
    }

    #[track_caller]
    fn prop(&self, spawn: &str) -> &PropState {
        let spawn = self.content().spawns.find(spawn);
        self.info().props.iter().find(|it| spawn.is_some() && it.spawn == spawn).unwrap()
    }

    /// How far along its path a mover is.
    fn place(&self, mover: &str) -> f32 {
        self.info()
            .movers
            .get(&self.content().movers.find(mover).unwrap())
            .map_or(0.0, |it| it.place)
    }

    fn value(&self, variable: &str) -> f64 {
        let id = self.content().variables.find(variable).unwrap();
        self.info().variables.get(&id).map_or(self.content().variables[id].value, |it| it.value)
    }

    fn carried(&self, item: &str) -> i64 {
        let key = (self.body().id, self.content().items.find(item).unwrap());
        self.info().inventories.get(&key).map_or(0, |it| it.count)
    }

    fn level(&self) -> &str {
        self.content().levels.key(self.info().progress.level.unwrap())
    }

    fn outcome(&self) -> &str {
        self.info().progress.outcome.word()
    }

    /// All that there have ever been.
    fn events(&self, kind: EventKind) -> Vec<&Event> {
        self.log.iter().filter(|event| event.kind == kind).collect()
    }

    fn count(&self, kind: EventKind) -> usize {
        self.events(kind).len()
    }

    /// The tables that some ticks change.
    fn changed_in(&mut self, ticks: usize) -> Vec<String> {
        let mut cursor = Default::default();
        self.info().changes(&mut cursor, Audience::Save);
        let diff = self.ticks(ticks).info().changes(&mut cursor, Audience::Save);
        diff.changes.into_iter().map(|change| change.written.table).collect()
    }
}

impl Folder {
    /// Each of the buttons `a`, `b` and `c` fires an action of that name, which has these steps.
    fn buttons(self, steps: &str) -> Folder {
        self.table("db_input_action", "key\na\nb\nc")
            .table("init_action.buttons", "key,cause,input\na,input,a\nb,input,b\nc,input,c")
            .table("init_step.buttons", steps)
    }

    /// The player starts with the one weapon, `gun`, which is held at the eye and ready at once.
    fn gun(self, columns: &str, cells: &str) -> Folder {
        let weapon = format!("key,draw_time,grip_x,grip_y,grip_z,{columns}\ngun,0,0,0,0,{cells}");
        self.table("db_weapon", weapon)
            .table("db_item.gun", "key,weapon\ngun,gun")
            .table("init_inventory.gun", "item\ngun")
    }

    /// A character called `dummy` at each of these places, spawned as `0`, `1` and so on.
    fn dummies(self, places: &[&str]) -> Folder {
        let rows: String =
            places.iter().enumerate().map(|(at, it)| format!("\n{at},dummy,{it}")).collect();
        self.table("db_actor.dummy", "key,mass\ndummy,1e9")
            .room("init_spawn", &format!("key,actor,x,z{rows}"))
    }
}
