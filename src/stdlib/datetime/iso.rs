//! The ISO 8601 forms of dates and times.

use super::{DateTime, Delta, Time, fixed_zone};
use crate::prelude::*;
use crate::stdlib::datetime::civil::Date;
use crate::stdlib::datetime::timestamp::MICROSECONDS_PER_SECOND;

fn write_digits(out: &mut String, number: u32, count: u32) {
    out.extend((0..count).rev().map(|place| char::from(b'0' + (number / 10u32.pow(place) % 10) as u8)));
}

#[inline]
fn write_part(out: &mut String, separator: &str, number: u8) {
    out.push_str(separator);
    out.extend([number / 10, number % 10].map(|digit| char::from(b'0' + digit)));
}

pub fn date_text(date: Date) -> String {
    let mut text = String::with_capacity(32);
    write_part(&mut text, "", (date.year / 100) as u8);
    write_part(&mut text, "", (date.year % 100) as u8);
    write_part(&mut text, "-", date.month);
    write_part(&mut text, "-", date.day);
    text
}

/// Writes the hours, and as many of the minutes and seconds as `parts` counts, then `decimals` places.
fn write_clock(out: &mut String, time: Time, separator: &str, parts: usize, decimals: u32) {
    write_part(out, "", time.hour);
    [time.minute, time.second].into_iter().take(parts).for_each(|number| write_part(out, separator, number));
    if decimals > 0 {
        out.push('.');
        write_digits(out, time.microsecond / 10u32.pow(6 - decimals), decimals);
    }
}

/// `argument` is what the time's zone is asked.
pub fn write_time(vm: &mut Vm, out: &mut String, time: Time, argument: Value, precision: Option<&str>) -> Res<()> {
    let (parts, decimals) = match precision.unwrap_or("auto") {
        "auto" => (2, if time.microsecond == 0 { 0 } else { 6 }),
        "hours" => (0, 0),
        "minutes" => (1, 0),
        "seconds" => (2, 0),
        "milliseconds" => (2, 3),
        "microseconds" => (2, 6),
        _ => fail!(ValueError, "Unknown timespec value"),
    };
    write_clock(out, time, ":", parts, decimals);
    if let Some(offset) = time.offset(vm, argument)? {
        write_offset(out, offset, ":");
    }
    Ok(())
}

/// The most that [`write_offset`] writes.
pub const OFFSET_BYTES: usize = "+23:59:59.999999".len();

/// The offset is less than a day.
pub fn write_offset(out: &mut String, offset: Delta, separator: &str) {
    out.push(if offset.days < 0 { '-' } else { '+' });
    let size = Time::after_midnight(Delta::short(offset.total().abs() as i64), Value::None);
    let parts = if size.second == 0 && size.microsecond == 0 { 1 } else { 2 };
    write_clock(out, size, separator, parts, if size.microsecond == 0 { 0 } else { 6 });
}

/// Applies a parser, which gives `None` for malformed text, to the argument of `fromisoformat`.
pub fn read<T>(vm: &mut Vm, string: Value, parse: fn(&mut Vm, &[u8]) -> Res<Option<T>>) -> Res<T> {
    let Some(text) = vm.as_text(string) else { fail!(TypeError, "fromisoformat: argument must be str") };
    vm.charge_items(text.len())?;
    match parse(vm, text.as_bytes())? {
        Some(parsed) => Ok(parsed),
        None => fail!(ValueError, "Invalid isoformat string: {}", vm.repr(string)?),
    }
}

fn number(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0, |number, digit| digit.is_ascii_digit().then(|| number * 10 + i64::from(digit - b'0')))
}

/// The value of the digits after a decimal point. Those past the sixth are dropped.
pub fn microseconds_of(digits: &[u8]) -> i64 {
    let kept = &digits[..digits.len().min(6)];
    number(kept).unwrap_or(0) * 10i64.pow(6 - kept.len() as u32)
}

pub fn parse_date(text: &[u8]) -> Res<Option<Date>> {
    let Some((year, rest)) = text.split_at_checked(4) else { return Ok(None) };
    let (is_week, middle, last) = match *rest {
        [b'-', b'W', a, b] | [b'W', a, b] => (true, [a, b], Some(1)),
        [b'-', b'W', a, b, b'-', day] | [b'W', a, b, day] => (true, [a, b], number(&[day])),
        [b'-', a, b, b'-', c, d] | [a, b, c, d] => (false, [a, b], number(&[c, d])),
        _ => return Ok(None),
    };
    match (number(year), number(&middle), last) {
        (Some(year), Some(week), Some(day)) if is_week => Ok(Date::from_iso_week(year, week, day).ok()),
        (Some(year), Some(month), Some(day)) => Date::new(year, month, day).map(Some),
        _ => Ok(None),
    }
}

/// Hours, minutes, seconds and microseconds. Before an offset, one stray character is let pass, as CPython does.
fn parse_clock(text: &[u8], precedes_offset: bool) -> Option<[i64; 4]> {
    let has_colons = text.get(2) == Some(&b':');
    let mut clock = [0; 4];
    let mut rest = text;
    for position in 0..3 {
        let digits;
        (digits, rest) = rest.split_at_checked(2)?;
        clock[position] = number(digits)?;
        match rest {
            [] => return Some(clock),
            [b'.' | b','] => return None,
            [_] => return precedes_offset.then_some(clock),
            [b':', after @ ..] if has_colons && position < 2 => rest = after,
            [b'.' | b',', after @ ..] if position == 2 => rest = after,
            _ if has_colons => return None,
            _ => {}
        }
    }
    let digits = rest.iter().take_while(|digit| digit.is_ascii_digit()).count();
    clock[3] = microseconds_of(&rest[..digits]);
    (digits == rest.len() || (digits >= 6 && precedes_offset)).then_some(clock)
}

/// The time, and whether it was 24:00, the start of the next day.
pub fn parse_time(vm: &mut Vm, text: &[u8]) -> Res<Option<(Time, bool)>> {
    let (clock, offset) = text.split_at(text.iter().position(|mark| b"Z+-".contains(mark)).unwrap_or(text.len()));
    let Some([hour, minute, second, microsecond]) = parse_clock(clock, !offset.is_empty()) else { return Ok(None) };
    let zone = match offset {
        [] => Value::None,
        [b'Z'] => super::timezone::utc(vm)?,
        [b'Z', ..] => return Ok(None),
        [sign, size @ ..] => {
            let Some([hours, minutes, seconds, microseconds]) = parse_clock(size, false) else { return Ok(None) };
            let size = (hours * 3600 + minutes * 60 + seconds) * MICROSECONDS_PER_SECOND + microseconds;
            fixed_zone(vm, Delta::short(if *sign == b'-' { -size } else { size }), Value::None)?
        }
    };
    let ends_day = hour == 24;
    if ends_day && minute + second + microsecond > 0 {
        fail!(ValueError, "minute, second, and microsecond must be 0 when hour is 24");
    }
    Ok(Some((Time::new(if ends_day { 0 } else { hour }, minute, second, microsecond, false, zone)?, ends_day)))
}

/// Any character may follow the date, even a digit, so week dates with and without a day can be hard to tell apart.
fn date_length(text: &[u8]) -> usize {
    match text.get(4..).unwrap_or_default() {
        [b'-', b'W', _, _, b'-', _, b'0'..=b'9', ..] => 8,
        [b'-', b'W', _, _, b'-', ..] => 10,
        [b'-', b'W', ..] => 8,
        [b'-', ..] => 10,
        [b'W', _, _, rest @ ..] => match rest.iter().take_while(|digit| digit.is_ascii_digit()).count() {
            digits @ (0 | 1) => 7 + digits,
            digits => 8 - digits % 2,
        },
        _ => 8,
    }
}

pub fn parse_moment(vm: &mut Vm, text: &[u8]) -> Res<Option<DateTime>> {
    let Some((date, rest)) = text.split_at_checked(date_length(text)) else { return Ok(None) };
    // A malformed time is reported before a date out of range.
    let Some(date) = parse_date(date).transpose() else { return Ok(None) };
    let Some(first) = rest.first() else { return Ok(Some(DateTime { date: date?, time: Time::MIN })) };
    // The first byte of a character tells its length.
    let separator_bytes = (first.leading_ones() as usize).max(1);
    let Some(time) = parse_time(vm, rest.get(separator_bytes..).unwrap_or_default()).transpose() else {
        return Ok(None);
    };
    let (date, (time, ends_day)) = (date?, time?);
    Ok(Some(DateTime { date: if ends_day { Date::from_ordinal(date.ordinal() + 1)? } else { date }, time }))
}
