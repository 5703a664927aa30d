//! The level in 3D: a world that never ticks, seen by a camera that flies.

mod adding;
mod camera;
mod gizmo;
mod handling;
mod lens;
mod overlays;
mod picking;
mod things;

pub use things::{Thing, colour_of_kind, is_placed};

use crate::picker::Picker;
use crate::play::Play;
use crate::work::Work;
use camera::Camera;
use egui::{ComboBox, DragValue, Frame, Rect, Sense, Ui};
use gizmo::{Snapping, Tool};
use glam::Vec3;
use handling::Drag;
use lens::{Lens, Ray};
use overlays::Overlays;
use rowcast_assets::Aabb;
use rowcast_author::{Desk, Listing};
use rowcast_host::Screen;
use rowcast_render::View;
use rowcast_sim::World;
use rowcast_tables::{Cell, Problem};
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Viewport {
    /// Its key; none if the game has no level.
    pub level: Option<String>,
    /// Of the last build that had no error. It has no player, and no tick ever runs in it.
    pub world: Option<World>,
    /// The rows that have a place in the level, and the tables that those are of.
    pub things: Vec<Thing>,
    listings: Vec<Listing>,
    /// Of the picture, if that shows.
    pub rect: Option<Rect>,
    /// Whether the picture must be drawn again.
    pub is_stale: bool,
    pub camera: Camera,
    /// Where the camera was left in other levels.
    cameras: HashMap<String, Camera>,
    tool: Tool,
    snapping: Snapping,
    overlays: Overlays,
    drag: Option<Drag>,
    /// The list of what can be added, and where that will stand.
    adding: Option<(Picker, Vec3)>,
}

impl Viewport {
    pub fn is_picking(&self) -> bool {
        self.adding.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// What it has written stays.
    pub fn end_drag(&mut self) {
        self.drag = None;
    }

    pub fn enter(&mut self, desk: &Desk, level: &str) -> Result<(), Problem> {
        let (levels, key) = (desk.tables().listing("init_level"), [level.into()]);
        if let Some(levels) = levels.filter(|it| it.with_key(&key).is_none()) {
            let keys = levels.keyed().iter().filter_map(|&it| levels.cell(it, 0).as_text());
            return Err(levels.schema().no_such_row([Cell::Text(level)]).suggest(level, keys));
        }
        self.cameras.extend(self.level.replace(level.into()).map(|it| (it, self.camera)));
        self.listings.clear();
        self.follow_tables(desk);
        let known = self.cameras.get(level).copied();
        (self.camera, self.is_stale) = (known.unwrap_or_else(|| Camera::first(&self.things)), true);
        Ok(())
    }

    /// Keeps up with the edits and the builds.
    pub fn follow(&mut self, desk: &Desk) -> Result<(), Problem> {
        let Some(levels) = desk.tables().listing("init_level") else { return Ok(()) };
        if self.level.as_deref().is_none_or(|it| levels.with_key(&[it.into()]).is_none()) {
            let turn = |&&row: &&usize| {
                (
                    levels.named(row, "prefab"),
                    levels.named(row, "sequence").as_integer().unwrap_or(i64::MAX),
                )
            };
            match levels.keyed().iter().min_by_key(turn) {
                Some(&first) => self.enter(desk, &levels.cell(first, 0).to_string())?,
                None => self.level = None,
            }
        }
        self.follow_tables(desk);
        let Some(built) = &desk.built else { return Ok(()) };
        let level = self.level.as_ref().and_then(|it| built.content.levels.find(it));
        let is_current = |it: &World| {
            Arc::ptr_eq(it.content(), &built.content)
                && (level.is_none() || it.info.progress.level == level)
        };
        if !self.world.as_ref().is_some_and(is_current) {
            (self.world, self.is_stale) = (None, true);
            self.overlays.forget();
            self.world =
                Some(World::new(built.content.clone(), built.assets.clone(), level, None)?);
        }
        Ok(())
    }

    fn follow_tables(&mut self, desk: &Desk) {
        let listings = Vec::from_iter(desk.tables().listings().filter(|it| is_placed(it.schema())));
        if listings != self.listings {
            self.things = Vec::from_iter(
                self.level
                    .iter()
                    .flat_map(|level| listings.iter().flat_map(|it| Thing::all_in(it, level))),
            );
            self.listings = listings;
            self.overlays.mark(&self.things);
        }
    }

    /// Those of the chosen rows that are in this level.
    fn chosen(&self, work: &Work) -> Vec<Thing> {
        let found = work
            .spot
            .rows
            .iter()
            .filter_map(|it| work.desk.tables().find(it))
            .filter(|it| is_placed(it.0.schema()));
        found
            .map(|(listing, row)| Thing::new(listing, row))
            .filter(|it| it.text("level") == self.level.as_deref())
            .collect()
    }

    /// Goes to the chosen rows, in whichever level they are.
    pub fn visit(&mut self, work: &Work) {
        if let Some(level) = work
            .chosen()
            .and_then(|(listing, row)| listing.named(row, "level").as_text().map(String::from))
        {
            self.enter(&work.desk, &level).ok();
        }
        let boxes = self
            .chosen(work)
            .into_iter()
            .map(|it| it.bounds(work.desk.built.as_ref()).transformed(&it.transform()));
        let level = self.level.as_deref().unwrap_or_default();
        let obstacle =
            |from, way| Some(picking::first(&work.desk, level, Ray { from, way })?.distance);
        boxes.reduce(Aabb::union).into_iter().for_each(|it| self.camera.frame(it, obstacle));
        self.is_stale = true;
    }

    pub fn draw(&mut self, screen: &mut dyn Screen) -> Result<(), Problem> {
        let is_stale = std::mem::take(&mut self.is_stale);
        let Some((painter, target)) = screen.begin()?.filter(|_| is_stale) else { return Ok(()) };
        let is_shown = |it: &&mut World| {
            it.info.progress.level.map(|level| it.content().levels.key(level))
                == self.level.as_deref()
        };
        let Some(world) = self.world.as_mut().filter(is_shown) else {
            target.clear(painter.renderer.gpu(), glam::Vec4::new(0.02, 0.025, 0.03, 1.0));
            return Ok(());
        };
        let Camera { eye, yaw, pitch } = self.camera;
        let written = world
            .info
            .view
            .edit(|it| (it.position, it.yaw, it.pitch, it.blend) = (eye, yaw, pitch, 1.0));
        written.map_err(|it| it.problem(world.content().catalogue()))?;
        painter.paint(&world.info, world.assets(), &self.camera.view(target.size), target).map(drop)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        work: &mut Work,
        play: Option<&Play>,
        (has_keys, is_last_pass): (bool, bool),
    ) {
        let ground = Frame::new().fill(ui.visuals().panel_fill).inner_margin(4.0);
        let adds = egui::Panel::top("tools")
            .frame(ground)
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.tools(ui, work, play.is_some())).inner)
            .inner;
        let (rect, response) = ui.allocate_exact_size(
            ui.available_size().max(egui::Vec2::splat(8.0)),
            Sense::click_and_drag(),
        );
        let size = [rect.width() as u32, rect.height() as u32];
        self.rect = Some(rect);
        if let Some(play) = play {
            self.end_drag();
            if !is_last_pass {
                return;
            }
            let lens =
                Lens::new(View::of_rows(&play.session.world.info, size), ui.painter_at(rect));
            self.overlays.forget();
            return self.overlays.draw_world(&lens, &play.session.world, &self.things);
        }
        let before = self.camera;
        self.camera.steer(ui, &response, has_keys && is_last_pass);
        self.is_stale |= before != self.camera;
        let lens = Lens::new(self.camera.view(size), ui.painter_at(rect));
        if is_last_pass {
            self.world.iter().for_each(|it| self.overlays.draw_world(&lens, it, &self.things));
            self.overlays.draw_marks(&lens, &self.things, response.hover_pos());
        }
        self.handle(ui, work, (&lens, &response), has_keys);
        self.add(ui, work, &lens, (adds, has_keys));
    }

    /// Gives whether the user wants to add something.
    fn tools(&mut self, ui: &mut Ui, work: &mut Work, is_playing: bool) -> bool {
        let (mut level, levels) =
            (self.level.clone().unwrap_or_default(), work.desk.tables().listing("init_level"));
        let adds = ui.add_enabled_ui(!is_playing, |ui| {
            ComboBox::from_id_salt("level").selected_text(&level).height(400.0).show_ui(ui, |ui| {
                for (levels, &row) in
                    levels.iter().flat_map(|it| it.keyed().iter().map(move |row| (it, row)))
                {
                    let (key, is_prefab) = (
                        levels.cell(row, 0).to_string(),
                        levels.named(row, "prefab") == Cell::Integer(1),
                    );
                    ui.selectable_value(
                        &mut level,
                        key.clone(),
                        if is_prefab { format!("{key} (prefab)") } else { key },
                    );
                }
            });
            let adds = ui.button("Add…").on_hover_text("Ctrl+N, where the pointer is").clicked();
            ui.separator();
            for (tool, name, key) in gizmo::TOOLS {
                ui.selectable_value(&mut self.tool, tool, name).on_hover_text(key.name());
            }
            ui.separator();
            ui.checkbox(&mut self.snapping.is_on, "Snap")
                .on_hover_text("Ctrl does the other, during a drag");
            ui.add(
                DragValue::new(&mut self.snapping.metres)
                    .range(0.001..=100.0)
                    .speed(0.05)
                    .suffix(" m"),
            );
            ui.add(DragValue::new(&mut self.snapping.degrees).range(0.1..=180.0).suffix("°"));
            adds
        });
        if self.level.as_ref() != Some(&level) {
            let entered = self.enter(&work.desk, &level);
            work.keep(entered);
        }
        ui.separator();
        self.overlays.menu(ui, self.world.as_ref());
        let wants_light = levels.is_some_and(|it| {
            it.with_key(&[level.as_str().into()]).is_some_and(|row| {
                it.named(row, "baked_light") == Cell::Integer(1)
                    && it.named(row, "prefab") != Cell::Integer(1)
            })
        });
        let about = "Its light has not been baked as it is now, so it is lit as it would be with no bake. Edits show once baking is over.";
        if wants_light
            && work.desk.lacks_light(&level)
            && ui.button("Bake light").on_hover_text(about).clicked()
        {
            work.desk.bake_light();
        }
        adds.inner
    }
}
