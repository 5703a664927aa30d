//! A whole tick with projectiles in flight among pillars, against their shape casts alone.

use crate::Result;
use crate::games::{Games, sheet};
use crate::race::{Outcome, race, timed};
use fastrand::Rng;
use glam::Vec3;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, ColliderBuilder, PhysicsWorld, Pose};
use rowcast::{Game, internal};
use rowcast_sim::{Input, World};
use rowcast_tables::rows::ProjectileState;
use std::cell::RefCell;

const IN_FLIGHT: usize = 5000;
const PILLARS: usize = 40;
/// In metres, and metres per second.
const GAP: f32 = 5.0;
const RADIUS: f32 = 0.05;
const SPEED: f32 = 40.0;
const ROUNDS: usize = 601;

/// The middle of each block's base, and its size: a floor and a grid of pillars.
fn blocks() -> Vec<(Vec3, Vec3)> {
    let pillar = |at| Vec3::new((at % PILLARS) as f32, 0.0, (at / PILLARS) as f32) * GAP;
    let pillars = (0..PILLARS * PILLARS).map(|at| (pillar(at), Vec3::new(1.0, 8.0, 1.0)));
    pillars.chain([(Vec3::NEG_Y, Vec3::new(900.0, 1.0, 900.0))]).collect()
}

/// Replaces those that have hit or have flown for their second.
fn top_up(world: &mut World, count: usize, random: &mut Rng) -> Result<()> {
    let content = world.content().clone();
    let found = content.projectiles.find("shot").zip(world.info.progress.level);
    let (kind, level) = found.ok_or("the game has no projectile or no level")?;
    let refused = |it: rowcast_tables::NotFinite| it.problem(content.catalogue());
    while world.info.projectiles.len() < count {
        let mut row =
            ProjectileState::new(world.info.counter.take().map_err(refused)?, kind, level);
        let [x, z] = [(); 2].map(|()| (random.usize(..PILLARS) as f32 + 0.5) * GAP);
        let way = Vec3::new(random.f32() - 0.5, (random.f32() - 0.5) / 10.0, random.f32() - 0.5);
        (row.position, row.velocity) = (Vec3::new(x, 2.0, z), way.normalize_or(Vec3::X) * SPEED);
        row.until = world.info.clock.tick + 60;
        world.info.projectiles.put(row).map_err(refused)?;
    }
    Ok(())
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let (blocks, mut bare) = (blocks(), PhysicsWorld::new());
    for &(base, size) in &blocks {
        let cuboid = ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
        bare.insert_collider(cuboid.translation(base + Vec3::Y * size / 2.0), None);
    }
    bare.step();
    let row = |at: usize| {
        let (Vec3 { x, y, z }, size) = blocks[at];
        format!("{at},level,{x},{y},{z},{},{},{}", size.x, size.y, size.z)
    };
    let files = [
        ("tables/init_block.csv", sheet("key,level,x,y,z,width,height,depth", blocks.len(), row)),
        ("tables/db_projectile.csv", format!("key,radius\nshot,{RADIUS}")),
    ];
    let mut world =
        internal::simulation(&Game::open(games.write("projectiles", files)?)?, None, None)?;

    let (mut random, flights) = (Rng::with_seed(9), RefCell::new(Vec::new()));
    let tick = |_| {
        top_up(&mut world, games.scaled(IN_FLIGHT), &mut random)?;
        flights
            .replace(world.info.projectiles.iter().map(|it| (it.position, it.velocity)).collect());
        timed(|| Ok(world.tick(&Input::default(), &mut ())?))
    };
    let (ball, options) =
        (Ball::new(RADIUS), ShapeCastOptions::with_max_time_of_impact(1.0 / 60.0));
    let casts = |_| {
        let (queries, flights) = (bare.query_pipeline(), flights.borrow());
        let cast = |&(from, velocity): &(Vec3, Vec3)| {
            queries.cast_shape(&Pose::from_translation(from), velocity, &ball, options)
        };
        timed(|| Ok(flights.iter().filter_map(cast).count()))
    };
    let [ours, theirs] = race(games.rounds(ROUNDS), tick, casts)?.map(|it| it * 1e3);
    let (name, baseline) = (format!("projectiles/{IN_FLIGHT}"), "their shape casts");
    Ok(vec![Outcome { name, baseline, ours, theirs, unit: "ms", target: 1.3 }])
}
