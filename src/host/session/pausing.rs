//! Runs of scripts, which may pause and be resumed.

use super::{Ran, Session, Transcript, unusable};
use crate::config::Config;
use crate::error::{Error, ErrorKind};
use crate::host::replay::{Pause, PendingArguments, Phase, Tape, cannot_resume, load_tape};
use crate::prelude::*;

fn misuse(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Usage, message)
}

impl Session {
    pub fn pause(&self) -> Option<&Pause> {
        self.pause.as_ref()
    }

    /// Gives up the paused run, if there is one. The variables are those from before it.
    pub fn abandon(&mut self) {
        self.pause = None;
    }

    /// Fails if a run is paused.
    pub fn check_idle(&self) -> Result<(), Error> {
        let Some(pause) = &self.pause else { return Ok(()) };
        Err(misuse(format!(
            "this interpreter is paused at a call of {}(): resume or abandon that run first",
            pause.tool()
        )))
    }

    /// The pause, if the call with this id can be resumed.
    pub fn pause_at(&self, id: &str) -> Result<&Pause, Error> {
        match &self.pause {
            _ if self.resumed.contains(id) => Err(misuse(format!("the call {id} has already been resumed"))),
            None => Err(misuse("this interpreter is not paused")),
            Some(pause) if pause.id != id => Err(misuse(format!("{id:?} is not the id of the pending call"))),
            Some(pause) => Ok(pause),
        }
    }

    /// Lends the arguments of a pending call to `work`.
    ///
    /// They are made in a new VM, whose library no script has touched. So they are the same wherever they are asked for,
    /// and a host that passes these to the tool passes what was approved.
    pub fn arguments_of<T>(
        &self,
        pause: &Pause,
        work: impl FnOnce(&mut Vm, PendingArguments) -> T,
    ) -> Result<T, Error> {
        // They were within the limits of their run, which may have had others. Shared parts are now written out.
        let (usual, size) = (Config::default(), pause.journal.pending.arguments.len());
        let config = Config {
            max_memory_bytes: self.config.max_memory_bytes.saturating_mul(3).max(usual.max_memory_bytes),
            max_operations: usual.max_operations.saturating_add(4 * size as u64),
            max_int_bits: self.config.max_int_bits.max(usual.max_int_bits),
            random_seed: Some(0),
            ..usual
        };
        Self::new(config).visit(|vm| pause.arguments(vm).map(|arguments| work(vm, arguments)))
    }

    /// Does work that calls [`evaluate`](super::evaluate) once, under `config` or else the session's own.
    pub fn execute<T>(
        &mut self,
        config: Option<&Config>,
        work: impl FnOnce(&mut Vm) -> T,
    ) -> Result<(T, Transcript), Error> {
        self.check_idle()?;
        let mut ran = self.run(config, |vm| vm.computing(work))?;
        let before = ran.tape.as_mut().and_then(|tape| tape.before.take());
        Ok(self.conclude(ran, before))
    }

    /// As [`execute`](Self::execute), for work that evaluates the source of the paused run. The first call that the host
    /// gets is the pending one. If it does not come to that, the run stays paused and the id unused.
    ///
    /// `error_of` tells how the script failed, if it did.
    pub fn resume<T>(
        &mut self,
        id: &str,
        config: Option<&Config>,
        work: impl FnOnce(&mut Vm) -> T,
        error_of: impl FnOnce(&T) -> Option<&Error>,
    ) -> Result<(T, Transcript), Error> {
        let tape = Tape::replaying(self.pause_at(id)?.journal.clone());
        let before = self.vm.take().ok_or_else(unusable)?;
        let pause = self.pause.take();
        self.vm = Some(Box::new(before.duplicate()));
        let ran = self.run(config, |vm| {
            load_tape(vm, tape);
            vm.computing(work)
        })?;
        // What the script did in place of the pending call. None if a limit or the host stopped it on the way.
        let deed = match (ran.tape.as_ref().map(|tape| &tape.phase), error_of(&ran.outcome)) {
            (Some(Phase::Live | Phase::Paused), _) => {
                self.resumed.insert(id.to_owned());
                return Ok(self.conclude(ran, Some(before)));
            }
            (Some(Phase::Diverged(deed)), _) => Some(deed.clone()),
            (_, Some(Error { kind: ErrorKind::Cancelled | ErrorKind::Limit { .. }, .. })) => None,
            (_, Some(error)) => Some(format!("failed with {error}")),
            (_, None) => Some("ended".to_owned()),
        };
        (self.vm, self.pause) = (Some(before), pause);
        match deed {
            Some(deed) => Err(cannot_resume(&format!("on its way back to the pending call the script {deed}"))),
            None => Ok((ran.outcome, Transcript { usage: ran.transcript.usage, ..Transcript::default() })),
        }
    }

    /// If the run has paused, goes back to the VM from `before` it.
    fn conclude<T>(&mut self, ran: Ran<T>, before: Option<Box<Vm>>) -> (T, Transcript) {
        let Ran { outcome, mut transcript, tape } = ran;
        let Some(tape) = tape else { return (outcome, transcript) };
        transcript.usage.duration = tape.elapsed();
        transcript.replayed_failures = tape.replayed_failures;
        if tape.phase == Phase::Paused {
            transcript.has_paused = true;
            (self.vm, self.pause) = (before, Some(Pause::new(tape.journal)));
        }
        (outcome, transcript)
    }

    /// How a run ended, given how its script did.
    pub fn verdict<T>(&self, transcript: &Transcript, outcome: Result<T, Error>) -> Result<T, Error> {
        if let Some(pause) = self.pause.as_ref().filter(|_| transcript.has_paused) {
            let error =
                Error::new(ErrorKind::ApprovalRequired, format!("the call of {}() needs approval", pause.tool()));
            return Err(match outcome {
                Err(stop) => error.at_the_place_of(&stop),
                Ok(_) => error,
            });
        }
        outcome.map_err(|mut error| {
            if let Some((_, name)) =
                transcript.replayed_failures.iter().find(|(ticket, _)| Some(*ticket) == error.ticket)
            {
                error.kind = ErrorKind::Tool { name: name.clone(), class: error.type_name().to_owned() };
            }
            error
        })
    }
}
