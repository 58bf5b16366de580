//! What a script that awaits does with the value of each call.
//!
//! In such a script the call of an async tool is an awaitable, as in CPython. But the script may also write a bare
//! `send(x)`, or use `fetch(u)` as a plain value, and those calls have to be made where they stand. This module proves
//! that of a call: it follows the value everywhere that it can go, and finds that it is looked at and never awaited. Where
//! it loses the value, the call stays an awaitable, so nothing runs unasked.
//!
//! A sync tool is the other way round. It runs where it stands, unless its value is sure to be awaited.

mod calls;
mod expressions;
mod held;
mod statements;

use hashbrown::HashMap;
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::TextRange;

use super::scope::{Scopes, SymbolId};
use super::{Options, syntax};
use held::{Calls, Held};

/// A value takes one pass for each step that it makes against the order of the source.
const MAX_PASSES: usize = 12;

/// What a global name means, if the script does not bind it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning<'a> {
    Tool,
    Builtin,
    Module(&'a str),
    Other,
}

/// Where a call is sure to be awaited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaiter {
    Expression,
    Asyncio,
}

/// What may become of the value of one call.
#[derive(Clone, Copy, Debug, Default)]
pub struct Use {
    /// The body that makes the call goes on to await it, directly or through variables, containers or `map`.
    pub awaiter: Option<Awaiter>,
    may_be_awaited: bool,
    /// It goes where it cannot be followed.
    escapes: bool,
    /// It is printed, compared, passed to a tool or the like; or the call is a statement of its own.
    is_looked_at: bool,
    /// It is subscripted, iterated over or the like, which CPython would not let a coroutine be.
    is_taken_apart: bool,
}

impl Use {
    /// Of a call about which nothing is known.
    pub const UNKNOWN: Self =
        Self { awaiter: None, may_be_awaited: true, escapes: true, is_looked_at: false, is_taken_apart: false };

    /// Whether the script wants the call's result, and not an awaitable.
    pub fn is_plain(self) -> bool {
        !self.may_be_awaited && (self.is_taken_apart || self.is_looked_at && !self.escapes)
    }

    /// Whether the script gives any sign of meaning to await it.
    pub fn may_be_awaited(self) -> bool {
        self.may_be_awaited
    }

    pub fn could_reach_await(self) -> bool {
        self.may_be_awaited || self.escapes
    }

    /// For a tool that is handed over in several places: it is plain only if it is so in each.
    fn beside(self, other: Self) -> Self {
        let is_plain = self.is_plain() && other.is_plain();
        let may_be_awaited = self.may_be_awaited || other.may_be_awaited;
        Self { may_be_awaited, escapes: !is_plain, is_looked_at: is_plain, ..Self::default() }
    }
}

#[derive(Default)]
pub struct CallUses {
    /// Whether the script has an `await`, or uses `asyncio`.
    pub awaits: bool,
    /// By the offset at which the call ends. That of `map` speaks of its items.
    sites: HashMap<u32, Use>,
    /// For the calls that `map`, `sorted` and the like make of a tool, by its name.
    handed_over: HashMap<String, Use>,
    /// How many times the source was walked.
    pub passes: usize,
}

impl CallUses {
    /// `source` has compiled. The variables and functions of one that `is_earlier` are in reach of scripts not seen here.
    pub fn of<'a>(source: &str, is_earlier: bool, meaning: &dyn Fn(&str) -> Meaning<'a>) -> Self {
        let options = Options::unchecked(Default::default(), Default::default());
        let found = syntax::with_tree(source, |module| {
            let (scopes, _) = Scopes::of(module, source, options);
            Finder::new(&scopes, is_earlier, &|name| meaning(name)).run(module)
        });
        found.unwrap_or_default()
    }

    pub fn at(&self, end: u32) -> Use {
        self.sites.get(&end).copied().unwrap_or(Use::UNKNOWN)
    }

    pub fn of_tool(&self, name: &str) -> Use {
        self.handed_over.get(name).copied().unwrap_or(Use::UNKNOWN)
    }
}

/// Where a value can be kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place<'a> {
    Local(SymbolId),
    Global(&'a str),
    /// That of any object.
    Attribute(&'a str),
    /// What the function that stands here returns.
    Result(TextRange),
}

/// What all the assignments to a place have in common.
#[derive(Clone, Copy, PartialEq)]
enum Content<'a> {
    /// A new list or set, which nothing else holds until it is read from here.
    NewSequence,
    NewMapping,
    Function(&'a ast::StmtFunctionDef),
    Module(&'a str),
    /// A module, and the name of one of its members.
    Imported(&'a str, &'a str),
    TaskGroup,
    Anything,
}

/// Walks the script until no place gains another call. The last walk has then seen every use of each.
struct Finder<'a> {
    scopes: &'a Scopes<'a>,
    is_earlier: bool,
    meaning: &'a dyn Fn(&str) -> Meaning<'a>,
    places: HashMap<Place<'a>, Calls>,
    contents: HashMap<Place<'a>, Content<'a>>,
    has_changed: bool,
    /// The function or class whose body is being walked, or an empty range for the module's.
    body: TextRange,
    /// The rest is what one walk finds.
    found: CallUses,
    /// Each tool that is named without being called, with the end of the `map` that gets it, or else how it is used.
    handed_over: Vec<(String, Result<u32, Use>)>,
    /// Whether something is awaited that is not a call. Any value that has escaped could be that.
    awaits_indirectly: bool,
}

impl<'a> Finder<'a> {
    fn new(scopes: &'a Scopes<'a>, is_earlier: bool, meaning: &'a dyn Fn(&str) -> Meaning<'a>) -> Self {
        let (places, contents, body, found, handed_over) = Default::default();
        let (has_changed, awaits_indirectly) = (true, is_earlier);
        Self { scopes, is_earlier, meaning, places, contents, has_changed, body, found, handed_over, awaits_indirectly }
    }

    fn run(mut self, module: &'a [Stmt]) -> CallUses {
        let mut passes = 0;
        while std::mem::take(&mut self.has_changed) {
            passes += 1;
            if passes > MAX_PASSES {
                return CallUses { awaits: self.found.awaits, passes, ..CallUses::default() };
            }
            (self.found, self.handed_over) = Default::default();
            self.places.values_mut().flatten().for_each(Held::doubt);
            self.module(module);
        }
        for (tool, usage) in std::mem::take(&mut self.handed_over) {
            let usage = usage.map_or_else(|usage| usage, |end| self.found.at(end));
            self.found.handed_over.entry(tool).and_modify(|known| *known = known.beside(usage)).or_insert(usage);
        }
        for usage in self.found.sites.values_mut().chain(self.found.handed_over.values_mut()) {
            usage.may_be_awaited |= self.awaits_indirectly && usage.escapes && !usage.is_looked_at;
        }
        CallUses { passes, ..self.found }
    }

    fn note<'b>(&mut self, calls: impl IntoIterator<Item = &'b Held>, change: impl Fn(&mut Use, &Held)) {
        for held in calls {
            change(self.found.sites.entry(held.call.end().into()).or_default(), held);
        }
    }

    fn escape(&mut self, calls: &Calls) {
        self.note(calls, |usage, _| usage.escapes = true);
    }

    /// The value is looked at through and through, as `print` does.
    fn look(&mut self, calls: &Calls) {
        self.note(calls, |usage, _| usage.is_looked_at = true);
    }

    /// The value is looked at, and what it holds is not, as `if` and `len` do.
    fn glance(&mut self, calls: &Calls) {
        self.note(calls.iter().filter(|held| held.is_whole()), |usage, _| usage.is_looked_at = true);
    }

    /// The value is used as only data can be. Returns what it holds.
    fn take_apart(&mut self, mut calls: Calls) -> Calls {
        let body = self.body;
        self.note(calls.iter().filter(|held| held.is_whole()), |usage, held| {
            usage.is_looked_at = true;
            usage.is_taken_apart |= held.is_sure_in(body);
        });
        calls.retain(|held| !held.is_whole());
        calls
    }

    fn wait_for(&mut self, calls: &Calls, awaiter: Awaiter) {
        let body = self.body;
        self.found.awaits = true;
        self.note(calls, |usage, held| {
            usage.may_be_awaited = true;
            if held.is_whole() && held.is_sure_in(body) {
                usage.awaiter = Some(awaiter);
            }
        });
    }
}
