//! The samples' textures, models and sounds. They come from integer hashes and arithmetic, so every
//! run writes the same bytes.

mod gear;
mod glb;
mod guard;
mod icons;
mod mesh;
mod noise;
mod props;
mod relay;
mod sounds;
mod sprites;
mod synth;
mod terrain;
mod textures;

use crate::Output;
use rowcast_tables::Problem;
use std::error::Error;

pub fn all() -> Result<Vec<Output>, Box<dyn Error>> {
    let outpost = [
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
        ("models/guard.glb", guard::guard()),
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
    let starter = [
        ("chime.wav", sounds::chime()?),
        ("grid.png", textures::grid()?),
        ("crate.glb", props::cargo_crate(textures::crate_side()?)),
    ];
    let icons = icons::ALL.into_iter().map(|(path, shapes)| Ok((path, icons::paint(shapes)?)));
    let icons: Vec<_> = icons.collect::<Result<_, Problem>>()?;
    let sounds = sounds::all().into_iter().map(|(path, wav)| Ok((path, wav?)));
    let sounds: Vec<_> = sounds.collect::<Result<_, Box<dyn Error>>>()?;
    let place =
        |game: &'static str| move |(path, bytes)| (format!("content/{game}/media/{path}"), bytes);
    Ok(outpost
        .into_iter()
        .chain(icons)
        .chain(sounds)
        .map(place("outpost"))
        .chain(starter.into_iter().map(place("starter")))
        .collect())
}
