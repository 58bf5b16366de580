//! A `Config`, in the engine's form.

use std::time::Duration;

use interpretthis::Config;
use interpretthis::engine::{STANDARD_LIBRARY, is_zone_name};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pyclass(frozen, module = "interpretthis._native")]
pub struct Settings(pub Config);

#[pymethods]
impl Settings {
    /// `config` has checked the types and ranges of its values.
    #[new]
    fn new(config: &Bound<'_, PyAny>) -> PyResult<Self> {
        // A limit too large to hold is as good as none.
        let count = |name| Ok::<_, PyErr>(config.getattr(name)?.extract().unwrap_or(u64::MAX).min(i64::MAX as u64));
        let size = |name| count(name).map(|count| usize::try_from(count).unwrap_or(usize::MAX).min(usize::MAX / 4));
        let seconds = |name| {
            let seconds = config.getattr(name)?.extract().unwrap_or(f64::INFINITY);
            Ok::<_, PyErr>(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        };
        let is_set = |name| config.getattr(name).map(|value| !value.is_none());

        let mut settings = Config::default();
        settings.max_operations = count("max_operations")?;
        settings.max_while_iterations = count("max_while_iterations")?;
        settings.max_memory_bytes = size("max_memory_bytes")?;
        settings.max_stdout_bytes = size("max_stdout_bytes")?;
        settings.max_recursion_depth = size("max_recursion_depth")?;
        settings.max_execution_time = is_set("max_execution_time")?.then_some(seconds("max_execution_time")?);
        settings.max_int_bits = count("max_int_bits")?;
        settings.max_source_bytes = size("max_source_bytes")?;
        settings.max_sleep = seconds("max_sleep_seconds")?;
        settings.max_tool_calls = is_set("max_tool_calls")?.then_some(count("max_tool_calls")?);
        settings.max_concurrent_tools = size("max_concurrent_tools")?;
        settings.strict = config.getattr("strict")?.extract()?;
        settings.timezone = config.getattr("timezone")?.extract()?;
        if let Some(name) = settings.timezone.as_ref().filter(|name| !is_zone_name(name)) {
            return Err(PyValueError::new_err(format!("timezone must be the IANA name of a time zone, not '{name}'")));
        }
        settings.random_seed = config.getattr("random_seed")?.extract()?;
        Ok(Self(settings))
    }

    /// The modules that a script may import, sorted.
    fn modules(&self) -> Vec<&'static str> {
        STANDARD_LIBRARY.importable(self.0.strict).collect()
    }
}
