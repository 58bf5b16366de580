//! Binary and unary operators, and conversion to an index.

use crate::object::builtin_class_of;
use crate::prelude::*;
use crate::types::{int, number};

/// The plain, reflected and in-place special methods.
fn methods(op: BinaryOp) -> [Name; 3] {
    use names::*;
    match op {
        BinaryOp::Add => [ADD, RADD, IADD],
        BinaryOp::Sub => [SUB, RSUB, ISUB],
        BinaryOp::Mul => [MUL, RMUL, IMUL],
        BinaryOp::MatMul => [MATMUL, RMATMUL, IMATMUL],
        BinaryOp::Div => [TRUEDIV, RTRUEDIV, ITRUEDIV],
        BinaryOp::FloorDiv => [FLOORDIV, RFLOORDIV, IFLOORDIV],
        BinaryOp::Mod => [MOD, RMOD, IMOD],
        BinaryOp::Pow => [POW, RPOW, IPOW],
        BinaryOp::LShift => [LSHIFT, RLSHIFT, ILSHIFT],
        BinaryOp::RShift => [RSHIFT, RRSHIFT, IRSHIFT],
        BinaryOp::And => [AND, RAND, IAND],
        BinaryOp::Xor => [XOR, RXOR, IXOR],
        BinaryOp::Or => [OR, ROR, IOR],
    }
}

impl Vm {
    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Res {
        self.operate(op, left, right, false)
    }

    pub fn in_place(&mut self, op: BinaryOp, left: Value, right: Value) -> Res {
        self.operate(op, left, right, true)
    }

    pub fn operate(&mut self, op: BinaryOp, left: Value, right: Value, in_place: bool) -> Res {
        if let (BinaryOp::Add, Value::Str(left), Value::Str(right)) = (op, left, right) {
            return self.concat(left, right);
        }
        if let Some(result) = number::binary(self, op, left, right)? {
            return Ok(result);
        }
        let [forward, reflected, updating] = methods(op);
        // An int has no answer for a sequence, so nothing comes before the sequence's own method.
        if let (BinaryOp::Mul, Value::Str(_) | Value::List(_) | Value::Tuple(_), Value::Int(_), false) =
            (op, left, right, in_place)
            && let Some(result) = self.try_operand(left, forward, right)?
        {
            return Ok(result);
        }
        // Even `+=` on a built-in sequence gives way to the reflected method of a class written in Python.
        if in_place
            && matches!(right, Value::Instance(_))
            && matches!(self.type_of(left), Value::Type(class) if class.is_sequence)
            && self.has_special(left, updating)
            && self.overrides(right, reflected)
            && let Some(result) = self.try_operand(right, reflected, left)?
        {
            return Ok(result);
        }
        if in_place && let Some(result) = self.try_operand(left, updating, right)? {
            return Ok(result);
        }
        match self.binary_special(left, right, forward, reflected)? {
            Value::NotImplemented => {
                let suffix = if in_place {
                    "="
                } else if op == BinaryOp::Pow {
                    " or pow()"
                } else {
                    ""
                };
                let (symbol, left, right) = (op.symbol(), self.type_name(left), self.type_name(right));
                fail!(TypeError, "unsupported operand type(s) for {symbol}{suffix}: '{left}' and '{right}'")
            }
            result => Ok(result),
        }
    }

    /// The method that [`operate`](Self::operate) would ask first, if both operands are of unrelated built-in classes or of
    /// one. Such a method has no effect when it declines.
    #[inline]
    pub fn first_native_operator(
        &mut self,
        op: BinaryOp,
        left: Value,
        right: Value,
        in_place: bool,
    ) -> Option<&'static Native> {
        let (Value::Object(_) | Value::Set(_), Some(other)) = (left, builtin_class_of(&self.heap, right)) else {
            return None;
        };
        let class = builtin_class_of(&self.heap, left)?;
        if class != other && (class.is_sequence || other.derives_from(class)) {
            return None;
        }
        let [forward, _, updating] = methods(op);
        match in_place
            .then(|| self.lookup(class.into(), updating))
            .flatten()
            .or_else(|| self.lookup(class.into(), forward))
        {
            Some(Value::Native(native)) => Some(native),
            _ => None,
        }
    }

    /// Calls an operator's method; `None` if it is absent or declines.
    pub(super) fn try_operand(&mut self, receiver: Value, name: Name, other: Value) -> Res<Option<Value>> {
        let Some(method) = self.special(receiver, name) else { return Ok(None) };
        Ok(Some(self.call_binary(method, receiver, other)?).filter(|&result| result != Value::NotImplemented))
    }

    /// Whether this is a built-in concatenation or repetition, which raises rather than declines, and so goes last.
    fn is_sequence_method(&mut self, value: Value, name: Name) -> bool {
        matches!(name, names::ADD | names::MUL | names::RMUL)
            && self.builtin_base(self.type_of(value)).is_sequence
            && matches!(self.special(value, name), Some(Value::Native(_)))
    }

    /// Asks both operands in Python's order. The result is NotImplemented if neither answers.
    pub fn binary_special(&mut self, left: Value, right: Value, forward: Name, reflected: Name) -> Res {
        let (left_class, right_class) = (self.type_of(left), self.type_of(right));
        let mut attempts = [(left, forward, right), (right, reflected, left)];
        let count = if left_class == right_class { 1 } else { 2 };
        if count == 2 && !self.is_sequence_method(right, reflected) {
            let is_refinement = self.is_subclass(right_class, left_class)
                && self.lookup(right_class, reflected) != self.lookup(left_class, reflected);
            if is_refinement || self.is_sequence_method(left, forward) {
                attempts.reverse();
            }
        }
        for &(receiver, name, other) in &attempts[..count] {
            if let Some(result) = self.try_operand(receiver, name, other)? {
                return Ok(result);
            }
        }
        Ok(Value::NotImplemented)
    }

    pub fn unary(&mut self, op: UnaryOp, value: Value) -> Res {
        let (name, symbol) = match op {
            UnaryOp::Neg => (names::NEG, '-'),
            UnaryOp::Pos => (names::POS, '+'),
            UnaryOp::Invert => (names::INVERT, '~'),
        };
        self.call_special(value, name, &[])?
            .ok_or_else(|| error!(TypeError, "bad operand type for unary {symbol}: '{}'", self.type_name(value)))
    }

    fn exact_int(&self, value: Value) -> Option<Value> {
        let value = self.heap.payload(value);
        value.small_int().map(Value::Int).or(matches!(value, Value::BigInt(_)).then_some(value))
    }

    /// The exact int that `value` stands for, if it has `__index__`.
    pub fn try_index(&mut self, value: Value) -> Res<Option<Value>> {
        if let Some(int) = self.exact_int(value) {
            return Ok(Some(int));
        }
        let Some(result) = self.call_special(value, names::INDEX, &[])? else { return Ok(None) };
        match self.exact_int(result) {
            None => fail!(TypeError, "__index__ returned non-int (type {})", self.type_name(result)),
            int => Ok(int),
        }
    }

    /// `operator.index(value)`
    pub fn index(&mut self, value: Value) -> Res {
        self.try_index(value)?
            .ok_or_else(|| error!(TypeError, "'{}' object cannot be interpreted as an integer", self.type_name(value)))
    }

    #[inline]
    pub fn to_index(&mut self, value: Value) -> Res<i64> {
        if let Value::Int(int) = value {
            return Ok(int);
        }
        self.index(value)?
            .small_int()
            .ok_or_else(|| error!(OverflowError, "Python int too large to convert to C ssize_t"))
    }

    /// Like [`to_index`](Self::to_index), with a big int clamped and `None` for a value without `__index__`.
    pub fn to_clamped_index(&mut self, value: Value) -> Res<Option<i64>> {
        Ok(match self.try_index(value)? {
            Some(Value::BigInt(id)) => Some(if int::is_negative(&self[id]) { i64::MIN } else { i64::MAX }),
            int => int.and_then(Value::small_int),
        })
    }
}
