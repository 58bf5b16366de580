//! Standard output and standard error, which share one cap.

use crate::prelude::*;
use crate::security::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Clone, Default)]
pub struct Output {
    pub stdout: Written,
    pub stderr: Written,
    /// For each stream, the object that `contextlib` has put in its place.
    pub redirections: [Value; 2],
}

/// What a run has written to one stream. Offsets count all of that, kept or not.
#[derive(Clone, Default)]
pub struct Written {
    /// What fitted under the cap.
    pub start: String,
    /// How many bytes came after those, and at least as many of the latest of them as the cap.
    overflow: usize,
    latest: String,
    /// Where the output of this run begins. What is before it was shown at a pause.
    shown: usize,
    /// How much the host has been given as it was written.
    streamed: usize,
}

/// Room for the line that stands for what was cut.
const NOTE_BYTES: usize = 64;

impl Written {
    fn len(&self) -> usize {
        self.start.len() + self.overflow
    }

    fn add_overflow(&mut self, text: &str, cap: usize) {
        self.overflow += text.len();
        if text.len() > cap {
            self.latest.clear();
        }
        self.latest.push_str(last_bytes(text, cap));
        if self.latest.len() > 2 * cap {
            self.latest.drain(..self.latest.len() - last_bytes(&self.latest, cap).len());
        }
    }

    /// This run's output, in about `room` bytes. The start that it keeps has at least all that has been streamed.
    fn fitted(&self, room: usize) -> String {
        let is_whole = self.latest.len() == self.overflow;
        if is_whole && self.len() - self.shown <= room {
            return [&*self.start, &*self.latest].concat().split_off(self.shown);
        }
        let settled = self.streamed.max(self.shown).min(self.start.len());
        let most = &self.start[settled..self.start.floor_char_boundary((room / 2).max(settled))];
        let head_end = settled + most.rfind('\n').map_or(most.len(), |newline| newline + 1);
        let head = &self.start[self.shown.min(head_end)..head_end];
        let rest = if is_whole { [&self.start[head_end..], &*self.latest].concat() } else { self.latest.clone() };
        let unseen = self.len() - self.shown.max(head_end);
        let mut tail = last_bytes(&rest, room.saturating_sub(head.len() + NOTE_BYTES).min(unseen));
        if tail.len() == unseen {
            return [head, tail].concat();
        }
        // Half a line could be taken for a whole one.
        if let Some(newline) = tail.find('\n').filter(|&newline| newline < tail.len() / 2) {
            tail = &tail[newline + 1..];
        }
        let line_end = if head.is_empty() || head.ends_with('\n') { "" } else { "\n" };
        format!("{head}{line_end}[... {} bytes of output are missing here ...]\n{tail}", unseen - tail.len())
    }
}

fn last_bytes(text: &str, count: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(count))..]
}

impl Output {
    /// Leaves all that has been written so far out of this run's output.
    pub fn mark_as_shown(&mut self) {
        for written in [&mut self.stdout, &mut self.stderr] {
            written.shown = written.len();
        }
    }

    /// What each stream may keep of `cap`. Standard output can count on three quarters.
    fn shares(&self, cap: usize) -> (usize, usize) {
        let for_errors = self.stderr.len().min((cap / 4).max(cap.saturating_sub(self.stdout.len())));
        (cap - for_errors, for_errors)
    }

    /// The standard output and error of the run.
    pub(super) fn into_texts(mut self, cap: usize) -> (String, String) {
        if self.stdout.overflow + self.stderr.overflow == 0 {
            self.stdout.start.drain(..self.stdout.shown);
            self.stderr.start.drain(..self.stderr.shown);
            return (self.stdout.start, self.stderr.start);
        }
        let (for_output, for_errors) = self.shares(cap);
        (self.stdout.fitted(for_output), self.stderr.fitted(for_errors))
    }
}

impl Vm {
    /// Writes to a stream, or to what has taken its place.
    pub fn write(&mut self, stream: Stream, text: &str) -> Res<()> {
        let Some(target) = self.output.redirections[stream as usize].bound() else {
            return self.write_direct(stream, text);
        };
        let text = self.new_str(text)?;
        self.call_method(target, "write", &[text]).map(drop)
    }

    /// Calls `warnings.warn`.
    pub fn warn(&mut self, category: &'static Type, message: &str) -> Res<()> {
        let (warn, message) = (self.import_member("warnings", "warn")?, self.new_str(message)?);
        self.call(warn, &[message, category.into()]).map(drop)
    }

    /// What fits under the cap is kept, even when the rest ends the run.
    pub fn write_direct(&mut self, stream: Stream, text: &str) -> Res<()> {
        self.charge_bytes(text.len())?;
        if self.heap.holds_surrogate(text) {
            if stream == Stream::Stdout {
                let string = self.new_str_id(text)?;
                crate::builtins::codecs::encode(self, string, None, None)?;
            }
            self.reserve(2 * text.len())?;
            return self.write_direct(stream, &crate::unicode::surrogates::escaped(text));
        }
        let (cap, truncates) = (self.config.max_stdout_bytes, self.config.truncate_output);
        let Output { stdout, stderr, .. } = &mut self.output;
        let room = cap.saturating_sub(stdout.start.len() + stderr.start.len());
        let written = if stream == Stream::Stdout { stdout } else { stderr };
        let (kept, rest) = text.split_at(if written.overflow == 0 { text.floor_char_boundary(room) } else { 0 });
        // Text that might yet be cut is held back, so that the host sees the same as is in the result.
        let is_certain = written.streamed == written.len() && written.len() + text.len() <= cap / 8 * 3;
        let is_streamed = !truncates || stream == Stream::Stdout && is_certain;
        written.start.push_str(kept);
        if truncates && !rest.is_empty() {
            written.add_overflow(rest, cap);
        }
        if is_streamed && !kept.is_empty() {
            written.streamed += kept.len();
            self.lend_to_host(|host, vm| host.output(vm, stream, kept)).transpose()?;
        }
        match (rest.is_empty(), truncates) {
            (true, _) => Ok(()),
            (false, true) => self.charge(1),
            (false, false) => Err(self.limit_exceeded(Limit::OUTPUT)),
        }
    }

    /// Gives the host the standard output that was held back, once the script has ended.
    pub fn release_output(&mut self) -> Res<()> {
        let (written, (room, _)) = (&self.output.stdout, self.output.shares(self.config.max_stdout_bytes));
        if written.streamed.max(written.shown) == written.len() {
            return Ok(());
        }
        let rest = written.fitted(room).split_off(written.streamed.saturating_sub(written.shown));
        self.lend_to_host(|host, vm| host.output(vm, Stream::Stdout, &rest)).unwrap_or(Ok(()))
    }
}
