//! Follows rays through a level's still surfaces.

use super::charts::Atlas;
use super::survey::{Surface, Survey};
use glam::{UVec2, Vec2, Vec3, Vec4};
use obvhs::cwbvh::CwBvh;
use obvhs::cwbvh::builder::build_cwbvh_from_tris;
use obvhs::ray::{Ray, RayHit};
use obvhs::triangle::Triangle;
use rowcast_assets::{Alpha, Geometry, Image, Images, Map, Shading, Vertex};
use rowcast_tables::Problem;
use std::collections::HashMap;
use std::sync::Arc;

/// Textures are read at this size: finely for their holes, and else for their colour alone.
const SIDES: [u32; 2] = [16, 128];
/// So that light dies away, however white a room is.
const WHITEST: f32 = 0.85;

pub struct Tracer<'a> {
    pub survey: &'a Survey,
    pub atlas: &'a Atlas,
    /// None if nothing casts a shadow.
    tree: Option<CwBvh>,
    /// In the tree's order, each with its surface and its number in that.
    triangles: Vec<(Triangle, u32, u32)>,
    /// Each surface's colour and glow.
    maps: Vec<[Option<Arc<Image>>; 2]>,
}

pub struct Hit {
    pub distance: f32,
    /// Of the triangle, on the side that was hit.
    pub normal: Vec3,
    /// How sure it is that the ray began inside a solid, from 0 to 1.
    pub inwardness: f32,
    pub reflected: Vec3,
    pub glow: Vec3,
    pub texel: Option<UVec2>,
}

fn ray(from: Vec3, way: Vec3, length: f32) -> Ray {
    Ray::new(from.to_array().into(), way.to_array().into(), 0.0, length)
}

impl<'a> Tracer<'a> {
    pub fn new(survey: &'a Survey, atlas: &'a Atlas, images: Images<'_>) -> Result<Self, Problem> {
        let (mut all, mut maps, mut decoded) = (Vec::new(), Vec::new(), HashMap::new());
        for (at, Surface { geometry, material, casts_shadows, .. }) in (0..).zip(&survey.surfaces) {
            for (number, &it) in (0..).zip(geometry.triangles()).filter(|_| *casts_shadows) {
                let [v0, v1, v2] = geometry.corners(it).map(|it| it.to_array().into());
                all.push((Triangle { v0, v1, v2 }, at, number));
            }
            let mut read = |map| {
                let Some(texture) = material.map(map) else { return Ok(None) };
                let key = (&texture.image, SIDES[usize::from(material.alpha == Alpha::Mask)]);
                if let std::collections::hash_map::Entry::Vacant(new) = decoded.entry(key) {
                    new.insert(Arc::new(Image::decode(texture.bytes(images)?)?.shrunk(key.1)));
                }
                Ok::<_, Problem>(decoded.get(&key).cloned())
            };
            maps.push([read(Map::Colour)?, read(Map::Glow)?]);
        }
        let bare = Vec::from_iter(all.iter().map(|it| it.0));
        let settings = obvhs::BvhBuildParams::medium_build();
        let tree = (!bare.is_empty())
            .then(|| build_cwbvh_from_tris(&bare, settings, &mut Default::default()));
        let order = tree.iter().flat_map(|it| &it.primitive_indices);
        let triangles = order.map(|&it| all[it as usize]).collect();
        Ok(Tracer { survey, atlas, tree, triangles, maps })
    }

    /// A triangle's corners, and the share of each in the point where a ray meets it.
    fn corners(&self, triangle: usize, ray: &Ray) -> ([Vertex; 3], Vec3) {
        let (_, surface, number) = self.triangles[triangle];
        let own = &self.survey.surfaces[surface as usize].geometry;
        let geometry: &Geometry = self.atlas.meshes[surface as usize].as_ref().unwrap_or(own);
        let corners =
            geometry.triangles()[number as usize].map(|it| geometry.vertices[it as usize]);
        let (from, way) = (Vec3::from(ray.origin.to_array()), Vec3::from(ray.direction.to_array()));
        let [a, b, c] = corners.map(|it| it.position - from);
        let shares = Vec3::new(b.cross(c).dot(way), c.cross(a).dot(way), a.cross(b).dot(way));
        (
            corners,
            Some(shares / shares.element_sum()).filter(|it| it.is_finite()).unwrap_or(Vec3::X),
        )
    }

    /// Its colour, and its glow.
    fn colours(&self, surface: usize, (corners, shares): &([Vertex; 3], Vec3)) -> [Vec4; 2] {
        let uv: Vec2 = (0..3).map(|it| corners[it].uv * shares[it]).sum();
        let [colour, glow] = self.maps[surface]
            .each_ref()
            .map(|it| it.as_ref().map_or(Vec4::ONE, |it| it.light_at(uv)));
        let material = &self.survey.surfaces[surface].material;
        [colour * material.colour * corners[0].linear_colour(), glow * material.glow.extend(0.0)]
    }

    /// A ray goes through a mask's holes.
    fn distance(&self, ray: &Ray, triangle: usize) -> f32 {
        let (corners, surface, _) = &self.triangles[triangle];
        let distance = corners.intersect(ray);
        let is_hole = || {
            let material = &self.survey.surfaces[*surface as usize].material;
            material.alpha == Alpha::Mask
                && self.colours(*surface as usize, &self.corners(triangle, ray))[0].w
                    < material.cutoff
        };
        if distance.is_finite() && is_hole() { f32::INFINITY } else { distance }
    }

    pub fn is_clear(&self, from: Vec3, way: Vec3, length: f32) -> bool {
        let ray = ray(from, way, length);
        self.tree
            .as_ref()
            .is_none_or(|it| it.ray_traverse_miss(ray, |ray, at| self.distance(ray, at)))
    }

    pub fn cast(&self, from: Vec3, way: Vec3) -> Option<Hit> {
        let (ray, mut hit) = (ray(from, way, f32::MAX), RayHit::none());
        if !self.tree.as_ref()?.ray_traverse(ray, &mut hit, |ray, at| self.distance(ray, at)) {
            return None;
        }
        let (surface, met) = (
            self.triangles[hit.primitive_id as usize].1 as usize,
            self.corners(hit.primitive_id as usize, &ray),
        );
        let (Surface { material, texel, .. }, [a, b, c]) =
            (&self.survey.surfaces[surface], met.0.map(|it| it.position));
        let normal = (b - a).cross(c - a).normalize_or(-way);
        let is_back = normal.dot(way) > 0.0;
        let [colour, glow] = self.colours(surface, &met).map(Vec4::truncate);
        let place: Vec2 =
            (0..3).map(|it| Vec2::from(met.0[it].lightmap.map(f32::from)) * met.1[it]).sum();
        let size = self.atlas.size;
        Some(Hit {
            distance: hit.t,
            normal: if is_back { -normal } else { normal },
            inwardness: f32::from(is_back) * if material.double_sided { 0.3 } else { 1.0 },
            reflected: if material.shading == Shading::Unlit {
                Vec3::ZERO
            } else {
                colour.min(Vec3::splat(WHITEST))
            },
            glow: if material.shading == Shading::Unlit { glow + colour } else { glow },
            texel: texel
                .filter(|_| !is_back)
                .map(|_| (place / 65535.0 * size.as_vec2()).as_uvec2().min(size - 1)),
        })
    }
}
