//! `bool`.

use super::{INT, Int, arithmetic, methods};
use crate::builtins::members::operators;
use crate::builtins::number::{self, is_bool};
use crate::prelude::*;

pub static BOOL: Type = Type::new("bool")
    .inert()
    .pure()
    .base(&INT)
    .members(&[METHODS, OPERATORS])
    .constructor(native!(new, "bool(object=, /)").quick(quick_new));

static METHODS: &[Native] = &[native!(repr, "bool.__repr__(self)"), native!(invert, "bool.__invert__(self)")];
static OPERATORS: &[Native] = operators!("bool", Bool, apply, "and" And, "or" Or, "xor" Xor);

/// A receiver, which must be True or False itself.
struct Bool(bool);

impl FromArg for Bool {
    fn from_arg(_: &mut Vm, value: Value) -> Res<Self> {
        if is_bool(value) { Ok(Self(value == Value::True)) } else { Err(mismatch("bool", value)) }
    }
}

fn new(_: &mut Vm, truth: bool) -> Res<bool> {
    Ok(truth)
}

fn quick_new(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [value] => heap.quick_truth(value).map_or(Value::Unbound, Value::from),
        _ => Value::Unbound,
    }
}

fn repr(_: &mut Vm, Bool(this): Bool) -> Res<&'static str> {
    Ok(if this { "True" } else { "False" })
}

fn invert(vm: &mut Vm, this: Int) -> Res<Int> {
    let message = "Bitwise inversion '~' on bool is deprecated and will be removed in Python 3.16. This returns the \
        bitwise inversion of the underlying int object and is usually not what you expect from negating a bool. Use \
        the 'not' operator for boolean negation or ~int(x) if you really want the bitwise inversion of the underlying \
        int.";
    vm.warn(&exceptions::DeprecationWarning, message)?;
    arithmetic::invert(vm, this)
}

fn apply(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res {
    if is_bool(left) && is_bool(right) {
        return Ok(number::binary(vm, op, left, right)?.unwrap_or(Value::NotImplemented));
    }
    methods::apply(vm, op, left, right)
}
