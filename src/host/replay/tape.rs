//! A journal while it is being written or replayed.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::values::Recipes;
use crate::eval::vm::{Local, Search};
use crate::prelude::*;
use crate::runtime::raise::Stop;
use crate::state::journal::{Event, Journal};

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
    /// The occasions for finalizing since the last event.
    occasions: u64,
    /// Whether values are crossing for a tool call. Script code that runs for that can call no tool.
    pub(super) is_in_call: bool,
    /// See [`plain_forms`]. Its values are rooted by the call.
    pub(super) plain_forms: hashbrown::HashMap<Value, Value>,
    /// Once this passes `max_bytes` the events are dropped, and the run can no longer pause.
    pub(super) bytes: usize,
    pub(super) max_bytes: usize,
    /// The tool of each call that was started in the background, from ticket 1 on.
    pub(super) started: Vec<Name>,
    /// The host's ticket for each of those that it has in progress.
    pub(super) in_flight: BTreeMap<u64, u64>,
    /// Where the journal has the answer of each that ended before this run was resumed, until the script takes it.
    pub(super) answered: BTreeMap<u64, usize>,
    /// Present while the host may be making a result.
    pub(crate) recipes: Option<Recipes>,
    /// The class and arguments of the exception that the host has just made for a tool's failure.
    pub(super) failure: Option<(String, Vec<Value>)>,
    /// The tool behind each failure that came from the journal, by a ticket that no ledger knows.
    pub replayed_failures: Vec<(u64, String)>,
    pub(super) live_since: Instant,
    /// Added to this host's monotonic clock, it continues the script's without the pause. None until that is read.
    pub(super) monotonic_offset: Option<i64>,
}

impl Tape {
    fn new(journal: Journal, phase: Phase, before: Option<Box<Vm>>) -> Box<Self> {
        let answers = journal.answers.iter().map(|(_, answer)| answer.bytes());
        Box::new(Self {
            before,
            max_bytes: 0,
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
            live_since: Instant::now(),
            monotonic_offset: None,
        })
    }

    pub(super) fn live(journal: Journal, before: Vm) -> Box<Self> {
        Self::new(journal, Phase::Live, Some(Box::new(before)))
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

    /// It fails if the run has paused or diverged, and is only being unwound.
    pub(super) fn is_replaying(&self) -> Res<bool> {
        match self.phase {
            Phase::Replaying => Ok(true),
            Phase::Live => Ok(false),
            Phase::Paused | Phase::Diverged(_) => Err(Stop::Host.into()),
        }
    }

    /// Counts bytes that are about to be kept. False once there are too many.
    pub(super) fn make_room(&mut self, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        self.bytes <= self.max_bytes
    }

    pub(super) fn record(&mut self, event: Event) {
        self.occasions = 0;
        if self.make_room(event.bytes()) { self.journal.events.push(event) } else { self.journal.events = Vec::new() }
    }

    pub(super) fn next_event(&mut self) -> Option<Event> {
        self.occasions = 0;
        self.journal.events.get(self.cursor).cloned().inspect(|_| self.cursor += 1)
    }

    /// Ends the replay because the script did `deed`, which the journal does not have.
    pub(super) fn diverge(&mut self, deed: impl Into<String>) -> Raise {
        self.phase = Phase::Diverged(deed.into());
        Stop::Host.into()
    }

    /// Counts an occasion for finalizing. Those within a call do not count, since a replay makes its values otherwise.
    pub(super) fn next_search(&mut self) -> Res<Search> {
        let is_replaying = self.is_replaying()?;
        if self.is_in_call {
            return Ok(Search::Skip);
        }
        self.occasions += 1;
        Ok(match self.peek() {
            _ if !is_replaying => Search::Free,
            Some(&Event::Finalized(occasion)) if occasion == self.occasions => {
                self.next_event();
                Search::Repeat
            }
            _ => Search::Skip,
        })
    }

    pub(super) fn record_search(&mut self) {
        self.record(Event::Finalized(self.occasions));
    }
}

/// Where a run keeps its tape. The tape is not inside [`Replay`](super::Replay), because a conversion puts a stand-in
/// host in place while that one is busy, and the clock readings of both belong in one journal.
#[derive(Default)]
struct Deck(Option<Box<Tape>>);

impl Local for Deck {}

impl Clone for Deck {
    /// A copy of an interpreter is not in a run.
    fn clone(&self) -> Self {
        Self(None)
    }
}

pub fn load_tape(vm: &mut Vm, mut tape: Box<Tape>) {
    tape.max_bytes = vm.config.max_memory_bytes;
    vm.is_of_first_revision = tape.journal.revision == 0;
    vm.local::<Deck>().0 = Some(tape);
}

pub fn take_tape(vm: &mut Vm) -> Option<Box<Tape>> {
    vm.existing_local::<Deck>()?.0.take()
}

/// Present in a run that may pause, or that is being resumed.
pub fn find_tape(vm: &mut Vm) -> Option<&mut Tape> {
    vm.existing_local::<Deck>()?.0.as_deref_mut()
}

pub(super) fn tape(vm: &mut Vm) -> &mut Tape {
    find_tape(vm).expect("a host is wrapped only while there is a tape")
}

/// What each argument of the call in progress has already been found to amount to.
///
/// The journal and the host each walk the arguments, and script code that supplies one must run only once.
pub fn plain_forms(vm: &mut Vm) -> Option<&mut hashbrown::HashMap<Value, Value>> {
    let tape = find_tape(vm).filter(|tape| tape.is_in_call && tape.journal.revision > 0)?;
    Some(&mut tape.plain_forms)
}

/// Tells the journal how the exception for a tool's failure was made.
pub fn note_failure(vm: &mut Vm, class: &str, arguments: &[Value]) {
    if let Some(tape) = find_tape(vm) {
        tape.failure = Some((class.to_owned(), arguments.to_vec()));
    }
}
