//! Opens a graphics device, held to the limits of GLES 3.0.

use crate::stopwatch::Stopwatch;
use rowcast_tables::{Code, Problem};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use wgpu::{
    Adapter, Device, Features, Instance, InstanceDescriptor, InstanceFlags, Limits, Queue, Surface,
};

const INSTALL: &str = "install your graphics card's driver; on Debian or Ubuntu without a GPU, \
                       `apt install mesa-vulkan-drivers libvulkan1`, \
                       or `libegl1 libgl1-mesa-dri` for GL";

#[derive(Clone)]
pub struct Gpu {
    pub adapter: Adapter,
    pub device: Device,
    pub queue: Queue,
    /// The first error that the device has reported. Left to itself, wgpu would panic.
    failure: Arc<Mutex<Option<String>>>,
    is_lost: Arc<AtomicBool>,
    pipelines: Arc<AtomicUsize>,
    pub(crate) stopwatch: Arc<Mutex<Option<Stopwatch>>>,
}

pub(crate) fn refusal(error: impl std::fmt::Display) -> Problem {
    Problem::new(Code::Graphics, format!("the graphics device failed: {error}"))
}

impl Gpu {
    /// `WGPU_BACKEND` (`vulkan`, `gl`, `metal`, `dx12`) overrides the descriptor's choice of
    /// backends.
    pub fn instance(descriptor: InstanceDescriptor) -> Instance {
        Instance::new(InstanceDescriptor { flags: InstanceFlags::empty(), ..descriptor }.with_env())
    }

    /// A device for drawing with no window.
    pub fn offscreen() -> Result<Gpu, Problem> {
        Gpu::open(&Gpu::instance(InstanceDescriptor::new_without_display_handle()), None)
    }

    pub fn absent() -> Problem {
        let problem = Problem::new(Code::Graphics, "there is no graphics adapter to draw with");
        match std::env::var("WGPU_BACKEND") {
            Ok(backend) => {
                problem.help(format!("WGPU_BACKEND is {backend:?}; unset it, or {INSTALL}"))
            }
            Err(_) => problem.help(INSTALL),
        }
    }

    pub fn open(instance: &Instance, surface: Option<&Surface<'_>>) -> Result<Gpu, Problem> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            pollster::block_on(instance.request_adapter(&options)).map_err(|_| Gpu::absent())?;
        let required_limits = Limits {
            max_buffer_size: adapter.limits().max_buffer_size,
            ..Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
        };
        let welcome = Features::TIMESTAMP_QUERY
            | Features::TEXTURE_COMPRESSION_BC
            | Features::TEXTURE_COMPRESSION_ETC2;
        let required_features = adapter.features() & welcome;
        let descriptor =
            wgpu::DeviceDescriptor { required_limits, required_features, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|it| refusal(it).help(INSTALL))?;

        let failure = Arc::new(Mutex::new(None));
        let noted = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            if let Ok(mut first) = noted.lock() {
                first.get_or_insert_with(|| error.to_string());
            }
        }));
        let is_lost = Arc::new(AtomicBool::new(false));
        let noted = is_lost.clone();
        device.set_device_lost_callback(move |_, _| noted.store(true, Ordering::Relaxed));
        let (pipelines, stopwatch) = Default::default();
        Ok(Gpu { adapter, device, queue, failure, is_lost, pipelines, stopwatch })
    }

    /// Whether the driver has been reset, or the card has gone. All that was made on it is then
    /// void, and another device must be opened.
    pub fn is_lost(&self) -> bool {
        // A loss may be told only when the device is polled.
        self.poll(wgpu::PollType::Poll).ok();
        self.is_lost.load(Ordering::Relaxed)
    }

    /// The error that the device has reported since the last look, if any. A lost one has none.
    pub fn check(&self) -> Result<(), Problem> {
        self.failure
            .lock()
            .ok()
            .and_then(|mut first| first.take())
            .filter(|_| !self.is_lost())
            .map_or(Ok(()), |error| Err(refusal(error)))
    }

    /// Waits until all submitted work is done.
    pub fn finish(&self) -> Result<(), Problem> {
        self.poll(wgpu::PollType::wait_indefinitely())?;
        self.check()
    }

    /// wgpu panics if this is where it finds the device lost.
    fn poll(&self, how: wgpu::PollType) -> Result<(), Problem> {
        let polled = rowcast_assets::contained(|| self.device.poll(how));
        self.is_lost.fetch_or(polled.is_none(), Ordering::Relaxed);
        polled.transpose().map(drop).map_err(refusal)
    }

    /// Such as "llvmpipe (Vulkan, Mesa 22.3.6)".
    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({:?}, {})", info.name, info.backend, info.driver_info)
    }

    /// A buffer of `size` bytes that can be written to.
    pub fn buffer(&self, usage: wgpu::BufferUsages, size: usize) -> Result<wgpu::Buffer, Problem> {
        let (size, most) = (size.max(4) as u64, self.device.limits().max_buffer_size);
        if size > most {
            let message = format!(
                "the level needs a buffer of {size} bytes, and this device's hold at most {most}"
            );
            return Err(Problem::new(Code::Limit, message));
        }
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        Ok(self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        }))
    }

    pub fn buffer_of<T: bytemuck::Pod>(
        &self,
        usage: wgpu::BufferUsages,
        items: &[T],
    ) -> Result<wgpu::Buffer, Problem> {
        let buffer = self.buffer(usage, size_of_val(items))?;
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
        Ok(buffer)
    }

    pub(crate) fn pipeline(
        &self,
        descriptor: &wgpu::RenderPipelineDescriptor<'_>,
    ) -> wgpu::RenderPipeline {
        self.pipelines.fetch_add(1, Ordering::Relaxed);
        self.device.create_render_pipeline(descriptor)
    }

    pub fn pipelines_built(&self) -> usize {
        self.pipelines.load(Ordering::Relaxed)
    }

    /// Of a texture, in texels.
    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// One with no depths, whose layout follows from its shader.
    pub(crate) fn flat_pipeline(
        &self,
        module: &wgpu::ShaderModule,
        buffer: wgpu::VertexBufferLayout<'_>,
        topology: wgpu::PrimitiveTopology,
        target: wgpu::ColorTargetState,
    ) -> wgpu::RenderPipeline {
        self.pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(buffer)],
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    pub(crate) fn texture(
        &self,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&flat(size, format, usage))
    }
}

/// A texture with one layer, one sample and no mipmaps.
pub(crate) fn flat(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
