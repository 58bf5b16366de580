//! What a session's scripts were, since its last commit. The names of these fields are part of a checkpoint's format.

use std::fmt::Write;

use interpretthis::engine::files::ScriptEnd;
use serde::{Deserialize, Serialize};

use crate::record::Digest;
use crate::wording::brief;

/// Past these, the oldest text goes. The digest of every script stays.
const MAX_CODE_BYTES: usize = 4 << 20;
const MAX_STDOUT_BYTES: usize = 1 << 20;
const MAX_DENIALS: usize = 20;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Log {
    scripts: Vec<Script>,
    pub stdout: String,
    denials: Vec<String>,
    denial_count: usize,
}

#[derive(Clone, Serialize, Deserialize)]
struct Script {
    digest: Digest,
    code: Option<String>,
    /// Why its changes were taken back.
    failure: Option<String>,
}

impl Log {
    pub fn add(&mut self, end: ScriptEnd<'_>, denials: &[String]) {
        let denial = (!denials.is_empty()).then(|| denials.join("; "));
        if let Some(denial) = &denial {
            self.denial_count += 1;
            let reason =
                format!("script {} was denied, and its changes were taken back: {denial}", self.scripts.len() + 1);
            self.denials.extend((self.denials.len() < MAX_DENIALS).then_some(reason));
        }
        let failure = denial.or_else(|| end.failure.map(brief));
        self.scripts.push(Script { digest: Digest::of(end.code.as_bytes()), code: Some(end.code.to_owned()), failure });
        let mut code_bytes = 0;
        for script in self.scripts.iter_mut().rev().take_while(|script| script.code.is_some()) {
            code_bytes += script.code.as_ref().map_or(0, String::len);
            script.code.take_if(|_| code_bytes > MAX_CODE_BYTES);
        }
        self.stdout.push_str(end.stdout);
        self.stdout.drain(..self.stdout.ceil_char_boundary(self.stdout.len().saturating_sub(MAX_STDOUT_BYTES)));
    }

    /// Notes that no change of the scripts so far is pending.
    pub fn note_discard(&mut self) {
        for script in &mut self.scripts {
            script.failure.get_or_insert_with(|| "they were discarded".to_owned());
        }
    }

    pub fn digests(&self) -> Vec<Digest> {
        self.scripts.iter().map(|script| script.digest).collect()
    }

    pub fn script_count(&self) -> usize {
        self.scripts.len()
    }

    /// For the reviewer.
    pub fn reasons(&self) -> Vec<String> {
        let more = self.denial_count.saturating_sub(self.denials.len());
        self.denials.iter().cloned().chain((more > 0).then(|| format!("{more} more scripts were denied"))).collect()
    }

    /// The scripts, each under a comment with its number.
    pub fn code(&self) -> String {
        let mut text = String::new();
        for (script, number) in self.scripts.iter().zip(1..) {
            let failure = script.failure.as_ref().map(|why| format!(", whose changes were taken back: {why}"));
            let _ = writeln!(text, "# Script {number}{}", failure.unwrap_or_default());
            let _ = match &script.code {
                Some(code) => writeln!(text, "{}\n", code.trim_end()),
                None => writeln!(text, "# Its text was not kept. Its SHA-256 is {}.\n", script.digest),
            };
        }
        text
    }
}
