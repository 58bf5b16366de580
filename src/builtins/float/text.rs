//! Floats to and from decimal text.

use std::borrow::Cow;

use crate::builtins::number::{ascii_numeral, split_sign};

/// Appends `repr(float)`: at most 32 bytes.
pub fn write_repr(out: &mut String, float: f64) {
    if float.is_nan() {
        return out.push_str("nan");
    }
    if float.is_sign_negative() {
        out.push('-');
    }
    // Ryu picks the same digits as CPython, also on ties, where the standard library does not.
    let mut buffer = ryu::Buffer::new();
    let text = buffer.format(float.abs());
    // It turns to an exponent one place later than Python, and writes that without a plus or a leading zero.
    if let Some(digits) = text.strip_prefix("0.0000") {
        let (first, rest) = digits.split_at(1);
        out.extend([first, if rest.is_empty() { "" } else { "." }, rest, "e-05"]);
    } else if let Some((digits, exponent)) = text.split_once('e') {
        let (is_negative, exponent) = split_sign(exponent);
        out.extend([
            digits,
            if is_negative { "e-" } else { "e+" },
            if exponent.len() < 2 { "0" } else { "" },
            exponent,
        ]);
    } else {
        out.push_str(text);
    }
}

pub fn repr(float: f64) -> String {
    let mut text = String::with_capacity(24);
    write_repr(&mut text, float);
    text
}

/// `float(text)`
pub fn parse(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| without_underscores(&ascii_numeral(text))?.parse().ok())
}

/// `None` unless each underscore is between two digits.
pub fn without_underscores(text: &str) -> Option<Cow<'_, str>> {
    if !text.contains('_') {
        return Some(text.into());
    }
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let is_sound = text.match_indices('_').all(|(at, _)| is_digit(at.wrapping_sub(1)) && is_digit(at + 1));
    is_sound.then(|| text.replace('_', "").into())
}

/// The longest float at the start of ASCII text, and what follows it.
pub fn parse_prefix(text: &str) -> Option<(f64, &str)> {
    fn skip_digits(text: &str) -> &str {
        text.trim_start_matches(|character: char| character.is_ascii_digit())
    }
    let unsigned = split_sign(text).1;
    let word = ["infinity", "inf", "nan"]
        .into_iter()
        .find_map(|word| unsigned.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)));
    let rest = word.map(|(_, rest)| rest).unwrap_or_else(|| {
        let rest = skip_digits(unsigned);
        let rest = rest.strip_prefix('.').map_or(rest, skip_digits);
        let exponent = rest.strip_prefix(['e', 'E']).map(|signed| split_sign(signed).1);
        exponent.filter(|digits| digits.starts_with(|first: char| first.is_ascii_digit())).map_or(rest, skip_digits)
    });
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}
