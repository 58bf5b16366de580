//! Lets go of the GIL in the middle of a run.
//!
//! Releasing it costs more than a short run takes, and a run cannot be suspended in order to continue inside
//! `Python::detach`. So the host releases it from a callback, and takes it back in a later one.
//!
//! PyO3 does not know, and believes the thread to be attached throughout. The invariant is therefore ours to keep:
//! between [`release`] and [`reacquire`] only the engine runs, which knows nothing of Python. Control comes back from
//! it in three ways, each of which reacquires before it touches a Python object: a method of the host, the return of
//! the engine's call (see [`resuming`]), and the dropping of the host in a panic (see [`ReacquireOnDrop`]).

use std::cell::Cell;
use std::ptr;

use pyo3::ffi;

thread_local! {
    /// Null while the GIL is held. A tool may start a run of its own, but only while the outer run holds the GIL.
    static SAVED: Cell<*mut ffi::PyThreadState> = const { Cell::new(ptr::null_mut()) };
}

pub fn is_released() -> bool {
    !SAVED.get().is_null()
}

/// Only for a host's method that is about to return to the engine.
pub fn release() {
    if !is_released() {
        // SAFETY: a run starts with the GIL held, and `SAVED` is null, so this thread holds it now.
        SAVED.set(unsafe { ffi::PyEval_SaveThread() });
    }
}

pub fn reacquire() {
    let saved = SAVED.replace(ptr::null_mut());
    if !saved.is_null() {
        // SAFETY: `saved` is this thread's own state, which `release` detached and nothing has restored since.
        unsafe { ffi::PyEval_RestoreThread(saved) };
    }
}

/// Calls into the engine while it has a host, and holds the GIL again afterwards.
pub fn resuming<T>(engine_call: impl FnOnce() -> T) -> T {
    let _guard = ReacquireOnDrop;
    engine_call()
}

/// As the first field of a struct, makes it safe to drop the Python objects in the others.
pub struct ReacquireOnDrop;

impl Drop for ReacquireOnDrop {
    fn drop(&mut self) {
        reacquire();
    }
}
