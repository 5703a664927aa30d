//! A game's fixed tables, with what the tick looks up in them by name or by search, found once.

use crate::actions::StepFormulas;
use crate::agents::Factions;
use crate::groups::Groups;
use crate::input::StandardActions;
use crate::interface::Gates;
use crate::scripts::Program;
use rowcast_assets::Assets;
use rowcast_tables::rows::{Action, ActionCause, DamageType, Item, Trigger};
use rowcast_tables::{Code, Content, Id, Problem, Row, Table};
use std::collections::BTreeMap;
use std::sync::Arc;

type Cause = (ActionCause, Option<Id<Trigger>>);

pub struct Rules {
    pub content: Arc<Content>,
    pub assets: Arc<Assets>,
    pub controls: StandardActions,
    pub meeting: Groups,
    pub normal_damage: Id<DamageType>,
    /// The items that are weapons, by slot and then by key.
    pub arsenal: Vec<Id<Item>>,
    /// Ticks in a second.
    pub rate: f32,
    /// Seconds in a tick.
    pub step: f32,
    pub sides: Factions,
    /// Whether any kind of actor has a behaviour.
    pub has_agents: bool,
    pub gates: Gates,
    pub step_formulas: StepFormulas,
    pub program: Program,
    by_cause: BTreeMap<Cause, Vec<Id<Action>>>,
}

/// One of the default rows that the engine itself reads.
pub fn engine_row<T: Row>(table: &Table<T>, name: &str, key: &str) -> Result<Id<T>, Problem> {
    table.find(key).ok_or_else(|| {
        Problem::new(Code::DamagedPack, format!("the engine's row {key:?} is missing")).table(name)
    })
}

impl Rules {
    pub fn new(content: Arc<Content>, assets: Arc<Assets>) -> Result<Rules, Problem> {
        let mut by_cause = BTreeMap::<_, Vec<_>>::new();
        for (id, row) in content.actions.iter() {
            by_cause.entry((row.cause, row.trigger)).or_default().push(id);
        }
        let slot = |item: Id<Item>| content.items[item].weapon.map(|it| content.weapons[it].slot);
        let mut arsenal: Vec<_> =
            content.items.iter().map(|(id, _)| id).filter(|&it| slot(it).is_some()).collect();
        arsenal.sort_by_key(|&item| slot(item).flatten().unwrap_or(i64::MAX));
        let rate = content.setting.only().tick_rate as f32;
        let has_agents = content.actors.iter().any(|it| it.1.behaviour.is_some());
        Ok(Rules {
            controls: StandardActions::new(&content)?,
            meeting: Groups::new(&content)?,
            normal_damage: engine_row(&content.damage_types, "db_damage_type", "normal")?,
            sides: Factions::new(&content),
            has_agents,
            gates: Gates::new(&content),
            step_formulas: StepFormulas::new(&content)?,
            program: Program::new(&content)?,
            step: 1.0 / rate,
            arsenal,
            rate,
            by_cause,
            content,
            assets,
        })
    }

    /// The nearest whole number of ticks.
    pub fn ticks(&self, seconds: f32) -> i64 {
        (f64::from(seconds) * f64::from(self.rate)).round().min(1e15) as i64
    }

    /// In key order.
    pub fn actions_caused_by(
        &self,
        cause: ActionCause,
        trigger: Option<Id<Trigger>>,
    ) -> &[Id<Action>] {
        self.by_cause.get(&(cause, trigger)).map_or(&[], Vec::as_slice)
    }
}

impl std::ops::Deref for Rules {
    type Target = Content;

    #[inline]
    fn deref(&self) -> &Content {
        &self.content
    }
}
