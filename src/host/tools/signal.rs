//! How other threads reach a run: to cancel it, or to say that a tool call is done.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use hashbrown::HashMap;

#[derive(Debug, Default)]
pub struct Signal {
    is_cancelled: AtomicBool,
    done: Mutex<Done>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Done {
    /// The tickets of the calls that are done and not yet collected, each with its place in the order of arrival.
    places: HashMap<u64, u64>,
    arrivals: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Woken {
    Done(u64),
    Cancelled,
    TimedOut,
}

impl Signal {
    fn done(&self) -> MutexGuard<'_, Done> {
        self.done.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets whatever was meant for earlier runs.
    pub fn reset(&self) {
        self.is_cancelled.store(false, Ordering::Relaxed);
        *self.done() = Done::default();
    }

    pub fn cancel(&self) {
        // Holding the lock keeps the change from falling between a waiter's look and its sleep.
        let _done = self.done();
        self.is_cancelled.store(true, Ordering::Relaxed);
        self.changed.notify_all();
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub fn mark_done(&self, ticket: u64) {
        let mut done = self.done();
        done.arrivals += 1;
        let place = done.arrivals;
        done.places.insert(ticket, place);
        self.changed.notify_all();
    }

    /// The ticket that is marked done when a call in the background first has to wait: for a place, a thread or a future.
    pub fn suspension_of(ticket: u64) -> u64 {
        ticket | 1 << 63
    }

    pub fn forget(&self, ticket: u64) {
        let places = &mut self.done().places;
        places.remove(&ticket);
        places.remove(&Self::suspension_of(ticket));
    }

    /// Blocks until one of `tickets` is done, the run is cancelled, or the deadline has come.
    pub fn wait(&self, tickets: &[u64], deadline: Option<Instant>) -> Woken {
        let mut done = self.done();
        loop {
            if self.is_cancelled() {
                return Woken::Cancelled;
            }
            if let Some((_, &first)) =
                tickets.iter().filter_map(|ticket| Some((done.places.get(ticket)?, ticket))).min()
            {
                return Woken::Done(first);
            }
            done = match deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())) {
                Some(left) if left.is_zero() => return Woken::TimedOut,
                Some(left) => self.changed.wait_timeout(done, left).unwrap_or_else(PoisonError::into_inner).0,
                None => self.changed.wait(done).unwrap_or_else(PoisonError::into_inner),
            };
        }
    }
}
