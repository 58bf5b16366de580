//! Gives back the memory that a script no longer uses: in a run when there is much of it, and after one.

use crate::eval::vm::MAIN;
use crate::prelude::*;

/// In a run, this much room for new objects is always kept, since it is likely to be filled again.
const LEAST_SPARE_BYTES: usize = 16 << 20;
/// In a run, blocks are not moved for less than this.
const LEAST_PINNED_BYTES: usize = 32 << 20;

/// An idle interpreter may keep this much garbage, or a quarter of its data.
const IDLE_GARBAGE_BYTES: usize = 256 << 10;
/// A smaller heap is not searched for signs that a run has let data go.
const LEAST_ESTIMATED_BYTES: usize = 2 << 20;

/// How the heap stood when it was last tidied.
#[derive(Clone, Copy, Default)]
pub struct Tidied {
    bytes: usize,
    /// What the script's variables were estimated to hold.
    estimate: usize,
    has_collected_since: bool,
}

impl Vm {
    /// After a collection in a run, which will allocate `step` bytes before the next.
    ///
    /// Both kinds of waste are held below `limit`, so that the process stays within three times that.
    pub(super) fn trim_heap(&mut self, step: usize, limit: usize) {
        self.memory.tidied.has_collected_since = true;
        if self.heap.unused_bytes() > (2 * step).max(LEAST_SPARE_BYTES).min(limit / 4 * 3) {
            self.heap.shrink();
        }
        if self.heap.pinned_bytes > (2 * self.heap.bytes).max(LEAST_PINNED_BYTES).min(limit / 2) {
            self.heap.relocate();
        }
    }

    /// An estimate of the most that the heap has taken from the allocator in the latest run, with garbage and waste.
    pub fn most_bytes_taken(&self) -> usize {
        self.memory.most_taken.max(self.heap.bytes + self.heap.unused_bytes() + self.heap.pinned_bytes)
    }

    /// Whether enough may be garbage, after a run, for [`tidy`](Self::tidy) to be worth its time.
    ///
    /// A run that allocates much has paid for a collection. One such as `del rows` has not, and shows in the estimate.
    pub fn is_untidy(&self) -> bool {
        let Tidied { bytes, estimate, has_collected_since } = self.memory.tidied;
        has_collected_since
            || self.memory.turnover > (4 * IDLE_GARBAGE_BYTES).max(2 * bytes)
            || self.heap.bytes > bytes + IDLE_GARBAGE_BYTES.max(bytes / 4)
            || self.estimate_variables() < estimate / 4 * 3
    }

    /// Between runs, leaves the heap with little but the live data.
    pub fn tidy(&mut self) {
        self.collect_garbage();
        self.heap.shrink();
        if self.heap.pinned_bytes > IDLE_GARBAGE_BYTES.max(self.heap.bytes / 4) {
            self.heap.relocate();
        }
        self.identities.shrink_to_fit();
        self.memory.full_threshold = self.memory.full_threshold.min(2 * self.heap.bytes);
        self.heap.threshold = self.heap.threshold.min(2 * self.heap.bytes);
        self.memory.turnover = 0;
        self.note_tidiness();
    }

    pub(super) fn note_tidiness(&mut self) {
        let estimate = self.estimate_variables();
        self.memory.tidied = Tidied { bytes: self.heap.bytes, estimate, has_collected_since: false };
    }

    fn estimate_variables(&self) -> usize {
        if self.heap.bytes < LEAST_ESTIMATED_BYTES {
            return 0;
        }
        let values = self.globals.variables(MAIN).map(|(_, value)| value).filter(|value| value.is_on_heap());
        self.heap.estimate_bytes(&values.collect::<Vec<_>>())
    }
}
