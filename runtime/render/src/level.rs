//! A level's rows as a scene, and its moving bodies as they are at a frame's time.

use crate::scene::{Mesh, Stamp};
use crate::{DrawStats, Renderer, Scene, SceneBuilder, Sky, Target, View};
use glam::{Affine3A, Vec2};
use rowcast_assets::{
    Aabb, Alpha, Assets, BlendedPose, Geometry, Image, Material, blocks, orientation,
    scenery_transform,
};
use rowcast_tables::rows::{self, Block, Level, Model, Scenery};
use rowcast_tables::{Content, Id, Information, Problem};
use std::collections::{BTreeMap, HashMap};

/// Blocks of one material are merged into meshes of at most this many, which are culled one by one.
const MERGED_BLOCKS: usize = 512;

pub struct LevelScene {
    pub level: Id<Level>,
    pub scene: Scene,
    /// By actor index.
    actors: Vec<Option<Stamp>>,
}

/// Adds each model's meshes once, and each pairing of a model and a material once.
struct Models<'a> {
    content: &'a Content,
    assets: &'a Assets,
    meshes: HashMap<Id<Model>, Vec<Mesh>>,
    stamps: HashMap<(Id<Model>, Option<Id<rows::Material>>), Stamp>,
}

impl Models<'_> {
    fn stamp(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        model: Id<Model>,
        material: Option<Id<rows::Material>>,
    ) -> Result<Stamp, Problem> {
        if let Some(&stamp) = self.stamps.get(&(model, material)) {
            return Ok(stamp);
        }
        let shape = self.assets.shape(model);
        let meshes = self.meshes.entry(model).or_insert_with(|| builder.meshes(shape));
        let stamp = builder.stamp(
            shape,
            meshes,
            material.map(|id| Material::from_row(self.content, id)).as_ref(),
        )?;
        self.stamps.insert((model, material), stamp);
        Ok(stamp)
    }
}

impl LevelScene {
    pub fn new(
        renderer: &mut Renderer,
        content: &Content,
        assets: &Assets,
        level: Id<Level>,
    ) -> Result<Self, Problem> {
        let images = |hash: &str| content.blobs.find(hash).map(|blob| &*content.blobs[blob].bytes);
        let mut builder = SceneBuilder::new(renderer, &images);
        add_blocks(&mut builder, content, level)?;
        let mut models = Models { content, assets, meshes: HashMap::new(), stamps: HashMap::new() };
        for row in content.scenery.referring(Scenery::LEVEL, level) {
            let stamp = models.stamp(&mut builder, row.model, row.material)?;
            builder.place(stamp, &scenery_transform(row))?;
        }
        let actors = content
            .actors
            .iter()
            .map(|(_, it)| it.model.map(|it| models.stamp(&mut builder, it, None)).transpose());
        let actors = actors.collect::<Result<_, _>>()?;
        let scene = builder.finish(Sky::of_row(&content.skies[content.levels[level].sky]))?;
        Ok(LevelScene { level, scene, actors })
    }

    /// Draws the level as `info` has it at the time of its `info_view`, from any view.
    pub fn draw(
        &self,
        renderer: &mut Renderer,
        info: &Information,
        view: &View,
        target: &Target,
    ) -> Result<DrawStats, Problem> {
        let others = info
            .bodies
            .iter()
            .filter(|body| body.level == self.level && Some(body.id) != info.view.body);
        let moving = others.filter_map(|body| {
            let pose = BlendedPose::of(body, info.view.blend);
            // Models face +Z, and a yaw of 0 faces -Z.
            let place = Affine3A::from_rotation_translation(
                orientation(pose.yaw + 180.0, 0.0, 0.0),
                pose.feet,
            );
            Some((self.actors[body.actor.index()]?, place))
        });
        renderer.draw(&self.scene, moving, view, target)
    }
}

fn add_blocks(
    builder: &mut SceneBuilder<'_>,
    content: &Content,
    level: Id<Level>,
) -> Result<(), Problem> {
    let mut by_material: BTreeMap<_, Vec<&Block>> = BTreeMap::new();
    for block in content.blocks.referring(Block::LEVEL, level).filter(|it| it.visible) {
        by_material.entry(block.material).or_default().push(block);
    }
    for (id, mut rows) in by_material {
        let material = Material::from_row(content, id);
        let image =
            material.texture.as_ref().and_then(|texture| content.blobs.find(&texture.image));
        let [width, height] =
            image.and_then(|blob| Image::size_of(&content.blobs[blob].bytes)).unwrap_or([1, 1]);
        let tile = Vec2::new(1.0, height as f32 / width as f32) * content.materials[id].tile_size;
        if material.alpha == Alpha::Blend {
            add_apart(builder, &rows, &material, image.map(|_| tile))?;
            continue;
        }
        let mut result = Ok(());
        Aabb::cluster(&mut rows, MERGED_BLOCKS, &|block| block.position, &mut |cluster| {
            if result.is_ok() {
                let mut geometry = Geometry::default();
                cluster.iter().for_each(|block| blocks::append(&mut geometry, block, tile));
                let mesh = builder.mesh(&geometry, geometry.bounds());
                result = builder.fix(&mesh, &material, Affine3A::IDENTITY);
            }
        });
        result?;
    }
    Ok(())
}

/// See-through blocks are sorted by distance, and so cannot be merged. Those with the same faces
/// share a mesh instead.
fn add_apart(
    builder: &mut SceneBuilder<'_>,
    rows: &[&Block],
    material: &Material,
    tile: Option<Vec2>,
) -> Result<(), Problem> {
    let mut meshes = HashMap::new();
    rows.iter().try_for_each(|block| {
        let (geometry, transform) = blocks::apart(block, tile);
        let faces: Vec<u8> = bytemuck::cast_slice(&geometry.vertices).into();
        let mesh =
            meshes.entry(faces).or_insert_with(|| builder.mesh(&geometry, geometry.bounds()));
        builder.fix(mesh, material, transform)
    })
}
