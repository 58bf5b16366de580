//! From an error on the native stack to an exception object, and back.

use super::{ImportError, SyntaxError, base};
use crate::prelude::*;
use crate::runtime::raise::Fault;

impl Vm {
    /// Calls an exception class, and raises the result.
    pub fn raise(&mut self, class: impl Into<Value>, arguments: &[Value]) -> Raise {
        let made = self.call(class.into(), arguments);
        let exception = made.and_then(|made| self.exception_from(made, "exceptions must derive from BaseException"));
        exception.map_or_else(|raise| raise, Raise::thrown)
    }

    /// The exception object of an error, rooted. An error that ends the run passes through.
    pub fn catch(&mut self, raise: Raise) -> Res {
        let exception = match *raise.0 {
            Fault::Stop(_) => return Err(raise),
            Fault::Unwinding(exception) => return Ok(self.rooted(exception)),
            Fault::Thrown(exception) => self.rooted(exception),
            Fault::Message { class, message } if message.is_empty() => self.blank_exception(class.into(), &[])?,
            Fault::Message { class, message } => {
                let message = self.new_string(message)?;
                let exception = self.blank_exception(class.into(), &[message])?;
                if class.derives_from(&ImportError) || class.derives_from(&SyntaxError) {
                    self.update_exception(exception, |data| data.set_field("msg", message));
                }
                exception
            }
            Fault::Argument { expected, found, .. } => {
                return self.catch(error!(TypeError, "expected {expected}, not {}", self.type_name(found)));
            }
        };
        self.set_context(exception)?;
        Ok(exception)
    }

    /// Links a new exception to the one being handled, without making a cycle.
    fn set_context(&mut self, exception: Value) -> Res<()> {
        const LONGEST_SEARCH: usize = 2000;
        self.charge_items(self.frames.len())?;
        let Some(active) = self.active_exception().filter(|&active| active != exception) else { return Ok(()) };
        let context_of = |link: &Value| self.exception(*link).map(|data| data.context);
        let mut steps = 0;
        let mut chain = std::iter::successors(Some(active), context_of).take(LONGEST_SEARCH).inspect(|_| steps += 1);
        if let Some(link) = chain.find(|link| context_of(link) == Some(exception)) {
            self.update_exception(link, |data| data.context = Value::None);
        }
        self.update_exception(exception, |data| data.context = active);
        self.charge(steps / 2)
    }

    /// Changes the exception of an error, and sends it on.
    fn amend(&mut self, raise: Raise, change: impl FnOnce(&mut Self, Value) -> Res<()>) -> Raise {
        match self.catch(raise).and_then(|exception| change(self, exception).map(|()| exception)) {
            Ok(exception) => Fault::Unwinding(exception).into(),
            Err(raise) => raise,
        }
    }

    /// Gives the exception those of the fields that it lacks.
    pub fn with_fields(&mut self, raise: Raise, fields: &[(&'static str, Value)]) -> Raise {
        fields.iter().for_each(|&(_, value)| self.root(value));
        self.amend(raise, |vm, exception| {
            vm.update_exception(exception, |data| {
                for &(name, value) in fields {
                    data.set_field(name, data.field(name).unwrap_or(value));
                }
            });
            Ok(())
        })
    }

    pub fn add_note(&mut self, raise: Raise, note: &str) -> Raise {
        self.amend(raise, |vm, exception| {
            let note = vm.new_str(note)?;
            base::add_note(vm, exception, note)
        })
    }

    /// `raise raise from cause`, as inside the handler of `cause`.
    pub fn caused_by(&mut self, raise: Raise, cause: Raise) -> Raise {
        match self.catch(cause) {
            Ok(cause) => self.amend(raise, |vm, exception| {
                vm.update_exception(exception, |data| {
                    (data.cause, data.context, data.suppress_context) = (cause, cause, true)
                });
                Ok(())
            }),
            Err(stop) => stop,
        }
    }
}
