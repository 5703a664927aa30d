//! An array that shaders read. It lies in a texture, as GLES 3.0 has no storage buffers.

use crate::Gpu;
use crate::pipelines::{Pipelines, bind};
use rowcast_tables::{Code, Problem};
use wgpu::TextureUsages;

/// `shaders/data.wgsl` has the same number.
const WIDTH: usize = 2048;

pub type Texel = [f32; 4];

pub(crate) struct Data {
    pub view: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}

impl Data {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, texels: &[Texel]) -> Result<Data, Problem> {
        let (rows, most) = (texels.len().div_ceil(WIDTH), gpu.longest_side());
        if rows > most as usize {
            let message =
                "there are more joints, morphs, sprites or lights than this device can hold";
            return Err(Problem::new(Code::Limit, message));
        }
        let size = [WIDTH as u32, (rows.next_power_of_two() as u32).min(most)];
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let view = gpu
            .texture(size, wgpu::TextureFormat::Rgba32Float, usage)
            .create_view(&Default::default());
        let group = bind(gpu, &pipelines.layouts.data, [wgpu::BindingResource::TextureView(&view)]);
        let data = Data { view, group };
        data.upload(gpu, texels);
        Ok(data)
    }

    /// It grows to fit.
    pub fn write(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        texels: &[Texel],
    ) -> Result<(), Problem> {
        match texels.len() > WIDTH * self.view.texture().height() as usize {
            true => *self = Data::new(gpu, pipelines, texels)?,
            false => self.upload(gpu, texels),
        }
        Ok(())
    }

    /// Over the first of its texels.
    pub fn upload(&self, gpu: &Gpu, texels: &[Texel]) {
        let rows = texels.len() / WIDTH;
        let (whole, rest) = texels.split_at(rows * WIDTH);
        for (y, texels) in
            [(0, whole), (rows as u32, rest)].into_iter().filter(|it| !it.1.is_empty())
        {
            let [width, height] =
                [texels.len().min(WIDTH), texels.len().div_ceil(WIDTH)].map(|it| it as u32);
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..self.view.texture().as_image_copy()
                },
                bytemuck::cast_slice(texels),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(width * size_of::<Texel>() as u32),
                    ..Default::default()
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
    }
}
