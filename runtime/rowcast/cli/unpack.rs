//! `unpack`: writes the folder that a pack could have been built from.

use crate::arguments::Unpack;
use crate::destination::Destination;
use crate::opening::open_updated;
use crate::output::{counted, say, tell};
use crate::progress::with_progress;
use rowcast::{Code, Problem, Problems, internal};

pub fn unpack(Unpack { pack, output, force }: &Unpack) -> Result<(), Problems> {
    let destination = Destination::claim(output, *force)?;
    let built = open_updated(pack)?.into_built()?;
    let (files, hash) = (built.unpack(&internal::engine())?, built.content.hash().to_string());
    drop(built);
    destination.fill(&files)?;
    let again = with_progress(|progress| internal::open(output, progress));
    if !again.is_ok_and(|it| it.game.hash() == hash) {
        let problem = Problem::new(Code::Ignored, "the folder does not build the very same pack");
        let help = "it holds other files too, or another release of Rowcast made the pack";
        tell(&[problem.file(output.display()).help(help).warning()]);
    }
    Ok(say(format_args!("wrote {} into {}", counted(files.len(), "file"), output.display()))?)
}
