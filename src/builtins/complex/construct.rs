//! Making complex numbers from other numbers and from text.

use super::arithmetic::Operand;
use super::{COMPLEX, Complex};
use crate::builtins::float;
use crate::builtins::number::{ascii_numeral, numeral_source, split_sign, trim_space, warn_of_subclass};
use crate::prelude::*;

/// Converts anything with `__complex__`, `__float__` or `__index__`.
pub fn to_complex(vm: &mut Vm, value: Value) -> Res<Complex> {
    if let Some(&number) = vm.heap.object(value) {
        return Ok(number);
    }
    match by_protocol(vm, value)? {
        Some(number) => Ok(number),
        None => float::to_f64(vm, value).map(Complex::from),
    }
}

fn by_protocol(vm: &mut Vm, value: Value) -> Res<Option<Complex>> {
    let Some(result) = vm.call_special(value, names::COMPLEX, &[])? else { return Ok(None) };
    let Some(&number) = vm.heap.object(result) else {
        fail!(TypeError, "__complex__ returned non-complex (type {})", vm.type_name(result))
    };
    if !matches!(result, Value::Object(_)) {
        warn_of_subclass(vm, "__complex__", "complex", result)?;
    }
    Ok(Some(number))
}

pub fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    /// Every call but that with one positional argument takes real numbers only.
    static FROM_PARTS: Native = native!(from_parts, "complex(real=, imag=)");
    match *args.positional {
        [value] if args.keywords.is_empty() => from_value(vm, value),
        _ => FROM_PARTS.call(vm, args),
    }
}

pub fn from_number(vm: &mut Vm, class: Value, value: Value) -> Res {
    let number = if is_exact(vm, value) { value } else { to_complex(vm, value)?.into_value(vm)? };
    if class == Value::Type(&COMPLEX) { Ok(number) } else { vm.call(class, &[number]) }
}

pub fn is_exact(vm: &Vm, value: Value) -> bool {
    matches!(value, Value::Object(_)) && vm.heap.object::<Complex>(value).is_some()
}

fn from_value(vm: &mut Vm, value: Value) -> Res {
    if is_exact(vm, value) {
        return Ok(value);
    }
    if vm.as_text(value).is_some() {
        return from_text(vm, value)?.into_value(vm);
    }
    let number = match by_protocol(vm, value)? {
        None => real_number(vm, value)?.map(Complex::from),
        number => number,
    };
    let Some(number) = number else {
        fail!(TypeError, "complex() argument must be a string or a number, not {}", vm.type_name(value))
    };
    number.into_value(vm)
}

fn real_number(vm: &mut Vm, value: Value) -> Res<Option<f64>> {
    match float::quick_f64(value) {
        None => float::by_protocol(vm, value),
        real => Ok(real),
    }
}

fn from_parts(vm: &mut Vm, real: Value, imaginary: Value) -> Res<Complex> {
    if let (Some(real), Some(imaginary)) = (float::quick_f64(real), float::quick_f64(imaginary)) {
        return Ok(Complex::new(real, imaginary));
    }
    let converted = if real.is_bound() { by_protocol(vm, real)? } else { None };
    let first = part(vm, "real", real, converted)?;
    if !imaginary.is_bound() {
        return Ok(first.widen());
    }
    let second = part(vm, "imag", imaginary, vm.heap.object(imaginary).copied())?;
    let mut number = Complex::new(first.widen().real, second.widen().real);
    if let Operand::Complex(second) = second {
        number.real -= second.imaginary;
    }
    if let Operand::Complex(first) = first {
        number.imaginary += first.imaginary;
    }
    Ok(number)
}

/// One of two arguments. `converted` is its value if it is complex, which is deprecated.
fn part(vm: &mut Vm, name: &str, value: Value, converted: Option<Complex>) -> Res<Operand> {
    if !value.is_bound() {
        return Ok(Operand::Real(0.0));
    }
    let complaint = format!("complex() argument '{name}' must be a real number, not {}", vm.type_name(value));
    let Some(number) = converted else {
        return real_number(vm, value)?.map(Operand::Real).ok_or_else(|| error!(TypeError, "{complaint}"));
    };
    if name == "imag" || !(vm.has_special(value, names::FLOAT) || vm.has_special(value, names::INDEX)) {
        vm.warn(&exceptions::DeprecationWarning, &complaint)?;
    }
    Ok(Operand::Complex(number))
}

fn from_text(vm: &mut Vm, string: Value) -> Res<Complex> {
    let source = numeral_source(vm, string)?.unwrap_or_default();
    let numeral = ascii_numeral(&source);
    let Some(text) = float::without_underscores(&numeral) else {
        fail!(ValueError, "could not convert string to complex: {}", vm.repr(string)?)
    };
    let bare = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).map_or(&*text, trim_space);
    parse(bare).ok_or_else(|| error!(ValueError, "complex() arg is a malformed string"))
}

fn parse(text: &str) -> Option<Complex> {
    let Some(text) = text.strip_suffix(['j', 'J']) else { return text.parse::<f64>().ok().map(Complex::from) };
    let coefficient = |text: &str| match split_sign(text) {
        (is_negative, "") => Some(if is_negative { -1.0 } else { 1.0 }),
        _ => text.parse().ok(),
    };
    match float::parse_prefix(text) {
        Some((real, rest)) if rest.starts_with(['+', '-']) => Some(Complex::new(real, coefficient(rest)?)),
        _ => Some(Complex::new(0.0, coefficient(text)?)),
    }
}
