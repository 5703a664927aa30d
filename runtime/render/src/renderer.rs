//! Draws one view of a scene: solid surfaces, the sky behind them, then what is see-through.

use crate::lamps::Lamps;
use crate::materials::Textures;
use crate::scene::{Batch, Instance, Scene, Stamp};
use crate::visibility::{Draw, Visibility};
use crate::{FrameUniforms, Gpu, Pipelines, Target, View};
use glam::Affine3A;
use rowcast_tables::Problem;
use wgpu::{BufferUsages, RenderPass};

/// The depths from this to 1 are those of a sliver behind the near plane, which held things take.
const HELD_DEPTH: f32 = 0.9;

/// The work of one picture. A sky of more than one colour counts as a draw call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawStats {
    pub draw_calls: usize,
    pub instances: usize,
    pub triangles: usize,
    /// Distinct images on the device.
    pub images: usize,
}

pub struct Renderer {
    gpu: Gpu,
    pub(crate) pipelines: Pipelines,
    /// The images of the scene that was built last.
    pub(crate) textures: Textures,
    frame: wgpu::Buffer,
    frame_group: wgpu::BindGroup,
    instances: wgpu::Buffer,
    visibility: Visibility,
}

impl Renderer {
    /// A renderer for targets of this format.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Renderer, Problem> {
        let pipelines = Pipelines::new(gpu, format);
        let frame = gpu.buffer(BufferUsages::UNIFORM, size_of::<FrameUniforms>())?;
        let frame_group = pipelines.frame_group(&frame);
        let instances = gpu.buffer(BufferUsages::VERTEX, 1024 * size_of::<Instance>())?;
        gpu.check()?;
        Ok(Renderer {
            gpu: gpu.clone(),
            pipelines,
            textures: Textures::new(),
            frame,
            frame_group,
            instances,
            visibility: Visibility::default(),
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Submits the picture of the scene, with `moving` things placed in it, and does not wait for
    /// it. What is `held` is drawn in front of all else, so that it never pokes into a wall.
    pub fn draw(
        &mut self,
        scene: &Scene,
        moving: impl Iterator<Item = (Stamp, Affine3A)>,
        held: Option<(Stamp, Affine3A)>,
        view: &View,
        target: &Target,
    ) -> Result<DrawStats, Problem> {
        self.visibility.gather(scene, view, moving);
        held.into_iter().for_each(|held| self.visibility.hold(scene, held));
        let instances: &[u8] = bytemuck::cast_slice(&self.visibility.instances);
        if instances.len() as u64 > self.instances.size() {
            self.instances = self.gpu.buffer(BufferUsages::VERTEX, instances.len() * 3 / 2)?;
        }
        self.gpu.queue.write_buffer(&self.instances, 0, instances);
        let mut uniforms = FrameUniforms::new(view, scene.sky);
        uniforms.lamps = Lamps::nearest(&scene.lamps, view.eye);
        self.gpu.queue.write_buffer(&self.frame, 0, bytemuck::bytes_of(&uniforms));

        let mut stats = DrawStats { images: scene.image_count, ..DrawStats::default() };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = target.begin(&mut encoder, scene.sky.plain().unwrap_or_default());
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass.set_vertex_buffer(0, scene.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice(..));
        pass.set_index_buffer(scene.indices.slice(..), wgpu::IndexFormat::Uint32);
        let (level, held) = self.visibility.draws.split_at(self.visibility.first_held);
        let (solid, blended) = level.split_at(self.visibility.first_blended);
        record(&mut pass, scene, solid, &mut stats);
        if scene.sky.plain().is_none() {
            pass.set_pipeline(&self.pipelines.sky);
            pass.draw(0..3, 0..1);
            stats.draw_calls += 1;
        }
        record(&mut pass, scene, blended, &mut stats);
        if !held.is_empty() {
            let [width, height] = target.size.map(|it| it as f32);
            pass.set_viewport(0.0, 0.0, width, height, HELD_DEPTH, 1.0);
            record(&mut pass, scene, held, &mut stats);
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check().map(|()| stats)
    }
}

fn record(pass: &mut RenderPass<'_>, scene: &Scene, draws: &[Draw], stats: &mut DrawStats) {
    let mut last: Option<&Batch> = None;
    for draw in draws {
        let batch = &scene.batches[draw.batch as usize];
        if last.is_none_or(|last| last.variant != batch.variant) {
            pass.set_pipeline(&batch.pipeline);
        }
        if last.is_none_or(|last| last.material != batch.material) {
            pass.set_bind_group(1, &scene.materials[batch.material], &[]);
        }
        pass.draw_indexed(batch.indices.clone(), 0, draw.instances.clone());
        last = Some(batch);
        stats.draw_calls += 1;
        stats.instances += draw.instances.len();
        if batch.variant.topology == rowcast_assets::Topology::Triangles {
            stats.triangles += draw.instances.len() * batch.indices.len() / 3;
        }
    }
}
