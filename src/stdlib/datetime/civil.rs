//! The proleptic Gregorian calendar.

use crate::prelude::*;

pub const MIN_YEAR: i64 = 1;
pub const MAX_YEAR: i64 = 9999;
pub const SECONDS_PER_DAY: i64 = 86_400;
/// The calendar repeats every 400 years.
pub const DAYS_PER_CYCLE: i64 = 146_097;
/// The ordinal of 1970-01-01. That of 0001-01-01 is 1.
pub const EPOCH_ORDINAL: i64 = 719_163;
const MAX_ORDINAL: i64 = 3_652_059;
/// From 0000-03-01 to ordinal 0. Years that start in March end with the leap day, which makes the sums regular.
const DAYS_FROM_MARCH: i64 = 305;

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

fn is_leap(year: i64) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

fn days_in_year(year: i64) -> i64 {
    365 + i64::from(is_leap(year))
}

fn days_in_month(year: i64, month: i64) -> i64 {
    match month {
        2 => 28 + i64::from(is_leap(year)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// For any year; a month or day out of range carries over.
pub fn ordinal(year: i64, month: i64, day: i64) -> i64 {
    let months = year * 12 + month - 3;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    // From March on, every five months have 153 days.
    year * 365 + leap_days + (153 * month + 2) / 5 + day - 1 - DAYS_FROM_MARCH
}

/// The year, month and day of any ordinal.
pub fn from_ordinal(ordinal: i64) -> (i64, i64, i64) {
    let days = ordinal + DAYS_FROM_MARCH;
    let (cycle, day) = (days.div_euclid(DAYS_PER_CYCLE), days.rem_euclid(DAYS_PER_CYCLE));
    // Without the leap days, which come every 4 years but for the 100th, and in the 400th, each year has 365.
    let year = (day - day / 1460 + day / 36_524 - day / (DAYS_PER_CYCLE - 1)) / 365;
    let day = day - (year * 365 + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    (cycle * 400 + year + i64::from(month >= 10), (month + 2) % 12 + 1, day - (153 * month + 2) / 5 + 1)
}

/// Monday is 0.
pub fn weekday(ordinal: i64) -> i64 {
    (ordinal + 6).rem_euclid(7)
}

/// The ISO year and week of a day. A week belongs to the year of its Thursday.
pub fn iso_week(year: i64, day_of_year: i64, weekday: i64) -> (i64, i64) {
    let thursday = day_of_year - 1 - weekday + 3;
    if thursday < 0 {
        (year - 1, (thursday + days_in_year(year - 1)) / 7 + 1)
    } else if thursday >= days_in_year(year) {
        (year + 1, 1)
    } else {
        (year, thursday / 7 + 1)
    }
}

pub fn check_range(name: &str, value: i64, least: i64, most: i64) -> Res<()> {
    if value < least || value > most {
        fail!(ValueError, "{name} must be in {least}..{most}, not {value}");
    }
    Ok(())
}

/// A valid date in the years 1 to 9999.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: i32,
    pub month: u8,
    pub day: u8,
}

impl Date {
    pub const MIN: Self = Self { year: MIN_YEAR as i32, month: 1, day: 1 };
    pub const MAX: Self = Self { year: MAX_YEAR as i32, month: 12, day: 31 };

    pub fn new(year: i64, month: i64, day: i64) -> Res<Self> {
        check_range("year", year, MIN_YEAR, MAX_YEAR)?;
        check_range("month", month, 1, 12)?;
        let last = days_in_month(year, month);
        if day < 1 || day > last {
            fail!(ValueError, "day {day} must be in range 1..{last} for month {month} in year {year}");
        }
        Ok(Self { year: year as i32, month: month as u8, day: day as u8 })
    }

    pub fn from_ordinal(ordinal: i64) -> Res<Self> {
        let (year, month, day) = from_ordinal(ordinal);
        Self::new(year, month, day)
    }

    /// `weekday` is 1 for Monday.
    pub fn from_iso_week(year: i64, week: i64, weekday: i64) -> Res<Self> {
        check_range("year", year, MIN_YEAR, MAX_YEAR)?;
        let first_monday = ordinal(year, 1, 4) - self::weekday(ordinal(year, 1, 4));
        let monday = first_monday + (week - 1) * 7;
        if week < 1 || monday + 3 >= ordinal(year + 1, 1, 1) {
            fail!(ValueError, "Invalid week: {week}");
        }
        if !(1..=7).contains(&weekday) {
            fail!(ValueError, "Invalid weekday: {weekday} (range is [1, 7])");
        }
        Self::from_ordinal(monday + weekday - 1)
    }

    pub fn ordinal(self) -> i64 {
        ordinal(self.year.into(), self.month.into(), self.day.into())
    }

    pub fn weekday(self) -> i64 {
        weekday(self.ordinal())
    }

    pub fn day_of_year(self) -> i64 {
        self.ordinal() - ordinal(self.year.into(), 1, 0)
    }

    pub fn plus_days(self, days: i64) -> Res<Self> {
        if let day @ 1..=28 = i64::from(self.day) + days {
            return Ok(Self { day: day as u8, ..self });
        }
        match self.ordinal() + days {
            ordinal @ 1..=MAX_ORDINAL => Self::from_ordinal(ordinal),
            _ => fail!(OverflowError, "date value out of range"),
        }
    }
}
