//! A shortcut for reading many dates of one format. It gives up on a text that is at all unusual, and
//! `_pandas_date_formats` then reads that one or says what is wrong with it.

use crate::prelude::*;
use crate::stdlib::datetime::civil::{EPOCH_ORDINAL, MONTHS, from_ordinal, ordinal};
use crate::stdlib::numpy::time::NAT;
use crate::stdlib::pandas::lists::Counted;
use crate::stdlib::pandas::texts::Table;

/// What is left of a text.
struct Rest<'a>(&'a [u8]);

impl Rest<'_> {
    /// As many digits as there are, up to `most`, and how many they were.
    fn digits(&mut self, least: usize, most: usize) -> Option<(i64, usize)> {
        let count = self.0.iter().take(most).take_while(|byte| byte.is_ascii_digit()).count();
        let (digits, rest) = self.0.split_at(count);
        self.0 = rest;
        (count >= least).then(|| (digits.iter().fold(0, |number, digit| number * 10 + i64::from(digit - b'0')), count))
    }

    fn field(&mut self, lowest: i64, highest: i64) -> Option<i64> {
        self.digits(1, 2).map(|(number, _)| number).filter(|number| (lowest..=highest).contains(number))
    }

    fn takes(&mut self, word: &[u8]) -> bool {
        let is_next = self.0.get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word));
        if is_next {
            self.0 = &self.0[word.len()..];
        }
        is_next
    }

    fn month(&mut self, most: usize) -> Option<i64> {
        let position = MONTHS.iter().position(|name| self.takes(&name.as_bytes()[..name.len().min(most)]))?;
        Some(position as i64 + 1)
    }

    /// The lead over UTC, in seconds.
    fn lead(&mut self) -> Option<i64> {
        let (&mark, rest) = self.0.split_first()?;
        self.0 = rest;
        let sign = match mark {
            b'Z' => return Some(0),
            b'+' => 1,
            b'-' => -1,
            _ => return None,
        };
        let hours = self.digits(2, 2)?.0;
        self.takes(b":");
        let minutes = self.digits(2, 2)?.0;
        (hours < 24 && minutes < 60).then_some(sign * (hours * 60 + minutes) * 60)
    }
}

/// The wall time in microseconds since 1970, and the lead over UTC.
fn read_date(text: &[u8], format: &[u8]) -> Option<[i64; 2]> {
    let (mut year, mut month, mut day) = (1900, 1, 1);
    let (mut hour, mut minute, mut second, mut micros, mut lead) = (0, 0, 0, 0, 0);
    let (mut half_day_hour, mut is_afternoon) = (None, false);
    let (mut rest, mut format) = (Rest(text), format.iter());
    while let Some(&byte) = format.next() {
        if byte != b'%' {
            rest.0 = rest.0.strip_prefix(&[byte])?;
            continue;
        }
        match format.next()? {
            b'Y' => year = rest.digits(4, 4)?.0,
            b'y' => year = 1969 + (rest.digits(2, 2)?.0 + 31) % 100,
            b'm' => month = rest.field(1, 12)?,
            b'b' => month = rest.month(3)?,
            b'B' => month = rest.month(usize::MAX)?,
            b'd' => day = rest.field(1, 31)?,
            b'H' => hour = rest.field(0, 23)?,
            b'I' => half_day_hour = Some(rest.field(1, 12)? % 12),
            b'M' => minute = rest.field(0, 59)?,
            b'S' => second = rest.field(0, 59)?,
            b'f' => {
                let (fraction, count) = rest.digits(1, 7)?;
                micros = fraction * 10_i64.pow(6_usize.checked_sub(count)? as u32);
            }
            b'p' if rest.takes(b"pm") => is_afternoon = true,
            b'p' if rest.takes(b"am") => {}
            b'z' => lead = rest.lead()?,
            _ => return None,
        }
    }
    if !rest.0.is_empty() || year < 1 || (day > 28 && from_ordinal(ordinal(year, month, day)).2 != day) {
        return None;
    }
    let hour = half_day_hour.map_or(hour, |hour| hour + 12 * i64::from(is_afternoon));
    let days = ordinal(year, month, day) - EPOCH_ORDINAL;
    Some([(((days * 24 + hour) * 60 + minute) * 60 + second) * 1_000_000 + micros, lead])
}

/// Two int64 for each text: its wall time, or NaT where it gives up, and its lead.
pub fn read_dates(vm: &mut Vm, texts: Table, format: Text) -> Res {
    let (count, mut times) = (texts.len(&vm.heap), Counted::default());
    times.make_room(vm, count * 16)?;
    for position in 0..count {
        vm.charge(2 + format.len() / 16)?;
        let text = texts.get(&vm.heap, position)?;
        let pair = read_date(text.as_bytes(), format.as_bytes()).unwrap_or([NAT, 0]);
        times.extend(vm, pair.map(i64::to_le_bytes).as_flattened())?;
    }
    times.into_bytes(vm)
}
