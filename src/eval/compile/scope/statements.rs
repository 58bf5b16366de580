//! Collects from statements.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::super::descend;
use super::collector::{Collector, Surroundings};
use super::{MODULE, ScopeKind, bound_by, branches, docstring, is_future_import, raised_by};
use crate::eval::code::Mode;

const FUTURE_FEATURES: [&str; 9] = [
    "nested_scopes",
    "generators",
    "division",
    "absolute_import",
    "with_statement",
    "print_function",
    "unicode_literals",
    "generator_stop",
    "annotations",
];

const LEAVES_STAR_HANDLER: &str = "'break', 'continue' and 'return' cannot appear in an except* block";

#[derive(Clone, Copy)]
enum Declaration {
    Global,
    Nonlocal,
}

impl<'a> Collector<'a> {
    pub fn module(&mut self, module: &'a [Stmt]) {
        let mut body = &module[usize::from(docstring(module).is_some())..];
        while let [Stmt::ImportFrom(import), rest @ ..] = body
            && is_future_import(import)
        {
            for feature in &import.names {
                match feature.name.as_str() {
                    "annotations" => self.scopes.annotations_are_text = true,
                    "braces" => self.reject("not a chance", feature),
                    known if FUTURE_FEATURES.contains(&known) => {}
                    unknown => self.reject(format!("future feature {unknown} is not defined"), feature),
                }
            }
            body = rest;
        }
        self.block(body);
    }

    pub fn block(&mut self, body: &'a [Stmt]) {
        descend(|| {
            for stmt in body {
                if !self.has_given_up {
                    self.statement(stmt);
                }
            }
        });
    }

    fn statement(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::FunctionDef(def) => self.function(def),
            Stmt::ClassDef(def) => self.class(def),
            Stmt::TypeAlias(alias) => self.type_alias(alias),
            Stmt::Return(stmt) => self.return_statement(stmt),
            Stmt::Delete(stmt) => self.expressions(&stmt.targets),
            Stmt::Assign(stmt) => {
                self.expression(&stmt.value);
                self.expressions(&stmt.targets);
            }
            Stmt::AugAssign(stmt) => {
                self.expression(&stmt.target);
                self.expression(&stmt.value);
            }
            Stmt::AnnAssign(stmt) => self.annotated_assignment(stmt),
            Stmt::For(stmt) => {
                if stmt.is_async {
                    self.suspend("'async for' outside async function", stmt.range);
                }
                self.expression(&stmt.iter);
                self.expression(&stmt.target);
                self.loop_bodies(&stmt.body, &stmt.orelse);
            }
            Stmt::While(stmt) => {
                self.expression(&stmt.test);
                self.loop_bodies(&stmt.body, &stmt.orelse);
            }
            Stmt::If(stmt) => {
                for (test, body) in branches(stmt, self.options.is_library()) {
                    self.optional(test);
                    self.block(body);
                }
            }
            Stmt::With(stmt) => {
                if stmt.is_async {
                    self.suspend("'async with' outside async function", stmt.range);
                }
                for item in &stmt.items {
                    self.expression(&item.context_expr);
                    self.optional(item.optional_vars.as_deref());
                }
                self.block(&stmt.body);
            }
            Stmt::Match(stmt) => self.match_statement(stmt),
            Stmt::Raise(stmt) => {
                self.optional(raised_by(stmt));
                self.optional(stmt.cause.as_deref());
            }
            Stmt::Try(stmt) => self.try_statement(stmt),
            Stmt::Assert(stmt) => {
                self.expression(&stmt.test);
                self.optional(stmt.msg.as_deref());
            }
            Stmt::Import(stmt) => {
                for name in stmt.names.iter().map(bound_by) {
                    self.bind(name.split('.').next().unwrap_or(name), &name.node_index, name.range);
                }
            }
            Stmt::ImportFrom(stmt) => self.import_from(stmt),
            Stmt::Global(stmt) => {
                stmt.names.iter().for_each(|name| self.declare(name, Declaration::Global, stmt.range))
            }
            Stmt::Nonlocal(stmt) => {
                stmt.names.iter().for_each(|name| self.declare(name, Declaration::Nonlocal, stmt.range))
            }
            Stmt::Expr(stmt) => self.expression(&stmt.value),
            Stmt::Break(_) | Stmt::Continue(_) if self.around.star_handler_in_loop => {
                self.reject(LEAVES_STAR_HANDLER, stmt);
            }
            Stmt::Break(_) if !self.around.in_loop => self.reject("'break' outside loop", stmt),
            Stmt::Continue(_) if !self.around.in_loop => self.reject("'continue' not properly in loop", stmt),
            Stmt::Break(_) | Stmt::Continue(_) | Stmt::Pass(_) => {}
            Stmt::IpyEscapeCommand(_) => self.reject("invalid syntax", stmt),
        }
    }

    fn block_in(&mut self, around: Surroundings, body: &'a [Stmt]) {
        let outer = std::mem::replace(&mut self.around, around);
        self.block(body);
        self.around = outer;
    }

    fn loop_bodies(&mut self, body: &'a [Stmt], orelse: &'a [Stmt]) {
        self.block_in(Surroundings { in_loop: true, star_handler_in_loop: false, ..self.around }, body);
        self.block(orelse);
    }

    fn return_statement(&mut self, stmt: &'a ast::StmtReturn) {
        let ends_script = self.current == MODULE && !self.options.strict && self.options.mode == Mode::Script;
        if !ends_script && !matches!(self.scope().kind, ScopeKind::Function { .. }) {
            self.reject("'return' outside function", stmt);
        } else if self.around.in_star_handler {
            self.reject(LEAVES_STAR_HANDLER, stmt);
        }
        if let Some(value) = &stmt.value {
            self.value_return.get_or_insert(stmt.range);
            self.expression(value);
        }
    }

    fn try_statement(&mut self, stmt: &'a ast::StmtTry) {
        self.block(&stmt.body);
        let mut around = self.around;
        around.in_star_handler |= stmt.is_star;
        around.star_handler_in_loop |= stmt.is_star;
        for (index, ast::ExceptHandler::ExceptHandler(handler)) in stmt.handlers.iter().enumerate() {
            if handler.type_.is_none() && index + 1 < stmt.handlers.len() {
                self.reject("default 'except:' must be last", handler);
            }
            self.optional(handler.type_.as_deref());
            if let Some(name) = &handler.name {
                let id = self.bind_identifier(name);
                self.usage(id).is_deleted = true;
            }
            self.block_in(around, &handler.body);
        }
        self.block(&stmt.orelse);
        self.block(&stmt.finalbody);
    }

    fn annotated_assignment(&mut self, stmt: &'a ast::StmtAnnAssign) {
        self.optional(stmt.value.as_deref());
        match &*stmt.target {
            Expr::Name(name) if stmt.simple => {
                let id = self.bind(&name.id, &name.node_index, name.range);
                let usage = self.usage(id);
                usage.is_annotated = true;
                let declared = [(usage.is_global, "global"), (usage.is_nonlocal, "nonlocal")];
                if let Some((_, keyword)) = declared.iter().find(|(is_declared, _)| *is_declared)
                    && self.current != MODULE
                {
                    self.reject(format!("annotated name '{}' can't be {keyword}", name.id), stmt);
                }
            }
            Expr::Name(_) if stmt.value.is_none() => {}
            target => self.expression(target),
        }
        if !self.options.is_library() {
            let is_kept = stmt.simple && self.scope().kind == ScopeKind::Class;
            self.annotations(&stmt.node_index, stmt.range, is_kept, |this| this.expression(&stmt.annotation));
        }
    }

    fn import_from(&mut self, stmt: &'a ast::StmtImportFrom) {
        if is_future_import(stmt) {
            return self.reject("from __future__ imports must occur at the beginning of the file", stmt);
        }
        if stmt.level > 0 && self.options.mode == Mode::Script {
            let message = "relative imports are not allowed: a script has no package, so import a module by its full \
                           name (see CONFORMANCE.md#refused-imports)";
            self.refuse(message, stmt);
        }
        for alias in &stmt.names {
            if alias.name.as_str() != "*" {
                self.check_attribute(&alias.name);
                self.bind_identifier(bound_by(alias));
            } else if self.current != MODULE {
                self.reject("import * only allowed at module level", alias);
            } else if stmt.level == 0 {
                let message =
                    "'import *' is not allowed: list the names to import (see CONFORMANCE.md#refused-imports)";
                self.refuse(message, stmt);
            }
        }
    }

    /// One name of a `global` or `nonlocal` statement.
    fn declare(&mut self, name: &ast::Identifier, declaration: Declaration, at: TextRange) {
        let is_global = matches!(declaration, Declaration::Global);
        if !is_global && self.current == MODULE {
            return self.reject("nonlocal declaration not allowed at module level", at);
        }
        let keyword = if is_global { "global" } else { "nonlocal" };
        let id = self.symbol(name, &name.node_index, name.range());
        let usage = *self.usage(id);
        if usage.is_parameter {
            self.reject(format!("name '{name}' is parameter and {keyword}"), at);
        } else if usage.is_read {
            self.reject(format!("name '{name}' is used prior to {keyword} declaration"), at);
        } else if usage.is_annotated {
            self.reject(format!("annotated name '{name}' can't be {keyword}"), at);
        } else if usage.is_bound {
            self.reject(format!("name '{name}' is assigned to before {keyword} declaration"), at);
        } else if is_global && usage.is_nonlocal || !is_global && usage.is_global {
            self.reject(format!("name '{name}' is nonlocal and global"), self.scopes.symbol(id).range);
        } else {
            let symbol = &mut self.scopes.symbols[id as usize];
            (symbol.usage.is_global, symbol.usage.is_nonlocal, symbol.range) = (is_global, !is_global, at);
        }
    }
}
