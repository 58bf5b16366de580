//! What the dispatcher asks of Python: to convert values and to run callables.

use std::time::Duration;

use interpretthis::engine::handle::Exposure;
use interpretthis::engine::{
    Answer, Blocked, Call, Callee, Embedder, HOOK_OPERATIONS, Manual, Nature, Outcome, Registry, Res, Signal, Slot,
    Stream, Value, Verdict, Vm, system_monotonic_ns, system_time_ns,
};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{Arguments, copy_arguments};
use crate::errors::Halt;
use crate::host::PythonEmbedder;
use crate::inward::{Inward, scalar};
use crate::stack::Origin;
use crate::toolbox::Function;
use crate::{gil, imported, sizes};

impl PythonEmbedder {
    /// An exception from the host's own code ends the run.
    fn blocked_by(&mut self, halt: Halt) -> Blocked {
        match halt {
            Halt::Blocked(blocked) => blocked,
            Halt::Python(error) => self.abort(error).into(),
        }
    }

    /// The class that a script sees for a tool's exception, and arguments that give it the same text.
    fn exception_parts(&self, vm: &mut Vm, error: &Bound<'_, PyAny>) -> Result<(String, Vec<Value>), Halt> {
        let parts = gil::call(imported!(error.py(), "interpretthis._failures", "described")?, (error,))?;
        let (class, arguments): (String, Bound<'_, PyAny>) = parts.extract()?;
        let arguments = Inward::new(&self.shared).convert(vm, &arguments)?;
        Ok((class, vm.heap.sequence(arguments).unwrap_or_default().to_vec()))
    }
}

impl Embedder for PythonEmbedder {
    type Value = Py<PyAny>;
    type Failure = Py<PyAny>;
    type Arguments = Arguments;
    type Function = Function;
    type Access = Origin;

    fn signal(&self) -> &Signal {
        &self.shared.signal
    }

    fn registry(&self) -> &Registry {
        self.toolbox.registry()
    }

    fn access(&mut self) -> Origin {
        self.take_gil()
    }

    fn within<T>(origin: Origin, work: impl FnOnce() -> T) -> T {
        origin.with_room(work)
    }

    fn has_failed(&self) -> bool {
        self.raised.is_some()
    }

    fn tool(&mut self, position: usize) -> Res<Callee<Function>> {
        self.attempt(|this, py| this.toolbox.callee(py, position))
    }

    fn manual(&mut self, position: usize) -> Res<Manual> {
        self.attempt(|this, py| this.toolbox.manual(py, position))
    }

    fn member(&mut self, exposure: &Exposure, name: &str) -> Res<Callee<Function>> {
        self.attempt(|this, py| this.shared.handles.find(py, exposure)?.get().member(py, name))
    }

    fn class_named(&mut self, vm: &mut Vm, name: &str) -> Res<Option<Value>> {
        let found = Python::attach(|py| {
            let tools = self.toolbox.tools.bind(py);
            if tools.is_empty() {
                return Ok(None);
            }
            vm.charge(HOOK_OPERATIONS + 2 * tools.len())?;
            let class = gil::call(imported!(py, "interpretthis._values.names", "class_named")?, (name, tools));
            let class = class.map_err(|error| Halt::refusing(py, error))?;
            if class.is_none() { Ok(None) } else { Inward::new(&self.shared).convert(vm, &class).map(Some) }
        });
        found.map_err(|halt| self.blocked_by(halt).raise(name))
    }

    fn copy_arguments(
        &mut self,
        vm: &mut Vm,
        callee: &Callee<Function>,
        arguments: &[(Slot, Value)],
    ) -> Result<(Arguments, usize), (Option<Slot>, Blocked)> {
        let copied = gil::held(|py| copy_arguments(py, vm, &self.shared, &callee.function, arguments));
        copied.map_err(|(slot, halt)| (slot, self.blocked_by(halt)))
    }

    fn share(&mut self, (positional, keywords): &Arguments) -> Arguments {
        gil::held(|py| (positional.clone_ref(py), keywords.clone_ref(py)))
    }

    fn launch(&mut self, vm: &Vm, call: &Call<Self>, overlaps: bool) -> Res<Option<Outcome<Answer<Self>>>> {
        self.attempt(|this, py| this.run_tool(py, vm, call, overlaps))
    }

    fn withdraw(&mut self, ticket: u64) -> Res<Outcome<Answer<Self>>> {
        self.attempt(|this, py| this.take_from_scheduler(py, ticket))
    }

    fn wait(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        self.block(tickets, timeout)
    }

    fn copy_result(&mut self, vm: &mut Vm, result: &Py<PyAny>) -> Result<Value, Blocked> {
        let copied = gil::held(|py| {
            let result = result.bind(py);
            match scalar(result) {
                Some(value) => Ok(value),
                None => Inward::new(&self.shared).convert(vm, result),
            }
        });
        copied.map_err(|halt| self.blocked_by(halt))
    }

    fn advice_on_results(&self) -> &'static str {
        "The host can return plain data, convert the type with Interpreter(converters={SomeType: function}), or give a \
         handle with expose(obj)"
    }

    fn nature(&mut self, failure: &Py<PyAny>) -> Res<Nature<Py<PyAny>>> {
        self.attempt(|_, py| {
            if failure.bind(py).is_instance_of::<PyException>() {
                return Ok(Nature::Exception);
            }
            let verdict = gil::call(imported!(py, "interpretthis._failures", "verdict")?, (failure,))?;
            let (finishes, value) = verdict.extract()?;
            Ok(if finishes { Nature::Finish(value) } else { Nature::Cancellation })
        })
    }

    fn failure_parts(&mut self, vm: &mut Vm, failure: &Py<PyAny>) -> Res<(String, Vec<Value>)> {
        let parts = Python::attach(|py| self.exception_parts(vm, failure.bind(py)));
        parts.map_err(|halt| self.blocked_by(halt).raise("the tool's exception"))
    }

    fn bytes_of_failure(&mut self, failure: &Py<PyAny>) -> Res<usize> {
        self.attempt(|_, py| sizes::kept_by(failure.bind(py)))
    }

    fn text(&mut self, text: &str) -> Py<PyAny> {
        Python::attach(|py| PyString::new(py, text).into_any().unbind())
    }

    fn needs_approval(&mut self, vm: &mut Vm, call: &Call<Self>) -> Res<Result<bool, Py<PyAny>>> {
        Python::attach(|py| self.run_condition(py, vm, call))
    }

    fn has_approver(&self) -> bool {
        self.hooks.approver.is_some()
    }

    fn ask_approver(&mut self, vm: &mut Vm, call: &Call<Self>) -> Res<Verdict<Self>> {
        Python::attach(|py| self.run_approver(py, vm, call))
    }

    fn has_guard(&self) -> bool {
        self.hooks.guard.is_some()
    }

    fn guard(&mut self, vm: &mut Vm, call: &Call<Self>, result: Py<PyAny>) -> Res<Answer<Self>> {
        Python::attach(|py| self.run_guard(py, vm, call, result))
    }

    fn poll(&mut self) -> Res<()> {
        self.share_the_process()
    }

    fn output(&mut self, stream: Stream, text: &str) -> Res<()> {
        if stream == Stream::Stdout { self.pass_on_output(text) } else { Ok(()) }
    }

    fn now_ns(&mut self) -> Res<i128> {
        Ok(self.read_clock()?.unwrap_or_else(system_time_ns))
    }

    fn supplies_time(&self) -> bool {
        self.has_custom_clock()
    }

    fn monotonic_ns(&mut self) -> Res<i64> {
        let Some(reading) = self.read_clock()? else { return Ok(system_monotonic_ns()) };
        self.monotonic_ns = self.monotonic_ns.max(reading.clamp(0, i128::from(i64::MAX / 2)) as i64);
        Ok(self.monotonic_ns)
    }
}
