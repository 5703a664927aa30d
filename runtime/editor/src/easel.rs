//! Draws the editor: the viewport's picture, which is kept from frame to frame, and the panels over it.

use egui::{ClippedPrimitive, Rect, TexturesDelta};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use rowcast_host::{Painter, Screen, Targets};
use rowcast_render::{Gpu, Target};
use rowcast_tables::Problem;
use wgpu::{RenderPass, RenderPipeline, TextureFormat};

/// egui's colours blend rightly only as sRGB codes, and GL cannot see a window as holding those. So
/// the whole editor is drawn to a sheet of this format first.
const CODES: TextureFormat = TextureFormat::Rgba8Unorm;

pub struct Easel {
    pub gpu: Gpu,
    panels: Renderer,
    picture: Layer,
    /// The pixel of its upper left.
    corner: [u32; 2],
    sheet: Layer,
}

/// A texture, and how it is copied to the next.
struct Layer {
    format: TextureFormat,
    pipeline: RenderPipeline,
    /// One, or none.
    targets: Vec<Option<Target>>,
    group: Option<wgpu::BindGroup>,
}

/// The picture, as a screen for a game.
pub struct Inset<'a>(&'a mut Painter, &'a [Option<Target>]);

impl Screen for Inset<'_> {
    fn begin_all(&mut self) -> Result<Option<Targets<'_>>, Problem> {
        Ok(Some((self.0, self.1)))
    }

    fn present(&mut self) -> Result<(), Problem> {
        Ok(())
    }
}

impl Layer {
    fn new(gpu: &Gpu, [format, next]: [TextureFormat; 2], shader: &str) -> Layer {
        let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("picture.wgsl"));
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(shader),
                compilation_options: Default::default(),
                targets: &[Some(next.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        Layer { format, pipeline, targets: Vec::new(), group: None }
    }

    fn target(&self) -> Option<&Target> {
        self.targets.first()?.as_ref()
    }

    /// Gives whether it is new, and so blank.
    fn fit(&mut self, gpu: &Gpu, size: Option<[u32; 2]>) -> bool {
        if self.target().map(|it| it.size) == size {
            return false;
        }
        self.targets = Vec::from_iter(size.map(|it| Some(Target::readable(gpu, it, self.format))));
        self.group = self.target().map(|it| {
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.pipeline.get_bind_group_layout(0),
                entries: &[wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(&it.colour),
                }],
            })
        });
        true
    }

    fn copy(&self, pass: &mut RenderPass<'_>, corner: [u32; 2]) {
        if let Some(target) = self.target() {
            let [[x, y], [width, height]] = [corner, target.size].map(|it| it.map(|it| it as f32));
            pass.set_viewport(x, y, width, height, 0.0, 1.0);
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, self.group.as_ref(), &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

impl Easel {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Easel {
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        Easel {
            gpu: gpu.clone(),
            panels: Renderer::new(&gpu.device, CODES, options),
            picture: Layer::new(gpu, [format, CODES], "encode"),
            corner: [0; 2],
            sheet: Layer::new(gpu, [CODES, format], "decode"),
        }
    }

    /// Puts the picture over these pixels of a window, or nowhere. Gives whether it must be drawn anew.
    pub fn place(&mut self, pixels: Option<Rect>, window: [u32; 2]) -> bool {
        let ends = pixels.map(|it| {
            [it.min, it.max]
                .map(|end| [0, 1].map(|axis| (end[axis].round() as u32).min(window[axis])))
        });
        let [corner, end] = ends.unwrap_or_default();
        self.corner = corner;
        self.picture.fit(
            &self.gpu,
            Some([0, 1].map(|it| end[it].saturating_sub(corner[it]))).filter(|it| !it.contains(&0)),
        )
    }

    pub fn inset<'a>(&'a self, painter: &'a mut Painter) -> Option<Inset<'a>> {
        self.picture.target().map(|_| Inset(painter, &self.picture.targets))
    }

    pub fn draw(
        &mut self,
        (meshes, textures): (&[ClippedPrimitive], &mut TexturesDelta),
        pixels_per_point: f32,
        target: &Target,
    ) -> Result<(), Problem> {
        let (Gpu { device, queue, .. }, screen) =
            (&self.gpu, ScreenDescriptor { size_in_pixels: target.size, pixels_per_point });
        for (id, changes) in textures.set.drain() {
            changes.iter().for_each(|it| self.panels.update_texture(device, queue, id, it));
        }
        let (mut encoder, black) =
            (device.create_command_encoder(&Default::default()), Some(glam::Vec4::W));
        let uploads = self.panels.update_buffers(device, queue, &mut encoder, meshes, &screen);
        self.sheet.fit(&self.gpu, Some(target.size));
        if let Some(sheet) = self.sheet.target() {
            let mut pass =
                sheet.begin_flat(&self.gpu, &mut encoder, "panels", black).forget_lifetime();
            self.picture.copy(&mut pass, self.corner);
            self.panels.render(&mut pass, meshes, &screen);
        }
        self.sheet.copy(&mut target.begin_flat(&self.gpu, &mut encoder, "editor", black), [0; 2]);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        textures.free.drain().for_each(|it| self.panels.free_texture(&it));
        self.gpu.check()
    }
}
