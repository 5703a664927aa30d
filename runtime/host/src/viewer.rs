//! Shows one model, framed and lit, and lets it be turned about.

use crate::clock::Pacer;
use crate::{App, Clock, DeviceEvent, Screen, Windows};
use glam::{Affine3A, Vec3};
use rowcast_assets::rig::{Layer, Rig};
use rowcast_assets::{Aabb, Daylight, Shape, orientation};
use rowcast_render::{
    Layers, Lights, Purpose, Quality, Renderer, Scene, SceneBuilder, Sky, Stamp, Vantage, View,
};
use rowcast_rig::Pane;
use rowcast_tables::Problem;
use rowcast_tables::rows::BindingControl as Control;
use std::collections::BTreeMap;
use std::sync::Arc;

const FIELD_OF_VIEW: f32 = 35.0;
const FRAME_CAP: u32 = 60;
const DEGREES_A_COUNT: f32 = 0.3;
const DEGREES_A_PRESS: f32 = 15.0;

pub enum Exhibit {
    Still(Shape),
    /// With its one motion, held at a moment or else playing.
    Posed(Box<Rig>, Option<f32>),
}

pub struct Viewer {
    /// Its window, if it is to have one.
    pub pane: Option<Pane>,
    pub warnings: Vec<Problem>,
    exhibit: Exhibit,
    /// What is kept in view.
    bounds: Aabb,
    images: BTreeMap<String, Arc<[u8]>>,
    scene: Option<(Scene, Stamp)>,
    /// Where the eye stands, in degrees round from the model's front and up from its level.
    bearing: [f32; 2],
    /// The eye's distance, as a part of the one at which the model just fits.
    distance: f32,
    dragging: bool,
    pacer: Pacer,
    closed: bool,
}

impl Viewer {
    pub fn new(exhibit: Exhibit, bounds: Aabb, images: BTreeMap<String, Arc<[u8]>>) -> Viewer {
        // What lies flat is best seen from above.
        let size = bounds.half_size();
        let bearing = [25.0, if size.y * 3.0 < size.x.min(size.z) { 45.0 } else { 18.0 }];
        Viewer {
            pane: None,
            warnings: Vec::new(),
            exhibit,
            bounds,
            images,
            scene: None,
            bearing,
            distance: 1.0,
            dragging: false,
            pacer: Pacer::default(),
            closed: false,
        }
    }

    fn stage(&self, renderer: &mut Renderer) -> Result<(Scene, Stamp), Problem> {
        let images = |hash: &str| self.images.get(hash).map(|bytes| &**bytes);
        // Metal needs a horizon to reflect.
        let colours = [Vec3::new(0.35, 0.45, 0.65), Vec3::splat(0.8), Vec3::new(0.2, 0.18, 0.15)];
        let daylight = Daylight {
            to_sun: Vec3::new(-0.3, 0.7, 0.65).normalize(),
            sun: Vec3::splat(0.6),
            has_shadows: false,
            above: Vec3::splat(0.45),
            below: Vec3::splat(0.25),
        };
        let sky =
            Sky { backdrop: Some(Vec3::new(0.09, 0.1, 0.12)), ..Sky::clear(colours, daylight) };
        let lights = Lights { sky, lamps: Vec::new(), has_moving_lamps: false, baked: None };
        let layers = Layers::new(None, &Quality::FAITHFUL);
        let mut builder =
            SceneBuilder::new(renderer, (Quality::FAITHFUL, layers), lights, &images)?;
        let stamp = match &self.exhibit {
            Exhibit::Still(shape) => builder.shape(shape)?,
            Exhibit::Posed(rig, _) => builder.rig(rig)?,
        };
        Ok((builder.finish()?, stamp))
    }

    fn turn(&mut self, round: f32, up: f32) {
        self.bearing = [self.bearing[0] + round, (self.bearing[1] + up).clamp(-89.0, 89.0)];
    }
}

impl App for Viewer {
    fn windows(&self) -> Windows<'_> {
        Windows { panes: self.pane.as_slice(), vsync: true, takes_input: true, rig: None }
    }

    fn warn(&mut self, warning: Problem) {
        self.warnings.push(warning);
    }

    fn handle(&mut self, event: DeviceEvent) -> Result<(), Problem> {
        match event {
            DeviceEvent::Level(Control::MouseLeft, level) => self.dragging = level > 0.0,
            DeviceEvent::FocusLost => self.dragging = false,
            DeviceEvent::Motion(Control::MouseX, counts) if self.dragging => {
                self.turn(-counts * DEGREES_A_COUNT, 0.0)
            }
            DeviceEvent::Motion(Control::MouseY, counts) if self.dragging => {
                self.turn(0.0, counts * DEGREES_A_COUNT)
            }
            DeviceEvent::Motion(Control::WheelUp, notches) => {
                self.distance = (self.distance * 0.9_f32.powf(notches)).max(0.02)
            }
            DeviceEvent::Motion(Control::WheelDown, notches) => {
                self.distance = (self.distance / 0.9_f32.powf(notches)).min(50.0)
            }
            DeviceEvent::Level(Control::ArrowLeft, level) => {
                self.turn(-level * DEGREES_A_PRESS, 0.0)
            }
            DeviceEvent::Level(Control::ArrowRight, level) => {
                self.turn(level * DEGREES_A_PRESS, 0.0)
            }
            DeviceEvent::Level(Control::ArrowUp, level) => self.turn(0.0, level * DEGREES_A_PRESS),
            DeviceEvent::Level(Control::ArrowDown, level) => {
                self.turn(0.0, -level * DEGREES_A_PRESS)
            }
            DeviceEvent::Level(Control::Escape, level) => self.closed |= level > 0.0,
            _ => {}
        }
        Ok(())
    }

    fn frame(&mut self, clock: &mut dyn Clock, screen: &mut dyn Screen) -> Result<(), Problem> {
        if let Some((painter, target)) = screen.begin()? {
            let scene = self.scene.take().map_or_else(|| self.stage(&mut painter.renderer), Ok)?;
            let direction = orientation(self.bearing[0], -self.bearing[1], 0.0) * Vec3::Z;
            let view =
                View::framing(self.bounds, direction, self.distance, FIELD_OF_VIEW, target.size);
            let (scene, stamp) = self.scene.insert(scene);
            let vantage = Vantage::of(&view, 0.0);
            painter.renderer.prepare(scene, &vantage, &mut Vec::new(), |_| {})?;
            painter.renderer.draw(scene, (&vantage, Purpose::Main(&view)), target, |staging| {
                match &self.exhibit {
                    Exhibit::Still(_) => staging.place(*stamp, Affine3A::IDENTITY),
                    Exhibit::Posed(rig, held) => {
                        let time = held
                            .unwrap_or_else(|| rig.motions[0].moment(clock.now().as_secs_f64()));
                        staging.pose(
                            *stamp,
                            rig,
                            Affine3A::IDENTITY,
                            &[Layer { motion: 0, time, weight: 1.0 }],
                        );
                    }
                }
            })?;
            screen.present()?;
        }
        self.pacer.keep_to(FRAME_CAP, clock);
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.closed
    }

    fn wants_mouse(&self) -> bool {
        false
    }

    fn status(&self) -> &'static str {
        "drag to turn, scroll to zoom"
    }
}
