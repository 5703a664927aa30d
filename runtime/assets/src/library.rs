//! The shapes of a game's MEDIA rows and movers, decoded once and shared by every world and
//! renderer.

use crate::bakes::Reliefs;
use crate::cues::Cues;
use crate::navigation::Meshes;
use crate::puppet::PuppetRows;
use crate::{Aabb, Machine, Model, Pose, Puppet, Shape, orientation, scenery_transform};
use glam::{Affine3A, Vec3};
use rowcast_tables::rows::{self, Blob, Block, Item, Mover, Prop, PropShape, Scenery};
use rowcast_tables::{Code, Content, Id, List, Problem};
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

pub struct Assets {
    pub meshes: Meshes,
    pub cues: Cues,
    /// One for each row of `media_model`.
    shapes: Vec<Made>,
    /// One for each row of `db_item`.
    muzzles: Vec<Vec3>,
    /// One for each row of `init_mover`.
    machines: Vec<Machine>,
    moved_blocks: HashSet<Id<Block>>,
    /// What is left standing of the scenery that movers move.
    remainders: HashMap<Id<Scenery>, Option<Arc<Shape>>>,
    reliefs: Reliefs,
}

#[derive(Clone)]
struct Made {
    /// The hash of the bake that it was made from, and the row that said how.
    bake: Box<str>,
    row: rows::Model,
    shape: Arc<Shape>,
    puppet: Option<Arc<Puppet>>,
}

/// From a model file's space to metres, Y up, by the columns of a `media_model` row.
pub fn model_transform(scale: f32, [yaw, pitch, roll]: [f32; 3]) -> Affine3A {
    let rotation = orientation(yaw, pitch, roll);
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, Vec3::ZERO)
}

/// How an item looks in the hand, if it is a weapon and shows there.
pub fn held_model(content: &Content, item: &Item) -> Option<Id<rows::Model>> {
    content.weapons[item.weapon?].model.or(item.model)
}

/// The pose that a row gives its model, the nodes that it shows, and its root.
fn as_read<'a>(
    model: &'a Model,
    row: &rows::Model,
) -> Result<(Pose<'a>, Vec<bool>, Affine3A), Problem> {
    let pose = match &row.clip {
        Some(clip) => Pose::sample(model, model.clip(clip)?, row.clip_time),
        None => Pose::rest(model),
    };
    let shown = model.select(&row.nodes, &row.hide)?;
    let mut root = model_transform(row.scale, [row.yaw, row.pitch, row.roll]);
    root.translation.y = row.rise;
    if row.recentre {
        root *= pose.recentring(&shown);
    }
    Ok((pose, shown, root))
}

/// The shape of some nodes, and the origin of the first.
type Cut = (Arc<Shape>, Vec3);

/// Decodes each bake once, and cuts each choice of nodes from a model once.
struct Workshop<'a> {
    content: &'a Content,
    models: HashMap<Id<Blob>, Rc<Model>>,
    cuts: HashMap<(Id<rows::Model>, Vec<bool>), Cut>,
}

impl Workshop<'_> {
    fn bake(&self, row: &rows::Model) -> Result<Id<Blob>, Problem> {
        let lacks = || Problem::new(Code::DamagedPack, format!("the pack lacks {}", row.file));
        let bakes = &self.content.model_bakes;
        Ok(bakes[bakes.find(&row.file).ok_or_else(lacks)?].blob)
    }

    fn model(&mut self, id: Id<rows::Model>) -> Result<Rc<Model>, Problem> {
        let blob = self.bake(&self.content.models[id])?;
        Ok(match self.models.entry(blob) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                new.insert(Model::from_bytes(&self.content.blobs[blob].bytes)?.into()).clone()
            }
        })
    }

    /// The shape of the `chosen` nodes that the row shows, or of all that it shows; and the origin
    /// of the first of the chosen.
    fn cut(&mut self, id: Id<rows::Model>, chosen: Vec<bool>) -> Result<Cut, Problem> {
        let (key, row) = ((id, chosen), &self.content.models[id]);
        if let Some(known) = self.cuts.get(&key) {
            return Ok(known.clone());
        }
        let model = self.model(id)?;
        let (pose, mut shown, root) = as_read(&model, row)?;
        shown.iter_mut().zip(&key.1).for_each(|(shown, chosen)| *shown &= chosen);
        let first = key.1.iter().position(|&it| it);
        let origin = first.map_or(Vec3::ZERO, |it| (root * pose.transform(it)).translation.into());
        let cut = (Arc::new(Shape::new(&pose, &shown, root)?), origin);
        Ok(self.cuts.entry(key).or_insert(cut).clone())
    }

    /// Shares what it can with those that were made `earlier` of the same bake.
    fn make(
        &mut self,
        id: Id<rows::Model>,
        bake: &str,
        earlier: &[&Made],
    ) -> Result<Made, Problem> {
        let (content, row) = (self.content, &self.content.models[id]);
        let lender = row
            .animated_as
            .map(|it| Ok((it, content.blobs.key(self.bake(&content.models[it])?).into())));
        let rows = PuppetRows::of(content, id, lender.transpose()?);
        let mut alike = earlier.iter().filter(|it| it.row == *row);
        let shape = match alike.clone().next() {
            Some(made) => made.shape.clone(),
            None => self.cut(id, Vec::new())?.0,
        };
        let known =
            alike.find_map(|it| it.puppet.clone().filter(|it| Some(&it.rows) == rows.as_ref()));
        let puppet = match (known, rows) {
            (None, Some(rows)) => {
                let (model, lender) = (self.model(id)?, self.model(row.animated_as.unwrap_or(id))?);
                let (pose, shown, root) = as_read(&model, row)?;
                Some(Arc::new(Puppet::new((&pose, &shown, root), &lender, rows)?))
            }
            (known, _) => known,
        };
        Ok(Made { bake: bake.into(), row: row.clone(), shape, puppet })
    }
}

/// For each scenery row that moves, which of its nodes stay; none if it all moves.
type Staying = BTreeMap<Id<Scenery>, Option<Vec<bool>>>;

impl Assets {
    /// Shares with `earlier` each shape whose row and bake are as they were.
    pub fn new(content: &Content, earlier: Option<&Assets>) -> Result<Assets, Problem> {
        let mut known = HashMap::<_, Vec<_>>::new();
        for made in earlier.iter().flat_map(|assets| &assets.shapes) {
            known.entry(&*made.bake).or_default().push(made);
        }
        let mut workshop = Workshop { content, models: HashMap::new(), cuts: HashMap::new() };
        let mut shape = |id, row: &rows::Model| {
            let bake = content.blobs.key(workshop.bake(row)?);
            workshop.make(id, bake, known.get(bake).map_or(&[], Vec::as_slice))
        };
        let shapes = content.models.iter().map(|(id, row)| {
            shape(id, row).map_err(|it| it.table("media_model").key(content.models.key(id).into()))
        });
        let shapes: Vec<_> = shapes.collect::<Result<_, _>>()?;
        let tip = |model: Id<rows::Model>| shapes[model.index()].shape.tip();
        let muzzles = content
            .items
            .iter()
            .map(|it| held_model(content, it.1).map_or(Vec3::ZERO, tip))
            .collect();
        let meshes = Meshes::new(content, earlier.map(|it| &it.meshes))
            .map_err(|it| it.table("rowcast_nav_tile"))?;
        let (machines, moved_blocks, remainders) = Default::default();
        let (mut assets, mut staying) = (
            Assets {
                meshes,
                cues: Cues::new(content),
                shapes,
                muzzles,
                machines,
                moved_blocks,
                remainders,
                reliefs: Reliefs::new(content)?,
            },
            Staying::new(),
        );
        for (id, _) in content.movers.iter() {
            let machine = assets.assemble(&mut workshop, id, &mut staying);
            let machine =
                machine.map_err(|it| it.table("init_mover").key(content.movers.key(id).into()))?;
            assets.moved_blocks.extend(&machine.blocks);
            assets.machines.push(machine);
        }
        for (id, nodes) in staying {
            let cut = nodes.map(|it| workshop.cut(content.scenery[id].model, it)).transpose()?;
            assets.remainders.insert(id, cut.map(|(shape, _)| shape));
        }
        Ok(assets)
    }

    fn assemble(
        &self,
        workshop: &mut Workshop<'_>,
        id: Id<Mover>,
        staying: &mut Staying,
    ) -> Result<Machine, Problem> {
        let (content, mut scenery, mut first) = (workshop.content, Vec::new(), None);
        let row = &content.movers[id];
        for part in row.scenery.iter().filter_map(|key| content.scenery.find(key)) {
            let placed = &content.scenery[part];
            let (shape, origin) = if row.nodes.iter().next().is_none() {
                staying.insert(part, None);
                (self.whole(placed).clone(), Vec3::ZERO)
            } else {
                let chosen = workshop.model(placed.model)?.select(&row.nodes, &List::default())?;
                let stay = staying.entry(part).or_insert(Some(vec![true; chosen.len()]));
                stay.iter_mut().flatten().zip(&chosen).for_each(|(stays, moves)| *stays &= !moves);
                workshop.cut(placed.model, chosen)?
            };
            first.get_or_insert((scenery_transform(placed).transform_point3(origin), placed.yaw));
            scenery.push((part, shape));
        }
        let blocks: Vec<_> = row.blocks.iter().filter_map(|key| content.blocks.find(key)).collect();
        let block = blocks.first().map(|&it| (content.blocks[it].position, content.blocks[it].yaw));
        let (origin, yaw) = first.or(block).unwrap_or_default();
        let mut machine = Machine::new(content, id, origin, yaw);
        (machine.scenery, machine.blocks) = (scenery, blocks);
        Ok(machine)
    }

    pub fn shape(&self, model: Id<rows::Model>) -> &Arc<Shape> {
        &self.shapes[model.index()].shape
    }

    /// None if the model has neither animations nor attachments.
    pub fn puppet(&self, model: Id<rows::Model>) -> Option<&Puppet> {
        self.shapes[model.index()].puppet.as_deref()
    }

    /// In the space of the model that is held.
    pub fn muzzle(&self, item: Id<Item>) -> Vec3 {
        self.muzzles[item.index()]
    }

    pub fn machine(&self, mover: Id<Mover>) -> &Machine {
        &self.machines[mover.index()]
    }

    pub fn is_moved(&self, block: Id<Block>) -> bool {
        self.moved_blocks.contains(&block)
    }

    /// As much of a scenery row's model as no mover moves.
    pub fn still_part(&self, id: Id<Scenery>, row: &Scenery) -> Option<&Arc<Shape>> {
        self.remainders.get(&id).map_or(Some(self.whole(row)), Option::as_ref)
    }

    /// Its model, displaced if its material says so.
    fn whole(&self, row: &Scenery) -> &Arc<Shape> {
        let dressed = row.material.filter(|_| !self.reliefs.scenery.is_empty());
        let relief =
            dressed.and_then(|it| self.reliefs.scenery.get(&(row.model, row.scale.to_bits(), it)));
        relief.unwrap_or(self.shape(row.model))
    }

    /// In its own space, if its material displaces it.
    pub fn displaced(&self, block: Id<Block>) -> Option<&Arc<Shape>> {
        self.reliefs.blocks.get(&block)
    }

    /// The box about a prop's plain solid, in its own space.
    pub fn prop_bounds(&self, row: &Prop) -> Aabb {
        let model = row.model.map(|it| self.shape(it).bounds).filter(|it| !it.is_empty());
        let own = model.map(|it| (it.max - it.min).max(Vec3::splat(0.01)));
        let width = row.width.or(own.map(|it| it.x)).unwrap_or(1.0);
        let height = row.height.or(own.map(|it| it.y)).unwrap_or(width);
        let depth = row.depth.or(own.map(|it| it.z)).unwrap_or(width);
        let half = match row.shape {
            PropShape::Sphere => Vec3::splat(row.width.unwrap_or(width.max(height).max(depth))),
            PropShape::Cylinder => Vec3::splat(width.max(depth)).with_y(height),
            _ => Vec3::new(width, height, depth),
        } / 2.0;
        let centre = model.map_or(Vec3::Y * half, Aabb::centre);
        Aabb { min: centre - half, max: centre + half }
    }
}
