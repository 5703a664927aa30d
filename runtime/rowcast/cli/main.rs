//! The `rowcast` command. It exits with 0 when done, 1 when the input or the run failed, and 2 on
//! wrong usage.

mod arguments;
mod check;
mod destination;
mod explain;
mod export;
mod import;
mod input_file;
mod new;
mod options;
mod output;
mod progress;
mod query;
mod report;
mod run;
mod types;
mod view;
mod watch;

use arguments::{Arguments, Command};
use clap::Parser;
use rowcast::Problems;
use rowcast::internal::{self, Opened};
use std::path::Path;
use std::process::ExitCode;

/// Opens a command's `GAME`, and tells of its warnings.
fn open(path: &Path) -> Result<Opened, Problems> {
    let opened = progress::with_progress(|progress| internal::open(path, progress))?;
    output::tell(opened.game.warnings());
    Ok(opened)
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::New(arguments) => new::new(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Build(arguments) => check::build(&arguments),
        Command::Query(arguments) => query::query(&arguments),
        Command::Explain(arguments) => explain::explain(&arguments),
        Command::Export(arguments) => export::export(&arguments),
        Command::Import(arguments) => import::import(&arguments),
        Command::Types(arguments) => types::types(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::View(arguments) => view::view(&arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(problems) => {
            output::tell(&problems);
            ExitCode::FAILURE
        }
    }
}
