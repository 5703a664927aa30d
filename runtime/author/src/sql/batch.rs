//! Groups statements that depend on one another, across files.

use super::{SqlFile, Stretch};
use crate::memo::Print;
use rowcast_store::{Statement, statements};
use rowcast_tables::{Catalogue, TableId, nearest};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// No other batch writes a table that this one names, or names one that it writes.
#[derive(Default)]
pub struct Batch<'a> {
    /// In the order in which they are written.
    stretches: Vec<(&'a SqlFile, &'a Stretch)>,
    /// The tables that it may read or write.
    pub tables: BTreeSet<TableId>,
    pub written: BTreeSet<TableId>,
}

impl<'a> Batch<'a> {
    pub fn print(&self) -> Print {
        Print::of(self.stretches.iter().map(|(_, stretch)| stretch.print).collect::<Vec<_>>())
    }

    /// Each with its file's path.
    pub(super) fn statements(&self) -> impl Iterator<Item = (&'a str, Statement<'a>)> {
        self.stretches.iter().flat_map(|&(file, it)| {
            statements(&file.text[it.span.clone()], it.line)
                .flatten()
                .map(|statement| (&*file.path, statement))
        })
    }
}

/// The table that a statement writes, or that it has misspelt.
pub(super) fn meant(catalogue: &Catalogue, name: &str) -> Option<TableId> {
    let names = || catalogue.authored().map(|(_, table)| table.name.as_str());
    catalogue.find(names().find(|&it| it == name).or_else(|| nearest(name, names()))?).ok()
}

pub fn batches<'a>(files: &'a [Arc<SqlFile>], catalogue: &Catalogue) -> Vec<Batch<'a>> {
    let known: HashMap<_, _> =
        catalogue.authored().map(|(id, it)| (it.name.as_str(), id)).collect();
    let stretches =
        files.iter().flat_map(|file| file.stretches.iter().map(move |it| (&**file, it)));
    let resolved = stretches.map(|(file, it)| {
        let written = known.get(&*it.table).copied().or_else(|| meant(catalogue, &it.table));
        let named: Vec<_> =
            it.names.iter().filter_map(|name| known.get(&**name).copied()).chain(written).collect();
        ((file, it), written, named)
    });
    let resolved: Vec<_> = resolved.collect();

    // Each written table has a label, which those of one batch come to share.
    let mut labels: BTreeMap<_, _> = resolved.iter().filter_map(|(_, it, _)| it.zip(*it)).collect();
    for (written, other) in resolved
        .iter()
        .flat_map(|(_, it, named)| named.iter().filter_map(|other| it.zip(Some(other))))
    {
        if let (own, Some(&other)) = (labels[&written], labels.get(other))
            && own != other
        {
            labels.values_mut().filter(|it| **it == other).for_each(|it| *it = own);
        }
    }
    let mut batches: BTreeMap<_, Batch<'_>> = BTreeMap::new();
    for (stretch, written, named) in resolved {
        let batch = batches.entry(written.map(|it| labels[&it])).or_default();
        batch.stretches.push(stretch);
        batch.written.extend(written);
        batch.tables.extend(named.into_iter().filter(|_| written.is_some()));
    }
    batches.into_values().collect()
}
