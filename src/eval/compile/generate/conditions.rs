//! Comparisons, `and`, `or`, and jumps on the truth of an expression.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::super::{descend, fold};
use super::Unit;
use super::assembler::Label;
use crate::eval::code::{CompareOp, Constant, Op, Reg, Test};

enum Comparison {
    Rich(CompareOp),
    Is { negate: bool },
    In { negate: bool },
}

impl From<CmpOp> for Comparison {
    fn from(op: CmpOp) -> Self {
        match op {
            CmpOp::Eq => Self::Rich(CompareOp::Eq),
            CmpOp::NotEq => Self::Rich(CompareOp::Ne),
            CmpOp::Lt => Self::Rich(CompareOp::Lt),
            CmpOp::LtE => Self::Rich(CompareOp::Le),
            CmpOp::Gt => Self::Rich(CompareOp::Gt),
            CmpOp::GtE => Self::Rich(CompareOp::Ge),
            CmpOp::Is | CmpOp::IsNot => Self::Is { negate: op == CmpOp::IsNot },
            CmpOp::In | CmpOp::NotIn => Self::In { negate: op == CmpOp::NotIn },
        }
    }
}

fn compare(dst: Reg, left: Reg, op: CmpOp, right: Reg) -> Op {
    match op.into() {
        Comparison::Rich(op) => Op::Compare { dst, left, right, op },
        Comparison::Is { negate } => Op::Is { dst, left, right, negate },
        Comparison::In { negate } => Op::Contains { dst, item: left, container: right, negate },
    }
}

impl Unit<'_> {
    /// Jumps to `target` if the truth of `expr` is `when`.
    pub(super) fn jump_if(&mut self, expr: &Expr, when: bool, target: Label) {
        descend(|| self.scoped(|this| this.branch(expr, when, target)));
    }

    fn branch(&mut self, expr: &Expr, when: bool, target: Label) {
        match expr {
            Expr::UnaryOp(unary) if unary.op == ast::UnaryOp::Not => self.jump_if(&unary.operand, !when, target),
            Expr::BoolOp(bool_op) => {
                let Some((last, others)) = bool_op.values.split_last() else { return };
                let (decisive, done) = (bool_op.op == BoolOp::Or, self.out.label());
                for value in others {
                    self.jump_if(value, decisive, if decisive == when { target } else { done });
                }
                self.jump_if(last, when, target);
                self.out.place(done);
            }
            Expr::If(choice) => {
                let (otherwise, done) = (self.out.label(), self.out.label());
                self.jump_if(&choice.test, false, otherwise);
                self.jump_if(&choice.body, when, target);
                self.out.jump(done);
                self.out.place(otherwise);
                self.jump_if(&choice.orelse, when, target);
                self.out.place(done);
            }
            Expr::Compare(chain) => {
                let (Some(&last_op), Some(last)) = (chain.ops.last(), chain.comparators.last()) else { return };
                let done = self.out.label();
                let left = self.chain(chain, |this, left, op, right| {
                    this.jump_on(left, op, right, false, if when { done } else { target });
                });
                self.jump_if_compared(left, last_op, last, when, target, chain.range);
                self.out.place(done);
            }
            _ => match fold::truth(expr) {
                Some(truth) if truth == when => self.out.jump(target),
                Some(_) => {}
                None => {
                    let src = self.operand(expr);
                    self.out.emit_at(Op::JumpIf { src, when, target }, expr);
                }
            },
        }
    }

    /// Evaluates all operands of a chain but the last, with `link` for each comparison between them. Returns the left
    /// operand of the last comparison.
    fn chain(&mut self, chain: &ast::ExprCompare, mut link: impl FnMut(&mut Self, Reg, CmpOp, Reg)) -> Reg {
        let after = |operand: &Expr| TextRange::new(operand.end(), chain.end());
        let mut left = self.held(&chain.left, after(&chain.left));
        let middle = &chain.comparators[..chain.comparators.len().saturating_sub(1)];
        if middle.is_empty() {
            return left;
        }
        let spare = [self.out.temp(), self.out.temp()];
        for (index, (operand, &op)) in middle.iter().zip(&chain.ops).enumerate() {
            let right = self.leading(operand, after(operand), spare[index % 2]);
            self.out.range = chain.range;
            link(self, left, op, right);
            left = right;
        }
        left
    }

    pub(super) fn jump_if_compared(
        &mut self,
        left: Reg,
        op: CmpOp,
        right: &Expr,
        when: bool,
        target: Label,
        at: TextRange,
    ) {
        match (op.into(), fold::small_int(right).and_then(|value| i8::try_from(value).ok())) {
            (Comparison::Rich(op), Some(right)) => {
                self.out.emit_at(Op::JumpIfCompareInt { left, right, test: Test::new(op, when), target }, at);
            }
            (Comparison::Is { negate }, _) if right.is_none_literal_expr() => {
                self.out.emit_at(Op::JumpIfNone { src: left, when: when != negate, target }, at);
            }
            _ => self.scoped(|this| {
                let right = this.last_operand(op, right);
                this.out.range = at;
                this.jump_on(left, op, right, when, target);
            }),
        }
    }

    fn jump_on(&mut self, left: Reg, op: CmpOp, right: Reg, when: bool, target: Label) {
        match op.into() {
            Comparison::Rich(op) => self.out.emit(Op::JumpIfCompare { left, right, test: Test::new(op, when), target }),
            Comparison::In { negate } => {
                self.out.emit(Op::JumpIfContains { item: left, container: right, when: when != negate, target });
            }
            Comparison::Is { .. } => self.scoped(|this| {
                let src = this.out.temp();
                this.out.emit(compare(src, left, op, right));
                this.out.emit(Op::JumpIf { src, when, target });
            }),
        }
    }

    fn last_operand(&mut self, op: CmpOp, right: &Expr) -> Reg {
        match op {
            CmpOp::In | CmpOp::NotIn => self.in_variable(right).unwrap_or_else(|| self.push_collection(right)),
            _ => self.operand(right),
        }
    }

    /// Evaluates something that is only searched or iterated over, so that a display of constants need not be built.
    pub(super) fn push_collection(&mut self, expr: &Expr) -> Reg {
        let constant = match expr {
            Expr::List(list) => fold::tuple(&list.elts),
            Expr::Set(set) => set.iter().map(fold::constant).collect::<Option<_>>().map(Constant::FrozenSet),
            _ => None,
        };
        match constant {
            Some(constant) => self.push_constant(constant),
            None => self.push(expr),
        }
    }

    pub(super) fn comparison(&mut self, chain: &ast::ExprCompare, dst: Reg) {
        let (Some(&last_op), Some(last)) = (chain.ops.last(), chain.comparators.last()) else { return };
        if chain.ops.len() == 1 {
            let left = self.leading(&chain.left, last, dst);
            let right = self.last_operand(last_op, last);
            return self.out.emit_at(compare(dst, left, last_op, right), chain);
        }
        self.in_steps(dst, |this, result| {
            let done = this.out.label();
            let left = this.chain(chain, |this, left, op, right| {
                this.out.emit(compare(result, left, op, right));
                this.out.emit(Op::JumpIf { src: result, when: false, target: done });
            });
            let right = this.last_operand(last_op, last);
            this.out.emit_at(compare(result, left, last_op, right), chain);
            this.out.place(done);
        });
    }

    /// Evaluates `expr` into the temporary `dst`. A value that an `and` has found false, or an `or` true, goes on at
    /// `known[0]` or `known[1]` where given, so that its truth is not asked for twice.
    pub(super) fn short_circuit(&mut self, expr: &Expr, dst: Reg, mut known: [Option<Label>; 2]) {
        let Expr::BoolOp(bool_op) = expr else { return self.expression(expr, dst) };
        let Some((last, others)) = bool_op.values.split_last() else { return };
        let (when, done) = (bool_op.op == BoolOp::Or, self.out.label());
        let target = *known[usize::from(when)].get_or_insert(done);
        for value in others {
            let next = self.out.label();
            let onward = if when { [Some(next), Some(target)] } else { [Some(target), Some(next)] };
            descend(|| self.short_circuit(value, dst, onward));
            self.out.emit_at(Op::JumpIf { src: dst, when, target }, expr);
            self.out.place(next);
        }
        descend(|| self.short_circuit(last, dst, known));
        self.out.place(done);
    }
}
