//! Projectiles in flight, and what their hits do.

use super::Play;
use crate::fixture::{Folder, assert_near};
use fastrand::Rng;
use glam::Vec3;
use rowcast_tables::rows::EventKind::{Burst, Hit};

const EYE: Vec3 = Vec3::new(0.0, 1.65, 0.0);

fn shooting(folder: Folder, columns: &str, cells: &str) -> Folder {
    folder
        .gun("projectile,interval", "shot,0")
        .table("db_projectile", format!("key,{columns}\nshot,{cells}"))
}

#[test]
fn a_projectile_at_a_kilometre_a_second_never_passes_a_centimetre_of_wall_and_hits_once() {
    let mut random = Rng::with_seed(5);
    let sheet = "v -400 -400 0\nv 400 -400 0\nv 400 400 0\nv -400 400 0\nf 1 2 3 4\n";
    for (radius, is_mesh) in
        [(0.0, false), (0.005, false), (0.2, false), (0.0, true), (0.005, true)]
    {
        let z = -3.0 - random.f32() * 60.0;
        let folder = match is_mesh {
            false => Folder::floor()
                .blocks("y,z,width,height,depth", &[format!("-400,{z},800,800,0.01")]),
            true => (Folder::floor().with("media/sheet.obj", sheet))
                .table("media_model", "key,file\nsheet,sheet.obj")
                .scenery("model,z", &[format!("sheet,{z}")]),
        };
        let mut play = Play::new(&shooting(folder, "speed,radius", &format!("1000,{radius}")));
        for _ in 0..300 {
            play.hold("yaw", random.f32() * 150.0 - 75.0)
                .hold("pitch", random.f32() * 45.0)
                .tap("fire");
            assert!(play.info().projectiles.iter().all(|it| it.position.z > z), "radius {radius}");
        }
        let hits = play.ticks(30).events(Hit);
        assert_eq!(hits.len(), 300, "radius {radius}");
        hits.iter().for_each(|hit| {
            assert_near!(hit.position.z, z, if is_mesh { 0.1 } else { 0.01 }, "radius {radius}")
        });
    }
}

#[test]
fn a_slow_small_projectile_does_not_slip_through_a_vast_sheet_between_two_ticks() {
    let sheet = "v -9000 0 -9000\nv -9000 0 9000\nv 9000 0 9000\nv 9000 0 -9000\nf 1 2 3 4\n";
    let mesh = (Folder::level().with("media/sheet.obj", sheet))
        .table("media_model", "key,file\nsheet,sheet.obj")
        .scenery("model", &["sheet"]);
    for folder in
        [mesh, Folder::level().blocks("y,width,height,depth", &["-0.01,18000,0.01,18000"])]
    {
        let folder = (folder.gun("projectile,pellets,spread", "shot,1000,120"))
            .table("db_projectile", "key,speed,radius\nshot,5,0.002");
        assert_eq!(Play::new(&folder).hold("pitch", -88.0).tap("fire").ticks(60).count(Hit), 1000);
    }
}

#[test]
fn a_projectile_takes_its_time_and_hits_only_the_first_in_line() {
    let folder = shooting(Folder::floor().dummies(&["0,-10", "0,-11"]), "speed,damage", "20,30");
    let mut play = Play::new(&folder);
    assert_eq!(play.tap("fire").ticks(26).actor("0").health, 100.0);
    assert_eq!((play.ticks(2).actor("0").health, play.ticks(60).actor("1").health), (70.0, 100.0));
}

#[test]
fn gravity_bends_a_flight_into_the_same_arc_at_any_tick_rate() {
    for rate in [20, 240] {
        let folder = shooting(Folder::floor(), "speed,gravity,radius", "10,0.5,0")
            .table("db_setting", format!("tick_rate\n{rate}"));
        let mut play = Play::new(&folder);
        let landing = play.tap("fire").ticks(rate).events(Hit)[0].position;
        assert_near!(landing, Vec3::NEG_Z * 10.0 * (2.0 * EYE.y / 10.0).sqrt(), 0.02);
    }
}

#[test]
fn pellets_fill_their_cone_by_the_seed_and_end_with_their_lifetime() {
    let folder = Folder::floor()
        .gun("projectile,pellets,spread", "shot,200,20")
        .table("db_projectile", "key,speed,lifetime\nshot,5,0.5");
    let angles = |seed| {
        let mut play = Play::of(&folder.game(), Some(seed));
        let shots = play.tap("fire").ticks(27).info().projectiles.iter();
        let angles: Vec<_> =
            shots.map(|it| it.velocity.angle_between(Vec3::NEG_Z).to_degrees()).collect();
        assert!(play.ticks(1).info().projectiles.is_empty());
        angles
    };
    let (first, inner) = (angles(1), angles(1).iter().filter(|&&it| it < 5.0).count());
    assert!(first.len() == 200 && first.iter().all(|&it| it <= 10.01) && (30..70).contains(&inner));
    assert!(first == angles(1) && first != angles(2));
}

#[test]
fn a_hit_pushes_a_prop_along_the_flight_and_turns_it_about_the_contact() {
    for (x, spin) in [(0.0, 0.0), (-0.3, 0.3 * 40.0 / (10.0 / 6.0))] {
        let folder = shooting(Folder::floor(), "speed,force,radius", "1000,40,0")
            .table("db_prop", "key,gravity,drag,spin_drag\ncrate,0,0,0")
            .room("init_spawn", &format!("key,prop,x,y,z\nit,crate,{x},1.15,-5"));
        let mut play = Play::new(&folder);
        let prop = play.tap("fire").ticks(5).prop("it");
        assert_near!(prop.velocity, Vec3::NEG_Z * 4.0, 1e-3);
        assert_near!(prop.spin * 1_f32.to_radians(), Vec3::Y * spin, 0.01);
    }
}

#[test]
fn a_splash_fades_with_distance_pushes_outward_and_stops_at_walls() {
    let folder = Folder::floor()
        .blocks("x,z,width,height,depth", &["0,-10.5,40,5,1"])
        .dummies(&["2.35,-9.5", "0,-11.5", "6,-9.5"])
        .table("db_prop", "key,gravity\ncrate,0")
        .room("init_spawn", "key,prop,x,y,z\ncrate,crate,-2,1.15,-9.4");
    let mut play =
        Play::new(&shooting(folder, "splash_radius,splash_damage,splash_force", "4,80,50"));
    play.tap("fire").ticks(20);
    assert_near!(play.actor("0").health, 60.0, 1.5);
    assert_eq!([play.actor("1"), play.actor("2"), play.body()].map(|it| it.health), [100.0; 3]);
    assert!(play.prop("crate").velocity.x < -2.5 && play.count(Burst) == 1);
}

#[test]
fn a_projectile_leaves_from_the_hand_for_the_spot_in_the_middle_of_the_picture() {
    for z in [0.45, 1.5, 8.0] {
        let folder = shooting(Folder::floor(), "radius", "0.02")
            .table("db_weapon", "key,projectile,draw_time\ngun,shot,0")
            .blocks("z,width,height,depth", &[format!("-{z},9,9,0.01")]);
        let hit = Play::new(&folder).tap("fire").ticks(30).events(Hit)[0].position;
        assert_near!(hit, EYE.with_z(-z), 0.02);
    }
}
