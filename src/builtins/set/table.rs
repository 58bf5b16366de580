//! The hash table of a set.
//!
//! Scripts print sets of numbers and rely on the order by accident. So the table probes, grows and reuses slots as
//! CPython's is seen to.

use crate::builtins::dict::Entry;
use crate::prelude::*;
use crate::runtime::heap::{MoveBlock, Trace};

pub const MIN_SLOTS: usize = 8;
/// The slots after a chosen one that are tried before the next jump.
const NEIGHBOURS: usize = 9;

const EMPTY: Entry = Entry { key: Value::Unbound, hash: 0 };

#[derive(Clone, Default)]
pub struct Set {
    /// A power of two of them, or none in place of `MIN_SLOTS` empty ones. A removed item leaves `Entry::HOLE`.
    pub(super) slots: Box<[Entry]>,
    live: u32,
    holes: u32,
    /// Where `pop` looks first.
    finger: usize,
    /// A frozenset's hash once it is known, else zero.
    pub(super) hash: i64,
    pub is_frozen: bool,
}

impl Trace for Set {
    fn trace(&self, tracer: &mut Tracer) {
        for entry in &self.slots {
            tracer.value(entry.key);
        }
    }

    #[inline]
    fn extra_bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    fn relocate(&mut self) {
        self.slots.move_block();
    }
}

/// A search in progress.
pub struct Probe {
    hash: i64,
    /// The slot last jumped to, and how far past it the search is.
    base: usize,
    offset: usize,
    /// The bits of the hash that have not yet steered a jump.
    unused: u64,
    /// The last hole passed.
    hole: Option<usize>,
    pub steps: usize,
}

impl Probe {
    #[inline(always)]
    pub fn new(hash: i64) -> Self {
        Self { hash, base: hash as usize, offset: 0, unused: hash as u64, hole: None, steps: 0 }
    }

    #[inline(always)]
    fn advance(&mut self, mask: usize) -> usize {
        let base = self.base & mask;
        let slot = (base + self.offset) & mask;
        self.steps += 1;
        if self.offset < NEIGHBOURS && base + NEIGHBOURS <= mask {
            self.offset += 1;
        } else {
            self.unused >>= 5;
            (self.base, self.offset) = ((base * 5 + 1).wrapping_add(self.unused as usize), 0);
        }
        slot
    }
}

/// What a [`Probe`] came to.
pub enum Candidate {
    /// The slot of an item with the same hash.
    At(usize),
    /// The item is absent, and belongs in this slot.
    Vacant(usize),
    /// It has taken all the steps that it was allowed.
    Paused,
}

impl Set {
    pub fn empty(is_frozen: bool) -> Self {
        Self { is_frozen, ..Self::default() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.live as usize
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.live == 0
    }

    /// What a walk over it visits. It may be far more than its length.
    #[inline]
    pub fn slot_count(&self) -> usize {
        self.slots.len().max(MIN_SLOTS)
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> + '_ {
        self.entries().map(|entry| entry.key)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        self.slots.iter().copied().filter(|entry| entry.key.is_bound())
    }

    /// The first item in the `reach` slots from `slot` on, and the slot after it. Safe to use across changes.
    #[inline]
    pub fn entry_from(&self, slot: usize, reach: usize) -> Option<(Entry, usize)> {
        let rest = self.slots.get(slot..)?;
        let offset = rest.iter().take(reach).position(|entry| entry.key.is_bound())?;
        Some((rest[offset], slot + offset + 1))
    }

    /// The number of slots, where `pop` looks first, and each slot that holds an item or a hole.
    pub fn layout(&self) -> (usize, usize, impl Iterator<Item = (usize, Entry)>) {
        let used = self
            .slots
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, entry)| entry.key.is_bound() || entry.hash != EMPTY.hash);
        (self.slots.len(), self.finger, used)
    }

    /// Gives an empty set a [`layout`](Self::layout). Returns false for one that no set has.
    pub fn restore_layout(&mut self, slot_count: usize, finger: usize, used: &[(usize, Entry)]) -> bool {
        let is_ordered =
            used.is_sorted_by(|left, right| left.0 < right.0) && used.last().is_none_or(|last| last.0 < slot_count);
        let has_room = slot_count == 0
            || slot_count >= MIN_SLOTS && slot_count.is_power_of_two() && used.len() * 3 <= slot_count * 2;
        if !is_ordered || !has_room || finger > u32::MAX as usize {
            return false;
        }
        (self.slots, self.finger) = (vec![EMPTY; slot_count].into(), finger);
        for &(slot, entry) in used {
            self.slots[slot] = entry;
            *if entry.key.is_bound() { &mut self.live } else { &mut self.holes } += 1;
        }
        true
    }

    pub(super) fn holes(&self) -> usize {
        self.holes as usize
    }

    /// Goes on until `probe.steps` reaches `max_steps`.
    #[inline(always)]
    pub(super) fn candidate(&self, probe: &mut Probe, max_steps: usize) -> Candidate {
        let mask = self.slot_count() - 1;
        while probe.steps < max_steps {
            let slot = probe.advance(mask);
            let entry = self.slots.get(slot).unwrap_or(&EMPTY);
            if entry.key.is_bound() {
                if entry.hash == probe.hash {
                    return Candidate::At(slot);
                }
            } else if entry.hash == EMPTY.hash {
                return Candidate::Vacant(probe.hole.unwrap_or(slot));
            } else {
                probe.hole = Some(slot);
            }
        }
        Candidate::Paused
    }

    /// Whether it would be three fifths full with `additional` more slots in use.
    #[inline(always)]
    pub(super) fn is_crowded_by(&self, additional: usize) -> bool {
        (self.len() + self.holes() + additional) * 5 >= (self.slot_count() - 1) * 3
    }

    /// Whether it has to be resized after a vacant slot is filled.
    #[inline(always)]
    pub(super) fn is_crowded_by_slot(&self, slot: usize) -> bool {
        self.is_crowded_by(1) && self.slots.get(slot).is_none_or(|entry| entry.hash == EMPTY.hash)
    }

    /// Fills a vacant slot. The slots must have been allocated.
    #[inline(always)]
    pub(super) fn fill(&mut self, slot: usize, entry: Entry) {
        self.holes -= u32::from(self.slots[slot].hash != EMPTY.hash);
        self.slots[slot] = entry;
        self.live += 1;
    }

    #[inline]
    pub(super) fn remove_at(&mut self, slot: usize) -> Value {
        self.live -= 1;
        self.holes += 1;
        std::mem::replace(&mut self.slots[slot], Entry::HOLE).key
    }

    /// Removes the next item in turn. Returns it, and the slots that were passed.
    pub(super) fn pop(&mut self) -> Option<(Value, usize)> {
        let mask = self.slots.len().checked_sub(1).filter(|_| !self.is_empty())?;
        let passed = (0..=mask).find(|offset| self.slots[(self.finger + offset) & mask].key.is_bound())?;
        let slot = (self.finger + passed) & mask;
        self.finger = slot + 1;
        Some((self.remove_at(slot), passed))
    }

    /// Adds distinct items to a table without holes that has room for them. Returns the steps that it took.
    pub(super) fn spread(&mut self, entries: &[Entry]) -> usize {
        let (mask, mut steps) = (self.slot_count() - 1, entries.len());
        for entry in entries.iter().filter(|entry| entry.key.is_bound()) {
            let mut probe = Probe::new(entry.hash);
            let mut slot = probe.advance(mask);
            while self.slots[slot].key.is_bound() {
                slot = probe.advance(mask);
            }
            self.slots[slot] = *entry;
            self.live += 1;
            steps += probe.steps;
        }
        steps
    }

    /// Copies a table of the same size that has no holes. Returns the steps that it took.
    pub(super) fn copy_slots(&mut self, source: &Self) -> usize {
        self.slots.copy_from_slice(&source.slots);
        self.live = source.live;
        self.slots.len()
    }

    /// Moves the items to a table of `slot_count`. Returns the steps that it took.
    pub(super) fn resize(&mut self, slot_count: usize) -> usize {
        let old = self.take_table(Self { slots: vec![EMPTY; slot_count].into(), ..Self::default() });
        self.spread(&old)
    }

    /// Takes the items of `other` in their places, and returns its own old slots.
    pub(super) fn take_table(&mut self, other: Self) -> Box<[Entry]> {
        (self.live, self.holes) = (other.live, other.holes);
        std::mem::replace(&mut self.slots, other.slots)
    }
}

/// The size of a table that is asked to have more than `count` slots.
pub fn slots_above(count: usize) -> usize {
    (count + 1).next_power_of_two().max(MIN_SLOTS)
}

/// The size to which a crowded table of `length` items goes.
pub fn slots_to_grow(length: usize) -> usize {
    const LARGE: usize = 50_000;
    slots_above(length * if length > LARGE { 2 } else { 4 })
}
