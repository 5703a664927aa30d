//! Which nodes the barrier waits for, and for how long. It knows no network and no clock.

use crate::messages::Id;
use crate::{News, trouble};
use std::time::Duration;

/// What all nodes together may take beyond their usual time, when none has yet drawn a frame.
const SHARED_HITCH: Duration = Duration::from_secs(2);
/// What a node may take over a frame that brings a new level or new content, once it has fetched.
const LOADING: Duration = Duration::from_secs(30);
/// A node is taken back after so many frames in time. That grows if it is soon late again, so that
/// one on the edge does not keep stopping the others.
const PROBATION: [u32; 2] = [3, 768];
const FORGIVEN: Duration = Duration::from_secs(60);
/// A name can be taken whose holder is left out, and has said nothing for so long.
const VACANT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Absent,
    /// With how much it has, in per cent.
    Fetching(u8),
    Joining,
    /// The barrier waits for it.
    Drawing,
    /// It still gets every frame.
    LeftOut,
}

impl std::fmt::Display for Standing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Standing::Absent => f.write_str("absent"),
            Standing::Fetching(part) => write!(f, "fetching {part}%"),
            Standing::Joining => f.write_str("joining"),
            Standing::Drawing => f.write_str("drawing"),
            Standing::LeftOut => f.write_str("left out"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Status {
    pub name: String,
    pub standing: Standing,
    /// The newest frame that it has drawn, and what its frames take of late.
    pub drawn: u64,
    pub busy: Duration,
    /// Whether it had no window or device to draw that frame with.
    pub is_dark: bool,
    /// How often it has been left out, and how often it has needed all the rows again.
    pub lapses: u32,
    pub resyncs: u32,
}

/// Times are since the master started.
pub struct Seat {
    pub status: Status,
    pub id: Option<Id>,
    pub needs_start: bool,
    /// Whether the barrier of the newest frame still waits for it.
    is_awaited: bool,
    heard_at: Duration,
    /// How many more frames it must draw in time, and how many the last lapse cost.
    probation: [u32; 2],
    lapsed_at: Option<Duration>,
}

#[derive(Default)]
struct Round {
    number: u64,
    began: Duration,
    /// What the first node took.
    quickest: Option<Duration>,
    is_heavy: bool,
    is_open: bool,
}

#[derive(Default)]
pub struct Roster {
    pub seats: Vec<Seat>,
    deadline: Duration,
    round: Round,
    /// What the first node took over the last frame that was not heavy.
    usual: Duration,
    pub news: Vec<News>,
}

fn warning(name: &str, words: impl std::fmt::Display) -> News {
    News::Trouble(trouble(format!("node {name:?} {words}")).warning())
}

impl Roster {
    /// Gives the callers that no longer have a seat.
    pub fn set_nodes(&mut self, names: &[&str], deadline: Duration) -> Vec<Id> {
        let mut old = std::mem::take(&mut self.seats);
        let seat = |&name: &&str| match old.iter().position(|it| it.status.name == name) {
            Some(at) => old.swap_remove(at),
            None => Seat {
                status: Status {
                    name: name.into(),
                    standing: Standing::Absent,
                    drawn: 0,
                    busy: Duration::ZERO,
                    is_dark: false,
                    lapses: 0,
                    resyncs: 0,
                },
                id: None,
                needs_start: false,
                is_awaited: false,
                heard_at: Duration::ZERO,
                probation: [0; 2],
                lapsed_at: None,
            },
        };
        (self.seats, self.deadline) = (names.iter().map(seat).collect(), deadline);
        old.into_iter().filter_map(|it| it.id).collect()
    }

    pub fn seat(&mut self, id: Id, now: Duration) -> Option<&mut Seat> {
        let seat = self.seats.iter_mut().find(|it| it.id == Some(id))?;
        seat.heard_at = now;
        Some(seat)
    }

    /// Gives any caller whose seat it takes. The error says why not, and whether that may pass.
    pub fn join(
        &mut self,
        id: Id,
        name: &str,
        now: Duration,
    ) -> Result<Option<Id>, (String, bool)> {
        let Some(at) = self.seats.iter().position(|it| it.status.name == name) else {
            let names: Vec<_> = self.seats.iter().map(|it| &*it.status.name).collect();
            return Err((
                format!("the rig has no node {name:?}; it has {}", names.join(", ")),
                false,
            ));
        };
        let seat = &mut self.seats[at];
        if seat.id.is_some() && !seat.is_hung(now) {
            return Err((format!("another node has the name {name:?}"), true));
        }
        (seat.heard_at, seat.status.drawn) = (now, 0);
        seat.start_over();
        Ok(seat.id.replace(id))
    }

    pub fn leave(&mut self, is_it: impl Fn(Id) -> bool) {
        if let Some(seat) = self.seats.iter_mut().find(|it| it.id.is_some_and(&is_it)) {
            (seat.id, seat.status.standing, seat.is_awaited, seat.needs_start) =
                (None, Standing::Absent, false, false);
            self.news.push(warning(&seat.status.name, "has gone, and the others go on"));
        }
    }

    pub fn lose(&mut self, id: Id, why: &str, now: Duration) {
        if let Some(seat) = self.seat(id, now) {
            seat.start_over();
            seat.status.resyncs += 1;
            let news = warning(&seat.status.name, format_args!("is sent all rows again: {why}"));
            self.news.push(news);
        }
    }

    pub fn hear_trouble(&mut self, id: Id, what: &str, now: Duration) {
        let news =
            self.seat(id, now).map(|it| warning(&it.status.name, format_args!("says: {what}")));
        self.news.extend(news);
    }

    pub fn open_round(&mut self, number: u64, is_heavy: bool, now: Duration) {
        self.round = Round { number, began: now, quickest: None, is_heavy, is_open: true };
        self.seats
            .iter_mut()
            .for_each(|it| it.is_awaited = it.status.standing == Standing::Drawing);
    }

    /// What a node may take if the quickest takes so long. Where all are slow, none is late.
    fn allowance(&self, quickest: Duration) -> Duration {
        quickest + self.deadline.max(quickest)
    }

    /// `lag` is the time since the frame was sent.
    pub fn drawn(&mut self, id: Id, number: u64, [busy, lag]: [Duration; 2], now: Duration) {
        let is_alone = self.seats.iter().all(|it| it.status.standing != Standing::Drawing);
        let (allowance, round) = (self.allowance(self.usual), self.round.number);
        let Some(seat) = self.seat(id, now).filter(|it| !it.needs_start && number <= round) else {
            return;
        };
        let status = &mut seat.status;
        (status.drawn, status.busy) = (
            number,
            if status.standing == Standing::Drawing { (status.busy * 7 + busy) / 8 } else { busy },
        );
        if status.standing != Standing::Drawing {
            let is_in_time = busy <= allowance * 3 / 4 && lag <= allowance * 2;
            seat.probation[0] =
                if is_in_time { seat.probation[0].saturating_sub(1) } else { seat.probation[1] };
            let news = match status.standing {
                _ if is_alone || is_in_time && seat.probation[0] == 0 => {
                    status.standing = Standing::Drawing;
                    Some(News::Note(format!(
                        "node {:?} is drawing, from frame {}",
                        status.name,
                        round + 1
                    )))
                }
                Standing::Fetching(_) => {
                    status.standing = Standing::Joining;
                    None
                }
                _ => None,
            };
            self.news.extend(news);
        } else if number == round
            && std::mem::take(&mut seat.is_awaited)
            && self.round.quickest.is_none()
        {
            let time = *self.round.quickest.insert(now.saturating_sub(self.round.began));
            self.usual = if self.round.is_heavy { self.usual } else { time };
        }
    }

    /// Ends the round if it waits for nobody, and gives its number. It does so once.
    pub fn close_round(&mut self) -> Option<u64> {
        let is_over = self.round.is_open && self.seats.iter().all(|it| !it.is_awaited);
        self.round.is_open &= !is_over;
        is_over.then_some(self.round.number)
    }

    /// When the round stops waiting; none if it is over.
    pub fn due(&self) -> Option<Duration> {
        let Round { began, quickest, is_heavy, is_open, .. } = self.round;
        let heard_at = self.seats.iter().filter(|it| it.is_awaited).map(|it| it.heard_at);
        is_open.then(|| match quickest {
            _ if is_heavy => heard_at.fold(began, Duration::max) + LOADING.max(self.deadline),
            Some(quickest) => began + self.allowance(quickest),
            None => began + self.allowance(self.usual) * 2 + SHARED_HITCH,
        })
    }

    pub fn leave_out_the_late(&mut self, now: Duration) {
        let (number, waited) =
            (self.round.number, now.saturating_sub(self.round.began).as_millis());
        for seat in self.seats.iter_mut().filter(|it| it.is_awaited) {
            let is_again = seat.lapsed_at.replace(now).is_some_and(|it| now - it < FORGIVEN);
            let frames = if is_again { seat.probation[1] * 4 } else { 0 };
            seat.probation = [frames.clamp(PROBATION[0], PROBATION[1]); 2];
            (seat.is_awaited, seat.status.standing) = (false, Standing::LeftOut);
            seat.status.lapses += 1;
            let words =
                format_args!("has not drawn frame {number} after {waited} ms, and is left out");
            self.news.push(warning(&seat.status.name, words));
        }
    }
}

impl Seat {
    /// One that draws is watched by the barrier instead.
    pub fn is_hung(&self, now: Duration) -> bool {
        let silence = now.saturating_sub(self.heard_at);
        match self.status.standing {
            Standing::LeftOut => silence >= VACANT,
            Standing::Joining | Standing::Fetching(_) => silence >= LOADING,
            Standing::Absent | Standing::Drawing => false,
        }
    }

    fn start_over(&mut self) {
        (self.status.standing, self.needs_start, self.is_awaited) =
            (Standing::Joining, true, false);
        self.probation = [PROBATION[0]; 2];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const IDS: [Id; 2] = [Id([1; 16]), Id([2; 16])];
    const MS: Duration = Duration::from_millis(1);

    /// Runs frames a second apart, in which the nodes take so many milliseconds.
    fn play(roster: &mut Roster, frames: u64, times: [u32; 2]) -> Standing {
        for _ in 0..frames {
            let (number, began) = (roster.round.number + 1, roster.round.began + MS * 1000);
            roster.open_round(number, false, began);
            for (id, time) in IDS.into_iter().zip(times.map(|it| MS * it)) {
                if let Some(due) = roster.due().filter(|&it| it < began + time) {
                    roster.leave_out_the_late(due);
                }
                roster.drawn(id, number, [time; 2], began + time);
            }
            assert_eq!(roster.close_round(), Some(number));
        }
        roster.seats[1].status.standing
    }

    fn two_drawing() -> Roster {
        let mut roster = Roster::default();
        roster.set_nodes(&["a", "b"], MS * 100);
        for (id, name) in IDS.into_iter().zip(["a", "b"]) {
            roster.join(id, name, Duration::ZERO).unwrap();
        }
        roster.seats.iter_mut().for_each(|it| it.needs_start = false);
        assert_eq!(play(&mut roster, 3, [10, 10]), Standing::Drawing);
        roster
    }

    #[test]
    fn a_round_ends_only_when_all_have_drawn_its_own_frame() {
        let mut roster = two_drawing();
        roster.open_round(9, false, MS * 9000);
        roster.drawn(IDS[0], 9, [MS; 2], MS * 9001);
        roster.drawn(IDS[1], 8, [MS; 2], MS * 9001);
        assert_eq!(roster.close_round(), None);
        roster.drawn(IDS[1], 9, [MS; 2], MS * 9002);
        assert_eq!([roster.close_round(), roster.close_round()], [Some(9), None]);
    }

    #[test]
    fn a_node_that_hangs_as_it_joins_loses_its_name_once_it_has_had_time_to_load() {
        let mut roster = Roster::default();
        roster.set_nodes(&["a"], MS * 100);
        roster.join(IDS[0], "a", Duration::ZERO).unwrap();
        assert!(roster.join(IDS[1], "a", LOADING - MS).is_err());
        assert_eq!(roster.join(IDS[1], "a", LOADING), Ok(Some(IDS[0])));
    }

    #[test]
    fn nodes_that_are_all_slow_are_not_late() {
        assert_eq!(play(&mut two_drawing(), 5, [400, 700]), Standing::Drawing);
    }

    #[test]
    fn a_slow_node_stays_out_and_one_that_lapses_again_waits_longer() {
        let mut roster = two_drawing();
        assert_eq!(play(&mut roster, 20, [10, 200]), Standing::LeftOut);
        assert_eq!(play(&mut roster, 3, [10, 10]), Standing::Drawing);
        assert_eq!(play(&mut roster, 1, [10, 200]), Standing::LeftOut);
        assert_eq!(play(&mut roster, 11, [10, 10]), Standing::LeftOut);
        assert_eq!(play(&mut roster, 1, [10, 10]), Standing::Drawing);
        assert_eq!(roster.seats[1].status.lapses, 2);
    }

    #[test]
    fn a_name_passes_on_only_once_its_holder_is_late_and_silent() {
        let mut roster = two_drawing();
        assert!(roster.join(Id([3; 16]), "b", MS * 9000).unwrap_err().1);
        play(&mut roster, 1, [10, 200]);
        assert!(roster.join(Id([3; 16]), "b", MS * 4500).is_err());
        assert_eq!(roster.join(Id([3; 16]), "b", MS * 5500), Ok(Some(IDS[1])));
    }
}
