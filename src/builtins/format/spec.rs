//! The format specification mini-language.

use super::shown_code;
use crate::prelude::*;
use crate::unicode::decimal_value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    Center,
    AfterSign,
}

/// What stands before a number that is not negative.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Nothing,
    Space,
}

/// `[[fill]align][sign][z][#][0][width][grouping][.[precision][grouping]][type]`
#[derive(Clone, Copy, Default)]
pub struct Spec {
    pub fill: Option<char>,
    pub align: Option<Align>,
    pub sign: Option<Sign>,
    pub drops_negative_zero: bool,
    pub is_alternate: bool,
    /// The `0` before the width. It is never set along with a `fill`.
    pub pads_with_zeros: bool,
    pub width: usize,
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    pub fraction_grouping: Option<char>,
    /// The presentation type; NUL for none.
    pub kind: char,
}

#[inline]
fn alignment(byte: Option<&u8>) -> Option<Align> {
    match byte? {
        b'<' => Some(Align::Left),
        b'>' => Some(Align::Right),
        b'^' => Some(Align::Center),
        b'=' => Some(Align::AfterSign),
        _ => None,
    }
}

#[inline]
fn take(rest: &mut &str, wanted: char) -> bool {
    rest.strip_prefix(wanted).map(|after| *rest = after).is_some()
}

/// Reads decimal digits of any script, if there are some.
#[inline]
pub fn take_count(rest: &mut &str) -> Res<Option<usize>> {
    let mut count = None;
    loop {
        let mut characters = rest.chars();
        let digit = match characters.next() {
            Some(digit @ '0'..='9') => Some(digit as u8 - b'0'),
            Some(other) if !other.is_ascii() => decimal_value(other),
            _ => None,
        };
        let Some(digit) = digit else { return Ok(count.map(|count: i64| count as usize)) };
        count = count.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
        if count.is_none() {
            fail!(ValueError, "Too many decimal digits in format string");
        }
        *rest = characters.as_str();
    }
}

#[inline]
fn take_grouping(rest: &mut &str) -> Res<Option<char>> {
    match rest.as_bytes() {
        [b',', b'_', ..] | [b'_', b',', ..] => fail!(ValueError, "Cannot specify both ',' and '_'."),
        &[separator @ (b',' | b'_'), ..] => {
            *rest = &rest[1..];
            Ok(Some(separator.into()))
        }
        _ => Ok(None),
    }
}

impl Spec {
    /// Reads a spec that is to be applied to `value`.
    pub fn parse(vm: &mut Vm, value: Value, text: &str, default_kind: char) -> Res<Self> {
        vm.charge_items(text.len())?;
        let mut spec = Self::default();
        let mut rest = text;
        let first = text.chars().next().unwrap_or_default();
        if let Some(align) = alignment(text.as_bytes().get(first.len_utf8())) {
            (spec.fill, spec.align, rest) = (Some(first), Some(align), &text[first.len_utf8() + 1..]);
        } else if let Some(align) = alignment(text.as_bytes().first()) {
            (spec.align, rest) = (Some(align), &text[1..]);
        }
        let signs = [('+', Sign::Plus), ('-', Sign::Nothing), (' ', Sign::Space)];
        spec.sign = signs.into_iter().find(|&(symbol, _)| take(&mut rest, symbol)).map(|(_, sign)| sign);
        spec.drops_negative_zero = take(&mut rest, 'z');
        spec.is_alternate = take(&mut rest, '#');
        spec.pads_with_zeros = spec.fill.is_none() && take(&mut rest, '0');
        spec.width = take_count(&mut rest)?.unwrap_or(0);
        spec.grouping = take_grouping(&mut rest)?;
        if take(&mut rest, '.') {
            spec.precision = take_count(&mut rest)?;
            spec.fraction_grouping = take_grouping(&mut rest)?;
            if spec.precision.is_none() && spec.fraction_grouping.is_none() {
                fail!(ValueError, "Format specifier missing precision");
            }
        }
        let mut characters = rest.chars();
        spec.kind = characters.next().unwrap_or(default_kind);
        if characters.next().is_some() {
            fail!(ValueError, "Invalid format specifier '{text}' for object of type '{}'", vm.type_name(value));
        }
        spec.check_grouping()?;
        Ok(spec)
    }

    #[inline]
    fn check_grouping(&self) -> Res<()> {
        let refused = match self.kind {
            'd' | 'e'..='g' | 'E'..='G' | '%' | '\0' => None,
            'b' | 'o' | 'x' | 'X' => self.grouping.filter(|&separator| separator != '_'),
            'n' => self.grouping.or(self.fraction_grouping),
            _ => self.grouping,
        };
        match refused {
            Some(separator) => fail!(ValueError, "Cannot specify '{separator}' with '{}'.", shown_code(self.kind)),
            None => Ok(()),
        }
    }

    pub fn unknown_kind(&self, vm: &Vm, value: Value) -> Raise {
        error!(
            ValueError,
            "Unknown format code '{}' for object of type '{}'",
            shown_code(self.kind),
            vm.type_name(value)
        )
    }

    #[inline]
    pub fn filler(&self) -> char {
        self.fill.unwrap_or(if self.pads_with_zeros { '0' } else { ' ' })
    }

    #[inline]
    pub fn number_align(&self) -> Align {
        self.align.unwrap_or(if self.pads_with_zeros { Align::AfterSign } else { Align::Right })
    }
}
