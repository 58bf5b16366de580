//! The operators of arrays and scalars, which are ufuncs under other names.

use super::arithmetic::{
    ABSOLUTE, ADD, DIVIDE, DIVMOD, FLOOR_DIVIDE, MULTIPLY, NEGATIVE, POSITIVE, POWER, REMAINDER, SUBTRACT,
};
use super::call::{Caller, Options, apply, call, overrides};
use super::logic::{
    BITWISE_AND, BITWISE_OR, BITWISE_XOR, EQUAL, GREATER, GREATER_EQUAL, INVERT, LEFT_SHIFT, LESS, LESS_EQUAL,
    NOT_EQUAL, RIGHT_SHIFT,
};
use super::{Rule, Ufunc};
use crate::builtins::bytes;
use crate::prelude::*;
use crate::stdlib::numpy::array::{Array, ingest};
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::scalar::Scalar;

macro_rules! table {
    ($($name:literal $ufunc:ident),*; $($comparison:literal $test:ident),*; $($unary:literal $single:ident),*) => {
        /// Those that arrays and scalars have alike.
        pub static ALL: &[Native] = &[
            $(
                native!(|vm: &mut Vm, this, other| binary(vm, &$ufunc, [this, other], 0), concat!("ndarray.__", $name, "__(self, value, /)")),
                native!(|vm: &mut Vm, this, other| binary(vm, &$ufunc, [other, this], 1), concat!("ndarray.__r", $name, "__(self, value, /)")),
            )*
            $(native!(|vm: &mut Vm, this, other| binary(vm, &$test, [this, other], 0), concat!("ndarray.__", $comparison, "__(self, value, /)")),)*
            $(native!(|vm: &mut Vm, this| unary(vm, &$single, this), concat!("ndarray.__", $unary, "__(self)")),)*
            native!(|vm: &mut Vm, this, other| binary(vm, &DIVMOD, [this, other], 0), "ndarray.__divmod__(self, value, /)"),
            native!(|vm: &mut Vm, this, other| binary(vm, &DIVMOD, [other, this], 1), "ndarray.__rdivmod__(self, value, /)"),
        ];

        pub static OF_ARRAYS: &[Native] = &[
            $(native!(|vm: &mut Vm, this, other| in_place(vm, &$ufunc, this, other), concat!("ndarray.__i", $name, "__(self, value, /)")),)*
            native!(|vm: &mut Vm, this, other| product(vm, [this, other], other, Value::None), "ndarray.__matmul__(self, value, /)"),
            native!(|vm: &mut Vm, this, other| product(vm, [other, this], Value::None, Value::None), "ndarray.__rmatmul__(self, value, /)"),
            native!(|vm: &mut Vm, this, other| product(vm, [this, other], other, this), "ndarray.__imatmul__(self, value, /)"),
        ];
    };
}

table! {
    "add" ADD, "sub" SUBTRACT, "mul" MULTIPLY, "truediv" DIVIDE, "floordiv" FLOOR_DIVIDE, "mod" REMAINDER, "pow" POWER,
    "lshift" LEFT_SHIFT, "rshift" RIGHT_SHIFT, "and" BITWISE_AND, "or" BITWISE_OR, "xor" BITWISE_XOR;
    "eq" EQUAL, "ne" NOT_EQUAL, "lt" LESS, "le" LESS_EQUAL, "gt" GREATER, "ge" GREATER_EQUAL;
    "neg" NEGATIVE, "pos" POSITIVE, "abs" ABSOLUTE, "invert" INVERT
}

/// Whether `other` has asked to be the one that handles operators between it and an array.
fn takes_precedence(vm: &mut Vm, other: Value) -> Res<bool> {
    if !matches!(other, Value::Instance(_)) || !matches!(vm.type_of(other), Value::Class(_)) {
        return Ok(false);
    }
    let name = vm.name("__array_ufunc__");
    if let Some(hook) = vm.special(other, name) {
        return Ok(hook.is_none());
    }
    let name = vm.name("__array_priority__");
    Ok(vm.special(other, name).and_then(crate::builtins::float::quick_f64).is_some_and(|priority| priority > 0.0))
}

#[derive(Clone, Copy)]
enum Number {
    Int(i64),
    Float(f64),
}

/// The shortcut for the `int64` and `float64` scalars of a loop, where nothing goes wrong.
#[inline]
fn of_plain_scalars(heap: &Heap, ufunc: &Ufunc, operands: [Value; 2]) -> Option<Scalar> {
    let number = |value| match value {
        Value::Int(int) => Some(Number::Int(int)),
        Value::Float(float) => Some(Number::Float(float.get())),
        _ => match Scalar::of(heap, value)? {
            Scalar { dtype, bits } if dtype.kind == Kind::F64 => Some(Number::Float(f64::from_bits(bits[0]))),
            Scalar { dtype, bits } => (dtype.kind == Kind::I64).then_some(Number::Int(bits[0] as i64)),
        },
    };
    let (left, right) = match (number(operands[0])?, number(operands[1])?) {
        (Number::Int(left), Number::Int(right)) => match ufunc.rule {
            Rule::Comparison(op) => return Some(op.holds(left.cmp(&right)).into()),
            _ if ufunc.is(&ADD) => return left.checked_add(right).map(Scalar::from),
            _ if ufunc.is(&SUBTRACT) => return left.checked_sub(right).map(Scalar::from),
            _ if ufunc.is(&MULTIPLY) => return left.checked_mul(right).map(Scalar::from),
            _ if ufunc.is(&REMAINDER) => return (right > 0).then(|| left.rem_euclid(right).into()),
            _ if ufunc.is(&FLOOR_DIVIDE) => return (right > 0).then(|| left.div_euclid(right).into()),
            _ => (left as f64, right as f64),
        },
        (Number::Int(left), Number::Float(right)) => (left as f64, right),
        (Number::Float(left), Number::Int(right)) => (left, right as f64),
        (Number::Float(left), Number::Float(right)) => (left, right),
    };
    let result = match ufunc.rule {
        Rule::Comparison(op) => return Some(op.holds_partial(left.partial_cmp(&right)).into()),
        _ if ufunc.is(&ADD) => left + right,
        _ if ufunc.is(&SUBTRACT) => left - right,
        _ if ufunc.is(&MULTIPLY) => left * right,
        _ => ufunc.is(&DIVIDE).then_some(left / right)?,
    };
    (result.is_normal() || result == 0.0 && (!ufunc.may_vanish || left == 0.0 || right == 0.0)).then(|| result.into())
}

fn caller(is_scalar: bool) -> Caller {
    if is_scalar { Caller::ScalarOperator } else { Caller::ArrayOperator }
}

/// `own` is the position of the operand whose method this is.
fn binary(vm: &mut Vm, ufunc: &'static Ufunc, operands: [Value; 2], own: usize) -> Res {
    let (this, other) = (operands[own], operands[1 - own]);
    let is_scalar = vm.heap.object::<Array>(this).is_none();
    if is_scalar {
        if let Some(result) = of_plain_scalars(&vm.heap, ufunc, operands) {
            return result.into_value(vm);
        }
        let is_sequence = matches!(vm.heap.payload(other), Value::List(_) | Value::Tuple(_) | Value::Str(_))
            || vm.is_a(other, &bytes::BYTES);
        let is_repetition = ufunc.is(&MULTIPLY) && is_sequence;
        let is_with_text = matches!(vm.heap.payload(this), Value::Str(_)) && vm.heap.object::<Array>(other).is_none();
        if is_repetition || is_with_text || other.is_none() && matches!(ufunc.rule, Rule::Comparison(_)) {
            return Ok(Value::NotImplemented);
        }
    }
    if own == 0 && takes_precedence(vm, other)? {
        return Ok(Value::NotImplemented);
    }
    if ufunc.rule == Rule::Twofold || overrides(vm, other) {
        return call(vm, ufunc, Args::new(&operands));
    }
    let result = apply(vm, ufunc, &operands, Options { caller: caller(is_scalar), ..Options::PLAIN })?;
    // A scalar leaves its comparison with an object to Python.
    let is_with_object = |vm: &Vm| ingest::dtype_of_item(vm, other).is_ok_and(|it| it.kind == Kind::Object);
    match Scalar::of(&vm.heap, result) {
        Some(answer) if is_scalar && matches!(ufunc.rule, Rule::Comparison(_)) && is_with_object(vm) => {
            answer.plain(vm)
        }
        _ => Ok(result),
    }
}

fn unary(vm: &mut Vm, ufunc: &'static Ufunc, this: Value) -> Res {
    let is_scalar = vm.heap.object::<Array>(this).is_none();
    apply(vm, ufunc, &[this], Options { caller: caller(is_scalar), ..Options::PLAIN })
}

fn in_place(vm: &mut Vm, ufunc: &'static Ufunc, this: Value, other: Value) -> Res {
    if overrides(vm, other) {
        return call(vm, ufunc, Args::new(&[this, other, this]));
    }
    if takes_precedence(vm, other)? {
        return Ok(Value::NotImplemented);
    }
    apply(vm, ufunc, &[this, other], Options { out: this, caller: Caller::ArrayOperator, ..Options::PLAIN })
}

/// `rival` is the operand that may take precedence.
fn product(vm: &mut Vm, [left, right]: [Value; 2], rival: Value, out: Value) -> Res {
    if takes_precedence(vm, rival)? || overrides(vm, rival) && out.is_none() {
        return Ok(Value::NotImplemented);
    }
    if out.is_none()
        && let Some(product) = crate::stdlib::numpy::products::of_arrays(vm, left, right, "matmul")?
    {
        return Ok(product);
    }
    vm.call_library("_numpy_products", "matmul", &[left, right, out][..if out.is_none() { 2 } else { 3 }])
}
