//! The calls whose values a value may hold, and how that changes as values are put in containers and variables.

use std::hash::BuildHasher;

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::TextRange;
use smallvec::SmallVec;

use super::super::scope::{ScopeKind, try_stamp_of};
use super::{Content, Finder, Meaning, Place};

/// These keep a walk linear: the calls that one value holds, and the containers around each. Any more escape.
const MAX_CALLS: usize = 64;
const MAX_DEPTH: usize = 4;

/// Where something is in its container.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// Of a sequence or a set, at this index if that is known.
    Item(Option<usize>),
    /// Of a dict, under a string with this hash if that is known.
    Value(Option<u64>),
}

pub const ITEM: Step = Step::Item(None);

impl Step {
    pub fn under(key: &Expr) -> Self {
        let hash = |text| foldhash::fast::FixedState::default().hash_one(text);
        Self::Value(key.as_string_literal_expr().map(|text| hash(text.value.to_str())))
    }
}

/// A call whose value is somewhere in another value.
#[derive(Clone)]
pub struct Held {
    pub call: TextRange,
    /// Innermost first. Empty if it is the value itself.
    path: SmallVec<[Step; MAX_DEPTH]>,
    /// The body in which it got here by plain steps in the order of the source. None if it only may be here.
    sure_in: Option<TextRange>,
}

pub type Calls = Vec<Held>;

impl Held {
    pub fn is_whole(&self) -> bool {
        self.path.is_empty()
    }

    pub fn is_sure_in(&self, body: TextRange) -> bool {
        self.sure_in == Some(body)
    }

    pub fn doubt(&mut self) {
        self.sure_in = None;
    }

    pub fn outer_step(&self) -> Option<Step> {
        self.path.last().copied()
    }
}

pub fn doubtful(mut calls: Calls) -> Calls {
    calls.iter_mut().for_each(Held::doubt);
    calls
}

/// What is one step inside a container, where `is_there` says so.
pub fn inside(mut calls: Calls, is_there: impl Fn(Step) -> bool) -> Calls {
    calls.retain_mut(|held| held.path.pop().is_some_and(&is_there));
    calls
}

impl<'a> Finder<'a> {
    /// The value of a call.
    pub(super) fn value_of(&mut self, call: TextRange) -> Calls {
        self.found.sites.entry(call.end().into()).or_default();
        vec![Held { call, path: SmallVec::new(), sure_in: Some(self.body) }]
    }

    pub(super) fn wrapped(&mut self, mut calls: Calls, step: Step) -> Calls {
        let too_deep = calls.extract_if(.., |held| held.path.len() == MAX_DEPTH).collect();
        self.escape(&too_deep);
        calls.iter_mut().for_each(|held| held.path.push(step));
        calls
    }

    /// What iterating over the value gives. The keys of a dict are not followed.
    pub(super) fn items(&mut self, calls: Calls) -> Calls {
        inside(self.take_apart(calls), |step| matches!(step, Step::Item(_)))
    }

    /// A sequence of the same items, in other positions.
    pub(super) fn rearranged(&mut self, calls: Calls) -> Calls {
        let items = self.items(calls);
        self.wrapped(items, ITEM)
    }

    pub(super) fn joined(&mut self, mut calls: Calls, more: Calls) -> Calls {
        for held in more {
            let known = calls.iter().position(|known| known.call == held.call && known.path == held.path);
            match known {
                Some(index) => calls[index].sure_in = held.sure_in.or(calls[index].sure_in),
                None if calls.len() < MAX_CALLS => calls.push(held),
                None => self.escape(&vec![held]),
            }
        }
        calls
    }

    /// Adds to what a place may hold.
    pub(super) fn keep(&mut self, place: Place<'a>, calls: Calls) {
        if calls.is_empty() {
            return;
        }
        if self.is_earlier && !matches!(place, Place::Local(_)) {
            self.escape(&calls);
        }
        let known = self.places.remove(&place).unwrap_or_default();
        let count = known.len();
        let all = self.joined(known, calls);
        self.has_changed |= all.len() > count;
        self.places.insert(place, all);
    }

    pub(super) fn read(&self, place: Place<'a>) -> Calls {
        self.places.get(&place).cloned().unwrap_or_default()
    }

    /// Notes an assignment. What the place held before is no longer sure to be there.
    pub(super) fn assign(&mut self, place: Place<'a>, content: Content<'a>, calls: Calls) {
        self.places.get_mut(&place).into_iter().flatten().for_each(Held::doubt);
        self.keep(place, calls);
        let known = self.contents.get(&place).copied();
        let common = if known.is_none_or(|known| known.is(content)) { content } else { Content::Anything };
        if let Some(Content::Function(function)) = Some(content).filter(|_| !common.is(content)) {
            self.escape(&self.read(Place::Result(function.range)));
        }
        self.has_changed |= known.is_none_or(|known| !known.is(common));
        self.contents.insert(place, common);
    }

    /// The place of the variable that is stamped on a node. None for one that may be in the namespace of a class.
    pub(super) fn variable(&self, node: &ast::AtomicNodeIndex) -> Option<Place<'a>> {
        let id = try_stamp_of(node)?;
        let symbol = self.scopes.symbol(id);
        let is_in_class = self.scopes.scope(self.scopes.scope_of(id)).kind == ScopeKind::Class;
        if is_in_class && symbol.usage.is_bound {
            return None;
        }
        Some(symbol.variable.map_or(Place::Global(self.scopes.name(id).as_str()), Place::Local))
    }

    /// The place that an expression reads, if it is a variable or an attribute.
    pub(super) fn place_of(&self, expr: &'a Expr) -> Option<Place<'a>> {
        match expr {
            Expr::Name(name) => self.variable(&name.node_index),
            Expr::Attribute(attribute) => Some(Place::Attribute(attribute.attr.as_str())),
            _ => None,
        }
    }

    /// What a variable is known to be.
    pub(super) fn content_of(&self, expr: &'a Expr) -> Content<'a> {
        let Some(place) = self.place_of(expr).filter(|_| expr.is_name_expr()) else { return Content::Anything };
        match (self.contents.get(&place), self.meaning_of(expr)) {
            (Some(&content), _) => content,
            (None, Meaning::Module(module)) => Content::Module(module),
            (None, _) => Content::Anything,
        }
    }

    /// What a name that the script never binds stands for.
    pub(super) fn meaning_of(&self, expr: &'a Expr) -> Meaning<'a> {
        match self.place_of(expr) {
            Some(place @ Place::Global(name)) if !self.contents.contains_key(&place) => (self.meaning)(name),
            _ => Meaning::Other,
        }
    }

    /// The dotted name, if the expression names a tool or a namespace of tools.
    pub(super) fn tool_name(&self, expr: &'a Expr) -> Option<String> {
        const MAX_PARTS: usize = 8;
        let (mut root, mut parts) = (expr, Vec::new());
        while let (Expr::Attribute(attribute), ..MAX_PARTS) = (root, parts.len()) {
            parts.push(attribute.attr.as_str());
            root = &attribute.value;
        }
        parts.push(root.as_name_expr().filter(|_| self.meaning_of(root) == Meaning::Tool)?.id.as_str());
        parts.reverse();
        Some(parts.join("."))
    }
}

impl Content<'_> {
    fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Function(one), Self::Function(other)) => one.range == other.range,
            _ => self == other,
        }
    }
}
