//! Words for the author, on a panel across the top of the picture. The letters are built in, so it
//! works whatever is wrong with the game.

use crate::{Gpu, Target};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use rowcast_assets::Image;
use rowcast_tables::Problem;
use wgpu::{TextureFormat, TextureUsages};

const WEIGHT: FontWeight = FontWeight::Regular;
const HEIGHT: RasterHeight = RasterHeight::Size16;
const LINE: usize = HEIGHT.val() + 2;
const MARGIN: usize = 10;
const PANEL: [u8; 4] = [56, 8, 12, 248];
/// For a line that starts at the margin, and for one that is indented under it.
const INKS: [[u8; 4]; 2] = [[255, 255, 255, 255], [255, 200, 190, 255]];

pub struct Notice {
    pub text: String,
    /// Of the targets that it is laid out for.
    pub size: [u32; 2],
    height: u32,
    pipeline: wgpu::RenderPipeline,
    image: wgpu::BindGroup,
}

impl Notice {
    pub fn new(gpu: &Gpu, format: TextureFormat, text: &str, size: [u32; 2]) -> Notice {
        let image = typeset(text, size);
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let texture =
            gpu.texture([image.width, image.height], 1, TextureFormat::Rgba8UnormSrgb, usage);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(image.width * 4),
            ..Default::default()
        };
        gpu.queue.write_texture(
            texture.as_image_copy(),
            image.pixels.as_flattened(),
            layout,
            texture.size(),
        );
        let pipeline = pipeline(gpu, format);
        let view = texture.create_view(&Default::default());
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&view),
            }],
        });
        Notice { text: text.into(), size, height: image.height, pipeline, image: group }
    }

    /// Draws over what the target holds.
    pub fn draw(&self, gpu: &Gpu, target: &Target) -> Result<(), Problem> {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.colour,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_viewport(0.0, 0.0, self.size[0] as f32, self.height as f32, 0.0, 1.0);
        pass.set_scissor_rect(0, 0, self.size[0], self.height);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.image, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        gpu.check()
    }
}

fn pipeline(gpu: &Gpu, format: TextureFormat) -> wgpu::RenderPipeline {
    let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("shaders/notice.wgsl"));
    let target =
        wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..format.into() };
    let compilation_options = wgpu::PipelineCompilationOptions::default;
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: compilation_options(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: compilation_options(),
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// The panel for a picture of this size. It leaves the lower half free for play, and its letters
/// grow by whole steps on a large screen.
fn typeset(text: &str, [width, height]: [u32; 2]) -> Image {
    let (scale, advance) = ((height as usize / 900).max(1), get_raster_width(WEIGHT, HEIGHT));
    let room = |pixels: u32, each: usize| {
        ((pixels as usize / scale).saturating_sub(2 * MARGIN) / each).max(1)
    };
    let lines = wrapped(text, room(width, advance), room(height / 2, LINE));
    let height = (((lines.len() * LINE + 2 * MARGIN) * scale) as u32).min(height);
    let mut image = Image { width, height, pixels: vec![PANEL; width as usize * height as usize] };
    for (at, pixel) in image.pixels.iter_mut().enumerate() {
        let mut paint = || {
            let x = (at % width as usize / scale).checked_sub(MARGIN)?;
            let y = (at / width as usize / scale).checked_sub(MARGIN)?;
            let line = lines.get(y / LINE)?;
            let glyph = [*line.get(x / advance)?, '?']
                .into_iter()
                .find_map(|it| get_raster(it, WEIGHT, HEIGHT))?;
            let cover = u32::from(glyph.pixel(x % advance, y % LINE)?);
            let ink = INKS[usize::from(line[0] == ' ')];
            *pixel = std::array::from_fn(|it| {
                ((u32::from(ink[it]) * cover + u32::from(PANEL[it]) * (255 - cover)) / 255) as u8
            });
            Some(())
        };
        paint();
    }
    image
}

/// At most `most` lines of `width` letters, broken at spaces where that can be done.
fn wrapped(text: &str, width: usize, most: usize) -> Vec<Vec<char>> {
    let mut lines = Vec::new();
    for line in text.lines().take(most + 1) {
        let mut rest: Vec<_> = line.chars().take(width * (most + 1)).collect();
        let indent = if line.starts_with(' ') && width > 8 { 4 } else { 0 };
        while rest.len() > width {
            let space = rest[..=width].iter().rposition(|&it| it == ' ').filter(|&at| at > indent);
            lines.push(rest[..space.unwrap_or(width)].to_vec());
            rest.splice(..space.map_or(width, |at| at + 1), vec![' '; indent]);
        }
        lines.push(rest);
    }
    if lines.len() > most {
        lines.truncate(most - 1);
        lines.push("... the terminal has the rest".chars().collect());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::wrapped;

    #[test]
    fn a_long_line_breaks_at_a_space_and_a_long_text_says_that_it_is_cut() {
        let lines = |most| {
            wrapped("one two three\n  a_very_long_name", 10, most)
                .into_iter()
                .map(String::from_iter)
                .collect::<Vec<_>>()
        };
        assert_eq!(lines(9), ["one two", "three", "  a_very_l", "    ong_na", "    me"]);
        assert_eq!(lines(2), ["one two", "... the terminal has the rest"]);
    }
}
