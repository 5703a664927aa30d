//! Indexed vertices, in the layout that the GPU takes.

use crate::Aabb;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// The most vertices in one model, with every use of a mesh counted.
pub const MOST_VERTICES: usize = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    /// Zero on points and lines that have none, which are then unlit.
    pub normal: Vec3,
    pub uv: Vec2,
    /// Linear light and alpha, from 0 to 65535.
    pub colour: [u16; 4],
    /// From -127 to 127, with the bitangent's sign. Zero if the model has none.
    pub tangent: [i8; 4],
    /// Its place in the level's lightmap, from 0 to 65535.
    pub lightmap: [u16; 2],
    pub second_uv: Vec2,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Vertex {
        Vertex { position, normal, uv, colour: [u16::MAX; 4], ..Vertex::zeroed() }
    }

    pub fn linear_colour(&self) -> Vec4 {
        Vec4::from(self.colour.map(|part| f32::from(part) / f32::from(u16::MAX)))
    }

    pub fn set_tangent(&mut self, tangent: Vec3, sign: f32) {
        let parts = tangent.normalize_or_zero().extend(sign) * 127.0;
        self.tangent = parts.to_array().map(|part| part.round() as i8);
    }

    /// Half way to another.
    pub fn towards(self, other: Vertex) -> Vertex {
        Vertex {
            position: self.position.midpoint(other.position),
            normal: (self.normal + other.normal).normalize_or_zero(),
            uv: self.uv.midpoint(other.uv),
            colour: std::array::from_fn(|at| self.colour[at].midpoint(other.colour[at])),
            tangent: std::array::from_fn(|at| self.tangent[at].midpoint(other.tangent[at])),
            lightmap: std::array::from_fn(|at| self.lightmap[at].midpoint(other.lightmap[at])),
            second_uv: self.second_uv.midpoint(other.second_uv),
        }
    }

    pub fn set_colour(&mut self, linear: Vec4) {
        self.colour = linear.to_array().map(|part| (part * f32::from(u16::MAX)).round() as u16);
    }

    pub fn transformed(self, transform: &Affine3A) -> Vertex {
        let normal = (normal_matrix(transform.matrix3) * self.normal).normalize_or_zero();
        let mut moved =
            Vertex { position: transform.transform_point3(self.position), normal, ..self };
        if self.tangent != [0; 4] {
            let own = Vec4::from(self.tangent.map(f32::from));
            let sign = own.w.signum() * transform.matrix3.determinant().signum();
            moved.set_tangent(transform.transform_vector3(own.truncate()), sign);
        }
        moved
    }
}

/// The inverse transpose up to a positive factor, which exists even where a scale is zero.
fn normal_matrix(m: Mat3A) -> Mat3A {
    let cofactors = Mat3A::from_cols(
        m.y_axis.cross(m.z_axis),
        m.z_axis.cross(m.x_axis),
        m.x_axis.cross(m.y_axis),
    );
    cofactors * m.determinant().signum()
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Topology {
    /// Anticlockwise seen from the front.
    #[default]
    Triangles,
    Lines,
    Points,
}

impl Topology {
    pub fn corners(self) -> usize {
        match self {
            Topology::Triangles => 3,
            Topology::Lines => 2,
            Topology::Points => 1,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Geometry {
    pub topology: Topology,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Geometry {
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.vertices.iter().map(|vertex| vertex.position))
    }

    /// None for points and lines.
    pub fn triangles(&self) -> &[[u32; 3]] {
        if self.topology == Topology::Triangles { self.indices.as_chunks().0 } else { &[] }
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.vertices[index as usize].position)
    }

    /// Of the triangles that these indices make of its vertices.
    pub fn longest_edge(&self, indices: &[u32]) -> f32 {
        let corners = indices.as_chunks().0.iter().map(|&it| self.corners(it));
        corners
            .flat_map(|[a, b, c]| [a.distance(b), b.distance(c), c.distance(a)])
            .fold(0.0, f32::max)
    }

    pub fn moved(&self, transform: &Affine3A) -> Geometry {
        let mut moved = Geometry { topology: self.topology, ..Geometry::default() };
        moved.append(self, transform);
        moved
    }

    /// For each vertex, the first that has its place.
    pub fn welded(&self) -> Vec<u32> {
        let mut first = HashMap::with_capacity(self.vertices.len());
        let bits = |it: &Vertex| (it.position + 0.0).to_array().map(f32::to_bits);
        (0..).zip(&self.vertices).map(|(at, it)| *first.entry(bits(it)).or_insert(at)).collect()
    }

    /// Halves each edge that `is_long`, again and again. As that goes by the edge alone, no crack
    /// opens. False, with nothing changed, if it would take over `most` triangles.
    pub fn subdivide(&mut self, most: usize, is_long: impl Fn(Vec3, Vec3) -> bool) -> bool {
        if self.topology != Topology::Triangles {
            return true;
        }
        let (mut pending, mut done) = (self.triangles().to_vec(), Vec::new());
        let (mut middles, own) = (HashMap::new(), self.vertices.len());
        while let Some(triangle) = pending.pop() {
            let corners = self.corners(triangle);
            let ends = |at: usize| (corners[at], corners[(at + 1) % 3]);
            let length = |&at: &usize| ends(at).0.distance_squared(ends(at).1);
            let long = (0..3).filter(|&at| is_long(ends(at).0, ends(at).1));
            let Some(at) = long.max_by(|a, b| length(a).total_cmp(&length(b))) else {
                done.extend(triangle);
                continue;
            };
            if done.len() / 3 + pending.len() >= most {
                self.vertices.truncate(own);
                return false;
            }
            let [a, b, c] = [0, 1, 2].map(|it| triangle[(at + it) % 3]);
            let middle = *middles.entry((a.min(b), a.max(b))).or_insert_with(|| {
                self.vertices.push(self.vertices[a as usize].towards(self.vertices[b as usize]));
                self.vertices.len() as u32 - 1
            });
            pending.extend([[a, middle, c], [middle, b, c]]);
        }
        self.indices = done;
        true
    }

    /// Adds a moved copy of `other`. A mirrored copy is wound the other way, so that its front
    /// stays outside.
    pub fn append(&mut self, other: &Geometry, transform: &Affine3A) {
        let (base, first) = (self.vertices.len() as u32, self.indices.len());
        self.vertices.extend(other.vertices.iter().map(|vertex| vertex.transformed(transform)));
        self.indices.extend(other.indices.iter().map(|index| base + index));
        if transform.matrix3.determinant() < 0.0 {
            self.indices[first..]
                .chunks_exact_mut(self.topology.corners())
                .for_each(<[u32]>::reverse);
        }
    }

    /// Gives each triangle vertices of its own that carry its normal, and says which old vertex
    /// each new one was.
    pub fn flatten_normals(&mut self) -> Vec<u32> {
        let vertices = self.triangles().iter().flat_map(|triangle| {
            let [a, b, c] = triangle.map(|index| self.vertices[index as usize]);
            let normal =
                (b.position - a.position).cross(c.position - a.position).normalize_or(Vec3::Y);
            [a, b, c].map(|vertex| Vertex { normal, ..vertex })
        });
        self.vertices = vertices.collect();
        std::mem::replace(&mut self.indices, (0..self.vertices.len() as u32).collect())
    }

    /// Cuts a mesh of more than `most` triangles into compact pieces, which can be culled one by
    /// one.
    pub fn split(self, most: usize) -> Vec<Geometry> {
        if self.triangles().len() <= most {
            return vec![self];
        }
        let centre = |triangle: &[u32; 3]| {
            triangle.iter().map(|&index| self.vertices[index as usize].position).sum()
        };
        let (mut pieces, mut renumbered) = (Vec::new(), vec![u32::MAX; self.vertices.len()]);
        Aabb::cluster(&mut self.triangles().to_vec(), most, &centre, &mut |triangles| {
            let mut piece = Geometry::default();
            for &old in triangles.as_flattened() {
                let new = &mut renumbered[old as usize];
                if *new == u32::MAX {
                    *new = piece.vertices.len() as u32;
                    piece.vertices.push(self.vertices[old as usize]);
                }
                piece.indices.push(*new);
            }
            triangles.as_flattened().iter().for_each(|&old| renumbered[old as usize] = u32::MAX);
            pieces.push(piece);
        });
        pieces
    }

    pub fn validate(&self) -> Result<(), &'static str> {
        let is_finite = |it: &Vertex| {
            it.position.is_finite() && it.normal.is_finite() && (it.uv + it.second_uv).is_finite()
        };
        if !self.vertices.iter().all(is_finite) {
            return Err("a vertex holds NaN or infinity");
        }
        let in_range = self.indices.iter().all(|&index| (index as usize) < self.vertices.len());
        match in_range && self.indices.len().is_multiple_of(self.topology.corners()) {
            true => Ok(()),
            false => Err("an index names a vertex that does not exist"),
        }
    }
}
