//! Making Decimals from strings, tuples, ints and floats.

use super::context::{self, Context, calculate};
use super::math::{Calculator, Conditions, Kind, Number, Settings};
use super::{DECIMAL, Decimal, current, operand, unconvertible};
use crate::builtins::number::ascii_numeral;
use crate::prelude::*;
use crate::unicode::is_space;

pub static METHODS: &[Native] = &[
    native!(from_float, "Decimal.from_float(cls, f, /)"),
    native!(from_number, "Decimal.from_number(cls, number, /)"),
];

pub static CONTEXT_METHODS: &[Native] = &[
    native!(create_decimal, "Context.create_decimal(self, num=, /)"),
    native!(create_decimal_from_float, "Context.create_decimal_from_float(self, f, /)"),
];

/// Keeps every digit. The context only decides whether bad input raises.
pub fn new(vm: &mut Vm, value: Value, context: Value) -> Res {
    let context = current::or_given(vm, context)?;
    if matches!(value, Value::Object(_)) && vm.heap.object::<Decimal>(value).is_some() {
        return Ok(value);
    }
    let number = read(vm, value, context, Syntax::Lenient)?;
    let exact = calculate(vm, context, |calculator| {
        let Some(number) = number else { return calculator.reject(Conditions::SYNTAX) };
        let mut widest = Calculator::new(calculator.vm, Settings::WIDEST);
        let number = widest.fit(number)?;
        let is_changed = widest.conditions.meets(Conditions::ROUNDED | Conditions::CLAMPED);
        if is_changed { calculator.reject(Conditions::INVALID) } else { Ok(number) }
    })?;
    exact.into_value(vm)
}

fn create_decimal(vm: &mut Vm, context: Ref<Context>, value: Value) -> Res<Number> {
    let number = read(vm, value, context, Syntax::Strict)?;
    calculate(vm, context, |calculator| match number {
        Some(nan)
            if nan.is_nan() && *nan.coefficient() != 0u8 && nan.digits() > calculator.settings.payload_digits() =>
        {
            calculator.reject(Conditions::SYNTAX)
        }
        Some(number) => calculator.fit(number),
        None => calculator.reject(Conditions::SYNTAX),
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Strict,
    /// Allows outer whitespace and underscores.
    Lenient,
}

/// `None` for a string that is not a number.
fn read(vm: &mut Vm, value: Value, context: Ref<Context>, syntax: Syntax) -> Res<Option<Number>> {
    if let Some(text) = vm.as_text(value) {
        return read_text(vm, &text, syntax);
    }
    match vm.heap.payload(value) {
        Value::Unbound => Ok(Some(0.into())),
        Value::Float(float) => {
            context::report(vm, context, Conditions::FLOAT)?;
            Number::from_float(vm, float.get()).map(Some)
        }
        parts @ (Value::Tuple(_) | Value::List(_)) => read_parts(vm, parts).map(Some),
        _ => Number::from_arg(vm, value).map(Some),
    }
}

fn read_text(vm: &mut Vm, text: &str, syntax: Syntax) -> Res<Option<Number>> {
    let is_lenient = syntax == Syntax::Lenient;
    let _copies = vm.hold(text.len().saturating_mul(2))?;
    vm.charge_items(text.len())?;
    let text = if is_lenient { text.trim_matches(is_space) } else { text };
    if text.bytes().all(|byte| byte.is_ascii() && byte != b'_') {
        return Number::parse(vm, text);
    }
    vm.charge(text.len())?;
    if text.contains(is_space) || (!is_lenient && text.contains('_')) {
        return Ok(None);
    }
    Number::parse(vm, &ascii_numeral(text).replace('_', ""))
}

/// Reads `(sign, digits, exponent)`.
fn read_parts(vm: &mut Vm, parts: Value) -> Res<Number> {
    let Some(&[sign, digits, exponent]) = vm.heap.sequence(parts) else {
        fail!(ValueError, "argument must be a sequence of length 3")
    };
    let Some(sign @ 0..=1) = vm.heap.payload(sign).small_int() else {
        fail!(ValueError, "sign must be an integer with the value 0 or 1")
    };
    let (kind, exponent) = match vm.as_text(exponent).as_deref() {
        Some("F") => (Kind::Infinite, 0),
        Some("n") => (Kind::QuietNan, 0),
        Some("N") => (Kind::SignallingNan, 0),
        Some(_) => fail!(ValueError, "string argument in the third position must be 'F', 'n' or 'N'"),
        None => match context::word(vm, exponent)? {
            Some(exponent) => (Kind::Finite, Number::bounded_exponent(exponent)),
            None => fail!(ValueError, "exponent must be an integer"),
        },
    };
    let digit = |&item| char::from_digit(vm.heap.payload(item).small_int()?.try_into().ok()?, 10);
    let text = vm.heap.sequence(vm.heap.payload(digits)).and_then(|items| items.iter().map(digit).collect());
    let text: String = text.ok_or_else(|| error!(ValueError, "coefficient must be a tuple of digits"))?;
    vm.charge_items(text.len())?;
    let mut number = Number::from_digits(vm, sign == 1, if kind == Kind::Infinite { "" } else { &text }, exponent)?;
    number.kind = kind;
    Ok(number)
}

/// The exact value of a float, an int or a Decimal.
fn any_number(vm: &mut Vm, value: Value) -> Res<Option<Number>> {
    match vm.heap.payload(value) {
        Value::Float(float) => Number::from_float(vm, float.get()).map(Some),
        _ => operand(vm, value),
    }
}

fn int_or_float(vm: &mut Vm, value: Value) -> Res<Number> {
    let number = any_number(vm, value)?.filter(|_| !vm.is_a(value, &DECIMAL));
    number.ok_or_else(|| error!(TypeError, "argument must be int or float"))
}

fn as_class(vm: &mut Vm, class: Value, number: Number) -> Res {
    let plain = number.into_value(vm)?;
    if class == Value::Type(&DECIMAL) { Ok(plain) } else { vm.call(class, &[plain]) }
}

fn from_float(vm: &mut Vm, class: Value, value: Value) -> Res {
    let number = int_or_float(vm, value)?;
    as_class(vm, class, number)
}

fn from_number(vm: &mut Vm, class: Value, value: Value) -> Res {
    let number = any_number(vm, value)?.ok_or_else(|| unconvertible(vm, value))?;
    as_class(vm, class, number)
}

fn create_decimal_from_float(vm: &mut Vm, context: Ref<Context>, value: Value) -> Res<Number> {
    let number = int_or_float(vm, value)?;
    calculate(vm, context, |calculator| calculator.fit(number))
}
