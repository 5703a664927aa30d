//! Draws the interface's quads over a finished picture.

use crate::materials::smooth;
use crate::textures::upload;
use crate::{Gpu, Target};
use glam::{Vec2, Vec4};
use rowcast_assets::Image;
use rowcast_tables::rows::{ImageFilter, Inset};
use rowcast_tables::{Code, Id, Information, Problem};
use rowcast_ui::{Atlas, Picture, Quad, Rect, Source};
use std::collections::HashMap;
use std::hash::BuildHasher;
use wgpu::{BindGroup, BindingResource, FilterMode, TextureFormat, TextureUsages, TextureView};

/// Images that a picture has not used are let go once there are more than this.
const MOST_KEPT: usize = 128;
/// In pixels.
const LONGEST_INSET: u32 = 2048;

/// The fields of `Quad` in `shaders/overlay.wgsl`.
type Instance = [f32; 25];

pub struct Overlay {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    instances: Vec<Instance>,
    buffer: wgpu::Buffer,
    atlas: (wgpu::Texture, BindGroup),
    /// The atlas's edition, and how many of its patches are on the device.
    uploaded: (u64, usize),
    /// By hash and filter, each with the last picture that used it.
    images: HashMap<(Box<str>, bool), (BindGroup, u64)>,
    pictures: u64,
    format: TextureFormat,
    insets: HashMap<Id<Inset>, (Target, BindGroup)>,
}

impl Overlay {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Result<Overlay, Problem> {
        Overlay::with(gpu, format, pipeline(gpu, format))
    }

    /// One that keeps letters of its own, and needs no pipeline of its own.
    pub fn another(&self) -> Result<Overlay, Problem> {
        Overlay::with(&self.gpu, self.format, self.pipeline.clone())
    }

    fn with(
        gpu: &Gpu,
        format: TextureFormat,
        pipeline: wgpu::RenderPipeline,
    ) -> Result<Overlay, Problem> {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let atlas = gpu.texture([Atlas::SIDE; 2], TextureFormat::Rgba8UnormSrgb, usage);
        let view = atlas.create_view(&Default::default());
        Ok(Overlay {
            atlas: (atlas, group(gpu, &pipeline, &view, FilterMode::Linear)),
            buffer: gpu.buffer(wgpu::BufferUsages::VERTEX, 0)?,
            gpu: gpu.clone(),
            instances: Vec::new(),
            uploaded: (u64::MAX, 0),
            images: HashMap::new(),
            pictures: 0,
            format,
            insets: HashMap::new(),
            pipeline,
        })
    }

    /// Has `draw` fill each inset that the picture shows, at the size at which it first does.
    pub fn fill_insets(
        &mut self,
        picture: Picture<'_>,
        mut draw: impl FnMut(Id<Inset>, &Target) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let first = |inset| picture.quads.iter().position(|it| it.source == Source::Inset(inset));
        self.insets.retain(|&inset, _| first(inset).is_some());
        for (at, quad) in picture.quads.iter().enumerate() {
            let Source::Inset(inset) = quad.source else { continue };
            let size = quad.rect.size().to_array().map(|it| (it as u32).clamp(1, LONGEST_INSET));
            if first(inset) == Some(at) {
                if self.insets.get(&inset).is_none_or(|it| it.0.size != size) {
                    let target = Target::readable(&self.gpu, size, self.format);
                    let group =
                        group(&self.gpu, &self.pipeline, &target.colour, FilterMode::Linear);
                    self.insets.insert(inset, (target, group));
                }
                draw(inset, &self.insets[&inset].0)?;
            }
        }
        Ok(())
    }

    /// The picture is stretched over the target. One with no images needs no rows.
    pub fn draw(
        &mut self,
        picture: Picture<'_>,
        info: Option<&Information>,
        target: &Target,
    ) -> Result<(), Problem> {
        if picture.quads.is_empty() {
            return Ok(());
        }
        self.pictures += 1;
        self.upload_patches(picture.atlas);
        self.upload_quads(picture.quads, picture.size, info)?;
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = target.begin_flat(&self.gpu, &mut encoder, "interface", None);
        pass.set_pipeline(&self.pipeline);
        let image_of = |quad: &Quad| {
            Some(quad.source).filter(|it| {
                matches!(it, Source::Image(_) | Source::Thumbnail(_) | Source::Inset(_))
            })
        };
        let mut first = 0;
        for batch in picture.quads.chunk_by(|a, b| image_of(a) == image_of(b)) {
            let group = match image_of(&batch[0]).zip(info) {
                Some((Source::Inset(inset), _)) => {
                    self.insets.get(&inset).map_or(&self.atlas.1, |it| &it.1)
                }
                Some((image, info)) => self.image(info, image)?,
                None => &self.atlas.1,
            };
            pass.set_bind_group(0, group, &[]);
            // GLES cannot start a draw at a later instance.
            pass.set_vertex_buffer(0, self.buffer.slice((first * size_of::<Instance>()) as u64..));
            pass.draw(0..4, 0..batch.len() as u32);
            first += batch.len();
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        if self.images.len() > MOST_KEPT {
            self.images.retain(|_, it| it.1 == self.pictures);
        }
        self.gpu.check()
    }

    fn upload_patches(&mut self, atlas: &Atlas) {
        let known = if self.uploaded.0 == atlas.edition { self.uploaded.1 } else { 0 };
        for patch in &atlas.patches[known..] {
            let ([x, y], [width, height]) = (patch.origin, patch.size);
            let origin = wgpu::Origin3d { x, y, z: 0 };
            self.gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.atlas.0.as_image_copy() },
                patch.pixels.as_flattened(),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(width * 4),
                    ..Default::default()
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
        self.uploaded = (atlas.edition, atlas.patches.len());
    }

    fn upload_quads(
        &mut self,
        quads: &[Quad],
        size: Vec2,
        info: Option<&Information>,
    ) -> Result<(), Problem> {
        let corners = |rect: Rect| Vec4::from((rect.min, rect.max));
        self.instances.clear();
        self.instances.extend(quads.iter().map(|quad| {
            let shown = corners(quad.rect.within(quad.clip)) / Vec4::from((size, size));
            let kind = match quad.source {
                Source::Plain => 0.0,
                Source::Letter => 1.0,
                Source::Emblem | Source::Image(_) | Source::Thumbnail(_) | Source::Inset(_) => 2.0,
            };
            let part = match (quad.source, info) {
                (Source::Inset(inset), Some(info)) if info.content().insets[inset].mirrored => {
                    glam::Vec4Swizzles::zyxw(corners(quad.part))
                }
                _ => corners(quad.part),
            };
            let wide = [corners(quad.rect), shown, part, quad.colour, quad.border_colour];
            let mut instance = [0.0; 25];
            instance[..20].copy_from_slice(bytemuck::cast_slice(&wide));
            instance[20..].copy_from_slice(&[quad.rounding, quad.border, kind, size.x, size.y]);
            instance
        }));
        let bytes: &[u8] = bytemuck::cast_slice(&self.instances);
        if bytes.len() as u64 > self.buffer.size() {
            self.buffer = self.gpu.buffer(wgpu::BufferUsages::VERTEX, 2 * bytes.len())?;
        }
        self.gpu.queue.write_buffer(&self.buffer, 0, bytes);
        Ok(())
    }

    fn image(&mut self, info: &Information, source: Source) -> Result<&BindGroup, Problem> {
        let (content, lacks) =
            (info.content(), || Problem::new(Code::DamagedPack, "an image is gone"));
        let bytes = source.bytes(info).ok_or_else(lacks)?;
        let key = match source {
            Source::Image(id) => {
                let row = &content.images[id];
                let blob = content.files[content.files.find(&row.file).ok_or_else(lacks)?].blob;
                (content.blobs.key(blob).into(), row.filter != ImageFilter::Smooth)
            }
            _ => (self.images.hasher().hash_one(bytes).to_string().into(), false),
        };
        if !self.images.contains_key(&key) {
            let view = upload(&self.gpu, Image::decode(bytes)?, usize::MAX);
            let filter = if key.1 { FilterMode::Nearest } else { FilterMode::Linear };
            self.images.insert(key.clone(), (group(&self.gpu, &self.pipeline, &view, filter), 0));
        }
        let kept = self.images.get_mut(&key).ok_or_else(lacks)?;
        kept.1 = self.pictures;
        Ok(&kept.0)
    }
}

fn group(
    gpu: &Gpu,
    pipeline: &wgpu::RenderPipeline,
    view: &TextureView,
    mag_filter: FilterMode,
) -> BindGroup {
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, ..smooth() });
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: BindingResource::TextureView(view) },
            wgpu::BindGroupEntry { binding: 1, resource: BindingResource::Sampler(&sampler) },
        ],
    })
}

fn pipeline(gpu: &Gpu, format: TextureFormat) -> wgpu::RenderPipeline {
    let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("shaders/overlay.wgsl"));
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let attributes = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Float32x3, 6 => Float32x2,
    ];
    let instances = wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    };
    let target = wgpu::ColorTargetState { blend, ..format.into() };
    gpu.flat_pipeline(module, instances, wgpu::PrimitiveTopology::TriangleStrip, target)
}
