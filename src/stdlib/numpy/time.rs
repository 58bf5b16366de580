//! The units of `datetime64` and `timedelta64`, their calendar, and their text.

use std::fmt::Write;

use super::dtype::{DType, Kind};
use crate::prelude::*;

/// Not a time.
pub const NAT: i64 = i64::MIN;

const ATTOSECONDS: i128 = 1_000_000_000_000_000_000;
const DAY_SECONDS: i128 = 86_400;
/// The days of 400 years, after which the calendar repeats.
const ERA_DAYS: i128 = 146_097;
/// From the first of March of the year zero to 1970.
const DAYS_TO_EPOCH: i128 = 719_468;

/// From coarse to fine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    /// None yet: it takes that of whatever it meets.
    Generic,
    Year,
    Month,
    Week,
    Day,
    Hour,
    Minute,
    Second,
    Milli,
    Micro,
    Nano,
    Pico,
    Femto,
    Atto,
}

/// Each unit with its code, its plural, and its length in attoseconds. Years and months have their average.
const UNITS: [(Unit, &str, &str, i128); 14] = [
    (Unit::Generic, "generic", "generic time units", 1),
    (Unit::Year, "Y", "years", ERA_DAYS * DAY_SECONDS / 400 * ATTOSECONDS),
    (Unit::Month, "M", "months", ERA_DAYS * DAY_SECONDS / 4800 * ATTOSECONDS),
    (Unit::Week, "W", "weeks", 7 * DAY_SECONDS * ATTOSECONDS),
    (Unit::Day, "D", "days", DAY_SECONDS * ATTOSECONDS),
    (Unit::Hour, "h", "hours", 3600 * ATTOSECONDS),
    (Unit::Minute, "m", "minutes", 60 * ATTOSECONDS),
    (Unit::Second, "s", "seconds", ATTOSECONDS),
    (Unit::Milli, "ms", "milliseconds", 1_000_000_000_000_000),
    (Unit::Micro, "us", "microseconds", 1_000_000_000_000),
    (Unit::Nano, "ns", "nanoseconds", 1_000_000_000),
    (Unit::Pico, "ps", "picoseconds", 1_000_000),
    (Unit::Femto, "fs", "femtoseconds", 1000),
    (Unit::Atto, "as", "attoseconds", 1),
];

impl Unit {
    pub fn named(code: &str) -> Res<Self> {
        let code =
            if code == "μs" { "us" } else { code.strip_prefix('1').filter(|rest| rest.len() <= 2).unwrap_or(code) };
        match UNITS.iter().find(|unit| unit.1 == code) {
            Some(unit) => Ok(unit.0),
            None if code.contains(|it: char| it.is_ascii_digit()) => {
                Err(unsupported!("numpy", "multiples of a unit of time are not supported"))
            }
            None => fail!(TypeError, "Invalid datetime unit \"{code}\" in metadata"),
        }
    }

    pub fn code(self) -> &'static str {
        UNITS[self as usize].1
    }

    fn attoseconds(self) -> i128 {
        UNITS[self as usize].3
    }

    /// Whether its length varies.
    pub fn is_calendar(self) -> bool {
        matches!(self, Self::Year | Self::Month)
    }

    pub fn is_fixed(self) -> bool {
        self >= Self::Week
    }

    pub fn finer(self, other: Self) -> Self {
        self.max(other)
    }

    /// The digits after the seconds.
    fn decimals(self) -> usize {
        3 * (self as usize).saturating_sub(Self::Second as usize)
    }

    /// The most characters of a datetime in this unit, as numpy reckons them.
    pub fn text_length(self) -> u32 {
        match self {
            Self::Generic => 4,
            Self::Year => 22,
            Self::Month => 25,
            Self::Week | Self::Day => 28,
            Self::Hour => 32,
            Self::Minute => 35,
            Self::Second => 38,
            _ => 39 + self.decimals() as u32,
        }
    }
}

/// Years are counted from March, so that a leap day ends one.
fn days_of_date(year: i128, month: i128, day: i128) -> i128 {
    let months = year * 12 + month - 3;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    year * 365 + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400) + (153 * month + 2) / 5 + day
        - 1
        - DAYS_TO_EPOCH
}

fn date_of_days(days: i128) -> (i128, i128, i128) {
    let days = days + DAYS_TO_EPOCH;
    let (era, day) = (days.div_euclid(ERA_DAYS), days.rem_euclid(ERA_DAYS) as u32);
    let century = (4 * day + 3) / ERA_DAYS as u32;
    let quarters = ((4 * day + 3) % ERA_DAYS as u32) | 3;
    let (year, day) = (100 * century + quarters / 1461, quarters % 1461 / 4);
    let month = (5 * day + 2) / 153;
    let (year, day) = (era * 400 + i128::from(year + month / 10), day - (153 * month + 2) / 5 + 1);
    (year, ((month + 2) % 12 + 1).into(), day.into())
}

fn fitted(count: Option<i128>) -> Res<i64> {
    let count = count.and_then(|count| i64::try_from(count).ok()).filter(|&count| count != NAT);
    count.ok_or_else(|| error!(OverflowError, "Overflow when converting between datetime64 units"))
}

/// Turns counts of one unit into counts of another, rounding down.
pub struct Conversion {
    from: Unit,
    to: Unit,
    numerator: i128,
    denominator: i128,
}

impl Conversion {
    pub fn new(kind: Kind, from: Unit, to: Unit) -> Self {
        if from == Unit::Generic || to == Unit::Generic {
            return Self { from: Unit::Day, to: Unit::Day, numerator: 1, denominator: 1 };
        }
        // Only dates follow the calendar, by way of days.
        let by_days = |unit: Unit| kind == Kind::Datetime && unit.is_calendar();
        let length = |unit: Unit| if by_days(unit) { Unit::Day } else { unit }.attoseconds();
        let (mut divisor, mut rest) = (length(from), length(to));
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let kept = |unit| if by_days(unit) { unit } else { Unit::Day };
        Self { from: kept(from), to: kept(to), numerator: length(from) / divisor, denominator: length(to) / divisor }
    }

    pub fn apply(&self, count: i64) -> Res<i64> {
        if count == NAT {
            return Ok(NAT);
        }
        let count = match self.from {
            Unit::Year => days_of_date(1970 + i128::from(count), 1, 1),
            Unit::Month => days_of_date(1970, 1 + i128::from(count), 1),
            _ => count.into(),
        };
        let count = count.checked_mul(self.numerator).map(|count| {
            match (i64::try_from(count), i64::try_from(self.denominator)) {
                (_, Ok(1)) => count,
                (Ok(count), Ok(denominator)) => count.div_euclid(denominator).into(),
                _ => count.div_euclid(self.denominator),
            }
        });
        fitted(count.map(|count| match self.to {
            Unit::Year => date_of_days(count).0 - 1970,
            Unit::Month => {
                let (year, month, _) = date_of_days(count);
                (year - 1970) * 12 + month - 1
            }
            _ => count,
        }))
    }
}

/// What `str` gives.
pub fn text(dtype: DType, count: i64) -> String {
    let (unit, wide) = (dtype.unit, i128::from(count));
    match unit {
        _ if count == NAT => return "NaT".to_owned(),
        _ if dtype.kind == Kind::Timedelta || unit == Unit::Generic => {
            return format!("{count} {}", UNITS[unit as usize].2);
        }
        Unit::Year => return format!("{:04}", 1970 + wide),
        Unit::Month => return format!("{:04}-{:02}", 1970 + wide.div_euclid(12), wide.rem_euclid(12) + 1),
        _ => {}
    }
    let (seconds, fraction) = match ATTOSECONDS / unit.attoseconds() {
        0 => (wide * (unit.attoseconds() / ATTOSECONDS), 0),
        per_second => (wide.div_euclid(per_second), wide.rem_euclid(per_second)),
    };
    let ((year, month, day), seconds) =
        (date_of_days(seconds.div_euclid(DAY_SECONDS)), seconds.rem_euclid(DAY_SECONDS));
    let mut text = format!("{year:04}-{month:02}-{day:02}");
    let fields =
        [(Unit::Hour, 'T', seconds / 3600), (Unit::Minute, ':', seconds / 60 % 60), (Unit::Second, ':', seconds % 60)];
    for (_, mark, value) in fields.into_iter().filter(|field| field.0 <= unit) {
        let _ = write!(text, "{mark}{value:02}");
    }
    if unit > Unit::Second {
        let _ = write!(text, ".{fraction:0digits$}", digits = unit.decimals());
    }
    text
}

/// A moment as its text gives it.
pub struct Parsed {
    days: i128,
    attoseconds: i128,
    /// That of its last field. It is generic for NaT.
    pub unit: Unit,
    pub has_zone: bool,
}

impl Parsed {
    /// Its count in `unit`, rounded down.
    pub fn count(&self, unit: Unit) -> Res<i64> {
        if self.unit == Unit::Generic {
            return Ok(NAT);
        }
        let day = Unit::Day.attoseconds();
        let (days, rest) = (self.days + self.attoseconds.div_euclid(day), self.attoseconds.rem_euclid(day));
        if unit <= Unit::Day {
            return Conversion::new(Kind::Datetime, Unit::Day, unit).apply(fitted(Some(days))?);
        }
        let whole = days.checked_mul(day / unit.attoseconds());
        fitted(whole.and_then(|whole| whole.checked_add(rest / unit.attoseconds())))
    }
}

struct Scanner<'text> {
    whole: &'text str,
    rest: &'text str,
}

impl Scanner<'_> {
    fn error(&self) -> Raise {
        let position = self.whole.trim_end().len() - self.rest.len();
        error!(ValueError, "Error parsing datetime string \"{}\" at position {position}", self.whole)
    }

    fn skip(&mut self, marks: &[char]) -> bool {
        self.rest.strip_prefix(marks).map(|rest| self.rest = rest).is_some()
    }

    /// At most 18 digits: their value and their number.
    fn digits(&mut self) -> (i128, usize) {
        let count = self.rest.bytes().take(18).take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at(count);
        self.rest = rest;
        (digits.parse().unwrap_or(0), count)
    }

    fn field(&mut self, name: &str, range: std::ops::RangeInclusive<i128>) -> Res<i128> {
        let digits = self.rest.get(..2).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
        let value = digits.and_then(|digits| digits.parse().ok()).ok_or_else(|| self.error())?;
        if !range.contains(&value) {
            fail!(ValueError, "{name} out of range in datetime string \"{}\"", self.whole);
        }
        self.rest = &self.rest[2..];
        Ok(value)
    }

    fn time_of_day(&mut self, moment: &mut Parsed) -> Res<()> {
        for (unit, name, most) in
            [(Unit::Hour, "Hours", 23), (Unit::Minute, "Minutes", 59), (Unit::Second, "Seconds", 59)]
        {
            if unit != Unit::Hour && !self.skip(&[':']) {
                break;
            }
            moment.attoseconds += self.field(name, 0..=most)? * unit.attoseconds();
            moment.unit = unit;
        }
        if moment.unit == Unit::Second && self.skip(&['.']) {
            let (fraction, count) = self.digits();
            moment.attoseconds += fraction * 10_i128.pow(18 - count as u32);
            moment.unit = UNITS[Unit::Second as usize + count.div_ceil(3).max(1)].0;
        }
        let sign = if self.rest.starts_with('-') { 1 } else { -1 };
        if self.skip(&['+', '-']) {
            let mut minutes = 60 * self.field("Timezone hours offset", 0..=23)?;
            if self.skip(&[':']) || !self.rest.is_empty() {
                minutes += self.field("Timezone minutes offset", 0..=59)?;
            }
            moment.attoseconds += sign * minutes * Unit::Minute.attoseconds();
            moment.has_zone = true;
        } else {
            moment.has_zone = self.skip(&['Z']);
        }
        Ok(())
    }
}

/// Reads ISO 8601, from a year alone down to attoseconds.
pub fn parse(text: &str) -> Res<Parsed> {
    let mut moment = Parsed { days: 0, attoseconds: 0, unit: Unit::Generic, has_zone: false };
    if text.is_empty() || text.eq_ignore_ascii_case("nat") {
        return Ok(moment);
    }
    let mut scanner = Scanner { whole: text, rest: text.trim() };
    let sign = if scanner.rest.starts_with('-') { -1 } else { 1 };
    scanner.skip(&['-', '+']);
    let (year, mut month, mut day) = match scanner.digits() {
        (_, 0) => return Err(scanner.error()),
        (year, _) => (sign * year, 1, 1),
    };
    moment.unit = Unit::Year;
    if scanner.skip(&['-']) {
        (month, moment.unit) = (scanner.field("Month", 1..=12)?, Unit::Month);
        if scanner.skip(&['-']) {
            let last = days_of_date(year, month + 1, 1) - days_of_date(year, month, 1);
            (day, moment.unit) = (scanner.field("Day", 1..=last)?, Unit::Day);
            if scanner.skip(&['T', ' ']) {
                scanner.time_of_day(&mut moment)?;
            }
        }
    }
    moment.days = days_of_date(year, month, day);
    if scanner.rest.is_empty() { Ok(moment) } else { Err(scanner.error()) }
}
