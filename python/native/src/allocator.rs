//! The extension's allocator. It serves only Rust code; Python keeps its own.
//!
//! A collection frees small blocks by the thousand, which mimalloc does several times faster than glibc, and it keeps
//! their pages for the next interpreter. Large blocks stay with the system, which grows them without a copy.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use mimalloc::{MiMalloc, sys};

use crate::recycler::{self, Size};

const LARGEST_SMALL_BLOCK: usize = 4 << 20;

struct BySize;

#[global_allocator]
static ALLOCATOR: BySize = BySize;

/// Called once, as the module is imported. These settings concern only the allocator's own mappings.
pub fn configure() {
    /// Address space is taken in steps of this size, which grow. The default is 1 GiB, which a capped process misses.
    const RESERVATION_KIB: std::ffi::c_long = 64 << 10;
    // Huge pages would keep 2 MiB for one live block. At its start mimalloc reads this setting as "turn them off for the
    // whole process", so it is changed only now, when it means "do not ask for them".
    // SAFETY: it may be called at any time, and does nothing if mimalloc has started.
    unsafe { sys::mi_process_init() };
    mimalloc::option_set(sys::mi_option_allow_thp, 0);
    mimalloc::option_set(sys::mi_option_arena_reserve, RESERVATION_KIB);
    interpretthis::engine::AROUND_RELOCATION.get_or_init(|| recycler::suspended);
}

/// What interpreters have freed, and no other has taken since. The allocators keep it until they are told otherwise.
static SLACK_BYTES: AtomicUsize = AtomicUsize::new(0);

static HAS_FREED_LARGE_BLOCKS: AtomicBool = AtomicBool::new(false);

/// Less than this is kept, since fresh pages from the system would slow the next run.
const MOST_SLACK_BYTES: usize = 32 << 20;

/// One interpreter's part in the memory of the process.
pub struct Footprint(AtomicUsize);

impl Footprint {
    pub fn of(bytes: usize) -> Self {
        Self(AtomicUsize::new(bytes))
    }

    /// Notes that the interpreter has had `peak` bytes, and now has `bytes`. True if [`give_back`] is due.
    #[must_use]
    pub fn update(&self, peak: usize, bytes: usize) -> bool {
        let before = self.0.swap(bytes, Ordering::Relaxed);
        let after = |slack: usize| (slack + before).max(peak).saturating_sub(bytes);
        after(SLACK_BYTES.update(Ordering::Relaxed, Ordering::Relaxed, after)) > MOST_SLACK_BYTES
    }
}

impl Drop for Footprint {
    fn drop(&mut self) {
        if self.update(0, 0) {
            give_back();
        }
    }
}

/// Returns free pages to the system.
pub fn give_back() {
    SLACK_BYTES.store(0, Ordering::Relaxed);
    mimalloc::collect(true);
    // This goes through the host's own free blocks too, so it is done only if some are ours.
    if HAS_FREED_LARGE_BLOCKS.swap(false, Ordering::Relaxed) {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it may be called at any time.
        unsafe {
            libc::malloc_trim(0);
        }
    }
}

/// Lets other threads fill this one's pages, before it waits. A thread's own take about 1 MiB of address space.
pub fn share_pages() {
    // SAFETY: blocks stay valid, and mimalloc sets the thread up again at its next allocation.
    unsafe { sys::mi_thread_done() };
}

fn is_small(size: usize) -> bool {
    size <= LARGEST_SMALL_BLOCK
}

// SAFETY: a block's size decides its allocator, and callers give that size back with the block.
unsafe impl GlobalAlloc for BySize {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match Size::of(layout.size(), layout.align()) {
            Some(size) => unsafe { recycler::allocate(size) },
            None if is_small(layout.size()) => unsafe { MiMalloc.alloc(layout) },
            None => unsafe { System.alloc(layout) },
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let layout = Size::of(layout.size(), layout.align()).map_or(layout, Size::layout);
        unsafe { if is_small(layout.size()) { MiMalloc.alloc_zeroed(layout) } else { System.alloc_zeroed(layout) } }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe {
            if let Some(size) = Size::of(layout.size(), layout.align()) {
                recycler::free(block, size)
            } else if is_small(layout.size()) {
                MiMalloc.dealloc(block, layout)
            } else {
                HAS_FREED_LARGE_BLOCKS.store(true, Ordering::Relaxed);
                System.dealloc(block, layout)
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let is_recycled = Size::of(layout.size().min(size), layout.align()).is_some();
        unsafe {
            match (is_small(layout.size()), is_small(size)) {
                (true, true) if !is_recycled => MiMalloc.realloc(block, layout, size),
                (false, false) => {
                    HAS_FREED_LARGE_BLOCKS.store(true, Ordering::Relaxed);
                    System.realloc(block, layout, size)
                }
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, layout.size().min(size));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}
