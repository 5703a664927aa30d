//! The view of a row of `db_inset`, and what it shows.

use crate::{Frustum, View};
use glam::{Quat, Vec3};
use rowcast_assets::{BlendedPose, orientation, unit};
use rowcast_tables::rows::{Inset, InsetAnchor};
use rowcast_tables::{Content, Information};

/// For a picture of `size`.
pub fn view(info: &Information, row: &Inset, size: [u32; 2]) -> View {
    let content = info.content();
    let body = info.view.player.and_then(|it| info.bodies.get(&info.players.get(&it)?.body));
    let feet = body.map_or(info.view.position, |it| {
        BlendedPose::of(content, it, info.clock.tick, info.view.blend).feet
    });
    let (origin, turn) = match row.anchor {
        InsetAnchor::Level => (Vec3::ZERO, Quat::IDENTITY),
        InsetAnchor::Player => (feet, Quat::IDENTITY),
        InsetAnchor::Heading => (feet, unit(info.view.tilt) * orientation(info.view.yaw, 0.0, 0.0)),
    };
    let near = content.setting.only().near_plane;
    let flat = || Frustum::orthographic(row.view_height, size, near);
    View {
        eye: origin + turn * row.position,
        orientation: turn * orientation(row.yaw, row.pitch, 0.0),
        frustum: row.field_of_view.map_or_else(flat, |it| Frustum::centred(it, size, near)),
    }
}

/// For each of the scene's layers.
pub fn layers(content: &Content, row: &Inset) -> Vec<bool> {
    let is_usual = row.layers.iter().next().is_none();
    let shows = |(id, layer): (_, &rowcast_tables::rows::Layer)| {
        if is_usual {
            layer.in_view
        } else {
            row.layers.iter().any(|it| it == content.layers.key(id))
        }
    };
    content.layers.iter().map(shows).chain([is_usual]).collect()
}
