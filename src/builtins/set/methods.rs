//! The members of `set` and `frozenset`.

use super::{algebra, as_set, lookup};
use crate::builtins::cost;
use crate::builtins::dict::key_error;
use crate::builtins::iter::Iter;
use crate::builtins::members::{comparisons, instance_state};
use crate::builtins::sequence;
use crate::prelude::*;

type Operation = fn(&mut Vm, SetId, Value) -> Res<SetId>;
type Change = fn(&mut Vm, SetId, Value) -> Res<()>;

macro_rules! shared_members {
    ($class:literal) => {
        shared_members!($class,
            "and" "rand" intersection, "or" "ror" union, "sub" "rsub" difference, "xor" "rxor" symmetric_difference
        )
    };
    ($class:literal, $($forward:literal $reflected:literal $operation:ident),*) => {
        &[
            native!(|vm: &mut Vm, set: SetId| Ok(vm[set].len()), concat!($class, ".__len__(self)")),
            native!(super::contains, concat!($class, ".__contains__(self, object, /)")),
            native!(iter, concat!($class, ".__iter__(self)")),
            native!(repr, concat!($class, ".__repr__(self)")),
            native!(reduce, concat!($class, ".__reduce__(self)")),
            native!(copy, concat!($class, ".copy(self)")).pure(),
            native!(algebra::is_subset, concat!($class, ".issubset(self, other, /)")),
            native!(algebra::is_superset, concat!($class, ".issuperset(self, other, /)")),
            native!(algebra::is_disjoint, concat!($class, ".isdisjoint(self, other, /)")),
            native!(algebra::symmetric_difference, concat!($class, ".symmetric_difference(self, other, /)")),
            native!(raw |vm, args| union(vm, args, concat!($class, ".union")), concat!($class, ".union(self, ...)")),
            native!(
                raw |vm, args| intersection(vm, args, concat!($class, ".intersection")).map(Value::from),
                concat!($class, ".intersection(self, ...)")
            ),
            native!(
                raw |vm, args| difference(vm, args, concat!($class, ".difference")),
                concat!($class, ".difference(self, ...)")
            ),
            $(
                native!(
                    |vm: &mut Vm, set: SetId, other: Value| operator(vm, algebra::$operation, set.into(), other),
                    concat!($class, ".__", $forward, "__(self, value, /)")
                ),
                native!(
                    |vm: &mut Vm, set: SetId, other: Value| operator(vm, algebra::$operation, other, set.into()),
                    concat!($class, ".__", $reflected, "__(self, value, /)")
                ),
            )*
        ]
    };
}

macro_rules! in_place {
    ($name:literal, $change:path) => {
        native!(
            |vm: &mut Vm, this: This<Mutable>, other: Value| in_place(vm, $change, this, other),
            concat!("set.", $name, "(self, value, /)")
        )
    };
}

pub static SET: Type = Type::new("set")
    .inert()
    .matching_itself()
    .members(&[shared_members!("set"), CHANGES, comparisons!("set", SetId, algebra::compare)])
    .constructor(native!(construct, "set(iterable=, /)"))
    .blank(|vm| super::new(vm, false).map(Value::from))
    .subclassable()
    .unhashable()
    .generic();

pub static FROZENSET: Type = Type::new("frozenset")
    .inert()
    .pure()
    .matching_itself()
    .members(&[
        shared_members!("frozenset"),
        &[native!(hash, "frozenset.__hash__(self)")],
        comparisons!("frozenset", SetId, algebra::compare),
    ])
    .constructor(native!(construct_frozen, "frozenset(iterable=, /)"))
    .subclassable()
    .generic();

static CHANGES: &[Native] = &[
    native!(init, "set.__init__(self, iterable=, /)"),
    native!(add, "set.add(self, object, /)").quick(quick_add),
    native!(discard, "set.discard(self, object, /)")
        .quick(|heap, arguments| quick_remove(heap, arguments, Value::None)),
    native!(remove, "set.remove(self, object, /)")
        .quick(|heap, arguments| quick_remove(heap, arguments, Value::Unbound)),
    native!(pop, "set.pop(self)"),
    native!(|vm: &mut Vm, Mutable(set): Mutable| super::clear(vm, set), "set.clear(self)"),
    native!(raw update, "set.update(self, ...)"),
    native!(raw difference_update, "set.difference_update(self, ...)"),
    native!(raw intersection_update, "set.intersection_update(self, ...)"),
    native!(symmetric_difference_update, "set.symmetric_difference_update(self, other, /)"),
    in_place!("__ior__", super::update),
    in_place!("__iand__", algebra::intersection_update),
    in_place!("__isub__", algebra::difference_update),
    in_place!("__ixor__", algebra::symmetric_difference_update),
];

/// A receiver that is not frozen.
#[derive(Clone, Copy)]
struct Mutable(SetId);

impl FromArg for Mutable {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        as_set(&vm.heap, value).filter(|&set| !vm[set].is_frozen).map(Self).ok_or_else(|| mismatch("set", value))
    }
}

fn construct(vm: &mut Vm, iterable: Value) -> Res<SetId> {
    if iterable.is_bound() { super::from_iterable(vm, false, iterable) } else { super::new(vm, false) }
}

fn construct_frozen(vm: &mut Vm, iterable: Value) -> Res<SetId> {
    match iterable {
        Value::Unbound => super::new(vm, true),
        Value::Set(set) if vm[set].is_frozen => Ok(set),
        _ => super::from_iterable(vm, true, iterable),
    }
}

fn init(vm: &mut Vm, Mutable(set): Mutable, iterable: Value) -> Res<()> {
    super::clear(vm, set)?;
    if iterable.is_bound() { super::update(vm, set, iterable) } else { Ok(()) }
}

fn iter(vm: &mut Vm, set: SetId) -> Res<Id<Iter>> {
    vm.alloc(Iter::over_set(&vm.heap, set))
}

fn repr(vm: &mut Vm, this: This<SetId>) -> Res<TextBuf> {
    let is_bare = matches!(this.value, Value::Set(set) if !vm[set].is_frozen && !vm[set].is_empty());
    TextBuf::written(|out| {
        if !is_bare {
            let name = vm.type_name(this.value);
            out.push_str(vm, &name)?;
            out.push(vm, '(')?;
        }
        let is_shown = vm[this.inner].is_empty()
            || vm.guard_repr(this.value, |vm| {
                let items = vm.collect(this.inner.into())?;
                out.push(vm, '{')?;
                sequence::write_items(vm, out, items.into())?;
                out.push(vm, '}')
            })?;
        match (is_shown, is_bare) {
            (true, true) => Ok(()),
            (true, false) => out.push(vm, ')'),
            (false, true) => out.push_str(vm, "set(...)"),
            (false, false) => out.push_str(vm, "...)"),
        }
    })
}

fn reduce(vm: &mut Vm, this: This<SetId>) -> Res {
    let items = vm.collect(this.value)?;
    let (arguments, state) = (vm.new_tuple(&[items.into()])?, instance_state(vm, this.value)?);
    vm.new_tuple(&[vm.type_of(this.value), arguments, state])
}

fn hash(vm: &mut Vm, set: SetId) -> Res<i64> {
    if vm[set].hash == 0 || !vm[set].is_frozen {
        vm[set].hash = super::hash_items(vm, set)?;
    }
    Ok(vm[set].hash)
}

fn copy(vm: &mut Vm, this: This<SetId>) -> Res<SetId> {
    match this.value {
        Value::Set(set) if vm[set].is_frozen => Ok(set),
        _ => algebra::copy(vm, this.inner),
    }
}

fn operator(vm: &mut Vm, operation: Operation, left: Value, right: Value) -> Res {
    match (as_set(&vm.heap, left), as_set(&vm.heap, right)) {
        (Some(left), Some(right)) => operation(vm, left, right.into()).map(Value::from),
        _ => Ok(Value::NotImplemented),
    }
}

fn in_place(vm: &mut Vm, change: Change, this: This<Mutable>, other: Value) -> Res {
    if as_set(&vm.heap, other).is_none() {
        return Ok(Value::NotImplemented);
    }
    change(vm, this.inner.0, other)?;
    Ok(this.value)
}

/// The receiver and the operands of a method that takes any number of them.
fn operands<'a, T: FromArg>(vm: &mut Vm, args: Args<'a>, method: &str) -> Res<(T, &'a [Value])> {
    let (this, args) = args.split_first();
    args.named(vm, method, [])?;
    vm.charge(args.positional.len())?;
    Ok((T::from_arg(vm, this)?, args.positional))
}

fn union(vm: &mut Vm, args: Args, method: &str) -> Res {
    let (set, others) = operands(vm, args, method)?;
    let result = algebra::copy(vm, set)?;
    for &other in others {
        if as_set(&vm.heap, other) != Some(set) {
            super::update(vm, result, other)?;
        }
    }
    Ok(result.into())
}

fn intersection(vm: &mut Vm, args: Args, method: &str) -> Res<SetId> {
    match operands(vm, args, method)? {
        (set, []) => algebra::copy(vm, set),
        (set, others) => others.iter().try_fold(set, |common, &other| algebra::intersection(vm, common, other)),
    }
}

fn difference(vm: &mut Vm, args: Args, method: &str) -> Res {
    let (set, others) = operands(vm, args, method)?;
    let Some((&first, others)) = others.split_first() else { return algebra::copy(vm, set).map(Value::from) };
    let result = algebra::difference(vm, set, first)?;
    others.iter().try_for_each(|&other| algebra::difference_update(vm, result, other))?;
    Ok(result.into())
}

fn change_by_each(vm: &mut Vm, args: Args, method: &str, change: Change) -> Res {
    let (Mutable(set), others) = operands(vm, args, method)?;
    others.iter().try_for_each(|&other| change(vm, set, other))?;
    Ok(Value::None)
}

fn update(vm: &mut Vm, args: Args) -> Res {
    change_by_each(vm, args, "set.update", super::update)
}

fn difference_update(vm: &mut Vm, args: Args) -> Res {
    change_by_each(vm, args, "set.difference_update", algebra::difference_update)
}

fn intersection_update(vm: &mut Vm, args: Args) -> Res {
    let Mutable(set) = Mutable::from_arg(vm, args.split_first().0)?;
    let common = intersection(vm, args, "set.intersection_update")?;
    algebra::replace(vm, set, common);
    Ok(Value::None)
}

fn symmetric_difference_update(vm: &mut Vm, Mutable(set): Mutable, other: Value) -> Res<()> {
    algebra::symmetric_difference_update(vm, set, other)
}

fn add(vm: &mut Vm, Mutable(set): Mutable, item: Value) -> Res<()> {
    super::add(vm, set, item)
}

fn quick_add(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [Value::Set(set), item] if !heap[set].is_frozen && lookup::quick_add(heap, set, item) => Value::None,
        _ => Value::Unbound,
    }
}

/// Returns whether the item was there.
fn take(vm: &mut Vm, set: SetId, item: Value) -> Res<bool> {
    let entry = lookup::hashed_to_find(vm, item)?;
    lookup::discard(vm, set, entry)
}

fn discard(vm: &mut Vm, Mutable(set): Mutable, item: Value) -> Res<()> {
    take(vm, set, item).map(drop)
}

fn remove(vm: &mut Vm, Mutable(set): Mutable, item: Value) -> Res<()> {
    if take(vm, set, item)? { Ok(()) } else { Err(key_error(vm, item)) }
}

fn quick_remove(heap: &mut Heap, arguments: &[Value], if_absent: Value) -> Value {
    match *arguments {
        [Value::Set(set), item] if !heap[set].is_frozen => match lookup::quick_discard(heap, set, item) {
            Some(true) => Value::None,
            Some(false) => if_absent,
            None => Value::Unbound,
        },
        _ => Value::Unbound,
    }
}

fn pop(vm: &mut Vm, Mutable(set): Mutable) -> Res {
    let (item, passed) = vm[set].pop().ok_or_else(|| error!(KeyError, "pop from an empty set"))?;
    vm.charge(cost::skipping(passed))?;
    Ok(item)
}
