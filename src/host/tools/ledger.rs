//! The tool calls of one run.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::Declaration;
use crate::error::{Error, ErrorKind};
use crate::prelude::*;

/// Estimates of what the host's own objects take. The first two are for a record that has no arguments and no error.
const RECORD_BYTES: usize = 464;
const FAILED_RECORD_BYTES: usize = 496;
const ARGUMENTS_BYTES: usize = 64;
const ERROR_BYTES: usize = 256;

/// An exception can outlive its run, so a ticket is never given twice.
static NEXT_TICKET: AtomicU64 = AtomicU64::new(1);

pub fn new_ticket() -> u64 {
    NEXT_TICKET.fetch_add(1, Ordering::Relaxed)
}

/// Names one call. It is written out only if the host asks for it.
#[derive(Clone)]
pub enum CallId {
    /// In the form that a paused call's has.
    Fresh {
        seed: u64,
        ticket: u64,
    },
    Paused(String),
}

impl fmt::Display for CallId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fresh { seed, ticket } => write!(formatter, "call_{seed:016x}{ticket:016x}"),
            Self::Paused(id) => formatter.write_str(id),
        }
    }
}

pub enum Ending<E> {
    /// It is still going on, or was cancelled.
    Unfinished,
    Returned,
    Failed(Option<E>),
}

/// One call, with arguments and an error of the host's own types.
pub struct Record<A, E> {
    ticket: u64,
    pub id: CallId,
    pub tool: Arc<Declaration>,
    pub arguments: Option<A>,
    pub duration: Duration,
    pub ending: Ending<E>,
}

/// What a record may go without.
#[derive(Clone, Copy)]
enum Part {
    Arguments,
    Error,
}

/// Every call has a record. Once the records have taken `max_memory_bytes`, the latest go without their arguments and
/// errors, so that a script cannot fill the host's memory through the ledger.
pub struct Ledger<A, E> {
    pub records: Vec<Record<A, E>>,
    bytes: usize,
    limit: usize,
    /// The parts that are kept, latest last, each with the position of its record and its bytes.
    kept: Vec<(Part, usize, usize)>,
    is_full: bool,
    /// The one error that is kept past the limit: the latest, which is the likeliest to end the run.
    latest_failure: Option<LatestFailure>,
}

struct LatestFailure {
    position: usize,
    is_past_limit: bool,
}

impl<A, E> Default for Ledger<A, E> {
    fn default() -> Self {
        Self { records: Vec::new(), bytes: 0, limit: 0, kept: Vec::new(), is_full: false, latest_failure: None }
    }
}

impl<A, E> Ledger<A, E> {
    /// Records a call whose arguments take `bytes`.
    pub fn open(&mut self, vm: &Vm, (ticket, id): (u64, CallId), tool: Arc<Declaration>, arguments: A, bytes: usize) {
        let arguments = Some(arguments);
        self.records.push(Record { ticket, id, tool, arguments, duration: Duration::ZERO, ending: Ending::Unfinished });
        self.bytes += RECORD_BYTES;
        self.limit = vm.config.max_memory_bytes;
        self.keep(Part::Arguments, self.records.len() - 1, bytes.saturating_add(ARGUMENTS_BYTES));
    }

    /// Forgets the call at which the run pauses. The resumed run records it.
    pub fn strike_last(&mut self) {
        self.records.pop();
    }

    /// Keeps a part if there is room. Earlier parts then make way for the records themselves.
    fn keep(&mut self, part: Part, position: usize, bytes: usize) {
        self.is_full |= self.bytes.saturating_add(bytes) > self.limit;
        if !self.is_full {
            self.bytes += bytes;
            return self.kept.push((part, position, bytes));
        }
        self.drop_part(part, position);
        while self.bytes > self.limit
            && let Some((part, position, bytes)) = self.kept.pop()
        {
            self.bytes -= bytes;
            self.drop_part(part, position);
        }
    }

    fn drop_part(&mut self, part: Part, position: usize) {
        match (part, &mut self.latest_failure, self.records.get_mut(position)) {
            (Part::Error, Some(latest), _) if latest.position == position => latest.is_past_limit = true,
            (Part::Error, _, Some(record)) => record.ending = Ending::Failed(None),
            (Part::Arguments, _, Some(record)) => record.arguments = None,
            (.., None) => {}
        }
    }

    fn position(&self, ticket: u64) -> Option<usize> {
        match self.records.last() {
            Some(last) if last.ticket == ticket => Some(self.records.len() - 1),
            _ => self.records.binary_search_by_key(&ticket, |record| record.ticket).ok(),
        }
    }

    pub fn close(&mut self, ticket: u64, duration: Duration, ending: Ending<E>) {
        if let Some(position) = self.position(ticket) {
            (self.records[position].duration, self.records[position].ending) = (duration, ending);
        }
    }

    /// Whether it keeps no more arguments or errors, so that their sizes do not matter.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Says that a call's error is about to be raised in the script. That error is kept whatever its size.
    pub fn note_raising(&mut self, ticket: u64) {
        let latest = self.position(ticket).map(|position| LatestFailure { position, is_past_limit: false });
        if let Some(earlier) = std::mem::replace(&mut self.latest_failure, latest).filter(|it| it.is_past_limit) {
            self.drop_part(Part::Error, earlier.position);
        }
    }

    /// Closes a call whose error takes `bytes`.
    pub fn close_failed(&mut self, ticket: u64, duration: Duration, error: E, bytes: usize) {
        let Some(position) = self.position(ticket) else { return };
        self.close(ticket, duration, Ending::Failed(Some(error)));
        self.bytes += FAILED_RECORD_BYTES;
        self.keep(Part::Error, position, bytes.saturating_add(ERROR_BYTES));
    }

    /// If an uncaught exception is the failure of one of these calls, says so in `error` and returns the tool's own.
    pub fn blame(&self, error: &mut Error) -> Option<&E> {
        let record = &self.records[self.position(error.ticket?)?];
        let class = error.type_name().to_owned();
        error.kind = ErrorKind::Tool { name: record.tool.name.clone(), class };
        if let Ending::Failed(cause) = &record.ending { cause.as_ref() } else { None }
    }
}
