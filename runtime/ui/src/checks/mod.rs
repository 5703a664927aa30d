//! What is wrong with a game's interface, for the build to tell.

mod texts;

use crate::layout::has_place;
use crate::plan::{Plan, at, can_be_set};
use rowcast_tables::formula::{Context, Formula};
use rowcast_tables::rows::{ActionCause, InputActionKind, Widget, WidgetCommand, WidgetKind};
use rowcast_tables::{Code, Content, Id, Problem, Problems};
use std::sync::Arc;

/// Each problem names its table, its row's key and its column.
pub fn check(content: &Arc<Content>) -> Problems {
    let mut plan = Plan::new(content.clone());
    let mut problems = std::mem::take(&mut plan.problems);
    for (id, _) in content.widgets.iter() {
        let place = |(column, problem)| at(problem, ("db_widget", content.widgets.key(id), column));
        problems
            .extend([command(&plan, id), following(&plan, id)].into_iter().flatten().map(place));
    }
    screens(content, &mut problems);
    clicks(&plan, &mut problems);
    let lines =
        content.lines.iter().map(|(id, it)| ("db_line", content.lines.key(id), &it.condition));
    let replies =
        content.replies.iter().map(|(id, it)| ("db_reply", content.replies.key(id), &it.condition));
    for (table, key, condition) in lines.chain(replies) {
        let wrong =
            condition.as_ref().and_then(|it| Formula::new(it, Context::of_tick(content)).err());
        problems.extend(wrong.map(|it| at(it, (table, key, "condition"))));
    }
    texts::check(&plan, &mut problems);
    problems
}

fn wrong(message: impl Into<String>) -> Problem {
    Problem::new(Code::Widget, message)
}

fn command(plan: &Plan, id: Id<Widget>) -> Option<(&'static str, Problem)> {
    let (content, widget) = (&plan.content, &plan.content.widgets[id]);
    let table = content.row_table_in(id).map(|it| &*content.catalogue()[it].name);
    let is_unsettable = plan.part(id).value.as_ref().is_some_and(|it| !can_be_set(content, it));
    match (widget.kind == WidgetKind::Button).then_some(widget.command)? {
        WidgetCommand::Set if is_unsettable => {
            let what =
                "set changes only a cell of info_preference, or of a local table of the game's";
            let help = "to change the game, use the command click, with an action or a script";
            Some(("value", wrong(what).help(help)))
        }
        WidgetCommand::Reply if table.is_some_and(|it| it != "db_reply") => {
            Some(("command", wrong("a button that replies has a row of db_reply, or none")))
        }
        WidgetCommand::Rebind if table != Some("db_input_action") => {
            Some(("command", wrong("a button that rebinds needs a row of db_input_action")))
        }
        _ => None,
    }
}

fn following(plan: &Plan, id: Id<Widget>) -> Option<(&'static str, Problem)> {
    let table = &plan.content.catalogue()[plan.part(id).follows.as_ref()?.table()?];
    let problem = || wrong(format!("a row of {} has no x, y and z to follow", table.name));
    (!has_place(table)).then(|| ("follows", problem()))
}

fn screens(content: &Content, problems: &mut Problems) {
    for (id, screen) in content.screens.iter() {
        let place = |column| ("db_screen", content.screens.key(id), column);
        if screen
            .input
            .is_some_and(|it| content.input_actions[it].kind != InputActionKind::Interface)
        {
            let problem = wrong("a screen is opened by an input action of the kind interface")
                .help("set its kind in db_input_action, or show the screen with an action");
            problems.push(at(problem, place("input")));
        }
        if screen.pauses && !screen.modal {
            let problem = Problem::new(Code::UnusedCell, "only a modal screen can stop the game");
            problems.push(at(problem.warning(), place("pauses")));
        }
    }
}

/// Warns of actions that wait for a widget which the tick never hears from.
fn clicks(plan: &Plan, problems: &mut Problems) {
    let content = &plan.content;
    for (id, action) in content.actions.iter().filter(|(_, it)| it.cause == ActionCause::Click) {
        let is_heard = |it: Id<Widget>| match &content.widgets[it] {
            row if row.kind == WidgetKind::Button => row.command == WidgetCommand::Click,
            row if row.kind == WidgetKind::Slider => {
                plan.part(it).value.as_ref().is_none_or(|it| !can_be_set(content, it))
            }
            _ => false,
        };
        if action.widget.is_some_and(|it| !is_heard(it)) {
            let problem = wrong("the action can never fire, as its widget is never clicked")
                .help("name a button whose command is click, or a slider that is not local");
            problems
                .push(at(problem.warning(), ("init_action", content.actions.key(id), "widget")));
        }
    }
}
