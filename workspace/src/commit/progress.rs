//! How far a commit has come.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::record::Edit;

/// Each edit is checked, staged, applied and verified.
const PASSES: u64 = 4;
/// An entry takes about as long as this many bytes of content.
const ENTRY_BYTES: u64 = 64 << 10;

/// Lets another thread watch a commit. See [`Workspace::commit_watched`](crate::Workspace::commit_watched).
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
}

fn weight(edit: &Edit) -> u64 {
    ENTRY_BYTES + edit.before.iter().chain(&edit.after).map(|entry| entry.size).max().unwrap_or(0)
}

impl Progress {
    /// From 0 to 1.
    pub fn fraction(&self) -> f64 {
        let total = self.total.load(Ordering::Relaxed).max(1);
        self.done.load(Ordering::Relaxed).min(total) as f64 / total as f64
    }

    pub(crate) fn start(&self, edits: &[Edit]) {
        self.done.store(0, Ordering::Relaxed);
        self.total.store(PASSES * edits.iter().map(weight).sum::<u64>(), Ordering::Relaxed);
    }

    pub(crate) fn advance(&self, edit: &Edit) {
        self.done.fetch_add(weight(edit), Ordering::Relaxed);
    }

    /// Makes up for the edits that had nothing to do in this pass or those before.
    pub(crate) fn end_pass(&self, number: u64) {
        self.done.fetch_max(self.total.load(Ordering::Relaxed) / PASSES * number, Ordering::Relaxed);
    }
}
