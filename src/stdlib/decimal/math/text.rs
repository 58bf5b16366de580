//! Numbers to and from text.

use compact_str::{CompactString, ToCompactString};

use super::calculator::FAR_EXPONENT;
use super::{Kind, Number, digits};
use crate::builtins::number::split_sign;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// Without an exponent, unless that would take invented zeros or more than five leading ones.
    Scientific,
    /// The same, with an exponent that is a multiple of three.
    Engineering,
    /// One digit before the point, and always an exponent.
    Exponential,
    Fixed,
}

/// The pieces of a number's text, without its sign. For an infinity or a NaN, `whole` is its name.
#[derive(Default)]
pub struct Layout {
    pub whole: CompactString,
    pub fraction: CompactString,
    pub exponent: Option<i64>,
}

pub fn write_exponent(out: &mut CompactString, exponent: Option<i64>, capitals: bool) {
    if let Some(exponent) = exponent {
        out.push(if capitals { 'E' } else { 'e' });
        out.push(if exponent < 0 { '-' } else { '+' });
        out.push_str(itoa::Buffer::new().format(exponent.unsigned_abs()));
    }
}

fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Number {
    /// Reads the specification's syntax. The exponent may be out of range, so the number still has to be fitted.
    pub fn parse(vm: &mut Vm, text: &str) -> Res<Option<Self>> {
        let (is_negative, text) = split_sign(text);
        if text.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Self::parse_special(vm, is_negative, text);
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (is_small, exponent) = split_sign(exponent);
        let mut coefficient = CompactString::from(whole);
        coefficient.push_str(fraction);
        if [&coefficient, exponent].iter().any(|part| part.is_empty() || !is_digits(part)) {
            return Ok(None);
        }
        let size = exponent.parse().unwrap_or(FAR_EXPONENT).min(FAR_EXPONENT);
        let exponent = if is_small { -size } else { size } - fraction.len() as i64;
        Self::from_digits(vm, is_negative, &coefficient, exponent).map(Some)
    }

    fn parse_special(vm: &mut Vm, is_negative: bool, text: &str) -> Res<Option<Self>> {
        if text.eq_ignore_ascii_case("inf") || text.eq_ignore_ascii_case("infinity") {
            return Ok(Some(Self::infinity(is_negative)));
        }
        for (kind, name) in [(Kind::QuietNan, "nan"), (Kind::SignallingNan, "snan")] {
            if let Some(payload) = strip_prefix_in_any_case(text, name).filter(|payload| is_digits(payload)) {
                return Ok(Some(Self { kind, ..Self::from_digits(vm, is_negative, payload, 0)? }));
            }
        }
        Ok(None)
    }

    /// Brings an exponent from outside into the range in which arithmetic on it is safe.
    pub fn bounded_exponent(exponent: i64) -> i64 {
        exponent.clamp(-FAR_EXPONENT, FAR_EXPONENT)
    }

    pub fn coefficient_text(&self, vm: &mut Vm) -> Res<CompactString> {
        if let Ok(small) = u64::try_from(&self.coefficient) {
            return Ok(itoa::Buffer::new().format(small).into());
        }
        digits::charge_digits(vm, self.digits)?;
        Ok(self.coefficient.to_compact_string())
    }

    /// How many digits stand before the point, which may be outside the coefficient, and the exponent to show.
    fn point(&self, notation: Notation) -> (i64, Option<i64>) {
        let natural = self.digits + self.exponent;
        let point = match notation {
            Notation::Exponential => return (1, Some(natural - 1)),
            Notation::Fixed if self.is_zero() => return (natural.min(1), None),
            Notation::Fixed => natural,
            _ if self.exponent <= 0 && natural > -6 => natural,
            Notation::Scientific => 1,
            Notation::Engineering if self.is_zero() => (natural + 1).rem_euclid(3) - 1,
            Notation::Engineering => (natural - 1).rem_euclid(3) + 1,
        };
        (point, (point != natural).then_some(natural - point))
    }

    pub fn lay_out(&self, vm: &mut Vm, notation: Notation) -> Res<Layout> {
        let mut text = self.coefficient_text(vm)?;
        let name = match self.kind {
            Kind::Finite => "",
            Kind::Infinite => "Infinity",
            Kind::SignallingNan => "sNaN",
            Kind::QuietNan => "NaN",
        };
        if !name.is_empty() {
            return Ok(Layout { whole: CompactString::from(name) + text.trim_start_matches('0'), ..Layout::default() });
        }
        let (point, exponent) = self.point(notation);
        let zeros = usize::try_from((1 - point).max(point - self.digits)).unwrap_or(0);
        if zeros > 0 {
            // The callers make up to two copies.
            vm.reserve(zeros.saturating_mul(3))?;
            vm.charge_items(zeros)?;
            text.insert_str(if point > 0 { text.len() } else { 0 }, &CompactString::const_new("0").repeat(zeros));
        }
        let fraction = text.split_off(point.max(1) as usize);
        Ok(Layout { whole: text, fraction, exponent })
    }

    pub fn to_text(&self, vm: &mut Vm, notation: Notation, capitals: bool) -> Res<CompactString> {
        let layout = self.lay_out(vm, notation)?;
        let mut text = CompactString::const_new(if self.is_negative { "-" } else { "" }) + &layout.whole;
        if !layout.fraction.is_empty() {
            text.push('.');
            text.push_str(&layout.fraction);
        }
        write_exponent(&mut text, layout.exponent, capitals);
        Ok(text)
    }
}
