//! A policy on its way in, and transactions on their way out as plain tuples.

use std::fmt::Debug;
use std::time::SystemTime;

use interpretthis_workspace as ws;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::call;

/// This, `Approval` and `Receipt` have the fields of the package's records, in order.
pub type Change = (String, String, String, Option<String>, Option<u64>, Option<u64>, Option<u32>, Option<u32>);
/// The id, state, decision, reasons, digest, code, output, time of the preview, and what it undoes.
type Summary<'a> = (&'a str, String, String, Vec<String>, &'a str, &'a str, &'a str, f64, Option<&'a str>);
type Approval = (String, f64, Option<f64>);
pub type Receipt = (String, String, Vec<Change>, Option<String>, f64);

/// The package's `Policy` takes its defaults from the crate's, and has the same fields.
macro_rules! numeric_fields {
    ($($field:ident),*) => {
        #[pyfunction]
        pub fn policy_defaults() -> Vec<(&'static str, u64)> {
            let policy = ws::Policy::default();
            vec![$((stringify!($field), policy.$field)),*]
        }

        /// `source` has checked the types and ranges of its values. A number too large to hold is as good as no limit.
        fn read_numbers(source: &Bound<'_, PyAny>, policy: &mut ws::Policy) -> PyResult<()> {
            $(policy.$field = source.getattr(stringify!($field))?.extract().unwrap_or(u64::MAX);)*
            Ok(())
        }
    };
}

numeric_fields!(
    review_above_files,
    review_above_bytes,
    deny_above_deletes,
    max_calls,
    max_read_bytes,
    max_streamed_bytes,
    max_entries,
    max_overlay_bytes,
    max_receipt_bytes,
    max_pending,
    max_history
);

pub fn policy(source: &Bound<'_, PyAny>) -> PyResult<ws::Policy> {
    let mut policy = match &*source.getattr("mode")?.extract::<String>()? {
        "balanced" => ws::Policy::balanced(),
        "strict" => ws::Policy::strict(),
        _ => ws::Policy::read_only(),
    };
    policy.protected = source.getattr("protected")?.extract()?;
    read_numbers(source, &mut policy).map(|()| policy)
}

#[pyfunction]
pub fn check_patterns(patterns: Vec<String>) -> PyResult<()> {
    ws::bindings::Protection::new(&patterns).map(drop).map_err(|error| PyValueError::new_err(error.message))
}

/// Text with its deceptive characters, line endings among them, escaped.
#[pyfunction]
pub fn printable_line(text: &str) -> String {
    ws::bindings::shown(text).into_owned()
}

/// As the package spells a variant of an enum.
pub fn name(variant: impl Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn seconds(time: SystemTime) -> f64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}

pub fn changes(changes: &[ws::Change]) -> Vec<Change> {
    let parts = |it: ws::Change| {
        (name(it.kind), it.path, name(it.entry_type), it.old_path, it.old_size, it.new_size, it.old_mode, it.new_mode)
    };
    changes.iter().cloned().map(parts).collect()
}

pub fn receipt(it: &ws::Receipt) -> Receipt {
    (it.id.clone(), it.digest.clone(), changes(&it.changes), it.approved_by.clone(), seconds(it.committed_at))
}

#[pyclass(frozen, module = "interpretthis._native")]
pub struct Snapshot(pub ws::Transaction);

#[pymethods]
impl Snapshot {
    fn summary(&self) -> Summary<'_> {
        let it = &self.0;
        let (state, decision, undoes) = (it.state.to_string(), name(it.decision), it.undoes.as_deref());
        (&it.id, state, decision, it.reasons.clone(), &it.digest, &it.code, &it.stdout, seconds(it.created_at), undoes)
    }

    fn changes(&self) -> Vec<Change> {
        changes(&self.0.changes)
    }

    fn approval(&self) -> Option<Approval> {
        self.0.approval.as_ref().map(|it| (it.by.clone(), seconds(it.at), it.expires_at.map(seconds)))
    }

    fn receipt(&self) -> Option<Receipt> {
        self.0.receipt.as_ref().map(receipt)
    }

    fn diff(&self, py: Python<'_>) -> PyResult<String> {
        call(py, || self.0.diff())
    }
}
