//! Where in the picture a thing of the world is.

use super::Pass;
use crate::reader::Row;
use glam::{Mat4, Vec2, Vec3};
use rowcast_tables::formula::Formula;
use rowcast_tables::rows::Widget;
use rowcast_tables::{Cell, Information, TableId, TableSchema};

/// The tables in which a bare id is looked for.
const THINGS: [&str; 4] = ["info_body", "info_prop", "info_pickup", "info_projectile"];

#[derive(Clone, Copy, Debug, Default)]
pub struct Eye {
    pub position: Vec3,
    /// From the world, less that position, to clip space. Depth falls from 1 at the near plane.
    pub to_clip: Mat4,
    /// From the picture's middle to where the camera points, right and down, in parts of its size.
    pub aim: Vec2,
}

pub fn has_place(table: &TableSchema) -> bool {
    ["x", "y", "z"].iter().all(|it| table.column(it).is_some())
}

/// Between the last two ticks. None if it is in another level, or away.
fn place_of(info: &Information, (table, row): (TableId, usize)) -> Option<Vec3> {
    let content = info.content();
    let cell = |name| Some(info.read(table, row, content.catalogue()[table].column(name)?));
    let point = |names: [&'static str; 3]| {
        let [x, y, z] = names.map(|it| Some(cell(it)?.as_number()? as f32));
        Some(Vec3::new(x?, y?, z?))
    };
    let here = content.levels.key(info.progress.level?);
    let now = point(["x", "y", "z"])?;
    let last = point(["last_x", "last_y", "last_z"]).unwrap_or(now);
    let is_here = cell("level").and_then(Cell::as_text).is_none_or(|it| it == here)
        && (content.catalogue()[table].name != THINGS[0] || cell("away") == Some(Cell::Integer(0)));
    is_here.then(|| last.lerp(now, info.view.blend))
}

impl Pass<'_> {
    /// None if it is gone, out of range or behind the eye.
    pub(super) fn follow(&self, formula: &Formula, widget: &Widget, row: Row) -> Option<Vec2> {
        let (info, scope) = (self.reader.info, self.reader.scope(row));
        let thing = formula.row(&scope).or_else(|| {
            let id = formula.number(&scope).filter(|_| formula.table().is_none())?;
            let mut tables =
                THINGS.iter().filter_map(|it| info.content().catalogue().find(it).ok());
            tables.find_map(|it| Some((it, info.look_up(it, &[Cell::Integer(id as i64)])?)))
        })?;
        let eye = &self.layout.eye;
        let seen = place_of(info, thing)? + Vec3::Y * widget.rise - eye.position;
        let clip = eye.to_clip * seen.extend(1.0);
        let across = Vec2::new(clip.x, -clip.y) / clip.w;
        // Some of a widget may show although the thing itself is just out of the picture.
        let is_seen = clip.w > 0.0 && clip.z <= clip.w && across.abs().max_element() < 1.5;
        let is_near = widget.range.is_none_or(|it| seen.length() <= it);
        (is_seen && is_near).then(|| (across + 1.0) / 2.0 * self.layout.size)
    }
}
