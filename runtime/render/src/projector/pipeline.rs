//! The pipeline of a channel's last pass, and the groups that it binds.

use crate::Gpu;
use crate::pipelines::bind;
use rowcast_assets::Image;
use rowcast_rig::Vertex;
use wgpu::{BindGroup, BindingResource, TextureFormat, TextureView};

pub struct Pipeline {
    gpu: Gpu,
    pub pipeline: wgpu::RenderPipeline,
    pub format: TextureFormat,
    sampler: wgpu::Sampler,
}

impl Pipeline {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Pipeline {
        let module =
            &gpu.device.create_shader_module(wgpu::include_wgsl!("../shaders/channel.wgsl"));
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x2, 1 => Float32x2, 2 => Float32x3, 3 => Float32x2
            ],
        };
        let pipeline = gpu.flat_pipeline(module, vertices, Default::default(), format.into());
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Pipeline { gpu: gpu.clone(), pipeline, format, sampler }
    }

    fn group<'a>(
        &self,
        number: u32,
        resources: impl IntoIterator<Item = BindingResource<'a>>,
    ) -> BindGroup {
        bind(&self.gpu, &self.pipeline.get_bind_group_layout(number), resources)
    }

    pub fn facet_group(&self, uniforms: &wgpu::Buffer, picture: &TextureView) -> BindGroup {
        let sampler = BindingResource::Sampler(&self.sampler);
        self.group(
            0,
            [uniforms.as_entire_binding(), BindingResource::TextureView(picture), sampler],
        )
    }

    pub fn hud_group(&self, picture: &TextureView) -> BindGroup {
        self.group(1, [BindingResource::TextureView(picture)])
    }

    /// The blend mask and the black one.
    pub fn mask_group(&self, masks: [Option<&Image>; 2]) -> BindGroup {
        let none = Image { width: 1, height: 1, pixels: vec![[0; 4]] };
        let views = masks.map(|it| self.upload(it.unwrap_or(&none)));
        self.group(2, views.iter().map(BindingResource::TextureView))
    }

    /// Its bytes stay as they are, and are not taken for sRGB.
    fn upload(&self, image: &Image) -> TextureView {
        if image.width.max(image.height) > self.gpu.longest_side()
            && let Some(smaller) = image.halved()
        {
            return self.upload(&smaller);
        }
        crate::textures::upload_numbers(&self.gpu, image, None)
    }
}
