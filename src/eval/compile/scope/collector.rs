//! The state of the walk that collects scopes and symbols, and its basic steps.

use compact_str::CompactString;
use ruff_python_ast::{self as ast, AtomicNodeIndex, NodeIndex, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::super::fault::Fault;
use super::super::{CompileErrorKind, Options};
use super::{MODULE, Scope, ScopeId, ScopeKind, Scopes, SymbolId, Usage, mangle};
use crate::security::policy::{NAMES_THAT_SEE_VARIABLES, refuse_attribute};

const MAX_SCOPE_DEPTH: u32 = 200;
const MAX_FAULTS: usize = 100;

/// What surrounds the node being visited, within its scope.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    pub in_loop: bool,
    /// Within an `except*` clause, which `return` may not leave.
    pub in_star_handler: bool,
    /// Within an `except*` clause that is itself within the innermost loop.
    pub star_handler_in_loop: bool,
    pub in_comprehension_iterable: bool,
}

pub struct Collector<'a> {
    pub scopes: Scopes<'a>,
    pub text: &'a str,
    pub options: Options,
    pub current: ScopeId,
    pub around: Surroundings,
    /// The first `return` with a value in the current function, should it turn out to be an asynchronous generator.
    pub value_return: Option<TextRange>,
    /// Set when the walk must not go on.
    pub has_given_up: bool,
    faults: Vec<Fault>,
}

impl<'a> Collector<'a> {
    pub fn collect(
        scopes: Scopes<'a>,
        module: &'a [Stmt],
        text: &'a str,
        options: Options,
    ) -> (Scopes<'a>, Vec<Fault>) {
        let around = Surroundings::default();
        let mut collector = Self {
            scopes,
            text,
            options,
            current: MODULE,
            around,
            value_return: None,
            has_given_up: false,
            faults: Vec::new(),
        };
        collector.add_scope(ScopeKind::Module, TextRange::default());
        collector.module(module);
        (collector.scopes, collector.faults)
    }

    pub fn report(&mut self, fault: Fault) {
        if !self.has_given_up {
            self.has_given_up = matches!(fault.kind, CompileErrorKind::Limit(_)) || self.faults.len() + 1 >= MAX_FAULTS;
            self.faults.push(fault);
        }
    }

    pub fn reject(&mut self, message: impl Into<String>, at: impl Ranged) {
        self.report(Fault::syntax(message, at));
    }

    /// Reports what the policy refuses, if it is strict. Otherwise the refusal comes when the script gets there.
    pub fn refuse(&mut self, message: impl Into<String>, at: impl Ranged) {
        if self.options.strict {
            self.report(Fault::new(CompileErrorKind::Security, message, at));
        }
    }

    pub fn check_attribute(&mut self, name: &ast::Identifier) {
        if !name.starts_with("__") {
            return;
        }
        let mangled = self.mangled(name, name.range);
        if let Some(message) = refuse_attribute(&mangled, self.options.strict) {
            self.refuse(message, name);
        }
    }

    pub fn check_assignable(&mut self, name: &str, at: TextRange) {
        if name == "__debug__" {
            self.reject("cannot assign to __debug__", at);
        }
    }

    pub fn scope(&mut self) -> &mut Scope<'a> {
        &mut self.scopes.scopes[self.current as usize]
    }

    /// The scope whose frame the current one runs in.
    pub fn frame(&mut self) -> &mut Scope<'a> {
        let frame = self.scope().frame;
        &mut self.scopes.scopes[frame as usize]
    }

    /// Adds a scope within the current one.
    pub fn add_scope(&mut self, kind: ScopeKind, at: TextRange) -> ScopeId {
        let id = self.scopes.scopes.len() as ScopeId;
        let parent = self.scopes.scopes.get(self.current as usize);
        let is_inline = matches!(kind, ScopeKind::Comprehension(_) | ScopeKind::TypeParameters);
        let depth = parent.map_or(0, |parent| parent.depth + 1);
        let scope = Scope {
            kind,
            parent: self.current,
            frame: parent.filter(|_| is_inline).map_or(id, |parent| parent.frame),
            class_name: parent.and_then(|parent| parent.class_name),
            variables: Vec::new(),
            yields: false,
            awaits: false,
            may_list_variables: false,
            is_discarded: parent.is_some_and(|parent| parent.is_discarded),
            class_cell: None,
            namespace_cell: None,
            parameter_tuple: None,
            depth,
        };
        self.scopes.scopes.push(scope);
        if depth > MAX_SCOPE_DEPTH {
            self.report(Fault::too_complex(&format!("scopes are nested more than {MAX_SCOPE_DEPTH} deep"), at));
        }
        id
    }

    pub fn within(&mut self, scope: ScopeId, visit: impl FnOnce(&mut Self)) {
        let outer = (self.current, self.around, self.value_return.take());
        let Surroundings { in_comprehension_iterable, .. } = self.around;
        (self.current, self.around) = (scope, Surroundings { in_comprehension_iterable, ..Default::default() });
        visit(self);
        (self.current, self.around, self.value_return) = outer;
    }

    /// Adds a scope, stamps it on `node`, and visits its contents.
    pub fn open(&mut self, kind: ScopeKind, node: &AtomicNodeIndex, at: TextRange, visit: impl FnOnce(&mut Self)) {
        let scope = self.add_scope(kind, at);
        stamp(node, scope);
        self.within(scope, visit);
    }

    pub fn mangled(&mut self, name: &str, at: TextRange) -> CompactString {
        if self.has_given_up {
            return name.into();
        }
        let mangled = mangle(self.scope().class_name, name);
        if mangled.len() > name.len()
            && let Err(fault) = self.scopes.spend(mangled.len(), at)
        {
            self.report(fault);
        }
        mangled
    }

    /// The symbol of `name` in the current scope, which is also stamped on `node`.
    pub fn symbol(&mut self, name: &str, node: &AtomicNodeIndex, at: TextRange) -> SymbolId {
        let name = self.mangled(name, at);
        let id = self.scopes.intern(self.current, name, at);
        stamp(node, id);
        id
    }

    pub fn usage(&mut self, id: SymbolId) -> &mut Usage {
        &mut self.scopes.symbols[id as usize].usage
    }

    pub fn read(&mut self, name: &str, node: &AtomicNodeIndex, at: TextRange) {
        self.frame().may_list_variables |= NAMES_THAT_SEE_VARIABLES.contains(&name);
        let id = self.symbol(name, node, at);
        let usage = self.usage(id);
        usage.is_read = true;
        usage.is_read_early |= !usage.is_bound;
    }

    pub fn bind(&mut self, name: &str, node: &AtomicNodeIndex, at: TextRange) -> SymbolId {
        self.check_assignable(name, at);
        let id = self.symbol(name, node, at);
        self.mark_bound(id);
        id
    }

    pub fn bind_identifier(&mut self, name: &ast::Identifier) -> SymbolId {
        self.bind(name, &name.node_index, name.range)
    }

    pub fn mark_bound(&mut self, id: SymbolId) {
        let usage = self.usage(id);
        let is_new = !std::mem::replace(&mut usage.is_bound, true) && !usage.is_global && !usage.is_nonlocal;
        let scope = self.scopes.scope_of(id);
        let scope = &mut self.scopes.scopes[scope as usize];
        if is_new && !matches!(scope.kind, ScopeKind::Module | ScopeKind::Class) {
            scope.variables.push(id);
            self.scopes.symbols[id as usize].variable = Some(id);
        }
    }
}

pub fn stamp(node: &AtomicNodeIndex, id: u32) {
    node.set(NodeIndex::from(id));
}
