//! A journal while it is being written or replayed, and what goes through it apart from tool calls.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::journal::{Event, Journal, fingerprint};
use super::values::Recipes;
use crate::prelude::*;
use crate::raise::Stop;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The journal answers, and the host sees nothing.
    Replaying,
    Live,
    Paused,
    /// The script did not do what the journal says. The text completes "the script ...".
    Diverged(String),
}

pub struct Tape {
    /// The interpreter as it was before the run. The session has it instead while a run is being resumed.
    pub before: Option<Box<Vm>>,
    pub journal: Journal,
    pub phase: Phase,
    /// How many events have been replayed.
    cursor: usize,
    /// Once this passes `max_memory_bytes` the events are dropped, and the run can no longer pause.
    pub(super) bytes: usize,
    /// The tool of each call that was started in the background, from ticket 1 on.
    pub(super) started: Vec<Name>,
    /// The host's ticket for each of those that it has in progress.
    pub(super) in_flight: BTreeMap<u64, u64>,
    /// Present while the host may be making a result.
    pub(super) recipes: Option<Recipes>,
    /// The class and arguments of the exception that the host has just made for a tool's failure.
    pub(super) failure: Option<(&'static str, Vec<Value>)>,
    /// The tool behind each failure that came from the journal, by a ticket that no ledger knows.
    pub replayed_failures: Vec<(u64, String)>,
    /// The lengths of standard output and error that earlier results have shown.
    pub shown: (usize, usize),
    live_since: Instant,
    last_monotonic: Option<i64>,
    /// What continues the journal's monotonic clock from this host's, leaving out the pause.
    monotonic_offset: Option<i64>,
}

impl Tape {
    fn new(journal: Journal, phase: Phase, before: Option<Box<Vm>>) -> Box<Self> {
        Box::new(Self {
            before,
            bytes: journal.events.iter().map(Event::bytes).sum(),
            journal,
            phase,
            cursor: 0,
            started: Vec::new(),
            in_flight: BTreeMap::new(),
            recipes: None,
            failure: None,
            replayed_failures: Vec::new(),
            shown: (0, 0),
            live_since: Instant::now(),
            last_monotonic: None,
            monotonic_offset: None,
        })
    }

    pub fn replaying(journal: Journal) -> Box<Self> {
        Self::new(journal, Phase::Replaying, None)
    }

    /// The time that the run has taken, without pauses and replays.
    pub fn elapsed(&self) -> Duration {
        let since = if self.phase == Phase::Live { self.live_since.elapsed() } else { Duration::ZERO };
        self.journal.elapsed.saturating_add(since)
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.cursor == self.journal.events.len()
    }
}

impl Vm {
    /// Starts a journal if the host has a tool at which the script could pause, or prepares to replay one.
    pub(crate) fn start_tape(&mut self, source: &str) {
        if let Some(tape) = &self.tape {
            self.random_state = tape.journal.seed;
        } else if self.host.as_ref().is_some_and(|host| host.may_pause()) {
            let journal = Journal { source: source.to_owned(), seed: self.random_state, ..Journal::default() };
            self.tape = Some(Tape::new(journal, Phase::Live, Some(Box::new(self.duplicate()))));
        }
    }

    pub(super) fn tape(&mut self) -> &mut Tape {
        self.tape.as_mut().expect("the caller has seen a tape")
    }

    /// Whether the host is to see nothing of what the script does now.
    pub(crate) fn is_muted(&self) -> bool {
        self.tape.as_ref().is_some_and(|tape| tape.phase != Phase::Live)
    }

    pub(super) fn is_replaying(&mut self) -> Res<bool> {
        match self.tape().phase {
            Phase::Replaying => Ok(true),
            Phase::Live => Ok(false),
            Phase::Paused | Phase::Diverged(_) => Err(Stop::Host.into()),
        }
    }

    pub(super) fn record(&mut self, event: Event) {
        let limit = self.limits.max_memory_bytes;
        let tape = self.tape();
        tape.bytes = tape.bytes.saturating_add(event.bytes());
        if tape.bytes <= limit { tape.journal.events.push(event) } else { tape.journal.events = Vec::new() }
    }

    pub(super) fn next_event(&mut self) -> Option<Event> {
        let tape = self.tape();
        tape.journal.events.get(tape.cursor).cloned().inspect(|_| tape.cursor += 1)
    }

    pub(super) fn diverge(&mut self, deed: impl Into<String>) -> Raise {
        self.tape().phase = Phase::Diverged(deed.into());
        Stop::Host.into()
    }

    /// Ends the replay, at the pending call.
    pub(super) fn go_live(&mut self) -> Res<()> {
        if fingerprint(&[self.output.stdout.as_bytes()]) != self.tape().journal.printed {
            return Err(self.diverge("printed something else"));
        }
        let (now, elapsed) = (Instant::now(), self.tape().journal.elapsed);
        self.meter.deadline =
            self.limits.max_execution_time.and_then(|time| now.checked_add(time.saturating_sub(elapsed)));
        self.poll()?;
        let shown = (self.output.stdout.len(), self.output.stderr.len());
        let tape = self.tape();
        (tape.phase, tape.shown, tape.live_since) = (Phase::Live, shown, now);
        Ok(())
    }

    pub(crate) fn taped_time(&mut self) -> Res<i128> {
        if !self.is_replaying()? {
            return self.host()?.now_ns().inspect(|&reading| self.record(Event::Time(reading)));
        }
        match self.next_event() {
            Some(Event::Time(reading)) => Ok(reading),
            _ => Err(self.diverge("read the clock")),
        }
    }

    pub(crate) fn taped_monotonic(&mut self) -> Res<i64> {
        if self.is_replaying()? {
            let Some(Event::Monotonic(reading)) = self.next_event() else { return Err(self.diverge("read the clock")) };
            self.tape().last_monotonic = Some(reading);
            return Ok(reading);
        }
        let own = self.host()?.monotonic_ns()?;
        let tape = self.tape();
        let offset =
            tape.monotonic_offset.get_or_insert(tape.last_monotonic.map_or(0, |last| last.saturating_sub(own)));
        let reading = own.saturating_add(*offset);
        self.record(Event::Monotonic(reading));
        Ok(reading)
    }

    /// Tells the journal how the exception for a tool's failure was made.
    pub(crate) fn note_failure(&mut self, class: &'static str, arguments: &[Value]) {
        if let Some(tape) = &mut self.tape {
            tape.failure = Some((class, arguments.to_vec()));
        }
    }
}
