//! Merges small things that stand still, so that many take one draw. Materials that differ only in
//! their colour become one, and so do those that differ only in a small texture, by an atlas.

use super::cutting::cut_for_lamps;
use crate::SceneBuilder;
use crate::visibility::Face;
use glam::{Affine3A, Vec2, Vec4};
use rowcast_assets::{Aabb, Alpha, Geometry, Image, Images, Map, Material, bakes, blocks};
use rowcast_tables::Problem;
use rowcast_tables::rows::Block;
use std::collections::BTreeMap;

/// Merged meshes have at most so many things, and are culled one by one.
const MOST_MERGED: usize = 256;
/// Of an image in an atlas, in texels; and how many one holds.
const LONGEST_SHARED: u32 = 512;
const MOST_SHARED: usize = 128;

#[derive(Clone, Copy)]
pub enum Form<'a> {
    /// With the size of its textures.
    Block(&'a Block, Vec2),
    Mesh(&'a Geometry, Affine3A),
}

/// What is yet to be merged, by its layer and its material's number.
#[derive(Default)]
pub struct Batcher<'a> {
    materials: Vec<Material>,
    forms: BTreeMap<(usize, usize), Vec<Form<'a>>>,
}

/// A material, and what each thing that wears it adds to its vertices' colours.
struct Group<'a> {
    material: Material,
    /// The images of its atlas.
    images: Vec<String>,
    forms: Vec<(Form<'a>, Vec4)>,
}

impl Form<'_> {
    fn centre(&self) -> glam::Vec3 {
        match self {
            Form::Block(row, _) => row.position,
            Form::Mesh(geometry, transform) => {
                transform.transform_point3(geometry.vertices[0].position)
            }
        }
    }

    fn append_to(&self, all: &mut Geometry) {
        match self {
            Form::Block(row, tile) => blocks::append(all, row, *tile),
            Form::Mesh(geometry, transform) => all.append(geometry, transform),
        }
    }
}

impl<'a> Batcher<'a> {
    /// Gives its number.
    pub fn material(&mut self, material: Material) -> usize {
        self.materials.push(material);
        self.materials.len() - 1
    }

    pub fn add(&mut self, form: Form<'a>, material: usize, layer: usize) {
        self.forms.entry((layer, material)).or_default().push(form);
    }

    /// By layer, and by all of the material that must agree.
    fn groups(self, images: Images<'_>, shares: bool) -> Result<Vec<(usize, Group<'a>)>, Problem> {
        let mut groups = BTreeMap::<_, Vec<Group<'_>>>::new();
        for ((layer, number), forms) in self.forms {
            let (mut material, mut tint) = (self.materials[number].clone(), Vec4::ONE);
            if shares && material.colour == material.colour.saturate() {
                tint = std::mem::replace(&mut material.colour, Vec4::ONE);
            }
            let size = material.map(Map::Colour).and_then(|it| Image::size_of(images(&it.image)?));
            let is_plain =
                shares && material.alpha == Alpha::Opaque && material.colour == Vec4::ONE;
            let size = size.filter(|it| is_plain && it[0].max(it[1]) <= LONGEST_SHARED);
            let texture = material.maps[Map::Colour as usize].as_mut().filter(|_| size.is_some());
            let image = texture.map(|it| std::mem::take(&mut it.image));
            let alike = groups.entry((layer, size, bakes::to_bytes(&material)?)).or_default();
            if alike.last().is_none_or(|it| it.images.len() == MOST_SHARED) {
                alike.push(Group { material, images: Vec::new(), forms: Vec::new() });
            }
            let Some(group) = alike.last_mut() else { continue };
            if let Some(image) = image {
                let at =
                    group.images.iter().position(|it| *it == image).unwrap_or(group.images.len());
                group.images.extend((at == group.images.len()).then_some(image));
                tint.w = at as f32 / 255.0;
            }
            group.forms.extend(forms.into_iter().map(|it| (it, tint)));
        }
        Ok(groups
            .into_iter()
            .flat_map(|(key, alike)| alike.into_iter().map(move |it| (key.0, it)))
            .collect())
    }

    pub fn finish(self, builder: &mut SceneBuilder<'_>) -> Result<(), Problem> {
        let most = if builder.quality.batching { MOST_MERGED } else { 1 };
        for (layer, mut group) in self.groups(builder.materials.textures.images, most > 1)? {
            if let Some(texture) = group.material.maps[Map::Colour as usize]
                .as_mut()
                .filter(|_| !group.images.is_empty())
            {
                texture.image = group.images.join("+");
            }
            let mut result = Ok(());
            Aabb::cluster(&mut group.forms, most, &|it| it.0.centre(), &mut |cluster| {
                if result.is_ok() {
                    result = fix(
                        builder,
                        merged(cluster, !group.images.is_empty()),
                        &group.material,
                        layer,
                    );
                }
            });
            result?;
        }
        Ok(())
    }
}

fn merged(forms: &[(Form<'_>, Vec4)], has_atlas: bool) -> Geometry {
    let mut all = Geometry::default();
    for (form, tint) in forms {
        let first = all.vertices.len();
        form.append_to(&mut all);
        for vertex in &mut all.vertices[first..] {
            let colour = vertex.linear_colour() * *tint;
            vertex.set_colour(if has_atlas { colour.with_w(tint.w) } else { colour });
        }
    }
    all
}

fn fix(
    builder: &mut SceneBuilder<'_>,
    mut geometry: Geometry,
    material: &Material,
    layer: usize,
) -> Result<(), Problem> {
    if builder.hides(layer) {
        builder.occluders.add(&Face::all_of(&geometry, material), &Affine3A::IDENTITY);
    }
    cut_for_lamps(builder, &mut geometry, material);
    builder.fix(&geometry, material, layer)
}
