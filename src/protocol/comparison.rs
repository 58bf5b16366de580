//! Equality and order.

use std::cmp::Ordering;

use crate::heap::Boxed;
use crate::prelude::*;
use crate::types::{number, sequence};

/// The quick paths are not metered, so they take only small operands.
pub(super) const QUICK_BYTES: usize = 256;
const QUICK_ITEMS: usize = 8;
const QUICK_DEPTH: u8 = 2;

impl Heap {
    /// Whether `left is right or left == right`, if that takes no script code and little work to tell.
    #[inline]
    pub fn quick_equal(&self, left: Value, right: Value) -> Option<bool> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Some(left == right),
            (Value::Str(left), Value::Str(right)) => self.quick_equal_strs(left, right),
            (Value::Tuple(left), Value::Tuple(right)) if left != right => self.equal_tuples(left, right, QUICK_DEPTH),
            _ => self.equal_within(left, right, QUICK_DEPTH),
        }
    }

    #[inline(always)]
    pub fn quick_equal_strs(&self, left: StrId, right: StrId) -> Option<bool> {
        if left == right {
            return Some(true);
        }
        let (left, right) = (self.str(left), self.str(right));
        (left.len() != right.len() || left.len() <= QUICK_BYTES).then(|| left == right)
    }

    #[inline]
    fn equal_tuples(&self, left: TupleId, right: TupleId, depth: u8) -> Option<bool> {
        let (left, right) = (self[left].as_slice(), self[right].as_slice());
        if left.len() != right.len() || left.len() > QUICK_ITEMS {
            return None;
        }
        let depth = depth.checked_sub(1)?;
        for pair in left.iter().zip(right) {
            let is_equal = match pair {
                (Value::Int(left), Value::Int(right)) => left == right,
                (&Value::Str(left), &Value::Str(right)) => self.quick_equal_strs(left, right)?,
                (&left, &right) => self.equal_within(left, right, depth)?,
            };
            if !is_equal {
                return Some(false);
            }
        }
        Some(true)
    }

    #[inline(never)]
    fn equal_within(&self, left: Value, right: Value, depth: u8) -> Option<bool> {
        let is_scalar =
            |value| matches!(value, Value::None | Value::Int(_) | Value::Float(_) | Value::True | Value::False);
        match (left, right) {
            (Value::Str(left), Value::Str(right)) => self.quick_equal_strs(left, right),
            _ if left == right => Some(true),
            (Value::Int(_), Value::Int(_)) => Some(false),
            (Value::Tuple(left), Value::Tuple(right)) => self.equal_tuples(left, right, depth),
            (Value::Object(left), Value::Object(right)) => self.order_by_rank(left, right).map(Ordering::is_eq),
            (Value::Str(_) | Value::Tuple(_) | Value::None, other)
            | (other, Value::Str(_) | Value::Tuple(_) | Value::None) => {
                (is_scalar(other) || matches!(other, Value::Str(_) | Value::Tuple(_))).then_some(false)
            }
            _ if is_scalar(left) && is_scalar(right) => {
                Some(number::compare(self, left, right)? == Some(Ordering::Equal))
            }
            _ => None,
        }
    }

    /// The order of two numbers, short strings, or short tuples of those; `None` for all else, and for NaN.
    #[inline]
    pub fn quick_order(&self, left: Value, right: Value) -> Option<Ordering> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Some(left.cmp(&right)),
            (Value::Float(left), Value::Float(right)) => left.get().partial_cmp(&right.get()),
            _ => self.order_within(left, right, QUICK_DEPTH),
        }
    }

    fn order_within(&self, left: Value, right: Value, depth: u8) -> Option<Ordering> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Some(left.cmp(&right)),
            (Value::Str(left), Value::Str(right)) => {
                let (left, right) = (self.str(left), self.str(right));
                (left.len().min(right.len()) <= QUICK_BYTES).then(|| left.cmp(right))
            }
            (Value::Tuple(left), Value::Tuple(right)) => {
                let (left, right, depth) = (&self[left], &self[right], depth.checked_sub(1)?);
                for (&left, &right) in left.iter().zip(right).take(QUICK_ITEMS) {
                    let order = match (left, right) {
                        (Value::Int(left), Value::Int(right)) => left.cmp(&right),
                        (Value::Str(left), Value::Str(right)) if left == right => Ordering::Equal,
                        _ => self.order_within(left, right, depth)?,
                    };
                    if order.is_ne() {
                        return Some(order);
                    }
                }
                (left.len().min(right.len()) <= QUICK_ITEMS).then(|| left.len().cmp(&right.len()))
            }
            (Value::Object(left), Value::Object(right)) => self.order_by_rank(left, right),
            (Value::BigInt(_) | Value::Object(_) | Value::Instance(_), _) | (_, Value::BigInt(_)) => None,
            _ => number::compare(self, left, right)?,
        }
    }

    #[inline(never)]
    fn order_by_rank(&self, left: Id<Boxed>, right: Id<Boxed>) -> Option<Ordering> {
        let (left, right) = (self[left].object(), self[right].object());
        Some(left.rank()?.cmp(&right.rank().filter(|_| left.class() == right.class())?))
    }

    /// `left op right`, if that takes no script code and little work to tell.
    #[inline]
    pub fn quick_compare(&self, op: CompareOp, left: Value, right: Value) -> Option<bool> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Some(op.holds(left.cmp(&right))),
            (Value::Float(left), Value::Float(right)) => Some(op.holds_partial(left.get().partial_cmp(&right.get()))),
            (Value::Object(left), Value::Object(right)) => Some(op.holds(self.order_by_rank(left, right)?)),
            // A class may find an instance unequal to itself.
            (Value::Instance(_) | Value::Object(_) | Value::Class(_), _) => None,
            _ if op.is_equality() => Some(self.quick_equal(left, right)? == (op == CompareOp::Eq)),
            _ => Some(op.holds(self.quick_order(left, right)?)),
        }
    }
}

fn method(op: CompareOp) -> Name {
    match op {
        CompareOp::Lt => names::LT,
        CompareOp::Le => names::LE,
        CompareOp::Eq => names::EQ,
        CompareOp::Ne => names::NE,
        CompareOp::Gt => names::GT,
        CompareOp::Ge => names::GE,
    }
}

impl Vm {
    pub fn compare(&mut self, op: CompareOp, left: Value, right: Value) -> Res {
        if matches!(left, Value::Instance(_) | Value::Object(_)) {
            return self.compare_special(op, left, right);
        }
        if let Some(answer) = self.heap.quick_compare(op, left, right) {
            return Ok(answer.into());
        }
        if let Some(order) = number::compare(&self.heap, left, right) {
            if let (Value::BigInt(id), Value::BigInt(_)) = (left, right) {
                self.charge_bytes(crate::heap::Trace::extra_bytes(&self[id]))?;
            }
            return Ok(op.holds_partial(order).into());
        }
        match (left, right) {
            (Value::Str(left), Value::Str(right)) => {
                self.charge_bytes(self.str(left).len().min(self.str(right).len()) / 4)?;
                Ok(op.holds(self.str(left).cmp(self.str(right))).into())
            }
            (Value::List(_), Value::List(_)) | (Value::Tuple(_), Value::Tuple(_)) => {
                self.roots.extend_from_slice(&[left, right]);
                self.nested(|vm| sequence::compare(vm, op, left, right))
            }
            _ => self.compare_special(op, left, right),
        }
    }

    fn compare_special(&mut self, op: CompareOp, left: Value, right: Value) -> Res {
        let (left_class, right_class) = (self.type_of(left), self.type_of(right));
        self.root(left);
        self.root(right);
        let mut attempts = [(left, op, right), (right, op.swapped(), left)];
        if left_class != right_class && self.is_subclass(right_class, left_class) {
            attempts.reverse();
        }
        for (receiver, op, other) in attempts {
            let class = if receiver == left { left_class } else { right_class };
            if let Some(found) = self.lookup(class, method(op)) {
                match self.call_binary(found, receiver, other)? {
                    Value::NotImplemented => {}
                    result => return Ok(result),
                }
            }
        }
        if op.is_equality() {
            return Ok(((left == right) == (op == CompareOp::Eq)).into());
        }
        let (left, right) = (self.type_name(left), self.type_name(right));
        fail!(TypeError, "'{}' not supported between instances of '{left}' and '{right}'", op.symbol())
    }

    pub fn compare_bool(&mut self, op: CompareOp, left: Value, right: Value) -> Res<bool> {
        self.charge(1)?;
        let scope = self.scope();
        let result = self.compare(op, left, right)?;
        let answer = self.truth(result)?;
        self.release(scope);
        Ok(answer)
    }

    /// Equality as containers see it: a value is equal to itself.
    #[inline]
    pub fn equal(&mut self, left: Value, right: Value) -> Res<bool> {
        match self.heap.quick_equal(left, right) {
            Some(answer) => self.charge(1).map(|()| answer),
            None => self.compare_bool(CompareOp::Eq, left, right),
        }
    }
}
