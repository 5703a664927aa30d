//! A whole tick with guards that chase the player among crates, against rapier's character
//! controller.

use crate::Result;
use crate::games::{Games, sheet};
use crate::race::{Outcome, race, timed};
use glam::Vec3;
use rapier3d::control::KinematicCharacterController;
use rapier3d::prelude::{Capsule, ColliderBuilder, PhysicsWorld, Pose};
use rowcast::{Game, internal};
use rowcast_sim::{Input, World};
use rowcast_tables::rows::AgentErrand;
use std::path::{Path, PathBuf};

const FEW: usize = 1000;
const MANY: usize = 10_000;
/// In metres. The crates are low enough to see over.
const SIDE: f32 = 200.0;
const CRATES: usize = 20;
const CRATE: Vec3 = Vec3::new(2.0, 0.8, 2.0);
/// Each round is this many ticks, so that all looks and searches fall within it.
const TICKS: usize = 60;
const ROUNDS: usize = 7;

/// The middle of each block's base, and its size.
fn blocks() -> Vec<(Vec3, Vec3)> {
    let place = |at| Vec3::new((at % CRATES) as f32, 0.0, (at / CRATES) as f32) * 10.0;
    let crates = (0..CRATES * CRATES).map(|at| (place(at), CRATE));
    let floor = (Vec3::new(SIDE / 2.0, -1.0, SIDE / 2.0), Vec3::new(SIDE + 80.0, 1.0, SIDE + 80.0));
    crates.chain([floor]).collect()
}

fn chase(games: &Games, count: usize) -> Result<World> {
    begin(&yard(games, count)?)
}

/// The guards start in the lanes between the crates, and the player stands beyond them all.
pub fn yard(games: &Games, count: usize) -> Result<PathBuf> {
    let (blocks, lanes) = (blocks(), CRATES * if count > FEW { 4 } else { 1 });
    let block = |at: usize| {
        let (Vec3 { x, y, z }, size) = blocks[at];
        format!("{at},level,{x},{y},{z},{},{},{}", size.x, size.y, size.z)
    };
    let spawn = |at: usize| {
        let (lane, along) = (at % lanes, (at / lanes) as f32 / (count / lanes) as f32);
        let x = (lane % CRATES * 10 + 2 + lane / CRATES * 2) as f32;
        format!("{at},level,guard,{x},{}", along * SIDE)
    };
    let files = [
        ("tables/init_block.csv", sheet("key,level,x,y,z,width,height,depth", blocks.len(), block)),
        ("tables/init_spawn.csv", sheet("key,level,actor,x,z", count, spawn)),
        ("tables/db_actor.csv", "key,behaviour,run_speed\nguard,keen,3".into()),
        ("tables/db_behaviour.csv", "key,extends,sight,sight_angle\nkeen,guard,999,360".into()),
        ("tables/start.sql", "UPDATE init_start SET x = 95, z = -35;".into()),
        ("tables/unbounded.sql", "UPDATE db_setting SET path_budget = 1000000000;".into()),
    ];
    games.write(&format!("agents-{count}"), files)
}

/// A second into the chase.
pub fn begin(yard: &Path) -> Result<World> {
    let mut world = internal::simulation(&Game::open(yard)?, None, None)?;
    world.join(1)?;
    second(&mut world)?;
    Ok(world)
}

/// The time of one tick in a second of play. Fails unless all then see the player and are on their
/// way.
fn second(world: &mut World) -> Result<f64> {
    let input = Input::resumed(&world.info);
    let time = timed(|| Ok((0..TICKS).try_for_each(|_| world.tick(&input, &mut ()))?))?;
    let chasers = world.info.agents.iter().filter(|it| it.sees && it.errand == AgentErrand::Going);
    match world.info.bodies.len() - 1 - chasers.count() {
        0 => Ok(time / TICKS as f64),
        idle => Err(format!("{idle} guards do not chase").into()),
    }
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let mut bare = PhysicsWorld::new();
    for (base, size) in blocks() {
        let cuboid = ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
        bare.insert_collider(cuboid.translation(base + Vec3::Y * size / 2.0), None);
    }
    bare.step();
    let count = games.scaled(FEW);
    let mut few = chase(games, count)?;
    let steps = few.info.bodies.iter().take(count).map(|it| (it.position, it.velocity / 60.0));
    let steps = Vec::from_iter(steps);
    let (capsule, walker) = (Capsule::new_y(0.55, 0.35), KinematicCharacterController::default());
    let moves = |_| {
        let queries = bare.query_pipeline();
        let walk = |&(feet, step): &(Vec3, Vec3)| {
            let pose = Pose::from_translation(feet + Vec3::Y * 0.92);
            walker.move_shape(1.0 / 60.0, &queries, &capsule, &pose, step.with_y(-0.02), |_| {})
        };
        timed(|| Ok(steps.iter().map(walk).filter(|it| it.grounded).count()))
    };
    let outcome = |count, baseline, [ours, theirs]: [f64; 2], target| Outcome {
        name: format!("agents/{count}"),
        baseline,
        ours: ours * 1e3,
        theirs: theirs * 1e3,
        unit: "ms",
        target,
    };
    let alone = race(ROUNDS, |_| second(&mut few), moves)?;
    let alone = outcome(count, "as many calls of move_shape", alone, 0.1);
    if games.scale.is_some() {
        return Ok(vec![alone]);
    }
    let (mut few, mut many) = (chase(games, FEW)?, chase(games, MANY)?);
    let scaled = race(ROUNDS, |_| second(&mut many), |_| second(&mut few))?;
    Ok(vec![alone, outcome(MANY, "1,000 agents", scaled, 12.0)])
}
