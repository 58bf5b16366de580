//! Statements and patterns.

use ruff_python_ast::{self as ast, Pattern, Singleton, Stmt, TypeParam};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::super::descend;
use super::super::scope::raised_by;
use super::Writer;
use crate::eval::code::Constant;

impl Writer<'_> {
    pub(super) fn block(&mut self, body: &[Stmt]) {
        self.list(body, Self::statement);
    }

    fn statement(&mut self, stmt: &Stmt) {
        let mut range = stmt.range();
        let class = match stmt {
            Stmt::FunctionDef(def) => {
                range = self.without_decorators(range, &def.decorator_list);
                self.text(&def.name);
                self.parameters(Some(&def.parameters));
                self.block(&def.body);
                self.list(&def.decorator_list, |this, decorator| this.expression(&decorator.expression));
                self.optional(&def.returns);
                self.none();
                self.type_parameters(&def.type_params);
                if def.is_async { "AsyncFunctionDef" } else { "FunctionDef" }
            }
            Stmt::ClassDef(def) => {
                range = self.without_decorators(range, &def.decorator_list);
                self.text(&def.name);
                self.expressions(def.bases());
                self.list(def.keywords(), Self::keyword);
                self.block(&def.body);
                self.list(&def.decorator_list, |this, decorator| this.expression(&decorator.expression));
                self.type_parameters(&def.type_params);
                "ClassDef"
            }
            Stmt::For(stmt) => {
                self.expression(&stmt.target);
                self.expression(&stmt.iter);
                self.block(&stmt.body);
                self.block(&stmt.orelse);
                self.none();
                if stmt.is_async { "AsyncFor" } else { "For" }
            }
            Stmt::While(stmt) => {
                self.expression(&stmt.test);
                self.block(&stmt.body);
                self.block(&stmt.orelse);
                "While"
            }
            Stmt::If(stmt) => self.if_statement(stmt),
            Stmt::With(stmt) => {
                self.list(&stmt.items, |this, item| {
                    this.expression(&item.context_expr);
                    this.optional(&item.optional_vars);
                    this.unplaced("withitem");
                });
                self.block(&stmt.body);
                self.none();
                if stmt.is_async { "AsyncWith" } else { "With" }
            }
            Stmt::Match(stmt) => {
                self.expression(&stmt.subject);
                self.list(&stmt.cases, |this, case| {
                    this.pattern(&case.pattern);
                    this.optional(&case.guard);
                    this.block(&case.body);
                    this.unplaced("match_case");
                });
                "Match"
            }
            Stmt::Try(stmt) => {
                self.block(&stmt.body);
                self.list(&stmt.handlers, |this, ast::ExceptHandler::ExceptHandler(handler)| {
                    this.optional(&handler.type_);
                    this.maybe_name(&handler.name);
                    this.block(&handler.body);
                    this.node("ExceptHandler", handler);
                });
                self.block(&stmt.orelse);
                self.block(&stmt.finalbody);
                if stmt.is_star { "TryStar" } else { "Try" }
            }
            _ => self.simple_statement(stmt),
        };
        self.node(class, range);
    }

    fn simple_statement(&mut self, stmt: &Stmt) -> &'static str {
        match stmt {
            Stmt::Return(stmt) => {
                self.optional(&stmt.value);
                "Return"
            }
            Stmt::Delete(stmt) => {
                self.expressions(&stmt.targets);
                "Delete"
            }
            Stmt::Expr(stmt) => {
                self.expression(&stmt.value);
                "Expr"
            }
            Stmt::Import(stmt) => {
                self.list(&stmt.names, Self::alias);
                "Import"
            }
            Stmt::Global(stmt) => {
                self.list(&stmt.names, |this, name| this.text(name));
                "Global"
            }
            Stmt::Nonlocal(stmt) => {
                self.list(&stmt.names, |this, name| this.text(name));
                "Nonlocal"
            }
            Stmt::TypeAlias(alias) => {
                self.expression(&alias.name);
                self.type_parameters(&alias.type_params);
                self.expression(&alias.value);
                "TypeAlias"
            }
            Stmt::Assign(stmt) => {
                self.expressions(&stmt.targets);
                self.expression(&stmt.value);
                self.none();
                "Assign"
            }
            Stmt::AugAssign(stmt) => {
                self.expression(&stmt.target);
                self.operator(stmt.op);
                self.expression(&stmt.value);
                "AugAssign"
            }
            Stmt::AnnAssign(stmt) => {
                self.expression(&stmt.target);
                self.expression(&stmt.annotation);
                self.optional(&stmt.value);
                self.number(stmt.simple);
                "AnnAssign"
            }
            Stmt::Raise(stmt) => {
                self.maybe(raised_by(stmt), Self::expression);
                self.optional(&stmt.cause);
                "Raise"
            }
            Stmt::Assert(stmt) => {
                self.expression(&stmt.test);
                self.optional(&stmt.msg);
                "Assert"
            }
            Stmt::ImportFrom(stmt) => {
                self.maybe_name(&stmt.module);
                self.list(&stmt.names, Self::alias);
                self.number(stmt.level);
                "ImportFrom"
            }
            Stmt::Break(_) => "Break",
            Stmt::Continue(_) => "Continue",
            _ => "Pass",
        }
    }

    /// Each `elif` is an `if` that is all of the `else` before it.
    fn if_statement(&mut self, stmt: &ast::StmtIf) -> &'static str {
        self.expression(&stmt.test);
        self.block(&stmt.body);
        for clause in &stmt.elif_else_clauses {
            clause.test.iter().for_each(|test| self.expression(test));
            self.block(&clause.body);
        }
        if stmt.elif_else_clauses.last().is_none_or(|last| last.test.is_some()) {
            self.block(&[]);
        }
        for clause in stmt.elif_else_clauses.iter().rev().filter(|clause| clause.test.is_some()) {
            self.node("If", TextRange::new(clause.start(), stmt.end()));
            self.steps.push(super::Step::List(1));
        }
        "If"
    }

    /// The definition starts at the first word after the last decorator that is not in a comment.
    fn without_decorators(&self, whole: TextRange, decorators: &[ast::Decorator]) -> TextRange {
        let Some(mut start) = decorators.last().map(|last| last.end().to_usize()) else { return whole };
        for line in self.text[start..].split_inclusive('\n') {
            if let Some(word) = line.split('#').next().and_then(|code| code.find(char::is_alphabetic)) {
                return TextRange::new(TextSize::new((start + word) as u32), whole.end());
            }
            start += line.len();
        }
        whole
    }

    fn alias(&mut self, alias: &ast::Alias) {
        self.text(&alias.name);
        self.maybe_name(&alias.asname);
        self.node("alias", alias);
    }

    fn type_parameters(&mut self, parameters: &Option<Box<ast::TypeParams>>) {
        self.list(parameters.iter().flat_map(|parameters| &parameters.type_params), |this, parameter| {
            this.text(parameter.name());
            let (class, default) = match parameter {
                TypeParam::TypeVar(it) => {
                    this.optional(&it.bound);
                    ("TypeVar", &it.default)
                }
                TypeParam::TypeVarTuple(it) => ("TypeVarTuple", &it.default),
                TypeParam::ParamSpec(it) => ("ParamSpec", &it.default),
            };
            this.optional(default);
            this.node(class, parameter);
        });
    }

    fn pattern(&mut self, pattern: &Pattern) {
        let class = descend(|| match pattern {
            Pattern::MatchValue(it) => {
                self.expression(&it.value);
                "MatchValue"
            }
            Pattern::MatchSequence(it) => {
                self.list(&it.patterns, Self::pattern);
                "MatchSequence"
            }
            Pattern::MatchStar(it) => {
                self.maybe_name(&it.name);
                "MatchStar"
            }
            Pattern::MatchOr(it) => {
                self.list(&it.patterns, Self::pattern);
                "MatchOr"
            }
            Pattern::MatchSingleton(it) => {
                let truth = (it.value != Singleton::None).then_some(it.value == Singleton::True);
                self.constant(truth.map_or(Constant::None, Constant::Bool));
                "MatchSingleton"
            }
            Pattern::MatchMapping(it) => {
                self.expressions(&it.keys);
                self.list(&it.patterns, Self::pattern);
                self.maybe_name(&it.rest);
                "MatchMapping"
            }
            Pattern::MatchClass(it) => {
                self.expression(&it.cls);
                self.list(&it.arguments.patterns, Self::pattern);
                self.list(&it.arguments.keywords, |this, keyword| this.text(&keyword.attr));
                self.list(&it.arguments.keywords, |this, keyword| this.pattern(&keyword.pattern));
                "MatchClass"
            }
            Pattern::MatchAs(it) => {
                self.maybe(it.pattern.as_deref(), Self::pattern);
                self.maybe_name(&it.name);
                "MatchAs"
            }
        });
        self.node(class, pattern);
    }
}
