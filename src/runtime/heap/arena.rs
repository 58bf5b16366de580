//! Storage for the objects of one type, reached through checked handles.
//!
//! An object is young until the first collection after it was made. An old one can come to hold a young one only by
//! being changed, and every change passes through `IndexMut`, which logs it. So the young can be collected by themselves.

use std::cell::Cell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use super::Tracer;
use super::relocate::pinned_by;
use super::strays::Strays;

/// What the collector needs to know of a stored type. The default value fills free slots and owns no memory.
pub trait Trace: Default + Clone {
    /// Reports every value that this one holds.
    fn trace(&self, tracer: &mut Tracer);

    /// The memory that it owns outside its slot.
    fn extra_bytes(&self) -> usize;

    /// Moves that memory, if a script chooses its size. See [`MoveBlock`](super::MoveBlock).
    fn relocate(&mut self) {}
}

/// A handle: a slot's index in the low half, and the generation in which it was filled in the high half.
pub struct Id<T>(u64, PhantomData<fn() -> T>);

impl<T> Id<T> {
    /// Refers to nothing, and is ignored by the collector.
    pub const DANGLING: Self = Self(u64::MAX, PhantomData);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub(super) fn generation(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> Default for Id<T> {
    fn default() -> Self {
        Self::DANGLING
    }
}

impl<T> PartialEq for Id<T> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{}.{}", self.index(), self.generation())
    }
}

const FREE: u32 = 0;
/// Generations go back to this one when they run out. From here on a generation does not tell that an object is young.
const REUSED: u32 = 1 << 31;

#[derive(Clone)]
struct Slot<T> {
    generation: u32,
    marked: Cell<bool>,
    /// It is young, or is among the arena's `changed`.
    is_recent: bool,
    object: T,
}

#[derive(Clone)]
pub struct Arena<T> {
    slots: Vec<Slot<T>>,
    /// From `next` on, the free slots: lowest first, so that the end of `slots` empties and can be given back. Between
    /// `first_young` and `next`, those of the young objects.
    free: Vec<u32>,
    first_young: usize,
    next: usize,
    /// The old objects that may have changed since the last collection.
    changed: Vec<Id<T>>,
    /// Moves on at each sweep, so that a handle to a freed object never matches the slot's next tenant.
    generation: u32,
    /// The live objects whose indices lie beyond the end of `slots`.
    strays: Option<Box<Strays<Slot<T>>>>,
}

/// What a sweep has found.
#[derive(Clone, Copy, Default)]
pub struct Swept {
    pub live_bytes: usize,
    /// The most that survivors may now keep from the allocator, judged by the deaths of their neighbours.
    pub pinned_bytes: usize,
}

impl std::ops::Add for Swept {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let pinned_bytes = self.pinned_bytes.saturating_add(other.pinned_bytes);
        Self { live_bytes: self.live_bytes + other.live_bytes, pinned_bytes }
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            first_young: 0,
            next: 0,
            changed: Vec::new(),
            generation: 1,
            strays: None,
        }
    }
}

#[cold]
#[inline(never)]
fn stale_handle() -> ! {
    panic!("a handle outlived its object")
}

#[cold]
#[inline(never)]
fn log_change<T>(changed: &mut Vec<Id<T>>, is_recent: &mut bool, id: Id<T>) {
    *is_recent = true;
    changed.push(id);
}

impl<T: Trace> Arena<T> {
    pub const SLOT_BYTES: usize = size_of::<Slot<T>>();

    #[inline(always)]
    pub fn insert(&mut self, object: T) -> Id<T> {
        let (id, blank) = self.claim();
        // A free slot's object owns nothing, so it needs no drop.
        std::mem::forget(std::mem::replace(blank, object));
        id
    }

    /// Takes a slot, which holds the default value.
    #[inline(always)]
    pub fn claim(&mut self) -> (Id<T>, &mut T) {
        let index = self.free.get(self.next).copied().unwrap_or_else(|| self.add_slots());
        self.next += 1;
        let slot = &mut self.slots[index as usize];
        (slot.generation, slot.is_recent) = (self.generation, true);
        (Id(u64::from(self.generation) << 32 | u64::from(index), PhantomData), &mut slot.object)
    }

    /// Adds slots until one is free, and gives its index.
    #[cold]
    #[inline(never)]
    fn add_slots(&mut self) -> u32 {
        loop {
            self.add_batch();
            if let Some(&index) = self.free.get(self.next) {
                return index;
            }
        }
    }

    fn add_batch(&mut self) {
        const BATCH: usize = 64;
        let length = self.slots.len();
        if length == self.slots.capacity() {
            // By a quarter once it is large, so that the room that is not counted stays small.
            let additional = if length < 1 << 16 { length.max(4) } else { length / 4 };
            assert!(length + additional < 1 << 30, "fewer than 2^30 objects of a type");
            self.slots.reserve_exact(additional);
        }
        let end = self.slots.capacity().min(length + BATCH);
        self.slots.resize_with(end, || Slot {
            generation: FREE,
            marked: Cell::new(false),
            is_recent: true,
            object: T::default(),
        });
        while let Some((index, slot)) = self.strays.as_mut().and_then(|strays| strays.pop_below(end)) {
            self.slots[index] = slot;
        }
        let slots = &self.slots;
        self.free.extend((length as u32..end as u32).filter(|&index| slots[index as usize].generation == FREE));
    }

    #[inline(always)]
    fn slot(&self, id: Id<T>) -> Option<&Slot<T>> {
        let slot = match self.slots.get(id.index()) {
            Some(slot) => slot,
            None => {
                std::hint::cold_path();
                self.strays.as_ref()?.get(id.index())?
            }
        };
        (slot.generation == id.generation()).then_some(slot)
    }

    #[inline(always)]
    fn slot_mut(&mut self, id: Id<T>) -> Option<&mut Slot<T>> {
        let slot = match self.slots.get_mut(id.index()) {
            Some(slot) => slot,
            None => {
                std::hint::cold_path();
                self.strays.as_mut()?.get_mut(id.index())?
            }
        };
        if slot.generation != id.generation() {
            return None;
        }
        if !slot.is_recent {
            log_change(&mut self.changed, &mut slot.is_recent, id);
        }
        Some(slot)
    }

    /// An object that a root is known to hold, without the check of its generation. The arena must never be shrunk.
    #[inline(always)]
    pub fn alive(&self, id: Id<T>) -> &T {
        &self.slots[id.index()].object
    }

    pub fn contains(&self, id: Id<T>) -> bool {
        self.slot(id).is_some()
    }

    pub fn is_marked(&self, id: Id<T>) -> bool {
        self.slot(id).is_some_and(|slot| slot.marked.get())
    }

    /// Marks the object, and returns it unless it was marked before.
    ///
    /// A stale handle is passed over: a register that is allocated but not yet written may hold one.
    #[inline]
    pub fn mark(&self, id: Id<T>) -> Option<&T> {
        self.slot(id).filter(|slot| !slot.marked.replace(true)).map(|slot| &slot.object)
    }

    /// Frees what is not marked, and unmarks the rest.
    pub fn sweep(&mut self) -> Swept {
        let used = self.slots.iter().rposition(|slot| slot.marked.get()).map_or(0, |last| last + 1);
        self.slots.truncate(used);
        self.free.clear();
        self.changed.clear();
        (self.first_young, self.next) = (0, 0);
        let mut swept = self.sweep_strays();
        // The generation of the nearest object that has just died.
        let mut died = FREE;
        for (index, slot) in self.slots.iter_mut().enumerate().rev() {
            if slot.marked.replace(false) {
                slot.is_recent = false;
                let extra_bytes = slot.object.extra_bytes();
                swept.live_bytes += Self::SLOT_BYTES + extra_bytes;
                // Neighbours of one generation were made together, so their blocks lie together too.
                if died == slot.generation {
                    swept.pinned_bytes = swept.pinned_bytes.saturating_add(pinned_by(extra_bytes));
                    died = FREE;
                }
                continue;
            }
            if slot.generation != FREE {
                died = std::mem::replace(&mut slot.generation, FREE);
                slot.object = T::default();
            }
            self.free.push(index as u32);
        }
        self.free.reverse();
        self.age();
        swept
    }

    fn age(&mut self) {
        self.generation = if self.generation == u32::MAX - 1 { REUSED } else { self.generation + 1 };
    }

    /// The generation that the young objects have, and no other. All arenas of values move on together.
    pub fn young_generation(&self) -> Option<u32> {
        (self.generation < REUSED).then_some(self.generation)
    }

    pub fn young(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        let id = |index: u32| Id(u64::from(self.generation) << 32 | u64::from(index), PhantomData);
        self.free[self.first_young..self.next].iter().map(move |&index| (id(index), &self.slots[index as usize].object))
    }

    /// Reports what the old objects that have changed hold.
    pub fn trace_changed(&self, tracer: &mut Tracer) {
        self.changed.iter().for_each(|&id| self[id].trace(tracer));
    }

    /// For a type whose objects only a full collection frees: reports what the young hold, and marks them.
    pub fn keep_young(&self, tracer: &mut Tracer) {
        self.young().filter_map(|(id, _)| self.mark(id)).for_each(|object| object.trace(tracer));
    }

    /// Frees the young objects that are not marked, and returns their bytes. The others become old.
    pub fn sweep_young(&mut self) -> usize {
        let (mut freed, mut first_free) = (0, self.next);
        // The slots that have just been used are the next to be used again, while they are in the processor's cache.
        for position in (self.first_young..self.next).rev() {
            let index = self.free[position];
            let slot = &mut self.slots[index as usize];
            if slot.marked.replace(false) {
                slot.is_recent = false;
                continue;
            }
            freed += Self::SLOT_BYTES + slot.object.extra_bytes();
            (slot.generation, slot.object) = (FREE, T::default());
            first_free -= 1;
            self.free[first_free] = index;
        }
        if first_free > self.free.len() / 2 {
            self.free.drain(..first_free);
            first_free = 0;
        }
        (self.first_young, self.next) = (first_free, first_free);
        // While a slot is recent, reaching it adds nothing to the list.
        while let Some(id) = self.changed.pop() {
            self.slot_mut(id).into_iter().for_each(|slot| slot.is_recent = false);
        }
        self.age();
        freed
    }

    fn sweep_strays(&mut self) -> Swept {
        let mut swept = Swept::default();
        self.strays.take_if(|strays| {
            strays.retain(|slot| slot.marked.replace(false));
            strays.iter_mut().for_each(|slot| slot.is_recent = false);
            swept.live_bytes = strays.iter().map(|(_, slot)| Self::SLOT_BYTES + slot.object.extra_bytes()).sum();
            strays.is_empty()
        });
        swept
    }

    /// Gives back the room for new objects, and the end of the arena if that is mostly holes. It follows a full
    /// collection, so no object is young.
    pub fn shrink(&mut self) {
        let end = self.sparse_end();
        while self.slots.len() > end {
            if let Some(slot) = self.slots.pop().filter(|slot| slot.generation != FREE) {
                self.strays.get_or_insert_default().push(self.slots.len(), slot);
            }
        }
        self.free.retain(|&index| (index as usize) < end);
        self.free.shrink_to_fit();
        self.changed.shrink_to_fit();
        self.slots.shrink_to_fit();
        self.strays.iter_mut().for_each(|strays| strays.shrink_to_fit());
    }

    /// Where to cut the arena, so as to drop the most holes for the fewest strays.
    fn sparse_end(&self) -> usize {
        // A stray is a little slower to reach, so two of them must free three holes.
        const HOLE_WORTH: isize = 2;
        const STRAY_COST: isize = 3;
        const LEAST_HOLES: isize = 1024;
        let (mut end, mut best, mut gain) = (self.slots.len(), LEAST_HOLES * HOLE_WORTH, 0);
        if (self.free_count() as isize) < LEAST_HOLES {
            return end;
        }
        for (index, slot) in self.slots.iter().enumerate().rev() {
            gain += if slot.generation == FREE { HOLE_WORTH } else { -STRAY_COST };
            if gain > best {
                (end, best) = (index, gain);
            }
        }
        end
    }

    pub fn relocate(&mut self) {
        self.iter_mut().for_each(T::relocate);
    }

    /// The bytes of the holes between live objects.
    pub fn free_bytes(&self) -> usize {
        self.free_count() * Self::SLOT_BYTES
    }

    fn free_count(&self) -> usize {
        self.free.len() - self.next
    }

    /// The bytes of the holes, and of the room after the last object.
    pub fn unused_bytes(&self) -> usize {
        let room = self.slots.capacity() - self.slots.len() + self.strays.as_ref().map_or(0, |strays| strays.room());
        self.free_bytes() + room * Self::SLOT_BYTES
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        let filled = self.slots.iter().enumerate().filter(|(_, slot)| slot.generation != FREE);
        let all = filled.chain(self.strays.iter().flat_map(|strays| strays.iter()));
        all.map(|(index, slot)| (Id(u64::from(slot.generation) << 32 | index as u64, PhantomData), &slot.object))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        let filled = self.slots.iter_mut().filter(|slot| slot.generation != FREE);
        filled.chain(self.strays.iter_mut().flat_map(|strays| strays.iter_mut())).map(|slot| &mut slot.object)
    }
}

impl<T: Trace> std::ops::Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id<T>) -> &T {
        match self.slot(id) {
            Some(slot) => &slot.object,
            None => stale_handle(),
        }
    }
}

impl<T: Trace> std::ops::IndexMut<Id<T>> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        match self.slot_mut(id) {
            Some(slot) => &mut slot.object,
            None => stale_handle(),
        }
    }
}
