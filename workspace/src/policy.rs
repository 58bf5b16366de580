//! Judges a change, and bounds what a script may use.

use crate::escaping::shown;
use crate::names::{DEFAULT_PROTECTED, fold};
use crate::{Change, ChangeKind, EntryType};

/// How many paths a reason names.
const NAMED_PATHS: usize = 3;

/// Files that run on Windows without any permission.
const EXECUTABLE_SUFFIXES: [&str; 5] = [".exe", ".com", ".bat", ".cmd", ".ps1"];

/// What may happen to a transaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// It may be committed.
    Auto,
    /// It may be committed once it is approved.
    Review,
    /// It can never be committed.
    Deny,
}

/// Which changes need an approval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Deletes, renames, links, executables, changes of permissions, and large changes.
    Balanced,
    /// All of them.
    Strict,
    /// None can be committed.
    ReadOnly,
}

/// Where a change comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Script,
    /// It may delete any number of files, since the commit that it reverses made them.
    Undo,
}

/// The rules and budgets of a workspace. Start from one of its constructors and change fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Policy {
    /// Which changes need an approval.
    pub mode: Mode,
    /// Patterns of the paths that scripts may neither read nor write.
    pub protected: Vec<String>,
    /// More changed files than this need an approval.
    pub review_above_files: u64,
    /// So do more bytes than this, counting the larger version of each changed file.
    pub review_above_bytes: u64,
    /// Deleting more files than this is denied.
    pub deny_above_deletes: u64,
    /// Operations on paths, in one script.
    pub max_calls: u64,
    /// What one script reads from the disk. A file that it changes, moves or deletes is read too.
    pub max_read_bytes: u64,
    /// The paths that one script looks up or lists.
    pub max_entries: u64,
    /// The size of the files that one script has written.
    pub max_overlay_bytes: u64,
    /// The size of the list of changes, which a receipt holds.
    pub max_receipt_bytes: u64,
    /// Transactions that are neither committed nor discarded.
    pub max_pending: u64,
    /// The commits that are kept for undoing, and separately the other finished transactions. The oldest go first.
    pub max_history: u64,
}

impl Default for Policy {
    fn default() -> Self {
        Self::balanced()
    }
}

impl Policy {
    /// Commits ordinary edits, reviews risky ones, and denies mass deletion.
    pub fn balanced() -> Self {
        Self {
            mode: Mode::Balanced,
            protected: DEFAULT_PROTECTED.iter().map(|&pattern| pattern.to_owned()).collect(),
            review_above_files: 100,
            review_above_bytes: 1 << 20,
            deny_above_deletes: 100,
            max_calls: 1_000_000,
            max_read_bytes: 256 << 20,
            max_entries: 250_000,
            max_overlay_bytes: 128 << 20,
            max_receipt_bytes: 4 << 20,
            max_pending: 1000,
            max_history: 1000,
        }
    }

    /// Reviews every change, and denies mass deletion.
    pub fn strict() -> Self {
        Self { mode: Mode::Strict, ..Self::balanced() }
    }

    /// Denies every change.
    pub fn read_only() -> Self {
        Self { mode: Mode::ReadOnly, ..Self::balanced() }
    }

    /// The decision and its reasons. `denials` are those that the script has met.
    pub(crate) fn judge(
        &self,
        changes: &[Change],
        mut denials: Vec<String>,
        source: Source,
    ) -> (Decision, Vec<String>) {
        let files = || changes.iter().filter(|change| change.entry_type != EntryType::Directory);
        let deletes = files().filter(|change| change.kind == ChangeKind::Delete).count() as u64;
        if deletes > self.deny_above_deletes && source == Source::Script {
            denials.push(format!("deletes {deletes} files: deny_above_deletes is {}", self.deny_above_deletes));
        }
        let receipt: u64 = changes.iter().map(Change::receipt_bytes).sum();
        if receipt > self.max_receipt_bytes {
            denials.push(format!("its receipt needs {receipt} bytes: max_receipt_bytes is {}", self.max_receipt_bytes));
        }
        if self.mode == Mode::ReadOnly {
            denials.extend(reason("the policy is read-only, and it changes", changes, |_| true));
        }
        if !denials.is_empty() {
            return (Decision::Deny, denials);
        }

        let is_link = |change: &Change| change.entry_type == EntryType::Symlink && change.kind != ChangeKind::Delete;
        let has_new_mode = |change: &Change| change.old_mode.zip(change.new_mode).is_some_and(|(old, new)| old != new);
        let risks = [
            reason("the policy is strict, and it changes", changes, |_| self.mode == Mode::Strict),
            reason("deletes", changes, |change| change.kind == ChangeKind::Delete),
            reason("renames", changes, |change| change.kind == ChangeKind::Rename),
            reason("writes the executable", changes, is_executable),
            reason("writes the symbolic link", changes, is_link),
            reason("changes the permissions of", changes, has_new_mode),
        ];
        let mut reasons: Vec<String> = risks.into_iter().flatten().collect();
        // A tree of empty directories is as large a change as one of files.
        let count = (files().count()).max(changes.len() - files().count()) as u64;
        if count > self.review_above_files {
            reasons.push(format!("changes {count} files: review_above_files is {}", self.review_above_files));
        }
        let bytes: u64 = files().filter_map(|change| change.old_size.max(change.new_size)).sum();
        if bytes > self.review_above_bytes {
            reasons.push(format!("changes {bytes} bytes: review_above_bytes is {}", self.review_above_bytes));
        }
        (if reasons.is_empty() { Decision::Auto } else { Decision::Review }, reasons)
    }
}

fn is_executable(change: &Change) -> bool {
    let has_suffix = || EXECUTABLE_SUFFIXES.iter().any(|suffix| fold(&change.path).ends_with(suffix));
    change.entry_type == EntryType::File && change.new_mode.is_some_and(|mode| mode & 0o111 != 0 || has_suffix())
}

/// `what`, and the first few of the paths that it applies to.
fn reason(what: &str, changes: &[Change], applies: impl Fn(&Change) -> bool) -> Option<String> {
    let mut paths = changes
        .iter()
        .filter(|change| applies(change))
        .map(|change| format!("'{}'", shown(change.old_path.as_ref().unwrap_or(&change.path))));
    let named = paths.by_ref().take(NAMED_PATHS).collect::<Vec<_>>().join(", ");
    match paths.count() {
        _ if named.is_empty() => None,
        0 => Some(format!("{what} {named}")),
        more => Some(format!("{what} {named} and {more} more")),
    }
}
