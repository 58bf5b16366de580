//! A draft as its interpreter sees it: where each script begins and ends, and what a checkpoint holds.

use std::borrow::Cow;

use interpretthis::engine::FileSystem;
use interpretthis::engine::files::{Request, ScriptEnd, Settlement, Volume};
use serde::{Deserialize, Serialize};

use super::draft::{Draft, Previewed, Purpose, digest_of};
use super::log::Log;
use crate::policy::{Proposal, Source};
use crate::record::Edit;
use crate::view::{Outcome, Saved};
use crate::wording::{first_few, quoted};
use crate::{Change, Decision, Error, ErrorKind, State};

const NAMED_PATHS: usize = 5;
const NAMED_CHANGES: usize = 20;

/// The names of these fields are part of a checkpoint's format.
#[derive(Serialize, Deserialize)]
struct SavedDraft<'a> {
    #[serde(with = "serde_bytes")]
    root: Vec<u8>,
    view: Saved<'a>,
    log: Cow<'a, Log>,
    previewed: Option<Previewed>,
}

fn named(paths: &[impl AsRef<str>]) -> String {
    first_few(NAMED_PATHS, paths.iter().map(|path| quoted(path.as_ref())))
}

impl Draft {
    fn root(&self) -> Vec<u8> {
        self.workspace.root().as_os_str().as_encoded_bytes().to_vec()
    }

    fn news(&mut self) -> Vec<String> {
        let mut news =
            Vec::from_iter(self.catch_up().unwrap_or_else(|error| Some(format!("The workspace failed: {error}."))));
        let drift = self.view.refresh(std::mem::take(&mut self.doubts_disk));
        if !drift.seen.is_empty() {
            let paths = named(&drift.seen);
            news.push(format!(
                "Another program has changed {paths} since an earlier script looked. Read or list that again, or no change can be committed."
            ));
        }
        if !drift.edited.is_empty() {
            let remedy =
                if self.purpose == Purpose::Agent { " Call discard_changes(), and make them again." } else { "" };
            let paths = named(&drift.edited);
            news.push(format!(
                "Another program has changed {paths}, so the pending changes cannot be committed.{remedy}"
            ));
        }
        news
    }

    /// The edits that are pending with this script's, or why its own cannot stand.
    fn admit(&mut self) -> Result<Result<Vec<Edit>, Vec<String>>, Error> {
        let Outcome { edits, versions, denials, .. } = self.view.outcome()?;
        let proposal =
            Proposal { edits: &edits, versions: &versions, hard_linked: Vec::new(), denials, source: Source::Script };
        if let (Decision::Deny, denials) = self.workspace.policy.judge(proposal)? {
            return Ok(Err(denials));
        }
        if let unseen @ [_, ..] = &self.view.unseen_overwrites()[..] {
            let paths = named(unseen);
            let message = format!("another program has changed {paths}; read that again before replacing it");
            return Err(Error::new(ErrorKind::Stale, message));
        }
        if self.previewed.as_ref().is_some_and(|previewed| previewed.edits != digest_of(&edits)) {
            self.withdraw().map_err(|error| match error.kind {
                ErrorKind::State => {
                    Error::new(error.kind, "the earlier ones were committed while it ran; run it again")
                }
                _ => error,
            })?;
        }
        Ok(Ok(edits))
    }

    /// Gives what the script's author is to be told.
    fn submit(&mut self, has_edits: bool, settlement: &mut Settlement) -> Result<String, Error> {
        if !has_edits {
            return Ok("No changes are pending, so nothing was submitted.".to_owned());
        }
        // The same changes keep their transaction, and any approval of it.
        let transaction = match &self.previewed {
            Some(previewed) => self.workspace.get(&previewed.id)?,
            None => self.store()?,
        };
        let (id, reasons) = (&transaction.id, transaction.reasons.join("; "));
        let changes = first_few(NAMED_CHANGES, transaction.changes.iter().map(Change::to_string));
        settlement.transaction = Some(id.clone());
        if transaction.decision != Decision::Auto && transaction.state != State::Approved {
            return Ok(format!(
                "Transaction {id} waits for a person's approval, and nothing has reached the disk: {reasons}. A script that changes more withdraws it. It would: {changes}."
            ));
        }
        self.workspace.commit(id)?;
        self.start_afresh(&transaction.edits)?;
        Ok(format!("Transaction {id} was committed: {changes}."))
    }
}

impl Volume for Draft {
    fn files(&mut self) -> &mut dyn FileSystem {
        &mut self.view
    }

    fn duplicate(&self) -> Box<dyn Volume> {
        Box::new(self.clone())
    }

    fn save(&self) -> Result<Vec<u8>, String> {
        let (view, log, previewed) = (self.view.saved(), Cow::Borrowed(&self.log), self.previewed.clone());
        let mut saved = Vec::new();
        let draft = SavedDraft { root: self.root(), view, log, previewed };
        ciborium::into_writer(&draft, &mut saved).map_err(|fault| fault.to_string())?;
        Ok(saved)
    }

    fn load(&self, saved: &[u8]) -> Result<Box<dyn Volume>, String> {
        let saved: SavedDraft<'_> = ciborium::from_reader(saved).map_err(|_| "its workspace is malformed")?;
        if saved.root != self.root() {
            return Err("it is that of a session in another directory".to_owned());
        }
        let mut draft = Self::new(self.workspace.clone(), self.purpose).map_err(|error| error.message)?;
        draft.view.restore(saved.view)?;
        (draft.log, draft.previewed) = (saved.log.into_owned(), saved.previewed);
        Ok(Box::new(draft))
    }

    fn begin_script(&mut self, is_replay: bool) -> Vec<String> {
        if self.purpose == Purpose::Preview {
            return Vec::new();
        }
        let news = if is_replay { Vec::new() } else { self.news() };
        (self.mark, self.asked) = (Some(self.view.mark()), None);
        news
    }

    fn end_script(&mut self, end: ScriptEnd<'_>) -> Settlement {
        let mut settlement = Settlement::default();
        let Some(mark) = self.mark.take() else { return settlement };
        let asked = self.asked.take().filter(|_| end.failure.is_none());
        if asked == Some(Request::Discard) {
            self.log.add(end, &self.view.take_denials());
            let notice = self.discard().map_or_else(
                |error| format!("The changes were not discarded: {error}."),
                |()| "The pending changes were discarded.".to_owned(),
            );
            settlement.notices.push(notice);
            return settlement;
        }
        let admitted = if end.failure.is_some() { Ok(Err(self.view.take_denials())) } else { self.admit() };
        let (denials, why) = match admitted {
            Ok(Ok(edits)) => {
                self.log.add(end, &[]);
                self.view.rest(&edits);
                if asked == Some(Request::Submit) {
                    let notice = self.submit(!edits.is_empty(), &mut settlement);
                    settlement.notices.push(notice.unwrap_or_else(|error| format!("Nothing was committed: {error}.")));
                }
                return settlement;
            }
            Ok(Err(denials)) => (denials.clone(), denials.join("; ")),
            Err(error) => (Vec::new(), error.message),
        };
        self.log.add(ScriptEnd { failure: end.failure.or(Some(&why)), ..end }, &denials);
        let had_changes = self.view.has_changed_since(&mark);
        self.view.go_back(mark);
        if let Ok(Outcome { edits, .. }) = self.view.outcome() {
            self.view.rest(&edits);
        }
        match end.failure {
            None => settlement.denial = Some(format!("this script's changes to files were taken back: {why}")),
            Some(_) if had_changes => {
                settlement.notices.push("This script's changes to files were taken back.".to_owned())
            }
            Some(_) => {}
        }
        settlement
    }

    fn allows(&self, request: Request) -> bool {
        self.purpose == Purpose::Agent || self.purpose == Purpose::Session && request == Request::Diff
    }

    fn request(&mut self, request: Request) -> Result<String, String> {
        if request == Request::Diff {
            return self.diff().map_err(|error| error.message);
        }
        self.asked = Some(request);
        Ok(String::new())
    }
}
