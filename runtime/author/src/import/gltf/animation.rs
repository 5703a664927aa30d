//! glTF skins and animations. `positions` gives the new position of each of the file's nodes.

use super::document::{Document, damaged, valid};
use glam::{Affine3A, Mat4};
use gltf::json::{self, animation};
use rowcast_assets::{Channel, Clip, Interpolation, Property, Skin};
use rowcast_tables::Problem;

pub fn skin(
    document: &Document<'_>,
    written: &json::Skin,
    positions: &[usize],
) -> Result<Skin, Problem> {
    let matrices =
        written.inverse_bind_matrices.map_or(Ok(Vec::new()), |index| document.vectors(index))?;
    let joints = written.joints.iter().enumerate().map(|(at, &joint)| {
        document.get(joint)?;
        let inverse_bind = matrices.get(at).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
        Ok((positions[joint.value()], Affine3A::from_mat4(inverse_bind)))
    });
    Ok(Skin { joints: joints.collect::<Result<_, Problem>>()? })
}

pub fn clip(
    document: &Document<'_>,
    index: usize,
    written: &json::Animation,
    positions: &[usize],
) -> Result<Clip, Problem> {
    let channel = |channel: &animation::Channel| {
        let sampler = written
            .samplers
            .get(channel.sampler.value())
            .ok_or_else(|| damaged("a channel has no sampler"))?;
        document.get(channel.target.node)?;
        Ok(Channel {
            node: positions[channel.target.node.value()],
            property: match valid(&channel.target.path, "animated property")? {
                animation::Property::Translation => Property::Translation,
                animation::Property::Rotation => Property::Rotation,
                animation::Property::Scale => Property::Scale,
                animation::Property::MorphTargetWeights => Property::Weights,
            },
            interpolation: match valid(&sampler.interpolation, "interpolation")? {
                animation::Interpolation::Step => Interpolation::Step,
                animation::Interpolation::Linear => Interpolation::Linear,
                animation::Interpolation::CubicSpline => Interpolation::Cubic,
            },
            times: document.floats(sampler.input)?.0,
            values: document.floats(sampler.output)?.0,
        })
    };
    Ok(Clip {
        name: written
            .name
            .clone()
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| format!("clip_{index}")),
        channels: written.channels.iter().map(channel).collect::<Result<_, Problem>>()?,
    })
}
