//! Passes the text of a tool's exception through the guard of results.

use std::time::Duration;

use super::{Call, Dispatcher, Embedder};
use crate::host::values::failures::new_tool_exception;
use crate::prelude::*;

impl<E: Embedder> Dispatcher<E> {
    /// The arguments for an exception of the same class that says only what the guard lets through.
    ///
    /// `class` and `arguments` are as [`tool_exception`](crate::host::values::failures::tool_exception) takes them.
    pub(super) fn guard_exception(
        &mut self,
        vm: &mut Vm,
        call: &Call<E>,
        class: &str,
        arguments: Vec<Value>,
        duration: Duration,
    ) -> Res<Vec<Value>> {
        let text = match (class, &arguments[..]) {
            ("ExceptionGroup", &[Value::Str(message), Value::Tuple(members)]) => {
                let message = vm.text(message);
                let message = self.guard_text(vm, call, &message, duration)?;
                return Ok(vec![vm.new_str(&message)?, self.guard_members(vm, call, members, duration)?]);
            }
            (_, []) => return Ok(arguments),
            // A KeyError would put quotes around it once more.
            (_, &[Value::Str(only)] | &[Value::Str(only), Value::Dict(_)]) => vm.text(only),
            _ => {
                let exception = new_tool_exception(vm, class, &arguments, call.ticket)?;
                vm.to_text(exception)?
            }
        };
        let guarded = self.guard_text(vm, call, &text, duration)?;
        if *guarded == *text && arguments.iter().all(|&argument| is_shown_in(vm, argument, &text)) {
            return Ok(arguments);
        }
        Ok(vec![vm.new_str(&guarded)?])
    }

    fn guard_members(&mut self, vm: &mut Vm, call: &Call<E>, members: TupleId, duration: Duration) -> Res {
        let mut guarded = Vec::new();
        let members = vm[members].to_vec();
        for member in members {
            let Some(&[Value::Str(class), Value::Tuple(arguments)]) = vm.heap.sequence(member) else { continue };
            let (name, arguments) = (vm.text(class), vm[arguments].to_vec());
            let arguments = vm.nested(|vm| self.guard_exception(vm, call, &name, arguments, duration))?;
            let arguments = vm.new_tuple(&arguments)?;
            guarded.push(vm.new_tuple(&[class.into(), arguments])?);
        }
        vm.new_tuple(&guarded)
    }

    fn guard_text(&mut self, vm: &mut Vm, call: &Call<E>, text: &str, duration: Duration) -> Res<String> {
        let text = self.embedder.text(text);
        match self.embedder.guard(vm, call, text)? {
            Ok(guarded) => {
                let guarded = self.bring_in(vm, call, &guarded)?;
                Ok(vm.to_text(guarded)?.to_string())
            }
            Err(failure) => {
                self.end_unless_exception(call.ticket, &failure, duration)?;
                Ok(format!("{}() failed, and the host withheld the message", call.callee.declaration.name))
            }
        }
    }
}

/// Whether the guard has seen all of an argument. A UnicodeDecodeError holds bytes that its text leaves out.
fn is_shown_in(vm: &Vm, argument: Value, text: &str) -> bool {
    match argument {
        Value::None => true,
        Value::Int(number) => text.contains(&number.to_string()),
        Value::Str(part) => text.contains(vm.str(part)),
        Value::Dict(attributes) => vm[attributes].iter().all(|(_, value)| is_shown_in(vm, value, text)),
        _ => false,
    }
}
