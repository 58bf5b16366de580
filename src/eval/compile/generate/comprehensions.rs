//! Comprehensions, which run in the frame around them, and generator expressions, which have their own.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::super::descend;
use super::super::scope::stamp_of;
use super::{Child, Unit};
use crate::eval::code::{Op, Reg};

/// The parameter of a generator expression: the iterator of its first clause.
const OUTERMOST: Reg = 0;

impl Unit<'_> {
    /// Builds a list, a set or a dict in the temporary `dst`.
    pub(super) fn comprehension(&mut self, expr: &Expr, dst: Reg) {
        let (node, clauses, build) = match expr {
            Expr::ListComp(list) => (&list.node_index, &list.generators, Op::BuildList { dst, first: dst, count: 0 }),
            Expr::SetComp(set) => (&set.node_index, &set.generators, Op::BuildSet { dst, first: dst, count: 0 }),
            Expr::DictComp(dict) => (&dict.node_index, &dict.generators, Op::BuildDict { dst, first: dst, count: 0 }),
            _ => return,
        };
        self.out.emit_at(build, expr);
        self.out.range = expr.range();
        self.enter_inline_scope(stamp_of(node));
        self.clauses(clauses, None, &mut |this| match expr {
            Expr::ListComp(list) => {
                let src = this.operand(&list.elt);
                this.out.emit_at(Op::ListAppend { list: dst, src }, &*list.elt);
            }
            Expr::SetComp(set) => {
                let src = this.operand(&set.elt);
                this.out.emit_at(Op::SetAdd { set: dst, src }, &*set.elt);
            }
            Expr::DictComp(dict) => {
                this.set_item(dst, &dict.key, &dict.value, dict.key.range().cover(dict.value.range()))
            }
            _ => {}
        });
    }

    pub(super) fn generator_expression(&mut self, generator: &ast::ExprGenerator, dst: Reg) {
        let Some(first) = generator.generators.first() else { return };
        let base = self.top_scratch(dst);
        let child = Child::new(stamp_of(&generator.node_index), "<genexpr>", generator, 1);
        self.make_function(base, &child, &mut |unit| {
            unit.clauses(&generator.generators, Some(OUTERMOST), &mut |unit| {
                let dst = unit.out.temp();
                let src = unit.sole(&generator.elt, dst);
                unit.out.emit_at(Op::Yield { dst, src }, &*generator.elt);
            });
        });
        self.out.temp();
        let src = self.push_iterable(&first.iter, first.is_async);
        if !first.is_async {
            self.out.emit_at(Op::GetIter { dst: src, src }, &first.iter);
        }
        self.out.emit_at(Op::Call { dst, base, count: 1 }, generator);
    }

    /// Writes the nested loops of `clauses` around `innermost`. The iterator of the first may be `given`.
    fn clauses(&mut self, clauses: &[ast::Comprehension], given: Option<Reg>, innermost: &mut dyn FnMut(&mut Self)) {
        let Some((clause, inner)) = clauses.split_first() else { return self.scoped(innermost) };
        if self.has_failed() {
            return;
        }
        let state = match given {
            Some(iterator) => self.push_copy(iterator),
            None => self.push_iterable(&clause.iter, clause.is_async),
        };
        self.each(state, &clause.target, clause.is_async, clause.iter.range(), &mut |this, next| {
            clause.ifs.iter().for_each(|condition| this.jump_if(condition, false, next));
            descend(|| this.clauses(inner, None, innermost));
        });
        self.out.release(state);
    }
}
