//! `while`, `for` and `async for`.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::Unit;
use super::assembler::Label;
use super::exits::Block;
use crate::eval::code::{Intrinsic, Op, Reg};

/// Writes the body of a loop, given the label that starts its next turn.
type Body<'b, 'a> = &'b mut dyn FnMut(&mut Unit<'a>, Label);

impl<'a> Unit<'a> {
    pub(super) fn while_statement(&mut self, stmt: &ast::StmtWhile) {
        let (next, exhausted, done) = (self.out.label(), self.out.label(), self.out.label());
        let mark = self.out.mark();
        let counter = (!self.is_library()).then(|| self.push_count(0));
        let target = self.out.loop_head(self.out.lasting_flow());
        self.jump_if(&stmt.test, false, exhausted);
        self.loop_body(&stmt.body, next, done);
        self.out.place(next);
        self.out.range = TextRange::new(stmt.start(), stmt.test.end());
        let cost = self.out.loop_cost(target, u16::MAX);
        self.out.emit(counter.map_or(Op::Loop { cost, target }, |counter| Op::WhileLoop { counter, cost, target }));
        self.out.release(mark);
        self.out.place(exhausted);
        self.block(&stmt.orelse);
        self.out.place(done);
    }

    pub(super) fn for_statement(&mut self, stmt: &ast::StmtFor) {
        let done = self.out.label();
        let state = self.push_iterable(&stmt.iter, stmt.is_async);
        self.each(state, &stmt.target, stmt.is_async, stmt.iter.range(), &mut |this, next| {
            this.loop_body(&stmt.body, next, done);
        });
        self.out.release(state);
        self.block(&stmt.orelse);
        self.out.place(done);
    }

    fn loop_body(&mut self, body: &[Stmt], next: Label, done: Label) {
        self.blocks.push(Block::Loop { next, done });
        self.block(body);
        self.blocks.pop();
    }

    /// Pushes what [`Self::each`] takes as its `state`.
    pub(super) fn push_iterable(&mut self, iterable: &Expr, is_async: bool) -> Reg {
        if !is_async {
            return self.push_collection(iterable);
        }
        let state = self.push(iterable);
        self.unary_intrinsic(Intrinsic::AsyncIter, state, state, iterable);
        state
    }

    /// Runs `body` with each item of `state`, the top temporary, in `target`. Falls through after the last.
    pub(super) fn each(&mut self, state: Reg, target: &Expr, is_async: bool, at: TextRange, body: Body<'_, 'a>) {
        if is_async {
            return self.each_async(state, target, at, body);
        }
        let (next, foot) = (self.out.label(), self.out.label());
        // The state of a loop takes three registers.
        self.out.temp();
        self.out.temp();
        self.out.emit_at(Op::ForPrepare { state }, at);
        let flow = self.out.lasting_flow();
        self.out.jump(foot);
        let head = self.out.loop_head(flow);

        let pair = match target {
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                Some(&elts[..]).filter(|parts| parts.len() == 2 && !parts.iter().any(Expr::is_starred_expr))
            }
            _ => None,
        };
        let parts = pair.unwrap_or(std::slice::from_ref(target));
        let dst = self.reserve_targets(parts);
        self.store_targets(parts, dst);
        self.scoped(|this| body(this, next));

        self.out.place(next);
        let cost = self.out.loop_cost(head, u8::MAX.into()) as u8;
        self.out.place(foot);
        match pair {
            // Of the two things that this does, unpacking fails more often.
            Some(_) => self.out.emit_at(Op::ForLoopPair { dst, state, cost, target: head }, target),
            None => self.out.emit_at(Op::ForLoop { dst, state, cost, target: head }, at),
        }
    }

    fn each_async(&mut self, iterator: Reg, target: &Expr, at: TextRange, body: Body<'_, 'a>) {
        let next = self.out.label();
        let head = self.out.loop_head(self.out.lasting_flow());
        let item = self.push_copy(iterator);
        let (outside, handler) = (self.out.protection, self.out.add_handler(item));
        self.out.protection.handler = handler;
        self.delegate(Intrinsic::AsyncNext, item, item, at);
        self.out.protection = outside;
        self.store_target(target, item);
        self.scoped(|this| body(this, next));

        self.out.place(next);
        let cost = self.out.loop_cost(head, u16::MAX);
        self.out.emit_at(Op::Loop { cost, target: head }, at);
        self.out.place_handler(handler);
        self.unary_intrinsic(Intrinsic::EndAsyncFor, item, item, at);
    }
}
