//! Runs what the host says on a call besides the tool itself: a tool's condition for approval, the approver and the guard.

use interpretthis::engine::{Answer, Call, Embedder, HOOK_OPERATIONS, Res, Verdict, Vm, new_ticket, pay_for_handoff};
use pyo3::intern;
use pyo3::prelude::*;

use crate::calls::{answer_of, is_awaitable, request_of};
use crate::errors::stop;
use crate::host::PythonEmbedder;
use crate::inward::{Inward, is_generator};
use crate::stack::call_host;
use crate::{gil, imported};

#[derive(Default, FromPyObject)]
pub struct Hooks {
    #[pyo3(item(0))]
    pub approver: Option<Py<PyAny>>,
    #[pyo3(item(1))]
    pub guard: Option<Py<PyAny>>,
}

impl PythonEmbedder {
    pub fn run_condition(&mut self, py: Python<'_>, vm: &mut Vm, call: &Call<Self>) -> Res<Result<bool, Py<PyAny>>> {
        let request = request_of(py, call).map_err(|error| self.abort(error))?;
        let condition = call.callee.function.tool.bind(py).getattr(intern!(py, "_requires_approval"));
        let answer =
            match self.await_hook(py, vm, condition.and_then(|it| call_host(py, || gil::call(&it, (request,)))))? {
                Ok(answer) => answer,
                Err(failure) => return Ok(Err(failure)),
            };
        self.attempt(|_, py| {
            gil::call(imported!(py, "interpretthis._failures", "is_needed")?, (answer,))?.extract().map(Ok)
        })
    }

    pub fn run_approver(&mut self, py: Python<'_>, vm: &mut Vm, call: &Call<Self>) -> Res<Verdict<Self>> {
        let request = request_of(py, call).map_err(|error| self.abort(error))?;
        let approver = self.hooks.approver.as_ref().ok_or_else(stop)?.bind(py).clone();
        let answer = match self.await_hook(py, vm, call_host(py, || gil::call(&approver, (&request,))))? {
            Ok(answer) => answer,
            Err(failure) => return Ok(Verdict::Answer(Err(failure))),
        };
        let refusal =
            imported!(py, "interpretthis._failures", "refusal").and_then(|it| gil::call(it, (answer, request)));
        let refusal = refusal.map_err(|error| self.abort(error))?;
        Ok(if refusal.is_none() { Verdict::Run } else { Verdict::Refuse(refusal.unbind()) })
    }

    pub fn run_guard(
        &mut self,
        py: Python<'_>,
        vm: &mut Vm,
        call: &Call<Self>,
        result: Py<PyAny>,
    ) -> Res<Answer<Self>> {
        let request = request_of(py, call).map_err(|error| self.abort(error))?;
        let guard = self.hooks.guard.as_ref().ok_or_else(stop)?.bind(py).clone();
        let mut result = result.into_bound(py);
        if is_generator(&result).map_err(|error| self.abort(error))? {
            // A guard must see the items, which are what the script gets.
            match Inward::new(&self.shared).items_of_generator(vm, &result) {
                Ok(items) => result = items,
                Err(halt) => match halt.for_host(format_args!("{}(...)", call.callee.declaration.name)) {
                    Ok(failure) => return Ok(answer_of(py, Err(failure))),
                    Err(raise) => return Err(raise),
                },
            }
        }
        self.await_hook(py, vm, call_host(py, || gil::call(&guard, (request, result))))
    }

    /// Awaits what a hook has returned, if it is an awaitable.
    fn await_hook(&mut self, py: Python<'_>, vm: &mut Vm, returned: PyResult<Bound<'_, PyAny>>) -> Res<Answer<Self>> {
        vm.surcharge(HOOK_OPERATIONS);
        let awaitable = match returned {
            Ok(returned) if is_awaitable(&returned).map_err(|error| self.abort(error))? => returned,
            returned => return Ok(answer_of(py, returned)),
        };
        pay_for_handoff(vm);
        let ticket = new_ticket();
        let adopted = self
            .scheduler(py, vm)
            .and_then(|scheduler| gil::call(&scheduler.getattr(intern!(py, "await_hook"))?, (ticket, awaitable)));
        adopted.map_err(|error| self.abort(error))?;
        let waited = self.wait_until_done(vm, &[ticket]);
        let outcome = self.withdraw(ticket);
        self.shared.signal.forget(ticket);
        waited.and(outcome)?.answer.ok_or_else(stop)
    }
}
