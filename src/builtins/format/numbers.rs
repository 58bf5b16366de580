//! Applies a format spec to ints, floats and complex numbers.

use super::digits::{self, Style};
use super::{Align, Number, Sign, Spec, write_number, write_padded};
use crate::builtins::int::{self, Int};
use crate::builtins::{float, str};
use crate::prelude::*;

pub fn write_int(vm: &mut Vm, out: &mut TextBuf, value: Value, spec: &str) -> Res<()> {
    let spec = Spec::parse(vm, value, spec, 'd')?;
    let int = Int::of(&vm.heap, value).ok_or_else(|| mismatch("int", value))?;
    match spec {
        Spec { kind: 'e'..='g' | 'E'..='G' | '%', .. } => {
            let float = float::to_f64(vm, value)?;
            write_real(vm, out, float, &spec)
        }
        _ if !matches!(spec.kind, 'b'..='d' | 'n' | 'o' | 'x' | 'X') => Err(spec.unknown_kind(vm, value)),
        Spec { precision: Some(_), .. } => fail!(ValueError, "Precision not allowed in integer format specifier"),
        Spec { drops_negative_zero: true, .. } => {
            fail!(ValueError, "Negative zero coercion (z) not allowed in integer format specifier")
        }
        Spec { kind: 'c', sign: Some(_), .. } => {
            fail!(ValueError, "Sign not allowed with integer format specifier 'c'")
        }
        Spec { kind: 'c', is_alternate: true, .. } => {
            fail!(ValueError, "Alternate form (#) not allowed with integer format specifier 'c'")
        }
        Spec { kind: 'c', .. } => {
            let Some(code) = int.small() else { fail!(OverflowError, "Python int too large to convert to C long") };
            let character = character(vm, code)?;
            write_padded(vm, out, character.encode_utf8(&mut [0; 4]), 1, &spec, Align::Right)
        }
        _ => write_integer(vm, out, int, &spec),
    }
}

/// For the presentation type `c`.
pub fn character(vm: &mut Vm, code: i64) -> Res<char> {
    vm.character(code, "")?.ok_or_else(|| error!(OverflowError, "%c arg not in range(0x110000)"))
}

/// Writes at least as many digits as the precision, in the base of the presentation type.
pub fn write_integer(vm: &mut Vm, out: &mut TextBuf, int: Int, spec: &Spec) -> Res<()> {
    let (radix, prefix) = match spec.kind {
        'b' => (2, "0b"),
        'o' => (8, "0o"),
        'x' => (16, "0x"),
        'X' => (16, "0X"),
        _ => (10, ""),
    };
    let prefix = if spec.is_alternate { prefix } else { "" };
    let number = Number { is_negative: int.is_negative(&vm.heap), prefix, ..Number::default() };
    if let (Some(small), 10, None) = (int.small(), radix, spec.precision) {
        let mut buffer = itoa::Buffer::new();
        return write_number(vm, out, &Number { whole: buffer.format(small.unsigned_abs()), ..number }, spec);
    }
    let mut digits = int::to_radix_string(vm, int.into(), radix)?;
    if spec.kind == 'X' {
        digits.make_ascii_uppercase();
    }
    let mut whole = TextBuf::new();
    whole.push_repeated(vm, '0', spec.precision.unwrap_or(0).saturating_sub(digits.len()))?;
    whole.push_str(vm, &digits)?;
    write_number(vm, out, &Number { whole: &whole, ..number }, spec)
}

fn check_real_kind(vm: &Vm, value: Value, spec: &Spec) -> Res<()> {
    match spec.kind {
        'e'..='g' | 'E'..='G' | 'n' | '%' | '\0' => Ok(()),
        _ => Err(spec.unknown_kind(vm, value)),
    }
}

pub fn write_float(vm: &mut Vm, out: &mut TextBuf, value: Value, float: f64, spec: &str) -> Res<()> {
    let spec = Spec::parse(vm, value, spec, '\0')?;
    check_real_kind(vm, value, &spec)?;
    write_styled(vm, out, float, &spec, Style { marks_whole: spec.kind == '\0', ..Style::of(&spec) })
}

/// A whole number gets no `.0`.
pub fn write_real(vm: &mut Vm, out: &mut TextBuf, float: f64, spec: &Spec) -> Res<()> {
    write_styled(vm, out, float, spec, Style::of(spec))
}

fn write_styled(vm: &mut Vm, out: &mut TextBuf, float: f64, spec: &Spec, style: Style) -> Res<()> {
    let mut text = TextBuf::new();
    digits::write(vm, &mut text, float, style)?;
    let mut number = Number::decimal(float.is_sign_negative() && !float.is_nan(), &text);
    if spec.drops_negative_zero && number.whole == "0" && number.fraction.bytes().all(|digit| digit == b'0') {
        number.is_negative = false;
    }
    write_number(vm, out, &number, spec)?;
    vm.heap.strings.keep_spare(text.into_string());
    Ok(())
}

pub fn write_complex(
    vm: &mut Vm,
    out: &mut TextBuf,
    value: Value,
    (real, imaginary): (f64, f64),
    spec: &str,
) -> Res<()> {
    let spec = Spec::parse(vm, value, spec, '\0')?;
    check_real_kind(vm, value, &spec)?;
    if spec.kind == '%' {
        return Err(spec.unknown_kind(vm, value));
    }
    if spec.filler() == '0' {
        fail!(ValueError, "Zero padding is not allowed in complex format specifier");
    }
    if spec.align == Some(Align::AfterSign) {
        fail!(ValueError, "'=' alignment flag is not allowed in complex format specifier");
    }
    let has_real = spec.kind != '\0' || real.to_bits() != 0;
    let (open, close) = if has_real && spec.kind == '\0' { ("(", "j)") } else { ("", "j") };
    let mut part = Spec { width: 0, ..spec };
    let mut text = TextBuf::new();
    text.push_str(vm, open)?;
    if has_real {
        write_real(vm, &mut text, real, &part)?;
        part.sign = Some(Sign::Plus);
    }
    write_real(vm, &mut text, imaginary, &part)?;
    text.push_str(vm, close)?;
    write_padded(vm, out, &text, text.len(), &spec, Align::Right)
}
