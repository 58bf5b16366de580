//! The objects that an arena has left behind in shrinking.
//!
//! A handle holds an index, so an object cannot move down into a hole. A few survivors at the far end of an arena would
//! then keep all of it. They are set aside here, where their handles still find them, and go back when the arena regrows.

/// In place of a position, for an index that has no stray.
const NOWHERE: u32 = u32::MAX;

#[derive(Clone)]
pub struct Strays<S> {
    /// Highest index first, since the lowest is the next to go back.
    slots: Vec<S>,
    /// The index of each of `slots`.
    indices: Vec<u32>,
    /// For each index, its position in `slots`.
    positions: Vec<u32>,
}

impl<S> Default for Strays<S> {
    fn default() -> Self {
        Self { slots: Vec::new(), indices: Vec::new(), positions: Vec::new() }
    }
}

impl<S> Strays<S> {
    /// It calls nothing, so that the hot loop need not save its state around a look-up.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&S> {
        self.slots.get(*self.positions.get(index)? as usize)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut S> {
        self.slots.get_mut(*self.positions.get(index)? as usize)
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// `index` must be lower than that of every stray so far.
    pub fn push(&mut self, index: usize, slot: S) {
        if self.positions.len() <= index {
            self.positions.resize(index + 1, NOWHERE);
        }
        self.positions[index] = self.slots.len() as u32;
        self.indices.push(index as u32);
        self.slots.push(slot);
    }

    /// Takes the stray with the lowest index, if that is below `end`.
    pub fn pop_below(&mut self, end: usize) -> Option<(usize, S)> {
        let index = self.indices.pop_if(|index| (*index as usize) < end)? as usize;
        self.positions[index] = NOWHERE;
        Some((index, self.slots.pop()?))
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(&S) -> bool) {
        let mut kept = 0;
        for position in 0..self.slots.len() {
            let index = self.indices[position];
            self.positions[index as usize] = NOWHERE;
            if is_kept(&self.slots[position]) {
                self.slots.swap(kept, position);
                self.indices[kept] = index;
                self.positions[index as usize] = kept as u32;
                kept += 1;
            }
        }
        self.slots.truncate(kept);
        self.indices.truncate(kept);
    }

    pub fn shrink_to_fit(&mut self) {
        self.positions.truncate(self.indices.first().map_or(0, |&highest| highest as usize + 1));
        self.positions.shrink_to_fit();
        self.indices.shrink_to_fit();
        self.slots.shrink_to_fit();
    }

    /// How many more it has room for.
    pub fn room(&self) -> usize {
        self.slots.capacity() - self.slots.len()
    }

    /// With their indices, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &S)> {
        self.indices.iter().map(|&index| index as usize).zip(&self.slots).rev()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut S> {
        self.slots.iter_mut()
    }
}
