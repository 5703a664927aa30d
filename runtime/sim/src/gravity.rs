//! The pull at a place: the level's own, and that of its fields.

use glam::Vec3;
use rowcast_tables::rows::{Field, Level};
use rowcast_tables::{Content, Id};

/// In metres per second squared.
pub fn at(content: &Content, level: Id<Level>, place: Vec3) -> Vec3 {
    let (mut own, mut pull) = (Vec3::NEG_Y * content.levels[level].gravity, Vec3::ZERO);
    for field in content.fields.referring(Field::LEVEL, level) {
        let (towards, distance) = (field.position - place).normalize_and_length();
        if distance > 0.0 && distance <= field.range {
            let part = field.core.map_or(1.0, |core| (core / distance).min(1.0));
            pull += towards * field.strength * part * part;
            own = if field.replaces { Vec3::ZERO } else { own };
        }
    }
    own + pull
}
