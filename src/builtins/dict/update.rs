//! Adding the items of a mapping or of an iterable of pairs.

use super::{duplicate, quick_set, reserve, set, set_hashed, try_each_entry};
use crate::prelude::*;
use crate::runtime::heap::Trace;
use crate::runtime::protocol::{Sink, SinkState};

/// The dict whose entries may be read in place of calling the methods of `value`.
pub(super) fn readable(vm: &mut Vm, value: Value) -> Option<DictId> {
    match vm.heap.payload(value) {
        Value::Dict(dict) if !matches!(value, Value::Instance(_)) || !vm.overrides(value, names::ITER) => Some(dict),
        _ => None,
    }
}

/// Adds the items of a dict or of anything with `keys()` and `__getitem__`.
pub fn merge(vm: &mut Vm, dict: DictId, mapping: Value) -> Res<()> {
    if let Some(source) = readable(vm, mapping) {
        return merge_dict(vm, dict, source);
    }
    let keys = vm.call_method(mapping, "keys", &[])?;
    if !vm.is_iterable(keys) {
        fail!(TypeError, "{}.keys() returned a non-iterable (type {})", vm.type_name(mapping), vm.type_name(keys));
    }
    let keys = vm.collect(keys)?;
    vm.for_each(keys.into(), |vm, key| {
        let value = vm.get_item(mapping, key)?;
        set(vm, dict, key, value)
    })
}

fn merge_dict(vm: &mut Vm, dict: DictId, source: DictId) -> Res<()> {
    if dict == source {
        return Ok(());
    }
    let end = vm[source].values.len();
    // An empty dict takes a copy of a table that has no holes.
    if vm[dict].is_empty() && vm[source].len() == end {
        let copy = duplicate(vm, source)?;
        vm.heap.bytes += copy.extra_bytes();
        vm[dict] = copy;
        return Ok(());
    }
    reserve(vm, dict, vm[source].len())?;
    try_each_entry(vm, source, &mut |vm, entry, value| {
        set_hashed(vm, dict, entry, value)?;
        if vm[source].values.len() != end {
            fail!(RuntimeError, "dict mutated during update");
        }
        Ok(true)
    })?;
    Ok(())
}

/// `dict.update(source, **keywords)`, where `source` is a mapping, an iterable of pairs, or unbound.
pub fn update(vm: &mut Vm, dict: DictId, source: Value, keywords: &[(StrId, Value)]) -> Res<()> {
    let is_mapping = match source {
        Value::Dict(_) => true,
        Value::Unbound | Value::List(_) | Value::Tuple(_) | Value::Iter(_) | Value::Generator(_) => false,
        _ => vm.find_attr(source, "keys")?.is_some(),
    };
    if is_mapping {
        merge(vm, dict, source)?;
    } else if source.is_bound() {
        merge_pairs(vm, dict, source)?;
    }
    vm.charge(keywords.len())?;
    keywords.iter().try_for_each(|&(name, value)| set(vm, dict, vm.key_of_keyword(name), value))
}

fn merge_pairs(vm: &mut Vm, dict: DictId, pairs: Value) -> Res<()> {
    let mut sink = Sink { take: take_pair, state: [dict.into(), Value::Int(0)] };
    let mut visit = |vm: &mut Vm, state: &mut SinkState, pair| {
        let count = state[1].small_int().unwrap_or_default();
        let (key, value) = split_pair(vm, pair, count as usize)?;
        state[1] = Value::Int(count + 1);
        set(vm, dict, key, value).map(|()| true)
    };
    vm.pour(pairs, &mut sink, &mut visit).map(drop)
}

/// The state is the dict, and the number of pairs so far.
fn take_pair(heap: &mut Heap, state: &mut SinkState, pair: Value) -> bool {
    let ([Value::Dict(dict), Value::Int(count)], Some(&[key, value])) = (*state, heap.sequence(pair)) else {
        return false;
    };
    let is_set = quick_set(heap, dict, key, value);
    state[1] = Value::Int(count + i64::from(is_set));
    is_set
}

fn split_pair(vm: &mut Vm, pair: Value, number: usize) -> Res<(Value, Value)> {
    let items = match pair {
        Value::Tuple(_) => Ok(pair),
        _ if vm.is_iterable(pair) => vm.collect(pair).map(Value::from),
        _ => Err(error!(TypeError, "object is not iterable")),
    };
    let items = match items {
        Err(raise) if raise.is(vm, &exceptions::TypeError) => {
            let note = format!("Cannot convert dictionary update sequence element #{number} to a sequence");
            return Err(vm.add_note(raise, &note));
        }
        items => items?,
    };
    match vm.heap.sequence(items).unwrap_or_default() {
        &[key, value] => Ok((key, value)),
        items => {
            fail!(ValueError, "dictionary update sequence element #{number} has length {}; 2 is required", items.len())
        }
    }
}
