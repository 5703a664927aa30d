//! Makes the pack that a patch leads to, out of one that it was made from.

use super::{Change, Patch, PatchTable, Verb};
use crate::Pack;
use crate::container::{Container, FileKind, Shape, Writer};
use crate::sqlite::message;
use rowcast_tables::{Cell, Code, Problem, Value};

impl Patch {
    /// The new pack, in memory. None if `pack` is that already.
    pub fn apply(&self, pack: &mut Pack) -> Result<Option<Pack>, Problem> {
        pack.file.allow_a_reading()?;
        pack.file.verify()?;
        let (game, release) = pack.identity()?;
        if release.hash == self.result.hash {
            return Ok(None);
        }
        self.check_game(&game)?;
        let base =
            self.base_with(&release.hash).ok_or_else(|| self.not_for(pack, &release.version))?;
        let (old, mut writer) = (&pack.file, Writer::in_memory(FileKind::Pack, self.format)?);
        let shapes = old.shapes()?;
        let before = |table: &PatchTable| shapes.iter().find(|it| it.name == table.name);
        for table in &self.tables {
            let sql = table.sql.as_ref().or(before(table).map(|it| &it.sql));
            writer.create(sql.map_or("", |it| it)).map_err(|it| self.misfit(it))?;
        }
        let made = writer.shapes().map_err(|it| self.misfit(it))?;
        for (table, shape) in self.tables.iter().zip(&made) {
            let has_other_columns = !table.columns.is_empty() && table.columns != shape.columns;
            if table.name != shape.name || has_other_columns {
                return Err(self.damaged("a table is not as declared").table(&table.name));
            }
            let changes: Vec<_> = table.changes(base).collect();
            let is_cleared = changes.iter().any(|it| it.verb == Verb::Clear);
            let before = before(table).filter(|_| !is_cleared);
            self.merge((old, before), (table, shape), &changes, &mut writer)?;
        }
        let new = writer.finish(old.name.clone()).map_err(|it| self.misfit(it))?;
        if new.stated_hash()? != self.result.hash {
            return Err(self.damaged("it does not give the pack that it was made from"));
        }
        Ok(Some(Pack::of(new)))
    }

    /// Writes one table: the old rows in the new columns, with the changes among them.
    fn merge(
        &self,
        (old, before): (&Container, Option<&Shape>),
        (table, shape): (&PatchTable, &Shape),
        changes: &[&Change],
        writer: &mut Writer,
    ) -> Result<(), Problem> {
        let misfit = |error| self.misfit(error).table(&table.name);
        let mut filler = writer.filler(&shape.name, shape.columns.len()).map_err(misfit)?;
        let fills = changes.iter().find(|it| it.verb == Verb::Fill).map(|it| table.row_of(it));
        let mut changes = changes.iter().filter(|it| it.verb > Verb::Fill).peekable();
        if let Some(before) = before {
            let sources: Vec<_> = shape.columns.iter().map(|it| before.column(it)).collect();
            old.each_row(before, |was| {
                let order = |it: &Change| {
                    it.key.iter().map(Value::cell).cmp(before.key.iter().map(|&at| was[at]))
                };
                while let Some(added) = changes.next_if(|it| order(it).is_lt()) {
                    filler.push(table.row_of(added).iter().map(Value::cell)).map_err(misfit)?;
                }
                let change = changes.next_if(|it| order(it).is_eq());
                let cell = |(column, source): (usize, &Option<usize>)| {
                    let set = change.and_then(|it| it.cells.iter().find(|it| it.column == column));
                    let fill = || fills.as_ref().map_or(Cell::Null, |it| it[column].cell());
                    set.map(|it| it.new.cell()).or(source.map(|it| was[it])).unwrap_or_else(fill)
                };
                match change.map(|it| it.verb) {
                    Some(Verb::Remove) => Ok(()),
                    _ => filler.push(sources.iter().enumerate().map(cell)).map_err(misfit),
                }
            })?;
        }
        changes.try_for_each(|it| {
            filler.push(table.row_of(it).iter().map(Value::cell)).map_err(misfit)
        })
    }

    /// It is an error if the patch is for a game with another id.
    pub fn check_game(&self, id: &str) -> Result<(), Problem> {
        if self.game == id {
            return Ok(());
        }
        let message = format!("the patch is for the game {:?}, not {id:?}", self.game);
        Err(Problem::new(Code::WrongGame, message).file(&self.name))
    }

    fn not_for(&self, pack: &Pack, version: &str) -> Problem {
        let mut versions: Vec<_> = self.bases.iter().map(|it| &*it.version).collect();
        versions.dedup();
        let ours = match versions.contains(&version) {
            true => "another build of that".into(),
            false => format!("version {version}"),
        };
        let (versions, pack) = (versions.join(" or "), pack.name());
        let message = format!("the patch was made from version {versions}, and {pack} is {ours}");
        Problem::new(Code::WrongBase, message)
            .file(&self.name)
            .help("apply the patches in their order, or name this pack too in `rowcast patch make`")
    }

    pub fn damaged(&self, why: impl std::fmt::Display) -> Problem {
        FileKind::Patch.damaged(why).file(&self.name)
    }

    fn misfit(&self, error: rusqlite::Error) -> Problem {
        self.damaged(message(&error))
    }
}
