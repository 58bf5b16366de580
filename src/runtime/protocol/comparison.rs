//! Equality and order.

use crate::builtins::{number, sequence};
use crate::prelude::*;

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
                self.charge_bytes(crate::runtime::heap::Trace::extra_bytes(&self[id]))?;
            }
            return Ok(op.holds_partial(order).into());
        }
        match (left, right) {
            (Value::Str(left), Value::Str(right)) => {
                self.charge_bytes(self.str(left).len().min(self.str(right).len()) / 4)?;
                Ok(op.holds(self.heap.order_of_texts(self.str(left), self.str(right))).into())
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
