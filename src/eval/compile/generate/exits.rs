//! `break`, `continue` and `return`, and what they must do on their way out.

use ruff_python_ast::{self as ast, Stmt};

use super::super::scope::SymbolId;
use super::Unit;
use super::assembler::{Label, Protection};
use crate::eval::code::{CompareOp, Op, Reg, Test};

/// The discriminant is the reason recorded for a [`Cleanup`]. Zero stands for reaching the end of the body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Break = 1,
    Continue,
    Return,
}

/// A `finally` or the exit of a `with`. Its code is written once: whatever leaves early records why, and is resumed
/// afterwards.
#[derive(Clone, Copy)]
pub struct Cleanup {
    pub entry: Label,
    reason: Reg,
    /// What is being returned.
    value: Reg,
    /// One bit for each [`Exit`] that passes through.
    exits: u8,
}

#[derive(Clone, Copy)]
pub enum Block {
    Loop {
        next: Label,
        done: Label,
    },
    /// The body of a `try` or a `with`, and the protection in it.
    Protected(Protection),
    /// The body of `except ... as name`.
    Naming(SymbolId),
    Cleanup(Cleanup),
}

impl Unit<'_> {
    pub(super) fn return_statement(&mut self, stmt: &ast::StmtReturn) {
        let unbinds = self.blocks.iter().any(|block| matches!(block, Block::Naming(_)));
        let value = stmt.value.as_deref().filter(|value| !value.is_none_literal_expr());
        let value = value.map(|value| if unbinds { self.push(value) } else { self.operand(value) });
        self.out.range = stmt.range;
        self.leave(Exit::Return, value);
    }

    /// Where `body` goes, if all it does is jump.
    pub(super) fn plain_jump(&self, body: &[Stmt]) -> Option<Label> {
        match (body, self.blocks.last()?) {
            ([Stmt::Break(_)], Block::Loop { done, .. }) => Some(*done),
            ([Stmt::Continue(_)], Block::Loop { next, .. }) => Some(*next),
            _ => None,
        }
    }

    /// `value` is what to return, if not None.
    pub(super) fn leave(&mut self, exit: Exit, value: Option<Reg>) {
        let protection = self.out.protection;
        for depth in (0..self.blocks.len()).rev() {
            if self.out.flow.is_none() {
                break;
            }
            match &mut self.blocks[depth] {
                Block::Loop { .. } if exit == Exit::Return => {}
                Block::Loop { next, done } => self.out.jump(if exit == Exit::Break { *done } else { *next }),
                Block::Protected(within) => {
                    self.out.protection = *within;
                    self.out.settle();
                }
                &mut Block::Naming(symbol) => self.unbind(symbol),
                Block::Cleanup(cleanup) => {
                    cleanup.exits |= 1 << exit as u8;
                    match value {
                        Some(src) => self.out.copy(cleanup.value, src),
                        None if exit == Exit::Return => self.out.emit(Op::LoadNone { dst: cleanup.value }),
                        None => {}
                    }
                    self.out.emit(Op::LoadInt { dst: cleanup.reason, value: exit as i32 });
                    self.out.jump(cleanup.entry);
                }
            }
        }
        self.out.emit(value.map_or(Op::ReturnNone, |src| Op::Return { src }));
        self.out.protection = protection;
    }

    /// Takes two temporaries, which must last until [`Self::resume_exits`].
    pub(super) fn new_cleanup(&mut self) -> Cleanup {
        let (reason, value) = (self.out.temp(), self.out.temp());
        // A checkpoint of a suspended frame stores these, whether or not anything has left early.
        if self.scope().yields || self.scope().awaits {
            self.out.emit(Op::LoadInt { dst: reason, value: 0 });
            self.out.emit(Op::LoadNone { dst: value });
        }
        Cleanup { entry: self.out.label(), reason, value, exits: 0 }
    }

    /// Writes `body` with its exceptions going to `handler`, and its early exits to the cleanup's entry, which the
    /// caller places next.
    pub(super) fn before_cleanup(&mut self, cleanup: &mut Cleanup, handler: u32, body: impl FnOnce(&mut Self)) {
        self.blocks.push(Block::Cleanup(*cleanup));
        self.protected(handler, body);
        if let Some(Block::Cleanup(used)) = self.blocks.pop() {
            *cleanup = used;
        }
        if cleanup.exits != 0 {
            self.out.emit(Op::LoadInt { dst: cleanup.reason, value: 0 });
        }
    }

    /// Writes `body` with its exceptions going to `handler`.
    pub(super) fn protected(&mut self, handler: u32, body: impl FnOnce(&mut Self)) {
        let outside = self.out.protection;
        self.out.protection.handler = handler;
        self.blocks.push(Block::Protected(self.out.protection));
        self.scoped(body);
        self.blocks.pop();
        self.out.settle();
        self.out.protection = outside;
    }

    /// After a cleanup, goes on with whatever was under way.
    pub(super) fn resume_exits(&mut self, cleanup: Cleanup) {
        for exit in [Exit::Break, Exit::Continue, Exit::Return] {
            if cleanup.exits & 1 << exit as u8 != 0 {
                let (test, target) = (Test::new(CompareOp::Eq, false), self.out.label());
                self.out.emit(Op::JumpIfCompareInt { left: cleanup.reason, right: exit as i8, test, target });
                self.leave(exit, (exit == Exit::Return).then_some(cleanup.value));
                self.out.place(target);
            }
        }
    }
}
