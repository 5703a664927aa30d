//! What a game in play has to tell its author: faults, and whatever its scripts print.

use rowcast_sim::Remark;
use rowcast_tables::rows::{Event, EventKind};
use rowcast_tables::{Code, Content, Problem};
use std::collections::HashSet;

/// Each is told once in a run.
#[derive(Default)]
pub struct Faults {
    /// Those that nobody has taken yet.
    pub new: Vec<Problem>,
    /// Likewise. Each is a line.
    pub printed: Vec<String>,
    /// The first error at each place in the scripts, and how often that place has failed.
    pub of_scripts: Vec<(Problem, u64)>,
    told: HashSet<(EventKind, String)>,
}

impl Faults {
    pub(crate) fn hear(&mut self, remark: Remark) {
        let problem = match remark {
            Remark::Printed { file, line, text } => {
                return self.printed.push(format!("{file}:{line}: {text}"));
            }
            Remark::Fault(problem) => problem,
        };
        let spot = |it: &Problem| (it.code, it.place.file.clone(), it.place.row);
        match self.of_scripts.iter_mut().find(|it| spot(&it.0) == spot(&problem)) {
            Some((_, count)) => *count += 1,
            None => {
                self.new.push(problem.clone());
                self.of_scripts.push((problem, 1));
            }
        }
    }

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
