//! The offsets of a place through time, from the bundled IANA database.
//!
//! An *instant* counts seconds from 1970 in UTC. A *wall time* counts them on the place's own clocks.

use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone, TimeZoneDatabase};

use super::civil::{DAYS_PER_CYCLE, SECONDS_PER_DAY};
use crate::eval::vm::Local;
use crate::prelude::*;

static DATABASE: LazyLock<TimeZoneDatabase> = LazyLock::new(TimeZoneDatabase::bundled);

const LONGEST_NAME: usize = 63;

/// The zones whose saving is negative, the instant from which it is, and their offset while it lasts. The bundled
/// database has their seasons the other way round, for readers that cannot cope.
const WINTER_SAVINGS: [(&str, i64, i64); 5] = [
    ("Europe/Dublin", 57_722_400, 0),
    ("Eire", 57_722_400, 0),
    ("Africa/Casablanca", 1_540_692_000, 0),
    ("Africa/El_Aaiun", 1_540_692_000, 0),
    ("Africa/Windhoek", 764_200_800, 3600),
];

#[derive(Clone)]
pub struct Rules(TimeZone);

/// What holds between two changes of the clocks.
pub struct Period {
    pub offset: i64,
    pub is_dst: bool,
    pub name: Text,
}

/// Whether `name` can be `Config::timezone`.
pub fn is_zone_name(name: &str) -> bool {
    Rules::find(name).is_some()
}

pub fn zone_names() -> Vec<String> {
    DATABASE.available().map(|name| name.as_str().to_owned()).collect()
}

/// An instant that the library can hold, and at which every zone's rules say the same as at `instant`.
fn equivalent(instant: i64) -> Timestamp {
    const CYCLE: i64 = DAYS_PER_CYCLE * SECONDS_PER_DAY;
    const FAR: i64 = 10 * CYCLE;
    let near = if instant > FAR { FAR + instant % CYCLE } else { instant.max(-FAR) };
    Timestamp::from_second(near).unwrap_or(Timestamp::UNIX_EPOCH)
}

#[derive(Clone, Default)]
struct LocalRules(Option<Rules>);

impl Local for LocalRules {
    /// The next run may have another zone.
    fn run_ended(&mut self, _was_stopped: bool) {
        self.0 = None;
    }
}

impl Rules {
    pub fn find(name: &str) -> Option<Self> {
        if name == "UTC" {
            return Some(Self(TimeZone::UTC));
        }
        let zone = DATABASE.get(Some(name).filter(|name| name.len() <= LONGEST_NAME)?).ok()?;
        // The library ignores case, and CPython does not.
        (zone.iana_name() == Some(name)).then_some(Self(zone))
    }

    /// Of the zone that the host configured.
    pub fn local(vm: &mut Vm) -> Res<Self> {
        if let Some(rules) = &vm.local::<LocalRules>().0 {
            return Ok(rules.clone());
        }
        let name = vm.timezone();
        let rules = Self::find(name).ok_or_else(|| error!(ValueError, "No time zone found with key {name}"))?;
        vm.local::<LocalRules>().0 = Some(rules.clone());
        Ok(rules)
    }

    pub fn offset(&self, instant: i64) -> i64 {
        self.0.to_offset(equivalent(instant)).seconds().into()
    }

    pub fn period(&self, instant: i64) -> Period {
        let info = self.0.to_offset_info(equivalent(instant));
        let offset = info.offset().seconds().into();
        let is_dst = self.winter_offset(instant).map_or(info.dst().is_dst(), |winter| offset == winter);
        Period { offset, is_dst, name: info.abbreviation().into() }
    }

    /// The lower of the two offsets, if the zone then counts the higher one as its standard time.
    fn winter_offset(&self, instant: i64) -> Option<i64> {
        let name = self.0.iana_name()?;
        let &(_, since, offset) = WINTER_SAVINGS.iter().find(|(known, ..)| *known == name)?;
        (instant >= since && self.0.following(equivalent(instant)).next().is_some()).then_some(offset)
    }

    /// The offsets of a wall time with fold 0 and with fold 1. They differ where clocks skip or repeat it.
    pub fn offsets(&self, wall: i64) -> [i64; 2] {
        let offsets = match self.0.to_ambiguous_timestamp(Offset::UTC.to_datetime(equivalent(wall))).offset() {
            AmbiguousOffset::Unambiguous { offset } => [offset; 2],
            AmbiguousOffset::Gap { before, after } | AmbiguousOffset::Fold { before, after } => [before, after],
        };
        offsets.map(|offset| offset.seconds().into())
    }

    pub fn instant(&self, wall: i64, fold: bool) -> i64 {
        wall - self.offsets(wall)[usize::from(fold)]
    }

    /// An instant in the period whose offset a wall time has. A skipped time is not itself in that period.
    pub fn instant_in_period(&self, wall: i64, fold: bool) -> i64 {
        let [before, after] = self.offsets(wall);
        wall - if fold { before.min(after) } else { before.max(after) }
    }

    /// The offset at an instant, and whether the clocks then show a time for the second time.
    pub fn offset_and_fold(&self, instant: i64) -> (i64, bool) {
        let offset = self.offset(instant);
        (offset, self.offsets(instant + offset)[0] > offset)
    }

    /// How far clocks are ahead of standard time. The database says only whether they are.
    pub fn saving(&self, instant: i64) -> i64 {
        const USUAL: i64 = 3600;
        let period = self.period(instant);
        if !period.is_dst {
            return 0;
        }
        if self.winter_offset(instant).is_some() {
            return -USUAL;
        }
        let at = equivalent(instant);
        let neighbours = self.0.preceding(at).take(4).chain(self.0.following(at).take(4));
        let mut savings = neighbours
            .filter(|change| change.dst().is_std())
            .map(|change| period.offset - i64::from(change.offset().seconds()));
        savings.find(|saving| (1..=2 * USUAL).contains(saving)).unwrap_or(USUAL)
    }

    pub fn never_changes(&self) -> bool {
        self.0.following(Timestamp::MIN).next().is_none()
    }

    /// Standard and summer time in the year of `instant`; the same twice if there is no summer time.
    pub fn seasons(&self, instant: i64) -> [Period; 2] {
        const YEAR: i64 = DAYS_PER_CYCLE * SECONDS_PER_DAY / 400;
        let january = instant / YEAR * YEAR + 7 * SECONDS_PER_DAY;
        let mut periods = [self.period(january), self.period(january + YEAR / 2)];
        periods.sort_by_key(|period| period.offset);
        periods
    }
}
