//! The shaders' layouts, and a pipeline for each variant of surface. All are built at load, never
//! in a frame.

use crate::{Gpu, Instance};
use rowcast_assets::{Alpha, Material, Topology, Vertex};
use std::collections::HashMap;
use wgpu::{
    BindGroupLayout, BindingType, RenderPipeline, ShaderModule, ShaderStages, TextureFormat,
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

/// Everything about a surface that needs a pipeline of its own. Variants sort in drawing order,
/// opaque first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variant {
    pub(crate) alpha: Alpha,
    pub(crate) topology: Topology,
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
    shader: ShaderModule,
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

fn shader(device: &wgpu::Device, source: &str) -> ShaderModule {
    let source =
        wgpu::ShaderSource::Wgsl([include_str!("shaders/frame.wgsl"), source].concat().into());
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
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let frame_layout = layout(&device, &[uniform]);
        let sky = Recipe {
            shader: &shader(&device, include_str!("shaders/sky.wgsl")),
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
            shader: shader(&device, include_str!("shaders/surface.wgsl")),
            surfaces: HashMap::new(),
            frame_layout,
            format,
            device,
        }
    }

    /// Binds a buffer that holds [`FrameUniforms`](crate::FrameUniforms).
    pub fn frame_group(&self, uniforms: &wgpu::Buffer) -> wgpu::BindGroup {
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.frame_layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }],
        })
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
        let recipe = Recipe {
            shader: &self.shader,
            groups: &[Some(&self.frame_layout), Some(&self.material_layout)],
            buffers: &[Some(VERTEX), Some(INSTANCE)],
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
