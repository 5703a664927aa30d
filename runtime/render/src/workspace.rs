//! The textures that a picture of one size is drawn with on its way to its target.

use crate::gpu::flat;
use crate::pipelines::{GEOMETRY_FORMATS, Pipelines, bind};
use crate::textures::bytes_of;
use crate::{DEPTH_FORMAT, Frustum, Gpu, Scene, Target, View};
use wgpu::{BindGroup, BindingResource, TextureUsages, TextureView};

/// A picture that is to be finished has so many more pixels at each edge, so that a filter finds
/// there what a neighbouring channel shows. `shaders/finishing.wgsl` has the same number.
const MARGIN: u32 = 4;

/// All that a workspace follows from.
#[derive(Clone, Copy, PartialEq)]
pub struct Needs {
    pub size: [u32; 2],
    pub samples: u32,
    is_deferred: bool,
    is_finished: bool,
}

impl Needs {
    pub fn of(gpu: &Gpu, scene: &Scene, target: &Target) -> Needs {
        let margins = if scene.finishing.is_some() { 2 * MARGIN } else { 0 };
        Needs {
            size: target.size.map(|it| {
                let scaled = (it as f32 * scene.quality.scale).round() as u32;
                (scaled.max(1) + margins).min(gpu.longest_side())
            }),
            samples: scene.quality.samples,
            is_deferred: scene.deferred.is_some(),
            is_finished: scene.finishing.is_some(),
        }
    }

    /// The view with its margins.
    pub fn widened(&self, view: &View) -> View {
        let Frustum { left, right, bottom, top, .. } = view.frustum;
        let part = |size: u32| {
            if self.is_finished { MARGIN as f32 / (size - 2 * MARGIN) as f32 } else { 0.0 }
        };
        let (x, y) = ((right - left) * part(self.size[0]), (top - bottom) * part(self.size[1]));
        let frustum = Frustum {
            left: left - x,
            right: right + x,
            bottom: bottom - y,
            top: top + y,
            ..view.frustum
        };
        View { frustum, ..*view }
    }
}

pub struct Workspace {
    pub needs: Needs,
    /// Frames since it was last used.
    pub idle: u32,
    pub depth: TextureView,
    pub samples: Option<TextureView>,
    /// The picture before it is finished.
    pub draft: Option<(TextureView, BindGroup)>,
    pub geometry: Option<([TextureView; 4], BindGroup)>,
}

impl Workspace {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, needs: Needs) -> Workspace {
        let make = |format, sample_count, is_read: bool| {
            let mut usage = TextureUsages::RENDER_ATTACHMENT;
            usage.set(TextureUsages::TEXTURE_BINDING, is_read);
            let descriptor =
                wgpu::TextureDescriptor { sample_count, ..flat(needs.size, format, usage) };
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let depth = make(DEPTH_FORMAT, needs.samples, needs.is_deferred);
        let draft = needs.is_finished.then(|| {
            let view = make(pipelines.format, 1, true);
            let group =
                bind(gpu, &pipelines.layouts.picture, [BindingResource::TextureView(&view)]);
            (view, group)
        });
        let geometry = needs.is_deferred.then(|| {
            let views = GEOMETRY_FORMATS.map(|it| make(it, 1, true));
            let group = bind(
                gpu,
                &pipelines.layouts.geometry,
                views.iter().chain([&depth]).map(BindingResource::TextureView),
            );
            (views, group)
        });
        let samples = (needs.samples > 1).then(|| make(pipelines.format, needs.samples, false));
        Workspace { needs, idle: 0, depth, samples, draft, geometry }
    }

    pub fn bytes(&self) -> u64 {
        let views =
            self.geometry.iter().flat_map(|it| &it.0).chain(self.draft.as_ref().map(|it| &it.0));
        views.chain(&self.samples).chain([&self.depth]).map(bytes_of).sum()
    }
}
