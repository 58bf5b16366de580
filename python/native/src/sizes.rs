//! How much memory CPython's objects take, with the allocator's rounding.

use hashbrown::HashMap;
use pyo3::prelude::*;

use crate::{gil, imported};

const BLOCK: usize = 16;
const POINTER: usize = size_of::<usize>();

pub const FLOAT: usize = 32;
/// An instance of a library class, such as a `Decimal` or a `datetime`.
pub const INSTANCE: usize = 128;
pub const EMPTY_LIST: usize = 64;
pub const EMPTY_TUPLE: usize = 64;
/// A list that is built by appending keeps some room to grow.
pub const ITEM: usize = POINTER + 1;

pub fn of_int(int: i64) -> usize {
    // CPython has one object for each of the small ones.
    if (-5..=256).contains(&int) { 0 } else { of_digits(if int.unsigned_abs() < 1 << 30 { 8 } else { 16 }) }
}

/// An int with so many hexadecimal digits.
pub fn of_digits(count: usize) -> usize {
    (24 + count * 8 / 15).next_multiple_of(BLOCK)
}

pub fn of_bytes(length: usize) -> usize {
    (64 + length).next_multiple_of(BLOCK)
}

/// Every character takes as much as the widest.
pub fn of_str(text: &str, char_count: usize) -> usize {
    if text.len() == char_count {
        return if char_count < 2 { 0 } else { (49 + char_count).next_multiple_of(BLOCK) };
    }
    let width = match text.bytes().max() {
        Some(0xf0..) => 4,
        Some(0xc4..) => 2,
        _ => 1,
    };
    (72 + (char_count + 1) * width).next_multiple_of(BLOCK)
}

pub fn of_dict(length: usize) -> usize {
    if length == 0 {
        return 64;
    }
    // The table has an index for each slot, and an entry for two slots in three.
    let slots = (length * 3).div_ceil(2).next_power_of_two().max(8);
    let index_bytes = if slots < 1 << 8 { 1 } else { 4 };
    96 + slots * index_bytes + slots * 2 / 3 * 3 * POINTER
}

/// A set that is filled one item at a time.
pub fn of_set(length: usize) -> usize {
    const INLINE_SLOTS: usize = 8;
    let mut slots = INLINE_SLOTS;
    while 5 * length >= 3 * (slots - 1) {
        slots *= if 3 * slots > 5 * 50_000 { 2 } else { 4 };
    }
    224 + if slots > INLINE_SLOTS { slots * 2 * POINTER } else { 0 }
}

/// What only `root` keeps alive. For an exception that includes its frames and their variables.
///
/// An object counts once every reference to it has been found among those that count. So a cycle is missed.
pub fn kept_by(root: &Bound<'_, PyAny>) -> PyResult<usize> {
    /// Any others are taken to be like these.
    const MOST_VISITS: usize = 1000;
    let py = root.py();
    let (size_of, referents_of) = (imported!(py, "sys", "getsizeof")?, imported!(py, "gc", "get_referents")?);
    // By address: one reference of our own, and how many others have been found.
    let mut found: HashMap<usize, (Bound<'_, PyAny>, isize)> = HashMap::new();
    let (mut kept, mut bytes, mut visits) = (std::collections::VecDeque::from([root.clone()]), 0_usize, 0);
    while let Some(object) = kept.pop_front() {
        let size = gil::call(size_of, (&object,)).and_then(|size| size.extract());
        bytes = bytes.saturating_add(size.unwrap_or(INSTANCE));
        visits += 1;
        if visits == MOST_VISITS {
            return Ok((bytes / visits).saturating_mul(visits + kept.len()));
        }
        let referents: Vec<Bound<'_, PyAny>> = gil::call(referents_of, (object,))?.extract()?;
        // From here on `referents` has the only other references of ours, so an object's last one tells.
        for referent in referents {
            let (held, count) = found.entry(referent.as_ptr().addr()).or_insert_with(|| (referent.clone(), 0));
            drop(referent);
            *count += 1;
            if gil::reference_count(held) == *count + 1 {
                kept.push_back(held.clone());
            }
        }
    }
    Ok(bytes)
}
