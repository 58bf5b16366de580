//! `enumerate`, `zip`, `map`, `filter` and `reversed`.

use super::Iter;
use super::classes::{iterator_class, sized_class};
use crate::prelude::*;
use crate::runtime::heap::Tuple;

pub static ENUMERATE: Type = iterator_class!("enumerate")
    .constructor(native!(enumerate, "enumerate(iterable, start=)").quick(quick_enumerate))
    .subclassable()
    .generic();
pub static ZIP: Type = iterator_class!("zip").constructor(native!(raw zip, "zip(...)").quick(quick_zip)).subclassable();
pub static MAP: Type = iterator_class!("map").constructor(native!(raw map, "map(...)")).subclassable();
pub static FILTER: Type =
    iterator_class!("filter").constructor(native!(filter, "filter(function, iterable, /)")).subclassable();
pub static REVERSED: Type =
    sized_class!("reversed").constructor(native!(reversed, "reversed.__new__(sequence, /)")).subclassable();

fn enumerate(vm: &mut Vm, iterable: Value, start: Value) -> Res<Id<Iter>> {
    let count = if start.is_bound() { vm.index(start)? } else { Value::Int(0) };
    let source = vm.iter(iterable)?;
    vm.alloc(Iter::Enumerate { source, count })
}

fn quick_enumerate(heap: &mut Heap, arguments: &[Value]) -> Value {
    let (iterable, count) = match *arguments {
        [iterable] => (iterable, Value::Int(0)),
        [iterable, count @ Value::Int(_)] => (iterable, count),
        _ => return Value::Unbound,
    };
    let Some(source) = Iter::over(heap, iterable).filter(|_| heap.has_room()) else { return Value::Unbound };
    let source = heap.put(source).into();
    heap.put(Iter::Enumerate { source, count }).into()
}

pub(super) fn next_numbered(vm: &mut Vm, iterator: Id<Iter>, source: Value) -> Res<Option<Value>> {
    let Some(item) = vm.next(source)? else { return Ok(None) };
    let Iter::Enumerate { count, .. } = vm[iterator] else { return Ok(None) };
    let pair = vm.new_tuple(&[count, item])?;
    let count = match count {
        Value::Int(count) if count < i64::MAX => Value::Int(count + 1),
        _ => vm.binary(BinaryOp::Add, count, Value::Int(1))?,
    };
    vm[iterator] = Iter::Enumerate { source, count };
    Ok(Some(pair))
}

/// A tuple of an iterator over each.
pub fn iterators_of(vm: &mut Vm, iterables: &[Value]) -> Res<TupleId> {
    vm.charge(iterables.len())?;
    let iterators = iterables.iter().map(|&iterable| vm.iter(iterable)).collect::<Res<Tuple>>()?;
    vm.alloc(iterators)
}

fn strictness(vm: &mut Vm, args: Args, function: &str) -> Res<bool> {
    let [strict] = args.named(vm, function, ["strict"])?;
    bool::from_arg(vm, strict)
}

fn zip(vm: &mut Vm, args: Args) -> Res {
    let (is_strict, sources) = (strictness(vm, args, "zip")?, iterators_of(vm, args.positional)?);
    Ok(vm.alloc(Iter::Zip { is_strict, sources })?.into())
}

fn quick_zip(heap: &mut Heap, arguments: &[Value]) -> Value {
    let &[left, right] = arguments else { return Value::Unbound };
    let Some(sources) = Iter::over(heap, left).zip(Iter::over(heap, right)).filter(|_| heap.has_room()) else {
        return Value::Unbound;
    };
    let sources = <[Iter; 2]>::from(sources).map(|source| heap.put(source).into());
    let sources = heap.put(Tuple::from_slice(&sources));
    heap.put(Iter::Zip { is_strict: false, sources }).into()
}

fn map(vm: &mut Vm, args: Args) -> Res {
    let is_strict = strictness(vm, args, "map")?;
    let (function, iterables) = match args.positional {
        [function, iterables @ ..] if !iterables.is_empty() => (*function, iterables),
        _ => fail!(TypeError, "map() must have at least two arguments."),
    };
    let sources = iterators_of(vm, iterables)?;
    let function = vm.function_for_map(function)?;
    Ok(vm.alloc(Iter::Map { is_strict, sources, function })?.into())
}

/// The next item of each source, rooted.
fn next_row(vm: &mut Vm, sources: TupleId, is_strict: bool, function: &str) -> Res<Option<Tuple>> {
    let width = vm[sources].len();
    let mut row = Tuple::with_capacity(width);
    for column in 0..width {
        match vm.next(vm[sources][column])? {
            Some(item) => row.push(item),
            None if is_strict => {
                check_all_ended(vm, sources, column, function)?;
                vm.end_with(Value::Unbound);
                return Ok(None);
            }
            None => return Ok(None),
        }
    }
    Ok((width > 0).then_some(row))
}

fn check_all_ended(vm: &mut Vm, sources: TupleId, ended: usize, function: &str) -> Res<()> {
    let unequal = |column: usize, how: &str| {
        let earlier = if column == 1 { " " } else { "s 1-" };
        error!(ValueError, "{function}() argument {} is {how} than argument{earlier}{column}", column + 1)
    };
    if ended > 0 {
        return Err(unequal(ended, "shorter"));
    }
    for column in 1..vm[sources].len() {
        if vm.next(vm[sources][column])?.is_some() {
            return Err(unequal(column, "longer"));
        }
    }
    Ok(())
}

pub(super) fn next_zipped(vm: &mut Vm, sources: TupleId, is_strict: bool) -> Res<Option<Value>> {
    next_row(vm, sources, is_strict, "zip")?.map(|row| vm.alloc(row).map(Value::from)).transpose()
}

pub(super) fn next_mapped(vm: &mut Vm, function: Value, sources: TupleId, is_strict: bool) -> Res<Option<Value>> {
    if let (&[source], false) = (vm[sources].as_slice(), is_strict) {
        return vm.next(source)?.map(|item| vm.call(function, &[item])).transpose();
    }
    next_row(vm, sources, is_strict, "map")?.map(|row| vm.call(function, &row)).transpose()
}

fn filter(vm: &mut Vm, predicate: Value, iterable: Value) -> Res<Id<Iter>> {
    let source = vm.iter(iterable)?;
    vm.alloc(Iter::Filter { source, predicate })
}

/// The next item for which the truth of `predicate(item)`, or of the item itself if that is None, is `wanted`.
pub fn next_where(vm: &mut Vm, source: Value, predicate: Value, wanted: bool) -> Res<Option<Value>> {
    let scope = vm.scope();
    while let Some(item) = vm.next(source)? {
        let verdict = if predicate.is_none() { item } else { vm.call(predicate, &[item])? };
        if vm.truth(verdict)? == wanted {
            return Ok(Some(item));
        }
        vm.release(scope);
    }
    Ok(None)
}

fn reversed(vm: &mut Vm, sequence: Value) -> Res {
    match vm.special(sequence, names::REVERSED) {
        Some(method) if !method.is_none() => vm.call_found(method, sequence, Args::default()),
        None if vm.has_special(sequence, names::GETITEM) => {
            let remaining = vm.len(sequence)?;
            Ok(vm.alloc(Iter::Reversed { sequence, remaining })?.into())
        }
        _ => fail!(TypeError, "'{}' object is not reversible", vm.type_name(sequence)),
    }
}
