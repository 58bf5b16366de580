//! Tells the crate which Python it is built for, so that `cfg!(Py_GIL_DISABLED)` works.

fn main() {
    pyo3_build_config::use_pyo3_cfgs();
}
