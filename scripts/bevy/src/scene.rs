//! Sets the scene up from the file that the benchmark has written, and moves it.

use crate::Orders;
use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{
    DynamicSkinnedMeshBounds, NoCpuCulling, NoFrustumCulling, VisibilityClass,
};
use bevy::camera::{Exposure, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::gltf::{GltfMaterialName, GltfMeshName, GltfSceneName};
use bevy::light::cluster::ClusterConfig;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat, TextureUsages};
use bevy::render::view::NoIndirectDrawing;
use bevy::world_serialization::WorldInstanceReady;
use std::f32::consts::{PI, TAU};
use std::path::Path;

const SUN: f32 = 0.8;
const AMBIENT: f32 = 0.1;
/// A lamp's light falls off with the square of the distance here, and more slowly in Rowcast. So much
/// lights the floor most nearly as a strength of 1 does there.
const LUMENS: f32 = 4.0 * PI * PI * 2.3;

/// Each is a kind, a place and two numbers, as `Thing` in the benchmark's `scenes.rs` has them.
#[derive(Resource)]
pub struct Things(Vec<[f32; 6]>);

/// How many figures are not playing their clip yet.
#[derive(Default, Resource)]
pub struct Missing(pub usize);

/// The time at which all stands still for the picture, once it does.
#[derive(Default, Resource)]
pub struct Frozen(pub Option<f32>);

#[derive(Resource)]
pub struct Picture(pub Handle<Image>);

/// In radians a second.
#[derive(Component)]
struct Turning(f32);

#[derive(Component)]
struct Circling {
    centre: Vec3,
    seconds: f32,
}

/// Where its clip starts: as a part of that on a figure, and in seconds on its player.
#[derive(Component)]
struct Phase(f32);

#[derive(Resource)]
struct Clip(Handle<AnimationClip>, Handle<AnimationGraph>, AnimationNodeIndex);

impl Things {
    pub fn read(folder: &Path) -> std::io::Result<Things> {
        let bytes = std::fs::read(folder.join("things"))?;
        let numbers = bytes.as_chunks::<4>().0.as_chunks::<6>().0;
        Ok(Things(numbers.iter().map(|it| it.map(f32::from_ne_bytes)).collect()))
    }
}

pub fn plugin(app: &mut App) {
    // A glTF file's scene is copied by reflection. A tuple registers each of its types.
    app.register_type::<(Transform, GlobalTransform, TransformTreeChanged, Children, ChildOf, Name)>()
        .register_type::<(Visibility, InheritedVisibility, ViewVisibility, VisibilityClass, NoFrustumCulling)>()
        .register_type::<(Mesh3d, Aabb, SkinnedMesh, DynamicSkinnedMeshBounds)>()
        .register_type::<(AnimationPlayer, AnimationTargetId, AnimatedBy)>()
        .register_type::<(GltfSceneName, GltfMeshName, GltfMaterialName)>();
    app.init_resource::<Missing>()
        .init_resource::<Frozen>()
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(GlobalAmbientLight { brightness: AMBIENT, ..default() })
        .add_systems(Startup, (add_camera, add_things).chain())
        .add_systems(Update, (advance, freeze.run_if(resource_changed::<Frozen>)));
}

fn add_camera(
    mut commands: Commands,
    orders: Res<Orders>,
    things: Res<Things>,
    mut images: ResMut<Assets<Image>>,
) {
    let size = Extent3d { width: orders.size.x, height: orders.size.y, depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
    let (image, [_, x, y, z, turning, _]) = (images.add(image), things.0[0]);
    commands.insert_resource(Picture(image.clone()));
    let lens = PerspectiveProjection { fov: PI / 4.0, near: 0.1, ..default() };
    let mut camera = commands.spawn((
        Camera3d::default(),
        RenderTarget::from(image),
        Projection::from(lens),
        Transform::from_xyz(x, y, z).looking_at(Vec3::ZERO, Vec3::Y),
        (Msaa::Off, Tonemapping::None, DebandDither::Disabled),
        // A light of pi is then white.
        Exposure { ev100: -1.2_f32.log2() },
    ));
    camera
        .insert_if(Turning(turning), || turning != 0.0)
        .insert_if(NoIndirectDrawing, || orders.has("direct"))
        .insert_if(NoCpuCulling, || orders.has("gpu_culling"))
        .insert_if(ClusterConfig::None, || orders.has("no_clusters"));
}

fn add_things(
    mut commands: Commands,
    orders: Res<Orders>,
    (things, server, mut missing): (Res<Things>, Res<AssetServer>, ResMut<Missing>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
) {
    let [paint, ground] = [[0xd0, 0x90, 0x60], [0x80, 0x98, 0x80]].map(|[red, green, blue]| {
        let base_color = Color::srgb_u8(red, green, blue);
        MeshMaterial3d(materials.add(StandardMaterial { base_color, ..default() }))
    });
    let cube = Mesh3d(meshes.add(Cuboid::default()));
    for &[kind, x, y, z, first, second] in &things.0[1..] {
        let place = Transform::from_xyz(x, y, z);
        match kind as u8 {
            1 => {
                let sun = DirectionalLight { illuminance: PI * SUN, ..default() };
                commands.spawn((sun, Transform::default().looking_to(place.translation, Vec3::Y)));
            }
            2 => {
                let floor = Mesh3d(meshes.add(Plane3d::default().mesh().size(first, first)));
                commands.spawn((floor, ground.clone(), place));
            }
            3 => {
                let circling = Circling { centre: place.translation, seconds: first };
                commands
                    .spawn((cube.clone(), paint.clone(), place))
                    .insert_if(NoCpuCulling, || orders.has("gpu_culling"))
                    .insert_if(circling, || first > 0.0);
            }
            4 => {
                _ = commands
                    .spawn((PointLight { intensity: LUMENS, range: first, ..default() }, place))
            }
            5 => {
                let clip =
                    server.load(GltfAssetLabel::Animation(first as usize).from_asset("figure.glb"));
                let (graph, node) = AnimationGraph::from_clip(clip.clone());
                commands.insert_resource(Clip(clip, graphs.add(graph), node));
            }
            _ => {
                let model =
                    WorldAssetRoot(server.load(GltfAssetLabel::Scene(0).from_asset("figure.glb")));
                commands
                    .spawn((model, place.with_scale(Vec3::splat(first)), Phase(second)))
                    .observe(start_clip);
                missing.0 += 1;
            }
        }
    }
    commands.remove_resource::<Things>();
}

fn start_clip(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    (clip, clips, mut missing): (Res<Clip>, Res<Assets<AnimationClip>>, ResMut<Missing>),
    (children, phases): (Query<&Children>, Query<&Phase>),
    mut players: Query<&mut AnimationPlayer>,
) -> Result {
    let start =
        phases.get(ready.entity)?.0 * clips.get(&clip.0).ok_or("the clip is missing")?.duration();
    for child in children.iter_descendants(ready.entity) {
        if let Ok(mut player) = players.get_mut(child) {
            player.play(clip.2).repeat().set_seek_time(start);
            commands.entity(child).insert((AnimationGraphHandle(clip.1.clone()), Phase(start)));
        }
    }
    missing.0 -= 1;
    Ok(())
}

fn advance(
    (time, frozen): (Res<Time>, Res<Frozen>),
    mut cameras: Query<(&mut Transform, &Turning), Without<Circling>>,
    mut cubes: Query<(&mut Transform, &Circling)>,
) {
    let now = frozen.0.unwrap_or(time.elapsed_secs());
    for (mut place, Turning(rate)) in &mut cameras {
        place.rotation = Quat::from_rotation_z(rate * now) * Quat::from_rotation_x(rate * now);
    }
    cubes.par_iter_mut().for_each(|(mut place, Circling { centre, seconds })| {
        place.rotation = Quat::from_rotation_z(TAU * now / seconds);
        place.translation = *centre + place.rotation * Vec3::X * 0.5;
    });
}

fn freeze(
    (frozen, clip, clips): (Res<Frozen>, Option<Res<Clip>>, Res<Assets<AnimationClip>>),
    mut players: Query<(&mut AnimationPlayer, &Phase)>,
) {
    let Some((now, clip)) = frozen.0.zip(clip.and_then(|it| clips.get(&it.0))) else { return };
    for (mut player, Phase(start)) in &mut players {
        for (_, playing) in player.playing_animations_mut() {
            playing.set_seek_time((start + now) % clip.duration()).pause();
        }
    }
}
