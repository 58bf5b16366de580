//! The parts of `OrderedDict` that a subclass of `dict` cannot do quickly, or at all, in Python.

use crate::builtins::dict::{self, Dict};
use crate::prelude::*;
use crate::state::{Form, Parts, Stage};

pub static FUNCTIONS: &[Native] = &[
    native!(move_to_end, "OrderedDict.move_to_end(self, key, last=)"),
    native!(pop_item, "OrderedDict.popitem(self, last=)"),
    native!(iterate, "_structure.ordered_iterator(dict, keys, values, backwards, /)"),
];

fn move_to_end(vm: &mut Vm, this: DictId, key: Value, last: Opt<bool>) -> Res<()> {
    if dict::move_to_end(vm, this, key, last.0.unwrap_or(true))? { Ok(()) } else { Err(dict::key_error(vm, key)) }
}

fn pop_item(vm: &mut Vm, this: DictId, last: Opt<bool>) -> Res {
    if vm[this].is_empty() {
        let message = vm.new_str("dictionary is empty")?;
        return Err(dict::key_error(vm, message));
    }
    if last.0.unwrap_or(true) {
        return vm.call_method(this.into(), "popitem", &[]);
    }
    let (key, value) = dict::pop_first(vm, this)?.unwrap_or((Value::None, Value::None));
    vm.new_tuple(&[key, value])
}

/// Adding or removing a key changes the length or the last key, and moving one changes the first or the last.
#[derive(Clone, Copy, PartialEq)]
struct Outline {
    length: usize,
    end: usize,
    outer_keys: [Value; 2],
}

impl Outline {
    fn of(dict: &Dict) -> Self {
        let outer = [dict.entry_from(0), dict.entry_before(usize::MAX)];
        let outer_keys = outer.map(|entry| entry.map_or(Value::None, |(key, ..)| key));
        Self { length: dict.len(), end: dict.positions().end, outer_keys }
    }
}

#[derive(Clone, Copy)]
struct OrderedIterator {
    dict: DictId,
    outline: Outline,
    position: usize,
    remaining: usize,
    gives_keys: bool,
    gives_values: bool,
    is_backwards: bool,
}

impl Object for OrderedIterator {
    fn class(&self) -> &'static Type {
        &ORDERED_ITERATOR
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.dict);
        tracer.values(&self.outline.outer_keys);
    }
}

static ORDERED_ITERATOR: Type = Type::new("odict_iterator")
    .inert()
    .iterator(next)
    .members(&[&[native!(reduce, "odict_iterator.__reduce__(self)")]]);

/// `iter` and a list of the items that are left.
fn reduce(vm: &mut Vm, this: Ref<OrderedIterator>) -> Res {
    let twin = vm.new_object(vm[this])?;
    let items = vm.items(twin.into())?;
    let items = vm.new_list(items)?;
    let arguments = vm.new_tuple(&[items])?;
    vm.new_tuple(&[crate::builtins::functions::find("iter").unwrap_or(Value::None), arguments])
}

fn iterate(vm: &mut Vm, dict: DictId, gives_keys: bool, gives_values: bool, is_backwards: bool) -> Res {
    let (outline, position) = (Outline::of(&vm[dict]), if is_backwards { usize::MAX } else { 0 });
    let remaining = outline.length;
    let iterator = OrderedIterator { dict, outline, position, remaining, gives_keys, gives_values, is_backwards };
    Ok(vm.new_object(iterator)?.into())
}

fn next(vm: &mut Vm, this: Value) -> Res<Option<Value>> {
    let this = Ref::<OrderedIterator>::from_arg(vm, this)?;
    let state = vm[this];
    // As in CPython, a change after the last item goes unnoticed.
    if state.remaining == 0 {
        return Ok(None);
    }
    let dict = &vm[state.dict];
    let entry = if state.is_backwards { dict.entry_before(state.position) } else { dict.entry_from(state.position) };
    let Some((key, value, position)) = entry.filter(|_| Outline::of(dict) == state.outline) else {
        vm[this].remaining = 0;
        fail!(RuntimeError, "OrderedDict mutated during iteration");
    };
    vm[this] = OrderedIterator { position, remaining: state.remaining - 1, ..state };
    vm.charge_items(state.position.min(state.outline.end).abs_diff(position))?;
    match (state.gives_keys, state.gives_values) {
        (true, true) => vm.new_tuple(&[key, value]).map(Some),
        (true, false) => Ok(Some(key)),
        (false, _) => Ok(Some(value)),
    }
}

pub static FORMS: &[Form] = &[Form::new(&ORDERED_ITERATOR, save, load).stage(Stage::Walking)];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let this = Ref::<OrderedIterator>::from_arg(vm, value)?;
    let OrderedIterator { dict, outline, remaining, gives_keys, gives_values, is_backwards, .. } = vm[this];
    let has_changed = Outline::of(&vm[dict]) != outline;
    let flags = [gives_keys, gives_values, is_backwards, has_changed].map(Value::from);
    Ok([&[dict.into(), remaining.into()], &flags[..]].concat())
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (dict, remaining): (_, usize) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    let mut flag = || parts.take::<bool>(&vm.heap);
    let (gives_keys, gives_values, is_backwards, has_changed) = (flag()?, flag()?, flag()?, flag()?);
    let made = iterate(vm, dict, gives_keys, gives_values, is_backwards)?;
    let made = Ref::<OrderedIterator>::from_arg(vm, made)?;
    let scope = vm.scope();
    while vm[made].remaining > remaining {
        vm.next(made.into())?;
        vm.release(scope);
    }
    let mut iterator = OrderedIterator { remaining, ..vm[made] };
    if has_changed {
        // No dict has this outline, so the next step fails.
        iterator.outline.length = usize::MAX;
    }
    Ok(Box::new(iterator))
}
