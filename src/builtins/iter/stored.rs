//! An iterator in a checkpoint: its class, what it walks, and how far it has got in items. One that has ended is only
//! its class.

use super::{Iter, Walk};
use crate::builtins::dict::Part;
use crate::builtins::range::Range;
use crate::prelude::*;
use crate::state::Parts;
use crate::state::malformed;

impl Walk {
    /// `passed` counts the items before its position. The length is absent once a change has been seen.
    fn parts(self, table: Value, passed: usize) -> Vec<Value> {
        let length = if self.length == Self::CHANGED { Value::Unbound } else { self.length.into() };
        vec![table, passed.into(), self.remaining.into(), length]
    }

    /// `ends` gives the position after each item.
    fn read(heap: &Heap, parts: &mut Parts<'_>, ends: impl Iterator<Item = usize>) -> Res<Self> {
        let position = ends.take(parts.take(heap)?).last().unwrap_or_default();
        Ok(Self {
            position,
            remaining: parts.take(heap)?,
            length: parts.take::<Option<_>>(heap)?.unwrap_or(Self::CHANGED),
        })
    }
}

fn dict_ends(heap: &Heap, dict: DictId) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(0), move |&end| heap[dict].entry_from(end).map(|(.., next)| next)).skip(1)
}

fn set_ends(heap: &Heap, set: SetId) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(0), move |&end| heap[set].entry_from(end, usize::MAX).map(|(_, next)| next)).skip(1)
}

pub fn save(vm: &mut Vm, id: Id<Iter>, parts: &mut Vec<Value>) -> Res<()> {
    parts.push(vm[id].class().into());
    parts.extend(match vm[id] {
        Iter::Free | Iter::Exhausted(_) => Vec::new(),
        Iter::List { list, position } => vec![list.into(), position.into()],
        Iter::ReversedList { list, remaining } => vec![list.into(), remaining.into()],
        Iter::Tuple { tuple, position } => vec![tuple.into(), position.into()],
        Iter::Str { string, remaining, .. } => vec![string.into(), remaining.into()],
        Iter::Range { next, remaining, step } => vec![next.into(), remaining.into(), step.into()],
        Iter::LongRange { range, position } => vec![range.into(), position],
        Iter::Dict { dict, walk, .. } => {
            vm.charge_items(vm[dict].len())?;
            walk.parts(dict.into(), dict_ends(&vm.heap, dict).take_while(|&end| end <= walk.position).count())
        }
        Iter::Set { set, walk } => {
            vm.charge_items(vm[set].slot_count())?;
            walk.parts(set.into(), set_ends(&vm.heap, set).take_while(|&end| end <= walk.position).count())
        }
        Iter::Indices { sequence, position: count } | Iter::Reversed { sequence, remaining: count } => {
            vec![sequence, count.into()]
        }
        Iter::Calls { function, sentinel } => vec![function, sentinel],
        Iter::Enumerate { source, count } => vec![source, count],
        Iter::Zip { is_strict, sources } => vec![sources.into(), is_strict.into()],
        Iter::Map { is_strict, sources, function } => vec![function, sources.into(), is_strict.into()],
        Iter::Filter { source, predicate } => vec![predicate, source],
    });
    Ok(())
}

fn int(value: Value) -> Res {
    if matches!(value, Value::Int(_) | Value::BigInt(_)) { Ok(value) } else { Err(malformed()) }
}

/// Returns false if it has to wait until what it walks `is_complete`.
pub fn load(vm: &mut Vm, id: Id<Iter>, parts: &mut Parts<'_>, is_complete: bool) -> Res<bool> {
    let Value::Type(class) = parts.optional()? else { return Err(malformed()) };
    if parts.0.is_empty() && (super::CLASSES.contains(&class) || class == &super::REVERSED) {
        vm[id] = Iter::Exhausted(class);
        return Ok(true);
    }
    let name = class.qualified_name;
    if !is_complete && (name.starts_with("dict_") || matches!(name, "set_iterator" | "longrange_iterator")) {
        return Ok(false);
    }
    let size = match parts.0.first() {
        Some(&Value::Dict(dict)) => vm[dict].len(),
        Some(&Value::Set(set)) => vm[set].slot_count(),
        Some(&Value::Str(string)) => vm[string].char_count() / 8,
        _ => 0,
    };
    vm.charge_items(size)?;
    let iterator = read(&vm.heap, name, parts)?;
    if iterator.class() != class {
        return Err(malformed());
    }
    vm[id] = iterator;
    Ok(true)
}

fn read(heap: &Heap, class: &str, parts: &mut Parts<'_>) -> Res<Iter> {
    Ok(match class {
        "list_iterator" => Iter::List { list: parts.take(heap)?, position: parts.take(heap)? },
        "list_reverseiterator" => Iter::ReversedList { list: parts.take(heap)?, remaining: parts.take(heap)? },
        "tuple_iterator" => Iter::Tuple { tuple: parts.take(heap)?, position: parts.take(heap)? },
        "str_iterator" | "str_ascii_iterator" => {
            let (string, remaining): (StrId, usize) = (parts.take(heap)?, parts.take(heap)?);
            let (text, length) = (heap.str(string), heap[string].char_count());
            let passed = length.checked_sub(remaining).ok_or_else(malformed)?;
            let offset = text.char_indices().nth(passed).map_or(text.len(), |(offset, _)| offset);
            Iter::Str { is_ascii: length == text.len(), string, offset, remaining }
        }
        "range_iterator" => match (parts.take(heap)?, parts.take(heap)?, parts.take(heap)?) {
            (next, remaining @ 0.., step) => Iter::Range { next, remaining, step },
            _ => return Err(malformed()),
        },
        "longrange_iterator" => {
            Iter::LongRange { range: parts.take::<Ref<Range>>(heap)?, position: int(parts.optional()?)? }
        }
        "set_iterator" => {
            let set = parts.take(heap)?;
            Iter::Set { set, walk: Walk::read(heap, parts, set_ends(heap, set))? }
        }
        "iterator" => Iter::Indices { sequence: parts.take(heap)?, position: parts.take(heap)? },
        "reversed" => Iter::Reversed { sequence: parts.take(heap)?, remaining: parts.take(heap)? },
        "callable_iterator" => Iter::Calls { function: parts.take(heap)?, sentinel: parts.take(heap)? },
        "enumerate" => Iter::Enumerate { source: parts.take(heap)?, count: int(parts.optional()?)? },
        "zip" => Iter::Zip { sources: parts.take(heap)?, is_strict: parts.take(heap)? },
        "map" => match (parts.take(heap)?, parts.take::<TupleId>(heap)?, parts.take(heap)?) {
            (function, sources, is_strict) if !heap[sources].is_empty() => Iter::Map { is_strict, sources, function },
            _ => return Err(malformed()),
        },
        "filter" => Iter::Filter { predicate: parts.take(heap)?, source: parts.take(heap)? },
        _ => {
            let view = class.strip_prefix("dict_").ok_or_else(malformed)?;
            let part = match view.trim_start_matches("reverse") {
                "keyiterator" => Part::Keys,
                "valueiterator" => Part::Values,
                _ => Part::Items,
            };
            let dict = parts.take(heap)?;
            let walk = Walk::read(heap, parts, dict_ends(heap, dict))?;
            Iter::Dict { part, is_backward: view.starts_with("reverse"), dict, walk }
        }
    })
}
