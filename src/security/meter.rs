//! Counts work, and bounds time and native recursion.

use std::time::{Duration, Instant};

use super::{Effort, Limit};
use crate::prelude::*;

/// Operations between looks at the clock and the host: well under a millisecond of ordinary code.
const SLICE: u64 = 8192;

const ITEMS_PER_OPERATION: usize = 8;
const BYTES_PER_OPERATION: usize = 64;

/// Native recursion allowed besides that of nested script calls.
const NATIVE_DEPTH: usize = 4000;
/// How much of it costs nothing extra.
const FREE_DEPTH: usize = 100;
/// What each script frame adds to both, since natives may stand between it and its caller.
const DEPTH_PER_FRAME: usize = 3;
/// The operations for a level on stack that has not been touched, and for mapping a new segment.
const COLD_LEVEL_COST: usize = 8;
const SEGMENT_COST: usize = 100;
/// More than any native uses between two checks.
const STACK_RED_ZONE: usize = 96 << 10;
const STACK_SEGMENT: usize = 1 << 20;

#[derive(Clone, Default)]
pub struct Meter {
    /// What is left of the current slice. Negative when overdrawn.
    pub fuel: i64,
    /// The operations of all slices so far.
    granted: u64,
    /// That of the current slice.
    pub effort: Effort,
    /// The operations that had been used when the current slice began.
    settled: u64,
    pub deadline: Option<Instant>,
    pub slept: Duration,
    pub tool_calls: u64,
    /// The calls and hooks that have gone into the background.
    pub handoffs: u64,
    /// The most frames there may be: the configured depth, unless the script has lowered it.
    pub depth_limit: usize,
    pub native_depth: usize,
    /// How far past [`FREE_DEPTH`] the stack that is mapped now has been used.
    warm_depth: usize,
}

impl Meter {
    pub fn start(config: &crate::config::Config) -> Self {
        let granted = SLICE.min(config.max_operations);
        let deadline = config.max_execution_time.and_then(|time| Instant::now().checked_add(time));
        Self { fuel: granted as i64, granted, deadline, depth_limit: config.max_recursion_depth, ..Self::default() }
    }

    pub fn operations(&self) -> u64 {
        self.granted.saturating_add_signed(self.fuel.saturating_neg())
    }
}

impl Vm {
    /// Pays for `operations` units of work, each of up to about 50 ns.
    #[inline]
    pub fn charge(&mut self, operations: usize) -> Res<()> {
        self.meter.fuel = self.meter.fuel.saturating_sub(operations.min(i64::MAX as usize) as i64);
        if self.meter.fuel < 0 { self.refuel() } else { Ok(()) }
    }

    /// Pays for cheap work on each of `count` elements.
    #[inline]
    pub fn charge_items(&mut self, count: usize) -> Res<()> {
        self.charge(count / ITEMS_PER_OPERATION)
    }

    /// Pays for copying or scanning `count` bytes.
    #[inline]
    pub fn charge_bytes(&mut self, count: usize) -> Res<()> {
        self.charge(count / BYTES_PER_OPERATION)
    }

    /// Pays for a call of a native with `count` arguments.
    #[inline]
    pub fn charge_call(&mut self, count: usize) -> Res<()> {
        self.charge(1 + count / ITEMS_PER_OPERATION)
    }

    /// [`charge_items`](Self::charge_items) for code that cannot fail. The next charge finds out if it was too much.
    #[inline]
    pub fn owe_items(&mut self, count: usize) {
        self.meter.fuel = self.meter.fuel.saturating_sub((count / ITEMS_PER_OPERATION) as i64);
    }

    /// Pays for work that was free in the first release, which a run that it paused may have no operations left for.
    /// The next charge finds out if it was too much.
    pub fn surcharge(&mut self, operations: usize) {
        if !self.follows_first_revision() {
            self.meter.fuel = self.meter.fuel.saturating_sub(operations as i64);
        }
    }

    #[cold]
    #[inline(never)]
    fn refuel(&mut self) -> Res<()> {
        self.settle_effort();
        let used = self.meter.operations();
        let Some(left) = self.config.max_operations.checked_sub(used) else {
            return Err(self.limit_exceeded(Limit::OPERATIONS));
        };
        self.poll()?;
        let slice = SLICE.min(left);
        self.meter.granted = used + slice;
        self.meter.fuel = slice as i64;
        Ok(())
    }

    /// Charges the effort of a slice, as far as the slice's operations have not covered it.
    fn settle_effort(&mut self) {
        let covered = self.meter.operations().saturating_sub(self.meter.settled);
        let owed = std::mem::take(&mut self.meter.effort).operations().saturating_sub(covered);
        self.surcharge(owed as usize);
        self.meter.settled = self.meter.operations();
    }

    /// Does work that has been paid for already, and that no limit on work or time may interrupt.
    pub fn free_of_charge(&mut self, work: impl FnOnce(&mut Self)) {
        const AMPLE: i64 = 1 << 40;
        let Meter { fuel, granted, effort, .. } = self.meter;
        (self.meter.fuel, self.meter.granted) = (AMPLE, AMPLE as u64);
        work(self);
        (self.meter.fuel, self.meter.granted, self.meter.effort) = (fuel, granted, effort);
    }

    /// Ends the run if its time is up or the host wants it stopped.
    pub fn poll(&mut self) -> Res<()> {
        if self.meter.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(self.limit_exceeded(Limit::TIME));
        }
        self.host.as_mut().map_or(Ok(()), |host| host.poll())
    }

    /// Guards one level of native recursion. The stack grows onto the heap when the thread's own runs short.
    #[inline]
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Res<T>) -> Res<T> {
        if self.meter.native_depth
            >= (FREE_DEPTH + DEPTH_PER_FRAME * self.frames.len()).min(FREE_DEPTH + self.meter.warm_depth)
        {
            self.pay_for_depth()?;
        }
        self.meter.native_depth += 1;
        let result = if stacker::remaining_stack().is_some_and(|left| left > STACK_RED_ZONE) {
            work(self)
        } else {
            let (mut work, mut result) = (Some(work), None);
            self.on_new_stack(&mut |vm| result = work.take().map(|work| work(vm)))
                .and_then(|()| result.expect("the work has run"))
        };
        self.meter.native_depth -= 1;
        result
    }

    /// Deep recursion runs on stack that is fresh from the system, which is far slower than the calls themselves.
    #[cold]
    #[inline(never)]
    fn pay_for_depth(&mut self) -> Res<()> {
        if self.meter.native_depth >= NATIVE_DEPTH + DEPTH_PER_FRAME * self.frames.len() {
            return Err(self.too_deep());
        }
        self.meter.warm_depth = (self.meter.native_depth + 1).saturating_sub(FREE_DEPTH).max(self.meter.warm_depth);
        self.charge(COLD_LEVEL_COST)
    }

    #[cold]
    #[inline(never)]
    fn on_new_stack(&mut self, work: &mut dyn FnMut(&mut Self)) -> Res<()> {
        // Mapping a segment is slow, and a loop at the edge of one does it on every turn.
        self.charge(SEGMENT_COST)?;
        let _hold = self.hold_without_collecting(STACK_SEGMENT)?;
        stacker::grow(STACK_SEGMENT, || work(self));
        self.meter.warm_depth = self.meter.native_depth.saturating_sub(FREE_DEPTH);
        Ok(())
    }

    #[cold]
    pub fn too_deep(&self) -> Raise {
        error!(RecursionError, "maximum recursion depth exceeded")
    }
}
