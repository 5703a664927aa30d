//! The shaders' layouts, and a pipeline for each recipe that a scene asks for as it is built.

use crate::sprites::Cloud;
use crate::switches::Switches;
use crate::uniforms::FrameUniforms;
use crate::{Gpu, Instance};
use rowcast_assets::rig::BoundVertex;
use rowcast_assets::{Topology, Vertex};
use std::collections::HashMap;
use std::mem::offset_of;
use wgpu::{BindGroupLayout, BindingResource, BindingType, RenderPipeline, TextureFormat};
use wgpu::{TextureSampleType, TextureViewDimension, VertexAttribute, VertexFormat};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// Of `Output` in `shaders/surface.wgsl`, on the deferred path.
pub(crate) const GEOMETRY_FORMATS: [TextureFormat; 4] = {
    use TextureFormat::{Rgba8UnormSrgb, Rgba16Float};
    [Rgba8UnormSrgb, Rgba16Float, Rgba8UnormSrgb, Rgba16Float]
};

macro_rules! sources {
    ($($name:literal)*) => { &[$(include_str!(concat!("shaders/", $name, ".wgsl"))),*] };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Program {
    Surface,
    Sprite,
    Sky,
    Deferred,
    Finishing,
}

/// All that a pipeline is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Recipe {
    pub program: Program,
    pub switches: Switches,
    pub topology: Topology,
    pub has_backs: bool,
    pub is_mirrored: bool,
    pub samples: u32,
}

impl Recipe {
    pub fn new(program: Program, switches: Switches, samples: u32) -> Recipe {
        Recipe {
            program,
            switches,
            topology: Topology::Triangles,
            has_backs: true,
            is_mirrored: false,
            samples,
        }
    }

    /// What draws the same mesh into a shadow map, if it casts one.
    pub fn caster(self) -> Option<Recipe> {
        let holes = Switches::MASKED | Switches::COLOUR_MAP;
        let kept =
            Switches::POSED | Switches::MORPHED | holes.when(self.switches.has(Switches::MASKED));
        let casts = !self
            .switches
            .has(Switches::BLENDED | Switches::ADDITIVE | Switches::IMPOSTOR | Switches::FADING);
        (casts && self.topology == Topology::Triangles)
            .then(|| Recipe::new(Program::Surface, self.switches.only(kept) | Switches::CASTER, 1))
    }

    fn source(self) -> String {
        let light: &[&str] = sources!("frame" "air" "data" "shadows" "light" "baked");
        let surface: &[&str] = sources!("vertices" "maps" "surface");
        let own: [&[&str]; 3] = match self.program {
            Program::Surface if self.switches.has(Switches::POSED) => {
                [light, surface, sources!("posed")]
            }
            Program::Surface if self.switches.has(Switches::IMPOSTOR) => {
                [light, surface, sources!("impostor" "rigid")]
            }
            Program::Surface => [light, surface, sources!("rigid")],
            Program::Sprite => [light, sources!("sprite"), &[]],
            Program::Deferred => [light, sources!("deferred"), &[]],
            Program::Sky => [sources!("frame" "air" "sky"), &[], &[]],
            Program::Finishing => [sources!("frame" "finishing"), &[], &[]],
        };
        self.switches.choose(&own.concat())
    }

    /// Those of its vertices and of its instances, each with their stride.
    fn attributes(self) -> Vec<(usize, wgpu::VertexStepMode, Vec<VertexAttribute>)> {
        use wgpu::VertexStepMode::{Instance as PerInstance, Vertex as PerVertex};
        let at = |shader_location, format, offset: usize| VertexAttribute {
            format,
            offset: offset as u64,
            shader_location,
        };
        let mut own = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm16x4].to_vec();
        let optional = [
            (Switches::TANGENTS, at(12, VertexFormat::Snorm8x4, offset_of!(Vertex, tangent))),
            (Switches::LIGHTMAP, at(13, VertexFormat::Unorm16x2, offset_of!(Vertex, lightmap))),
            (Switches::SECOND_UV, at(14, VertexFormat::Float32x2, offset_of!(Vertex, second_uv))),
        ];
        own.extend(optional.into_iter().filter(|it| self.switches.has(it.0)).map(|it| it.1));
        let rigid = wgpu::vertex_attr_array![4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x4];
        match self.program {
            Program::Surface if self.switches.has(Switches::POSED) => {
                own.extend([
                    at(8, VertexFormat::Uint16x4, offset_of!(BoundVertex, bones)),
                    at(9, VertexFormat::Float32x4, offset_of!(BoundVertex, shares)),
                    at(10, VertexFormat::Uint32x3, offset_of!(BoundVertex, morphs)),
                ]);
                let posed = vec![at(4, VertexFormat::Uint32x2, 0), rigid[3]];
                vec![
                    (size_of::<BoundVertex>(), PerVertex, own),
                    (size_of::<Instance>(), PerInstance, posed),
                ]
            }
            Program::Surface => {
                vec![
                    (size_of::<Vertex>(), PerVertex, own),
                    (size_of::<Instance>(), PerInstance, rigid.into()),
                ]
            }
            Program::Sprite => {
                let cloud = wgpu::vertex_attr_array![
                    0 => Float32x4, 1 => Float32x4, 2 => Float32x3, 3 => Float32x4, 4 => Uint32x4
                ];
                vec![(size_of::<Cloud>(), PerInstance, cloud.into())]
            }
            _ => Vec::new(),
        }
    }

    fn primitive(self) -> wgpu::PrimitiveState {
        wgpu::PrimitiveState {
            topology: match self.topology {
                Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
                Topology::Lines => wgpu::PrimitiveTopology::LineList,
                Topology::Points => wgpu::PrimitiveTopology::PointList,
            },
            front_face: if self.is_mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull_mode: (!self.has_backs).then_some(wgpu::Face::Back),
            ..Default::default()
        }
    }
}

/// `shaders/` says what each binding is.
pub(crate) struct Layouts {
    pub frame: BindGroupLayout,
    pub material: BindGroupLayout,
    pub data: BindGroupLayout,
    pub picture: BindGroupLayout,
    pub atlas: BindGroupLayout,
    pub geometry: BindGroupLayout,
}

impl Layouts {
    fn new(device: &wgpu::Device) -> Layouts {
        let uniform = |has_dynamic_offset, min_binding_size| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size,
        };
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let [flat, array, volume, cube] = {
            use TextureViewDimension::{Cube, D2, D2Array, D3};
            [D2, D2Array, D3, Cube]
                .map(|it| texture(TextureSampleType::Float { filterable: true }, it))
        };
        let data =
            texture(TextureSampleType::Float { filterable: false }, TextureViewDimension::D2);
        let depth = texture(TextureSampleType::Depth, TextureViewDimension::D2);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let comparer = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let frame = uniform(true, wgpu::BufferSize::new(size_of::<FrameUniforms>() as u64));
        let layout = |bindings: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries = &Vec::from_iter((0..).zip(bindings).map(entry));
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        Layouts {
            frame: layout(&[frame, sampler, data, depth, flat, flat, volume, cube, comparer]),
            material: layout(
                &[&[uniform(false, None)], &*[flat, sampler].repeat(6), &[array]].concat(),
            ),
            data: layout(&[data]),
            picture: layout(&[flat]),
            atlas: layout(&[flat, sampler]),
            geometry: layout(&[data; 5]),
        }
    }
}

pub(crate) fn bind<'a>(
    gpu: &Gpu,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
    let entries: Vec<_> = entries.collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

pub(crate) struct Pipelines {
    gpu: Gpu,
    /// That of the pictures that they draw.
    pub format: TextureFormat,
    pub layouts: Layouts,
    built: HashMap<Recipe, RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Pipelines {
        Pipelines {
            gpu: gpu.clone(),
            format,
            layouts: Layouts::new(&gpu.device),
            built: HashMap::new(),
        }
    }

    pub fn get(&mut self, recipe: Recipe) -> RenderPipeline {
        let pipeline = self.built.remove(&recipe).unwrap_or_else(|| self.build(recipe));
        self.built.entry(recipe).or_insert(pipeline).clone()
    }

    fn build(&self, recipe: Recipe) -> RenderPipeline {
        let (device, has) = (&self.gpu.device, |it| recipe.switches.has(it));
        let Layouts { frame, material, data, picture, atlas, geometry } = &self.layouts;
        let groups: &[_] = match recipe.program {
            Program::Surface if has(Switches::POSED) => &[frame, material, data, data],
            Program::Surface => &[frame, material],
            Program::Sprite => &[frame, atlas, data],
            Program::Sky => &[frame],
            Program::Deferred => &[frame, geometry],
            Program::Finishing => &[frame, picture],
        };
        let groups = Vec::from_iter(groups.iter().copied().map(Some));
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() };
        let source = wgpu::ShaderSource::Wgsl(recipe.source().into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let attributes = recipe.attributes();
        let buffers = Vec::from_iter(attributes.iter().map(|(stride, step_mode, attributes)| {
            Some(wgpu::VertexBufferLayout {
                array_stride: *stride as u64,
                step_mode: *step_mode,
                attributes,
            })
        }));
        let blends = has(Switches::BLENDED | Switches::ADDITIVE);
        let blend = blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets: &[_] = match recipe.program {
            Program::Surface if has(Switches::CASTER) => &[],
            Program::Surface if has(Switches::DEFERRED) => {
                &GEOMETRY_FORMATS.map(|it| Some(it.into()))
            }
            _ => &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })],
        };
        let depths = wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(!blends && recipe.program != Program::Sky),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            // Keeps a face that the light grazes from shading itself, whatever its normals say.
            bias: wgpu::DepthBiasState {
                slope_scale: if has(Switches::CASTER) { -1.5 } else { 0.0 },
                ..Default::default()
            },
        };
        self.gpu.pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            primitive: recipe.primitive(),
            depth_stencil: (!matches!(recipe.program, Program::Deferred | Program::Finishing))
                .then_some(depths),
            multisample: wgpu::MultisampleState { count: recipe.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
