//! What all panels share: the open game, what is chosen in it, and what the user has been told.

use crate::entry::Entry;
use rowcast_author::{Desk, Done, Edit, Listing, RowName};
use rowcast_tables::{Place, Problem, counted};

/// The most places that going back can reach.
const LONGEST_TRAIL: usize = 100;

pub struct Work {
    pub desk: Desk,
    pub spot: Spot,
    /// Whether the grid has yet to follow the spot.
    pub has_moved: bool,
    /// The spots behind, and those ahead.
    trails: [Vec<Spot>; 2],
    /// The cell that is being typed into.
    pub entry: Option<Entry>,
    pub notice: Option<Result<String, Problem>>,
    /// For the studio to grant.
    pub wish: Option<Wish>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Spot {
    /// The one in the grid.
    pub table: String,
    /// The last is the one that the inspector shows.
    pub rows: Vec<RowName>,
    pub column: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wish {
    Grid,
    /// To see the chosen rows in their level.
    Viewport,
}

impl Work {
    pub fn new(desk: Desk) -> Work {
        let size = |it: &Listing| {
            (it.schema().name == "init_block" && !it.keyed().is_empty(), !it.schema().is_engines())
        };
        let first = Vec::from_iter(desk.tables().listings()).into_iter().rev().max_by_key(size);
        let spot = Spot {
            table: first.map(|it| it.schema().name.clone()).unwrap_or_default(),
            ..Spot::default()
        };
        Work {
            desk,
            spot,
            has_moved: false,
            trails: Default::default(),
            entry: None,
            notice: None,
            wish: None,
        }
    }

    /// The row that the inspector shows.
    pub fn chosen(&self) -> Option<(Listing, usize)> {
        self.desk.tables().find(self.spot.rows.last()?)
    }

    /// The grid follows.
    pub fn choose(&mut self, rows: Vec<RowName>) {
        if let Some(last) = rows.last().filter(|it| it.table != self.spot.table) {
            (self.spot.table, self.spot.column) = (last.table.clone(), None);
        }
        (self.spot.rows, self.has_moved) = (rows, true);
    }

    /// As by a click, on a row or on nothing. One that `adds` puts it among the chosen, or takes it out.
    pub fn pick(&mut self, row: Option<RowName>, adds: bool) {
        let mut rows = if adds { self.spot.rows.clone() } else { Vec::new() };
        match rows.iter().position(|it| Some(it) == row.as_ref()) {
            Some(at) => drop(rows.remove(at)),
            None => rows.extend(row),
        }
        self.choose(rows);
    }

    /// Going back returns from it.
    pub fn jump(&mut self, table: &str, row: Option<RowName>, column: Option<&str>) {
        let spot = Spot {
            table: table.into(),
            rows: row.into_iter().collect(),
            column: column.map(Into::into),
        };
        let [behind, ahead] = &mut self.trails;
        behind.push(std::mem::replace(&mut self.spot, spot));
        behind.drain(..behind.len().saturating_sub(LONGEST_TRAIL));
        ahead.clear();
        (self.has_moved, self.wish) = (true, Some(Wish::Grid));
    }

    pub fn jump_to(&mut self, row: RowName) {
        self.jump(&row.table.clone(), Some(row), None);
    }

    /// To the row that a cell names.
    pub fn follow(&mut self, listing: &Listing, row: usize, column: usize) {
        match self.desk.tables().named_by(listing, row, column).into_iter().next() {
            Some(target) => self.jump_to(target),
            None => self.say("This cell names no row."),
        }
    }

    /// False if it is in no table.
    pub fn jump_to_place(&mut self, place: &Place) -> bool {
        let listing = place.table.as_ref().and_then(|it| self.desk.tables().listing(it));
        let Some(listing) = listing else { return false };
        let row = listing.placed(place).map(|it| listing.name(it));
        match row.or_else(|| self.desk.tables().placer_of(place.key.as_ref()?)) {
            Some(row) => self.jump(&row.table.clone(), Some(row), place.column.as_deref()),
            None => self.jump(&listing.schema().name, None, place.column.as_deref()),
        }
        true
    }

    /// `way` is 0 for back and 1 for forward.
    pub fn can_go(&self, way: usize) -> bool {
        !self.trails[way].is_empty()
    }

    pub fn go(&mut self, way: usize) {
        if let Some(spot) = self.trails[way].pop() {
            self.trails[1 - way].push(std::mem::replace(&mut self.spot, spot));
            (self.has_moved, self.wish) = (true, Some(Wish::Grid));
        }
    }

    pub fn say(&mut self, words: impl Into<String>) {
        self.notice = Some(Ok(words.into()));
    }

    /// Tells the user of a failure.
    pub fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|it| self.notice = Some(Err(it))).ok()
    }

    pub fn edit(&mut self, label: &str, edits: Result<Vec<Edit>, Problem>) -> Option<Done> {
        let done = edits.and_then(|it| self.try_edit(label, it));
        self.keep(done)
    }

    /// What it adds is then chosen, and what it renames stays so.
    pub fn try_edit(&mut self, label: &str, edits: Vec<Edit>) -> Result<Done, Problem> {
        let done = self.desk.edit(label, edits)?;
        let trails = self.trails.iter_mut().flatten().chain([&mut self.spot]);
        for row in trails.flat_map(|it| &mut it.rows) {
            done.renamed
                .iter()
                .find(|it| it[0] == *row)
                .into_iter()
                .for_each(|it| row.clone_from(&it[1]));
        }
        if !done.added.is_empty() {
            self.choose(done.added.clone());
        }
        let told = [
            (done.followers > 0)
                .then(|| format!("That made {} elsewhere.", counted(done.followers, "change"))),
            (done.overrides > 0)
                .then(|| "That is not from a CSV file, so the edit is an override.".into()),
            (!done.scripts.is_empty())
                .then(|| format!("The old key is still named in {}.", done.scripts.join(", "))),
        ];
        self.say(Vec::from_iter(told.into_iter().flatten()).join(" "));
        Ok(done)
    }

    pub fn duplicate(
        &mut self,
        rows: &[(Listing, usize)],
        shift: impl Fn(&Listing, usize) -> Vec<(&'static str, rowcast_tables::Value)>,
    ) {
        let mut nursery = self.desk.nursery();
        let copies = rows
            .iter()
            .map(|(listing, row)| nursery.copy(listing, *row, &shift(listing, *row)))
            .collect();
        self.edit(&format!("duplicating {}", title(rows)), copies);
    }

    pub fn delete(&mut self, rows: &[(Listing, usize)]) {
        let removals = rows.iter().map(|(listing, row)| Edit::Remove(listing.name(*row))).collect();
        if self.edit(&format!("deleting {}", title(rows)), Ok(removals)).is_some() {
            self.spot.rows.clear();
        }
    }

    pub fn undo(&mut self, is_redo: bool) {
        let Some(label) = self.desk.steps()[usize::from(is_redo)].map(String::from) else { return };
        let result = if is_redo { self.desk.redo() } else { self.desk.undo() };
        self.notice =
            Some(result.map(|()| format!("{} {label}.", if is_redo { "Redid" } else { "Undid" })));
    }

    /// Gives whether all is saved.
    pub fn save(&mut self) -> bool {
        let saved = self.desk.save();
        let is_saved = saved.is_ok();
        self.notice = Some(saved.map(|it| {
            if it.is_empty() {
                "There is nothing to save.".into()
            } else {
                format!("Saved {}.", it.join(", "))
            }
        }));
        is_saved
    }
}

/// For the name of a step.
pub fn title(rows: &[(Listing, usize)]) -> String {
    match rows {
        [(listing, row)] => listing.name(*row).key_text(),
        _ => counted(rows.len(), "row"),
    }
}
