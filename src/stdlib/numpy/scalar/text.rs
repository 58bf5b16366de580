//! How scalars print.

use super::Scalar;
use crate::builtins::float;
use crate::prelude::*;
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::time::{self, NAT, Unit};

/// The shortest digits that identify a finite float, and the power of ten of the first.
fn shortest_digits(scalar: Scalar) -> (String, i32) {
    let (mut buffer, number) = (ryu::Buffer::new(), scalar.float().abs());
    let text = if scalar.dtype.kind == Kind::F32 { buffer.format(number as f32) } else { buffer.format(number) };
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (point, all) = (mantissa.find('.').unwrap_or(mantissa.len()), mantissa.replace('.', ""));
    match all.find(|digit| digit != '0') {
        Some(first) => {
            (all.trim_matches('0').to_owned(), exponent.parse().unwrap_or(0) + point as i32 - first as i32 - 1)
        }
        None => ("0".to_owned(), 0),
    }
}

pub fn float_digits(vm: &mut Vm, number: Value) -> Res {
    let scalar = Scalar::of(&vm.heap, number).map_or_else(|| float::to_f64(vm, number).map(Scalar::from), Ok)?;
    if !scalar.float().is_finite() {
        fail!(ValueError, "a number that is not finite has no digits");
    }
    let (digits, exponent) = shortest_digits(scalar);
    let digits = vm.new_string(digits)?;
    vm.new_tuple(&[digits, i64::from(exponent).into()])
}

fn single(scalar: Scalar) -> String {
    let number = scalar.float();
    if !number.is_finite() || number == 0.0 {
        return float::repr(number);
    }
    let ((digits, exponent), sign) = (shortest_digits(scalar), if number < 0.0 { "-" } else { "" });
    if (1e-4..1e6).contains(&number.abs()) {
        return float::repr(format!("{sign}0.{digits}e{}", exponent + 1).parse().unwrap_or(number));
    }
    let (first, rest) = digits.split_at(1);
    format!("{sign}{first}{}{rest}e{exponent:+03}", if rest.is_empty() { "" } else { "." })
}

/// Without the parentheses.
fn complex(scalar: Scalar) -> String {
    let [real, imaginary] = scalar.bits.map(|bits| float::repr(f64::from_bits(bits)).trim_end_matches(".0").to_owned());
    match (&*real, imaginary.starts_with('-')) {
        ("0", _) => format!("{imaginary}j"),
        (_, true) => format!("{real}{imaginary}j"),
        _ => format!("{real}+{imaginary}j"),
    }
}

pub fn str(scalar: Scalar) -> String {
    match scalar.dtype.kind {
        Kind::Bool => if scalar.bits[0] == 0 { "False" } else { "True" }.to_owned(),
        Kind::F32 => single(scalar),
        Kind::F64 => float::repr(scalar.float()),
        Kind::Complex if scalar.bits[0] == 0 => complex(scalar),
        Kind::Complex => format!("({})", complex(scalar)),
        Kind::Datetime | Kind::Timedelta => time::text(scalar.dtype, scalar.bits[0] as i64),
        _ => scalar.integer().unwrap_or_default().to_string(),
    }
}

pub fn repr(scalar: Scalar) -> String {
    let (kind, unit, count) = (scalar.dtype.kind, scalar.dtype.unit, scalar.bits[0] as i64);
    let inner = match kind {
        Kind::Bool => return format!("np.{}_", str(scalar)),
        Kind::Complex => complex(scalar),
        Kind::Datetime if count == NAT || unit == Unit::Hour => format!("'{}','{}'", str(scalar), unit.code()),
        Kind::Datetime => format!("'{}'", str(scalar)),
        Kind::Timedelta => {
            let count = if count == NAT { "'NaT'".to_owned() } else { count.to_string() };
            if unit == Unit::Generic { count } else { format!("{count},'{}'", unit.code()) }
        }
        _ => str(scalar),
    };
    format!("np.{}({inner})", kind.name())
}
