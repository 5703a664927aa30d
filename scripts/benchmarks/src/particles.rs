//! The time that a frame takes before the GPU has it, with 100,000 particles from 100 emitters,
//! against the same emitters with one particle each.

use crate::Result;
use crate::games::{Games, sheet};
use crate::race::{Outcome, race, timed};
use rowcast::{Game, internal};
use rowcast_host::{Canvas, Screen, Session};
use rowcast_render::{Gpu, View};

const EMITTERS: usize = 100;
const EACH: usize = 1000;
const SIZE: [u32; 2] = [64, 36];
const FRAMES: usize = 201;

/// Gives the time of a tick and of the work up to the submitting of its picture.
fn fountains(
    games: &Games,
    gpu: &Gpu,
    each: usize,
) -> Result<impl FnMut(usize) -> Result<f64> + use<>> {
    let emitter = |at: usize| format!("{at},level,water,{},-{}", at % 10 * 2, 30 + at / 10 * 2);
    let files = [
        ("tables/init_emitter.csv", sheet("key,level,particles,x,z", EMITTERS, emitter)),
        ("tables/db_sprite.csv", "key,width\ndrop,0.1".into()),
        (
            "tables/db_particle.csv",
            format!("key,sprite,count,speed,gravity\nwater,drop,{each},6,10"),
        ),
        ("tables/weightless.sql", "UPDATE init_level SET gravity = 0;".into()),
    ];
    let game = Game::open(games.write(&format!("particles-{each}"), files)?)?;
    let mut session = Session::new(internal::simulation(&game, None, None)?)?;
    let mut canvas = Canvas::new(gpu, SIZE)?;
    Ok(move |_| {
        let mut triangles = 0;
        let time = timed(|| {
            session.tick()?;
            session.show(1.0, &mut ())?;
            let (painter, target) = canvas.begin()?.ok_or("the canvas takes no frame")?;
            let (info, assets) = (&session.world.info, session.world.assets());
            triangles = painter.paint(info, assets, &View::of_rows(info, SIZE), target)?.triangles;
            Ok(())
        })?;
        canvas.present()?;
        match triangles == 2 * EMITTERS * each {
            true => Ok(time),
            false => Err(format!("{triangles} triangles were drawn").into()),
        }
    })
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let gpu = Gpu::offscreen()?;
    eprintln!("drawing with {}", gpu.name());
    let each = games.scaled(EACH);
    let (mut many, few) = (fountains(games, &gpu, each)?, fountains(games, &gpu, 1)?);
    // A software rasteriser empties the caches, so each timed frame follows one of many particles.
    let mut before = fountains(games, &gpu, each)?;
    let ours = |frame| before(frame).and_then(|_| many(frame));
    let [ours, theirs] = race(games.rounds(FRAMES), ours, few)?.map(|it| it * 1e6);
    let (name, baseline) =
        (format!("particles/{}", EMITTERS * each), "their emitters with one each");
    Ok(vec![Outcome { name, baseline, ours, theirs, unit: "us", target: 1.0 }])
}
