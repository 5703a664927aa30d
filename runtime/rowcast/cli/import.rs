//! `import`: drafts a game folder for tables that exist already, and checks it.

use crate::arguments::Import;
use crate::destination::Destination;
use crate::output::{counted, say, tell};
use crate::progress::with_progress;
use rowcast::{Problems, internal};
use rowcast_author::{ImportSettings, draft_game};

pub fn import(arguments: &Import) -> Result<(), Problems> {
    let destination = Destination::claim(&arguments.output, arguments.force)?;
    let settings = ImportSettings { encoding: arguments.encoding, decimal: arguments.decimal };
    let drafted = with_progress(|progress| {
        draft_game(&internal::engine(), &arguments.files, settings, progress)
    })?;
    tell(&drafted.warnings);
    destination.fill_with_game(&drafted.files, settings)?;

    let opened = with_progress(|progress| internal::open(&arguments.output, progress));
    tell(opened.as_ref().map_or_else(|problems| &problems[..], |opened| opened.game.warnings()));
    let (tables, references) =
        (counted(drafted.tables, "table"), counted(drafted.references, "reference"));
    let schema = arguments.output.join("schema").join("tables.sql");
    say(format_args!("drafted {tables} with {references}; review {}", schema.display()))?;
    if opened.is_err() {
        say(format_args!(
            "mend the errors in its copies of the sheets, then run: rowcast check {}",
            destination.quoted()
        ))?;
        return Err(Problems::default());
    }
    Ok(())
}
