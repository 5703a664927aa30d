//! Words over the picture, from the host and not the game.

use super::Session;
use rowcast_tables::Problem;

const NOTICE_SECONDS: f32 = 15.0;

impl Session {
    /// Sets the words over the picture; with none, there is no panel.
    pub fn set_notice(&mut self, text: &str) -> Result<(), Problem> {
        let written = self.world.info.notice.edit(|notice| notice.text = text.into());
        written.map_err(|it| it.problem(self.world.content().catalogue()))
    }

    /// One that goes by itself, once there has been time to read it.
    pub fn set_passing_notice(&mut self, text: &str) -> Result<(), Problem> {
        self.notice_left = (!text.is_empty()).then_some(NOTICE_SECONDS);
        self.set_notice(text)
    }

    pub(super) fn age_notice(&mut self, seconds: f32) -> Result<(), Problem> {
        self.notice_left = self.notice_left.map(|it| it - seconds);
        self.notice_left.take_if(|it| *it <= 0.0).map_or(Ok(()), |_| self.set_notice(""))
    }
}
