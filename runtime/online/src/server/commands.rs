//! The input that has come from one client. Each tick takes one command at most, so sending more
//! gains nothing.

use crate::messages::{Command, FURTHEST_AHEAD, MOST_CHOICES, Steering};
use std::collections::VecDeque;

/// What a player does in one tick.
pub enum Turn {
    Acts(Command),
    /// Their input is late. They stand as they are, so that each command still moves them exactly
    /// as it did on their own machine.
    Waits,
    /// It has been late for half a second. They let go of everything, and may fall.
    Rests,
    /// They have been seated for two seconds, and have sent none: they are fetching the world, or
    /// waiting for their nodes. They are out of play until they do.
    Absent,
}

#[derive(Default)]
pub struct Commands {
    queue: VecDeque<Command>,
    pub taken: u64,
    /// The ticks for which the player has waited, less two for each that they have acted in.
    late: u64,
    /// The fewest that have waited in this half second, and in the last; and the ticks into this.
    fewest: [u32; 2],
    ticks: u64,
}

impl Commands {
    pub fn received(&self) -> u64 {
        self.taken + self.queue.len() as u64
    }

    pub fn waiting(&self) -> u32 {
        self.fewest[0].min(self.fewest[1])
    }

    pub fn add(&mut self, steering: Steering, tick_rate: u64) -> Result<(), &'static str> {
        let known = self.received().checked_sub(steering.first).ok_or("input was skipped")?;
        for command in steering.commands.into_iter().skip(known as usize) {
            if command.picks.len() > MOST_CHOICES {
                return Err("a tick had too many choices");
            }
            if self.queue.len() as u64 >= FURTHEST_AHEAD * tick_rate {
                return Err("input came faster than time");
            }
            self.queue.push_back(command);
        }
        Ok(())
    }

    pub fn take(&mut self, tick_rate: u64) -> Turn {
        let (half_second, waiting) = (tick_rate / 2, self.queue.len() as u32);
        self.ticks = (self.ticks + 1) % half_second;
        self.fewest = match self.fewest {
            [this, _] if self.ticks == 0 => [waiting, this],
            [this, last] => [this.min(waiting), last],
        };
        match self.queue.pop_front() {
            Some(command) => {
                self.late = if self.taken == 0 { 0 } else { self.late.saturating_sub(2) };
                self.taken += 1;
                Turn::Acts(command)
            }
            None if self.taken == 0 && self.late >= 2 * tick_rate => Turn::Absent,
            None if self.taken > 0 && self.late >= half_second => Turn::Rests,
            None => {
                self.late += 1;
                Turn::Waits
            }
        }
    }
}
