//! Storage for the objects of one type, reached through checked handles.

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
    fn generation(self) -> u32 {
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

#[derive(Clone)]
struct Slot<T> {
    generation: u32,
    marked: Cell<bool>,
    object: T,
}

#[derive(Clone)]
pub struct Arena<T> {
    slots: Vec<Slot<T>>,
    /// Lowest index last, so that the end of `slots` empties and can be given back.
    free: Vec<u32>,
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
        Self { slots: Vec::new(), free: Vec::new(), generation: 1, strays: None }
    }
}

#[cold]
#[inline(never)]
fn stale_handle() -> ! {
    panic!("a handle outlived its object")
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
        let index = self.free.pop().unwrap_or_else(|| self.add_slots());
        let slot = &mut self.slots[index as usize];
        slot.generation = self.generation;
        (Id(u64::from(self.generation) << 32 | u64::from(index), PhantomData), &mut slot.object)
    }

    /// Adds slots until one is free, and takes it.
    #[cold]
    #[inline(never)]
    fn add_slots(&mut self) -> u32 {
        loop {
            self.add_batch();
            if let Some(index) = self.free.pop() {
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
        self.slots.resize_with(end, || Slot { generation: FREE, marked: Cell::new(false), object: T::default() });
        self.free.extend((length as u32..end as u32).rev());
        if let Some(strays) = &mut self.strays {
            while let Some((index, slot)) = strays.pop_below(end) {
                self.slots[index] = slot;
            }
            self.free.retain(|&index| self.slots[index as usize].generation == FREE);
        }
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
        (slot.generation == id.generation()).then_some(slot)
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
        let mut swept = self.sweep_strays();
        // The generation of the nearest object that has just died.
        let mut died = FREE;
        for (index, slot) in self.slots.iter_mut().enumerate().rev() {
            if slot.marked.replace(false) {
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
        self.generation = self.generation % (u32::MAX - 1) + 1;
        swept
    }

    fn sweep_strays(&mut self) -> Swept {
        let mut swept = Swept::default();
        self.strays.take_if(|strays| {
            strays.retain(|slot| slot.marked.replace(false));
            swept.live_bytes = strays.iter().map(|(_, slot)| Self::SLOT_BYTES + slot.object.extra_bytes()).sum();
            strays.is_empty()
        });
        swept
    }

    /// Gives back the room for new objects, and the end of the arena if that is mostly holes.
    pub fn shrink(&mut self) {
        let end = self.sparse_end();
        while self.slots.len() > end {
            if let Some(slot) = self.slots.pop().filter(|slot| slot.generation != FREE) {
                self.strays.get_or_insert_default().push(self.slots.len(), slot);
            }
        }
        self.free.retain(|&index| (index as usize) < end);
        self.free.shrink_to_fit();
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
        if (self.free.len() as isize) < LEAST_HOLES {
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
        self.free.len() * Self::SLOT_BYTES
    }

    /// The bytes of the holes, and of the room after the last object.
    pub fn unused_bytes(&self) -> usize {
        let room = self.slots.capacity() - self.slots.len() + self.strays.as_ref().map_or(0, |strays| strays.room());
        self.free_bytes() + room * Self::SLOT_BYTES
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
