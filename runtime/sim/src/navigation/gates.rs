//! Which doors and lifts an agent can count on.

use rowcast_assets::navigation::{Gate, NavMesh};
use rowcast_tables::rows::MoverStarts;
use rowcast_tables::{Content, InfoTables};

/// How far along its way a door must be to have left a stop, in stops.
const CLEAR: f32 = 0.75;

/// For each of the mesh's gates, whether it can be passed now or once its mover has been called. An
/// agent has no keys.
pub fn open_gates(mesh: &NavMesh, content: &Content, info: &InfoTables) -> Vec<bool> {
    let is_open = |Gate { mover, stop, carries }: &Gate| {
        let id = content.movers.find(mover)?;
        let (row, state) = (&content.movers[id], info.movers.get(&id));
        let is_locked = state.and_then(|it| it.locked).unwrap_or(row.lock.is_some());
        let comes = row.starts != MoverStarts::Action && !is_locked;
        let away = (state.map_or(0.0, |it| it.place) - f32::from(*stop)).abs();
        Some(if *carries { comes || away == 0.0 } else { away >= CLEAR || comes && *stop == 0 })
    };
    mesh.gates.iter().map(|it| is_open(it).unwrap_or(true)).collect()
}
