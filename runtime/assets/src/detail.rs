//! Levels of detail: the simpler meshes that meshopt makes, and those that rows name.

use crate::{Alpha, Assets, Geometry, Material, Shape, Vertex};
use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter};
use rowcast_tables::rows::Model;
use rowcast_tables::{Content, Id};
use std::collections::HashMap;

/// A mesh with fewer triangles is left alone, and no level has under a tenth as many.
const FEWEST: usize = 200;
/// Each level aims at this part of the triangles of the one before.
const STEP: f32 = 0.4;
/// Each level strays at least so many times as far as the one before, so that one fade is over
/// before the next begins.
pub const LEAST_GROWTH: f32 = 1.4;
/// How much a change of normal or of colour counts beside a change of shape.
const SHADE_WEIGHT: f32 = 0.25;
const MOST_COARSER: usize = 8;
/// A model gets a billboard unasked if a level has so many copies, of so many triangles.
const CROWD: [usize; 2] = [64, 200];

/// Other triangles over the same vertices.
#[derive(Clone, Debug)]
pub struct Simpler {
    pub indices: Vec<u32>,
    /// How far it strays, in the mesh's units.
    pub error: f32,
}

/// From fine to coarse.
pub(crate) fn simplify(geometry: &Geometry, keeps_rim: bool) -> Vec<Simpler> {
    let bytes = bytemuck::cast_slice(&geometry.vertices);
    let adapter = VertexDataAdapter::new(bytes, size_of::<Vertex>(), 0).ok();
    let is_worth = geometry.triangles().len() >= FEWEST && geometry.validate().is_ok();
    let Some(adapter) = adapter.filter(|_| is_worth) else {
        return Vec::new();
    };
    let mut alike = HashMap::new();
    let first =
        |&at: &u32| *alike.entry(bytemuck::bytes_of(&geometry.vertices[at as usize])).or_insert(at);
    let whole = Vec::from_iter(geometry.indices.iter().map(first));
    let attributes = Vec::from_iter(geometry.vertices.iter().flat_map(|it| {
        let colour = it.linear_colour();
        [it.normal.x, it.normal.y, it.normal.z, colour.x, colour.y, colour.z, it.uv.x, it.uv.y]
    }));
    let mut weights = [SHADE_WEIGHT; 8];
    weights[6..].fill(texture_scale(geometry) / meshopt::simplify_scale(&adapter).max(1e-20));
    let mut options = SimplifyOptions::ErrorAbsolute | SimplifyOptions::Permissive;
    options.set(SimplifyOptions::LockBorder, keeps_rim);
    let seams = seams(geometry);

    let mut levels = Vec::<Simpler>::new();
    loop {
        let (finer, before) = levels.last().map_or((&whole, 0.0), |it| (&it.indices, it.error));
        let (target, mut error) = ((finer.len() as f32 * STEP) as usize / 3 * 3, 0.0);
        if target < FEWEST / 10 * 3 {
            return levels;
        }
        let mut indices = meshopt::simplify_with_attributes_and_locks(
            finer,
            &adapter,
            &attributes,
            &weights,
            size_of_val(&weights),
            &seams,
            target,
            f32::MAX,
            options,
            Some(&mut error),
        );
        if indices.is_empty() || indices.len() * 5 > finer.len() * 4 || !error.is_finite() {
            return levels;
        }
        meshopt::optimize_vertex_cache_in_place(&mut indices, geometry.vertices.len());
        levels.push(Simpler { indices, error: error.hypot(before).max(before * LEAST_GROWTH) });
    }
}

/// The length that one repeat of its texture covers, on the whole; 0 if it has no coordinates.
fn texture_scale(geometry: &Geometry) -> f32 {
    let areas = geometry.triangles().iter().map(|triangle| {
        let [a, b, c] = triangle.map(|it| geometry.vertices[it as usize]);
        let area = (b.position - a.position).cross(c.position - a.position).length();
        glam::Vec2::new(area, (b.uv - a.uv).perp_dot(c.uv - a.uv).abs())
    });
    let areas: glam::Vec2 = areas.sum();
    Some((areas.x / areas.y).sqrt()).filter(|it| it.is_finite()).unwrap_or(0.0)
}

/// A crease may be smoothed away, but not a cut in a texture or a lightmap.
fn seams(geometry: &Geometry) -> Vec<SimplifyVertex> {
    let laid = |it: &Vertex| (it.uv, it.second_uv, it.lightmap);
    let pairs = geometry.vertices.iter().zip(geometry.welded());
    let is_cut = pairs.map(|(it, first)| laid(it) != laid(&geometry.vertices[first as usize]));
    is_cut.map(|it| if it { SimplifyVertex::Protect } else { SimplifyVertex::None }).collect()
}

/// The model, and those that its `coarser` leads to; each with how far it strays, in metres.
pub fn coarser_models(
    content: &Content,
    assets: &Assets,
    model: Id<Model>,
) -> Vec<(Id<Model>, f32)> {
    let (mut all, size) =
        (vec![(model, 0.0f32)], assets.shape(model).bounds.half_size().length() * 2.0);
    while let Some(&(last, before)) = all.last().filter(|_| all.len() <= MOST_COARSER)
        && let row = &content.models[last]
        && let Some(next) = row.coarser.filter(|next| all.iter().all(|it| it.0 != *next))
    {
        let error = row.coarser_error.unwrap_or((size / 50.0).max(before * 2.0));
        all.push((next, error.max(before * LEAST_GROWTH)));
    }
    all
}

/// For a model of which a level has so many copies, in its own materials or in this one.
pub fn has_billboard(
    row: &Model,
    shape: &Shape,
    copies: usize,
    dressing: Option<&Material>,
) -> bool {
    let triangles = shape.triangle_count();
    let is_crowd = || {
        copies >= CROWD[0]
            && triangles >= CROWD[1]
            && (dressing.is_some() || shape.parts.iter().all(|it| !it.material.alpha.is_sorted()))
            && !is_wall(shape)
    };
    triangles > 0
        && dressing.is_none_or(|it| !it.alpha.is_sorted())
        && row.billboard.unwrap_or_else(is_crowd)
}

/// Whether it has a large solid face, as the pieces of a building do. Those must go on meeting one
/// another, and hiding what is behind them.
fn is_wall(shape: &Shape) -> bool {
    let least = (shape.bounds.half_size().max_element().powi(2) / 8.0).max(1.0);
    shape.placed().filter(|it| it.0.material.alpha == Alpha::Opaque).any(|(part, at)| {
        part.geometry.triangles().iter().any(|&triangle| {
            let [a, b, c] = part.geometry.corners(triangle).map(|it| at.transform_point3(it));
            (b - a).cross(c - a).length() / 2.0 >= least
        })
    })
}
