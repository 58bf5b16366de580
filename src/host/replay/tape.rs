//! A journal while it is being written or replayed, and what goes through it apart from tool calls.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::values::Recipes;
use crate::prelude::*;
use crate::runtime::raise::Stop;
use crate::state::journal::{Event, Journal, REVISION, Request, fingerprint};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The journal answers, and the host sees nothing.
    Replaying,
    Live,
    Paused,
    /// The script did not do what the journal says. The text completes "the script ...".
    Diverged(String),
}

/// What to do at an occasion for finalizing abandoned objects.
pub enum Search {
    Skip,
    /// The journal says that a search found something here.
    Repeat,
    /// The run is live, and may search or not.
    Free,
}

pub struct Tape {
    /// The interpreter as it was before the run. The session has it instead while a run is being resumed.
    pub before: Option<Box<Vm>>,
    pub journal: Journal,
    pub phase: Phase,
    /// How many events have been replayed.
    cursor: usize,
    /// The occasions for finalizing since the last event.
    occasions: u64,
    /// Whether values are crossing for a tool call. Script code that runs for that can call no tool.
    pub(super) is_in_call: bool,
    /// See [`Vm::plain_forms`]. Its values are rooted by the call.
    pub(super) plain_forms: hashbrown::HashMap<Value, Value>,
    /// Once this passes `max_memory_bytes` the events are dropped, and the run can no longer pause.
    pub(super) bytes: usize,
    /// The tool of each call that was started in the background, from ticket 1 on.
    pub(super) started: Vec<Name>,
    /// The host's ticket for each of those that it has in progress.
    pub(super) in_flight: BTreeMap<u64, u64>,
    /// Where the journal has the answer of each that ended before this run was resumed, until the script takes it.
    pub(super) answered: BTreeMap<u64, usize>,
    /// Present while the host may be making a result.
    pub(crate) recipes: Option<Recipes>,
    /// The class and arguments of the exception that the host has just made for a tool's failure.
    pub(super) failure: Option<(&'static str, Vec<Value>)>,
    /// The tool behind each failure that came from the journal, by a ticket that no ledger knows.
    pub replayed_failures: Vec<(u64, String)>,
    /// How much of standard output earlier results have shown.
    pub shown_stdout: usize,
    pub shown_stderr: usize,
    live_since: Instant,
    /// Added to this host's monotonic clock, it continues the script's without the pause. None until that is read.
    monotonic_offset: Option<i64>,
}

impl Tape {
    fn new(journal: Journal, phase: Phase, before: Option<Box<Vm>>) -> Box<Self> {
        let answers = journal.answers.iter().map(|(_, answer)| answer.bytes());
        Box::new(Self {
            before,
            bytes: journal.events.iter().map(Event::bytes).chain(answers).sum(),
            answered: journal.answers.iter().enumerate().map(|(position, &(ticket, _))| (ticket, position)).collect(),
            journal,
            phase,
            cursor: 0,
            occasions: 0,
            is_in_call: false,
            plain_forms: hashbrown::HashMap::new(),
            started: Vec::new(),
            in_flight: BTreeMap::new(),
            recipes: None,
            failure: None,
            replayed_failures: Vec::new(),
            shown_stdout: 0,
            shown_stderr: 0,
            live_since: Instant::now(),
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

    /// The event that the replay comes to next.
    pub(super) fn peek(&self) -> Option<&Event> {
        self.journal.events.get(self.cursor)
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.cursor == self.journal.events.len()
    }
}

impl Vm {
    /// Starts a journal if the script could pause, or prepares to replay one.
    pub(crate) fn start_tape(&mut self, source: &str) {
        if let Some(tape) = &self.tape {
            self.random_state = tape.journal.seed;
        } else if self.could_pause(source) {
            let (source, seed) = (source.to_owned(), self.random_state);
            let journal = Journal { source, seed, revision: REVISION, ..Journal::default() };
            self.tape = Some(Tape::new(journal, Phase::Live, Some(Box::new(self.duplicate()))));
        } else {
            return;
        }
        self.make_finalizing_repeatable();
    }

    /// Whether this run was begun by the first release, and so keeps its rules for calls, timers and finalizers.
    pub fn follows_first_revision(&self) -> bool {
        self.tape.as_ref().is_some_and(|tape| tape.journal.revision == 0)
    }

    /// What an argument of the call in progress has already been found to amount to.
    ///
    /// The journal and the host each walk the arguments, and script code that supplies one must run only once.
    pub(crate) fn plain_forms(&mut self) -> Option<&mut hashbrown::HashMap<Value, Value>> {
        let tape = self.tape.as_mut().filter(|tape| tape.is_in_call && tape.journal.revision > 0)?;
        Some(&mut tape.plain_forms)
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

    /// Counts bytes that are about to be kept. False once there are too many.
    pub(super) fn make_room_on_tape(&mut self, bytes: usize) -> bool {
        let (limit, tape) = (self.config.max_memory_bytes, self.tape());
        tape.bytes = tape.bytes.saturating_add(bytes);
        tape.bytes <= limit
    }

    pub(super) fn record(&mut self, event: Event) {
        let (has_room, tape) = (self.make_room_on_tape(event.bytes()), self.tape());
        tape.occasions = 0;
        if has_room { tape.journal.events.push(event) } else { tape.journal.events = Vec::new() }
    }

    pub(super) fn next_event(&mut self) -> Option<Event> {
        let tape = self.tape();
        tape.occasions = 0;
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
            self.config.max_execution_time.and_then(|time| now.checked_add(time.saturating_sub(elapsed)));
        self.poll()?;
        if let Some(at_pause) = self.tape().journal.monotonic {
            let own = self.host()?.monotonic_ns()?;
            self.tape().monotonic_offset = Some(at_pause.saturating_sub(own));
        }
        let (stdout, stderr) = (self.output.stdout.len(), self.output.stderr.len());
        let tape = self.tape();
        (tape.shown_stdout, tape.shown_stderr) = (stdout, stderr);
        (tape.phase, tape.live_since) = (Phase::Live, now);
        Ok(())
    }

    /// Closes the journal at a call that needs approval.
    pub(super) fn close_journal(&mut self, pending: Request) -> Res<()> {
        let monotonic = self.tape().monotonic_offset.map(|_| self.live_monotonic()).transpose()?;
        let printed = fingerprint(&[self.output.stdout.as_bytes()]);
        let tape = self.tape();
        let (elapsed, nonce) = (tape.elapsed(), crate::host::session::fresh_seed());
        tape.journal = Journal { pending, printed, elapsed, monotonic, nonce, ..std::mem::take(&mut tape.journal) };
        tape.phase = Phase::Paused;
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
        if !self.is_replaying()? {
            return self.live_monotonic().inspect(|&reading| self.record(Event::Monotonic(reading)));
        }
        match self.next_event() {
            Some(Event::Monotonic(reading)) => Ok(reading),
            _ => Err(self.diverge("read the clock")),
        }
    }

    /// A duration that the run has measured. It has an event as a reading of the monotonic clock does.
    pub(crate) fn taped_duration(&mut self, measured: Duration) -> Res<Duration> {
        let mut nanoseconds = measured.as_nanos() as i64;
        if self.is_replaying()? {
            nanoseconds = self.taped_monotonic()?;
        } else {
            self.record(Event::Monotonic(nanoseconds));
        }
        Ok(Duration::from_nanos(nanoseconds.max(0) as u64))
    }

    fn live_monotonic(&mut self) -> Res<i64> {
        let own = self.host()?.monotonic_ns()?;
        Ok(own.saturating_add(*self.tape().monotonic_offset.get_or_insert(0)))
    }

    /// Counts an occasion for finalizing. Those within a call do not count, since a replay makes its values otherwise.
    pub(crate) fn next_search(&mut self) -> Res<Search> {
        let (is_replaying, tape) = (self.is_replaying()?, self.tape());
        if tape.is_in_call {
            return Ok(Search::Skip);
        }
        tape.occasions += 1;
        Ok(match tape.journal.events.get(tape.cursor) {
            _ if !is_replaying => Search::Free,
            Some(&Event::Finalized(occasion)) if occasion == tape.occasions => {
                self.next_event();
                Search::Repeat
            }
            _ => Search::Skip,
        })
    }

    /// Notes that the search at the latest occasion has found something to finalize.
    pub(crate) fn record_search(&mut self) {
        let occasion = self.tape().occasions;
        self.record(Event::Finalized(occasion));
    }

    /// Tells the journal how the exception for a tool's failure was made.
    pub(crate) fn note_failure(&mut self, class: &'static str, arguments: &[Value]) {
        if let Some(tape) = &mut self.tape {
            tape.failure = Some((class, arguments.to_vec()));
        }
    }
}
