//! `build`.

use crate::arguments::Build;
use crate::destination::spare_sources;
use crate::open;
use crate::output::say;
use crate::progress::with_progress;
use rowcast::Problems;

pub fn build(arguments: &Build) -> Result<(), Problems> {
    spare_sources("pack", &arguments.output)?;
    let opened = open(&arguments.game)?;
    let bytes = with_progress(|progress| {
        progress(format_args!("writing {}", arguments.output.display()));
        opened.into_pack()?.save(&arguments.output)
    })?;
    Ok(say(format_args!("wrote {} ({} KiB)", arguments.output.display(), bytes.div_ceil(1024)))?)
}
