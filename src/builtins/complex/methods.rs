//! The members of `complex`.

use std::cmp::Ordering;

use super::arithmetic::{self, Operand};
use super::{Complex, construct};
use crate::builtins::float;
use crate::builtins::format::format_complex;
use crate::builtins::members::{comparisons, operators};
use crate::builtins::number;
use crate::prelude::*;

pub static OPERATORS: &[Native] = operators!("complex", Complex, apply, "add" Add, "sub" Sub, "mul" Mul, "truediv" Div);

pub static COMPARISONS: &[Native] = comparisons!("complex", Complex, compare);

pub static METHODS: &[Native] = &[
    native!(repr, "complex.__repr__(self)"),
    native!(format, "complex.__format__(self, format_spec, /)"),
    native!(hash, "complex.__hash__(self)"),
    native!(|_: &mut Vm, this: Complex| Ok(!this.is_zero()), "complex.__bool__(self)"),
    native!(|_: &mut Vm, this: Complex| Ok(this.negated()), "complex.__neg__(self)"),
    native!(|_: &mut Vm, this: Complex| this.modulus(), "complex.__abs__(self)"),
    native!(exact, "complex.__pos__(self)"),
    native!(exact, "complex.__complex__(self)"),
    native!(pow, "complex.__pow__(self, value, mod=, /)"),
    native!(reflected_pow, "complex.__rpow__(self, value, mod=, /)"),
    native!(new_arguments, "complex.__getnewargs__(self)"),
    native!(|_: &mut Vm, this: Complex| Ok(this.conjugate()), "complex.conjugate(self)"),
    native!(construct::from_number, "complex.from_number(cls, number, /)"),
    getter!(|_: &mut Vm, this: Complex| Ok(this.real), "complex.real"),
    getter!(|_: &mut Vm, this: Complex| Ok(this.imaginary), "complex.imag"),
];

fn operand(heap: &Heap, value: Value) -> Res<Option<Operand>> {
    match heap.object(value) {
        Some(&number) => Ok(Some(Operand::Complex(number))),
        None => Ok(float::of_real(heap, value)?.map(Operand::Real)),
    }
}

fn apply(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res {
    match (operand(&vm.heap, left)?, operand(&vm.heap, right)?) {
        (Some(left), Some(right)) => arithmetic::binary(op, left, right)?.into_value(vm),
        _ => Ok(Value::NotImplemented),
    }
}

fn power(vm: &mut Vm, base: Value, exponent: Value, modulus: Option<Value>) -> Res {
    let (Some(base), Some(exponent)) = (operand(&vm.heap, base)?, operand(&vm.heap, exponent)?) else {
        return Ok(Value::NotImplemented);
    };
    if modulus.is_some() {
        fail!(ValueError, "complex modulo");
    }
    base.widen().power(exponent.widen())?.into_value(vm)
}

fn pow(vm: &mut Vm, this: This<Complex>, exponent: Value, modulus: Option<Value>) -> Res {
    power(vm, this.value, exponent, modulus)
}

fn reflected_pow(vm: &mut Vm, this: This<Complex>, base: Value, modulus: Option<Value>) -> Res {
    power(vm, base, this.value, modulus)
}

fn compare(vm: &mut Vm, op: CompareOp, this: Complex, other: Value) -> Res {
    let is_equal = match vm.heap.object::<Complex>(other) {
        Some(&other) => Some(this == other),
        None => number::compare(&vm.heap, this.real.into(), vm.heap.payload(other))
            .map(|order| order == Some(Ordering::Equal) && this.imaginary == 0.0),
    };
    Ok(match is_equal {
        Some(is_equal) if op.is_equality() => (is_equal == (op == CompareOp::Eq)).into(),
        _ => Value::NotImplemented,
    })
}

fn repr(_: &mut Vm, this: Complex) -> Res<String> {
    let (real, imaginary) = (float::repr(this.real), float::repr(this.imaginary));
    let (real, imaginary) = (real.trim_end_matches(".0"), imaginary.trim_end_matches(".0"));
    Ok(match real {
        "0" => format!("{imaginary}j"),
        _ => format!("({real}{}{imaginary}j)", if imaginary.starts_with('-') { "" } else { "+" }),
    })
}

fn format(vm: &mut Vm, this: This<Complex>, spec: Text) -> Res {
    format_complex(vm, this.value, &spec)
}

fn hash(_: &mut Vm, this: Complex) -> Res<i64> {
    const IMAGINARY_FACTOR: i64 = 1_000_003;
    let hash = float::hash(this.real).wrapping_add(float::hash(this.imaginary).wrapping_mul(IMAGINARY_FACTOR));
    Ok(if hash == -1 { -2 } else { hash })
}

fn exact(vm: &mut Vm, this: This<Complex>) -> Res {
    if construct::is_exact(vm, this.value) { Ok(this.value) } else { this.inner.into_value(vm) }
}

fn new_arguments(vm: &mut Vm, this: Complex) -> Res {
    vm.new_tuple(&[this.real.into(), this.imaginary.into()])
}
