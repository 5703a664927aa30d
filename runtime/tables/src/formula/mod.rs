//! Formulas: the small language in which a cell of the interface or of a dialogue names other
//! cells. One is checked against the schema once, and never fails when it is worked out: whatever
//! is missing is empty.

mod answer;
mod evaluate;
mod functions;
mod inputs;
mod names;
mod parse;
mod template;
mod tokens;

pub use answer::Answer;
pub use evaluate::{Oracle, Scope};
pub use functions::Question;
pub use template::{Template, remoteness};

use crate::{Code, Content, Problem, TableId};
use functions::Function;
use parse::Parser;

/// What a formula may name, by where it stands.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub content: &'a Content,
    /// The table of `row`, if there is one.
    pub row: Option<TableId>,
    /// Whether it is the frame's. The tick's may read nothing that differs between machines.
    pub is_local: bool,
    /// Whether a name that means nothing else is a parameter.
    pub takes_parameters: bool,
}

impl<'a> Context<'a> {
    pub fn of_tick(content: &'a Content) -> Self {
        Context { content, row: None, is_local: false, takes_parameters: false }
    }

    pub fn of_frame(content: &'a Content, row: Option<TableId>) -> Self {
        Context { content, row, is_local: true, takes_parameters: false }
    }
}

#[derive(Clone, Debug)]
pub struct Formula {
    node: Node,
    /// The table of which it gives a row, or a row's key.
    table: Option<TableId>,
}

#[derive(Clone, Debug)]
enum Node {
    Constant(Answer<'static>),
    Row,
    Player,
    Parameter(Box<str>),
    /// The row of a `@single` table.
    Only(TableId),
    Find(TableId, Vec<Node>),
    Cell(TableId, Box<Node>, usize),
    /// One of several columns, by the language whose tag the second node gives.
    Translated(TableId, Box<[Node; 2]>, Vec<usize>),
    Call(Function, Vec<Node>),
}

fn wrong(message: impl Into<String>) -> Problem {
    Problem::new(Code::Binding, message)
}

impl Formula {
    pub fn new(text: &str, context: Context<'_>) -> Result<Formula, Problem> {
        let mut parser = Parser::new(text, context)?;
        let formula = parser.formula()?;
        parser.end().map(|()| formula)
    }

    /// Formulas parted by commas, each with whether `desc` follows it.
    pub fn ordering(text: &str, context: Context<'_>) -> Result<Vec<(Formula, bool)>, Problem> {
        Parser::new(text, context)?.list(|parser| {
            let formula = parser.formula()?;
            Ok((formula, !parser.take("asc") && parser.take("desc")))
        })
    }

    /// As in `count = carried('coin'), who = row.name`.
    pub fn named(text: &str, context: Context<'_>) -> Result<Vec<(Box<str>, Formula)>, Problem> {
        Parser::new(text, context)?.list(|parser| {
            let name = parser.name()?;
            if names::is_taken(&name, context.content) {
                return Err(wrong(format!("{name} means something already"))
                    .help("give the parameter another name"));
            }
            parser.expect("=")?;
            Ok((name.into(), parser.formula()?))
        })
    }

    fn plain(node: Node) -> Formula {
        Formula { node, table: None }
    }

    pub fn table(&self) -> Option<TableId> {
        self.table
    }

    /// Its value, if it is written out.
    pub fn constant(&self) -> Option<&Answer<'static>> {
        if let Node::Constant(it) = &self.node { Some(it) } else { None }
    }

    /// The key of the list, if all that it does is name a list's chosen row.
    pub fn chosen_from(&self) -> Option<&str> {
        self.node.chosen_from()
    }

    /// Adds the keys of all the lists whose chosen rows it names.
    pub fn lists<'a>(&'a self, keys: &mut Vec<&'a str>) {
        self.node.visit(&mut |node| keys.extend(node.chosen_from()));
    }

    /// The table and the column, if all that it does is name a cell.
    pub fn column(&self) -> Option<(TableId, usize)> {
        if let Node::Cell(table, _, column) = self.node { Some((table, column)) } else { None }
    }
}

impl Node {
    fn parts(&self) -> &[Node] {
        match self {
            Node::Find(_, parts) | Node::Call(_, parts) => parts,
            Node::Cell(_, part, _) => std::slice::from_ref(part),
            Node::Translated(_, parts, _) => &parts[..],
            _ => &[],
        }
    }

    fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Node)) {
        visitor(self);
        self.parts().iter().for_each(|it| it.visit(visitor));
    }

    fn chosen_from(&self) -> Option<&str> {
        match (self, self.parts()) {
            (
                Node::Call(Function::Ask(Question::Chosen), _),
                [Node::Constant(Answer::Text(key))],
            ) => Some(key),
            _ => None,
        }
    }

    fn size(&self) -> usize {
        1 + self.parts().iter().map(Node::size).sum::<usize>()
    }
}
