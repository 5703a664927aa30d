//! What a formula's answers for all the rows of a table depend on, so that they can be kept.

use super::functions::Function;
use super::{Answer, Formula, Node, Question, Scope};

impl Formula {
    /// Adds to `inputs`. While they stay the same, so does its answer for each `row`. False if
    /// that cannot be told.
    pub fn inputs(&self, scope: &Scope<'_>, inputs: &mut Vec<Answer<'static>>) -> bool {
        self.node.inputs(scope, inputs)
    }

    /// The parameters that it names.
    pub(super) fn parameters<'a>(&'a self, names: &mut Vec<&'a str>) {
        self.node.visit(&mut |node| {
            if let Node::Parameter(name) = node {
                names.push(name);
            }
        });
    }
}

impl Node {
    fn reads_row(&self) -> bool {
        matches!(self, Node::Row) || self.parts().iter().any(Node::reads_row)
    }

    fn inputs(&self, scope: &Scope<'_>, inputs: &mut Vec<Answer<'static>>) -> bool {
        let input = match self {
            _ if !self.reads_row() => {
                inputs.push(self.answer(scope).plain(scope.info).into_owned());
                return true;
            }
            Node::Find(table, _) | Node::Cell(table, ..) | Node::Translated(table, ..) => {
                Answer::Number(scope.info.stamp_of(*table) as f64)
            }
            Node::Call(Function::Ask(Question::Text), _) => {
                Answer::Number(scope.info.preference.language.map_or(-1.0, |it| it.index() as f64))
            }
            Node::Call(Function::Ask(Question::Offered | Question::Controls), _) => return false,
            _ => Answer::Empty,
        };
        inputs.push(input);
        self.parts().iter().all(|it| it.inputs(scope, inputs))
    }
}
