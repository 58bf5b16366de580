//! Follows values through statements.

use ruff_python_ast::visitor::{Visitor, walk_pattern};
use ruff_python_ast::{self as ast, Expr, Stmt};

use super::super::descend;
use super::super::scope::{bound_by, branches, parameters_in_order, try_stamp_of};
use super::expressions::Operands;
use super::held::{Calls, ITEM, Step, doubtful, inside};
use super::{Content, Finder, Meaning, Place};

impl<'a> Finder<'a> {
    pub(super) fn module(&mut self, module: &'a [Stmt]) {
        match module {
            // Its value goes to the host.
            [rest @ .., Stmt::Expr(last)] => {
                self.block(rest);
                let value = self.flow(&last.value);
                self.look(&value);
            }
            _ => self.block(module),
        }
    }

    fn block(&mut self, block: &'a [Stmt]) {
        block.iter().for_each(|stmt| descend(|| self.statement(stmt)));
    }

    fn statement(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::Expr(bare) => {
                // Only a call that the statement itself makes is bare. One that it merely drops stays unmade.
                let mut value = self.flow(&bare.value);
                value.retain(|held| bare.range.contains_range(held.call));
                self.look(&value);
            }
            Stmt::Assign(assign) => {
                let value = self.flow(&assign.value);
                // Several targets share one container.
                let content = if assign.targets.len() == 1 { self.made_by(&assign.value) } else { Content::Anything };
                assign.targets.iter().for_each(|target| self.bind(target, content, value.clone()));
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(given), .. }) => {
                let value = self.flow(given);
                self.bind(target, self.made_by(given), value);
            }
            Stmt::AugAssign(assign) => {
                let (old, operand) = (self.flow(&assign.target), self.flow(&assign.value));
                let value = self.operate(assign.op, old, operand);
                self.add_to(&assign.target, value);
            }
            Stmt::Return(exit) => {
                let value = exit.value.as_ref().map(|value| self.flow(value)).unwrap_or_default();
                self.keep(Place::Result(self.body), doubtful(value));
            }
            Stmt::For(each) => {
                self.iterate(&each.target, &each.iter, each.is_async);
                self.block(&each.body);
                self.block(&each.orelse);
            }
            Stmt::While(repeat) => {
                self.test(&repeat.test);
                self.block(&repeat.body);
                self.block(&repeat.orelse);
            }
            Stmt::If(choice) => branches(choice, false).for_each(|(condition, body)| {
                condition.into_iter().for_each(|condition| self.test(condition));
                self.block(body);
            }),
            Stmt::With(with) => self.with(with),
            Stmt::Try(attempt) => {
                self.block(&attempt.body);
                for ast::ExceptHandler::ExceptHandler(handler) in &attempt.handlers {
                    handler.type_.iter().for_each(|classes| self.lose(classes));
                    handler.name.iter().for_each(|name| self.define(name, Content::Anything));
                    self.block(&handler.body);
                }
                self.block(&attempt.orelse);
                self.block(&attempt.finalbody);
            }
            Stmt::Match(choice) => {
                let subject = self.flow(&choice.subject);
                self.glance(&subject);
                for case in &choice.cases {
                    // Only the outermost pattern can bind the subject itself.
                    let mut lost = subject.clone();
                    lost.retain(|held| !held.is_whole() || case.pattern.is_match_as() || case.pattern.is_match_or());
                    Captures(self, &lost).visit_pattern(&case.pattern);
                    case.guard.iter().for_each(|guard| self.test(guard));
                    self.block(&case.body);
                }
            }
            Stmt::Assert(check) => {
                self.test(&check.test);
                check.msg.iter().for_each(|message| self.lose(message));
            }
            Stmt::FunctionDef(function) => self.function(function),
            Stmt::ClassDef(class) => {
                class.decorator_list.iter().for_each(|decorator| self.lose(&decorator.expression));
                class.arguments.iter().for_each(|bases| Operands(self, Self::escape).visit_arguments(bases));
                let outer = std::mem::replace(&mut self.body, class.range);
                self.block(&class.body);
                self.body = outer;
                self.define(&class.name, Content::Anything);
            }
            Stmt::Import(import) => {
                import.names.iter().for_each(|alias| self.define(bound_by(alias), Content::Module(top(&alias.name))));
            }
            Stmt::ImportFrom(import) => {
                let module = import.module.as_ref().map_or("", top);
                self.found.awaits |= module == "asyncio" && import.names.iter().any(|alias| alias.name.as_str() == "*");
                for alias in &import.names {
                    self.define(bound_by(alias), Content::Imported(module, alias.name.as_str()));
                }
            }
            Stmt::Delete(deletion) => {
                deletion.targets.iter().filter_map(Expr::as_subscript_expr).for_each(|item| self.lose(&item.value));
            }
            Stmt::AnnAssign(_) | Stmt::TypeAlias(_) => {}
            // None of the others has a body.
            _ => Operands(self, Self::escape).visit_stmt(stmt),
        }
    }

    fn with(&mut self, with: &'a ast::StmtWith) {
        self.found.awaits |= with.is_async;
        for item in &with.items {
            self.use_as_data(&item.context_expr);
            let maker = item.context_expr.as_call_expr().and_then(|call| self.library_member(&call.func));
            let content = if maker == Some(("asyncio", "TaskGroup")) { Content::TaskGroup } else { Content::Anything };
            item.optional_vars.iter().for_each(|target| self.bind(target, content, Calls::new()));
        }
        self.block(&with.body);
    }

    fn function(&mut self, function: &'a ast::StmtFunctionDef) {
        function.decorator_list.iter().for_each(|decorator| self.lose(&decorator.expression));
        self.parameters(&function.parameters);
        let outer = std::mem::replace(&mut self.body, function.range);
        self.block(&function.body);
        self.body = outer;
        let is_method = self.variable(&function.name.node_index).is_none();
        if is_method {
            self.assign(Place::Attribute(function.name.as_str()), Content::Anything, Calls::new());
        }
        // Only the calls of a plain function under its own name are followed.
        let is_followed = !is_method && function.decorator_list.is_empty() && !self.yields(function);
        if !is_followed {
            self.escape(&self.read(Place::Result(function.range)));
        }
        self.define(&function.name, if is_followed { Content::Function(function) } else { Content::Anything });
    }

    fn yields(&self, function: &ast::StmtFunctionDef) -> bool {
        try_stamp_of(&function.node_index).is_none_or(|scope| self.scopes.scope(scope).yields)
    }

    pub(super) fn parameters(&mut self, parameters: &'a ast::Parameters) {
        let defaults = parameters.iter_non_variadic_params().filter_map(|parameter| parameter.default.as_deref());
        defaults.for_each(|default| self.lose(default));
        parameters_in_order(parameters).for_each(|parameter| self.define(&parameter.name, Content::Anything));
    }

    fn define(&mut self, name: &'a ast::Identifier, content: Content<'a>) {
        if let Some(place) = self.variable(&name.node_index) {
            self.assign(place, content, Calls::new());
        }
    }

    /// Whether an expression makes a new container.
    fn made_by(&self, expr: &'a Expr) -> Content<'a> {
        match expr {
            Expr::List(_) | Expr::Set(_) | Expr::ListComp(_) | Expr::SetComp(_) => Content::NewSequence,
            Expr::Dict(_) | Expr::DictComp(_) => Content::NewMapping,
            Expr::Call(call) if self.meaning_of(&call.func) == Meaning::Builtin => {
                match call.func.as_name_expr().map(|name| name.id.as_str()) {
                    Some("list" | "set" | "sorted") => Content::NewSequence,
                    Some("dict") => Content::NewMapping,
                    _ => Content::Anything,
                }
            }
            _ => Content::Anything,
        }
    }

    pub(super) fn bind(&mut self, target: &'a Expr, content: Content<'a>, value: Calls) {
        descend(|| match target {
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                self.unpack(elts, value)
            }
            Expr::Starred(rest) => {
                let items = self.wrapped(value, ITEM);
                self.bind(&rest.value, Content::Anything, items);
            }
            Expr::Subscript(item) => {
                let container = self.flow(&item.value);
                self.take_apart(container);
                self.lose(&item.slice);
                let is_mapping = self.content_at(&item.value) == Content::NewMapping;
                let value = if item.slice.is_literal_expr() { doubtful(value) } else { value };
                let added = match &*item.slice {
                    Expr::Slice(_) => doubtful(self.rearranged(value)),
                    key => self.wrapped(value, if is_mapping { Step::under(key) } else { ITEM }),
                };
                self.add_to(&item.value, added);
            }
            Expr::Attribute(attribute) => {
                self.receiver(attribute);
                self.assign(Place::Attribute(attribute.attr.as_str()), content, doubtful(value));
            }
            _ => match self.place_of(target) {
                Some(place) => self.assign(place, content, value),
                None => self.escape(&value),
            },
        });
    }

    fn unpack(&mut self, targets: &'a [Expr], value: Calls) {
        let parts = self.take_apart(value);
        let has_star = targets.iter().any(Expr::is_starred_expr);
        for (index, target) in targets.iter().enumerate() {
            let there = inside(parts.clone(), |step| step == Step::Item(Some(index)) && !has_star);
            let anywhere = inside(parts.clone(), |step| step == ITEM || has_star && matches!(step, Step::Item(_)));
            let value = self.joined(there, doubtful(anywhere));
            self.bind(target, Content::Anything, value);
        }
    }

    fn content_at(&self, expr: &'a Expr) -> Content<'a> {
        self.place_of(expr).and_then(|place| self.contents.get(&place).copied()).unwrap_or(Content::Anything)
    }

    /// `added` is as the container will hold it. Unless the container is new, something else may hold it too.
    pub(super) fn add_to(&mut self, container: &'a Expr, added: Calls) {
        if !matches!(self.content_at(container), Content::NewSequence | Content::NewMapping) {
            self.escape(&added);
        }
        if let Some(place) = self.place_of(container) {
            self.keep(place, if container.is_name_expr() { added } else { doubtful(added) });
        }
    }
}

fn top(module: &ast::Identifier) -> &str {
    module.split('.').next().unwrap_or_default()
}

/// A pattern that binds a name loses the subject, whose parts are not followed.
struct Captures<'f, 'a>(&'f mut Finder<'a>, &'f Calls);

impl<'a> Visitor<'a> for Captures<'_, 'a> {
    fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
        let name = match pattern {
            ast::Pattern::MatchAs(ast::PatternMatchAs { name, .. })
            | ast::Pattern::MatchStar(ast::PatternMatchStar { name, .. })
            | ast::Pattern::MatchMapping(ast::PatternMatchMapping { rest: name, .. }) => name.as_ref(),
            _ => None,
        };
        if let Some(name) = name {
            self.0.escape(self.1);
            self.0.define(name, Content::Anything);
        }
        descend(|| walk_pattern(self, pattern));
    }
}
