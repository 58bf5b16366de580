//! `try` and `with`.

use ruff_python_ast::{self as ast, ExceptHandler};
use ruff_text_size::{Ranged, TextRange};

use super::super::descend;
use super::super::scope::stamp_of;
use super::Unit;
use super::assembler::Label;
use super::exits::Block;
use crate::eval::code::{Constant, Intrinsic, Op, Reg};

impl Unit<'_> {
    pub(super) fn try_statement(&mut self, stmt: &ast::StmtTry) {
        self.out.settle();
        if stmt.finalbody.is_empty() {
            return self.try_except(stmt);
        }
        let mut cleanup = self.new_cleanup();
        let (outside, handler) = (self.out.protection, self.out.add_handler(self.out.mark()));
        self.before_cleanup(&mut cleanup, handler, |this| this.try_except(stmt));
        let completed = self.out.lasting_flow();

        self.out.place(cleanup.entry);
        let exception = self.push_constant(Constant::None);
        self.out.place_handler(handler);
        self.out.protection.handling = handler;
        self.block(&stmt.finalbody);
        self.out.protection = outside;
        self.reraise_unless_none(exception);
        self.resume_exits(cleanup);
        self.out.assume(completed);
    }

    fn reraise_unless_none(&mut self, src: Reg) {
        let target = self.out.label();
        self.out.emit(Op::JumpIfNone { src, when: true, target });
        self.out.emit(Op::Reraise { src });
        self.out.place(target);
    }

    fn try_except(&mut self, stmt: &ast::StmtTry) {
        if stmt.handlers.is_empty() {
            return self.block(&stmt.body);
        }
        let (outside, handler) = (self.out.protection, self.out.add_handler(self.out.mark()));
        let done = self.out.label();
        self.protected(handler, |this| this.block(&stmt.body));
        self.block(&stmt.orelse);
        self.out.jump(done);

        self.out.place_handler(handler);
        let exception = self.out.temp();
        self.out.protection.handling = handler;
        if stmt.is_star {
            self.star_clauses(stmt, exception);
        } else {
            self.except_clauses(stmt, exception, done);
        }
        self.out.protection = outside;
        self.out.place(done);
    }

    fn except_clauses(&mut self, stmt: &ast::StmtTry, exception: Reg, done: Label) {
        for ExceptHandler::ExceptHandler(clause) in &stmt.handlers {
            let next = self.out.label();
            if let Some(classes) = clause.type_.as_deref() {
                let op = Op::JumpIfNoMatch { exception, classes: self.operand(classes), target: next };
                self.out.emit_at(op, clause);
                self.out.release_above(exception);
            }
            self.clause_body(clause, exception, done);
            self.out.place(next);
        }
        self.out.emit(Op::Reraise { src: exception });
    }

    /// Runs a clause that has caught `exception`, and goes on at `done`. Its name is unbound on every way out.
    fn clause_body(&mut self, clause: &ast::ExceptHandlerExceptHandler, exception: Reg, done: Label) {
        let Some(name) = &clause.name else {
            self.block(&clause.body);
            return self.out.jump(done);
        };
        let symbol = stamp_of(&name.node_index);
        self.store(symbol, exception);
        let handler = self.out.add_handler(self.out.mark());
        self.blocks.push(Block::Naming(symbol));
        self.protected(handler, |this| this.block(&clause.body));
        self.blocks.pop();
        self.unbind(symbol);
        self.out.jump(done);

        self.out.place_handler(handler);
        let raised = self.out.temp();
        self.unbind(symbol);
        self.out.emit(Op::Reraise { src: raised });
        self.out.release(raised);
    }

    /// Each clause takes its part of `original`, the top temporary. What they raise, and what none takes, is raised.
    fn star_clauses(&mut self, stmt: &ast::StmtTry, original: Reg) {
        let raised = self.out.temp();
        self.out.emit(Op::BuildList { dst: raised, first: raised, count: 0 });
        let matched = self.out.temp();
        let rest = self.push_copy(original);
        for ExceptHandler::ExceptHandler(clause) in &stmt.handlers {
            let next = self.out.label();
            let classes = self.out.temp();
            self.optional(clause.type_.as_deref(), classes);
            self.intrinsic(Intrinsic::SplitGroup, matched, rest, clause);
            self.out.emit(Op::Unpack { first: matched, src: matched, count: 2 });
            self.out.emit(Op::JumpIfNone { src: matched, when: true, target: next });

            // One handler serves twice: its register holds the part being handled, until the clause raises into it.
            let (outside, handler) = (self.out.protection, self.out.add_handler(matched));
            (self.out.protection.handler, self.out.protection.handling) = (handler, handler);
            let ended = self.out.label();
            self.clause_body(clause, matched, ended);
            self.out.place(ended);
            self.out.settle();
            self.out.jump(next);
            self.out.protection = outside;
            self.out.place_handler(handler);
            self.out.emit(Op::ListAppend { list: raised, src: matched });
            self.out.place(next);
        }
        self.out.emit(Op::ListAppend { list: raised, src: rest });
        self.out.release_above(raised);
        self.intrinsic(Intrinsic::RegroupRaised, raised, original, stmt);
        self.out.temp();
        self.reraise_unless_none(raised);
    }

    /// Writes the first of `items` around the others, and the last around the body.
    pub(super) fn with_items(&mut self, items: &[ast::WithItem], stmt: &ast::StmtWith) {
        let Some((item, inner)) = items.split_first() else { return self.block(&stmt.body) };
        if self.has_failed() {
            return;
        }
        let at = item.context_expr.range();
        let (load_exit, load_enter) = match stmt.is_async {
            true => (Intrinsic::LoadAsyncExit, Intrinsic::LoadAsyncEnter),
            false => (Intrinsic::LoadExit, Intrinsic::LoadEnter),
        };
        let mut cleanup = self.new_cleanup();
        let exit = self.out.temp();
        let entered = self.push(&item.context_expr);
        // Were a tool's failure to surface after `__enter__` and outside the handler, `__exit__` would be skipped.
        self.out.settle();
        self.unary_intrinsic(load_exit, exit, entered, at);
        self.unary_intrinsic(load_enter, entered, entered, at);
        self.call_with_nones(entered, 0, at);
        if stmt.is_async {
            self.delegate(Intrinsic::AwaitableFromEnter, entered, entered, at);
        }

        let exception = entered;
        let (outside, handler) = (self.out.protection, self.out.add_handler(exception));
        self.before_cleanup(&mut cleanup, handler, |this| {
            item.optional_vars.iter().for_each(|target| this.store_target(target, entered));
            descend(|| this.with_items(inner, stmt));
        });
        let (completed, done) = (self.out.flow, self.out.label());
        self.out.place(cleanup.entry);
        self.out.release_above(exit);
        self.call_with_nones(exit, 3, at);
        if stmt.is_async {
            self.delegate(Intrinsic::AwaitableFromExit, exit, exit, at);
        }
        self.resume_exits(cleanup);
        self.out.assume(completed);
        self.out.jump(done);

        self.out.place_handler(handler);
        self.out.temp();
        self.out.protection.handling = handler;
        let verdict = self.out.temp();
        self.out.emit_at(Op::Intrinsic { dst: verdict, first: exit, count: 2, which: Intrinsic::CallExit }, at);
        if stmt.is_async {
            self.delegate(Intrinsic::AwaitableFromExit, verdict, verdict, at);
        }
        self.out.emit(Op::JumpIf { src: verdict, when: true, target: done });
        self.out.protection = outside;
        self.out.emit(Op::Reraise { src: exception });
        self.out.place(done);
    }

    /// Calls `base`, the top temporary, with None for each argument, and leaves the result there.
    fn call_with_nones(&mut self, base: Reg, count: u8, at: TextRange) {
        self.out.temp();
        for _ in 0..count {
            self.push_constant(Constant::None);
        }
        self.out.emit_at(Op::Call { dst: base, base, count }, at);
        self.out.release_above(base);
    }
}
