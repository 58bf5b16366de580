//! Steps that need no VM: a small, fixed amount of work, or no change at all.

use super::{Iter, Walk};
use crate::builtins::dict::{Dict, Part};
use crate::builtins::str::Str;
use crate::prelude::*;
use crate::runtime::heap::Tuple;
use crate::runtime::native::Depth;

/// The most slots of a set that one step looks at.
const SET_REACH: usize = 64;

/// For the VM's loop: the next item; or unbound, having changed nothing, at the end or where `next` is needed.
#[inline]
pub fn quick_next(heap: &mut Heap, iterator: Id<Iter>) -> Value {
    let item = single(heap, iterator);
    if item.is_bound() { item } else { packed(heap, iterator) }
}

/// [`quick_next`] for any iterator, such as those of `itertools`.
#[inline(never)]
pub fn quick_item(heap: &mut Heap, iterator: Value, depth: Depth) -> Option<Value> {
    match iterator {
        Value::Iter(id) => quick_next(heap, id).bound(),
        Value::Object(id) => heap[id].object().class().quick_item?(heap, iterator, depth.below()?),
        _ => None,
    }
}

/// [`quick_next_pair`] for any iterator.
#[inline(never)]
pub fn quick_pair(heap: &mut Heap, iterator: Value, depth: Depth) -> Option<(Value, Value)> {
    match iterator {
        Value::Iter(id) => quick_next_pair(heap, id),
        Value::Object(id) => heap[id].object().class().quick_pair?(heap, iterator, depth.below()?),
        _ => None,
    }
}

/// What `accept` makes of the next item. If it declines, the item stays where it was.
#[inline]
pub fn quick_item_if<T>(heap: &mut Heap, iterator: Value, accept: impl FnOnce(Value) -> Option<T>) -> Option<T> {
    let Value::Iter(id) = iterator else { return None };
    let before = heap[id];
    let accepted = accept(single_of_source(heap, id));
    if accepted.is_none() {
        heap[id] = before;
    }
    accepted
}

/// Steps an iterator whose items are new tuples.
#[inline(never)]
fn packed(heap: &mut Heap, iterator: Id<Iter>) -> Value {
    let items = match heap[iterator] {
        _ if !heap.has_room() => None,
        Iter::Zip { sources, .. } if heap[sources].len() == 3 => next_triple(heap, sources).map(Tuple::from_buf),
        Iter::Dict { part: Part::Items, .. } | Iter::Enumerate { .. } | Iter::Zip { .. } => {
            quick_next_pair(heap, iterator)
                .map(|(first, second)| Tuple::from_buf_and_len([first, second, Value::Unbound], 2))
        }
        _ => None,
    };
    items.map_or(Value::Unbound, |items| heap.put(items).into())
}

/// A row of a `zip` of three. If any source declines, all are put back as they were.
fn next_triple(heap: &mut Heap, sources: TupleId) -> Option<[Value; 3]> {
    let &[Value::Iter(first), Value::Iter(second), Value::Iter(third)] = heap[sources].as_slice() else { return None };
    let sources = [first, second, third];
    let (before, items) = (sources.map(|source| heap[source]), sources.map(|source| single_of_source(heap, source)));
    if items.iter().all(|item| item.is_bound()) {
        return Some(items);
    }
    sources.into_iter().zip(before).for_each(|(source, before)| heap[source] = before);
    None
}

/// Steps an iterator that reads its items straight from a container.
#[inline(always)]
fn single(heap: &mut Heap, iterator: Id<Iter>) -> Value {
    let forward = |items: &[Value], position: &mut usize| {
        items.get(*position).copied().inspect(|_| *position += 1).unwrap_or_default()
    };
    let backward = |items: &[Value], remaining: &mut usize| {
        items.get(remaining.wrapping_sub(1)).copied().inspect(|_| *remaining -= 1).unwrap_or_default()
    };
    match &mut heap.iters[iterator] {
        Iter::List { list, position } => forward(&heap.lists[*list], position),
        Iter::Tuple { tuple, position } => forward(&heap.tuples[*tuple], position),
        Iter::ReversedList { list, remaining } => backward(&heap.lists[*list], remaining),
        Iter::Reversed { sequence: Value::Tuple(tuple), remaining } => backward(&heap.tuples[*tuple], remaining),
        Iter::Range { next, remaining, step } if *remaining > 0 => {
            *remaining -= 1;
            Value::Int(std::mem::replace(next, next.wrapping_add(*step)))
        }
        Iter::Dict { part: part @ (Part::Keys | Part::Values), is_backward: false, dict, walk } => {
            entry(&heap.dicts[*dict], walk)
                .map_or(Value::Unbound, |(key, value)| if *part == Part::Keys { key } else { value })
        }
        Iter::Set { set, walk } => {
            let set = &heap.sets[*set];
            let Some((entry, next)) = set.entry_from(walk.position, SET_REACH).filter(|_| set.len() == walk.length)
            else {
                return Value::Unbound;
            };
            (walk.position, walk.remaining) = (next, walk.remaining.saturating_sub(1));
            entry.key
        }
        &mut Iter::Str { string, offset, .. } => character(heap, iterator, string, offset),
        _ => Value::Unbound,
    }
}

#[inline(always)]
fn entry(dict: &Dict, walk: &mut Walk) -> Option<(Value, Value)> {
    let entry = dict.entry_at(walk.position).filter(|_| dict.len() == walk.length && walk.remaining > 0)?;
    walk.position += 1;
    walk.remaining -= 1;
    Some(entry)
}

#[inline]
fn character(heap: &mut Heap, iterator: Id<Iter>, string: StrId, offset: usize) -> Value {
    let Some(character) = heap.str(string).get(offset..).and_then(|rest| rest.chars().next()) else {
        return Value::Unbound;
    };
    let item = if character.is_ascii() {
        heap.ascii_char(character as u8)
    } else if heap.has_room() {
        heap.put(Str::copied(character.encode_utf8(&mut [0; 4]), 1)).into()
    } else {
        return Value::Unbound;
    };
    if let Iter::Str { offset, remaining, .. } = &mut heap[iterator] {
        *offset += character.len_utf8();
        *remaining -= 1;
    }
    item
}

/// [`single`], kept out of line so that the VM's loop holds only one copy of it.
#[inline(never)]
fn single_of_source(heap: &mut Heap, iterator: Id<Iter>) -> Value {
    single(heap, iterator)
}

/// Like `quick_next`, for an item that is a pair. For `enumerate`, `zip` and `items` no tuple is made.
#[inline]
pub fn quick_next_pair(heap: &mut Heap, iterator: Id<Iter>) -> Option<(Value, Value)> {
    match &mut heap.iters[iterator] {
        Iter::Dict { part: Part::Items, is_backward: false, dict, walk } => entry(&heap.dicts[*dict], walk),
        &mut Iter::Enumerate { source: Value::Iter(source), count: Value::Int(count) } if count < i64::MAX => {
            // Nested `enumerate`s are left to the general step, which guards its depth.
            let item = match single_of_source(heap, source) {
                Value::Unbound if !matches!(heap[source], Iter::Enumerate { .. }) => packed(heap, source).bound()?,
                item => item.bound()?,
            };
            if let Iter::Enumerate { count: own, .. } = &mut heap[iterator] {
                *own = Value::Int(count + 1);
            }
            Some((Value::Int(count), item))
        }
        &mut Iter::Zip { sources, .. } => {
            let &[Value::Iter(left), Value::Iter(right)] = heap[sources].as_slice() else { return None };
            let before = heap[left];
            let first = single_of_source(heap, left).bound()?;
            let second = single_of_source(heap, right).bound();
            if second.is_none() {
                heap[left] = before;
            }
            Some((first, second?))
        }
        &mut before => {
            let item = single_of_source(heap, iterator);
            let Some(&[first, second]) = heap.sequence(item) else {
                heap[iterator] = before;
                return None;
            };
            Some((first, second))
        }
    }
}

/// For the VM's loop, after a quick step has declined: whether that was the end, which then needs no general step.
#[inline(never)]
pub fn quick_end(heap: &mut Heap, iterator: Id<Iter>) -> bool {
    let source = match heap[iterator] {
        Iter::Enumerate { source, .. } => source,
        Iter::Zip { is_strict: false, sources } => heap[sources].first().copied().unwrap_or_default(),
        _ => iterator.into(),
    };
    let Value::Iter(source) = source else { return false };
    let has_ended = match heap[source] {
        Iter::List { list, position } => position >= heap[list].len(),
        Iter::Tuple { tuple, position } => position >= heap[tuple].len(),
        Iter::ReversedList { remaining, .. } | Iter::Str { remaining, .. } => remaining == 0,
        Iter::Range { remaining, .. } => remaining == 0,
        Iter::Dict { is_backward: false, dict, walk, .. } => {
            heap[dict].len() == walk.length && walk.position >= heap[dict].positions().end
        }
        Iter::Set { set, walk } => {
            let set = &heap[set];
            let is_near_end = set.slot_count() <= walk.position + SET_REACH;
            set.len() == walk.length && is_near_end && set.entry_from(walk.position, SET_REACH).is_none()
        }
        _ => false,
    };
    if has_ended {
        heap[source] = Iter::Exhausted(heap[source].class());
    }
    has_ended
}
