//! `heapq`, but for `merge`. Items move as in CPython, since scripts print their heaps.

use crate::builtins::list;
use crate::builtins::sequence::{item_is_less, quick_is_less};
use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("heapq").schema(include_str!("schema.txt")).natives(&[FUNCTIONS]).source(include_str!("heapq.py"))];

/// A function of a list that is a heap with `$top` first.
macro_rules! function {
    ($signature:literal, $top:ident, $method:ident $(, $item:ident)?) => {
        native!(
            |vm: &mut Vm, list: ListId $(, $item: Value)?| Queue { list, top: Top::$top }.$method(vm $(, $item)?),
            concat!("heapq.", $signature)
        )
    };
}

pub static FUNCTIONS: &[Native] = &[
    function!("heapify(heap, /)", Smallest, arrange),
    function!("heappush(heap, item, /)", Smallest, push, item),
    function!("heappop(heap, /)", Smallest, pop),
    function!("heapreplace(heap, item, /)", Smallest, replace, item),
    function!("heappushpop(heap, item, /)", Smallest, push_pop, item),
    function!("heapify_max(heap, /)", Largest, arrange),
    function!("heappush_max(heap, item, /)", Largest, push, item),
    function!("heappop_max(heap, /)", Largest, pop),
    function!("heapreplace_max(heap, item, /)", Largest, replace, item),
    function!("heappushpop_max(heap, item, /)", Largest, push_pop, item),
    native!(|vm: &mut Vm, n, items, key| best(vm, n, items, key, Top::Smallest), "heapq.nsmallest(n, iterable, key=)"),
    native!(|vm: &mut Vm, n, items, key| best(vm, n, items, key, Top::Largest), "heapq.nlargest(n, iterable, key=)"),
];

/// Which items come first.
#[derive(Clone, Copy, PartialEq)]
enum Top {
    Smallest,
    Largest,
}

impl Top {
    /// The operands of the `<` that tells whether `first` belongs nearer the top than `second`.
    #[inline(always)]
    fn operands(self, first: Value, second: Value) -> (Value, Value) {
        if self == Self::Largest { (second, first) } else { (first, second) }
    }
}

/// A list that is kept as a binary heap.
#[derive(Clone, Copy)]
struct Queue {
    list: ListId,
    top: Top,
}

impl Queue {
    /// Whether the item at `first` belongs nearer the top than the one at `second`. The length stays as it is.
    #[inline(always)]
    fn precedes(self, vm: &mut Vm, first: usize, second: usize) -> Res<bool> {
        let items = &vm[self.list];
        let (length, (left, right)) = (items.len(), self.top.operands(items[first], items[second]));
        if let Some(is_less) = quick_is_less(&vm.heap, left, right) {
            return Ok(is_less);
        }
        let is_less = vm.compare_bool(CompareOp::Lt, left, right)?;
        if vm[self.list].len() != length {
            fail!(RuntimeError, "list changed size during iteration");
        }
        Ok(is_less)
    }

    /// Moves an item up to its place, but not above `top`.
    fn rise(self, vm: &mut Vm, top: usize, mut position: usize) -> Res<()> {
        let start = position;
        while position > top && self.precedes(vm, position, (position - 1) / 2)? {
            vm[self.list].swap(position, (position - 1) / 2);
            position = (position - 1) / 2;
        }
        vm.charge(((start + 1).ilog2() - (position + 1).ilog2()) as usize / 3)
    }

    /// Moves an item down to a leaf and back up to its place, which takes fewer comparisons than stopping on the way.
    fn sink(self, vm: &mut Vm, top: usize) -> Res<()> {
        let (length, mut position) = (vm[self.list].len(), top);
        vm.charge(1 + (length / (top + 1)).max(1).ilog2() as usize / 3)?;
        while 2 * position + 1 < length {
            let left = 2 * position + 1;
            let child = left + usize::from(left + 1 < length && !self.precedes(vm, left, left + 1)?);
            vm[self.list].swap(position, child);
            position = child;
        }
        self.rise(vm, top, position)
    }

    fn push(self, vm: &mut Vm, item: Value) -> Res<()> {
        vm.push(self.list, item)?;
        self.rise(vm, 0, vm[self.list].len() - 1)
    }

    fn pop(self, vm: &mut Vm) -> Res {
        let last = vm[self.list].pop().ok_or_else(|| error!(IndexError, "index out of range"))?;
        list::trim(&mut vm[self.list]);
        if vm[self.list].is_empty() { Ok(last) } else { self.replace(vm, last) }
    }

    fn replace(self, vm: &mut Vm, item: Value) -> Res {
        let Some(top) = vm[self.list].first_mut() else { fail!(IndexError, "index out of range") };
        let top = std::mem::replace(top, item);
        vm.root(top);
        self.sink(vm, 0)?;
        Ok(top)
    }

    fn push_pop(self, vm: &mut Vm, item: Value) -> Res {
        let Some(&top) = vm[self.list].first() else { return Ok(item) };
        let (left, right) = self.top.operands(top, item);
        if item_is_less(vm, left, right)? { self.replace(vm, item) } else { Ok(item) }
    }

    fn arrange(self, vm: &mut Vm) -> Res<()> {
        (0..vm[self.list].len() / 2).rev().try_for_each(|top| self.sink(vm, top))
    }
}

/// `sorted(iterable, key=key, reverse=top is Largest)[:count]`, in memory proportional to `count`.
///
/// It makes the comparisons that CPython makes. They decide the result when keys have no total order, as with a NaN.
fn best(vm: &mut Vm, count: Value, iterable: Value, key: Value, top: Top) -> Res<ListId> {
    let count = vm.index(count)?;
    let count = vm.to_clamped_index(count)?.unwrap_or_default();
    let Ok(count @ 1..) = usize::try_from(count) else { return vm.iter(iterable).and_then(|_| vm.empty_list()) };
    let is_reversed = top == Top::Largest;
    if count > 1 && vm.has_special(iterable, names::LEN) && vm.len(iterable)? <= count {
        let items = vm.collect(iterable)?;
        list::sort(vm, items, key, is_reversed)?;
        vm[items].truncate(count);
        return Ok(items);
    }
    let entries = best_entries(vm, count, iterable, key.bound().filter(|key| !key.is_none()), top)?;
    list::sort(vm, entries, Value::None, is_reversed)?;
    for position in 0..vm[entries].len() {
        vm[entries][position] = field(vm, vm[entries][position], ITEM);
    }
    Ok(entries)
}

// An entry is a tuple of a key, a turn that settles ties in favour of the earlier item, and the item.
const KEY: usize = 0;
const ITEM: usize = 2;

fn field(vm: &Vm, entry: Value, index: usize) -> Value {
    vm.heap.sequence(entry).map_or(Value::None, |fields| fields[index])
}

/// The entries of the best `count` items, as a heap with the worst of them first.
fn best_entries(vm: &mut Vm, count: usize, iterable: Value, key: Option<Value>, top: Top) -> Res<ListId> {
    let (worst, step) = if top == Top::Largest { (Top::Smallest, -1) } else { (Top::Largest, 1) };
    let kept = Queue { list: vm.empty_list()?, top: worst };
    // Once the heap is full, the bar is the key of its first entry.
    let (mut turn, mut bar) = (0, None);
    vm.for_each(iterable, |vm, item| {
        let item_key = key.map_or(Ok(item), |key| vm.call(key, &[item]))?;
        if let Some(bar) = bar {
            let (left, right) = top.operands(item_key, bar);
            if !item_is_less(vm, left, right)? {
                return Ok(());
            }
        }
        turn += step;
        let entry = vm.new_tuple(&[item_key, Value::Int(turn), item])?;
        if bar.is_some() {
            kept.replace(vm, entry)?;
        } else {
            vm.push(kept.list, entry)?;
            if vm[kept.list].len() < count {
                return Ok(());
            }
            kept.arrange(vm)?;
        }
        bar = Some(field(vm, vm[kept.list][0], KEY));
        Ok(())
    })?;
    if bar.is_none() {
        kept.arrange(vm)?;
    }
    Ok(kept.list)
}
