//! A whole tick, against a step of rapier alone on the same scene.
//!
//! The awake boxes either stand in twos on a turntable, or spin weightless and touch nothing, which
//! is the least that rapier can have to do. A larger scene adds sleeping boxes on the floor, and
//! triggers that notice props; the baseline has those as sensors.

use crate::Result;
use crate::games::{Games, sheet};
use crate::race::{Outcome, race, timed};
use glam::{Quat, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use rowcast::{Game, internal};
use rowcast_sim::Input;
use rowcast_tables::rows::PropState;

const AWAKE: usize = 1000;
const SETTLING: usize = 120;
const ROUNDS: usize = 601;
/// The floor's and the turntable's widths in metres, and the seconds of its turn.
const FLOOR: f32 = 700.0;
const TABLE: f32 = 70.0;
const PERIOD: f32 = 120.0;
/// Of a floating box, in radians per second.
const SPIN: Vec3 = Vec3::new(0.3, 1.0, 0.2);

/// The `at`th place of a square grid about `centre`.
fn grid(at: usize, count: usize, gap: f32, centre: Vec3) -> Vec3 {
    let side = count.isqrt() + 1;
    let cell = Vec3::new((at % side) as f32, 0.0, (at / side) as f32);
    centre + (cell - Vec3::new(0.5, 0.0, 0.5) * side as f32) * gap
}

struct Scene {
    /// The middles of their bases.
    props: Vec<Vec3>,
    triggers: Vec<Vec3>,
    floats: bool,
    awake: usize,
    /// How many times as wide as usual the level is.
    spread: f32,
}

impl Scene {
    fn new(games: &Games, floats: bool, sleepers: usize, triggers: usize) -> Scene {
        let [count, sleepers, triggers] = [AWAKE, sleepers, triggers].map(|it| games.scaled(it));
        let spread = (games.scaled(1) as f32).sqrt();
        let height = |at: usize| if floats { 2 + at % 2 * 3 } else { 1 + at % 2 } as f32;
        let awake = (0..count).map(|at| grid(at / 2, count / 2, 2.5, Vec3::Y * height(at)));
        let yard = Vec3::X * 200.0 * spread;
        let asleep = (0..sleepers).map(|at| grid(at, sleepers, 2.0, yard));
        // One in ten is over the turntable, so that boxes pass through it.
        let trigger = |at: usize| match at % 10 {
            0 => grid(at / 10, triggers / 10, 5.0, Vec3::Y * 1.2),
            _ => grid(at, triggers, 6.0, yard),
        };
        Scene {
            props: awake.chain(asleep).collect(),
            triggers: (0..triggers).map(trigger).collect(),
            awake: count,
            floats,
            spread,
        }
    }

    fn game(&self, games: &Games) -> Result<Game> {
        let placed = |header, places: &[Vec3], rest| {
            sheet(header, places.len(), |at| {
                let Vec3 { x, y, z } = places[at];
                format!("{at:06},level,{x},{y},{z},{rest}")
            })
        };
        let [floor, table, period, start] = [FLOOR, TABLE, PERIOD, 90.0].map(|it| it * self.spread);
        let blocks = format!(
            "key,level,y,width,depth\nfloor,level,-1,{floor},{floor}\ndisc,level,0,{table},{table}"
        );
        let mover = format!(
            "key,level,blocks,turn_y,seconds,starts,trip\nit,level,disc,360,{period},level,loop"
        );
        let files = [
            ("tables/init_block.csv", blocks),
            ("tables/init_mover.csv", mover),
            ("tables/init_spawn.csv", placed("key,level,x,y,z,prop", &self.props, "box")),
            (
                "tables/float.sql",
                format!(
                    "UPDATE init_spawn SET prop = 'mote' WHERE {} AND key < '{:06}';",
                    self.floats, self.awake
                ),
            ),
            (
                "tables/init_trigger.csv",
                placed("key,level,x,y,z,collides_as", &self.triggers, "trigger"),
            ),
            ("tables/db_prop.csv", "key,gravity,spin_drag\nbox,1,0.3\nmote,0,0".into()),
            ("tables/db_meeting.csv", "first,second\ntrigger,prop".into()),
            (
                "tables/start.sql",
                format!("UPDATE init_start SET z = {start}; UPDATE init_level SET gravity = 20;"),
            ),
        ];
        Ok(Game::open(games.write(&format!("tick-{}-{}", self.floats, self.props.len()), files)?)?)
    }

    fn bare(&self) -> (PhysicsWorld, RigidBodyHandle) {
        let mut world = PhysicsWorld { gravity: Vec3::NEG_Y * 20.0, ..PhysicsWorld::new() };
        let slab = |width: f32, y: f32| {
            ColliderBuilder::cuboid(width / 2.0, 0.5, width / 2.0)
                .translation(Vec3::Y * y)
                .friction(0.6)
        };
        world.insert_collider(slab(FLOOR * self.spread, -0.5), None);
        let (disc, _) = world
            .insert(RigidBodyBuilder::kinematic_position_based(), slab(TABLE * self.spread, 0.5));
        for (at, &place) in self.props.iter().enumerate() {
            let body = RigidBodyBuilder::dynamic().translation(place).linear_damping(0.05);
            let body = match self.floats && at < self.awake {
                true => body.gravity_scale(0.0).angvel(SPIN),
                false => body.angular_damping(0.3),
            };
            world.insert(body, slab(1.0, 0.5).mass(10.0));
        }
        for &place in &self.triggers {
            let sensor = ColliderBuilder::cuboid(1.0, 1.0, 1.0).sensor(true);
            world.insert_collider(sensor.translation(place + Vec3::Y), None);
        }
        (world, disc)
    }
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    for (name, floats) in [("stacked", false), ("floating", true)] {
        outcomes.push(measure(games, &format!("tick/{name}"), &Scene::new(games, floats, 0, 0))?);
        let crowded = Scene::new(games, floats, 10_000, 1000);
        outcomes.push(measure(games, &format!("tick/{name}+sleepers"), &crowded)?);
    }
    Ok(outcomes)
}

fn measure(games: &Games, name: &str, scene: &Scene) -> Result<Outcome> {
    let mut world = internal::simulation(&scene.game(games)?, None, None)?;
    world.join(1)?;
    let is_afloat = |prop: &PropState| scene.floats && prop.position.y > 1.0;
    let spun = world.info.props.edit_each(is_afloat, |it| it.spin = SPIN * 1_f32.to_degrees());
    spun.map_err(|it| it.problem(world.content().catalogue()))?;
    let (input, (mut bare, disc), mut steps) = (Input::resumed(&world.info), scene.bare(), 0.0);
    let mut tick = |_| timed(|| Ok(world.tick(&input, &mut ())?));
    let mut step = |_| {
        steps += 1.0;
        let turn =
            Quat::from_rotation_y(std::f32::consts::TAU * steps / 60.0 / PERIOD / scene.spread);
        bare.bodies[disc].set_next_kinematic_rotation(turn);
        timed(|| {
            bare.step();
            Ok(())
        })
    };
    race(SETTLING, &mut tick, &mut step)?;
    let [ours, theirs] = race(games.rounds(ROUNDS), tick, step)?.map(|it| it * 1e3);

    let awake = world.info.props.iter().filter(|it| !it.asleep).count();
    let bare_awake = bare.active_bodies().filter(|(_, it)| it.is_dynamic()).count();
    if [awake, bare_awake] != [scene.awake; 2] || world.info.props.len() != scene.props.len() {
        return Err(format!("{awake} props are awake, and {bare_awake} of rapier's").into());
    }
    Ok(Outcome {
        name: name.into(),
        baseline: "rapier's step",
        ours,
        theirs,
        unit: "ms",
        target: 1.3,
    })
}
