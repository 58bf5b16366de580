//! Assignment, augmented assignment and `del`.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::super::descend;
use super::super::scope::stamp_of;
use super::Unit;
use crate::eval::code::{Constant, Intrinsic, Op, Reg};

fn parts_of(expr: &Expr) -> Option<&[Expr]> {
    match expr {
        Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => Some(elts),
        _ => None,
    }
}

impl Unit<'_> {
    pub(super) fn assign_statement(&mut self, stmt: &ast::StmtAssign) {
        if let [target] = &stmt.targets[..] {
            return self.assign(target, &stmt.value);
        }
        let src = self.push(&stmt.value);
        stmt.targets.iter().for_each(|target| self.store_target(target, src));
    }

    pub(super) fn assign(&mut self, target: &Expr, value: &Expr) {
        let mark = self.out.mark();
        if let Some(dst) = self.register_named(target) {
            self.expression(value, dst);
            self.out.set_bound(dst, true);
        } else if let (Some(targets), Some(values)) = (parts_of(target), parts_of(value))
            && targets.len() == values.len()
            && targets.len() <= self.out.chunk()
            && !targets.iter().chain(values).any(Expr::is_starred_expr)
        {
            self.assign_each(targets, values);
        } else {
            let src = self.held(value, target);
            self.store_target(target, src);
        }
        self.out.release(mark);
    }

    /// `a, b = c, d`, without the tuple.
    fn assign_each(&mut self, targets: &[Expr], values: &[Expr]) {
        let (Some((last_target, other_targets)), Some((last_value, other_values))) =
            (targets.split_last(), values.split_last())
        else {
            return;
        };
        let first = self.out.mark();
        for value in other_values {
            self.push(value);
        }
        // Among distinct variables the order of the stores cannot be seen, so the last value can go straight home.
        let last = self.register_named(last_target);
        if last.is_some()
            && other_targets.iter().all(|other| self.register_named(other).is_some_and(|reg| Some(reg) != last))
        {
            self.assign(last_target, last_value);
            self.store_targets(other_targets, first);
        } else {
            self.push(last_value);
            self.store_targets(targets, first);
        }
    }

    /// Consecutive registers for the values of `targets`: their own if they have such, else new temporaries.
    pub(super) fn reserve_targets(&mut self, targets: &[Expr]) -> Reg {
        if let Some(first) = targets.first().and_then(|target| self.register_named(target))
            && targets
                .iter()
                .zip(usize::from(first)..)
                .all(|(target, reg)| self.register_named(target).map(usize::from) == Some(reg))
        {
            return first;
        }
        let first = self.out.mark();
        for _ in targets {
            self.out.temp();
        }
        first
    }

    pub(super) fn store_targets(&mut self, targets: &[Expr], first: Reg) {
        targets.iter().zip(first..Reg::MAX).for_each(|(target, src)| self.store_target(target, src));
    }

    pub(super) fn store_target(&mut self, target: &Expr, src: Reg) {
        let mark = self.out.mark();
        match target {
            Expr::Name(name) => {
                self.out.range = name.range;
                self.store(stamp_of(&name.node_index), src);
            }
            Expr::Attribute(attribute) => {
                let (object, name) = (self.operand(&attribute.value), self.attribute_name(&attribute.attr));
                self.out.emit_at(Op::SetAttr { object, src, name }, self.attribute_range(attribute));
            }
            Expr::Subscript(subscript) => {
                let (object, key) = (self.held(&subscript.value, &*subscript.slice), self.operand(&subscript.slice));
                self.out.emit_at(Op::SetItem { object, key, src }, target);
            }
            Expr::Starred(starred) => self.store_target(&starred.value, src),
            _ => descend(|| self.unpack(parts_of(target).unwrap_or_default(), src, target.range())),
        }
        self.out.release(mark);
    }

    fn unpack(&mut self, targets: &[Expr], mut src: Reg, at: TextRange) {
        let is_long = targets.len() > self.out.chunk();
        let star = targets.iter().position(Expr::is_starred_expr);
        if is_long || star.is_some() {
            src = self.push_copy(src);
            self.push_count(star.unwrap_or(targets.len()));
            if let Some(before) = star {
                self.push_count(targets.len() - before - 1);
            }
            self.intrinsic(if star.is_some() { Intrinsic::UnpackStarred } else { Intrinsic::UnpackMany }, src, src, at);
        }
        if is_long {
            for (index, target) in targets.iter().enumerate() {
                let item = self.push_item(src, index);
                self.store_target(target, item);
                self.out.release(item);
            }
        } else {
            let first = self.reserve_targets(targets);
            self.out.emit_at(Op::Unpack { first, src, count: targets.len() as u8 }, at);
            self.store_targets(targets, first);
        }
    }

    pub(super) fn push_item(&mut self, tuple: Reg, index: usize) -> Reg {
        let (dst, index) = (self.out.temp(), self.constant(Constant::Int(index as i64)));
        self.out.emit(Op::GetItemConst { dst, object: tuple, index });
        dst
    }

    pub(super) fn augmented_assignment(&mut self, stmt: &ast::StmtAugAssign) {
        let (target, value) = (&*stmt.target, &*stmt.value);
        let update = |this: &mut Self, dst, left| this.binary(dst, left, stmt.op, value, true, stmt.range);
        match target {
            Expr::Attribute(attribute) => {
                let (object, name) = (self.held(&attribute.value, value), self.attribute_name(&attribute.attr));
                let (dst, at) = (self.out.temp(), self.attribute_range(attribute));
                self.out.emit_at(Op::GetAttr { dst, object, name }, at);
                update(self, dst, dst);
                self.out.emit_at(Op::SetAttr { object, src: dst, name }, at);
            }
            Expr::Subscript(subscript) => {
                let (object, key) = (self.held(&subscript.value, stmt), self.held(&subscript.slice, value));
                let dst = self.out.temp();
                self.out.emit_at(Op::GetItem { dst, object, key }, target);
                update(self, dst, dst);
                self.out.emit_at(Op::SetItem { object, key, src: dst }, target);
            }
            _ => {
                let left = self.held(target, value);
                let dst = self.register_named(target).unwrap_or(left);
                update(self, dst, left);
                self.store_target(target, dst);
            }
        }
    }

    pub(super) fn delete_target(&mut self, target: &Expr) {
        let mark = self.out.mark();
        match target {
            Expr::Name(name) => self.delete(stamp_of(&name.node_index), name.range),
            Expr::Attribute(attribute) => {
                let (object, name) = (self.operand(&attribute.value), self.attribute_name(&attribute.attr));
                self.out.emit_at(Op::DeleteAttr { object, name }, self.attribute_range(attribute));
            }
            Expr::Subscript(subscript) => {
                let (object, key) = (self.held(&subscript.value, &*subscript.slice), self.operand(&subscript.slice));
                self.out.emit_at(Op::DeleteItem { object, key }, target);
            }
            _ => descend(|| parts_of(target).unwrap_or_default().iter().for_each(|part| self.delete_target(part))),
        }
        self.out.release(mark);
    }
}
