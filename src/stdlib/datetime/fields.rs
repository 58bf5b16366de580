//! A time broken into the fields of `time.struct_time`.

use super::civil::{EPOCH_ORDINAL, SECONDS_PER_DAY, from_ordinal, ordinal, weekday};
use crate::prelude::*;

/// The fields need not agree with each other.
#[derive(Clone, Default)]
pub struct Fields {
    pub year: i64,
    pub month: i64,
    pub day: i64,
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
    /// Monday is 0.
    pub weekday: i64,
    pub day_of_year: i64,
    /// Negative if unknown.
    pub is_dst: i64,
    pub zone_name: Option<Text>,
    /// Seconds east of UTC.
    pub offset: Option<i64>,
}

impl Fields {
    /// The reading of a clock `seconds` after it showed 1970.
    pub fn at(seconds: i64) -> Self {
        let (today, clock) = (seconds.div_euclid(SECONDS_PER_DAY) + EPOCH_ORDINAL, seconds.rem_euclid(SECONDS_PER_DAY));
        let (year, month, day) = from_ordinal(today);
        Self {
            year,
            month,
            day,
            hour: clock / 3600,
            minute: clock / 60 % 60,
            second: clock % 60,
            weekday: weekday(today),
            day_of_year: today - ordinal(year, 1, 0),
            is_dst: -1,
            zone_name: None,
            offset: None,
        }
    }

    /// The inverse of [`at`](Self::at). Fields out of range carry over.
    pub fn seconds(&self) -> i64 {
        let days = ordinal(self.year, self.month, self.day) - EPOCH_ORDINAL;
        days * SECONDS_PER_DAY + self.hour * 3600 + self.minute * 60 + self.second
    }
}
