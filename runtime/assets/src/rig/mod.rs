//! A model that is ready to be posed in every frame: its meshes are bound to bones, and its clips
//! are blended into those bones' transforms.

mod binding;
mod motion;
mod reach;

pub use binding::{BoundVertex, RigPart};
pub use motion::{Layer, Motion};

use crate::detail::{Simpler, simplify};
use crate::skeleton::{Skeleton, Stance};
use crate::{Aabb, Geometry, Pose, Vertex};
use glam::{Affine3A, Vec3};
use rowcast_tables::Problem;

pub struct Rig {
    skeleton: Skeleton,
    /// How it stands wherever no clip says otherwise.
    base: Stance,
    root: Affine3A,
    /// Each one's node, and the transform from a mesh's space to that node's.
    bones: Vec<(usize, Affine3A)>,
    pub parts: Vec<RigPart>,
    /// For each morph of each vertex that has any, what it adds to the place and to the normal.
    pub shifts: Vec<[Vec3; 2]>,
    pub motions: Vec<Motion>,
    /// About all of it, at every moment of every motion.
    pub bounds: Aabb,
}

/// A place on a node, in metres whatever that node's own scale.
#[derive(Clone, Copy)]
pub struct Socket {
    node: usize,
    within: Affine3A,
}

/// Works out poses, and holds the last. It allocates only while its buffers grow.
#[derive(Default)]
pub struct Poser {
    stance: Stance,
    other: Stance,
    transforms: Vec<Affine3A>,
}

impl Rig {
    /// Of the nodes that are `shown`, moved by `root`. Its bounds hold the origins of the `joints`
    /// too.
    pub fn new(
        base: &Pose<'_>,
        shown: &[bool],
        root: Affine3A,
        motions: Vec<Motion>,
        joints: &[usize],
    ) -> Result<Rig, Problem> {
        let binding::Binding { bones, parts, shifts } = binding::bind(base, shown, root)?;
        let (skeleton, base) = (base.skeleton.clone(), base.stance.clone());
        let mut rig =
            Rig { skeleton, base, root, bones, parts, shifts, motions, bounds: Aabb::EMPTY };
        rig.bounds = reach::of(&rig, joints);
        Ok(rig)
    }

    /// As [`Shape::simpler`](crate::Shape::simpler), judged in the base pose.
    pub fn simpler<'a>(&self, part: &'a RigPart) -> &'a [Simpler] {
        part.simpler.get_or_init(|| {
            let mut poser = Poser::default();
            poser.pose(self, Affine3A::IDENTITY, &[]);
            let bones = Vec::from_iter(poser.bones(self));
            let posed = |it: &BoundVertex| {
                let shares = it.bones.iter().zip(it.shares).filter(|it| it.1 != 0.0);
                let place = |(&bone, share): (&u16, f32)| {
                    bones[usize::from(bone)].transform_point3(it.vertex.position) * share
                };
                // Vertices of different bones part as those move, and so must not be taken for one.
                Vertex {
                    position: shares.map(place).sum(),
                    lightmap: [it.bones[0], 0],
                    ..it.vertex
                }
            };
            let (vertices, indices) =
                (part.vertices.iter().map(posed).collect(), part.indices.clone());
            simplify(&Geometry { topology: part.topology, vertices, indices }, self.parts.len() > 1)
        })
    }

    pub fn socket(&self, node: usize, offset: Affine3A) -> Socket {
        let mut poser = Poser::default();
        poser.pose(self, Affine3A::IDENTITY, &[]);
        let axes = poser.transforms[node].matrix3;
        let scale = Vec3::from([axes.x_axis, axes.y_axis, axes.z_axis].map(|it| it.length()));
        // A mirror is undone too, as what is attached is drawn right side out.
        let undone = scale.max(Vec3::splat(1e-9)).recip();
        let undone = undone.with_x(undone.x.copysign(axes.determinant()));
        Socket { node, within: Affine3A::from_scale(undone) * offset }
    }
}

impl Poser {
    /// The layers that are no gestures share the pose by their weights. Each gesture then takes its
    /// weight of what it moves. `place` is above the rig's own root.
    pub fn pose(&mut self, rig: &Rig, place: Affine3A, layers: &[Layer]) {
        let layers = layers.iter().map(|it| (&rig.motions[it.motion], it));
        let layers = layers.filter(|it| it.1.weight > 0.0);
        self.stance.copy(&rig.base);
        let mut total = 0.0;
        for (motion, layer) in layers.clone().filter(|it| !it.0.is_gesture) {
            if total == 0.0 {
                rig.skeleton.play(&mut self.stance, &motion.channels, layer.time, 1.0);
            } else {
                self.other.copy(&rig.base);
                rig.skeleton.play(&mut self.other, &motion.channels, layer.time, 1.0);
                self.stance.approach(&self.other, layer.weight / (total + layer.weight));
            }
            total += layer.weight;
        }
        if total > 0.0 && total < 1.0 {
            self.stance.approach(&rig.base, 1.0 - total);
        }
        for (motion, layer) in layers.filter(|it| it.0.is_gesture) {
            rig.skeleton.play(&mut self.stance, &motion.channels, layer.time, layer.weight);
        }
        rig.skeleton.place(&self.stance, place * rig.root, &mut self.transforms);
    }

    pub fn bones(&self, rig: &Rig) -> impl Iterator<Item = Affine3A> {
        rig.bones.iter().map(|&(node, bind)| self.transforms[node] * bind)
    }

    /// Those of all its morphs.
    pub fn weights(&self) -> &[f32] {
        &self.stance.weights
    }

    pub fn socket(&self, socket: Socket) -> Affine3A {
        self.transforms[socket.node] * socket.within
    }
}
