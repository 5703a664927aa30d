//! Which doors and lifts an agent can count on.

use rowcast_assets::navigation::{Gate, NavMesh};
use rowcast_tables::rows::{Mover, MoverStarts};
use rowcast_tables::{Content, Id, InfoTables};

/// How far along its way a door must be to have left a stop, in stops.
const CLEAR: f32 = 0.75;

/// For each of a mesh's gates, whether it can be passed now; and whether it can be now or once its
/// mover has been called. An agent has no keys.
pub fn gate_states(
    mesh: &NavMesh,
    movers: &[Option<Id<Mover>>],
    content: &Content,
    info: &InfoTables,
) -> impl Iterator<Item = (bool, bool)> {
    mesh.gates.iter().zip(movers).map(|(&Gate { stop, carries, .. }, mover)| {
        let Some(id) = *mover else {
            return (true, true);
        };
        let (row, state) = (&content.movers[id], info.movers.get(&id));
        let is_locked = state.and_then(|it| it.locked).unwrap_or(row.lock.is_some());
        let comes = row.starts != MoverStarts::Action && !is_locked && (carries || stop == 0);
        let away = (state.map_or(0.0, |it| it.place) - f32::from(stop)).abs();
        let is_clear = if carries { away == 0.0 } else { away >= CLEAR };
        (is_clear, is_clear || comes)
    })
}
