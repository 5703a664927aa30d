//! `view`: shows or lists one model file.

use crate::arguments::View;
use crate::output::{counted, say, tell};
use glam::Affine3A;
use rowcast::{Problem, Problems};
use rowcast_assets::rig::{Motion, Rig};
use rowcast_assets::{Model, Pose, Shape};
use rowcast_author::{LooseModel, import_loose};
use rowcast_host::{App, Canvas, Exhibit, SystemClock, Viewer, run_in_windows};
use rowcast_render::Gpu;
use rowcast_rig::Pane;
use rowcast_store::write_file;
use rowcast_tables::rows::AnimationEnds;
use std::sync::atomic::AtomicBool;

pub fn view(arguments: &View) -> Result<(), Problems> {
    let LooseModel { model, images, warnings } =
        import_loose(&arguments.model, arguments.root.as_deref())?;
    tell(&warnings);
    let in_file = |problem: Problem| problem.file(arguments.model.display());
    let clip = arguments.clip.as_ref().map(|it| model.clip(it)).transpose().map_err(in_file)?;
    let time = arguments.time.or(arguments.screenshot.as_ref().map(|_| 0.0));
    let (rest, shown) = (Pose::rest(&model), vec![true; model.nodes.len()]);
    let pose = clip.map(|it| Pose::sample(&model, it, time.unwrap_or(0.0)));
    let shape =
        Shape::new(pose.as_ref().unwrap_or(&rest), &shown, Affine3A::IDENTITY).map_err(in_file)?;
    if arguments.list {
        say(listing(&model, &shape))?;
    }
    let (bounds, exhibit) = match clip {
        None => (shape.bounds, Exhibit::Still(shape)),
        Some(clip) => {
            let motions = vec![Motion::new(clip, AnimationEnds::Loop)];
            let rig = Rig::new(&rest, &shown, Affine3A::IDENTITY, motions, &[]).map_err(in_file)?;
            (time.map_or(rig.bounds, |_| shape.bounds), Exhibit::Posed(rig.into(), time))
        }
    };
    let mut viewer = Viewer::new(exhibit, bounds, images);
    if let Some(path) = &arguments.screenshot {
        let mut canvas = Canvas::new(&Gpu::offscreen()?, arguments.size)?;
        viewer.frame(&mut SystemClock::default(), &mut canvas)?;
        write_file(path, &canvas.read()?.to_png()?)?;
    } else if !arguments.list {
        let title = arguments.model.file_name().unwrap_or_default().to_string_lossy();
        viewer.pane = Some(Pane::plain(&title, arguments.size));
        run_in_windows(&mut viewer, &AtomicBool::new(false))?;
        tell(&viewer.warnings);
    }
    Ok(())
}

fn listing(model: &Model, shape: &Shape) -> String {
    const DEEPEST_INDENT: usize = 40;
    let mut lines = Vec::new();
    if !shape.bounds.is_empty() {
        let (size, min, max) = (shape.bounds.half_size() * 2.0, shape.bounds.min, shape.bounds.max);
        lines.push(format!(
            "size: {:.3} x {:.3} x {:.3}, from {min:.3} to {max:.3}",
            size.x, size.y, size.z
        ));
    }
    lines.push("nodes:".into());
    let mut depths: Vec<usize> = Vec::new();
    for node in &model.nodes {
        let depth = node.parent.map_or(1, |parent| depths[parent] + 1).min(DEEPEST_INDENT);
        depths.push(depth);
        let triangles = node
            .mesh
            .map(|mesh| model.meshes[mesh].iter().map(|it| it.geometry.triangles().len()).sum());
        let note =
            triangles.map_or(String::new(), |count| format!("  ({})", counted(count, "triangle")));
        lines.push(format!("{}{}{note}", "  ".repeat(depth), node.name));
    }
    lines.push(if model.clips.is_empty() { "clips: none" } else { "clips:" }.into());
    lines.extend(
        model.clips.iter().map(|clip| format!("  {}  ({:.2} s)", clip.name, clip.duration())),
    );
    lines.join("\n")
}
