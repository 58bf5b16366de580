//! The tool calls of one run.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::Declaration;
use crate::prelude::*;
use crate::security::Limit;
use crate::{Error, ErrorKind};

/// What a call costs in operations, besides the conversion of its arguments and result.
const CALL_OPERATIONS: usize = 10;
const FAILURE_OPERATIONS: usize = 100;

/// Estimates of what the host's own objects take.
const CALL_BYTES: usize = 256;
const FAILURE_BYTES: usize = 2048;

/// What a call that is going on in the background takes besides its arguments, as an estimate.
pub const PENDING_BYTES: usize = 1024;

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

/// Counts a call against the limits.
pub fn admit_call(vm: &mut Vm) -> Res<()> {
    if vm.limits.max_tool_calls.is_some_and(|limit| vm.meter.tool_calls >= limit) {
        return Err(vm.limit_exceeded(Limit::ToolCalls));
    }
    vm.meter.tool_calls += 1;
    vm.charge(CALL_OPERATIONS)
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
    pub tool: Arc<Declaration>,
    pub arguments: Option<A>,
    pub duration: Duration,
    pub ending: Ending<E>,
}

/// Every call has a record. Once arguments and errors have taken `max_memory_bytes`, later ones are not kept, so that
/// a script cannot fill the host's memory through the ledger.
pub struct Ledger<A, E> {
    pub records: Vec<Record<A, E>>,
    bytes: usize,
    /// The one error that is kept past the limit: the latest, which is the likeliest to end the run.
    extra_failure: Option<usize>,
}

impl<A, E> Default for Ledger<A, E> {
    fn default() -> Self {
        Self { records: Vec::new(), bytes: 0, extra_failure: None }
    }
}

impl<A, E> Ledger<A, E> {
    /// Records a call whose arguments take `bytes`.
    pub fn open(&mut self, vm: &Vm, ticket: u64, tool: Arc<Declaration>, arguments: A, bytes: usize) {
        let arguments = self.has_room(vm, bytes + CALL_BYTES).then_some(arguments);
        self.records.push(Record { ticket, tool, arguments, duration: Duration::ZERO, ending: Ending::Unfinished });
    }

    /// Forgets the call at which the run pauses. The resumed run records it.
    pub fn strike_last(&mut self) {
        self.records.pop();
    }

    fn has_room(&mut self, vm: &Vm, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        self.bytes <= vm.limits.max_memory_bytes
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

    /// Closes a call whose error is about to be raised in the script.
    pub fn fail(&mut self, vm: &mut Vm, ticket: u64, duration: Duration, error: E) -> Res<()> {
        if !self.has_room(vm, FAILURE_BYTES) {
            let position = self.position(ticket);
            if let Some(earlier) = std::mem::replace(&mut self.extra_failure, position) {
                self.records[earlier].ending = Ending::Failed(None);
            }
        }
        self.close(ticket, duration, Ending::Failed(Some(error)));
        vm.charge(FAILURE_OPERATIONS)
    }

    /// If an uncaught exception is the failure of one of these calls, says so in `error` and returns the tool's own.
    pub fn blame(&self, error: &mut Error) -> Option<&E> {
        let record = &self.records[self.position(error.ticket?)?];
        let class = error.type_name().to_owned();
        error.kind = ErrorKind::Tool { name: record.tool.name.clone(), class };
        if let Ending::Failed(cause) = &record.ending { cause.as_ref() } else { None }
    }
}
