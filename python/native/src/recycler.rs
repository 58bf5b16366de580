//! Keeps small freed blocks for the same thread's next allocations, while it runs a script.
//!
//! The allocator hands a freed block out again only when the rest of its page is used up, by when it has left the
//! processor's cache. Here the block that was freed last is the next to be used.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr;

use mimalloc::MiMalloc;

const WORD: usize = size_of::<usize>();
const LARGEST_BLOCK: usize = 256;
/// A little more than one collection of young objects frees.
const MOST_BYTES: usize = 256 << 10;

/// For each size in words, a list of blocks, each of which starts with the address of the next.
struct Lists {
    heads: [Cell<*mut u8>; LARGEST_BLOCK / WORD + 1],
    /// How many more bytes may be kept. It is zero outside a run, so a thread ends with empty lists.
    room: Cell<usize>,
    is_open: Cell<bool>,
}

thread_local! {
    static LISTS: Lists = const {
        Lists { heads: [const { Cell::new(ptr::null_mut()) }; _], room: Cell::new(0), is_open: Cell::new(false) }
    };
}

/// The size of a block that may be kept, in words.
#[derive(Clone, Copy, PartialEq)]
pub struct Size(usize);

impl Size {
    #[inline]
    pub fn of(bytes: usize, alignment: usize) -> Option<Self> {
        (bytes <= LARGEST_BLOCK && alignment <= WORD).then(|| Self(bytes.div_ceil(WORD)))
    }

    /// Every block of this size is allocated with it, so that any can stand in for another.
    #[inline]
    pub fn layout(self) -> Layout {
        Layout::from_size_align(self.0 * WORD, WORD).unwrap_or(Layout::new::<usize>())
    }
}

/// # Safety
///
/// The size is not zero.
#[inline]
pub unsafe fn allocate(size: Size) -> *mut u8 {
    LISTS.with(|lists| {
        let block = lists.heads[size.0].get();
        if block.is_null() {
            // SAFETY: the size is not zero.
            return unsafe { MiMalloc.alloc(size.layout()) };
        }
        // SAFETY: `free` wrote the address there, and nothing has owned the block since.
        lists.heads[size.0].set(unsafe { block.cast::<*mut u8>().read() });
        lists.room.set(lists.room.get() + size.0 * WORD);
        block
    })
}

/// # Safety
///
/// The block is from mimalloc, has the layout of this size, and is not used again.
#[inline]
pub unsafe fn free(block: *mut u8, size: Size) {
    LISTS.with(|lists| match lists.room.get().checked_sub(size.0 * WORD) {
        Some(room) => {
            lists.room.set(room);
            // SAFETY: the block is at least a word long, and is aligned to one.
            unsafe { block.cast::<*mut u8>().write(lists.heads[size.0].replace(block)) };
        }
        // SAFETY: as the caller promises.
        None => unsafe { MiMalloc.dealloc(block, size.layout()) },
    });
}

/// Gives this thread's kept blocks back to the allocator.
pub fn empty() {
    LISTS.with(|lists| {
        for (words, head) in lists.heads.iter().enumerate() {
            while !head.get().is_null() {
                // SAFETY: the list is not empty, so this takes its first block, which is then ours to free.
                unsafe { MiMalloc.dealloc(allocate(Size(words)), Size(words).layout()) };
            }
        }
    });
}

/// Runs `work` with no block kept.
pub fn suspended(work: &mut dyn FnMut()) {
    empty();
    let room = LISTS.with(|lists| lists.room.take());
    work();
    LISTS.with(|lists| lists.room.set(room));
}

/// Blocks are kept for as long as the outermost of these lives.
pub struct Recycling {
    is_outermost: bool,
}

impl Recycling {
    pub fn start() -> Self {
        LISTS.with(|lists| {
            let is_outermost = !lists.is_open.replace(true);
            if is_outermost {
                lists.room.set(MOST_BYTES);
            }
            Self { is_outermost }
        })
    }
}

impl Drop for Recycling {
    fn drop(&mut self) {
        if self.is_outermost {
            empty();
            LISTS.with(|lists| {
                lists.room.set(0);
                lists.is_open.set(false);
            });
        }
    }
}
