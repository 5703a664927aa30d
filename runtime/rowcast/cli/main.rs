//! The `rowcast` command. It exits with 0 when done, 1 when the input or the run failed, and 2 on
//! wrong usage.

mod arguments;
mod check;
mod input_file;
mod new;
mod output;
mod query;
mod report;
mod run;
mod view;

use arguments::{Arguments, Command};
use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::New(arguments) => new::new(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Build(arguments) => check::build(&arguments),
        Command::Query(arguments) => query::query(&arguments),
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
