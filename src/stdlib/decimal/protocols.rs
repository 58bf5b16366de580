//! How a Decimal behaves as a Python number: comparison, hashing, rounding and conversion.

use std::cmp::Ordering;

use malachite_base::num::arithmetic::traits::Gcd;

use super::context::{self, calculate};
use super::math::{Calculator, Conditions, Kind, Notation, Number, Rounding, Settings, charge_digits, power_of_ten};
use super::{Decimal, current, format, operand};
use crate::builtins::int::{self, BigInt};
use crate::builtins::{complex, float, object};
use crate::prelude::*;

/// A greatest common divisor costs about as much as this many products.
const PRODUCTS_PER_GCD: usize = 16;

macro_rules! comparison {
    ($name:literal, $holds:ident, $when_unordered:expr) => {
        native!(
            |vm: &mut Vm, x: Number, y: Value| compare(vm, x, y, Ordering::$holds, $when_unordered),
            concat!("Decimal.", $name, "(self, value, /)")
        )
    };
}

pub static METHODS: &[Native] = &[
    comparison!("__eq__", is_eq, Some(false)),
    comparison!("__ne__", is_ne, Some(true)),
    comparison!("__lt__", is_lt, None),
    comparison!("__le__", is_le, None),
    comparison!("__gt__", is_gt, None),
    comparison!("__ge__", is_ge, None),
    native!(hash, "Decimal.__hash__(self)"),
    native!(|_: &mut Vm, x: Number| Ok(!x.is_zero()), "Decimal.__bool__(self)"),
    native!(to_str, "Decimal.__str__(self)"),
    native!(repr, "Decimal.__repr__(self)"),
    native!(format::format, "Decimal.__format__(self, format_spec, /)"),
    native!(|vm: &mut Vm, x: Number| to_int(vm, &x, Rounding::Down), "Decimal.__int__(self)"),
    native!(|vm: &mut Vm, x: Number| to_int(vm, &x, Rounding::Down), "Decimal.__trunc__(self)"),
    native!(|vm: &mut Vm, x: Number| to_int(vm, &x, Rounding::Floor), "Decimal.__floor__(self)"),
    native!(|vm: &mut Vm, x: Number| to_int(vm, &x, Rounding::Ceiling), "Decimal.__ceil__(self)"),
    native!(round, "Decimal.__round__(self, ndigits=, /)"),
    native!(to_float, "Decimal.__float__(self)"),
    native!(to_complex, "Decimal.__complex__(self)"),
    native!(reduce, "Decimal.__reduce__(self)"),
    native!(itself, "Decimal.__copy__(self)"),
    native!(itself, "Decimal.__deepcopy__(self, memo, /)"),
    native!(itself, "Decimal.canonical(self)"),
    native!(itself, "Decimal.conjugate(self)"),
    native!(|_: &mut Vm, _: Ref<Decimal>| Ok(true), "Decimal.is_canonical(self)"),
    native!(|_: &mut Vm, x: Number| Ok(if x.is_finite() { x.adjusted() } else { 0 }), "Decimal.adjusted(self)"),
    native!(as_tuple, "Decimal.as_tuple(self)"),
    native!(as_integer_ratio, "Decimal.as_integer_ratio(self)"),
    getter!(itself, "Decimal.real"),
    getter!(|_: &mut Vm, _: Ref<Decimal>| Ok(Number::from(0)), "Decimal.imag"),
];

fn itself(_: &mut Vm, this: This<Ref<Decimal>>) -> Res {
    Ok(this.value)
}

/// `when_unordered` is the answer for a quiet NaN, which only `==` and `!=` have.
fn compare(vm: &mut Vm, x: Number, other: Value, holds: fn(Ordering) -> bool, when_unordered: Option<bool>) -> Res {
    let pair = match operand(vm, other)? {
        Some(y) => Some((x, y)),
        None => with_foreign_number(vm, x, other, when_unordered.is_some())?,
    };
    let Some((x, y)) = pair else { return Ok(Value::NotImplemented) };
    if !x.is_nan() && !y.is_nan() {
        return Ok(holds(x.compare(vm, &y)?).into());
    }
    if x.is_signalling() || y.is_signalling() || when_unordered.is_none() {
        let context = current::get(vm)?;
        context::report(vm, context, Conditions::INVALID)?;
    }
    Ok(when_unordered.unwrap_or(false).into())
}

/// Two numbers that compare as `x` does with a float, a complex number or a rational.
fn with_foreign_number(vm: &mut Vm, x: Number, other: Value, is_equality: bool) -> Res<Option<(Number, Number)>> {
    let real = match vm.heap.payload(other) {
        Value::Float(float) => Some(float.get()),
        Value::None | Value::Str(_) => return Ok(None),
        _ => complex::parts(&vm.heap, other).filter(|parts| is_equality && parts.1 == 0.0).map(|parts| parts.0),
    };
    if let Some(real) = real {
        let context = current::get(vm)?;
        vm[context].flags |= Conditions::FLOAT;
        if !is_equality {
            context::report(vm, context, Conditions::FLOAT)?;
        }
        return Ok(Some((x, Number::from_float(vm, real)?)));
    }
    let rational = vm.import_member("numbers", "Rational")?;
    if !vm.isinstance(other, rational)? {
        return Ok(None);
    }
    let (numerator, denominator) = (vm.get_attr(other, "numerator")?, vm.get_attr(other, "denominator")?);
    let (numerator, denominator) = (Number::from_arg(vm, numerator)?, Number::from_arg(vm, denominator)?);
    let scaled =
        if x.is_finite() { Calculator::new(vm, Settings::WIDEST).exact_product(&x, &denominator)? } else { x };
    Ok(Some((scaled, numerator)))
}

fn hash(vm: &mut Vm, this: This<Number>) -> Res<i64> {
    let x = this.inner;
    Ok(match x.kind {
        Kind::Finite => int::signed_hash(x.residue(), x.is_negative),
        Kind::Infinite => float::hash(if x.is_negative { f64::NEG_INFINITY } else { f64::INFINITY }),
        Kind::QuietNan => object::hash(vm, this.value)?,
        Kind::SignallingNan => fail!(TypeError, "Cannot hash a signaling NaN value"),
    })
}

fn spell(vm: &mut Vm, x: &Number) -> Res<compact_str::CompactString> {
    let context = current::get(vm)?;
    x.to_text(vm, Notation::Scientific, vm[context].settings.capitals)
}

fn to_str(vm: &mut Vm, x: Number) -> Res {
    let text = spell(vm, &x)?;
    vm.new_str(&text)
}

fn repr(vm: &mut Vm, x: Number) -> Res<String> {
    Ok(format!("Decimal('{}')", spell(vm, &x)?))
}

fn reduce(vm: &mut Vm, this: This<Number>) -> Res {
    let text = to_str(vm, this.inner)?;
    let arguments = vm.new_tuple(&[text])?;
    vm.new_tuple(&[vm.type_of(this.value), arguments])
}

fn require_finite(x: &Number, target: &str) -> Res<()> {
    match x.kind {
        Kind::Finite => Ok(()),
        Kind::Infinite => fail!(OverflowError, "cannot convert Infinity to {target}"),
        _ => fail!(ValueError, "cannot convert NaN to {target}"),
    }
}

fn to_int(vm: &mut Vm, x: &Number, rounding: Rounding) -> Res<BigInt> {
    require_finite(x, "integer")?;
    Calculator::new(vm, Settings { rounding, ..Settings::WIDEST }).round_to_integral(x)?.to_int(vm)
}

fn round(vm: &mut Vm, x: Number, places: Value) -> Res {
    if !places.is_bound() {
        return to_int(vm, &x, Rounding::HalfEven)?.into_value(vm);
    }
    let Some(places) = context::word(vm, places)? else { fail!(TypeError, "optional arg must be an integer") };
    let (pattern, context) = (Number::small(false, 1, -Number::bounded_exponent(places)), current::get(vm)?);
    calculate(vm, context, |calculator| calculator.quantize(&x, &pattern))?.into_value(vm)
}

fn to_float(vm: &mut Vm, x: Number) -> Res<f64> {
    let size = match x.kind {
        Kind::SignallingNan => fail!(ValueError, "cannot convert signaling NaN to float"),
        Kind::QuietNan => f64::NAN,
        _ => x.to_text(vm, Notation::Scientific, false)?.parse().unwrap_or(f64::NAN),
    };
    Ok(size.copysign(if x.is_negative { -1.0 } else { 1.0 }))
}

fn to_complex(vm: &mut Vm, x: Number) -> Res {
    let real = to_float(vm, x)?;
    complex::new(vm, real, 0.0)
}

fn as_tuple(vm: &mut Vm, x: Number) -> Res {
    let text = x.coefficient_text(vm)?;
    let text = if x.is_nan() { text.trim_start_matches('0') } else { &text };
    vm.reserve(text.len().saturating_mul(2 * size_of::<Value>()))?;
    vm.charge_items(text.len())?;
    let digits: Vec<_> = text.bytes().map(|digit| Value::Int((digit - b'0').into())).collect();
    let exponent = match x.kind {
        Kind::Finite => x.exponent.into(),
        Kind::Infinite => vm.new_str("F")?,
        Kind::QuietNan => vm.new_str("n")?,
        Kind::SignallingNan => vm.new_str("N")?,
    };
    let (digits, class) = (vm.new_tuple(&digits)?, vm.import_member("_decimal_views", "DecimalTuple")?);
    vm.call(class, &[Value::Int(x.is_negative.into()), digits, exponent])
}

fn as_integer_ratio(vm: &mut Vm, mut x: Number) -> Res {
    require_finite(&x, "integer ratio")?;
    let places = if x.is_zero() { 0 } else { (-x.exponent).max(0) };
    let scale = power_of_ten(vm, places)?;
    x.exponent = x.exponent.max(0);
    for _ in 0..PRODUCTS_PER_GCD {
        charge_digits(vm, x.digits())?;
    }
    let shared = x.coefficient().gcd(&*scale);
    let denominator = BigInt::from(&*scale / &shared);
    let numerator = x.to_int(vm)? / BigInt::from(shared);
    let pair = [numerator.into_value(vm)?, denominator.into_value(vm)?];
    vm.new_tuple(&pair)
}
