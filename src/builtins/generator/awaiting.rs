//! What `await`, `yield from` and `async for` make of their operands.

use super::{Generator, GeneratorId, State, close, send, throw};
use crate::eval::code::CodeKind;
use crate::prelude::*;

/// Where a value is awaited, for the error if it cannot be.
#[derive(Clone, Copy)]
pub enum AwaitSite {
    Expression,
    /// The result of this method of a context manager.
    With(&'static str),
}

fn is_coroutine(vm: &Vm, value: Value) -> bool {
    matches!(value, Value::Generator(id) if vm[id].kind == CodeKind::Coroutine || vm[id].is_awaitable)
}

/// The iterator that `await value` drives.
pub fn awaitable(vm: &mut Vm, value: Value, site: AwaitSite) -> Res {
    if let (Value::Generator(id), true) = (value, is_coroutine(vm, value)) {
        if vm[id].state == State::Delegating && vm[id].kind == CodeKind::Coroutine {
            fail!(RuntimeError, "coroutine is being awaited already");
        }
        return Ok(value);
    }
    match (vm.call_special(value, names::AWAIT, &[])?, site) {
        (Some(iterator), _) if is_coroutine(vm, iterator) => fail!(TypeError, "__await__() returned a coroutine"),
        (Some(iterator), _) if vm.has_special(iterator, names::NEXT) => Ok(iterator),
        (Some(other), _) => fail!(TypeError, "__await__() returned non-iterator of type '{}'", vm.type_name(other)),
        // A script may await what a tool returned, whether or not the tool is async.
        (None, AwaitSite::Expression) if vm.is_tool_result(value) => vm.call_library("_awaiting", "ready", &[value]),
        (None, AwaitSite::Expression) => fail!(TypeError, "'{}' object can't be awaited", vm.type_name(value)),
        (None, AwaitSite::With(method)) => {
            let class = vm.type_name(value);
            fail!(TypeError, "'async with' received an object from {method} that does not implement __await__: {class}")
        }
    }
}

/// The iterator that `yield from iterable` drives in the generator `running`.
pub fn delegate_of(vm: &mut Vm, iterable: Value, running: Option<Id<Generator>>) -> Res {
    match iterable {
        Value::Generator(id) if vm[id].kind == CodeKind::Coroutine => {
            if !running.is_some_and(|running| vm[running].is_awaitable) {
                fail!(TypeError, "cannot 'yield from' a coroutine object in a non-coroutine generator");
            }
            Ok(iterable)
        }
        _ => vm.iter(iterable),
    }
}

pub fn async_iter(vm: &mut Vm, iterable: Value) -> Res {
    match vm.call_special(iterable, names::AITER, &[])? {
        Some(iterator) if vm.has_special(iterator, names::ANEXT) => Ok(iterator),
        Some(other) => {
            let class = vm.type_name(other);
            fail!(TypeError, "'async for' received an object from __aiter__ that does not implement __anext__: {class}")
        }
        None => {
            fail!(TypeError, "'async for' requires an object with __aiter__ method, got {}", vm.type_name(iterable))
        }
    }
}

pub fn async_next(vm: &mut Vm, iterator: Value) -> Res {
    if let Value::Generator(id) = iterator
        && vm[id].kind == CodeKind::AsyncGenerator
    {
        return super::asynchronous::asend(vm, id, Value::None).map(Value::from);
    }
    let Some(next) = vm.call_special(iterator, names::ANEXT, &[])? else {
        fail!(TypeError, "'async for' requires an iterator with __anext__ method, got {}", vm.type_name(iterator));
    };
    awaitable(vm, next, AwaitSite::Expression).map_err(|cause| {
        let raise = error!(TypeError, "'async for' received an invalid object from __anext__: {}", vm.type_name(next));
        vm.caused_by(raise, cause)
    })
}

/// What `coroutine.__await__()` returns.
#[derive(Clone)]
pub struct CoroutineWrapper(pub GeneratorId);

impl Object for CoroutineWrapper {
    fn class(&self) -> &'static Type {
        &COROUTINE_WRAPPER
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.0);
    }
}

type Wrapper = Ref<CoroutineWrapper>;

pub static COROUTINE_WRAPPER: Type = Type::new("coroutine_wrapper").inert().members(&[&[
    native!(|_: &mut Vm, this: Wrapper| Ok(this), "coroutine_wrapper.__iter__(self)"),
    native!(|vm: &mut Vm, this: Wrapper| send(vm, vm[this].0, Value::None), "coroutine_wrapper.__next__(self)"),
    native!(
        |vm: &mut Vm, this: Wrapper, value: Value| send(vm, vm[this].0, value),
        "coroutine_wrapper.send(self, value, /)"
    ),
    native!(throw_through, "coroutine_wrapper.throw(self, type, value=, traceback=, /)"),
    native!(|vm: &mut Vm, this: Wrapper| close(vm, vm[this].0), "coroutine_wrapper.close(self)"),
]]);

pub fn wrap(vm: &mut Vm, coroutine: GeneratorId) -> Res<Wrapper> {
    vm.new_object(CoroutineWrapper(coroutine))
}

fn throw_through(vm: &mut Vm, this: Wrapper, class: Value, value: Option<Value>, traceback: Option<Value>) -> Res {
    throw(vm, vm[this].0, class, value, traceback)
}
