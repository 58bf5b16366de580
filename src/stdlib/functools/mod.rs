//! The hot paths of `functools`.

mod cache;
mod key;
mod partial;

use crate::prelude::*;
use crate::stdlib::_sandbox::calls::Call;

pub static MODULES: &[Module] = &[
    Module::new("functools").schema(include_str!("schema.txt")).source(include_str!("functools.py")),
    Module::new("_functools").natives(&[FUNCTIONS]).types(TYPES).forms(FORMS),
    Module::new("_partial_method").part_of("functools").source(include_str!("_partial_method.py")),
    Module::new("_single_dispatch").part_of("functools").source(include_str!("_single_dispatch.py")),
];

pub static TYPES: &[&Type] = &[&partial::PARTIAL, &partial::PLACEHOLDER, &key::KEY_WRAPPER, &cache::CACHED_FUNCTION];

pub static FORMS: &[&[crate::state::Form]] = &[cache::FORMS, key::FORMS, partial::FORMS];

pub static FUNCTIONS: &[Native] = &[
    native!(reduce, "_functools.reduce(function, iterable, /, initial=)"),
    native!(key::cmp_to_key, "_functools.cmp_to_key(mycmp)"),
    native!(cache::keep, "_functools.keep_result(cached, key, result, /)"),
    constant!(|vm: &mut Vm| vm.new_object(partial::Placeholder), "functools.Placeholder"),
];

/// Has the library make a wrapper's call, so that the thread can be set aside in it. `cache` has a cached function,
/// and the key under which that is to keep the result.
#[cold]
fn call_in_thread(vm: &mut Vm, function: Value, args: Args<'_>, cache: Option<(Value, Value)>) -> Res<Raise> {
    let (Call { positional, keywords }, (cached, key)) =
        (Call::store(vm, args)?, cache.unwrap_or((Value::None, Value::None)));
    let parts = vm.new_tuple(&[function, positional.into(), keywords.into(), cached, key])?;
    Ok(vm.hand_over("functools", "_call_in_thread", parts))
}

fn reduce(vm: &mut Vm, function: Value, iterable: Value, initial: Value) -> Res {
    if !vm.is_iterable(iterable) {
        fail!(TypeError, "reduce() arg 2 must support iteration");
    }
    let (pin, mut total) = (vm.pin(initial), initial);
    vm.for_each(iterable, |vm, item| {
        total = if total.is_bound() { vm.call(function, &[total, item])? } else { item };
        vm.repin(pin, total);
        Ok(())
    })?;
    total.bound().ok_or_else(|| error!(TypeError, "reduce() of empty iterable with no initial value"))
}

/// The `__get__` of a callable that binds as a function does.
fn bind_as_method(vm: &mut Vm, this: Value, instance: Value, _owner: Value) -> Res {
    if instance.is_none() { Ok(this) } else { vm.new_method(this, instance) }
}
