//! The samples' textures, models and sounds. They come from integer hashes and arithmetic, so every
//! run writes the same bytes.

mod astronaut;
mod gear;
mod glb;
mod guard;
mod heavens;
mod icons;
mod mesh;
mod noise;
mod posture;
mod props;
mod relay;
mod sounds;
mod sprites;
mod synth;
mod terrain;
mod textures;
mod works;

use crate::Output;
use glb::Finish;
use std::error::Error;

type Files = Result<Vec<(&'static str, Vec<u8>)>, Box<dyn Error>>;

pub fn all() -> Result<Vec<Output>, Box<dyn Error>> {
    let games = [("outpost", outpost()?), ("orbit", orbit()?), ("starter", starter()?)];
    let placed = games.into_iter().flat_map(|(game, files)| {
        files.into_iter().map(move |(path, bytes)| (format!("content/{game}/media/{path}"), bytes))
    });
    Ok(placed.collect())
}

fn outpost() -> Files {
    let mut files = vec![
        ("textures/concrete.png", textures::concrete()?),
        ("textures/paving.png", textures::paving()?),
        ("textures/panel.png", textures::panel()?),
        ("textures/tread.png", textures::tread()?),
        ("textures/hazard.png", textures::hazard()?),
        ("textures/sand.png", textures::sand()?),
        ("textures/concrete_normals.png", textures::concrete_normals()?),
        ("textures/paving_normals.png", textures::paving_normals()?),
        ("textures/panel_normals.png", textures::panel_normals()?),
        ("textures/tread_normals.png", textures::tread_normals()?),
        ("textures/sand_normals.png", textures::sand_normals()?),
        ("models/crate.glb", props::cargo_crate(textures::crate_side()?)),
        ("sprites/smoke.png", sprites::smoke()?),
        ("sprites/flame.png", sprites::flame()?),
        ("sprites/flash.png", sprites::flash()?),
        ("sprites/scorch.png", sprites::scorch()?),
        ("sprites/tuft.png", sprites::tuft()?),
        ("models/guard.glb", guard::guard([[0.5, 0.09, 0.05], [1.0, 0.5, 0.05]])),
        ("models/ranger.glb", guard::guard([[0.62, 0.66, 0.68], [0.1, 0.85, 0.65]])),
        ("models/warden.glb", guard::guard([[0.16, 0.1, 0.32], [0.9, 0.3, 1.0]])),
        ("models/crawler.glb", works::crawler()),
        ("models/pylon.glb", works::pylon()),
        ("models/scatter.glb", gear::scatter()),
        ("models/launcher.glb", gear::launcher()),
        ("models/gate.glb", props::gate()),
        ("models/mast.glb", props::mast()),
        ("models/lamp.glb", props::lamp()),
        ("models/rifle.glb", gear::rifle()),
        ("models/keycard.glb", gear::keycard()),
        ("models/medkit.glb", gear::medkit()),
        ("models/sentry.glb", relay::sentry()),
        ("models/radar.glb", relay::radar()),
        ("models/relay.glb", relay::site()),
        ("models/desert.obj", terrain::desert()),
        ("models/desert.mtl", terrain::MATERIALS.into()),
        ("models/rock.obj", terrain::rock()),
    ];
    for (path, shapes) in icons::ALL {
        files.push((path, icons::paint(shapes)?));
    }
    for (path, wav) in sounds::outpost() {
        files.push((path, wav?));
    }
    Ok(files)
}

fn orbit() -> Files {
    let painted = |seed, colours: [[f32; 3]; 3]| heavens::planet(seed, colours.map(Finish::Paint));
    let flames = [[1.0, 0.3, 0.02], [1.0, 0.55, 0.05], [1.0, 0.85, 0.3]].map(Finish::Glow);
    let mut files = vec![
        ("models/astronaut.glb", astronaut::astronaut()),
        ("models/meadow.glb", painted(1, [[0.03, 0.22, 0.6], [0.12, 0.5, 0.1], [0.55, 0.62, 0.2]])),
        ("models/dunes.glb", painted(2, [[0.5, 0.14, 0.06], [0.75, 0.33, 0.1], [0.85, 0.6, 0.3]])),
        ("models/ice.glb", painted(3, [[0.15, 0.45, 0.7], [0.5, 0.75, 0.85], [0.9, 0.95, 1.0]])),
        ("models/plum.glb", painted(4, [[0.15, 0.05, 0.4], [0.4, 0.14, 0.55], [0.8, 0.4, 0.65]])),
        ("models/star.glb", heavens::planet(5, flames)),
        ("models/cracked.glb", heavens::cracked()),
        ("models/asteroid_0.glb", heavens::asteroid(6)),
        ("models/asteroid_1.glb", heavens::asteroid(7)),
        ("models/asteroid_2.glb", heavens::asteroid(8)),
        ("models/crystal.glb", heavens::crystal()),
        ("models/stars.glb", heavens::stars()),
        ("images/nebula.png", heavens::nebula()?),
        ("images/ring.png", heavens::ring()?),
        ("images/swirl.png", heavens::swirl()?),
    ];
    for (path, wav) in sounds::orbit() {
        files.push((path, wav?));
    }
    Ok(files)
}

fn starter() -> Files {
    Ok(vec![
        ("chime.wav", sounds::chime()?),
        ("grid.png", textures::grid()?),
        ("crate.glb", props::cargo_crate(textures::crate_side()?)),
    ])
}
