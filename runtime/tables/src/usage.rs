//! Which cells a row must fill and which it may, where that depends on one of its choices. The
//! build's checks, the scripts' verbs and their types all go by this.

use crate::{Code, Problem};

/// Some words of a choice, the columns that they need, and the further ones that they read. Of
/// needed columns that are joined by `|`, exactly one is filled; by `/`, at least one.
pub struct Usage(&'static str, &'static str, &'static str);

pub const VERBS: &[Usage] = &[
    Usage("give take", "item", "amount target spawn trigger"),
    Usage("damage", "amount", "damage_type target spawn trigger"),
    Usage("heal armour", "", "amount target spawn trigger"),
    Usage("push", "amount", "marker target spawn trigger"),
    Usage("apply dispel", "modifier", "item target spawn trigger"),
    Usage("spawn", "spawn|actor|prop|item", "marker amount"),
    Usage("remove", "", "target spawn trigger"),
    Usage("fire", "projectile", "marker spawn"),
    Usage("move", "mover", "amount"),
    Usage("stop", "mover|animation", "target spawn trigger"),
    Usage("lock unlock", "mover", ""),
    Usage("teleport", "marker", "target spawn trigger"),
    Usage("level", "to_level/marker", ""),
    Usage("checkpoint", "", "marker target trigger"),
    Usage("camera", "", "camera marker target trigger"),
    Usage("set add", "variable", "amount"),
    Usage("enable disable", "other|emitter|field", ""),
    Usage("run", "other", ""),
    Usage("say", "line|text", "amount target trigger"),
    Usage("show hide", "screen|widget|tint", "target trigger"),
    Usage("play", "sound/particle/animation", "marker target spawn trigger"),
    Usage("music", "", "sound amount"),
    Usage("win lose", "", ""),
];

pub const CAUSES: &[Usage] = &[
    Usage("start timer call", "", ""),
    Usage("input", "input", ""),
    Usage("use", "", "spawn actor prop mover block scenery"),
    Usage("enter leave", "trigger", "spawn actor prop"),
    Usage("pickup", "", "spawn item"),
    Usage("hit", "", "spawn actor prop mover block scenery item projectile damage_type"),
    Usage("hurt death", "", "spawn actor prop item projectile damage_type"),
    Usage("arrive", "mover", ""),
    Usage("locked", "", "mover item"),
    Usage("change", "variable", ""),
    Usage("click", "widget", "item row"),
    Usage("line", "line", ""),
    Usage("reply", "reply", ""),
    Usage("behave", "state", "spawn actor"),
    Usage("mark", "mark", "spawn actor prop animation"),
];

/// The events of cues.
pub const CUES: &[Usage] = &[
    Usage("started", "", ""),
    Usage("joined jumped landed fell_out respawned", "", "spawn actor"),
    Usage("teleported", "", "spawn actor prop item"),
    Usage("used", "", "spawn actor prop mover block scenery material"),
    Usage("entered left", "", "trigger spawn actor prop"),
    Usage("picked_up", "", "spawn item"),
    Usage("drew attacked reloading reloaded", "", "spawn actor item"),
    Usage(
        "hit",
        "",
        "spawn actor prop mover block scenery material struck item projectile damage_type",
    ),
    Usage("burst", "", "projectile"),
    Usage("hurt died", "", "spawn actor prop item projectile damage_type"),
    Usage("departed arrived blocked", "", "mover"),
    Usage("locked unlocked", "", "mover item"),
    Usage("changed", "variable", ""),
    Usage("acted", "action", ""),
    Usage("clicked", "", "widget"),
    Usage("said", "", "line"),
    Usage("shown hidden", "", "screen"),
    Usage("behaved", "state", "spawn actor"),
    Usage("marked", "mark", "spawn actor prop animation block scenery material"),
    Usage("present moving", "spawn|actor|prop|item|projectile|mover", "state sprite"),
];

/// The causes of agents' transitions.
pub const TRANSITIONS: &[Usage] = &[
    Usage("always sees loses_sight hears forgets arrives blocked", "", ""),
    Usage("in_range out_of_range", "", "amount"),
    Usage("nearer further health_below", "amount", ""),
];

pub const ATTACKS: &[Usage] = &[
    Usage("projectile", "projectile", "pellets spread"),
    Usage("instant", "", "damage damage_type force modifier range pellets spread"),
    Usage("melee", "", "damage damage_type force modifier range arc"),
];

pub const WIDGETS: &[Usage] = &[
    Usage("panel", "", "source flow gap"),
    Usage("image", "image|value|inset", "source flow gap"),
    Usage("text", "text", "source align flow gap"),
    Usage("bar", "value", "source least most text align flow gap"),
    Usage("button", "", "source text align flow gap command opens value becomes"),
    Usage("slider", "value", "source least most step text align"),
    Usage("list", "source", "filter sort cell_height gap"),
    Usage("grid", "source", "filter sort cell_height cell_width gap"),
];

/// Those of buttons.
pub const COMMANDS: &[Usage] = &[
    Usage("open", "opens", ""),
    Usage("set", "value becomes", ""),
    Usage("click close reply rebind reset_controls restart quit none", "", ""),
];

impl Usage {
    pub fn of(usages: &'static [Usage], word: &str) -> Option<&'static Usage> {
        usages.iter().find(|it| it.0.split(' ').any(|it| it == word))
    }

    pub fn columns(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.1.split([' ', '|', '/']).chain(self.2.split(' ')).filter(|it| !it.is_empty())
    }

    pub fn needs(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.1.split_whitespace()
    }
}

/// What is wrong with a row whose `subject` has one need, such as `actor|prop`; and where.
pub fn unmet(
    subject: &str,
    need: &'static str,
    is_filled: impl Fn(&str) -> bool,
) -> Option<(&'static str, Problem)> {
    let names: Vec<_> = need.split(['|', '/']).collect();
    let filled: Vec<_> = names.iter().filter(|it| is_filled(it)).collect();
    let (code, column, message) = match (&names[..], &filled[..]) {
        ([name], []) => (Code::MissingValue, *name, format!("{subject} needs a value in {name}")),
        ([first, ..], []) => {
            (Code::MissingValue, *first, format!("{subject} needs one of {}", names.join(", ")))
        }
        (_, [first, second, ..]) if need.contains('|') => {
            (Code::FailedCheck, **second, format!("{subject} takes {first} or {second}, not both"))
        }
        _ => return None,
    };
    Some((column, Problem::new(code, message)))
}
