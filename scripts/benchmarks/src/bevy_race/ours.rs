//! Rowcast's side of a heat: a pack through the ordinary loop, with one tick in each frame.

use super::heat::WARM_UP;
use crate::{Result, peak};
use rowcast::{Game, internal};
use rowcast_host::{App, Canvas, Clock, Screen, Session, Targets};
use rowcast_render::Gpu;
use rowcast_tables::Problem;
use std::path::Path;
use std::time::{Duration, Instant};

/// Its time is that of the frame, however long that takes.
struct Stepped(Duration);

impl Clock for Stepped {
    fn now(&self) -> Duration {
        self.0
    }

    fn sleep(&mut self, _: Duration) {}
}

/// It waits for the frame before this one, as a window with two images would; but for the first itself.
struct Doubled {
    canvas: Canvas,
    gpu: Gpu,
    last: Option<wgpu::SubmissionIndex>,
}

impl Screen for Doubled {
    fn begin_all(&mut self) -> std::result::Result<Option<Targets<'_>>, Problem> {
        self.canvas.begin_all()
    }

    fn present(&mut self) -> std::result::Result<(), Problem> {
        let submission_index = self.last.replace(self.gpu.queue.submit([]));
        let waited = self.gpu.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        waited.map_or_else(|_| self.gpu.finish(), |_| Ok(()))
    }
}

fn print_peak() -> Result<()> {
    println!("VmHWM: {} kB", peak::own_mebibytes()? * 1024.0);
    Ok(())
}

/// In milliseconds.
fn time_of_this_thread() -> Result<f64> {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(figures.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e6)
}

/// With no words, it only opens a device.
pub fn run(words: &[String]) -> Result<()> {
    let [folder, width, height, frames, ..] = words else {
        return Gpu::offscreen().map_err(Into::into).and_then(|_gpu| print_peak());
    };
    let (folder, frames) = (Path::new(folder), frames.parse::<u32>()?);
    let game = Game::open(folder.join("game.pack"))?;
    let mut session = Session::new(internal::simulation(&game, None, None)?)?;
    let gpu = Gpu::offscreen()?;
    let mut screen =
        Doubled { canvas: Canvas::new(&gpu, [width.parse()?, height.parse()?])?, gpu, last: None };
    session.frame(&mut Stepped(Duration::ZERO), &mut screen)?;
    println!("drawn");
    let (mut last, mut intervals, mut before) = (Instant::now(), Vec::new(), 0.0);
    for frame in 1..=frames {
        session.frame(
            &mut Stepped(Duration::from_secs_f64((f64::from(frame) + 0.5) / 60.0)),
            &mut screen,
        )?;
        intervals.push(std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64());
        if intervals.len() == WARM_UP {
            before = time_of_this_thread()?;
        }
    }
    let own = (time_of_this_thread()? - before) / intervals.len().saturating_sub(WARM_UP) as f64;
    println!("{intervals:?}");
    print_peak()?;
    println!("{own}");
    Ok(std::fs::write(folder.join("picture"), screen.canvas.read()?.pixels.as_flattened())?)
}
