//! Storage for the objects of one type, reached through checked handles.

use std::cell::Cell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use super::Tracer;

/// What the collector needs to know of a stored type. The default value fills free slots and owns no memory.
pub trait Trace: Default + Clone {
    /// Reports every value that this one holds.
    fn trace(&self, tracer: &mut Tracer);

    /// The memory that it owns outside its slot.
    fn extra_bytes(&self) -> usize;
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
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), generation: 1 }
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

    /// Adds a few slots, and returns the first. The others become free.
    #[cold]
    #[inline(never)]
    fn add_slots(&mut self) -> u32 {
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
        self.free.extend((length as u32 + 1..end as u32).rev());
        length as u32
    }

    #[inline(always)]
    fn slot(&self, id: Id<T>) -> Option<&Slot<T>> {
        self.slots.get(id.index()).filter(|slot| slot.generation == id.generation())
    }

    /// An object that a root is known to hold, without the check of its generation.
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

    /// Frees what is not marked, unmarks the rest, and returns the bytes of the rest.
    pub fn sweep(&mut self) -> usize {
        let used = self.slots.iter().rposition(|slot| slot.marked.get()).map_or(0, |last| last + 1);
        self.slots.truncate(used);
        self.free.clear();
        let mut bytes = 0;
        for (index, slot) in self.slots.iter_mut().enumerate().rev() {
            if slot.marked.replace(false) {
                bytes += Self::SLOT_BYTES + slot.object.extra_bytes();
                continue;
            }
            if slot.generation != FREE {
                slot.generation = FREE;
                slot.object = T::default();
            }
            self.free.push(index as u32);
        }
        self.generation = self.generation % (u32::MAX - 1) + 1;
        bytes
    }

    /// Gives back the room that more than `spare_bytes` of new objects would not fill.
    pub fn shrink(&mut self, spare_bytes: usize) {
        let wanted = self.slots.len() + spare_bytes / Self::SLOT_BYTES;
        if self.slots.capacity() / 2 > wanted {
            self.slots.shrink_to(wanted);
            self.free.shrink_to_fit();
        }
    }

    /// The bytes of the holes between live objects.
    pub fn free_bytes(&self) -> usize {
        self.free.len() * Self::SLOT_BYTES
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        let filled = self.slots.iter().enumerate().filter(|(_, slot)| slot.generation != FREE);
        filled.map(|(index, slot)| (Id(u64::from(slot.generation) << 32 | index as u64, PhantomData), &slot.object))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter(|slot| slot.generation != FREE).map(|slot| &mut slot.object)
    }
}

impl<T: Trace> std::ops::Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id<T>) -> &T {
        match self.slots.get(id.index()) {
            Some(slot) if slot.generation == id.generation() => &slot.object,
            _ => stale_handle(),
        }
    }
}

impl<T: Trace> std::ops::IndexMut<Id<T>> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        match self.slots.get_mut(id.index()) {
            Some(slot) if slot.generation == id.generation() => &mut slot.object,
            _ => stale_handle(),
        }
    }
}
