//! Turns the named empties of scenery, such as `prop:crate.001`, into rows.

use super::{Layout, Row, rounded};
use crate::draft::Draft;
use crate::media::Models;
use crate::report::Report;
use glam::{Affine3A, EulerRot, Vec3};
use rowcast_assets::{Model, Pose, model_transform};
use rowcast_tables::{Cell, Code, Problem, Value, nearest};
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

/// Those that a `media_model` row keeps, in that row's space. `tell` gets what is wrong with them.
fn empties(media: &Draft, row: usize, model: &Model, mut tell: impl FnMut(Problem)) -> Vec<Empty> {
    let shown =
        model.select(&media.list(row, "nodes"), &media.list(row, "hide")).unwrap_or_default();
    let (pose, mut root) = (Pose::rest(model), turned(media, row));
    root.translation.y = number(media, row, "rise");
    if media.named(row, "recentre") == Cell::Integer(1) {
        root *= pose.recentring(&shown);
    }
    let (mut found, mut taken) = (Vec::new(), HashMap::new());
    for (at, node) in model.nodes.iter().enumerate().filter(|(at, _)| shown.get(*at) == Some(&true))
    {
        let whole = node.name.trim();
        let bare = Some(whole).filter(|it| without_number(it).eq_ignore_ascii_case("start"));
        let Some((word, name)) = whole.split_once(':').or(bare.map(|it| ("start", it))) else {
            continue;
        };
        let (word, name) = (word.trim().to_lowercase(), name.trim());
        let ignored =
            |why| Problem::new(Code::Ignored, format!("the node {whole:?} {why}")).warning();
        match (KINDS.iter().find(|it| it.0 == word), nearest(&word, KINDS.map(|it| it.0))) {
            (Some(_), _) if node.mesh.is_some() && bare.is_none() => {
                tell(ignored("has a mesh, so it places nothing").help("give its name to an empty"));
            }
            (_, _) if node.mesh.is_some() => {}
            (Some(&kind), _) => match taken.insert((kind.1, name), whole) {
                None => found.push(Empty {
                    kind,
                    name: name.into(),
                    transform: root * pose.transform(at),
                }),
                Some(other) => {
                    let message =
                        format!("the empties {other:?} and {whole:?} would make rows with one key");
                    tell(
                        Problem::new(Code::DuplicateKey, message).help("end one's name with .001"),
                    );
                }
            },
            (None, Some(meant)) => {
                tell(ignored("places nothing").help(format!("did you mean \"{meant}:{name}\"?")))
            }
            (None, None) => {}
        }
    }
    found
}

pub fn place(layout: &mut Layout<'_>, models: &Models, report: &mut Report) -> Result<(), Problem> {
    let drafts = layout.drafts;
    let (table, media) = (drafts.position("init_scenery"), drafts.of("media_model"));
    let (scenery, mut known) = (&drafts.0[table], HashMap::new());
    let Some(model) = scenery.schema.column("model") else {
        return Ok(());
    };
    for &row in scenery.order.iter().filter(|&&row| scenery.is_sound(row)) {
        let key = scenery.cell(row, model);
        let found = known.entry(key).or_insert_with(|| {
            models.called(media, key).map_or(Vec::new(), |(row, model)| {
                let file = media.schema.column("file");
                empties(media, row, model, |problem| report.push(media.place(problem, row, file)))
            })
        });
        for empty in found.iter() {
            let place = Vec3::from(["x", "y", "z"].map(|it| number(scenery, row, it)));
            let transform =
                Affine3A::from_translation(place) * turned(scenery, row) * empty.transform;
            if let Some(named) = named_by(empty, layout) {
                layout.add(row_for(layout, (table, row), (empty, &named), transform))?;
            }
        }
    }
    Ok(())
}

/// The key of what an empty places. One that no row has follows the migrations, so that a rename
/// needs no new export of the model. None if they drop it.
fn named_by(empty: &Empty, layout: &Layout<'_>) -> Option<String> {
    let ((_, table, column), drafts) = (empty.kind, layout.drafts);
    let schema = &drafts.of(table).schema;
    let Some(target) = schema.column(column).and_then(|it| schema.columns[it].target) else {
        return Some(String::new());
    };
    let (target, bare) = (&drafts.0[target.0], without_number(&empty.name));
    let live = [&empty.name, bare].into_iter().find(|it| target.keyed(Cell::Text(it)).is_some());
    let mut sheets = layout.migrations.values().map(|it| &it.renames);
    live.or_else(|| sheets.try_fold(bare, |key, it| it.after(&target.schema.name, key)))
        .map(String::from)
}

fn row_for(
    layout: &Layout<'_>,
    source: (usize, usize),
    (empty, key): (&Empty, &str),
    transform: Affine3A,
) -> Row {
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
        "key" => Value::from(&*format!("{}/{}", scenery.cell(source.1, 0), empty.name)),
        "level" => scenery.named(source.1, "level").to_value(),
        name if name == named => key.into(),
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
