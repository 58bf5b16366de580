//! Allocation under the memory limit, and the pacing of the collector.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Limit;
use super::tidiness::Tidied;
use crate::prelude::*;
use crate::runtime::heap::{Boxed, Stored};

/// The least that is allocated between collections of the young objects. They then fit the processor's cache.
const YOUNG_STEP: usize = 192 << 10;
/// What may be allocated for each value that the last such collection had to look at, so that they stay a small cost.
const BYTES_PER_VISIT: usize = 24;
/// A full collection is due once so many times the heap has been freed without one, since it makes the count of bytes
/// exact and finds the old objects that need finalizing.
const MAX_TURNOVER: usize = 64;
/// The least by which the heap grows between full collections, unless the limit is near.
const MIN_STEP: usize = 1 << 20;
/// A heap up to this size may triple between collections.
const SMALL_HEAP: usize = 4 << 20;

/// What a run may allocate though earlier runs have filled the memory, so that it can still free some.
const HEADROOM: usize = 64 << 10;
/// How far past the limit such runs may creep together.
const MAX_OVERDRAFT: usize = 4 * HEADROOM;

#[derive(Default)]
pub struct Memory {
    /// The limit of the current run.
    limit: usize,
    /// The bytes of all [`Hold`]s. Shared with them so that they can let go without a VM.
    held: Option<Arc<AtomicUsize>>,
    /// The size of the heap at which a full collection is due.
    pub(super) full_threshold: usize,
    /// What collections of the young objects have freed since the last full one.
    pub(super) turnover: usize,
    pub peak: usize,
    /// How many values the last full collection looked at.
    pub last_visits: usize,
    /// The most that the heap has taken from the allocator in this run, as of the last collection.
    pub(super) most_taken: usize,
    pub(super) tidied: Tidied,
    /// Collect at every allocation, to expose values that are not rooted.
    pub is_stressed: bool,
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self { held: None, ..*self }
    }
}

impl Memory {
    fn held(&self) -> usize {
        self.held.as_ref().map_or(0, |held| held.load(Ordering::Relaxed))
    }
}

/// Counts memory outside the heap against the limit until it is dropped.
pub struct Hold {
    bytes: usize,
    held: Arc<AtomicUsize>,
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.held.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl Vm {
    /// Stores an object, rooted until the current scope is released.
    #[inline]
    pub fn alloc<T: Stored>(&mut self, object: T) -> Res<Id<T>> {
        let id = self.heap.put(object);
        self.roots.push(id.into());
        if !self.heap.has_room() {
            self.make_room(0)?;
        }
        Ok(id)
    }

    #[inline]
    pub fn new_object<T: Object>(&mut self, object: T) -> Res<Ref<T>> {
        self.new_boxed(Box::new(object)).map(Ref::assume)
    }

    /// Not generic, so that each type of object does not get its own copy of `alloc`.
    fn new_boxed(&mut self, object: Box<dyn Object>) -> Res<Id<Boxed>> {
        self.alloc(Boxed::new(object))
    }

    pub fn new_tuple(&mut self, items: &[Value]) -> Res {
        const FREE_ITEMS: usize = 32;
        if items.len() > FREE_ITEMS {
            self.charge_items(items.len())?;
        }
        // Nothing is reserved first: that could collect, and the items may have nothing else to keep them alive.
        Ok(self.alloc(crate::runtime::heap::Tuple::from_slice(items))?.into())
    }

    pub fn new_list(&mut self, items: Vec<Value>) -> Res {
        Ok(self.alloc(items)?.into())
    }

    pub fn empty_list(&mut self) -> Res<ListId> {
        self.alloc(Vec::new())
    }

    /// Appends to a list, under the limit.
    #[inline]
    pub fn push(&mut self, list: ListId, item: Value) -> Res<()> {
        let items = &mut self.heap[list];
        if items.len() == items.capacity() {
            return self.grow_and_push(list, item);
        }
        items.push(item);
        Ok(())
    }

    fn grow_and_push(&mut self, list: ListId, item: Value) -> Res<()> {
        let additional = list_growth(self[list].len());
        self.root(item);
        self.grow(additional * size_of::<Value>())?;
        self[list].reserve_exact(additional);
        self[list].push(item);
        Ok(())
    }

    /// Refuses unless `bytes` more would fit. It may collect, and counts nothing.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Res<()> {
        if self.heap.bytes.saturating_add(bytes) < self.heap.threshold { Ok(()) } else { self.make_room(bytes) }
    }

    /// Collects in full if that takes less time than to fault in `bytes` of memory that is new to the process.
    pub fn collect_in_place_of_growing(&mut self, bytes: usize) {
        const BYTES_PER_VISIT: usize = 128;
        if self.memory.last_visits.max(self.heap.objects_bound()) < bytes / BYTES_PER_VISIT {
            self.collect_garbage();
            self.pace(bytes);
        }
    }

    /// Counts `bytes` by which an object on the heap is about to grow.
    #[inline]
    pub fn grow(&mut self, bytes: usize) -> Res<()> {
        self.reserve(bytes)?;
        self.heap.bytes += bytes;
        Ok(())
    }

    /// Counts `bytes` of scratch memory until the result is dropped.
    pub fn hold(&mut self, bytes: usize) -> Res<Hold> {
        self.reserve(bytes)?;
        Ok(self.add_hold(bytes))
    }

    /// For callers that have not rooted what they use. Only other holds can make it fail.
    pub(super) fn hold_without_collecting(&mut self, bytes: usize) -> Res<Hold> {
        if self.memory.held() > self.memory.limit {
            return Err(self.limit_exceeded(Limit::MEMORY));
        }
        Ok(self.add_hold(bytes))
    }

    fn add_hold(&mut self, bytes: usize) -> Hold {
        let held = self.memory.held.get_or_insert_default().clone();
        let total = held.fetch_add(bytes, Ordering::Relaxed) + bytes;
        self.heap.threshold = self.heap.threshold.min(self.memory.limit.saturating_sub(total));
        Hold { bytes, held }
    }

    /// Collects, and refuses unless `bytes` more then fit.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self, bytes: usize) -> Res<()> {
        if bytes > self.memory.limit {
            return Err(self.limit_exceeded(Limit::MEMORY));
        }
        let before = self.heap.bytes;
        self.memory.most_taken = self.most_bytes_taken();
        if self.may_spare_old(bytes) {
            let step = YOUNG_STEP.max(BYTES_PER_VISIT * self.collect_young());
            self.memory.turnover += before - self.heap.bytes;
            self.memory.peak = self.memory.peak.max(self.heap.bytes + self.memory.held() + bytes);
            if !self.memory.is_stressed {
                self.set_threshold(bytes, step);
                return self.poll();
            }
        }
        self.collect_garbage();
        let needed = self.heap.bytes + self.memory.held() + bytes;
        if needed > self.memory.limit {
            return Err(self.limit_exceeded(Limit::MEMORY));
        }
        self.memory.peak = self.memory.peak.max(needed);
        self.pace(bytes);
        if self.memory.is_stressed {
            return Ok(());
        }
        if needed <= self.memory.limit - self.memory.limit / 8 {
            return self.poll();
        }
        // In the last eighth, collections come too often for allocation to have paid for them. A byte that was allocated
        // pays for the marking of four.
        let allocated = before.saturating_sub(self.heap.bytes) + bytes;
        self.charge_bytes(self.heap.bytes.saturating_sub(4 * allocated) / 8)
    }

    /// Whether a collection of the young objects will do, with `coming` more bytes to be made. Under stress one comes
    /// before each full collection.
    fn may_spare_old(&self, coming: usize) -> bool {
        let Memory { limit, full_threshold, turnover, is_stressed, .. } = self.memory;
        let needed = self.heap.bytes + coming;
        let is_early = needed < full_threshold && needed + self.memory.held() <= limit - limit / 8;
        let is_exact_enough = turnover < MAX_TURNOVER * self.heap.bytes.max(MIN_STEP);
        self.heap.strs.young_generation().is_some() && (is_stressed || is_early && is_exact_enough)
    }

    fn set_threshold(&mut self, coming: usize, step: usize) {
        let ceiling = self.memory.limit.saturating_sub(self.memory.held()).min(self.memory.full_threshold);
        self.heap.threshold = if self.memory.is_stressed { 0 } else { (self.heap.bytes + coming + step).min(ceiling) };
    }

    /// Sets when the next full collection is due: once the heap has doubled, or on reaching the limit.
    fn pace(&mut self, coming: usize) {
        let live = self.heap.bytes + coming;
        let step = (live + live.min(SMALL_HEAP)).max(MIN_STEP);
        self.trim_heap(step, self.memory.limit);
        // Sweeping visits the holes too, so a sparse heap must not be swept often.
        let step = step.max(self.heap.free_bytes() / 2);
        (self.memory.full_threshold, self.memory.turnover) = (live + step, 0);
        self.set_threshold(coming, YOUNG_STEP);
    }

    /// Applies the configured limit at the start of a run.
    pub fn start_memory_limit(&mut self) {
        let limit = self.config.max_memory_bytes;
        if self.heap.bytes.saturating_add(HEADROOM) > limit && self.heap.bytes > 0 {
            self.collect_garbage();
        }
        let overdraft = if self.heap.bytes > 0 { self.heap.bytes + HEADROOM } else { 0 };
        self.memory.limit = overdraft.clamp(limit, limit.saturating_add(MAX_OVERDRAFT));
        (self.memory.peak, self.memory.most_taken) = (self.heap.bytes, 0);
        self.memory.full_threshold = self.memory.full_threshold.max(MIN_STEP);
        let threshold = self.heap.threshold.max(2 * YOUNG_STEP).min(self.memory.limit);
        self.heap.threshold = if self.memory.is_stressed { 0 } else { threshold };
    }

    /// Applies the configured limit to a heap that was filled under another, allowing what runs could have left.
    pub fn settle_memory(&mut self) -> Res<()> {
        let most = self.config.max_memory_bytes.saturating_add(MAX_OVERDRAFT);
        if self.heap.bytes > most && self.accounted_bytes() > most {
            return Err(self.limit_exceeded(Limit::MEMORY));
        }
        (self.heap.threshold, self.memory.full_threshold) = (2 * self.heap.bytes, 2 * self.heap.bytes);
        self.note_tidiness();
        Ok(())
    }

    /// The memory that is in use, garbage excluded.
    pub fn accounted_bytes(&mut self) -> usize {
        self.collect_garbage();
        self.heap.bytes
    }
}

/// How many slots a full list of this length gains: it doubles while small, and wastes less when large.
#[inline]
pub fn list_growth(length: usize) -> usize {
    if length < 1024 { length.max(4) } else { length / 4 }
}
