//! Gathers the files that MEDIA rows name, bakes their models, and checks the nodes and clips that
//! rows name in those.

use crate::Importer;
use crate::draft::Draft;
use crate::import::Baked;
use crate::memo::{Memo, Print};
use crate::report::Report;
use glam::Affine3A;
use rowcast_assets::{Model, Pose, Shape};
use rowcast_tables::{Cell, Code, Kind, List, Problem, Problems};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The checks against models that the last build made.
#[derive(Default)]
pub struct Verdicts {
    nodes: Memo<Option<Problem>>,
    clips: Memo<Problems>,
}

/// Each model file that rows name, if it could be baked.
#[derive(Default)]
pub struct Models(BTreeMap<String, Option<Arc<Baked>>>);

impl Models {
    /// The hash of each file's bake.
    pub fn bakes(&self) -> BTreeMap<String, String> {
        let baked = self.0.iter().filter_map(|(path, baked)| Some((path, baked.as_ref()?)));
        baked.map(|(path, baked)| (path.clone(), baked.hash.clone())).collect()
    }

    /// The row that has this key in `rows`, the draft of `media_model`, and its model.
    pub fn called(&self, rows: &Draft, key: Cell<'_>) -> Option<(usize, &Model)> {
        let row = rows.keyed(key)?;
        Some((row, &self.0.get(rows.named(row, "file").as_text()?)?.as_ref()?.model))
    }
}

/// Reads every file that a cell names.
pub fn gather(
    drafts: &[Arc<Draft>],
    importer: &mut Importer<'_>,
    checked: &mut Verdicts,
    report: &mut Report,
) -> Models {
    let mut models = Models::default();
    for draft in drafts {
        let columns =
            draft.schema.columns.iter().enumerate().filter(|(_, column)| column.kind == Kind::File);
        for ((column, described), &row) in
            columns.flat_map(|it| draft.order.iter().map(move |row| (it, row)))
        {
            let Some(path) = draft.cell(row, column).as_text() else {
                continue;
            };
            let mut keep = |problem| report.push(draft.place(problem, row, Some(column)));
            match (described.engine, draft.schema.name.as_str()) {
                (true, "media_image") => drop(importer.image_file(path).map_err(keep)),
                (true, "media_recording") => {
                    importer.recording_file(path).unwrap_or_else(Some).into_iter().for_each(keep);
                }
                (true, "media_model") => {
                    let baked = models.0.entry(path.into()).or_insert_with(|| {
                        let baked = importer.baked(path).map_err(&mut keep).ok()?;
                        baked.warnings.iter().cloned().for_each(keep);
                        Some(baked)
                    });
                    report.extend(
                        baked
                            .as_ref()
                            .and_then(|it| check_nodes(draft, row, it, &mut checked.nodes)),
                    );
                }
                _ => drop(importer.file(path).map_err(keep)),
            }
        }
    }
    if let Some(rows) = drafts.iter().find(|draft| draft.schema.name == "media_model") {
        let all = Print::of((rows.print, models.bakes()));
        for draft in
            drafts.iter().filter(|it| it.schema.columns.iter().any(|it| it.clip_of.is_some()))
        {
            report.append(
                checked
                    .clips
                    .get(Print::of((draft.print, all)), || check_clips(draft, rows, &models)),
            );
        }
    }
    checked.nodes.sweep();
    checked.clips.sweep();
    models
}

/// Whether the row's choice of nodes and its scale make a shape, as they must when the pack is
/// opened.
fn check_nodes(
    draft: &Draft,
    row: usize,
    baked: &Baked,
    memo: &mut Memo<Option<Problem>>,
) -> Option<Problem> {
    let [nodes, hide, scale] = ["nodes", "hide", "scale"].map(|name| draft.named(row, name));
    let judge = || {
        let [nodes, hide] = [nodes, hide].map(|cell| List::new(cell.as_text().unwrap_or_default()));
        let root = Affine3A::from_scale(glam::Vec3::splat(scale.as_number().unwrap_or(1.0) as f32));
        match baked
            .model
            .select(&nodes, &hide)
            .and_then(|it| Shape::new(&Pose::rest(&baked.model), &it, root))
        {
            Ok(shape) if shape.parts.is_empty() => {
                Some(Problem::new(Code::BadMedia, "the model shows nothing").warning())
            }
            other => other.err(),
        }
    };
    let problem = memo.get(Print::of((&baked.hash, nodes, hide, scale)), judge).clone()?;
    let column = draft.schema.column(problem.place.column.as_deref().unwrap_or("file"));
    Some(draft.place(problem, row, column))
}

/// `rows` is the draft of `media_model`.
fn check_clips(draft: &Draft, rows: &Draft, models: &Models) -> Problems {
    let mut report = Report::default();
    for (at, column) in draft.schema.columns.iter().enumerate() {
        for (of, &row) in
            column.clip_of.into_iter().flat_map(|of| draft.order.iter().map(move |row| (of, row)))
        {
            let text = draft.cell(row, at).as_text().unwrap_or_default();
            let clips =
                text.split(|c| c == ',' && column.kind == Kind::List).filter(|it| !it.is_empty());
            let problems = clips.filter_map(|clip| match draft.cell(row, of) {
                Cell::Null if draft.is_sound(row) => {
                    let message = format!(
                        "there is a clip, but {} names no model",
                        draft.schema.columns[of].name
                    );
                    Some(Problem::new(Code::UnknownNode, message))
                }
                key => models.called(rows, key)?.1.clip(clip).err(),
            });
            report.extend(problems.map(|problem| draft.place(problem, row, Some(at))));
        }
    }
    report.finish()
}
