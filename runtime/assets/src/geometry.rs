//! Indexed vertices, in the layout that the GPU takes.

use crate::Aabb;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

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
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Vertex {
        Vertex { position, normal, uv, colour: [u16::MAX; 4] }
    }

    pub fn set_colour(&mut self, linear: Vec4) {
        self.colour = linear.to_array().map(|part| (part * f32::from(u16::MAX)).round() as u16);
    }

    pub fn transformed(self, transform: &Affine3A) -> Vertex {
        let normal = (normal_matrix(transform.matrix3) * self.normal).normalize_or_zero();
        Vertex { position: transform.transform_point3(self.position), normal, ..self }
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
    pub(crate) fn split(self, most: usize) -> Vec<Geometry> {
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
        let is_finite =
            |it: &Vertex| it.position.is_finite() && it.normal.is_finite() && it.uv.is_finite();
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
