//! What a picture is drawn to: a window's frame, or a texture that can be read back.

use crate::Gpu;
use crate::gpu::refusal;
use glam::Vec4;
use rowcast_assets::Image;
use rowcast_tables::{Code, Problem};
use wgpu::{BufferUsages, LoadOp, Operations, StoreOp, TextureFormat, TextureUsages, TextureView};

#[derive(Clone)]
pub struct Target {
    pub colour: TextureView,
    pub size: [u32; 2],
}

/// Keeps what the view holds, or else clears it to a colour.
pub(crate) fn attachment(
    view: &TextureView,
    colour: Option<Vec4>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let load = colour.map_or(LoadOp::Load, |it| {
        let [r, g, b, a] = it.as_dvec4().into();
        LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = Operations { load, store: StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

impl Target {
    /// One that shaders can read.
    pub fn readable(gpu: &Gpu, size: [u32; 2], format: TextureFormat) -> Target {
        let size = size.map(|it| it.clamp(1, gpu.longest_side()));
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        Target { colour: gpu.texture(size, format, usage).create_view(&Default::default()), size }
    }

    pub fn clear(&self, gpu: &Gpu, colour: Vec4) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        drop(self.begin_flat(gpu, &mut encoder, "clearing", Some(colour)));
        gpu.queue.submit([encoder.finish()]);
    }

    /// Starts a pass with no depths, over what the target holds or else over a colour.
    pub fn begin_flat<'a>(
        &self,
        gpu: &Gpu,
        encoder: &'a mut wgpu::CommandEncoder,
        name: &'static str,
        colour: Option<Vec4>,
    ) -> wgpu::RenderPass<'a> {
        let color_attachments = &[Some(attachment(&self.colour, colour))];
        gpu.begin_pass(
            encoder,
            name,
            wgpu::RenderPassDescriptor { color_attachments, ..Default::default() },
        )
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
        let longest = gpu.longest_side();
        if size.iter().any(|side| !(1..=longest).contains(side)) {
            return Err(Problem::new(
                Code::Limit,
                format!("this device draws pictures of 1 to {longest} pixels a side"),
            ));
        }
        let colour =
            gpu.texture(size, format, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        let target = Target { colour: colour.create_view(&Default::default()), size };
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
