//! The grammar of formulas.

use super::functions::Function;
use super::tokens::{self, Token};
use super::{Answer, Context, Formula, Node, names, wrong};
use crate::{Problem, Scrap};

const MOST_TOKENS: usize = 500;
const DEEPEST: usize = 40;

/// From the loosest to the tightest. `not` binds between the second and the third.
const OPERATORS: [&[(&str, Function)]; 6] = [
    &[("or", Function::Or)],
    &[("and", Function::And)],
    &[
        ("=", Function::Equal),
        ("<>", Function::Unequal),
        ("<", Function::Below),
        ("<=", Function::AtMost),
        (">", Function::Above),
        (">=", Function::AtLeast),
    ],
    &[("&", Function::Join)],
    &[("+", Function::Add), ("-", Function::Subtract)],
    &[("*", Function::Multiply), ("/", Function::Divide), ("%", Function::Remainder)],
];

pub struct Parser<'a> {
    /// In reverse.
    tokens: Vec<Token>,
    context: Context<'a>,
    depth: usize,
    /// What `it` means, within the formula that a function is short for.
    pub argument: Option<Formula>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &str, context: Context<'a>) -> Result<Self, Problem> {
        if text.trim_start().starts_with('{') {
            return Err(wrong("this cell is a formula already").help("take the braces away"));
        }
        match Parser::within(text, context)? {
            (parser, "") => Ok(parser),
            _ => Err(wrong("`}` means nothing in a formula")),
        }
    }

    /// For the formula that `text` starts with, up to a `}`. Gives the rest too.
    pub fn within<'t>(text: &'t str, context: Context<'a>) -> Result<(Self, &'t str), Problem> {
        let (mut tokens, rest) = tokens::read(text)?;
        if tokens.len() > MOST_TOKENS {
            return Err(wrong(format!("the formula has over {MOST_TOKENS} words and signs")));
        }
        tokens.reverse();
        Ok((Parser { tokens, context, depth: 0, argument: None }, rest))
    }

    /// Passes over a sign, or a word in any letter case, if it comes next.
    pub fn take(&mut self, wanted: &str) -> bool {
        let is_it = |token: &mut Token| match token {
            Token::Sign(sign) => *sign == wanted,
            Token::Name(name) => name.eq_ignore_ascii_case(wanted),
            _ => false,
        };
        self.tokens.pop_if(is_it).is_some()
    }

    fn missing(&self, what: &str) -> Problem {
        match self.tokens.last() {
            Some(found) => wrong(format!("the formula has {found} where {what} belongs")),
            None => wrong(format!("the formula ends where {what} belongs")),
        }
    }

    pub fn expect(&mut self, sign: &str) -> Result<(), Problem> {
        if self.take(sign) { Ok(()) } else { Err(self.missing(&format!("`{sign}`"))) }
    }

    pub fn end(&self) -> Result<(), Problem> {
        if self.tokens.is_empty() { Ok(()) } else { Err(self.missing("its end")) }
    }

    pub fn name(&mut self) -> Result<String, Problem> {
        match self.tokens.pop_if(|it| matches!(it, Token::Name(_))) {
            Some(Token::Name(name)) => Ok(name),
            _ => Err(self.missing("a name")),
        }
    }

    fn items<T>(
        &mut self,
        item: impl Fn(&mut Self) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        let mut items = vec![item(self)?];
        while self.take(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// All that is left, as items parted by commas.
    pub fn list<T>(
        mut self,
        item: impl Fn(&mut Self) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        let items = self.items(item)?;
        self.end().map(|()| items)
    }

    pub fn formula(&mut self) -> Result<Formula, Problem> {
        self.nested(0)
    }

    fn nested(&mut self, level: usize) -> Result<Formula, Problem> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(wrong(format!("the formula is nested over {DEEPEST} deep")));
        }
        let formula = self.operation(level);
        self.depth -= 1;
        formula
    }

    fn operation(&mut self, level: usize) -> Result<Formula, Problem> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.signed();
        };
        if level == 2 && self.take("not") {
            return Ok(Formula::plain(Node::Call(Function::Not, vec![self.nested(level)?.node])));
        }
        let mut left = self.operation(level + 1)?;
        while let Some(&(_, function)) = operators.iter().find(|it| self.take(it.0)) {
            let right = self.operation(level + 1)?;
            if matches!(function, Function::Equal | Function::Unequal) {
                names::can_be_equal(&left, &right, self.context)?;
                names::can_be_equal(&right, &left, self.context)?;
            }
            let is_words = |it: &Formula| match it.constant() {
                Some(Answer::Text(text)) => text.trim().parse::<f64>().is_err(),
                _ => false,
            };
            if level >= 4 && (is_words(&left) || is_words(&right)) {
                return Err(wrong("words cannot be reckoned with").help("to join texts, write &"));
            }
            left = Formula::plain(Node::Call(function, vec![left.node, right.node]));
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Formula, Problem> {
        if self.take("-") {
            let parts =
                vec![Node::Constant(Answer::Number(0.0)), self.nested(OPERATORS.len())?.node];
            return Ok(Formula::plain(Node::Call(Function::Subtract, parts)));
        }
        let mut formula = self.first()?;
        while self.take(".") {
            formula = names::member(formula, &self.name()?, self.context)?;
        }
        Ok(formula)
    }

    fn arguments(&mut self, close: &str) -> Result<Vec<Formula>, Problem> {
        let arguments = self.items(Parser::formula)?;
        self.expect(close).map(|()| arguments)
    }

    fn first(&mut self) -> Result<Formula, Problem> {
        if self.take("(") {
            let formula = self.formula()?;
            return self.expect(")").map(|()| formula);
        }
        let name = match self.tokens.pop_if(|it| !matches!(it, Token::Sign(_))) {
            Some(Token::Number(it)) => {
                return Ok(Formula::plain(Node::Constant(Answer::Number(it))));
            }
            Some(Token::Text(it)) => {
                return Ok(Formula::plain(Node::Constant(Scrap::of(it).into())));
            }
            Some(Token::Name(name)) => name,
            _ => return Err(self.missing("a value")),
        };
        if name.eq_ignore_ascii_case("count")
            && let [.., Token::Name(table), Token::Sign("(")] = &self.tokens[..]
        {
            let table = names::table(table, self.context)?;
            self.tokens.truncate(self.tokens.len() - 2);
            let node = Node::Call(Function::Count(table), Vec::new());
            let help = "to count some rows, filter them in a list, shown or not: count('a_list')";
            return self.expect(")").map(|()| Formula::plain(node)).map_err(|it| it.help(help));
        }
        if self.take("(") {
            return names::call(&name.to_lowercase(), self.arguments(")")?, self.context);
        }
        if let Some(argument) = self.argument.clone().filter(|_| name == "it") {
            return Ok(argument);
        }
        if crate::Group::of(&name).is_none() {
            return names::root(&name, self.context);
        }
        let table = names::table(&name, self.context)?;
        let key = match self.context.content.catalogue()[table].single {
            true => return Ok(Formula { node: Node::Only(table), table: Some(table) }),
            false if self.take("[") => self.arguments("]")?,
            false if self.take(".") => {
                vec![Formula::plain(Node::Constant(Scrap::of(self.name()?).into()))]
            }
            false => {
                return Err(wrong(format!("{name} has many rows"))
                    .help(format!("name one by its key, as in {name}['key']")));
            }
        };
        names::find(table, key, self.context)
    }
}
