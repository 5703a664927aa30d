//! Notes when each frame has been drawn, and at the end takes the picture.

use crate::Orders;
use crate::scene::{Frozen, Missing, Picture};
use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, PollType};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{Extract, Render, RenderApp, RenderSystems};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// The picture is taken so many frames after all has stopped.
const SETTLING: usize = 3;

/// When each frame was finished, from the first that lacked nothing.
#[derive(Clone, Default, Resource)]
struct Laps(Arc<Mutex<Vec<Instant>>>);

/// Whether the frame that is being drawn has all its figures.
#[derive(Default, Resource)]
struct IsWhole(bool);

pub fn plugin(app: &mut App) {
    let laps = Laps::default();
    app.insert_resource(laps.clone()).add_systems(Last, end);
    app.sub_app_mut(RenderApp)
        .insert_resource(laps)
        .init_resource::<IsWhole>()
        .add_systems(
            ExtractSchedule,
            |missing: Extract<Res<Missing>>, mut is_whole: ResMut<IsWhole>| {
                is_whole.0 = missing.0 == 0
            },
        )
        .add_systems(Render, lap.in_set(RenderSystems::Cleanup));
}

/// It waits for the frame before this one, as a window with two images would; but for the first itself.
fn lap(
    (device, queue, pipelines): (Res<RenderDevice>, Res<RenderQueue>, Res<PipelineCache>),
    (laps, is_whole): (Res<Laps>, Res<IsWhole>),
    mut last: Local<Option<PollType>>,
) -> Result {
    let is_first = laps.0.lock().map_or(true, |it| it.is_empty());
    let this = PollType::Wait { submission_index: Some(queue.submit([])), timeout: None };
    device.poll(last.replace(this.clone()).filter(|_| !is_first).unwrap_or(this))?;
    let is_built =
        pipelines.pipelines().next().is_some() && pipelines.waiting_pipelines().next().is_none();
    if !is_first || is_whole.0 && is_built {
        laps.0.lock().map_err(|_| "a thread has failed")?.push(Instant::now());
        if is_first {
            println!("drawn");
        }
    }
    Ok(())
}

fn end(
    mut commands: Commands,
    (orders, laps, picture): (Res<Orders>, Res<Laps>, Res<Picture>),
    mut frozen: ResMut<Frozen>,
    mut waited: Local<usize>,
) -> Result {
    let laps = laps.0.lock().map_err(|_| "a thread has failed")?;
    if frozen.0.is_none() && laps.len() > orders.frames {
        let intervals = laps.windows(2).take(orders.frames).map(|it| (it[1] - it[0]).as_secs_f64());
        println!("{:?}", Vec::from_iter(intervals));
        let status = std::fs::read_to_string("/proc/self/status")?;
        println!("{}", status.lines().find(|it| it.starts_with("VmHWM:")).unwrap_or_default());
        frozen.0 = Some(orders.moment);
    }
    *waited += usize::from(frozen.0.is_some());
    if *waited == SETTLING {
        commands.spawn(Screenshot::image(picture.0.clone())).observe(keep);
    }
    Ok(())
}

fn keep(
    taken: On<ScreenshotCaptured>,
    orders: Res<Orders>,
    mut exits: MessageWriter<AppExit>,
) -> Result {
    std::fs::write(orders.folder.join("picture"), taken.image.data.as_deref().unwrap_or_default())?;
    exits.write(AppExit::Success);
    Ok(())
}
