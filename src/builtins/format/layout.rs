//! Signs, grouping and padding.

use super::{Align, Sign, Spec};
use crate::builtins::str::{append, count_chars};
use crate::prelude::*;

/// A number's text, in the parts that are laid out separately.
#[derive(Clone, Copy, Default)]
pub struct Number<'a> {
    pub is_negative: bool,
    /// Such as `0x`.
    pub prefix: &'a str,
    /// The ASCII digits before the point; none for `inf` and `nan`.
    pub whole: &'a str,
    pub has_point: bool,
    /// The ASCII digits after the point.
    pub fraction: &'a str,
    /// An exponent, a percent sign, or a word.
    pub suffix: &'a str,
}

impl<'a> Number<'a> {
    /// Takes apart the decimal text of a magnitude.
    #[inline]
    pub fn decimal(is_negative: bool, text: &'a str) -> Self {
        let digits = |text: &'a str| text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (whole, rest) = digits(text);
        let after_point = rest.strip_prefix('.');
        let (fraction, suffix) = after_point.map_or(("", rest), digits);
        Self { is_negative, prefix: "", whole, has_point: after_point.is_some(), fraction, suffix }
    }
}

/// How much of the padding goes on the left.
#[inline]
fn left_share(align: Align, padding: usize) -> usize {
    match align {
        Align::Left => 0,
        Align::Center => padding / 2,
        Align::Right | Align::AfterSign => padding,
    }
}

/// Appends a text of `char_count` characters, padded to the spec's width.
pub fn write_padded(
    vm: &mut Vm,
    out: &mut TextBuf,
    text: &str,
    char_count: usize,
    spec: &Spec,
    default: Align,
) -> Res<()> {
    let padding = spec.width.saturating_sub(char_count);
    let left = left_share(spec.align.unwrap_or(default), padding);
    out.push_repeated(vm, spec.filler(), left)?;
    out.push_str(vm, text)?;
    out.push_repeated(vm, spec.filler(), padding - left)
}

/// Appends a number with the spec's sign, grouping and padding.
pub fn write_number(vm: &mut Vm, out: &mut TextBuf, number: &Number<'_>, spec: &Spec) -> Res<()> {
    let Number { is_negative, prefix, whole, has_point, fraction, suffix } = *number;
    let (filler, align) = (spec.filler(), spec.number_align());
    let sign = match spec.sign {
        _ if is_negative => "-",
        Some(Sign::Plus) => "+",
        Some(Sign::Space) => " ",
        _ => "",
    };
    let fraction_separators = spec.fraction_grouping.map_or(0, |_| fraction.len().saturating_sub(1) / 3);
    // The columns of everything but the whole digits and their separators.
    let others =
        sign.len() + prefix.len() + usize::from(has_point) + fraction.len() + fraction_separators + count_chars(suffix);
    let group = if matches!(spec.kind, 'b' | 'o' | 'x' | 'X') { 4 } else { 3 };
    let grouping = spec.grouping.filter(|_| !whole.is_empty());
    let (mut digit_count, mut separators) = (whole.len(), 0);
    if grouping.is_some() {
        if filler == '0' && align == Align::AfterSign {
            // Padding zeros are grouped too, and there is one more if a separator would come first.
            let columns = spec.width.saturating_sub(others);
            digit_count = digit_count.max(columns - columns.saturating_sub(1) / (group + 1));
        }
        separators = (digit_count - 1) / group;
    }
    let length = (digit_count + others).saturating_add(separators);
    let padding = spec.width.saturating_sub(length);
    let (left, inner) = if align == Align::AfterSign { (0, padding) } else { (left_share(align, padding), 0) };

    out.push_repeated(vm, filler, left)?;
    out.push_str(vm, sign)?;
    out.push_str(vm, prefix)?;
    out.push_repeated(vm, filler, inner)?;
    let room = out.room(vm, length.saturating_add(suffix.len()))?;
    match grouping {
        Some(separator) => {
            let digits = std::iter::repeat_n(b'0', digit_count - whole.len()).chain(whole.bytes());
            push_grouped(room, digits, separator, digit_count - separators * group, group);
        }
        None => append(room, whole),
    }
    if has_point {
        room.push('.');
    }
    match spec.fraction_grouping {
        Some(separator) => push_grouped(room, fraction.bytes(), separator, 3, 3),
        None => append(room, fraction),
    }
    append(room, suffix);
    vm.charge_items(separators + fraction_separators)?;
    out.push_repeated(vm, filler, padding - left - inner)
}

fn push_grouped(out: &mut String, digits: impl Iterator<Item = u8>, separator: char, first_group: usize, group: usize) {
    let mut left_in_group = first_group;
    for digit in digits {
        if left_in_group == 0 {
            out.push(separator);
            left_in_group = group;
        }
        out.push(char::from(digit & 0x7f));
        left_in_group -= 1;
    }
}
