//! Warns of rows that would build and play, and never do what they seem to say.

use super::at::{At, Fault, Rule, warn_of};
use crate::report::Report;
use crate::tables::Drafts;
use rowcast_tables::Cell;

const RULES: [(&str, Rule); 17] = [
    ("init_action", wrong_kind_of_subject),
    ("init_action", unnoticed),
    ("init_action", elsewhere),
    ("init_step", odd_amount),
    ("init_step", left_behind),
    ("init_condition", certain_chance),
    ("init_mover", motionless),
    ("init_mover", unkept_key),
    ("init_mover", regrouped_part),
    ("init_level", camera_elsewhere),
    ("db_actor", groundless),
    ("db_weapon", small_magazine),
    ("db_projectile", splashless),
    ("db_behaviour", extends_itself),
    ("db_transition", always_hurt),
    ("db_transition", dead_alive),
    ("init_spawn", unwalked_route),
];

pub fn check(drafts: Drafts<'_>, report: &mut Report) {
    warn_of(&RULES, drafts, report);
}

fn meet(drafts: Drafts<'_>, first: &str, second: &str) -> bool {
    let rows = drafts.of("db_meeting");
    let says = |pair: [&str; 2]| {
        Some(
            rows.named(rows.find(0, pair.into_iter().map(Cell::Text))?, "meets")
                == Cell::Integer(1),
        )
    };
    let verdicts = [says([first, second]), says([second, first])];
    verdicts.contains(&Some(true)) && !verdicts.contains(&Some(false))
}

fn wrong_kind_of_subject(action: At<'_>) -> Fault {
    let (cause, spawn) = (action.word("cause"), action.follow("spawn"));
    let is_item = spawn.map(|it| !it.cell("item").is_null());
    let is_unbreakable = action.kind("prop").is_some_and(|it| it.cell("health").is_null());
    let is_intangible = action.follow("block").is_some_and(|it| it.number("solid") == Some(0.0))
        || action.follow("scenery").is_some_and(|it| it.word("collider") == "none");
    let (column, why) = match cause {
        "pickup" if is_item == Some(false) => ("spawn", "only items are picked up"),
        "pickup" => return None,
        _ if is_item == Some(true) => ("spawn", "all that happens to an item is a pickup"),
        "hurt" | "death" if is_unbreakable => ("cause", "the prop has no health"),
        "use" | "hit" if is_intangible => ("cause", "what it names is not solid"),
        _ => return None,
    };
    Some((column, format!("this never fires: {why}")))
}

fn unnoticed(action: At<'_>) -> Fault {
    let own = action.follow("trigger")?.word("collides_as");
    let groups = match (action.kind("prop"), action.kind("actor")) {
        (Some(prop), _) => vec![prop.word("collides_as")],
        (_, Some(actor)) if !actor.cell("collides_as").is_null() => vec![actor.word("collides_as")],
        (_, Some(actor)) => {
            let levels = action.drafts.of("init_level");
            let is_played = action.cell("spawn").is_null()
                && levels.order.iter().any(|&it| levels.named(it, "player") == actor.cell("key"));
            if is_played { vec!["actor", "player"] } else { vec!["actor"] }
        }
        _ => return None,
    };
    let message = format!(
        "this never fires: add the row {own},{} to db_meeting, for the trigger to notice it",
        groups[0]
    );
    groups.iter().all(|it| !meet(action.drafts, own, it)).then_some(("trigger", message))
}

fn elsewhere(action: At<'_>) -> Fault {
    let own = action.cell("level").as_text()?;
    ["trigger", "mover", "block", "scenery"].into_iter().find_map(|column| {
        // Naming a prefab's row is an error of its own.
        let level =
            action.follow(column)?.follow("level").filter(|it| it.number("prefab") == Some(0.0))?;
        let theirs = level.word("key");
        (theirs != own).then(|| {
            (column, format!("this never fires: the {column} is in {theirs:?}, not {own:?}"))
        })
    })
}

fn odd_amount(step: At<'_>) -> Fault {
    let (verb, amount) = (step.word("verb"), step.number("amount")?);
    let last_stop = step.follow("mover").map_or(1, |it| 1 + it.children("init_stop").count());
    let is_whole = amount.fract() == 0.0;
    let rule = match verb {
        "give" | "take" | "spawn" if amount < 1.0 || !is_whole => "a whole number from 1".into(),
        "damage" | "heal" if amount < 0.0 => "an amount from 0".into(),
        "move" if !is_whole || !(0.0..=last_stop as f64).contains(&amount) => {
            format!("one of the mover's stops, 0 to {last_stop}")
        }
        _ => return None,
    };
    Some(("amount", format!("the verb {verb:?} takes {rule}")))
}

fn left_behind(step: At<'_>) -> Fault {
    let action = step.follow("action").filter(|_| step.number("delay") > Some(0.0))?;
    let own = action.cell("level").as_text()?;
    let leaves = |it: At<'_>| {
        let to = it.follow("marker").map_or(it.word("to_level"), |marker| marker.word("level"));
        it.word("verb") == "level" && to != own && it.cell("number") < step.cell("number")
    };
    let message = format!(
        "this waits until players return to {own:?}; empty the action's level to let it run on"
    );
    action.children("init_step").any(leaves).then_some(("delay", message))
}

fn certain_chance(condition: At<'_>) -> Fault {
    let is_certain =
        condition.word("stat") == "chance" && !(0.0..1.0).contains(&condition.number("value")?);
    is_certain
        .then(|| ("value", "a chance is from 0 to 1: for one time in four, test below 0.25".into()))
}

fn motionless(mover: At<'_>) -> Fault {
    let columns = ["shift_x", "shift_y", "shift_z", "turn_x", "turn_y", "turn_z"];
    let is_still = |stop: At<'_>| columns.iter().all(|it| stop.number(it) == Some(0.0));
    (is_still(mover) && mover.children("init_stop").all(is_still))
        .then(|| ("shift_x", "the mover has no shift and no turn, so it goes nowhere".into()))
}

fn unkept_key(mover: At<'_>) -> Fault {
    (mover.follow("lock")?.number("keep") == Some(0.0))
        .then(|| ("lock", "nobody can carry this key, as its keep is false".into()))
}

fn regrouped_part(mover: At<'_>) -> Fault {
    let whole = [("blocks", "init_block"), ("scenery", "init_scenery")];
    let whole = &whole[..if mover.word("nodes").is_empty() { 2 } else { 1 }];
    whole.iter().find_map(|&(column, table)| {
        let (parts, keys) = (mover.drafts.of(table), mover.draft.list(mover.row, column));
        let mut groups = keys
            .iter()
            .filter_map(|it| parts.named(parts.keyed(Cell::Text(it))?, "collides_as").as_text());
        let group = groups.find(|&it| it != "scenery" && it != mover.word("collides_as"))?;
        Some((
            "collides_as",
            format!("a part is in the group {group:?}, but it is the mover's group that counts"),
        ))
    })
}

fn camera_elsewhere(level: At<'_>) -> Fault {
    let theirs = level.follow("camera_marker")?.word("level");
    (theirs != level.word("key")).then(|| ("camera_marker", format!("the marker is in {theirs:?}")))
}

fn groundless(actor: At<'_>) -> Fault {
    let (own, groups) = (actor.cell("collides_as").as_text()?, actor.drafts.of("db_group"));
    let mut others = groups.order.iter().filter_map(|&it| groups.cell(it, 0).as_text());
    (!others.any(|it| meet(actor.drafts, own, it))).then(|| {
        (
            "collides_as",
            format!("{own:?} has no row in db_meeting, so this falls through every floor"),
        )
    })
}

fn small_magazine(weapon: At<'_>) -> Fault {
    (weapon.number("magazine")? < weapon.number("ammo_per_shot")?)
        .then(|| ("magazine", "this never attacks: it holds less than its ammo_per_shot".into()))
}

fn splashless(projectile: At<'_>) -> Fault {
    let is_set = |column| projectile.number(column) > Some(0.0);
    (!is_set("splash_radius") && (is_set("splash_damage") || is_set("splash_force")))
        .then(|| ("splash_radius", "with no radius there is no splash".into()))
}

fn extends_itself(behaviour: At<'_>) -> Fault {
    behaviour
        .leads_back("extends")
        .then(|| ("extends", "this leads back to the same behaviour".into()))
}

fn always_hurt(transition: At<'_>) -> Fault {
    (transition.word("cause") == "health_below" && transition.number("amount")? > 1.0)
        .then(|| ("amount", "this always holds: a part of the health is from 0 to 1".into()))
}

fn dead_alive(transition: At<'_>) -> Fault {
    (transition.follow("becomes")?.word("does") == "dead")
        .then(|| ("becomes", "this does not kill the agent: only damage does".into()))
}

fn unwalked_route(spawn: At<'_>) -> Fault {
    let is_agent = || spawn.follow("actor").is_some_and(|it| !it.cell("behaviour").is_null());
    (!spawn.word("route").is_empty() && !is_agent())
        .then(|| ("route", "only an actor that has a behaviour walks a route".into()))
}
