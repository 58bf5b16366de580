//! The equality and order that take no script code and little work to tell.

use std::cmp::Ordering;

use crate::builtins::{bytes, number};
use crate::prelude::*;
use crate::runtime::heap::Boxed;
use crate::runtime::object::Likeness;

/// The quick paths are not metered, so they take only small operands.
pub(super) const QUICK_BYTES: usize = 256;
const QUICK_ITEMS: usize = 8;
/// How deep tuples may be nested.
const QUICK_DEPTH: u8 = 3;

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
            (Value::Instance(_), _) | (_, Value::Instance(_)) => self.equal_by_likeness(left, right, depth),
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

    /// One of the two is an instance, and they are not one object.
    fn equal_by_likeness(&self, left: Value, right: Value, depth: u8) -> Option<bool> {
        let is_member =
            |value| matches!(value, Value::Instance(id) if matches!(self.likeness(id), Likeness::Member(_)));
        match (self.compared_as(left), self.compared_as(right)) {
            (Value::Tuple(left), Value::Tuple(right)) => self.equal_tuples(left, right, depth),
            _ => (is_member(left) && is_member(right)).then_some(false),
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
        match (self.compared_as(left), self.compared_as(right)) {
            (Value::Int(left), Value::Int(right)) => Some(left.cmp(&right)),
            (Value::Str(left), Value::Str(right)) => {
                let (left, right) = (self.str(left), self.str(right));
                (left.len().min(right.len()) <= QUICK_BYTES).then(|| self.order_of_texts(left, right))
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
        if let Some(left) = bytes::short(self, left) {
            return Some(left.cmp(bytes::short(self, right)?));
        }
        let (left, right) = (self[left].object(), self[right].object());
        Some(left.rank()?.cmp(&right.rank().filter(|_| left.class() == right.class())?))
    }

    /// `left op right`, if that takes no script code and little work to tell.
    #[inline]
    pub fn quick_compare(&self, op: CompareOp, left: Value, right: Value) -> Option<bool> {
        let (left, right) = (self.compared_as(left), self.compared_as(right));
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
