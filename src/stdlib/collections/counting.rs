//! The hot loop of `Counter`.

use crate::builtins::dict::{self, Entry, Place};
use crate::prelude::*;
use crate::runtime::protocol::Sink;

/// Adds one to `mapping[item]` for each item.
pub fn count_elements(vm: &mut Vm, mapping: Value, iterable: Value) -> Res<()> {
    let plain = match vm.heap.payload(mapping) {
        Value::Dict(dict) if !vm.overrides(mapping, "get") && !vm.overrides(mapping, names::SETITEM) => Some(dict),
        _ => None,
    };
    let increment = |vm: &mut Vm, count| vm.binary(BinaryOp::Add, count, Value::Int(1));
    let Some(dict) = plain else {
        return vm.for_each(iterable, |vm, item| {
            let count = vm.call_method(mapping, "get", &[item, Value::Int(0)])?;
            let count = increment(vm, count)?;
            vm.set_item(mapping, item, count)
        });
    };
    let mut sink =
        Sink::new(dict, |heap, state, item| matches!(state[0], Value::Dict(dict) if quick_count(heap, dict, item)));
    vm.pour(iterable, &mut sink, &mut |vm, _, key| {
        let entry = Entry { key, hash: vm.hash(key)? };
        let Some(count) = dict::get_hashed(vm, dict, entry)? else {
            return dict::push(vm, dict, entry, Value::Int(1)).map(|()| true);
        };
        vm.root(count);
        let count = increment(vm, count)?;
        dict::set_hashed(vm, dict, entry, count).map(|()| true)
    })
    .map(drop)
}

/// Counts an item and returns true, or changes nothing.
#[inline]
fn quick_count(heap: &mut Heap, dict: DictId, item: Value) -> bool {
    match dict::quick_place(heap, dict, item) {
        Some(Place::Taken(position)) => match heap[dict].value_mut(position) {
            Value::Int(count) => count.checked_add(1).map(|next| *count = next).is_some(),
            _ => false,
        },
        Some(Place::Vacant(entry)) => dict::quick_push(heap, dict, entry, Value::Int(1)),
        None => false,
    }
}
