//! What the program does when it finds itself in a bundle.

use super::{PACK, TOOL};
use crate::arguments::{Arguments, Command, Run};
use clap::{Args, CommandFactory, FromArgMatches};
use rowcast::{Problems, internal};
use rowcast_store::{Pack, Patch, is_later_version, write_file};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

fn own_pack() -> Option<PathBuf> {
    let program = std::env::current_exe().and_then(|it| it.canonicalize()).ok()?;
    let is_tool = program.file_stem()?.eq_ignore_ascii_case(TOOL);
    Some(program.with_file_name(PACK)).filter(|it| !is_tool && it.is_file())
}

/// In a bundle, words that begin with no command are the options of `run`, for its own pack. It ends
/// the process on wrong usage.
pub fn command() -> Option<Command> {
    let (pack, tool) = (own_pack()?, Arguments::command());
    let mut words: Vec<OsString> = std::env::args_os().collect();
    if words.get(1).is_some_and(|it| it == "help" || tool.find_subcommand(it).is_some()) {
        return None;
    }
    words.insert(words.len().min(1), pack.into());
    let commands = Vec::from_iter(tool.get_subcommands().map(clap::Command::get_name)).join(", ");
    let parser = Run::augment_args(clap::Command::new(TOOL))
        .about(format!("Plays {PACK}, with the patches and mods beside it"))
        .version(env!("CARGO_PKG_VERSION"))
        .override_usage("PROGRAM [OPTIONS]\n       PROGRAM COMMAND ...")
        .mut_arg("game", |it| it.hide(true))
        .after_help(format!("Commands, each with its own --help:\n  {commands}"));
    let run = Run::from_arg_matches(&parser.get_matches_from(words)).unwrap_or_else(|it| it.exit());
    Some(Command::Run(Box::new(Run { is_bundled: true, ..run })))
}

/// None unless this is the pack of the bundle that the program is in. Those that lead to the pack's
/// own version or an earlier one are left over from an older release, and are passed by.
pub fn patches_beside(pack: &Path) -> Vec<PathBuf> {
    let own = own_pack().filter(|own| own.canonicalize().ok() == pack.canonicalize().ok());
    let entries = own.iter().filter_map(|it| it.parent()?.read_dir().ok()).flatten().flatten();
    let shown = entries.filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
    let is_patch = |it: &PathBuf| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("patch"));
    let mut patches = Vec::from_iter(shown.map(|it| it.path()).filter(is_patch));
    let identity = (!patches.is_empty()).then(|| Pack::open(pack).ok()?.identity().ok()).flatten();
    patches.retain(|path| {
        let is_past =
            identity.as_ref().zip(Patch::open(path).ok()).is_some_and(|((game, ours), patch)| {
                *game == patch.game
                    && !patch.bases.contains(ours)
                    && !is_later_version(&patch.result.version, &ours.version)
            });
        !is_past
    });
    patches.sort();
    patches
}

/// Keeps why a bundle has failed, as a double click gives no terminal that stays open.
pub fn keep_errors(problems: &Problems) {
    if let Some(root) = own_pack().and_then(|_| internal::user_root(dirs::data_dir())) {
        write_file(&root.join("last-error.txt"), problems.to_string().as_bytes()).ok();
    }
}
