//! A stable, adaptive merge sort for comparisons that may fail or contradict each other.
//!
//! It makes CPython's comparisons in CPython's order, and so agrees with it even about NaN.

use super::galloping::Merger;
use crate::prelude::*;

/// Fewer items than this are sorted by binary insertion alone.
pub const SHORT: usize = 64;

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
    let (total, mut merger) = (tickets.len(), Merger::default());
    let shortest = shortest_run(total);
    // The start of each run that is waiting to be merged, and the depth of its end in the tree of merges.
    let mut waiting: Vec<(usize, u32)> = Vec::new();
    let (mut start, mut end) = (0, make_run(tickets, shortest, less)?);
    while end < total {
        let next_end = end + make_run(&mut tickets[end..], shortest, less)?;
        let depth = boundary_depth(start + end, end + next_end, total);
        while let Some((earlier, _)) = waiting.pop_if(|(_, own)| *own > depth) {
            merger.merge(&mut tickets[earlier..end], start - earlier, less)?;
            start = earlier;
        }
        waiting.push((start, depth));
        (start, end) = (end, next_end);
    }
    // Of the last three runs, the middle one joins the shorter of its neighbours.
    while let Some((middle, _)) = waiting.pop() {
        match waiting.last() {
            Some(&(first, _)) if middle - first < total - start => {
                merger.merge(&mut tickets[first..start], middle - first, less)?;
            }
            _ => {
                merger.merge(&mut tickets[middle..], start - middle, less)?;
                start = middle;
            }
        }
    }
    Ok(())
}

/// A length of at most [`SHORT`] that cuts the whole into a power of two of runs, or slightly fewer.
fn shortest_run(total: usize) -> usize {
    total.div_ceil((total / SHORT + 1).next_power_of_two())
}

/// Powersort's rule: the first binary digit in which the midpoints of two runs, as fractions of the whole, differ.
/// The midpoints are given doubled.
fn boundary_depth(left: usize, right: usize, total: usize) -> u32 {
    let fraction = |doubled: usize| (((doubled as u128) << 63) / total as u128) as u64;
    (fraction(left) ^ fraction(right)).leading_zeros() + 1
}

/// Sorts a first stretch of the tickets, and returns its length.
fn make_run(tickets: &mut [Ticket], shortest: usize, less: Less) -> Res<usize> {
    let wanted = tickets.len().min(shortest);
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
pub fn partition(tickets: &[Ticket], mut is_before: impl FnMut(Ticket) -> Res<bool>) -> Res<usize> {
    let (mut low, mut high) = (0, tickets.len());
    while low < high {
        let middle = low.midpoint(high);
        if is_before(tickets[middle])? { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}
