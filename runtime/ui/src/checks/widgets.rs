//! Widgets that cannot do what their rows say, or would surely not show as they were meant to.

use super::wrong;
use crate::layout::has_place;
use crate::plan::{Part, Plan, at, can_be_set};
use rowcast_tables::formula::Answer;
use rowcast_tables::rows::{Widget, WidgetCommand, WidgetKind};
use rowcast_tables::{Cell, Code, Content, Id, Problem, Problems};

/// The column to blame, and why.
type Fault = Option<(&'static str, Problem)>;
type Rule = fn(&Content, Id<Widget>, &Widget, &Part) -> Fault;

const RULES: [Rule; 6] = [command, setting, following, picture, mixed_units, empty_list];

pub fn check(plan: &Plan, problems: &mut Problems) {
    let content = &*plan.content;
    for (id, widget) in content.widgets.iter() {
        let faults = RULES.iter().filter_map(|rule| rule(content, id, widget, plan.part(id)));
        let key = content.widgets.key(id);
        problems.extend(faults.map(|(column, problem)| at(problem, ("db_widget", key, column))));
    }
}

fn command(content: &Content, id: Id<Widget>, widget: &Widget, _: &Part) -> Fault {
    let table = || content.row_table_in(id).map(|it| &*content.catalogue()[it].name);
    let why = match (widget.kind == WidgetKind::Button).then_some(widget.command)? {
        WidgetCommand::Reply if table().is_some_and(|it| it != "db_reply") => {
            "a button that replies has a row of db_reply, or none"
        }
        WidgetCommand::Rebind if table() != Some("db_input_action") => {
            "a button that rebinds needs a row of db_input_action"
        }
        WidgetCommand::Save | WidgetCommand::Load | WidgetCommand::LoadAnyway
            if table() != Some("info_slot") =>
        {
            "a button that saves or loads needs a row of info_slot"
        }
        _ => return None,
    };
    Some(("command", wrong(why)))
}

fn setting(content: &Content, _: Id<Widget>, widget: &Widget, part: &Part) -> Fault {
    let cell = part.value.as_ref().filter(|_| widget.command == WidgetCommand::Set)?;
    if !can_be_set(content, cell) {
        let what = "set changes only a cell of info_preference, or of a local table of the game's";
        let help = "to change the game, use the command click, with an action or a script";
        return Some(("value", wrong(what).help(help)));
    }
    let (table, column) = cell.column()?;
    let (column, value) =
        (&content.catalogue()[table].columns[column], part.becomes.as_ref()?.constant()?);
    let is_words = !matches!(value, Answer::Number(_));
    content
        .to_stored(column, value.cell_for(column))
        .err()
        .filter(|_| is_words)
        .map(|it| ("becomes", it))
}

fn following(content: &Content, _: Id<Widget>, _: &Widget, part: &Part) -> Fault {
    let formula = part.follows.as_ref()?;
    if let Some(Answer::Text(key)) = formula.constant() {
        let help = format!("name a row, as in spawned('{key}') or init_marker['{key}']");
        return Some(("follows", wrong("words have no place to follow").help(help)));
    }
    let table = Some(&content.catalogue()[formula.table()?]).filter(|it| !has_place(it))?;
    Some(("follows", wrong(format!("a row of {} has no x, y and z to follow", table.name))))
}

fn picture(content: &Content, _: Id<Widget>, widget: &Widget, part: &Part) -> Fault {
    let value = part.value.as_ref().filter(|_| widget.kind == WidgetKind::Image)?;
    let Answer::Text(key) = value.constant()? else {
        return None;
    };
    let images = content.catalogue().find("media_image").ok()?;
    content
        .images
        .find(key)
        .is_none()
        .then(|| ("value", content.no_such_row(images, Cell::Text(key))))
}

/// `50%` reads as 0.5, and so can stand where units are wanted; and the other way round.
fn mixed_units(_: &Content, _: Id<Widget>, widget: &Widget, part: &Part) -> Fault {
    let holds_something = widget.kind != WidgetKind::Panel || !part.children.is_empty();
    let is_tiny = |units: Option<f32>, part: Option<f32>| {
        part.is_none()
            && units.is_some_and(|it| it > 0.0 && (it < 1.0 || it == 1.0 && holds_something))
    };
    let (column, what, help) = match widget {
        it if is_tiny(it.width, it.width_part) => {
            ("width", "is at most one unit", "a percentage goes in width_part")
        }
        it if is_tiny(it.height, it.height_part) => {
            ("height", "is at most one unit", "a percentage goes in height_part")
        }
        it if it.x.abs() >= 2.0 => {
            ("x", "is far outside what it lies in", "write a percentage, or use x_offset")
        }
        it if it.y.abs() >= 2.0 => {
            ("y", "is far outside what it lies in", "write a percentage, or use y_offset")
        }
        _ => return None,
    };
    Some((
        column,
        Problem::new(Code::NoEffect, format!("the widget's {column} {what}")).help(help).warning(),
    ))
}

fn empty_list(content: &Content, id: Id<Widget>, widget: &Widget, _: &Part) -> Fault {
    let is_empty = widget.is_list()
        && widget.shown
        && content.widgets.referring(Widget::PARENT, id).len() == 0;
    let problem = || Problem::new(Code::NoEffect, "the list has no children to show its rows with");
    is_empty.then(|| ("kind", problem().help("make it the parent of a widget").warning()))
}
