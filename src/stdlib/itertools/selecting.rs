//! `compress`, `dropwhile`, `takewhile`, `filterfalse` and `islice`.

use super::{class, pull, state};
use crate::builtins::iter;
use crate::builtins::iter::next_where;
use crate::prelude::*;
use crate::runtime::native::{Depth, QuickStep};
use crate::state::{Form, form};

pub static COMPRESS: Type =
    class!("compress", native!(compress, "compress(data, selectors)"), next_selected).passing_on_end_value();
pub static SLICE: Type = class!("islice", native!(slice, "islice(iterable, start, stop=, step=, /)"), next_in_slice)
    .passing_on_end_value()
    .quick_items(|heap, this, depth| quickly_in_slice(heap, this, depth, iter::quick_item))
    .quick_pairs(|heap, this, depth| quickly_in_slice(heap, this, depth, iter::quick_pair));

macro_rules! sieve_class {
    ($class:ident, $name:literal, $next:ident) => {
        pub static $class: Type = class!(
            $name,
            native!(
                |vm: &mut Vm, predicate: Value, iterable: Value| sieve(vm, &$class, predicate, iterable),
                concat!($name, "(predicate, iterable, /)")
            ),
            $next
        )
        .passing_on_end_value();
    };
}

sieve_class!(DROP_WHILE, "dropwhile", next_after_dropping);
sieve_class!(TAKE_WHILE, "takewhile", next_taken);
sieve_class!(FILTER_FALSE, "filterfalse", next_rejected);

#[derive(Clone, Copy)]
struct Compress {
    data: Value,
    selectors: Value,
}

state!(Compress, COMPRESS, data, selectors);

fn compress(vm: &mut Vm, data: Value, selectors: Value) -> Res<Ref<Compress>> {
    let (data, selectors) = (vm.iter(data)?, vm.iter(selectors)?);
    vm.new_object(Compress { data, selectors })
}

fn next_selected(vm: &mut Vm, this: Ref<Compress>) -> Res<Option<Value>> {
    let Compress { data, selectors } = vm[this];
    let scope = vm.scope();
    while let Some(item) = vm.next(data)?
        && let Some(selector) = vm.next(selectors)?
    {
        if vm.truth(selector)? {
            return Ok(Some(item));
        }
        vm.release(scope);
    }
    Ok(None)
}

/// An iterator that puts the items of another to a test.
#[derive(Clone, Copy)]
struct Sieve {
    class: &'static Type,
    predicate: Value,
    source: Value,
    /// Whether the test has yet failed.
    has_failed: bool,
}

impl Object for Sieve {
    fn class(&self) -> &'static Type {
        self.class
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.predicate, self.source]);
    }
}

fn sieve(vm: &mut Vm, class: &'static Type, predicate: Value, iterable: Value) -> Res<Ref<Sieve>> {
    let source = vm.iter(iterable)?;
    vm.new_object(Sieve { class, predicate, source, has_failed: false })
}

/// The next item, and whether the test has failed for it or an earlier one.
fn next_tested(vm: &mut Vm, this: Ref<Sieve>) -> Res<Option<(Value, bool)>> {
    let Sieve { predicate, source, has_failed, .. } = vm[this];
    let Some(item) = vm.next(source)? else { return Ok(None) };
    if !has_failed {
        let verdict = vm.call(predicate, &[item])?;
        vm[this].has_failed |= !vm.truth(verdict)?;
    }
    Ok(Some((item, vm[this].has_failed)))
}

fn next_after_dropping(vm: &mut Vm, this: Ref<Sieve>) -> Res<Option<Value>> {
    let scope = vm.scope();
    loop {
        match next_tested(vm, this)? {
            Some((_, false)) => vm.release(scope),
            found => return Ok(found.map(|(item, _)| item)),
        }
    }
}

fn next_taken(vm: &mut Vm, this: Ref<Sieve>) -> Res<Option<Value>> {
    let found = if vm[this].has_failed { None } else { next_tested(vm, this)? };
    Ok(found.and_then(|(item, has_failed)| if has_failed { vm.end_with(Value::Unbound) } else { Some(item) }))
}

fn next_rejected(vm: &mut Vm, this: Ref<Sieve>) -> Res<Option<Value>> {
    let Sieve { predicate, source, .. } = vm[this];
    next_where(vm, source, predicate, false)
}

#[derive(Clone, Copy)]
struct Slice {
    source: Value,
    /// The number of items drawn from the source.
    drawn: u64,
    /// The position of the next item to give.
    wanted: u64,
    stop: u64,
    step: u64,
}

state!(Slice, SLICE, source);

/// `default` for None, and nothing for what is not an index from zero to `i64::MAX`.
fn slice_bound(vm: &mut Vm, bound: Value, default: u64) -> Res<Option<u64>> {
    if !bound.is_bound() || bound.is_none() {
        return Ok(Some(default));
    }
    Ok(vm.try_index(bound)?.and_then(Value::small_int).and_then(|bound| bound.try_into().ok()))
}

fn slice(vm: &mut Vm, iterable: Value, first: Value, second: Value, step: Value) -> Res<Ref<Slice>> {
    const RANGE: &str = "for islice() must be None or an integer: 0 <= x <= sys.maxsize.";
    let (start, stop) = if second.is_bound() { (first, second) } else { (Value::None, first) };
    let (stop, wanted) = match (slice_bound(vm, stop, u64::MAX)?, slice_bound(vm, start, 0)?) {
        (Some(stop), Some(start)) => (stop, start),
        // CPython words -1 as a bad stop, and a lower number as a bad index.
        (None, _) if !matches!(stop, Value::Int(..-1)) => fail!(ValueError, "Stop argument {RANGE}"),
        _ => fail!(ValueError, "Indices {RANGE}"),
    };
    let Some(step @ 1..) = slice_bound(vm, step, 1)? else {
        fail!(ValueError, "Step for islice() must be a positive integer or None.");
    };
    let source = vm.iter(iterable)?;
    vm.new_object(Slice { source, drawn: 0, wanted, stop, step })
}

fn next_in_slice(vm: &mut Vm, this: Ref<Slice>) -> Res<Option<Value>> {
    let item = draw_wanted(vm, this);
    if !matches!(item, Ok(Some(_))) {
        vm[this].source = Value::Unbound;
    }
    item
}

fn quickly_in_slice<Item>(heap: &mut Heap, this: Value, depth: Depth, draw: QuickStep<Item>) -> Option<Item> {
    let this = heap.downcast::<Slice>(this)?;
    let slice @ Slice { source, drawn, wanted, stop, step } = heap[this];
    let item = (wanted..stop).contains(&drawn).then(|| draw(heap, source, depth))??;
    heap[this] = Slice { drawn: drawn + 1, wanted: wanted.saturating_add(step).min(stop), ..slice };
    Some(item)
}

fn draw_wanted(vm: &mut Vm, this: Ref<Slice>) -> Res<Option<Value>> {
    let scope = vm.scope();
    loop {
        let Slice { source, drawn, wanted, stop, step } = vm[this];
        let item = if drawn >= wanted.max(stop) { None } else { pull(vm, source)? };
        let slice = &mut vm[this];
        slice.drawn += 1;
        if item.is_none() || drawn >= wanted {
            slice.wanted = wanted.saturating_add(step).min(stop);
            return Ok(item);
        }
        vm.release(scope);
    }
}

pub static FORMS: &[Form] = &[
    form!(COMPRESS, Compress [] { data, selectors }),
    form!(SLICE, Slice [source] { drawn, wanted, stop, step } if |_, it| it.step > 0),
    form!(DROP_WHILE, Sieve [] { predicate, source, has_failed } with class { class: class }),
    form!(TAKE_WHILE, Sieve [] { predicate, source, has_failed } with class { class: class }),
    form!(FILTER_FALSE, Sieve [] { predicate, source } with class { class: class, has_failed: false }),
];
