//! The `rowcast` command. It exits with 0 when done, 1 when the input or the run failed, and 2 on
//! wrong usage.

mod arguments;
mod build;
mod bundle;
mod check;
mod cluster;
mod completions;
mod destination;
mod edit;
mod explain;
mod export;
mod import;
mod interrupts;
mod nav;
mod new;
mod online;
mod opening;
mod options;
mod output;
mod patch;
mod profile;
mod progress;
mod query;
mod report;
mod rig;
mod run;
mod saving;
mod types;
mod unpack;
mod view;
mod watch;

use arguments::{Command, Patching, Rigging};
use opening::open;
use std::process::ExitCode;

fn main() -> ExitCode {
    let result = match bundle::command().unwrap_or_else(Command::of_process) {
        Command::New(arguments) => new::new(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Build(arguments) => build::build(&arguments),
        Command::Query(arguments) => query::query(&arguments),
        Command::Explain(arguments) => explain::explain(&arguments),
        Command::Export(arguments) => export::export(&arguments),
        Command::Import(arguments) => import::import(&arguments),
        Command::Unpack(arguments) => unpack::unpack(&arguments),
        Command::Patch(Patching::Make(arguments)) => patch::make(&arguments),
        Command::Patch(Patching::Apply(arguments)) => patch::apply(&arguments),
        Command::Patch(Patching::Show(arguments)) => patch::show(&arguments),
        Command::Bundle(arguments) => bundle::bundle(&arguments),
        Command::Completions { shell } => completions::completions(shell),
        Command::Types(arguments) => types::types(&arguments),
        Command::Run(arguments) => run::run(&arguments, None),
        Command::Rig(Rigging::Check(arguments)) => rig::check(&arguments),
        Command::Rig(Rigging::Preview(arguments)) => rig::preview(&arguments),
        Command::Key(arguments) => cluster::key(&arguments),
        Command::Cluster(arguments) => run::run(&arguments.run, Some(&arguments.hosting)),
        Command::Control(arguments) => cluster::control(&arguments),
        Command::Node(arguments) => cluster::node(&arguments),
        Command::Serve(arguments) => online::serve(&arguments),
        Command::Edit(arguments) => edit::edit(&arguments),
        Command::View(arguments) => view::view(&arguments),
        Command::Nav(arguments) => nav::nav(&arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(problems) => {
            output::tell(&problems);
            bundle::keep_errors(&problems);
            ExitCode::FAILURE
        }
    }
}
