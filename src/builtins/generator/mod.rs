//! Generators, coroutines and asynchronous generators: a frame that is off the stack.

mod asynchronous;
mod awaiting;
mod stored;

pub use asynchronous::{ASYNC_GENERATOR, anext};
pub use awaiting::{AwaitSite, async_iter, async_next, awaitable, delegate_of};
pub use stored::FORMS;

use super::object::address;
use super::traceback::{Traceback, no_frame};
use crate::eval::code::{CodeKind, Reg};
use crate::eval::vm::{Frame, Outcome, Resume, Resumption};
use crate::prelude::*;
use crate::runtime::heap::{MoveBlock, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Created,
    /// Suspended at a `yield`.
    Yielded,
    /// Suspended inside `yield from` or `await`.
    Delegating,
    Running,
    Finished,
}

#[derive(Clone)]
pub struct Generator {
    pub kind: CodeKind,
    pub state: State,
    pub frame: Frame,
    /// The live registers, while it is not running.
    pub registers: Vec<Value>,
    /// Where a sent value goes.
    pub receiver: Reg,
    /// A generator that `types.coroutine` has made fit for `await`.
    pub is_awaitable: bool,
}

impl Default for Generator {
    fn default() -> Self {
        Self::new(CodeKind::Generator, Frame::new(Id::DANGLING, Id::DANGLING, 0, 0, Resume::Native), Vec::new())
    }
}

impl Generator {
    pub fn new(kind: CodeKind, frame: Frame, registers: Vec<Value>) -> Self {
        Self { kind, state: State::Created, frame, registers, receiver: 0, is_awaitable: false }
    }

    pub fn class(&self) -> &'static Type {
        match self.kind {
            CodeKind::Coroutine => &COROUTINE,
            CodeKind::AsyncGenerator => &ASYNC_GENERATOR,
            _ => &GENERATOR,
        }
    }

    pub fn noun(&self) -> &'static str {
        noun(self.kind)
    }

    /// Whether a loop can take its next item.
    #[inline(always)]
    pub fn can_step(&self) -> bool {
        self.kind == CodeKind::Generator && self.is_resumable()
    }

    #[inline(always)]
    pub fn is_resumable(&self) -> bool {
        matches!(self.state, State::Created | State::Yielded | State::Delegating)
    }

    /// Puts it on the stack at `base`, and returns the frame to push.
    #[inline(always)]
    pub fn restore(&mut self, id: Id<Self>, stack: &mut [Value], base: usize, sent: Value) -> Frame {
        stack[base - 1] = id.into();
        stack[base..][..self.registers.len()].copy_from_slice(&self.registers);
        if self.state != State::Created {
            stack[base + usize::from(self.receiver)] = sent;
        }
        self.registers.clear();
        self.state = State::Running;
        Frame { base: base as u32, ..self.frame }
    }

    #[inline(always)]
    pub fn suspend(&mut self, pc: u32, registers: &[Value], receiver: Reg, state: State) {
        self.registers.extend_from_slice(registers);
        (self.frame.pc, self.receiver, self.state) = (pc, receiver, state);
    }

    pub fn finish(&mut self) {
        (self.state, self.registers, self.frame.far) = (State::Finished, Vec::new(), Id::DANGLING);
    }

    /// The iterator that it is suspended in.
    pub fn delegate(&self) -> Option<Value> {
        (self.state == State::Delegating).then(|| self.registers[usize::from(self.receiver) - 1])
    }
}

pub fn noun(kind: CodeKind) -> &'static str {
    match kind {
        CodeKind::Coroutine => "coroutine",
        CodeKind::AsyncGenerator => "async generator",
        _ => "generator",
    }
}

impl Trace for Generator {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.frame.function.into(), self.frame.far.into()]);
        tracer.values(&self.registers);
    }

    fn extra_bytes(&self) -> usize {
        self.registers.capacity() * size_of::<Value>()
    }

    fn relocate(&mut self) {
        self.registers.move_block();
    }
}

type GeneratorId = Id<Generator>;

pub static GENERATOR: Type = Type::new("generator").inert().generic().members(&[
    COMMON,
    &[
        native!(|_: &mut Vm, this: GeneratorId| Ok(this), "generator.__iter__(self)"),
        native!(|vm: &mut Vm, this: GeneratorId| send(vm, this, Value::None), "generator.__next__(self)"),
        native!(send, "generator.send(self, value, /)"),
        native!(throw, "generator.throw(self, type, value=, traceback=, /)"),
        native!(close, "generator.close(self)"),
        getter!(is_running, "generator.gi_running"),
        getter!(is_suspended, "generator.gi_suspended"),
        getter!(delegate, "generator.gi_yieldfrom"),
        getter!(frame, "generator.gi_frame"),
    ],
]);

pub static COROUTINE: Type = Type::new("coroutine").inert().generic().members(&[
    COMMON,
    &[
        native!(awaiting::wrap, "coroutine.__await__(self)"),
        native!(send, "coroutine.send(self, value, /)"),
        native!(throw, "coroutine.throw(self, type, value=, traceback=, /)"),
        native!(close, "coroutine.close(self)"),
        getter!(is_running, "coroutine.cr_running"),
        getter!(is_suspended, "coroutine.cr_suspended"),
        getter!(delegate, "coroutine.cr_await"),
        getter!(frame, "coroutine.cr_frame"),
    ],
]);

static COMMON: &[Native] = &[
    native!(repr, "generator.__repr__(self)"),
    getter!(|vm: &mut Vm, this: GeneratorId| super::function::name(vm, vm[this].frame.function), "generator.__name__"),
    getter!(|vm: &mut Vm, this: GeneratorId| Ok(vm.function_name(vm[this].frame.function)), "generator.__qualname__"),
];

fn repr(vm: &mut Vm, this: GeneratorId) -> Res<String> {
    let (class, name) = (vm[this].class().name, vm.function_name(vm[this].frame.function));
    Ok(format!("<{class} object {name}{}>", address(vm, this.into())))
}

fn is_running(vm: &mut Vm, this: GeneratorId) -> Res<bool> {
    Ok(vm[this].state == State::Running)
}

fn is_suspended(vm: &mut Vm, this: GeneratorId) -> Res<bool> {
    Ok(matches!(vm[this].state, State::Yielded | State::Delegating))
}

fn delegate(vm: &mut Vm, this: GeneratorId) -> Res<Option<Value>> {
    // A script must not reach the private objects that library code waits on.
    Ok(vm[this].delegate().filter(|_| !vm.codes[vm[this].frame.code].is_library))
}

fn frame(vm: &mut Vm, this: GeneratorId) -> Res {
    if vm[this].state == State::Finished { Ok(Value::None) } else { no_frame(vm) }
}

/// The StopIteration that carries a return value.
pub fn stop_iteration(vm: &mut Vm, value: Value) -> Raise {
    if value.is_none() { error!(StopIteration) } else { vm.raise(&exceptions::StopIteration, &[value]) }
}

fn drive(vm: &mut Vm, this: GeneratorId, signal: Resumption) -> Res {
    match vm.resume(this, signal)? {
        Outcome::Yielded(value) => Ok(value),
        Outcome::Returned(value) => Err(stop_iteration(vm, value)),
    }
}

fn send(vm: &mut Vm, this: GeneratorId, value: Value) -> Res {
    drive(vm, this, Resumption::Send(value))
}

/// The exception that the arguments of `throw` describe.
fn exception_to_throw(vm: &mut Vm, class: Value, value: Option<Value>, traceback: Option<Value>) -> Res {
    if traceback.is_some_and(|traceback| vm.heap.object::<Traceback>(traceback).is_none()) {
        fail!(TypeError, "throw() third argument must be a traceback object");
    }
    let given = match value {
        Some(_) if vm.exception(class).is_some() => {
            fail!(TypeError, "instance exception may not have a separate value")
        }
        Some(value) if vm.is_subclass(vm.type_of(value), class) => value,
        Some(value) if vm.is_subclass(class, (&exceptions::BaseException).into()) => {
            let arguments = if let Value::Tuple(id) = value { vm[id].to_vec() } else { vec![value] };
            vm.call(class, &arguments)?
        }
        _ => class,
    };
    let complaint =
        format!("exceptions must be classes or instances deriving from BaseException, not {}", vm.type_name(class));
    let exception = vm.exception_from(given, &complaint)?;
    if let Some(traceback) = traceback {
        vm.update_exception(exception, |data| data.traceback = traceback);
    }
    Ok(exception)
}

fn throw(vm: &mut Vm, this: GeneratorId, class: Value, value: Option<Value>, traceback: Option<Value>) -> Res {
    let exception = exception_to_throw(vm, class, value, traceback)?;
    drive(vm, this, Resumption::Throw(exception))
}

pub fn close(vm: &mut Vm, this: GeneratorId) -> Res {
    if matches!(vm[this].state, State::Created | State::Finished) {
        vm[this].finish();
        return Ok(Value::None);
    }
    let exit = vm.call((&exceptions::GeneratorExit).into(), &[])?;
    match vm.resume(this, Resumption::Throw(exit)) {
        Ok(Outcome::Yielded(_)) => fail!(RuntimeError, "{} ignored GeneratorExit", vm[this].noun()),
        Ok(Outcome::Returned(value)) => Ok(value),
        Err(raise) if raise.is(vm, &exceptions::GeneratorExit) => Ok(Value::None),
        Err(raise) => Err(raise),
    }
}

pub use asynchronous::drive_step;
