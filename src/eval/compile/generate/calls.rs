//! Calls.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::super::scope::{SymbolId, try_stamp_of};
use super::Unit;
use crate::eval::code::{Constant, Intrinsic, Op, Reg};

impl Unit<'_> {
    pub(super) fn call(&mut self, call: &ast::ExprCall, dst: Reg) {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        let base = self.top_scratch(dst);
        if self.super_operands(call, base) {
            return self.intrinsic(Intrinsic::Super, dst, base, call);
        }
        if call.arguments.len() > 2 * self.out.chunk()
            || args.iter().any(Expr::is_starred_expr)
            || keywords.iter().any(|keyword| keyword.arg.is_none())
        {
            return self.spread_call(call, dst, base);
        }

        // In a chain that is spread over lines, a traceback shows the call from the name of its method on.
        let mut at = call.range;
        let method = call.func.as_attribute_expr();
        if let Some(method) = method {
            let method_range = self.attribute_range(method);
            self.load_method(method, base, method_range);
            if method_range != method.range {
                at = TextRange::new(method_range.start(), call.end());
            }
        } else {
            self.expression(&call.func, base);
            self.out.temp();
        }
        for argument in args.iter().chain(keywords.iter().map(|keyword| &keyword.value)) {
            self.push(argument);
        }
        let count = call.arguments.len() as u8;
        let names = (!keywords.is_empty()).then(|| {
            let names = keywords.iter().filter_map(|keyword| keyword.arg.as_deref()).map(Into::into);
            self.constant(Constant::Keywords(names.collect()))
        });
        let op = match (method, names) {
            (None, None) => Op::Call { dst, base, count },
            (Some(_), None) => Op::CallMethod { dst, base, count },
            (None, Some(names)) => Op::CallKeywords { dst, base, count, names },
            (Some(_), Some(names)) => Op::CallMethodKeywords { dst, base, count, names },
        };
        self.out.emit_at(op, at);
    }

    /// Fills `base`, the top temporary, and a new one above it.
    fn load_method(&mut self, method: &ast::ExprAttribute, base: Reg, at: TextRange) {
        let name = self.attribute_name(&method.attr);
        if method.value.as_call_expr().is_some_and(|call| self.super_operands(call, base)) {
            self.out.emit_at(Op::LoadSuperMethod { base, name }, at);
            self.out.release_above(base);
            self.out.temp();
        } else {
            let object = self.sole(&method.value, base);
            self.out.temp();
            self.out.emit_at(Op::LoadMethod { base, object, name }, at);
        }
    }

    /// If `call` is `super()` in a method: loads `super` into `base`, then pushes the class and the first argument.
    fn super_operands(&mut self, call: &ast::ExprCall, base: Reg) -> bool {
        let class = try_stamp_of(&call.node_index).filter(|&class| self.scopes.symbol(class).variable.is_some());
        let (Some(class), Some(receiver)) = (class, self.first_parameter()) else { return false };
        self.expression(&call.func, base);
        for symbol in [class, receiver] {
            let dst = self.out.temp();
            self.load(symbol, dst, call.range);
        }
        true
    }

    fn first_parameter(&self) -> Option<SymbolId> {
        let is_class_body = self.scope().kind == super::ScopeKind::Class;
        self.scope().variables.first().copied().filter(|_| self.parameters.positional > 0 && !is_class_body)
    }

    /// A call with `*` or `**`, or with more arguments than the registers can hold.
    fn spread_call(&mut self, call: &ast::ExprCall, dst: Reg, base: Reg) {
        self.expression(&call.func, base);
        let positional = self.out.temp();
        match &*call.arguments.args {
            [Expr::Starred(only)] => self.expression(&only.value, positional),
            args => self.scoped(|this| this.list(args, positional, call.range)),
        }
        self.push_keywords(base, &call.arguments.keywords, call.range);
        self.out.emit_at(Op::CallSpread { dst, base }, call);
    }

    /// Pushes a new dict of the keyword arguments for `callable`, or None if there are none.
    pub(super) fn push_keywords(&mut self, callable: Reg, keywords: &[ast::Keyword], at: TextRange) {
        if keywords.is_empty() {
            self.push_constant(Constant::None);
            return;
        }
        let (named, rest) = keywords.split_at(keywords.iter().take_while(|keyword| keyword.arg.is_some()).count());
        let dict = self.push_named_keywords(named);
        for group in rest.chunk_by(|a, b| a.arg.is_some() && b.arg.is_some()) {
            let first = self.push_copy(callable);
            self.push_copy(dict);
            match group {
                [ast::Keyword { arg: None, value, .. }] => self.push(value),
                named => self.push_named_keywords(named),
            };
            self.intrinsic(Intrinsic::KeywordsMerge, first, first, at);
            self.out.release(first);
        }
    }

    fn push_named_keywords(&mut self, keywords: &[ast::Keyword]) -> Reg {
        let entries = keywords.iter().filter_map(|keyword| Some((keyword.arg.as_deref()?.into(), &keyword.value)));
        self.push_named(entries, Self::expression)
    }
}
