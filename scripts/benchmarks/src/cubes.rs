//! A frame of 160,000 rows of scenery, against drawing only the cubes in view with wgpu alone.

use crate::Result;
use crate::games::Games;
use crate::race::{Outcome, race, timed};
use glam::{Quat, Vec3, Vec4};
use rowcast::{Game, internal};
use rowcast_assets::{Daylight, Image, Material, Vertex};
use rowcast_host::{App, Canvas, Screen, Session, SystemClock};
use rowcast_render::{DEPTH_FORMAT, Frustum, Gpu, Offscreen, View};
use wgpu::BufferUsages;

const CUBES: usize = 160_000;
const RADIUS: f64 = 500.0;
pub const RADIANS_A_FRAME: f32 = 0.0025;
const FRAMES: usize = 101;

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let places = fibonacci_sphere(games.scaled(1));
    let game = Game::open(games.cubes(&places)?)?;
    let gpu = Gpu::offscreen()?;
    eprintln!("drawing with {}", gpu.name());
    [[1280, 720], [64, 36]]
        .into_iter()
        .map(|size| case((&game, games.rounds(FRAMES)), &gpu, &places, size))
        .collect()
}

/// With `scale` times the cubes, as far apart.
pub fn fibonacci_sphere(scale: usize) -> Vec<Vec3> {
    let (count, radius) = (CUBES * scale, RADIUS * (scale as f64).sqrt());
    let golden_angle = std::f64::consts::PI * (3.0 - 5f64.sqrt());
    let place = |cube: usize| {
        let height = 1.0 - 2.0 * (cube as f64 + 0.5) / count as f64;
        let ((sin, cos), reach) =
            ((golden_angle * cube as f64).sin_cos(), (1.0 - height * height).sqrt());
        (glam::DVec3::new(cos * reach, height, sin * reach) * radius).as_vec3()
    };
    (0..count).map(place).collect()
}

fn view(frame: usize, size: [u32; 2]) -> View {
    let turn = RADIANS_A_FRAME * frame as f32;
    let orientation = Quat::from_rotation_z(turn) * Quat::from_rotation_x(turn);
    View { eye: Vec3::ZERO, orientation, frustum: Frustum::centred(45.0, size, 0.1) }
}

fn case(
    (game, frames): (&Game, usize),
    gpu: &Gpu,
    places: &[Vec3],
    size: [u32; 2],
) -> Result<Outcome> {
    let mut session = Session::new(internal::simulation(game, None, None)?)?;
    let (mut clock, mut canvas, mut drawn) =
        (SystemClock::default(), Canvas::new(gpu, size)?, None);
    // The whole frame runs, ticks included. Its picture is drawn apart, as a player cannot roll.
    let ours = |frame| {
        timed(|| {
            session.frame(&mut clock, &mut ())?;
            let (painter, target) = canvas.begin()?.ok_or("the canvas takes no frame")?;
            let world = &session.world;
            drawn = Some(painter.paint(&world.info, world.assets(), &view(frame, size), target)?);
            Ok(canvas.present()?)
        })
    };
    let bare = Bare::new(game, gpu, size)?;
    let theirs = |frame| {
        let view = view(frame, size);
        let instances = in_view(places, &view);
        let buffer = gpu.buffer_of(BufferUsages::VERTEX, &instances)?;
        gpu.queue.submit([]);
        gpu.finish()?;
        timed(|| bare.draw(&view, &buffer, instances.len() as u32))
    };
    let [ours, theirs] = race(frames, ours, theirs)?.map(|seconds| seconds * 1e3);
    // On a larger sphere the cubes are so small that rounding decides which face shows.
    let percent = if places.len() > CUBES { 5 } else { 1 };
    agree(&canvas.read()?, &bare.offscreen.read()?, percent)?;
    if let Some(stats) = drawn {
        eprintln!("{} cubes in view, {} draw call", stats.instances, stats.draw_calls);
    }
    let name = format!("cubes/{}x{}", size[0], size[1]);
    Ok(Outcome { name, baseline: "a bare instanced draw", ours, theirs, unit: "ms", target: 1.3 })
}

/// `percent` of the lit pixels may differ in colour, and one in a hundred in being lit.
fn agree(ours: &Image, theirs: &Image, percent: usize) -> Result<()> {
    let is_lit = |pixel: &[u8; 4]| pixel[..3] != [0; 3];
    let lit = ours.pixels.iter().filter(|it| is_lit(it)).count();
    let pairs = ours.pixels.iter().zip(&theirs.pixels);
    let lost = pairs.clone().filter(|(a, b)| is_lit(a) != is_lit(b)).count();
    let differing =
        pairs.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 1)).count();
    // Where two cubes meet in one pixel, the order of drawing may decide it.
    if lit == 0 || lost * 100 > lit || differing * 100 > lit * percent {
        return Err(format!("the pictures differ in {differing} of {lit} lit pixels").into());
    }
    Ok(())
}

/// Each cube that has a corner in view, found by looking at them all.
fn in_view(places: &[Vec3], view: &View) -> Vec<Vec3> {
    let (to_view, Frustum { right, top, .. }) = (view.orientation.inverse(), view.frustum);
    let corners = [0, 1, 2, 3, 4, 5, 6, 7].map(|corner| {
        to_view * Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -0.5 } else { 0.5 }))
    });
    let is_seen = |place: &&Vec3| {
        let centre = to_view * **place;
        let mut corners = corners.iter().map(|corner| centre + corner);
        corners.any(|it| it.x.abs() <= -it.z * right && it.y.abs() <= -it.z * top)
    };

    places.iter().filter(is_seen).copied().collect()
}

/// The baseline: one pipeline that shades as the renderer does, and one draw.
struct Bare<'a> {
    gpu: &'a Gpu,
    offscreen: Offscreen,
    depth: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    uniforms: wgpu::Buffer,
    group: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// The way to the sun, and the cubes' colour under that, the sky and the ground.
    light: [Vec4; 4],
}

impl<'a> Bare<'a> {
    fn new(game: &Game, gpu: &'a Gpu, [width, height]: [u32; 2]) -> Result<Self> {
        let (content, device) = (internal::content(game), &gpu.device);
        let (_, row) = content.scenery.iter().next().ok_or("the game has no scenery")?;
        let cube = &internal::assets(game).shape(row.model).parts[0].geometry;
        let colour =
            Material::from_row(content, row.material.ok_or("a cube has no material")?).colour;
        let day = Daylight::of_row(&content.skies[content.levels[row.level].sky]);
        let [sun, above, below] = [day.sun, day.above, day.below].map(|it| it.extend(1.0) * colour);

        let module = &device.create_shader_module(wgpu::include_wgsl!("cubes.wgsl"));
        let layout = |array_stride: usize, step_mode, attributes| {
            Some(wgpu::VertexBufferLayout {
                array_stride: array_stride as u64,
                step_mode,
                attributes,
            })
        };
        let buffers = &[
            layout(
                size_of::<Vertex>(),
                wgpu::VertexStepMode::Vertex,
                &const { wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3] }[..],
            ),
            layout(
                size_of::<Vec3>(),
                wgpu::VertexStepMode::Instance,
                &const { wgpu::vertex_attr_array![2 => Float32x3] },
            ),
        ];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers,
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(Offscreen::FORMAT.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let uniforms = gpu.buffer(BufferUsages::UNIFORM, size_of::<[Vec4; 8]>())?;
        let depth = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: DEPTH_FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        Ok(Bare {
            offscreen: Offscreen::new(gpu, [width, height])?,
            depth: depth.create_view(&Default::default()),
            group: device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &pipeline.get_bind_group_layout(0),
                entries: &[wgpu::BindGroupEntry {
                    binding: 0,
                    resource: uniforms.as_entire_binding(),
                }],
            }),
            vertices: gpu.buffer_of(BufferUsages::VERTEX, &cube.vertices)?,
            indices: gpu.buffer_of(BufferUsages::INDEX, &cube.indices)?,
            light: [day.to_sun.extend(0.0), sun, above, below],
            pipeline,
            uniforms,
            gpu,
        })
    }

    fn draw(&self, view: &View, instances: &wgpu::Buffer, count: u32) -> Result<()> {
        let Gpu { device, queue, .. } = self.gpu;
        queue.write_buffer(
            &self.uniforms,
            0,
            bytemuck::bytes_of(&[bytemuck::cast(view.to_clip()), self.light]),
        );
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.offscreen.target.colour,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, instances.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.indices.size() as u32 / 4, 0, 0..count);
        drop(pass);
        queue.submit([encoder.finish()]);
        Ok(self.gpu.finish()?)
    }
}
