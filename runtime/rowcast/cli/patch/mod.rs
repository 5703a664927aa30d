//! `patch make`, `patch apply` and `patch show`.

mod show;
mod trial;

pub use show::show;

use crate::arguments::{Apply, Make};
use crate::destination::spare_sources;
use crate::open;
use crate::output::{counted, note, say, tell};
use crate::progress::with_progress;
use rowcast::internal::{self, Opened};
use rowcast::{Code, Problem, Problems};
use rowcast_store::{Pack, Patch, UNSEEN, is_later_version, prove};

pub fn make(Make { old, new, output, saves }: &Make) -> Result<(), Problems> {
    spare_sources("patch", output)?;
    let (opened, mut olds, mut problems) = (open(new)?, Vec::new(), Problems::default());
    let mut contents = Vec::new();
    for path in old {
        let old = with_progress(|progress| internal::open(path, progress))?;
        let (from, to) = (old.game.version(), opened.game.version());
        if is_later_version(from, to) {
            let message = format!("the patch goes back from version {from} to {to}");
            let problem = Problem::new(Code::StrandsSaves, message).file(path.display());
            problems.push(
                problem.help("a game refuses saves of a later version; name the new one last"),
            );
        }
        contents.push(internal::content(&old.game).clone());
        olds.push(old.into_pack()?.into_stored());
    }
    problems.extend(prove(&contents, internal::content(&opened.game)));
    let tried = saves.as_ref().filter(|_| !problems.has_errors());
    let tried = tried.map(|it| trial::try_saves(&opened.game, it, &mut problems));
    if problems.has_errors() {
        return Err(problems);
    }
    tell(&problems);
    let (patch, bytes) = with_progress(|progress| {
        progress(format_args!("comparing the tables"));
        let patch = Patch::between(
            &mut olds,
            &mut opened.into_pack()?.into_stored(),
            output.display().to_string(),
        )?;
        patch.save(output).map(|bytes| (patch, bytes))
    })?;
    if patch.bases.iter().all(|it| *it == patch.result) {
        tell(&[Problem::new(Code::Ignored, "the versions are the same, so the patch is empty")
            .warning()]);
    }
    note(format_args!("No change to the tables strands a save. The proof cannot see {UNSEEN}."));
    tried
        .into_iter()
        .for_each(|count| note(format_args!("{} loaded and ran.", counted(count, "save"))));
    let (path, size) = (output.display(), bytes.div_ceil(1024));
    Ok(say(format_args!("wrote {path} ({size} KiB), {}", show::versions(&patch)))?)
}

pub fn apply(Apply { pack: path, file }: &Apply) -> Result<(), Problems> {
    if internal::folder(path).is_some() {
        let problem = Problem::new(Code::NotAPack, "a patch is applied to a pack, not to a folder");
        let help = "build the pack first, or lay the patch over the folder with `run --patch`";
        return Err(problem.file(path.display()).help(help).into());
    }
    if file.is_dir() {
        let problem =
            Problem::new(Code::NotAPatch, "a mod's folder cannot be applied").file(file.display());
        return Err(problem
            .help("put it in mods/ beside the pack, or name it with --patch")
            .into());
    }
    let (mut old, patch) = (Pack::open(path)?, Patch::open(file)?);
    let changed = with_progress(|progress| {
        progress(format_args!("applying {}", file.display()));
        let Some(new) = patch.apply(&mut old)? else {
            return Ok(false);
        };
        drop(old);
        // A pack that would not open must not replace one that does.
        let opened = Opened::of_pack(new).map_err(|it| match it.code {
            Code::DamagedPack => patch.damaged(format!("with it, {}", it.message)),
            _ => it,
        })?;
        opened.into_pack()?.into_stored().save(path).map(|_| true)
    })?;
    let (path, version) = (path.display(), &patch.result.version);
    Ok(match changed {
        true => say(format_args!("updated {path} to version {version}")),
        false => say(format_args!("{path} has this patch already, and is version {version}")),
    }?)
}
