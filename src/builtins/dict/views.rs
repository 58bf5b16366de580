//! What `keys()`, `values()` and `items()` return.

use super::lookup;
use crate::builtins::iter::Iter;
use crate::builtins::members::comparisons;
use crate::builtins::sequence::items_equal;
use crate::builtins::set;
use crate::prelude::*;
use crate::state::{Form, form};

/// The part of each entry that a view or an iterator gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Keys,
    Values,
    Items,
}

#[derive(Clone, Copy)]
pub struct View {
    pub dict: DictId,
    pub part: Part,
}

impl Object for View {
    fn class(&self) -> &'static Type {
        match self.part {
            Part::Keys => &DICT_KEYS,
            Part::Values => &DICT_VALUES,
            Part::Items => &DICT_ITEMS,
        }
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.dict);
    }
}

macro_rules! view_members {
    ($class:literal) => {
        &[
            native!(len, concat!($class, ".__len__(self)")),
            native!(iter, concat!($class, ".__iter__(self)")),
            native!(reversed, concat!($class, ".__reversed__(self)")),
            native!(repr, concat!($class, ".__repr__(self)")),
            getter!(mapping, concat!($class, ".mapping")),
        ]
    };
}

macro_rules! set_members {
    ($class:literal: $($forward:literal $reflected:literal $function:ident),*) => {
        &[
            native!(contains, concat!($class, ".__contains__(self, key, /)")),
            native!(is_disjoint, concat!($class, ".isdisjoint(self, other, /)")),
            $(
                native!(
                    |vm: &mut Vm, this: Ref<View>, other: Value| $function(vm, this.into(), other),
                    concat!($class, ".", $forward, "(self, value, /)")
                ),
                native!(
                    |vm: &mut Vm, this: Ref<View>, other: Value| $function(vm, other, this.into()),
                    concat!($class, ".", $reflected, "(self, value, /)")
                ),
            )*
        ]
    };
}

macro_rules! set_like_view {
    ($class:literal) => {
        Type::new($class).inert().unhashable().members(&[
            view_members!($class),
            comparisons!($class, Ref<View>, compare),
            set_members!($class:
                "__and__" "__rand__" intersection,
                "__or__" "__ror__" union,
                "__sub__" "__rsub__" difference,
                "__xor__" "__rxor__" symmetric_difference
            ),
        ])
    };
}

static DICT_KEYS: Type = set_like_view!("dict_keys");
static DICT_ITEMS: Type = set_like_view!("dict_items");
static DICT_VALUES: Type = Type::new("dict_values").inert().members(&[view_members!("dict_values")]);

fn len(vm: &mut Vm, view: Ref<View>) -> Res<usize> {
    Ok(vm[vm[view].dict].len())
}

fn iter(vm: &mut Vm, view: Ref<View>) -> Res<Id<Iter>> {
    let View { dict, part } = vm[view];
    vm.alloc(Iter::over_dict(&vm.heap, dict, part))
}

fn reversed(vm: &mut Vm, view: Ref<View>) -> Res<Id<Iter>> {
    let View { dict, part } = vm[view];
    vm.alloc(Iter::over_reversed_dict(&vm.heap, dict, part))
}

fn repr(vm: &mut Vm, view: Ref<View>) -> Res<TextBuf> {
    TextBuf::written(|out| {
        let is_shown = vm.guard_repr(view.into(), |vm| {
            let (name, items) = (vm[view].class().name, vm.collect(view.into())?);
            out.push_str(vm, name)?;
            out.push(vm, '(')?;
            crate::builtins::list::write_repr(vm, out, items)?;
            out.push(vm, ')')
        })?;
        if is_shown { Ok(()) } else { out.push_str(vm, "...") }
    })
}

fn mapping(vm: &mut Vm, view: Ref<View>) -> Res {
    super::new_proxy(vm, vm[view].dict.into())
}

fn contains(vm: &mut Vm, view: Ref<View>, item: Value) -> Res<bool> {
    let View { dict, part } = vm[view];
    if part == Part::Keys {
        return Ok(lookup::get(vm, dict, item)?.is_some());
    }
    let Value::Tuple(pair) = vm.heap.payload(item) else { return Ok(false) };
    let &[key, value] = vm[pair].as_slice() else { return Ok(false) };
    lookup::get(vm, dict, key)?.map_or(Ok(false), |found| items_equal(vm, found, value))
}

/// A view of keys or items.
fn set_like(vm: &Vm, value: Value) -> Option<View> {
    vm.heap.object::<View>(value).copied().filter(|view| view.part != Part::Values)
}

fn is_set_like(vm: &Vm, value: Value) -> bool {
    matches!(vm.heap.payload(value), Value::Set(_)) || set_like(vm, value).is_some()
}

fn compare(vm: &mut Vm, op: CompareOp, view: Ref<View>, other: Value) -> Res {
    if !is_set_like(vm, other) {
        return Ok(Value::NotImplemented);
    }
    let sizes = len(vm, view)?.cmp(&vm.len(other)?);
    set::compare_by_inclusion(op, sizes, view.into(), other, |part, whole| {
        vm.try_each(part, |vm, item| vm.contains(whole, item))
    })
}

fn is_disjoint(vm: &mut Vm, view: Ref<View>, other: Value) -> Res<bool> {
    let is_larger = is_set_like(vm, other) && vm.len(other)? > len(vm, view)?;
    let (walked, searched) = if is_larger { (view.into(), other) } else { (other, view.into()) };
    vm.try_each(walked, |vm, item| Ok(!vm.contains(searched, item)?))
}

fn to_set(vm: &mut Vm, iterable: Value) -> Res<SetId> {
    let keys = set_like(vm, iterable).filter(|view| view.part == Part::Keys);
    set::from_iterable(vm, false, keys.map_or(iterable, |view| view.dict.into()))
}

fn union(vm: &mut Vm, left: Value, right: Value) -> Res<SetId> {
    let result = to_set(vm, left)?;
    set::update(vm, result, right)?;
    Ok(result)
}

fn difference(vm: &mut Vm, left: Value, right: Value) -> Res<SetId> {
    let result = to_set(vm, left)?;
    set::difference_update(vm, result, right)?;
    Ok(result)
}

fn intersection(vm: &mut Vm, left: Value, right: Value) -> Res<SetId> {
    let (mut view, mut other) = if set_like(vm, left).is_some() { (left, right) } else { (right, left) };
    let length = vm.len(view)?;
    if let Value::Set(other) = other
        && !vm[other].is_frozen
        && length <= vm[other].len()
    {
        return set::intersection(vm, other, view);
    }
    if set_like(vm, other).is_some() && vm.len(other)? > length {
        std::mem::swap(&mut view, &mut other);
    }
    let result = set::new(vm, false)?;
    vm.for_each(other, |vm, item| if vm.contains(view, item)? { set::add(vm, result, item) } else { Ok(()) })?;
    Ok(result)
}

fn symmetric_difference(vm: &mut Vm, left: Value, right: Value) -> Res<SetId> {
    if let (Some(View { dict: left, part: Part::Items }), Some(View { dict: right, part: Part::Items })) =
        (set_like(vm, left), set_like(vm, right))
    {
        return differing_items(vm, left, right);
    }
    let result = to_set(vm, left)?;
    set::symmetric_difference_update(vm, result, right)?;
    Ok(result)
}

/// Items that both dicts have need not be hashable.
fn differing_items(vm: &mut Vm, left: DictId, right: DictId) -> Res<SetId> {
    let (unmatched, result) = (super::copy(vm, left)?, set::new(vm, false)?);
    let add = |vm: &mut Vm, key, value| {
        let item = vm.new_tuple(&[key, value])?;
        set::add(vm, result, item).map(|()| true)
    };
    super::try_each_entry(vm, right, &mut |vm, entry, value| match lookup::find(vm, unmatched, entry)? {
        Some(position) if items_equal(vm, vm[unmatched].values[position], value)? => {
            lookup::remove_at(vm, unmatched, position).map(|_| true)
        }
        _ => add(vm, entry.key, value),
    })?;
    super::try_each_entry(vm, unmatched, &mut |vm, entry, value| add(vm, entry.key, value))?;
    Ok(result)
}

pub static FORMS: &[Form] = &[
    form!(DICT_KEYS, View [] { dict } with _class { part: Part::Keys }),
    form!(DICT_VALUES, View [] { dict } with _class { part: Part::Values }),
    form!(DICT_ITEMS, View [] { dict } with _class { part: Part::Items }),
];
