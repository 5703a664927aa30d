//! `types`: writes what an editor needs to complete and check a game's scripts.

use crate::arguments::Types;
use crate::open;
use crate::output::say;
use rowcast::{Code, Problem, Problems, internal};
use rowcast_store::write_file;

/// In a game's folder.
pub const DEFINITIONS: &str = "scripts/rowcast.d.luau";

pub fn types(Types { game, output }: &Types) -> Result<(), Problems> {
    let opened = open(game)?;
    let path = output.clone().or_else(|| Some(internal::folder(game)?.join(DEFINITIONS)));
    let path = path.ok_or_else(|| {
        let problem = Problem::new(Code::Io, "a pack has no folder for its type definitions");
        problem.file(game.display()).help("name a file with -o")
    })?;
    write_file(&path, rowcast_sim::script_types(internal::content(&opened.game)).as_bytes())?;
    Ok(say(format_args!("wrote {}", path.display()))?)
}
