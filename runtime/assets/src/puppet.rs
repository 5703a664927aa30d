//! A model with what `db_animation` and `db_attachment` say of it.

use crate::rig::{Layer, Motion, Rig, Socket};
use crate::{Model, Pose, orientation};
use glam::Affine3A;
use rowcast_tables::rows::{
    self, Animation, AnimationDuring as During, AnimationEnds, AnimationState, Attachment, Item,
    State,
};
use rowcast_tables::{Content, Id, List, Problem};

/// On one model.
pub const MOST_ATTACHMENTS: usize = 64;

pub struct Puppet {
    pub rig: Rig,
    pub sockets: Vec<(Socket, Attachment)>,
    pub(crate) rows: PuppetRows,
    /// For each `during`, the positions of its animations.
    by_moment: Vec<Vec<usize>>,
}

/// The animations are in the order of the rig's motions.
#[derive(Clone, PartialEq)]
pub(crate) struct PuppetRows {
    animations: Vec<(Id<Animation>, Animation)>,
    attachments: Vec<Attachment>,
    /// The model that lends it animations, and the hash of that one's bake.
    pub lender: Option<(Id<rows::Model>, Box<str>)>,
}

/// What narrows the choice of an animation.
#[derive(Clone, Copy, Default)]
pub struct Circumstances {
    pub state: Option<Id<State>>,
    pub item: Option<Id<Item>>,
}

impl PuppetRows {
    /// None if the model has no such rows.
    pub fn of(
        content: &Content,
        model: Id<rows::Model>,
        lender: Option<(Id<rows::Model>, Box<str>)>,
    ) -> Option<PuppetRows> {
        let lender = lender.filter(|it| it.0 != model);
        let models = [model].into_iter().chain(lender.as_ref().map(|it| it.0));
        let animations =
            models.flat_map(|it| content.animations.entries_referring(Animation::MODEL, it));
        let mut animations = Vec::from_iter(animations.map(|(id, row)| (id, row.clone())));
        animations.sort_by_key(|it| it.0);
        let attachments = content.attachments.referring(Attachment::MODEL, model);
        let attachments = Vec::from_iter(attachments.take(MOST_ATTACHMENTS).cloned());
        (animations.len() + attachments.len() > 0).then_some(PuppetRows {
            animations,
            attachments,
            lender,
        })
    }
}

/// Those that lie over the others.
pub const GESTURES: [During; 5] =
    [During::Attack, During::Reload, During::Draw, During::Hurt, During::Played];

fn motion_of(model: &Model, row: &Animation) -> Result<Motion, Problem> {
    let is_gesture = GESTURES.contains(&row.during);
    let ends = row.ends.unwrap_or(match row.during {
        During::Jump | During::Die => AnimationEnds::Hold,
        _ if is_gesture => AnimationEnds::Fade,
        _ => AnimationEnds::Loop,
    });
    let motion = Motion::new(model.clip(&row.clip)?, ends);
    Ok(match is_gesture {
        true => motion.into_gesture(&model.select(&row.nodes, &List::default())?),
        false => motion,
    })
}

impl Puppet {
    /// `lender` is the model that the rows name as such.
    pub(crate) fn new(
        (base, shown, root): (&Pose<'_>, &[bool], Affine3A),
        lender: &Model,
        rows: PuppetRows,
    ) -> Result<Puppet, Problem> {
        let namesakes =
            if rows.lender.is_some() { lender.namesakes_in(base.model) } else { Vec::new() };
        let motions = rows.animations.iter().map(|(_, row)| match &rows.lender {
            Some((id, _)) if *id == row.model => Ok(motion_of(lender, row)?.retargeted(&namesakes)),
            _ => motion_of(base.model, row),
        });
        let joints = rows.attachments.iter().map(|it| base.model.node(&it.joint));
        let joints: Vec<_> = joints.collect::<Result<_, _>>()?;
        let rig = Rig::new(base, shown, root, motions.collect::<Result<_, _>>()?, &joints)?;
        let sockets = rows.attachments.iter().zip(joints).map(|(row, joint)| {
            let turn = orientation(row.yaw, row.pitch, row.roll);
            (
                rig.socket(joint, Affine3A::from_rotation_translation(turn, row.position)),
                row.clone(),
            )
        });
        let mut by_moment = vec![Vec::new(); During::ALL.len()];
        rows.animations
            .iter()
            .enumerate()
            .for_each(|(at, it)| by_moment[it.1.during as usize].push(at));
        Ok(Puppet { sockets: sockets.collect(), rig, rows, by_moment })
    }

    /// Those that show with this weapon in the hand, each with its model; none is the weapon
    /// itself.
    pub fn worn(
        &self,
        item: Option<Id<Item>>,
    ) -> impl Iterator<Item = (Socket, Option<Id<rows::Model>>)> {
        let has_own = self.sockets.iter().any(|(_, row)| row.shows.is_none() && row.item == item);
        let shows = move |row: &Attachment| {
            row.item == item || row.item.is_none() && !(has_own && row.shows.is_none())
        };
        self.sockets.iter().filter(move |it| shows(&it.1)).map(|it| (it.0, it.1.shows))
    }

    fn position(&self, animation: Id<Animation>) -> Option<usize> {
        self.rows.animations.binary_search_by_key(&animation, |it| it.0).ok()
    }

    /// None if the animation is another model's.
    pub fn motion(&self, animation: Id<Animation>) -> Option<&Motion> {
        Some(&self.rig.motions[self.position(animation)?])
    }

    /// Of the rows that fit, those that fill most cells; in key order.
    pub fn choices(
        &self,
        during: During,
        given: Circumstances,
    ) -> impl Iterator<Item = Id<Animation>> + Clone {
        let fits = move |(_, row): &&(_, Animation)| {
            row.state.is_none_or(|it| Some(it) == given.state)
                && row.item.is_none_or(|it| Some(it) == given.item)
        };
        let rank = |(_, row): &(_, Animation)| (row.state.is_some(), row.item.is_some());
        let fitting = self.by_moment[during as usize]
            .iter()
            .map(|&at| &self.rows.animations[at])
            .filter(fits);
        let best = fitting.clone().map(rank).max();
        fitting.filter(move |it| Some(rank(it)) == best).map(|it| it.0)
    }

    /// One of those that fit, by `chance`.
    pub fn choose(
        &self,
        during: During,
        given: Circumstances,
        chance: u64,
    ) -> Option<Id<Animation>> {
        let mut choices = self.choices(during, given);
        choices.nth(chance.checked_rem(choices.clone().count() as u64)? as usize)
    }

    /// For a weapon's own model, whose hand began something in the tick `since`.
    pub fn choose_held(&self, during: During, item: Id<Item>, since: i64) -> Option<Id<Animation>> {
        self.choose(
            during,
            Circumstances { state: None, item: Some(item) },
            crate::chance::of([since]),
        )
    }

    /// An animation, once this many seconds of its clip have been played.
    pub fn layer(&self, animation: Id<Animation>, played: f64, weight: f32) -> Option<Layer> {
        let motion = self.position(animation)?;
        Some(Layer { motion, time: self.rig.motions[motion].moment(played), weight })
    }

    /// Where in its clip an animation starts, for the thing that has this `chance`.
    pub fn start_of(&self, animation: Id<Animation>, chance: u64) -> f32 {
        let is_staggered = |&at: &usize| {
            self.rows.animations[at].1.staggered && self.rig.motions[at].ends == AnimationEnds::Loop
        };
        let duration =
            self.position(animation).filter(is_staggered).map(|it| self.rig.motions[it].duration);
        duration.unwrap_or(0.0) * crate::chance::part(chance)
    }
}

/// The seconds of its clip that have been played, and its weight, `age` seconds after `since`.
pub fn progress(row: &AnimationState, age: f64) -> (f64, f32) {
    let weight = (f64::from(row.weight) + f64::from(row.gain) * age).clamp(0.0, 1.0);
    (row.time + f64::from(row.rate) * age, weight as f32)
}
