//! `edit`: opens a game's folder in the editor.

use crate::arguments::Edit;
use crate::interrupts::catch_interrupts;
use crate::output::{note, tell};
use rowcast::{Code, Problem, Problems, internal};
use rowcast_author::Desk;
use rowcast_editor::Editor;
use rowcast_host::run_in_windows;

pub fn edit(Edit { game, level, size }: &Edit) -> Result<(), Problems> {
    if internal::folder(game).is_none() {
        std::fs::metadata(game).map_err(|it| Problem::io("open", game, it))?;
        let problem =
            Problem::new(Code::Io, "the editor needs a game's folder, and this is a file");
        return Err(problem
            .file(game.display())
            .help("`rowcast unpack PACK -o DIR` makes a folder of a pack")
            .into());
    }
    let journals = internal::user_root(dirs::data_dir()).map(|it| it.join(".unsaved"));
    let mut editor =
        Editor::new(Desk::open(internal::builder(game, &[]), journals.as_deref())?, *size);
    level.iter().try_for_each(|it| editor.enter(it))?;
    let ended = run_in_windows(&mut editor, &catch_interrupts());
    tell(&std::mem::take(&mut editor.warnings));
    let unsaved = Vec::from_iter(editor.desk().unsaved()).join(", ");
    if !unsaved.is_empty() {
        note(format_args!(
            "the edits to {unsaved} are not saved; they will be there when the game is next edited"
        ));
    }
    Ok(ended?)
}
