//! What a player has chosen in the interface, as a tick's input. The frame saw an earlier tick, so
//! each choice is judged again: one that can no longer be made does nothing.

use super::{occasion_of, showing, speech};
use crate::rules::Rules;
use crate::{Done, players};
use rowcast_tables::formula::{Answer, Context, Formula, Scope};
use rowcast_tables::rows::{EventKind, Item, Player, Screen, Widget, WidgetCommand, WidgetKind};
use rowcast_tables::{Cell, Code, Content, Id, Information, Problem, RowId, TableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChoiceKind {
    /// Of a button or a slider.
    Click,
    Reply,
    /// Goes on from a line that offers no reply.
    Next,
    /// Of a screen that a step has shown.
    Close,
    /// The game was saved before this tick, so the solver must forget its contacts.
    Save,
}

/// Each with its word in an input file, and the table that it names a row of.
const KINDS: [(ChoiceKind, &str, &str); 5] = [
    (ChoiceKind::Click, "click", "db_widget"),
    (ChoiceKind::Reply, "reply", "db_reply"),
    (ChoiceKind::Next, "next", "db_line"),
    (ChoiceKind::Close, "close", "db_screen"),
    (ChoiceKind::Save, "save", ""),
];

/// It holds keys, so it outlasts a reload.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub kind: ChoiceKind,
    pub key: Box<str>,
    /// The key of the widget's row.
    pub row: Option<Box<str>>,
    /// A slider's.
    pub value: f64,
}

impl Choice {
    pub fn new(kind: ChoiceKind, key: &str) -> Choice {
        Choice { kind, key: key.into(), row: None, value: 1.0 }
    }

    /// Its name in an input file, such as `click:buy`.
    pub fn action(&self) -> String {
        format!("{}:{}", KINDS[self.kind as usize].1, self.key)
    }

    /// Checks what a file or a program asks for. None if `action` is not the name of a choice.
    pub fn read(
        content: &Content,
        action: &str,
        value: f64,
        row: Option<&str>,
    ) -> Result<Option<Choice>, Problem> {
        let named = action.split_once(':').filter(|_| content.input_actions.find(action).is_none());
        let Some((&(kind, _, table), key)) =
            named.and_then(|(word, key)| Some((KINDS.iter().find(|it| it.1 == word)?, key.trim())))
        else {
            return Ok(None);
        };
        if kind == ChoiceKind::Save {
            return Ok(Some(Choice::new(kind, key)));
        }
        let table = content.catalogue().find(table)?;
        if content.find(table, &[Cell::Text(key)]).is_none() {
            return Err(content.no_such_row(table, Cell::Text(key)).column("action"));
        }
        let widget = content.widgets.find(key).filter(|_| kind == ChoiceKind::Click);
        let (rows, row) = (widget.and_then(|it| content.row_table_in(it)), row.map(str::trim));
        if let Some((rows, row)) = rows.zip(row)
            && content.catalogue()[rows].group.is_fixed()
            && content.row_called(rows, row).is_none()
        {
            return Err(content.no_such_row(rows, Cell::Text(row)).column("row"));
        }
        let (column, why) = match (rows, row) {
            _ if widget.is_some_and(|it| !reaches_the_tick(&content.widgets[it])) => {
                ("action", "is neither a slider nor a button whose command is click")
            }
            _ if !value.is_finite() || value.abs() > 1e15 => ("value", "needs a value within 1e15"),
            (Some(_), None) => ("row", "needs the key of its row"),
            (None, Some(_)) => ("row", "has no row"),
            _ => {
                return Ok(Some(Choice {
                    row: row.map(Box::from),
                    value,
                    ..Choice::new(kind, key)
                }));
            }
        };
        Err(Problem::new(Code::FailedCheck, format!("{key:?} {why}")).column(column))
    }
}

fn reaches_the_tick(widget: &Widget) -> bool {
    let is_button = widget.kind == WidgetKind::Button && widget.command == WidgetCommand::Click;
    is_button || widget.kind == WidgetKind::Slider
}

pub fn choose(rules: &Rules, info: &mut Information, number: u8, choice: &Choice) -> Done {
    let Some(player) = players::numbered(&info.players, number).map(|it| it.id) else {
        return Ok(());
    };
    let key = &*choice.key;
    // A file may let go of a button as it does of a key.
    let slider = rules.widgets.find(key).filter(|&it| rules.widgets[it].kind == WidgetKind::Slider);
    if choice.value == 0.0 && (slider.is_none() || choice.kind != ChoiceKind::Click) {
        return Ok(());
    }
    let done = match choice.kind {
        ChoiceKind::Click => {
            rules.widgets.find(key).map(|it| click(rules, info, player, it, choice))
        }
        ChoiceKind::Reply => (rules.replies.find(key))
            .map(|it| speech::answer(rules, info, player, (rules.replies[it].line, Some(it)))),
        ChoiceKind::Next => {
            rules.lines.find(key).map(|it| speech::answer(rules, info, player, (it, None)))
        }
        ChoiceKind::Close => (rules.screens.find(key).filter(|&it| can_be_closed(rules, it)))
            .map(|it| showing::set_screen(info, (player, it), false, None)),
        ChoiceKind::Save => None,
    };
    done.unwrap_or(Ok(()))
}

fn can_be_closed(content: &Content, screen: Id<Screen>) -> bool {
    let mut closers = content.widgets.iter().filter(|(_, it)| it.command == WidgetCommand::Close);
    let row = &content.screens[screen];
    row.closes || row.input.is_some() || closers.any(|it| content.screen_of(it.0) == Some(screen))
}

/// Whether the user can open it with no step, and so without the tick's knowing.
fn can_be_opened(content: &Content, screen: Id<Screen>) -> bool {
    let setting = content.setting.only();
    [setting.title_screen, setting.pause_screen].contains(&screen)
        || content.screens[screen].input.is_some()
        || content.widgets.referring(Widget::OPENS, screen).len() > 0
}

fn click(
    rules: &Rules,
    info: &mut Information,
    player: RowId<Player>,
    widget: Id<Widget>,
    choice: &Choice,
) -> Done {
    let is_shared = |&it: &TableId| rules.catalogue()[it].scope != rowcast_tables::Scope::Local;
    let table = rules.row_table_in(widget).filter(is_shared);
    let row = table.and_then(|it| Some((it, info.row_called(it, choice.row.as_ref()?)?)));
    let row = row.filter(|&it| is_known_to(info, player, it));
    let scope = Scope { row, ..Scope::new(info, Some(player)) };
    let screen = rules.screen_of(widget);
    let Some(screen) = screen.filter(|&it| works(rules, (it, widget), &scope)) else {
        return Ok(());
    };
    if table.is_some() && row.is_none() {
        return Ok(());
    }
    let (kind, amount) = match rules.widgets[widget].kind {
        WidgetKind::Slider => (EventKind::Slid, within_range(rules, widget, choice.value, &scope)),
        _ => (EventKind::Clicked, 0.0),
    };
    let subject = info.screens.get(&(player, screen)).and_then(|it| it.subject);
    let mut event = occasion_of(info, player, subject).event(kind);
    (event.screen, event.widget, event.amount) = (Some(screen), Some(widget), amount);
    (event.name, event.item) = (choice.row.clone(), item_of(rules, &scope));
    info.raise(event)
}

/// Online, a player can name only the rows that they are sent.
fn is_known_to(info: &Information, player: RowId<Player>, (table, row): (TableId, usize)) -> bool {
    let (catalogue, schema) = (info.content().catalogue(), &info.content().catalogue()[table]);
    let is_own = |column| info.read(table, row, column).as_integer() == Some(player.get());
    match schema.scope {
        _ if info.seats.get(&player).is_none() => true,
        rowcast_tables::Scope::Owner => catalogue.owner_column(schema).is_some_and(is_own),
        scope => scope != rowcast_tables::Scope::Server,
    }
}

/// None if it reads what only the frame can.
fn for_the_tick(content: &Content, text: Option<&str>, scope: &Scope<'_>) -> Option<Formula> {
    Formula::new(text?, Context { row: scope.row.map(|it| it.0), ..Context::of_tick(content) }).ok()
}

/// Whether a `source` could have given the scope's row.
fn is_source(content: &Content, source: &str, scope: &Scope<'_>) -> bool {
    if let Ok(formula) = Formula::new(source, Context::of_tick(content)) {
        let row = formula.row(scope);
        return row.is_some() && (scope.row.is_none() || row == scope.row);
    }
    let formula = Formula::new(source, Context::of_frame(content, None)).ok();
    let list = formula.and_then(|it| content.widgets.find(it.chosen_from()?));
    let filter =
        list.and_then(|it| for_the_tick(content, content.widgets[it].filter.as_deref(), scope));
    filter.is_none_or(|it| it.holds(scope))
}

/// Whether it is shown and enabled, as far as the tick can tell.
fn works(content: &Content, (screen, widget): (Id<Screen>, Id<Widget>), scope: &Scope<'_>) -> bool {
    let holds = |text: &Option<Box<str>>, scope: &Scope<'_>| {
        for_the_tick(content, text.as_deref(), scope).is_none_or(|it| it.holds(scope))
    };
    let (info, outside, mut scope) = (scope.info, Scope { row: None, ..*scope }, *scope);
    let is_there = content.lineage(widget).all(|id| {
        let row = &content.widgets[id];
        let own = if row.is_list() { outside } else { scope };
        let is_there = info.shows_widget(scope.player, id)
            && holds(&row.filter, &scope)
            && (row.is_list()
                || row.source.as_ref().is_none_or(|it| is_source(content, it, &scope)))
            && holds(&row.condition, &own)
            && holds(&row.enabled, &own);
        scope = if row.source.is_some() { outside } else { scope };
        is_there
    });
    is_there
        && reaches_the_tick(&content.widgets[widget])
        && (info.shows_screen(scope.player, screen) || can_be_opened(content, screen))
        && holds(&content.screens[screen].condition, &outside)
}

fn within_range(content: &Content, widget: Id<Widget>, value: f64, scope: &Scope<'_>) -> f64 {
    let end = |text: &Option<Box<str>>, usual: f64| match text {
        None => Some(usual),
        Some(text) => for_the_tick(content, Some(text), scope)?.number(scope),
    };
    let row = &content.widgets[widget];
    match end(&row.least, 0.0).zip(end(&row.most, 1.0)) {
        Some((a, b)) => value.clamp(a.min(b), a.max(b)),
        None => value,
    }
}

/// The row itself, or the item that it names in a column `item`.
fn item_of(content: &Content, scope: &Scope<'_>) -> Option<Id<Item>> {
    let (table, row) = scope.row?;
    let schema = &content.catalogue()[table];
    let column = if schema.name == "db_item" { 0 } else { schema.column("item")? };
    content.items.find(&Answer::from(scope.info.read(table, row, column)).text(scope.info))
}
