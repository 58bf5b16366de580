//! `list.sort`.
//!
//! Keys that are numbers, strings or tuples of those are not compared as values. Each gets a 64-bit rank from its first
//! field, or from the first bytes of that; the ranks are sorted; and each group of ties is ranked again by what comes
//! next. Only what cannot be ranked goes through the general merge sort.
//!
//! Where keys contradict each other, as NaN does, the result depends on which comparisons are made. Ranking then gives
//! up, and the merge sort does the whole list.

use std::ops::Range;

use super::merge::{self, SHORT, Ticket};
use crate::builtins::sequence::{self, item_is_less};
use crate::prelude::*;

/// The bytes of a string in one rank. The rank's last byte tells how many of them there are, or that more follow.
const RANK_BYTES: usize = 7;
/// Fewer items than this are not worth ranking.
const FEW: usize = 4;
/// How many values inside two keys are looked at, to tell that they cannot contradict others.
const MOST_FIELDS: usize = 32;
/// The most ranks that are sorted between two looks at the clock.
const BATCH: usize = 1 << 19;

/// `list.sort`; `key` may be None.
pub fn sort(vm: &mut Vm, list: ListId, key: Value, reverse: bool) -> Res<()> {
    let has_key = key.is_bound() && !key.is_none();
    if !has_key && vm[list].len() < 2 {
        return Ok(());
    }
    // While script code may run, the list looks empty, and any change to it gives it a capacity.
    let items = vm.empty_list()?;
    vm[items] = std::mem::take(&mut vm[list]);
    let outcome = sort_hidden(vm, items, has_key.then_some(key), reverse);
    let sorted = std::mem::take(&mut vm[items]);
    let intruders = std::mem::replace(&mut vm[list], sorted);
    outcome?;
    if intruders.capacity() > 0 {
        fail!(ValueError, "list modified during sort");
    }
    Ok(())
}

/// Sorts a list that no script can reach. After an error it is as it was.
fn sort_hidden(vm: &mut Vm, items: ListId, key: Option<Value>, reverse: bool) -> Res<()> {
    let keys = key.map_or(Ok(items), |key| compute_keys(vm, items, key))?;
    let length = vm[keys].len();
    // The tickets, and as much again for merging or for the result.
    let _hold = (length >= SHORT).then(|| vm.hold(2 * length * size_of::<Ticket>())).transpose()?;
    // Reversing both before and after keeps ties in their order.
    let ticket_at = |place| Ticket { rank: 0, position: if reverse { length - 1 - place } else { place } };
    let mut tickets: Vec<Ticket> = (0..length).map(ticket_at).collect();
    if !sort_by_ranking(vm, keys, &mut tickets)? {
        tickets.iter_mut().enumerate().for_each(|(place, ticket)| *ticket = ticket_at(place));
        sort_by_comparing(vm, keys, &mut tickets)?;
    }
    if reverse {
        tickets.reverse();
    }
    let unsorted = &vm[items];
    vm[items] = tickets.iter().map(|ticket| unsorted[ticket.position]).collect();
    Ok(())
}

fn compute_keys(vm: &mut Vm, items: ListId, function: Value) -> Res<ListId> {
    let (keys, length) = (vm.empty_list()?, vm[items].len());
    super::make_room(vm, keys, length)?;
    let scope = vm.scope();
    for position in 0..length {
        let key = vm.call(function, &[vm[items][position]])?;
        vm[keys].push(key);
        vm.release(scope);
    }
    Ok(keys)
}

/// The part of each key that a rank is taken from.
#[derive(Clone, Copy)]
struct Field {
    /// The position within a tuple, if the keys are tuples.
    column: Option<usize>,
    /// The first byte, if the field is a string.
    offset: usize,
}

/// What the ranks of a group were made from.
#[derive(PartialEq)]
enum Ranked {
    Numbers,
    Strings,
    /// All the tuples have ended, and so are equal.
    Nothing,
}

/// Returns false if it has given up, having run no script code.
fn sort_by_ranking(vm: &mut Vm, keys: ListId, tickets: &mut [Ticket]) -> Res<bool> {
    let are_tuples = matches!(vm[keys].first(), Some(Value::Tuple(_)));
    if tickets.len() < if are_tuples { SHORT } else { FEW } {
        return Ok(false);
    }
    let total = tickets.len();
    let mut groups: Vec<(Range<usize>, Field)> = Vec::new();
    let mut next = Some((0..tickets.len(), Field { column: are_tuples.then_some(0), offset: 0 }));
    while let Some((range, field)) = next.take().or_else(|| groups.pop()) {
        let group = &mut tickets[range.clone()];
        vm.charge(1 + group.len() / 4)?;
        let Some(ranked) = rank(&vm.heap, &vm[keys], group, field) else {
            if group.len() == total || !settle_ties(vm, keys, group)? {
                return Ok(false);
            }
            continue;
        };
        sort_by_rank(vm, group)?;
        if ranked == Ranked::Nothing || (ranked == Ranked::Numbers && !are_tuples) {
            continue;
        }
        let mut start = range.start;
        for ties in group.chunk_by_mut(|left, right| left.rank == right.rank) {
            // Ties are settled by the next bytes of a string that goes on, or else by the next item of a tuple.
            let following = match field.column {
                _ if ranked == Ranked::Strings && usize::from(ties[0].rank as u8) > RANK_BYTES => {
                    Some(Field { offset: field.offset + RANK_BYTES, ..field })
                }
                column => column.map(|column| Field { column: Some(column + 1), offset: 0 }),
            };
            match following {
                Some(field) if ties.len() >= FEW => groups.push((start..start + ties.len(), field)),
                Some(_) if ties.len() > 1 && !settle_ties(vm, keys, ties)? => return Ok(false),
                _ => {}
            }
            start += ties.len();
        }
    }
    Ok(true)
}

/// Sorts some keys that ranking has not told apart. Returns false if their order may depend on the other keys.
fn settle_ties(vm: &mut Vm, keys: ListId, tickets: &mut [Ticket]) -> Res<bool> {
    let (mut comparisons, mut is_consistent) = (0_usize, true);
    merge::sort(tickets, &mut |left, right| {
        comparisons += 1;
        vm.charge(comparisons % 2)?;
        let keys = sequence::items(vm, keys.into());
        let (left, right) = (keys[left.position], keys[right.position]);
        is_consistent = is_consistent && compare_consistently(&vm.heap, left, right, &mut { MOST_FIELDS });
        Ok(is_consistent && item_is_less(vm, left, right)?)
    })?;
    Ok(is_consistent)
}

/// Whether comparing them comes down to values of a total order, or to an error. It looks at `allowance` values at most.
fn compare_consistently(heap: &Heap, left: Value, right: Value, allowance: &mut usize) -> bool {
    let Some(rest) = allowance.checked_sub(1) else { return false };
    *allowance = rest;
    let (Some(left), Some(right)) = (heap.sequence(left), heap.sequence(right)) else {
        return left == right || is_orderly(heap, left) && is_orderly(heap, right);
    };
    for (&left, &right) in left.iter().zip(right) {
        if !compare_consistently(heap, left, right, allowance) {
            return false;
        }
        if heap.quick_equal(left, right) == Some(false) {
            break;
        }
    }
    true
}

fn is_orderly(heap: &Heap, value: Value) -> bool {
    match value {
        Value::Float(float) => !float.get().is_nan(),
        Value::None | Value::False | Value::True | Value::Int(_) | Value::BigInt(_) | Value::Str(_) => true,
        Value::Object(id) => heap[id].object().rank().is_some(),
        _ => false,
    }
}

fn sort_by_comparing(vm: &mut Vm, keys: ListId, tickets: &mut [Ticket]) -> Res<()> {
    let mut comparisons = 0_usize;
    merge::sort(tickets, &mut |left, right| {
        comparisons += 1;
        vm.charge(comparisons % 2)?;
        let keys = sequence::items(vm, keys.into());
        let (left, right) = (keys[left.position], keys[right.position]);
        item_is_less(vm, left, right)
    })
}

fn sort_by_rank(vm: &mut Vm, tickets: &mut [Ticket]) -> Res<()> {
    for batch in tickets.chunks_mut(BATCH) {
        let descents = batch.windows(2).filter(|pair| pair[1].rank < pair[0].rank).count();
        if descents > 0 {
            // The library's sort merges the runs that it finds, rising or falling.
            let runs = descents.min(batch.len() - descents) + 1;
            vm.charge(batch.len() * runs.ilog2() as usize / 16)?;
            batch.sort_by_key(|ticket| ticket.rank);
        }
    }
    if tickets.len() <= BATCH {
        return Ok(());
    }
    let mut comparisons = 0_usize;
    merge::sort(tickets, &mut |left, right| {
        comparisons += 1;
        vm.charge(usize::from(comparisons.is_multiple_of(8)))?;
        Ok(left.rank < right.rank)
    })
}

/// Ranks a group, unless its keys differ in kind or have no total order.
fn rank(heap: &Heap, keys: &[Value], group: &mut [Ticket], field: Field) -> Option<Ranked> {
    let read = |ticket: &Ticket| match (field.column, keys[ticket.position]) {
        (None, key) => Some(key),
        (Some(column), Value::Tuple(tuple)) => Some(heap[tuple].get(column).copied().unwrap_or_default()),
        _ => None,
    };
    let mut assign = |rank_of: &dyn Fn(Value) -> Option<u64>| {
        group.iter_mut().try_for_each(|ticket| read(ticket).and_then(rank_of).map(|rank| ticket.rank = rank))
    };
    let rank_of_string = |value| match value {
        Value::Str(id) if !heap.has_surrogates => Some(rank_of_bytes(heap.str(id).as_bytes().get(field.offset..)?)),
        _ => None,
    };
    let rank_of_absent = |value: Value| (!value.is_bound()).then_some(0);
    (assign(&rank_of_int).map(|()| Ranked::Numbers))
        .or_else(|| assign(&rank_of_string).map(|()| Ranked::Strings))
        .or_else(|| assign(&rank_of_number).map(|()| Ranked::Numbers))
        .or_else(|| assign(&rank_of_absent).map(|()| Ranked::Nothing))
}

/// Flipping the sign bit puts signed numbers in unsigned order.
fn rank_of_int(value: Value) -> Option<u64> {
    Some(value.small_int()? as u64 ^ 1 << 63)
}

/// For a float other than NaN, or an int that a float holds exactly.
fn rank_of_number(value: Value) -> Option<u64> {
    let float = match value {
        Value::Float(float) => Some(float.get()).filter(|float| !float.is_nan())?,
        _ => value.small_int().filter(|int| int.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS)? as f64,
    };
    // Adding zero makes the two zeros one.
    let bits = (float + 0.0).to_bits();
    Some(if bits >> 63 == 1 { !bits } else { bits | 1 << 63 })
}

/// UTF-8 orders as its code points do.
fn rank_of_bytes(bytes: &[u8]) -> u64 {
    let head = bytes.iter().take(RANK_BYTES).zip((0..8).rev()).map(|(&byte, place)| u64::from(byte) << (8 * place));
    head.sum::<u64>() | bytes.len().min(RANK_BYTES + 1) as u64
}
