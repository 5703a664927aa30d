//! Gathers the files that MEDIA rows name, and bakes their models.

use crate::Importer;
use crate::draft::Draft;
use crate::report::Report;
use glam::Affine3A;
use rowcast_assets::{Model, Pose, Shape};
use rowcast_tables::{Code, Kind, List, Problem};
use std::collections::BTreeMap;

/// Reads every file that a cell names. Gives the hash of each model file's bake.
pub fn gather(
    drafts: &[Draft<'_>],
    importer: &mut Importer<'_>,
    report: &mut Report,
) -> BTreeMap<String, String> {
    let mut models: BTreeMap<&str, Option<Model>> = BTreeMap::new();
    for draft in drafts {
        let columns =
            draft.schema.columns.iter().enumerate().filter(|(_, column)| column.kind == Kind::File);
        for ((column, described), &row) in
            columns.flat_map(|it| draft.order.iter().map(move |row| (it, row)))
        {
            let Some(path) = draft.cell(row, column).as_text() else {
                continue;
            };
            let mut problems = Vec::new();
            let mut keep = |problem| problems.push(draft.place(problem, row, Some(column)));
            match (described.engine, draft.schema.name.as_str()) {
                (true, "media_image") => drop(importer.image_file(path).map_err(keep)),
                (true, "media_model") => {
                    let model = models
                        .entry(path)
                        .or_insert_with(|| importer.model(path).map_err(&mut keep).ok());
                    importer.warnings.drain(..).for_each(keep);
                    problems
                        .extend(model.as_ref().and_then(|model| check_nodes(draft, row, model)));
                }
                _ => drop(importer.file(path).map_err(keep)),
            }
            report.extend(problems);
        }
    }
    let bakes = models
        .into_iter()
        .filter_map(|(path, model)| Some((path.into(), report.keep(model?.to_bytes())?)));
    bakes.map(|(path, bytes)| (path, importer.keep_blob(bytes.into()))).collect()
}

/// Whether the row's choice of nodes and its scale make a shape, as they must when the pack is
/// opened.
fn check_nodes(draft: &Draft<'_>, row: usize, model: &Model) -> Option<Problem> {
    let cell = |name| draft.schema.column(name).map(|column| draft.cell(row, column));
    let list = |name| List::new(cell(name).and_then(|cell| cell.as_text()).unwrap_or_default());
    let scale = cell("scale").and_then(|cell| cell.as_number()).unwrap_or(1.0) as f32;
    let root = Affine3A::from_scale(glam::Vec3::splat(scale));
    let shape = model
        .select(&list("nodes"), &list("hide"))
        .and_then(|it| Shape::new(&Pose::rest(model), &it, root));
    let problem = match shape {
        Ok(shape) if shape.parts.is_empty() => {
            Problem::new(Code::BadMedia, "the model shows nothing").warning()
        }
        other => other.err()?,
    };
    let column = draft.schema.column(problem.place.column.as_deref().unwrap_or("file"));
    Some(draft.place(problem, row, column))
}
