//! Chooses a model's nodes by name.

use crate::Model;
use rowcast_tables::{Code, List, Problem};
use std::collections::HashMap;

impl Model {
    fn no_node(&self, name: &str) -> Problem {
        Problem::new(Code::UnknownNode, format!("the model has no node called {name:?}"))
            .help("`rowcast view MODEL --list` prints its nodes")
            .suggest(name, self.nodes.iter().map(|node| node.name.as_str()))
    }

    /// The first node of this name.
    pub fn node(&self, name: &str) -> Result<usize, Problem> {
        self.nodes.iter().position(|it| matches(name, &it.name)).ok_or_else(|| self.no_node(name))
    }

    /// For each node, the one of its name in another model. Of several with one name, the second
    /// goes with the second.
    pub fn namesakes_in(&self, other: &Model) -> Vec<Option<usize>> {
        let mut theirs = HashMap::<_, Vec<_>>::new();
        other
            .nodes
            .iter()
            .enumerate()
            .rev()
            .for_each(|(at, it)| theirs.entry(&it.name).or_default().push(at));
        self.nodes.iter().map(|it| theirs.get_mut(&it.name)?.pop()).collect()
    }

    /// Whether each node is shown. A node follows the nearest name at or above it, and `hide` wins
    /// a tie.
    pub fn select(&self, keep: &List, hide: &List) -> Result<Vec<bool>, Problem> {
        for (column, list) in [("nodes", keep), ("hide", hide)] {
            if let Some(unknown) =
                list.iter().find(|name| !self.nodes.iter().any(|node| matches(name, &node.name)))
            {
                return Err(self.no_node(unknown).column(column));
            }
        }
        let mut shown: Vec<bool> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let is_in = |list: &List| list.iter().any(|pattern| matches(pattern, &node.name));
            let inherited =
                node.parent.map_or(keep.iter().next().is_none(), |parent| shown[parent]);
            shown.push(!is_in(hide) && (inherited || is_in(keep)));
        }
        Ok(shown)
    }
}

/// `*` in the pattern stands for any letters.
fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else {
        return pattern == name.trim();
    };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    inside
        .and_then(|inside| {
            middle.split('*').try_fold(inside, |left, part| Some(left.split_once(part)?.1))
        })
        .is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_letters() {
        assert!(matches("*Sword*", "1H_Sword_Offhand"));
        assert!(matches("a*b*c", "abc"));
        assert!(!matches("ab*bc", "abc"));
        assert!(!matches("Sword", "1H_Sword"));
    }
}
