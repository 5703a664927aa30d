//! `nav`: bakes the navigation mesh of a model or of a level, and finds paths on it.

mod picture;

use crate::arguments::Nav;
use crate::open;
use crate::output::{say, tell};
use crate::progress::with_progress;
use glam::{Affine3A, Vec3};
use rowcast::{Code, Problem, Problems, internal};
use rowcast_assets::navigation::{AgentSize, NavMesh, Way};
use rowcast_assets::{Pose, Shape};
use rowcast_author::navigation::{Cache, Terrain, bake, strays};
use rowcast_author::{LooseModel, import_loose};
use rowcast_sim::navigation::{Map, Searcher, Waypoint, gate_states};
use rowcast_store::{FileKind, SchemaFile, read_catalogue, write_file};
use rowcast_tables::{TableId, TableSchema, widened};
use serde_json::{Value, json};
use std::path::Path;

/// For a model by itself.
const USUAL_SIZE: AgentSize = AgentSize { radius: 0.35, height: 1.8, climb: 0.4, slope: 46.0 };

/// A query's ends, and its path if it has one.
type Answer = ([Vec3; 2], Option<Vec<Waypoint>>);

pub fn nav(arguments: &Nav) -> Result<(), Problems> {
    let queries = arguments.queries.as_deref().map(read_queries).transpose()?.unwrap_or_default();
    let is_game =
        internal::folder(&arguments.source).is_some() || FileKind::of(&arguments.source).is_some();
    let (mesh, size, open) = if is_game { of_level(arguments) } else { of_model(arguments) }?;
    let map = Map { mesh: &mesh, open: &open };
    let mut searcher = Searcher::default();
    let answer = |ends: [Vec3; 2]| {
        let [from, to] = ends.map(|it| mesh.nearest(it, size.reach() * 2.0));
        (ends, from.zip(to).and_then(|(from, to)| map.path(&mut searcher, from, to).map(Vec::from)))
    };
    let answers: Vec<_> = queries.into_iter().map(answer).collect();
    if let Some(path) = &arguments.picture {
        write_file(path, &picture::draw(map, &answers).to_png()?)?;
    }
    let lines: Vec<_> = answers.iter().map(|it| format!("\n  {}", to_json(it))).collect();
    Ok(say(format_args!("[{}\n]", lines.join(",")))?)
}

fn to_json((_, path): &Answer) -> Value {
    let points = path.as_deref().unwrap_or_default();
    let length: f64 =
        points.windows(2).map(|it| f64::from(it[0].point.distance(it[1].point))).sum();
    let links = points.iter().enumerate().filter_map(|(at, it)| {
        Some(json!({ "kind": if it.link? == Way::Ride { "ride" } else { "jump" }, "to": at }))
    });
    json!({
        "found": path.is_some(),
        "length": (length * 1e4).round() / 1e4 + 0.0,
        "points": Vec::from_iter(points.iter().map(|it| it.point.to_array().map(widened))),
        "links": Vec::from_iter(links),
    })
}

fn read_queries(path: &Path) -> Result<Vec<[Vec3; 2]>, Problems> {
    let schema = SchemaFile { path: "queries.sql".into(), sql: include_str!("queries.sql").into() };
    let table = TableSchema {
        name: "a file of queries".into(),
        ..read_catalogue(&[], &[schema])?[TableId(0)].clone()
    };
    let mut queries = Vec::new();
    let warnings = rowcast_author::read_loose(path, &table, true, |cells| {
        let number = |at: usize| cells[at].as_number().unwrap_or_default() as f32;
        queries.push([0, 3].map(|first| Vec3::from([0, 1, 2].map(|it| number(first + it)))));
        Ok(())
    })?;
    tell(&warnings);
    Ok(queries)
}

impl Nav {
    fn size(&self, usual: AgentSize) -> AgentSize {
        AgentSize {
            radius: self.radius.unwrap_or(usual.radius),
            height: self.height.unwrap_or(usual.height),
            climb: self.climb.unwrap_or(usual.climb),
            slope: self.slope.unwrap_or(usual.slope),
        }
    }

    fn bake(
        &self,
        terrain: &Terrain,
        size: AgentSize,
        cell: Option<f32>,
    ) -> Result<NavMesh, Problem> {
        let (cell, place) = (self.cell.or(cell), self.source.display());
        let baked = with_progress(|progress| {
            progress(format_args!("baking the navigation mesh"));
            bake(terrain, size, cell, &mut Cache::default()).map_err(|it| it.file(&place))
        })?;
        let mesh = NavMesh::new(&baked.tiles, &size);
        let empty = Problem::new(
            Code::Navigation,
            "no ground has room for an agent of this size; is Y up?",
        );
        let doubt = mesh.polygons.is_empty().then_some(empty).or(baked.doubt(&size, cell));
        tell(doubt.map(|it| it.file(place).warning()).as_slice());
        Ok(mesh)
    }
}

fn of_model(arguments: &Nav) -> Result<(NavMesh, AgentSize, Vec<bool>), Problems> {
    let place = |problem: Problem| problem.file(arguments.source.display());
    if arguments.level.is_some() || arguments.actor.is_some() {
        return Err(
            place(Problem::new(Code::UnknownKey, "a model has no levels and no actors")).into()
        );
    }
    let LooseModel { model, warnings, .. } = import_loose(&arguments.source, None)?;
    tell(&warnings);
    let shape = Shape::new(&Pose::rest(&model), &vec![true; model.nodes.len()], Affine3A::IDENTITY);
    let (terrain, size) =
        (Terrain::of_triangles(shape.map_err(place)?.triangles()), arguments.size(USUAL_SIZE));
    Ok((arguments.bake(&terrain, size, None)?, size, Vec::new()))
}

/// Doors and lifts are as the level starts.
fn of_level(arguments: &Nav) -> Result<(NavMesh, AgentSize, Vec<bool>), Problems> {
    let game = open(&arguments.source)?.game;
    let world = internal::simulation(&game, arguments.level.as_deref(), None)?;
    let (content, assets) = (&**world.content(), &**world.assets());
    let level = world.info.progress.level;
    let level = level.ok_or_else(|| {
        Problem::new(Code::NoLevel, "the game has no level").file(arguments.source.display())
    })?;
    let actor = match &arguments.actor {
        Some(key) => {
            let table = content.catalogue().find("db_actor")?;
            content
                .actors
                .find(key)
                .ok_or_else(|| content.no_such_row(table, rowcast::Cell::Text(key)))?
        }
        None => content.levels[level].player,
    };
    let size = arguments.size(AgentSize::of(&content.actors[actor]));
    let terrain = (internal::engine().terrain)((content, assets), level, actor, &size)?;
    let mesh = arguments.bake(&terrain, size, content.levels[level].nav_cell)?;
    tell(&strays(content, level, &mesh, &size));
    let open = match arguments.all_open {
        true => mesh.gates.iter().map(|it| it.carries || it.stop == 0).collect(),
        false => {
            gate_states(&mesh, &mesh.movers(content), content, &world.info).map(|it| it.1).collect()
        }
    };
    Ok((mesh, size, open))
}
