//! One run of one side, in a process of its own.
//!
//! The process is given a scene's folder, a width and a height, a number of frames, the time of its
//! picture, and its settings. It prints a line once its first frame is drawn, then the intervals between
//! the next frames as JSON, and then the kernel's line on its peak memory. Rowcast's side adds its own time. It leaves its picture's bytes in
//! the folder, as `picture`.

use crate::Result;
use crate::race::median;
use rowcast_assets::Image;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// So many frames are not counted, as pipelines and buffers are still settling.
pub const WARM_UP: usize = 3;

pub struct Heat {
    /// From the start of the process, and the median interval; in milliseconds.
    pub first_frame: f64,
    pub frame: f64,
    /// In MiB.
    pub peak: f64,
    /// How long the frame's own thread works for each, in milliseconds.
    pub own: Option<f64>,
    pub picture: Image,
}

pub fn mebibytes(line: &str) -> Result<f64> {
    Ok(line.split_whitespace().nth(1).ok_or("the kernel does not report memory")?.parse::<f64>()?
        / 1024.0)
}

pub fn run(
    mut program: Command,
    folder: &Path,
    [width, height]: [u32; 2],
    frames: usize,
    settings: &str,
) -> Result<Heat> {
    // Rowcast's last frame lies half way between two ticks.
    let (frames, start) = (WARM_UP + frames, Instant::now());
    let numbers = [width.into(), height.into(), frames as f64, (frames as f64 - 0.5) / 60.0];
    program.arg(folder).args(numbers.map(|it| it.to_string())).arg(settings);
    let mut child = program.stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(child.stdout.take().ok_or("a side has no output")?).lines();
    let first_frame = lines.next().map(|_| start.elapsed().as_secs_f64() * 1e3);
    let lines = lines.collect::<std::io::Result<Vec<_>>>()?;
    let status = child.wait()?;
    let (true, Some(first_frame), [intervals, peak, own @ ..]) =
        (status.success(), first_frame, &lines[..])
    else {
        return Err(format!("{:?} has failed with {status}", program.get_program()).into());
    };
    let (intervals, path) = (serde_json::from_str::<Vec<f64>>(intervals)?, folder.join("picture"));
    let pixels = std::fs::read(&path)?.as_chunks().0.to_vec();
    std::fs::remove_file(path)?;
    if pixels.len() != (width * height) as usize {
        return Err("a picture has the wrong size".into());
    }
    Ok(Heat {
        frame: median(intervals.into_iter().skip(WARM_UP)) * 1e3,
        peak: mebibytes(peak)?,
        own: own.first().map(|it| it.parse()).transpose()?,
        picture: Image { width, height, pixels },
        first_frame,
    })
}
