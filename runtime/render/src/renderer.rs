//! Draws one view of a scene: solid surfaces, the sky behind them, then what is see-through.

use crate::data::Data;
use crate::lamps::Lamps;
use crate::materials::Textures;
use crate::scene::{Batch, Instance, Scene};
use crate::sprites::KeptAtlas;
use crate::visibility::{Draw, Subject, Visibility};
use crate::{FrameUniforms, Gpu, Pipelines, Staging, Target, View};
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

impl std::ops::AddAssign for DrawStats {
    fn add_assign(&mut self, other: DrawStats) {
        self.draw_calls += other.draw_calls;
        self.instances += other.instances;
        self.triangles += other.triangles;
        self.images = self.images.max(other.images);
    }
}

pub struct Renderer {
    gpu: Gpu,
    pub(crate) pipelines: Pipelines,
    /// The images of the scene that was built last.
    pub(crate) textures: Textures,
    pub(crate) atlas: KeptAtlas,
    frame: wgpu::Buffer,
    frame_group: wgpu::BindGroup,
    instances: wgpu::Buffer,
    clouds: wgpu::Buffer,
    poses: Data,
    visibility: Visibility,
}

impl Renderer {
    /// A renderer for targets of this format.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Renderer, Problem> {
        let pipelines = Pipelines::new(gpu, format);
        let frame = gpu.buffer(BufferUsages::UNIFORM, size_of::<FrameUniforms>())?;
        let frame_group = pipelines.frame_group(&frame);
        let instances = gpu.buffer(BufferUsages::VERTEX, 1024 * size_of::<Instance>())?;
        let (clouds, poses) =
            (gpu.buffer(BufferUsages::VERTEX, 0)?, Data::new(gpu, &pipelines, &[])?);
        gpu.check()?;
        Ok(Renderer {
            gpu: gpu.clone(),
            pipelines,
            textures: Textures::new(),
            atlas: None,
            frame,
            frame_group,
            instances,
            clouds,
            poses,
            visibility: Visibility::default(),
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Submits the picture of the scene, with what `stage` places in it, and does not wait for it.
    pub fn draw(
        &mut self,
        scene: &Scene,
        view: &View,
        target: &Target,
        stage: impl FnOnce(&mut Staging<'_>),
    ) -> Result<DrawStats, Problem> {
        self.visibility.gather(scene, view, stage);
        refill(&self.gpu, &mut self.instances, &self.visibility.instances)?;
        refill(&self.gpu, &mut self.clouds, &self.visibility.clouds)?;
        self.poses.write(&self.gpu, &self.pipelines, &self.visibility.staged.poses)?;
        let mut uniforms = FrameUniforms::new(view, scene.sky);
        uniforms.lamps = Lamps::nearest(&scene.lamps, view.eye);
        self.gpu.queue.write_buffer(&self.frame, 0, bytemuck::bytes_of(&uniforms));

        let mut stats = DrawStats { images: scene.image_count, ..DrawStats::default() };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = target.begin(&mut encoder, scene.sky.plain().unwrap_or_default());
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass.set_vertex_buffer(1, self.instances.slice(..));
        pass.set_index_buffer(scene.indices.slice(..), wgpu::IndexFormat::Uint32);
        let (level, held) = self.visibility.draws.split_at(self.visibility.first_held);
        let (solid, blended) = level.split_at(self.visibility.first_blended);
        self.record(&mut pass, scene, solid, &mut stats);
        if scene.sky.plain().is_none() {
            pass.set_pipeline(&self.pipelines.sky);
            pass.draw(0..3, 0..1);
            stats.draw_calls += 1;
        }
        self.record(&mut pass, scene, blended, &mut stats);
        if !held.is_empty() {
            let [width, height] = target.size.map(|it| it as f32);
            pass.set_viewport(0.0, 0.0, width, height, HELD_DEPTH, 1.0);
            self.record(&mut pass, scene, held, &mut stats);
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check().map(|()| stats)
    }

    fn record(
        &self,
        pass: &mut RenderPass<'_>,
        scene: &Scene,
        draws: &[Draw],
        stats: &mut DrawStats,
    ) {
        let mut last: Option<&Batch> = None;
        for Draw { subject, instances } in draws {
            stats.draw_calls += 1;
            stats.instances += instances.len();
            match (*subject, &scene.sprites) {
                (Subject::Batch(batch), _) => {
                    let batch = &scene.batches[batch as usize];
                    self.switch(pass, scene, last.replace(batch), batch);
                    pass.draw_indexed(batch.indices.clone(), 0, instances.clone());
                    if batch.variant.topology == rowcast_assets::Topology::Triangles {
                        stats.triangles += instances.len() * batch.indices.len() / 3;
                    }
                }
                (Subject::Clouds { is_cutout, counts: [_, most] }, Some(sprites)) => {
                    pass.set_pipeline(&sprites.pipelines[usize::from(is_cutout)]);
                    pass.set_bind_group(1, &sprites.atlas, &[]);
                    pass.set_bind_group(2, &sprites.kinds.group, &[]);
                    pass.set_vertex_buffer(0, self.clouds.slice(..));
                    pass.draw(0..6 * most, instances.clone());
                    stats.triangles += instances.len() * 2 * most as usize;
                    last = None;
                }
                (Subject::Clouds { .. }, None) => {}
            }
        }
    }

    /// Sets only what differs from the `last` batch.
    fn switch(
        &self,
        pass: &mut RenderPass<'_>,
        scene: &Scene,
        last: Option<&Batch>,
        batch: &Batch,
    ) {
        if last.is_none_or(|last| last.variant != batch.variant) {
            pass.set_pipeline(&batch.pipeline);
        }
        if last.is_none_or(|last| last.material != batch.material) {
            pass.set_bind_group(1, &scene.materials[batch.material], &[]);
        }
        match (last.map(|it| it.variant.posed), batch.variant.posed) {
            (None | Some(true), false) => pass.set_vertex_buffer(0, scene.vertices.slice(..)),
            (None | Some(false), true) => {
                pass.set_vertex_buffer(0, scene.bound_vertices.slice(..));
                pass.set_bind_group(2, &self.poses.group, &[]);
                pass.set_bind_group(3, &scene.shifts.group, &[]);
            }
            _ => {}
        }
    }
}

/// Writes to a buffer, which grows to fit.
fn refill<T: bytemuck::Pod>(
    gpu: &Gpu,
    buffer: &mut wgpu::Buffer,
    items: &[T],
) -> Result<(), Problem> {
    if size_of_val(items) as u64 > buffer.size() {
        *buffer =
            gpu.buffer(BufferUsages::VERTEX, (size_of_val(items) * 3 / 2).next_multiple_of(4))?;
    }
    if !items.is_empty() {
        gpu.queue.write_buffer(buffer, 0, bytemuck::cast_slice(items));
    }
    Ok(())
}
