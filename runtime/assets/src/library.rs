//! The shapes of a game's MEDIA rows, decoded once and shared by every world and renderer.

use crate::{Model, Pose, Shape, orientation};
use glam::{Affine3A, Vec3};
use rowcast_tables::{Code, Content, Id, Problem, rows};
use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

pub struct Assets {
    /// One for each row of `media_model`.
    shapes: Vec<Made>,
}

#[derive(Clone)]
struct Made {
    /// The hash of the bake that it was made from, and the row that said how.
    bake: Box<str>,
    row: rows::Model,
    shape: Arc<Shape>,
}

/// From a model file's space to metres, Y up.
fn model_transform(row: &rows::Model) -> Affine3A {
    let rotation = orientation(row.yaw, row.pitch, row.roll);
    Affine3A::from_scale_rotation_translation(Vec3::splat(row.scale), rotation, Vec3::ZERO)
}

impl Assets {
    /// Shares with `earlier` each shape whose row and bake are as they were.
    pub fn new(content: &Content, earlier: Option<&Assets>) -> Result<Assets, Problem> {
        let (mut models, mut known) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for made in earlier.iter().flat_map(|assets| &assets.shapes) {
            known.entry(&*made.bake).or_default().push(made);
        }
        let mut shape = |row: &rows::Model| {
            let bake = content.model_bakes.find(&row.file);
            let bake = bake.ok_or_else(|| {
                Problem::new(Code::DamagedPack, format!("the pack lacks {}", row.file))
            })?;
            let blob = content.model_bakes[bake].blob;
            let bake = content.blobs.key(blob);
            if let Some(&made) = known.get(bake).into_iter().flatten().find(|it| it.row == *row) {
                return Ok(made.clone());
            }
            let model = match models.entry(blob) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Model::from_bytes(&content.blobs[blob].bytes)?),
            };
            let pose = match &row.clip {
                Some(clip) => Pose::sample(model, model.clip(clip)?, row.clip_time),
                None => Pose::rest(model),
            };
            let shape =
                Shape::new(&pose, &model.select(&row.nodes, &row.hide)?, model_transform(row))?;
            Ok::<_, Problem>(Made { bake: bake.into(), row: row.clone(), shape: Arc::new(shape) })
        };
        let shapes = content.models.iter().map(|(id, row)| {
            shape(row)
                .map_err(|problem| problem.table("media_model").key(content.models.key(id).into()))
        });
        Ok(Assets { shapes: shapes.collect::<Result<_, _>>()? })
    }

    pub fn shape(&self, model: Id<rows::Model>) -> &Shape {
        &self.shapes[model.index()].shape
    }
}
