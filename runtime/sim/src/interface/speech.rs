//! Dialogue and subtitles.

use super::occasion_of;
use crate::Done;
use crate::actions::Deed;
use crate::rules::Rules;
use rowcast_tables::formula::{Context, Formula, Scope};
use rowcast_tables::rows::{EventKind, Line, Player, Reply, Saying, SayingChannel};
use rowcast_tables::{Content, Id, Information, RowId};

/// In seconds, for a subtitle that has no line and no amount.
const USUAL_TIME: f32 = 3.0;
/// Lines that only lead on are followed no further than this, as they may form a circle.
const MOST_HOPS: usize = 100;

/// The conditions of lines and replies, by index. The build has refused any that cannot be read.
pub struct Gates {
    lines: Vec<Option<Formula>>,
    replies: Vec<Option<Formula>>,
}

impl Gates {
    pub fn new(content: &Content) -> Gates {
        let read =
            |text: &Option<Box<str>>| Formula::new(text.as_ref()?, Context::of_tick(content)).ok();
        Gates {
            lines: content.lines.iter().map(|(_, it)| read(&it.condition)).collect(),
            replies: content.replies.iter().map(|(_, it)| read(&it.condition)).collect(),
        }
    }
}

fn is_open(gate: &Option<Formula>, info: &Information, player: RowId<Player>) -> bool {
    gate.as_ref().is_none_or(|it| it.holds(&Scope::new(info, Some(player))))
}

pub fn say(rules: &Rules, info: &mut Information, player: RowId<Player>, deed: Deed<'_>) -> Done {
    let mut saying = Saying::new(player, SayingChannel::Subtitle);
    (saying.subject, saying.parameters) = (deed.occasion.subject, deed.parameters.into());
    if deed.step.line.is_some() {
        return begin(rules, info, saying, deed.step.line);
    }
    let seconds = deed.step.amount.map_or(USUAL_TIME, |it| it.max(0.0) as f32);
    (saying.since, saying.until) = (info.clock.tick, Some(info.clock.tick + rules.ticks(seconds)));
    saying.text.clone_from(&deed.step.text);
    info.sayings.put(saying)
}

/// Says the first line from `next` on that holds and has something to show.
fn begin(
    rules: &Rules,
    info: &mut Information,
    mut saying: Saying,
    mut next: Option<Id<Line>>,
) -> Done {
    for _ in 0..MOST_HOPS {
        let Some((id, line)) = next.map(|it| (it, &rules.lines[it])) else {
            break;
        };
        if !is_open(&rules.gates.lines[id.index()], info, saying.player) {
            next = line.otherwise;
            continue;
        }
        let mut event = occasion_of(info, saying.player, saying.subject).event(EventKind::Said);
        event.line = Some(id);
        info.raise(event)?;
        let has_replies = rules.replies.referring(Reply::LINE, id).len() > 0;
        if line.text.is_empty() && !has_replies {
            next = line.next;
            continue;
        }
        let (now, seconds) = (info.clock.tick, line.seconds.filter(|_| !has_replies));
        (saying.line, saying.reply, saying.since) = (Some(id), None, now);
        saying.until = seconds.map(|it| now + rules.ticks(it).max(1));
        saying.channel = seconds.map_or(SayingChannel::Dialogue, |_| SayingChannel::Subtitle);
        return info.sayings.put(saying);
    }
    Ok(())
}

/// Does nothing unless the player is being told this line, and can answer it so.
pub fn answer(
    rules: &Rules,
    info: &mut Information,
    player: RowId<Player>,
    (line, reply): (Id<Line>, Option<Id<Reply>>),
) -> Done {
    let key = (player, SayingChannel::Dialogue);
    let saying = info.sayings.get(&key).filter(|it| it.line == Some(line) && it.until.is_none());
    let mut offered = (rules.replies.entries_referring(Reply::LINE, line).map(|(id, _)| id))
        .filter(|it| is_open(&rules.gates.replies[it.index()], info, player));
    let is_allowed = offered.find(|&it| reply.is_none_or(|reply| reply == it)) == reply;
    drop(offered);
    let Some(subject) = saying.filter(|_| is_allowed).map(|it| it.subject) else {
        return Ok(());
    };
    let now = info.clock.tick;
    info.sayings.edit(&key, |it| (it.until, it.reply) = (Some(now), reply))?;
    let mut event = occasion_of(info, player, subject).event(EventKind::Replied);
    (event.line, event.reply) = (Some(line), reply);
    info.raise(event)
}

pub fn go_on(rules: &Rules, info: &mut Information) -> Done {
    let now = info.clock.tick;
    let ended = info.sayings.iter().filter(|it| it.until.is_some_and(|until| until <= now));
    let ended: Vec<_> = ended.cloned().collect();
    info.sayings.retain(|it| it.until.is_none_or(|until| until > now));
    ended.into_iter().try_for_each(|saying| {
        let next = match saying.reply {
            Some(reply) => rules.replies[reply].next,
            None => saying.line.and_then(|it| rules.lines[it].next),
        };
        begin(rules, info, saying, next)
    })
}
