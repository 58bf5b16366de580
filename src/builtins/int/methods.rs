//! The constructor and members of `int`.

use super::{Int, arithmetic, bytes, floating, power, text};
use crate::builtins::bytes::{BYTEARRAY, BYTES, as_slice};
use crate::builtins::format::format_int;
use crate::builtins::members::{comparisons, operators};
use crate::builtins::number::{numeral_source, warn_of_subclass};
use crate::prelude::*;

pub static OPERATORS: &[Native] = operators!(
    "int", Int, apply, "add" Add, "sub" Sub, "mul" Mul, "truediv" Div, "floordiv" FloorDiv, "mod" Mod, "lshift" LShift,
    "rshift" RShift, "and" And, "or" Or, "xor" Xor
);

pub static COMPARISONS: &[Native] = comparisons!("int", Int, compare);

pub static METHODS: &[Native] = &[
    native!(repr, "int.__repr__(self)"),
    native!(format, "int.__format__(self, format_spec, /)"),
    native!(hash, "int.__hash__(self)"),
    native!(is_nonzero, "int.__bool__(self)"),
    native!(arithmetic::negate, "int.__neg__(self)"),
    native!(arithmetic::absolute, "int.__abs__(self)"),
    native!(arithmetic::invert, "int.__invert__(self)"),
    native!(pow, "int.__pow__(self, value, mod=, /)"),
    native!(reflected_pow, "int.__rpow__(self, value, mod=, /)"),
    native!(div_mod, "int.__divmod__(self, value, /)"),
    native!(reflected_div_mod, "int.__rdivmod__(self, value, /)"),
    native!(exact, "int.__pos__(self)"),
    native!(exact, "int.__int__(self)"),
    native!(exact, "int.__index__(self)"),
    native!(exact, "int.__trunc__(self)"),
    native!(exact, "int.__floor__(self)"),
    native!(exact, "int.__ceil__(self)"),
    native!(exact, "int.conjugate(self)"),
    native!(to_float, "int.__float__(self)"),
    native!(round, "int.__round__(self, ndigits=, /)"),
    native!(new_arguments, "int.__getnewargs__(self)"),
    native!(bit_length, "int.bit_length(self)").quick(quick_bit_length),
    native!(bit_count, "int.bit_count(self)"),
    native!(as_integer_ratio, "int.as_integer_ratio(self)"),
    native!(|_: &mut Vm, _: Int| Ok(true), "int.is_integer(self)"),
    native!(bytes::to_bytes, "int.to_bytes(self, length=, byteorder=, *, signed=)"),
    native!(bytes::from_bytes, "int.from_bytes(cls, bytes, byteorder=, *, signed=)"),
    getter!(exact, "int.real"),
    getter!(exact, "int.numerator"),
    getter!(|_: &mut Vm, _: Int| Ok(Int::ZERO), "int.imag"),
    getter!(|_: &mut Vm, _: Int| Ok(Int::ONE), "int.denominator"),
];

pub fn new(vm: &mut Vm, value: Value, base: Value) -> Res<Int> {
    match (value, base) {
        (Value::Unbound, Value::Unbound) => Ok(Int::ZERO),
        (Value::Unbound, _) => fail!(TypeError, "int() missing string argument"),
        (Value::Float(float), Value::Unbound) => floating::from_f64(vm, float.get()),
        (Value::Str(_), Value::Unbound) => from_text(vm, value, 10),
        (_, Value::Unbound) => convert(vm, value),
        _ => {
            let base @ (0 | 2..=36) = Int::index(vm, base)?.clamped(&vm.heap) else {
                fail!(ValueError, "int() base must be >= 2 and <= 36, or 0")
            };
            if vm.as_text(value).is_none() && !vm.is_a(value, &BYTES) && !vm.is_a(value, &BYTEARRAY) {
                fail!(TypeError, "int() can't convert non-string with explicit base");
            }
            from_text(vm, value, base as u8)
        }
    }
}

pub fn quick_new(heap: &mut Heap, arguments: &[Value]) -> Value {
    const I64_DIGITS: usize = 19;
    match *arguments {
        [Value::Float(float)] if float.get().abs() < i64::MAX as f64 => Value::Int(float.get() as i64),
        [Value::Str(string)] if heap.str(string).len() <= I64_DIGITS => {
            heap.str(string).parse().map_or(Value::Unbound, Value::Int)
        }
        [value] => value.small_int().map_or(Value::Unbound, Value::Int),
        _ => Value::Unbound,
    }
}

fn convert(vm: &mut Vm, value: Value) -> Res<Int> {
    if let Some(int) = Int::exact(value) {
        return Ok(int);
    }
    if let Some(result) = vm.call_special(value, names::INT, &[])? {
        let Some(int) = Int::of(&vm.heap, result) else {
            fail!(TypeError, "__int__ returned non-int (type {})", vm.type_name(result))
        };
        if Value::from(int) != result {
            warn_of_subclass(vm, "__int__", "int", result)?;
        }
        return Ok(int);
    }
    match vm.try_index(value)? {
        Some(index) => Int::from_arg(vm, index),
        None => from_text(vm, value, 10),
    }
}

fn from_text(vm: &mut Vm, value: Value, base: u8) -> Res<Int> {
    const SHOWN_CHARACTERS: usize = 200;
    let Some(source) = numeral_source(vm, value)? else {
        let class = vm.type_name(value);
        fail!(TypeError, "int() argument must be a string, a bytes-like object or a real number, not '{class}'")
    };
    if let Some(int) = text::parse(vm, &source, base)? {
        return Ok(int);
    }
    let shown = match as_slice(&vm.heap, value).map(|content| content[..content.len().min(SHOWN_CHARACTERS)].to_vec()) {
        Some(start) => crate::builtins::bytes::from_vec(vm, start)?,
        None => value,
    };
    fail!(ValueError, "invalid literal for int() with base {base}: {:.SHOWN_CHARACTERS$}", vm.repr(shown)?)
}

pub fn apply(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res {
    let (Some(left), Some(right)) = (Int::of(&vm.heap, left), Int::of(&vm.heap, right)) else {
        return Ok(Value::NotImplemented);
    };
    Ok(arithmetic::binary(vm, op, left, right)?.unwrap_or(Value::NotImplemented))
}

fn compare(vm: &mut Vm, op: CompareOp, this: Int, other: Value) -> Res {
    let Some(other) = Int::of(&vm.heap, other) else { return Ok(Value::NotImplemented) };
    this.charge_scan(vm)?;
    Ok(op.holds(this.compare(&vm.heap, other)).into())
}

fn pow(vm: &mut Vm, this: Int, exponent: Value, modulus: Option<Value>) -> Res {
    match (Int::of(&vm.heap, exponent), modulus.map(|modulus| Int::of(&vm.heap, modulus))) {
        (Some(exponent), None) => power::power(vm, this, exponent),
        (Some(exponent), Some(Some(modulus))) => power::modular_power(vm, this, exponent, modulus).map(Value::from),
        _ => Ok(Value::NotImplemented),
    }
}

fn reflected_pow(vm: &mut Vm, this: Int, base: Value, modulus: Option<Value>) -> Res {
    Int::of(&vm.heap, base).map_or(Ok(Value::NotImplemented), |base| pow(vm, base, this.into(), modulus))
}

fn div_mod(vm: &mut Vm, this: Int, divisor: Value) -> Res {
    let Some(divisor) = Int::of(&vm.heap, divisor) else { return Ok(Value::NotImplemented) };
    let (quotient, remainder) = arithmetic::div_mod(vm, this, divisor)?;
    vm.new_tuple(&[quotient.into(), remainder.into()])
}

fn reflected_div_mod(vm: &mut Vm, this: Int, dividend: Value) -> Res {
    Int::of(&vm.heap, dividend).map_or(Ok(Value::NotImplemented), |dividend| div_mod(vm, dividend, this.into()))
}

pub fn round(vm: &mut Vm, this: Int, digits: Option<Value>) -> Res<Int> {
    let Some(digits) = digits else { return Ok(this) };
    let digits = Int::index(vm, digits)?.clamped(&vm.heap);
    if digits >= 0 {
        return Ok(this);
    }
    // A unit of more than twice the number rounds it to zero, and need not be worked out.
    if digits.unsigned_abs() as f64 * std::f64::consts::LOG2_10 > this.bit_length(&vm.heap) as f64 + 2.0 {
        return Ok(Int::ZERO);
    }
    let unit = Int::Small(10).pow(vm, digits.unsigned_abs())?;
    arithmetic::divide_to_even(vm, this, unit)?.apply(vm, BinaryOp::Mul, unit)
}

fn repr(vm: &mut Vm, this: Int) -> Res<TextBuf> {
    let mut out = TextBuf::new();
    text::write_decimal(vm, &mut out, this.into())?;
    Ok(out)
}

fn format(vm: &mut Vm, this: This<Int>, spec: Text) -> Res {
    format_int(vm, this.value, &spec)
}

fn hash(vm: &mut Vm, this: Int) -> Res<i64> {
    this.charge_scan(vm)?;
    Ok(match this {
        Int::Small(small) => super::hash_small(small),
        Int::Big(id) => super::hash_big(&vm[id]),
    })
}

fn is_nonzero(_: &mut Vm, this: Int) -> Res<bool> {
    Ok(this != Int::ZERO)
}

fn exact(_: &mut Vm, this: Int) -> Res<Int> {
    Ok(this)
}

fn to_float(vm: &mut Vm, this: Int) -> Res<f64> {
    this.to_f64(&vm.heap)
}

fn new_arguments(vm: &mut Vm, this: Int) -> Res {
    vm.new_tuple(&[this.into()])
}

fn as_integer_ratio(vm: &mut Vm, this: Int) -> Res {
    vm.new_tuple(&[this.into(), Value::Int(1)])
}

fn bit_length(vm: &mut Vm, this: Int) -> Res<i64> {
    Ok(this.bit_length(&vm.heap) as i64)
}

fn quick_bit_length(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [Value::Int(small)] => Value::Int(Int::Small(small).bit_length(heap) as i64),
        _ => Value::Unbound,
    }
}

fn bit_count(vm: &mut Vm, this: Int) -> Res<i64> {
    this.charge_scan(vm)?;
    Ok(this.big(&vm.heap).unsigned_abs_ref().as_limbs_asc().iter().map(|limb| i64::from(limb.count_ones())).sum())
}
