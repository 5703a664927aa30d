//! `patch make --saves`: real saves are loaded against the new version, and run.

use rowcast::{Code, Game, Problem, Problems, internal};
use rowcast_sim::{Input, Remark};
use rowcast_store::FileKind;
use std::path::{Path, PathBuf};

const TICKS: usize = 600;

/// Gives how many there are. A save of another game is passed over with a warning.
pub fn try_saves(game: &Game, folder: &Path, problems: &mut Problems) -> usize {
    let mut count = 0;
    for path in problems.keep(saves_in(folder)).unwrap_or_default() {
        let found = try_save(game, &path).unwrap_or_else(|it| it);
        count += usize::from(found.iter().all(|it| it.code != Code::WrongGame));
        problems.extend(found.into_iter().map(|mut problem| {
            if problem.place.file != Some(path.display().to_string()) {
                problem.message.insert_str(0, &format!("with the save {}: ", path.display()));
            }
            if problem.code == Code::WrongGame { problem.warning() } else { problem }
        }));
    }
    if count == 0 && !problems.has_errors() {
        let problem = Problem::new(Code::NotASave, "the folder holds no save of this game");
        problems.push(problem.file(folder.display()));
    }
    count
}

/// At any depth. A file that is named as a save counts even if it is too damaged to be one.
fn saves_in(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let mut all = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry.map_err(|error| Problem::io("list", folder, error))?.into_path();
        let is_named = path.is_file() && path.extension().is_some_and(|it| it == "save");
        all.extend((is_named || FileKind::of(&path) == Some(FileKind::Save)).then_some(path));
    }
    Ok(all)
}

fn try_save(game: &Game, path: &Path) -> Result<Problems, Problems> {
    let (mut world, mut problems) = internal::load(game, path)?.accept(false)?;
    let input = Input::resumed(&world.info);
    for _ in 0..TICKS {
        world.tick(&input, &mut ())?;
        for remark in world.take_remarks() {
            if let Remark::Fault(problem) = remark
                && !problems.contains(&problem)
            {
                problems.push(problem);
            }
        }
    }
    Ok(problems.into_iter().collect())
}
