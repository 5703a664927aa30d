//! Input as a list of changes: recorded from play, or replayed into it.

use rowcast_sim::{Choice, Input, World};
use rowcast_tables::rows::{InputAction, InputActionKind};
use rowcast_tables::{Content, Id};
use std::collections::VecDeque;

/// From the tick that starts when the clock reads `tick`, the action has this value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InputChange {
    pub tick: i64,
    pub player: u8,
    pub action: Id<InputAction>,
    pub value: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Recording {
    pub changes: Vec<InputChange>,
    /// Each with its tick and its player.
    pub choices: Vec<(i64, u8, Choice)>,
}

/// Gives an action's place in new content, unless it is gone.
type Moved<'a> = &'a dyn Fn(Id<InputAction>) -> Option<Id<InputAction>>;

fn follow(changes: &mut Vec<InputChange>, moved: Moved<'_>) {
    changes
        .retain_mut(|change| moved(change.action).map(|action| change.action = action).is_some());
}

impl Recording {
    pub(crate) fn reload(&mut self, moved: Moved<'_>) {
        follow(&mut self.changes, moved);
    }
}

pub struct Replay {
    changes: Vec<InputChange>,
    next: usize,
    choices: VecDeque<(i64, u8, Choice)>,
}

impl Replay {
    /// Of two changes to one action in one tick, the later in the list wins.
    pub fn new(Recording { mut changes, mut choices }: Recording) -> Replay {
        changes.sort_by_key(|change| change.tick);
        choices.sort_by_key(|choice| choice.0);
        Replay { changes, next: 0, choices: choices.into() }
    }

    /// The clock's reading once the last change has had its tick.
    pub fn end(&self) -> i64 {
        let last = self.changes.last().map(|it| it.tick).max(self.choices.back().map(|it| it.0));
        last.map_or(0, |tick| tick.saturating_add(1))
    }

    pub(crate) fn reload(&mut self, moved: Moved<'_>) {
        self.next -=
            self.changes[..self.next].iter().filter(|it| moved(it.action).is_none()).count();
        follow(&mut self.changes, moved);
    }

    pub(crate) fn fill(&mut self, tick: i64, input: &mut Input) {
        while let Some(change) = self.changes.get(self.next).filter(|change| change.tick <= tick) {
            input.set(change.player, change.action, change.value);
            self.next += 1;
        }
        // Unlike a value, a choice does not hold: one from before the world was resumed is past.
        while let Some((due, player, choice)) = self.choices.pop_front_if(|it| it.0 <= tick) {
            input.choices.extend((due == tick).then_some((player, choice)));
        }
    }
}

pub struct Recorder {
    pub changes: Vec<InputChange>,
    choices: Vec<(i64, u8, Choice)>,
    last: Input,
}

impl Recorder {
    /// Starts from what the players hold, as a replay will.
    pub fn new(held: Input) -> Recorder {
        Recorder { changes: Vec::new(), choices: Vec::new(), last: held }
    }

    /// The changes, with one in the tick before `now` even if it changes nothing, so that a replay
    /// ends where this run did.
    pub fn finish(mut self, world: &World, now: i64) -> Recording {
        let (tick, action) = (now - 1, world.actions().yaw);
        if tick >= 0 && self.changes.last().is_none_or(|last| last.tick < tick) {
            let player = self.last.players().next().unwrap_or(1);
            self.changes.push(InputChange {
                tick,
                player,
                action,
                value: self.last.value(player, action),
            });
        }
        Recording { changes: self.changes, choices: self.choices }
    }

    /// `held` is the last tick's input, in the new content's actions.
    pub(crate) fn reload(&mut self, moved: Moved<'_>, held: &Input) {
        follow(&mut self.changes, moved);
        self.last.clone_from(held);
    }

    pub(crate) fn note(&mut self, content: &Content, tick: i64, input: &Input) {
        self.choices.extend(input.choices.iter().map(|(player, it)| (tick, *player, it.clone())));
        for player in input.players() {
            // A player joins with their first row, so a newcomer gets one even if all is at rest.
            let mut is_new = !self.last.players().any(|known| known == player);
            for (action, _) in
                content.input_actions.iter().filter(|(_, it)| it.kind != InputActionKind::Interface)
            {
                let value = input.value(player, action);
                if std::mem::take(&mut is_new) || value != self.last.value(player, action) {
                    self.last.set(player, action, value);
                    self.changes.push(InputChange { tick, player, action, value });
                }
            }
        }
    }
}
