//! Asynchronous generators, and the awaitables that step them.

use super::{COMMON, GeneratorId, State, delegate, exception_to_throw, frame, is_suspended, stop_iteration};
use crate::eval::vm::{Outcome, Resumption};
use crate::prelude::*;

pub static ASYNC_GENERATOR: Type = Type::new("async_generator").inert().generic().members(&[
    COMMON,
    &[
        native!(|_: &mut Vm, this: GeneratorId| Ok(this), "async_generator.__aiter__(self)"),
        native!(|vm: &mut Vm, this: GeneratorId| asend(vm, this, Value::None), "async_generator.__anext__(self)"),
        native!(asend, "async_generator.asend(self, value, /)"),
        native!(athrow, "async_generator.athrow(self, type, value=, traceback=, /)"),
        native!(aclose, "async_generator.aclose(self)"),
        getter!(|vm: &mut Vm, this: GeneratorId| Ok(is_busy(vm, this)), "async_generator.ag_running"),
        getter!(is_suspended, "async_generator.ag_suspended"),
        getter!(delegate, "async_generator.ag_await"),
        getter!(frame, "async_generator.ag_frame"),
    ],
]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Send,
    Throw,
    Close,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Fresh,
    Started,
    Done,
}

/// Awaits one item of an asynchronous generator.
#[derive(Clone, Copy)]
pub struct Step {
    pub generator: GeneratorId,
    pub request: Request,
    /// The value to send, or the exception to throw.
    pub argument: Value,
    pub progress: Progress,
}

impl Object for Step {
    fn class(&self) -> &'static Type {
        if self.request == Request::Send { &ASEND } else { &ATHROW }
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.generator.into(), self.argument]);
    }
}

pub static ASEND: Type = Type::new("async_generator_asend").inert().members(&[STEP_MEMBERS]);
pub static ATHROW: Type = Type::new("async_generator_athrow").inert().members(&[STEP_MEMBERS]);

static STEP_MEMBERS: &[Native] = &[
    native!(|_: &mut Vm, this: Ref<Step>| Ok(this), "async_generator_asend.__await__(self)"),
    native!(|_: &mut Vm, this: Ref<Step>| Ok(this), "async_generator_asend.__iter__(self)"),
    native!(
        |vm: &mut Vm, this: Ref<Step>| advance(vm, this, Resumption::Send(Value::None)),
        "async_generator_asend.__next__(self)"
    ),
    native!(
        |vm: &mut Vm, this: Ref<Step>, value: Value| advance(vm, this, Resumption::Send(value)),
        "async_generator_asend.send(self, value, /)"
    ),
    native!(throw, "async_generator_asend.throw(self, type, value=, traceback=, /)"),
    native!(close, "async_generator_asend.close(self)"),
];

fn is_busy(vm: &Vm, generator: GeneratorId) -> bool {
    matches!(vm[generator].state, State::Running | State::Delegating)
}

fn new_step(vm: &mut Vm, generator: GeneratorId, request: Request, argument: Value) -> Res<Ref<Step>> {
    vm.new_object(Step { generator, request, argument, progress: Progress::Fresh })
}

pub(super) fn asend(vm: &mut Vm, this: GeneratorId, value: Value) -> Res<Ref<Step>> {
    new_step(vm, this, Request::Send, value)
}

fn athrow(
    vm: &mut Vm,
    this: GeneratorId,
    class: Value,
    value: Option<Value>,
    traceback: Option<Value>,
) -> Res<Ref<Step>> {
    let exception = exception_to_throw(vm, class, value, traceback)?;
    new_step(vm, this, Request::Throw, exception)
}

fn aclose(vm: &mut Vm, this: GeneratorId) -> Res<Ref<Step>> {
    let exit = vm.call((&exceptions::GeneratorExit).into(), &[])?;
    new_step(vm, this, Request::Close, exit)
}

/// What to resume the generator with when the step is first driven by `signal`.
fn first_signal(vm: &Vm, step: Step, signal: Resumption) -> Res<Resumption> {
    if is_busy(vm, step.generator) {
        let method = match step.request {
            Request::Send => "anext",
            Request::Throw => "athrow",
            Request::Close => "aclose",
        };
        fail!(RuntimeError, "{method}(): asynchronous generator is already running");
    }
    Ok(match (step.request, signal) {
        (Request::Send, Resumption::Send(Value::None)) => Resumption::Send(step.argument),
        (Request::Send, _) | (_, Resumption::Throw(_)) => signal,
        _ if vm[step.generator].state == State::Finished => fail!(StopIteration),
        (_, Resumption::Send(Value::None)) => Resumption::Throw(step.argument),
        _ => fail!(RuntimeError, "can't send non-None value to a just-started coroutine"),
    })
}

fn advance(vm: &mut Vm, this: Ref<Step>, signal: Resumption) -> Res {
    match drive_step(vm, this, signal)? {
        Outcome::Yielded(value) => Ok(value),
        Outcome::Returned(item) => Err(stop_iteration(vm, item)),
    }
}

/// The generator's item is what the step returns. `await` takes it from here, and so makes no StopIteration for it.
pub fn drive_step(vm: &mut Vm, this: Ref<Step>, signal: Resumption) -> Res<Outcome> {
    let step = vm[this];
    // Anything but a suspension ends the step.
    vm[this].progress = Progress::Done;
    let signal = match (step.progress, step.request) {
        (Progress::Done, Request::Send) => fail!(RuntimeError, "cannot reuse already awaited __anext__()/asend()"),
        (Progress::Done, _) => fail!(RuntimeError, "cannot reuse already awaited aclose()/athrow()"),
        (Progress::Fresh, _) => first_signal(vm, step, signal)?,
        (Progress::Started, _) => signal,
    };
    let is_closing = step.request == Request::Close;
    match vm.resume(step.generator, signal) {
        Ok(Outcome::Yielded(value)) if vm[step.generator].state == State::Delegating => {
            vm[this].progress = Progress::Started;
            Ok(Outcome::Yielded(value))
        }
        Ok(Outcome::Yielded(_)) if is_closing => fail!(RuntimeError, "async generator ignored GeneratorExit"),
        Ok(Outcome::Yielded(value)) => Ok(Outcome::Returned(value)),
        Ok(Outcome::Returned(_)) if is_closing => fail!(StopIteration),
        Ok(Outcome::Returned(_)) => fail!(StopAsyncIteration),
        Err(raise) if is_closing && raise.is(vm, &exceptions::GeneratorExit) => fail!(StopIteration),
        Err(raise) => Err(raise),
    }
}

fn throw(vm: &mut Vm, this: Ref<Step>, class: Value, value: Option<Value>, traceback: Option<Value>) -> Res {
    let exception = exception_to_throw(vm, class, value, traceback)?;
    advance(vm, this, Resumption::Throw(exception))
}

fn close(vm: &mut Vm, this: Ref<Step>) -> Res<()> {
    use exceptions::{GeneratorExit, StopAsyncIteration, StopIteration};
    if vm[this].progress == Progress::Done {
        return Ok(());
    }
    match throw(vm, this, (&GeneratorExit).into(), None, None) {
        Ok(_) => fail!(RuntimeError, "coroutine ignored GeneratorExit"),
        Err(raise) if [&StopIteration, &StopAsyncIteration, &GeneratorExit].iter().any(|class| raise.is(vm, class)) => {
            Ok(())
        }
        Err(raise) => Err(raise),
    }
}

/// The builtin `anext`.
pub fn anext(vm: &mut Vm, iterator: Value, default: Value) -> Res {
    let Some(next) = vm.call_special(iterator, names::ANEXT, &[])? else {
        fail!(TypeError, "'{}' object is not an async iterator", vm.type_name(iterator));
    };
    if default.is_bound() { vm.call_library("_awaiting", "or_default", &[next, default]) } else { Ok(next) }
}
