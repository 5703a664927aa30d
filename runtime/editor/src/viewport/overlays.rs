//! What is drawn over the picture: marks for what cannot be seen, the outlines of what is chosen,
//! and colliders, triggers, sound ranges and the navigation mesh. Nothing in the level hides any.

use super::lens::{Lens, circle};
use super::things::{Thing, colour_of_kind};
use crate::style::{CHOSEN, FONT};
use egui::{Align2, Color32, Pos2, Shape, Stroke, Ui, vec2};
use glam::Vec3;
use rowcast_assets::navigation::{Way, agent_kinds};
use rowcast_author::{Desk, RowName};
use rowcast_sim::World;
use rowcast_tables::List;
use rowcast_tables::rows::Emitter;

/// In metres from the eye.
const REACH: f32 = 60.0;
/// Colliders show only this far, and fade out, as all those behind would show through them.
const COLLIDERS_REACH: f32 = 24.0;
/// The nearest are drawn.
const MOST_LINES: usize = 8000;
const MOST_MARKS: usize = 400;
/// In points.
const MARK: f32 = 6.0;
const STILL: Color32 = Color32::from_rgb(70, 220, 110);
const MOVING: Color32 = Color32::from_rgb(255, 220, 60);
const WALKABLE: Color32 = Color32::from_rgb(50, 200, 255);
const LINKS: Color32 = Color32::from_rgb(220, 120, 255);

/// Of a collider, with whether that is a body's or a prop's.
type Edge = ([Vec3; 2], bool);

pub struct Overlays {
    shows_marks: bool,
    shows_colliders: bool,
    shows_triggers: bool,
    shows_sounds: bool,
    /// The key of the actor whose mesh shows; empty for the first that has one.
    navigation: Option<String>,
    /// The things that the picture does not show, each with its place.
    marks: Vec<(usize, Vec3)>,
    /// The colliders round an eye.
    lines: Option<(Vec3, Vec<Edge>)>,
}

impl Default for Overlays {
    fn default() -> Overlays {
        Overlays {
            shows_marks: true,
            shows_colliders: false,
            shows_triggers: true,
            shows_sounds: false,
            navigation: None,
            marks: Vec::new(),
            lines: None,
        }
    }
}

/// One of each size of agent that has a mesh in the world's level.
fn walkers(world: &World) -> impl Iterator<Item = &str> {
    let firsts = agent_kinds(world.content()).into_values().map(|it| it[0]);
    let meshed = firsts.filter(|&it| {
        world
            .info
            .progress
            .level
            .is_some_and(|level| world.assets().meshes.get(level, it).is_some())
    });
    meshed.map(|it| world.content().actors.key(it))
}

impl Overlays {
    /// The world has changed.
    pub fn forget(&mut self) {
        self.lines = None;
    }

    pub fn mark(&mut self, things: &[Thing]) {
        self.marks = things
            .iter()
            .enumerate()
            .filter(|it| !it.1.is_seen())
            .map(|(at, it)| (at, it.position()))
            .collect();
        // Of two in one place, a row of the game's own is most likely what SQL has made the other of.
        self.marks.sort_by_key(|it| things[it.0].listing.schema().is_engines());
    }

    pub fn menu(&mut self, ui: &mut Ui, world: Option<&World>) {
        let config = egui::containers::menu::MenuConfig::new()
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        egui::containers::menu::MenuButton::new("Overlays").config(config).ui(ui, |ui| {
            ui.checkbox(&mut self.shows_marks, "Marks");
            ui.checkbox(&mut self.shows_colliders, "Colliders");
            ui.checkbox(&mut self.shows_triggers, "Triggers");
            ui.checkbox(&mut self.shows_sounds, "Sound ranges");
            let (walkers, mut is_on) =
                (Vec::from_iter(world.into_iter().flat_map(walkers)), self.navigation.is_some());
            let check = ui.add_enabled(
                !walkers.is_empty(),
                egui::Checkbox::new(&mut is_on, "Navigation mesh"),
            );
            if check.on_disabled_hover_text("Only a level with an agent in it has one").changed() {
                self.navigation = is_on.then(String::new);
            }
            if let Some(chosen) = self.navigation.as_mut().filter(|_| walkers.len() > 1) {
                for (at, key) in walkers.iter().enumerate() {
                    if ui
                        .radio(
                            key == chosen || at == 0 && !walkers.contains(&&**chosen),
                            format!("for {key}"),
                        )
                        .clicked()
                    {
                        *chosen = key.to_string();
                    }
                }
            }
        });
    }

    pub fn draw_world(&mut self, lens: &Lens, world: &World, things: &[Thing]) {
        let (content, eye) = (world.content(), lens.view.eye);
        let Some(level) = world.info.progress.level else { return };
        if self.shows_colliders {
            let lines = self
                .lines
                .take()
                .filter(|it| it.0.distance(eye) < COLLIDERS_REACH / 10.0)
                .unwrap_or_else(|| (eye, colliders(world, eye)));
            for &(ends, moves) in &self.lines.insert(lines).1 {
                let strength =
                    (2.0 - 2.0 * distance_to(ends, eye) / COLLIDERS_REACH).clamp(0.0, 1.0);
                lens.line(
                    ends,
                    (1.0, if moves { MOVING } else { STILL }.gamma_multiply(strength * strength)),
                );
            }
        }
        let near = self
            .marks
            .iter()
            .filter(|it| it.1.distance(eye) < REACH && self.shows_triggers)
            .map(|it| &things[it.0]);
        for trigger in near.filter(|it| it.kind() == "trigger").take(MOST_MARKS) {
            outline(lens, trigger, None, colour_of_kind("trigger").gamma_multiply(0.6));
        }
        let emitters =
            content.emitters.referring(Emitter::LEVEL, level).filter(|_| self.shows_sounds);
        for (place, sound) in emitters
            .filter_map(|it| Some((it.position, &content.sounds[it.sound?])))
            .take(MOST_MARKS)
        {
            lens.ball(place, sound.range, colour_of_kind("emitter"));
            lens.path(circle(place, Vec3::Y, sound.near.min(sound.range)), (1.0, Color32::WHITE));
        }
        let walker = self.navigation.as_ref().and_then(|chosen| {
            walkers(world).find(|it| it == chosen).or_else(|| walkers(world).next())
        });
        if let Some((mesh, _)) =
            walker.and_then(|it| world.assets().meshes.get(level, content.actors.find(it)?))
        {
            let is_near = |&it: &u32| mesh.corners(it).iter().any(|it| it.distance(eye) < REACH);
            for polygon in (0..mesh.polygons.len() as u32).filter(is_near).take(MOST_LINES) {
                if let Some(corners) =
                    mesh.corners(polygon).iter().map(|&it| lens.point(it)).collect()
                {
                    lens.painter
                        .add(Shape::Mesh(fan(corners, WALKABLE.gamma_multiply(0.12)).into()));
                }
                mesh.edges(polygon).for_each(|ends| lens.line(ends.into(), (1.0, WALKABLE)));
                let links =
                    mesh.portals_of(polygon).iter().filter(|it| !matches!(it.way, Way::Edge(_)));
                links.for_each(|it| lens.line([it.left, it.right], (2.0, LINKS)));
            }
        }
    }

    /// The nearest first, each with where it shows.
    fn marks_in_view(&self, lens: &Lens) -> Vec<(usize, Pos2)> {
        let distance = |place: Vec3| place.distance(lens.view.eye);
        let mut near = Vec::from_iter(
            self.marks.iter().filter(|it| self.shows_marks && distance(it.1) < REACH),
        );
        near.sort_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        let shown = near.into_iter().filter_map(|it| Some((it.0, lens.point(it.1)?)));
        shown.filter(|it| lens.painter.clip_rect().contains(it.1)).take(MOST_MARKS).collect()
    }

    pub fn mark_at(&self, lens: &Lens, point: Pos2) -> Option<usize> {
        self.marks_in_view(lens)
            .into_iter()
            .find(|it| it.1.distance(point) < MARK + 3.0)
            .map(|it| it.0)
    }

    pub fn draw_marks(&self, lens: &Lens, things: &[Thing], pointer: Option<Pos2>) {
        let hovered = pointer.and_then(|it| self.mark_at(lens, it));
        for (at, point) in self.marks_in_view(lens).into_iter().rev() {
            let (thing, is_hovered) = (&things[at], hovered == Some(at));
            let radius = if is_hovered {
                MARK + 2.0
            } else {
                MARK * (12.0 / thing.position().distance(lens.view.eye)).clamp(0.55, 1.0)
            };
            lens.painter.circle(
                point,
                radius,
                colour_of_kind(thing.kind()),
                Stroke::new(1.5, Color32::from_black_alpha(200)),
            );
            if is_hovered {
                label(lens, point, format!("{} ({})", thing.name().key_text(), thing.kind()));
            }
        }
    }
}

fn fan(corners: Vec<Pos2>, colour: Color32) -> egui::Mesh {
    let mut mesh = egui::Mesh::default();
    corners.iter().for_each(|&it| mesh.colored_vertex(it, colour));
    (2..corners.len() as u32).for_each(|it| mesh.add_triangle(0, it - 1, it));
    mesh
}

fn distance_to([from, to]: [Vec3; 2], point: Vec3) -> f32 {
    let part = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
    from.lerp(to, part.clamp(0.0, 1.0)).distance(point)
}

fn colliders(world: &World, eye: Vec3) -> Vec<Edge> {
    let mut lines = Vec::new();
    world.outline((eye, COLLIDERS_REACH), &mut |ends, moves| lines.push((ends, moves)));
    if lines.len() > MOST_LINES {
        let distance = |it: &Edge| distance_to(it.0, eye);
        lines.select_nth_unstable_by(MOST_LINES, |a, b| distance(a).total_cmp(&distance(b)));
        lines.truncate(MOST_LINES);
    }
    lines
}

fn label(lens: &Lens, point: Pos2, text: String) {
    let words = lens.painter.layout_no_wrap(text, FONT, Color32::WHITE);
    let rect = Align2::LEFT_BOTTOM.anchor_size(point + vec2(14.0, -10.0), words.size());
    lens.painter.rect_filled(rect.expand(3.0), 3.0, Color32::from_black_alpha(210));
    lens.painter.galley(rect.min, words, Color32::WHITE);
}

fn outline(lens: &Lens, thing: &Thing, desk: Option<&Desk>, colour: Color32) {
    let bounds = thing.bounds(desk.and_then(|it| it.built.as_ref()));
    match thing.kind() == "trigger" && thing.text("shape") == Some("sphere") {
        true => lens.ball(
            thing.transform().transform_point3(bounds.centre()),
            bounds.half_size().x,
            colour,
        ),
        false => lens.cuboid(thing.transform(), bounds, (1.5, colour)),
    }
}

/// With its range, the way that it faces, and its route.
pub fn draw_chosen(lens: &Lens, thing: &Thing, desk: &Desk) {
    let (place, colour) = (thing.position(), colour_of_kind(thing.kind()));
    outline(lens, thing, Some(desk), CHOSEN);
    thing
        .number("range")
        .into_iter()
        .for_each(|it| lens.ball(place, it, colour.gamma_multiply(0.7)));
    let faces = matches!(thing.kind(), "start" | "marker")
        || thing.text("actor").is_some()
        || thing.text("kind").is_some_and(|it| it != "point");
    if faces {
        let at = |x, z| thing.transform().transform_point3(Vec3::new(x, 0.0, z));
        lens.path(
            [place, at(0.0, -1.5), at(0.2, -1.2), at(-0.2, -1.2), at(0.0, -1.5)].into_iter(),
            (2.0, CHOSEN),
        );
    }
    let route = List::new(thing.text("route").unwrap_or_default());
    let stops = route
        .iter()
        .filter_map(|it| desk.tables().find(&RowName::new("init_marker", vec![it.into()])));
    let stops = Vec::from_iter(stops.map(|(listing, row)| Thing::new(listing, row).position()));
    lens.path(
        [place].iter().chain(&stops).chain(stops.first()).copied(),
        (2.0, colour_of_kind("marker")),
    );
}

/// Those that a drag has changed.
pub fn draw_numbers(lens: &Lens, thing: &Thing, from: Pos2) {
    let numbers = Vec::from_iter(thing.changes.iter().map(|it| format!("{} {}", it.0, it.1)));
    if !numbers.is_empty() {
        label(
            lens,
            lens.point(thing.position()).unwrap_or(from) + vec2(0.0, 44.0),
            numbers.join("   "),
        );
    }
}
