//! `partial` and its `Placeholder`.

use crate::builtins::dict;
use crate::prelude::*;
use crate::state::{Form, Parts};
use crate::stdlib::_sandbox::calls::{Call, call_repr};

#[derive(Clone)]
pub struct Placeholder;

impl Object for Placeholder {
    fn class(&self) -> &'static Type {
        &PLACEHOLDER
    }
}

pub static PLACEHOLDER: Type = Type::new("functools._PlaceholderType")
    .inert()
    .constructor(native!(|vm: &mut Vm| vm.import_member("functools", "Placeholder"), "PlaceholderType()"))
    .members(&[&[
        native!(|_: &mut Vm| Ok("Placeholder"), "_PlaceholderType.__repr__(self)"),
        native!(reduce_placeholder, "_PlaceholderType.__reduce__(self)"),
    ]]);

fn reduce_placeholder(vm: &mut Vm) -> Res {
    let arguments = vm.new_tuple(&[])?;
    vm.new_tuple(&[(&PLACEHOLDER).into(), arguments])
}

#[derive(Clone, Copy)]
pub struct Partial {
    function: Value,
    stored: Call,
}

impl Object for Partial {
    fn class(&self) -> &'static Type {
        &PARTIAL
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.function);
        self.stored.trace(tracer);
    }
}

pub static PARTIAL: Type = Type::new("functools.partial")
    .inert()
    .constructor(native!(raw new, "partial(...)"))
    .subclassable()
    .with_attributes()
    .generic()
    .members(&[&[
        native!(raw call, "partial.__call__(self, ...)"),
        native!(super::bind_as_method, "partial.__get__(self, instance, owner=, /)"),
        native!(repr, "partial.__repr__(self)"),
        native!(reduce, "partial.__reduce__(self)"),
        native!(set_state, "partial.__setstate__(self, state, /)"),
        getter!(|vm: &mut Vm, this: Ref<Partial>| Ok(vm[this].function), "partial.func"),
        getter!(|vm: &mut Vm, this: Ref<Partial>| Ok(vm[this].stored.positional), "partial.args"),
        getter!(|vm: &mut Vm, this: Ref<Partial>| Ok(vm[this].stored.keywords), "partial.keywords"),
    ]]);

fn is_placeholder(vm: &Vm, value: Value) -> bool {
    matches!(value, Value::Object(_)) && vm.heap.object::<Placeholder>(value).is_some()
}

fn refuse_trailing_placeholder(vm: &Vm, positional: &[Value]) -> Res<()> {
    if positional.last().is_some_and(|&last| is_placeholder(vm, last)) {
        fail!(TypeError, "trailing Placeholders are not allowed");
    }
    Ok(())
}

/// The stored arguments with `given` in their placeholders and after them, and how many placeholders are left.
fn merge_positional(vm: &mut Vm, stored: TupleId, given: &[Value]) -> Res<(smallvec::SmallVec<[Value; 8]>, usize)> {
    vm.root(stored);
    vm.charge_items(vm[stored].len() + given.len())?;
    let (mut given, mut unfilled) = (given.iter().copied(), 0);
    let mut merged = smallvec::SmallVec::from_slice(&vm[stored]);
    for slot in merged.iter_mut().filter(|slot| is_placeholder(vm, **slot)) {
        match given.next() {
            Some(value) => *slot = value,
            None => unfilled += 1,
        }
    }
    merged.extend(given);
    Ok((merged, unfilled))
}

fn merge_keywords(vm: &mut Vm, stored: DictId, given: &[(StrId, Value)]) -> Res<Vec<(StrId, Value)>> {
    if vm[stored].is_empty() {
        return Ok(given.to_vec());
    }
    let merged = dict::copy(vm, stored)?;
    dict::update(vm, merged, Value::Unbound, given)?;
    vm.keywords_of(merged)
}

/// The partial that `function` is, if calling it does nothing more and it has no attributes to lose.
fn plain_partial(vm: &mut Vm, function: Value) -> Res<Option<Partial>> {
    let Some(&inner) = vm.heap.object::<Partial>(function) else { return Ok(None) };
    let attributes = vm.attribute_snapshot(function, true)?;
    Ok((vm[attributes].is_empty() && !vm.overrides(function, "__call__")).then_some(inner))
}

fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    let (function, args) = args.split_first();
    if !function.is_bound() {
        fail!(TypeError, "type 'partial' takes at least one argument");
    }
    if !vm.is_callable(function) {
        fail!(TypeError, "the first argument must be callable");
    }
    refuse_trailing_placeholder(vm, args.positional)?;
    if args.keywords.iter().any(|&(_, value)| is_placeholder(vm, value)) {
        fail!(TypeError, "Placeholder cannot be passed as a keyword argument");
    }
    let partial = match plain_partial(vm, function)? {
        Some(Partial { function, stored }) => {
            let (positional, _) = merge_positional(vm, stored.positional, args.positional)?;
            let keywords = merge_keywords(vm, stored.keywords, args.keywords)?;
            Partial { function, stored: Call::store(vm, Args { positional: &positional, keywords: &keywords })? }
        }
        None => Partial { function, stored: Call::store(vm, args)? },
    };
    Ok(vm.new_object(partial)?.into())
}

fn call(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, args) = args.split_first();
    let this = Ref::<Partial>::from_arg(vm, this)?;
    let Partial { function, stored } = vm[this];
    // The call may replace them through `__setstate__`.
    vm.root(function);
    vm.root(stored.keywords);
    let (positional, unfilled) = merge_positional(vm, stored.positional, args.positional)?;
    if unfilled > 0 {
        let (given, least) = (args.positional.len(), args.positional.len() + unfilled);
        fail!(TypeError, "missing positional arguments in 'partial' call; expected at least {least}, got {given}");
    }
    let keywords = merge_keywords(vm, stored.keywords, args.keywords)?;
    let args = Args { positional: &positional, keywords: &keywords };
    if vm.can_hand_over() {
        return Err(super::call_in_thread(vm, function, args, None)?);
    }
    vm.nested(|vm| vm.call_with(function, args))
}

fn repr(vm: &mut Vm, this: This<Ref<Partial>>) -> Res<TextBuf> {
    let class = vm.type_of(this.value);
    let (module, name) = (vm.get_attr(class, "__module__")?, vm.get_attr(class, "__qualname__")?);
    let name = format!("{}.{}", vm.to_text(module)?, vm.to_text(name)?);
    let Partial { function, stored } = vm[this.inner];
    call_repr(vm, this.value, &name, Some(function), stored)
}

fn reduce(vm: &mut Vm, this: This<Ref<Partial>>) -> Res {
    let Partial { function, stored } = vm[this.inner];
    let attributes = vm.attribute_snapshot(this.value, true)?;
    let attributes = if vm[attributes].is_empty() { Value::None } else { attributes.into() };
    let state = vm.new_tuple(&[function, stored.positional.into(), stored.keywords.into(), attributes])?;
    let arguments = vm.new_tuple(&[function])?;
    vm.new_tuple(&[vm.type_of(this.value), arguments, state])
}

fn set_state(vm: &mut Vm, this: This<Ref<Partial>>, state: Value) -> Res<()> {
    let invalid = || error!(TypeError, "invalid partial state");
    let Value::Tuple(state) = vm.heap.payload(state) else { return Err(invalid()) };
    let [function, positional, keywords, attributes] = vm[state][..] else { return Err(invalid()) };
    let keywords = if keywords.is_none() { dict::new(vm)?.into() } else { vm.heap.payload(keywords) };
    let (Value::Tuple(positional), Value::Dict(keywords)) = (vm.heap.payload(positional), keywords) else {
        return Err(invalid());
    };
    if !vm.is_callable(function) {
        return Err(invalid());
    }
    refuse_trailing_placeholder(vm, &vm[positional])?;
    vm[this.inner] = Partial { function, stored: Call { positional, keywords } };
    if !attributes.is_none() {
        vm.call_library("_sandbox", "set_instance_state", &[this.value, attributes])?;
    }
    Ok(())
}

pub static FORMS: &[Form] = &[Form::new(&PARTIAL, save, load)];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let this = Ref::<Partial>::from_arg(vm, value)?;
    let Partial { function, stored } = vm[this];
    Ok(vec![function, stored.positional.into(), stored.keywords.into()])
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (function, positional, keywords) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    Ok(Box::new(Partial { function, stored: Call { positional, keywords } }))
}
