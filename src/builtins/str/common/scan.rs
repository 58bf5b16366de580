//! Finds one run of bytes in another, in time proportional to the distance covered.

use memchr::memmem;

use crate::prelude::*;

/// Up to here, a plain loop is quicker than setting up a vectorised search.
const SHORT: usize = 16;

/// An unmetered search, for short texts.
#[inline]
pub fn position(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    match *needle {
        [] => Some(0),
        [byte] if haystack.len() <= SHORT => haystack.iter().position(|&own| own == byte),
        [byte] => memchr::memchr(byte, haystack),
        _ => position_of_several(haystack, needle),
    }
}

/// Tries the first few places where the first byte occurs, before paying for a search that is linear at worst.
fn position_of_several(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    const ATTEMPTS: usize = 6;
    let starts = &haystack[..(haystack.len() + 1).checked_sub(needle.len())?];
    let mut from = 0;
    for _ in 0..ATTEMPTS {
        let at = from + position(&starts[from..], &needle[..1])?;
        if haystack[at + 1] == needle[1] && haystack[at..].starts_with(needle) {
            return Some(at);
        }
        from = at + 1;
    }
    memmem::find(&haystack[from..], needle).map(|at| from + at)
}

/// Preparing a search costs more for each byte of the needle than scanning does.
#[inline]
fn charge(vm: &mut Vm, distance: usize, haystack: &[u8], needle: &[u8]) -> Res<()> {
    vm.charge_bytes(distance + if needle.len() <= haystack.len() { 4 * needle.len() } else { 0 })
}

#[inline]
pub fn find(vm: &mut Vm, haystack: &[u8], needle: &[u8]) -> Res<Option<usize>> {
    let found = position(haystack, needle);
    charge(vm, found.unwrap_or(haystack.len()), haystack, needle)?;
    Ok(found)
}

pub fn rfind(vm: &mut Vm, haystack: &[u8], needle: &[u8]) -> Res<Option<usize>> {
    let (found, weight) = match *needle {
        [byte] => (memchr::memrchr(byte, haystack), 1),
        _ if needle.len() > haystack.len() => return Ok(None),
        // The backward search is not vectorised.
        _ => (memmem::rfind(haystack, needle), 4),
    };
    charge(vm, (haystack.len() - found.unwrap_or(0)) * weight, haystack, needle)?;
    Ok(found)
}

/// The number of occurrences that do not overlap, up to `limit`. The needle is not empty.
pub fn count(vm: &mut Vm, mut haystack: &[u8], needle: &[u8], limit: usize) -> Res<usize> {
    if let ([byte], true) = (needle, limit >= haystack.len()) {
        vm.charge_bytes(haystack.len())?;
        return Ok(if haystack.len() <= SHORT {
            haystack.iter().filter(|&own| own == byte).count()
        } else {
            memchr::memchr_iter(*byte, haystack).count()
        });
    }
    let mut count = 0;
    while count < limit
        && let Some(at) = find(vm, haystack, needle)?
    {
        haystack = &haystack[at + needle.len()..];
        count += 1;
        vm.charge(usize::from(count % 2 == 0))?;
    }
    Ok(count)
}
