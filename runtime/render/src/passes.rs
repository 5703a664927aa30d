//! Records the passes of a shadow map or of a picture, from the draws that were found for them.

use crate::scene::Batch;
use crate::target::attachment;
use crate::visibility::{Draw, Subject};
use crate::workspace::Workspace;
use crate::{DrawStats, Renderer, Scene, Target, uniforms};
use wgpu::{
    CommandEncoder, LoadOp, Operations, RenderPass, RenderPassDescriptor, RenderPipeline, StoreOp,
    TextureView,
};

pub struct Passes<'a> {
    pub renderer: &'a Renderer,
    pub scene: &'a Scene,
    /// What all are timed as, in place of their own names.
    pub name: Option<&'static str>,
    pub stats: DrawStats,
}

fn depths(
    view: &TextureView,
    is_cleared: bool,
    is_kept: bool,
) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let load = if is_cleared { LoadOp::Clear(0.0) } else { LoadOp::Load };
    let depth_ops =
        Some(Operations { load, store: if is_kept { StoreOp::Store } else { StoreOp::Discard } });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}

impl Passes<'_> {
    /// With the uniforms of this outlook.
    fn begin<'e>(
        &self,
        encoder: &'e mut CommandEncoder,
        (name, outlook): (&'static str, usize),
        descriptor: RenderPassDescriptor<'_>,
    ) -> RenderPass<'e> {
        let mut pass = self.renderer.gpu.begin_pass(encoder, self.name.unwrap_or(name), descriptor);
        self.bind(&mut pass, outlook);
        pass.set_vertex_buffer(1, self.renderer.instances.slice(..));
        pass.set_index_buffer(self.scene.meshes.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass
    }

    fn bind(&self, pass: &mut RenderPass<'_>, outlook: usize) {
        let group = &self.scene.uniforms.1
            [usize::from(self.renderer.visibility.outlooks[outlook].is_shadow)];
        pass.set_bind_group(0, group, &[(outlook * uniforms::STRIDE) as u32]);
    }

    pub fn shadows(&mut self, encoder: &mut CommandEncoder) {
        let shadows = &self.scene.lighting.shadows;
        let descriptor = RenderPassDescriptor {
            depth_stencil_attachment: depths(&shadows.map, true, true),
            ..Default::default()
        };
        let mut pass = self.begin(encoder, ("shadows", 0), descriptor);
        for (at, tile) in shadows.tiles.iter().enumerate() {
            pass.set_viewport(tile.corner.x, tile.corner.y, tile.side, tile.side, 0.0, 1.0);
            self.bind(&mut pass, at);
            self.record(&mut pass, self.renderer.visibility.draws.of(at)[0], true);
        }
    }

    /// Each stratum from the back to the front, with the sky behind the first.
    pub fn picture(&mut self, encoder: &mut CommandEncoder, work: &Workspace, target: &Target) {
        let (scene, draws) = (self.scene, &self.renderer.visibility.draws);
        let result = work.draft.as_ref().map_or(&target.colour, |it| &it.0);
        let is_drawn =
            |&at: &usize| at == scene.layers.world || draws.of(at).iter().any(|it| !it.is_empty());
        let (mut strata, mut is_first) =
            ((0..scene.layers.strata.len()).filter(is_drawn).peekable(), true);
        while let Some(at) = strata.next() {
            let [mut solid, cutouts, blended] = draws.of(at);
            let mut ground =
                is_first.then(|| scene.lighting.sky.backdrop.unwrap_or_default().extend(1.0));
            let is_deferred = at == scene.layers.world && work.geometry.is_some();
            if is_deferred {
                self.defer(
                    encoder,
                    work,
                    (at, std::mem::take(&mut solid)),
                    attachment(result, ground.take()),
                );
            }
            let mut colours = attachment(work.samples.as_ref().unwrap_or(result), ground);
            if work.samples.is_some() && strata.peek().is_none() {
                (colours.resolve_target, colours.ops.store) = (Some(result), StoreOp::Discard);
            }
            let descriptor = RenderPassDescriptor {
                color_attachments: &[Some(colours)],
                depth_stencil_attachment: depths(&work.depth, !is_deferred, false),
                ..Default::default()
            };
            let mut pass = self.begin(encoder, (scene.layers.strata[at].name(), at), descriptor);
            self.record(&mut pass, solid, false);
            self.record(&mut pass, cutouts, false);
            if let Some(sky) = scene.sky.as_ref().filter(|_| is_first) {
                self.cover(&mut pass, sky);
            }
            self.record(&mut pass, blended, false);
            is_first = false;
        }
        if let Some((pipeline, (_, group))) = scene.finishing.as_ref().zip(work.draft.as_ref()) {
            let color_attachments = &[Some(attachment(&target.colour, Some(glam::Vec4::W)))];
            let mut pass = self.begin(
                encoder,
                ("finishing", 0),
                RenderPassDescriptor { color_attachments, ..Default::default() },
            );
            pass.set_bind_group(1, group, &[]);
            self.cover(&mut pass, pipeline);
        }
    }

    fn defer(
        &mut self,
        encoder: &mut CommandEncoder,
        work: &Workspace,
        (at, solid): (usize, &[Draw]),
        colours: wgpu::RenderPassColorAttachment<'_>,
    ) {
        let Some(((views, group), pipeline)) =
            work.geometry.as_ref().zip(self.scene.deferred.as_ref())
        else {
            return;
        };
        let descriptor = RenderPassDescriptor {
            color_attachments: &views
                .each_ref()
                .map(|it| Some(attachment(it, Some(glam::Vec4::ZERO)))),
            depth_stencil_attachment: depths(&work.depth, true, true),
            ..Default::default()
        };
        self.record(&mut self.begin(encoder, ("geometry", at), descriptor), solid, false);
        let descriptor =
            RenderPassDescriptor { color_attachments: &[Some(colours)], ..Default::default() };
        let mut pass = self.begin(encoder, ("lighting", at), descriptor);
        pass.set_bind_group(1, group, &[]);
        self.cover(&mut pass, pipeline);
    }

    fn cover(&mut self, pass: &mut RenderPass<'_>, pipeline: &RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.draw(0..3, 0..1);
        self.stats += DrawStats { draw_calls: 1, pipeline_switches: 1, ..DrawStats::default() };
    }

    /// Sets only what differs from one draw to the next.
    fn record(&mut self, pass: &mut RenderPass<'_>, draws: &[Draw], is_shadow: bool) {
        let (scene, mut last, mut set) = (self.scene, None::<&Batch>, None);
        for Draw { subject, instances } in draws {
            let pipeline = match (*subject, &scene.sprites) {
                (Subject::Batch(at), _) if is_shadow => scene.batches[at as usize].caster.as_ref(),
                (Subject::Batch(at), _) => Some(&scene.batches[at as usize].pipeline),
                (Subject::Clouds { is_cutout, .. }, sprites) => {
                    sprites.as_ref().map(|it| &it.pipelines[usize::from(is_cutout)])
                }
            };
            if let Some(pipeline) = pipeline.filter(|&it| set.replace(it) != Some(it)) {
                pass.set_pipeline(pipeline);
                self.stats.pipeline_switches += 1;
            }
            let [triangles, vertices] = match (*subject, &scene.sprites) {
                (Subject::Batch(at), _) => {
                    let batch = &scene.batches[at as usize];
                    self.switch(pass, last.replace(batch), batch);
                    let [first, end] = batch.span.indices;
                    pass.draw_indexed(first..end, 0, instances.clone());
                    [if batch.has_faces { (end - first) / 3 } else { 0 }, batch.span.vertices]
                }
                (Subject::Clouds { counts: [_, most], .. }, Some(sprites)) => {
                    pass.set_bind_group(1, &sprites.atlas, &[]);
                    pass.set_bind_group(2, &sprites.kinds.group, &[]);
                    pass.set_vertex_buffer(0, self.renderer.clouds.slice(..));
                    pass.draw(0..6 * most, instances.clone());
                    last = None;
                    [2 * most, 6 * most]
                }
                (Subject::Clouds { .. }, None) => continue,
            };
            let [triangles, vertices] =
                [triangles, vertices].map(|it| it as usize * instances.len());
            self.stats += DrawStats {
                draw_calls: 1,
                instances: instances.len(),
                triangles,
                vertices,
                ..DrawStats::default()
            };
        }
    }

    fn switch(&self, pass: &mut RenderPass<'_>, last: Option<&Batch>, batch: &Batch) {
        let meshes = &self.scene.meshes;
        if last.is_none_or(|last| last.material != batch.material) {
            pass.set_bind_group(1, &self.scene.materials[batch.material], &[]);
        }
        match (last.map(|it| it.is_posed), batch.is_posed) {
            (None | Some(true), false) => pass.set_vertex_buffer(0, meshes.vertices.slice(..)),
            (None | Some(false), true) => {
                pass.set_vertex_buffer(0, meshes.bound_vertices.slice(..));
                pass.set_bind_group(2, &self.renderer.poses.group, &[]);
                pass.set_bind_group(3, &meshes.shifts.group, &[]);
            }
            _ => {}
        }
    }
}
