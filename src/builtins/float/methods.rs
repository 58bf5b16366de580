//! The constructor and members of `float`.

use super::{FLOAT, arithmetic, hex, of_real, text, with_identity};
use crate::builtins::format::format_float;
use crate::builtins::int::{self, Int};
use crate::builtins::members::{comparisons, operators};
use crate::builtins::number::{self, numeral_source};
use crate::prelude::*;

pub static OPERATORS: &[Native] =
    operators!("float", Float, apply, "add" Add, "sub" Sub, "mul" Mul, "truediv" Div, "floordiv" FloorDiv, "mod" Mod);

pub static COMPARISONS: &[Native] = comparisons!("float", Float, compare);

pub static METHODS: &[Native] = &[
    native!(|_: &mut Vm, Float(this)| Ok(text::repr(this)), "float.__repr__(self)"),
    native!(format, "float.__format__(self, format_spec, /)"),
    native!(|_: &mut Vm, Float(this)| Ok(super::hash(this)), "float.__hash__(self)"),
    native!(|_: &mut Vm, Float(this)| Ok(this != 0.0), "float.__bool__(self)"),
    native!(|_: &mut Vm, Float(this)| Ok(-this), "float.__neg__(self)"),
    native!(|_: &mut Vm, Float(this)| Ok(this.abs()), "float.__abs__(self)"),
    native!(exact, "float.__pos__(self)"),
    native!(exact, "float.__float__(self)"),
    native!(exact, "float.conjugate(self)"),
    native!(pow, "float.__pow__(self, value, mod=, /)"),
    native!(reflected_pow, "float.__rpow__(self, value, mod=, /)"),
    native!(div_mod, "float.__divmod__(self, value, /)"),
    native!(reflected_div_mod, "float.__rdivmod__(self, value, /)"),
    native!(truncate, "float.__int__(self)"),
    native!(truncate, "float.__trunc__(self)"),
    native!(|vm: &mut Vm, Float(this)| int::from_f64(vm, this.floor()), "float.__floor__(self)"),
    native!(|vm: &mut Vm, Float(this)| int::from_f64(vm, this.ceil()), "float.__ceil__(self)"),
    native!(|vm: &mut Vm, Float(this), digits| round(vm, this, digits), "float.__round__(self, ndigits=, /)"),
    native!(|vm: &mut Vm, Float(this)| vm.new_tuple(&[this.into()]), "float.__getnewargs__(self)"),
    native!(storage_format, "float.__getformat__(cls, typestr, /)"),
    native!(|_: &mut Vm, Float(this)| Ok(this.fract() == 0.0), "float.is_integer(self)"),
    native!(as_integer_ratio, "float.as_integer_ratio(self)"),
    native!(|_: &mut Vm, Float(this)| Ok(hex::to_hex(this)), "float.hex(self)"),
    native!(from_hex, "float.fromhex(cls, string, /)"),
    native!(from_number, "float.from_number(cls, number, /)"),
    getter!(exact, "float.real"),
    getter!(|_: &mut Vm, _: Float| Ok(0.0), "float.imag"),
];

/// A receiver: a float or an instance of a subclass.
#[derive(Clone, Copy)]
struct Float(f64);

impl FromArg for Float {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        super::of(&vm.heap, value).map(Self).ok_or_else(|| mismatch("float", value))
    }
}

pub fn new(vm: &mut Vm, value: Value) -> Res<f64> {
    let converted = match value {
        Value::Unbound => Some(0.0),
        Value::Float(float) => Some(float.get()),
        Value::Str(_) => None,
        _ => super::by_protocol(vm, value)?,
    };
    if let Some(float) = converted {
        return Ok(float);
    }
    let Some(source) = numeral_source(vm, value)? else {
        fail!(TypeError, "float() argument must be a string or a real number, not '{}'", vm.type_name(value))
    };
    match text::parse(&source) {
        Some(float) => Ok(with_identity(vm, float)),
        None => fail!(ValueError, "could not convert string to float: {}", vm.repr(value)?),
    }
}

/// It leaves NaN to [`new`], which gives each an identity.
pub fn quick_new(heap: &mut Heap, arguments: &[Value]) -> Value {
    const SHORT: usize = 32;
    let float = match *arguments {
        [Value::Str(string)] if heap.str(string).len() <= SHORT => {
            heap.str(string).parse().ok().filter(|float: &f64| !float.is_nan())
        }
        [value] => super::quick_f64(value),
        _ => None,
    };
    float.map_or(Value::Unbound, Value::from)
}

fn from_number(vm: &mut Vm, class: Value, float: f64) -> Res {
    if class == Value::Type(&FLOAT) { Ok(float.into()) } else { vm.call(class, &[float.into()]) }
}

fn from_hex(vm: &mut Vm, class: Value, string: Value) -> Res {
    let Some(text) = vm.as_text(string) else { fail!(TypeError, "bad argument type for built-in operation") };
    vm.charge_items(text.len())?;
    let float = with_identity(vm, hex::from_hex(&text)?);
    from_number(vm, class, float)
}

fn apply(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res {
    match (of_real(&vm.heap, left)?, of_real(&vm.heap, right)?) {
        (Some(left), Some(right)) => arithmetic::binary(vm, op, left, right),
        _ => Ok(Value::NotImplemented),
    }
}

fn compare(vm: &mut Vm, op: CompareOp, Float(this): Float, other: Value) -> Res {
    let order = number::compare(&vm.heap, this.into(), vm.heap.payload(other));
    Ok(order.map_or(Value::NotImplemented, |order| op.holds_partial(order).into()))
}

fn power(vm: &mut Vm, base: Value, exponent: Value, modulus: Option<Value>) -> Res {
    if modulus.is_some() {
        fail!(TypeError, "pow() 3rd argument not allowed unless all arguments are integers");
    }
    apply(vm, BinaryOp::Pow, base, exponent)
}

fn pow(vm: &mut Vm, Float(this): Float, exponent: Value, modulus: Option<Value>) -> Res {
    power(vm, this.into(), exponent, modulus)
}

fn reflected_pow(vm: &mut Vm, Float(this): Float, base: Value, modulus: Option<Value>) -> Res {
    power(vm, base, this.into(), modulus)
}

fn div_mod(vm: &mut Vm, Float(this): Float, divisor: Value) -> Res {
    let Some(divisor) = of_real(&vm.heap, divisor)? else { return Ok(Value::NotImplemented) };
    let (quotient, remainder) = arithmetic::div_mod(this, divisor)?;
    vm.new_tuple(&[quotient.into(), remainder.into()])
}

fn reflected_div_mod(vm: &mut Vm, Float(this): Float, dividend: Value) -> Res {
    of_real(&vm.heap, dividend)?.map_or(Ok(Value::NotImplemented), |dividend| div_mod(vm, Float(dividend), this.into()))
}

pub fn round(vm: &mut Vm, float: f64, digits: Option<Value>) -> Res {
    let Some(digits) = digits else { return int::from_f64(vm, float.round_ties_even()).map(Value::from) };
    let digits = Int::index(vm, digits)?.clamped(&vm.heap);
    if let Some(rounded) = arithmetic::round_by_scaling(float, digits) {
        return Ok(rounded.into());
    }
    // Printing is quadratic in the number of digits.
    let length = (libm::frexp(float).1.unsigned_abs() as usize / 3
        + digits.clamp(0, arithmetic::MAX_PLACES + 1) as usize)
        .max(8);
    vm.charge(length + length * length / 256)?;
    let rounded = arithmetic::round_by_printing(float, digits);
    if rounded.is_infinite() && float.is_finite() {
        fail!(OverflowError, "rounded value too large to represent");
    }
    Ok(rounded.into())
}

fn format(vm: &mut Vm, this: This<Float>, spec: Text) -> Res {
    format_float(vm, this.value, &spec)
}

fn exact(_: &mut Vm, Float(this): Float) -> Res<f64> {
    Ok(this)
}

fn truncate(vm: &mut Vm, Float(this): Float) -> Res<Int> {
    int::from_f64(vm, this)
}

fn as_integer_ratio(vm: &mut Vm, Float(this): Float) -> Res {
    let (numerator, denominator) = int::ratio_of(vm, this)?;
    vm.new_tuple(&[numerator.into(), denominator.into()])
}

fn storage_format(_: &mut Vm, _class: Value, kind: Text) -> Res<&'static str> {
    match &*kind {
        "double" | "float" => Ok("IEEE, little-endian"),
        _ => fail!(ValueError, "__getformat__() argument 1 must be 'double' or 'float'"),
    }
}
