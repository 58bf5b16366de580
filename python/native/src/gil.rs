//! Lets go of the GIL in the middle of a run, and calls Python code that may never get it back.
//!
//! Releasing it costs more than a short run takes, and a run cannot be suspended in order to continue inside
//! `Python::detach`. So the host releases it from a callback, and takes it back in a later one.
//!
//! PyO3 does not know, and believes the thread to be attached throughout. The invariant is therefore ours to keep:
//! between [`release`] and [`reacquire`] only the engine runs, which knows nothing of Python. Control comes back from
//! it in three ways, each of which reacquires before it touches a Python object: a method of the host, the return of
//! the engine's call (see [`resuming`]), and the dropping of the host in a panic (see [`ReacquireOnDrop`]).
//!
//! Free-threaded Python has no GIL, but a thread is still attached or not, and its collector waits for every attached
//! one. So all of this applies there too, except that being attached keeps no other thread out: see [`EXISTS`].

use std::cell::Cell;
use std::ptr;

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

/// Whether other threads stand still while this one is attached and runs no Python code.
pub const EXISTS: bool = !cfg!(Py_GIL_DISABLED);

thread_local! {
    /// Null while the GIL is held. A tool may start a run of its own, but only while the outer run holds the GIL.
    static SAVED: Cell<*mut ffi::PyThreadState> = const { Cell::new(ptr::null_mut()) };
}

pub fn is_released() -> bool {
    !SAVED.get().is_null()
}

/// Only for code that is about to call or return to the engine, inside [`resuming`].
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

/// Calls Python code. All that a run calls goes through here.
///
/// Before Python 3.14, a daemon thread that asks for the GIL as the process exits is ended by `pthread_exit`. Its forced
/// unwinding would abort the process on meeting Rust's frames, so the thread is parked instead, as 3.14 itself does.
pub fn call_with<'py>(
    function: &Bound<'py, PyAny>,
    positional: &Bound<'py, PyTuple>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    type Pointer = *mut ffi::PyObject;
    type Declared = unsafe extern "C" fn(Pointer, Pointer, Pointer) -> Pointer;
    type Unwinding = unsafe extern "C-unwind" fn(Pointer, Pointer, Pointer) -> Pointer;

    struct ParkOnDrop;
    impl Drop for ParkOnDrop {
        fn drop(&mut self) {
            loop {
                std::thread::park();
            }
        }
    }

    // SAFETY: the two conventions differ only in whether the callee may unwind, and this one may. `black_box` keeps the
    // optimiser from seeing the declaration that says it cannot, and so from removing the guard.
    let call = std::hint::black_box(unsafe { std::mem::transmute::<Declared, Unwinding>(ffi::PyObject_Call) });
    let guard = ParkOnDrop;
    // SAFETY: the GIL is held, and these are a live callable, tuple and dict (or null).
    let result =
        unsafe { call(function.as_ptr(), positional.as_ptr(), keywords.map_or(ptr::null_mut(), Bound::as_ptr)) };
    std::mem::forget(guard);
    // SAFETY: the result is a new reference, or null with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(function.py(), result) }
}

/// [`call_with`] positional arguments only.
pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    arguments: impl IntoPyObject<'py, Target = PyTuple, Output = Bound<'py, PyTuple>, Error: Into<PyErr>>,
) -> PyResult<Bound<'py, PyAny>> {
    call_with(function, &arguments.into_pyobject(function.py()).map_err(Into::into)?, None)
}

/// An import runs Python code too, so it goes through [`call`].
pub fn import(py: Python<'_>, module: &str, name: &str) -> PyResult<Py<PyAny>> {
    let import = py.import("builtins")?.getattr("__import__")?;
    Ok(call(&import, (module, py.None(), py.None(), (name,)))?.getattr(name)?.unbind())
}

/// Lets a thread that is waiting for the GIL have it, in the middle of long work on Python's objects.
pub fn let_others_run(py: Python<'_>) -> PyResult<()> {
    call(crate::imported!(py, "interpretthis._threads", "let_others_run")?, ()).map(drop)
}

/// Without a GIL it is only an estimate: its two halves are read one after the other, while other threads change them.
pub fn reference_count(object: &Bound<'_, PyAny>) -> isize {
    // SAFETY: the object is alive, and the GIL is held.
    unsafe { ffi::Py_REFCNT(object.as_ptr()) }
}

/// `Python::attach` for the dispatcher's steps, which run only after it has taken the GIL.
#[inline]
pub fn held<T>(work: impl FnOnce(Python<'_>) -> T) -> T {
    debug_assert!(!is_released());
    // SAFETY: a run starts attached, and the caller has undone any `release` since.
    work(unsafe { Python::assume_attached() })
}
