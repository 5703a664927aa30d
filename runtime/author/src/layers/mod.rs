//! Lays patches and mods over a built game, one after another, and builds the result.

mod clashes;
mod following;
mod from_folder;
mod from_patch;
mod order;

pub use order::mods_beside;

use crate::draft::Draft;
use crate::edits::{self, Edits};
use crate::finishing::{Finisher, Unfinished};
use crate::folder::Held;
use crate::ledger::Ledger;
use crate::manifest::ModManifest;
use crate::memo::{Memo, Print};
use crate::report::Report;
use crate::{Built, Engine, Folder, Progress};
use clashes::Clashes;
use rowcast_store::{Layer, Patch, read_catalogue};
use rowcast_tables::{Catalogue, Group, Problem, Problems, TableSchema};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Layers {
    /// Each with its name, and what the last build read of it.
    pub all: Vec<(PathBuf, String, from_folder::Memory)>,
    catalogues: Memo<Result<Arc<Catalogue>, Problems>>,
    finisher: Finisher,
}

/// A game with some of the layers on it.
struct Stack<'a> {
    game: &'a Built,
    engine: &'a Engine,
    progress: Progress<'a>,
    catalogues: &'a mut Memo<Result<Arc<Catalogue>, Problems>>,
    catalogue: Arc<Catalogue>,
    /// They keep their copies of prefabs until the end, as a layer may make one its own.
    drafts: Vec<Arc<Draft>>,
    ledger: Ledger,
    /// The tables of the game, and then after each patch that takes it to a new version.
    releases: Vec<Vec<Arc<Draft>>>,
    /// By their paths from the game's folder.
    media: BTreeMap<String, Held>,
    /// The hash of the game and then of each patch's result, while each is made from the one
    /// before.
    hashes: Vec<String>,
    is_exact: bool,
    clashes: Clashes,
    report: Report,
}

/// What saves and messages call each of these. A path that repeats counts only the last time.
pub fn named(paths: &[PathBuf]) -> Vec<(PathBuf, String)> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let mut all = Vec::<(PathBuf, String)>::new();
    for (at, path) in paths.iter().enumerate() {
        if paths[at + 1..].iter().all(|later| real(later) != real(path)) {
            let own = path.file_name().map(PathBuf::from).unwrap_or_else(|| real(path));
            let id =
                Folder::open(path).and_then(|it| ModManifest::read(&it)).ok().and_then(|it| it.id);
            let mut name =
                id.unwrap_or_else(|| own.file_name().unwrap_or_default().to_string_lossy().into());
            if all.iter().any(|it| it.1 == name) {
                name = path.display().to_string();
            }
            all.push((path.clone(), name));
        }
    }
    all
}

/// What a save records of a patch.
pub fn layer_of(patch: &Patch, name: &str) -> Layer {
    let version = &patch.result.version;
    let version = patch.bases.iter().all(|it| it.version != *version).then(|| version.clone());
    Layer { name: name.into(), version, hash: Some(patch.result.hash.clone()) }
}

/// A mod's settings for import are in a file of its own.
fn for_a_mod(mut problem: Problem) -> Problem {
    problem.help = problem.help.map(|it| it.replace("in game.toml", "in mod.toml"));
    problem
}

impl Layers {
    pub fn new(paths: &[PathBuf]) -> Layers {
        let all = named(paths).into_iter().map(|(path, name)| (path, name, Default::default()));
        Layers { all: all.collect(), ..Layers::default() }
    }

    pub fn lay_over(
        &mut self,
        game: Built,
        engine: &Engine,
        progress: Progress<'_>,
    ) -> Result<Built, Problems> {
        if self.all.is_empty() {
            return Ok(game);
        }
        let mut opened = Vec::new();
        for layer in &mut self.all {
            opened.push(((!layer.0.is_dir()).then(|| Patch::open(&layer.0)).transpose()?, layer));
        }
        order::settle(&mut opened);
        let mut stack = Stack::new(&game, engine, progress, &mut self.catalogues);
        let mut edition = game.edition.clone();
        for (patch, (path, name, memory)) in opened {
            progress(format_args!("laying {name} over the game"));
            let before = stack.drafts.clone();
            stack.clashes.begin(name);
            let laid = match &patch {
                Some(patch) => stack.lay_patch(patch),
                None => stack.lay_folder(path, name, memory),
            };
            if laid.is_none() || stack.report.has_errors() {
                return Err(stack.report.finish().into_iter().map(for_a_mod).collect());
            }
            stack.clashes.compare(&before, &stack.drafts, &mut stack.report);
            if patch.as_ref().is_some_and(|it| {
                from_patch::renames_keys(it) || layer_of(it, name).version.is_some()
            }) {
                stack.clashes.forget_additions(&stack.drafts);
            }
            let folder = || Layer { name: name.clone(), version: None, hash: None };
            edition.layers.push(patch.map_or_else(folder, |it| layer_of(&it, name)));
        }
        let (unfinished, folder, report) = stack.close();
        self.catalogues.sweep();
        let result = self.finisher.finish(unfinished, &folder, engine, progress, report);
        // A player can do nothing about the warnings of a pack.
        let is_news = |it: &Problem| it.is_error() || it.place.file.as_ref() != Some(&game.name);
        let news = |all: Problems| all.into_iter().filter(is_news).collect();
        let built = result.map_err(news)?;
        Ok(Built { warnings: news(built.warnings), edition, ..built })
    }
}

impl<'a> Stack<'a> {
    fn new(
        game: &'a Built,
        engine: &'a Engine,
        progress: Progress<'a>,
        catalogues: &'a mut Memo<Result<Arc<Catalogue>, Problems>>,
    ) -> Stack<'a> {
        let Ledger { files, blobs, .. } = &game.ledger;
        let media = files.iter().filter_map(|(path, hash)| {
            Some((format!("media/{path}"), Held::Bytes(hash.clone(), blobs.get(hash)?.clone())))
        });
        // A pack has none of these rows, and a mod must work alike on a folder.
        let drafts = game.tables.drafts.iter().map(|it| match it.schema.group {
            Group::Staging => Arc::new(Draft::new(it.schema.clone())),
            _ => it.clone(),
        });
        let mut report = Report::default();
        report.extend(game.warnings.iter().cloned());
        Stack {
            game,
            engine,
            progress,
            catalogues,
            catalogue: game.tables.catalogue.clone(),
            drafts: drafts.collect(),
            ledger: game.ledger.clone(),
            releases: vec![game.tables.drafts.clone()],
            media: media.collect(),
            hashes: vec![game.edition.base.clone()],
            is_exact: true,
            clashes: Clashes::default(),
            report,
        }
    }

    /// Takes the catalogue that the ledger's schema files give. The drafts are yet to follow.
    fn read_schema(&mut self) -> Option<()> {
        if self.ledger.schema == self.game.ledger.schema {
            self.catalogue = self.game.tables.catalogue.clone();
            return Some(());
        }
        let files: Vec<_> = self.ledger.schema.iter().map(|it| (&it.path, &it.sql)).collect();
        let read =
            || read_catalogue(&self.engine.formats.schema, &self.ledger.schema).map(Arc::new);
        let read = self.catalogues.get(Print::of(files), read).clone();
        self.catalogue = read.map_err(|it| self.report.extend(it)).ok()?;
        Some(())
    }

    /// The table as it stands.
    fn draft(&self, name: &str) -> Option<&Arc<Draft>> {
        self.drafts.iter().find(|it| it.schema.name == name)
    }

    /// Brings every table onto the catalogue, with the edits that `find` gives for it.
    fn edit(&mut self, mut find: impl FnMut(&Self, &TableSchema, &mut Report) -> Edits) {
        let mut report = std::mem::take(&mut self.report);
        let drafts = self.catalogue.iter().map(|(_, schema)| {
            let is_open = schema.group.is_authored();
            let edits = if is_open { find(self, schema, &mut report) } else { Edits::default() };
            edits.apply(self.draft(&schema.name), schema, &mut report)
        });
        self.drafts = drafts.collect();
        self.report = report;
    }

    /// Drops the copies, which the build makes afresh.
    fn close(self) -> (Unfinished, Folder, Report) {
        let drafts = self.drafts.iter().map(edits::without_copies).collect();
        let modded = self.media.iter().filter(|it| matches!(it.1, Held::In(_)));
        let media = modded.filter_map(|it| Some(it.0.strip_prefix("media/")?.into())).collect();
        let folder = Folder::holding(&self.game.name, self.media);
        (Unfinished { drafts, ledger: self.ledger, media }, folder, self.report)
    }
}
