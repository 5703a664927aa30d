//! The part of the interface that belongs to play: what players choose in it, what is said to them,
//! and what steps show and hide.

mod choices;
mod showing;
mod speech;

pub use choices::{Choice, ChoiceKind, choose};
pub use showing::show;
pub use speech::{Gates, say};

use crate::Done;
use crate::actions::Occasion;
use crate::rules::Rules;
use rowcast_tables::rows::Player;
use rowcast_tables::{InfoTables, Information, RowId};

/// Runs after actions and scripts, so that the line after a reply sees what the reply has done.
pub fn advance(rules: &Rules, info: &mut Information) -> Done {
    showing::expire_tints(rules, info);
    speech::go_on(rules, info)
}

/// That of something that a player does, or is told, about a subject.
fn occasion_of(info: &InfoTables, player: RowId<Player>, subject: Option<i64>) -> Occasion {
    let body = info.players.get(&player).and_then(|it| info.bodies.get(&it.body));
    let (instigator, place) = (body.map(|it| it.id.get()), body.map(|it| it.position));
    let subject = subject.or(instigator);
    Occasion { instigator, subject, place: place.unwrap_or_default(), amount: None }
}
