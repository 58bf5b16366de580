//! Suspending and resuming generators and coroutines: their registers are copied off the stack and back.

use super::{Frame, Resume};
use crate::builtins::generator::{self, Generator, State};
use crate::eval::code::{CodeKind, Op, Reg};
use crate::prelude::*;
use crate::runtime::raise::Fault;

/// What a generator is resumed with.
#[derive(Clone, Copy)]
pub enum Resumption {
    Send(Value),
    /// An exception object.
    Throw(Value),
}

#[derive(Clone, Copy)]
pub enum Outcome {
    Yielded(Value),
    Returned(Value),
}

/// An exception that is thrown into a generator takes no context from the thrower.
fn passing(exception: Value) -> Raise {
    Fault::Unwinding(exception).into()
}

impl Vm {
    /// Gives a thrown exception its context, if the top frame itself is handling another.
    fn within_own_handler(&self, raise: Raise) -> Raise {
        match *raise.0 {
            Fault::Unwinding(exception) if self.handled_in(self.frame()).is_some() => Raise::thrown(exception),
            _ => raise,
        }
    }

    pub(super) fn generator_of(&self, frame: &Frame) -> Option<Id<Generator>> {
        match self.stack[frame.base as usize - 1] {
            Value::Generator(id) if self.codes[frame.code].code().kind != CodeKind::Plain => Some(id),
            _ => None,
        }
    }

    /// Whether it is a generator, and not a coroutine or an asynchronous generator.
    #[inline]
    pub fn is_generator(&self, value: Value) -> bool {
        matches!(value, Value::Generator(id) if self[id].kind == CodeKind::Generator)
    }

    /// Pushes the frame of a generator that has not finished, to go on with `sent`.
    pub(super) fn push_generator(&mut self, id: Id<Generator>, sent: Value, result: Reg, resume: Resume) -> Res<()> {
        let generator = &self[id];
        match generator.state {
            State::Running => fail!(ValueError, "{} already executing", generator.noun()),
            State::Created if !sent.is_none() => {
                fail!(TypeError, "can't send non-None value to a just-started {}", generator.noun())
            }
            _ => {}
        }
        let base = self.free_base();
        self.prepare_frame(base)?;
        self.charge(self.codes[self[id].frame.code].cost as usize - 1)?;
        let frame = self.heap[id].restore(id, &mut self.stack, base, sent);
        self.frames.push(Frame { result, resume, ..frame });
        Ok(())
    }

    /// Runs a generator from native code until it yields or ends. The value is rooted.
    pub fn resume(&mut self, id: Id<Generator>, signal: Resumption) -> Res<Outcome> {
        self.root(id);
        self.nested(|vm| match (vm[id].state, signal) {
            (State::Finished, _) if vm[id].kind == CodeKind::Coroutine => {
                fail!(RuntimeError, "cannot reuse already awaited coroutine")
            }
            (State::Finished, Resumption::Send(_)) => Ok(Outcome::Returned(Value::None)),
            (State::Finished, Resumption::Throw(exception)) => Err(passing(exception)),
            (State::Created, Resumption::Throw(exception)) => {
                vm[id].finish();
                Err(passing(exception))
            }
            (_, Resumption::Send(sent)) => {
                vm.push_generator(id, sent, 0, Resume::Native)?;
                vm.run_generator(id)
            }
            (_, Resumption::Throw(exception)) => vm.throw_into(id, exception),
        })
    }

    /// The next item of a generator, for a caller that guards the depth and roots the result.
    #[inline]
    pub fn next_of_generator(&mut self, id: Id<Generator>) -> Res<Option<Value>> {
        if self[id].state == State::Finished {
            return Ok(self.end_with(Value::Unbound));
        }
        self.push_generator(id, Value::None, 0, Resume::Native)?;
        let value = self.execute()?;
        Ok(if self[id].state == State::Finished { self.end_with(value) } else { Some(value) })
    }

    fn run_generator(&mut self, id: Id<Generator>) -> Res<Outcome> {
        let value = self.execute()?;
        self.root(value);
        Ok(if self[id].state == State::Finished { Outcome::Returned(value) } else { Outcome::Yielded(value) })
    }

    fn throw_into(&mut self, id: Id<Generator>, exception: Value) -> Res<Outcome> {
        let delegate = self[id].delegate();
        let mut outcome = Err(passing(exception));
        if let Some(delegate) = delegate {
            let state = std::mem::replace(&mut self[id].state, State::Running);
            outcome = self.throw_to_delegate(delegate, exception);
            self[id].state = state;
            if let Ok(Outcome::Yielded(_)) = outcome {
                return outcome;
            }
        }
        if outcome.as_ref().is_err_and(Raise::is_stop) {
            self[id].finish();
            return outcome;
        }
        // Nothing is sent, so the register that would receive it keeps its value.
        let kept = self[id].registers.get(usize::from(self[id].receiver)).copied().unwrap_or(Value::None);
        self.push_generator(id, kept, 0, Resume::Native)?;
        // A delegating frame stands before its instruction, to run it again; now that instruction is over.
        self.frame_mut().pc += u32::from(delegate.is_some());
        match (outcome, self.current_op()) {
            (Ok(Outcome::Returned(value)), Op::Delegate { dst, .. }) => self.set_register(dst, value),
            (Ok(_), _) => unreachable!("only a delegate returns"),
            (Err(raise), _) => {
                let raise = self.within_own_handler(raise);
                self.unwind(raise, self.frames.len())?;
            }
        }
        self.run_generator(id)
    }

    fn throw_to_delegate(&mut self, delegate: Value, exception: Value) -> Res<Outcome> {
        let is_closing = self.is_a(exception, &exceptions::GeneratorExit);
        if let (Value::Generator(id), false) = (delegate, is_closing) {
            return self.resume(id, Resumption::Throw(exception));
        }
        match self.find_attr(delegate, if is_closing { "close" } else { "throw" })? {
            Some(close) if is_closing => self.call(close, &[]).and_then(|_| Err(passing(exception))),
            Some(throw) => {
                let result = self.call(throw, &[exception]);
                self.outcome_of(result)
            }
            None => Err(passing(exception)),
        }
    }

    /// Reads the result of an iterator's method, for which StopIteration carries the return value.
    fn outcome_of(&mut self, result: Res) -> Res<Outcome> {
        match result {
            Ok(value) => Ok(Outcome::Yielded(value)),
            Err(raise) if raise.is(self, &exceptions::StopIteration) => {
                let exception = self.catch(raise)?;
                Ok(Outcome::Returned(self.exception_field(exception, "value")))
            }
            Err(raise) => Err(raise),
        }
    }

    /// The `Delegate` instruction. Returns a yielded value that is for a native, and else unbound.
    pub(super) fn delegate(&mut self, dst: Reg, state: Reg) -> Res {
        self.charge(1)?;
        let (iterator, sent) = (self.register(state), self.register(state + 1));
        let outcome = match iterator {
            Value::Generator(id) if self[id].state != State::Finished => {
                return self.push_generator(id, sent, dst, Resume::Delegator).map(|()| Value::Unbound);
            }
            Value::Generator(id) => self.resume(id, Resumption::Send(sent))?,
            Value::Iter(_) if sent.is_none() => self.step_to_end(iterator, Self::next)?,
            Value::Object(_) if let Some(step) = self.heap.downcast(iterator) => {
                generator::drive_step(self, step, Resumption::Send(sent))
                    .or_else(|raise| self.outcome_of(Err(raise)))?
            }
            _ => {
                let result =
                    if sent.is_none() { self.call_next(iterator) } else { self.call_method(iterator, "send", &[sent]) };
                self.outcome_of(result)?
            }
        };
        match outcome {
            Outcome::Yielded(value) => self.yield_from_frame(value),
            Outcome::Returned(value) => {
                self.set_register(dst, value);
                Ok(Value::Unbound)
            }
        }
    }

    /// Suspends the top frame, and each frame that delegates to it. Returns the value if it is for a native.
    pub(super) fn yield_from_frame(&mut self, value: Value) -> Res {
        loop {
            let (op, frame) = (self.current_op(), *self.frame());
            let id = self.generator_of(&frame).expect("only generators yield");
            let registers = &self.stack[frame.base as usize..][..self.codes[frame.code].live_registers(frame.pc)];
            match op {
                Op::Yield { dst, .. } => self.heap[id].suspend(frame.pc, registers, dst, State::Yielded),
                Op::Delegate { state, .. } => {
                    self.heap[id].suspend(frame.pc - 1, registers, state + 1, State::Delegating)
                }
                _ => unreachable!("only these instructions suspend"),
            }
            self.frames.pop();
            match frame.resume {
                Resume::Delegator => {}
                Resume::Loop => {
                    self.root(value);
                    return self.enter_loop_body(self.current_op(), value).map(|()| Value::Unbound);
                }
                _ => return Ok(value),
            }
        }
    }
}
