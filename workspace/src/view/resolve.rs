//! Turns a script's path into a place. Links are followed here, one name at a time, and never by the system.

use interpretthis::engine::files::{MAX_DEPTH, MAX_LINKS, MAX_NAME_BYTES, from_root};
use interpretthis::engine::{Errno, FileError, FileResult};

use super::{BAD_NAME, IN_REPOSITORY, OUTSIDE, PROTECTED, PlaceId, ROOT, View};
use crate::names::{is_in_repository, join};
use crate::platform;
use crate::record::Kind;

/// A path counts as one more call for each this many names that are looked up, or matched against the patterns.
const NAMES_PER_CALL: usize = 32;
const MATCHED_NAMES_PER_CALL: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    /// Asks what is there. Walking a tree probes every link in it, so a link that leads somewhere forbidden is
    /// refused without denying the transaction.
    Probe,
    Read,
    Write,
}

/// A name that is yet to be looked up.
struct Step {
    name: String,
    is_from_link: bool,
}

fn steps(path: &str, is_from_link: bool) -> impl Iterator<Item = Step> {
    path.rsplit('/').map(move |name| Step { name: name.to_owned(), is_from_link })
}

impl View {
    /// The place of something that exists.
    pub(super) fn find(&mut self, path: &str, follows_link: bool, intent: Intent) -> FileResult<PlaceId> {
        let place = self.resolve(path, follows_link || path.ends_with('/'), intent)?;
        match self.kind_at(place) {
            None => Err(Errno::NotFound.into()),
            Some(kind) if kind != Kind::Directory && path.ends_with('/') => Err(Errno::NotDirectory.into()),
            Some(_) => Ok(place),
        }
    }

    /// The place may be empty, but its directory exists. A trailing slash is left to the caller.
    pub(super) fn resolve(&mut self, path: &str, follows_link: bool, intent: Intent) -> FileResult<PlaceId> {
        self.budgets.calls.spend(1)?;
        if path.is_empty() {
            return Err(Errno::NotFound.into());
        }
        let relative = from_root(path).ok_or_else(|| self.deny(path, OUTSIDE))?;
        let mut ahead: Vec<Step> = steps(relative.trim_end_matches('/'), false).collect();
        let (mut at, mut links, mut taken) = (ROOT, 0, 0);
        while let Some(step) = ahead.pop() {
            taken += 1;
            self.budgets.calls.spend((taken % NAMES_PER_CALL == 0).into())?;
            let refuse = |view: &mut Self, reason| view.refuse(path, reason, intent, step.is_from_link);
            if self.kind_at(at) != Some(Kind::Directory) {
                ahead.push(step);
                return Err(self.dead_end(path, at, &ahead, intent));
            }
            let child = match &*step.name {
                "" | "." => continue,
                ".." if at == ROOT => return Err(refuse(self, OUTSIDE)),
                ".." => self.places[at].parent,
                name if !platform::is_usable_name(name) => return Err(refuse(self, BAD_NAME)),
                name => self.bounded_child(at, name)?.ok_or_else(|| refuse(self, PROTECTED))?,
            };
            match self.kind_at(child) {
                // A backslash is an ordinary letter in a name that exists, and otherwise was meant as a separator.
                None if step.name.contains('\\') => return Err(refuse(self, BAD_NAME)),
                Some(Kind::Symlink) if follows_link || !ahead.is_empty() => {
                    links += 1;
                    if links > MAX_LINKS {
                        return Err(Errno::Loop.into());
                    }
                    self.check_link_name(path, child, &ahead, intent)?;
                    let target = self.link_target(child, path, intent)?;
                    ahead.extend(steps(&target, true));
                }
                _ => at = child,
            }
        }
        if intent == Intent::Write && self.places[at].is_in_repository {
            Err(self.deny(path, IN_REPOSITORY))
        } else {
            Ok(at)
        }
    }

    /// What is behind a link has other names, so `.git/config` or `.kube/config` is also judged as it is spelled.
    fn check_link_name(&mut self, path: &str, link: PlaceId, ahead: &[Step], intent: Intent) -> FileResult<()> {
        if intent == Intent::Write && self.places[link].is_in_repository {
            return Err(self.deny(path, IN_REPOSITORY));
        }
        let names = ahead.iter().rev().map(|step| &*step.name).filter(|name| !matches!(*name, "" | "."));
        let names: Vec<&str> = names.take_while(|name| *name != "..").take(MAX_DEPTH).collect();
        self.budgets.calls.spend((names.len() / MATCHED_NAMES_PER_CALL + ahead.len() / NAMES_PER_CALL) as u64)?;
        if !names.is_empty() && self.protection.covers(&join(&self.places[link].path, &names.join("/"))) {
            // A listing of the link shows the name, so asking about it must not deny the transaction.
            let is_listed = !self.protection.covers(&names.join("/"));
            return Err(self.refuse(path, PROTECTED, intent, is_listed || ahead.iter().any(|step| step.is_from_link)));
        }
        Ok(())
    }

    pub(super) fn bounded_child(&mut self, parent: PlaceId, name: &str) -> FileResult<Option<PlaceId>> {
        if name.len() > MAX_NAME_BYTES || self.places[parent].path.matches('/').count() + 1 >= MAX_DEPTH {
            return Err(Errno::NameTooLong.into());
        }
        self.child(parent, name)
    }

    /// An absolute target is a path of the host, which scripts neither follow nor see.
    pub(super) fn link_target(&mut self, link: PlaceId, path: &str, intent: Intent) -> FileResult<String> {
        let node = self.node_at(link)?;
        self.load(node)?;
        let target = self.nodes[node].content.clone().unwrap_or_default();
        match str::from_utf8(&target) {
            Ok(target) if target.starts_with('/') => Err(self.refuse(path, OUTSIDE, intent, true)),
            Ok(target) => Ok(target.to_owned()),
            Err(_) => Err(Errno::NotFound.into()),
        }
    }

    fn refuse(&mut self, path: &str, reason: &'static str, intent: Intent, is_from_link: bool) -> FileError {
        if intent == Intent::Probe && is_from_link { FileError::Refused(reason) } else { self.deny(path, reason) }
    }

    /// There is no directory at `at`. The rest of the path is still judged, by its spelling alone.
    fn dead_end(&mut self, path: &str, at: PlaceId, ahead: &[Step], intent: Intent) -> FileError {
        let start = self.places[at].path.clone();
        let is_from_link = ahead.iter().any(|step| step.is_from_link);
        let mut names: Vec<&str> = start.split('/').collect();
        for step in ahead.iter().rev().take(2 * MAX_DEPTH) {
            match &*step.name {
                "" | "." => {}
                ".." if names.pop().is_some() => {}
                ".." => return self.refuse(path, OUTSIDE, intent, is_from_link),
                name => names.push(name),
            }
        }
        if let Err(limit) = self.budgets.calls.spend((names.len() / MATCHED_NAMES_PER_CALL) as u64) {
            return limit;
        }
        let spelled = names.join("/");
        match self.kind_at(at) {
            _ if self.protection.covers(&spelled) => self.refuse(path, PROTECTED, intent, is_from_link),
            _ if intent == Intent::Write && is_in_repository(&spelled) => self.deny(path, IN_REPOSITORY),
            None => Errno::NotFound.into(),
            Some(_) => Errno::NotDirectory.into(),
        }
    }
}
