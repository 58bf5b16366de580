//! The loops behind a repeat of a single character. Each adds its cost to `steps`.

use super::class::{Set, is_continuation};
use super::starts::Starts;
use super::tree::UNBOUNDED;

/// Looking up one wide character in a set.
const WIDE_STEPS: usize = 6;

/// Passes up to `limit` members, and returns the position after them and how many there were.
#[inline(always)]
pub fn take<const WIDE: bool>(set: &Set, text: &[u8], start: usize, limit: u32, steps: &mut usize) -> (usize, u32) {
    if !WIDE {
        let end = set.skip_listed(&text[..text.len().min(start.saturating_add(limit as usize))], start);
        *steps += (end - start) / 4;
        return (end, (end - start) as u32);
    }
    let (mut position, mut count) = (start, 0);
    while count < limit
        && let Some(next) = set.step::<WIDE>(text, position)
    {
        *steps += if next - position > 1 { WIDE_STEPS } else { 1 };
        (position, count) = (next, count + 1);
    }
    (position, count)
}

/// The position after all the members from `start` on.
#[inline(always)]
pub fn take_all<const WIDE: bool>(set: &Set, text: &[u8], start: usize, steps: &mut usize) -> usize {
    let mut position = set.skip_listed(text, start);
    while WIDE && let Some(next) = set.step::<WIDE>(text, position) {
        *steps += WIDE_STEPS;
        position = set.skip_listed(text, next);
    }
    *steps += (position - start) / 4;
    position
}

/// The last position in `floor..end` at which the rest of the pattern can begin.
#[inline(always)]
pub fn give_back<const WIDE: bool>(
    next: &Starts,
    text: &[u8],
    floor: usize,
    end: usize,
    steps: &mut usize,
) -> Option<usize> {
    let found = text[floor..end].iter().rposition(|&byte| next.has(byte) && !(WIDE && is_continuation(byte)));
    *steps += (end - floor - found.unwrap_or(0)) / 4;
    found.map(|offset| floor + offset)
}

/// Passes at least one and at most `spare` members, until the rest of the pattern can begin. Returns that position and
/// what is left of `spare`.
#[inline(always)]
pub fn take_more<const WIDE: bool>(
    set: &Set,
    next: &Starts,
    text: &[u8],
    (mut position, mut spare): (usize, u32),
    steps: &mut usize,
) -> Option<(usize, u32)> {
    while spare > 0 {
        let after = set.step::<WIDE>(text, position)?;
        *steps += if WIDE && after - position > 1 { WIDE_STEPS } else { 1 };
        (position, spare) = (after, spare - u32::from(spare != UNBOUNDED));
        if next.admits(text, position) {
            return Some((position, spare));
        }
    }
    None
}
