//! The part of a tick that a client can work out for its own player, before the server has: the
//! tick's own systems, in its order. Other characters stand still, and no action or script runs.

use crate::combat::{projectiles, weapons};
use crate::rules::Rules;
use crate::space::Space;
use crate::{Done, Input, cameras, input, modifiers, movers, physics, players, walking};
use rowcast_tables::InfoTables;
use rowcast_tables::rows::{Body, Event, EventKind, Player};

pub fn advance(
    rules: &Rules,
    space: &mut Space,
    info: &mut InfoTables,
    input: &Input,
    number: u8,
) -> Done {
    let own = |info: &InfoTables| -> Option<(Player, Body)> {
        players::active(info, info.players.iter().position(|it| it.number == number.into())?)
    };
    // Their first input brings back one who is away.
    if players::numbered(&info.players, number).is_some() {
        players::join(rules, space, info, number)?;
    }
    if let Some((player, mut body)) = own(info) {
        players::hold_still(&mut body);
        players::turn(rules, info, input, &player, body)?;
    }
    space.follow(rules, info);
    movers::advance(rules, space, info)?;
    physics::advance(rules, space, info)?;

    if let Some((_, body)) = own(info) {
        let intent = players::intent(rules, info, input, &body);
        walking::move_body(rules, space, info, body, intent)?;
    }
    space.follow(rules, info);
    let mut landings = Vec::new();
    if let Some((player, body)) = own(info) {
        cameras::look(rules, space, info, input, (&player, &body))?;
        weapons::wield(rules, space, info, input, (&player, body), &mut landings)?;
    }
    let shooter = own(info).map(|it| it.1.id.get());
    info.projectiles.retain(|it| it.shooter == shooter);
    projectiles::advance(rules, space, info, &mut landings)?;
    // Whether a character or a prop is hit is for the server to say.
    for landing in landings.iter().filter(|it| it.hit.thing.id().is_none()) {
        let event = landing.blow.event(info, &landing.hit);
        info.raise(event)?;
    }
    modifiers::expire(info);
    input::remember(rules, info, input)?;
    info.clock.edit(|clock| clock.tick += 1)
}

/// Whether it is of a sort that the player with this body foresees.
pub fn is_foreseeable(event: &Event, body: i64) -> bool {
    use EventKind::{Attacked, Burst, Drew, Hit, Jumped, Landed, Reloaded, Reloading};
    match event.kind {
        Jumped | Landed | Drew | Attacked | Reloading | Reloaded => event.subject == Some(body),
        Hit | Burst => event.instigator == Some(body) && event.subject.is_none(),
        _ => false,
    }
}
