//! A folder that a command fills, or a file that it writes.

use rowcast::{Code, Problem};
use rowcast_author::{ImportSettings, SOURCES, manifest_for};
use rowcast_store::write_file;
use std::path::Path;

/// It is an error if `path` is a file that a game is built from. `noun` is what is to be written.
pub fn spare_sources(noun: &str, path: &Path) -> Result<(), Problem> {
    let is_read = |part: &Path| {
        SOURCES.iter().any(|name| part.ends_with(name))
            && part.with_file_name("game.toml").is_file()
    };
    let is_source = path.canonicalize().is_ok_and(|real| real.ancestors().any(is_read));
    if !is_source || path.extension().is_some_and(|it| it == noun) {
        return Ok(());
    }
    let message = format!("the {noun} would replace one of a game's own files");
    Err(Problem::new(Code::Io, message).file(path.display()).help("give it a name of its own"))
}

pub struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    /// Refuses a folder that holds files, unless `force` is set. Nothing is made yet.
    pub fn claim(path: &'a Path, force: bool) -> Result<Self, Problem> {
        if !force && path.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            let problem =
                Problem::new(Code::Io, "the folder holds files already").file(path.display());
            return Err(problem.help("choose another, or write over them with --force"));
        }
        Ok(Destination(path))
    }

    pub fn fill(&self, files: &[(String, Vec<u8>)]) -> Result<(), Problem> {
        std::fs::create_dir_all(self.0)
            .map_err(|error| Problem::io("make the folder", self.0, error))?;
        files.iter().try_for_each(|(name, bytes)| write_file(&self.0.join(name), bytes))
    }

    /// Writes the files of a game. A new one takes its name from the folder.
    pub fn fill_with_game(
        &self,
        files: &[(String, Vec<u8>)],
        import: ImportSettings,
    ) -> Result<(), Problem> {
        self.fill(files)?;
        manifest_for(self.0, import)?
            .map_or(Ok(()), |text| write_file(&self.0.join("game.toml"), text.as_bytes()))
    }

    /// Its path as a shell takes it.
    pub fn quoted(&self) -> String {
        let shown = self.0.display().to_string();
        if shown.contains(' ') { format!("\"{shown}\"") } else { shown }
    }
}
