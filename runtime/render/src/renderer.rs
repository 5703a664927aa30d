//! Draws a frame of a scene: once its lamps and shadows, and then any number of views.

use crate::data::Data;
use crate::passes::Passes;
use crate::pipelines::Pipelines;
use crate::sprites::KeptAtlas;
use crate::textures::{Kept, bytes_of};
use crate::uniforms::{FrameUniforms, STRIDE};
use crate::workspace::{Needs, Workspace};
use crate::{
    DrawStats, Gpu, Instance, Memory, Purpose, Scene, Staging, Target, Vantage, Visibility,
};
use rowcast_assets::Lamp;
use rowcast_tables::Problem;
use wgpu::BufferUsages;

/// A workspace goes once so many frames have not used it.
const MOST_IDLE: u32 = 3;

pub struct Renderer {
    pub(crate) gpu: Gpu,
    pub(crate) pipelines: Pipelines,
    /// The images of the scene that was built last.
    pub(crate) textures: Kept,
    pub(crate) atlas: KeptAtlas,
    pub(crate) instances: wgpu::Buffer,
    pub(crate) clouds: wgpu::Buffer,
    pub(crate) poses: Data,
    pub(crate) visibility: Visibility,
    uniforms: Vec<u8>,
    workspaces: Vec<Workspace>,
}

impl Renderer {
    /// A renderer for targets of this format.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Renderer, Problem> {
        let pipelines = Pipelines::new(gpu, format);
        let renderer = Renderer {
            gpu: gpu.clone(),
            textures: Kept::new(),
            atlas: None,
            instances: gpu.buffer(BufferUsages::VERTEX, 1024 * size_of::<Instance>())?,
            clouds: gpu.buffer(BufferUsages::VERTEX, 0)?,
            poses: Data::new(gpu, &pipelines, &[])?,
            visibility: Visibility::default(),
            uniforms: Vec::new(),
            workspaces: Vec::new(),
            pipelines,
        };
        gpu.check().map(|()| renderer)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn memory(&self, scene: &Scene) -> Memory {
        Memory {
            targets: self.workspaces.iter().map(Workspace::bytes).sum(),
            instances: self.instances.size() + self.clouds.size() + bytes_of(&self.poses.view),
            ..scene.memory
        }
    }

    /// Starts a frame, with the `lamps` that move and the shadows of all that `stage` places.
    pub fn prepare(
        &mut self,
        scene: &mut Scene,
        vantage: &Vantage,
        lamps: &mut Vec<Lamp>,
        stage: impl FnOnce(&mut Staging<'_>),
    ) -> Result<DrawStats, Problem> {
        self.workspaces.retain_mut(|it| {
            it.idle += 1;
            it.idle <= MOST_IDLE
        });
        scene.lighting.move_lamps(&self.gpu, lamps, vantage.focus);
        scene.lighting.shadows.centre_on(vantage.focus);
        if scene.lighting.shadows.tiles.is_empty() {
            return Ok(DrawStats::default());
        }
        self.visibility.gather(scene, vantage, Purpose::Shadows, stage);
        self.submit(scene, None, |_, passes, encoder| passes.shadows(encoder))
    }

    /// Submits a picture of the scene, with what `stage` places in it, and does not wait for it.
    pub fn draw(
        &mut self,
        scene: &Scene,
        (vantage, purpose): (&Vantage, Purpose<'_>),
        target: &Target,
        stage: impl FnOnce(&mut Staging<'_>),
    ) -> Result<DrawStats, Problem> {
        let needs = Needs::of(&self.gpu, scene, target);
        let purpose = match purpose {
            Purpose::Main(view) => Purpose::Main(&needs.widened(view)),
            Purpose::Inset(view, layers) => Purpose::Inset(&needs.widened(view), layers),
            Purpose::Shadows => Purpose::Shadows,
        };
        self.visibility.raster = (needs.samples == 1).then_some(needs.size);
        self.visibility.gather(scene, vantage, purpose, stage);
        let at = self.workspaces.iter().position(|it| it.needs == needs).unwrap_or_else(|| {
            self.workspaces.push(Workspace::new(&self.gpu, &self.pipelines, needs));
            self.workspaces.len() - 1
        });
        self.workspaces[at].idle = 0;
        let name = matches!(purpose, Purpose::Inset(..)).then_some("inset");
        self.submit(scene, name, |own, passes, encoder| {
            passes.picture(encoder, &own.workspaces[at], target)
        })
    }

    /// Uploads what has been gathered, and submits the passes that `record` makes of it.
    fn submit(
        &mut self,
        scene: &Scene,
        name: Option<&'static str>,
        record: impl FnOnce(&Renderer, &mut Passes<'_>, &mut wgpu::CommandEncoder),
    ) -> Result<DrawStats, Problem> {
        let (gpu, visibility) = (&self.gpu, &self.visibility);
        refill(gpu, &mut self.instances, &visibility.draws.instances)?;
        refill(gpu, &mut self.clouds, &visibility.draws.clouds)?;
        self.poses.write(gpu, &self.pipelines, &visibility.poses)?;
        self.uniforms.resize(STRIDE * visibility.outlooks.len(), 0);
        for (bytes, it) in self.uniforms.chunks_mut(STRIDE).zip(&visibility.outlooks) {
            let own = FrameUniforms::new(it, &scene.lighting);
            bytes[..size_of_val(&own)].copy_from_slice(bytemuck::bytes_of(&own));
        }
        gpu.queue.write_buffer(&scene.uniforms.0, 0, &self.uniforms);
        let stats = DrawStats {
            objects: visibility.objects(),
            images: scene.image_count,
            ..DrawStats::default()
        };
        let (mut passes, mut encoder) = (
            Passes { renderer: self, scene, name, stats },
            gpu.device.create_command_encoder(&Default::default()),
        );
        record(self, &mut passes, &mut encoder);
        gpu.queue.submit([encoder.finish()]);
        gpu.check().map(|()| passes.stats)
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
