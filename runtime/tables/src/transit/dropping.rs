//! What becomes of rows in transit that name a row which is gone.

use super::{Tie, Transit, cells};
use crate::{Catalogue, Cell, Code, Content, Dump, Group, Problem, Value, counted, key_text};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// How many rows have been dropped or cleared, and for which keys. It is kept by their table, the
/// table that they named, and whether they stay.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<(String, String, bool), (usize, BTreeSet<String>)>);

/// A tie, as positions in a dump.
pub(super) struct Link<'t> {
    pub tie: &'t Tie,
    pub sheet: usize,
    pub columns: Vec<usize>,
    /// The cells that a row gets when its target is gone. With none, the row goes too.
    cleared: Vec<(usize, Value)>,
}

/// Marks rows as gone, so that their positions hold until it has finished.
pub(super) struct Severing<'a> {
    pub dump: &'a mut Dump,
    pub is_gone: Vec<Vec<bool>>,
    /// The players' bodies, each as its sheet and row. They stay, to be rehomed.
    spared: HashSet<(usize, usize)>,
    tally: &'a mut Tally,
}

impl Tally {
    /// The loss of what is fleeting is not worth telling.
    pub fn problems(self, code: Code, why: &str) -> Vec<Problem> {
        const LISTED: usize = 5;
        let told =
            self.0.into_iter().filter(|((table, ..), _)| !crate::TableSchema::is_fleeting(table));
        told.map(|((table, target, stays), (count, keys))| {
            let mut named: Vec<_> = keys.iter().take(LISTED).map(|it| format!("{it:?}")).collect();
            named.extend((keys.len() > LISTED).then(|| format!("{} more", keys.len() - LISTED)));
            let verb = if stays { "clearing a cell in" } else { "dropping" };
            let why = if is_within(&target) { "which is gone" } else { why };
            let (rows, named) = (counted(count, "row"), named.join(", "));
            let message = format!("{verb} {rows} of {table} for {target} {named}, {why}");
            Problem::new(code, message).warning()
        })
        .collect()
    }
}

fn is_within(target: &str) -> bool {
    Group::of(target) == Some(Group::Information)
}

impl<'t> Link<'t> {
    pub fn of(tie: &'t Tie, dump: &Dump, catalogue: &Catalogue) -> Option<Link<'t>> {
        let sheet = dump.sheets.iter().position(|it| it.table == tie.table)?;
        let columns = dump.sheets[sheet].positions(&tie.columns).filter(|it| !it.is_empty())?;
        let schema = catalogue.named(&tie.table);
        let today =
            |at: usize| schema.and_then(|it| Some(&it.columns[it.column(&tie.columns[at])?]));
        let (parts, is_single) = (0..columns.len(), schema.is_some_and(|it| it.single));
        let may_be_null = |&at: &usize| today(at).is_none_or(|it| it.nullable);
        let cleared = match () {
            // Of several columns, those stay that need a value.
            () if tie.upshot.clears() => {
                let is_mixed = parts.clone().any(|it| may_be_null(&it));
                parts
                    .filter(|it| !is_mixed || may_be_null(it))
                    .map(|it| (columns[it], Value::Null))
                    .collect()
            }
            // Its one row cannot go.
            () if is_single => parts
                .map(|at| (columns[at], today(at).map(|it| it.default.clone()).unwrap_or_default()))
                .collect(),
            () => Vec::new(),
        };
        Some(Link { tie, sheet, columns, cleared })
    }

    /// The sheet and the columns that it refers to, if that is an INFORMATION table.
    fn target(&self, dump: &Dump, catalogue: &Catalogue) -> Option<(usize, Vec<usize>)> {
        let Tie { target, target_columns, .. } = self.tie;
        let sheet = dump.sheets.iter().position(|it| it.table == *target)?;
        let key = || catalogue.named(target).map(|it| it.names_of(it.key()));
        let names = Some(target_columns.clone()).filter(|it| !it.is_empty()).or_else(key)?;
        Some((sheet, dump.sheets[sheet].positions(&names)?))
    }
}

impl<'a> Severing<'a> {
    pub fn new(dump: &'a mut Dump, tally: &'a mut Tally) -> Severing<'a> {
        let is_gone = dump.sheets.iter().map(|it| vec![false; it.rows().len()]).collect();
        Severing { spared: players_bodies(dump).into_iter().collect(), dump, is_gone, tally }
    }

    /// Takes a row's reference away, or else the row. Gives whether the row has gone by that.
    pub fn sever(&mut self, link: &Link<'_>, row: usize) -> bool {
        let sheet = &mut self.dump.sheets[link.sheet];
        let width = sheet.columns.len();
        let values = &mut sheet.cells[row * width..][..width];
        if self.is_gone[link.sheet][row] || cells(values, &link.columns).contains(&Cell::Null) {
            return false;
        }
        let is_spared = self.spared.contains(&(link.sheet, row));
        let stays = is_spared || !link.cleared.is_empty();
        let entry = self.tally.0.entry((link.tie.table.clone(), link.tie.target.clone(), stays));
        let (count, keys) = entry.or_default();
        *count += 1;
        keys.insert(key_text(cells(values, &link.columns)));
        link.columns.iter().filter(|_| is_spared).for_each(|&it| values[it] = Value::Null);
        link.cleared.iter().for_each(|(column, value)| values[*column] = value.clone());
        self.is_gone[link.sheet][row] = !stays;
        !stays
    }

    /// Follows those of these ties that go to INFORMATION rows which are gone, however far that
    /// leads, and then takes the rows out.
    pub fn finish<'t>(mut self, catalogue: &Catalogue, ties: impl Iterator<Item = &'t Tie>) {
        let links = ties
            .filter(|it| is_within(&it.target))
            .filter_map(|it| Link::of(it, self.dump, catalogue));
        let links: Vec<_> = links.map(|it| (it.target(self.dump, catalogue), it)).collect();
        let owned = |row: &[Value], columns: &[usize]| {
            Vec::from_iter(columns.iter().map(|&it| row[it].clone()))
        };
        let (mut referrers, mut due) = (Vec::new(), Vec::new());
        for (at, (target, link)) in links.iter().enumerate() {
            let mut by_key = HashMap::<_, Vec<_>>::new();
            for (row, values) in self.dump.sheets[link.sheet].rows().enumerate() {
                by_key.entry(owned(values, &link.columns)).or_default().push(row);
            }
            let kept = target.iter().flat_map(|(sheet, columns)| {
                let rows = self.dump.sheets[*sheet].rows().zip(&self.is_gone[*sheet]);
                rows.filter(|it| !it.1).map(|it| owned(it.0, columns))
            });
            // A target that cannot be found may yet get its name from a migration.
            if target.is_some()
                || self.dump.sheet(&link.tie.target).is_none()
                    && catalogue.named(&link.tie.target).is_some()
            {
                let kept: HashSet<_> = kept.collect();
                let strays = by_key.iter().filter(|it| !kept.contains(it.0)).flat_map(|it| it.1);
                due.extend(strays.map(|&row| (at, row)));
            }
            referrers.push(by_key);
        }
        due.sort_unstable();
        while let Some((at, row)) = due.pop() {
            let sheet = links[at].1.sheet;
            if !self.sever(&links[at].1, row) {
                continue;
            }
            let values = self.dump.sheets[sheet].rows().nth(row).unwrap_or_default();
            for (at, (target, _)) in links.iter().enumerate() {
                let key = target.as_ref().filter(|it| it.0 == sheet).map(|it| owned(values, &it.1));
                let rows = key.and_then(|it| referrers[at].remove(&it));
                due.extend(rows.into_iter().flatten().map(|row| (at, row)));
            }
        }
        self.dump
            .sheets
            .iter_mut()
            .zip(&self.is_gone)
            .for_each(|(it, is_gone)| it.remove_rows(is_gone));
    }
}

impl Transit {
    /// Follows every reference of `content` to a row that does not exist. Unless it `is_forced`, it
    /// leaves those with no `ON DELETE` as they are. Gives what is lost.
    pub(super) fn drop_strays(&mut self, content: &Content, is_forced: bool) -> Vec<Problem> {
        let (catalogue, mut tally) = (content.catalogue(), Tally::default());
        let (ties, mut severing) = (catalogue.ties(), Severing::new(&mut self.dump, &mut tally));
        let is_followed = |it: &&Tie| is_forced || it.upshot.is_declared();
        let references = catalogue.information().flat_map(|it| &it.1.references);
        for (tie, reference) in ties.iter().zip(references).filter(|it| is_followed(&it.0)) {
            let link = Link::of(tie, severing.dump, catalogue).filter(|_| !is_within(&tie.target));
            let Some(link) = link else {
                continue;
            };
            let is_stray = |row: &[Value]| {
                content.resolve(reference, link.columns.iter().map(|&it| row[it].cell())).is_none()
            };
            let rows = severing.dump.sheets[link.sheet].rows().enumerate();
            for row in rows.filter(|it| is_stray(it.1)).map(|it| it.0).collect::<Vec<_>>() {
                severing.sever(&link, row);
            }
        }
        severing.finish(catalogue, ties.iter().filter(is_followed));
        tally.problems(Code::WouldLose, "which the game no longer has")
    }

    /// Does what `ON DELETE` says for the rows that SQL has deleted.
    pub fn follow_deletions(&mut self, catalogue: &Catalogue) {
        let mut tally = Tally::default();
        let ties = self.ties.iter().filter(|it| it.upshot.is_declared());
        Severing::new(&mut self.dump, &mut tally).finish(catalogue, ties);
        self.notes.extend(tally.problems(Code::Adjusted, ""));
    }
}

/// Each as its sheet and its row.
pub(super) fn players_bodies(dump: &Dump) -> Vec<(usize, usize)> {
    let find = || {
        let at = dump.sheets.iter().position(|it| it.table == "info_body")?;
        let (bodies, players) = (&dump.sheets[at], dump.sheet("info_player")?);
        let (id, body) = (bodies.column("id")?, players.column("body")?);
        let row_of = |player: &[Value]| bodies.rows().position(|it| it[id] == player[body]);
        Some(players.rows().filter_map(row_of).map(|row| (at, row)).collect())
    };
    find().unwrap_or_default()
}
