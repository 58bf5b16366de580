//! Finds the scopes of a module, what each name refers to, and every fault that the parser lets through.
//!
//! The results are stamped on the tree, in the nodes' spare index: a name carries its symbol, and a node that opens a
//! scope carries that scope. Code generation looks nothing up by name.

mod collector;
mod definitions;
mod expressions;
mod patterns;
mod resolve;
mod statements;

use std::cell::Cell;

use compact_str::{CompactString, format_compact};
use ruff_python_ast::{self as ast, AtomicNodeIndex, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::fault::Fault;
use super::pool::Pool;
use super::{CompileErrorKind, Options};
use collector::Collector;

pub type ScopeId = u32;
pub type SymbolId = u32;

pub const MODULE: ScopeId = 0;

/// What [`Scopes::spend`] allows any source, and for each of its bytes.
const BASE_ALLOWANCE: usize = 8 << 20;
const ALLOWANCE_PER_BYTE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    Class,
    /// A `def` or a lambda.
    Function {
        is_async: bool,
    },
    GeneratorExpression,
    /// A list, set or dict comprehension, by that name. It runs in the frame around it.
    Comprehension(&'static str),
    /// The scope of `[T, U]`. It too runs in the frame around it.
    TypeParameters,
    /// Something lazily evaluated, by the name that errors give it.
    Thunk(&'static str),
}

pub struct Scope<'a> {
    pub kind: ScopeKind,
    pub parent: ScopeId,
    /// The scope whose frame this one runs in.
    pub frame: ScopeId,
    /// The class whose private names are mangled here.
    pub class_name: Option<&'a str>,
    /// The symbols that need a place in the frame, parameters first.
    pub variables: Vec<SymbolId>,
    pub yields: bool,
    pub awaits: bool,
    /// Its frame names `locals` or the like.
    pub may_list_variables: bool,
    /// Part of an annotation that is never evaluated.
    pub is_discarded: bool,
    /// For a class: the variable behind `__class__`, if a method needs it.
    pub class_cell: Option<SymbolId>,
    /// For a class: the variable that holds its namespace, if a thunk needs it.
    pub namespace_cell: Option<SymbolId>,
    /// For type parameters: the variable that holds the tuple of them.
    pub parameter_tuple: Option<SymbolId>,
    depth: u32,
}

/// What one scope does with one name.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub is_read: bool,
    pub is_bound: bool,
    /// It may be read before its first binding, going by the order of evaluation.
    pub is_read_early: bool,
    pub is_deleted: bool,
    pub is_global: bool,
    pub is_nonlocal: bool,
    is_parameter: bool,
    is_annotated: bool,
    is_walrus_target: bool,
}

/// A name within one scope.
pub struct Symbol {
    pub usage: Usage,
    /// The class whose namespace is searched first.
    pub namespace: Option<ScopeId>,
    /// The symbol that owns the variable, or None for a global.
    pub variable: Option<SymbolId>,
    /// For the owner of a variable: whether another frame uses it, so that it lives in a cell.
    pub is_captured: bool,
    /// Where the name first stands, or where it is declared `global` or `nonlocal`.
    pub range: TextRange,
}

#[derive(Default)]
pub struct Scopes<'a> {
    scopes: Vec<Scope<'a>>,
    /// The scope and the mangled name of each of `symbols`.
    keys: Pool<(ScopeId, CompactString)>,
    symbols: Vec<Symbol>,
    /// Where each `:=` starts, in order.
    walruses: Vec<TextSize>,
    /// `from __future__ import annotations`
    pub annotations_are_text: bool,
    /// The bytes left for what can outgrow the source: mangled names, qualified names and captures.
    allowance: Cell<usize>,
}

impl<'a> Scopes<'a> {
    /// The faults come in the order in which they are best reported. If there are any, the scopes may be incomplete.
    pub fn of(module: &'a [Stmt], text: &'a str, options: Options) -> (Self, Vec<Fault>) {
        let scopes = Self { allowance: Cell::new(BASE_ALLOWANCE + ALLOWANCE_PER_BYTE * text.len()), ..Self::default() };
        let (mut scopes, mut faults) = Collector::collect(scopes, module, text, options);
        scopes.walruses.sort_unstable();
        scopes.resolve(&mut faults);
        faults.sort_by_key(|fault| (fault.kind == CompileErrorKind::Security, fault.range.start()));
        (scopes, faults)
    }

    pub fn scope(&self, id: ScopeId) -> &Scope<'a> {
        &self.scopes[id as usize]
    }

    pub fn symbol(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id as usize]
    }

    pub fn symbol_count(&self) -> usize {
        self.symbols.len()
    }

    pub fn name(&self, id: SymbolId) -> &CompactString {
        &self.keys.get(id).1
    }

    pub fn scope_of(&self, id: SymbolId) -> ScopeId {
        self.keys.get(id).0
    }

    pub fn binds_global(&self, id: SymbolId) -> bool {
        let usage = self.symbol(id).usage;
        usage.is_bound && (usage.is_global || self.scope_of(id) == MODULE)
    }

    /// The names that some scope declares `global`.
    pub fn declared_globals(&self) -> impl Iterator<Item = &CompactString> {
        (0..self.symbols.len() as SymbolId).filter(|&id| self.symbol(id).usage.is_global).map(|id| self.name(id))
    }

    /// Whether reading the symbol looks for a global, and does so when the code around it runs.
    pub fn reads_global(&self, id: SymbolId) -> bool {
        let (symbol, scope) = (self.symbol(id), self.scope(self.scope_of(id)));
        let is_lazy = scope.is_discarded || matches!(self.scope(scope.frame).kind, ScopeKind::Thunk(_));
        let is_class_variable = symbol.namespace.is_some() && (symbol.usage.is_bound || scope.kind != ScopeKind::Class);
        symbol.variable.is_none() && !is_lazy && !is_class_variable
    }

    /// Whether evaluating the code in `range` could assign to a local variable.
    pub fn has_walrus(&self, range: TextRange) -> bool {
        let first = self.walruses.partition_point(|&start| start < range.start());
        self.walruses.get(first).is_some_and(|&start| start < range.end())
    }

    /// Takes `bytes` from the allowance, or gives the fault of a source that has used it up.
    pub fn spend(&self, bytes: usize, at: TextRange) -> Result<(), Fault> {
        let left = self.allowance.get().checked_sub(bytes);
        self.allowance.set(left.unwrap_or(0));
        left.map(drop).ok_or_else(|| Fault::too_complex("there are too many long or deeply nested names", at))
    }

    /// The symbol of `name` in `scope`, which is added if it is new.
    fn intern(&mut self, scope: ScopeId, name: CompactString, range: TextRange) -> SymbolId {
        let id = self.keys.intern((scope, name));
        if id as usize == self.symbols.len() {
            let usage = Usage::default();
            self.symbols.push(Symbol { usage, namespace: None, variable: None, is_captured: false, range });
        }
        id
    }

    /// Adds a variable that the compiler keeps for itself. No identifier can spell its name.
    fn add_hidden_variable(&mut self, scope: ScopeId, name: &'static str) -> SymbolId {
        let id = self.intern(scope, name.into(), TextRange::default());
        let symbol = &mut self.symbols[id as usize];
        if !std::mem::replace(&mut symbol.usage.is_bound, true) {
            symbol.variable = Some(id);
            self.scopes[scope as usize].variables.push(id);
        }
        id
    }
}

/// The symbol or the scope that was stamped on a node, if any.
pub fn try_stamp_of(node: &AtomicNodeIndex) -> Option<u32> {
    node.load().as_u32()
}

/// The symbol or the scope that was stamped on a node.
pub fn stamp_of(node: &AtomicNodeIndex) -> u32 {
    try_stamp_of(node).unwrap_or_default()
}

/// Turns `__name` into `_Class__name`.
pub fn mangle(class_name: Option<&str>, name: &str) -> CompactString {
    if let Some(class_name) = class_name
        && name.starts_with("__")
        && !name.ends_with("__")
        && !name.contains('.')
        && !class_name.is_empty()
    {
        return format_compact!("_{class_name}{name}");
    }
    name.into()
}

/// The test and the body of each branch of an `if`. Library code has no `if TYPE_CHECKING:` branch.
pub fn branches(stmt: &ast::StmtIf, is_library: bool) -> impl Iterator<Item = (Option<&Expr>, &[Stmt])> {
    let others = stmt.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body[..]));
    std::iter::once((Some(&*stmt.test), &stmt.body[..]))
        .chain(others)
        .filter(move |(test, _)| !(is_library && matches!(test, Some(Expr::Name(name)) if name.id == "TYPE_CHECKING")))
}

/// The parameters in the order of their registers.
pub fn parameters_in_order(parameters: &ast::Parameters) -> impl Iterator<Item = &ast::Parameter> {
    let named = parameters.iter_non_variadic_params().map(|named| &named.parameter);
    named.chain(parameters.vararg.as_deref()).chain(parameters.kwarg.as_deref())
}

/// The name that an import binds. It carries the symbol.
pub fn bound_by(alias: &ast::Alias) -> &ast::Identifier {
    alias.asname.as_ref().unwrap_or(&alias.name)
}

/// The exception of a `raise`. For `raise;` the parser makes up a blank name.
pub fn raised_by(stmt: &ast::StmtRaise) -> Option<&Expr> {
    stmt.exc.as_deref().filter(|exception| !exception.range().is_empty())
}

pub fn is_future_import(stmt: &ast::StmtImportFrom) -> bool {
    stmt.level == 0 && stmt.module.as_deref() == Some("__future__")
}

pub fn docstring(body: &[Stmt]) -> Option<&str> {
    Some(body.first()?.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_str())
}
