//! What the names in a formula mean.

use super::functions::{FUNCTIONS, Function, Question};
use super::parse::Parser;
use super::{Answer, Context, Formula, Node, wrong};
use crate::{Cell, Column, Content, Group, Kind, Problem, Scope, TableId};

const LARGEST: usize = 2000;

/// Names that are short for formulas.
const SHORTHANDS: [(&str, &str); 7] = [
    ("body", "player.body"),
    ("held", "info_inventory[body, info_hand[body].item]"),
    ("level", "info_progress.level"),
    ("time", "info_clock.tick / db_setting.tick_rate"),
    ("dialogue", "info_saying[player, 'dialogue']"),
    ("subtitle", "info_saying[player, 'subtitle']"),
    ("language", "first(info_preference.language, db_setting.language)"),
];

/// Functions that are, with `it` for their argument.
const SHORT_FUNCTIONS: [(&str, &str); 2] = [
    ("carried", "first(info_inventory[body, it].count, 0)"),
    ("variable", "first(info_variable[it].value, init_variable[it].value)"),
];

fn roots() -> impl Iterator<Item = &'static str> {
    ["row", "player", "true", "false", "empty"].into_iter().chain(SHORTHANDS.map(|it| it.0))
}

/// Whether a parameter of this name would be taken for something else.
pub fn is_taken(name: &str, content: &Content) -> bool {
    roots().any(|it| it == name) || content.catalogue().find(name).is_ok()
}

pub fn table(name: &str, context: Context<'_>) -> Result<TableId, Problem> {
    let table = context.content.catalogue().find(name)?;
    match &context.content.catalogue()[table] {
        it if it.group == Group::Staging => Err(wrong(format!("{name} is in no pack"))),
        it if it.scope == Scope::Local && !context.is_local => {
            Err(wrong(format!("{name} differs between machines, so play cannot depend on it")))
        }
        it if it.scope == Scope::Server && context.is_local => {
            Err(wrong(format!("{name} is the server's, so no player's interface can show it")))
        }
        _ => Ok(table),
    }
}

pub fn root(name: &str, context: Context<'_>) -> Result<Formula, Problem> {
    let constant = |answer| Ok(Formula::plain(Node::Constant(answer)));
    if let Some((_, meaning)) = SHORTHANDS.iter().find(|it| it.0 == name) {
        return Formula::new(meaning, context);
    }
    match name {
        "true" | "TRUE" => constant(true.into()),
        "false" | "FALSE" => constant(false.into()),
        "empty" => constant(Answer::Empty),
        "player" => Ok(Formula { node: Node::Player, table: table("info_player", context).ok() }),
        "row" if context.row.is_some() => Ok(Formula { node: Node::Row, table: context.row }),
        "row" => Err(wrong("there is no row here").help(match context.takes_parameters {
            true => "name a parameter here, and give it in the widget's parameters",
            false => "only a widget in a list, or one with a source, has a row",
        })),
        _ if context.takes_parameters => Ok(Formula::plain(Node::Parameter(name.into()))),
        _ => {
            let problem = wrong(format!("nothing is called {name}"));
            let in_row = context.row.and_then(|it| context.content.catalogue()[it].column(name));
            Err(match (in_row, context.content.variables.find(name)) {
                (Some(_), _) => problem.help(format!("did you mean row.{name}?")),
                (_, Some(_)) => problem.help(format!("did you mean variable('{name}')?")),
                _ => problem.help("a text goes in quotes, as in 'coin'").suggest(name, roots()),
            })
        }
    }
}

/// A constant that a column could never hold is a slip.
fn fits(formula: &Formula, column: &Column, context: Context<'_>) -> Result<(), Problem> {
    match &formula.node {
        Node::Constant(it) if it.holds() => {
            context.content.to_stored(column, it.cell_for(column)).map(drop)
        }
        _ => Ok(()),
    }
}

fn is_a_key(formula: &Formula, table: TableId, context: Context<'_>) -> Result<(), Problem> {
    let (content, schema) = (context.content, &context.content.catalogue()[table]);
    match (&formula.node, schema.key()) {
        (Node::Constant(it), &[column]) if it.holds() && schema.group.is_fixed() => {
            let key = it.cell_for(&schema.columns[column]);
            content.find(table, &[key]).map(drop).ok_or_else(|| content.no_such_row(table, key))
        }
        _ => Ok(()),
    }
}

pub fn can_be_equal(one: &Formula, other: &Formula, context: Context<'_>) -> Result<(), Problem> {
    let column = one.column().map(|(it, at)| &context.content.catalogue()[it].columns[at]);
    match (one.table, column) {
        (Some(table), _) => is_a_key(other, table, context),
        (_, Some(column)) if matches!(column.kind, Kind::Choice(_)) => fits(other, column, context),
        _ => Ok(()),
    }
}

pub fn find(table: TableId, key: Vec<Formula>, context: Context<'_>) -> Result<Formula, Problem> {
    let schema = &context.content.catalogue()[table];
    if key.len() != schema.key().len() {
        let names: Vec<_> = schema.key().iter().map(|&it| &*schema.columns[it].name).collect();
        return Err(wrong(format!(
            "a row of {0} is named {0}[{1}]",
            schema.name,
            names.join(", ")
        )));
    }
    for (part, &column) in key.iter().zip(schema.key()) {
        fits(part, &schema.columns[column], context)?;
        is_a_key(part, table, context)?;
    }
    let node = Node::Find(table, key.into_iter().map(|it| it.node).collect());
    Ok(Formula { node, table: Some(table) })
}

pub fn member(of: Formula, name: &str, context: Context<'_>) -> Result<Formula, Problem> {
    let Some(table) = of.table else {
        return Err(wrong(format!("what stands before .{name} is no row"))
            .help("find its row first, as in info_body[row.subject].health"));
    };
    let schema = &context.content.catalogue()[table];
    if let Some(column) = schema.column(name) {
        let mut references = schema.references.iter();
        let target = references.find(|it| it.columns == [column] && it.unique == 0);
        let node = Node::Cell(table, of.node.into(), column);
        return Ok(Formula { node, table: target.map(|it| it.target) });
    }
    let is_it_translated = |column: &Column| {
        let (start, end) = (column.name.split_once('_'), column.name.rsplit_once('_'));
        column.language.is_some()
            && (start.is_some_and(|it| it.1 == name) || end.is_some_and(|it| it.0 == name))
    };
    let columns = (0..schema.columns.len()).filter(|&it| is_it_translated(&schema.columns[it]));
    match columns.collect::<Vec<_>>() {
        none if none.is_empty() && schema.name == "info_player" => {
            Err(schema.no_such_column(name).help("a player's health and place are those of `body`"))
        }
        none if none.is_empty() => Err(schema.no_such_column(name)),
        columns => {
            let parts = [of.node, root("language", context)?.node];
            Ok(Formula::plain(Node::Translated(table, parts.into(), columns)))
        }
    }
}

pub fn call(name: &str, given: Vec<Formula>, context: Context<'_>) -> Result<Formula, Problem> {
    let takes = |usage: &str| wrong(format!("{name} is written {name}({usage})"));
    if let Some((_, meaning)) = SHORT_FUNCTIONS.iter().find(|it| it.0 == name) {
        let [argument] = <[_; 1]>::try_from(given).map_err(|_| takes("key"))?;
        if argument.node.size() > LARGEST {
            return Err(wrong("the formula is too large"));
        }
        let mut parser = Parser::new(meaning, context)?;
        parser.argument = Some(argument);
        return parser.formula();
    }
    let Some((_, function, counts, usage)) = FUNCTIONS.iter().find(|it| it.0 == name) else {
        let names = || FUNCTIONS.iter().map(|it| it.0).chain(SHORT_FUNCTIONS.map(|it| it.0));
        let help = format!("the functions are {}", names().collect::<Vec<_>>().join(", "));
        return Err(wrong(format!("there is no function {name}"))
            .help(help)
            .suggest(name, names()));
    };
    if !counts.contains(&given.len()) {
        return Err(takes(usage));
    }
    if matches!(function, Function::Ask(_)) && !context.is_local {
        return Err(wrong(format!("{name} belongs to the interface, so play cannot depend on it")));
    }
    let table = table_given(*function, &given, context)?;
    Ok(Formula {
        node: Node::Call(*function, given.into_iter().map(|it| it.node).collect()),
        table,
    })
}

/// The table of which a call gives a row, once its constant arguments have been checked.
fn table_given(
    function: Function,
    given: &[Formula],
    context: Context<'_>,
) -> Result<Option<TableId>, Problem> {
    let (content, named) = (context.content, |name| table(name, context));
    let shared = |of: &[Formula]| {
        let mut tables = of.iter().filter_map(|it| it.table);
        tables.next().filter(|&first| tables.all(|it| it == first))
    };
    let key = |name| match &given[0].node {
        Node::Constant(Answer::Text(key)) => {
            is_a_key(&given[0], named(name)?, context).map(|()| key)
        }
        _ => Err(wrong(format!("this function takes a key of {name}, in quotes"))),
    };
    Ok(match function {
        Function::If => shared(&given[1..]),
        Function::First => shared(given),
        Function::Spawned => {
            let spawn = content.spawns.find(key("init_spawn")?).map(|it| &content.spawns[it]);
            Some(named(match spawn {
                Some(spawn) if spawn.actor.is_some() => "info_body",
                Some(spawn) if spawn.prop.is_some() => "info_prop",
                _ => "info_pickup",
            })?)
        }
        Function::Ask(question @ (Question::Chosen | Question::Listed)) => {
            let key = key("db_widget")?;
            let list = content.widgets.find(key).map(|it| &content.widgets[it]);
            let list = list.filter(|it| it.is_list());
            let source = list.and_then(|it| it.source.as_deref());
            let quoted = Cell::Text(key).quoted();
            let source = source.ok_or_else(|| wrong(format!("the widget {quoted} is no list")))?;
            content.catalogue().find(source).ok().filter(|_| question == Question::Chosen)
        }
        Function::Ask(Question::Controls) => {
            is_a_key(&given[0], named("db_input_action")?, context).map(|()| None)?
        }
        _ => None,
    })
}
