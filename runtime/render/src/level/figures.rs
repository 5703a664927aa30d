//! Stages one thing: posed by its animations, if its model has any, and with what is attached to
//! it.

use super::looks::{Look, Wardrobe};
use crate::{SceneBuilder, Staging};
use glam::Affine3A;
use rowcast_assets::rig::Layer;
use rowcast_assets::{Assets, Puppet, age, chance, held_model, progress};
use rowcast_tables::rows::{AnimationDuring, Hand, Model};
use rowcast_tables::{Content, Id, Information, Problem, RowId};
use std::collections::{BTreeSet, HashMap};

/// What is attached may have attachments, but those have none.
const DEEPEST: usize = 2;

/// What decides a thing's pose.
#[derive(Clone, Copy)]
pub enum Acting<'a> {
    /// Its `idle` animation, by the clock. The number tells it from others of its kind.
    Idle(u64),
    /// The rows of `info_animation` that have this id.
    Rows(i64),
    /// What the hand that holds it is doing.
    Held(&'a Hand),
}

/// A weapon, and the hand that holds it.
pub type Armed<'a> = Option<(Look, &'a Hand)>;

pub struct Figures {
    /// For each model, how far what it wears sticks out, in metres.
    margins: Vec<f32>,
    /// The look of each model that is worn, by the layer of its wearer.
    worn: HashMap<(Id<Model>, usize), Look>,
    layers: Vec<Layer>,
    /// Sockets that are yet to be filled, each with its place in the level.
    sockets: Vec<(Option<Id<Model>>, Affine3A)>,
}

/// All that one frame is made from.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub info: &'a Information,
    pub assets: &'a Assets,
}

impl Figures {
    pub fn new(
        builder: &mut SceneBuilder<'_>,
        wardrobe: &mut Wardrobe<'_>,
        (content, assets): (&Content, &Assets),
    ) -> Result<Figures, Problem> {
        let (mut margins, mut worn) = (vec![0.0; content.models.len()], HashMap::new());
        let reach = |model| {
            let bounds =
                assets.puppet(model).map_or(assets.shape(model).bounds, |it| it.rig.bounds);
            if bounds.is_empty() { 0.0 } else { bounds.min.abs().max(bounds.max.abs()).length() }
        };
        let weapons = content.items.iter().filter_map(|it| held_model(content, it.1));
        let kinds = content
            .actors
            .iter()
            .map(|it| it.1.layer)
            .chain(content.props.iter().map(|it| it.1.layer));
        let small = content
            .items
            .iter()
            .map(|it| it.1.layer)
            .chain(content.projectiles.iter().map(|it| it.1.layer));
        let posed = content
            .scenery
            .iter()
            .filter(|it| assets.puppet(it.1.model).is_some())
            .map(|it| it.1.layer);
        let layers = BTreeSet::from_iter(
            kinds.chain(small).chain(posed).chain([content.setting.only().weapon_layer]),
        );
        let longest = weapons.map(reach).fold(0.0, f32::max);
        for (_, row) in content.attachments.iter() {
            let own = &mut margins[row.model.index()];
            *own = f32::max(*own, row.position.length() + row.shows.map_or(longest, reach));
            for (layer, model) in content.layers.iter().filter_map(|it| Some((it.0, row.shows?))) {
                if layers.contains(&layer) {
                    worn.insert(
                        (model, layer.index()),
                        wardrobe.model(builder, model, (None, layer))?,
                    );
                }
            }
        }
        Ok(Figures { margins, worn, layers: Vec::new(), sockets: Vec::new() })
    }

    /// Gives the weapon's place, if a joint holds it and it may be seen.
    pub fn stage(
        &mut self,
        (staging, moment): (&mut Staging<'_>, Moment<'_>),
        (look, place): (Look, Affine3A),
        acting: Acting<'_>,
        armed: Armed<'_>,
    ) -> Option<Affine3A> {
        self.stage_within((staging, moment), (look, place), acting, armed, 0)
    }

    fn stage_within(
        &mut self,
        (staging, moment): (&mut Staging<'_>, Moment<'_>),
        (look, place): (Look, Affine3A),
        acting: Acting<'_>,
        armed: Armed<'_>,
        depth: usize,
    ) -> Option<Affine3A> {
        let place = place * look.place;
        let Some((model, puppet)) =
            look.puppet.and_then(|it| Some((it, moment.assets.puppet(it)?)))
        else {
            staging.place(look.stamp, place);
            return None;
        };
        if !staging.sees(
            look.stamp,
            puppet.rig.bounds.grown(self.margins[model.index()]).transformed(&place),
        ) {
            return None;
        }
        self.choose_layers(moment.info, puppet, acting);
        let hand = match acting {
            Acting::Rows(id) => moment.info.hands.get(&RowId::new(id)),
            _ => None,
        };
        let (pose, first) =
            (staging.pose(look.stamp, &puppet.rig, place, &self.layers), self.sockets.len());
        let origin = Affine3A::from_translation(place.translation.into());
        let sockets = puppet.worn(hand.map(|it| it.item)).filter(|_| depth < DEEPEST);
        self.sockets.extend(sockets.map(|(socket, shows)| (shows, origin * pose.socket(socket))));
        let (mut grip, layer) = (None, staging.scene.layer_of(look.stamp));
        for at in first..self.sockets.len() {
            let (shows, place) = self.sockets[at];
            let worn = match shows {
                Some(model) => layer
                    .and_then(|it| self.worn.get(&(model, it)))
                    .map(|it| (*it, Acting::Idle(0))),
                None => {
                    grip = Some(place);
                    armed.map(|(look, hand)| (look, Acting::Held(hand)))
                }
            };
            if let Some((look, acting)) = worn {
                self.stage_within((staging, moment), (look, place), acting, None, depth + 1);
            }
        }
        self.sockets.truncate(first);
        grip
    }

    fn choose_layers(&mut self, info: &Information, puppet: &Puppet, acting: Acting<'_>) {
        let idle = |chance| {
            let animation = puppet.choose(AnimationDuring::Idle, Default::default(), chance)?;
            let played =
                age(info, 0).max(0.0) * f64::from(info.content().animations[animation].rate);
            puppet.layer(animation, played + f64::from(puppet.start_of(animation, chance)), 1.0)
        };
        self.layers.clear();
        match acting {
            Acting::Idle(chance) => self.layers.extend(idle(chance)),
            Acting::Held(hand) => self
                .layers
                .extend([idle(0), super::hands::gesture(info, puppet, hand)].into_iter().flatten()),
            Acting::Rows(id) => {
                let rows = info.animations.within(|key| key.0.cmp(&id));
                // The gesture that is coming lies over those that are going.
                let going = rows.clone().filter(|it| it.gain < 0.0);
                self.layers.extend(going.chain(rows.filter(|it| it.gain >= 0.0)).filter_map(
                    |row| {
                        let (played, weight) = progress(row, age(info, row.since).max(0.0));
                        puppet.layer(row.animation, played, weight)
                    },
                ));
                if self.layers.is_empty() && info.clock.tick == 0 {
                    self.layers.extend(idle(chance::of([id])));
                }
            }
        }
    }
}
