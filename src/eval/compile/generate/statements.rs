//! Blocks, and the statements that need no file of their own.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::super::descend;
use super::super::scope::{MODULE, bound_by, branches, is_future_import, raised_by, stamp_of};
use super::Unit;
use super::exits::Exit;
use crate::eval::code::{Constant, Intrinsic, Mode, Op, Reg};

impl Unit<'_> {
    pub(super) fn module_body(&mut self, body: &[Stmt]) {
        let mode = self.shared.source.mode;
        let gives_value = matches!(mode, Mode::Script | Mode::Eval);
        self.take_docstring(body);
        if let Some(doc) = self.doc.clone().filter(|_| mode != Mode::Single && (body.len() > 1 || !gives_value)) {
            let (src, name) = (self.push_text(&doc), self.name("__doc__"));
            self.out.emit(Op::StoreGlobal { src, name });
            self.out.release(src);
        }
        if let ([others @ .., Stmt::Expr(last)], true) = (body, gives_value) {
            self.block(others);
            self.out.range = last.range;
            let src = self.operand(&last.value);
            self.out.emit(Op::Return { src });
        } else {
            self.block(body);
        }
    }

    pub(super) fn block(&mut self, body: &[Stmt]) {
        descend(|| {
            for stmt in body {
                self.out.range = stmt.range();
                self.scoped(|this| this.statement(stmt));
            }
        });
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::FunctionDef(def) => self.function(def),
            Stmt::ClassDef(def) => self.class(def),
            Stmt::TypeAlias(alias) => self.type_alias(alias),
            Stmt::Return(stmt) => self.return_statement(stmt),
            Stmt::Delete(stmt) => stmt.targets.iter().for_each(|target| self.delete_target(target)),
            Stmt::Assign(stmt) => self.assign_statement(stmt),
            Stmt::AugAssign(stmt) => self.augmented_assignment(stmt),
            Stmt::AnnAssign(stmt) => self.annotated_assignment(stmt),
            Stmt::For(stmt) => self.for_statement(stmt),
            Stmt::While(stmt) => self.while_statement(stmt),
            Stmt::If(stmt) => self.if_statement(stmt),
            Stmt::With(stmt) => self.with_items(&stmt.items, stmt),
            Stmt::Match(stmt) => self.match_statement(stmt),
            Stmt::Raise(stmt) => {
                let op = match (raised_by(stmt), &stmt.cause) {
                    (Some(error), Some(cause)) => {
                        Op::RaiseFrom { src: self.held(error, &**cause), cause: self.operand(cause) }
                    }
                    (Some(error), None) => Op::Raise { src: self.operand(error) },
                    (None, _) => Op::RaiseActive,
                };
                self.out.emit_at(op, stmt);
            }
            Stmt::Try(stmt) => self.try_statement(stmt),
            Stmt::Assert(stmt) => self.assert_statement(stmt),
            Stmt::Import(stmt) => stmt.names.iter().for_each(|alias| self.import(alias, stmt.range)),
            Stmt::ImportFrom(stmt) if is_future_import(stmt) => {}
            Stmt::ImportFrom(stmt) => self.import_from(stmt),
            Stmt::Expr(stmt) if self.shared.source.mode == Mode::Single && self.frame == MODULE => {
                let (dst, src) = (self.out.temp(), self.operand(&stmt.value));
                self.unary_intrinsic(Intrinsic::Display, dst, src, stmt);
            }
            Stmt::Expr(stmt) => self.discard(&stmt.value),
            Stmt::Break(_) => self.leave(Exit::Break, None),
            Stmt::Continue(_) => self.leave(Exit::Continue, None),
            Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Pass(_) | Stmt::IpyEscapeCommand(_) => {}
        }
    }

    /// Evaluates `expr` for its effects.
    pub(super) fn discard(&mut self, expr: &Expr) {
        if !expr.is_literal_expr() {
            self.scoped(|this| {
                this.operand(expr);
            });
        }
    }

    fn if_statement(&mut self, stmt: &ast::StmtIf) {
        let done = self.out.label();
        for (test, body) in branches(stmt, self.is_library()) {
            match (test, self.plain_jump(body)) {
                (None, _) => self.block(body),
                (Some(test), Some(target)) => self.jump_if(test, true, target),
                (Some(test), None) => {
                    let next = self.out.label();
                    self.jump_if(test, false, next);
                    self.block(body);
                    // The last branch just falls through.
                    if body.last().is_none_or(|last| last.end() < stmt.end()) {
                        self.out.jump(done);
                    }
                    self.out.place(next);
                }
            }
        }
        self.out.place(done);
    }

    fn assert_statement(&mut self, stmt: &ast::StmtAssert) {
        let holds = self.out.label();
        self.jump_if(&stmt.test, true, holds);
        let dst = self.out.temp();
        if let Some(message) = &stmt.msg {
            self.expression(message, dst);
        }
        let count = stmt.msg.is_some().into();
        self.out.emit_at(Op::Intrinsic { dst, first: dst, count, which: Intrinsic::AssertionError }, &*stmt.test);
        self.out.emit(Op::Raise { src: dst });
        self.out.place(holds);
    }

    /// `members` are the names that the statement takes from it.
    fn push_module(&mut self, name: &str, members: &[ast::Alias], at: TextRange) -> Reg {
        let module = self.push_text(name);
        if !members.is_empty() {
            let names = members.iter().map(|alias| Constant::Str(self.mangled(&alias.name)));
            self.push_constant(Constant::Tuple(names.collect()));
        }
        self.intrinsic(Intrinsic::Import, module, module, at);
        module
    }

    fn import(&mut self, alias: &ast::Alias, at: TextRange) {
        let mark = self.out.mark();
        let mut module = self.push_module(&alias.name, &[], at);
        if let (Some((package, _)), None) = (alias.name.split_once('.'), &alias.asname) {
            module = self.push_module(package, &[], at);
        }
        self.store(stamp_of(&bound_by(alias).node_index), module);
        self.out.release(mark);
    }

    fn import_from(&mut self, stmt: &ast::StmtImportFrom) {
        let name = ".".repeat(stmt.level as usize) + stmt.module.as_deref().unwrap_or_default();
        let module = self.push_module(&name, &stmt.names, stmt.range);
        for alias in &stmt.names {
            if alias.name.as_str() == "*" {
                return self.intrinsic(Intrinsic::ImportStar, module, module, stmt);
            }
            let value = self.push_text(&self.mangled(&alias.name));
            self.out.emit_at(Op::Intrinsic { dst: value, first: module, count: 2, which: Intrinsic::ImportFrom }, stmt);
            self.store(stamp_of(&bound_by(alias).node_index), value);
            self.out.release(value);
        }
    }
}
