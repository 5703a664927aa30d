//! Adds to a script what Luau lacks for keeping state out of it. No line moves.
//!
//! - A local that a function captures is handed to the engine if it is made during loading, to be
//!   frozen afterwards.
//! - An assignment to such a local from another function first asks whether it was made then.
//! - A `for ... in` loop first has its table looked at, for keys that have no fixed order.

use full_moon::ast::luau::{ConstAssignment, ConstFunction, TypeFunction};
use full_moon::ast::{
    Assignment, Ast, Block, CompoundAssignment, FunctionBody, FunctionCall, FunctionDeclaration,
    GenericFor, Index, LocalAssignment, LocalFunction, NumericFor, Parameter, Prefix, Repeat, Stmt,
    Suffix, Var,
};
use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;

/// A name that no local has.
pub struct Global {
    pub name: String,
    pub line: u32,
    pub is_assigned: bool,
    /// What is called in it, as in `verb.give(...)`.
    pub member: Option<String>,
}

struct Local {
    name: String,
    /// How many functions it lies within.
    depth: usize,
    /// The byte at which it comes into scope.
    from: usize,
    is_captured: bool,
    /// Whether a function within its own assigns to it.
    is_changed: bool,
}

#[derive(Default)]
pub struct Survey {
    pub globals: Vec<Global>,
    /// The names of a file's own variables that functions assign to, each with the line.
    pub changed: Vec<(String, u32)>,
    locals: Vec<Local>,
    /// Those that can be named here.
    visible: Vec<usize>,
    /// How many were visible as each open block began.
    blocks: Vec<usize>,
    /// Names that come into scope with a block, by the block's address, and at which byte.
    awaited: Vec<(*const Block, Vec<String>, usize)>,
    /// The blocks of `repeat`, whose locals last until its condition has ended.
    repeats: Vec<*const Block>,
    depth: usize,
    /// Within a type function nothing runs in play.
    in_types: usize,
    is_method: bool,
    /// Each with its byte, and its rank among those at that byte.
    insertions: Vec<(usize, u8, String)>,
}

fn start(node: &impl Node) -> usize {
    node.start_position().map_or(0, |it| it.bytes())
}

/// The end of its last token, which `end_position` misses for some nodes.
fn end(node: &impl Node) -> usize {
    node.tokens().map(|it| it.token().end_position().bytes()).max().unwrap_or(0)
}

fn word(token: &TokenReference) -> String {
    token.token().to_string()
}

impl Survey {
    pub fn of(ast: &Ast) -> Survey {
        let mut survey = Survey::default();
        survey.visit_ast(ast);
        (survey.awaited, survey.repeats) = Default::default();
        survey
    }

    pub fn guarded(&self, source: &str) -> String {
        let mut insertions = self.insertions.clone();
        for (id, local) in self.locals.iter().enumerate().filter(|(_, it)| it.is_captured) {
            let keep = format!("__rowcast_keep(function() return {} end)", local.name);
            let mut text = format!(" if __rowcast_loading then {keep} end ");
            if local.is_changed && local.depth > 0 {
                text = format!(" local __rowcast_old_{id} = __rowcast_loading{text}");
            }
            insertions.push((local.from, 1, text));
        }
        insertions.sort_by_key(|&(byte, rank, _)| (byte, rank));
        let (mut guarded, mut copied) = (String::new(), 0);
        for (byte, _, text) in &insertions {
            guarded.extend([source.get(copied..*byte).unwrap_or_default(), text]);
            copied = *byte;
        }
        guarded + source.get(copied..).unwrap_or_default()
    }

    fn declare(&mut self, names: impl IntoIterator<Item = String>, from: usize) {
        for name in names {
            self.visible.push(self.locals.len());
            let depth = self.depth;
            self.locals.push(Local { name, depth, from, is_captured: false, is_changed: false });
        }
    }

    /// The local, if it belongs to a function outside the present one.
    fn refer(&mut self, token: &TokenReference, is_assigned: bool) -> Option<usize> {
        let name = Some(word(token)).filter(|_| self.in_types == 0)?;
        let Some(&id) = self.visible.iter().rfind(|&&it| self.locals[it].name == name) else {
            let line = token.token().start_position().line() as u32;
            self.globals.push(Global { name, line, is_assigned, member: None });
            return None;
        };
        let is_outer = self.locals[id].depth < self.depth;
        self.locals[id].is_captured |= is_outer;
        is_outer.then_some(id)
    }

    fn assign(&mut self, token: &TokenReference, statement: usize) {
        let Some(id) = self.refer(token, true) else {
            return;
        };
        let local = &mut self.locals[id];
        local.is_changed = true;
        let is_old = match local.depth {
            0 => "true".into(),
            _ => format!("__rowcast_old_{id}"),
        };
        let refuse = format!("__rowcast_refuse({:?})", local.name);
        let guard = format!(" if {is_old} and not __rowcast_loading then {refuse} end ");
        self.insertions.push((statement, 2, guard));
        let line = token.token().start_position().line() as u32;
        self.changed.extend((local.depth == 0).then(|| (local.name.clone(), line)));
    }

    fn close_block(&mut self) {
        self.visible.truncate(self.blocks.pop().unwrap_or(0));
    }
}

impl Visitor for Survey {
    fn visit_block(&mut self, block: &Block) {
        self.blocks.push(self.visible.len());
        if let Some((_, names, from)) = self.awaited.pop_if(|it| std::ptr::eq(it.0, block)) {
            self.declare(names, from);
        }
    }

    fn visit_block_end(&mut self, block: &Block) {
        if self.repeats.pop_if(|it| std::ptr::eq(*it, block)).is_none() {
            self.close_block();
        }
    }

    fn visit_repeat(&mut self, repeat: &Repeat) {
        self.repeats.push(repeat.block());
    }

    fn visit_repeat_end(&mut self, _: &Repeat) {
        self.close_block();
    }

    fn visit_type_function(&mut self, _: &TypeFunction) {
        self.in_types += 1;
    }

    fn visit_type_function_end(&mut self, _: &TypeFunction) {
        self.in_types -= 1;
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        let own = std::mem::take(&mut self.is_method).then(|| "self".to_string());
        let names = body.parameters().iter().filter_map(|it| match it {
            Parameter::Name(name) => Some(word(name)),
            _ => None,
        });
        let from = end(body.parameters_parentheses().tokens().1);
        let from = body.return_type().map_or(from, end);
        self.awaited.push((body.block(), own.into_iter().chain(names).collect(), from));
        self.depth += 1;
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        self.depth -= 1;
    }

    fn visit_numeric_for(&mut self, node: &NumericFor) {
        self.awaited.push((node.block(), vec![word(node.index_variable())], end(node.do_token())));
    }

    fn visit_generic_for(&mut self, node: &GenericFor) {
        let names = node.names().iter().map(word).collect();
        self.awaited.push((node.block(), names, end(node.do_token())));
        self.insertions.push((end(node.in_token()), 0, " __rowcast_each(".into()));
        self.insertions.push((start(node.do_token()), 0, ") ".into()));
    }

    fn visit_local_assignment_end(&mut self, node: &LocalAssignment) {
        self.declare(node.names().iter().map(word), end(node));
    }

    fn visit_const_assignment_end(&mut self, node: &ConstAssignment) {
        self.declare(node.names().iter().map(word), end(node));
    }

    fn visit_local_function(&mut self, node: &LocalFunction) {
        self.declare([word(node.name())], end(node.body().end_token()));
    }

    fn visit_const_function(&mut self, node: &ConstFunction) {
        self.declare([word(node.name())], end(node.body().end_token()));
    }

    fn visit_function_declaration(&mut self, node: &FunctionDeclaration) {
        self.is_method = node.name().method_name().is_some();
        let is_plain = !self.is_method && node.name().names().len() == 1;
        for name in node.name().names().iter().take(1) {
            let attribute = node.attributes().next().map(start);
            match is_plain {
                true => self.assign(name, attribute.unwrap_or(start(node.function_token()))),
                false => drop(self.refer(name, false)),
            }
        }
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        let targets: Vec<_> = match statement {
            Stmt::Assignment(it) => Assignment::variables(it).iter().collect(),
            Stmt::CompoundAssignment(it) => vec![CompoundAssignment::lhs(it)],
            _ => return,
        };
        for target in &targets {
            if let Var::Name(name) = target {
                self.assign(name, start(targets[0]));
            }
        }
    }

    fn visit_var(&mut self, var: &Var) {
        if let Var::Name(name) = var {
            self.refer(name, false);
        }
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        let known = self.globals.len();
        if let (Prefix::Name(name), Some(Suffix::Index(Index::Dot { name: member, .. }))) =
            (call.prefix(), call.suffixes().next())
        {
            self.refer(name, false);
            self.globals[known..].iter_mut().for_each(|it| it.member = Some(word(member)));
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.refer(name, false);
        }
    }
}
