//! Adds to a scene how each kind of thing looks: its model, or else a plain solid.

use crate::SceneBuilder;
use crate::scene::{Mesh, Stamp};
use glam::{Affine3A, Vec2, Vec3};
use rowcast_assets::{Assets, Geometry, Image, Material, Shape, blocks, held_model, primitives};
use rowcast_tables::rows::{
    self, Actor, Block, Item, Model, Projectile, Prop, PropShape, Scenery, Sprite,
};
use rowcast_tables::{Content, Id, Problem};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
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

type Dressing = Option<Id<rows::Material>>;

/// Adds each shape's meshes once, and each pairing of a shape and a material once.
pub struct Wardrobe<'a> {
    content: &'a Content,
    assets: &'a Assets,
    /// With the shape itself, so that no other can take its address.
    meshes: HashMap<*const Shape, (Arc<Shape>, Vec<Mesh>)>,
    stamps: HashMap<(*const Shape, Dressing), Stamp>,
    rig_meshes: HashMap<Id<Model>, Vec<Mesh>>,
    rig_stamps: HashMap<(Id<Model>, Dressing), Stamp>,
    /// A box, a ball and a cylinder, each a metre every way.
    solids: [Arc<Shape>; 3],
}

/// The metres that one repeat of a material's texture covers on a block, if it has one.
pub fn tile(content: &Content, id: Id<rows::Material>, material: &Material) -> Option<Vec2> {
    let blob = content.blobs.find(&material.texture.as_ref()?.image)?;
    let [width, height] = Image::size_of(&content.blobs[blob].bytes).unwrap_or([1, 1]);
    Some(Vec2::new(1.0, height as f32 / width as f32) * content.materials[id].tile_size)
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
    pub fn new(content: &'a Content, assets: &'a Assets) -> Self {
        let solids = [
            primitives::cuboid(Vec3::ONE),
            primitives::capsule(0.5, 1.0, SIDES),
            primitives::cylinder(0.5, 1.0, SIDES),
        ];
        let (meshes, stamps, rig_meshes, rig_stamps) = Default::default();
        Wardrobe {
            content,
            assets,
            meshes,
            stamps,
            rig_meshes,
            rig_stamps,
            solids: solids.map(shape),
        }
    }

    fn stamp(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        shape: &Arc<Shape>,
        material: Dressing,
    ) -> Result<Stamp, Problem> {
        let address = Arc::as_ptr(shape);
        if let Some(&stamp) = self.stamps.get(&(address, material)) {
            return Ok(stamp);
        }
        let (_, meshes) =
            self.meshes.entry(address).or_insert_with(|| (shape.clone(), builder.meshes(shape)));
        let dressing = material.map(|id| Material::from_row(self.content, id));
        let stamp = builder.stamp(shape, meshes, dressing.as_ref())?;
        self.stamps.insert((address, material), stamp);
        Ok(stamp)
    }

    pub fn model(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        model: Id<Model>,
        material: Dressing,
    ) -> Result<Look, Problem> {
        let place = Affine3A::IDENTITY;
        let Some(puppet) = self.assets.puppet(model) else {
            return Ok(Look::rigid(
                self.stamp(builder, self.assets.shape(model), material)?,
                place,
            ));
        };
        let stamp = match self.rig_stamps.entry((model, material)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let meshes =
                    self.rig_meshes.entry(model).or_insert_with(|| builder.rig_meshes(&puppet.rig));
                let dressing = material.map(|id| Material::from_row(self.content, id));
                *new.insert(builder.rig_stamp(&puppet.rig, meshes, dressing.as_ref())?)
            }
        };
        Ok(Look { stamp, place, puppet: Some(model) })
    }

    /// None if a sprite is all that shows.
    fn look(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        (model, material, sprite): (Option<Id<Model>>, Dressing, Option<Id<Sprite>>),
        plain: impl FnOnce(&Self) -> (Arc<Shape>, Affine3A),
    ) -> Result<Option<Look>, Problem> {
        match (model, sprite) {
            (Some(model), _) => self.model(builder, model, material).map(Some),
            (None, Some(_)) => Ok(None),
            (None, None) => {
                let (shape, place) = plain(self);
                Ok(Some(Look::rigid(self.stamp(builder, &shape, material)?, place)))
            }
        }
    }

    pub fn actor(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        row: &Actor,
    ) -> Result<Option<Look>, Problem> {
        self.look(builder, (row.model, row.material, row.sprite), |_| {
            (shape(primitives::capsule(row.radius, row.height, SIDES)), Affine3A::IDENTITY)
        })
    }

    pub fn prop(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        row: &Prop,
    ) -> Result<Option<Look>, Problem> {
        self.look(builder, (row.model, row.material, row.sprite), |it| {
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
        self.look(builder, (model, row.material, row.sprite), |it| {
            (it.solids[0].clone(), Affine3A::from_scale(Vec3::splat(ITEM_SIZE)))
        })
    }

    /// A weapon with no model shows nothing in the hand.
    pub fn held(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        row: &Item,
    ) -> Result<Option<Look>, Problem> {
        held_model(self.content, row).map(|it| self.model(builder, it, row.material)).transpose()
    }

    pub fn projectile(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        row: &Projectile,
    ) -> Result<Option<Look>, Problem> {
        let size = Affine3A::from_scale(Vec3::splat(2.0 * row.radius));
        self.look(builder, (row.model, row.material, row.sprite), |it| {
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
        let place = rowcast_assets::scenery_transform(row);
        match Arc::ptr_eq(shape, self.assets.shape(row.model)) {
            true => Ok(Look { place, ..self.model(builder, row.model, row.material)? }),
            false => Ok(Look::rigid(self.stamp(builder, shape, row.material)?, place)),
        }
    }

    /// Likewise.
    pub fn block(&mut self, builder: &mut SceneBuilder<'_>, row: &Block) -> Result<Look, Problem> {
        let material = Material::from_row(self.content, row.material);
        let (geometry, place) = blocks::apart(row, tile(self.content, row.material, &material));
        Ok(Look::rigid(self.stamp(builder, &shape(geometry), Some(row.material))?, place))
    }
}
