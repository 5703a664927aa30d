//! Turns the named empties of scenery, such as `prop:crate.001`, into rows.

use super::{Layout, Row, rounded};
use crate::draft::Draft;
use crate::media::Models;
use glam::{Affine3A, EulerRot, Vec3};
use rowcast_assets::{Model, Pose, model_transform};
use rowcast_tables::{Cell, List, Problem, Value};
use std::collections::HashMap;

/// The word before the colon, the table that gets a row, and the column that takes the name.
const KINDS: [(&str, &str, &str); 7] = [
    ("prefab", "init_placement", "prefab"),
    ("actor", "init_spawn", "actor"),
    ("prop", "init_spawn", "prop"),
    ("item", "init_spawn", "item"),
    ("marker", "init_marker", ""),
    ("trigger", "init_trigger", ""),
    ("start", "init_start", ""),
];

struct Empty {
    kind: (&'static str, &'static str, &'static str),
    name: String,
    /// The name, made unique in its model and table.
    key: String,
    transform: Affine3A,
}

/// Blender tells copies apart as `crate.001`.
fn without_number(name: &str) -> &str {
    let is_number = |it: &str| it.len() >= 3 && it.bytes().all(|it| it.is_ascii_digit());
    name.rsplit_once('.').filter(|(_, end)| is_number(end)).map_or(name, |(stem, _)| stem)
}

fn number(draft: &Draft, row: usize, column: &str) -> f32 {
    draft.named(row, column).as_number().unwrap_or(0.0) as f32
}

/// By a row's `scale`, `yaw`, `pitch` and `roll`.
fn turned(draft: &Draft, row: usize) -> Affine3A {
    let angles = ["yaw", "pitch", "roll"].map(|it| number(draft, row, it));
    model_transform(number(draft, row, "scale"), angles)
}

/// Those that a `media_model` row keeps, in that row's space.
fn empties(media: &Draft, row: usize, model: &Model) -> Vec<Empty> {
    let [nodes, hide] =
        ["nodes", "hide"].map(|it| List::new(media.named(row, it).as_text().unwrap_or_default()));
    let (shown, pose) = (model.select(&nodes, &hide).unwrap_or_default(), Pose::rest(model));
    let mut counts = HashMap::new();
    let found = model.nodes.iter().zip(shown).enumerate().filter_map(|(at, (node, is_shown))| {
        let whole = node.name.trim();
        let bare = Some(whole).filter(|it| without_number(it).eq_ignore_ascii_case("start"));
        let (word, name) = whole.split_once(':').or(bare.map(|it| ("start", it)))?;
        let kind = *KINDS.iter().find(|it| it.0.eq_ignore_ascii_case(word.trim()))?;
        let name = Some(name.trim()).filter(|_| is_shown && node.mesh.is_none())?;
        let count = counts.entry((kind.1, name)).and_modify(|it| *it += 1).or_insert(1);
        let key = if *count == 1 { name.into() } else { format!("{name}#{count}") };
        Some(Empty {
            kind,
            name: name.into(),
            key,
            transform: turned(media, row) * pose.transform(at),
        })
    });
    found.collect()
}

pub fn place(layout: &mut Layout<'_>, models: &Models) -> Result<(), Problem> {
    let drafts = layout.drafts;
    let (table, media) = (drafts.position("init_scenery"), drafts.of("media_model"));
    let (scenery, mut known) = (&drafts.0[table], HashMap::new());
    let Some(model) = scenery.schema.column("model") else {
        return Ok(());
    };
    for &row in scenery.order.iter().filter(|&&row| scenery.is_sound(row)) {
        let key = scenery.cell(row, model);
        let found = known.entry(key).or_insert_with(|| {
            models.called(media, key).map_or(Vec::new(), |(row, model)| empties(media, row, model))
        });
        for empty in found.iter() {
            let place = Vec3::from(["x", "y", "z"].map(|it| number(scenery, row, it)));
            let transform =
                Affine3A::from_translation(place) * turned(scenery, row) * empty.transform;
            layout.add(row_for(layout, (table, row), empty, transform))?;
        }
    }
    Ok(())
}

fn row_for(layout: &Layout<'_>, source: (usize, usize), empty: &Empty, transform: Affine3A) -> Row {
    let (drafts, (word, table, named)) = (layout.drafts, empty.kind);
    let (scenery, table) = (&drafts.0[source.0], drafts.position(table));
    let (scale, rotation, mut place) = transform.to_scale_rotation_translation();
    // An empty that is drawn as a cube reaches a unit each way from its origin.
    let size = scale.abs() * 2.0;
    if word == "trigger" {
        place.y -= size.y / 2.0;
    }
    let (yaw, pitch, roll) = rotation.to_euler(EulerRot::YXZ);
    let angle = |radians: f32| rounded((f64::from(radians).to_degrees() * 1e3).round() / 1e3);
    let cell = |column: &rowcast_tables::Column| match &*column.name {
        _ if !column.engine => column.default.clone(),
        "key" => Value::from(&*format!("{}/{}", scenery.cell(source.1, 0), empty.key)),
        "level" => scenery.named(source.1, "level").to_value(),
        name if name == named => {
            let target = column.target.map(|it| &drafts.0[it.0]);
            let is_exact = target.is_some_and(|it| it.keyed(Cell::Text(&empty.name)).is_some());
            Value::from(if is_exact { &empty.name } else { without_number(&empty.name) })
        }
        "x" => rounded(place.x.into()),
        "y" => rounded(place.y.into()),
        "z" => rounded(place.z.into()),
        "width" => rounded(size.x.into()),
        "height" => rounded(size.y.into()),
        "depth" => rounded(size.z.into()),
        "yaw" => angle(yaw),
        "pitch" => angle(pitch),
        "roll" => angle(roll),
        _ => column.default.clone(),
    };
    Row { table, cells: drafts.0[table].schema.columns.iter().map(cell).collect(), source }
}
