//! The clocks and the randomness that a host has by default.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::time::{Instant, SystemTime};

/// The keys of a `RandomState` survive a fork, so the time is mixed in.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(Instant::now())
}

/// Nanoseconds since 1970.
pub fn system_time_ns() -> i128 {
    match SystemTime::UNIX_EPOCH.elapsed() {
        Ok(since) => since.as_nanos() as i128,
        Err(before) => -(before.duration().as_nanos() as i128),
    }
}

/// Nanoseconds since the process first asked.
pub fn system_monotonic_ns() -> i64 {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed().as_nanos() as i64
}
