//! A `Config`, in the engine's form.

use interpretthis::Config;
use interpretthis::engine::{Amount, Range, SETTINGS, STANDARD_LIBRARY, is_zone_name};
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
        _ if value.is_none() => Amount::None,
        Range::Count(_) | Range::Bytes(_) => Amount::Whole(value.extract().unwrap_or(u64::MAX).min(i64::MAX as u64)),
        Range::Seconds | Range::PositiveSeconds => Amount::Seconds(value.extract().unwrap_or(f64::INFINITY)),
        Range::Flag => Amount::Flag(value.extract()?),
        Range::ZoneName => Amount::Text(value.extract()?),
        Range::Seed => Amount::Whole(value.extract()?),
    })
}

/// A setting's name, sort and least value, whether it may be None, its default and its help.
type Row = (&'static str, &'static str, u64, bool, Py<PyAny>, &'static str);

pub fn table(py: Python<'_>) -> PyResult<Vec<Row>> {
    let defaults = Config::default();
    let mut rows = Vec::new();
    for setting in SETTINGS {
        let (sort, least) = match setting.range {
            Range::Count(least) => ("count", least),
            Range::Bytes(least) => ("bytes", least),
            Range::Seconds => ("seconds", 0),
            Range::PositiveSeconds => ("positive seconds", 0),
            Range::Flag => ("flag", 0),
            Range::ZoneName => ("zone", 0),
            Range::Seed => ("seed", 0),
        };
        let default = match (setting.get)(&defaults) {
            Amount::None => py.None(),
            Amount::Flag(flag) => flag.into_py_any(py)?,
            Amount::Whole(count) => count.into_py_any(py)?,
            Amount::Seconds(seconds) => seconds.into_py_any(py)?,
            Amount::Text(text) => text.into_py_any(py)?,
        };
        rows.push((setting.name, sort, least, setting.is_optional, default, setting.help));
    }
    Ok(rows)
}
