//! The shaders' layouts, and a pipeline for each variant of surface. All are built at load, never
//! in a frame.

use crate::sprites::Cloud;
use crate::{Gpu, Instance};
use rowcast_assets::rig::BoundVertex;
use rowcast_assets::{Alpha, Material, Topology, Vertex};
use std::collections::HashMap;
use wgpu::{
    BindGroupLayout, BindingResource, BindingType, RenderPipeline, ShaderModule, ShaderStages,
    TextureFormat,
};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

const VERTEX: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm16x4
    ],
};
const INSTANCE: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3
    ],
};
const BOUND_VERTEX: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<BoundVertex>() as u64,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm16x4, 8 => Uint16x4,
        9 => Float32x4, 10 => Uint32x3
    ],
    ..VERTEX
};
const POSED_INSTANCE: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    attributes: &wgpu::vertex_attr_array![4 => Uint32x2, 7 => Float32x3],
    ..INSTANCE
};
const CLOUD: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Cloud>() as u64,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x3, 3 => Float32x4, 4 => Uint32x4
    ],
    ..INSTANCE
};

const LIGHT: &str = include_str!("shaders/light.wgsl");
const SURFACE: &str = include_str!("shaders/surface.wgsl");
const DATA: &str = include_str!("shaders/data.wgsl");

/// Everything about a surface that needs a pipeline of its own. Variants sort in drawing order,
/// opaque first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variant {
    pub(crate) alpha: Alpha,
    pub(crate) topology: Topology,
    pub(crate) posed: bool,
    textured: bool,
    glow_textured: bool,
    double_sided: bool,
    mirrored: bool,
    lamplit: bool,
}

impl Variant {
    pub fn new(material: &Material, topology: Topology, mirrored: bool) -> Variant {
        Variant {
            alpha: material.alpha,
            topology,
            posed: false,
            textured: material.texture.is_some(),
            glow_textured: material.glow_texture.is_some(),
            double_sided: material.double_sided,
            mirrored,
            lamplit: false,
        }
    }

    pub(crate) fn lamplit(self, lamplit: bool) -> Variant {
        Variant { lamplit, ..self }
    }
}

pub struct Pipelines {
    device: wgpu::Device,
    format: TextureFormat,
    frame_layout: BindGroupLayout,
    pub(crate) material_layout: BindGroupLayout,
    pub(crate) sky: RenderPipeline,
    data_layout: BindGroupLayout,
    atlas_layout: BindGroupLayout,
    /// For rigid surfaces and for posed ones. Each is made when it is first needed.
    shaders: [Option<ShaderModule>; 2],
    sprites: Option<[RenderPipeline; 2]>,
    surfaces: HashMap<Variant, RenderPipeline>,
}

fn layout(device: &wgpu::Device, bindings: &[BindingType]) -> BindGroupLayout {
    let entry = |(binding, &ty)| {
        let visibility =
            if binding == 0 { ShaderStages::VERTEX_FRAGMENT } else { ShaderStages::FRAGMENT };
        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
    };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

pub(crate) fn bind<'a>(
    device: &wgpu::Device,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
    let entries: Vec<_> = entries.collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

fn shader(device: &wgpu::Device, sources: &[&str]) -> ShaderModule {
    let source = [include_str!("shaders/frame.wgsl"), &sources.concat()].concat();
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

/// What differs between pipelines.
struct Recipe<'a> {
    shader: &'a ShaderModule,
    groups: &'a [Option<&'a BindGroupLayout>],
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    constants: &'a [(&'a str, f64)],
    primitive: wgpu::PrimitiveState,
    blend: Option<wgpu::BlendState>,
    writes_depth: bool,
}

impl Recipe<'_> {
    fn build(self, device: &wgpu::Device, format: TextureFormat) -> RenderPipeline {
        let layout = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: self.groups,
            ..Default::default()
        };
        let options =
            || wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        let target = wgpu::ColorTargetState {
            format,
            blend: self.blend,
            write_mask: wgpu::ColorWrites::ALL,
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: self.shader,
                entry_point: None,
                compilation_options: options(),
                buffers: self.buffers,
            },
            primitive: self.primitive,
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(self.writes_depth),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: self.shader,
                entry_point: None,
                compilation_options: options(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

impl Pipelines {
    /// `format` is that of the targets that they will draw to.
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Pipelines {
        let device = gpu.device.clone();
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let [texture, data] = [true, false].map(|filterable| BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        });
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let frame_layout = layout(&device, &[uniform]);
        let sky = Recipe {
            shader: &shader(&device, &[include_str!("shaders/sky.wgsl")]),
            groups: &[Some(&frame_layout)],
            buffers: &[],
            constants: &[],
            primitive: Default::default(),
            blend: None,
            writes_depth: false,
        };
        Pipelines {
            sky: sky.build(&device, format),
            material_layout: layout(&device, &[uniform, texture, sampler, texture, sampler]),
            data_layout: layout(&device, &[data]),
            atlas_layout: layout(&device, &[texture, sampler]),
            shaders: [None, None],
            sprites: None,
            surfaces: HashMap::new(),
            frame_layout,
            format,
            device,
        }
    }

    /// Binds a buffer that holds [`FrameUniforms`](crate::FrameUniforms).
    pub fn frame_group(&self, uniforms: &wgpu::Buffer) -> wgpu::BindGroup {
        bind(&self.device, &self.frame_layout, [uniforms.as_entire_binding()])
    }

    pub(crate) fn data_group(&self, data: &wgpu::TextureView) -> wgpu::BindGroup {
        bind(&self.device, &self.data_layout, [BindingResource::TextureView(data)])
    }

    pub(crate) fn atlas_group(&self, atlas: &wgpu::TextureView) -> wgpu::BindGroup {
        let sampler = self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let resources = [BindingResource::TextureView(atlas), BindingResource::Sampler(&sampler)];
        bind(&self.device, &self.atlas_layout, resources)
    }

    /// For those that blend, and for those that are cut out.
    pub(crate) fn sprites(&mut self) -> [RenderPipeline; 2] {
        let build = || {
            let shader = shader(&self.device, &[LIGHT, DATA, include_str!("shaders/sprite.wgsl")]);
            [false, true].map(|is_cutout| {
                let recipe = Recipe {
                    shader: &shader,
                    groups: &[&self.frame_layout, &self.atlas_layout, &self.data_layout].map(Some),
                    buffers: &[Some(CLOUD)],
                    constants: &[("CUTOUT", is_cutout.into())],
                    primitive: Default::default(),
                    blend: (!is_cutout).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    writes_depth: is_cutout,
                };
                recipe.build(&self.device, self.format)
            })
        };
        self.sprites.get_or_insert_with(build).clone()
    }

    pub fn surface(&mut self, variant: Variant) -> RenderPipeline {
        let is_blended = variant.alpha == Alpha::Blend;
        let switches = [
            ("TEXTURED", variant.textured),
            ("GLOW_TEXTURED", variant.glow_textured),
            ("MASKED", variant.alpha == Alpha::Mask),
            ("BLENDED", is_blended),
            ("LAMPLIT", variant.lamplit),
        ];
        let (stage, buffers, group_count) = match variant.posed {
            false => (["", include_str!("shaders/rigid.wgsl")], [VERTEX, INSTANCE], 2),
            true => ([DATA, include_str!("shaders/posed.wgsl")], [BOUND_VERTEX, POSED_INSTANCE], 4),
        };
        let build = || shader(&self.device, &[LIGHT, SURFACE, &stage.concat()]);
        let groups =
            [&self.frame_layout, &self.material_layout, &self.data_layout, &self.data_layout];
        let recipe = Recipe {
            shader: self.shaders[usize::from(variant.posed)].get_or_insert_with(build),
            groups: &groups.map(Some)[..group_count],
            buffers: &buffers.map(Some),
            constants: &switches.map(|(name, on)| (name, f64::from(on))),
            primitive: wgpu::PrimitiveState {
                topology: match variant.topology {
                    Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
                    Topology::Lines => wgpu::PrimitiveTopology::LineList,
                    Topology::Points => wgpu::PrimitiveTopology::PointList,
                },
                front_face: if variant.mirrored {
                    wgpu::FrontFace::Cw
                } else {
                    wgpu::FrontFace::Ccw
                },
                cull_mode: (!variant.double_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            blend: is_blended.then_some(wgpu::BlendState::ALPHA_BLENDING),
            writes_depth: !is_blended,
        };
        self.surfaces
            .entry(variant)
            .or_insert_with(|| recipe.build(&self.device, self.format))
            .clone()
    }
}
