//! Gives Python code an ample stack.
//!
//! When a script recurses through native code, the engine uses up the thread's stack and goes on in small segments of
//! its own. A tool expects a whole thread's worth, and Python's own check for overflow does not know of the segments.
//!
//! A process whose address space is capped cannot give each of thousands of runs a whole thread's worth. Those that it has
//! no room for get a small stack, and borrow an ample one while they call the host's code.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::{allocator, gil, recycler};

/// As much as a thread usually has. It costs only the pages that are touched.
const AMPLE_BYTES: usize = 8 << 20;

/// A place on the stack on which a run began.
#[derive(Clone, Copy)]
pub struct Origin {
    address: usize,
    room: usize,
}

#[inline(always)]
fn address() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
}

impl Origin {
    pub fn here() -> Self {
        Self { address: address(), room: stacker::remaining_stack().unwrap_or(0) }
    }

    /// Does the work here if less than half of the thread's room is gone, and otherwise on a new stack.
    pub fn with_room<T>(self, work: impl FnOnce() -> T) -> T {
        let is_near = self.room == 0 || address().abs_diff(self.address) < self.room / 2;
        if is_near { work() } else { stacker::grow(AMPLE_BYTES, work) }
    }
}

/// Enough for the package's own Python code, and for a tool that does not recurse deeply in C.
const SMALL_BYTES: usize = 384 << 10;

/// How many ample stacks are lent at a time.
const MOST_LENT: usize = 16;

static LENT: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static IS_SMALL: Cell<bool> = const { Cell::new(false) };
}

/// Calls `function` on a new thread with a small stack. `threading` can only set that size for the whole process.
#[pyfunction]
pub fn start_small_thread(function: Py<PyAny>) -> PyResult<()> {
    let work = move || {
        IS_SMALL.set(true);
        Python::try_attach(|py| {
            gil::call(&function.into_bound(py), ()).map_err(|it| it.write_unraisable(py, None)).is_ok()
        })
    };
    let spawned = std::thread::Builder::new().name("interpretthis".into()).stack_size(SMALL_BYTES).spawn(work);
    spawned.map(drop).map_err(|fault| PyRuntimeError::new_err(format!("can't start new thread: {fault}")))
}

/// Before this thread waits, leaves others what memory and address space it can.
pub fn prepare_to_wait() {
    recycler::empty();
    if IS_SMALL.get() {
        allocator::share_pages();
    }
}

/// Calls a tool or a hook, which may recurse as deeply as a script's data makes it.
#[inline]
pub fn call_host<T>(py: Python<'_>, call: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    if IS_SMALL.get() { call_from_small_stack(py, call) } else { call() }
}

#[cold]
fn call_from_small_stack<T>(py: Python<'_>, call: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    // From 3.14 on, Python watches the thread's own stack, and raises RecursionError before it overflows.
    let version = py.version_info();
    if version < (3, 14) && LENT.load(Ordering::Relaxed) < MOST_LENT {
        LENT.fetch_add(1, Ordering::Relaxed);
        IS_SMALL.set(false);
        let result = stacker::grow(AMPLE_BYTES, call);
        IS_SMALL.set(true);
        LENT.fetch_sub(1, Ordering::Relaxed);
        return result;
    }
    // In 3.11 the recursion limit covers C code too. The two releases after it allow that megabytes.
    if version >= (3, 12) && version.minor < 14 {
        return Err(PyRuntimeError::new_err("the process's address space is capped, and has no room for this call"));
    }
    allocator::share_pages();
    call()
}
