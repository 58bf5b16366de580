//! Dates, times and zones.

mod civil;
mod clock;
mod datetime;
mod fields;
mod record;
mod rules;
mod strftime;
mod strptime;
mod timestamp;
mod zoneinfo;

pub use rules::is_zone_name;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("datetime").natives(&[datetime::CONSTANTS]).types(datetime::TYPES).forms(&[datetime::FORMS]),
    Module::new("_datetime").types(datetime::HIDDEN_TYPES),
    Module::new("time").natives(&[clock::FUNCTIONS]).types(clock::TYPES),
    Module::new("zoneinfo").natives(&[zoneinfo::FUNCTIONS]).types(zoneinfo::TYPES).forms(&[zoneinfo::FORMS]),
];
