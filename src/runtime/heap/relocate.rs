//! Moves the blocks that objects own, so that the allocator can give pages back.
//!
//! An allocator fills a page with blocks of one size, and one live block keeps the whole page. Copying each survivor to a
//! new block fills a few of those pages and empties the rest.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use smallvec::{Array, SmallVec};

/// A larger block shares its pages with no other.
const LARGEST_SHARING_BLOCK: usize = 512 << 10;

/// The least that a page takes, and how many blocks it is taken to hold if they are large.
const PAGE_BYTES: usize = 64 << 10;
const BLOCKS_PER_PAGE: usize = 64;

/// Runs the work that it is given.
type Wrapper = fn(&mut dyn FnMut());

/// An allocator that hands out the block that was freed last would move each survivor to the place of another, and empty
/// no page. Its owner sets this, to switch that off for the time.
pub static AROUND_RELOCATION: OnceLock<Wrapper> = OnceLock::new();

/// Whether a block of this size lies in a page with others.
pub fn shares_a_page(bytes: usize) -> bool {
    (1..=LARGEST_SHARING_BLOCK).contains(&bytes)
}

/// The most memory that a live block of this size may keep from being given back.
pub fn pinned_by(bytes: usize) -> usize {
    if shares_a_page(bytes) { PAGE_BYTES.max(bytes * BLOCKS_PER_PAGE) } else { 0 }
}

/// A container that can move its content to a new block. Its capacity stays, since that has been counted.
pub trait MoveBlock {
    fn move_block(&mut self);
}

impl<T> MoveBlock for Vec<T> {
    fn move_block(&mut self) {
        if shares_a_page(self.capacity() * size_of::<T>()) {
            let mut moved = Self::with_capacity(self.capacity());
            moved.append(self);
            *self = moved;
        }
    }
}

impl<T> MoveBlock for VecDeque<T> {
    fn move_block(&mut self) {
        if shares_a_page(self.capacity() * size_of::<T>()) {
            let mut moved = Self::with_capacity(self.capacity());
            moved.append(self);
            *self = moved;
        }
    }
}

impl<A: Array<Item: Copy>> MoveBlock for SmallVec<A> {
    fn move_block(&mut self) {
        if self.spilled() && shares_a_page(self.capacity() * size_of::<A::Item>()) {
            let mut moved = Self::with_capacity(self.capacity());
            moved.extend_from_slice(self);
            *self = moved;
        }
    }
}

impl<T: Copy> MoveBlock for Box<[T]> {
    fn move_block(&mut self) {
        if shares_a_page(size_of_val(&**self)) {
            *self = Self::from(&**self);
        }
    }
}

impl MoveBlock for String {
    fn move_block(&mut self) {
        if shares_a_page(self.capacity()) {
            let mut moved = Self::with_capacity(self.capacity());
            moved.push_str(self);
            *self = moved;
        }
    }
}

/// One that is shared stays, since a copy would free nothing.
impl MoveBlock for Arc<str> {
    fn move_block(&mut self) {
        if shares_a_page(self.len()) && Self::strong_count(self) == 1 {
            *self = Self::from(&**self);
        }
    }
}

impl<T: MoveBlock + Default> MoveBlock for Arc<T> {
    fn move_block(&mut self) {
        if let Some(content) = Self::get_mut(self) {
            content.move_block();
            *self = Self::new(std::mem::take(content));
        }
    }
}
