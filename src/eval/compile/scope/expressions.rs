//! Collects from expressions.

use ruff_python_ast::{self as ast, AtomicNodeIndex, Expr, ExprContext, InterpolatedStringElements};
use ruff_text_size::{Ranged, TextRange};

use super::super::descend;
use super::collector::Collector;
use super::{ScopeKind, try_stamp_of};

impl<'a> Collector<'a> {
    pub fn expression(&mut self, expr: &'a Expr) {
        match expr {
            _ if self.has_given_up => {}
            Expr::Name(name) => self.name(name),
            _ if expr.is_literal_expr() => {}
            _ => descend(|| self.compound(expr)),
        }
    }

    pub fn expressions(&mut self, exprs: &'a [Expr]) {
        exprs.iter().for_each(|expr| self.expression(expr));
    }

    pub fn optional(&mut self, expr: Option<&'a Expr>) {
        if let Some(expr) = expr {
            self.expression(expr);
        }
    }

    /// An expression in a place where it may be starred.
    pub fn item(&mut self, expr: &'a Expr) {
        self.expression(expr.as_starred_expr().map_or(expr, |starred| &starred.value));
    }

    fn compound(&mut self, expr: &'a Expr) {
        match expr {
            Expr::BoolOp(bool_op) => self.expressions(&bool_op.values),
            Expr::Named(named) => self.walrus(named),
            Expr::BinOp(binary) => {
                self.expression(&binary.left);
                self.expression(&binary.right);
            }
            Expr::UnaryOp(unary) => self.expression(&unary.operand),
            Expr::Lambda(lambda) => self.lambda(lambda),
            Expr::If(choice) => {
                [&choice.test, &choice.body, &choice.orelse].iter().for_each(|part| self.expression(part))
            }
            Expr::Dict(dict) => {
                for item in &dict.items {
                    self.optional(item.key.as_ref());
                    self.expression(&item.value);
                }
            }
            Expr::Set(set) => set.elts.iter().for_each(|item| self.item(item)),
            Expr::List(ast::ExprList { elts, ctx, .. }) | Expr::Tuple(ast::ExprTuple { elts, ctx, .. }) => {
                if ctx.is_store() && elts.iter().filter(|item| item.is_starred_expr()).count() > 1 {
                    self.reject("multiple starred expressions in assignment", expr);
                }
                elts.iter().for_each(|item| self.item(item));
            }
            Expr::ListComp(list) => {
                let kind = ScopeKind::Comprehension("list comprehension");
                self.comprehension(kind, &list.node_index, list.range, &list.generators, &[&list.elt]);
            }
            Expr::SetComp(set) => {
                let kind = ScopeKind::Comprehension("set comprehension");
                self.comprehension(kind, &set.node_index, set.range, &set.generators, &[&set.elt]);
            }
            Expr::DictComp(dict) => {
                let kind = ScopeKind::Comprehension("dict comprehension");
                self.comprehension(kind, &dict.node_index, dict.range, &dict.generators, &[&dict.key, &dict.value]);
            }
            Expr::Generator(lazy) => {
                let kind = ScopeKind::GeneratorExpression;
                self.comprehension(kind, &lazy.node_index, lazy.range, &lazy.generators, &[&lazy.elt]);
            }
            Expr::Await(wait) => {
                self.await_expression(wait.range);
                self.expression(&wait.value);
            }
            Expr::Yield(give) => {
                // The parser lets a bare `yield` through as a left operand.
                let next = self.text[give.end().to_usize()..].trim_start_matches([' ', '\t', '\x0c']);
                if give.value.is_none() && next.starts_with(|letter| !")}\n;#=!:\\".contains(letter)) {
                    self.reject("invalid syntax", expr);
                }
                self.yield_expression("yield", give.range);
                self.optional(give.value.as_deref());
            }
            Expr::YieldFrom(delegate) => {
                if self.scope().kind == (ScopeKind::Function { is_async: true }) {
                    self.reject("'yield from' inside async function", expr);
                }
                self.yield_expression("yield from", delegate.range);
                self.expression(&delegate.value);
            }
            Expr::Compare(compare) => {
                self.expression(&compare.left);
                self.expressions(&compare.comparators);
            }
            Expr::Call(call) => {
                self.expression(&call.func);
                if call.arguments.is_empty() && call.func.as_name_expr().is_some_and(|name| name.id == "super") {
                    self.read("__class__", &call.node_index, call.range);
                }
                self.arguments(&call.arguments);
            }
            Expr::FString(string) => string.value.f_strings().for_each(|part| self.fields(&part.elements)),
            Expr::TString(string) => string.value.iter().for_each(|part| self.fields(&part.elements)),
            Expr::Attribute(attribute) => self.attribute(attribute),
            Expr::Subscript(subscript) => {
                self.expression(&subscript.value);
                self.item(&subscript.slice);
            }
            Expr::Slice(slice) => {
                [&slice.lower, &slice.upper, &slice.step].iter().for_each(|part| self.optional(part.as_deref()))
            }
            Expr::Starred(starred) if starred.ctx.is_store() => {
                self.reject("starred assignment target must be in a list or tuple", expr);
            }
            Expr::Starred(_) => self.reject("can't use starred expression here", expr),
            _ => self.reject("invalid syntax", expr),
        }
    }

    fn name(&mut self, name: &'a ast::ExprName) {
        match name.ctx {
            ExprContext::Load | ExprContext::Invalid => self.read(&name.id, &name.node_index, name.range),
            ExprContext::Del if name.id == "__debug__" => self.reject("cannot delete __debug__", name),
            ExprContext::Store | ExprContext::Del => {
                let id = self.bind(&name.id, &name.node_index, name.range);
                self.usage(id).is_deleted |= name.ctx.is_del();
                if self.usage(id).is_walrus_target {
                    let message = "comprehension inner loop cannot rebind assignment expression target";
                    self.reject(format!("{message} '{}'", name.id), name);
                }
            }
        }
    }

    fn attribute(&mut self, attribute: &'a ast::ExprAttribute) {
        let mut object = &*attribute.value;
        // The name of an object's class leads nowhere, so this chain is let through as a whole.
        if attribute.ctx.is_load()
            && matches!(attribute.attr.as_str(), "__name__" | "__qualname__")
            && let Expr::Attribute(inner) = object
            && inner.attr.as_str() == "__class__"
        {
            object = &inner.value;
        }
        self.expression(object);
        if attribute.ctx.is_store() {
            self.check_assignable(&attribute.attr, attribute.range);
        }
        self.check_attribute(&attribute.attr);
    }

    pub fn arguments(&mut self, arguments: &'a ast::Arguments) {
        arguments.args.iter().for_each(|argument| self.item(argument));
        for keyword in &arguments.keywords {
            keyword.arg.iter().for_each(|name| self.check_assignable(name, keyword.range));
            self.expression(&keyword.value);
        }
    }

    fn fields(&mut self, elements: &'a InterpolatedStringElements) {
        for field in elements.interpolations() {
            self.expression(&field.expression);
            field.format_spec.iter().for_each(|spec| self.fields(&spec.elements));
        }
    }

    fn comprehension(
        &mut self,
        kind: ScopeKind,
        node: &AtomicNodeIndex,
        at: TextRange,
        clauses: &'a [ast::Comprehension],
        results: &[&'a Expr],
    ) {
        let Some(first) = clauses.first() else { return self.reject("invalid syntax", at) };
        self.iterable(&first.iter);
        self.open(kind, node, at, |this| {
            if kind == ScopeKind::GeneratorExpression {
                this.scopes.add_hidden_variable(this.current, ".0");
            }
            for (index, clause) in clauses.iter().enumerate() {
                if index > 0 {
                    this.iterable(&clause.iter);
                }
                this.scope().awaits |= clause.is_async;
                this.expression(&clause.target);
                this.expressions(&clause.ifs);
            }
            results.iter().for_each(|result| this.expression(result));
        });
        let awaits = try_stamp_of(node).is_some_and(|scope| self.scopes.scope(scope).awaits);
        if awaits && kind != ScopeKind::GeneratorExpression {
            self.suspend("asynchronous comprehension outside of an asynchronous function", at);
        }
    }

    fn iterable(&mut self, iterable: &'a Expr) {
        let outer = std::mem::replace(&mut self.around.in_comprehension_iterable, true);
        self.expression(iterable);
        self.around.in_comprehension_iterable = outer;
    }

    /// Notes that the current scope awaits something, or reports `misplaced` if it cannot.
    pub fn suspend(&mut self, misplaced: &str, at: TextRange) {
        let is_script = self.options.mode == crate::eval::code::Mode::Script;
        match self.scope().kind {
            ScopeKind::Module if !is_script => self.reject(misplaced, at),
            ScopeKind::Module
            | ScopeKind::Function { is_async: true }
            | ScopeKind::GeneratorExpression
            | ScopeKind::Comprehension(_) => self.scope().awaits = true,
            _ => self.reject(misplaced, at),
        }
    }

    /// Reports an expression that lazily evaluated code may not hold, and tells whether it did.
    fn reject_in_lazy_scope(&mut self, what: &str, at: TextRange) -> bool {
        let place = match self.scope().kind {
            ScopeKind::Thunk(noun) => noun,
            ScopeKind::TypeParameters => "the definition of a generic",
            _ => return false,
        };
        self.reject(format!("{what} expression cannot be used within {place}"), at);
        true
    }

    fn await_expression(&mut self, at: TextRange) {
        if !self.reject_in_lazy_scope("await", at) {
            let in_class = self.scope().kind == ScopeKind::Class;
            self.suspend(if in_class { "'await' outside function" } else { "'await' outside async function" }, at);
        }
    }

    fn yield_expression(&mut self, keyword: &str, at: TextRange) {
        match self.scope().kind {
            ScopeKind::Function { .. } => self.frame().yields = true,
            ScopeKind::Comprehension(noun) => self.reject(format!("'yield' inside {noun}"), at),
            ScopeKind::GeneratorExpression => self.reject("'yield' inside generator expression", at),
            ScopeKind::Module | ScopeKind::Class => self.reject(format!("'{keyword}' outside function"), at),
            ScopeKind::Thunk(_) | ScopeKind::TypeParameters => drop(self.reject_in_lazy_scope("yield", at)),
        }
    }

    fn walrus(&mut self, named: &'a ast::ExprNamed) {
        self.scopes.walruses.push(named.start());
        self.reject_in_lazy_scope("named", named.range);
        if self.around.in_comprehension_iterable {
            self.reject("assignment expression cannot be used in a comprehension iterable expression", named);
        }
        self.expression(&named.value);
        match (&*named.target, self.scope().kind) {
            (Expr::Name(target), ScopeKind::Comprehension(_) | ScopeKind::GeneratorExpression) => {
                self.bind_outside_comprehension(target);
            }
            (target, _) => self.expression(target),
        }
    }

    /// Binds the target of `:=` in the scope around the comprehensions. Within them it is a free name.
    fn bind_outside_comprehension(&mut self, target: &'a ast::ExprName) {
        self.check_assignable(&target.id, target.range);
        let inner = self.symbol(&target.id, &target.node_index, target.range);
        self.usage(inner).is_walrus_target = true;
        let mut scope = self.current;
        let place = loop {
            let key = (scope, self.scopes.name(inner).clone());
            match self.scopes.scope(scope).kind {
                ScopeKind::Comprehension(_) | ScopeKind::GeneratorExpression => {
                    if self.scopes.keys.find(&key).is_some_and(|id| self.usage(id).is_bound) {
                        let message = "assignment expression cannot rebind comprehension iteration variable";
                        return self.reject(format!("{message} '{}'", target.id), target);
                    }
                    scope = self.scopes.scope(scope).parent;
                }
                ScopeKind::Module | ScopeKind::Function { .. } => {
                    let outer = self.scopes.intern(scope, key.1, target.range);
                    return self.mark_bound(outer);
                }
                ScopeKind::Class => break "in a class body".to_owned(),
                ScopeKind::TypeParameters => break "within the definition of a generic".to_owned(),
                ScopeKind::Thunk(noun) => break format!("in {noun}"),
            }
        };
        self.reject(format!("assignment expression within a comprehension cannot be used {place}"), target);
    }
}
