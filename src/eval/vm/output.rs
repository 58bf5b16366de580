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
    pub stdout: String,
    pub stderr: String,
    /// For each stream, the object that `contextlib` has put in its place.
    pub redirections: [Value; 2],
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
        let output = &mut self.output;
        let room = self.config.max_stdout_bytes.saturating_sub(output.stdout.len() + output.stderr.len());
        let kept = &text[..text.floor_char_boundary(room)];
        if stream == Stream::Stdout { &mut output.stdout } else { &mut output.stderr }.push_str(kept);
        if !kept.is_empty() {
            self.lend_to_host(|host, vm| host.output(vm, stream, kept)).transpose()?;
        }
        if kept.len() < text.len() { Err(self.limit_exceeded(Limit::OUTPUT)) } else { Ok(()) }
    }
}
