//! What lists and tuples share, and what other containers borrow from them.

mod comparison;
mod indices;
mod search;

pub use comparison::{compare, item_is_less, items_equal, quick_is_less};
pub use indices::{SearchBound, Subscript, Times, from_end, position, quick_bound, sized_index};
pub use search::{contains, count, find};

use super::cost;
use super::slice::Selection;
use crate::prelude::*;

/// The items of an exact list or tuple.
#[inline]
pub fn items(vm: &Vm, sequence: Value) -> &[Value] {
    vm.heap.sequence(sequence).unwrap_or_default()
}

/// Pays for copying `count` items, and checks that they fit.
#[inline]
pub fn reserve_items(vm: &mut Vm, count: usize) -> Res<()> {
    vm.reserve(count.saturating_mul(size_of::<Value>()))?;
    vm.charge(cost::copying(count))
}

/// The item at an index of an exact list or tuple.
pub fn item_at(vm: &Vm, sequence: Value, index: i64, class: &str) -> Res {
    let items = items(vm, sequence);
    position(index, items.len()).map(|at| items[at]).ok_or_else(|| error!(IndexError, "{class} index out of range"))
}

/// The items that a selection takes from an exact list or tuple.
pub fn select(vm: &mut Vm, sequence: Value, selection: Selection) -> Res<Vec<Value>> {
    reserve_items(vm, selection.count)?;
    let items = items(vm, sequence);
    Ok(match selection.step {
        1 => items[selection.start..][..selection.count].to_vec(),
        _ => selection.positions().map(|position| items[position]).collect(),
    })
}

pub fn concatenated(vm: &mut Vm, left: Value, right: Value) -> Res<Vec<Value>> {
    reserve_items(vm, items(vm, left).len() + items(vm, right).len())?;
    Ok([items(vm, left), items(vm, right)].concat())
}

pub fn repeated(vm: &mut Vm, sequence: Value, Times(times): Times) -> Res<Vec<Value>> {
    reserve_items(vm, items(vm, sequence).len().saturating_mul(times))?;
    Ok(items(vm, sequence).repeat(times))
}

/// Writes the reprs of the items of an exact list or tuple, with commas between them.
pub fn write_items(vm: &mut Vm, out: &mut TextBuf, sequence: Value) -> Res<()> {
    let scope = vm.scope();
    let mut position = 0;
    while let Some(&item) = items(vm, sequence).get(position) {
        vm.charge(1)?;
        vm.root(item);
        if position > 0 {
            out.push_str(vm, ", ")?;
        }
        vm.write_repr(out, item)?;
        vm.release(scope);
        position += 1;
    }
    Ok(())
}
