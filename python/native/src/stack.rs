//! Gives Python code an ample stack.
//!
//! When a script recurses through native code, the engine uses up the thread's stack and goes on in small segments of
//! its own. A tool expects a whole thread's worth, and Python's own check for overflow does not know of the segments.

/// As much as a thread usually has. It costs only the pages that are touched.
const AMPLE_BYTES: usize = 8 << 20;

/// A place on the stack on which a run began.
#[derive(Clone, Copy)]
pub struct Origin {
    address: usize,
    room: usize,
}

#[inline(always)]
fn address() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
}

impl Origin {
    pub fn here() -> Self {
        Self { address: address(), room: stacker::remaining_stack().unwrap_or(0) }
    }

    /// Does the work here if less than half of the thread's room is gone, and otherwise on a new stack.
    pub fn with_room<T>(self, work: impl FnOnce() -> T) -> T {
        let is_near = self.room == 0 || address().abs_diff(self.address) < self.room / 2;
        if is_near { work() } else { stacker::grow(AMPLE_BYTES, work) }
    }
}
