//! Which player an online client is, and what they are called.

use crate::rules::Rules;
use crate::space::Space;
use crate::{Done, players};
use rowcast_tables::rows::{Player, Seat};
use rowcast_tables::{Cell, InfoTables, Information};

/// The number of the player whose identity this is.
pub fn number_of(info: &InfoTables, identity: &str) -> Option<u8> {
    let seat = info.seats.iter().find(|it| &*it.identity == identity)?;
    info.players.get(&seat.player).map(|it| it.number as u8)
}

/// For a newcomer: that of a player who was saved offline, or else the lowest that is free. With
/// none free, the newest of the absent is forgotten, so a crowd of strangers ousts only its own.
pub fn vacancy(info: &mut Information) -> Option<u8> {
    let is_away = |it: &&Player| info.bodies.get(&it.body).is_some_and(|it| it.away);
    let absent = || info.players.iter().filter(is_away);
    let unclaimed = absent().find(|it| info.seats.get(&it.id).is_none()).map(|it| it.number as u8);
    let free = || (1..=u8::MAX).find(|&it| players::numbered(&info.players, it).is_none());
    if let Some(number) = unclaimed.or_else(free) {
        return Some(number);
    }
    let (newest, bodies) =
        (absent().next_back()?, info.content().catalogue().find("info_body").ok()?);
    let (number, row) =
        (newest.number as u8, info.find(bodies, &[Cell::Integer(newest.body.get())])?);
    info.uproot(bodies, row);
    Some(number)
}

/// Joins or brings back a player. A name that another has gets a number after it.
pub fn take(
    rules: &Rules,
    space: &mut Space,
    info: &mut InfoTables,
    (number, identity): (u8, &str),
    name: Option<&str>,
) -> Done {
    players::join(rules, space, info, number)?;
    let Some(id) = players::numbered(&info.players, number).map(|it| it.id) else {
        return Ok(());
    };
    let wanted = name.map_or_else(|| format!("Player {number}"), String::from);
    let others = info.players.iter().filter(|it| it.id != id).filter_map(|it| it.name.as_ref());
    let others = Vec::from_iter(others.map(|it| it.to_lowercase()));
    let mut names =
        std::iter::once(wanted.clone()).chain((2..).map(|it| format!("{wanted} ({it})")));
    let name = names.find(|it| !others.contains(&it.to_lowercase()));
    info.players.edit(&id, |it| it.name = name.map(Box::from))?;
    info.seats.put(Seat::new(id, identity.into()))
}
