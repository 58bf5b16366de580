//! Binary and unary operators.

use crate::builtins::number;
use crate::prelude::*;
use crate::runtime::object::builtin_class_of;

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
        if in_place
            && matches!(right, Value::Instance(_) | Value::Object(_))
            && (!self.builtin_base(self.type_of(right)).is_sequence || self.overrides(right, reflected))
            && self.update_gives_way(left, updating)
            && let Some(result) = self.try_operand(right, reflected, left)?
        {
            return Ok(result);
        }
        if in_place && let Some(result) = self.try_operand(left, updating, right)? {
            return Ok(result);
        }
        match self.binary_special(left, right, forward, reflected)? {
            Value::NotImplemented => {
                let suffix = match op {
                    _ if in_place => "=",
                    BinaryOp::Pow => " or pow()",
                    _ => "",
                };
                let (symbol, left, right) = (op.symbol(), self.type_name(left), self.type_name(right));
                fail!(TypeError, "unsupported operand type(s) for {symbol}{suffix}: '{left}' and '{right}'")
            }
            result => Ok(result),
        }
    }

    /// The native that can be asked ahead of [`operate`](Self::operate), because no other method could answer before it.
    /// Both operands are then of built-in classes, and it has no effect when it declines.
    #[inline]
    pub fn first_native_operator(
        &mut self,
        op: BinaryOp,
        left: Value,
        right: Value,
        in_place: bool,
    ) -> Option<&'static Native> {
        // A sequence is asked last, but an int has no answer for it.
        let is_repetition = op == BinaryOp::Mul && matches!(right, Value::Int(_));
        let class = match left {
            Value::Object(_) | Value::Set(_) => builtin_class_of(&self.heap, left)?,
            Value::Str(_) | Value::List(_) | Value::Tuple(_) if is_repetition => builtin_class_of(&self.heap, left)?,
            Value::Instance(_) => self.exact_builtin_class(left).filter(|class| !class.is_sequence)?,
            _ => return None,
        };
        let other = self.exact_builtin_class(right)?;
        if class != other && !is_repetition && (class.is_sequence || other.derives_from(class)) {
            return None;
        }
        let [forward, _, updating] = methods(op);
        let updater = if in_place { self.lookup(class.into(), updating) } else { None };
        match updater.or_else(|| self.lookup(class.into(), forward)) {
            Some(Value::Native(native)) => Some(native),
            _ => None,
        }
    }

    #[inline]
    fn exact_builtin_class(&self, value: Value) -> Option<&'static Type> {
        if let Value::Type(class) = self.heap.type_of(value) { Some(class) } else { None }
    }

    /// Calls an operator's method; `None` if it is absent or declines.
    fn try_operand(&mut self, receiver: Value, name: Name, other: Value) -> Res<Option<Value>> {
        let Some(method) = self.special(receiver, name) else { return Ok(None) };
        Ok(Some(self.call_binary(method, receiver, other)?).filter(|&result| result != Value::NotImplemented))
    }

    /// Whether the other operand's reflected method goes before this in-place one: `+=` of a built-in sequence, and
    /// `*=` of its subclasses too. So `items += array` adds to the numpy array, and does not extend the list.
    fn update_gives_way(&mut self, value: Value, updating: Name) -> bool {
        let class = self.type_of(value);
        (matches!(class, Value::Type(_)) || updating == names::IMUL)
            && self.builtin_base(class).is_sequence
            && matches!(self.special(value, updating), Some(Value::Native(_)))
    }

    /// Whether this is a built-in concatenation or repetition, which raises rather than declines, and so goes last.
    fn is_sequence_method(&mut self, value: Value, name: Name) -> bool {
        matches!(name, names::ADD | names::MUL | names::RMUL)
            && self.builtin_base(self.type_of(value)).is_sequence
            && matches!(self.special(value, name), Some(Value::Native(_)))
    }

    /// Asks both operands in Python's order. The result is NotImplemented if neither answers.
    pub fn binary_special(&mut self, left: Value, right: Value, forward: Name, reflected: Name) -> Res {
        for (receiver, name, other) in self.operand_order(left, right, forward, reflected) {
            if let Some(result) = self.try_operand(receiver, name, other)? {
                return Ok(result);
            }
        }
        Ok(Value::NotImplemented)
    }

    /// The operands to ask, in turn: each with the name of its method, and the other operand.
    #[inline]
    pub fn operand_order(
        &mut self,
        left: Value,
        right: Value,
        forward: Name,
        reflected: Name,
    ) -> impl Iterator<Item = (Value, Name, Value)> + use<> {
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
        attempts.into_iter().take(count)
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
}
