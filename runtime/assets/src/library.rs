//! The shapes of a game's MEDIA rows, decoded once and shared by every world and renderer.

use crate::{Model, Pose, Shape, orientation};
use glam::{Affine3A, Vec3};
use rowcast_tables::{Code, Content, Id, Problem, rows};
use std::collections::hash_map::{Entry, HashMap};

pub struct Assets {
    /// One for each row of `media_model`.
    shapes: Vec<Shape>,
}

/// From a model file's space to metres, Y up.
fn model_transform(row: &rows::Model) -> Affine3A {
    let rotation = orientation(row.yaw, row.pitch, row.roll);
    Affine3A::from_scale_rotation_translation(Vec3::splat(row.scale), rotation, Vec3::ZERO)
}

impl Assets {
    pub fn new(content: &Content) -> Result<Assets, Problem> {
        let mut models = HashMap::new();
        let mut shape = |row: &rows::Model| {
            let bake = content.model_bakes.find(&row.file);
            let bake = bake.ok_or_else(|| {
                Problem::new(Code::DamagedPack, format!("the pack lacks {}", row.file))
            })?;
            let blob = content.model_bakes[bake].blob;
            let model = match models.entry(blob) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Model::from_bytes(&content.blobs[blob].bytes)?),
            };
            Shape::new(
                &Pose::rest(model),
                &model.select(&row.nodes, &row.hide)?,
                model_transform(row),
            )
        };
        let shapes = content.models.iter().map(|(id, row)| {
            shape(row)
                .map_err(|problem| problem.table("media_model").key(content.models.key(id).into()))
        });
        Ok(Assets { shapes: shapes.collect::<Result<_, _>>()? })
    }

    pub fn shape(&self, model: Id<rows::Model>) -> &Shape {
        &self.shapes[model.index()]
    }
}
