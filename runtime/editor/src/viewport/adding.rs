//! What can be added to a level, and adding it where the pointer is.

use super::lens::Lens;
use super::things::PLACE;
use super::{Thing, Viewport, is_placed, picking};
use crate::picker::{Picked, Picker, fitting};
use crate::work::Work;
use egui::{Key, Modifiers, Rect, Ui, vec2};
use glam::Vec3;
use rowcast_author::{Choice, Desk, Edit, Listing};
use rowcast_tables::{Cell, Code, Kind, List, Problem, Value};

/// In metres: the furthest that a thing is put, and where it goes if nothing is that near.
const FURTHEST: f32 = 80.0;
const AHEAD: f32 = 8.0;

/// Each table's word, and the columns that say what a row of it is. One is offered for each value.
const KINDS: [(&str, &str, &str); 10] = [
    ("init_block", "block", "shape"),
    ("init_light", "light", "kind"),
    ("init_trigger", "trigger", "shape"),
    ("init_marker", "waypoint", ""),
    ("init_start", "start", ""),
    ("init_placement", "prefab", "prefab"),
    ("init_spawn", "prop", "prop"),
    ("init_spawn", "actor", "actor"),
    ("init_spawn", "item", "item"),
    ("init_scenery", "scenery", "model"),
];

struct Offer {
    name: String,
    listing: Listing,
    /// What its key starts with.
    stem: String,
    cell: Option<(&'static str, Value)>,
}

fn offers(desk: &Desk, level: &str) -> Vec<Offer> {
    let (levels, mut all) = (desk.tables().listing("init_level"), Vec::new());
    let is_prefab = |key: &str| {
        key != level
            && levels.as_ref().is_some_and(|it| {
                it.with_key(&[key.into()])
                    .is_some_and(|row| it.named(row, "prefab") == Cell::Integer(1))
            })
    };
    let others = Vec::from_iter(desk.tables().listings().filter(|it| {
        is_placed(it.schema()) && KINDS.iter().all(|kind| kind.0 != it.schema().name)
    }));
    let others =
        others.iter().map(|it| (&*it.schema().name, &it.schema().name["init_".len()..], ""));
    for (table, word, column) in KINDS.into_iter().chain(others) {
        let Some(listing) = desk.tables().listing(table) else { continue };
        let Some(at) = listing.schema().column(column) else {
            all.push(Offer { name: word.into(), listing, stem: word.into(), cell: None });
            continue;
        };
        let described = &listing.schema().columns[at];
        let values = desk
            .choices(listing.schema(), at, "", usize::MAX)
            .unwrap_or_default()
            .into_iter()
            .map(|it| it.text);
        all.extend(values.filter(|it| column != "prefab" || is_prefab(it)).map(|value| {
            let is_plain = matches!(described.kind, Kind::Choice(_))
                && (table != "init_block" || described.default.cell() == Cell::Text(&value));
            let stem =
                if is_plain { word } else { value.rsplit('/').next().unwrap_or(word) }.into();
            Offer {
                name: format!("{word} {value}"),
                listing: listing.clone(),
                stem,
                cell: Some((column, value.as_str().into())),
            }
        }));
    }
    all
}

impl Viewport {
    pub(super) fn add(
        &mut self,
        ui: &Ui,
        work: &mut Work,
        lens: &Lens,
        (is_asked, has_keys): (bool, bool),
    ) {
        let (rect, level) = (lens.painter.clip_rect(), self.level.clone().unwrap_or_default());
        let choices = |text: &str| {
            fitting(
                offers(&work.desk, &level)
                    .into_iter()
                    .map(|it| Choice { text: it.name, hint: it.listing.schema().name.clone() }),
                text,
            )
        };
        if let Some(picked) = self.adding.as_mut().and_then(|it| it.0.show(ui.ctx(), choices))
            && let (Some((_, place)), Picked::Text(Some(name), Some(_))) =
                (self.adding.take(), picked)
        {
            let offer = offers(&work.desk, &level).into_iter().find(|it| it.name == name);
            let unknown = || {
                Problem::new(Code::UnknownKey, format!("there is no {name:?} to add"))
                    .help("a model needs a row of media_model first")
            };
            let edits = offer.ok_or_else(unknown).and_then(|it| self.edits(work, &it, place));
            work.edit(&format!("adding a {name}"), edits);
        }
        let is_pressed =
            |modifiers, key| has_keys && ui.input_mut(|it| it.consume_key(modifiers, key));
        if is_asked
            || is_pressed(Modifiers::COMMAND, Key::N)
            || is_pressed(Modifiers::NONE, Key::Insert)
        {
            let ray = lens.ray(
                ui.input(|it| it.pointer.hover_pos())
                    .filter(|it| rect.contains(*it))
                    .unwrap_or(rect.center()),
            );
            let hit = picking::first(&work.desk, &level, ray)
                .map(|it| ray.at(it.distance))
                .or_else(|| ray.on_plane(Vec3::ZERO, Vec3::Y));
            let place = hit.filter(|it| it.distance(ray.from) < FURTHEST).unwrap_or(ray.at(AHEAD));
            let mut picker = Picker::new(
                Rect::from_min_size(rect.min + vec2(12.0, 10.0), vec2(320.0, 20.0)),
                String::new(),
                None,
            );
            picker.hint = "Add a block, a light, a prop…".into();
            self.adding = Some((picker, place));
        }
    }

    /// It stands on whatever is there, so its height is not snapped.
    fn edits(&self, work: &Work, offer: &Offer, place: Vec3) -> Result<Vec<Edit>, Problem> {
        let (schema, [x, y, z]) = (offer.listing.schema(), place.as_dvec3().into());
        let lift = if schema.name == "init_light" { 2.0 } else { 0.0 };
        let place = [self.snapping.length(x), y + lift, self.snapping.length(z)]
            .map(|it| Value::Real((it * 1e3).round() / 1e3 + 0.0));
        let mut cells = Vec::from_iter(PLACE.into_iter().zip(place).chain(offer.cell.clone()));
        cells.push(("level", self.level.as_deref().unwrap_or_default().into()));
        // The list of things has those of all tables, so a key is free only if none has it.
        let mut keys = (1..).map(|it| Value::from(format!("{}_{it}", offer.stem).as_str()));
        let is_free = |key: &Value| {
            self.listings.iter().all(|it| it.with_key(std::slice::from_ref(key)).is_none())
        };
        cells.extend(keys.find(is_free).filter(|_| schema.is_engines()).map(|it| ("key", it)));
        let row = work.desk.nursery().row(&offer.listing, &cells, None)?;
        let key = match &row {
            Edit::Add { cells, .. } if schema.name == "init_marker" => {
                cells.iter().find(|it| it.0 == "key").map(|it| it.1.to_string())
            }
            _ => None,
        };
        let routed = key
            .zip(self.chosen(work).pop())
            .map(|(key, chosen)| self.routed(&key, &chosen))
            .unwrap_or_default();
        Ok([vec![row], routed].concat())
    }

    /// A new waypoint ends the route of the chosen actor, or follows the chosen waypoint in its routes.
    fn routed(&self, key: &str, chosen: &Thing) -> Vec<Edit> {
        let (name, actors) = (
            chosen.name(),
            self.things.iter().filter(|it| it.kind() == "spawn" && it.text("actor").is_some()),
        );
        let edit = |spawn: &Thing| {
            let route = List::new(spawn.text("route").unwrap_or_default());
            let mut route = Vec::from_iter(route.iter());
            let after = route
                .iter()
                .rposition(|it| chosen.kind() == "marker" && Some(*it) == chosen.text("key"));
            route.insert(
                after.map(|it| it + 1).or((spawn.name() == name).then_some(route.len()))?,
                key,
            );
            Some(Edit::Set {
                row: spawn.name(),
                column: "route".into(),
                value: Some(route.join(",").as_str().into()),
            })
        };
        actors.filter_map(edit).collect()
    }
}
