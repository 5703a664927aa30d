//! What is wrong with a game's interface, for the build to tell.

mod texts;
mod widgets;

use crate::plan::{Plan, at, can_be_set};
use rowcast_tables::formula::{Context, Formula};
use rowcast_tables::rows::{
    ActionCause, Camera, InputActionKind, Widget, WidgetCommand, WidgetKind,
};
use rowcast_tables::{Code, Content, Id, Problem, Problems};
use std::sync::Arc;

/// Each problem names its table, its row's key and its column.
pub fn check(content: &Arc<Content>) -> Problems {
    let mut plan = Plan::new(content.clone());
    let mut problems = std::mem::take(&mut plan.problems);
    widgets::check(&plan, &mut problems);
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
        let setting = content.setting.only();
        let is_menu =
            id == setting.pause_screen || id == setting.title_screen && setting.shows_title;
        let is_worked = |(widget, row): (_, &Widget)| {
            matches!(row.kind, WidgetKind::Button | WidgetKind::Slider)
                && content.screen_of(widget) == Some(id)
        };
        let has_cursor =
            |camera: Option<Id<Camera>>| camera.is_some_and(|it| content.cameras[it].cursor);
        let can_point = || {
            let of_levels = content.levels.iter().map(|it| Some(it.1.camera));
            let mut cameras = of_levels.chain(content.steps.iter().map(|it| it.1.camera));
            cameras.any(has_cursor) || !content.scripts.is_empty()
        };
        let help =
            "set modal to true; a row replaces the engine's whole, so an empty cell is false";
        if !screen.modal && is_menu {
            problems.push(at(
                wrong("a title or a pause screen must be modal").help(help),
                place("modal"),
            ));
        } else if !screen.modal && content.widgets.iter().any(is_worked) && !can_point() {
            let problem = wrong("its buttons cannot be reached, as no camera frees the pointer");
            problems.push(at(problem.help("set modal to true").warning(), place("modal")));
        }
        if screen.pauses
            && screen.modal
            && !screen.closes
            && screen.input.is_none()
            && !content.widgets.iter().any(is_worked)
        {
            let problem = wrong("it stops the game, and has no button or key to close it");
            problems.push(at(problem.warning(), place("closes")));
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
