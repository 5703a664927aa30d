//! When a session saves and loads, and what it tells the user of that.

use super::Session;
use crate::saves::{Job, QUICK, Shelf, Written, load};
use crate::{Painter, Screen};
use rowcast_tables::rows::{ProgressOutcome, Saving, SavingNews, SavingTrouble, SlotKind};
use rowcast_tables::{Code, Problem};
use std::path::{Path, PathBuf};

/// In real seconds.
const NEWS_TIME: f32 = 2.0;
/// In seconds of game time. Checkpoints in quick succession must not use up the autosaves.
const LEAST_AUTOSAVE_GAP: i64 = 5;
/// More would not fit on a screen. Standard error has them all.
const MOST_REPORTED_LINES: usize = 10;

impl Session {
    /// Gives the session slots in this folder, which need not exist yet.
    pub fn keep_saves_in(&mut self, folder: PathBuf) -> Result<(), Problem> {
        self.saves.shelf = Some(Shelf::new(folder));
        self.list_slots()?;
        self.follow_screens()
    }

    pub(super) fn list_slots(&mut self) -> Result<(), Problem> {
        let listed = self.saves.shelf.as_mut().map_or(Ok(()), |it| it.list(&mut self.world.info));
        listed.map_err(|it| it.problem(self.world.content().catalogue()))
    }

    fn tell(&mut self, change: impl FnOnce(&mut Saving)) -> Result<(), Problem> {
        self.work_interface(|_, info| info.saving.edit(change))
    }

    fn announce(&mut self, news: SavingNews) -> Result<(), Problem> {
        self.saves.news_left = NEWS_TIME;
        self.tell(|it| it.news = Some(news))
    }

    /// Opens the report screen, and passes the problems on to the author as warnings.
    pub fn report(
        &mut self,
        trouble: SavingTrouble,
        slot: Option<&str>,
        problems: &[Problem],
    ) -> Result<(), Problem> {
        let capital = |line: &str| {
            line.chars().take(1).flat_map(char::to_uppercase).chain(line.chars().skip(1)).collect()
        };
        let lines = problems.iter().flat_map(|it| it.message.lines());
        let mut lines: Vec<String> = lines.map(capital).collect();
        if lines.len() > MOST_REPORTED_LINES {
            lines.splice(MOST_REPORTED_LINES.., ["…".into()]);
        }
        let slot = slot.map(Box::from).filter(|it| self.world.info.slots.get(it).is_some());
        self.tell(|it| {
            (it.trouble, it.report, it.tried) = (Some(trouble), lines.join("\n").into(), slot)
        })?;
        self.open(self.world.content().setting.only().report_screen)
    }

    pub(super) fn can_save(&self) -> bool {
        let (info, title) = (&self.world.info, self.world.content().setting.only().title_screen);
        let lives = self.local().is_some_and(|(_, body)| body.died_at.is_none());
        let is_on = info.progress.outcome == ProgressOutcome::Playing;
        self.saves.shelf.is_some() && lives && is_on && info.menus.get(&title).is_none()
    }

    /// Takes a snapshot now, to be written once it has its thumbnail. From here on the world goes
    /// exactly as one that is loaded from it will.
    pub fn save(&mut self, target: &Path) {
        self.take_snapshot(target.into(), None);
    }

    fn take_snapshot(&mut self, target: PathBuf, slot: Option<(Box<str>, PathBuf)>) {
        let (snapshot, edition) = (self.rows().snapshot(), self.saves.edition.clone());
        self.saves.unsent.push(Job { target, slot, snapshot, edition, thumbnail: None });
        self.owes_rebuild = true;
    }

    pub fn save_to_slot(&mut self, key: &str) -> Result<(), Problem> {
        let slot =
            self.world.info.slots.get(&key.into()).filter(|it| it.kind != SlotKind::Previous);
        match self.saves.shelf.as_ref().filter(|_| slot.is_some() && self.can_save()) {
            Some(shelf) => {
                self.take_snapshot(shelf.path(key), Some((key.into(), shelf.previous_path(key))));
                Ok(())
            }
            None => self.announce(SavingNews::Refused),
        }
    }

    pub fn load_slot(&mut self, key: &str, agrees_to_loss: bool) -> Result<(), Problem> {
        self.finish_saves(&mut ())?;
        self.list_slots()?;
        let slot = self.world.info.slots.get(&key.into()).filter(|it| it.used);
        let Some(path) = self.saves.shelf.as_ref().zip(slot).map(|it| it.0.path(key)) else {
            return if key == QUICK { self.announce(SavingNews::Empty) } else { Ok(()) };
        };
        let loaded = load(&path, (self.world.content(), self.world.assets()), &self.saves.edition);
        let (trouble, problems) = match loaded.and_then(|it| Ok(it.accept(agrees_to_loss)?)) {
            Ok((world, mut notes)) => {
                self.replace_world(world)?;
                self.announce(SavingNews::Loaded)?;
                notes.retain(|it| it.code != Code::WouldLose);
                (SavingTrouble::Changes, notes)
            }
            Err(all) if all[0].code == Code::WouldLose => (SavingTrouble::Loss, all.to_vec()),
            Err(all) => (SavingTrouble::Load, all.to_vec()),
        };
        self.faults.new.extend(problems.iter().cloned().map(Problem::warning));
        if problems.is_empty() { Ok(()) } else { self.report(trouble, Some(key), &problems) }
    }

    /// Makes the save that is planned for this tick, and an autosave if one is due.
    pub fn save_if_due(&mut self) -> Result<(), Problem> {
        let (now, setting) = (self.now(), self.world.content().setting.only());
        let gap = LEAST_AUTOSAVE_GAP * setting.tick_rate;
        if let Some((_, target)) = self.saves.planned.take_if(|it| it.0 == now) {
            self.save(&target);
        }
        let (last, is_called_for) = &mut self.saves.auto;
        if std::mem::take(is_called_for)
            && last.is_none_or(|last| now - last >= gap)
            && self.replay.is_none()
            && self.can_save()
            && let Some(key) = Shelf::next_auto(&self.world.info)
        {
            self.saves.auto.0 = Some(now);
            self.save_to_slot(&key)?;
        }
        Ok(())
    }

    /// What changes when the local player passes a checkpoint or enters a level.
    pub(super) fn milestone(&self) -> impl PartialEq + use<> {
        let (info, player) = (&self.world.info, self.player().map(|it| it.id));
        let own = info.checkpoints.iter().filter(|it| Some(it.player) == player);
        (info.progress.level, own.map(|it| it.tick).max())
    }

    /// Hands the snapshots to the thread that writes them.
    pub(super) fn send_saves(&mut self, painter: Option<&mut Painter>) {
        if self.saves.unsent.is_empty() {
            return;
        }
        let thumbnail = painter.and_then(|it| it.thumbnail(&self.world.info, self.world.assets()));
        for job in self.saves.unsent.drain(..) {
            self.saves.scribe.add(Job { thumbnail: thumbnail.clone(), ..job });
        }
    }

    /// Lets real time pass, and tells of the saves that have been written.
    pub(super) fn attend_to_saves(&mut self, seconds: f32) -> Result<(), Problem> {
        self.saves.news_left = (self.saves.news_left - seconds).max(0.0);
        if self.saves.news_left == 0.0 && self.world.info.saving.news.is_some() {
            self.tell(|it| it.news = None)?;
        }
        self.saves.scribe.poll(false).map_or(Ok(()), |it| self.take_written(it))
    }

    /// Sets the writing of any new snapshots going, for a session that draws no frames.
    pub fn start_saves(&mut self, screen: &mut dyn Screen) -> Result<(), Problem> {
        if !self.saves.unsent.is_empty() {
            self.publish_view(1.0)?;
            self.send_saves(screen.begin()?.map(|it| it.0));
        }
        if self.saves.scribe.is_idle() { Ok(()) } else { self.attend_to_saves(0.0) }
    }

    /// Waits until every save is on the disk, or has failed.
    pub fn finish_saves(&mut self, screen: &mut dyn Screen) -> Result<(), Problem> {
        self.start_saves(screen)?;
        while let Some(written) = self.saves.scribe.poll(true) {
            self.take_written(written)?;
        }
        Ok(())
    }

    fn take_written(&mut self, Written { slot, result }: Written) -> Result<(), Problem> {
        let Some(key) = slot else {
            self.saves.failures.extend(result.err());
            return Ok(());
        };
        self.list_slots()?;
        let Err(problem) = result else {
            return self.announce(SavingNews::Saved);
        };
        self.faults.new.push(problem.clone().warning());
        self.report(SavingTrouble::Save, Some(&key), &[problem])
    }
}
