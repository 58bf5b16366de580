//! What the host says on a call besides the tool itself: its approver, a decision after a pause, its guard of results.

use std::time::Duration;

use interpretthis::engine::{Res, Vm};
use pyo3::intern;
use pyo3::prelude::*;

use crate::arguments::{Arguments, BoundCall};
use crate::calls::{Outcome, is_awaitable};
use crate::errors::stop;
use crate::host::PythonHost;
use crate::{gil, imported};

#[derive(Default, FromPyObject)]
pub struct Hooks {
    #[pyo3(item(0))]
    pub approver: Option<Py<PyAny>>,
    #[pyo3(item(1))]
    pub guard: Option<Py<PyAny>>,
}

/// What `resume` was told: nothing for an approval, or else whether the call returns, and its result or exception.
pub type Decision = Option<(bool, Py<PyAny>)>;

/// A pending call, and what becomes of it.
pub struct Decided {
    pub id: String,
    pub arguments: Arguments,
    pub decision: Decision,
}

type Answer = Result<Py<PyAny>, Py<PyAny>>;

impl PythonHost {
    /// The call as the hooks see it.
    pub fn shown<'py>(&self, call: &BoundCall<'py>, id: String) -> PyResult<Bound<'py, PyAny>> {
        let make = imported!(call.keywords.py(), "interpretthis._records", "tool_request")?;
        gil::call(make, (id, &self.toolbox.registry()[call.position].name, &call.positional, &call.keywords))
    }

    /// The outcome of a call that the approver does not let run.
    pub fn ask_approver(&mut self, vm: &mut Vm, ticket: u64, shown: &Bound<'_, PyAny>) -> Res<Option<Outcome>> {
        let py = shown.py();
        // The engine pauses before it comes to this. If it ever did not, the tool still would not run.
        let approver = self.hooks.approver.as_ref().ok_or_else(stop)?.bind(py).clone();
        let refusal = match self.run_hook(py, vm, ticket, gil::call(&approver, (shown,)))? {
            Ok(answer) => imported!(py, "interpretthis._failures", "refusal")
                .and_then(|refusal| gil::call(refusal, (answer, shown)))
                .map(|refusal| (!refusal.is_none()).then(|| refusal.unbind()))
                .map_err(|error| self.abort(error))?,
            Err(error) => Some(error),
        };
        // The approver may have taken long.
        vm.poll()?;
        if self.signal.is_cancelled() {
            return Err(stop());
        }
        Ok(refusal.map(|error| (Err(error), Duration::ZERO)))
    }

    /// What the guard makes of a result.
    pub fn guard(&mut self, vm: &mut Vm, ticket: u64, shown: &Bound<'_, PyAny>, result: Py<PyAny>) -> Res<Answer> {
        let Some(guard) = &self.hooks.guard else { return Ok(Ok(result)) };
        let returned = gil::call(guard.bind(shown.py()), (shown, result));
        self.run_hook(shown.py(), vm, ticket, returned)
    }

    /// Awaits what a hook has returned, if need be, under the ticket of its call. The scheduler must not have that.
    fn run_hook(
        &mut self,
        py: Python<'_>,
        vm: &mut Vm,
        ticket: u64,
        returned: PyResult<Bound<'_, PyAny>>,
    ) -> Res<Answer> {
        let awaitable = match returned {
            Ok(returned) if is_awaitable(&returned).map_err(|error| self.abort(error))? => returned,
            returned => return Ok(returned.map(Bound::unbind).map_err(|error| error.into_value(py).into_any())),
        };
        let adopted = self
            .scheduler(py, vm)
            .and_then(|scheduler| gil::call(&scheduler.getattr(intern!(py, "await_hook"))?, (ticket, awaitable)));
        adopted.map_err(|error| self.abort(error))?;
        self.wait_for_scheduler(py, vm, ticket).map(|(answer, _)| answer)
    }
}
