//! The pull at a place: the level's own, and that of its fields.

use crate::Done;
use glam::Vec3;
use rowcast_tables::rows::{Field, FieldState, Level};
use rowcast_tables::{Content, Id, InfoTables, Rows};

/// In metres per second squared.
pub fn at(content: &Content, switched: &Rows<FieldState>, level: Id<Level>, place: Vec3) -> Vec3 {
    let (mut own, mut pull) = (Vec3::NEG_Y * content.levels[level].gravity, Vec3::ZERO);
    for (id, field) in content.fields.entries_referring(Field::LEVEL, level) {
        let (towards, distance) = (field.position - place).normalize_and_length();
        if distance > 0.0
            && distance <= field.range
            && switched.get(&id).map_or(field.enabled, |it| it.enabled)
        {
            let part = field.core.map_or(1.0, |core| (core / distance).min(1.0));
            pull += towards * field.strength * part * part;
            own = if field.replaces { Vec3::ZERO } else { own };
        }
    }
    own + pull
}

/// All that rests within its range wakes, to feel the change.
pub fn switch(content: &Content, info: &mut InfoTables, id: Id<Field>, enabled: bool) -> Done {
    let field = &content.fields[id];
    if info.fields.get(&id).map_or(field.enabled, |it| it.enabled) == enabled {
        return Ok(());
    }
    let feels =
        |level, place: Vec3| level == field.level && place.distance(field.position) <= field.range;
    info.props.edit_each(|it| it.asleep && feels(it.level, it.position), |it| it.asleep = false)?;
    info.bodies
        .edit_each(|it| it.asleep && feels(it.level, it.position), |it| it.asleep = false)?;
    let mut row = FieldState::new(id);
    row.enabled = enabled;
    info.fields.put(row)
}
