//! Operands, operators, attributes, subscripts and suspension.

use ruff_python_ast::{self as ast, Expr, Operator};
use ruff_text_size::{Ranged, TextRange};

use super::super::scope::stamp_of;
use super::super::{descend, fold};
use super::Unit;
use crate::eval::code::{BinaryOp, Constant, Intrinsic, Op, Reg, UnaryOp};

/// How far before an attribute's name to look for a line break.
const MAX_ATTRIBUTE_GAP: usize = 256;

impl Unit<'_> {
    /// Evaluates `expr` into `dst`.
    pub(super) fn expression(&mut self, expr: &Expr, dst: Reg) {
        if let Some(constant) = fold::constant(expr) {
            self.load_constant(dst, constant);
        } else if let Expr::Name(name) = expr {
            self.load(stamp_of(&name.node_index), dst, name.range);
        } else if !self.has_failed() {
            descend(|| self.scoped(|this| this.compound(expr, dst)));
        }
    }

    /// Evaluates `expr` into a new temporary.
    pub(super) fn push(&mut self, expr: &Expr) -> Reg {
        let dst = self.out.temp();
        self.expression(expr, dst);
        dst
    }

    /// Evaluates `expr`, or takes None for it, into `dst`.
    pub(super) fn optional(&mut self, expr: Option<&Expr>, dst: Reg) {
        match expr {
            Some(expr) => self.expression(expr, dst),
            None => self.out.emit(Op::LoadNone { dst }),
        }
    }

    /// Evaluates `expr` if its value is to be had in the register of a variable.
    pub(super) fn in_variable(&mut self, expr: &Expr) -> Option<Reg> {
        match expr {
            Expr::Name(name) => {
                let reg = self.register_named(expr)?;
                self.check_bound(stamp_of(&name.node_index), reg, name.range);
                Some(reg)
            }
            Expr::Named(named) => {
                let reg = self.register_named(&named.target)?;
                self.assign(&named.target, &named.value);
                Some(reg)
            }
            _ => None,
        }
    }

    /// A register with the value of `expr`, to be read before anything else is evaluated.
    pub(super) fn operand(&mut self, expr: &Expr) -> Reg {
        self.in_variable(expr).unwrap_or_else(|| self.push(expr))
    }

    /// An [`operand`](Self::operand) that keeps its value while the code in `later` is evaluated.
    pub(super) fn held(&mut self, expr: &Expr, later: impl Ranged) -> Reg {
        if self.scopes.has_walrus(later.range()) { self.push(expr) } else { self.operand(expr) }
    }

    /// A [`held`](Self::held) operand of the instruction that writes `dst`. Using `dst` for it lets a chain of any
    /// length run in one register.
    pub(super) fn leading(&mut self, expr: &Expr, later: impl Ranged, dst: Reg) -> Reg {
        if !self.scopes.has_walrus(later.range())
            && let Some(reg) = self.in_variable(expr)
        {
            return reg;
        }
        let reg = self.scratch(dst);
        self.expression(expr, reg);
        reg
    }

    /// The only operand of the instruction that writes `dst`.
    pub(super) fn sole(&mut self, expr: &Expr, dst: Reg) -> Reg {
        self.leading(expr, TextRange::default(), dst)
    }

    fn compound(&mut self, expr: &Expr, dst: Reg) {
        match expr {
            Expr::BoolOp(_) => self.in_steps(dst, |this, value| this.short_circuit(expr, value, [None; 2])),
            Expr::Named(named) => match self.in_variable(expr) {
                Some(reg) => self.out.copy(dst, reg),
                None => self.in_steps(dst, |this, value| {
                    this.expression(&named.value, value);
                    this.store_target(&named.target, value);
                }),
            },
            Expr::BinOp(binary) => {
                let left = self.leading(&binary.left, &*binary.right, dst);
                self.binary(dst, left, binary.op, &binary.right, false, binary.range);
            }
            Expr::UnaryOp(unary) => {
                let src = self.sole(&unary.operand, dst);
                let op = match unary.op {
                    ast::UnaryOp::Not => Op::Not { dst, src },
                    ast::UnaryOp::Invert => Op::Unary { dst, src, op: UnaryOp::Invert },
                    ast::UnaryOp::UAdd => Op::Unary { dst, src, op: UnaryOp::Pos },
                    ast::UnaryOp::USub => Op::Unary { dst, src, op: UnaryOp::Neg },
                };
                self.out.emit_at(op, expr);
            }
            Expr::Lambda(lambda) => self.in_steps(dst, |this, function| this.lambda(lambda, function)),
            Expr::If(choice) => {
                let (otherwise, done) = (self.out.label(), self.out.label());
                self.jump_if(&choice.test, false, otherwise);
                self.expression(&choice.body, dst);
                self.out.jump(done);
                self.out.place(otherwise);
                self.expression(&choice.orelse, dst);
                self.out.place(done);
            }
            Expr::Dict(dict) => self.dict(dict, dst),
            Expr::Set(set) => self.set(set, dst),
            Expr::List(list) => self.list(&list.elts, dst, list.range),
            Expr::Tuple(tuple) => self.tuple(&tuple.elts, dst, tuple.range),
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) => {
                self.in_steps(dst, |this, result| this.comprehension(expr, result));
            }
            Expr::Generator(generator) => self.generator_expression(generator, dst),
            Expr::Await(wait) => self.delegate_to(&wait.value, Intrinsic::Awaitable, dst, wait.range),
            Expr::YieldFrom(from) => self.delegate_to(&from.value, Intrinsic::YieldFromIter, dst, from.range),
            Expr::Yield(give) => {
                let src = match &give.value {
                    Some(value) => self.sole(value, dst),
                    None => self.push_constant(Constant::None),
                };
                self.out.emit_at(Op::Yield { dst, src }, expr);
            }
            Expr::Compare(compare) => self.comparison(compare, dst),
            Expr::Call(call) => self.call(call, dst),
            Expr::FString(string) => self.f_string(string, dst),
            Expr::TString(string) => self.t_string(string, dst),
            Expr::Attribute(attribute) => {
                let (object, name) = (self.sole(&attribute.value, dst), self.attribute_name(&attribute.attr));
                self.out.emit_at(Op::GetAttr { dst, object, name }, self.attribute_range(attribute));
            }
            Expr::Subscript(subscript) => self.subscript(subscript, dst),
            Expr::Slice(slice) => {
                let bounds = self.slice_bounds(slice);
                self.out.emit_at(Op::BuildSlice { dst, bounds }, expr);
            }
            // The index of `a[*b]` is a tuple. The scope pass refuses other stray stars.
            Expr::Starred(_) => self.tuple(std::slice::from_ref(expr), dst, expr.range()),
            Expr::Name(_)
            | Expr::StringLiteral(_)
            | Expr::BytesLiteral(_)
            | Expr::NumberLiteral(_)
            | Expr::BooleanLiteral(_)
            | Expr::NoneLiteral(_)
            | Expr::EllipsisLiteral(_)
            | Expr::IpyEscapeCommand(_) => {}
        }
    }

    /// Makes a value for `dst` in a register that `write` may write more than once.
    pub(super) fn in_steps(&mut self, dst: Reg, write: impl FnOnce(&mut Self, Reg)) {
        let value = self.scratch(dst);
        write(self, value);
        self.out.copy(dst, value);
    }

    pub(super) fn binary(&mut self, dst: Reg, left: Reg, op: Operator, right: &Expr, in_place: bool, at: TextRange) {
        let immediate = fold::small_int(right).and_then(|right| match op {
            Operator::Add => Some(Op::AddInt { dst, left, right, in_place }),
            Operator::Sub => Some(Op::SubInt { dst, left, right, in_place }),
            Operator::Mult => Some(Op::MulInt { dst, left, right, in_place }),
            Operator::FloorDiv if right > 0 => Some(Op::FloorDivInt { dst, left, right, in_place }),
            Operator::Mod if right > 0 => Some(Op::ModInt { dst, left, right, in_place }),
            _ => None,
        });
        let op = immediate.unwrap_or_else(|| {
            let right = if left == dst { self.operand(right) } else { self.sole(right, dst) };
            let general = |op| Op::Binary { dst, left, right, op, in_place };
            match op {
                Operator::Add => Op::Add { dst, left, right, in_place },
                Operator::Sub => Op::Sub { dst, left, right, in_place },
                Operator::Mult => Op::Mul { dst, left, right, in_place },
                Operator::Div => Op::Div { dst, left, right, in_place },
                Operator::FloorDiv => Op::FloorDiv { dst, left, right, in_place },
                Operator::Mod => Op::Mod { dst, left, right, in_place },
                Operator::MatMult => general(BinaryOp::MatMul),
                Operator::Pow => general(BinaryOp::Pow),
                Operator::LShift => general(BinaryOp::LShift),
                Operator::RShift => general(BinaryOp::RShift),
                Operator::BitOr => general(BinaryOp::Or),
                Operator::BitXor => general(BinaryOp::Xor),
                Operator::BitAnd => general(BinaryOp::And),
            }
        });
        self.out.emit_at(op, at);
    }

    /// In a chain that is spread over lines, a traceback shows the line of the attribute's name.
    pub(super) fn attribute_range(&self, attribute: &ast::ExprAttribute) -> TextRange {
        let before = &self.text().as_bytes()[attribute.start().to_usize()..attribute.attr.start().to_usize()];
        let gap = &before[before.len().saturating_sub(MAX_ATTRIBUTE_GAP)..];
        if gap.contains(&b'\n') { attribute.attr.range } else { attribute.range }
    }

    fn subscript(&mut self, subscript: &ast::ExprSubscript, dst: Reg) {
        let object = self.leading(&subscript.value, &*subscript.slice, dst);
        let op = if let Expr::Slice(slice) = &*subscript.slice {
            Op::GetSlice { dst, object, bounds: self.slice_bounds(slice) }
        } else if let Some(key) = fold::constant(&subscript.slice) {
            Op::GetItemConst { dst, object, index: self.constant(key) }
        } else {
            Op::GetItem { dst, object, key: self.operand(&subscript.slice) }
        };
        self.out.emit_at(op, subscript);
    }

    fn slice_bounds(&mut self, slice: &ast::ExprSlice) -> Reg {
        let first = self.out.mark();
        for bound in [&slice.lower, &slice.upper, &slice.step] {
            let dst = self.out.temp();
            self.optional(bound.as_deref(), dst);
        }
        first
    }

    fn delegate_to(&mut self, value: &Expr, to_iterator: Intrinsic, dst: Reg, at: TextRange) {
        let state = self.top_scratch(dst);
        self.expression(value, state);
        self.delegate(to_iterator, dst, state, at);
    }

    /// Makes an iterator of `state`, the top temporary, and suspends until that returns into `dst`.
    pub(super) fn delegate(&mut self, to_iterator: Intrinsic, dst: Reg, state: Reg, at: TextRange) {
        self.unary_intrinsic(to_iterator, state, state, at);
        self.push_constant(Constant::None);
        self.out.emit(Op::Delegate { dst, state });
        self.out.release_above(state);
    }
}
