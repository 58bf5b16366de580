//! A `Config`, in the engine's form.

use std::collections::HashMap;

use interpretthis::Config;
use interpretthis::engine::{Amount, Range, SETTINGS, STANDARD_LIBRARY, Setting, is_zone_name};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pyclass(frozen, module = "interpretthis._native")]
pub struct Settings(pub Config);

#[pymethods]
impl Settings {
    /// `config` has checked the types and ranges of its values.
    #[new]
    fn new(config: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut settings = Config::default();
        for setting in SETTINGS {
            (setting.set)(&mut settings, amount_of(&config.getattr(setting.name)?, setting.range)?);
        }
        if let Some(name) = settings.timezone.as_ref().filter(|name| !is_zone_name(name)) {
            return Err(PyValueError::new_err(format!("timezone must be the IANA name of a time zone, not '{name}'")));
        }
        Ok(Self(settings))
    }

    /// The modules that a script may import, sorted.
    fn modules(&self) -> Vec<&'static str> {
        STANDARD_LIBRARY.importable(self.0.strict).collect()
    }
}

/// A limit that is too large to hold is as good as none.
fn amount_of(value: &Bound<'_, PyAny>, range: Range) -> PyResult<Amount> {
    Ok(match range {
        Range::Cap(_) if value.is_none() => Amount::Whole(u64::MAX),
        _ if value.is_none() => Amount::None,
        Range::Count(_) | Range::Cap(_) | Range::Bytes(_) => {
            Amount::Whole(value.extract().unwrap_or(u64::MAX).min(i64::MAX as u64))
        }
        Range::Seconds | Range::PositiveSeconds => Amount::Seconds(value.extract().unwrap_or(f64::INFINITY)),
        Range::Flag => Amount::Flag(value.extract()?),
        Range::ZoneName => Amount::Text(value.extract()?),
        Range::Seed => Amount::Whole(value.extract()?),
    })
}

/// A setting's name, sort and least value, whether it may be None, its default and its help.
type Row = (&'static str, &'static str, u64, bool, Py<PyAny>, &'static str);

pub fn table(py: Python<'_>) -> PyResult<Vec<Row>> {
    let mut rows = Vec::new();
    for setting in SETTINGS {
        let (sort, least) = match setting.range {
            Range::Count(least) | Range::Cap(least) => ("count", least),
            Range::Bytes(least) => ("bytes", least),
            Range::Seconds => ("seconds", 0),
            Range::PositiveSeconds => ("positive seconds", 0),
            Range::Flag => ("flag", 0),
            Range::ZoneName => ("zone", 0),
            Range::Seed => ("seed", 0),
        };
        let default = value_of(py, setting, &Config::default())?;
        rows.push((setting.name, sort, least, setting.is_optional, default, setting.help));
    }
    Ok(rows)
}

/// The settings of the preset for agents, by name.
pub fn agent_preset(py: Python<'_>) -> PyResult<HashMap<&'static str, Py<PyAny>>> {
    SETTINGS.iter().map(|setting| Ok((setting.name, value_of(py, setting, &Config::agent())?))).collect()
}

fn value_of(py: Python<'_>, setting: &Setting, config: &Config) -> PyResult<Py<PyAny>> {
    match (setting.get)(config) {
        Amount::None => Ok(py.None()),
        Amount::Whole(u64::MAX) if matches!(setting.range, Range::Cap(_)) => Ok(py.None()),
        Amount::Flag(flag) => flag.into_py_any(py),
        Amount::Whole(count) => count.into_py_any(py),
        Amount::Seconds(seconds) => seconds.into_py_any(py),
        Amount::Text(text) => text.into_py_any(py),
    }
}
