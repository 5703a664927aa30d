//! A game's rows exactly as they were authored, each cell with where it came from.

use crate::draft::{Draft, Giver, Source, Standing};
use crate::ledger::Ledger;
use crate::memo::Print;
use crate::report::Report;
use crate::source::Sheet;
use crate::{Engine, ImportSettings, sheet};
use rowcast_store::Pack;
use rowcast_tables::{Catalogue, Cell, Problem, TableSchema, spell_key};
use std::sync::Arc;

#[derive(Clone)]
pub struct Tables {
    pub(crate) catalogue: Arc<Catalogue>,
    /// One for each table of the catalogue. Those that authors do not fill are empty.
    pub(crate) drafts: Vec<Arc<Draft>>,
}

impl Tables {
    /// `catalogue` and `ledger` are those of the pack's content, which must have loaded.
    pub(crate) fn of_pack(
        pack: &Pack,
        catalogue: &Arc<Catalogue>,
        ledger: &Ledger,
    ) -> Result<Tables, Problem> {
        let read = |(_, schema): (_, &TableSchema)| {
            let mut draft = Draft::new(Arc::new(schema.clone()));
            let positions = (0..schema.columns.len()).map(Some).collect();
            draft.sources.push(Source { path: pack.name().into(), giver: Giver::Pack, positions });
            draft.print = Print::of(&schema.name);
            if schema.group.is_authored() && schema.group.is_fixed() {
                let has_copies = ledger.copies.iter().any(|it| it.0 == schema.name);
                pack.each_row(schema, |cells| {
                    let written = &cells[..schema.written_columns().len()];
                    draft
                        .columns
                        .iter_mut()
                        .zip(written)
                        .for_each(|(array, &cell)| array.push(cell));
                    let (row, key) =
                        (draft.end_row(0, true)?, schema.key().iter().map(|&it| cells[it]));
                    if has_copies && ledger.copies.contains(&(schema.name.clone(), spell_key(key)))
                    {
                        draft.origins[row].standing = Standing::Copied { is_empty: false };
                    }
                    Ok(())
                })?;
            }
            crate::order::settle(&mut draft, &mut Report::default());
            Ok(Arc::new(draft))
        };
        Ok(Tables {
            catalogue: catalogue.clone(),
            drafts: catalogue.iter().map(read).collect::<Result<_, _>>()?,
        })
    }

    /// Finds the file and the cell of a problem that names only a table, a key and a column.
    pub fn place(&self, problem: Problem) -> Problem {
        let found = || {
            let table = problem.place.table.as_ref().filter(|_| problem.place.file.is_none())?;
            let (draft, key) =
                (&self.drafts[self.catalogue.find(table).ok()?.0], problem.place.key.as_ref()?);
            let row =
                (draft.schema.key().len() == 1).then(|| draft.keyed(Cell::Text(key))).flatten();
            let row =
                row.or_else(|| draft.order.iter().copied().find(|&it| draft.key_text(it) == *key))?;
            Some((draft, row, problem.place.column.as_ref().and_then(|it| draft.schema.column(it))))
        };
        match found() {
            Some((draft, row, column)) => draft.place(problem, row, column),
            None => problem,
        }
    }

    pub fn catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }
}

/// One draft for each table of a catalogue.
#[derive(Clone, Copy)]
pub struct Drafts<'a>(pub &'a [Arc<Draft>]);

impl<'a> Drafts<'a> {
    /// The position of one of the engine's tables.
    pub fn position(self, name: &str) -> usize {
        let found = self.0.iter().position(|draft| draft.schema.name == name);
        found.expect("every catalogue has the engine's tables")
    }

    pub fn of(self, name: &str) -> &'a Draft {
        &self.0[self.position(name)]
    }
}

/// A draft that holds only the engine's default rows, and is not yet in order.
pub fn with_defaults(engine: &Engine, schema: Arc<TableSchema>) -> Draft {
    let (mut draft, settings) = (Draft::new(schema), ImportSettings::default());
    let name = format!("{}.csv", draft.schema.name);
    let defaults = engine.defaults.iter().filter(|(file, _)| *file == name);
    for sheet in defaults.flat_map(|(_, bytes)| Sheet::delimited(bytes.to_vec(), settings)) {
        // A column that the game has made compulsory matters only if a default row outlives the
        // game's own.
        sheet::read(
            &sheet,
            &format!("the engine's {name}"),
            settings,
            &mut draft,
            &mut Report::default(),
        );
    }
    draft.sources.iter_mut().for_each(|source| source.giver = Giver::Engine);
    draft.origins.iter_mut().for_each(|origin| origin.standing = Standing::Default);
    draft
}
