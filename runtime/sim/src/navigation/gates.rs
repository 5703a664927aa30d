//! Which doors and lifts an agent can count on.

use rowcast_assets::navigation::{Gate, NavMesh};
use rowcast_tables::rows::MoverStarts;
use rowcast_tables::{Content, InfoTables};

/// How far along its way a door must be to have left a stop, in stops.
const CLEAR: f32 = 0.75;

/// Whether a gate can be passed now, and whether its mover comes when an agent calls. An agent has
/// no keys.
fn state(Gate { mover, stop, carries }: &Gate, content: &Content, info: &InfoTables) -> [bool; 2] {
    let Some(id) = content.movers.find(mover) else {
        return [true; 2];
    };
    let (row, state) = (&content.movers[id], info.movers.get(&id));
    let is_locked = state.and_then(|it| it.locked).unwrap_or(row.lock.is_some());
    let comes = row.starts != MoverStarts::Action && !is_locked && (*carries || *stop == 0);
    let away = (state.map_or(0.0, |it| it.place) - f32::from(*stop)).abs();
    [if *carries { away == 0.0 } else { away >= CLEAR }, comes]
}

/// For each of the mesh's gates, whether it can be passed now or once its mover has been called.
pub fn open_gates(mesh: &NavMesh, content: &Content, info: &InfoTables) -> Vec<bool> {
    mesh.gates.iter().map(|it| state(it, content, info).contains(&true)).collect()
}

/// The same for this very moment.
pub fn clear_gates(mesh: &NavMesh, content: &Content, info: &InfoTables) -> Vec<bool> {
    mesh.gates.iter().map(|it| state(it, content, info)[0]).collect()
}
