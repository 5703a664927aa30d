//! How a player moves. Unless a test says otherwise: 4 and 7 m/s, a radius of 0.35 m, steps of
//! 0.4 m, slopes of 46 degrees and jumps of 1.1 m.

use crate::fixture::{Folder, assert_near, sample};
use fastrand::Rng;
use glam::Vec3;
use rowcast::{Game, World};

/// How far from a wall a player's middle stops: the radius, and the gap that it keeps.
const CLEARANCE: f32 = 0.36;

pub struct Walk(pub World);

impl Walk {
    /// A player who has had time to land.
    pub fn on(folder: &Folder) -> Walk {
        let mut walk = Walk(World::new(&folder.game()).unwrap());
        walk.ticks(30);
        walk
    }

    pub fn hold(&mut self, action: &str, value: f32) -> &mut Self {
        self.0.set_input(1, action, value).unwrap();
        self
    }

    pub fn ticks(&mut self, count: usize) -> &mut Self {
        (0..count).for_each(|_| self.0.tick().unwrap());
        self
    }

    /// The feet after each of some ticks.
    fn path(&mut self, count: usize) -> Vec<Vec3> {
        (0..count).map(|_| self.ticks(1).feet()).collect()
    }

    fn get(&self, column: &str) -> f32 {
        let body = self.0.table("info_body").unwrap().rows().next().unwrap();
        body.get(column).unwrap().as_number().unwrap() as f32
    }

    pub fn feet(&self) -> Vec3 {
        ["x", "y", "z"].map(|column| self.get(column)).into()
    }

    fn is_grounded(&self) -> bool {
        self.get("grounded") == 1.0
    }

    fn second(&mut self) -> Vec3 {
        let before = self.feet();
        self.ticks(60).feet() - before
    }

    fn events(&self, kind: &str) -> usize {
        let events = self.0.table("info_event").unwrap().rows();
        events.filter(|event| event.get("kind").unwrap().as_text() == Some(kind)).count()
    }
}

fn highest(path: &[Vec3]) -> f32 {
    path.iter().map(|feet| feet.y).fold(f32::MIN, f32::max)
}

/// A ramp 10 m high that starts 2 m ahead.
fn slope(degrees: f32) -> Folder {
    let depth = 10.0 / degrees.to_radians().tan();
    Folder::floor().blocks(
        "shape,z,width,height,depth",
        &[format!("ramp,{},40,10,{depth}", -2.0 - depth / 2.0)],
    )
}

/// A platform of this height that starts 2 m ahead.
fn step(height: f32) -> Folder {
    Folder::floor().blocks("z,width,height,depth", &[format!("-22,80,{height},40")])
}

/// An OBJ of 1 m squares, 80 m across, with the height that `height` gives for X and Z.
fn terrain(height: impl Fn(f32, f32) -> f32) -> String {
    let grid = |side: usize| (0..side * side).map(move |at| (at % side, at / side));
    let corner = |(x, z)| (x as f32 - 40.0, z as f32 - 40.0);
    let corners = grid(81).map(corner).map(|(x, z)| format!("v {x} {} {z}\n", height(x, z)));
    let faces = grid(80)
        .map(|(x, z)| z * 81 + x + 1)
        .map(|at| format!("f {at} {} {} {}\n", at + 81, at + 82, at + 1));
    corners.chain(faces).collect()
}

fn on_mesh(obj: String, origin: Vec3) -> Folder {
    let Vec3 { x, y, z } = origin;
    let folder =
        Folder::level().with("media/land.obj", obj).table("media_model", "key,file\nland,land.obj");
    let folder =
        folder.table("init_start", format!("key,level,x,y,z\nin,room,{x},{},{z}", y + 0.5));
    folder.scenery("model,x,y,z", &[format!("land,{x},{y},{z}")])
}

#[test]
fn a_player_walks_and_runs_at_the_speeds_of_the_row() {
    let mut walk =
        Walk::on(&Folder::floor().table("db_actor", "key,walk_speed,run_speed\nplayer,2,5"));
    assert_near!(walk.hold("forward", 1.0).ticks(30).second(), Vec3::NEG_Z * 2.0, 0.01);
    assert_near!(walk.hold("run", 1.0).ticks(30).second(), Vec3::NEG_Z * 5.0, 0.01);
    assert_near!(walk.hold("forward", 0.5).ticks(30).second(), Vec3::NEG_Z * 2.5, 0.01);
    assert_near!(walk.hold("forward", 0.0).ticks(30).second(), Vec3::ZERO, 0.0);
}

#[test]
fn a_player_goes_the_way_they_face_and_no_faster_on_a_diagonal() {
    let mut walk = Walk::on(&Folder::floor());
    walk.hold("yaw", 90.0).hold("pitch", 60.0).hold("forward", 1.0);
    assert_near!(walk.ticks(30).second(), Vec3::NEG_X * 4.0, 0.01);
    let diagonal = Vec3::new(-1.0, 0.0, -1.0).normalize();
    assert_near!(walk.hold("right", 1.0).ticks(30).second(), diagonal * 4.0, 0.01);
}

#[test]
fn pitch_stops_at_the_limit() {
    let mut walk = Walk::on(&Folder::floor().table("db_actor", "key,pitch_limit\nplayer,70"));
    assert_eq!(walk.hold("pitch", 200.0).ticks(1).get("pitch"), 70.0);
    assert_eq!(walk.hold("pitch", -71.0).ticks(1).get("pitch"), -70.0);
}

#[test]
fn a_jump_reaches_its_height_at_any_tick_rate_and_holding_does_not_repeat_it() {
    for rate in [30, 60, 240] {
        let mut walk = Walk::on(&Folder::floor().table("db_setting", format!("tick_rate\n{rate}")));
        let path = walk.hold("jump", 1.0).path(rate * 9 / 10);
        assert_near!(highest(&path), 1.1, 0.01, "at {rate} Hz");
        assert_eq!((walk.events("jumped"), walk.is_grounded()), (1, true));
        assert_near!(highest(&walk.path(rate)), 0.0, 0.005);
    }
}

#[test]
fn there_is_no_second_jump_in_the_air() {
    let mut walk = Walk::on(&Folder::floor());
    walk.hold("jump", 1.0).ticks(2).hold("jump", 0.0).ticks(2).hold("jump", 1.0);
    assert_near!(highest(&walk.path(50)), 1.1, 0.01);
}

#[test]
fn a_jump_pressed_just_before_landing_or_just_after_a_ledge_counts() {
    let mut walk = Walk::on(&Folder::floor());
    walk.hold("jump", 1.0).ticks(1).hold("jump", 0.0).ticks(36);
    assert!(!walk.is_grounded());
    assert_eq!(walk.hold("jump", 1.0).ticks(10).events("jumped"), 2);

    let ledge = Folder::level().blocks("y,width,depth", &["-1,4,4"]);
    for (late, jumps) in [(3, 1), (12, 0)] {
        let mut walk = Walk::on(&ledge);
        assert!((0..100).any(|_| !walk.hold("forward", 1.0).ticks(1).is_grounded()));
        assert_eq!(walk.ticks(late).hold("jump", 1.0).ticks(1).events("jumped"), jumps);
    }
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut walk = Walk::on(&Folder::floor().blocks("y,width,depth", &["2.2,9,9"]));
    assert_near!(highest(&walk.hold("jump", 1.0).path(25)), 0.39, 0.02);
    assert!(walk.is_grounded());
}

#[test]
fn a_step_is_climbed_up_to_the_limit_and_no_higher() {
    for (height, expected) in
        [(0.4, Vec3::new(0.0, 0.4, -7.9)), (0.42, Vec3::Z * (CLEARANCE - 2.0))]
    {
        let feet = Walk::on(&step(height)).hold("forward", 1.0).ticks(120).feet();
        assert_near!(feet.y, expected.y, 0.005);
        assert_near!(feet.z, expected.z, 0.1);
    }
}

#[test]
fn the_step_limit_holds_at_any_angle_speed_size_and_tick_rate() {
    for seed in 0..120 {
        let mut random = Rng::with_seed(seed);
        let (is_too_high, yaw) = (seed % 3 == 0, random.f32() * 160.0 - 80.0);
        let height = random.f32() * 0.39 + if is_too_high { 0.43 } else { 0.005 };
        let (push, rate) = (*random.choice(&[0.1, 0.3, 1.0]).unwrap(), random.usize(30..=240));
        let level = step(height)
            .table("db_setting", format!("tick_rate\n{rate}"))
            .table("db_actor", format!("key,radius\nplayer,{}", 0.2 + 0.4 * random.f32()));
        let mut walk = Walk::on(&level);
        walk.hold("yaw", yaw).hold("forward", push).hold("run", f32::from(random.bool()));
        let path = walk.path((rate as f32 / (push * yaw.to_radians().cos())) as usize);
        assert_near!(highest(&path), if is_too_high { 0.0 } else { height }, 0.006, "seed {seed}");
    }
}

#[test]
fn stairs_are_taken_at_a_steady_pace_with_the_feet_on_them_and_the_eye_smooth() {
    let rows = ["stairs,-5,3,4,6", "box,-18,3,4,20"];
    let level = Folder::floor().blocks("shape,z,width,height,depth", &rows);
    for (run, speed) in [(0.0, 4.0), (1.0, 7.0)] {
        let mut walk = Walk::on(&level);
        for (action, sign, end) in [("forward", 1.0, 4.0), ("back", -1.0, 0.0)] {
            walk.hold("run", run).hold(action, 1.0).ticks(10);
            let eye = |walk: &Walk| walk.feet().y + walk.get("eye_lag");
            for _ in 0..(600.0 / speed) as usize {
                let (feet, eye_before) = (walk.feet(), eye(&walk));
                let moved = (walk.ticks(1).feet() - feet) * sign;
                assert!(walk.is_grounded() && moved.y > -0.005, "{action} at {feet}: {moved}");
                assert!(-moved.z * 60.0 > speed * 0.9, "{action} at {feet}: {moved}");
                assert!((eye(&walk) - eye_before).abs() * 60.0 < speed, "{action} at {feet}");
            }
            assert_near!(walk.hold(action, 0.0).ticks(20).feet().y, end, 0.005);
        }
    }
}

#[test]
fn a_slope_is_ground_up_to_the_limit_and_a_wall_beyond_it() {
    for degrees in [10.0, 30.0, 45.0] {
        let mut walk = Walk::on(&slope(degrees));
        let climb = walk.hold("forward", 1.0).ticks(60).second();
        assert_near!(climb, Vec3::new(0.0, degrees.to_radians().tan(), -1.0) * 4.0, 0.05);
        assert_eq!(walk.hold("forward", 0.0).ticks(30).second(), Vec3::ZERO, "no creep");
        walk.hold("back", 1.0).hold("run", 1.0);
        assert!((0..90).all(|_| walk.ticks(1).is_grounded()), "no hopping down {degrees}");
    }
    for degrees in [47.0, 60.0, 80.0] {
        let mut walk = Walk::on(&slope(degrees));
        assert!(highest(&walk.hold("forward", 1.0).hold("run", 1.0).path(120)) < 0.05, "{degrees}");
        assert!((0..60).all(|_| walk.ticks(1).is_grounded()), "no bouncing at {degrees}");
        let mut jumps = |tick: usize| walk.hold("jump", (tick % 2) as f32).ticks(1).feet();
        let path: Vec<_> = (0..600).map(&mut jumps).collect();
        assert!(highest(&path) < 1.3, "jumping climbed {} up {degrees}", highest(&path));
    }
}

#[test]
fn a_player_on_a_steep_slope_slides_to_its_foot() {
    let level = slope(55.0).table("init_start", "key,level,y,z\nin,room,7,-6");
    let mut walk = Walk::on(&level);
    assert_near!(walk.hold("forward", 1.0).ticks(180).feet().y, 0.0, 0.01);
}

#[test]
fn a_wall_takes_only_the_part_of_a_walk_that_goes_into_it() {
    let panels: Vec<_> = (-30..2).map(|x| format!("{x},-2.5,3")).collect();
    for level in [step(3.0), Folder::floor().blocks("x,z,height", &panels)] {
        let mut walk = Walk::on(&level);
        walk.hold("yaw", 30.0).hold("forward", 1.0).ticks(90);
        for _ in 0..5 {
            assert_near!(walk.second(), Vec3::NEG_X * 2.0, 0.03);
        }
        assert_near!(walk.feet().z, CLEARANCE - 2.0, 0.005);
    }
}

#[test]
fn a_player_comes_to_rest_in_a_corner_and_can_leave_it() {
    for half_angle in [15, 45, 70] {
        let walls = [half_angle, -half_angle].map(|yaw| format!("-5,0.2,3,30,{yaw}"));
        let mut walk = Walk::on(&Folder::floor().blocks("z,width,height,depth,yaw", &walls));
        let path = walk.hold("yaw", 5.0).hold("forward", 1.0).ticks(200).path(30);
        path.iter().for_each(|&feet| assert_near!(feet, path[0], 0.002, "in {half_angle}"));
        assert!(path[0].z > -5.0 && path[0].y.abs() < 0.005, "{}", path[0]);
        assert!(walk.hold("yaw", 180.0).second().z > 3.5);
    }
}

#[test]
fn a_player_can_jump_out_from_between_two_steep_faces() {
    let faces = ["ramp,-1,6,4,2,0", "ramp,1,6,4,2,180"];
    let level = Folder::level().blocks("shape,z,width,height,depth,yaw", &faces);
    let mut walk = Walk::on(&level.table("init_start", "key,level,y\nin,room,1"));
    let rest = walk.ticks(30).feet();
    assert_near!(highest(&walk.hold("jump", 1.0).path(40)) - rest.y, 1.1, 0.05);
}

#[test]
fn no_tick_snags_on_a_flat_floor_of_any_kind_near_or_far_from_the_origin() {
    let tiles: Vec<_> =
        (0..1600).map(|at| format!("{},-1,{},2,2", at % 40 * 2 - 40, at / 40 * 2 - 40)).collect();
    let floors = [
        ("a mesh", on_mesh(terrain(|_, _| 0.0), Vec3::ZERO)),
        ("a far mesh", on_mesh(terrain(|_, _| 0.0), Vec3::new(5000.0, 100.0, -5000.0))),
        (
            "two vast triangles",
            on_mesh(
                "v -900 0 -900\nv -900 0 900\nv 900 0 900\nv 900 0 -900\nf 1 2 3 4".into(),
                Vec3::ZERO,
            ),
        ),
        ("tiles", Folder::level().blocks("x,y,z,width,depth", &tiles)),
        ("a vast block", Folder::level().blocks("y,width,depth", &["-1,5000,5000"])),
        ("a vast disc", Folder::level().blocks("shape,y,width,depth", &["cylinder,-1,900,900"])),
    ];
    for (floor, level) in floors {
        let (mut walk, mut random) = (Walk::on(&level), Rng::with_seed(1));
        let height = walk.feet().y;
        for leg in 0..20 {
            let yaw = if leg < 8 { leg as f32 * 45.0 } else { random.f32() * 360.0 };
            for yaw in [yaw, yaw + 180.0] {
                for pair in walk.hold("yaw", yaw).hold("forward", 1.0).ticks(12).path(60).windows(2)
                {
                    assert_near!(pair[0].distance(pair[1]) * 60.0, 4.0, 0.05, "on {floor}");
                    assert_near!(pair[1].y, height, 0.002, "on {floor}");
                }
                assert!(walk.is_grounded(), "on {floor}");
            }
        }
    }
}

#[test]
fn rolling_ground_is_followed_without_a_snag_or_a_hop() {
    let hills = terrain(|x, z| (x * 0.5).sin() + 0.8 * (z * 0.6).sin());
    let (mut walk, mut random) = (Walk::on(&on_mesh(hills, Vec3::ZERO)), Rng::with_seed(2));
    for _ in 0..30 {
        let yaw = random.f32() * 360.0;
        for yaw in [yaw, yaw + 180.0] {
            walk.hold("yaw", yaw).hold("forward", 1.0).hold("run", 1.0).ticks(20);
            for _ in 0..80 {
                let before = walk.feet();
                let moved = walk.ticks(1).feet() - before;
                assert!(walk.is_grounded(), "at {before}");
                assert_near!(moved.with_y(0.0).length() * 60.0, 7.0, 0.35, "at {before}");
            }
        }
    }
}

#[test]
fn nothing_is_passed_through_at_the_greatest_speeds() {
    let level = Folder::level()
        .blocks("y,z,width,height,depth", &["-0.01,0,90,0.01,90", "0,-20,90,9,0.01"]);
    let level =
        level.table("db_actor", "key,walk_speed,acceleration,fall_speed\nplayer,200,100000,400");
    let mut walk = Walk::on(&level.table("init_start", "key,level,y\nin,room,3000"));
    assert_near!(walk.ticks(1100).feet(), Vec3::ZERO, 0.005);
    assert_near!(walk.hold("forward", 1.0).ticks(60).feet().z, CLEARANCE - 20.0, 0.02);
}

#[test]
fn a_start_that_is_sunk_in_the_floor_is_lifted_out() {
    let thick = || Folder::level().blocks("y,width,height,depth", &["-9,200,9,200"]);
    let sheet = || on_mesh(terrain(|_, _| 0.0), Vec3::ZERO);
    for depth in [0.05, 0.3, 0.5, 0.8, 1.0, 1.7, 5.0] {
        for level in [Some(thick()), (depth < 1.8).then(Folder::floor), (depth < 1.5).then(sheet)] {
            let start = format!("key,level,y\nin,room,-{depth}");
            if let Some(level) = level.map(|it| it.table("init_start", start)) {
                assert_near!(Walk::on(&level).feet(), Vec3::ZERO, 0.005, "from {depth}");
            }
        }
    }
}

#[test]
fn a_start_against_a_wall_is_moved_off_it_and_not_on_top() {
    let level = step(3.0).table("init_start", "key,level,z\nin,room,-1.95");
    assert_near!(Walk::on(&level).feet(), Vec3::new(0.0, 0.0, -1.64), 0.005);
}

#[test]
fn a_player_who_falls_out_returns_to_the_start_facing_its_way() {
    let level = Folder::level().blocks("y,width,depth", &["-1,4,4"]);
    let mut walk = Walk::on(&level.table("init_level", "key,fall_limit\nroom,-5"));
    walk.hold("yaw", 90.0).hold("forward", 1.0);
    assert!((0..200).any(|_| walk.ticks(1).events("fell_out") == 1));
    assert_eq!((walk.feet(), walk.get("last_x"), walk.get("last_y")), (Vec3::ZERO, 0.0, 0.0));
    assert_eq!(walk.ticks(1).get("yaw"), 0.0);
}

#[test]
fn a_block_stops_players_unless_it_is_not_solid() {
    for (flags, z) in [("true,false", CLEARANCE - 1.5), ("false,true", -3.87)] {
        let level = Folder::floor().blocks("z,height,solid,visible", &[format!("-2,3,{flags}")]);
        assert_near!(Walk::on(&level).hold("forward", 1.0).ticks(60).feet().z, z, 0.02);
    }
}

/// A walled yard full of blocks of every shape, half of them tilted.
fn junkyard(random: &mut Rng) -> Folder {
    let block = |_| {
        let shape = ["box", "ramp", "stairs", "cylinder"][random.usize(..4)];
        let [x, y, z, width, height, depth, yaw, pitch] = [(); 8].map(|()| random.f32());
        let place = format!("{},{},{}", x * 30.0 - 15.0, y.powi(3) * 3.0 - 0.3, z * 30.0 - 15.0);
        let size = [width, height * height, depth].map(|side| (side * 3.0 + 0.05).to_string());
        format!(
            "{shape},{place},{},{},{}",
            size.join(","),
            yaw * 360.0,
            (pitch * 180.0 - 90.0).max(0.0)
        )
    };
    let walls = ["16,0,1,40,30", "-16,0,1,40,30", "0,16,40,1,30", "0,-16,40,1,30"];
    Folder::floor()
        .blocks(
            "shape,x,y,z,width,height,depth,yaw,pitch",
            &(0..150).map(block).collect::<Vec<_>>(),
        )
        .blocks("x,z,width,depth,height", &walls)
        .table("init_start", "key,level,y\nin,room,8")
}

#[test]
fn wild_play_never_jerks_falls_through_hangs_in_the_air_or_sticks() {
    let outpost = Game::open(sample("outpost")).unwrap();
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let (game, lowest) =
            if seed < 4 { (outpost.clone(), -3.0) } else { (junkyard(&mut random).game(), -0.01) };
        let mut walk = Walk(World::new(&game).unwrap());
        let (mut on_ground, mut last_progress) = (0, (0, walk.feet()));
        for tick in 0..4000 {
            if random.u8(..30) == 0 {
                walk.hold("yaw", random.f32() * 360.0).hold("run", f32::from(random.bool()));
            }
            walk.hold("forward", 1.0).hold("jump", f32::from(random.u8(..60) == 0));
            let before = walk.feet();
            let moved = walk.ticks(1).feet() - before;
            if walk.is_grounded() {
                on_ground = tick;
            }
            if before.distance(last_progress.1) > 0.5 {
                last_progress = (tick, before);
            }
            let why = format!("seed {seed}, tick {tick}: {moved} from {before}");
            assert!(moved.with_y(0.0).length() < 0.2 && moved.y.abs() < 0.45, "{why}");
            assert!(
                before.y > lowest && tick - on_ground < 200 && tick - last_progress.0 < 900,
                "{why}"
            );
        }
    }
}
