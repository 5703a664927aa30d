//! The override sheets: rules that change cells of rows from elsewhere. Each records
//! the value that it replaced, so that a change beneath it does not go unseen.

use crate::draft::{Draft, Source, Spot, Standing};
use crate::edits::{Edits, RowEdit};
use crate::memo::{Memo, Print};
use crate::report::Report;
use crate::sheet::decimal::Marks;
use crate::sheet::{self, cell};
use crate::shelf::table_called;
use crate::source::{Raw, Sheet};
use crate::text::essence;
use crate::{ImportSettings, order};
use rowcast_tables::{
    Catalogue, Cell, Code, Column, Problem, Problems, TableId, TableSchema, Type, Value, spell_key,
};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What their files' names start with.
pub const NAME: &str = "overrides";
/// The columns of a rule.
pub const TABLE: usize = 0;
pub const KEY: usize = 1;
pub const COLUMN: usize = 2;
pub const VALUE: usize = 3;
pub const WAS: usize = 4;
/// The column and the value of a rule that deletes its row.
pub const DELETION: [&str; 2] = ["*", "delete"];
/// No value at all, where an empty cell would mean the default.
pub const NOTHING: &str = "(empty)";

/// A table as it was before its overrides.
pub struct Beneath {
    pub draft: Arc<Draft>,
    /// For each row above, that row here.
    pub rows: Vec<usize>,
    /// The file and the row of each rule, by its row here and its column. A deletion has no column.
    pub rules: BTreeMap<(usize, Option<usize>), (String, u32)>,
}

pub type Applied = Memo<(Arc<Draft>, Problems)>;

pub fn schema() -> TableSchema {
    let column = |name| Column { nullable: true, ..Column::plain(name, Type::Text) };
    let names = ["table", "key", "column"].map(|it| Column::plain(it, Type::Text));
    TableSchema::loose(NAME, [&names[..], &["value", "was"].map(column)].concat(), vec![0, 1, 2])
}

/// Those that count are in its order.
pub fn read_rules(
    sheets: &[(String, Arc<Sheet>)],
    settings: ImportSettings,
    report: &mut Report,
) -> Draft {
    let (mut rules, mut own) = (Draft::new(Arc::new(schema())), Report::default());
    sheets.iter().for_each(|(path, it)| sheet::read(it, path, settings, &mut rules, &mut own));
    order::settle(&mut rules, &mut own);
    for source in &rules.sources {
        let lacking = [VALUE, WAS].into_iter().filter(|&it| source.positions[it].is_none());
        own.extend(lacking.map(|it| {
            let message = format!("the sheet has no column {}", rules.schema.columns[it].name);
            Problem::new(Code::MissingValue, message).file(&source.path)
        }));
    }
    let is_whole =
        |&it: &usize| rules.source(rules.spot(it, None)).positions.iter().all(Option::is_some);
    rules.order =
        rules.order.iter().copied().filter(|&it| rules.is_sound(it)).filter(is_whole).collect();
    report.extend(own.finish().into_iter().map(|it| it.key(String::new())));
    rules
}

/// The rules of each table.
pub type Sorted = BTreeMap<TableId, Vec<usize>>;

pub fn by_table(rules: &Draft, catalogue: &Catalogue, report: &mut Report) -> Sorted {
    let mut by_table = Sorted::new();
    for &rule in &rules.order {
        let name = text(rules, rule, TABLE);
        match table_called(catalogue, name).map_or_else(|| catalogue.find(name), Ok) {
            Ok(table) if catalogue[table].group.is_authored() => {
                by_table.entry(table).or_default().push(rule);
            }
            found => {
                let refusal = |it| crate::shelf::takes_no_rows(&catalogue[it]);
                report.push(
                    rules
                        .place(found.map_or_else(|it| it, refusal), rule, Some(TABLE))
                        .key(String::new()),
                );
            }
        }
    }
    by_table
}

pub fn apply(
    (rules, by_table): (&Draft, Sorted),
    settings: ImportSettings,
    drafts: &mut [Arc<Draft>],
    applied: &mut Applied,
    report: &mut Report,
) {
    for (table, chosen) in by_table {
        let told = |&it: &usize| {
            (rules.address(it, Some(VALUE)).to_string(), Vec::from_iter(rules.cells(it)))
        };
        let print = Print::of((
            drafts[table.0].print,
            settings.decimal,
            Vec::from_iter(chosen.iter().map(told)),
        ));
        let (draft, problems) = applied.get(print, || {
            let (mut report, marks) = (Report::default(), Marks::declared(settings.decimal));
            let laying = Laying { rules, draft: &drafts[table.0], marks };
            (laying.lay(&chosen, &mut report), report.finish())
        });
        drafts[table.0] = draft.clone();
        report.append(problems);
    }
}

fn text(rules: &Draft, rule: usize, column: usize) -> &str {
    rules.cell(rule, column).as_text().unwrap_or_default()
}

/// What a rule's `value` or `was` means in a column.
pub fn read(text: &str, column: &Column, marks: &Marks<'_>) -> Result<Value, Problem> {
    let (raw, mut value) = (Raw::Exact(Cell::Text(text)), Value::Null);
    let nothing = if column.nullable { Cell::Null } else { Cell::Text("") };
    let raw = if text == NOTHING { Raw::Exact(nothing) } else { raw };
    let raw = Some(&raw).filter(|_| !text.is_empty());
    cell::read(raw, column, true, marks, |it| value = it.to_value()).map(|_| value)
}

struct Laying<'a> {
    rules: &'a Draft,
    draft: &'a Arc<Draft>,
    marks: Marks<'a>,
}

impl Laying<'_> {
    fn lay(&self, chosen: &[usize], report: &mut Report) -> Arc<Draft> {
        let (Laying { rules, draft, .. }, mut found) = (self, BTreeMap::new());
        let source = |it: &Source| Source {
            positions: vec![it.positions[VALUE]; draft.columns.len()],
            ..it.clone()
        };
        let mut edits =
            Edits { sources: rules.sources.iter().map(source).collect(), ..Edits::default() };
        for &rule in chosen {
            let spot: Spot = rules.spot(rule, None);
            let target = self.target(rule);
            let Some((row, column)) = target.map_err(|it| report.extend(it)).ok() else { continue };
            let home = (rules.source(spot).path.clone(), spot.row);
            if let Some((path, number)) = found.insert((row, column), home) {
                let message = format!("the cell has another rule, in {path}, row {number}");
                report.push(self.place(Problem::new(Code::DuplicateKey, message), rule, KEY));
            }
            report.extend(self.other_row(rule, row).filter(|_| column.is_none()));
            let cell = column.map(|it| Ok((it, self.value(rule, (row, it), report)?))).transpose();
            if let Some(cell) = report.keep(cell) {
                let cells = cell.map(|it| vec![it]);
                edits.rows.push(RowEdit { spot, row: Some(row), cells, is_copy: None });
            }
        }
        let mut new = edits.rewrite(Some(draft), &draft.schema, report);
        let mut rows = Vec::from_iter(
            draft.order.iter().copied().filter(|&it| !found.contains_key(&(it, None))),
        );
        // An editor lists the rows whose keys are missing or used twice, so that they can be mended.
        let mut is_stray =
            Vec::from_iter(draft.origins.iter().map(|it| it.standing == Standing::Written));
        draft.order.iter().for_each(|&it| is_stray[it] = false);
        for row in (0..draft.len()).filter(|&it| is_stray[it]) {
            report.keep(new.push_stray(draft, row));
            rows.push(row);
        }
        (new.incomplete, new.lost_keys) = (draft.incomplete, new.lost_keys + draft.lost_keys);
        new.beneath = Some(Arc::new(Beneath { draft: Arc::clone(draft), rows, rules: found }));
        Arc::new(new)
    }

    /// At one of the rule's cells, and named for the cell that the rule is about.
    fn place(&self, problem: Problem, rule: usize, cell: usize) -> Problem {
        let placed = self.rules.place(problem, rule, Some(cell)).table(&self.draft.schema.name);
        placed.key(text(self.rules, rule, KEY).into()).column(text(self.rules, rule, COLUMN))
    }

    /// Its row and its column. There is no problem if the row may be among those that failed.
    fn target(&self, rule: usize) -> Result<(usize, Option<usize>), Option<Problem>> {
        let (schema, [key, name, value]) =
            (&self.draft.schema, [KEY, COLUMN, VALUE].map(|it| text(self.rules, rule, it)));
        let columns = || schema.written_columns().iter();
        let alike = || columns().position(|it| essence(&it.name) == essence(name));
        let column = match columns().position(|it| it.name == name).or_else(alike) {
            None if name != DELETION[0] => {
                Err(self.place(schema.no_such_column(name), rule, COLUMN))?
            }
            None if !value.trim().eq_ignore_ascii_case(DELETION[1]) => {
                let message =
                    "a rule for the whole row, with * as its column, has the value delete";
                Err(self.place(Problem::new(Code::WrongType, message), rule, VALUE))?
            }
            column => column,
        };
        let row = schema.key_from(key).and_then(|it| self.draft.with_key(&it));
        row.map(|it| (it, column)).ok_or_else(|| {
            let message =
                format!("{} has no row {key:?}, so this override does nothing", schema.name);
            let problem =
                Problem::new(Code::Override, message).help("correct the key, or delete the rule");
            (!self.draft.has_faults()).then(|| self.place(problem.warning(), rule, KEY))
        })
    }

    /// A keyless row is deleted by its number, which may have come to be another's.
    fn other_row(&self, rule: usize, row: usize) -> Option<Problem> {
        let (was, now) = (text(self.rules, rule, WAS), spell_key(self.draft.written(row)));
        (self.draft.schema.keyless && !was.is_empty() && was != now).then(|| {
            let message = format!(
                "this override deleted the row {was:?}, and now deletes {now:?} from {}",
                self.draft.address(row, None)
            );
            let problem =
                Problem::new(Code::Override, message).help("correct the key, or delete the rule");
            self.place(problem.warning(), rule, WAS)
        })
    }

    fn value(
        &self,
        rule: usize,
        (row, at): (usize, usize),
        report: &mut Report,
    ) -> Result<Value, Problem> {
        let (column, was, now) =
            (&self.draft.schema.columns[at], text(self.rules, rule, WAS), self.draft.cell(row, at));
        let is_same = read(was, column, &self.marks).is_ok_and(|it| it.cell() == now);
        if !is_same && self.draft.is_sound(row) {
            let was = if was.is_empty() { "the default" } else { was };
            let message = format!(
                "this override replaced {was}, and now hides {} from {}",
                now.quoted(),
                self.draft.address(row, Some(at))
            );
            let help = "put the new value under `was` to keep the override, or delete the rule";
            report.push(self.place(
                Problem::new(Code::Override, message).help(help).warning(),
                rule,
                WAS,
            ));
        }
        read(text(self.rules, rule, VALUE), column, &self.marks)
            .map_err(|it| self.place(it, rule, VALUE))
    }
}
