//! What the device holds of one channel: its mesh and masks, and the facets of each of its eyes.

use super::pipeline::Pipeline;
use super::uniforms::Uniforms;
use crate::{Gpu, Target};
use glam::{Quat, Vec3};
use rowcast_rig::{Channel, Facet, Faceting, Mesh};
use rowcast_tables::Problem;
use wgpu::{BindGroup, Buffer, BufferUsages};

pub struct Plate {
    pub facet: Facet,
    pub target: Target,
    pub uniforms: Buffer,
    pub group: BindGroup,
}

/// The facets for one eye.
pub struct Sight {
    /// That eye, and the one way that its facet had to face.
    made_for: (Vec3, Option<Quat>),
    pub indices: Buffer,
    pub plates: Vec<Plate>,
}

pub struct Beam {
    pub vertices: Buffer,
    pub masks: BindGroup,
    pub sights: [Option<Sight>; 2],
    /// Its name as a picture, once a pattern has needed that.
    pub label: Option<BindGroup>,
}

impl Beam {
    pub fn new(
        gpu: &Gpu,
        pipeline: &Pipeline,
        channel: &Channel,
        mesh: &Mesh,
    ) -> Result<Beam, Problem> {
        let masks = [&channel.correction.blend, &channel.correction.black];
        Ok(Beam {
            vertices: gpu.buffer_of(BufferUsages::VERTEX, &mesh.vertices)?,
            masks: pipeline.mask_group(masks.map(|it| it.as_ref().map(|it| &*it.image))),
            sights: [None, None],
            label: None,
        })
    }
}

impl Sight {
    /// It is made afresh only if the eye has moved, and keeps those pictures that still fit.
    pub fn renewed(
        old: Option<Sight>,
        (gpu, pipeline): (&Gpu, &Pipeline),
        (channel, mesh): (&Channel, &Mesh),
        made_for: (Vec3, Option<Quat>),
    ) -> Result<Sight, Problem> {
        let mut spare = match old {
            Some(old) if old.made_for == made_for => return Ok(old),
            old => old.map(|it| it.plates).unwrap_or_default(),
        };
        let Faceting { facets, triangles } = Faceting::new(channel, mesh, made_for.0, made_for.1);
        let plate = |facet: Facet| match spare.iter().position(|it| it.facet.size == facet.size) {
            Some(at) => Ok(Plate { facet, ..spare.swap_remove(at) }),
            None => {
                let target = Target::readable(gpu, facet.size, pipeline.format);
                let uniforms = gpu.buffer(BufferUsages::UNIFORM, size_of::<Uniforms>())?;
                let group = pipeline.facet_group(&uniforms, &target.colour);
                Ok(Plate { facet, target, uniforms, group })
            }
        };
        let plates = facets.into_iter().map(plate).collect::<Result<_, Problem>>()?;
        Ok(Sight { made_for, indices: gpu.buffer_of(BufferUsages::INDEX, &triangles)?, plates })
    }
}
