//! The transactional workspace, as the package's `Workspace` drives it.

mod reader;
mod records;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use interpretthis::engine;
use interpretthis_workspace as ws;
use interpretthis_workspace::bindings::{Draft, Purpose};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use records::Snapshot;

use crate::session::Session;
use crate::{gil, imported};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("DEFAULT_PROTECTED", PyTuple::new(module.py(), ws::DEFAULT_PROTECTED)?)?;
    module.add("DECEPTIVE_RANGES", ws::bindings::DECEPTIVE.map(RangeInclusive::into_inner))?;
    module.add("STORE_FORMAT_VERSION", ws::STORE_FORMAT_VERSION)?;
    module.add(
        "FILE_MODULES",
        PyTuple::new(module.py(), interpretthis::engine::STANDARD_LIBRARY.file_modules().collect::<Vec<_>>())?,
    )?;
    module.add_function(wrap_pyfunction!(records::check_patterns, module)?)?;
    module.add_function(wrap_pyfunction!(records::policy_defaults, module)?)?;
    module.add_function(wrap_pyfunction!(records::printable_line, module)?)?;
    module.add_class::<Directory>()?;
    module.add_class::<Progress>()?;
    module.add_class::<reader::Reader>()?;
    module.add_class::<Snapshot>()
}

/// Calls the crate without the GIL.
fn call<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, ws::Error> + Send) -> PyResult<T> {
    raised(py, py.detach(|| ws::bindings::without_panic(work)))
}

/// As [`call`], for work on an interpreter.
fn call_on<T: Send>(
    session: &Bound<'_, Session>,
    work: impl FnOnce(&mut engine::Session) -> Result<T, ws::Error> + Send,
) -> PyResult<T> {
    raised(session.py(), session.get().detached(session.py(), |engine| ws::bindings::without_panic(|| work(engine)))?)
}

fn raised<T>(py: Python<'_>, outcome: Result<T, ws::Error>) -> PyResult<T> {
    outcome.or_else(|error| {
        let build = imported!(py, "interpretthis.workspace._errors", "build")?;
        Err(PyErr::from_value(gil::call(build, (records::name(error.kind), error.message, error.path))?))
    })
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

#[pyclass(frozen, module = "interpretthis._native")]
#[derive(Default)]
struct Progress(ws::Progress);

#[pymethods]
impl Progress {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn fraction(&self) -> f64 {
        self.0.fraction()
    }
}

#[pyclass(frozen, module = "interpretthis._native")]
struct Directory(ws::Workspace);

#[pymethods]
impl Directory {
    /// `observer` is for tests. It is called at each step of a commit, and if it raises, the commit panics.
    #[new]
    fn new(
        root: PathBuf,
        policy: &Bound<'_, PyAny>,
        store: Option<PathBuf>,
        observer: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let (py, policy) = (policy.py(), records::policy(policy)?);
        let observer = Box::new(move |step: &str| {
            if let Some(observer) = &observer {
                Python::attach(|py| observer.call1(py, (step,)).map(drop)).expect("the observer raised");
            }
        });
        call(py, || ws::Workspace::open_observed(&root, policy, store.as_deref(), observer)).map(Self)
    }

    /// The root and the store.
    fn paths(&self) -> (&Path, &Path) {
        (self.0.root(), self.0.store())
    }

    /// `purpose` is `preview`, `session` or `agent`.
    fn mount(&self, session: &Bound<'_, Session>, purpose: &str) -> PyResult<()> {
        let purpose = match purpose {
            "preview" => Purpose::Preview,
            "session" => Purpose::Session,
            _ => Purpose::Agent,
        };
        call_on(session, |engine| self.0.mount(engine, purpose))
    }

    fn preview_pending(&self, session: &Bound<'_, Session>) -> PyResult<Snapshot> {
        call_on(session, |engine| Draft::with(engine, Draft::preview)).map(Snapshot)
    }

    fn pending_changes(&self, session: &Bound<'_, Session>) -> PyResult<Vec<records::Change>> {
        call_on(session, |engine| Draft::with(engine, Draft::changes)).map(|changes| records::changes(&changes))
    }

    fn pending_diff(&self, session: &Bound<'_, Session>) -> PyResult<String> {
        call_on(session, |engine| Draft::with(engine, Draft::diff))
    }

    fn discard_pending(&self, session: &Bound<'_, Session>) -> PyResult<()> {
        call_on(session, |engine| Draft::with(engine, Draft::discard))
    }

    fn seal(
        &self,
        session: &Bound<'_, Session>,
        code: &Bound<'_, PyString>,
        stdout: &str,
        failure: Option<&Bound<'_, PyString>>,
    ) -> PyResult<Snapshot> {
        let (code, failure) = (code.to_string_lossy(), failure.map(|text| text.to_string_lossy()));
        call_on(session, |engine| self.0.seal(engine, &code, stdout, failure.as_deref())).map(Snapshot)
    }

    fn commit_if_auto(&self, py: Python<'_>, snapshot: &Snapshot, progress: &Progress) -> PyResult<Snapshot> {
        call(py, || self.0.commit_if_auto(snapshot.0.clone(), &progress.0)).map(Snapshot)
    }

    fn get(&self, py: Python<'_>, id: &str) -> PyResult<Snapshot> {
        call(py, || self.0.get(id)).map(Snapshot)
    }

    fn pending(&self, py: Python<'_>) -> PyResult<Vec<Snapshot>> {
        Ok(call(py, || self.0.pending())?.into_iter().map(Snapshot).collect())
    }

    fn history(&self, py: Python<'_>) -> PyResult<Vec<Snapshot>> {
        Ok(call(py, || self.0.history())?.into_iter().map(Snapshot).collect())
    }

    fn approve(
        &self,
        py: Python<'_>,
        id: &str,
        by: &str,
        expires_in: Option<f64>,
        digest: Option<&str>,
    ) -> PyResult<Snapshot> {
        let mut options = ws::ApprovalOptions::default();
        if let Some(seconds) = expires_in {
            options = options.expires_in(duration(seconds));
        }
        if let Some(digest) = digest {
            options = options.digest(digest);
        }
        call(py, || self.0.approve_with(id, by, options)).map(Snapshot)
    }

    fn commit(&self, py: Python<'_>, id: &str, progress: &Progress) -> PyResult<records::Receipt> {
        call(py, || self.0.commit_watched(id, &progress.0)).map(|receipt| records::receipt(&receipt))
    }

    fn discard(&self, py: Python<'_>, id: &str) -> PyResult<()> {
        call(py, || self.0.discard(id))
    }

    fn undo(&self, py: Python<'_>, id: &str) -> PyResult<Snapshot> {
        call(py, || self.0.undo(id)).map(Snapshot)
    }

    fn prune(&self, py: Python<'_>, older_than: f64) -> PyResult<usize> {
        call(py, || self.0.prune(duration(older_than)))
    }
}
