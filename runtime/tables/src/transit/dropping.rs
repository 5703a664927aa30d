//! What becomes of rows in transit that name a row which is gone.

use super::{Transit, cells};
use crate::{
    Catalogue, Cell, Code, Content, OnDelete, Problem, Reference, Sheet, Value, counted, key_text,
};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// How many rows have been dropped or cleared, and for which keys. It is kept by their table, the
/// table that they named, and whether they stay.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<(String, String, bool), (usize, BTreeSet<String>)>);

impl Tally {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An event lasts a second, so the loss of one is not worth telling.
    pub fn problems(self, code: Code, why: &str) -> Vec<Problem> {
        const LISTED: usize = 5;
        let told = self.0.into_iter().filter(|((table, ..), _)| table != "info_event");
        told.map(|((table, target, stays), (count, keys))| {
            let mut named: Vec<_> = keys.iter().take(LISTED).map(|it| format!("{it:?}")).collect();
            named.extend((keys.len() > LISTED).then(|| format!("{} more", keys.len() - LISTED)));
            let verb = if stays { "clearing a cell in" } else { "dropping" };
            let (rows, named) = (counted(count, "row"), named.join(", "));
            let message = format!("{verb} {rows} of {table} for {target} {named}, {why}");
            Problem::new(code, message).warning()
        })
        .collect()
    }
}

impl Transit {
    /// Follows every reference to a row that does not exist. Unless it `is_forced`, it leaves those
    /// with no `ON DELETE` as they are. Gives what is lost.
    pub(super) fn drop_strays(&mut self, content: &Content, is_forced: bool) -> Vec<Problem> {
        let mut tally = Tally::default();
        let is_followed = |it: &Reference| is_forced || it.on_delete != OnDelete::Refuse;
        self.follow(content, &is_followed, &mut tally);
        while self.follow(content, &is_followed, &mut Tally::default()) {}
        tally.problems(Code::WouldLose, "which the game no longer has")
    }

    /// Follows the references to INFORMATION rows that have been dropped.
    pub(super) fn follow_within(&mut self, content: &Content) {
        let is_within = |it: &Reference| !content.catalogue()[it.target].group.is_fixed();
        while self.follow(content, &is_within, &mut Tally::default()) {}
    }

    /// One pass over the references. True if it changed something, which may leave more to follow.
    fn follow(
        &mut self,
        content: &Content,
        is_followed: &dyn Fn(&Reference) -> bool,
        tally: &mut Tally,
    ) -> bool {
        let (catalogue, mut has_changed) = (content.catalogue(), false);
        for at in 0..self.dump.sheets.len() {
            let Some(schema) = catalogue.named(&self.dump.sheets[at].table) else {
                continue;
            };
            let mut is_gone = vec![false; self.dump.sheets[at].rows().len()];
            for reference in schema.references.iter().filter(|it| is_followed(it)) {
                let sheet = &self.dump.sheets[at];
                if let Some(columns) = sheet.positions(&schema.names_of(&reference.columns)) {
                    let dangles = self.dangling(content, sheet, reference, &columns);
                    let target = &catalogue[reference.target].name;
                    self.sever(catalogue, at, (&columns, target), &dangles, &mut is_gone, tally);
                    has_changed |= dangles.contains(&true);
                }
            }
            self.dump.sheets[at].remove_rows(&is_gone);
        }
        has_changed
    }

    /// For each row of `sheet`, whether its `columns` name a row that does not exist.
    fn dangling(
        &self,
        content: &Content,
        sheet: &Sheet,
        reference: &Reference,
        columns: &[usize],
    ) -> Vec<bool> {
        let target = &content.catalogue()[reference.target];
        let mut known = HashSet::new();
        if let Some(rows) = self.dump.sheet(&target.name) {
            match rows.positions(&target.names_of(&target.uniques[reference.unique])) {
                Some(unique) => known.extend(rows.rows().map(|row| cells(row, &unique))),
                // A migration has yet to give the columns their names.
                None => return vec![false; sheet.rows().len()],
            }
        }
        let exists = |named: &Vec<Cell<'_>>| match target.group.is_fixed() {
            true => content.resolve(reference, named.iter().copied()).is_some(),
            false => known.contains(named),
        };
        let named = sheet.rows().map(|row| cells(row, columns));
        named.map(|named| !named.contains(&Cell::Null) && !exists(&named)).collect()
    }

    /// Clears `columns` in the rows of the `at`th sheet that dangle if it can, and otherwise marks
    /// those rows as gone. A player's body always stays, to be [rehomed](Transit::rehome).
    pub(super) fn sever(
        &mut self,
        catalogue: &Catalogue,
        at: usize,
        (columns, target): (&[usize], &str),
        dangles: &[bool],
        is_gone: &mut [bool],
        tally: &mut Tally,
    ) {
        if !dangles.contains(&true) {
            return;
        }
        let spared = self.players_bodies(at);
        let sheet = &mut self.dump.sheets[at];
        let (table, cleared) = (sheet.table.clone(), clearable(catalogue, sheet, columns));
        let rows = sheet.rows_mut().zip(is_gone).enumerate();
        for (row, (values, is_gone)) in rows.filter(|it| dangles[it.0] && !*it.1.1) {
            let cleared = if spared.contains(&row) { columns } else { &cleared };
            let entry = tally.0.entry((table.clone(), target.into(), !cleared.is_empty()));
            let (count, keys) = entry.or_default();
            *count += 1;
            keys.insert(key_text(cells(values, columns)));
            cleared.iter().for_each(|&column| values[column] = Value::Null);
            *is_gone = cleared.is_empty();
        }
    }

    /// Their positions, if the `at`th sheet is that of the bodies.
    pub(super) fn players_bodies(&self, at: usize) -> Vec<usize> {
        let find = || {
            let bodies = Some(&self.dump.sheets[at]).filter(|it| it.table == "info_body")?;
            let players = self.dump.sheet("info_player")?;
            let (id, body) = (bodies.column("id")?, players.column("body")?);
            let row_of = |player: &[Value]| bodies.rows().position(|it| it[id] == player[body]);
            Some(players.rows().filter_map(row_of).collect())
        };
        find().unwrap_or_default()
    }
}

/// Those of a reference's columns that are cleared when its row is gone. With none, the referring
/// row goes too.
fn clearable(catalogue: &Catalogue, sheet: &Sheet, columns: &[usize]) -> Vec<usize> {
    let names: Vec<_> = columns.iter().map(|&it| sheet.columns[it].clone()).collect();
    let Some(schema) = catalogue.named(&sheet.table) else {
        return Vec::new();
    };
    let reference = schema.references.iter().find(|it| schema.names_of(&it.columns) == names);
    let stays = reference.is_none_or(|it| it.on_delete != OnDelete::Cascade);
    let is_nullable = |&at: &usize| {
        schema.column(&sheet.columns[at]).is_some_and(|it| schema.columns[it].nullable)
    };
    columns.iter().copied().filter(|it| stays && is_nullable(it)).collect()
}
