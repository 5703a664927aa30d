//! A row that has a place in a level. The names of its columns say what can be done with it, so a
//! game's own tables are placed like the engine's.

use egui::Color32;
use glam::{Affine3A, Quat, Vec3};
use rowcast_assets::{Aabb, blocks, orientation, scenery_transform};
use rowcast_author::{Built, Edit, Listing, RowName};
use rowcast_tables::rows::{Block, Scenery};
use rowcast_tables::{Cell, Group, TableSchema, Type, Value};

pub const PLACE: [&str; 3] = ["x", "y", "z"];
pub const SIZE: [&str; 3] = ["width", "height", "depth"];

#[derive(Clone)]
pub struct Thing {
    pub listing: Listing,
    pub row: usize,
    /// The numbers that a drag has given it, and that may not be in its row yet.
    pub changes: Vec<(&'static str, f64)>,
}

fn is_real(schema: &TableSchema, column: &str) -> bool {
    schema.column(column).is_some_and(|it| schema.columns[it].ty == Type::Real)
}

pub fn is_placed(schema: &TableSchema) -> bool {
    let is_own = schema.column("level").is_some_and(|it| schema.columns[it].is_required());
    schema.group == Group::Init
        && is_own
        && PLACE.iter().filter(|it| is_real(schema, it)).count() >= 2
}

pub fn colour_of_kind(kind: &str) -> Color32 {
    match kind {
        "block" | "scenery" => Color32::from_gray(150),
        "light" => Color32::from_rgb(255, 225, 120),
        "trigger" => Color32::from_rgb(255, 130, 220),
        "marker" => Color32::from_rgb(110, 230, 230),
        "start" => Color32::from_rgb(140, 240, 130),
        "spawn" => Color32::from_rgb(255, 150, 120),
        "emitter" => Color32::from_rgb(140, 170, 255),
        _ => Color32::from_rgb(200, 170, 255),
    }
}

/// One that stands on the origin.
pub fn standing(size: Vec3) -> Aabb {
    Aabb { min: size * Vec3::new(-0.5, 0.0, -0.5), max: size * Vec3::new(0.5, 1.0, 0.5) }
}

/// Of the actor, the prop or the item with one of these keys.
pub fn spawn_bounds(
    Built { content, assets, .. }: &Built,
    [actor, prop, item]: [Option<&str>; 3],
) -> Option<Aabb> {
    let actor = actor.and_then(|it| content.actors.find(it)).map(|it| &content.actors[it]);
    let prop = || Some(assets.prop_bounds(&content.props[content.props.find(prop?)?]));
    let item = || {
        Some(
            assets
                .shape(content.items[content.items.find(item?)?].model?)
                .bounds
                .union(Aabb::around([Vec3::ZERO]).grown(0.15)),
        )
    };
    actor
        .map(|it| standing(Vec3::splat(it.radius * 2.0).with_y(it.height)))
        .or_else(prop)
        .or_else(item)
}

impl Thing {
    pub fn new(listing: Listing, row: usize) -> Thing {
        Thing { listing, row, changes: Vec::new() }
    }

    pub fn all_in<'a>(listing: &'a Listing, level: &'a str) -> impl Iterator<Item = Thing> + 'a {
        let column = listing.schema().column("level").unwrap_or_default();
        let rows = listing
            .keyed()
            .iter()
            .filter(move |&&it| listing.cell(it, column) == Cell::Text(level));
        rows.map(|&it| Thing::new(listing.clone(), it))
    }

    pub fn name(&self) -> RowName {
        self.listing.name(self.row)
    }

    /// Its table's name, less the prefix.
    pub fn kind(&self) -> &str {
        &self.listing.schema().name[Group::Init.prefix().len()..]
    }

    pub fn has(&self, column: &str) -> bool {
        is_real(self.listing.schema(), column)
    }

    pub fn text(&self, column: &str) -> Option<&str> {
        self.listing.named(self.row, column).as_text()
    }

    pub fn written(&self, column: &str) -> Option<f64> {
        self.listing.named(self.row, column).as_number()
    }

    pub fn number(&self, column: &str) -> Option<f32> {
        self.changes
            .iter()
            .find(|it| it.0 == column)
            .map(|it| it.1)
            .or_else(|| self.written(column))
            .map(|it| it as f32)
    }

    pub fn position(&self) -> Vec3 {
        PLACE.map(|it| self.number(it).unwrap_or(0.0)).into()
    }

    pub fn rotation(&self) -> Quat {
        let [yaw, pitch, roll] = ["yaw", "pitch", "roll"].map(|it| self.number(it).unwrap_or(0.0));
        orientation(yaw, pitch, roll)
    }

    pub fn transform(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation(), self.position())
    }

    /// Whether the picture shows it, so that it needs no mark.
    pub fn is_seen(&self) -> bool {
        match self.kind() {
            "block" => self.written("visible") != Some(0.0),
            "spawn" => self.written("waits") != Some(1.0),
            kind => kind == "scenery",
        }
    }

    /// In its own space.
    pub fn bounds(&self, built: Option<&Built>) -> Aabb {
        let scale = Affine3A::from_scale(Vec3::splat(self.number("scale").unwrap_or(1.0)));
        let known = match (self.kind(), SIZE.map(|it| self.number(it))) {
            ("trigger", [Some(width), ..]) if self.text("shape") == Some("sphere") => {
                Some(standing(Vec3::splat(width)))
            }
            (_, [Some(width), Some(height), Some(depth)]) => {
                Some(standing(Vec3::new(width, height, depth)))
            }
            ("start", _) => Some(standing(Vec3::new(0.6, 1.8, 0.6))),
            ("spawn", _) => built
                .and_then(|it| spawn_bounds(it, ["actor", "prop", "item"].map(|it| self.text(it)))),
            ("placement", _) => built.and_then(|it| prefab_bounds(it, self.text("prefab")?)),
            _ => built.and_then(|it| {
                Some(
                    it.assets
                        .shape(it.content.models.find(self.text("model")?)?)
                        .bounds
                        .transformed(&scale),
                )
            }),
        };
        known.filter(|it| !it.is_empty()).unwrap_or(Aabb::around([Vec3::ZERO]).grown(0.2))
    }

    /// Gives it a number, if it has that column, as near as the column allows.
    pub fn change(&mut self, column: &'static str, number: f64) {
        use std::ops::Bound::{Excluded, Included, Unbounded};
        let schema = self.listing.schema();
        let Some(bounds) =
            schema.column(column).filter(|_| self.has(column)).map(|it| schema.columns[it].bounds)
        else {
            return;
        };
        let [low, high] =
            [(bounds.low, 1.0), (bounds.high, -1.0)].map(|(bound, inward): (_, f64)| match bound {
                Included(limit) => limit,
                Excluded(limit) => limit + inward * 1e-3,
                Unbounded => -inward * f64::INFINITY,
            });
        let number = ((number * 1e4).round() / 1e4 + 0.0).max(low).min(high);
        self.changes.retain(|it| it.0 != column);
        self.changes.extend((self.written(column) != Some(number)).then_some((column, number)));
    }

    pub fn shift(&mut self, by: [f64; 3]) {
        for (column, by) in PLACE.into_iter().zip(by).filter(|it| it.1.abs() > 1e-5) {
            self.change(column, self.written(column).unwrap_or(0.0) + by);
        }
    }

    pub fn cells(&self) -> Vec<(&'static str, Value)> {
        self.changes.iter().map(|it| (it.0, it.1.into())).collect()
    }

    pub fn edits(&self) -> impl Iterator<Item = Edit> {
        self.cells().into_iter().map(|(column, value)| Edit::Set {
            row: self.name(),
            column: column.into(),
            value: Some(value),
        })
    }
}

fn prefab_bounds(Built { content, assets, .. }: &Built, prefab: &str) -> Option<Aabb> {
    let level = content.levels.find(prefab)?;
    let blocks = content
        .blocks
        .referring(Block::LEVEL, level)
        .map(|it| standing(blocks::size(it)).transformed(&blocks::placement(it)));
    let scenery = content
        .scenery
        .referring(Scenery::LEVEL, level)
        .map(|it| assets.shape(it.model).bounds.transformed(&scenery_transform(it)));
    blocks.chain(scenery).reduce(Aabb::union)
}
