//! Turns the events that tell of a fault in a game into warnings for its author.

use rowcast_tables::rows::{Event, EventKind};
use rowcast_tables::{Code, Content, Problem};
use std::collections::HashSet;

/// Each is told once in a run.
#[derive(Default)]
pub struct Faults {
    /// Those that nobody has taken yet.
    pub new: Vec<Problem>,
    told: HashSet<(EventKind, String)>,
}

impl Faults {
    pub(crate) fn note(&mut self, content: &Content, event: &Event) {
        let (table, key) = match (event.kind, event.spawn, event.prop, event.action) {
            (EventKind::Quarantined, Some(it), ..) => ("init_spawn", content.spawns.key(it)),
            (EventKind::Quarantined, _, Some(it), _) => ("db_prop", content.props.key(it)),
            (EventKind::Overloaded, .., Some(it)) => ("init_action", content.actions.key(it)),
            _ => return,
        };
        if !self.told.insert((event.kind, key.into())) {
            return;
        }
        let problem = match event.subject.filter(|_| event.kind == EventKind::Quarantined) {
            Some(id) => {
                let what = format!("the motion of prop {id} came out as NaN or infinity");
                Problem::new(
                    Code::NotFinite,
                    format!("in tick {}, {what}, and it was removed", event.tick),
                )
                .help("look for an extreme mass, size or speed")
            }
            None => {
                let what = "actions had more to do than one tick may; this one had the most";
                Problem::new(Code::Overloaded, format!("in tick {}, {what}", event.tick)).help(
                    "if actions fire each other in a cycle, give one a delay or a condition; \
                     otherwise raise action_budget in db_setting",
                )
            }
        };
        self.new.push(problem.table(table).key(key.into()).warning());
    }
}
