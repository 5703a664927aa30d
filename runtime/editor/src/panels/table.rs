//! The open table: its grid, and the commands on its rows.

use crate::grid::{Faults, Grid, Live, Rows, Shown, Written};
use crate::style::FAINT;
use crate::work::{Work, title};
use egui::{Button, Event, Id, Key, Modifiers, TextEdit, Ui};
use rowcast_author::{Edit, Landing, Listing, Tone};
use rowcast_tables::{Information, Problem, Value, counted};
use std::collections::HashMap;

/// With more rows chosen in the grid, the viewport and the inspector get only the cursor's.
const MOST_SHARED: usize = 1000;

#[derive(Default)]
pub struct Table {
    grids: HashMap<String, Grid>,
    /// What the open grid's order is of: a listing, or a live table at a stamp.
    listed: Option<Listing>,
    live: Option<(String, [usize; 2], u64)>,
    pub faults: Faults,
    /// Whether `faults` are of other problems than the last build's.
    pub is_unmarked: bool,
    /// Whether the cell that is being typed into is the grid's.
    is_entering: bool,
}

#[derive(Clone, PartialEq)]
enum Command {
    /// With what has been typed already.
    Enter(Option<String>),
    Follow,
    Clear,
    /// To no value, in a column that has a default.
    Empty,
    Revert,
    Paste(String),
    Add,
    Duplicate,
    Delete,
}

pub fn filter_id() -> Id {
    Id::unique("filter")
}

impl Table {
    pub fn focus_filter(ui: &Ui) {
        ui.memory_mut(|it| it.request_focus(filter_id()));
    }

    /// As in a spreadsheet, Enter goes down and Tab to the right.
    pub fn entry_ended(&mut self, work: &mut Work, key: Key) {
        let is_ours = std::mem::take(&mut self.is_entering);
        let (Some(listing), true) = (work.desk.tables().listing(&work.spot.table), is_ours) else {
            return;
        };
        // The row that was below it, though the edit may have sorted or filtered it away.
        let grid = self.grids.entry(work.spot.table.clone()).or_default();
        let below = self.listed.as_ref().zip(grid.order.get(grid.cursor[0] + 1));
        let below = below.filter(|_| key == Key::Enter).map(|(old, &row)| old.name(row as usize));
        let below = below.and_then(|it| listing.find(&it));
        self.follow(work, &listing);
        let grid = self.grids.entry(work.spot.table.clone()).or_default();
        let place = below.and_then(|row| grid.order.iter().position(|&it| it as usize == row));
        grid.place(
            [place.unwrap_or(grid.cursor[0]), grid.cursor[1] + usize::from(key == Key::Tab)],
            false,
        );
        share(grid, work, &listing);
    }

    /// Brings the order, the marks and the cursor up to date.
    pub fn follow(&mut self, work: &mut Work, listing: &Listing) {
        let (schema, is_new) = (listing.schema(), self.listed.as_ref() != Some(listing));
        if is_new || std::mem::take(&mut self.is_unmarked) {
            let own = work
                .desk
                .problems
                .iter()
                .filter(|it| it.place.table.as_ref() == Some(&schema.name));
            let cell = |it: &Problem| {
                Some((
                    (
                        listing.placed(&it.place)?,
                        it.place.column.as_ref().and_then(|it| schema.column(it)).unwrap_or(0),
                    ),
                    it.clone(),
                ))
            };
            self.faults = own.rev().filter_map(cell).collect();
        }
        let rows =
            Written { catalogue: work.desk.tables().catalogue(), listing, faults: &self.faults };
        let (grid, has_moved) = (
            self.grids.entry(schema.name.clone()).or_default(),
            std::mem::take(&mut work.has_moved),
        );
        let is_filtered = grid.is_stale();
        if is_new || is_filtered {
            grid.list(&rows, listing.rows());
            (self.listed, self.live) = (Some(listing.clone()), None);
        }
        let chosen = work
            .spot
            .rows
            .last()
            .filter(|it| it.table == schema.name && (has_moved || is_new))
            .and_then(|it| listing.find(it));
        let place = |grid: &Grid| grid.order.iter().position(|&it| Some(it as usize) == chosen);
        if has_moved && chosen.is_some() && place(grid).is_none() {
            grid.filter.clear();
            grid.list(&rows, listing.rows());
        }
        let column =
            work.spot.column.as_ref().filter(|_| has_moved).and_then(|it| schema.column(it));
        let cursor = [
            chosen.and_then(|_| place(grid)).unwrap_or(grid.cursor[0]),
            column.unwrap_or(grid.cursor[1]),
        ];
        if has_moved || cursor != grid.cursor {
            grid.place(cursor, false);
        }
        if is_filtered && !is_new {
            share(grid, work, listing);
        }
    }

    /// `info` is that of the game in play, or else of the level as it starts.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        work: &mut Work,
        info: Option<&Information>,
        has_keys: bool,
    ) {
        self.is_entering &= work.entry.is_some();
        let (listing, mut command) = (work.desk.tables().listing(&work.spot.table), None);
        let grid = self.grids.entry(work.spot.table.clone()).or_default();
        ui.horizontal_wrapped(|ui| {
            for (way, sign, hint) in [(0, "◀", "Back (Alt+Left)"), (1, "▶", "Forward (Alt+Right)")]
            {
                if ui.add_enabled(work.can_go(way), Button::new(sign)).on_hover_text(hint).clicked()
                {
                    work.go(way);
                }
            }
            let about = work
                .desk
                .tables()
                .catalogue()
                .named(&work.spot.table)
                .map(|it| it.comment.clone())
                .unwrap_or_default();
            ui.strong(&work.spot.table).on_hover_text(about);
            let filter = TextEdit::singleline(&mut grid.filter)
                .id(filter_id())
                .hint_text("Filter: crate x>2")
                .desired_width(150.0);
            ui.add(filter).on_hover_text(
                "Words that any cell holds, or a column with =, <>, < or > and a value (Ctrl+F)",
            );
            for (own, name, keys) in ROW_COMMANDS.iter().filter(|_| listing.is_some()) {
                command = ui
                    .button(*name)
                    .on_hover_text(*keys)
                    .clicked()
                    .then(|| own.clone())
                    .or(command.take());
            }
            ui.colored_label(FAINT, counted(grid.order.len(), "row"));
        });
        let Some(listing) = work.desk.tables().listing(&work.spot.table) else {
            return self.show_live(ui, &work.spot.table, info, has_keys);
        };
        self.follow(work, &listing);
        let (grid, catalogue) = (
            self.grids.entry(work.spot.table.clone()).or_default(),
            work.desk.tables().catalogue().clone(),
        );
        let rows = Written { catalogue: &catalogue, listing: &listing, faults: &self.faults };
        let Shown { response, has_moved } = grid.show(ui, &rows, has_keys);
        if has_moved {
            share(grid, work, &listing);
        }
        let clicked = (response.double_clicked().then_some(Command::Enter(None)))
            .or((response.clicked() && ui.input(|it| it.modifiers.command))
                .then_some(Command::Follow));
        response.context_menu(|ui| command = menu(ui, grid, &rows));
        if let Some(command) = command.or(clicked).or_else(|| has_keys.then(|| typed(ui)).flatten())
        {
            share(grid, work, &listing);
            obey(command, grid, work, &listing);
            self.is_entering = work.entry.is_some();
        }
    }

    fn show_live(&mut self, ui: &mut Ui, name: &str, info: Option<&Information>, has_keys: bool) {
        let Some((info, table)) =
            info.and_then(|it| Some((it, it.content().catalogue().find(name).ok()?)))
        else {
            ui.label("Its rows are made in play.");
            return;
        };
        let (grid, state) = (
            self.grids.entry(name.into()).or_default(),
            Some((
                name.to_string(),
                [info.length(table), Live(info, table).width()],
                info.stamp_of(table),
            )),
        );
        if self.live != state || grid.is_stale() {
            grid.list(&Live(info, table), (0..info.length(table) as u32).collect());
            (self.live, self.listed) = (state, None);
        }
        grid.show(ui, &Live(info, table), has_keys);
    }
}

const ROW_COMMANDS: [(Command, &str, &str); 3] = [
    (Command::Add, "Add row", "Ctrl+N"),
    (Command::Duplicate, "Duplicate", "Ctrl+D"),
    (Command::Delete, "Delete row", "Ctrl+Delete"),
];

/// Makes the grid's choice that of the whole editor.
fn share(grid: &Grid, work: &mut Work, listing: &Listing) {
    let ([places, _], cursor) = (grid.chosen(), grid.cell());
    let others = grid.order[places.clone()]
        .iter()
        .take(if places.len() > MOST_SHARED { 0 } else { MOST_SHARED })
        .map(|&it| it as usize);
    let rows = others.filter(|&it| Some(it) != cursor.map(|it| it.0)).chain(cursor.map(|it| it.0));
    work.spot.rows = rows.map(|it| listing.name(it)).collect();
    work.spot.column = listing.schema().columns.get(grid.cursor[1]).map(|it| it.name.clone());
}

fn typed(ui: &Ui) -> Option<Command> {
    let command = |event: &Event| match *event {
        Event::Text(ref text) => Some(Command::Enter(Some(text.clone()))),
        Event::Paste(ref text) => Some(Command::Paste(text.clone())),
        Event::Cut => Some(Command::Clear),
        Event::Key { key, pressed: true, modifiers, .. } => {
            match (key, modifiers.matches_logically(Modifiers::COMMAND)) {
                (Key::Enter | Key::F2, false) => Some(Command::Enter(None)),
                (Key::F12, _) | (Key::Enter, true) => Some(Command::Follow),
                (Key::Delete | Key::Backspace, false) => Some(Command::Clear),
                (Key::Delete | Key::Backspace, true) => Some(Command::Delete),
                (Key::N, true) | (Key::Insert, false) => Some(Command::Add),
                (Key::D, true) => Some(Command::Duplicate),
                _ => None,
            }
        }
        _ => None,
    };
    ui.input(|it| it.events.iter().find_map(command))
}

fn menu(ui: &mut Ui, grid: &Grid, rows: &Written<'_>) -> Option<Command> {
    let (cell, mut chosen) = (grid.cell().filter(|it| it.1 < rows.width()), None);
    let column = cell.and_then(|it| rows.column(it.1));
    let own = [
        (Command::Enter(None), "Edit", "Enter", cell.is_some()),
        (Command::Follow, "Go to the row that it names", "F12", cell.is_some()),
        (Command::Clear, "Back to the default", "Delete", cell.is_some()),
        (
            Command::Empty,
            "Empty, and not the default",
            "",
            column.is_some_and(|it| it.nullable && it.default != Value::Null),
        ),
        (
            Command::Revert,
            "Drop the override",
            "",
            cell.is_some_and(|it| rows.listing.tone(it.0, it.1) == Tone::Overridden),
        ),
    ];
    if ui.add(Button::new("Copy").shortcut_text("Ctrl+C")).clicked() {
        ui.ctx().copy_text(grid.copied(rows));
    }
    for (command, name, keys, _) in
        own.into_iter().filter(|it| it.3).chain(ROW_COMMANDS.map(|it| (it.0, it.1, it.2, true)))
    {
        chosen =
            ui.add(Button::new(name).shortcut_text(keys)).clicked().then_some(command).or(chosen);
    }
    chosen
}

fn obey(command: Command, grid: &Grid, work: &mut Work, listing: &Listing) {
    let ([places, columns], schema) = (grid.chosen(), listing.schema());
    let rows = || {
        Vec::from_iter(grid.order[places.clone()].iter().map(|&it| (listing.clone(), it as usize)))
    };
    let each = |edit: &dyn Fn(usize, usize, String) -> Option<Edit>| {
        let written =
            schema.written_columns().iter().enumerate().filter(|it| columns.contains(&it.0));
        let rows = grid.order[places.clone()].iter();
        Ok(rows
            .flat_map(|&row| {
                written.clone().filter_map(move |it| edit(row as usize, it.0, it.1.name.clone()))
            })
            .collect())
    };
    match (command, grid.cell()) {
        (Command::Add, cell) => {
            let row = work.desk.nursery().row(listing, &[], cell.map(|it| it.0));
            work.edit(&format!("adding a row to {}", schema.name), row.map(|it| vec![it]));
        }
        (Command::Paste(text), _) => {
            let landing = Landing {
                rows: &grid.order[places.start..],
                height: places.len(),
                columns: columns.clone(),
            };
            let edits = work.desk.pasted(listing, &text, landing);
            work.edit(&format!("pasting into {}", schema.name), edits);
        }
        (_, None) => {}
        (Command::Enter(typed), Some((row, column))) => {
            work.open_entry((listing, row, column), grid.rect_of(grid.cursor), typed)
        }
        (Command::Follow, Some((row, column))) => work.follow(listing, row, column),
        (command @ (Command::Clear | Command::Empty), _) => {
            let value = (command == Command::Empty).then_some(Value::Null);
            let edits = each(&|row, _, column| {
                Some(Edit::Set { row: listing.name(row), column, value: value.clone() })
            });
            work.edit(&format!("clearing cells of {}", title(&rows())), edits);
        }
        (Command::Revert, _) => {
            let edits = each(&|row, at, column| {
                (listing.tone(row, at) == Tone::Overridden)
                    .then(|| Edit::Revert { row: listing.name(row), column })
            });
            work.edit(&format!("dropping overrides of {}", title(&rows())), edits);
        }
        (Command::Duplicate, _) => work.duplicate(&rows(), |_, _| Vec::new()),
        (Command::Delete, _) => work.delete(&rows()),
    }
}
