//! The keys of a dict: entries in order of insertion, and a hash index over them.
//!
//! A table fills up and closes its holes at the same moments as CPython's. A loop that replaces keys while it iterates
//! therefore meets the same keys, and the same error.

use crate::prelude::*;
use crate::runtime::heap::MoveBlock;

/// The smallest number of slots.
const MIN_SLOTS: usize = 8;
/// Tables of up to this many slots are scanned, and have no index.
const SCANNED_SLOTS: usize = 16;

/// An entry and its value.
pub const ENTRY_BYTES: usize = size_of::<Entry>() + size_of::<Value>();

const EMPTY: u32 = u32::MAX;
const DELETED: u32 = u32::MAX - 1;

/// The key of a deleted entry is unbound.
#[derive(Clone, Copy)]
pub struct Entry {
    pub key: Value,
    pub hash: i64,
}

impl Entry {
    /// No value hashes to -1.
    pub const HOLE: Self = Self { key: Value::Unbound, hash: -1 };
}

#[derive(Clone, Default)]
pub struct KeyTable {
    pub entries: Vec<Entry>,
    /// Each used slot has a position in the bits of the mask, and some bits of the hash above them.
    index: Box<[u32]>,
    /// The entries that are not holes.
    pub live: u32,
    /// All entries before this one are holes.
    pub first: u32,
    /// How many more keys may be added before the next rebuild.
    pub room: u32,
}

/// A search in progress. It is safe to resume on a table that has changed.
#[derive(Clone, Copy)]
pub struct Probe {
    hash: i64,
    slot: usize,
    /// Gives the stride in its low bits and the tag in its high ones.
    mixed: u32,
    pub steps: usize,
}

impl Probe {
    /// The first slot is the hash itself, so that consecutive ints lie side by side.
    #[inline(always)]
    pub fn new(hash: i64) -> Self {
        let folded = (hash ^ (hash >> 32)) as u64;
        let mixed = (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
        Self { hash, slot: hash as usize, mixed, steps: 0 }
    }

    #[inline(always)]
    fn advance(&mut self, mask: usize) -> usize {
        let slot = self.slot & mask;
        self.slot = slot + (self.mixed | 1) as usize;
        self.steps += 1;
        slot
    }
}

/// What a [`Probe`] came to.
pub enum Candidate {
    /// The position of an entry with the same hash.
    At(usize),
    None,
    /// It has taken all the steps that it was allowed.
    Paused,
}

/// The number of slots that holds `count` keys.
pub fn slots_for(count: usize) -> usize {
    (count * 3).div_ceil(2).next_power_of_two().max(MIN_SLOTS)
}

/// The number of keys that `slots` hold.
fn capacity_of(slots: usize) -> usize {
    slots * 2 / 3
}

/// How much of its `room` a table with `length` entries allocates at once.
pub fn portion(length: usize, room: usize) -> usize {
    room.min((length / 4).max(2048))
}

/// The entries that a table of `slots` allocates when it is rebuilt with `length` of them.
fn allocated_entries(length: usize, slots: usize) -> usize {
    length + portion(length, capacity_of(slots) - length)
}

/// The memory of a dict's entries, values and index when it is rebuilt.
pub fn bytes_at(length: usize, slots: usize) -> usize {
    size_of::<KeyTable>() + allocated_entries(length, slots) * ENTRY_BYTES + slots * size_of::<u32>()
}

impl KeyTable {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.entries.capacity() * size_of::<Entry>() + size_of_val(&*self.index)
    }

    pub fn relocate(&mut self) {
        self.entries.move_block();
        self.index.move_block();
    }

    #[inline(always)]
    pub fn is_scanned(&self) -> bool {
        self.index.is_empty()
    }

    /// Goes on until `probe.steps` reaches `max_steps`.
    #[inline(always)]
    pub fn candidate(&self, probe: &mut Probe, max_steps: usize) -> Candidate {
        if self.is_scanned() {
            while let Some(entry) = self.entries.get(probe.steps) {
                probe.steps += 1;
                if entry.hash == probe.hash {
                    return Candidate::At(probe.steps - 1);
                }
            }
            return Candidate::None;
        }
        let mask = self.index.len() - 1;
        while probe.steps < max_steps {
            let content = self.index[probe.advance(mask)];
            if content == EMPTY {
                return Candidate::None;
            }
            // The position bits of `DELETED` lie past the last entry.
            let position = content as usize & mask;
            if (content ^ probe.mixed) as usize <= mask
                && self.entries.get(position).is_some_and(|entry| entry.hash == probe.hash)
            {
                return Candidate::At(position);
            }
        }
        Candidate::Paused
    }

    /// Enters a position in the index, and returns the steps that it took.
    #[inline(always)]
    fn link(&mut self, hash: i64, position: usize) -> usize {
        let Some(mask) = self.index.len().checked_sub(1) else { return 0 };
        let mut probe = Probe::new(hash);
        loop {
            let slot = &mut self.index[probe.advance(mask)];
            if *slot >= DELETED {
                *slot = probe.mixed & !(mask as u32) | position as u32;
                return probe.steps;
            }
        }
    }

    /// Adds a key that is absent. There must be room.
    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        self.link(entry.hash, self.entries.len());
        self.entries.push(entry);
        self.live += 1;
        self.room -= 1;
    }

    /// Adds a key that is absent, in the hole before the first. There must be one, and room.
    pub fn push_front(&mut self, entry: Entry) {
        self.first -= 1;
        self.link(entry.hash, self.first as usize);
        self.entries[self.first as usize] = entry;
        self.live += 1;
        self.room -= 1;
    }

    /// Leaves a hole in place of a live entry, and returns the steps that it took.
    #[inline]
    pub fn remove(&mut self, position: usize) -> usize {
        let mut probe = Probe::new(std::mem::replace(&mut self.entries[position], Entry::HOLE).hash);
        self.live -= 1;
        while self.entries.get(self.first as usize).is_some_and(|entry| !entry.key.is_bound()) {
            self.first += 1;
        }
        if let Some(mask) = self.index.len().checked_sub(1) {
            let mut slot = probe.advance(mask);
            while self.index[slot] as usize & mask != position {
                slot = probe.advance(mask);
            }
            self.index[slot] = DELETED;
        }
        probe.steps
    }

    /// Drops the holes at the end.
    pub fn trim(&mut self) {
        while self.entries.pop_if(|entry| !entry.key.is_bound()).is_some() {}
        self.first = self.first.min(self.entries.len() as u32);
    }

    /// Closes the holes, leaves `gap` new ones at the start, and makes an index of `slots`. Returns the steps taken.
    pub fn rebuild(&mut self, slots: usize, gap: usize) -> usize {
        let mut steps = self.entries.len();
        if self.live as usize != self.entries.len() {
            self.entries.retain(|entry| entry.key.is_bound());
        }
        lay_out(&mut self.entries, slots, gap, Entry::HOLE);
        self.first = gap as u32;
        self.room = (capacity_of(slots) - self.entries.len()) as u32;
        self.index = Box::default();
        if slots > SCANNED_SLOTS {
            self.index = vec![EMPTY; slots].into();
            for position in gap..self.entries.len() {
                steps += self.link(self.entries[position].hash, position);
            }
        }
        steps
    }
}

/// Gives `items` the capacity that goes with `slots`, and `gap` holes at the start.
pub fn lay_out<T: Copy>(items: &mut Vec<T>, slots: usize, gap: usize, hole: T) {
    let capacity = allocated_entries(items.len() + gap, slots);
    items.shrink_to(capacity);
    items.reserve_exact(capacity - items.len());
    if gap > 0 {
        items.splice(..0, std::iter::repeat_n(hole, gap));
    }
}
