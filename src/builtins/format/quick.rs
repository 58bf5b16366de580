//! The commonest format specs, applied without leaving the VM's loop: `[<>][0][width][,][.precision][d|f|%|s]`.

use super::digits::scaled;
use crate::builtins::str::append;
use crate::prelude::*;

/// The longest string that is padded here.
const SHORT: usize = 128;

struct SimpleSpec {
    align: Option<u8>,
    pads_with_zeros: bool,
    width: usize,
    is_grouped: bool,
    precision: Option<usize>,
    kind: Option<u8>,
}

impl SimpleSpec {
    #[inline(always)]
    fn parse(mut rest: &[u8]) -> Option<Self> {
        let mut take = |is_wanted: fn(&u8) -> bool| {
            let (&first, after) = rest.split_first().filter(|(first, _)| is_wanted(first))?;
            rest = after;
            Some(first)
        };
        let align = take(|byte| matches!(byte, b'<' | b'>'));
        let pads_with_zeros = take(|&byte| byte == b'0').is_some();
        let digits = [take(u8::is_ascii_digit), take(u8::is_ascii_digit)];
        let width = digits.into_iter().flatten().fold(0, |tens, digit| 10 * tens + usize::from(digit - b'0'));
        let is_grouped = take(|&byte| byte == b',').is_some();
        let precision = match take(|&byte| byte == b'.') {
            Some(_) => Some(usize::from(take(u8::is_ascii_digit)? - b'0')),
            None => None,
        };
        let kind = take(|_| true);
        let is_simple = rest.is_empty() && !(pads_with_zeros && (is_grouped || align.is_some()));
        is_simple.then_some(Self { align, pads_with_zeros, width, is_grouped, precision, kind })
    }

    /// Whether it is negative, the magnitude without its point, and the places after the point.
    #[inline(always)]
    fn fixed_point(&self, value: Value) -> Option<(bool, u64, usize)> {
        match (value, self.kind, self.precision) {
            (Value::Int(int), None | Some(b'd'), None) => Some((int < 0, int.unsigned_abs(), 0)),
            (Value::Float(float), Some(kind @ (b'f' | b'%')), Some(places)) => {
                let magnitude = if kind == b'%' { float.get().abs() * 100.0 } else { float.get().abs() };
                Some((float.get().is_sign_negative(), scaled(magnitude, places)?, places))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn write_number(&self, out: &mut String, value: Value) -> Option<()> {
        let (is_negative, magnitude, places) = self.fixed_point(value)?;
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(magnitude);
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
        let whole = if whole.is_empty() { "0" } else { whole };
        let separators = if self.is_grouped { (whole.len() - 1) / 3 } else { 0 };
        let is_percent = self.kind == Some(b'%');
        let marks = usize::from(is_negative) + separators + usize::from(places > 0) + usize::from(is_percent);
        let padding = self.width.saturating_sub(whole.len() + places + marks);
        let is_left = self.align == Some(b'<');
        pad(out, ' ', if is_left || self.pads_with_zeros { 0 } else { padding });
        pad(out, '-', is_negative.into());
        pad(out, '0', if self.pads_with_zeros { padding } else { 0 });
        let (head, mut groups) = whole.split_at(whole.len() - 3 * separators);
        append(out, head);
        while let Some((group, rest)) = groups.split_at_checked(3) {
            out.push(',');
            out.push_str(group);
            groups = rest;
        }
        pad(out, '.', (places > 0).into());
        pad(out, '0', places - fraction.len());
        append(out, fraction);
        pad(out, '%', is_percent.into());
        pad(out, ' ', if is_left { padding } else { 0 });
        Some(())
    }
}

#[inline(always)]
fn pad(out: &mut String, filler: char, count: usize) {
    (0..count).for_each(|_| out.push(filler));
}

/// `format(value, spec)`; unbound for any other spec, and for values that are not small and exact.
#[inline(never)]
pub fn quick_format(heap: &mut Heap, value: Value, spec: Value) -> Value {
    let Value::Str(spec) = spec else { return Value::Unbound };
    let Some(spec) = SimpleSpec::parse(heap.str(spec).as_bytes()) else { return Value::Unbound };
    heap.put_written(|heap, out| {
        let Value::Str(id) = value else { return spec.write_number(out, value).map(|()| out.len()) };
        let SimpleSpec { pads_with_zeros: false, is_grouped: false, precision: None, kind: None | Some(b's'), .. } =
            spec
        else {
            return None;
        };
        let text = Some(heap.str(id)).filter(|text| text.len() <= SHORT)?;
        let padding = spec.width.saturating_sub(heap[id].char_count());
        let before = if spec.align == Some(b'>') { padding } else { 0 };
        pad(out, ' ', before);
        append(out, text);
        pad(out, ' ', padding - before);
        Some(heap[id].char_count() + padding)
    })
}
