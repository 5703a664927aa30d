//! Bevy's side of the race. `scripts/benchmarks/src/bevy_race/heat.rs` says what it is told, and what it
//! prints.

mod laps;
mod scene;

use bevy::app::ScheduleRunnerPlugin;
use bevy::asset::UnapprovedPathMode;
use bevy::light::cluster::GlobalClusterSettings;
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::{InstanceFlags, WgpuSettings};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Resource)]
struct Orders {
    /// It has the scene, and gets the picture.
    folder: PathBuf,
    size: UVec2,
    frames: usize,
    /// The time of the picture, in seconds.
    moment: f32,
    settings: String,
}

impl Orders {
    fn has(&self, setting: &str) -> bool {
        self.settings.split('+').any(|it| it == setting)
    }
}

fn main() -> Result<AppExit, Box<dyn Error>> {
    let words = Vec::from_iter(std::env::args().skip(1));
    let [folder, width, height, frames, moment, settings] = &words[..] else {
        return Err("this program is started by `scripts/bench race`".into());
    };
    let orders = Orders {
        folder: folder.into(),
        size: UVec2::new(width.parse()?, height.parse()?),
        frames: frames.parse()?,
        moment: moment.parse()?,
        settings: settings.clone(),
    };
    let device = WgpuSettings { instance_flags: InstanceFlags::empty(), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(AssetPlugin {
            file_path: folder.clone(),
            unapproved_path_mode: UnapprovedPathMode::Allow,
            ..default()
        })
        .set(RenderPlugin {
            render_creation: device.into(),
            synchronous_pipeline_compilation: !orders.has("async"),
            ..default()
        })
        .set(PbrPlugin {
            prepass_enabled: false,
            add_default_deferred_lighting_plugin: false,
            use_gpu_instance_buffer_builder: !orders.has("cpu_instances"),
            ..default()
        });
    let transforms = match orders.has("all_move") {
        true => StaticTransformOptimizations::Disabled,
        false => StaticTransformOptimizations::Enabled,
    };
    let mut app = App::new();
    app.add_plugins((plugins, ScheduleRunnerPlugin::run_loop(Duration::ZERO)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .insert_resource(scene::Things::read(&orders.folder)?)
        .insert_resource(orders)
        .insert_resource(transforms)
        .add_systems(Startup, choose_clustering)
        .add_plugins((scene::plugin, laps::plugin));
    Ok(app.run())
}

fn choose_clustering(orders: Res<Orders>, mut settings: ResMut<GlobalClusterSettings>) {
    if orders.has("cpu_clusters") {
        settings.gpu_clustering = None;
    }
}
