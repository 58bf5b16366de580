//! `dict`.

mod lookup;
mod methods;
mod proxy;
mod quick;
mod sharing;
mod storage;
mod table;
mod update;
mod views;

pub use lookup::{
    find, get, get_hashed, get_str, hash_as, hashed, key_error, move_from, move_to_end, pop_first, push, push_distinct,
    remove, reserve, set, set_hashed,
};
pub use methods::{DICT, fill, get_item, set_default};
pub use proxy::{FORMS as PROXY_FORMS, MAPPING_PROXY, new_proxy};
pub use quick::{Place, field, quick_get, quick_place, quick_push, quick_remove, quick_same_key, quick_set};
pub use storage::Dict;
pub use table::Entry;
pub use update::{merge, update};
pub use views::{FORMS as VIEW_FORMS, Part, View};

use crate::builtins::cost;
use crate::builtins::sequence::items_equal;
use crate::prelude::*;
use crate::runtime::heap::Trace;

pub fn new(vm: &mut Vm) -> Res<DictId> {
    vm.alloc(Dict::default())
}

/// A dict of these distinct keys, whose key table `with_values` can share.
pub fn template(vm: &mut Vm, keys: &[StrId]) -> Res<DictId> {
    let dict = new(vm)?;
    reserve(vm, dict, keys.len())?;
    for &key in keys {
        set(vm, dict, key.into(), Value::None)?;
    }
    vm[dict].share_as_template();
    Ok(dict)
}

pub fn copy(vm: &mut Vm, dict: DictId) -> Res<DictId> {
    let copy = duplicate(vm, dict)?;
    vm.alloc(copy)
}

fn duplicate(vm: &mut Vm, dict: DictId) -> Res<Dict> {
    if vm[dict].is_empty() {
        return Ok(Dict::default());
    }
    vm.charge_items(vm[dict].values.len())?;
    vm.reserve(vm[dict].extra_bytes())?;
    Ok(vm[dict].duplicate())
}

/// Calls `visit` with each key and value, rooted, until it returns false. The dict may change meanwhile.
pub fn try_each_entry(
    vm: &mut Vm,
    dict: DictId,
    visit: &mut dyn FnMut(&mut Vm, Entry, Value) -> Res<bool>,
) -> Res<bool> {
    let scope = vm.scope();
    let mut position = vm[dict].positions().start;
    while let Some((entry, value, next)) = vm[dict].hashed_entry_from(position) {
        vm.charge(1 + cost::skipping(next - position))?;
        position = next;
        vm.root(entry.key);
        vm.root(value);
        if !visit(vm, entry, value)? {
            return Ok(false);
        }
        vm.release(scope);
    }
    Ok(true)
}

pub fn equal(vm: &mut Vm, left: DictId, right: DictId) -> Res<bool> {
    if vm[left].len() != vm[right].len() {
        return Ok(false);
    }
    try_each_entry(vm, left, &mut |vm, entry, value| match get_hashed(vm, right, entry)? {
        Some(other) => items_equal(vm, value, other),
        None => Ok(false),
    })
}

pub fn write_repr(vm: &mut Vm, out: &mut TextBuf, dict: DictId) -> Res<()> {
    let is_shown = vm.guard_repr(dict.into(), |vm| {
        out.push(vm, '{')?;
        let mut separator = "";
        try_each_entry(vm, dict, &mut |vm, entry, value| {
            out.push_str(vm, std::mem::replace(&mut separator, ", "))?;
            vm.write_repr(out, entry.key)?;
            out.push_str(vm, ": ")?;
            vm.write_repr(out, value)?;
            Ok(true)
        })?;
        out.push(vm, '}')
    })?;
    if is_shown { Ok(()) } else { out.push_str(vm, "{...}") }
}

pub use quick::quick_fill;
