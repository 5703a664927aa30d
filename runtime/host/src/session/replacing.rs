//! Puts another world, or other content, in the place of a session's own.

use super::{Kiosk, LOCAL_PLAYER, Session};
use crate::{Controls, Recorder, Verifier};
use rowcast_assets::Assets;
use rowcast_sim::{Input, World};
use rowcast_store::{Strictness, migrate};
use rowcast_tables::{Code, Content, EventCursor, Information, NotFinite, Problem, Transit};
use std::sync::Arc;

/// All of a world's rows on a new build of its game, after any migrations that are new in that.
pub fn carried(info: &Information, content: Arc<Content>) -> Result<Information, Problem> {
    let (mut transit, mut migrations) = (Transit::of(info), content.migration_list());
    migrations.retain(|it| info.content().migrations.find(&it.name).is_none());
    migrate(&mut transit, &content, &migrations, Strictness::LastVersion)?;
    transit.into_reloaded(content)
}

impl Session {
    /// Begins a new game, unless that is a server's to do.
    pub(super) fn restart(&mut self) -> Result<(), Problem> {
        if self.guest.is_some() {
            return Ok(());
        }
        let (content, assets) = (self.world.content().clone(), self.world.assets().clone());
        let level = self.first_level.as_ref().and_then(|it| content.levels.find(it));
        let seed = self.world.info.progress.seed as u32;
        self.replace_world(World::new(content, assets, level, Some(seed))?)
    }

    /// Plays on in a world that an operator has chosen. Any recording stops.
    pub fn take_over(&mut self, world: World) -> Result<(), Problem> {
        self.stop_attracting()?;
        self.replay = None;
        self.replace_world(world)
    }

    /// The user's options stay, and the operator's, and the author's notice. A recording starts
    /// afresh.
    pub(super) fn replace_world(&mut self, mut world: World) -> Result<(), Problem> {
        let (content, old) = (world.content().clone(), &self.world.info);
        let input = self.enter(&mut world)?;
        let mut keep = || -> Result<(), NotFinite> {
            world.info.preference.edit(|it| it.clone_from(&old.preference))?;
            world.info.pace.edit(|it| it.clone_from(&old.pace))?;
            world.info.display.edit(|it| it.clone_from(&old.display))?;
            world.info.notice.edit(|it| it.clone_from(&old.notice))?;
            old.rebindings.iter().try_for_each(|it| world.info.rebindings.put(it.clone()))
        };
        keep().map_err(|it| it.problem(content.catalogue()))?;
        if self.last_tick != i64::MAX && self.guest.is_none() {
            self.last_tick = world.info.clock.tick.saturating_add(self.last_tick - old.clock.tick);
        }
        (self.input, self.events) = (input, EventCursor::default());
        self.events.read(&world.info).for_each(drop);
        self.controls = Controls::new(content.clone(), &self.input, LOCAL_PLAYER);
        if let Some(recorder) = self.recorder.as_mut().filter(|_| self.guest.is_none()) {
            *recorder = Recorder::new(self.input.clone());
        }
        self.verifier.iter_mut().for_each(Verifier::start_over);
        self.sounds.speakers().for_each(|it| it.start_over(&world.info));
        self.interface.adopt(content);
        (self.world, self.repeating, self.owes_rebuild) = (world, None, false);
        self.saves.auto = (None, false);
        self.list_slots()?;
        self.follow_screens()
    }

    /// Goes on with a new build of the game, between two ticks. On an error, nothing has changed.
    pub fn reload(&mut self, content: Arc<Content>, assets: Arc<Assets>) -> Result<(), Problem> {
        let old = self.world.content().clone();
        let info = carried(&self.world.info, content.clone());
        info.and_then(|it| self.world.reload(it, assets)).map_err(|mut problem| {
            problem.code = Code::Reload;
            problem.message.insert_str(0, "the game in play does not fit the saved files: ");
            problem.help("undo that change, or start the game again")
        })?;
        let moved = |action| content.input_actions.find(old.input_actions.key(action));
        let choices = std::mem::take(&mut self.input.choices);
        self.input = Input::resumed(&self.world.info);
        (self.input.choices, self.repeating) = (choices, None);
        self.controls.reload(content.clone());
        self.interface.adopt(content.clone());
        self.faults.of_scripts.clear();
        self.verifier.iter_mut().for_each(Verifier::start_over);
        self.list_slots()?;
        self.replay.iter_mut().for_each(|replay| replay.reload(&moved));
        self.kiosk.iter_mut().filter_map(Kiosk::attraction).for_each(|it| it.reload(&moved));
        self.recorder.iter_mut().for_each(|recorder| recorder.reload(&moved, &self.input));

        // A setting that has not changed must not undo an option of this run.
        let (old, new) = (old.setting.only(), content.setting.only());
        if new.frame_cap != old.frame_cap {
            self.frame_cap = new.frame_cap as u32;
        }
        if new.time_scale != old.time_scale {
            self.set_pace(|pace| pace.time_scale = new.time_scale)?;
        }
        self.follow_screens()
    }
}
