//! Adds to a scene how each kind of thing looks: its model, or else a plain solid.

use super::stand_ins::{self, Wishes};
use crate::SceneBuilder;
use crate::scene::{Mesh, Stamp};
use glam::{Affine3A, Vec3};
use rowcast_assets::detail::{coarser_models, has_billboard};
use rowcast_assets::{Assets, Geometry, Material, Shape, blocks, held_model, primitives};
use rowcast_tables::rows::{
    self, Actor, Block, Item, Layer, Level, Model, Projectile, Prop, PropShape, Scenery, Sprite,
};
use rowcast_tables::{Content, Id, Problem};
use std::collections::HashMap;
use std::sync::Arc;

const SIDES: u32 = 24;
/// Of an item that has no model, in metres.
const ITEM_SIZE: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Look {
    pub stamp: Stamp,
    /// In the space of the thing that it shows.
    pub place: Affine3A,
    /// The model, if the stamp is that of its puppet.
    pub puppet: Option<Id<Model>>,
}

/// A material in place of a model's own, and the layer that it is drawn in.
pub type Dressing = (Option<Id<rows::Material>>, Id<Layer>);

/// Adds each shape's meshes once, and each pairing of a shape and a dressing once.
pub struct Wardrobe<'a> {
    pub content: &'a Content,
    pub assets: &'a Assets,
    /// With the shape itself, so that no other can take its address.
    meshes: HashMap<*const Shape, (Arc<Shape>, Vec<Mesh>)>,
    stamps: HashMap<(*const Shape, Dressing), Stamp>,
    rig_meshes: HashMap<Id<Model>, Vec<Mesh>>,
    models: HashMap<(Id<Model>, Dressing), Stamp>,
    /// The shapes of blocks that stand apart, by their vertices.
    blocks: HashMap<Vec<u8>, Arc<Shape>>,
    /// How often the level's scenery has each model.
    copies: Vec<usize>,
    /// And each shape, which models may share.
    shape_copies: HashMap<*const Shape, usize>,
    /// A box, a ball and a cylinder, each a metre every way.
    solids: [Arc<Shape>; 3],
}

impl Look {
    fn rigid(stamp: Stamp, place: Affine3A) -> Look {
        Look { stamp, place, puppet: None }
    }
}

fn shape(geometry: Geometry) -> Arc<Shape> {
    Arc::new(Shape::of_geometry(geometry))
}

impl<'a> Wardrobe<'a> {
    pub fn new(content: &'a Content, assets: &'a Assets, level: Id<Level>) -> Self {
        let solids = [
            primitives::cuboid(Vec3::ONE),
            primitives::capsule(0.5, 1.0, SIDES),
            primitives::cylinder(0.5, 1.0, SIDES),
        ];
        let mut copies = vec![0; content.models.len()];
        content
            .scenery
            .referring(Scenery::LEVEL, level)
            .for_each(|it| copies[it.model.index()] += 1);
        let mut shape_copies = HashMap::new();
        for (model, _) in content.models.iter() {
            *shape_copies.entry(Arc::as_ptr(assets.shape(model))).or_default() +=
                copies[model.index()];
        }
        let (meshes, stamps, rig_meshes, models, blocks) = Default::default();
        Wardrobe {
            content,
            assets,
            meshes,
            stamps,
            rig_meshes,
            models,
            blocks,
            copies,
            shape_copies,
            solids: solids.map(shape),
        }
    }

    pub fn copies(&self, model: Id<Model>) -> usize {
        self.copies[model.index()]
    }

    fn has_impostor(&self, model: Id<Model>, dressing: Option<&Material>) -> bool {
        has_billboard(
            &self.content.models[model],
            self.assets.shape(model),
            self.copies(model),
            dressing,
        )
    }

    /// Whether its levels of detail are those of the model as a whole.
    pub fn has_stand_ins(
        &self,
        builder: &SceneBuilder<'_>,
        model: Id<Model>,
        dressing: Option<&Material>,
    ) -> bool {
        builder.is_simplified()
            && (self.content.models[model].coarser.is_some() || self.has_impostor(model, dressing))
    }

    fn meshes(&mut self, builder: &mut SceneBuilder<'_>, shape: &Arc<Shape>) -> &[Mesh] {
        let copies = self.shape_copies.get(&Arc::as_ptr(shape)).copied().unwrap_or(1);
        let new = || (shape.clone(), builder.shape_meshes(shape, copies));
        &self.meshes.entry(Arc::as_ptr(shape)).or_insert_with(new).1
    }

    fn stamp(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        (shape, detail): (&Arc<Shape>, f32),
        dressing: Dressing,
    ) -> Result<Stamp, Problem> {
        if let Some(&stamp) = self.stamps.get(&(Arc::as_ptr(shape), dressing)) {
            return Ok(stamp);
        }
        let material = dressing.0.map(|id| Material::from_row(self.content, id));
        let meshes = self.meshes(builder, shape);
        let stamp =
            builder.dress((shape, meshes, detail), material.as_ref(), dressing.1.index())?;
        self.stamps.insert((Arc::as_ptr(shape), dressing), stamp);
        Ok(stamp)
    }

    pub fn model(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        model: Id<Model>,
        dressing: Dressing,
    ) -> Result<Look, Problem> {
        let known = self.models.get(&(model, dressing)).copied();
        let stamp = known.map_or_else(|| self.model_stamp(builder, model, dressing), Ok)?;
        self.models.insert((model, dressing), stamp);
        Ok(Look {
            stamp,
            place: Affine3A::IDENTITY,
            puppet: self.assets.puppet(model).map(|_| model),
        })
    }

    fn model_stamp(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        model: Id<Model>,
        dressing: Dressing,
    ) -> Result<Stamp, Problem> {
        let (content, assets, layer) = (self.content, self.assets, dressing.1.index());
        let (material, detail) =
            (dressing.0.map(|id| Material::from_row(content, id)), content.models[model].detail);
        if let Some(puppet) = assets.puppet(model) {
            let meshes =
                self.rig_meshes.entry(model).or_insert_with(|| builder.rig_meshes(&puppet.rig));
            return builder.dress_rig((&puppet.rig, meshes, detail), material.as_ref(), layer);
        }
        if !self.has_stand_ins(builder, model, material.as_ref()) {
            return self.stamp(builder, (assets.shape(model), detail), dressing);
        }
        // Stand-ins keep their far sides.
        self.shape_copies.remove(&Arc::as_ptr(assets.shape(model)));
        let stands = Vec::from_iter(coarser_models(content, assets, model).into_iter().map(
            |(it, error)| {
                (&**assets.shape(it), self.meshes(builder, assets.shape(it)).to_vec(), error)
            },
        ));
        stand_ins::stamp(
            builder,
            &stands,
            &Wishes {
                dressing: material.as_ref(),
                layer,
                detail,
                has_impostor: self.has_impostor(model, material.as_ref()),
            },
        )
    }

    /// None if a sprite is all that shows.
    fn look(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        (model, dressing, sprite): (Option<Id<Model>>, Dressing, Option<Id<Sprite>>),
        plain: impl FnOnce(&Self) -> (Arc<Shape>, Affine3A),
    ) -> Result<Option<Look>, Problem> {
        match (model, sprite) {
            (Some(model), _) => self.model(builder, model, dressing).map(Some),
            (None, Some(_)) => Ok(None),
            (None, None) => {
                let (shape, place) = plain(self);
                Ok(Some(Look::rigid(self.stamp(builder, (&shape, 1.0), dressing)?, place)))
            }
        }
    }

    pub fn actor(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        row: &Actor,
    ) -> Result<Option<Look>, Problem> {
        self.look(builder, (row.model, (row.material, row.layer), row.sprite), |_| {
            (shape(primitives::capsule(row.radius, row.height, SIDES)), Affine3A::IDENTITY)
        })
    }

    pub fn prop(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        row: &Prop,
    ) -> Result<Option<Look>, Problem> {
        self.look(builder, (row.model, (row.material, row.layer), row.sprite), |it| {
            let [cuboid, ball, cylinder] = &it.solids;
            let solid = match row.shape {
                PropShape::Sphere => ball,
                PropShape::Cylinder => cylinder,
                PropShape::Box | PropShape::Convex | PropShape::Mesh => cuboid,
            };
            (solid.clone(), Affine3A::from_scale(it.assets.prop_bounds(row).half_size() * 2.0))
        })
    }

    pub fn item(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        row: &Item,
    ) -> Result<Option<Look>, Problem> {
        let model = row.model.or_else(|| self.content.weapons[row.weapon?].model);
        self.look(builder, (model, (row.material, row.layer), row.sprite), |it| {
            (it.solids[0].clone(), Affine3A::from_scale(Vec3::splat(ITEM_SIZE)))
        })
    }

    /// In another's hand, and before the player's own eyes. A weapon with no model shows nothing.
    pub fn held(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        row: &Item,
    ) -> Result<Option<[Look; 2]>, Problem> {
        let Some(model) = held_model(self.content, row) else {
            return Ok(None);
        };
        let own = self.content.setting.only().weapon_layer;
        Ok(Some([
            self.model(builder, model, (row.material, row.layer))?,
            self.model(builder, model, (row.material, own))?,
        ]))
    }

    pub fn projectile(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        row: &Projectile,
    ) -> Result<Option<Look>, Problem> {
        let size = Affine3A::from_scale(Vec3::splat(2.0 * row.radius));
        self.look(builder, (row.model, (row.material, row.layer), row.sprite), |it| {
            (it.solids[1].clone(), size * Affine3A::from_translation(Vec3::NEG_Y / 2.0))
        })
    }

    /// In the level's space. Only a model that is whole is posed.
    pub fn scenery(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        row: &Scenery,
        shape: &Arc<Shape>,
    ) -> Result<Look, Problem> {
        let (place, dressing) = (rowcast_assets::scenery_transform(row), (row.material, row.layer));
        match Arc::ptr_eq(shape, self.assets.shape(row.model)) {
            true => Ok(Look { place, ..self.model(builder, row.model, dressing)? }),
            false => Ok(Look::rigid(
                self.stamp(builder, (shape, self.content.models[row.model].detail), dressing)?,
                place,
            )),
        }
    }

    /// Likewise. Blocks with the same faces share a mesh.
    pub fn block(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        id: Id<Block>,
    ) -> Result<Look, Problem> {
        let row = &self.content.blocks[id];
        let (shape, place) = match self.assets.displaced(id) {
            Some(shape) => (shape.clone(), blocks::placement(row)),
            None => {
                let (geometry, place) =
                    blocks::apart(row, blocks::tile(self.content, row.material));
                let known = self.blocks.entry(bytemuck::cast_slice(&geometry.vertices).into());
                (known.or_insert_with(|| shape(geometry)).clone(), place)
            }
        };
        Ok(Look::rigid(self.stamp(builder, (&shape, 1.0), (Some(row.material), row.layer))?, place))
    }
}
