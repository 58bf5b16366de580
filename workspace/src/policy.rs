//! Judges a change, and bounds what a script may use.

use std::sync::LazyLock;

use crate::change::{Pair, pairs};
use crate::names::{Protection, fold};
use crate::patterns::{DEFAULT_PROTECTED, RUN_UNASKED};
use crate::record::{Edit, Kind};
use crate::text::{has_other_line_ends, is_blank};
use crate::versions::Versions;
use crate::wording::{first_few, quoted};
use crate::{Change, ChangeKind, EntryType, Error};

/// How many paths a reason names.
const NAMED_PATHS: usize = 3;

/// Files that run on Windows without any permission.
const EXECUTABLE_SUFFIXES: [&str; 5] = [".exe", ".com", ".bat", ".cmd", ".ps1"];

static UNASKED: LazyLock<Protection> = LazyLock::new(|| Protection::new(RUN_UNASKED).expect("the patterns are valid"));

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
    /// Those that lose data or change what runs, such as deletes and edits of CI files, and large changes.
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

/// What a policy judges.
pub struct Proposal<'a> {
    pub edits: &'a [Edit],
    /// Both sides of each edit.
    pub versions: &'a dyn Versions,
    /// The edited paths whose files have other names.
    pub hard_linked: Vec<&'a str>,
    /// Those that the script has met.
    pub denials: Vec<String>,
    pub source: Source,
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
    /// Deleting or emptying more files than this is denied.
    pub deny_above_deletes: u64,
    /// Operations on paths, in one script.
    pub max_calls: u64,
    /// What one script reads from the disk, and what a transaction keeps of large files so that it can be undone.
    pub max_read_bytes: u64,
    /// The size of the large files that a transaction changes, moves or deletes, all of which its commit reads.
    pub max_streamed_bytes: u64,
    /// The paths that scripts look up or list, until the next commit.
    pub max_entries: u64,
    /// The size of what scripts have written, until the next commit.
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
            max_streamed_bytes: 4 << 30,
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

    /// The decision and its reasons.
    pub(crate) fn judge(&self, proposal: Proposal<'_>) -> Result<(Decision, Vec<String>), Error> {
        let Proposal { edits, versions, hard_linked, mut denials, source } = proposal;
        let pairs = pairs(edits);
        let changes: &[Change] = &pairs.iter().map(Pair::change).collect::<Vec<_>>();
        let files = || changes.iter().filter(|change| change.entry_type != EntryType::Directory);
        let (emptied, with_other_line_ends) = rewritten(&pairs, versions)?;
        let lost = (files().filter(|change| change.kind == ChangeKind::Delete).count() + emptied.len()) as u64;
        if lost > self.deny_above_deletes && source == Source::Script {
            let verb = if emptied.is_empty() { "deletes" } else { "deletes or empties" };
            denials.push(format!("{verb} {lost} files: deny_above_deletes is {}", self.deny_above_deletes));
        }
        let receipt: u64 = changes.iter().map(Change::receipt_bytes).sum();
        if receipt > self.max_receipt_bytes {
            denials.push(format!("its receipt needs {receipt} bytes: max_receipt_bytes is {}", self.max_receipt_bytes));
        }
        if self.mode == Mode::ReadOnly {
            denials.extend(reason("the policy is read-only, and it changes", changes, |_| true));
        }
        if !denials.is_empty() {
            return Ok((Decision::Deny, denials));
        }

        let is_link = |change: &Change| change.entry_type == EntryType::Symlink && change.kind != ChangeKind::Delete;
        let has_new_mode = |change: &Change| change.old_mode.zip(change.new_mode).is_some_and(|(old, new)| old != new);
        let risks = [
            reason("the policy is strict, and it changes", changes, |_| self.mode == Mode::Strict),
            reason("deletes", changes, |change| change.kind == ChangeKind::Delete),
            naming("renames", changes.iter().filter_map(|change| change.old_path.as_deref())),
            reason("writes the executable", changes, is_executable),
            reason("writes the symbolic link", changes, is_link),
            reason("changes the permissions of", changes, has_new_mode),
            reason("changes what other programs run or obey unasked:", changes, is_run_unasked),
            naming("empties", emptied),
            naming("changes all the line ends of", with_other_line_ends),
            naming("breaks the hard links of", hard_linked),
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
        Ok((if reasons.is_empty() { Decision::Auto } else { Decision::Review }, reasons))
    }
}

fn is_executable(change: &Change) -> bool {
    let has_suffix = || EXECUTABLE_SUFFIXES.iter().any(|suffix| fold(&change.path).ends_with(suffix));
    change.entry_type == EntryType::File && change.new_mode.is_some_and(|mode| mode & 0o111 != 0 || has_suffix())
}

/// Deleting such a file needs an approval anyway.
fn is_run_unasked(change: &Change) -> bool {
    change.entry_type != EntryType::Directory && change.kind != ChangeKind::Delete && UNASKED.covers(&change.path)
}

/// The paths of the files that are emptied, and of those whose line ends all change.
fn rewritten<'a>(pairs: &[Pair<'a>], versions: &dyn Versions) -> Result<(Vec<&'a str>, Vec<&'a str>), Error> {
    let (mut emptied, mut with_other_line_ends) = (Vec::new(), Vec::new());
    for pair in pairs {
        let both = pair.before.zip(pair.after);
        let Some((before, after)) = both.filter(|(old, new)| old.kind == Kind::File && old.content != new.content)
        else {
            continue;
        };
        let Some(new) = versions.whole(after)? else { continue };
        let old = versions.whole(before)?;
        if is_blank(&new) && !old.as_deref().is_some_and(is_blank) {
            emptied.push(pair.path);
        }
        if old.is_some_and(|old| has_other_line_ends(&old, &new)) {
            with_other_line_ends.push(pair.path);
        }
    }
    Ok((emptied, with_other_line_ends))
}

fn reason(what: &str, changes: &[Change], applies: impl Fn(&Change) -> bool) -> Option<String> {
    naming(what, changes.iter().filter(|change| applies(change)).map(|change| &*change.path))
}

/// `what`, and the first few of the paths. None if there are none.
fn naming<'a>(what: &str, paths: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let named = first_few(NAMED_PATHS, paths.into_iter().map(quoted));
    (!named.is_empty()).then(|| format!("{what} {named}"))
}
