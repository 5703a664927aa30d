//! A model fixed in one pose and merged by material: what is drawn, and what is collided with.

use crate::detail::{Simpler, simplify};
use crate::{Aabb, Geometry, MOST_VERTICES, Material, Pose, Primitive};
use glam::{Affine3A, Vec3};
use rowcast_tables::{Code, Problem};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// A mesh with more triangles is cut up, so that a level made as one model is still culled.
const PART_TRIANGLES: usize = 16_384;
/// A repeated mesh is instanced once its copies would hold this many vertices. Fewer are cheaper
/// merged.
const INSTANCED_VERTICES: usize = 4096;
/// In metres. Beyond it, squares of distances lose all meaning in 32 bits.
const FURTHEST: f32 = 1e7;

#[derive(Clone, Debug)]
pub struct Part {
    pub geometry: Geometry,
    pub material: Material,
    pub bounds: Aabb,
    /// Each place at which it stands in the shape.
    pub placements: Vec<Affine3A>,
    simpler: OnceLock<Vec<Simpler>>,
}

impl Part {
    fn new(geometry: Geometry, material: Material, placements: Vec<Affine3A>) -> Part {
        Part { bounds: geometry.bounds(), geometry, material, placements, simpler: OnceLock::new() }
    }
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub parts: Vec<Part>,
    pub bounds: Aabb,
}

impl Shape {
    /// The nodes that are `shown`, in `pose`, moved by `root`.
    pub fn new(pose: &Pose<'_>, shown: &[bool], root: Affine3A) -> Result<Shape, Problem> {
        let model = pose.model;
        let mut users: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (position, node) in
            model.nodes.iter().enumerate().filter(|(position, _)| shown[*position])
        {
            if let Some(mesh) = node.mesh {
                users.entry(mesh).or_default().push(position);
            }
        }
        let uses = users
            .iter()
            .flat_map(|(&mesh, nodes)| model.meshes[mesh].iter().map(move |it| (it, nodes)));
        let size =
            |geometry: &Geometry| geometry.vertices.len().max(geometry.indices.len() / 6).max(1);
        if uses.clone().map(|(it, nodes)| size(&it.geometry) * nodes.len()).sum::<usize>()
            > MOST_VERTICES
        {
            return Err(Problem::new(
                Code::Limit,
                format!("the model shows over {MOST_VERTICES} vertices"),
            ));
        }

        let mut shape = Shape { parts: Vec::new(), bounds: Aabb::EMPTY };
        let mut merged = BTreeMap::new();
        for (primitive, nodes) in uses {
            let &Primitive { ref geometry, material: index, .. } = primitive;
            let material = &model.materials[index];
            // See-through surfaces stay apart, as they are sorted by distance.
            let stays_apart = material.alpha.is_sorted();
            let repeats =
                nodes.len() > 1 && nodes.len() * geometry.vertices.len() >= INSTANCED_VERTICES;
            let mut placements = Vec::new();
            for &node in nodes {
                let deformed = pose.deform(node, primitive);
                let (source, transform) =
                    deformed.as_ref().map_or((geometry, pose.transforms[node]), |it| (&it.0, it.1));
                if deformed.is_none() && (repeats || stays_apart) {
                    placements.push(root * transform);
                } else {
                    let key = (index, geometry.topology, stays_apart.then_some(node));
                    let all = merged
                        .entry(key)
                        .or_insert(Geometry { topology: geometry.topology, ..Geometry::default() });
                    all.append(source, &(root * transform));
                }
            }
            if !placements.is_empty() {
                shape.add(geometry.clone(), material, &placements)?;
            }
        }
        for ((material, ..), geometry) in merged {
            shape.add(geometry, &model.materials[material], &[Affine3A::IDENTITY])?;
        }
        Ok(shape)
    }

    /// One mesh, in the default material.
    pub fn of_geometry(geometry: Geometry) -> Shape {
        let part = Part::new(geometry, Material::default(), vec![Affine3A::IDENTITY]);
        Shape { bounds: part.bounds, parts: vec![part] }
    }

    /// Meshes that may have come from a file.
    pub fn of_meshes(
        meshes: impl IntoIterator<Item = (Geometry, Material)>,
    ) -> Result<Shape, Problem> {
        let mut shape = Shape { parts: Vec::new(), bounds: Aabb::EMPTY };
        for (geometry, material) in meshes {
            shape.add(geometry, &material, &[Affine3A::IDENTITY])?;
        }
        Ok(shape)
    }

    /// A part's simpler meshes, which are made when they are first asked for. Where it may meet
    /// another part, its rim stays as it is.
    pub fn simpler<'a>(&self, part: &'a Part) -> &'a [Simpler] {
        part.simpler.get_or_init(|| simplify(&part.geometry, self.parts.len() > 1))
    }

    /// Each part at each of its places.
    pub fn placed(&self) -> impl Iterator<Item = (&Part, &Affine3A)> + Clone {
        self.parts.iter().flat_map(|part| part.placements.iter().map(move |at| (part, at)))
    }

    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|it| it.geometry.triangles().len() * it.placements.len()).sum()
    }

    fn add(
        &mut self,
        geometry: Geometry,
        material: &Material,
        placements: &[Affine3A],
    ) -> Result<(), Problem> {
        let too_far = || {
            Problem::new(
                Code::BadMedia,
                "a part of the model is not within 10,000 km of its origin",
            )
            .help("check its nodes' transforms, and the row's scale")
        };
        geometry.validate().map_err(|_| too_far())?;
        for geometry in geometry
            .split(PART_TRIANGLES)
            .into_iter()
            .filter(|geometry| !geometry.indices.is_empty())
        {
            let bounds = geometry.bounds();
            for placed in placements.iter().map(|placement| bounds.transformed(placement)) {
                let is_near = |corner: Vec3| corner.abs().cmple(Vec3::splat(FURTHEST)).all();
                if !is_near(placed.min) || !is_near(placed.max) {
                    return Err(too_far());
                }
                self.bounds = self.bounds.union(placed);
            }
            self.parts.push(Part::new(geometry, material.clone(), placements.into()));
        }
        Ok(())
    }

    /// The middle of what lies furthest along +Z.
    pub(crate) fn tip(&self) -> Vec3 {
        let limit = self.bounds.max.z - self.bounds.half_size().z / 50.0;
        let front = Aabb::around(self.triangles().flatten().filter(|it| it.z >= limit));
        if front.is_empty() { Vec3::ZERO } else { front.centre().with_z(front.max.z) }
    }

    /// Every triangle, in the shape's space.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.placed().flat_map(|(Part { geometry, .. }, placement)| {
            let corner =
                |index: u32| placement.transform_point3(geometry.vertices[index as usize].position);
            geometry.triangles().iter().map(move |triangle| triangle.map(corner))
        })
    }
}
