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

/// Nanoseconds since 2025 began, as the wall clock had it when the process first asked.
///
/// So processes agree, and the time between saving a checkpoint and loading it counts. A start in 1970 would leave a
/// float of seconds too coarse for short intervals.
pub fn system_monotonic_ns() -> i64 {
    const START_NS: i128 = 1_735_689_600 * 1_000_000_000;
    static FIRST: LazyLock<(Instant, i64)> =
        LazyLock::new(|| (Instant::now(), (system_time_ns() - START_NS).clamp(0, (i64::MAX / 2).into()) as i64));
    let (instant, reading) = *FIRST;
    reading + instant.elapsed().as_nanos() as i64
}
