//! The clocks that a script measures with. They belong to the interpreter, and go on where a checkpoint left them.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::prelude::*;

/// Where the clocks stand, in nanoseconds. Field names are part of the checkpoint format.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Readings {
    /// The latest reading of the monotonic clock.
    monotonic: i64,
    /// What is added to the host's monotonic clock, because that was once behind the script's.
    lead: i64,
    /// The latest reading of the processor's time.
    processor: i64,
}

impl Readings {
    pub fn is_unread(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Default)]
pub struct Clocks {
    pub readings: Readings,
    /// How long scripts have computed since the processor's time was read, up to `computing_since`.
    computed: Duration,
    /// None between runs, and while the script waits.
    computing_since: Option<Instant>,
}

impl Clocks {
    /// Whether a script has read the processor's time. Until then, waits are not worth leaving out of it.
    pub fn is_watched(&self) -> bool {
        self.readings.processor != 0
    }

    pub fn start_computing(&mut self) {
        self.computing_since = Some(Instant::now());
    }

    pub fn stop_computing(&mut self) {
        self.computed += self.computing_since.take().map_or(Duration::ZERO, |since| since.elapsed());
    }

    /// The script's monotonic clock, given the host's. Another process, or another `clock`, may be behind the last.
    pub fn monotonic(&mut self, of_host: i64) -> i64 {
        let readings = &mut self.readings;
        readings.lead = readings.lead.max(readings.monotonic.saturating_sub(of_host));
        readings.monotonic = of_host.saturating_add(readings.lead);
        readings.monotonic
    }
}

impl Vm {
    /// Counts the time that `work` takes as the processor's.
    pub(crate) fn computing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.clocks.start_computing();
        let outcome = work(self);
        self.clocks.stop_computing();
        outcome
    }

    /// How long this interpreter's scripts have computed, without their sleep and their tools.
    pub fn processor_ns(&mut self) -> Res<i64> {
        if self.follows_first_revision() {
            return self.monotonic_ns();
        }
        self.clocks.stop_computing();
        let reading = self.ask_host(|host, vm| {
            // A host that supplies the time wants runs that can be repeated.
            let computed = if host.supplies_time() { 0 } else { vm.clocks.computed.as_nanos() as i64 };
            let reading = vm.clocks.readings.processor.saturating_add(computed);
            host.measured(vm, reading)
        })?;
        self.clocks.readings.processor = reading;
        self.clocks.computed = Duration::ZERO;
        self.clocks.start_computing();
        Ok(reading)
    }
}
