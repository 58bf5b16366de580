//! The hot loop of `Counter`.

use crate::prelude::*;
use crate::types::dict::{self, Entry, Place};

/// Adds one to `mapping[item]` for each item.
pub fn count_elements(vm: &mut Vm, mapping: Value, iterable: Value) -> Res<()> {
    let plain = match vm.heap.payload(mapping) {
        Value::Dict(dict) if !vm.overrides(mapping, "get") && !vm.overrides(mapping, names::SETITEM) => Some(dict),
        _ => None,
    };
    let increment = |vm: &mut Vm, count| vm.binary(BinaryOp::Add, count, Value::Int(1));
    vm.for_each(iterable, |vm, item| {
        let Some(dict) = plain else {
            let count = vm.call_method(mapping, "get", &[item, Value::Int(0)])?;
            let count = increment(vm, count)?;
            return vm.set_item(mapping, item, count);
        };
        if let Some(Place::Taken(position)) = dict::quick_place(&vm.heap, dict, item)
            && let Value::Int(count) = vm[dict].value_mut(position)
            && *count < i64::MAX
        {
            *count += 1;
            return Ok(());
        }
        let entry = Entry { key: item, hash: vm.hash(item)? };
        let Some(count) = dict::get_hashed(vm, dict, entry)? else { return dict::push(vm, dict, entry, Value::Int(1)) };
        vm.root(count);
        let count = increment(vm, count)?;
        dict::set_hashed(vm, dict, entry, count)
    })
}
