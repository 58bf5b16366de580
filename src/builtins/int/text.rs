//! Integers to and from text.

use malachite_base::num::conversion::traits::{FromStringBase, ToStringBase};
use malachite_nz::natural::Natural;

use super::{BigInt, Int, cost};
use crate::builtins::number::{ascii_numeral, split_sign};
use crate::prelude::*;

/// The script's cap on the digits of a conversion in a base that is not a power of two. With 0 there is none.
#[derive(Clone)]
pub struct DigitCap(pub usize);

impl DigitCap {
    /// CPython's least, so that shorter numbers need not ask.
    const LEAST: usize = 640;

    fn check(vm: &mut Vm, count: usize, is_read: bool) -> Res<()> {
        let cap = if count > Self::LEAST { vm.local::<Self>().0 } else { 0 };
        if cap == 0 || count <= cap {
            return Ok(());
        }
        let detail = if is_read { format!(": value has {count} digits") } else { String::new() };
        fail!(
            ValueError,
            "Exceeds the limit ({cap} digits) for integer string conversion{detail}; use \
             sys.set_int_max_str_digits() to increase the limit"
        )
    }
}

impl Default for DigitCap {
    fn default() -> Self {
        Self(4300)
    }
}

impl crate::eval::vm::Local for DigitCap {}

/// For a bool, an int or a big int.
pub fn write_decimal(vm: &mut Vm, out: &mut TextBuf, int: Value) -> Res<()> {
    match Int::from_arg(vm, int)? {
        Int::Small(small) => out.push_str(vm, itoa::Buffer::new().format(small)),
        big => {
            let digits = to_radix_string(vm, int, 10)?;
            if big.is_negative(&vm.heap) {
                out.push(vm, '-')?;
            }
            out.push_str(vm, &digits)
        }
    }
}

/// The digits of an int's magnitude, in lower case. `radix` is from 2 to 36.
pub fn to_radix_string(vm: &mut Vm, int: Value, radix: u8) -> Res<String> {
    let int = Int::from_arg(vm, int)?;
    if let (10, Some(wide)) = (radix, int.to_i128(&vm.heap)) {
        return Ok(itoa::Buffer::new().format(wide.unsigned_abs()).to_owned());
    }
    match (radix, int.small().map(i64::unsigned_abs)) {
        (2, Some(small)) => return Ok(format!("{small:b}")),
        (16, Some(small)) => return Ok(format!("{small:x}")),
        _ => {}
    }
    let bits = int.bit_length(&vm.heap);
    let least_digits = (bits.saturating_sub(1) as f64 / f64::from(radix).log2()) as usize;
    let is_capped = !radix.is_power_of_two();
    if is_capped {
        DigitCap::check(vm, least_digits, false)?;
    }
    vm.reserve(least_digits)?;
    vm.charge(if is_capped { cost::tree(bits) } else { least_digits / 16 })?;
    let digits = int.big(&vm.heap).unsigned_abs_ref().to_string_base(radix);
    DigitCap::check(vm, if is_capped { digits.len() } else { 0 }, false).map(|()| digits)
}

/// For an integer literal: digits that are valid in `radix`, without sign, prefix or underscores.
pub fn from_digits(vm: &mut Vm, digits: &str, radix: u8) -> Res {
    from_signed_digits(vm, false, digits, radix).map(Value::from)
}

fn from_signed_digits(vm: &mut Vm, is_negative: bool, digits: &str, radix: u8) -> Res<Int> {
    if !radix.is_power_of_two() {
        DigitCap::check(vm, digits.len(), true)?;
    }
    if let Ok(small) = i64::from_str_radix(digits, radix.into()) {
        return Ok(Int::Small(if is_negative { -small } else { small }));
    }
    let digits = digits.trim_start_matches('0');
    let bits = (digits.len().saturating_sub(1) as f64 * f64::from(radix).log2()) as u64;
    cost::admit(vm, bits, if radix.is_power_of_two() { digits.len() / 16 } else { cost::tree(bits) })?;
    let magnitude = Natural::from_string_base(radix, digits).ok_or_else(|| error!(ValueError, "invalid digits"))?;
    Int::store(vm, BigInt::from_sign_and_abs(!is_negative, magnitude))
}

/// `int(text, base)`, or `None` if the text is malformed. `base` is 0 or from 2 to 36.
pub fn parse(vm: &mut Vm, text: &str, base: u8) -> Res<Option<Int>> {
    let text = ascii_numeral(text);
    let (is_negative, unsigned) = split_sign(&text);
    let prefixed = match unsigned.as_bytes() {
        [b'0', b'b' | b'B', ..] => Some(2),
        [b'0', b'o' | b'O', ..] => Some(8),
        [b'0', b'x' | b'X', ..] => Some(16),
        _ => None,
    };
    let (radix, digits) = match prefixed {
        Some(radix) if base == 0 || base == radix => (radix, unsigned[2..].strip_prefix('_').unwrap_or(&unsigned[2..])),
        _ if base != 0 => (base, unsigned),
        // As in source code, only zero may have leading zeros.
        _ if unsigned.starts_with('0') && !unsigned.trim_matches(['0', '_']).is_empty() => return Ok(None),
        _ => (10, unsigned),
    };
    let is_group = |group: &str| !group.is_empty() && group.chars().all(|digit| digit.is_digit(radix.into()));
    if is_group(digits) {
        from_signed_digits(vm, is_negative, digits, radix).map(Some)
    } else if digits.split('_').all(is_group) {
        from_signed_digits(vm, is_negative, &digits.replace('_', ""), radix).map(Some)
    } else {
        Ok(None)
    }
}
