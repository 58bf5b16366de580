//! Brings what a tool has returned or raised into the script.

use std::time::Duration;

use interpretthis::engine::{Ending, Raise, Res, Value, Vm};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::calls::Outcome;
use crate::errors::{Halt, stop};
use crate::host::{PythonHost, Reason};
use crate::inward::Inward;
use crate::{gil, imported};

impl PythonHost {
    /// `shown` is the call as the guard is to see it.
    pub fn deliver(
        &mut self,
        py: Python<'_>,
        vm: &mut Vm,
        ticket: u64,
        shown: Option<Py<PyAny>>,
        (result, duration): Outcome,
    ) -> Res {
        let result = match (result, shown) {
            (Ok(result), Some(shown)) => {
                self.calls.ledger.close(ticket, duration, Ending::Returned);
                self.guard(vm, ticket, shown.bind(py), result)?
            }
            (result, _) => result,
        };
        let error = match result {
            Ok(result) => {
                self.calls.ledger.close(ticket, duration, Ending::Returned);
                let halt = match Inward::default().convert(vm, result.bind(py)) {
                    Ok(value) => return Ok(value),
                    Err(halt) => halt,
                };
                let name = &self.toolbox.registry()[self.calls.ledger.tool(ticket).ok_or_else(stop)?].name;
                halt.for_host(format_args!("{name}(...)"))?.into_value(py).into_any()
            }
            Err(error) => error,
        };
        let error = error.into_bound(py);
        if !error.is_instance_of::<PyException>() {
            return Err(self.end_run(&error, ticket, duration));
        }
        self.calls.ledger.fail(vm, ticket, duration, error.clone().unbind())?;
        Err(match exception_parts(vm, &error) {
            Ok((class, arguments)) => vm.tool_exception(&class, &arguments, ticket),
            Err(Halt::Python(error)) => self.abort(error),
            Err(Halt::Blocked(blocked)) => blocked.raise("the tool's exception"),
        })
    }

    /// For what a tool raises that is not an `Exception`, and that a script therefore cannot catch.
    pub fn end_run(&mut self, error: &Bound<'_, PyAny>, ticket: u64, duration: Duration) -> Raise {
        let py = error.py();
        let verdict =
            imported!(py, "interpretthis._failures", "verdict").and_then(|verdict| gil::call(verdict, (error,)));
        match verdict.and_then(|verdict| verdict.extract()) {
            Ok((true, value)) => {
                self.calls.ledger.close(ticket, duration, Ending::Returned);
                self.reason.get_or_insert(Reason::Finished(value));
            }
            Ok((false, _)) => self.signal.cancel(),
            Err(error) => return self.abort(error),
        }
        stop()
    }
}

/// The nearest built-in class of a tool's exception, and arguments that give it the same text.
fn exception_parts(vm: &mut Vm, error: &Bound<'_, PyAny>) -> Result<(String, Vec<Value>), Halt> {
    let parts = gil::call(imported!(error.py(), "interpretthis._failures", "as_builtin")?, (error,))?;
    let (class, arguments): (String, Bound<'_, PyAny>) = parts.extract()?;
    let arguments = Inward::default().convert(vm, &arguments)?;
    Ok((class, vm.heap.sequence(arguments).unwrap_or_default().to_vec()))
}
