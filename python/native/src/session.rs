//! One interpreter, as the package's `Interpreter` drives it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use interpretthis::ErrorKind;
use interpretthis::engine::files::MemoryFiles;
use interpretthis::engine::{self, Vm};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::allocator::{self, Footprint};
use crate::errors;
use crate::files::{self, Entries};
use crate::host::{PythonHost, Shared, Surroundings, new_host};
use crate::mounts::Library;
use crate::outline::{self, Outline};
use crate::outward::Outward;
use crate::pause::{Decision, decide, pending_call};
use crate::run::{Report, conclude, run};
use crate::settings::Settings;
use crate::toolbox::Toolbox;

/// How long a use of the interpreter waits for a run that was left behind, and how often it looks.
const PATIENCE: Duration = Duration::from_secs(10);
const LOOK_INTERVAL: Duration = Duration::from_millis(1);

#[pyclass(frozen, module = "interpretthis._native")]
pub struct Session {
    /// Only the holder of the claim locks it, so it is never waited for.
    engine: Mutex<engine::Session>,
    /// It comes after the engine, so that it is dropped once that has freed its memory.
    footprint: Footprint,
    is_claimed: AtomicBool,
    /// Whether the claim is that of a cancelled run for which its caller has not waited.
    is_left_behind: AtomicBool,
    /// Whether a run gives the repr of its value in place of the value.
    shows_values: AtomicBool,
    /// It can be asked during a run.
    has_files: AtomicBool,
    shared: Arc<Shared>,
}

/// The right to use the engine, given up when it is dropped.
struct Claim<'a>(&'a Session);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.release();
    }
}

impl Session {
    fn of(engine: engine::Session, shared: Shared) -> Self {
        let (is_claimed, is_left_behind, shows_values) = Default::default();
        let (footprint, has_files) = (Footprint::of(engine.heap_bytes()), engine.has_file_system().into());
        Self {
            engine: Mutex::new(engine),
            footprint,
            is_claimed,
            is_left_behind,
            shows_values,
            has_files,
            shared: Arc::new(shared),
        }
    }

    /// Lends `work` the engine and a new host. If `is_claimed`, the caller has made the claim, and this gives it up.
    fn with_host<'py>(
        this: &Bound<'py, Self>,
        surroundings: Surroundings,
        is_claimed: bool,
        work: impl FnOnce(&mut engine::Session, Box<PythonHost>) -> PyResult<Report<'py>>,
    ) -> PyResult<Report<'py>> {
        let session = this.get();
        let claim = if is_claimed { Claim(session) } else { session.claim_here()? };
        let host = new_host(this.clone().into_any().unbind(), session.shared.clone(), surroundings);
        let outcome = work(&mut session.engine(&claim), host);
        let peak_bytes = outcome.as_ref().map_or(0, |(.., (_, peak_bytes, _), _)| *peak_bytes);
        session.rest(this.py(), &claim, peak_bytes);
        if !session.shared.handles.is_empty() {
            session.shared.handles.prune();
        }
        outcome
    }

    /// Gives back the memory that work on the engine has left unused. `peak_bytes` covers a run that has paused,
    /// whose heap is gone.
    fn rest(&self, py: Python<'_>, claim: &Claim<'_>, peak_bytes: usize) {
        let (is_untidy, before, most) = {
            let engine = self.engine(claim);
            self.has_files.store(engine.has_file_system(), Ordering::Relaxed);
            (engine.is_untidy(), engine.heap_bytes(), engine.most_bytes_taken())
        };
        // Letting go of the GIL takes longer than tidying a small heap.
        const QUICK_BYTES: usize = 2 << 20;
        match is_untidy {
            true if before > QUICK_BYTES => py.detach(|| self.engine(claim).tidy()),
            true => self.engine(claim).tidy(),
            false => {}
        }
        let after = if is_untidy { self.engine(claim).heap_bytes() } else { before };
        if self.footprint.update(peak_bytes.max(if is_untidy { most } else { before }), after) {
            py.detach(allocator::give_back);
        }
    }

    fn shows_values(&self) -> bool {
        self.shows_values.load(Ordering::Relaxed)
    }

    fn claim_here(&self) -> PyResult<Claim<'_>> {
        self.claim().map(|()| Claim(self))
    }

    /// The wait is bounded, since the tool that holds the run up may itself be waiting for this thread.
    fn wait_for_release(&self) -> PyResult<()> {
        let deadline = Instant::now() + PATIENCE;
        while self.is_left_behind() {
            if Instant::now() > deadline {
                return Err(PyRuntimeError::new_err(
                    "this interpreter is already running a script, which was cancelled but is still in a sync tool; \
                     wait for that tool to return, or use another interpreter",
                ));
            }
            Python::attach(|py| {
                py.detach(|| std::thread::sleep(LOOK_INTERVAL));
                py.check_signals()
            })?;
        }
        Ok(())
    }

    fn engine(&self, _claim: &Claim<'_>) -> std::sync::MutexGuard<'_, engine::Session> {
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lends `work` the engine, without the GIL.
    pub fn detached<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut engine::Session) -> T + Send,
    ) -> PyResult<T> {
        let claim = self.claim_here()?;
        Ok(py.detach(|| work(&mut self.engine(&claim))))
    }

    /// Does some work between runs, under the interpreter's limits.
    fn visit<T>(&self, py: Python<'_>, work: impl FnOnce(&mut Vm) -> PyResult<T>) -> PyResult<T> {
        let claim = self.claim_here()?;
        let outcome = self.engine(&claim).inspect(work);
        self.rest(py, &claim, 0);
        outcome.map_err(|error| errors::raised(py, &error))?
    }
}

#[pymethods]
impl Session {
    #[new]
    #[pyo3(signature = (settings, converters, library = None))]
    fn new(settings: &Settings, converters: Option<Py<PyAny>>, library: Option<&Library>) -> Self {
        let library = library.map_or(&*engine::STANDARD_LIBRARY, |library| &library.0).clone();
        Self::of(engine::Session::with_library(settings.0.clone(), library), Shared { converters, ..Shared::default() })
    }

    fn fork(&self, py: Python<'_>) -> PyResult<Self> {
        let claim = self.claim_here()?;
        let engine = py.detach(|| self.engine(&claim).fork()).map_err(|error| errors::raised(py, &error))?;
        let converters = self.shared.converters.as_ref().map(|converters| converters.clone_ref(py));
        let copy = Self::of(engine, Shared { handles: self.shared.handles.copy(py), converters, ..Shared::default() });
        copy.shows_values.store(self.shows_values(), Ordering::Relaxed);
        Ok(copy)
    }

    /// An exposed object or a converter may well hold the interpreter.
    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Result<(), pyo3::PyTraverseError> {
        visit.call(&self.shared.converters)?;
        self.shared.handles.traverse(&visit)
    }

    fn __clear__(&self) {
        self.shared.handles.clear();
    }

    fn show_values(&self) {
        self.shows_values.store(true, Ordering::Relaxed);
    }

    /// Reserves the interpreter for a run. From here on, `cancel` stops that run.
    fn claim(&self) -> PyResult<()> {
        if self.is_left_behind() {
            self.wait_for_release()?;
        }
        if self.is_claimed.swap(true, Ordering::Acquire) {
            return Err(PyRuntimeError::new_err(
                "this interpreter is already running a script; wait for that run to end, or use another interpreter",
            ));
        }
        self.is_left_behind.store(false, Ordering::Relaxed);
        self.shared.signal.reset();
        Ok(())
    }

    /// Gives up a claim that no run will use.
    fn release(&self) {
        self.is_claimed.store(false, Ordering::Release);
    }

    fn cancel(&self) {
        self.shared.signal.cancel();
    }

    /// Says that nobody waits for the cancelled run, so that the next use of the interpreter must.
    fn leave_behind(&self) {
        self.is_left_behind.store(true, Ordering::Relaxed);
    }

    fn is_left_behind(&self) -> bool {
        self.is_left_behind.load(Ordering::Relaxed) && self.is_claimed.load(Ordering::Relaxed)
    }

    fn mark_done(&self, ticket: u64) {
        self.shared.signal.mark_done(ticket);
    }

    fn execute<'py>(
        this: &Bound<'py, Self>,
        code: &Bound<'py, PyString>,
        inputs: (Option<Bound<'py, PyDict>>, Option<Entries<'py>>),
        settings: Option<&Settings>,
        surroundings: Surroundings,
        is_claimed: bool,
    ) -> PyResult<Report<'py>> {
        Self::with_host(this, surroundings, is_claimed, |engine, host| {
            let work =
                |vm: &mut Vm| run(vm, host, code, (inputs.0.as_ref(), inputs.1.as_ref()), this.get().shows_values());
            let ran = engine.execute(settings.map(|settings| &settings.0), work);
            conclude(this.py(), engine, code, ran)
        })
    }

    /// As `execute`, for the paused run.
    fn resume<'py>(
        this: &Bound<'py, Self>,
        call_id: &str,
        decision: Decision,
        settings: Option<&Settings>,
        surroundings: Surroundings,
        is_claimed: bool,
    ) -> PyResult<Report<'py>> {
        Self::with_host(this, surroundings, is_claimed, |engine, mut host| {
            let code = PyString::new(this.py(), decide(this.py(), engine, &mut host, call_id, decision)?.source());
            let ran = engine.resume(
                call_id,
                settings.map(|settings| &settings.0),
                |vm| run(vm, host, &code, (None, None), this.get().shows_values()),
                |(_, outcome)| outcome.as_ref().ok()?.as_ref().err(),
            );
            conclude(this.py(), engine, &code, ran)
        })
    }

    fn pending<'py>(&self, py: Python<'py>, toolbox: Toolbox) -> PyResult<Option<Bound<'py, PyAny>>> {
        pending_call(py, &self.engine(&self.claim_here()?), &self.shared, &toolbox)
    }

    fn abandon(&self) -> PyResult<()> {
        self.engine(&self.claim_here()?).abandon();
        Ok(())
    }

    fn get_variable(&self, py: Python<'_>, name: &str) -> PyResult<Option<Py<PyAny>>> {
        self.visit(py, |vm| {
            let Some(value) = vm.variable(name) else { return Ok(None) };
            match Outward::new(py, vm, &self.shared).convert(vm, value) {
                Ok(object) => Ok(Some(object.unbind())),
                Err(halt) => Err(halt.for_host(name).unwrap_or_else(|raise| errors::raised(py, &vm.error_of(raise)))),
            }
        })
    }

    fn state_keys(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.visit(py, |vm| Ok(engine::script_variables(vm)))
    }

    fn accounted_bytes(&self, py: Python<'_>) -> PyResult<usize> {
        self.visit(py, |vm| Ok(vm.accounted_bytes()))
    }

    fn export_state<'py>(&self, py: Python<'py>, key: Option<&[u8]>) -> PyResult<Bound<'py, PyBytes>> {
        let claim = self.claim_here()?;
        let state = py.detach(|| self.engine(&claim).export_state(key));
        Ok(PyBytes::new(py, &state.map_err(|error| errors::raised(py, &error))?))
    }

    /// As `export_state`, without what cannot be saved. Also gives the reason for each name that it left out.
    fn export_savable<'py>(
        &self,
        py: Python<'py>,
        key: Option<&[u8]>,
    ) -> PyResult<(Bound<'py, PyBytes>, BTreeMap<String, String>)> {
        let claim = self.claim_here()?;
        let checkpoint = py.detach(|| self.engine(&claim).export_savable(key));
        let checkpoint = checkpoint.map_err(|error| errors::raised(py, &error))?;
        Ok((PyBytes::new(py, &checkpoint.bytes), checkpoint.left_out))
    }

    fn import_state(&self, py: Python<'_>, state: &[u8], key: Option<&[u8]>) -> PyResult<()> {
        let claim = self.claim_here()?;
        let outcome = py.detach(|| self.engine(&claim).import_state(state, key));
        self.rest(py, &claim, 0);
        outcome.map_err(|error| errors::raised(py, &error))
    }

    fn add_files(&self, py: Python<'_>, entries: Entries<'_>) -> PyResult<()> {
        self.visit(py, |vm| files::add(vm, &entries)?.map_err(|error| errors::raised(py, &error)))
    }

    fn has_files(&self) -> bool {
        self.has_files.load(Ordering::Relaxed)
    }

    fn file_paths(&self) -> PyResult<Vec<String>> {
        Ok(self.engine(&self.claim_here()?).with_volume(|files: &mut MemoryFiles| files.paths()).unwrap_or_default())
    }

    fn read_file<'py>(&self, py: Python<'py>, path: &str) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let content = self.engine(&self.claim_here()?).with_volume(|files: &mut MemoryFiles| files.content(path));
        Ok(content.flatten().map(|content| PyBytes::new(py, &content)))
    }

    fn stress_collector(&self, py: Python<'_>) -> PyResult<()> {
        self.engine(&self.claim_here()?).stress_collector().map_err(|error| errors::raised(py, &error))
    }

    fn forgo_shortcuts(&self, py: Python<'_>) -> PyResult<()> {
        self.visit(py, |vm| {
            vm.forgo_shortcuts();
            Ok(())
        })
    }

    /// None for a script that does not parse. `classes` are the names of the host's.
    fn outline(&self, py: Python<'_>, code: &str, toolbox: Toolbox, classes: Vec<String>) -> PyResult<Option<Outline>> {
        self.visit(py, |vm| Ok(outline::of(vm, code, toolbox.registry(), &classes)))
    }

    fn variable_types(&self, py: Python<'_>, classes: Vec<String>) -> PyResult<String> {
        self.visit(py, |vm| Ok(engine::variable_types(vm, &classes)))
    }

    fn last_assigned(&self, py: Python<'_>, code: &str) -> PyResult<Option<String>> {
        self.visit(py, |vm| Ok(engine::outline::last_assigned(code, vm.compile_options())))
    }

    /// The kind, message, line and column of each problem.
    fn validate(
        &self,
        py: Python<'_>,
        code: &Bound<'_, PyString>,
        variables: Vec<String>,
        toolbox: Toolbox,
    ) -> PyResult<Vec<(String, String, usize, usize)>> {
        let registry = toolbox.registry();
        (0..toolbox.tools.bind(py).len()).try_for_each(|position| toolbox.signature(py, position).map(drop))?;
        let claim = self.claim_here()?;
        let Ok(source) = code.to_str() else {
            let error = engine::unencodable_source(&code.to_string_lossy());
            let column = if let ErrorKind::Syntax { column, .. } = error.kind { column } else { 1 };
            return Ok(vec![("syntax".to_owned(), error.message, error.line.unwrap_or(1), column)]);
        };
        let problems =
            py.detach(|| self.engine(&claim).visit(|vm| Ok(engine::validate(vm, source, registry, &variables))));
        let problems = problems.map_err(|error| errors::raised(py, &error))?.into_iter();
        Ok(problems
            .map(|each| (format!("{:?}", each.kind).to_lowercase(), each.message, each.line, each.column))
            .collect())
    }
}
