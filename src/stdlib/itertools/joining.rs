//! `chain` and `zip_longest`.

use super::{class, pull, state};
use crate::builtins::iter::{iterators_of, quick_item, quick_pair};
use crate::prelude::*;
use crate::runtime::heap::Tuple;
use crate::state::{Form, Parts, form, malformed};

pub static CHAIN: Type = class!("chain", native!(raw chain, "chain(...)"), next_in_chain)
    .members(&[&[native!(from_iterable, "chain.from_iterable(cls, iterable, /)")]])
    .quick_items(|heap, this, depth| quick_item(heap, heap.object::<Chain>(this)?.current, depth))
    .quick_pairs(|heap, this, depth| quick_pair(heap, heap.object::<Chain>(this)?.current, depth))
    .generic();
pub static ZIP_LONGEST: Type = class!("zip_longest", native!(raw zip_longest, "zip_longest(...)"), next_row);

/// Each field is an iterator, or unbound when there is none.
#[derive(Clone, Copy)]
struct Chain {
    iterables: Value,
    current: Value,
}

state!(Chain, CHAIN, iterables, current);

fn chain(vm: &mut Vm, args: Args) -> Res {
    args.named(vm, "chain", [])?;
    let iterables = vm.new_tuple(args.positional)?;
    from_iterable(vm, Value::Type(&CHAIN), iterables)
}

fn from_iterable(vm: &mut Vm, class: Value, iterables: Value) -> Res {
    let iterables = vm.iter(iterables)?;
    let chain = vm.new_object(Chain { iterables, current: Value::Unbound })?;
    vm.new_instance(class, chain.into())
}

fn next_in_chain(vm: &mut Vm, this: Ref<Chain>) -> Res<Option<Value>> {
    let scope = vm.scope();
    loop {
        if let Some(item) = pull(vm, vm[this].current)? {
            return Ok(Some(item));
        }
        let following =
            pull(vm, vm[this].iterables).and_then(|next| next.map(|iterable| vm.iter(iterable)).transpose());
        let Ok(Some(current)) = following else {
            vm[this] = Chain { iterables: Value::Unbound, current: Value::Unbound };
            return following;
        };
        vm[this].current = current;
        vm.release(scope);
    }
}

#[derive(Clone, Copy)]
struct ZipLongest {
    /// No script can reach this tuple. A source that has ended is unbound.
    sources: TupleId,
    /// How many have not ended; zero after an error.
    active: usize,
    filler: Value,
}

state!(ZipLongest, ZIP_LONGEST, sources, filler);

fn zip_longest(vm: &mut Vm, args: Args) -> Res {
    let [filler] = args
        .named(vm, "zip_longest", ["fillvalue"])
        .map_err(|_| error!(TypeError, "zip_longest() got an unexpected keyword argument"))?;
    let (sources, filler) = (iterators_of(vm, args.positional)?, filler.bound().unwrap_or(Value::None));
    Ok(vm.new_object(ZipLongest { sources, active: args.positional.len(), filler })?.into())
}

fn next_row(vm: &mut Vm, this: Ref<ZipLongest>) -> Res<Option<Value>> {
    let ZipLongest { sources, active: 1.., filler } = vm[this] else { return Ok(None) };
    let width = vm[sources].len();
    vm.charge_items(width)?;
    let mut row = Tuple::with_capacity(width);
    for column in 0..width {
        let item = pull(vm, vm[sources][column]).inspect_err(|_| vm[this].active = 0)?;
        if item.is_none() && std::mem::take(&mut vm[sources][column]).is_bound() {
            vm[this].active = vm[this].active.saturating_sub(1);
        }
        if vm[this].active == 0 {
            return Ok(None);
        }
        row.push(item.unwrap_or(filler));
    }
    Ok(Some(vm.alloc(row)?.into()))
}

pub static FORMS: &[Form] = &[form!(CHAIN, Chain [iterables, current] {}), Form::new(&ZIP_LONGEST, save_zip, load_zip)];

/// After an error, all the sources count as ended.
fn save_zip(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let &ZipLongest { sources, active, filler } = vm.heap.object(value).ok_or_else(malformed)?;
    let sources: &[Value] = if active > 0 { &vm[sources] } else { &[] };
    Ok([&[filler], sources].concat())
}

fn load_zip(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (filler, sources) = (parts.take(&vm.heap)?, std::mem::take(&mut parts.0));
    let active = sources.iter().filter(|source| source.is_bound()).count();
    Ok(Box::new(ZipLongest { sources: vm.alloc(Tuple::from_slice(sources))?, active, filler }))
}
