//! Carries an exception from where it was raised to its handler.

use crate::builtins::traceback::Traceback;
use crate::eval::code::{CodeKind, Op, Site};
use crate::prelude::*;
use crate::runtime::raise::Fault;
use crate::security::Effort;

impl Vm {
    /// The exception that an enclosing `except`, `finally` or `with` is handling.
    pub fn active_exception(&self) -> Option<Value> {
        self.frames.iter().skip(self.fibers.floor).rev().find_map(|frame| self.handled_in(frame))
    }

    /// The exception that this frame itself is handling.
    pub(super) fn handled_in(&self, frame: &super::Frame) -> Option<Value> {
        let handlers = &self.codes[frame.code].code().handlers;
        let mut index = self.site_of(frame).handling;
        while index != Site::NO_HANDLER {
            let handler = handlers[index as usize];
            let held = self.stack[frame.base as usize + usize::from(handler.exception)];
            if self.exception(held).is_some() {
                return Some(held);
            }
            index = handler.outer_handling;
        }
        None
    }

    /// Finds a handler in the frames from `depth` up. Without one, it pops those frames and passes the error on.
    #[cold]
    pub(super) fn unwind(&mut self, mut raise: Raise, depth: usize) -> Res<()> {
        self.meter.effort.count(Effort::RAISE);
        let mut is_new_here = !self.is_reraising(&raise);
        if self.parallel.is_careful() {
            raise = self.settle_before(raise);
        }
        while self.frames.len() >= depth {
            match self.offer_to_frame(raise, is_new_here) {
                Ok(()) => return Ok(()),
                Err(passed_on) => raise = passed_on,
            }
            if raise.is_stop() {
                self.stop_trace.extend(self.location_of(self.frame()));
            }
            let frame = self.pop_finished_frame();
            raise = self.leave_generator(raise, self.codes[frame.code].code().kind);
            is_new_here = true;
        }
        Err(raise)
    }

    fn is_reraising(&self, raise: &Raise) -> bool {
        use crate::eval::code::Intrinsic::EndAsyncFor;
        matches!(*raise.0, Fault::Unwinding(_))
            && self.frame().pc > 0
            && matches!(
                self.current_op(),
                Op::Reraise { .. } | Op::RaiseActive | Op::Intrinsic { which: EndAsyncFor, .. }
            )
    }

    /// Goes on at the top frame's handler, or returns the error. If it `is_new_here`, the frame joins its traceback.
    fn offer_to_frame(&mut self, raise: Raise, is_new_here: bool) -> Res<()> {
        let exception = self.catch(raise)?;
        self.charge(1)?;
        if is_new_here
            && exception != self.parallel.traced_failure
            && let Some(location) = self.location_of(self.frame())
        {
            let next = self.exception(exception).map_or(Value::None, |data| data.traceback);
            let function =
                if self.library.mounts.has_packages() { self.frame().function.into() } else { Value::Unbound };
            let traceback = self.new_object(Traceback { location, next, function })?;
            self.update_exception(exception, |data| data.traceback = traceback.into());
        }
        let index = self.site_of(self.frame()).handler as usize;
        let Some(&handler) = self.linked().code().handlers.get(index) else {
            return Err(Fault::Unwinding(exception).into());
        };
        self.parallel.traced_failure = Value::Unbound;
        self.set_register(handler.exception, exception);
        self.frame_mut().pc = handler.target;
        Ok(())
    }

    /// An exception that would look like the end of the iteration becomes a RuntimeError.
    fn leave_generator(&mut self, raise: Raise, kind: CodeKind) -> Raise {
        let noun = match kind {
            CodeKind::Plain => return raise,
            kind => crate::builtins::generator::noun(kind),
        };
        let class = match kind {
            _ if raise.is(self, &exceptions::StopIteration) => "StopIteration",
            CodeKind::AsyncGenerator if raise.is(self, &exceptions::StopAsyncIteration) => "StopAsyncIteration",
            _ => return raise,
        };
        self.caused_by(error!(RuntimeError, "{noun} raised {class}"), raise)
    }

    /// The exception that `raise value` raises.
    pub fn exception_from(&mut self, value: Value, complaint: &str) -> Res {
        if !self.is_subclass(value, (&exceptions::BaseException).into()) {
            return self.exception(value).map(|_| value).ok_or_else(|| error!(TypeError, "{complaint}"));
        }
        let exception = self.call(value, &[])?;
        if self.exception(exception).is_none() {
            let (class, result) = (self.repr(value)?, self.repr(self.type_of(exception))?);
            fail!(TypeError, "calling {class} should have returned an instance of BaseException, not {result}");
        }
        Ok(exception)
    }

    /// `raise value`, or `raise value from cause`.
    pub(super) fn raise_statement(&mut self, value: Value, cause: Option<Value>) -> Res {
        let exception = self.exception_from(value, "exceptions must derive from BaseException")?;
        if let Some(mut cause) = cause {
            if !cause.is_none() {
                cause = self.exception_from(cause, "exception causes must derive from BaseException")?;
            }
            self.update_exception(exception, |data| (data.cause, data.suppress_context) = (cause, true));
        }
        Err(Raise::thrown(exception))
    }

    /// Whether `except classes` catches the exception.
    pub fn exception_matches(&mut self, exception: Value, classes: Value) -> Res<bool> {
        let single = [classes];
        let classes = if let Value::Tuple(id) = self.heap.payload(classes) { &self[id][..] } else { &single };
        if !classes.iter().all(|&class| self.is_subclass(class, (&exceptions::BaseException).into())) {
            fail!(TypeError, "catching classes that do not inherit from BaseException is not allowed");
        }
        let is_match = classes.iter().any(|&class| self.is_subclass(self.type_of(exception), class));
        self.charge_items(classes.len())?;
        Ok(is_match)
    }
}
