//! Draws a rig's channels. The world is drawn to flat facets, and the interface to one picture.
//! Then each channel's mesh gathers both, and corrects the result for its display.

mod beam;
mod pipeline;
mod stance;
mod uniforms;

pub use stance::Stance;

use crate::{Gpu, Overlay, Target, View};
use beam::{Beam, Sight};
use glam::{Vec2, Vec4, Vec4Swizzles};
use pipeline::Pipeline;
use rowcast_rig::{Pane, Rig};
use rowcast_tables::rows::DisplayPattern;
use rowcast_tables::{Information, Problem};
use rowcast_ui::{Picture, Placard, Rect};
use std::sync::Arc;
use uniforms::{Outlook, Uniforms};
use wgpu::BindGroup;

/// What a frame shows.
pub enum Show<'a> {
    Pattern(DisplayPattern),
    /// With what draws one view of the world.
    Game(&'a Stance<'a>, &'a mut dyn FnMut(&View, &Target) -> Result<(), Problem>),
}

pub struct Projector {
    gpu: Gpu,
    pub rig: Arc<Rig>,
    pipeline: Pipeline,
    hud: (Target, BindGroup),
    /// The colour beyond the HUD's edges; none if the interface shows nothing.
    surround: Option<Vec4>,
    /// One for each channel, made when it is first drawn.
    beams: Vec<Option<Beam>>,
}

impl Projector {
    /// For targets of this format.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, rig: Arc<Rig>) -> Projector {
        let (pipeline, hud) =
            (Pipeline::new(gpu, format), Target::readable(gpu, rig.hud.size, format));
        let (group, beams) =
            (pipeline.hud_group(&hud.colour), rig.channels.iter().map(|_| None).collect());
        Projector { gpu: gpu.clone(), rig, pipeline, hud: (hud, group), surround: None, beams }
    }

    /// Draws the interface for the panes that follow.
    pub fn set_hud(
        &mut self,
        overlay: &mut Overlay,
        picture: Picture<'_>,
        info: &Information,
    ) -> Result<(), Problem> {
        self.surround = (!picture.quads.is_empty()).then(|| picture.surround());
        if self.surround.is_some() {
            self.hud.0.clear(&self.gpu, Vec4::ZERO);
        }
        overlay.draw(picture, Some(info), &self.hud.0)
    }

    /// Submits a pane's picture, and does not wait for it.
    pub fn draw(
        &mut self,
        pane: &Pane,
        show: &mut Show<'_>,
        target: &Target,
    ) -> Result<(), Problem> {
        pane.channels.iter().try_for_each(|&(at, viewport)| self.prepare(at, viewport, show))?;
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = target.begin_flat(&self.gpu, &mut encoder, "channels", Some(Vec4::W));
        pass.set_pipeline(&self.pipeline.pipeline);
        for beam in pane.channels.iter().filter_map(|it| self.beams[it.0].as_ref()) {
            let label = beam.label.as_ref().filter(|_| matches!(show, Show::Pattern(_)));
            pass.set_bind_group(1, label.unwrap_or(&self.hud.1), &[]);
            pass.set_bind_group(2, &beam.masks, &[]);
            pass.set_vertex_buffer(0, beam.vertices.slice(..));
            for sight in beam.sights.iter().flatten() {
                pass.set_index_buffer(sight.indices.slice(..), wgpu::IndexFormat::Uint32);
                for plate in &sight.plates {
                    pass.set_bind_group(0, &plate.group, &[]);
                    pass.draw_indexed(
                        plate.facet.triangles.start * 3..plate.facet.triangles.end * 3,
                        0,
                        0..1,
                    );
                }
            }
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check()
    }

    /// Draws a channel's facets, and writes what its last pass must know.
    fn prepare(
        &mut self,
        number: usize,
        viewport: Vec4,
        show: &mut Show<'_>,
    ) -> Result<(), Problem> {
        let (gpu, rig, pipeline) = (&self.gpu, &*self.rig, &self.pipeline);
        let (channel, mesh) = (&rig.channels[number], &rig.meshes[number]);
        let beam = self.beams[number]
            .take()
            .map_or_else(|| Beam::new(gpu, pipeline, channel, mesh), Ok)?;
        let beam = self.beams[number].insert(beam);
        let (middle, poster, pattern) = match show {
            Show::Pattern(pattern) => (rig.eye, None, Some(*pattern)),
            Show::Game(stance, _) => (stance.eye + channel.viewer, stance.poster(), None),
        };
        if pattern == Some(DisplayPattern::Names) && beam.label.is_none() {
            beam.label = Some(pipeline.hud_group(&label(gpu, pipeline.format, channel)?.colour));
        }
        let hud = self.surround.filter(|_| channel.shows_hud).map(|it| (rig.hud.plane, it));
        for ((side, half), sight) in channel.stereo.halves().zip(&mut beam.sights) {
            let eye = if pattern.is_some() { middle } else { middle + rig.to_eye(side) };
            let viewport =
                Vec4::from((viewport.xy() + half.xy() * viewport.zw(), half.zw() * viewport.zw()));
            let renewed =
                Sight::renewed(sight.take(), (gpu, pipeline), (channel, mesh), (eye, poster))?;
            for plate in &sight.insert(renewed).plates {
                if let (Show::Game(stance, draw), true) = (&mut *show, channel.shows_world) {
                    draw(&stance.view(eye, plate.facet.turn, plate.facet.sides), &plate.target)?;
                }
                let outlook = Outlook { channel, number, viewport, eye, pattern, hud };
                let uniforms = Uniforms::new(outlook, &plate.facet, channel.shows_world);
                gpu.queue.write_buffer(&plate.uniforms, 0, bytemuck::bytes_of(&uniforms));
            }
        }
        Ok(())
    }
}

/// A channel's name over its node's.
fn label(
    gpu: &Gpu,
    format: wgpu::TextureFormat,
    channel: &rowcast_rig::Channel,
) -> Result<Target, Problem> {
    let target = Target::readable(gpu, channel.size, format);
    let (size, mut placard) = (Vec2::from(target.size.map(|it| it as f32)), Placard::default());
    placard.clear(size);
    for (text, top, height) in
        [(&channel.name, 0.3, 0.25), (&format!("on {}", channel.node), 0.55, 0.12)]
    {
        let rect = Rect::at(size * Vec2::new(0.0, top), size * Vec2::new(1.0, height));
        let letters = (rect.size().y * 0.7).min(size.x * 1.2 / text.chars().count() as f32);
        placard.write(text, letters.min(200.0), (rect, 0.5), Vec4::ONE);
    }
    target.clear(gpu, Vec4::ZERO);
    Overlay::new(gpu, format)?.draw(placard.picture(), None, &target).map(|()| target)
}
