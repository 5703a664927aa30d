//! A ladder for a model as a whole: with the coarser models that its row names, and an impostor as
//! its last rung.

use crate::SceneBuilder;
use crate::scene::{Link, Mesh, Rung, Stamp};
use crate::switches::Switches;
use glam::{Affine3A, Vec2, Vec3, Vec4};
use rowcast_assets::detail::LEAST_GROWTH;
use rowcast_assets::{Alpha, Geometry, Impostor, Map, Material, Shape, Texture, Vertex, Wrap};
use rowcast_tables::Problem;

/// A model's shape, its meshes, and how far it strays from the finest.
pub type Stand<'a> = (&'a Shape, Vec<Mesh>, f32);

pub struct Wishes<'a> {
    pub dressing: Option<&'a Material>,
    pub layer: usize,
    pub detail: f32,
    pub has_impostor: bool,
}

/// A model that is alone has its own simpler meshes.
pub fn stamp(
    builder: &mut SceneBuilder<'_>,
    stands: &[Stand<'_>],
    wishes: &Wishes<'_>,
) -> Result<Stamp, Problem> {
    let mut rungs = Vec::<Rung>::new();
    for (shape, meshes, own_error) in stands {
        let count = if stands.len() > 1 {
            1
        } else {
            meshes.iter().map(|it| it.levels.len()).max().unwrap_or(1)
        };
        for level in 0..count {
            let mut rung = Rung { error: *own_error, pieces: Vec::new(), is_impostor: false };
            for (part, mesh) in shape.parts.iter().zip(meshes) {
                let material = part.material.dressed(wishes.dressing);
                let outfit = builder.outfit(mesh, &material, wishes.layer)?;
                let (error, span) = mesh.levels[level.min(mesh.levels.len() - 1)];
                for at in &part.placements {
                    rung.error = rung
                        .error
                        .max(error * at.to_scale_rotation_translation().0.abs().max_element());
                    rung.pieces.push(builder.piece(outfit, span, at, true).at(*at));
                }
            }
            rung.error = rung.error.max(rungs.last().map_or(0.0, |it| it.error * LEAST_GROWTH));
            rungs.push(rung);
        }
    }
    if wishes.has_impostor {
        let rung = impostor(builder, stands[0].0, wishes)?;
        // A mesh that would stray further than the picture does is of no use.
        rungs.retain(|it| stands.len() > 1 || it.error * LEAST_GROWTH < rung.error);
        let error = rung.error.max(rungs.last().map_or(0.0, |it| it.error * LEAST_GROWTH));
        rungs.push(Rung { error, ..rung });
    }
    rungs.iter_mut().for_each(|it| it.error *= wishes.detail);
    let bounds = stands.iter().fold(stands[0].0.bounds, |all, it| all.union(it.0.bounds));
    let ladder = builder.ladder(rungs, wishes.layer);
    Ok(builder.stamp_of(vec![Link { ladder, transform: Affine3A::IDENTITY, bounds }]))
}

fn impostor(
    builder: &mut SceneBuilder<'_>,
    shape: &Shape,
    wishes: &Wishes<'_>,
) -> Result<Rung, Problem> {
    let textures = &mut builder.materials.textures;
    let Impostor { place, error, sheets } = Impostor::new(shape, wishes.dressing, textures.images)?;
    let largest =
        shape.parts.iter().max_by_key(|it| it.geometry.indices.len()).map(|it| &it.material);
    let mut material = Material {
        colour: Vec4::ONE,
        glow: Vec3::ZERO,
        metalness: 0.0,
        maps: Default::default(),
        normal_strength: Vec2::ONE,
        alpha: Alpha::Mask,
        cutoff: 0.5,
        double_sided: false,
        ..wishes.dressing.or(largest).cloned().unwrap_or_default()
    };
    for (map, sheet) in [Map::Colour, Map::Glow, Map::Normal].into_iter().zip(sheets) {
        if map == Map::Glow && sheet.pixels.iter().all(|it| it[..3] == [0; 3]) {
            continue;
        }
        let image = rowcast_tables::Hash::of_bytes(sheet.pixels.as_flattened()).to_string();
        textures.made.insert(image.clone(), sheet);
        material = material
            .with_map(map, Some(Texture { image, wrap: [Wrap::Clamp; 2], ..Texture::default() }));
        material.glow = material.glow.max(Vec3::splat((map == Map::Glow).into()));
    }

    let corner = |[x, y]: [f32; 2]| {
        Vertex::new(Vec3::new(x, y, 0.0), Vec3::Z, Vec2::new(1.0 + x, 1.0 - y) / 2.0)
    };
    let vertices = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner).into();
    let mut mesh = builder
        .meshes
        .add(&Geometry { vertices, indices: vec![0, 1, 2, 0, 2, 3], ..Geometry::default() }, &[]);
    mesh.switches = mesh.switches | Switches::IMPOSTOR | Switches::TANGENTS;
    let outfit = builder.outfit(&mesh, &material, wishes.layer)?;
    Ok(Rung {
        error,
        pieces: vec![builder.piece(outfit, mesh.levels[0].1, &place, true).at(place)],
        is_impostor: true,
    })
}
