//! `completions`: the script by which a shell completes commands and options.

use crate::arguments::Arguments;
use crate::output::say;
use clap::CommandFactory;
use rowcast::Problems;

pub fn completions(shell: clap_complete::Shell) -> Result<(), Problems> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "rowcast", &mut script);
    Ok(say(String::from_utf8_lossy(&script).trim_end())?)
}
