//! Materials on the device, as far as the quality shows them. Each distinct one is made once.

use crate::pipelines::bind;
use crate::switches::Switches;
use crate::textures::{Textures, Use, blank};
use crate::{Gpu, Quality};
use glam::Vec4;
use rowcast_assets::{Alpha, Map, Material, Shading, Texture, Wrap};
use rowcast_tables::Problem;
use rowcast_tables::rows::{QualityLighting, QualityRelief};
use std::collections::HashMap;
use wgpu::{BindGroup, BindingResource, FilterMode, Sampler, TextureView, TextureViewDimension};

/// The numbers of `Material` in `shaders/vertices.wgsl`, as bits.
type Uniform = [u32; 24];
type Maps = [Option<(Texture, Use)>; 6];

const MAP_SWITCHES: [Switches; 6] = [
    Switches::COLOUR_MAP,
    Switches::GLOW_MAP,
    Switches::NORMAL_MAP,
    Switches::METAL_MAP,
    Switches::OCCLUSION_MAP,
    Switches::PARALLAX,
];

pub(crate) struct Materials<'a> {
    gpu: Gpu,
    quality: Quality,
    layout: wgpu::BindGroupLayout,
    pub textures: Textures<'a>,
    /// For a map and for the atlas, where a material has none.
    blanks: [TextureView; 2],
    samplers: HashMap<([Wrap; 2], bool), Sampler>,
    known: HashMap<(Uniform, Maps), usize>,
    pub groups: Vec<BindGroup>,
}

impl<'a> Materials<'a> {
    pub fn new(
        gpu: &Gpu,
        quality: &Quality,
        layout: &wgpu::BindGroupLayout,
        textures: Textures<'a>,
    ) -> Self {
        Materials {
            gpu: gpu.clone(),
            quality: quality.clone(),
            layout: layout.clone(),
            textures,
            blanks: [TextureViewDimension::D2, TextureViewDimension::D2Array]
                .map(|it| blank(gpu, it)),
            samplers: HashMap::new(),
            known: HashMap::new(),
            groups: Vec::new(),
        }
    }

    /// The position in `groups` of its bind group, and what its shader needs. `mesh` has `LIT` if
    /// that has normals, and `IMPOSTOR` if it is one.
    pub fn add(
        &mut self,
        material: &Material,
        mesh: Switches,
    ) -> Result<(usize, Switches), Problem> {
        let is_lit = material.shading != Shading::Unlit && mesh.has(Switches::LIT);
        // An impostor's shape is all in its normal map.
        let is_impostor = mesh.has(Switches::IMPOSTOR);
        let is_per_pixel =
            is_lit && (self.quality.lighting != QualityLighting::Vertex || is_impostor);
        let relief = if is_impostor { QualityRelief::Bumps } else { self.quality.relief };
        let shading = match material.shading {
            Shading::Specular => Switches::SPECULAR,
            Shading::Rim => Switches::RIM,
            Shading::Metallic => Switches::METALLIC.when(is_per_pixel),
            Shading::Unlit | Shading::Diffuse => Switches::default(),
        };
        let alpha = match material.alpha {
            Alpha::Opaque => Switches::default(),
            Alpha::Mask => Switches::MASKED,
            Alpha::Blend => Switches::BLENDED,
            Alpha::Additive => Switches::ADDITIVE,
        };
        let maps = maps(material, is_per_pixel.then_some(relief), shading == Switches::METALLIC);
        let mut switches = (Switches::LIT | shading | Switches::PER_VERTEX.when(!is_per_pixel))
            .when(is_lit)
            | alpha
            | Switches::BARE.when(shading == Switches::METALLIC && material.metalness > 0.5);
        for (map, switch) in maps.iter().zip(MAP_SWITCHES) {
            let own = |(texture, purpose): &(Texture, Use)| {
                switch
                    | Switches::SECOND_UV.when(texture.is_second)
                    | Switches::ATLAS.when(*purpose == Use::Atlas)
            };
            switches = switches | map.as_ref().map(own).unwrap_or_default();
        }
        let seconds =
            [1, 2, 3, 4].map(|at| f32::from(maps[at].as_ref().is_some_and(|it| it.0.is_second)));
        let uniform: Uniform = bytemuck::cast([
            material.colour,
            material.glow.extend(material.cutoff),
            material.shine.extend(material.roughness.clamp(0.0, 1.0)),
            material.normal_strength.extend(material.occlusion_strength).extend(material.relief),
            seconds.into(),
            Vec4::splat(material.metalness.clamp(0.0, 1.0)),
        ]);
        let key = (uniform, maps);
        if !self.known.contains_key(&key) {
            let group = self.group(&key)?;
            self.known.insert(key.clone(), self.groups.len());
            self.groups.push(group);
        }
        Ok((self.known[&key], switches))
    }

    fn group(&mut self, (uniform, maps): &(Uniform, Maps)) -> Result<BindGroup, Problem> {
        let buffer = self.gpu.buffer_of(wgpu::BufferUsages::UNIFORM, uniform)?;
        let (mut bound, [blank, mut atlas]) = (Vec::new(), self.blanks.clone());
        for map in maps {
            let mut view =
                map.as_ref().map_or(Ok(blank.clone()), |it| self.textures.get(&it.0, it.1))?;
            if map.as_ref().is_some_and(|it| it.1 == Use::Atlas) {
                atlas = std::mem::replace(&mut view, blank.clone());
            }
            bound.push((view, self.sampler(map.as_ref().map_or(&Texture::default(), |it| &it.0))));
        }
        let pairs = bound
            .iter()
            .flat_map(|it| [BindingResource::TextureView(&it.0), BindingResource::Sampler(&it.1)]);
        let all = [buffer.as_entire_binding()]
            .into_iter()
            .chain(pairs)
            .chain([BindingResource::TextureView(&atlas)]);
        Ok(bind(&self.gpu, &self.layout, all))
    }

    fn sampler(&mut self, texture: &Texture) -> Sampler {
        let sampler = self.samplers.entry((texture.wrap, texture.pixelated)).or_insert_with(|| {
            let [address_mode_u, address_mode_v] = texture.wrap.map(|wrap| match wrap {
                Wrap::Repeat => wgpu::AddressMode::Repeat,
                Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
                Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            });
            self.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter: if texture.pixelated {
                    FilterMode::Nearest
                } else {
                    FilterMode::Linear
                },
                anisotropy_clamp: if texture.pixelated { 1 } else { self.quality.anisotropy },
                ..smooth()
            })
        });
        sampler.clone()
    }
}

pub(crate) fn smooth() -> wgpu::SamplerDescriptor<'static> {
    wgpu::SamplerDescriptor {
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    }
}

/// Those that show. There is a `relief` only if the material is lit at each pixel.
fn maps(material: &Material, relief: Option<QualityRelief>, is_metallic: bool) -> Maps {
    let read = |map, purpose| material.map(map).map(|it| (it.clone(), purpose));
    let colour = match material.map(Map::Colour) {
        Some(it) if it.image.contains('+') => Use::Atlas,
        _ if material.alpha == Alpha::Opaque => Use::Colour,
        _ => Use::Cutout,
    };
    let normals = read(Map::Normal, Use::Normals)
        .or(read(Map::Height, Use::Slopes(material.relief.to_bits())));
    [
        read(Map::Colour, colour),
        read(Map::Glow, Use::Colour),
        normals.filter(|_| relief.is_some_and(|it| it != QualityRelief::None)),
        read(Map::Metal, Use::Numbers).filter(|_| is_metallic),
        read(Map::Occlusion, Use::Numbers).filter(|_| relief.is_some()),
        read(Map::Height, Use::Numbers)
            .filter(|_| material.parallax && relief == Some(QualityRelief::Parallax)),
    ]
}
