//! The cells of steps that are worked out as they are done.

use crate::players;
use rowcast_tables::formula::{Context, Formula, Scope};
use rowcast_tables::rows::{Action, Run, Step};
use rowcast_tables::usage::{Usage, VERBS};
use rowcast_tables::{Code, Content, Id, Information, Problem, Problems, Row, RowId, TableId};
use std::collections::BTreeMap;

/// The table of `row`, and each formula with its column.
type Cells = (Option<TableId>, Vec<(usize, Formula)>);

pub struct StepFormulas {
    /// By action and number.
    steps: BTreeMap<(Id<Action>, i64), Cells>,
    table: TableId,
    /// Of those that could not be read. Their steps do nothing.
    pub problems: Problems,
}

fn read(content: &Content, table: TableId, step: &Step, text: &str) -> Result<Cells, Problem> {
    let is_shared = |&it: &TableId| content.catalogue()[it].scope != rowcast_tables::Scope::Local;
    let widget = content.actions[step.action].widget;
    let row = widget.and_then(|it| content.row_table_in(it)).filter(is_shared);
    let (schema, verb) = (&content.catalogue()[table], step.verb.word());
    let read = || Usage::of(VERBS, verb).into_iter().flat_map(Usage::columns);
    let named = Formula::named(text, Context { row, ..Context::of_tick(content) })?;
    let cells = named.into_iter().map(|(name, formula)| {
        let column =
            schema.column(&name).filter(|_| read().any(|it| it == &*name)).ok_or_else(|| {
                Problem::new(Code::UnusedCell, format!("the verb {verb:?} does not read {name}"))
                    .help(format!("it reads {}", read().collect::<Vec<_>>().join(", ")))
            })?;
        Ok((column, formula))
    });
    Ok((row, cells.collect::<Result<_, Problem>>()?))
}

impl StepFormulas {
    pub fn new(content: &Content) -> Result<StepFormulas, Problem> {
        let (table, mut problems) = (content.catalogue().find("init_step")?, Problems::default());
        let steps = content.steps.iter().filter_map(|(id, step)| {
            let cells =
                read(content, table, step, step.formulas.as_ref()?).map_err(|mut problem| {
                    problem.place = Box::default();
                    problem
                        .table("init_step")
                        .key(content.key_text(table, id.index()))
                        .column("formulas")
                });
            Some(((step.action, step.number), problems.keep(cells)?))
        });
        Ok(StepFormulas { steps: steps.collect(), table, problems })
    }

    /// None if a formula gives nothing, or what its column cannot hold.
    pub fn fill(&self, info: &Information, step: &Step, run: &Run) -> Option<Step> {
        let (rows, cells) = self.steps.get(&(step.action, step.number))?;
        let row = rows.and_then(|it| Some((it, info.row_called(it, run.row.as_ref()?)?)));
        let player = run.instigator.and_then(|it| players::steering(info, RowId::new(it)));
        let player = player.or(players::present(info).next().filter(|_| run.instigator.is_none()));
        let scope = Scope { row, ..Scope::new(info, player.map(|it| it.id)) };
        let (content, mut step) = (info.content(), step.clone());
        for (at, formula) in cells {
            let column = &content.catalogue()[self.table].columns[*at];
            let value = formula.answer(&scope).value_for(column, info);
            step.set(*at, content.to_stored(column, value.cell()).ok().filter(|it| !it.is_null())?);
        }
        Some(step)
    }
}
