//! A stable, adaptive merge sort for comparisons that may fail or contradict each other.
//!
//! Below [`SHORT`] items it makes CPython's comparisons in CPython's order, and so agrees with it even about NaN.

use crate::prelude::*;

/// Fewer items than this are sorted by binary insertion alone.
pub const SHORT: usize = 64;

/// After this many items in a row from one side, a merge looks for the end of the streak by doubling.
const STREAK: usize = 7;

/// Stands for one item of the list that is being sorted.
#[derive(Clone, Copy)]
pub struct Ticket {
    /// A number that orders the items, as far as one can.
    pub rank: u64,
    pub position: usize,
}

/// Tells whether the first is less than the second.
pub type Less<'a> = &'a mut dyn FnMut(Ticket, Ticket) -> Res<bool>;

/// After an error the tickets are of no further use.
pub fn sort(tickets: &mut [Ticket], less: Less) -> Res<()> {
    let mut scratch = Vec::new();
    // The start of each run that is waiting to be merged, and the depth of its end in the tree of merges.
    let mut waiting: Vec<(usize, u32)> = Vec::new();
    let total = tickets.len();
    let (mut start, mut end) = (0, make_run(tickets, total, less)?);
    loop {
        let next_end = if end < total { end + make_run(&mut tickets[end..], total, less)? } else { end };
        let depth = if end < total { boundary_depth(start + end, end + next_end, total) } else { 0 };
        while let Some((earlier, _)) = waiting.pop_if(|(_, own)| *own >= depth) {
            merge(&mut tickets[earlier..end], start - earlier, &mut scratch, less)?;
            start = earlier;
        }
        if end == total {
            return Ok(());
        }
        waiting.push((start, depth));
        (start, end) = (end, next_end);
    }
}

/// Powersort's rule: the first binary digit in which the midpoints of two runs, as fractions of the whole, differ.
/// The midpoints are given doubled.
fn boundary_depth(left: usize, right: usize, total: usize) -> u32 {
    let fraction = |doubled: usize| (((doubled as u128) << 63) / total as u128) as u64;
    (fraction(left) ^ fraction(right)).leading_zeros() + 1
}

/// Sorts a first stretch of the tickets, and returns its length.
fn make_run(tickets: &mut [Ticket], total: usize, less: Less) -> Res<usize> {
    let wanted = tickets.len().min(if total < SHORT { total } else { SHORT / 2 });
    let natural = natural_run(tickets, less)?;
    for next in natural..wanted {
        let ticket = tickets[next];
        let place = partition(&tickets[..next], |other| Ok(!less(ticket, other)?))?;
        tickets.copy_within(place..next, place + 1);
        tickets[place] = ticket;
    }
    Ok(natural.max(wanted))
}

/// Where the tickets stop rising, looking from `end` on.
fn end_of_rise(tickets: &[Ticket], mut end: usize, less: Less) -> Res<usize> {
    while end < tickets.len() && !less(tickets[end], tickets[end - 1])? {
        end += 1;
    }
    Ok(end.min(tickets.len()))
}

/// The length of the rising or falling stretch at the start. A falling one is turned round, keeping ties in order.
fn natural_run(tickets: &mut [Ticket], less: Less) -> Res<usize> {
    let rise = end_of_rise(tickets, 1, less)?;
    if rise == tickets.len() || (rise > 1 && less(tickets[0], tickets[rise - 1])?) {
        return Ok(rise);
    }
    tickets[..rise].reverse();
    let (mut ties, mut end) = (rise, rise + 1);
    while end < tickets.len() {
        if less(tickets[end], tickets[end - 1])? {
            tickets[ties..end].reverse();
            ties = end;
        } else if less(tickets[end - 1], tickets[end])? {
            break;
        }
        end += 1;
    }
    tickets[ties..end].reverse();
    tickets[..end].reverse();
    end_of_rise(tickets, end, less)
}

/// The number of tickets at the start for which `is_before` holds, by bisection.
fn partition(tickets: &[Ticket], mut is_before: impl FnMut(Ticket) -> Res<bool>) -> Res<usize> {
    let (mut low, mut high) = (0, tickets.len());
    while low < high {
        let middle = low.midpoint(high);
        if is_before(tickets[middle])? { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}

/// [`partition`] in time that depends on the answer, not on the length.
fn gallop(tickets: &[Ticket], mut is_before: impl FnMut(Ticket) -> Res<bool>) -> Res<usize> {
    let (mut low, mut high) = (0, 0);
    while high < tickets.len() && is_before(tickets[high])? {
        (low, high) = (high + 1, 2 * high + 1);
    }
    Ok(low + partition(&tickets[low..high.min(tickets.len())], is_before)?)
}

/// Merges the runs before and after `middle`.
fn merge(tickets: &mut [Ticket], middle: usize, scratch: &mut Vec<Ticket>, less: Less) -> Res<()> {
    let head = tickets[middle];
    let mut written = gallop(&tickets[..middle], |ticket| Ok(!less(head, ticket)?))?;
    scratch.clear();
    scratch.extend_from_slice(&tickets[written..middle]);
    let (mut left, mut right) = (scratch.as_slice(), middle);
    let (mut streak, mut was_right) = (0, false);
    while let (Some(&first), Some(&second)) = (left.first(), tickets.get(right)) {
        let is_right = less(second, first)?;
        streak = if is_right == was_right { streak + 1 } else { 0 };
        was_right = is_right;
        let count = match (streak < STREAK, is_right) {
            (true, _) => 1,
            (false, true) => 1 + gallop(&tickets[right + 1..], |ticket| less(ticket, first))?,
            (false, false) => 1 + gallop(&left[1..], |ticket| Ok(!less(second, ticket)?))?,
        };
        if is_right {
            tickets.copy_within(right..right + count, written);
            right += count;
        } else {
            tickets[written..written + count].copy_from_slice(&left[..count]);
            left = &left[count..];
        }
        written += count;
    }
    tickets[written..written + left.len()].copy_from_slice(left);
    Ok(())
}
