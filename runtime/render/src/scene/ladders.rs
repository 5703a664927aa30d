//! The levels of detail of one thing, and the choice among them.

use super::aspects::Aspects;
use glam::Affine3A;

/// A coarser rung fades in from where it is first allowed, out to this part further.
const BAND: f32 = 0.1;

#[derive(Clone)]
pub(crate) struct Piece {
    /// As it is, and as it fades.
    pub batches: [u32; 2],
    /// In the ladder's space, if that is not its own.
    pub transform: Option<Affine3A>,
    /// Batches to draw in place of the first. It then has no transform.
    pub aspects: Option<Aspects<u32>>,
}

impl Piece {
    pub fn at(self, transform: Affine3A) -> Piece {
        Piece {
            transform: Some(transform).filter(|it| *it != Affine3A::IDENTITY),
            aspects: None,
            ..self
        }
    }
}

pub(crate) struct Rung {
    /// How far it strays, in the ladder's units.
    pub error: f32,
    pub pieces: Vec<Piece>,
    pub is_impostor: bool,
}

pub(crate) struct Ladder {
    /// From fine to coarse.
    pub rungs: Vec<Rung>,
    pub layer: usize,
}

impl Ladder {
    /// The rungs to draw where they may stray so far, each with its fade if it has one. `left` is
    /// the part of its layer's reach that lies beyond it.
    #[inline]
    pub fn choose(&self, allowed: f32, left: f32) -> [Option<(&Rung, Option<f32>)>; 2] {
        let at = self.rungs.iter().rposition(|it| it.error <= allowed).unwrap_or(0);
        let (rung, fade) = (&self.rungs[at], (allowed / self.rungs[at].error - 1.0) / BAND);
        match () {
            () if left <= 0.0 => [None, None],
            () if left < BAND => [Some((rung, Some(left / BAND))), None],
            () if at > 0 && fade < 1.0 => {
                let fade = fade.max(f32::MIN_POSITIVE);
                [Some((rung, Some(fade))), Some((&self.rungs[at - 1], Some(-fade)))]
            }
            () => [Some((rung, None)), None],
        }
    }

    /// The one that casts its shadow. A flat picture has none of the right shape.
    pub fn caster(&self, allowed: f32) -> &Rung {
        self.rungs
            .iter()
            .rfind(|it| it.error <= allowed && !it.is_impostor)
            .unwrap_or(&self.rungs[0])
    }
}
