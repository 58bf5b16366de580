//! What light work on the items of a container costs, in operations.

/// Comparing items without running script code.
#[inline]
pub const fn comparing(items: usize) -> usize {
    items / 8
}

/// Copying items, or placing them in a new table.
#[inline]
pub const fn copying(items: usize) -> usize {
    items / 16
}

/// Passing over items or empty slots.
#[inline]
pub const fn skipping(items: usize) -> usize {
    items / 32
}

/// Moving a block of items along a list.
#[inline]
pub const fn shifting(items: usize) -> usize {
    items / 64
}
