//! Searching a list or a tuple, which an `__eq__` may change meanwhile.

use super::{items, items_equal};
use crate::builtins::cost;
use crate::prelude::*;

/// The items that a search looks at between two charges.
const SEARCH_BLOCK: usize = 256;

/// The position of the first item that may equal `wanted`: those before it plainly do not.
#[inline]
fn skip_unequal(heap: &Heap, items: &[Value], wanted: Value) -> Option<usize> {
    match wanted {
        Value::Int(wanted) => items.iter().position(|item| !matches!(*item, Value::Int(int) if int != wanted)),
        Value::Str(wanted) if heap[wanted].char_count() <= SEARCH_BLOCK => {
            let (text, length) = (heap.str(wanted), heap[wanted].char_count());
            let differs = |id: StrId| heap[id].char_count() != length || heap.str(id) != text;
            items.iter().position(|item| !matches!(*item, Value::Str(id) if differs(id)))
        }
        _ => items.iter().position(|&item| heap.quick_equal(item, wanted) != Some(false)),
    }
}

/// The first position in `start..stop` at which an exact list or tuple holds `wanted`.
pub fn find(vm: &mut Vm, sequence: Value, wanted: Value, mut start: usize, stop: usize) -> Res<Option<usize>> {
    loop {
        let all = items(vm, sequence);
        let end = all.len().min(stop).min(start.saturating_add(SEARCH_BLOCK));
        let Some(block) = all.get(start..end).filter(|block| !block.is_empty()) else { return Ok(None) };
        let candidate = skip_unequal(&vm.heap, block, wanted).map(|offset| (start + offset, block[offset]));
        let next = candidate.map_or(end, |(position, _)| position + 1);
        let passed = next - start;
        vm.charge(1 + if wanted.is_on_heap() { cost::comparing(passed) } else { cost::skipping(passed) })?;
        if let Some((position, item)) = candidate
            && items_equal(vm, item, wanted)?
        {
            return Ok(Some(position));
        }
        start = next;
    }
}

/// Searches an exact list or tuple.
pub fn contains(vm: &mut Vm, sequence: Value, item: Value) -> Res<bool> {
    Ok(find(vm, sequence, item, 0, usize::MAX)?.is_some())
}

pub fn count(vm: &mut Vm, sequence: Value, item: Value) -> Res<usize> {
    let (mut start, mut count) = (0, 0);
    while let Some(position) = find(vm, sequence, item, start, usize::MAX)? {
        (start, count) = (position + 1, count + 1);
    }
    Ok(count)
}
