//! The host's side of an interpreter's files.

use super::{Session, Transcript, system_time_ns, without_panic};
use crate::error::{Error, ErrorKind};
use crate::eval::vm::files::{FileSystem, MemoryFiles, ScriptEnd, Settlement, Volume};
use crate::host::replay::find_tape;
use crate::prelude::*;

/// Puts files in memory, and for `None` directories. It adds all of them or none.
pub fn add_files(vm: &mut Vm, entries: &[(&str, Option<&[u8]>)]) -> Result<(), Error> {
    if vm.has_workspace() {
        return Err(Error::new(ErrorKind::Usage, "a workspace has its own files, so it takes none in memory"));
    }
    let mut files = vm.volume::<MemoryFiles>().cloned().unwrap_or_default();
    let before = if vm.has_file_system() { files.bytes() } else { 0 };
    let given: usize = entries.iter().map(|(_, content)| content.map_or(0, <[u8]>::len)).sum();
    let replaced: usize = entries.iter().filter_map(|(path, _)| files.content(path)).map(|old| old.len()).sum();
    vm.reserve(given.saturating_sub(replaced)).map_err(|raise| vm.error_of(raise))?;
    files.set_clock(system_time_ns() as i64);
    for &(path, content) in entries {
        let refusal =
            |why: String| Error::new(ErrorKind::Usage, format!("cannot add the file '{}': {why}", path.escape_debug()));
        files.put(path, content).map_err(|fault| refusal(fault.describe().1))?;
    }
    files.forget_changes();
    vm.grow(files.bytes().saturating_sub(before)).map_err(|raise| vm.error_of(raise))?;
    match vm.volume::<MemoryFiles>() {
        Some(own) => *own = files,
        None => {
            vm.heap.bytes -= files.bytes();
            vm.mount(Box::new(files));
        }
    }
    Ok(())
}

fn add_notices(stderr: &mut String, notices: Vec<String>) {
    for notice in notices {
        let line_end = if stderr.is_empty() || stderr.ends_with('\n') { "" } else { "\n" };
        stderr.push_str(&format!("{line_end}({notice})\n"));
    }
}

pub(super) fn begin_script(vm: &mut Vm) {
    let is_replay = vm.has_file_system() && find_tape(vm).is_some();
    if let Some(mount) = &mut vm.files {
        add_notices(&mut vm.output.stderr.start, mount.volume.begin_script(is_replay));
    }
}

impl Session {
    pub fn has_file_system(&self) -> bool {
        self.vm.as_ref().is_some_and(|vm| vm.has_file_system())
    }

    /// Lends `work` the interpreter's volume, if that is a `T`. While a run is paused, it is the one from before.
    pub fn with_volume<T: Volume, R>(&mut self, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.vm.as_mut()?.volume().map(work)
    }

    /// Follows each run: says what has become of the files that it changed. It may wait for a disk.
    ///
    /// The error is for a script that ran to its end, and whose changes were taken back.
    pub fn settle_files(
        &mut self,
        code: &str,
        transcript: &mut Transcript,
        failure: Option<&Error>,
    ) -> (Settlement, Option<Error>) {
        let Some(vm) = self.vm.as_mut().filter(|vm| vm.has_file_system() && self.pause.is_none()) else {
            return Default::default();
        };
        vm.close_abandoned_files();
        let failure = failure.map(ToString::to_string);
        let end = ScriptEnd { code, stdout: &transcript.stdout, failure: failure.as_deref() };
        match without_panic(|| vm.files.as_mut().map(|mount| mount.volume.end_script(end)).unwrap_or_default()) {
            Ok(mut settlement) => {
                add_notices(&mut transcript.stderr, std::mem::take(&mut settlement.notices));
                let error = settlement.denial.take().map(|denial| Error::new(ErrorKind::Security, denial));
                (settlement, error)
            }
            Err(panic) => {
                self.vm = None;
                (Settlement::default(), Some(panic))
            }
        }
    }
}
