//! The scenes of a published study of Unity on phones: an asteroid field drawn in three ways, 77
//! lights on three paths, and four materials. Where Rowcast has no target of its own, the study's
//! ratio is the target.

mod asteroids;
mod scenes;

use crate::Result;
use crate::games::Games;
use crate::race::{Outcome, race, timed};
use rowcast::{Game, internal};
use rowcast_assets::Image;
use rowcast_host::{Canvas, Session};
use rowcast_render::Gpu;
use scenes::{Field, Files, SIZE};
use std::path::Path;

const FRAMES: usize = 31;

struct Scene {
    name: String,
    session: Session,
    canvas: Canvas,
}

impl Scene {
    fn open(
        (games, gpu): (&Games, &Gpu),
        name: &str,
        files: Files,
        pictures: Option<&Path>,
    ) -> Result<Scene> {
        let file = name.replace('/', "-");
        let game = Game::open(games.write(&file, files)?)?;
        let session = Session::new(internal::simulation(&game, None, None)?)?;
        let mut scene = Scene { name: name.into(), session, canvas: Canvas::new(gpu, SIZE)? };
        scene.frame()?;
        if let Some(drawn) = &scene.session.drawn {
            let (stats, meshes) = (drawn.stats, scene.mesh_memory());
            eprintln!(
                "{} triangles, {} draw calls, {meshes:.2} MiB of meshes",
                stats.triangles, stats.draw_calls
            );
        }
        if let Some(folder) = pictures {
            rowcast_store::write_file(
                &folder.join(file + ".png"),
                &scene.canvas.read()?.to_png()?,
            )?;
        }
        Ok(scene)
    }

    /// A whole frame, with its tick, until the device has finished.
    fn frame(&mut self) -> Result<f64> {
        timed(|| {
            self.session.tick()?;
            Ok(self.session.show(1.0, &mut self.canvas)?)
        })
    }

    fn against(
        &mut self,
        other: &mut Scene,
        baseline: &'static str,
        target: f64,
    ) -> Result<Outcome> {
        let [ours, theirs] = race(FRAMES, |_| self.frame(), |_| other.frame())?.map(|it| it * 1e3);
        Ok(Outcome { name: self.name.clone(), baseline, ours, theirs, unit: "ms", target })
    }

    /// In MiB.
    fn mesh_memory(&self) -> f64 {
        let mut kinds = self.session.drawn.iter().flat_map(|it| it.memory_by_kind());
        kinds.find(|it| it.0 == "meshes").map_or(f64::NAN, |it| it.1 as f64 / f64::from(1 << 20))
    }

    /// A scene that is quick by showing something else does not count.
    fn looks_like(&self, other: &Scene, most: f64) -> Result<()> {
        let [Image { pixels: own, .. }, Image { pixels: others, .. }] =
            [self.canvas.read()?, other.canvas.read()?];
        let gaps = own
            .as_flattened()
            .iter()
            .zip(others.as_flattened())
            .map(|(a, b)| f64::from(a.abs_diff(*b)));
        let mean = gaps.sum::<f64>() / (3 * own.len()) as f64;
        match mean <= most {
            true => Ok(()),
            false => {
                Err(format!("{} differs from {} by {mean:.2} of 255", self.name, other.name).into())
            }
        }
    }
}

/// `pictures` is a folder for a picture of each scene.
pub fn run(games: &Games, pictures: Option<&Path>) -> Result<Vec<Outcome>> {
    let gpu = Gpu::offscreen()?;
    eprintln!("drawing with {}", gpu.name());
    let open = |name: &str, files| Scene::open((games, &gpu), name, files, pictures);
    if let Some(scale) = games.scale {
        return grown(scale, open);
    }
    let mut all = Vec::new();

    let mut merged = open("field/merged", scenes::field(Field::Merged, 1))?;
    for (name, field, target, within) in [
        ("field/decimated", Field::Decimated, 1.0, 3.0),
        ("field/instanced", Field::Instanced, 1.0, 0.1),
        ("field/instanced/lod", Field::Simplified, 0.5, 1.5),
    ] {
        let (mut scene, baseline) = (open(name, scenes::field(field, 1))?, "one merged mesh");
        scene.looks_like(&merged, within)?;
        all.push(scene.against(&mut merged, baseline, target)?);
        if field == Field::Instanced {
            let (name, ours, theirs) =
                (format!("{name}/memory"), scene.mesh_memory(), merged.mesh_memory());
            all.push(Outcome { name, baseline, ours, theirs, unit: "MiB", target: 0.033 });
        }
    }

    let reaching = scenes::lights_on_the_mean_pixel();
    eprintln!("{reaching:.1} lights reach the mean pixel");
    if reaching < 4.0 {
        return Err("too few lights reach a pixel".into());
    }
    let mut vertex = open("lights/vertex", scenes::lights("vertex", false, 1)?)?;
    for (name, path, is_baked, target) in [
        ("lights/forward", "forward", false, 2.0),
        ("lights/deferred", "deferred", false, 10.2),
        ("lights/baked", "forward", true, 1.2),
    ] {
        let mut scene = open(name, scenes::lights(path, is_baked, 1)?)?;
        scene.looks_like(&vertex, if is_baked { 20.0 } else { 3.0 })?;
        all.push(scene.against(&mut vertex, "vertex lighting", target)?);
    }

    let mut diffuse = open("material/diffuse", scenes::material("diffuse")?)?;
    for shading in ["specular", "rim", "metallic"] {
        let mut scene = open(&format!("material/{shading}"), scenes::material(shading)?)?;
        all.push(scene.against(&mut diffuse, "the diffuse material", 2.05)?);
    }
    Ok(all)
}

/// Those that have a size. The baseline is the scene itself, as only its own time is wanted.
fn grown(scale: usize, open: impl Fn(&str, Files) -> Result<Scene>) -> Result<Vec<Outcome>> {
    let scenes = [
        ("field/instanced", scenes::field(Field::Instanced, scale)),
        ("field/instanced/lod", scenes::field(Field::Simplified, scale)),
        ("lights/forward", scenes::lights("forward", false, scale)?),
        ("lights/deferred", scenes::lights("deferred", false, scale)?),
    ];
    let measure = |(name, files): (&str, Files)| {
        let mut scene = open(name, files)?;
        let ours = race(5, |_| scene.frame(), |_| Ok(0.0))?[0] * 1e3;
        Ok(Outcome {
            name: name.into(),
            baseline: "itself",
            ours,
            theirs: ours,
            unit: "ms",
            target: 1.0,
        })
    };
    scenes.into_iter().map(measure).collect()
}
