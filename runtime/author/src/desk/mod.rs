//! A game's folder, open for editing. Every edit is a change to the text of a CSV file, which stays
//! in memory until it is saved; the tables are what the build reads from those texts.

mod building;
mod encoding;
mod fresh;
mod history;
mod journal;
mod listing;
mod matching;
mod merge;
mod page;
mod pasting;
mod pen;
mod plan;
mod renaming;
mod renumbering;
mod statements;
mod unsaved;

pub use listing::{Choice, Listing, RowName, Tone};
pub use pasting::Landing;
pub use plan::{Done, Edit};
pub use renaming::{Owed, Rule};
pub use unsaved::{Bytes, Clash};

use crate::finishing::Unfinished;
use crate::ledger::Ledger;
use crate::{Builder, Built, Folder, Tables, Watch};
use building::{Job, Workshop};
use history::{History, Step};
use journal::Journal;
use rowcast_tables::{Code, Problem, Problems};
use std::path::Path;
use unsaved::Unsaved;

pub struct Desk {
    /// It only reads. The rest of each build is the workshop's.
    builder: Builder,
    /// As their sources give them, with no copies of prefabs.
    tables: Tables,
    /// As they were when nothing was last unsaved.
    saved: Tables,
    ledger: Ledger,
    media: Vec<String>,
    /// False while an error keeps the files from being read at all. The tables are then old.
    is_current: bool,
    unread: Option<Job>,
    unsaved: Unsaved,
    history: History,
    journal: Option<Journal>,
    workshop: Workshop,
    watch: Watch<()>,
    /// The last build that had no error.
    pub built: Option<Built>,
    /// Of the last build.
    pub problems: Problems,
    /// For the user, who has not been told yet.
    pub news: Vec<Result<String, Problem>>,
}

impl Desk {
    /// `journals` is the folder in which unsaved work outlives a crash. Work that is there comes back.
    pub fn open(mut builder: Builder, journals: Option<&Path>) -> Result<Desk, Problems> {
        let watch = Watch::saves(&builder.path)?;
        let (catalogue, game, report) = builder.read(&Folder::open(&builder.path)?, &|_| {})?;
        let (tables, mut news) = (Tables { catalogue, drafts: game.drafts.clone() }, Vec::new());
        let journal = match journals.map(|it| Journal::open(it, &builder.path)).transpose() {
            Err(problem) if problem.code == Code::Editing => return Err(problem.into()),
            opened => opened
                .map_err(|it| news.push(Err(it.help("unsaved work will not outlive a crash"))))
                .ok()
                .flatten(),
        };
        let mut desk = Desk {
            workshop: Workshop::start(builder.engine.clone(), &builder.path)?,
            unsaved: Unsaved::new(&builder.path),
            saved: tables.clone(),
            ledger: game.ledger.clone(),
            media: game.media.clone(),
            is_current: true,
            unread: Some(Job { game, report }),
            history: History::default(),
            built: None,
            problems: Problems::default(),
            builder,
            tables,
            journal,
            watch,
            news,
        };
        desk.recover();
        desk.build();
        Ok(desk)
    }

    fn recover(&mut self) {
        match self.journal.as_ref().map(Journal::read) {
            Some(Ok(changes)) if !changes.is_empty() => {
                let label = "recovering unsaved work".to_string();
                self.history.add(Step::new(label, changes.clone()));
                self.news
                    .push(Ok("Unsaved work from the last time is back. Undo drops it.".into()));
                self.unsaved.files = changes;
                self.refresh();
            }
            Some(Err(problem)) => self.news.push(Err(problem)),
            _ => {}
        }
    }

    pub fn title(&self) -> &str {
        &self.ledger.manifest.title
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The paths of the files that saving would write.
    pub fn unsaved(&self) -> impl ExactSizeIterator<Item = &str> {
        self.unsaved.files.keys().map(String::as_str)
    }

    /// Until each is settled, nothing is saved.
    pub fn clashes(&self) -> &[Clash] {
        &self.unsaved.clashes
    }

    /// Takes in what has been saved from outside, and any finished build. Gives whether there was
    /// either.
    pub fn attend(&mut self) -> bool {
        let is_saved = self.watch.newest().is_some();
        if is_saved {
            self.refresh();
            self.build();
        }
        let built = self.workshop.newest();
        let is_built = built.is_some();
        match built {
            Some(Ok(built)) => (self.problems, self.built) = (built.warnings.clone(), Some(built)),
            Some(Err(problems)) => self.problems = problems,
            None => {}
        }
        is_saved || is_built
    }

    /// What the build that is under way is doing; none if all is built.
    pub fn progress(&self) -> Option<String> {
        self.workshop.progress()
    }

    /// Other builds leave out the light that has not been baked before, as that is slow.
    pub fn bake_light(&mut self) {
        self.refresh();
        self.workshop.wants_light = true;
        self.build();
    }

    /// Whether the last build has none for this level.
    pub fn lacks_light(&self, level: &str) -> bool {
        let key = [rowcast_assets::bakes::LIGHT, level].map(String::from);
        self.built.as_ref().is_some_and(|it| !it.ledger.baked.contains_key(&key))
    }

    /// Reads the files as they are now, with the unsaved work carried over to any that have changed.
    pub fn refresh(&mut self) {
        let before = self.unsaved.files.clone();
        let merged = self.unsaved.follow_disk(&self.reader());
        self.news.extend(
            merged
                .iter()
                .map(|it| Ok(format!("{it} was changed outside. Your edits are kept in it."))),
        );
        if before != self.unsaved.files {
            self.keep_journal();
        }
        self.read();
    }

    fn reader(&self) -> merge::Reader {
        merge::Reader {
            catalogue: self.tables.catalogue.clone(),
            settings: self.ledger.manifest.import,
        }
    }

    fn read(&mut self) {
        let folder =
            Folder::open(&self.builder.path).map(|it| it.with_unsaved(self.unsaved.texts()));
        let read = folder.map_err(Problems::from).and_then(|it| self.builder.read(&it, &|_| {}));
        self.is_current = read.is_ok();
        match read {
            Ok((catalogue, game, report)) => {
                let Unfinished { drafts, ledger, media } = game.clone();
                (self.tables, self.ledger, self.media) =
                    (Tables { catalogue, drafts }, ledger, media);
                self.unread = Some(Job { game, report });
            }
            Err(problems) => {
                (self.problems, self.unread) = (problems, None);
                self.workshop.forget();
            }
        }
        if self.unsaved.files.is_empty() {
            self.saved = self.tables.clone();
        }
    }

    fn build(&mut self) {
        self.unread.take().into_iter().for_each(|it| self.workshop.add(it));
    }

    fn keep_journal(&mut self) {
        if let Some(Err(problem)) = self.journal.as_ref().map(|it| it.write(&self.unsaved.files)) {
            self.news.push(Err(problem.help("unsaved work will not outlive a crash")));
        }
    }

    /// After the unsaved texts have changed.
    fn settle(&mut self) {
        self.keep_journal();
        self.read();
        self.build();
    }

    /// Gives the paths that it wrote.
    pub fn save(&mut self) -> Result<Vec<String>, Problem> {
        self.refresh();
        let saved = self.unsaved.save();
        self.settle();
        saved
    }

    /// For a user who leaves without saving.
    pub fn discard(&mut self) {
        self.unsaved = Unsaved::new(&self.builder.path);
        self.settle();
    }

    /// Where the two differ in one cell, that of the editor stands if it `keeps_mine`. All other
    /// changes of both are kept.
    pub fn settle_clash(&mut self, path: &str, keeps_mine: bool) -> Result<(), Problem> {
        let change = self.unsaved.resolve(path, keeps_mine, &self.reader())?;
        self.history
            .add(Step::new(format!("the choice in {path}"), [(path.into(), change)].into()));
        self.settle();
        Ok(())
    }
}
