//! `strptime`: from the matched parts of a text to a date and time.

mod pattern;

use pattern::Capture;

use super::civil::{self, Date};
use super::fields::Fields;
use super::{Delta, Time, fixed_zone};
use crate::prelude::*;

/// What a text says, with defaults for the rest.
pub struct Parsed {
    pub fields: Fields,
    microsecond: i64,
    offset_microseconds: i64,
}

/// The parts that only help to work out the date.
#[derive(Default)]
struct Hints {
    year: Option<i64>,
    iso_year: Option<i64>,
    iso_week: Option<i64>,
    /// The number of a week, and the weekday on which weeks start.
    week: Option<(i64, i64)>,
    weekday: Option<i64>,
    day_of_year: Option<i64>,
}

impl Parsed {
    pub fn date(&self) -> Res<Date> {
        Date::new(self.fields.year, self.fields.month, self.fields.day)
    }

    pub fn time(&self, vm: &mut Vm) -> Res<Time> {
        let Fields { hour, minute, second, offset, .. } = self.fields;
        let mut zone = Value::None;
        if let Some(seconds) = offset {
            let offset = Delta::from_microseconds((seconds * 1_000_000 + self.offset_microseconds).into())?;
            let name = self.fields.zone_name.clone().into_value(vm)?;
            zone = fixed_zone(vm, offset, name)?;
        }
        Time::new(hour, minute, second, self.microsecond, false, zone)
    }

    /// `text` is `Z`, or a sign and the digits of hours, minutes and perhaps seconds, with or without colons.
    fn read_offset(&mut self, text: &str) -> Res<()> {
        let (clock, fraction) = text.split_once('.').unwrap_or((text, ""));
        // Only one of its two separators is a colon. CPython's error depends on which.
        if clock.len() == "+00:0000".len() {
            if clock.as_bytes()[3] == b':' {
                fail!(ValueError, "Inconsistent use of : in {text}");
            }
            fail!(ValueError, "invalid literal for int() with base 10: '{}'", &clock[5..7]);
        }
        let digits = clock.bytes().filter(u8::is_ascii_digit).map(|digit| i64::from(digit - b'0'));
        let seconds: i64 = digits.zip([36_000, 3600, 600, 60, 10, 1]).map(|(digit, unit)| digit * unit).sum();
        let sign = if text.starts_with('-') { -1 } else { 1 };
        self.fields.offset = Some(sign * seconds);
        self.offset_microseconds = sign * super::microseconds_of(fraction.as_bytes());
        Ok(())
    }
}

pub fn parse(vm: &mut Vm, text: &Text, format: &Text) -> Res<Parsed> {
    const MONDAY: i64 = 0;
    const SUNDAY: i64 = 6;
    let captures = pattern::find(vm, text, format)?;
    let is_afternoon = captures.iter().any(|capture| capture.letter == b'p' && capture.number == 1);
    let fields = Fields { month: 1, day: 1, is_dst: -1, ..Fields::default() };
    let mut parsed = Parsed { fields, microsecond: 0, offset_microseconds: 0 };
    let mut hints = Hints::default();
    for Capture { letter, number, text } in captures {
        let fields = &mut parsed.fields;
        match letter {
            b'Y' => hints.year = Some(number),
            b'y' => hints.year = Some(number + if number < 69 { 2000 } else { 1900 }),
            b'G' => hints.iso_year = Some(number),
            b'm' => fields.month = number,
            b'b' | b'B' => fields.month = number + 1,
            b'd' => fields.day = number,
            b'H' => fields.hour = number,
            b'I' => fields.hour = number % 12 + if is_afternoon { 12 } else { 0 },
            b'M' => fields.minute = number,
            b'S' => fields.second = number,
            b'f' => parsed.microsecond = super::microseconds_of(text.as_bytes()),
            b'a' | b'A' => hints.weekday = Some(number),
            b'w' | b'u' => hints.weekday = Some((number + 6) % 7),
            b'j' => hints.day_of_year = Some(number),
            b'U' => hints.week = Some((number, SUNDAY)),
            b'W' => hints.week = Some((number, MONDAY)),
            b'V' => hints.iso_week = Some(number),
            b'z' => parsed.read_offset(text)?,
            b'Z' => (fields.zone_name, fields.is_dst) = (Some(text.into()), number),
            _ => {}
        }
    }
    hints.check()?;
    hints.settle_date(&mut parsed.fields)?;
    Ok(parsed)
}

impl Hints {
    fn check(&self) -> Res<()> {
        const WEEKDAY: &str = "a weekday directive ('%A', '%a', '%w', or '%u').";
        match (self.iso_year, self.iso_week) {
            (Some(_), _) if self.day_of_year.is_some() => fail!(
                ValueError,
                "Day of the year directive '%j' is not compatible with ISO year directive '%G'. Use '%Y' instead."
            ),
            (Some(_), week) if week.is_none() || self.weekday.is_none() => {
                fail!(ValueError, "ISO year directive '%G' must be used with the ISO week directive '%V' and {WEEKDAY}")
            }
            (None, Some(_)) if self.year.is_none() || self.weekday.is_none() => {
                fail!(ValueError, "ISO week directive '%V' must be used with the ISO year directive '%G' and {WEEKDAY}")
            }
            (None, Some(_)) => fail!(
                ValueError,
                "ISO week directive '%V' is incompatible with the year directive '%Y'. Use the ISO year '%G' instead."
            ),
            _ => Ok(()),
        }
    }

    fn settle_date(&self, fields: &mut Fields) -> Res<()> {
        // The default year has no leap day, but `time.strptime` accepts one.
        let borrows_leap_year = self.year.is_none() && (fields.month, fields.day) == (2, 29);
        let year = self.year.unwrap_or(if borrows_leap_year { 1904 } else { 1900 });
        let new_year = || Date::new(year, 1, 1).map(Date::ordinal);
        let mut day_of_year = self.day_of_year;
        if let (None, Some(weekday), Some((week, first_weekday))) = (day_of_year, self.weekday, self.week) {
            let before_new_year = (civil::weekday(new_year()?) - first_weekday).rem_euclid(7);
            let week_start = if week == 0 { -before_new_year } else { (7 - before_new_year) % 7 + 7 * (week - 1) };
            day_of_year = Some(1 + week_start + (weekday - first_weekday).rem_euclid(7));
        }
        let date = match (day_of_year, self.iso_year.zip(self.iso_week).zip(self.weekday)) {
            (Some(day), _) => Date::from_ordinal(new_year()? + day - 1)?,
            (None, Some(((year, week), weekday))) => Date::from_iso_week(year, week, weekday + 1)?,
            (None, None) => Date::new(year, fields.month, fields.day)?,
        };
        fields.year = if borrows_leap_year { 1900 } else { date.year.into() };
        (fields.month, fields.day) = (date.month.into(), date.day.into());
        fields.weekday = self.weekday.unwrap_or_else(|| date.weekday());
        fields.day_of_year = day_of_year.filter(|&day| day > 0).unwrap_or_else(|| date.day_of_year());
        Ok(())
    }
}
