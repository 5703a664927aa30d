//! A level's rows as a scene.

use crate::figures::Moment;
use crate::lamps::Lamp;
use crate::looks::{Wardrobe, tile};
use crate::moving::Cast;
use crate::sprites::Sprites;
use crate::{
    DrawStats, Renderer, Scene, SceneBuilder, Sky, Staging, Target, View, Visibility, effects,
};
use glam::{Affine3A, Vec2};
use rowcast_assets::{Aabb, Alpha, Assets, Geometry, Material, blocks, chance};
use rowcast_tables::rows::{Block, Level, Light, Scenery};
use rowcast_tables::{Content, Id, Information, Problem};
use std::collections::{BTreeMap, HashMap};

/// Blocks of one material are merged into meshes of at most this many, which are culled one by one.
const MERGED_BLOCKS: usize = 512;

pub struct LevelScene {
    pub level: Id<Level>,
    pub scene: Scene,
    cast: Cast,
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
        add_blocks(&mut builder, content, assets, level)?;
        let mut wardrobe = Wardrobe::new(content, assets);
        let mut cast = Cast::new(&mut builder, &mut wardrobe, (content, assets), level)?;
        for (id, row) in content.scenery.entries_referring(Scenery::LEVEL, level) {
            let look = assets.still_part(id, row).map(|it| wardrobe.scenery(&mut builder, row, it));
            match look.transpose()? {
                Some(look) if look.puppet.is_some() => {
                    cast.scenery.push((look, chance::of_key(content.scenery.key(id))));
                }
                Some(look) => builder.place(look.stamp, &look.place)?,
                None => {}
            }
        }
        builder.lamps = content.lights.referring(Light::LEVEL, level).map(Lamp::of_row).collect();
        let mut scene = builder.finish(Sky::of_row(&content.skies[content.levels[level].sky]))?;
        if !content.sprites.is_empty() {
            scene.sprites = Some(Sprites::new(renderer, content)?);
        }
        Ok(LevelScene { level, scene, cast })
    }

    /// Draws the level as `info` has it at the time of its `info_view`, from any view.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        (info, assets): (&Information, &Assets),
        view: &View,
        target: &Target,
    ) -> Result<DrawStats, Problem> {
        renderer.draw(&self.scene, view, target, |it| {
            stage(&mut self.cast, it, Moment { info, assets })
        })
    }

    /// The part of drawing that needs no device.
    pub fn gather(
        &mut self,
        visibility: &mut Visibility,
        (info, assets): (&Information, &Assets),
        view: &View,
    ) {
        visibility
            .gather(&self.scene, view, |it| stage(&mut self.cast, it, Moment { info, assets }));
    }
}

fn stage(cast: &mut Cast, staging: &mut Staging<'_>, moment: Moment<'_>) {
    cast.stage(staging, moment);
    effects::stage(staging, moment, cast);
}

fn add_blocks(
    builder: &mut SceneBuilder<'_>,
    content: &Content,
    assets: &Assets,
    level: Id<Level>,
) -> Result<(), Problem> {
    let mut by_material: BTreeMap<_, Vec<&Block>> = BTreeMap::new();
    let blocks = content.blocks.entries_referring(Block::LEVEL, level);
    for (_, block) in blocks.filter(|(id, it)| it.visible && !assets.is_moved(*id)) {
        by_material.entry(block.material).or_default().push(block);
    }
    for (id, mut rows) in by_material {
        let material = Material::from_row(content, id);
        let tile = tile(content, id, &material);
        if material.alpha == Alpha::Blend {
            add_apart(builder, &rows, &material, tile)?;
            continue;
        }
        let (mut result, tile) = (Ok(()), tile.unwrap_or(Vec2::ONE));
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
