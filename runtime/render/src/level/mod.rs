//! A level's rows as a scene.

mod batching;
mod cutting;
mod effects;
mod figures;
mod fixtures;
mod hands;
mod insets;
mod looks;
mod moving;
mod stand_ins;

use crate::sprites::Sprites;
use crate::{DrawStats, Layers, Lights, Purpose, Quality, Renderer, Scene, SceneBuilder, Sky};
use crate::{Staging, Target, Vantage, View, Visibility};
use figures::Moment;
use glam::Vec3;
use looks::Wardrobe;
use moving::Cast;
use rowcast_assets::bakes::BakedLight;
use rowcast_assets::{Assets, Lamp, blob_bytes};
use rowcast_tables::rows::{self, CameraKind, Inset, Level, Light};
use rowcast_tables::{Content, Id, Information, Problem};

pub struct LevelScene {
    pub level: Id<Level>,
    pub quality: Id<rows::Quality>,
    pub scene: Scene,
    cast: Cast,
    /// This frame's.
    vantage: Vantage,
    lamps: Vec<Lamp>,
    /// For each inset, whether it shows each layer.
    inset_layers: Vec<Vec<bool>>,
}

impl LevelScene {
    pub fn new(
        renderer: &mut Renderer,
        (content, assets): (&Content, &Assets),
        level: Id<Level>,
        quality: Id<rows::Quality>,
    ) -> Result<Self, Problem> {
        let own = Quality::of_row(&content.qualities[quality]);
        let baked = if own.baked_light { BakedLight::of(content, level)? } else { None };
        let lamps =
            content.lights.referring(Light::LEVEL, level).filter(|it| !it.baked || baked.is_none());
        let lights = Lights {
            sky: Sky::of_row(content, &content.skies[content.levels[level].sky]),
            lamps: lamps.map(Lamp::of_row).collect(),
            has_moving_lamps: content.sprites.iter().any(|it| it.1.light_range.is_some()),
            baked: baked.as_ref().map(|it| &it.traced),
        };
        let (layers, images) =
            (Layers::new(Some(content), &own), |hash: &str| blob_bytes(content, hash));
        let mut builder = SceneBuilder::new(renderer, (own, layers), lights, &images)?;
        let mut wardrobe = Wardrobe::new(content, assets, level);
        let mut cast = Cast::new(&mut builder, &mut wardrobe, (content, assets), level)?;
        cast.scenery = fixtures::add(&mut builder, &mut wardrobe, level, baked)?;
        let light = builder.light_in(builder.layers.plain());
        let mut scene = builder.finish()?;
        if !content.sprites.is_empty() {
            let sprites = Sprites::new(renderer, content, (light, scene.quality.samples))?;
            scene.memory.textures += sprites.bytes;
            scene.sprites = Some(sprites);
        }
        let inset_layers = content.insets.iter().map(|it| insets::layers(content, it.1)).collect();
        Ok(LevelScene {
            level,
            quality,
            scene,
            cast,
            vantage: Vantage::default(),
            lamps: Vec::new(),
            inset_layers,
        })
    }

    /// Starts a frame of the level as `info` has it at the time of its `info_view`. All its views
    /// are from about this `eye`.
    pub fn prepare(
        &mut self,
        renderer: &mut Renderer,
        (info, assets): (&Information, &Assets),
        eye: Vec3,
    ) -> Result<DrawStats, Problem> {
        let (moment, camera) =
            (Moment { info, assets }, info.view.camera.map(|it| &info.content().cameras[it]));
        let view = View { eye, ..View::of_rows(info, [1; 2]) };
        let body = info.view.player.and_then(|it| info.bodies.get(&info.players.get(&it)?.body));
        let ahead = match (camera.map(|it| (it.kind, it.distance)), body) {
            (Some((CameraKind::Overhead, distance)), _) => distance,
            (Some((CameraKind::Fixed, _)), Some(body)) => {
                (body.position - eye).dot(view.orientation * Vec3::NEG_Z).max(0.0)
            }
            _ => 0.0,
        };
        self.vantage = Vantage::of(&view, ahead);
        self.lamps.clear();
        effects::lamps(&mut self.lamps, &self.scene, moment, &mut self.cast);
        renderer.prepare(&mut self.scene, &self.vantage, &mut self.lamps, |it| {
            self.cast.stage(it, moment)
        })
    }

    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        (info, assets): (&Information, &Assets),
        view: &View,
        target: &Target,
    ) -> Result<DrawStats, Problem> {
        let moment = Moment { info, assets };
        renderer.draw(&self.scene, (&self.vantage, Purpose::Main(view)), target, |it| {
            stage(&mut self.cast, it, moment)
        })
    }

    pub fn draw_inset(
        &mut self,
        renderer: &mut Renderer,
        (info, assets): (&Information, &Assets),
        inset: Id<Inset>,
        target: &Target,
    ) -> Result<DrawStats, Problem> {
        let view = insets::view(info, &info.content().insets[inset], target.size);
        let outlook =
            (&Vantage::of(&view, 0.0), Purpose::Inset(&view, &self.inset_layers[inset.index()]));
        renderer.draw(&self.scene, outlook, target, |it| {
            stage(&mut self.cast, it, Moment { info, assets })
        })
    }

    /// The part of drawing that needs no device.
    pub fn gather(
        &mut self,
        visibility: &mut Visibility,
        (info, assets): (&Information, &Assets),
        view: &View,
    ) {
        let moment = Moment { info, assets };
        visibility.gather(&self.scene, &Vantage::of(view, 0.0), Purpose::Main(view), |it| {
            stage(&mut self.cast, it, moment)
        });
    }
}

fn stage(cast: &mut Cast, staging: &mut Staging<'_>, moment: Moment<'_>) {
    cast.stage(staging, moment);
    effects::stage(staging, moment, cast);
}
