//! What a picture is drawn to: a window's frame, or a texture that can be read back.

use crate::gpu::refusal;
use crate::{DEPTH_FORMAT, Gpu};
use glam::{Vec3, Vec4};
use rowcast_assets::Image;
use rowcast_tables::{Code, Problem};
use wgpu::{BufferUsages, LoadOp, Operations, StoreOp, TextureFormat, TextureUsages, TextureView};

#[derive(Clone)]
pub struct Target {
    pub colour: TextureView,
    pub depth: TextureView,
    pub size: [u32; 2],
}

impl Target {
    pub fn depth_for(gpu: &Gpu, size: [u32; 2]) -> TextureView {
        gpu.texture(size, 1, DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT)
            .create_view(&Default::default())
    }

    /// One that shaders can read.
    pub(crate) fn readable(gpu: &Gpu, size: [u32; 2], format: TextureFormat) -> Target {
        let size = size.map(|it| it.clamp(1, gpu.device.limits().max_texture_dimension_2d));
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let colour = gpu.texture(size, 1, format, usage).create_view(&Default::default());
        Target { colour, depth: Target::depth_for(gpu, size), size }
    }

    pub fn clear(&self, gpu: &Gpu, colour: Vec4) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        drop(self.begin_flat(&mut encoder, Some(colour)));
        gpu.queue.submit([encoder.finish()]);
    }

    /// Starts a pass with no depths, over what the target holds or else over a colour.
    pub(crate) fn begin_flat<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        colour: Option<Vec4>,
    ) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(self.attachment(colour))],
            ..Default::default()
        })
    }

    fn attachment(&self, colour: Option<Vec4>) -> wgpu::RenderPassColorAttachment<'_> {
        let load = colour.map_or(LoadOp::Load, |it| {
            let [r, g, b, a] = it.as_dvec4().into();
            LoadOp::Clear(wgpu::Color { r, g, b, a })
        });
        let ops = Operations { load, store: StoreOp::Store };
        wgpu::RenderPassColorAttachment {
            view: &self.colour,
            depth_slice: None,
            resolve_target: None,
            ops,
        }
    }

    /// Starts a pass on a target that is cleared to `colour`.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        colour: Vec3,
    ) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(self.attachment(Some(colour.extend(1.0))))],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}

pub struct Offscreen {
    gpu: Gpu,
    pub target: Target,
}

impl Offscreen {
    pub const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Offscreen, Problem> {
        Offscreen::in_format(gpu, size, Self::FORMAT)
    }

    /// The format must have a byte for each of four channels.
    pub fn in_format(
        gpu: &Gpu,
        size: [u32; 2],
        format: TextureFormat,
    ) -> Result<Offscreen, Problem> {
        let longest = gpu.device.limits().max_texture_dimension_2d;
        if size.iter().any(|side| !(1..=longest).contains(side)) {
            return Err(Problem::new(
                Code::Limit,
                format!("this device draws pictures of 1 to {longest} pixels a side"),
            ));
        }
        let colour = gpu.texture(
            size,
            1,
            format,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        );
        let target = Target {
            colour: colour.create_view(&Default::default()),
            depth: Target::depth_for(gpu, size),
            size,
        };
        gpu.check().map(|()| Offscreen { gpu: gpu.clone(), target })
    }

    /// Waits for what has been drawn, and fetches it.
    pub fn read(&self) -> Result<Image, Problem> {
        let ([width, height], texture) = (self.target.size, self.target.colour.texture());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.buffer(BufferUsages::MAP_READ, stride as usize * height as usize)?;
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.gpu.queue.submit([encoder.finish()]);
        // A failure to map shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.gpu.finish()?;
        let bytes = buffer.get_mapped_range(..).map_err(refusal)?;
        let rows =
            bytes.chunks_exact(stride as usize).map(|row| &row.as_chunks().0[..width as usize]);
        let is_swapped = texture.format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        let pixel = |&[a, g, b, alpha]: &[u8; 4]| {
            if is_swapped { [b, g, a, alpha] } else { [a, g, b, alpha] }
        };
        Ok(Image { width, height, pixels: rows.flatten().map(pixel).collect() })
    }
}
