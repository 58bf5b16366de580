//! The members of `list`.

use super::{QUICK_ITEMS, is_oversized, remove_at};
use crate::builtins::iter::Iter;
use crate::builtins::members::comparisons;
use crate::builtins::sequence::{self, SearchBound, Times};
use crate::builtins::{cost, short_sequences};
use crate::prelude::*;

pub static LIST: Type = Type::new("list")
    .inert()
    .match_kind(MatchKind::Sequence)
    .matching_itself()
    .members(&[METHODS, comparisons!("list", ListId, compare)])
    .constructor(native!(construct, "list(iterable=, /)").quick(short_sequences::to_list))
    .blank(|vm| vm.new_list(Vec::new()))
    .subclassable()
    .unhashable()
    .sequence()
    .generic();

static METHODS: &[Native] = &[
    native!(raw init, "list.__init__(self, ...)"),
    native!(|vm: &mut Vm, list: ListId| Ok(vm[list].len()), "list.__len__(self)").quick(quick_len),
    native!(super::get_item, "list.__getitem__(self, index, /)"),
    native!(super::set_item, "list.__setitem__(self, key, value, /)"),
    native!(super::delete_item, "list.__delitem__(self, key, /)"),
    native!(contains, "list.__contains__(self, key, /)"),
    native!(|vm: &mut Vm, list: ListId| vm.alloc(Iter::List { list, position: 0 }), "list.__iter__(self)"),
    native!(reversed, "list.__reversed__(self)"),
    native!(
        |vm: &mut Vm, list: ListId| TextBuf::written(|out| super::write_repr(vm, out, list)),
        "list.__repr__(self)"
    ),
    native!(concatenate, "list.__add__(self, value, /)"),
    native!(extend_in_place, "list.__iadd__(self, value, /)"),
    native!(repeat, "list.__mul__(self, value, /)"),
    native!(repeat, "list.__rmul__(self, value, /)"),
    native!(repeat_in_place, "list.__imul__(self, value, /)"),
    native!(Vm::push, "list.append(self, object, /)").known_as(Known::ListAppend).quick(quick_append),
    native!(super::extend_asking_length, "list.extend(self, iterable, /)"),
    native!(insert, "list.insert(self, index, object, /)"),
    native!(pop, "list.pop(self, index=, /)").quick(quick_pop),
    native!(remove, "list.remove(self, value, /)"),
    native!(clear, "list.clear(self)"),
    native!(copy, "list.copy(self)").pure().quick(short_sequences::copy_list),
    native!(index, "list.index(self, value, start=, stop=, /)").pure(),
    native!(count, "list.count(self, value, /)").pure(),
    native!(reverse, "list.reverse(self)"),
    native!(super::sort, "list.sort(self, /, *, key=, reverse=)"),
];

fn construct(vm: &mut Vm, iterable: Value) -> Res<ListId> {
    let list = vm.empty_list()?;
    if iterable.is_bound() {
        super::extend_asking_length(vm, list, iterable)?;
    }
    Ok(list)
}

fn init(vm: &mut Vm, args: Args) -> Res {
    static REFILL: Native = native!(refill, "list.__init__(self, iterable=, /)");
    // Keywords are left to a `__new__` that a subclass has added.
    let is_lenient = !args.keywords.is_empty() && vm.overrides(args.split_first().0, names::NEW);
    REFILL.call(vm, if is_lenient { Args::new(args.positional) } else { args })
}

fn refill(vm: &mut Vm, list: ListId, iterable: Value) -> Res<()> {
    clear(vm, list)?;
    if iterable.is_bound() { super::extend_asking_length(vm, list, iterable) } else { Ok(()) }
}

fn contains(vm: &mut Vm, list: ListId, item: Value) -> Res<bool> {
    sequence::contains(vm, list.into(), item)
}

fn reversed(vm: &mut Vm, list: ListId) -> Res<Id<Iter>> {
    vm.alloc(Iter::ReversedList { list, remaining: vm[list].len() })
}

fn compare(vm: &mut Vm, op: CompareOp, list: ListId, other: Value) -> Res {
    match vm.heap.payload(other) {
        other @ Value::List(_) => sequence::compare(vm, op, list.into(), other),
        _ => Ok(Value::NotImplemented),
    }
}

fn concatenate(vm: &mut Vm, list: ListId, other: Value) -> Res {
    let tail @ Value::List(_) = vm.heap.payload(other) else {
        fail!(TypeError, "can only concatenate list (not \"{}\") to list", vm.type_name(other));
    };
    let items = sequence::concatenated(vm, list.into(), tail)?;
    vm.new_list(items)
}

fn extend_in_place(vm: &mut Vm, this: This<ListId>, iterable: Value) -> Res {
    super::extend_asking_length(vm, this.inner, iterable)?;
    Ok(this.value)
}

fn repeat(vm: &mut Vm, list: ListId, times: Times) -> Res {
    let items = sequence::repeated(vm, list.into(), times)?;
    vm.new_list(items)
}

fn repeat_in_place(vm: &mut Vm, this: This<ListId>, times: Times) -> Res {
    let items = sequence::repeated(vm, this.inner.into(), times)?;
    vm.heap.bytes += size_of_val(items.as_slice());
    vm[this.inner] = items;
    Ok(this.value)
}

fn quick_append(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [Value::List(list), item] if super::quick_push(heap, list, item) => Value::None,
        _ => Value::Unbound,
    }
}

fn insert(vm: &mut Vm, list: ListId, index: i64, item: Value) -> Res<()> {
    super::insert(vm, list, sequence::from_end(index, vm[list].len()), item)
}

fn pop(vm: &mut Vm, list: ListId, Opt(index): Opt<i64>) -> Res {
    match sequence::position(index.unwrap_or(-1), vm[list].len()) {
        Some(position) => remove_at(vm, list, position),
        None if vm[list].is_empty() => fail!(IndexError, "pop from empty list"),
        None => fail!(IndexError, "pop index out of range"),
    }
}

fn quick_pop(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [Value::List(list)] if !is_oversized(&heap[list]) => heap[list].pop().unwrap_or_default(),
        [Value::List(list), Value::Int(index)] if heap[list].len() <= QUICK_ITEMS => {
            let items = &mut heap[list];
            sequence::position(index, items.len()).map_or(Value::Unbound, |position| items.remove(position))
        }
        _ => Value::Unbound,
    }
}

fn remove(vm: &mut Vm, list: ListId, item: Value) -> Res<()> {
    match sequence::find(vm, list.into(), item, 0, usize::MAX)? {
        Some(position) if position < vm[list].len() => remove_at(vm, list, position).map(drop),
        // An `__eq__` has shortened the list.
        Some(_) => Ok(()),
        None => fail!(ValueError, "list.remove(x): x not in list"),
    }
}

fn clear(vm: &mut Vm, list: ListId) -> Res<()> {
    vm[list].clear();
    super::trim(&mut vm[list]);
    Ok(())
}

fn copy(vm: &mut Vm, list: ListId) -> Res {
    sequence::reserve_items(vm, vm[list].len())?;
    vm.new_list(vm[list].clone())
}

fn index(vm: &mut Vm, list: ListId, item: Value, start: SearchBound, stop: SearchBound) -> Res<usize> {
    let length = vm[list].len();
    sequence::find(vm, list.into(), item, start.position(length, 0), stop.position(length, usize::MAX))?
        .ok_or_else(|| error!(ValueError, "list.index(x): x not in list"))
}

fn count(vm: &mut Vm, list: ListId, item: Value) -> Res<usize> {
    sequence::count(vm, list.into(), item)
}

fn reverse(vm: &mut Vm, list: ListId) -> Res<()> {
    vm.charge(cost::skipping(vm[list].len()))?;
    vm[list].reverse();
    Ok(())
}

fn quick_len(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [this] if let Value::List(id) = heap.payload(this) => heap[id].len().into(),
        _ => Value::Unbound,
    }
}
