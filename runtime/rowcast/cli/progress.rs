//! Tells on standard error what a long build is doing. A short one says nothing.

use rowcast_author::Progress;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(1);
/// A terminal's one line is written over; a log gets a line now and then.
const REDRAW: Duration = Duration::from_millis(100);
const NEW_LINE: Duration = Duration::from_secs(2);
const WIDEST: usize = 78;

pub fn with_progress<T>(work: impl FnOnce(Progress<'_>) -> T) -> T {
    let (tell, steps) = mpsc::channel();
    std::thread::scope(|scope| {
        // Without the thread there is only no progress to see.
        std::thread::Builder::new().spawn_scoped(scope, || show(steps)).ok();
        work(&move |step| drop(tell.send(step.to_string())))
    })
}

fn show(steps: Receiver<String>) {
    let (start, is_terminal) = (Instant::now(), io::stderr().is_terminal());
    let (mut step, mut due) = (String::new(), PATIENCE);
    loop {
        match steps.recv_timeout(due.saturating_sub(start.elapsed())) {
            Ok(next) => step = next,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if start.elapsed() >= due {
            let line = format!("[{} s] {step}", start.elapsed().as_secs());
            let text = if is_terminal { format!("\r{line:WIDEST$.WIDEST$}") } else { line + "\n" };
            if !step.is_empty() {
                write!(io::stderr(), "{text}").ok();
            }
            due = start.elapsed() + if is_terminal { REDRAW } else { NEW_LINE };
        }
    }
    if is_terminal && due > PATIENCE {
        write!(io::stderr(), "\r{:WIDEST$}\r", "").ok();
    }
}
