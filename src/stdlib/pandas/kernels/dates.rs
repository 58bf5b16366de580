//! A shortcut for writing many times in one format.

use crate::prelude::*;
use crate::stdlib::datetime::civil::{self, EPOCH_ORDINAL, MONTHS, SECONDS_PER_DAY, WEEKDAYS};
use crate::stdlib::numpy::array::Array;
use crate::stdlib::numpy::time::NAT;

/// The years that every platform writes with four digits.
const YEARS: std::ops::Range<i64> = 1000..10_000;
const MAX_FORMAT_BYTES: usize = 100;

fn push_digits(out: &mut String, number: i64, count: u32) {
    out.extend((0..count).rev().map(|place| char::from(b'0' + (number / 10_i64.pow(place) % 10) as u8)));
}

/// Besides some of `strftime`'s directives, `%3` and `%9` are so many digits of a second.
fn write_date(out: &mut String, seconds: i64, nanos: i64, format: &str) -> Option<()> {
    let (days, clock) = (seconds.div_euclid(SECONDS_PER_DAY) + EPOCH_ORDINAL, seconds.rem_euclid(SECONDS_PER_DAY));
    if !(civil::ordinal(YEARS.start, 1, 1)..civil::ordinal(YEARS.end, 1, 1)).contains(&days) {
        return None;
    }
    let ((year, month, day), hour) = (civil::from_ordinal(days), clock / 3600);
    let (month_name, day_name) = (MONTHS[month as usize - 1], WEEKDAYS[civil::weekday(days) as usize]);
    let mut characters = format.chars();
    while let Some(character) = characters.next() {
        if character != '%' {
            out.push(character);
            continue;
        }
        match characters.next()? {
            'Y' => push_digits(out, year, 4),
            'y' => push_digits(out, year, 2),
            'm' => push_digits(out, month, 2),
            'd' => push_digits(out, day, 2),
            'H' => push_digits(out, hour, 2),
            'I' => push_digits(out, (hour + 11) % 12 + 1, 2),
            'M' => push_digits(out, clock / 60 % 60, 2),
            'S' => push_digits(out, clock % 60, 2),
            '3' => push_digits(out, nanos / 1_000_000, 3),
            'f' => push_digits(out, nanos / 1000, 6),
            '9' => push_digits(out, nanos, 9),
            'B' => out.push_str(month_name),
            'b' => out.push_str(&month_name[..3]),
            'A' => out.push_str(day_name),
            'a' => out.push_str(&day_name[..3]),
            'p' => out.push_str(if hour < 12 { "AM" } else { "PM" }),
            _ => return None,
        }
    }
    Some(())
}

/// A list of the texts of wall times. It gives up with None at a directive or a year that it does not know.
pub fn write_dates(vm: &mut Vm, ticks: Array, per_second: i64, format: Text) -> Res {
    if format.len() > MAX_FORMAT_BYTES || !(1..=1_000_000_000).contains(&per_second) {
        return Ok(Value::None);
    }
    let (ticks, texts, mut text) = (ticks.numbers::<i64>(vm)?, vm.empty_list()?, String::new());
    let scope = vm.scope();
    for row in 0..ticks.size() {
        let count = ticks.items::<i64>(&vm.heap)[row];
        let (seconds, nanos) =
            (count.div_euclid(per_second), count.rem_euclid(per_second) * (1_000_000_000 / per_second));
        text.clear();
        if count == NAT {
            text.push_str("NaT");
        } else if write_date(&mut text, seconds, nanos, &format).is_none() {
            return Ok(Value::None);
        }
        vm.charge(2 + text.len() / 8)?;
        let made = vm.new_str(&text)?;
        vm.push(texts, made)?;
        vm.release(scope);
    }
    Ok(texts.into())
}
