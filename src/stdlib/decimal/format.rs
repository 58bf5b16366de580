//! `Decimal.__format__`. Its grammar is a little stricter than a float's, and it keeps a number's own digits.

use compact_str::CompactString;

use super::current;
use super::math::{Calculator, Layout, MAX_PRECISION, Notation, Number, write_exponent};
use crate::builtins::format::{self, Sign, Spec};
use crate::prelude::*;

fn parse(vm: &mut Vm, this: Value, text: &str) -> Res<Spec> {
    let flags = text.rsplit_once(['<', '>', '=', '^']).map_or("", |(_, flags)| flags);
    let has_zero_after_alignment = flags.trim_start_matches(['+', '-', ' ', 'z', '#']).starts_with('0');
    // In the C locale `n` is `g`, except that the whole part takes no separator.
    let general = text.strip_suffix('n').map(|start| format!("{start}g"));
    match Spec::parse(vm, this, general.as_deref().unwrap_or(text), '\0') {
        Ok(spec) if general.is_some() && spec.grouping.is_some() => fail!(ValueError, "invalid format string"),
        Ok(spec) if "\0eEfFgGN%".contains(spec.kind) && !has_zero_after_alignment => Ok(spec),
        Err(raise) if raise.is_stop() => Err(raise),
        _ => fail!(ValueError, "invalid format string"),
    }
}

/// Rounds a finite number to a spec's precision.
fn round(calculator: &mut Calculator<'_>, x: &Number, notation: Notation, precision: i64) -> Res<Number> {
    let digits = match notation {
        Notation::Fixed => return calculator.rescale(x, -precision),
        _ if x.is_zero() => return Ok(x.clone()),
        Notation::Exponential => precision + 1,
        _ => precision.clamp(1, x.digits()),
    };
    let rounded = calculator.rescale(x, x.adjusted() + 1 - digits)?;
    if rounded.digits() > digits { calculator.rescale(&rounded, rounded.exponent + 1) } else { Ok(rounded) }
}

pub fn format(vm: &mut Vm, This { value, inner: mut x }: This<Number>, spec: Value) -> Res<TextBuf> {
    let Some(spec) = vm.as_text(spec) else { fail!(TypeError, "format arg must be str") };
    let (mut spec, context) = (parse(vm, value, &spec)?, current::get(vm)?);
    let settings = vm[context].settings;
    let precision = spec.precision.map(|precision| (precision as i64).min(MAX_PRECISION));
    let notation = match spec.kind {
        'e' | 'E' => Notation::Exponential,
        'f' | 'F' | '%' => Notation::Fixed,
        _ => Notation::Scientific,
    };
    if x.is_finite() {
        x.exponent += if spec.kind == '%' { 2 } else { 0 };
        if let Some(precision) = precision {
            x = round(&mut Calculator::new(vm, settings), &x, notation, precision)?;
        }
    } else {
        (spec.pads_with_zeros, spec.is_alternate, spec.grouping) = (false, false, None);
    }
    let Layout { whole, fraction, exponent } = match (notation, precision) {
        // A zero has no digits to pad, so its places are taken from the exponent.
        (Notation::Exponential, Some(places)) if x.is_zero() => {
            let zero = Number::small(false, 0, -places).lay_out(vm, Notation::Fixed)?;
            Layout { exponent: Some(x.exponent + places), ..zero }
        }
        _ => x.lay_out(vm, notation)?,
    };
    let mut suffix = CompactString::const_new(if spec.kind == '%' { "%" } else { "" });
    write_exponent(&mut suffix, exponent, spec.kind.is_ascii_uppercase() || (spec.kind == '\0' && settings.capitals));
    let is_negative = x.is_negative && !(x.is_zero() && spec.drops_negative_zero);
    let has_point = spec.is_alternate || !fraction.is_empty();
    let mut number =
        format::Number { is_negative, prefix: "", whole: &whole, has_point, fraction: &fraction, suffix: &suffix };

    let (mut grouped, mut out) = (TextBuf::new(), TextBuf::new());
    if spec.fill == Some('0') {
        // Unlike a float's, zeros that are given as the fill are not grouped, so the digits are grouped beforehand.
        let unpadded = Spec { width: 0, sign: Some(Sign::Nothing), ..spec };
        format::write_number(vm, &mut grouped, &format::Number { is_negative: false, ..number }, &unpadded)?;
        number = format::Number { is_negative, suffix: &grouped, ..Default::default() };
    }
    format::write_number(vm, &mut out, &number, &spec)?;
    Ok(out)
}
