//! `batched`, `pairwise` and `groupby`.

use super::{class, pull, state};
use crate::builtins::iter::quick_item;
use crate::builtins::sequence::items_equal;
use crate::builtins::tuple;
use crate::prelude::*;
use crate::runtime::heap::Tuple;
use crate::runtime::native::Depth;
use crate::state::{Form, Parts, Stage, form, malformed};

pub static BATCHED: Type = class!("batched", native!(batched, "batched(iterable, n, *, strict=)"), next_batch);
pub static PAIRWISE: Type = class!("pairwise", native!(pairwise, "pairwise.__new__(iterable, /)"), next_pair)
    .passing_on_end_value()
    .quick_items(|heap, this, depth| {
        let (first, second) = heap.has_room().then(|| quick_neighbours(heap, this, depth))??;
        Some(heap.put(Tuple::from_slice(&[first, second])).into())
    })
    .quick_pairs(quick_neighbours);
pub static GROUP_BY: Type = class!("groupby", native!(group_by, "groupby(iterable, key=)"), next_group);
static GROUP: Type = class!("_grouper", next_in_group);

#[derive(Clone, Copy)]
struct Batched {
    source: Value,
    size: usize,
    is_strict: bool,
}

state!(Batched, BATCHED, source);

fn batched(vm: &mut Vm, iterable: Value, size: i64, is_strict: bool) -> Res<Ref<Batched>> {
    let Ok(size @ 1..) = usize::try_from(size) else { fail!(ValueError, "n must be at least one") };
    let source = vm.iter(iterable)?;
    vm.new_object(Batched { source, size, is_strict })
}

fn next_batch(vm: &mut Vm, this: Ref<Batched>) -> Res<Option<Value>> {
    let Batched { source, size, is_strict } = vm[this];
    let batch = vm.empty_list()?;
    let scope = vm.scope();
    while vm[batch].len() < size
        && let Some(item) = pull(vm, source).inspect_err(|_| vm[this].source = Value::Unbound)?
    {
        vm.push(batch, item)?;
        vm.release(scope);
    }
    let items = std::mem::take(&mut vm[batch]);
    if items.len() == size || !(items.is_empty() || is_strict) {
        return Ok(Some(tuple::from_vec(vm, items)?.into()));
    }
    vm[this].source = Value::Unbound;
    if items.is_empty() { Ok(None) } else { fail!(ValueError, "batched(): incomplete batch") }
}

#[derive(Clone, Copy, Default)]
struct Pairwise {
    source: Value,
    /// Unbound before the first item.
    last: Value,
}

state!(Pairwise, PAIRWISE, source, last);

fn pairwise(vm: &mut Vm, iterable: Value) -> Res<Ref<Pairwise>> {
    let source = vm.iter(iterable)?;
    vm.new_object(Pairwise { source, last: Value::Unbound })
}

fn quick_neighbours(heap: &mut Heap, this: Value, depth: Depth) -> Option<(Value, Value)> {
    let this = heap.downcast::<Pairwise>(this)?;
    let pair = (heap[this].last.bound()?, quick_item(heap, heap[this].source, depth)?);
    heap[this].last = pair.1;
    Some(pair)
}

fn next_pair(vm: &mut Vm, this: Ref<Pairwise>) -> Res<Option<Value>> {
    let advance = |vm: &mut Vm| {
        let item = pull(vm, vm[this].source);
        match item {
            Ok(Some(last)) => vm[this].last = last,
            _ => vm[this] = Pairwise::default(),
        }
        item
    };
    let Some(first) = vm[this].last.bound().map_or_else(|| advance(vm), |last| Ok(Some(last)))? else {
        return Ok(None);
    };
    vm.root(first);
    advance(vm)?.map(|second| vm.new_tuple(&[first, second])).transpose()
}

#[derive(Clone, Copy)]
struct GroupBy {
    source: Value,
    /// None if items are their own keys.
    function: Value,
    /// The item that has been drawn but not given out, and its key; else both are unbound.
    item: Value,
    item_key: Value,
    /// The key of the latest group; unbound before the first.
    group_key: Value,
    /// Counts the groups. Only the latest can be read.
    groups: u64,
}

state!(GroupBy, GROUP_BY, source, function, item, item_key, group_key);

#[derive(Clone, Copy)]
struct Group {
    parent: Ref<GroupBy>,
    number: u64,
}

state!(Group, GROUP, parent);

fn group_by(vm: &mut Vm, iterable: Value, function: Option<Value>) -> Res<Ref<GroupBy>> {
    let (source, function, unbound) = (vm.iter(iterable)?, function.unwrap_or(Value::None), Value::Unbound);
    vm.new_object(GroupBy { source, function, item: unbound, item_key: unbound, group_key: unbound, groups: 0 })
}

/// Draws an item, and returns whether there was one.
fn draw(vm: &mut Vm, this: Ref<GroupBy>) -> Res<bool> {
    let GroupBy { source, function, .. } = vm[this];
    let Some(item) = vm.next(source)? else { return Ok(false) };
    let item_key = if function.is_none() { item } else { vm.call(function, &[item])? };
    let state = &mut vm[this];
    (state.item, state.item_key) = (item, item_key);
    Ok(true)
}

fn next_group(vm: &mut Vm, this: Ref<GroupBy>) -> Res<Option<Value>> {
    vm[this].groups += 1;
    let scope = vm.scope();
    let key = loop {
        let GroupBy { item_key, group_key, .. } = vm[this];
        vm.root(item_key);
        if item_key.is_bound() && !(group_key.is_bound() && items_equal(vm, group_key, item_key)?) {
            break item_key;
        }
        if !draw(vm, this)? {
            return Ok(None);
        }
        vm.release(scope);
    };
    vm[this].group_key = key;
    let group = vm.new_object(Group { parent: this, number: vm[this].groups })?;
    vm.new_tuple(&[key, group.into()]).map(Some)
}

fn next_in_group(vm: &mut Vm, this: Ref<Group>) -> Res<Option<Value>> {
    let Group { parent, number } = vm[this];
    if vm[parent].groups != number || !(vm[parent].item.is_bound() || draw(vm, parent)?) {
        return Ok(None);
    }
    let GroupBy { item_key, group_key, .. } = vm[parent];
    if !items_equal(vm, group_key, item_key)? {
        return Ok(None);
    }
    let state = &mut vm[parent];
    state.item_key = Value::Unbound;
    Ok(std::mem::take(&mut state.item).bound())
}

pub static FORMS: &[Form] = &[
    form!(BATCHED, Batched [source] { size, is_strict } if |_, it| it.size > 0),
    form!(PAIRWISE, Pairwise [source, last] {}),
    form!(GROUP_BY, GroupBy [item, item_key, group_key] { source, function } with _class { groups: 1 }
        if |_, it| it.item.is_bound() == it.item_key.is_bound()),
    Form::new(&GROUP, save_group, load_group).stage(Stage::Holding),
];

fn save_group(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let &Group { parent, number } = vm.heap.object(value).ok_or_else(malformed)?;
    Ok(vec![parent.into(), (number == vm[parent].groups).into()])
}

fn load_group(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (parent, is_latest): (Ref<GroupBy>, bool) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    if !vm[parent].group_key.is_bound() {
        return Err(malformed());
    }
    Ok(Box::new(Group { parent, number: if is_latest { vm[parent].groups } else { 0 } }))
}
