//! Works a formula out.

use super::{Answer, Formula, Node, Question};
use crate::rows::Player;
use crate::{Information, RowId, TableId};
use smallvec::SmallVec;

/// All that a formula is worked out in.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub info: &'a Information,
    pub player: Option<RowId<Player>>,
    pub row: Option<(TableId, usize)>,
    pub parameters: &'a [(&'a str, Answer<'a>)],
    pub oracle: Option<&'a dyn Oracle>,
}

/// The interface, as far as formulas can ask it.
pub trait Oracle {
    fn answer(
        &self,
        question: Question,
        given: [Answer<'_>; 2],
        scope: &Scope<'_>,
    ) -> Answer<'static>;
}

impl<'a> Scope<'a> {
    pub fn new(info: &'a Information, player: Option<RowId<Player>>) -> Self {
        Scope { info, player, row: None, parameters: &[], oracle: None }
    }
}

impl Formula {
    pub fn answer<'a>(&'a self, scope: &Scope<'a>) -> Answer<'a> {
        self.node.answer(scope)
    }

    pub fn holds(&self, scope: &Scope<'_>) -> bool {
        self.answer(scope).holds()
    }

    pub fn number(&self, scope: &Scope<'_>) -> Option<f64> {
        self.answer(scope).number(scope.info)
    }

    /// The row that it gives, or gives the key of.
    pub fn row(&self, scope: &Scope<'_>) -> Option<(TableId, usize)> {
        let table = self.table?;
        Some((table, self.answer(scope).row_of(table, scope.info)?))
    }

    /// The table, the row and the column, if all that it does is name a cell.
    pub fn cell(&self, scope: &Scope<'_>) -> Option<(TableId, usize, usize)> {
        let Node::Cell(table, of, column) = &self.node else {
            return None;
        };
        Some((*table, of.answer(scope).row_of(*table, scope.info)?, *column))
    }
}

impl Node {
    pub(super) fn answer<'a>(&'a self, scope: &Scope<'a>) -> Answer<'a> {
        let info = scope.info;
        let found = match self {
            Node::Constant(Answer::Text(text)) => Some(Answer::Text((**text).into())),
            Node::Constant(other) => Some(other.clone()),
            Node::Row => scope.row.map(|(table, row)| Answer::Row(table, row)),
            Node::Player => scope.player.map(|it| Answer::Number(it.get() as f64)),
            Node::Parameter(name) => {
                scope.parameters.iter().find(|it| it.0 == &**name).map(|it| it.1.clone())
            }
            Node::Only(table) => Some(Answer::Row(*table, 0)),
            Node::Find(table, key) => find(*table, key, scope).map(|it| Answer::Row(*table, it)),
            Node::Cell(table, of, column) => {
                let row = of.answer(scope).row_of(*table, info);
                row.map(|row| info.read(*table, row, *column).into())
            }
            Node::Translated(table, parts, columns) => translated(*table, parts, columns, scope),
            Node::Call(function, given) => Some(function.apply(given, scope)),
        };
        found.unwrap_or(Answer::Empty)
    }
}

fn find(table: TableId, key: &[Node], scope: &Scope<'_>) -> Option<usize> {
    let (info, schema) = (scope.info, &scope.info.content().catalogue()[table]);
    if let [only] = key {
        return only.answer(scope).row_of(table, info);
    }
    let parts: SmallVec<[_; 4]> = key.iter().map(|it| it.answer(scope).plain(info)).collect();
    let cells = parts.iter().zip(schema.key()).map(|(it, &at)| it.cell_for(&schema.columns[at]));
    info.look_up(table, &cells.collect::<SmallVec<[_; 4]>>())
}

/// In the language, or in its kin, or in the game's own, or in any.
fn translated<'a>(
    table: TableId,
    [of, language]: &'a [Node; 2],
    columns: &[usize],
    scope: &Scope<'a>,
) -> Option<Answer<'a>> {
    let (info, content) = (scope.info, scope.info.content());
    let (row, wanted) = (of.answer(scope).row_of(table, info)?, language.answer(scope).text(info));
    let own = content.languages.key(content.setting.only().language);
    let filled = columns.iter().map(|&it| (it, Answer::from(info.read(table, row, it))));
    let nearest = filled.filter(|it| it.1.holds()).min_by_key(|&(column, _)| {
        let tag = content.catalogue()[table].columns[column].language.as_deref();
        super::template::remoteness(tag.unwrap_or_default(), &wanted, own)
    });
    nearest.map(|it| it.1)
}
